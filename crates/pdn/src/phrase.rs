//! What a book says in words: headings, results and the terms of a problem.

use kingmoot_rules::Color;

use crate::GameResult;

/// Only the start of a line is looked at.
const LONGEST: usize = 240;

/// What books count.
const NOUNS: [&str; 7] = ["game", "problem", "puzzle", "position", "ending", "study", "round"];

/// The words of a line in lower case, with `.` for any punctuation but an initial's.
pub(crate) struct Phrase(Vec<String>);

impl Phrase {
    pub fn new(text: &str) -> Self {
        let line = text[..text.floor_char_boundary(LONGEST)].split(['\n', '\r', '[', '{']).next();
        let line = line.unwrap_or_default().trim_start_matches(|c: char| !c.is_alphanumeric());
        let spaced = line.replace(|c: char| !c.is_alphanumeric() && !c.is_whitespace(), " . ");
        let mut words: Vec<String> = spaced.split_whitespace().map(str::to_lowercase).collect();
        words.dedup_by(|next, word| next == "." && word.len() == 1);
        Self(words)
    }

    fn word(&self, index: usize) -> &str {
        self.0.get(index).map_or(".", String::as_str)
    }

    /// Whether it starts as `Game 2`, `No. 14` and `Second problem` do.
    pub fn is_heading(&self) -> bool {
        let (first, second, is_pair) = (self.word(0), self.word(1), self.word(2) == ".");
        let is_number = |index| self.word(index).starts_with(|c: char| c.is_ascii_digit());
        let is_counted = is_number(1) || is_number(2) && second == "." || second == "no";
        let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|ending| first.ends_with(ending));
        first == "no" && is_counted
            || NOUNS.contains(&first) && (is_counted || is_pair) && self.result().is_none()
            || is_ordinal && NOUNS.contains(&second) && is_pair
    }

    /// The result with which it starts. `Smith wins` ends a game and names no side.
    pub fn result(&self) -> Option<GameResult> {
        let leads = [".", "and", "etc", "result", "the", "a", "game", "is", "was", "agreed"];
        let first = self.0.iter().position(|word| !leads.contains(&word.as_str()))?;
        let word = |index| self.word(first + index);
        let win = |side: Option<Color>| side.map_or(GameResult::Unknown, GameResult::Win);
        let (result, length) = match (word(0), word(1)) {
            ("draw" | "drawn", _) => (GameResult::Draw, 1),
            ("rw" | "bw" | "ww", _) => (win(side(&word(0)[..1])), 1),
            ("resigns" | "resigned", _) => (GameResult::Unknown, 1),
            ("win" | "won", "for" | "by") => (win(side(word(2))), 3),
            (who, "wins" | "win" | "won" | "w") => (win(side(who)), 2),
            (who, "resigns" | "resigned" | "loses" | "lost") => (win(side(who).map(|s| !s)), 2),
            _ if first > 0 && self.word(0) == "result" => return Some(GameResult::Unknown),
            _ => return None,
        };
        // "White wins a man" is no result.
        let ends = [".", "by", "on", "in", "after", "agreed", "game", "easily"];
        ends.contains(&word(length)).then_some(result)
    }

    /// The result that terms such as `Red to play and win` promise. `turn` is the side to move.
    pub fn terms(&self, turn: Color) -> Option<GameResult> {
        let (mut named, mut has_turn) = (None, false);
        (0..self.0.len()).find_map(|index| {
            let (word, next) = (self.word(index), self.word(index + 1));
            let is_task = word == "to" && index > 0 && side(self.word(index - 1)).is_some()
                || has_turn && (word == "and" || side(word).is_some());
            has_turn |= matches!(next, "play" | "move" | "plays" | "moves");
            named = side(word).or(named.filter(|_| has_turn || word != "."));
            let result = match next {
                "win" | "wins" => GameResult::Win(named.unwrap_or(turn)),
                "draw" | "draws" => GameResult::Draw,
                _ => return None,
            };
            (is_task && self.word(index + 2) != "a").then_some(result)
        })
    }
}

/// The result with which some words start or end, in words or as a score.
pub(crate) fn result_in(words: &str) -> Option<GameResult> {
    let last = |ends: &[char]| words.trim_end_matches(['.', ')']).rsplit(ends).next();
    let in_words = |text| Phrase::new(text).result().filter(|&found| found != GameResult::Unknown);
    let score = GameResult::parse(last(&[' ', '(', '\n'])?).filter(|_| !words.contains("match"));
    // After a move that was only mentioned, the result is that move's.
    let closing = last(&['.', '(', '\n', '\r']).filter(|_| !words.contains('-'));
    score.or_else(|| in_words(words)).or_else(|| in_words(closing?))
}

fn side(word: &str) -> Option<Color> {
    match word {
        "red" | "black" | "r" | "b" => Some(Color::Red),
        "white" | "w" => Some(Color::White),
        _ => None,
    }
}
