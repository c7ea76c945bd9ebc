//! A tiling puzzle.

use rustc_hash::FxHashMap;

use super::region::{Cell, Region};
use super::shape::{Motion, Shape};
use crate::budget::{Meter, Stop};

#[derive(Debug)]
pub struct Rules {
    pub region: Region,
    /// Whether a piece may be used any number of times, and not just once.
    pub repeats: bool,
    /// The kind of each piece. Pieces that can be turned into each other are of one kind.
    pub kind_of_piece: Vec<usize>,
    /// The ways to turn a piece.
    pub(super) motions: Vec<Motion>,
    /// The canonical shape of each kind, and the way back.
    pub(super) shapes: Vec<Shape>,
    kinds: FxHashMap<Shape, usize>,
}

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// In ascending order.
    pub cells: Vec<Cell>,
    pub kind: usize,
}

impl Rules {
    /// In a solid region a flat piece can always be turned over.
    pub fn new<'a>(
        region: Region,
        pieces: impl IntoIterator<Item = &'a Shape>,
        repeats: bool,
        flips: bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut motions = Motion::all(region.is_solid());
        motions.retain(|motion| flips || region.is_solid() || !motion.flips());

        let mut kinds = FxHashMap::default();
        let mut shapes = Vec::new();
        let mut kind_of_piece = Vec::new();
        for piece in pieces {
            meter.poll()?;
            kind_of_piece.push(*kinds.entry(piece.canonical(&motions)).or_insert_with_key(
                |shape| {
                    shapes.push(shape.clone());
                    shapes.len() - 1
                },
            ));
        }
        Ok(Self { region, repeats, kind_of_piece, motions, shapes, kinds })
    }

    pub fn kind_count(&self) -> usize {
        self.shapes.len()
    }

    pub(super) fn kind_of(&self, shape: &Shape) -> Option<usize> {
        self.kinds.get(&shape.canonical(&self.motions)).copied()
    }

    /// Whether a piece differs from its mirror image.
    pub(super) fn is_one_sided(&self) -> bool {
        !self.motions.iter().any(|motion| motion.flips())
    }
}
