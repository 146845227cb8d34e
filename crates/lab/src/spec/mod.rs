//! Players by name: `NAME[:ARG][,key=value]...`

mod foreign;
mod keys;

use std::str::FromStr;

use anyhow::{Result, anyhow};
use kingmoot::{Book, Debater, Level, Limits, Settings, TableError, Tables, Trust};
use kingmoot_players::mlp::{Mlp, Model};
use kingmoot_players::{DEFAULT_DEPTH, EnginePlayer, Human, MOST_DEPTH, Minimax, Player, Random};
use kingmoot_protocols::host::{Foreign, ForeignPlayer};
use kingmoot_rules::{list, quote};
use kingmoot_search::{MAX_DEPTH, MOST_HASH_MEGABYTES, MOST_THREADS, Network, human};

use keys::Keys;

/// The nodes of each move if a spec sets no limit. A clock would not let a seed repeat the games.
const DEFAULT_NODES: u64 = 50_000;
const DEFAULT_HASH_MEGABYTES: usize = 16;

type Reader = fn(&mut Keys) -> Result<PlayerKind>;

/// Each player's name, and the reader of the rest of its spec.
const PLAYERS: &[(&str, Reader)] = &[
    ("engine", |keys| Ok(PlayerKind::Debate(engine_settings(keys)?))),
    ("search", |keys| Ok(PlayerKind::Search(search_settings(keys)?))),
    ("classic", |keys| Ok(PlayerKind::Debate(classic_settings(keys)?))),
    ("human", human_player),
    ("mlp", |keys| Ok(PlayerKind::Mlp(mlp(keys)?))),
    ("minimax", |keys| Ok(PlayerKind::Minimax(Minimax::new(depth(keys)?)))),
    ("random", |_| Ok(PlayerKind::Random)),
    ("cb", |keys| Ok(PlayerKind::Foreign(foreign::plugin(keys)?))),
    ("hub", |keys| Ok(PlayerKind::Foreign(foreign::hub(keys)?))),
];

/// A recipe for a player, with its files already read. It prints as it was written.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{text}")]
pub struct PlayerSpec {
    text: String,
    kind: PlayerKind,
    warning: Option<String>,
}

/// What a spec names.
#[derive(Clone, Debug)]
pub enum PlayerKind {
    /// `engine` or `classic`. It may have no limits: see [`or_limits`].
    Debate(Settings),
    /// `search`, likewise.
    Search(Settings),
    /// `human`
    Human(human::Model, Option<Level>),
    /// `mlp`
    Mlp(Mlp),
    /// `minimax`
    Minimax(Minimax),
    /// `random`
    Random,
    /// `cb` or `hub`
    Foreign(Foreign),
}

impl PlayerSpec {
    /// Reads a spec whose keys change `base`. Parsing does so with the settings of a match.
    pub fn read(text: &str, base: Settings) -> Result<Self> {
        let text = text.trim();
        let (name, rest) = text.split_at(text.find([':', ',']).unwrap_or(text.len()));
        let found = PLAYERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let (name, read) = found.ok_or_else(|| {
            let players = list(PLAYERS.iter().map(|(name, _)| name), "and");
            anyhow!("there is no player {}: the players are {players}", quote(name))
        })?;
        let mut keys = Keys::new(name, rest, base)?;
        let kind = read(&mut keys)?;
        let warning = keys.warning.take();
        keys.finish()?;
        Ok(Self { text: text.into(), kind, warning })
    }

    /// What it names.
    pub fn kind(&self) -> &PlayerKind {
        &self.kind
    }

    /// What the user should be told before it plays.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// A new player, ready for a match.
    pub fn player(&self) -> Result<Box<dyn Player>> {
        let limited = |settings| or_limits(settings, Limits::nodes(DEFAULT_NODES));
        Ok(match &self.kind {
            PlayerKind::Debate(settings) => Box::new(EnginePlayer::debating(limited(settings))?),
            PlayerKind::Search(settings) => Box::new(EnginePlayer::searching(limited(settings))?),
            PlayerKind::Human(model, level) => Box::new(Human::new(model.clone(), *level)),
            PlayerKind::Mlp(mlp) => Box::new(mlp.clone()),
            PlayerKind::Minimax(minimax) => Box::new(*minimax),
            PlayerKind::Random => Box::new(Random::new(0)),
            PlayerKind::Foreign(engine) => Box::new(
                ForeignPlayer::start(engine.clone())
                    .map_err(|error| anyhow!("the player {self} {error}"))?,
            ),
        })
    }

