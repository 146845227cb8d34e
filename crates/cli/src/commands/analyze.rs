//! `kingmoot analyze`

use kingmoot::{Advice, Analysis, Book, Engine, Game, Settings, Tables, view};
use kingmoot_lab::spec::{PlayerKind, PlayerSpec, or_limits};
use kingmoot_players::{Appraisal, Human};

use crate::arguments::{self, LimitArgs, PositionArgs};
use crate::{interrupt, output};

/// Debate one position: the best move, and the reasons for and against every legal move
///
/// With no limit given it thinks for at most one second. Ctrl-C prints what it has so far.
#[derive(clap::Args)]
#[command(after_help = arguments::PLAYERS_HELP)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Whose view to show. Its keys take the place of the same options
    #[arg(long, value_name = "SPEC", default_value = "engine")]
    player: String,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search threads
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Print the whole analysis as JSON, proofs included
    #[arg(long, group = "format")]
    json: bool,
    /// Print the debate as a Graphviz graph
    #[arg(long, group = "format")]
    dot: bool,
    /// Print the crisp layer for argumentation solvers
    #[arg(long, group = "format")]
    apx: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let mut base = Settings::default();
        base.limits = self.limits.given().unwrap_or_default();
        base.threads = self.threads.unwrap_or(base.threads);
        base.tables = Tables::find();
        // Opening the book takes longer than a short analysis, so it waits to be wanted.
        base.book = wants_built_in_book(&self.player).then(Book::built_in);
        let spec = PlayerSpec::read(&self.player, base)?;
        spec.warning().into_iter().for_each(output::warning);
        let shown = self.appraise(&spec, &game);
        output::unusable_tables(spec.table_problems());
        shown
    }

    fn appraise(&self, spec: &PlayerSpec, game: &Game) -> anyhow::Result<()> {
        let appraisal = match spec.kind() {
            PlayerKind::Debate(settings) => {
                return self.show(&Engine::try_new(stoppable(settings)?)?.analyze(game));
            }
            _ if self.dot || self.apx => {
                anyhow::bail!("{spec} holds no debate to draw: use the player engine or classic")
            }
            PlayerKind::Search(settings) => Appraisal::of_search(stoppable(settings)?, game)?,
            PlayerKind::Human(model, level) => {
                Appraisal::of_human(&mut Human::new(model.clone(), *level), game)
            }
            PlayerKind::Mlp(mlp) => Appraisal::of_mlp(mlp, game),
            PlayerKind::Minimax(minimax) => Appraisal::of_minimax(minimax, game),
            _ => Appraisal::of_choice(&spec.to_string(), &mut *spec.player()?, game)
                .map_err(|cause| anyhow::anyhow!("{spec} {cause}"))?,
        };
        if self.json { output::json(&appraisal) } else { output::line(appraisal) }
    }

    fn show(&self, analysis: &Analysis) -> anyhow::Result<()> {
        if self.json {
            output::line(analysis.to_json())
        } else if self.dot {
            output::line(view::dot(analysis))
        } else if self.apx {
            output::line(view::apx(analysis))
        } else {
            output::line(view::text(analysis))?;
            match analysis.advice {
                Some(Advice::BuildTables { pieces, .. }) => output::line(build_tables(pieces)),
                _ => Ok(()),
            }
        }
    }
}

pub fn build_tables(pieces: u32) -> String {
    format!("`kingmoot tables build --pieces {pieces}` makes the endgame tables that it lacks.")
}

/// Whether a spec is of the one player that reads a book, and names none of its own.
fn wants_built_in_book(spec: &str) -> bool {
    let spec = spec.trim().to_ascii_lowercase();
    spec.starts_with("engine") && !spec.split(',').any(|key| key.trim().starts_with("book"))
}

/// Settings that end the thinking at a limit, or at Ctrl-C.
fn stoppable(settings: &Settings) -> anyhow::Result<Settings> {
    let mut settings = or_limits(settings, Settings::default().limits);
    settings.limits.stop = Some(interrupt::stop_on_ctrl_c()?);
    Ok(settings)
}
