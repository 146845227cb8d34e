//! A puzzle's task and its answer.

use kingmoot::lines;

use super::{Basis, Goal, Puzzle};

impl Puzzle {
    /// What to do: "White to play and win a piece."
    pub fn task(&self) -> String {
        let deed = match self.goal {
            Goal::Win => "win",
            Goal::WonEnding => "reach a won ending",
            Goal::Gain if self.position.lead(self.solver()) < 0 => "come out ahead",
            Goal::Gain => "win a piece",
            Goal::Regain => "get level again",
            Goal::Defend => "lose nothing",
            Goal::Draw => "draw",
        };
        format!("{} to play and {deed}.", self.solver())
    }

    /// The answer in words.
    pub fn text(&self) -> String {
        let Some((key, rest)) = self.solution.split_first() else { return String::new() };
        let (end, opponent) = (self.position_at(usize::MAX), !self.solver());
        let rest = if rest.is_empty() { String::new() } else { format!(": {}", lines::text(rest)) };
        let deed = if self.goal == Goal::Draw { "draws" } else { "wins" };
        let predicate = match (self.basis, self.goal) {
            (_, Goal::Gain | Goal::Regain) => {
                lines::gain(&self.position, &self.solution).unwrap_or_default().to_string()
            }
            (_, Goal::Defend) => format!(
                "{}. Every other move loses a piece",
                lines::stops(&self.position, &self.threat).unwrap_or_default()
            ),
            (_, Goal::WonEnding) => {
                format!("reaches an ending that the endgame tables give as won{rest}")
            }
            (Basis::Search, _) => {
                format!("is the only move that {deed}, in the engine's judgement{rest}")
            }
            (Basis::Tables, _) => {
                format!("is the only move that {deed}, by the endgame tables{rest}")
            }
            _ if end.ours().is_empty() => format!("wins{rest}, and {opponent} has no pieces left"),
            _ => format!("wins{rest}, and {opponent} is blocked"),
        };
        let is_gain = matches!(self.goal, Goal::Gain | Goal::Regain);
        // The explainer quotes only the start of a long line.
        if is_gain && !lines::is_quoted_whole(&self.position, &self.solution) {
            return format!(
                "{key} {predicate}. The whole line is {}.",
                lines::text(&self.solution)
            );
        }
        format!("{key} {predicate}.")
    }
}
