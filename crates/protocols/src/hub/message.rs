//! A line of the protocol: `command name=value name="several words" flag`.

use std::fmt::{self, Display};

use kingmoot_rules::quote;

use crate::plain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub command: String,
    /// A flag has an empty value.
    fields: Vec<(String, String)>,
}

impl Message {
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), fields: Vec::new() }
    }

    pub fn error(cause: impl Display) -> Self {
        Self::new("error").with_text("message", cause)
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.fields.push((name.into(), value.to_string()));
        self
    }

    /// Adds prose. The protocol has no escapes, and pydraughts splits at `=` even within quotes.
    pub fn with_text(self, name: &str, text: impl Display) -> Self {
        self.with(name, plain(&text.to_string()).replace('"', "'").replace('=', ":"))
    }

    /// The command of a line, even of one whose rest is malformed.
    pub fn command_of(line: &str) -> &str {
        line.split_whitespace().next().unwrap_or_default()
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        let mut message = Self::new(Self::command_of(line));
        let mut rest = line.trim()[message.command.len()..].trim_start();
        while !rest.is_empty() {
            let (name, after) = word(rest, |character| character == '=');
            if name.is_empty() {
                return Err(format!("the value in {} has no name", quote(rest)));
            }
            let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                None => ("", after),
                Some(text) => match text.strip_prefix('"') {
                    None => word(text, |_| false),
                    Some(text) => text.split_once('"').ok_or_else(|| {
                        format!("the value of {} has no closing quote", quote(name))
                    })?,
                },
            };
            message.fields.push((name.into(), value.into()));
            rest = after.trim_start();
        }
        Ok(message)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().rev().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub fn require(&self, name: &str) -> Result<&str, String> {
        self.get(name).ok_or_else(|| format!("{} lacks its field {name}", self.command))
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|(_, value)| value.is_empty()).map(|(name, _)| name.as_str())
    }
}

fn word(text: &str, also_ends: impl Fn(char) -> bool) -> (&str, &str) {
    let end = text.find(|character: char| character.is_whitespace() || also_ends(character));
    text.split_at(end.unwrap_or(text.len()))
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        self.fields.iter().try_for_each(|(name, value)| match value.as_str() {
            "" => write!(f, " {name}"),
            _ if value.contains([' ', '=']) => write!(f, " {name}=\"{value}\""),
            _ => write!(f, " {name}={value}"),
        })
    }
}
