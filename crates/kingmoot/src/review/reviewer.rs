//! The engine's part: it walks back through a game, and grades each move on the way.

use kingmoot_debate::Outlook;
use kingmoot_features::replay::played_on;
use kingmoot_openings::Ballot;
use kingmoot_rules::{Game, Move};
use kingmoot_search::Stop;
use kingmoot_words::Explanation;
use kingmoot_words::relation::standing;

use super::hindsight::{Comparison, Hindsight, Valued, recent};
use super::{Review, ReviewedMove, Verdict, grade, opening};
use crate::engine::Engine;
use crate::settings::Debater;

impl Engine {
    /// Reviews a game, and then hands each move in turn to `on_move`.
    ///
    /// It works from the last move to the first, so no grade is sure until all are. If the limits'
    /// `stop` is raised, the review holds only the moves that were handed over.
    ///
    /// A move takes about half of the engine's limits, and a blamed one a few times the whole. The
    /// engine forgets its earlier searches, so that a review depends only on the game.
    pub fn review(&mut self, game: &Game, mut on_move: impl FnMut(&ReviewedMove)) -> Review {
        let mut review = self.review_backwards(game, |_| {});
        let wanted = review.moves.iter().take_while(|_| !self.is_stopped());
        let handed = wanted.inspect(|reviewed| on_move(reviewed)).count();
        if handed < review.moves.len() {
            review.moves.truncate(handed);
            review.turning_point = None;
        }
        review
    }

    /// The same review, with each move handed to `on_move` as soon as it is graded, which is from
    /// the last to the first. A stopped review has no moves.
    pub fn review_backwards(&mut self, game: &Game, on_move: impl FnMut(&ReviewedMove)) -> Review {
        self.resume_review(game, &[], on_move)
    }

    /// Goes on with such a review, whose last moves are `checked` and are not handed over again.
    /// Its hash table is gone, so a close grade may differ from that of an unbroken review.
    #[doc(hidden)]
    pub fn resume_review(
        &mut self,
        game: &Game,
        checked: &[ReviewedMove],
        mut on_move: impl FnMut(&ReviewedMove),
    ) -> Review {
        let (plies, ballot) = (game.moves().len(), opening::ballot_name(game));
        let mut review = Review::EMPTY;
        if plies == 0 {
            return review;
        }
        let end = recent(game, plies);
        let mut hindsight = match checked.last().filter(|last| last.ply == plies) {
            Some(last) => Hindsight::from_grade(self, &end, last),
            None => Hindsight::from_end(self, &end, plies),
        };
        for (before, &mv) in game.moves().iter().enumerate().rev() {
            let ply = before + 1;
            if let Some(graded) = checked.iter().find(|graded| graded.ply == ply) {
                let is_turning_point = hindsight.recall(self, &recent(game, before), graded);
                review.turning_point = is_turning_point.then_some(ply).or(review.turning_point);
                review.moves.push(graded.clone());
                continue;
            }
            let reviewed = if let Some(name) = ballot.clone().filter(|_| ply <= Ballot::PLIES) {
                opening::ungraded(game, ply, hindsight.score(), name)
            } else {
                let so_far = recent(game, before);
                let (comparison, is_turning_point) = hindsight.step_back(self, &so_far, mv);
                let verdict = grade::verdict(&so_far.position(), &comparison, is_turning_point);
                review.turning_point = is_turning_point.then_some(ply).or(review.turning_point);
                let graded = self.graded(&so_far, ply, &comparison, verdict);
                self.with_book_name(game, graded)
            };
            if self.is_stopped() {
                return Review::EMPTY;
            }
            on_move(&reviewed);
            review.moves.push(reviewed);
        }
        review.moves.reverse();
        review.turning_point = review.turning_point.or_else(|| review.worst_mistake());
        review
    }

