//! Where the moves of a written answer start and end.

use itertools::Itertools;

use super::moves::{self, Reading};
use super::setup::Setup;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Reader, tidy};

/// The ways to take the text as moves. `a1-a2 b1-b2` may be two dominoes, or one square.
pub fn readings(
    setup: &Setup,
    text: &str,
    most: usize,
    meter: &mut Meter,
) -> Outcome<Vec<Vec<Reading>>> {
    let text = tidy(text);
    let mut readings = Vec::new();
    for steps in [parted(&with_groups_ended(&text)), parted(&text)].iter().dedup() {
        let mut reading = Vec::new();
        for step in steps {
            meter.poll()?;
            if reading.len() == most {
                break;
            }
            let bare = without_number(setup, step, reading.len() as u64 + 1);
            reading.extend(bare.map(|bare| moves::read_text(setup, bare)));
        }
        readings.push(reading);
    }
    Ok(readings)
}

/// A move ends with its line or at a semicolon. It ends at a comma too, unless that parts its cells.
fn parted(text: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for line in text.split(['\n', ';']) {
        let parts = line.split(',').map(str::trim).filter(|part| !part.is_empty());
        for (index, part) in parts.enumerate() {
            match steps.last_mut() {
                Some(last) if index > 0 && is_one_cell(part) => *last += &format!(" {part}"),
                _ => steps.push(part.to_owned()),
            }
        }
    }
    steps
}

/// With a semicolon after `(a1, a2)` and `a1-a2`, and between a cell and the next `B:` or `2.`
fn with_groups_ended(text: &str) -> String {
    let is_heading = |word: &str| {
        word.ends_with(':')
            || word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u64>().is_ok())
    };

    let mut ended = String::new();
    let mut follows_cell = false;
    for spaced in text.split_inclusive([' ', '\t', '\n', ')', ']', '}']) {
        let word = spaced.trim();
        if follows_cell && is_heading(word) {
            ended.push(';');
        }
        ended += spaced;

        let cells = word.split(is_sign).filter(|it| Setup::is_cell_name(it)).count();
        if cells > 1
            || (word.ends_with([')', ']', '}'])
                && (cells == 1 || follows_cell)
                && !is_heading(word))
        {
            ended.push(';');
        }
        follows_cell = cells > 0 || (follows_cell && word.is_empty());
    }
    ended
}

/// Without its number or bullet. `None` if it is only punctuation or a remark.
fn without_number<'a>(setup: &Setup, step: &'a str, number: u64) -> Option<&'a str> {
    let is_label = |text: &str| setup.labelled(text).is_some();
    if step.rsplit_once(':').is_some_and(|(label, _)| is_label(label)) {
        return Some(step);
    }

    let mut reader = Reader::new(step);
    reader.take_if(|word| word.is_one_of(&["piece"]) && !is_label(word.text));
    let is_at_label = |at: Reader| at.peek().is_some_and(|word| is_label(word.text));
    reader.find_step(number, is_at_label).then(|| reader.rest())
}

fn is_one_cell(part: &str) -> bool {
    Setup::is_cell_name(part.trim_matches(is_sign))
}

/// Whether no cell's name has the character.
fn is_sign(mark: char) -> bool {
    !mark.is_alphanumeric() && mark != '/'
}
