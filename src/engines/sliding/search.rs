//! IDA*, as a walk that can be left after any move and taken up with another estimate.

use super::estimate::{Estimate, Manhattan, Patterns, Slide};
use super::frame::{Frame, Symmetry};
use super::parity::obstacle;
use super::position::{Cell, Position, Tile};
use super::store::Store;
use crate::budget::{Meter, Stop};

/// The nodes between two looks at the store, besides those that outweigh a fresh estimate.
const STRETCH: u64 = 2048;
const STRETCH_PER_CELL: u64 = 16;

const NO_CELL: Cell = Cell::MAX;

/// The shortest plans of a position, one after the other.
pub struct Plans {
    walk: Walk,
    /// Each cell's row and column.
    places: Vec<[u32; 2]>,
    /// Where the board can have tables.
    frame: Option<(Frame, Vec<Symmetry>)>,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    /// No plan is shorter than the bound.
    Deepening,
    /// The bound is the distance.
    Listing,
    Over,
}

/// A depth-first search for the plans of exactly `bound` moves.
struct Walk {
    /// Each cell's neighbours, and after them `NO_CELL`.
    neighbours: Vec<[Cell; 5]>,
    /// The entry of the gap's cell means nothing.
    tiles: Vec<Tile>,
    here: Step,
    /// The steps before it, from the start on.
    path: Vec<Step>,
    bound: u32,
}

#[derive(Clone, Copy)]
struct Step {
    gap: Cell,
    /// How many of its neighbours have been tried.
    tried: u32,
}

enum Halt {
    AtGoal,
    Exhausted,
    Paused,
}

#[derive(Debug, thiserror::Error)]
#[error("a plan for these tiles has at least {0} moves, which is too many to search")]
struct TooFar(u64);

impl Plans {
    /// `None` if there are none, which takes no search.
    pub fn of(start: &Position, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        meter.budget().set_method("parity");
        if obstacle(start, meter)?.is_some() {
            return Ok(None);
        }
        meter.budget().set_method("ida");

        let shape = start.shape();
        let bytes = f64::from(shape.cells()) * size_of::<([Cell; 5], [u32; 2], Tile)>() as f64;
        meter.budget().reserve(bytes, || format!("a search of {} cells", shape.cells()))?;
        let places: Vec<[u32; 2]> = (0..shape.cells()).map(|cell| shape.place(cell)).collect();

        let least = Manhattan::new(&places, start.tiles(), start.gap()).total;
        let bound = i32::try_from(least).map_err(|_| Stop::limit(TooFar(least)))? as u32;
        let walk = Walk::new(start, bound);
        Ok(Some(Self { walk, places, frame: Frame::of(start), stage: Stage::Deepening }))
    }

    /// The tiles that the next plan moves. After a stop it can be asked again.
    pub fn next(
        &mut self,
        store: &mut Store,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        if self.walk.bound == 0 {
            let is_first = std::mem::replace(&mut self.stage, Stage::Over) != Stage::Over;
            return Ok(is_first.then(Vec::new));
        }

        while self.stage != Stage::Over {
            match self.stretch(store, meter) {
                Ok(Halt::AtGoal) => {
                    self.stage = Stage::Listing;
                    return Ok(Some(self.walk.moves()));
                }
                Ok(Halt::Exhausted) if self.stage == Stage::Listing => self.stage = Stage::Over,
                Ok(Halt::Exhausted) => self.walk.deepen(),
                Ok(Halt::Paused) => {}
                // The search can do without tables.
                Err(Stop::Memory(_)) if store.clear() => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    /// Walks on with the best estimate that there is. Only a full stretch pays for tables.
    fn stretch(&mut self, store: &mut Store, meter: &mut Meter) -> Result<Halt, Stop> {
        let Self { walk, places, frame, .. } = self;
        let nodes = STRETCH + STRETCH_PER_CELL * places.len() as u64;
        let (tiles, gap) = (&walk.tiles, walk.here.gap);

        let tables = frame.as_ref().and_then(|(frame, ways)| Some((store.database(*frame)?, ways)));
        let halt = match tables {
            Some((it, ways)) => walk.run(Patterns::new(it, ways, tiles, gap), nodes, meter)?,
            None => walk.run(Manhattan::new(places, tiles, gap), nodes, meter)?,
        };

        if let (Halt::Paused, Some((frame, _))) = (&halt, frame) {
            store.invest(*frame, nodes, meter)?;
        }
        Ok(halt)
    }
}

impl Walk {
    fn new(start: &Position, bound: u32) -> Self {
        let shape = start.shape();
        let padded = |cell| {
            let mut near = shape.neighbours(cell);
            std::array::from_fn(|_| near.next().unwrap_or(NO_CELL))
        };
        Self {
            neighbours: (0..shape.cells()).map(padded).collect(),
            tiles: start.tiles().to_vec(),
            here: Step { gap: start.gap(), tried: 0 },
            path: Vec::new(),
            bound,
        }
    }

    /// Each move changes the Manhattan distance by one, so the lengths of plans go up in twos.
    fn deepen(&mut self) {
        self.bound += 2;
        self.here.tried = 0;
    }

    /// Tries so many moves at most.
    fn run(
        &mut self,
        mut estimate: impl Estimate,
        mut nodes: u64,
        meter: &mut Meter,
    ) -> Result<Halt, Stop> {
        while nodes > 0 {
            let Step { gap, tried } = self.here;
            let from = self.neighbours[gap as usize][tried as usize];
            let moves_left = self.bound - self.path.len() as u32;
            if from == NO_CELL || moves_left == 0 {
                let Some(earlier) = self.path.pop() else { return Ok(Halt::Exhausted) };
                let tile = self.tiles[earlier.gap as usize];
                self.make(Slide { tile, from: earlier.gap, to: gap }, &mut estimate);
                self.here = earlier;
                continue;
            }
            if self.path.last().is_some_and(|earlier| earlier.gap == from) {
                self.here.tried += 1;
                continue;
            }

            meter.tick()?;
            nodes -= 1;
            self.here.tried += 1;
            let slide = Slide { tile: self.tiles[from as usize], from, to: gap };
            if estimate.allows(slide, moves_left - 1) {
                self.make(slide, &mut estimate);
                self.path.push(self.here);
                self.here = Step { gap: from, tried: 0 };
                if moves_left == 1 {
                    return Ok(Halt::AtGoal);
                }
            }
        }
        Ok(Halt::Paused)
    }

    #[inline(always)]
    fn make(&mut self, slide: Slide, estimate: &mut impl Estimate) {
        self.tiles[slide.to as usize] = slide.tile;
        estimate.follow(slide);
    }

    /// The tiles that have moved, found by taking the moves back on a copy.
    fn moves(&self) -> Vec<Tile> {
        let mut tiles = self.tiles.clone();
        let mut gap = self.here.gap;
        let mut moves = Vec::new();
        for earlier in self.path.iter().rev() {
            let tile = tiles[earlier.gap as usize];
            tiles[gap as usize] = tile;
            gap = earlier.gap;
            moves.push(tile);
        }
        moves.reverse();
        moves
    }
}
