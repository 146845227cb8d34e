//! `kingmoot tables probe`

use kingmoot::{Ending, Move, Position, Tables, view};
use kingmoot_tables::Conversion;
use serde::Serialize;

use super::Folder;
use crate::{arguments, output};

#[derive(clap::Args)]
pub struct Args {
    /// The position, such as "B:W30:BK13,25"
    fen: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folder: Folder,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (position, tables) = (arguments::position(Some(&self.fen))?, self.folder.open()?);
        let printed = if self.json {
            output::json(&Probed::of(&position, &tables))
        } else {
            output::line(view::ending(&position, &tables))
        };
        output::unusable_tables(tables.quick_check());
        printed
    }
}

#[derive(Serialize)]
struct Probed {
    fen: Position,
    #[serde(flatten)]
    result: Known,
    moves: Vec<ProbedMove>,
}

impl Probed {
    fn of(position: &Position, tables: &Tables) -> Self {
        let ending = tables.probe(position);
        let moves = ending.iter().flat_map(|_| tables.probe_moves_fully(position));
        let moves = moves.map(|(mv, ending, conversion)| ProbedMove {
            mv,
            result: Known::of(ending, conversion),
        });
        let result = Known::of(ending, tables.conversion(position));
        Self { fen: *position, result, moves: moves.collect() }
    }
}

#[derive(Serialize)]
struct ProbedMove {
    #[serde(rename = "move")]
    mv: Move,
    #[serde(flatten)]
    result: Known,
}

#[derive(Serialize)]
struct Known {
    value: &'static str,
    plies: Option<u32>,
    conversion: Option<u32>,
    spoiled: Option<bool>,
}

impl Known {
    fn of(ending: Option<Ending>, conversion: Option<Conversion>) -> Self {
        Self {
            value: ending.map_or("unknown", |ending| ending.value.name()),
            plies: ending.and_then(|ending| ending.plies),
            conversion: conversion.and_then(|conversion| conversion.plies),
            spoiled: conversion.map(|conversion| conversion.verdict.is_spoiled()),
        }
    }
}
