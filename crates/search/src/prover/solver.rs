//! And-or search for one claim, deepened at every node so that each part of a proof is shortest.
//!
//! A shortest proof never visits a position twice, so only the game's history can draw a line by
//! repetition, and a position's result does not depend on the path to it.

use kingmoot_rules::{Claim, Color, Game, Move, NO_PROGRESS_PLIES, Position, ProofTree, draws};
use kingmoot_tables::Ending;
use smallvec::SmallVec;

use super::memo::Memo;
use crate::Budget;
use crate::searcher::Hints;

/// The longest proof that is looked for.
const MOST_PLIES: u32 = 63;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    counter: u32,
}

/// The budget, or the room for the tree, ran out.
struct Exhausted;

pub struct Solver<'a> {
    root: Node,
    side: Color,
    claim: Claim,
    seen_twice: Vec<Position>,
    /// Keeps apart the notes on different claims.
    salt: u64,
    /// Counters from here up may reach the no-progress draw within the proof.
    telling_counter: u32,
    memo: &'a mut Memo,
    hints: Hints<'a>,
    budget: &'a mut Budget,
}

impl<'a> Solver<'a> {
    pub fn new(
        game: &Game,
        side: Color,
        claim: Claim,
        memo: &'a mut Memo,
        hints: Hints<'a>,
        budget: &'a mut Budget,
    ) -> Self {
        let claim_number = match claim {
            Claim::Lead { pieces } => 100 + pieces,
            Claim::Draw => 1,
            Claim::WonEnding => 3,
            _ => 2,
        };
        Self {
            root: Node { position: game.position(), counter: game.no_progress_plies() },
            side,
            claim,
            seen_twice: game.drawing_positions(),
            salt: (2 * claim_number as u64 + side as u64).wrapping_mul(0xd6e8_feb8_6659_fd93),
            telling_counter: NO_PROGRESS_PLIES,
            memo,
            hints,
            budget,
        }
    }

    /// The tree that follows a root move, within a number of plies and of moves.
    pub fn prove(&mut self, mv: Move, most_plies: u32, mut room: usize) -> Option<ProofTree> {
        let (start, plies) = self.shortest(mv, most_plies).ok()?;
        self.tree(&start, plies?, &mut room).ok()
    }

    /// Whether there is such a tree, unless the budget runs out.
    pub fn decide(&mut self, mv: Move, most_plies: u32) -> Option<bool> {
        Some(self.shortest(mv, most_plies).ok()?.1.is_some())
    }

    /// The node after a root move, and its distance.
    fn shortest(&mut self, mv: Move, most_plies: u32) -> Result<(Node, Option<u32>), Exhausted> {
        let most_plies = most_plies.min(MOST_PLIES);
        if draws::is_due(self.root.counter + most_plies + 1) {
            self.telling_counter = NO_PROGRESS_PLIES - most_plies;
        }
        let start = self.play(&self.root.clone(), mv)?;
        Ok((start, self.distance(&start, most_plies)?))
    }

    #[inline]
    fn play(&mut self, node: &Node, mv: Move) -> Result<Node, Exhausted> {
        let counter = draws::counter_after(&node.position, mv, node.counter);
        let paid = self.budget.take_node();
        paid.then(|| Node { position: node.position.after(mv), counter }).ok_or(Exhausted)
    }

    /// Whether the claim holds or fails here, if the position itself says.
    #[inline]
    fn settled(&self, node: &Node) -> Option<bool> {
        let position = &node.position;
        if !position.can_move() {
            Some(position.turn() != self.side)
        } else if draws::is_due(node.counter) || self.seen_twice.contains(position) {
            Some(self.claim == Claim::Draw)
        } else if self.claim == Claim::WonEnding && !position.must_capture() {
            self.is_won(position)
        } else {
            self.claim.holds_in_play(self.side, position).then_some(true)
        }
    }

    fn is_won(&self, position: &Position) -> Option<bool> {
        let verdict = self.hints.tables.verdict(position)?;
        Some(!verdict.is_spoiled() && verdict.value().winner(position.turn()) == Some(self.side))
    }

