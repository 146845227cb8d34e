//! The short answer. What to say is chosen first, as a list of topics, and is then said.

use kingmoot_debate::{Debate, Kind, Outlook, Point, Probe, Status, Thresholds, Witness, contrast};
use kingmoot_features::shift::IN_SIGHT;
use kingmoot_rules::Claim;

use crate::headline::Field;
use crate::passage::Passage;
use crate::phrase;
use crate::phrase::Phrase;
use crate::sentences::endings;
use crate::variation::{MOST_QUOTED, expected};

enum Topic<'a> {
    /// How the side to move stands, and how much choice it has.
    Headline(Outlook),
    /// A witness of the chosen move.
    Own(&'a Witness),
    /// A witness of any move, after some opening words.
    Quoted(&'static str, &'a Probe, &'a Witness),
    /// The play that is expected.
    Line,
    /// That no reply was looked at.
    Unsearched,
    /// That an ending a piece up may be drawn.
    ExtraPiece,
}

pub fn summary(passage: &mut Passage, debate: &Debate, chosen: &Probe, rivals: &[Probe]) {
    let (position, is_beyond, mv) = (&debate.position, debate.is_beyond_the_tables(), chosen.mv);
    let is_unsettled =
        is_beyond && position.occupied().count() <= Thresholds::default().uncertain_pieces;
    let field = Field { position, chosen, rivals, is_unsettled };
    let topics = match (chosen.win(), chosen.outlook) {
        (Some(win), _) => of_a_win(&field, win),
        (_, Some(outlook)) => of_a_search(&field, outlook, is_beyond),
        _ => of_a_glance(&field),
    };
    for topic in topics {
        match topic {
            Topic::Headline(outlook) => field.add_headline(passage, outlook),
            Topic::Own(witness) => passage.quote(chosen, witness),
            Topic::Quoted(opening, probe, witness)
                if let Some(Point::Ending { name, .. }) = witness.claim =>
            {
                passage.add(format!("{opening}{}.", endings::method(position, name)));
                passage.rest_on(probe, witness);
            }
            Topic::Quoted(opening, probe, witness) => passage.quote_after(opening, probe, witness),
            Topic::Line => {
                passage.add(phrase![
                    "Play might go on ",
                    Phrase::replies(mv, expected(position, chosen)),
                    "."
                ]);
                passage.rest_on_verdict(chosen);
            }
            Topic::Unsearched if rivals.is_empty() => {
                passage.add(phrase![mv, " is the only legal move."])
            }
            Topic::Unsearched => {
                passage.add(phrase![mv, " was chosen at a glance, without looking at the reply."])
            }
            Topic::ExtraPiece => passage.add("An extra piece does not always win."),
        }
    }
}

fn of_a_win<'a>(field: &Field<'a>, win: &'a Witness) -> Vec<Topic<'a>> {
    let is_told = win
        .proof()
        .is_some_and(|proof| proof.claim == Claim::Win || proof.plies as usize <= MOST_QUOTED);
    let methods = [Kind::Goal, Kind::LeavesNoSafeMove, Kind::GainsPieces, Kind::Zugzwang];
    let method = first_standing(field.chosen, methods).filter(|_| !is_told);
    let own = [Some(win), field.chosen.witness(Kind::OnlyMove), method];
    own.into_iter().flatten().map(Topic::Own).chain(known_ending(field)).collect()
}

/// With no search there are only the book and the rules of thumb.
fn of_a_glance<'a>(field: &Field<'a>) -> Vec<Topic<'a>> {
    let reason = field.chosen.standing().find(|witness| witness.is_for());
    let avoided = field.rivals.iter().find_map(|rival| {
        Some(Topic::Quoted("By contrast, ", rival, field.contrast(rival).unshared(false).next()?))
    });
    match reason {
        Some(reason) => vec![Topic::Own(reason), Topic::Unsearched],
        None => [Topic::Unsearched].into_iter().chain(avoided).collect(),
    }
}

