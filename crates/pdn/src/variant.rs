//! Telling the games of other variants from English games with a mistake in them.

use kingmoot_rules::{Direction, MoveError, Position, Square, quote};

use crate::error::Fault;
use crate::replay::own_moves;
use crate::token::{Gap, Kind, Path, Token};
use crate::{ErrorKind, Tags};

const CHESS: &str = "a game of chess (PGN)";
const INTERNATIONAL: &str = "international draughts (10x10)";
const ITALIAN: &str = "Italian draughts";
const RUSSIAN: &str = "Russian draughts or a variant like it";

/// Moves that cannot be read are looked for this far below a fault.
const LINES_SEARCHED: usize = 3;

const RUNS_ON: &str = "If a new game starts here, end the one before with its result or *";
const NO_DASHES: &str =
    "The squares seem to be written as in 1115 or 11 15: put a dash between those of each move";
const ENGLISH_SQUARES: &str =
    "If it is English draughts with Red on ranks 1 to 3, add the tag [GameType \"21\"]";
const WHITE_OPENS: &str = "White moves first here, as in Italian or Russian draughts: \
    this is another variant, or a FEN tag or Red's first move is missing";

/// What the `GameType` or `Variant` tag names, unless that is English draughts or nothing.
pub(crate) fn declared(tags: &Tags) -> Option<String> {
    let Some(game_type) = game_type(tags) else {
        let variant = tags.get("Variant")?;
        let is_other = [
            "russian",
            "brazilian",
            "frisian",
            "frysk",
            "italian",
            "pool",
            "spanish",
            "turkish",
            "international",
            "antidraughts",
            "breakthrough",
        ]
        .iter()
        .any(|name| variant.to_lowercase().contains(name));
        return is_other.then(|| format!("the variant {}", quote(variant)));
    };
    let name = match game_type.parse::<u32>() {
        Ok(21) => return None,
        Ok(0) => CHESS,
        Ok(20) => INTERNATIONAL,
        Ok(22) => ITALIAN,
        Ok(23) => "pool checkers",
        Ok(24) => "Spanish draughts",
        Ok(25) => "Russian draughts",
        Ok(26) => "Brazilian draughts",
        Ok(27) => "Canadian draughts (12x12)",
        Ok(28) => "Portuguese draughts",
        Ok(29) => "Czech draughts",
        Ok(30) => "Turkish draughts",
        Ok(31) => "Thai draughts",
        Ok(40) => "Frisian draughts",
        Ok(41) => "Spantsiretti draughts",
        _ => {
            let name = game_type.to_lowercase();
            let is_ours = name.starts_with("english")
                || matches!(name.as_str(), "checkers" | "american" | "american checkers");
            return (!is_ours).then(|| format!("another variant, GameType {}", quote(game_type)));
        }
    };
    Some(name.into())
}

fn game_type(tags: &Tags) -> Option<&str> {
    let first = tags.get("GameType")?.split(',').next()?.trim();
    Some(first).filter(|first| !matches!(*first, "" | "?" | "-"))
}

/// Sites may call the players `P1` and `P2`.
pub(crate) fn name_players(tags: &mut Tags) {
    for (site_name, name) in [("P1", "Black"), ("P2", "White")] {
        if let (Some(player), None) = (tags.get(site_name), tags.get(name)) {
            tags.set(name, String::from(player));
        }
    }
}

/// Sites seat the first player on ranks 1 to 3, as in chess.
/// Only a tag tells such a game from a Russian one.
pub(crate) fn turn_site_export(text: &str, tags: &mut Tags, body: &mut [Token]) {
    let names_english = |variant: &str| {
        ["english", "american", "checkers"].iter().any(|name| variant.to_lowercase().contains(name))
    };
    if game_type(tags).is_none() && !tags.get("Variant").is_some_and(names_english) {
        return;
    }
    let start = tags.get("FEN").filter(|fen| !fen.is_empty()).map(str::parse::<Position>);
    // Their FEN calls the first player White. With `GameType`, it may mean what it says.
    let is_sites_start = start == Some(Ok(Position::START.passed()))
        && (game_type(tags).is_none() || tags.get("P1").is_some());
    if (is_sites_start || start.is_none_or(|start| start == Ok(Position::START)))
        && is_algebraic(text, body)
        && own_moves(body).next().is_some_and(|first| first.is_opening_reply())
    {
        tags.remove("FEN");
        for token in body {
            if let Kind::Move(path) = &mut token.kind
                && token.span.of(text).starts_with(char::is_alphabetic)
            {
                path.flip();
            }
        }
    }
}

