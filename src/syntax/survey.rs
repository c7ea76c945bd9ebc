//! One quick pass over the tokens, for what the grammar does not tell.

use std::ops::Range;

use super::grammar::{Kinds, Mismatch, Node, Rule, match_rule};
use super::limits::MAX_NESTING;
use super::tokens::{Scanner, Token, TokenKind};

pub struct Survey<'a> {
    text: &'a str,
    pub comments: Vec<Range<usize>>,
    /// The first bracket that is nested too deep. The survey ends there.
    pub too_deep: Option<Range<usize>>,
    /// The `{` of the first `WORD NAME {` whose word is no kind.
    pub unknown_kind: Option<usize>,
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a str, kinds: Kinds) -> Self {
        let mut survey = Self { text, comments: Vec::new(), too_deep: None, unknown_kind: None };
        let mut depth: usize = 0;
        let mut head = Head::Empty;

        for token in Scanner::new(text) {
            match token.kind {
                TokenKind::Comment => survey.comments.push(token.bytes()),
                _ if token.is_quote() => {}
                TokenKind::Open if depth == MAX_NESTING => {
                    survey.too_deep = Some(token.bytes());
                    break;
                }
                TokenKind::Open => depth += 1,
                TokenKind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }

            if let Head::TwoWords(kind, name) = head
                && token.text == "{"
                && kind.is_name()
                && name.is_name()
                && !kinds.contains(&kind.text)
            {
                survey.unknown_kind.get_or_insert(token.start);
            }
            head = head.followed_by(token);
        }
        survey
    }

    /// Matches the whole text against the grammar.
    pub fn match_program(&self) -> Result<Node<'a>, Mismatch> {
        match_rule(Rule::program, self.shown())
    }

    /// As much of the text as the grammar is shown.
    ///
    /// The grammar would take `bord b { }` for a declaration, so it is not shown the `{`. It then
    /// gets stuck at `b`, as it does wherever one name follows another.
    pub fn shown(&self) -> &'a str {
        &self.text[..self.unknown_kind.unwrap_or(self.text.len())]
    }
}

/// The tokens of the current statement so far, as long as it could be a declaration.
#[derive(Clone, Copy)]
enum Head<'a> {
    Empty,
    OneWord(Token<'a>),
    TwoWords(Token<'a>, Token<'a>),
    Other,
}

impl<'a> Head<'a> {
    fn followed_by(self, token: Token<'a>) -> Self {
        match (self, token.kind) {
            (Self::Empty, TokenKind::Word) => Self::OneWord(token),
            (Self::OneWord(first), TokenKind::Word) => Self::TwoWords(first, token),
            (_, TokenKind::Newline) => Self::Empty,
            (_, TokenKind::Open | TokenKind::Symbol) if matches!(token.text, "{" | ";") => {
                Self::Empty
            }
            _ => Self::Other,
        }
    }
}