    /// Grades a move from a game's present position, as a review of it alone would. It is
    /// `None` if the move is not legal, or if the limits' `stop` is raised before the grade is sure.
    ///
    /// It takes a few times the engine's limits. With no later play to learn from, it never blames
    /// a move that a fresh engine would choose.
    pub fn review_move(&mut self, game: &Game, mv: Move) -> Option<ReviewedMove> {
        let (ply, before) = (game.moves().len() + 1, recent(game, game.moves().len()));
        let mut after = before.clone();
        after.play(mv).ok()?;
        let mut hindsight = Hindsight::from_end(self, &after, 1);
        let reviewed = if let Some(name) =
            opening::ballot_name(&after).filter(|_| ply <= Ballot::PLIES)
        {
            opening::ungraded(&after, ply, hindsight.score(), name)
        } else {
            let (mut comparison, is_turning_point) = hindsight.step_back(self, &before, mv);
            let mut verdict = grade::verdict(&before.position(), &comparison, is_turning_point);
            if verdict.is_bad() && self.would_choose(&before, mv) {
                comparison.rival.iter_mut().for_each(|rival| rival.score = comparison.played.score);
                verdict = Verdict::Best;
            }
            let graded = self.graded(&before, ply, &comparison, verdict);
            self.with_book_name(&played_on(game, &[mv]), graded)
        };
        (!self.is_stopped()).then_some(reviewed)
    }

    /// Grades another try at a move that a review blamed. It takes the review's word for the move
    /// that was played and for the better one, and measures any other against the better one.
    #[doc(hidden)]
    pub fn retry_move(
        &mut self,
        game: &Game,
        mv: Move,
        blamed: &ReviewedMove,
    ) -> Option<ReviewedMove> {
        let fits =
            |&better: &Move| blamed.position == game.position() && blamed.position.is_legal(better);
        let Some((better, score)) = blamed.better.filter(fits).zip(blamed.best_score) else {
            return self.review_move(game, mv);
        };
        let (ply, before) = (game.moves().len() + 1, recent(game, game.moves().len()));
        let mut after = before.clone();
        after.play(mv).ok()?;
        if mv == blamed.mv {
            return Some(blamed.clone());
        } else if mv == better {
            let words = standing(blamed.side, Outlook::of(score)) + ".";
            return Some(
                ReviewedMove::new(ply, blamed.position, mv, Verdict::Best, score)
                    .saying(words.into()),
            );
        }
        let played = Hindsight::from_end(self, &after, 1).played(&before, mv);
        let comparison = Comparison { played, rival: Some(Valued { score, line: vec![better] }) };
        let verdict = grade::verdict(&blamed.position, &comparison, comparison.falls_behind());
        let reviewed = self.graded(&before, ply, &comparison, verdict);
        (!self.is_stopped()).then_some(reviewed)
    }

    fn graded(
        &mut self,
        game: &Game,
        ply: usize,
        comparison: &Comparison,
        verdict: Verdict,
    ) -> ReviewedMove {
        let (played, best, position) = (&comparison.played, comparison.best(), game.position());
        let (mv, better) = (played.line[0], verdict.is_bad().then(|| best.line[0]));
        let mut reviewed = ReviewedMove {
            better,
            loss: comparison.loss(),
            best_score: Some(best.score),
            ..ReviewedMove::new(ply, position, mv, verdict, played.score)
        };
        if comparison.better_rival().is_some() {
            reviewed.refutation = played.line[1..].to_vec();
            reviewed.better_line = best.line.clone();
        }
        let mut words = grade::reason(&position, comparison);
        if let Some(better) = better {
            let Explanation { text, claim, refutation, sequel, .. } =
                self.explain_move(game, mv, better);
            (words, reviewed.claim) = (text, claim);
            // The lines that can be played through are those that the text quotes.
            if !refutation.is_empty() {
                reviewed.refutation = refutation;
            }
            reviewed.better_line = [vec![better], sequel].concat();
        }
        if let Some(draw) =
            played_on(game, &[mv]).outcome().filter(|outcome| outcome.winner.is_none())
        {
            words = words.and(format!(" {draw}, so the draw can be claimed."));
        }
        reviewed.saying(words)
    }

    fn with_book_name(&self, game: &Game, reviewed: ReviewedMove) -> ReviewedMove {
        let opening = self.book().and_then(|book| opening::book_name(book, game, &reviewed));
        ReviewedMove { opening, ..reviewed }
    }

    fn would_choose(&mut self, game: &Game, mv: Move) -> bool {
        if self.settings().debater != Debater::Engine {
            return false;
        }
        self.new_game();
        self.analyze(game).best == Some(mv) || {
            self.new_game();
            self.choose_move(game).is_some_and(|decision| decision.best == mv)
        }
    }

    fn is_stopped(&self) -> bool {
        self.settings().limits.stop.as_ref().is_some_and(Stop::is_raised)
    }
}
