//! The lines that a layout prints, with the comments beside them lined up.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

/// The least room between code and a comment.
const GUTTER: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// On a line of its own.
    Alone,
    /// After code.
    Beside,
    /// Right below a comment beside code, whose sentence it carries on.
    Continued,
}

/// A comment that is not alone, and is yet to be moved to the right.
struct SideComment {
    place: Place,
    offset: usize,
    line: usize,
    column: usize,
    margin: usize,
}

#[derive(Default)]
pub struct Page {
    text: String,
    pub column: usize,
    line: usize,
    margin: usize,
    comments: Vec<SideComment>,
}

impl Page {
    pub fn write(&mut self, text: &str) {
        // Nothing comes before the first token or comment.
        if self.text.is_empty() && text == "\n" {
            return;
        }
        self.text += text;
        self.line += usize::from(text.contains(['\r', '\n']));
        self.column = column_after(self.column, text);
    }

    pub fn comment(&mut self, text: &str, place: Place) {
        if place != Place::Alone {
            let Self { line, column, margin, .. } = *self;
            self.comments.push(SideComment {
                place,
                offset: self.text.len(),
                line,
                column,
                margin,
            });
        }
        self.write(text);
    }

    pub fn start_line(&mut self, margin: usize) {
        self.write("\n");
        self.write(&" ".repeat(margin));
        self.margin = margin;
    }

    pub fn finish(self) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for run in self.comments.chunk_by(line_up) {
            let beside = run.iter().filter(|comment| comment.place == Place::Beside);
            let column = beside.map(|comment| comment.column + GUTTER).max().unwrap_or(0);
            for comment in run {
                text += &self.text[copied..comment.offset];
                text.extend(repeat_n(' ', column.saturating_sub(comment.column)));
                copied = comment.offset;
            }
        }
        text + &self.text[copied..]
    }
}

fn line_up(upper: &SideComment, lower: &SideComment) -> bool {
    let are_neighbours = lower.line == upper.line + 1 && lower.margin == upper.margin;
    lower.place == Place::Continued || (upper.place == Place::Beside && are_neighbours)
}

pub fn column_after(column: usize, text: &str) -> usize {
    match text.rsplit_once(['\r', '\n']) {
        Some((_, last_line)) => last_line.width(),
        None => column + text.width(),
    }
}
