//! Kinds of argument that several commands take.

use std::num::NonZero;
use std::ops::RangeInclusive;

use clap::builder::RangedU64ValueParser;
use kingmoot_rules::{FenError, Position};

/// A FEN is read here and not by clap, because a wrong one is wrong input and not wrong usage.
pub fn position(fen: Option<&str>) -> Result<Position, FenError> {
    fen.map_or(Ok(Position::START), str::parse)
}

pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=256)
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// A parser of numbers in a range, which NaN is not.
pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}
