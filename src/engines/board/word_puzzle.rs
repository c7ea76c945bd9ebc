//! Hides a text along a tour, so that no other tour spells it.

mod false_leads;
mod outlines;
mod shaped;

use std::rc::Rc;

use unicode_normalization::char::is_combining_mark;

use super::errors::GaveUp;
use super::find::Answer;
use super::problem::Problem;
use super::{Board, Cell, Demand, Method, Text, Tours, find, fold_case};
use crate::budget::{Meter, Stop};

/// The pieces between hyphens and spaces. Punctuation stays with its syllable.
pub fn syllables(text: &str) -> Vec<String> {
    let is_break = |c: char| {
        c.is_whitespace() || matches!(c, '-' | '\u{ad}' | '\u{2010}'..='\u{2014}' | '·' | '‧')
    };
    text.split(is_break).filter(|piece| !fold_case(piece).is_empty()).map(str::to_owned).collect()
}

/// The letters and digits, each with its accents.
pub fn letters(text: &str) -> Vec<String> {
    let mut letters: Vec<String> = Vec::new();
    for c in text.chars() {
        match letters.last_mut() {
            Some(letter) if is_combining_mark(c) => letter.push(c),
            _ if c.is_alphanumeric() => letters.push(c.into()),
            _ => {}
        }
    }
    letters
}

/// A board with one label for each cell, or `None` if no tour gives a single reading. Unless a
/// board is given, a symmetric one is found.
pub fn word_puzzle(
    board: Option<&Rc<Board>>,
    labels: &[String],
    seed: u64,
    meter: &mut Meter,
) -> Result<Option<Board>, Stop> {
    let folded: Vec<String> = labels.iter().map(|label| fold_case(label)).collect();
    let is_reversible = board.is_none_or(|board| board.clues.is_empty());
    if labels.len() > 1 && is_reversible && folded.iter().eq(folded.iter().rev()) {
        return Ok(None);
    }

    match board {
        Some(board) => on_board(board, labels, seed, meter),
        None => shaped::puzzle(labels, seed, meter).map(Some),
    }
}

fn on_board(
    board: &Rc<Board>,
    labels: &[String],
    seed: u64,
    meter: &mut Meter,
) -> Result<Option<Board>, Stop> {
    const RANDOM_TRIES: u64 = 200;
    const LISTED_TRIES: u64 = 50_000;
    let any = Demand::of_clues(board);
    let spelling = Demand { texts: vec![Text::Exactly(labels.concat())], ..any.clone() };
    let attempt = |tour: Vec<Cell>, meter: &mut Meter| {
        let labelled = Rc::new(Board {
            labels: tour.into_iter().zip(labels.iter().cloned()).collect(),
            ..Board::clone(board)
        });
        let mut readings = Tours::new(&labelled, &spelling, Method::Auto, meter)?;
        let is_unique = readings.next(meter)?.is_some() && readings.next(meter)?.is_none();
        Ok(is_unique.then(|| Board::clone(&labelled)))
    };
    let problem = Problem::new(board, &any, meter)?;
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..RANDOM_TRIES {
        let Answer::Tour(mut tour) = find::find(&problem, random.u64(1..), meter)? else {
            return Ok(None);
        };
        if random.bool() && board.clues.is_empty() {
            tour.reverse();
        }
        if let Some(puzzle) = attempt(tour, meter)? {
            return Ok(Some(puzzle));
        }
    }
    let mut tours = Tours::new(board, &any, Method::Auto, meter)?;
    for _ in 0..LISTED_TRIES {
        let Some(tour) = tours.next(meter)? else { return Ok(None) };
        if let Some(puzzle) = attempt(tour, meter)? {
            return Ok(Some(puzzle));
        }
    }
    Err(Stop::gave_up(GaveUp::NoUniqueReading { tries: RANDOM_TRIES + LISTED_TRIES }))
}
