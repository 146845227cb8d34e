//! One game's tokens to a record.

use kingmoot_rules::{MoveError, Position};

use crate::enclosed::unescape;
use crate::error::Fault;
use crate::replay::{Branch, Replay};
use crate::token::{Gap, Kind, Span, Token};
use crate::{ErrorKind, GameResult, Line, Note, Tags, WarningKind, variant};

/// Reads a game. `typed` is the position that moves typed by hand are to follow.
///
/// Whether or not that succeeds, `tags` receives the game's tags.
pub(crate) fn main_line(
    text: &str,
    tokens: &[Token],
    typed: Option<Position>,
    tags: &mut Tags,
    warnings: &mut Vec<(usize, WarningKind)>,
) -> Result<Line, Fault> {
    let header_length = tokens.iter().rposition(Token::is_tag).map_or(0, |last| last + 1);
    let (header, body) = tokens.split_at(header_length);
    for token in header {
        if let Kind::Tag(tag) = token.kind {
            tags.push(tag.name(text), unescape(tag.value.of(text)));
        }
    }
    if let Some(name) = variant::declared(tags) {
        let offset = find_tag(text, header, "GameType").map_or(0, |value| value.start());
        return Err(Fault::new(offset, ErrorKind::OtherVariant { name }));
    }
    let is_bare_fen =
        |token: &Token| matches!(token.kind, Kind::Tag(tag) if tag.name.of(text).is_empty());
    let mut replay = Replay {
        text,
        tokens: body,
        is_typed: typed.is_some(),
        strict: typed.is_some() && header.iter().all(is_bare_fen),
        start: typed.unwrap_or_default(),
        warnings,
        results: Vec::new(),
    };
    let read = replay_all(&mut replay, header, body);
    let mut line = read.map_err(|fault| variant::explain(fault, text, tags, body, replay.start))?;
    variant::check_start(text, tags, body, replay.start)?;
    settle_result(&mut replay, tags, &mut line);
    Ok(line)
}

fn find_tag(text: &str, header: &[Token], name: &str) -> Option<Span> {
    header.iter().find_map(|token| match token.kind {
        Kind::Tag(tag) if tag.name(text).eq_ignore_ascii_case(name) => Some(tag.value),
        _ => None,
    })
}

fn replay_all(replay: &mut Replay<'_>, header: &[Token], body: &[Token]) -> Result<Line, Fault> {
    let text = replay.text;
    if let Some(token) = header.iter().find(|token| matches!(token.kind, Kind::UnclosedTag)) {
        return Err(Fault::new(token.span.start(), ErrorKind::UnclosedTag));
    }
    let fen = find_tag(text, header, "FEN");
    if let Some(fen) = fen.filter(|fen| !matches!(fen.of(text).trim(), "" | "?" | "-")) {
        replay.start = replay.position(fen)?;
    }
    let mut line = Line::new(replay.start);
    // Whatever stands above or among the tags is text, even if it looks like a move number.
    let is_prose = |token: &Token| !token.is_tag() && !matches!(token.kind, Kind::Comment(_));
    for run in header.chunk_by(|a, b| is_prose(a) && is_prose(b) && b.gap < Gap::Line) {
        match run[0].kind {
            Kind::Tag(_) => {}
            Kind::Comment(span) => replay.comment(&run[0], span, &mut line),
            _ => replay.stray(run[0].span.through(run[run.len() - 1].span), &mut line),
        }
    }
    replay.extend(&mut line, Branch::default())?;
    if line.plies() == 0 {
        check_empty(replay, header, body)?;
    }
    Ok(line)
}

/// A record may have no moves, but text that only has none that we can read is no record.
fn check_empty(replay: &Replay<'_>, header: &[Token], body: &[Token]) -> Result<(), Fault> {
    let has = |wanted: fn(&Kind) -> bool| body.iter().any(|token| wanted(&token.kind));
    let is_prose = has(|kind| matches!(kind, Kind::Word | Kind::Title));
    let has_moves = has(|kind| matches!(kind, Kind::Move(_)));
    let is_record = has_moves
        || has(|kind| matches!(kind, Kind::Setup(_)))
        || !is_prose && (replay.strict || !replay.results.is_empty());
    if header.is_empty() && !is_record {
        return Err(Fault::new(0, ErrorKind::NoGame));
    }
    // Numbered moves in some other notation.
    let numbered = body.windows(2).find(|pair| {
        matches!((pair[0].kind, pair[1].kind), (Kind::Number { dotted: true }, Kind::Word))
    });
    if let Some([_, word]) = numbered
        && !has_moves
    {
        let error = MoveError::unreadable(word.span.of(replay.text), replay.start);
        return Err(Fault::new(word.span.start(), ErrorKind::Move(error)));
    }
    Ok(())
}

/// Leaves the result in its tag. Whatever disagrees with it is kept as a comment.
fn settle_result(replay: &mut Replay<'_>, tags: &mut Tags, line: &mut Line) {
    let mut results =
        replay.results.iter().filter(|(_, result)| *result != GameResult::Unknown).peekable();
    let Some(&&(_, first)) = results.peek() else { return };
    let written = tags.get("Result").unwrap_or_default();
    let stated = GameResult::parse(written).filter(|&stated| stated != GameResult::Unknown);
    if stated.is_none() {
        if written.contains(char::is_alphanumeric) {
            line.annotate(Note::Comment(written.into()));
        }
        tags.set("Result", first.as_str());
    }
    let kept = stated.unwrap_or(first);
    for &(offset, other) in results.filter(|(_, other)| *other != kept) {
        replay.warnings.push((offset, WarningKind::TwoResults { kept, other }));
        line.annotate(Note::Comment(other.to_string()));
    }
}