    #[inline]
    fn key(&self, node: &Node) -> u64 {
        let counter = if node.counter >= self.telling_counter { node.counter } else { 0 };
        node.position.key() ^ self.salt.wrapping_mul(u64::from(2 * counter + 1))
    }

    /// The plies of the shortest proof from a node, if there is one within `most`.
    fn distance(&mut self, node: &Node, most: u32) -> Result<Option<u32>, Exhausted> {
        if let Some(holds) = self.settled(node) {
            return Ok(holds.then_some(0));
        }
        let fewest = self.fewest_plies(&node.position);
        if fewest > most {
            return Ok(None);
        }
        let key = self.key(node);
        let mut note = self.memo.get(key);
        let mut plies = fewest.max(note.at_least.into());
        if note.proven || plies > most {
            return Ok((plies <= most).then_some(plies));
        }
        let mut moves = SmallVec::<[Move; 24]>::new();
        node.position.for_each_move(|mv| moves.push(mv));
        if note.at_least == 0 && most > 2 {
            note.deciding_move = self.hints.best_index(&node.position).unwrap_or(0) as u16;
        }
        // A win ends on the winner's move, so only every second length is possible.
        let stride = if self.claim == Claim::Win { 2 } else { 1 };
        while plies <= most && !self.within(node, &moves, plies, &mut note.deciding_move)? {
            plies += stride;
        }
        (note.at_least, note.proven) = (plies as u8, plies <= most);
        self.memo.put(key, note);
        Ok(note.proven.then_some(plies))
    }

    /// A bound that needs no search: a win or a gain of material takes a move of the prover's, and
    /// a gain takes a capture.
    #[inline]
    fn fewest_plies(&self, position: &Position) -> u32 {
        let our_turn = position.turn() == self.side;
        match self.claim {
            Claim::Lead { pieces } if position.lead(self.side) >= pieces => 1,
            Claim::Draw | Claim::WonEnding => 1,
            // The tables only guide the search here: the proof still goes to the end of the game.
            Claim::Win if self.is_won(position) == Some(false) => u32::MAX,
            Claim::Win
                if let Some(Ending { plies: Some(plies), .. }) =
                    self.hints.tables.probe(position) =>
            {
                plies
            }
            _ if our_turn => 1,
            _ => 2,
        }
    }

    /// Whether the claim can be forced within `plies`: by one move of the prover's, or against
    /// every move of the defender's.
    fn within(
        &mut self,
        node: &Node,
        moves: &[Move],
        plies: u32,
        deciding: &mut u16,
    ) -> Result<bool, Exhausted> {
        let our_turn = node.position.turn() == self.side;
        let first = usize::from(*deciding).min(moves.len() - 1);
        for index in (first..moves.len()).chain(0..first) {
            let child = self.play(node, moves[index])?;
            if self.distance(&child, plies - 1)?.is_some() == our_turn {
                *deciding = index as u16;
                return Ok(our_turn);
            }
        }
        Ok(!our_turn)
    }

    /// The proof from a node whose distance is known.
    fn tree(&mut self, node: &Node, plies: u32, room: &mut usize) -> Result<ProofTree, Exhausted> {
        let mut branches = Vec::new();
        if plies > 0 {
            let our_turn = node.position.turn() == self.side;
            let moves =
                if our_turn { self.deciding_first(node) } else { node.position.legal_moves() };
            for mv in moves {
                let child = self.play(node, mv)?;
                let Some(rest) = self.distance(&child, plies - 1)? else { continue };
                *room = room.checked_sub(1).ok_or(Exhausted)?;
                branches.push((mv, self.tree(&child, rest, room)?));
                if our_turn {
                    break;
                }
            }
        }
        Ok(branches.into_iter().collect())
    }

    fn deciding_first(&self, node: &Node) -> Vec<Move> {
        let mut moves = Vec::new();
        node.position.for_each_move(|mv| moves.push(mv));
        let first = usize::from(self.memo.get(self.key(node)).deciding_move).min(moves.len() - 1);
        moves.rotate_left(first);
        moves
    }
}
