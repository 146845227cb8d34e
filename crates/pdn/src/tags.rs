//! The tags above a game.

/// Names that people type in any letter case, as the standard spells them.
const STANDARD: [&str; 11] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Red",
    "Result",
    "FEN",
    "GameType",
    "Annotator",
];

/// A game's tags, in their order in the file.
///
/// Names match in any letter case, and `Red` and `Black` name the same player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the first tag with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(other, _)| same_name(name, other)).map(|(_, value)| value)
    }

    /// Replaces a tag's value, or adds the tag at the end.
    ///
    /// A name may hold letters, digits and `_`, which stands in for anything else. A value is one
    /// line, so a line break in it becomes a space.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let name = writable(name);
        match self.0.iter_mut().find(|(other, _)| same_name(&name, other)) {
            Some((_, old)) => *old = one_line(value.into()),
            None => self.push(&name, value.into()),
        }
    }

    /// Adds a tag at the end, even if its name is taken. The rules of [`Tags::set`] apply.
    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        self.push(&writable(name), value.into());
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !same_name(name, other));
    }

    /// Each name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds a tag even if its name is taken, since a file may repeat one.
    pub(crate) fn push(&mut self, name: &str, value: String) {
        let mut name = String::from(standard_name(name).unwrap_or(name));
        if let Some(initial) = name.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        self.0.push((name, one_line(value)));
    }
}

pub(crate) fn standard_name(name: &str) -> Option<&'static str> {
    STANDARD.into_iter().find(|standard| standard.eq_ignore_ascii_case(name))
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn writable(name: &str) -> String {
    let prefix = if name.starts_with(char::is_alphabetic) { "" } else { "X" };
    format!("{prefix}{}", name.replace(|c| !is_name_character(c), "_"))
}

fn same_name(one: &str, other: &str) -> bool {
    let is_red =
        |name: &str| name.eq_ignore_ascii_case("Red") || name.eq_ignore_ascii_case("Black");
    one.eq_ignore_ascii_case(other) || is_red(one) && is_red(other)
}

fn one_line(value: String) -> String {
    let is_broken = value.bytes().any(|byte| matches!(byte, b'\r' | b'\n'));
    if is_broken { value.replace("\r\n", " ").replace(['\r', '\n'], " ") } else { value }
}