fn of_a_search<'a>(field: &Field<'a>, outlook: Outlook, is_beyond: bool) -> Vec<Topic<'a>> {
    let Field { position, chosen, rivals, .. } = *field;
    let in_book = chosen.book().filter(|book| book.is_for() && !rivals.is_empty());
    let ending = known_ending(field);
    let mut ideas = if ending.is_some() && is_beyond { Vec::new() } else { ideas(field) };
    // An only move with no point to name is best shown by its line.
    let shows_line = ideas.is_empty()
        && ending.is_none()
        && chosen.witness(Kind::OnlyMove).is_some()
        && !expected(position, chosen).is_empty();
    ideas.extend(chosen.witness(Kind::Presses).map(Topic::Own));
    let lesson = (ending.or_else(|| warning(field, !ideas.is_empty())))
        .or_else(|| last_word(field).filter(|_| ideas.is_empty()));
    let is_a_piece_apart = position.lead(position.turn()).abs() == 1 && !position.must_capture();

    let opening = [
        Some(Topic::Headline(outlook)),
        in_book.map(Topic::Own),
        shows_line.then_some(Topic::Line),
    ];
    let close = [lesson, (is_beyond && is_a_piece_apart).then_some(Topic::ExtraPiece)];
    opening.into_iter().flatten().chain(ideas).chain(close.into_iter().flatten()).collect()
}

fn first_standing(probe: &Probe, kinds: impl IntoIterator<Item = Kind>) -> Option<&Witness> {
    kinds.into_iter().find_map(|kind| probe.standing_witness(kind))
}

/// What the chosen move is played for, or what it cannot avoid.
fn ideas<'a>(field: &Field<'a>) -> Vec<Topic<'a>> {
    let Field { position, chosen, rivals, .. } = *field;
    let cost = first_standing(chosen, [Kind::LosesPieces, Kind::DropsPieces, Kind::AllowsKing]);
    let rule = first_standing(chosen, [Kind::PlaysForDraw, Kind::RunsIntoDraw]);
    if let Some(result) = chosen.draw_at_once().or(chosen.outcome()).or(rule) {
        [result].into_iter().chain(chosen.standing_witness(Kind::SeeSaw)).map(Topic::Own).collect()
    } else if let Some(cost) = cost.filter(|_| chosen.outlook < Some(Outlook::Level)) {
        vec![Topic::Quoted(if rivals.is_empty() { "" } else { "Even " }, chosen, cost)]
    } else {
        let idea = contrast::idea(position, chosen, rivals).or(chosen.witness(Kind::Compensation));
        idea.map(Topic::Own).into_iter().collect()
    }
}

fn known_ending<'a>(field: &Field<'a>) -> Option<Topic<'a>> {
    let mut probes = [field.chosen].into_iter().chain(field.rivals);
    probes
        .find_map(|probe| Some(Topic::Quoted("This is ", probe, probe.witness(Kind::KnownEnding)?)))
}

/// The bad move that a player is likeliest to choose, and what goes wrong after it. A move that
/// just gives a piece away teaches nothing, and a far-off loss little.
fn warning<'a>(field: &Field<'a>, has_idea: bool) -> Option<Topic<'a>> {
    let outlook = field.chosen.outlook.filter(|&outlook| outlook > Outlook::Losing)?;
    let is_bad = |rival: &&Probe| {
        rival.status != Status::Contender
            && rival.outlook <= Some(outlook)
            && contrast::gift(field.position, rival).is_none()
    };
    let lessons = field.rivals.iter().filter(is_bad).filter_map(|rival| {
        let fault = field.contrast(rival).fault()?;
        let plies = fault.proof().map_or(fault.line().len(), |proof| proof.plies as usize);
        let takes_at_once =
            fault.line().get(1).is_some_and(|reply| reply.is_capture()) && plies <= 4;
        let is_dull = takes_at_once
            || plies > IN_SIGHT
            || matches!(fault.kind(), Kind::MissesPieces | Kind::MissesKing);
        (plies > 2 && (!is_dull || !has_idea)).then_some((
            (is_dull, !rival.natural, plies),
            rival,
            fault,
        ))
    });
    let (_, rival, fault) = lessons.min_by_key(|&(rank, ..)| rank)?;
    Some(Topic::Quoted(if rival.natural { "The natural " } else { "But " }, rival, fault))
}

/// With nothing to say of the chosen move, a sharper one that is as sound is worth a mention. A rule
/// of thumb is quoted only where it decides.
fn last_word<'a>(field: &Field<'a>) -> Option<Topic<'a>> {
    let sharper = |kind| {
        let mut sound = field.rivals.iter().filter(|rival| field.is_as_sound(rival));
        sound.find_map(|rival| {
            Some(Topic::Quoted("The sharper ", rival, rival.standing_witness(kind)?))
        })
    };
    let principle =
        field.chosen.standing().find(|witness| witness.decisive && witness.kind().is_positional());
    sharper(Kind::SetsTrap).or_else(|| sharper(Kind::Threatens)).or(principle.map(Topic::Own))
}
