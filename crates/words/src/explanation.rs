//! What a review says of a move that it blames.

use kingmoot_debate::contrast::Contrast;
use kingmoot_debate::{Debate, Point, Reason};
use kingmoot_features::replay::Replay;
use kingmoot_rules::Move;

use crate::phrase::Phrase;
use crate::variation::expected;
use crate::why_not::{blame, objection};

/// A better move with no point to show is followed no further than this, but for a run of jumps.
const UNQUOTED_PLIES: usize = 6;

/// One move beside a better one. Its lines go as far as the words quote them.
#[derive(Default)]
pub struct Explanation {
    /// What goes wrong after the move, and what the better one does instead.
    pub text: Phrase,
    /// Only what goes wrong, for a player who is still looking for the better move.
    pub fault: Phrase,
    /// What the text rests on.
    pub claim: Option<Point>,
    /// The play that punishes the move.
    pub refutation: Vec<Move>,
    /// The play after the better move.
    pub sequel: Vec<Move>,
}

impl Explanation {
    /// From a debate that has its words. It is `None` if there is no better move to compare with.
    pub fn of(debate: &Debate, played: Move, better: Move) -> Option<Self> {
        let find = |mv| debate.moves.iter().find(|probe| probe.mv == mv);
        let (probe, other) = (find(played)?, find(better).filter(|_| better != played)?);
        let contrast = Contrast { position: &debate.position, probe, other };
        let (passage, fault) = (blame(contrast), objection(contrast, "the best move".into()));
        let claim = |reason: &Reason| find(reason.mv)?.witnesses.get(reason.witness)?.claim.clone();
        let quoted = |mv| Some(passage.words.replies_to(mv)).filter(|replies| !replies.is_empty());
        let line = Replay::new(debate.position, other.line())?;
        let calm = line
            .calm_from(2)
            .take_while(|&ply| ply <= UNQUOTED_PLIES)
            .last()
            .or(line.calm_from(2).next());
        Some(Self {
            claim: passage.reasons.iter().find_map(claim),
            refutation: quoted(played).unwrap_or(expected(contrast.position, probe).into()),
            sequel: quoted(better)
                .or(calm.map(|ply| line.moves[1..ply].into()))
                .unwrap_or_default(),
            fault: fault.words,
            text: passage.words,
        })
    }
}
