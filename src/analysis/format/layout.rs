//! Decides where lines end, after Wadler's "A prettier printer".
//!
//! The text is a list of pieces in nested *groups*. A group is *open* if it takes all its breaks,
//! and else it takes none. Going from left to right, each group that its author has not opened is
//! opened if it does not fit. An open bracket does not force the brackets around it open, so that
//! `f([` and `])` can share their lines.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::page::{Page, Place, column_after};

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// An index of [`Layout::groups`]. Groups are numbered in the order in which they begin.
pub type GroupId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bracket,
    /// Braces around statements. They are open if anything in them is.
    Block,
    /// Lines that carry on a first one.
    Chain,
    /// Lines at the margin where it begins: those of the script, or a further row of a list.
    Flush,
}

pub struct Group {
    pub kind: Kind,
    pub is_open: bool,
    /// A bracket at its end that is to open in its place, as the list does in `f([...])`.
    pub stand_in: Option<GroupId>,
    /// The index of the piece that is its last break.
    pub last_break: usize,
}

pub enum Piece<'a> {
    Text(Cow<'a, str>),
    /// A line end must follow.
    Comment(&'a str, Place),
    Begin(GroupId),
    End(GroupId),
    /// A line end if the group is open, and else `flat`. A closing one returns to the margin at
    /// which the group began.
    Break {
        group: GroupId,
        flat: &'static str,
        is_closing: bool,
    },
    /// Text that only an open group has.
    IfOpen(GroupId, &'static str),
    /// A line end after a comment, at a place where the style has none.
    LineEnd {
        is_indented: bool,
    },
}

#[derive(Default)]
pub struct Layout<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub groups: Vec<Group>,
}

impl Layout<'_> {
    pub fn print(mut self) -> String {
        let mut page = Page::default();
        let mut margin = 0;
        // The margin at which each unfinished group began.
        let mut outer_margins = Vec::new();

        for index in 0..self.pieces.len() {
            match self.pieces[index] {
                Piece::Text(ref text) => page.write(text),
                Piece::Comment(text, place) => page.comment(text, place),
                Piece::Begin(id) => {
                    let is_open =
                        self.groups[id].is_open || !self.fits(id, index, page.column, margin);
                    self.groups[id].is_open = is_open;
                    outer_margins.push(margin);
                }
                Piece::End(_) => margin = outer_margins.pop().expect("the group has begun"),
                Piece::Break { group, flat, .. } if !self.groups[group].is_open => page.write(flat),
                Piece::Break { group, is_closing, .. } => {
                    let outer = *outer_margins.last().expect("a break lies in its group");
                    let is_indented = !is_closing && self.groups[group].kind != Kind::Flush;
                    margin = outer + if is_indented { INDENT } else { 0 };
                    page.start_line(margin);
                }
                Piece::IfOpen(group, text) if self.groups[group].is_open => page.write(text),
                Piece::IfOpen(..) => {}
                Piece::LineEnd { is_indented } => {
                    page.start_line(margin + if is_indented { INDENT } else { 0 });
                }
            }
        }
        page.finish()
    }

    /// Whether the group that begins at piece `start` can stay closed. What follows it counts too,
    /// up to the first place where the line can end.
    fn fits(&self, id: GroupId, start: usize, mut column: usize, margin: usize) -> bool {
        let measured = &self.groups[id];
        let is_open =
            |group: GroupId| self.groups[group].is_open || measured.stand_in == Some(group);
        let mut is_inside = true;

        let mut index = start;
        while let Some(piece) = self.pieces.get(index) {
            match *piece {
                Piece::Text(ref text) => {
                    if column + first_line(text).width() > WIDTH {
                        return false;
                    }
                    column = column_after(column, text);
                }
                Piece::End(group) if group == id => is_inside = false,
                Piece::LineEnd { .. } => return !is_inside,
                Piece::Break { group, .. } if !is_inside && (group > id || is_open(group)) => break,
                Piece::Break { group, .. } if is_open(group) => {
                    let inner = &self.groups[group];
                    let is_bracket = matches!(inner.kind, Kind::Bracket | Kind::Block);
                    if !is_bracket || measured.kind == Kind::Block {
                        return false;
                    }
                    // The inner bracket sees to its own lines. This one goes on at its closer.
                    (index, column) = (inner.last_break, margin);
                }
                Piece::Break { flat, .. } => column += flat.len(),
                Piece::IfOpen(group, text) if is_open(group) => column += text.width(),
                Piece::Comment(..) | Piece::Begin(_) | Piece::End(_) | Piece::IfOpen(..) => {}
            }
            if column > WIDTH {
                return false;
            }
            index += 1;
        }
        true
    }
}

fn first_line(text: &str) -> &str {
    text.split_once(['\r', '\n']).map_or(text, |(line, _)| line)
}
