//! Lays one piece after the other by the rules. It shares no search code with the solvers.

use super::faults::WrongMove;
use super::moves::{Attempt, Laid};
use super::setup::Setup;
use crate::engines::cover::tiling::{Cell, kinds_with_cells};
use crate::library::prelude::*;

pub struct Checker<'a> {
    setup: &'a Setup,
    is_covered: Vec<bool>,
    is_used: Vec<bool>,
    /// For each kind, so many of its first pieces are known to be used.
    passed: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub fn new(setup: &'a Setup, laid: &[Laid]) -> Self {
        let mut checker = Self {
            setup,
            is_covered: vec![false; setup.region().has.len()],
            is_used: vec![false; setup.pieces.len()],
            passed: vec![0; setup.of_kind.len()],
        };
        for laid in laid {
            checker.mark(laid);
        }
        checker
    }

    pub fn lay(&mut self, attempt: Attempt, meter: &mut Meter) -> Outcome<Result<Laid, WrongMove>> {
        let Attempt { mut cells, pieces: named } = attempt;
        cells.sort_unstable();
        if let Some(rule) = self.blocked(&cells) {
            return Ok(Err(rule));
        }

        let setup = self.setup;
        let kinds = kinds_with_cells(&setup.rules, &cells, meter)?;
        let fits = |piece: &usize| kinds.contains(&setup.rules.kind_of_piece[*piece]);
        let (fitting, unused) = match &named {
            Some(named) => {
                let mut fitting = named.iter().copied().filter(fits);
                (fitting.clone().next(), fitting.find(|&piece| !self.is_used[piece]))
            }
            None => {
                let first = kinds.first().map(|&kind| setup.of_kind[kind][0]);
                (first, kinds.iter().find_map(|&kind| self.unused_of(kind)))
            }
        };
        if let Some(piece) = unused {
            let laid = Laid { cells, piece };
            self.mark(&laid);
            return Ok(Ok(laid));
        }

        let cells = setup.cell_names(&cells);
        let may_flip = setup.may_flip;
        let label = |piece: usize| setup.labels[piece].clone();
        Ok(Err(match (fitting, named) {
            (Some(piece), _) => WrongMove::UsedUp { cells, piece: label(piece) },
            (None, Some(named)) => {
                WrongMove::OtherShape { cells, piece: label(named[0]), may_flip }
            }
            (None, None) => WrongMove::NoSuchShape { cells, may_flip },
        }))
    }

    /// The first piece of a kind that may still be laid.
    pub fn unused_of(&mut self, kind: usize) -> Option<usize> {
        let pieces = &self.setup.of_kind[kind];
        let passed = &mut self.passed[kind];
        *passed += pieces[*passed..].iter().take_while(|&&piece| self.is_used[piece]).count();
        pieces.get(*passed).copied()
    }

    pub fn mark(&mut self, laid: &Laid) {
        self.is_used[laid.piece] = !self.setup.rules.repeats;
        for &cell in &laid.cells {
            self.is_covered[cell as usize] = true;
        }
    }

    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.setup.region().cells().filter(|&cell| !self.is_covered[cell as usize])
    }

    /// With repeats, these are all.
    pub fn pieces_left(&self) -> impl Iterator<Item = usize> {
        (0..self.is_used.len()).filter(|&piece| !self.is_used[piece])
    }

    /// The cells are in ascending order.
    fn blocked(&self, cells: &[Cell]) -> Option<WrongMove> {
        cells.iter().enumerate().find_map(|(index, &cell)| {
            let name = || self.setup.cell_name(cell);
            if !self.setup.region().has[cell as usize] {
                return Some(WrongMove::Hole { cell: name() });
            }
            let is_covered = self.is_covered[cell as usize] || cells[..index].last() == Some(&cell);
            is_covered.then(|| WrongMove::Overlap { cell: name() })
        })
    }
}
