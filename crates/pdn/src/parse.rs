//! One game's tokens to a record.

use kingmoot_rules::{MoveError, Position};

use crate::enclosed::unescape;
use crate::error::Fault;
use crate::replay::{Branch, Replay};
use crate::split::TAGS_COMPARED;
use crate::tags::standard_name;
use crate::token::{Gap, Kind, Span, Token};
use crate::warning::Warnings;
use crate::writer::PADDING_TAG;
use crate::{
    ErrorKind, GameResult, Line, MAX_NOTES, Note, Tags, WarningKind, columns, hops, variant,
};

const READ_DOWN: &str = "The moves were read down their columns";

/// Reads a game. `typed` is the position that moves typed by hand are to follow.
///
/// Whether or not that succeeds, `tags` receives the game's tags.
pub(crate) fn main_line(
    text: &str,
    tokens: &mut [Token],
    typed: Option<Position>,
    tags: &mut Tags,
    warnings: &mut Warnings,
) -> Result<Line, Fault> {
    let header_length = tokens.iter().rposition(Token::is_tag).map_or(0, |last| last + 1);
    let (header, body) = tokens.split_at_mut(header_length);
    read_tags(text, header, tags, warnings)?;
    if let Some(name) = variant::declared(tags) {
        let offset = find_tag(text, header, "GameType").map_or(0, |value| value.start());
        return Err(Fault::new(offset, ErrorKind::OtherVariant { name }));
    }
    variant::name_players(tags);
    variant::turn_site_export(text, tags, body);
    let fen = tags.get("FEN").and_then(|_| find_tag(text, header, "FEN"));
    let is_bare_fen = |token: &Token| token.tag().is_some_and(|tag| tag.name.of(text).is_empty());
    let mut read = |body: &mut [Token], warnings: &mut Warnings| {
        hops::join(body);
        let mut replay = Replay {
            text,
            tokens: body,
            is_typed: typed.is_some(),
            strict: typed.is_some() && header.iter().all(is_bare_fen),
            start: typed.unwrap_or_default(),
            warnings,
            results: Vec::new(),
            notes: header.len(),
        };
        let read = replay_all(&mut replay, header, body, fen);
        let mut line =
            read.map_err(|fault| variant::explain(fault, text, tags, body, replay.start))?;
        variant::check_start(text, tags, body, replay.start)?;
        settle_result(&mut replay, tags, &mut line);
        Ok(line)
    };
    let before = warnings.mark();
    read(body, warnings).or_else(|along: Fault| {
        let Some(mut down) = columns::read_down(body) else { return Err(along) };
        warnings.undo(before);
        warnings.add(down[0].span.start(), WarningKind::Columns);
        // A slip in a table is to be found down its columns, where play gets much further.
        read(&mut down, warnings).map_err(|down| match down.ply() {
            further if further > along.ply() + 1 => Fault { hint: Some(READ_DOWN), ..down },
            _ => along,
        })
    })
}

fn read_tags(
    text: &str,
    header: &[Token],
    tags: &mut Tags,
    warnings: &mut Warnings,
) -> Result<(), Fault> {
    if header.len() > MAX_NOTES {
        return Err(Fault::new(0, ErrorKind::TooManyParts));
    }
    for tag in header.iter().filter_map(Token::tag).filter(|tag| !tag.is_named(PADDING_TAG, text)) {
        let (name, value) = (tag.name(text), unescape(tag.value.of(text)));
        if tags.iter().take(TAGS_COMPARED).any(|(other, first)| {
            other.eq_ignore_ascii_case(name) && first != value && standard_name(name).is_some()
        }) {
            warnings.add(tag.name.start(), WarningKind::RepeatedTag(name.into()));
        }
        tags.push(name, value);
    }
    Ok(())
}

fn find_tag(text: &str, header: &[Token], name: &str) -> Option<Span> {
    header.iter().filter_map(Token::tag).find(|tag| tag.is_named(name, text)).map(|tag| tag.value)
}

fn replay_all(
    replay: &mut Replay<'_>,
    header: &[Token],
    body: &[Token],
    fen: Option<Span>,
) -> Result<Line, Fault> {
    let text = replay.text;
    if let Some(token) = header.iter().find(|token| matches!(token.kind, Kind::UnclosedTag)) {
        return Err(Fault::new(token.span.start(), ErrorKind::UnclosedTag));
    }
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
        replay.warnings.add(offset, WarningKind::TwoResults { kept, other });
        line.annotate(Note::Comment(other.to_string()));
    }
}