    /// The endgame tables that the player has found unusable so far.
    pub fn table_problems(&self) -> Vec<TableError> {
        self.settings().map(|settings| settings.tables.problems()).unwrap_or_default()
    }

    /// A checksum of its network, trusts, book or model, which the text of a spec does not fix.
    pub fn checksum(&self) -> u32 {
        match &self.kind {
            PlayerKind::Debate(settings) | PlayerKind::Search(settings) => {
                settings.network.checksum()
                    ^ crc32fast::hash(settings.trust.to_json().as_bytes())
                    ^ settings.book.as_ref().map_or(0, Book::checksum)
            }
            PlayerKind::Human(model, _) => model.checksum(),
            PlayerKind::Mlp(mlp) => crc32fast::hash(&mlp.model().to_bytes()),
            _ => 0,
        }
    }

    /// The cores that the player keeps busy.
    pub fn threads(&self) -> usize {
        self.settings().map_or(1, |settings| settings.threads)
    }

    fn settings(&self) -> Option<&Settings> {
        match &self.kind {
            PlayerKind::Debate(settings) | PlayerKind::Search(settings) => Some(settings),
            _ => None,
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut base = Settings::default();
        (base.limits, base.hash_megabytes) = (Limits::default(), DEFAULT_HASH_MEGABYTES);
        Self::read(text, base)
    }
}

fn depth(keys: &mut Keys) -> Result<u32> {
    match keys.number_argument("depth", 1..=MOST_DEPTH)?.or(keys.base.limits.depth) {
        Some(depth) if depth > MOST_DEPTH => {
            Err(keys.fault(format!("looks at most {MOST_DEPTH} plies ahead, not {depth}")))
        }
        depth => Ok(depth.unwrap_or(DEFAULT_DEPTH)),
    }
}

fn human_player(keys: &mut Keys) -> Result<PlayerKind> {
    let level = keys.number_argument("level", 1..=Level::MOST)?.and_then(Level::new);
    let model = keys.text("model").map(human::Model::load).transpose()?;
    Ok(PlayerKind::Human(model.unwrap_or_else(human::Model::built_in), level))
}

fn mlp(keys: &mut Keys) -> Result<Mlp> {
    let model = keys.text("model").map_or_else(|| Ok(Model::built_in()), Model::load)?;
    Ok(Mlp::new(model, depth(keys)?))
}

fn engine_settings(keys: &mut Keys) -> Result<Settings> {
    let mut settings = search_settings(keys)?;
    if let Some(name) = keys.text("book") {
        settings.book = Book::named_or_none(name, |warning| keys.warning = Some(warning))?;
    }
    settings.traps = keys.switch("traps")?.unwrap_or(settings.traps);
    Ok(settings)
}

fn search_settings(keys: &mut Keys) -> Result<Settings> {
    let mut settings = keys.base.clone();
    let Settings { limits, threads, hash_megabytes: hash, .. } = &mut settings;
    limits.time = keys.seconds("time")?.or(limits.time);
    limits.nodes = keys.number("nodes", 1..=u64::MAX)?.or(limits.nodes);
    limits.depth = keys.number("depth", 1..=MAX_DEPTH)?.or(limits.depth);
    *threads = keys.number("threads", 1..=MOST_THREADS)?.unwrap_or(*threads);
    *hash = keys.number("hash", 1..=MOST_HASH_MEGABYTES)?.unwrap_or(*hash);
    settings.level = keys.number("level", 1..=Level::MOST)?.and_then(Level::new);
    if let Some(path) = keys.text("trust") {
        settings.trust = Trust::load(path)?;
    }
    if let Some(path) = keys.text("net") {
        settings.network = Network::load(path)?;
    }
    if let Some(name) = keys.text("tables") {
        settings.tables = Tables::named(name)?;
    }
    Ok(settings)
}

fn classic_settings(keys: &mut Keys) -> Result<Settings> {
    let mut settings = Settings::default();
    settings.debater = Debater::Classic {
        graded: keys.choice("graded")?.unwrap_or_default(),
        selector: keys.choice("selector")?.unwrap_or_default(),
    };
    // It has no search, so it needs no room for one and reads no clock.
    (settings.limits.time, settings.threads, settings.hash_megabytes) = (None, 1, 1);
    Ok(settings)
}

/// The settings with these limits if they have none, and no level to limit them.
pub fn or_limits(settings: &Settings, limits: Limits) -> Settings {
    let mut settings = settings.clone();
    if let Limits { time: None, nodes: None, depth: None, .. } = settings.limits
        && settings.level.is_none()
    {
        settings.limits = limits;
    }
    settings
}
