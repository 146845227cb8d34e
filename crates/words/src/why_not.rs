//! Why not a move: what is wrong with it that is not wrong with the better one.

use kingmoot_debate::contrast::{self, Contrast};
use kingmoot_debate::{Kind, Outlook, Point, Status, Term, Thresholds, Witness};

use crate::passage::Passage;
use crate::phrase;
use crate::phrase::Phrase;
use crate::relation::{Relation, keeps};
use crate::variation::expected;

/// Why a move lost to the chosen one, which first differs from it on the term given.
pub fn why_not(contrast: Contrast, term: Option<Term>) -> Passage {
    let Contrast { probe, other: chosen, .. } = contrast;
    let (mv, best, mut passage) = (probe.mv, chosen.mv, Passage::default());
    let is_measured = |outcome: Option<&Witness>| {
        outcome.is_some_and(|outcome| outcome.label.plies_to_end().is_some())
    };
    let is_untested = probe.outlook.is_none();
    match (term, probe.outcome()) {
        (Some(Term::Resistance), Some(loss)) => {
            passage.quote(probe, loss);
            passage.add(match is_measured(chosen.loss()) {
                true => phrase![best, " loses too, but holds out longer."],
                false => phrase![best, " loses too, but is not proven to lose as soon."],
            });
        }
        (Some(Term::ProvenWin), Some(win)) if probe.win().is_some() => {
            passage.add(match is_measured(probe.win()) {
                true => Relation::Slower.say(mv, best),
                false => phrase![
                    mv,
                    " leads to a win too, but after ",
                    best,
                    " the way to the end is known."
                ],
            });
            passage.rest_on(probe, win);
        }
        _ if let Some(doubt) = probe.witness(Kind::BookDoubts)
            && chosen.book().is_some_and(Witness::is_for)
            && probe.status == Status::Contender =>
        {
            [doubt]
                .into_iter()
                .chain(contrast.fault())
                .for_each(|fault| passage.quote(probe, fault));
        }
        _ if let Some(in_book) = probe.book().filter(|book| is_untested && book.is_for()) => {
            passage.quote(probe, in_book)
        }
        _ if is_untested && contrast.fault().is_none() => {
            passage.add(phrase![mv, " was not shown to be as good as ", best, "."]);
        }
        _ if term == Some(Term::Survival)
            || is_untested
            || probe.witness(Kind::Outclassed).is_some() =>
        {
            return blame(contrast);
        }
        _ => return excuse(contrast, term),
    }
    passage
}

/// What goes wrong after a move, and what a better one does instead.
pub fn blame(contrast: Contrast) -> Passage {
    let (better, mut passage) = (contrast.other, objection(contrast, contrast.other.mv.into()));
    match contrast.reversed().merit() {
        Some(merit) => passage.quote_after("Instead, ", better, merit),
        None if contrast.probe.outlook < better.outlook => {
            passage.add(phrase![better.mv, " ", keeps(better.outlook), "."])
        }
        None => passage.add(phrase![better.mv, " does better."]),
    }
    passage
}

/// What goes wrong after a move. If it must speak of the better one, it calls it by `name`.
pub fn objection(contrast: Contrast, name: Phrase) -> Passage {
    let Contrast { position, probe, other: better } = contrast;
    let (mv, mut passage) = (probe.mv, Passage::default());
    if let Some(fault) = contrast.fault() {
        passage.quote(probe, fault);
        // The tables give a result, and no reason.
        if fault.proof().is_none()
            && fault.claim == Some(Point::Outcome)
            && let Some(consequence) = contrast.consequence()
        {
            passage.quote(probe, consequence);
        }
        return passage;
    }
    let leaves = match probe.outlook.filter(|&outlook| Some(outlook) < better.outlook) {
        Some(Outlook::Level) => " lets the advantage go".into(),
        Some(Outlook::Better) => " keeps only part of the advantage".into(),
        Some(outlook) => format!(" leaves {} {outlook}", position.turn()).into(),
        None => phrase![" is weaker than ", name],
    };
    let line = match expected(position, probe) {
        [] => Phrase::default(),
        replies => phrase![": ", Phrase::replies(mv, replies)],
    };
    let how = match contrast::gift(position, probe) {
        // The better move loses one too, so the loss itself is no reason.
        Some(jump) => {
            phrase![", as it lets ", Phrase::replies(mv, &[jump]), " take a piece at once"]
        }
        None if contrast.reversed().merit().is_some() => line,
        None => phrase![", for no simple reason. Calculation finds it", line],
    };
    passage.add(phrase![mv, leaves, how, "."]);
    passage.rest_on_verdict(probe);
    passage
}

/// A sound move, and the little that there is to choose between it and the chosen one.
fn excuse(contrast: Contrast, term: Option<Term>) -> Passage {
    let Contrast { position, probe, other: chosen } = contrast;
    let (mv, best, mut passage) = (probe.mv, chosen.mv, Passage::default());
    let lead = probe.score().zip(chosen.score()).map(|(own, best)| own.0 - best.0);
    let noise = Thresholds::default().noise.0;
    let (is_close, outlook) = (lead >= Some(-noise), probe.outlook.unwrap_or(Outlook::Level));
    match probe.outcome() {
        Some(outcome) => passage.quote(probe, outcome),
        _ if chosen.win().is_some() => {
            passage.add(phrase![mv, " looks good too, but only ", best, " is proven to win."])
        }
        _ if term == Some(Term::Book)
            && chosen.witness(Kind::Playable).is_some()
            && lead > Some(noise) =>
        {
            let overruled =
                " looks better to the search, but the book has looked further, and plays ";
            passage.add(phrase![mv, overruled, best, "."]);
        }
        _ if is_close || probe.witness(Kind::SearchClose).is_some() => {
            passage.add(Relation::Equal.say(mv, best))
        }
        _ => passage.add(Relation::Weaker(outlook.max(Outlook::Worse)).say(mv, best)),
    }
    passage.subject = Some(mv);

    let is_slower = outlook == Outlook::Winning && probe.win().is_none() && !is_close;
    let idea = || contrast::idea(position, probe, std::slice::from_ref(chosen));
    if let Some(fault) = contrast.consequence().filter(|_| is_slower) {
        passage.quote(probe, fault);
    } else if let Some(trap) =
        chosen.witness(Kind::Presses).filter(|_| term == Some(Term::Pressure))
    {
        passage.quote_after("But ", chosen, trap);
    } else if let Some(own) = idea().or_else(|| contrast.deciding_principle(false)) {
        passage.quote(probe, own);
    } else if let Some(merit) = contrast.reversed().deciding_principle(true) {
        passage.quote(chosen, merit);
    } else if let replies @ [_, ..] = expected(position, probe)
        && probe.outcome().is_none()
    {
        passage.add(phrase!["After ", mv, ", play might go ", Phrase::replies(mv, replies), "."]);
        passage.rest_on_verdict(probe);
    }
    passage
}
