//! The tokens that enclose free text: tags, comments and set-ups.

use crate::lexer::{Lexer, is_blank, is_line_end};
use crate::tags::{is_name_character, standard_name};
use crate::token::{Kind, Span, Tag};

/// Braces that are open this deep are not nested comments. The bound keeps reading linear.
const DEEPEST_BRACES: usize = 4;

/// A longer line is not searched again for a tag's end, for the same reason.
const LONGEST_REPAIR: usize = 1024;

fn is_space(character: char) -> bool {
    is_blank(character) && !is_line_end(character)
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '\'' | '‘' | '’')
}

impl Lexer<'_> {
    /// Reads `[Name`, up to the value.
    fn tag_name(&mut self) -> Option<Span> {
        self.eat(|c| c == '[').then_some(())?;
        self.eat_while(is_space);
        self.current().filter(|c| c.is_alphabetic())?;
        let name = self.eat_while(is_name_character);
        self.eat(|c| c == ':');
        self.eat_while(is_blank);
        Some(name)
    }

    pub fn tag(&mut self) -> Option<Kind> {
        let name = self.tag_name()?;
        let opening = self.current()?;
        let spaced = self.at > name.end();
        let value = if is_quote(opening) && (spaced || !matches!(opening, '\'' | '’')) {
            self.at += opening.len_utf8();
            // People leave quotes unescaped, and end a folder's name with a backslash.
            let start = self.at;
            self.quoted_value(|c| c == opening, true).or_else(|| {
                let searched = self.at - start;
                self.rewind(start);
                (searched < LONGEST_REPAIR)
                    .then(|| self.attempt(|lexer| lexer.quoted_value(is_quote, false)))?
            })
        } else {
            // Without quotes, only its name tells a tag from a remark in brackets.
            standard_name(name.of(self.text)).filter(|_| spaced)?;
            let value = self.eat_while(|c| c != ']' && !is_line_end(c));
            self.eat(|c| c == ']').then_some(value)
        };
        if value.is_none() {
            self.eat_while(|c| !is_line_end(c));
        }
        Some(value.map_or(Kind::UnclosedTag, |value| Kind::Tag(Tag { name, value })))
    }

    /// Reads up to a closing quote that `]` follows. Mail may have wrapped the value once.
    fn quoted_value(&mut self, closes: impl Fn(char) -> bool, escapes: bool) -> Option<Span> {
        let start = self.at;
        let mut may_wrap = !escapes;
        loop {
            let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b',');
            self.at += self.rest().bytes().take_while(is_plain).count();
            let (end, next) = (self.at, self.current()?);
            self.at += next.len_utf8();
            if next == '\\' && escapes {
                self.eat(|c| matches!(c, '"' | '\\'));
            } else if is_line_end(next) {
                self.eat_while(is_blank);
                if !std::mem::take(&mut may_wrap) || self.current()? == '[' {
                    return None;
                }
            } else if next == '[' && !escapes && self.tag_starts_at(end) {
                return None;
            } else if closes(next) {
                self.eat_while(is_space);
                if self.eat(|c| c == ']') {
                    return Some(Span::new(start, end));
                }
            }
        }
    }

    pub fn tag_starts_at(&mut self, offset: usize) -> bool {
        self.look(|lexer| {
            lexer.at = offset;
            lexer.tag_name().is_some() && lexer.eat(|c| matches!(c, '"' | '“'))
        })
    }

    /// A position typed above the moves, as in `B:W18,K30:B1,12`.
    pub fn bare_fen(&mut self) -> Option<Kind> {
        let is_side = |c| matches!(c, 'W' | 'B' | 'R' | 'w' | 'b' | 'r');
        let start = self.at;
        self.eat(is_side).then_some(())?;
        for _ in 0..2 {
            (self.eat(|c| c == ':') && self.eat(is_side)).then_some(())?;
            while self.square().is_some() || self.eat(|c| c.is_ascii_digit() || "Kk-".contains(c)) {
                if self.eat(|c| c == ',') {
                    self.eat(is_space);
                }
            }
        }
        Some(Kind::Tag(Tag { name: Span::default(), value: Span::new(start, self.at) }))
    }

    pub fn setup(&mut self) -> Option<Kind> {
        self.at += 1;
        self.rest().get(..3).filter(|word| word.eq_ignore_ascii_case("FEN"))?;
        let fen = self.eat_while(|c| c != '/' && !is_line_end(c));
        self.eat(|c| c == '/').then_some(Kind::Setup(fen))
    }

    pub fn line_comment(&mut self) -> Kind {
        self.at += 1;
        self.eat_while(is_space);
        let line = self.eat_while(|c| !is_line_end(c));
        Kind::Comment(Span::new(line.start(), line.start() + line.of(self.text).trim_end().len()))
    }

    /// A comment ends at the first `}`, or at a later one that balances braces inside it.
    ///
    /// It may quote tags. But if a line of tags comes and then `{` or the end of the text, the `}`
    /// was forgotten, and the comment must not swallow the games that follow.
    pub fn comment(&mut self) -> Kind {
        self.at += 1;
        let start = self.at;
        let (mut depth, mut first_close, mut tags) = (1, None, None);
        loop {
            let found = self.rest().bytes().position(|byte| b"{}\n\r".contains(&byte));
            let Some(offset) = found.map(|found| self.at + found) else {
                self.at = self.text.len();
                break;
            };
            self.at = offset + 1;
            match self.text.as_bytes()[offset] {
                b'}' if depth == 1 => return Kind::Comment(Span::new(start, offset)),
                b'}' => {
                    depth -= 1;
                    first_close.get_or_insert(offset);
                }
                b'{' if tags.is_some() => break,
                b'{' => depth += 1,
                _ => {
                    self.eat_while(is_blank);
                    if tags.is_none() && self.tag_starts_at(self.at) {
                        tags = Some(offset);
                    }
                }
            }
            if first_close.is_some() && (tags.is_some() || depth > DEEPEST_BRACES) {
                break;
            }
        }
        if let Some(end) = first_close {
            self.rewind(end + 1);
            return Kind::Comment(Span::new(start, end));
        }
        let text = &self.text[start..tags.unwrap_or(self.at)];
        self.rewind(start + text.trim_end_matches(is_blank).len());
        Kind::UnclosedComment
    }
}

/// A tag's value with `\"` and `\\` undone. Any other backslash is itself.
pub(crate) fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.into();
    }
    let mut characters = value.chars().peekable();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next_if(|c| matches!(c, '"' | '\\')).or(Some('\\')),
        other => Some(other),
    })
    .collect()
}

/// A comment's text with every line end as `\n`.
pub(crate) fn unify_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}
