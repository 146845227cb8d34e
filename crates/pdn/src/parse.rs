//! One game's tokens to a record.

use kingmoot_rules::{Position, has_named_squares};

use crate::enclosed::unescape;
use crate::error::Fault;
use crate::lexer::is_line_end;
use crate::phrase::{Phrase, result_in};
use crate::replay::{Branch, Replay, position};
use crate::run::Look;
use crate::split::{Passage, TAGS_COMPARED};
use crate::tags::standard_name;
use crate::token::{Kind, Span, Tag, Token};
use crate::warning::Warnings;
use crate::writer::PADDING_TAG;
use crate::{ErrorKind, GameResult, Line, MAX_NOTES, Note, Tags, WarningKind};
use crate::{columns, hops, mention, variant};

/// A longer line above a game does not name it.
const LONGEST_NAME: usize = 120;

const READ_DOWN: &str = "The moves were read down their columns";

/// Reads a game. Whether or not that succeeds, `tags` receives the game's tags.
pub(crate) fn main_line(
    text: &str,
    game: &mut Passage,
    is_typed: bool,
    tags: &mut Tags,
    warnings: &mut Warnings,
) -> Result<Line, Fault> {
    let Passage { tokens, runs, start, .. } = game;
    let above = &tokens[..runs.first().map_or(tokens.len(), |run| run.start)];
    let header: Vec<Tag> = above.iter().filter_map(Token::tag).take(MAX_NOTES).collect();
    let find = |name| Some(header.iter().find(|tag| tag.is_named(name, text))?.value);
    for tag in header.iter().filter(|tag| !tag.is_named(PADDING_TAG, text)) {
        let (name, value) = (tag.name(text), unescape(tag.value.of(text)));
        if tags.iter().take(TAGS_COMPARED).any(|(other, first)| {
            other.eq_ignore_ascii_case(name) && first != value && standard_name(name).is_some()
        }) {
            warnings.add(tag.name.start(), WarningKind::RepeatedTag(name.into()));
        }
        tags.push(name, value);
    }
    variant::name_players(tags);
    variant::turn_site_export(text, tags, tokens);
    if let Some(name) = variant::declared(text, tags, tokens) {
        let offset = find("GameType").map_or(0, Span::start);
        return Err(Fault::new(offset, ErrorKind::OtherVariant { name }));
    }
    let is_set_up = tags.get("FEN").is_some_and(|fen| !matches!(fen.trim(), "" | "?" | "-"));
    if let Some(fen) = find("FEN").filter(|_| is_set_up) {
        *start = position(text, fen, (!is_typed).then_some(warnings))
            .map_err(|fault| variant::explain(fault, text, tags, tokens, *start))?;
        if has_named_squares(fen.of(text)) && !variant::is_english(tags) {
            warnings.add(fen.start(), WarningKind::NamedSquares);
        }
    }
    hops::join(tokens);
    if runs.iter().any(|run| run.look != Look::Alone) {
        mention::settle(text, game, warnings);
    }
    let (tokens, start) = (&game.tokens, game.start);
    // A bare FEN is no tag to the one who typed it.
    let first_tag = header.iter().map(|tag| tag.name).find(|name| !name.of(text).is_empty());
    let strict = is_typed && first_tag.is_none();
    let mut read = |tokens: &[Token], warnings: &mut Warnings| {
        let (results, heading, notes) = Default::default();
        let mut replay =
            Replay { text, tokens, is_typed, strict, start, warnings, results, heading, notes };
        let mut line = Line::new(start);
        let read = replay.extend(&mut line, Branch::default());
        let read = read.and_then(|()| check_record(&replay, tokens));
        read.map_err(|fault| variant::explain(fault, text, tags, tokens, replay.start))?;
        read_heading(&mut replay, first_tag, tags, &mut line);
        settle_result(&mut replay, tags, &mut line);
        Ok(line)
    };
    let before = warnings.mark();
    read(tokens, warnings).or_else(|along: Fault| {
        let Some(mut down) = columns::read_down(tokens) else { return Err(along) };
        hops::join(&mut down);
        warnings.undo(before);
        warnings.add(down[0].span.start(), WarningKind::Columns);
        // A slip in a table is to be found down its columns, where play gets much further.
        let ply = |fault: &Fault| fault.turn.map_or(0, |turn| turn.ply);
        let down = read(&down, warnings).map_err(|down| Fault { hint: Some(READ_DOWN), ..down });
        down.map_err(|down| if ply(&down) > ply(&along) + 1 { down } else { along })
    })
}

/// A record may have no moves, but words alone are no record.
fn check_record(replay: &Replay<'_>, tokens: &[Token]) -> Result<(), Fault> {
    let has = |wanted: fn(&Kind) -> bool| tokens.iter().any(|token| wanted(&token.kind));
    let is_record = has(|kind| matches!(kind, Kind::Tag(_) | Kind::Move(_) | Kind::Setup(_)))
        || replay.heading.is_empty() && (replay.strict || !replay.results.is_empty());
    is_record.then_some(()).ok_or_else(|| Fault::new(0, ErrorKind::NoGame))
}

/// A heading names its game. Its terms, or a result in it, are the published result.
fn read_heading(replay: &mut Replay<'_>, tag: Option<Span>, tags: &mut Tags, line: &mut Line) {
    let (text, start, lines) = (replay.text, replay.start, std::mem::take(&mut replay.heading));
    let is_above = |span: &&Span| tag.is_none_or(|tag| span.end() < tag.start());
    let is_title = |span: &&Span| {
        let rest = text[span.end()..].trim_start_matches([' ', '\t', '*', '-']);
        rest.chars().next().is_none_or(is_line_end)
            && !span.of(text).ends_with([':', ',', '!', '?'])
    };
    let names = || lines.iter().filter(is_above).filter(|span| span.of(text).len() <= LONGEST_NAME);
    let heading = names().find(|span| Phrase::new(span.of(text)).is_heading());
    let name = heading.or_else(|| names().find(is_title)).filter(|_| tags.get("Event").is_none());
    for span in &lines {
        let (offset, words) = (span.start(), span.of(text));
        let is_task = start != Position::START && !words.contains('?');
        let terms = Phrase::new(words).terms(start.turn()).filter(|_| is_task);
        let is_open =
            tag.is_none() && replay.results.iter().all(|(_, old)| *old == GameResult::Unknown);
        replay
            .results
            .extend(terms.or(result_in(words).filter(|_| is_open)).map(|it| (offset, it)));
        if name.is_some_and(|name| name.start() == offset) {
            tags.set("Event", words.trim_matches(['#', ' ', ':', '=', '_']));
            line.notes_mut(0).retain(|note| note.comment() != Some(words));
        } else if terms.is_none() {
            replay.warnings.add(offset, WarningKind::StrayText(words.into()));
        }
    }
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
