//! What follows a player's name: `[:ARG][,key=value]...`

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow};
use kingmoot::Settings;
use kingmoot_rules::{list, quote};

const SECONDS: RangeInclusive<f64> = 0.0001..=86_400.0;

/// A reader takes the keys that it knows, so the list of right ones cannot go out of date.
#[derive(Default)]
pub struct Keys<'a> {
    /// What the engine's keys change.
    pub base: Settings,
    /// A fault that does not keep the player from playing.
    pub warning: Option<String>,
    player: &'static str,
    argument: Option<&'a str>,
    pairs: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
    argument_name: Option<&'static str>,
}

impl<'a> Keys<'a> {
    pub fn new(player: &'static str, text: &'a str, base: Settings) -> Result<Self> {
        let mut pieces = text.split(',').map(str::trim);
        let argument = pieces.next().and_then(|first| first.strip_prefix(':')).map(str::trim);
        let mut keys = Self { base, player, argument, ..Self::default() };
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            let (key, value) = piece.split_once('=').unwrap_or((piece, ""));
            let key = key.trim();
            if keys.pairs.iter().any(|(other, _)| other.eq_ignore_ascii_case(key)) {
                return Err(keys.fault(format!("is given the key {} twice", quote(key))));
            }
            keys.pairs.push((key, value.trim()));
        }
        Ok(keys)
    }

    /// A key's value as it was written. An empty one is left for [`Keys::finish`] to refuse.
    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        self.known.push(key);
        let is_it =
            |(name, value): &(&str, &str)| name.eq_ignore_ascii_case(key) && !value.is_empty();
        Some(self.pairs.remove(self.pairs.iter().position(is_it)?).1)
    }

    pub fn number<T: Number>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.text(key).map(|text| self.within(key, text, "a whole number", range)).transpose()
    }

    pub fn seconds(&mut self, key: &'static str) -> Result<Option<Duration>> {
        let seconds = self.text(key).map(|text| self.within(key, text, "seconds", SECONDS));
        Ok(seconds.transpose()?.map(Duration::from_secs_f64))
    }

    pub fn switch(&mut self, key: &'static str) -> Result<Option<bool>> {
        let read = |text: &str| match text.to_ascii_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(format!("needs on or off for its {key}, not {}", quote(text))),
        };
        self.text(key).map(read).transpose().map_err(|fault| self.fault(fault))
    }

    /// A value of a type whose own error lists the choices.
    pub fn choice<T>(&mut self, key: &'static str) -> Result<Option<T>>
    where
        T: FromStr<Err: Display>,
    {
        let choice = self.text(key).map(str::parse).transpose();
        choice.map_err(|error| self.fault(format!("cannot use the key {key}: {error}")))
    }

    /// Every key that is written `set.NAME`, as that name with its value.
    pub fn options(&mut self) -> Result<Vec<(String, String)>> {
        const PREFIX: &str = "set.";
        self.known.push("set.NAME");
        let pairs: Vec<_> = self.pairs.extract_if(.., |(key, _)| key.starts_with(PREFIX)).collect();
        let is_sendable =
            |text: &str| !text.is_empty() && !text.contains(|c: char| c.is_control() || c == '"');
        let option = |(key, value): (&str, &str)| match &key[PREFIX.len()..] {
            name if is_sendable(name) && is_sendable(value) => Ok((name.into(), value.into())),
            _ => Err(self.fault(format!("needs set.NAME=VALUE with no quotes for {}", quote(key)))),
        };
        pairs.into_iter().map(option).collect()
    }

    /// The text after the colon.
    pub fn argument(&mut self, name: &'static str) -> Option<&'a str> {
        self.argument_name = Some(name);
        self.argument.take()
    }

    pub fn number_argument<T: Number>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.argument(name).map(|text| self.within(name, text, "a whole number", range)).transpose()
    }

    /// Refuses whatever no reader took.
    pub fn finish(self) -> Result<()> {
        let mut usage = match self.known[..] {
            [] => "it takes no keys".into(),
            [key] => format!("its one key is {key}"),
            _ => format!("its keys are {}", list(&self.known, "and")),
        };
        if let Some(name) = self.argument_name {
            usage +=
                &format!(", and its {name} is written {}:{}", self.player, name.to_uppercase());
        }
        if let Some(argument) = self.argument {
            let argument = quote(argument);
            return Err(self.fault(format!(
                "takes no {argument} after a colon. A key is written {},key=value, and {usage}",
                self.player
            )));
        }
        match self.pairs.first() {
            None => Ok(()),
            Some((key, _)) if self.known.iter().any(|known| known.eq_ignore_ascii_case(key)) => {
                Err(self.fault(format!("needs a value for {key}: write {key}=VALUE")))
            }
            Some((key, _)) => Err(self.fault(format!("has no key {}: {usage}", quote(key)))),
        }
    }

    pub fn fault(&self, fault: String) -> anyhow::Error {
        anyhow!("the player {} {fault}", self.player)
    }

    fn within<T: Number>(
        &self,
        name: &str,
        text: &str,
        unit: &str,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, text) = (range.start(), range.end(), quote(text));
            self.fault(format!("needs {unit} from {least} to {most} for its {name}, not {text}"))
        })
    }
}

pub trait Number: FromStr + PartialOrd + Display {}

impl<T: FromStr + PartialOrd + Display> Number for T {}
