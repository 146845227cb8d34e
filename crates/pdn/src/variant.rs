//! Telling the games of other variants from English games with a mistake in them.

use kingmoot_rules::{Direction, MoveError, Position, Square, quote};

use crate::error::Fault;
use crate::replay::own_moves;
use crate::token::{Kind, Path, Token};
use crate::{ErrorKind, Tags};

const CHESS: &str = "a game of chess (PGN)";
const INTERNATIONAL: &str = "international draughts (10x10)";
const ITALIAN: &str = "Italian draughts";
const RUSSIAN: &str = "Russian draughts or a variant like it";

/// What sites put in a `Variant` tag.
const OTHERS: &str = "russian brazilian frisian frysk italian pool spanish turkish international \
    antidraughts breakthrough";

/// Moves that cannot be read are looked for this far below a fault.
const LINES_SEARCHED: usize = 3;

const NO_DASHES: &str =
    "The squares seem to be written as in 1115 or 11 15: put a dash between those of each move";
const ENGLISH_SQUARES: &str =
    "If it is English draughts with Red on ranks 1 to 3, add the tag [GameType \"21\"]";
const WHITE_OPENS: &str = "White moves first here, as in Italian or Russian draughts: \
    this is another variant, or a FEN tag or Red's first move is missing";

/// The game that the tags show this to be, unless that is English draughts or nothing.
pub fn declared(text: &str, tags: &Tags, body: &[Token]) -> Option<String> {
    let Some(game_type) = game_type(tags) else {
        let is_other = |name: &&str| OTHERS.split(' ').any(|it| name.to_lowercase().contains(it));
        if let Some(variant) = tags.get("Variant").filter(is_other) {
            return Some(format!("the variant {}", quote(variant)));
        }
        // Its moves may happen to be legal by our rules too.
        let is_russian =
            is_algebraic(text, body) && tags.get("FEN")?.parse() == Ok(Position::START.passed());
        return is_russian.then(|| RUSSIAN.into());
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

/// Whether a tag says so. Those that name another game have been refused.
pub fn is_english(tags: &Tags) -> bool {
    let variant = tags.get("Variant").unwrap_or_default().to_lowercase();
    game_type(tags).is_some()
        || ["english", "american", "checkers"].iter().any(|name| variant.contains(name))
}

/// Sites may call the players `P1` and `P2`.
pub fn name_players(tags: &mut Tags) {
    for (site_name, name) in [("P1", "Black"), ("P2", "White")] {
        if let (Some(player), None) = (tags.get(site_name), tags.get(name)) {
            tags.set(name, String::from(player));
        }
    }
}

/// Sites seat the first player on ranks 1 to 3, as in chess.
/// Only a tag tells such a game from a Russian one.
pub fn turn_site_export(text: &str, tags: &mut Tags, body: &mut [Token]) {
    if !is_algebraic(text, body) || !is_english(tags) {
        return;
    }
    let start = tags.get("FEN").filter(|fen| !fen.is_empty()).map(str::parse::<Position>);
    // Their FEN calls the first player White. With `GameType`, it may mean what it says.
    let is_sites_start = start == Some(Ok(Position::START.passed()))
        && (game_type(tags).is_none() || tags.get("P1").is_some());
    let is_usual = is_sites_start || start.is_none_or(|start| start == Ok(Position::START));
    if is_usual && own_moves(body).next().is_some_and(|first| first.is_opening_reply()) {
        tags.remove("FEN");
        for token in body.iter_mut().filter(|token| is_named(token, text)) {
            if let Kind::Move(path) = &mut token.kind {
                path.flip();
            }
        }
    }
}

/// Names the variant if that explains a fault better than the fault itself does.
pub fn explain(fault: Fault, text: &str, tags: &Tags, body: &[Token], start: Position) -> Fault {
    if matches!(fault.kind, ErrorKind::NoGame | ErrorKind::Move(MoveError::Unreadable { .. }))
        && has_no_dashes(&text[fault.offset..])
    {
        return Fault { hint: Some(NO_DASHES), ..fault };
    } else if game_type(tags).is_some() {
        return fault;
    }
    let fen = tags.get("FEN").unwrap_or_default();
    let moves: Vec<Path> = own_moves(body).collect();
    let named =
        |name: &str| Fault::new(fault.offset, ErrorKind::OtherVariant { name: name.into() });
    if is_chess(text, fen, body) {
        return named(CHESS);
    } else if is_international(fen, &moves, start) {
        return named(INTERNATIONAL);
    }
    // By shape, not by the rules: the Italian board is a mirror image of ours.
    let white_opens = start == Position::START && moves.first().is_some_and(Path::is_opening_reply);
    let is_move = matches!(fault.kind, ErrorKind::Move(_));
    if is_move && (white_opens || start != Position::START) && tags.get("Bianco").is_some() {
        return named(ITALIAN);
    } else if is_move && white_opens && is_algebraic(text, body) {
        return Fault { hint: Some(ENGLISH_SQUARES), ..named(RUSSIAN) };
    }
    let is_mirrored = is_move && white_opens && moves.get(1).is_some_and(Path::is_opening);
    Fault { hint: is_mirrored.then_some(WHITE_OPENS), ..fault }
}

/// Whether a line of the text starts with moves such as `1115 2319` or `11 15 23 19`.
fn has_no_dashes(text: &str) -> bool {
    let is_step = |from: &str, to: &str| {
        let mut steps = Direction::ALL.iter().filter_map(|&way| Square::parse(from)?.step(way));
        steps.any(|step| Some(step) == Square::parse(to))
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
    body.iter().find(|token| token.path().is_some()).is_some_and(|token| is_named(token, text))
}

fn is_named(token: &Token, text: &str) -> bool {
    matches!(token.span.of(text).trim_start_matches('*').as_bytes(), [b'A'..=b'h', b'1'..=b'8', ..])
}

fn is_chess(text: &str, fen: &str, body: &[Token]) -> bool {
    let prose = body.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Slip));
    let words = prose.flat_map(|token| token.span.of(text).split([' ', '.']));
    let named = body.iter().filter(|token| is_named(token, text)).filter_map(Token::path);
    let light_squares = named.filter(|path| path.numbers().contains(&0));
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
