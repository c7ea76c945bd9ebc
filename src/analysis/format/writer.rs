//! Copies the tokens of a script into a layout, and carries over the comments between them.
//!
//! A cursor moves through the text as the style names each token and each gap. Since it passes
//! every gap, no comment can be lost.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::layout::{Group, GroupId, Kind, Layout, Piece};
use super::page::Place;
use crate::syntax::{Node, Source};

/// What the style wants between two tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Tight,
    Space,
    /// A space before a word such as `else`, which after a comment stands below its `if`.
    SpaceBeforeClause,
    /// A break of the innermost group that starts its members or carries on a line. Like the next
    /// two, it has the text that stands for it while the group is closed.
    First(&'static str),
    /// A break between two members, where a blank line is kept.
    Between(&'static str),
    /// The break before a closer.
    Last(&'static str),
}

/// What a gap holds besides spaces, commas and semicolons.
#[derive(Default)]
struct Filling {
    /// Each with the number of line ends before it.
    comments: Vec<(usize, Range<usize>)>,
    /// Those after the last comment.
    line_ends: usize,
    end: usize,
}

pub struct Writer<'a> {
    source: &'a Source,
    /// The offset in the cleaned text up to which all is written.
    cursor: usize,
    /// The bytes of an operator that is written already, and so is part of the next gap.
    hoisted: Range<usize>,
    layout: Layout<'a>,
    /// Innermost last.
    unfinished: Vec<GroupId>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, cursor: 0, hoisted: 0..0, layout: Layout::default(), unfinished: Vec::new() }
    }

    pub fn finish(self) -> Layout<'a> {
        debug_assert_eq!(self.cursor, self.source.text.len());
        self.layout
    }

    /// Copies a node as its author wrote it.
    pub fn copy(&mut self, node: &Node) {
        let bytes = self.pass(node.as_str());
        self.layout.pieces.push(Piece::Text(self.as_written(bytes).into()));
    }

    /// Writes a node in another spelling.
    pub fn respell(&mut self, node: &Node, spelling: String) {
        self.pass(node.as_str());
        self.layout.pieces.push(Piece::Text(Cow::Owned(spelling)));
    }

    /// Copies a sign for which the grammar makes no node.
    pub fn sign(&mut self, sign: &'static str) {
        self.pass(sign);
        self.layout.pieces.push(Piece::Text(sign.into()));
    }

    /// It comes before any comment in the next gap, wherever the author's own comma stood.
    pub fn comma(&mut self) {
        self.layout.pieces.push(Piece::Text(",".into()));
    }

    /// It too comes before any comment or line end, on whichever side of it the author had those.
    pub fn operator(&mut self, node: &Node, spelling: String) {
        self.hoisted = node.as_span().start()..node.as_span().end();
        self.layout.pieces.push(Piece::Text(spelling.into()));
    }

    pub fn comma_if_open(&mut self) {
        self.layout.pieces.push(Piece::IfOpen(self.innermost(), ","));
    }

    /// Makes a group of what `inside` writes. That gives the group's stand-in, if it has one.
    pub fn group(
        &mut self,
        kind: Kind,
        inside: impl FnOnce(&mut Self) -> Option<GroupId>,
    ) -> GroupId {
        let id = self.layout.groups.len();
        self.layout.groups.push(Group { kind, is_open: false, stand_in: None, last_break: 0 });
        self.layout.pieces.push(Piece::Begin(id));
        self.unfinished.push(id);

        self.layout.groups[id].stand_in = inside(self);
        self.unfinished.pop();
        self.layout.pieces.push(Piece::End(id));
        id
    }

    pub fn kind(&self, group: GroupId) -> Kind {
        self.layout.groups[group].kind
    }

    /// Opens the innermost group, whether or not it would fit.
    pub fn open(&mut self) {
        let innermost = self.innermost();
        self.layout.groups[innermost].is_open = true;
    }

    /// Whether the author ended a line before the next token.
    pub fn is_at_line_end(&self) -> bool {
        self.filling().line_ends > 0
    }

    pub fn is_at_comment(&self) -> bool {
        !self.filling().comments.is_empty()
    }

    /// A break that opens its group if the author has ended the line there.
    pub fn kept_gap(&mut self, gap: Gap) {
        if self.is_at_line_end() {
            self.open();
        }
        self.gap(gap);
    }

    pub fn gap(&mut self, gap: Gap) {
        let Filling { comments, line_ends, end } = self.filling();
        let follows_token = self.cursor > 0;
        self.cursor = end;

        let has_comments = !comments.is_empty();
        let mut keeps_blank_line = matches!(gap, Gap::Between(_) | Gap::Last(_));
        // That of the comment at the end of the line, as long as others go on right below it.
        let mut side_column = None;
        for (line_ends, bytes) in comments {
            let column = self.column(bytes.start);
            let place = match line_ends {
                0 if follows_token => Place::Beside,
                1 if side_column == Some(column) => Place::Continued,
                _ => Place::Alone,
            };
            side_column = (place != Place::Alone).then_some(column);

            if place != Place::Beside {
                let inner = if matches!(gap, Gap::Last(_)) { Gap::Between("") } else { gap };
                self.end_line(inner, keeps_blank_line && line_ends > 1);
                keeps_blank_line = true;
            }
            let text = self.as_written(bytes).trim_end_matches([' ', '\t']);
            self.layout.pieces.push(Piece::Comment(text, place));
        }

        let is_blank = keeps_blank_line && line_ends > 1 && !matches!(gap, Gap::Last(_));
        match gap {
            _ if has_comments => self.end_line(gap, is_blank),
            Gap::Tight => {}
            Gap::Space | Gap::SpaceBeforeClause => self.layout.pieces.push(Piece::Text(" ".into())),
            Gap::First(flat) | Gap::Between(flat) | Gap::Last(flat) => {
                self.add_break(gap, flat, is_blank)
            }
        }
    }

    /// Next to a comment the line must end, whatever the style wanted.
    fn end_line(&mut self, gap: Gap, is_blank: bool) {
        match gap {
            Gap::Tight | Gap::Space | Gap::SpaceBeforeClause => {
                let is_indented = gap != Gap::SpaceBeforeClause;
                self.layout.pieces.push(Piece::LineEnd { is_indented });
            }
            Gap::First(_) | Gap::Between(_) | Gap::Last(_) => {
                self.open();
                self.add_break(gap, "", is_blank);
            }
        }
    }

    fn add_break(&mut self, gap: Gap, flat: &'static str, is_blank: bool) {
        let group = self.innermost();
        if is_blank {
            self.layout.pieces.push(Piece::IfOpen(group, "\n"));
        }
        let is_closing = matches!(gap, Gap::Last(_));
        self.layout.groups[group].last_break = self.layout.pieces.len();
        self.layout.pieces.push(Piece::Break { group, flat, is_closing });
    }

    /// Moves the cursor over a token, and gives its bytes.
    fn pass(&mut self, token: &str) -> Range<usize> {
        self.gap(Gap::Tight);
        debug_assert!(self.source.text[self.cursor..].starts_with(token));
        let start = self.cursor;
        self.cursor += token.len();
        start..self.cursor
    }

    /// Of the gap at the cursor.
    fn filling(&self) -> Filling {
        let text = &self.source.text;
        let mut filling = Filling { end: self.cursor, ..Filling::default() };
        loop {
            let start = filling.end;
            match text.as_bytes().get(start) {
                _ if self.hoisted.contains(&start) => filling.end = self.hoisted.end,
                Some(b' ' | b'\t' | b',' | b';') => filling.end += 1,
                Some(b'\n') => {
                    filling.end += 1;
                    filling.line_ends += 1;
                }
                Some(b'#') => {
                    filling.end = text[start..].find('\n').map_or(text.len(), |end| start + end);
                    let line_ends = std::mem::take(&mut filling.line_ends);
                    filling.comments.push((line_ends, start..filling.end));
                }
                _ => return filling,
            }
        }
    }

    fn column(&self, offset: usize) -> usize {
        self.source.text[..offset].rsplit('\n').next().map_or(0, UnicodeWidthStr::width)
    }

    /// With its own accents and no-break spaces.
    fn as_written(&self, bytes: Range<usize>) -> &'a str {
        &self.source.original()[self.source.original_range(bytes)]
    }

    fn innermost(&self) -> GroupId {
        *self.unfinished.last().expect("the whole script is a group")
    }
}
