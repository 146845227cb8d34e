//! What a review prints. Each game is printed as it ends, so memory does not grow with the file.

use kingmoot::pdn::Tags;
use kingmoot::review::ReviewedMove;
use kingmoot::review::player::PlayerSummary;
use kingmoot::view;
use serde_json::{Map, Value};

use super::player::Player;
use super::reviewer::{Ended, Outcome};
use crate::output;

pub struct Report<'a> {
    is_json: bool,
    /// Whether the JSON has been opened.
    has_begun: bool,
    pub reviewed: usize,
    /// The games that could be read and not reviewed.
    pub failed: usize,
    player: Option<(&'a Player, PlayerSummary)>,
    /// Nothing more is printed after an error.
    printed: anyhow::Result<()>,
}

/// One game of the JSON. A bad game has an error and no moves.
#[derive(serde::Serialize)]
struct Entry<'a> {
    game: usize,
    tags: Map<String, Value>,
    moves: &'a [ReviewedMove],
    turning_point: Option<usize>,
    story: Option<String>,
    error: Option<String>,
}

impl<'a> Report<'a> {
    pub fn new(is_json: bool, player: Option<&'a Player>) -> Self {
        let player = player.map(|player| (player, PlayerSummary::new(&player.name)));
        Self { is_json, has_begun: false, reviewed: 0, failed: 0, player, printed: Ok(()) }
    }

    pub fn is_heard(&self) -> bool {
        self.printed.is_ok()
    }

    pub fn add(&mut self, ended: &Ended) {
        let number = ended.number;
        let entry = match (&ended.game, &ended.outcome) {
            (Err(error), _) => Entry::new(number, error.tags(), Some(error.to_string())),
            (Ok(record), Some(Outcome::Failed(cause))) => {
                self.failed += 1;
                let error = format!("game {number}: {cause}");
                output::error(&error);
                Entry::new(number, &record.tags, Some(error))
            }
            (Ok(record), Some(Outcome::Reviewed(review))) => {
                self.reviewed += 1;
                if let Some((player, summary)) = &mut self.player {
                    summary.add(number, record, review, &player.sides(record));
                }
                if !self.is_json {
                    self.print(&format!(
                        "Game {number}: {}\n\n",
                        view::review_text(record, review)
                    ));
                }
                let (moves, turning_point) = (&review.moves[..], review.turning_point);
                let story = review.story(record);
                Entry { moves, turning_point, story, ..Entry::new(number, &record.tags, None) }
            }
            (Ok(_), Some(Outcome::Stopped) | None) => return,
        };
        if self.is_json {
            let lead = if self.has_begun { "," } else { "{\"games\":[" };
            self.has_begun = true;
            let entry = serde_json::to_string(&entry).expect("every key is a string");
            self.print(&format!("{lead}{entry}"));
        }
    }

    /// `is_whole` says that no game was left out.
    pub fn finish(mut self, is_whole: bool) -> anyhow::Result<()> {
        let player = self.player.take().map(|(_, summary)| summary).filter(|_| self.reviewed > 0);
        if self.is_json {
            let lead = if self.has_begun { "" } else { "{\"games\":[" };
            let player = serde_json::to_string(&player).expect("every key is a string");
            self.print(&format!("{lead}],\"player\":{player},\"finished\":{is_whole}}}\n"));
        } else if let Some(player) = player {
            self.print(&format!("{}\n", view::player_text(&player)));
        }
        self.printed
    }

    fn print(&mut self, text: &str) {
        if self.is_heard() {
            self.printed = output::text(text);
        }
    }
}

impl Entry<'_> {
    fn new(game: usize, all_tags: &Tags, error: Option<String>) -> Self {
        let mut tags = Map::new();
        for (name, value) in all_tags.iter() {
            tags.entry(name).or_insert_with(|| value.into());
        }
        Self { game, tags, moves: &[], turning_point: None, story: None, error }
    }
}
