//! `kingmoot diagram`

use kingmoot::{Color, view};

use crate::gate::Out;
use crate::{arguments, output};

/// Draw a position as SVG, for print or for a web page
#[derive(clap::Args)]
pub struct Args {
    /// The position, such as "W:W19,27,31:B5,12,17"
    fen: String,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE.svg", value_parser = Out::parser(&["svg"], None))]
    out: Option<Out>,
    /// Put Red at the bottom
    #[arg(long)]
    flip: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let position = arguments::position(Some(&self.fen))?;
        let svg = view::diagram_svg(&position, if self.flip { Color::Red } else { Color::White });
        match self.out {
            Some(out) => Ok(out.claim()?.write((svg + "\n").as_bytes())?),
            None => output::line(svg),
        }
    }
}
