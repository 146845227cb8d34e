//! `kingmoot train mlp`

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use kingmoot_files::is_same_file;
use kingmoot_lab::train_mlp::TrainMlp;
use kingmoot_players::MOST_DEPTH;
use kingmoot_players::mlp::{DEFAULT_HIDDEN, Inputs, Lesson, MOST_HIDDEN, Model};

use crate::gate::Out;
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// The lines of progress that stay on the screen.
const LINES: u64 = 10;

/// Train the small network by playing the minimax baseline
///
/// Ctrl-C saves what has been learned. Play the result with the player mlp,model=FILE.
#[derive(clap::Args)]
pub struct Args {
    /// The model file to write
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&[], Some("from")))]
    out: Out,
    /// Games to play and learn from. With 0, the model is written untrained
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// The same seed gives the same model
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Go on from this model, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Hidden units [default: 128]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_HIDDEN as u64))]
    hidden: Option<usize>,
    /// Add inputs for the kings and the side to move
    #[arg(long)]
    kings: bool,
    /// The learning rate
    #[arg(long, value_name = "R", default_value_t = Lesson::default().rate, value_parser = arguments::number_in(0.000_001..=10.0))]
    rate: f64,
    /// The target: from 0, the baseline's count of material, to 1, the game's result
    #[arg(long, value_name = "B", default_value_t = Lesson::default().blend, value_parser = arguments::number_in(0.0..=1.0))]
    blend: f64,
    /// The plies that both sides look ahead in the games
    #[arg(long, value_name = "D", default_value_t = Lesson::default().depth, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_DEPTH)))]
    depth: u32,
    /// Write the loss and the score after each game to this CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<Out>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let model = self.first_model()?;
        let Self { out, games, seed, from, rate, blend, depth, log, .. } = self;
        let (mut out, mut log) = (out.claim()?, log.as_ref().map(Out::claim).transpose()?);
        if from.is_some_and(|from| is_same_file(&from, out.path())) {
            out.go_on();
        }
        let (lesson, before) = (Lesson { seed, rate, blend, depth }, model.games());
        let training = TrainMlp { model, lesson, games, out: &mut out, log: log.as_deref_mut() };
        let (mut progress, mut done) = (Progress::new(games), 0_u64);
        let model = training.run(&interrupt::stop_on_ctrl_c()?, move |step| {
            done += 1;
            let news = format_args!("{step} against minimax:{depth}");
            if done.is_multiple_of(games.div_ceil(LINES)) || done == games {
                progress.note(news);
            }
            progress.show(done, news);
        })?;
        let out = out.saved_in();
        if model.games() - before < games {
            output::note(format_args!("To go on, add --from {}", out.display()));
        }
        output::line(format_args!("{} holds {model}", out.display()))
    }

    fn first_model(&self) -> anyhow::Result<Model> {
        let Some(path) = &self.from else {
            let inputs = if self.kings { Inputs::WithKings } else { Inputs::Board };
            return Ok(Model::untrained(inputs, self.hidden.unwrap_or(DEFAULT_HIDDEN), self.seed));
        };
        let model = Model::load(path)?;
        let fits = self.hidden.is_none_or(|hidden| hidden == model.hidden())
            && (!self.kings || model.inputs() == Inputs::WithKings);
        let path = path.display();
        ensure!(fits, "--hidden and --kings cannot change a model's shape: {path} holds {model}");
        Ok(model)
    }
}