/// Names the variant if that explains a fault better than the fault itself does.
pub(crate) fn explain(
    fault: Fault,
    text: &str,
    tags: &Tags,
    body: &[Token],
    start: Position,
) -> Fault {
    if matches!(fault.kind, ErrorKind::NoGame | ErrorKind::Move(MoveError::Unreadable { .. }))
        && has_no_dashes(&text[fault.offset..])
    {
        return Fault { hint: Some(NO_DASHES), ..fault };
    }
    if game_type(tags).is_some() {
        return fault;
    }
    let fen = tags.get("FEN").unwrap_or_default();
    let moves: Vec<Path> = own_moves(body).collect();
    let named =
        |name: &str| Fault::new(fault.offset, ErrorKind::OtherVariant { name: name.into() });
    if is_chess(text, fen, body) {
        return named(CHESS);
    }
    if is_international(fen, &moves, start) {
        return named(INTERNATIONAL);
    }
    // By shape, not by the rules: the Italian board is a mirror image of ours.
    let white_opens = start == Position::START && moves.first().is_some_and(Path::is_opening_reply);
    let could_open = |token: &Token| {
        token.span.start() == fault.offset
            && token.gap >= Gap::Line
            && token.path().is_some_and(Path::is_opening)
    };
    let runs_on = tags.iter().next().is_none()
        && fault.turn.is_some_and(|turn| turn.ply > 1)
        && body.iter().any(could_open);
    match fault.kind {
        ErrorKind::Move(_) if runs_on => Fault { hint: Some(RUNS_ON), ..fault },
        ErrorKind::Move(_)
            if (white_opens || start != Position::START) && tags.get("Bianco").is_some() =>
        {
            named(ITALIAN)
        }
        ErrorKind::Move(_)
            if (white_opens || start == Position::START.passed()) && is_algebraic(text, body) =>
        {
            Fault { hint: white_opens.then_some(ENGLISH_SQUARES), ..named(RUSSIAN) }
        }
        ErrorKind::Move(_) if white_opens && moves.get(1).is_some_and(Path::is_opening) => {
            Fault { hint: Some(WHITE_OPENS), ..fault }
        }
        _ => fault,
    }
}

/// Refuses a Russian game whose moves happen to be legal by our rules too.
pub(crate) fn check_start(
    text: &str,
    tags: &Tags,
    body: &[Token],
    start: Position,
) -> Result<(), Fault> {
    if start == Position::START.passed() && game_type(tags).is_none() && is_algebraic(text, body) {
        return Err(Fault::new(
            body[0].span.start(),
            ErrorKind::OtherVariant { name: RUSSIAN.into() },
        ));
    }
    Ok(())
}

/// Whether a line of the text starts with moves such as `1115 2319` or `11 15 23 19`.
fn has_no_dashes(text: &str) -> bool {
    let is_step = |from: &str, to: &str| {
        let squares = Square::parse(from).zip(Square::parse(to));
        squares
            .is_some_and(|(from, to)| Direction::ALL.iter().any(|&way| from.step(way) == Some(to)))
    };
    text.lines().take(LINES_SEARCHED).any(|line| {
        let mut words =
            line.split([' ', '\t', ',']).filter(|word| !word.is_empty() && !word.ends_with('.'));
        let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let joined = first.split_at_checked(first.len().saturating_sub(2));
        is_step(first, second) || joined.is_some_and(|(from, to)| is_step(from, to))
    })
}

fn is_algebraic(text: &str, body: &[Token]) -> bool {
    let first_move = body.iter().find(|token| token.path().is_some());
    first_move.is_some_and(|token| token.span.of(text).starts_with(char::is_alphabetic))
}

fn is_chess(text: &str, fen: &str, body: &[Token]) -> bool {
    let prose = body.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Title));
    let words = prose.flat_map(|token| token.span.of(text).split([' ', '.']));
    let light_squares = body.iter().filter(|token| {
        token.path().is_some_and(|path| path.numbers().contains(&0))
            && token.span.of(text).starts_with(char::is_alphabetic)
    });
    let chess_moves = words.filter(|word| is_chess_move(word)).count() + light_squares.count();
    fen.matches('/').count() == 7 || 3 * chess_moves > body.iter().filter_map(Token::path).count()
}

/// `e4`, `Nf3`, `exd5`, `Raxe1+` or castling.
fn is_chess_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#', '!', '?']);
    match word.as_bytes() {
        [lead @ .., b'a'..=b'h', b'1'..=b'8'] => {
            matches!(lead, [] | [b'a'..=b'h', b'x'] | [b'K' | b'Q' | b'R' | b'B' | b'N', ..])
                && lead.len() <= 4
        }
        _ => word.starts_with("O-O"),
    }
}

/// One square beyond 32 may be a slip of the finger. Several are a larger board.
fn is_international(fen: &str, moves: &[Path], start: Position) -> bool {
    let in_fen = fen.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
    let in_moves = moves.iter().filter_map(|path| path.numbers().iter().copied().max());
    let opens_so = start == Position::START
        && moves.first().is_some_and(|first| matches!(first.numbers(), [31..=35, 26..=30]));
    opens_so
        || fen.contains("-50")
        || in_fen.chain(in_moves).filter(|number| (33..=50).contains(number)).count() >= 2
}
