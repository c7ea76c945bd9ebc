//! The brackets and phrases of code, read from its tokens alone.
//!
//! Code that is being typed seldom parses just where the cursor is, so help cannot wait for a tree.
//! A *place* is the index of a token, or the number of tokens for the end of the text.

use std::ops::Range;

use crate::library::declarable_kinds;
use crate::syntax::tokens::{Scanner, Token, TokenKind};

/// The kinds of declaration that have special lines, and the words that open those.
const LINE_WORDS: [(&str, &[&str]); 2] =
    [("pegs", &["peg", "goal", "route"]), ("spots", &["spot", "line"])];

pub struct Outline<'a> {
    pub text: &'a str,
    /// Without comments, and without the line ends in round and square brackets.
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Range<usize>>,
    /// For each place, the innermost bracket or quote that is open before it.
    parents: Vec<Option<usize>>,
    /// For each opener the place of its closer, and for any other token its own.
    closers: Vec<usize>,
    /// For each place, the statement, argument or member that it is in, without the separator.
    phrases: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self {
            text,
            tokens: Vec::new(),
            comments: Vec::new(),
            parents: vec![None],
            closers: Vec::new(),
            phrases: Vec::new(),
        };
        Scanner::new(text).for_each(|token| outline.add(token));

        let end = outline.tokens.len();
        let mut unclosed = outline.parents[end];
        while let Some(opener) = unclosed {
            outline.closers[opener] = end;
            unclosed = outline.parents[opener];
        }
        outline.find_phrases();
        outline
    }

    /// The token's text, or nothing for the inside of a string and for a place beyond the ends.
    pub fn code(&self, place: usize) -> &'a str {
        let token = self.tokens.get(place).filter(|token| token.kind != TokenKind::Text);
        token.map_or("", |token| token.text)
    }

    /// The same for the token before. The text opens as a line does.
    pub fn before(&self, place: usize) -> &'a str {
        place.checked_sub(1).map_or("\n", |previous| self.code(previous))
    }

    pub fn is_name(&self, place: usize) -> bool {
        self.tokens.get(place).is_some_and(Token::is_name)
    }

    /// The first place that starts at this offset or later.
    pub fn place_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }

    /// The word that the offset is in, or at the end of.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        (0..self.place_at(offset + 1)).rev().take(2).find(|&place| {
            let token = self.tokens[place];
            token.kind == TokenKind::Word && offset <= token.bytes().end
        })
    }

    /// From the first of one or more tokens to the last.
    pub fn bytes(&self, places: Range<usize>) -> Range<usize> {
        self.tokens[places.start].start..self.tokens[places.end - 1].bytes().end
    }

    pub fn parent(&self, place: usize) -> Option<usize> {
        self.parents[place]
    }

    pub fn closer(&self, opener: usize) -> usize {
        self.closers[opener]
    }

    pub fn phrase(&self, place: usize) -> Range<usize> {
        self.phrases[place].clone()
    }

    /// The first place of each phrase in a bracket.
    pub fn members(&self, opener: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(opener + 1), move |&start| {
            let end = self.phrases[start].end;
            (end < self.closers[opener]).then_some(end + 1)
        })
    }

    /// Whether this is the word before the `:` of a named argument, a field or a map's entry.
    pub fn is_label(&self, place: usize) -> bool {
        self.tokens.get(place).is_some_and(|token| token.kind == TokenKind::Word)
            && self.phrases[place].start == place
            && self.code(place + 1) == ":"
    }

    /// Whether `KIND NAME {` starts here.
    pub fn opens_declaration(&self, place: usize) -> bool {
        self.code(place + 2) == "{"
            && self.is_name(place + 1)
            && declarable_kinds().contains(&self.code(place))
    }

    /// The kind of the declaration that has this place directly in its braces.
    pub fn declaration_around(&self, place: usize) -> Option<&'a str> {
        let kind = self.parents[place]?.checked_sub(2)?;
        self.opens_declaration(kind).then(|| self.code(kind))
    }

    /// The words that can open a special line here.
    pub fn line_words(&self, place: usize) -> &'static [&'static str] {
        let kind = self.declaration_around(place);
        LINE_WORDS.iter().find(|(owner, _)| Some(*owner) == kind).map_or(&[], |(_, words)| words)
    }

    /// Whether this is in a line such as `peg A: 2 1`, where words are not names.
    pub fn is_in_special_line(&self, place: usize) -> bool {
        let start = self.phrases[place].start;
        self.line_words(place).contains(&self.code(start)) && !self.is_label(start)
    }

    fn add(&mut self, token: Token<'a>) {
        let place = self.tokens.len();
        let parent = self.parents[place];
        let next_parent = match (token.kind, parent) {
            (TokenKind::Comment, _) => return self.comments.push(token.bytes()),
            (TokenKind::Newline, Some(opener)) if self.code(opener) != "{" => return,
            (TokenKind::Open, _) => Some(place),
            (TokenKind::Close, Some(opener)) if self.tokens[opener].partner() == token.text => {
                self.closers[opener] = place;
                self.parents[opener]
            }
            _ => parent,
        };
        self.tokens.push(token);
        self.closers.push(place);
        self.parents.push(next_parent);
    }

    fn find_phrases(&mut self) {
        let end = self.tokens.len();
        self.phrases = vec![0..end; end + 1];

        let openers = (0..end).filter(|&place| self.tokens[place].kind == TokenKind::Open);
        let insides = openers.map(|opener| (opener + 1, self.closers[opener]));
        // Inner brackets come later, so the end of the text is left in the innermost open one.
        for (first, last) in [(0, end)].into_iter().chain(insides).collect::<Vec<_>>() {
            let (mut place, mut passed) = (first, Vec::new());
            while place <= last {
                passed.push(place);
                if place == last || self.is_separator(place) {
                    let phrase = passed[0]..place;
                    for member in passed.drain(..) {
                        self.phrases[member] = phrase.clone();
                    }
                }
                place = if place == last { last + 1 } else { last.min(self.closers[place] + 1) };
            }
        }
    }

    fn is_separator(&self, place: usize) -> bool {
        match self.code(place) {
            "," | ";" => true,
            "\n" => {
                let is_operator = |token: &Token| token.kind == TokenKind::Symbol;
                let wants_more = match self.before(place) {
                    "," | ";" | ":" => false,
                    "and" | "or" | "not" => true,
                    _ => self.tokens[..place].last().is_some_and(is_operator),
                };
                !wants_more && !matches!(self.code(place + 1), "." | "else" | "catch")
            }
            _ => false,
        }
    }
}
