//! Which tours are wanted.

use std::collections::BTreeMap;

use super::{Board, Cell};

#[derive(Clone, Debug, Default)]
pub struct Demand {
    /// Whether the ends must be a move apart, or must not.
    pub closed: Option<bool>,
    /// Closed tours count once, whatever their start and direction. Then the only pin is where they
    /// are listed from.
    pub as_cycles: bool,
    /// The cells that are prescribed, by their step from 0. No cell is there twice.
    pub pins: BTreeMap<u64, Cell>,
    pub symmetry: Option<Turn>,
    /// One tour of each class under rotation, reflection and reversal.
    pub distinct: bool,
    pub texts: Vec<Text>,
}

/// A turn of the rows and columns about the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Half,
    /// Needs as many rows as columns.
    Quarter,
}

/// What the labels must spell.
#[derive(Clone, Debug)]
pub enum Text {
    Exactly(String),
    AnyRunOf(Vec<String>),
}

impl Demand {
    /// Any tour that keeps to the board's clues.
    pub fn of_clues(board: &Board) -> Self {
        Self { pins: board.clues.clone(), ..Self::default() }
    }

    /// "such " if it has conditions besides being closed, and what its tours are called.
    pub fn words(&self) -> (&'static str, &'static str) {
        let is_special = self.closed == Some(false)
            || !self.pins.is_empty()
            || self.symmetry.is_some()
            || !self.texts.is_empty();
        let kind = if self.closed == Some(true) { "closed tour" } else { "tour" };
        (if is_special { "such " } else { "" }, kind)
    }

    /// How many pins run on from step 0 without a gap.
    pub fn walk_length(&self) -> usize {
        self.pins.keys().zip(0..).take_while(|&(&step, index)| step == index).count()
    }

    /// Turns or reverses a tour so that it meets its one pin, or its two ends.
    pub fn align(&self, tour: &mut [Cell]) {
        let Some((&step, &cell)) = self.pins.first_key_value() else { return };
        match tour.iter().position(|&other| other == cell).filter(|&index| index != step as usize) {
            Some(index) if self.closed == Some(true) => {
                tour.rotate_left((index + tour.len() - step as usize) % tour.len());
            }
            Some(_) => tour.reverse(),
            None => {}
        }
    }
}
