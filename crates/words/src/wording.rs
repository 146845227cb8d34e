//! Fills in the words of a debate.

use kingmoot_debate::contrast::Contrast;
use kingmoot_debate::{Debate, Probe};
use kingmoot_rules::Game;

use crate::passage::Passage;
use crate::phrase;
use crate::{plain, sentences, summary, titles, why_not};

/// The edition of the sentences. The first change to one after a release raises it.
pub const EDITION: u32 = 3;

/// Words every witness and every rival, and returns the summary.
pub fn word(game: &Game, debate: &mut Debate) -> Passage {
    let (position, has_claims) = (&debate.position, debate.method.has_claims());
    for probe in &mut debate.moves {
        word_witnesses(game, debate.search.best.zip(debate.search.score), probe);
    }
    if let [chosen, rivals @ ..] = &mut debate.moves[..] {
        for (rival, &term) in rivals.iter_mut().zip(&debate.lost_on) {
            let contrast = Contrast { position, probe: rival, other: chosen };
            let say = if has_claims { why_not::why_not } else { plain::why_not };
            let Passage { words, reasons, .. } = say(contrast, term);
            (rival.why_not, rival.spans, rival.reasons) =
                (Some(words.to_string()), words.into(), reasons);
        }
    }
    let mut passage = Passage::default();
    let [chosen, rivals @ ..] = &debate.moves[..] else {
        game.outcome().into_iter().for_each(|outcome| passage.add(format!("{outcome}.")));
        return passage;
    };
    if let Some(outcome) = game.outcome() {
        passage.add(format!(
            "{outcome}. Either side may claim that draw, and what follows is for play that goes on."
        ));
    }
    match has_claims {
        true => summary::summary(&mut passage, debate, chosen, rivals),
        false => plain::summary(&mut passage, position, chosen, rivals),
    }
    passage
}

fn word_witnesses(game: &Game, leader: Option<sentences::Leader>, probe: &mut Probe) {
    let say = |witness| sentences::say(game, leader, probe, witness);
    let all: Vec<_> = probe.witnesses.iter().map(say).collect();
    for (witness, said) in probe.witnesses.iter_mut().zip(all) {
        let sentence = phrase![probe.mv, " ", said.predicate, "."];
        (witness.text, witness.spans) = (sentence.to_string(), sentence.into());
        (witness.title, witness.tactics) = (titles::title(witness.kind()), said.tactics);
        // The classic player's witnesses have no claim, and come with their squares.
        if witness.squares.is_empty() {
            witness.set_squares(said.squares.into_iter().chain([probe.mv.to()]));
        }
    }
    if let Some(evaluation) = &mut probe.evaluation {
        evaluation.score_text = evaluation.score.to_string();
    }
}
