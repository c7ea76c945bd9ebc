//! One way to understand an answer.

use crate::engines::board::{Board, Cell};

#[derive(Default)]
pub struct Reading {
    /// In the order of the steps. `None` lies off the board.
    pub places: Vec<Option<Cell>>,
    /// Why the next step could not be read, unless the answer ends here.
    pub stop: Option<String>,
    /// The first place that lies off the board, as it was written.
    pub outside: Option<String>,
}

impl Reading {
    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { places: cells.into_iter().map(Some).collect(), ..Self::default() }
    }

    /// The whole walk, if this is only the rest of one that has been begun.
    pub fn continuing(&self, board: &Board, walk: &[Cell]) -> Option<Self> {
        let (head, next) = (*walk.last()?, (*self.places.first()?)?);
        let has_room = (walk.len() + self.places.len()) as u64 <= board.cell_count();
        (has_room && !walk.contains(&next) && board.is_move(head, next)).then(|| {
            let places = walk.iter().copied().map(Some).chain(self.places.iter().copied());
            Self {
                places: places.collect(),
                stop: self.stop.clone(),
                outside: self.outside.clone(),
            }
        })
    }

    /// People write a closed tour with its first cell again at the end.
    pub fn drop_return(&mut self, cells: u64) {
        if self.places.len() as u64 == cells + 1 && self.places.first() == self.places.last() {
            self.places.pop();
        }
    }
}
