//! All the positions that can be reached on a small board, by the generic breadth-first search.

use super::position::{Cell, Position, Shape, Tile};
use crate::budget::{Meter, Stop};
use crate::engines::search::{self, Space, Successors};

/// What the search keeps for a position, besides its own bytes.
const OVERHEAD_BYTES: f64 = 16.0;

const MOST_IN_GRAPH: f64 = 1e6;

pub struct Graph {
    /// In breadth-first order.
    pub positions: Vec<Position>,
    pub moves: Vec<[usize; 2]>,
}

#[derive(Debug, thiserror::Error)]
#[error("a state graph may have {MOST_IN_GRAPH} positions, and {0} tiles have more")]
struct GraphTooLarge(u32);

/// Positions as bytes: one for each tile, or on a line the gap's cell, which decides the rest.
struct Positions<'a> {
    start: &'a Position,
}

/// How many positions lie at each distance from the start.
pub fn layers(start: &Position, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
    let shape = start.shape();
    let tile_bytes = if shape.is_line() { 0.0 } else { f64::from(shape.cells()) };
    let bytes = reachable(shape) * (tile_bytes + OVERHEAD_BYTES);
    meter
        .budget()
        .reserve(bytes, || format!("a list of all positions of {} tiles", tiles(shape)))?;

    meter.budget().set_method("breadth-first");
    search::layers(&mut Positions { start }, &bytes_of(start), meter)
}

pub fn graph(start: &Position, meter: &mut Meter) -> Result<Graph, Stop> {
    let shape = start.shape();
    if reachable(shape) > MOST_IN_GRAPH {
        return Err(Stop::limit(GraphTooLarge(tiles(shape))));
    }
    let bytes = reachable(shape) * f64::from(shape.cells()) * size_of::<Tile>() as f64;
    meter.budget().reserve(bytes, || format!("a state graph of {} tiles", tiles(shape)))?;

    meter.budget().set_method("breadth-first");
    let mut space = Positions { start };
    let found = search::graph(&mut space, &bytes_of(start), meter)?;
    let positions = found.states.iter().map(|state| meter.poll().map(|()| space.position(state)));
    Ok(Graph { positions: positions.collect::<Result<_, _>>()?, moves: found.moves })
}

fn tiles(shape: Shape) -> u32 {
    shape.cells() - 1
}

/// On a line only the gap's place changes. Elsewhere half of all arrangements can be reached.
fn reachable(shape: Shape) -> f64 {
    if shape.is_line() {
        return shape.cells().into();
    }
    (3..=shape.cells()).map(f64::from).product()
}

fn bytes_of(position: &Position) -> Vec<u8> {
    if position.shape().is_line() {
        return position.gap().to_le_bytes().to_vec();
    }
    let byte = |&tile: &Tile| u8::try_from(tile).expect("no larger board fits into memory");
    position.tiles().iter().map(byte).collect()
}

fn gap_on_line(state: &[u8]) -> Cell {
    Cell::from_le_bytes(state.try_into().expect("a state on a line is one cell"))
}

impl Positions<'_> {
    fn position(&self, state: &[u8]) -> Position {
        let start = self.start;
        let tiles = if start.shape().is_line() {
            let mut tiles = start.tiles().to_vec();
            let gap = tiles.remove(start.gap() as usize);
            tiles.insert(gap_on_line(state) as usize, gap);
            tiles
        } else {
            state.iter().map(|&tile| tile.into()).collect()
        };
        Position::new(start.shape(), tiles, start.gap_home())
    }
}

impl Space for Positions<'_> {
    type Error = Stop;

    fn expand(&mut self, state: &[u8], next: &mut Successors) -> Result<(), Stop> {
        let shape = self.start.shape();
        if shape.is_line() {
            for cell in shape.neighbours(gap_on_line(state)) {
                next.states.push(&cell.to_le_bytes());
            }
            return Ok(());
        }

        let is_gap = |&tile: &u8| Tile::from(tile) == self.start.gap_home();
        let gap = state.iter().position(is_gap).expect("the gap is somewhere");
        let mut tiles = state.to_vec();
        for cell in shape.neighbours(gap as Cell) {
            tiles.swap(gap, cell as usize);
            next.states.push(&tiles);
            tiles.swap(gap, cell as usize);
        }
        Ok(())
    }

    /// A survey looks for nothing.
    fn is_goal(&mut self, _: &[u8]) -> Result<bool, Stop> {
        Ok(false)
    }
}
