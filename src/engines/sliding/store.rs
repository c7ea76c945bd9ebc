//! The databases that a session has built, and the choice of when to build a better one.
//!
//! Searching pays for building. Once the searches on a frame have cost a share of the next larger
//! database, that is begun, and from then on each stretch of search is followed by a stretch of
//! building. So a call waits for tables only in proportion to its own search.

use super::database::{Builder, Database, Layout};
use super::frame::Frame;
use crate::budget::{Budget, Meter, Stop};

const SMALLEST_GROUP: usize = 3;

/// A small database is begun after one node of search for so many of its placements.
const PLACEMENTS_PER_NODE_TO_BEGIN: u64 = 4;

/// From then on, each node pays for so many.
const PLACEMENTS_PER_NODE: u64 = 2;

/// Above this size the wait grows with the square root of the size: a large database is slower to
/// fill and to read, gains less over the one before, and its memory stays taken.
const MODEST_BYTES: u64 = 1 << 17;

const MOST_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Store {
    /// The frame that was searched last comes last.
    shelves: Vec<Shelf>,
}

struct Shelf {
    frame: Frame,
    ready: Option<Database>,
    next: Next,
}

enum Next {
    /// It is begun after so many more nodes.
    Waiting(Layout, u64),
    Building(Box<Builder>),
    Nothing,
}

impl Store {
    pub(super) fn database(&self, frame: Frame) -> Option<&Database> {
        self.shelves.iter().rfind(|shelf| shelf.frame == frame)?.ready.as_ref()
    }

    /// Does the building that so many nodes of search have paid for.
    pub(super) fn invest(
        &mut self,
        frame: Frame,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut shelf = match self.shelves.iter().rposition(|shelf| shelf.frame == frame) {
            Some(index) => self.shelves.remove(index),
            None => Shelf { frame, ready: None, next: Next::waiting(frame, SMALLEST_GROUP) },
        };
        let outcome = self.advance(&mut shelf, nodes, meter);
        self.shelves.push(shelf);
        outcome
    }

    /// Frees all tables, and gives whether there were any.
    pub(super) fn clear(&mut self) -> bool {
        self.shelves.drain(..).any(|shelf| shelf.bytes() > 0)
    }

    fn advance(&mut self, shelf: &mut Shelf, nodes: u64, meter: &mut Meter) -> Result<(), Stop> {
        let is_due = match &mut shelf.next {
            Next::Waiting(_, nodes_left) => {
                *nodes_left = nodes_left.saturating_sub(nodes);
                *nodes_left == 0
            }
            Next::Building(builder) => builder.advance(nodes * PLACEMENTS_PER_NODE, meter)?,
            Next::Nothing => false,
        };
        if !is_due {
            return Ok(());
        }

        shelf.next = match std::mem::replace(&mut shelf.next, Next::Nothing) {
            Next::Waiting(layout, _) if self.make_room(&layout, meter.budget()) => {
                Next::Building(Box::new(Builder::new(layout)))
            }
            Next::Waiting(layout, _) => Next::waiting(shelf.frame, layout.group_size()),
            Next::Building(builder) => {
                let database = shelf.ready.insert(builder.finish());
                Next::waiting(shelf.frame, database.layout.group_size() + 1)
            }
            Next::Nothing => Next::Nothing,
        };
        Ok(())
    }

    /// Tables leave the script at least as much memory as they take. Those of other frames give
    /// way, the oldest first, but only if that is enough.
    fn make_room(&mut self, layout: &Layout, budget: &Budget) -> bool {
        let mut others: u64 = self.shelves.iter().map(Shelf::bytes).sum();
        let share = (budget.spare_memory() as u64).saturating_add(others) / 2;
        let Some(room_for_others) = share.checked_sub(layout.bytes_to_build()) else {
            return false;
        };

        while others > room_for_others.min(MOST_BYTES) {
            others -= self.shelves.remove(0).bytes();
        }
        true
    }
}

impl Shelf {
    fn bytes(&self) -> u64 {
        let ready = self.ready.as_ref().map_or(0, |database| database.layout.bytes());
        match &self.next {
            Next::Building(builder) => ready + builder.layout().bytes_to_build(),
            _ => ready,
        }
    }
}

impl Next {
    fn waiting(frame: Frame, group_size: usize) -> Self {
        // With more of the tiles in one group, its table would be nearly all unused entries.
        if 3 * group_size > 2 * frame.shape.cells() as usize {
            return Self::Nothing;
        }
        let layout = Layout::new(frame, group_size);
        if layout.bytes() > MOST_BYTES || layout.entries(0) > MOST_BYTES / 4 {
            return Self::Nothing;
        }

        let reluctance = (layout.bytes() / MODEST_BYTES).isqrt().max(1);
        let nodes = layout.placements() / PLACEMENTS_PER_NODE_TO_BEGIN * reluctance;
        Self::Waiting(layout, nodes)
    }
}
