//! The text of a disproof.

use std::fmt::Write;

use flate2::Crc;
use itertools::Itertools;

use super::lines::{Disproof, Kind, Line, Word};
use crate::budget::{Meter, Stop};

const HEADER: &str = "puz-disproof";
const FORMAT: u64 = 1;

const WORDS: [(&str, Word); 23] = [
    ("board", Word::Board),
    ("closed", Word::Closed),
    ("open", Word::Open),
    ("pin", Word::Pin),
    ("turn", Word::Turn),
    ("texts", Word::Texts),
    ("by-colours", Word::By(Kind::Colours)),
    ("by-reach", Word::By(Kind::Reach)),
    ("by-letters", Word::By(Kind::Letters)),
    ("by-symmetry", Word::By(Kind::Symmetry)),
    ("by-pieces", Word::By(Kind::Pieces)),
    ("by-neighbours", Word::By(Kind::Neighbours)),
    ("by-sweep", Word::By(Kind::Sweep)),
    ("by-moves", Word::By(Kind::Moves)),
    ("by-steps", Word::By(Kind::Steps)),
    ("by-walks", Word::By(Kind::Walks)),
    ("cells", Word::Cells),
    ("join", Word::Join),
    ("state", Word::State),
    ("cut", Word::Cut),
    ("lemma", Word::Lemma),
    ("step", Word::Step),
    ("end", Word::End),
];

/// How much of a wrong word an error shows.
const MOST_QUOTED: usize = 24;

pub enum FileError {
    Line(usize, BadLine),
    Stopped(Stop),
}

#[derive(Debug, thiserror::Error)]
pub enum BadLine {
    #[error("expected `{HEADER}` and a version")]
    NoHeader,
    #[error("this disproof has format {0}, and this puz reads up to {FORMAT}: update puz")]
    NewerFormat(u64),
    #[error("no line of a disproof starts with {0:?}")]
    UnknownWord(String),
    #[error("expected a whole number, but found {0:?}")]
    NoNumber(String),
    #[error("the file stops here without its `end` line, so it is cut off")]
    CutOff,
    #[error("the file goes on after its `end` line")]
    AfterEnd,
}

impl Disproof {
    /// Numbers the lines as a file would, and ends them.
    pub(super) fn new(mut lines: Vec<Line>) -> Self {
        lines.push(Line::new(Word::End, [checksum(&lines)]));
        for (line, number) in lines.iter_mut().zip(2..) {
            line.number = number;
        }
        Self { lines }
    }

    /// Whether the text is meant to be one, and not a proof of another kind.
    pub fn has_header(text: &str) -> bool {
        text.trim_start().starts_with(HEADER)
    }

    /// The number of lines in its file.
    pub fn line_count(&self) -> usize {
        1 + self.lines.len()
    }

    /// The name of its kind of evidence, if it has one.
    pub fn kind(&self) -> Option<&'static str> {
        self.lines.iter().find_map(|line| name_of(line.word).strip_prefix("by-"))
    }

    pub fn write(&self) -> String {
        let mut text = format!("{HEADER} {FORMAT}\n");
        for line in &self.lines {
            write_line(line, &mut text);
        }
        text
    }

    /// It checks the form only; what the lines mean is left to the checker.
    pub fn read(text: &str, meter: &mut Meter) -> Result<Self, FileError> {
        let mut rows = (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty());
        let (mut last, header) = rows.next().unwrap_or((1, ""));
        check_header(header).map_err(|problem| FileError::Line(last, problem))?;

        let mut lines = Vec::new();
        for (number, row) in rows.by_ref() {
            meter.poll().map_err(FileError::Stopped)?;
            let line =
                read_line(number, row).map_err(|problem| FileError::Line(number, problem))?;
            last = number;
            let is_end = line.word == Word::End;
            lines.push(line);
            if is_end {
                return match rows.next() {
                    Some((number, _)) => Err(FileError::Line(number, BadLine::AfterEnd)),
                    None => Ok(Self { lines }),
                };
            }
        }
        Err(FileError::Line(last, BadLine::CutOff))
    }
}

/// The CRC-32 of the lines as they are written.
pub fn checksum(lines: &[Line]) -> i64 {
    let mut crc = Crc::new();
    let mut text = String::new();
    for line in lines {
        text.clear();
        write_line(line, &mut text);
        crc.update(text.as_bytes());
    }
    crc.sum().into()
}

fn name_of(word: Word) -> &'static str {
    WORDS.iter().find(|&&(_, known)| known == word).expect("each has a name").0
}

fn write_line(line: &Line, text: &mut String) {
    let name = name_of(line.word);
    let values = line.values.iter().format_with("", |value, f| f(&format_args!(" {value}")));
    writeln!(text, "{name}{values}").expect("a string takes any text");
}

fn check_header(row: &str) -> Result<(), BadLine> {
    let Some((HEADER, version)) = row.split_whitespace().collect_tuple() else {
        return Err(BadLine::NoHeader);
    };
    match version.parse() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(BadLine::NoHeader),
        Ok(newer) => Err(BadLine::NewerFormat(newer)),
    }
}

fn read_line(number: usize, row: &str) -> Result<Line, BadLine> {
    let quoted = |word: &str| word.chars().take(MOST_QUOTED).collect();
    let mut words = row.split_whitespace();
    let first = words.next().expect("the row is not blank");
    let Some(&(_, word)) = WORDS.iter().find(|(name, _)| *name == first) else {
        return Err(BadLine::UnknownWord(quoted(first)));
    };

    let values = words.map(|value| value.parse().map_err(|_| BadLine::NoNumber(quoted(value))));
    Ok(Line { number, word, values: values.try_collect()? })
}
