//! A board and a demand as a graph of numbered vertices.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::graph::{Graph, Vertex};
use super::symmetry::Motion;
use super::{Board, Cell, Demand};
use crate::budget::{Meter, Stop};

/// The image of each vertex.
pub type Permutation = Vec<Vertex>;

#[derive(Clone)]
pub struct Problem {
    pub board: Rc<Board>,
    pub demand: Demand,
    /// The cell of each vertex, so in order.
    pub cells: Arc<[Cell]>,
    pub graph: Arc<Graph>,
    pub colours: Option<Arc<[bool]>>,
}

impl Problem {
    pub fn new(board: &Rc<Board>, demand: &Demand, meter: &mut Meter) -> Result<Self, Stop> {
        let graph = board.graph(meter)?;
        let cells = board.cells().collect();
        let colours = graph.colouring(meter)?.map(Arc::from);
        Ok(Self {
            board: board.clone(),
            demand: demand.clone(),
            cells,
            graph: Arc::new(graph),
            colours,
        })
    }

    pub fn with(&self, demand: Demand) -> Self {
        Self { demand, ..self.clone() }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The vertex of a cell of the board.
    pub fn vertex(&self, cell: Cell) -> Vertex {
        self.cells.partition_point(|&known| known < cell) as Vertex
    }

    pub fn cells_of(&self, vertices: &[Vertex]) -> Vec<Cell> {
        vertices.iter().map(|&vertex| self.cells[vertex as usize]).collect()
    }

    pub fn vertices_of(&self, cells: &[Cell]) -> Vec<Vertex> {
        cells.iter().map(|&cell| self.vertex(cell)).collect()
    }

    /// Steps with their vertices, as a demand has them.
    pub fn pins_of(&self, pins: impl Iterator<Item = (usize, Vertex)>) -> BTreeMap<u64, Cell> {
        pins.map(|(step, vertex)| (step as u64, self.cells[vertex as usize])).collect()
    }

    pub fn pin(&self, step: usize) -> Option<Vertex> {
        self.demand.pins.get(&(step as u64)).map(|&cell| self.vertex(cell))
    }

    pub fn pins(&self) -> impl Iterator<Item = (usize, Vertex)> {
        self.demand.pins.iter().map(|(&step, &cell)| (step as usize, self.vertex(cell)))
    }

    /// The pinned first and last vertex.
    pub fn ends(&self) -> [Option<Vertex>; 2] {
        [self.pin(0), self.pin(self.len() - 1)]
    }

    pub fn has_inner_pins(&self) -> bool {
        self.pins().any(|(step, _)| step > 0 && step + 1 < self.len())
    }

    /// How many moves of a tour meet the vertex, unless it is an end that is not pinned.
    pub fn most_moves(&self, vertex: Vertex) -> usize {
        if self.demand.closed == Some(true) {
            return 2;
        }
        2 - self.ends().into_iter().filter(|&end| end == Some(vertex)).count()
    }

    /// How many ends a tour has that are not pinned.
    pub fn free_ends(&self) -> usize {
        if self.demand.closed == Some(true) {
            return 0;
        }
        self.ends().into_iter().filter(Option::is_none).count()
    }

    /// Whether a tour with these ends is as open or as closed as demanded.
    pub fn allows_ends(&self, first: Vertex, last: Vertex) -> bool {
        self.demand
            .closed
            .is_none_or(|closed| closed == (self.len() >= 3 && self.graph.has_edge(first, last)))
    }

    /// Whether something other than a walk from the start and a last cell depends on the numbering.
    pub fn has_clues(&self) -> bool {
        let mut inner_pins = self
            .demand
            .pins
            .range(self.demand.walk_length() as u64..)
            .map(|(&step, _)| step as usize);
        !self.demand.texts.is_empty() || inner_pins.any(|step| step + 1 < self.len())
    }

    /// The same with a walk and a last cell at most, which every solution of this problem also
    /// solves.
    pub fn relaxed(&self) -> Self {
        let walk = self.demand.walk_length();
        let mut pins = self.demand.pins.clone();
        pins.retain(|&step, _| (step as usize) < walk || step as usize + 1 == self.len());
        let as_cycles = self.demand.closed == Some(true) && pins.len() <= 1;
        self.with(Demand { closed: self.demand.closed, as_cycles, pins, ..Demand::default() })
    }

    /// The demanded symmetry, if there is one and the board has it.
    pub fn turn(&self) -> Option<Permutation> {
        Some(self.permutation(&Motion::turn(&self.board, self.demand.symmetry?)?))
    }

    /// The board's symmetries, each once.
    pub fn symmetries(&self, meter: &mut Meter) -> Result<Vec<Permutation>, Stop> {
        let permutation = |motion: &Motion| meter.poll().map(|()| self.permutation(motion));
        let all: Vec<_> = Motion::all(&self.board)?.iter().map(permutation).try_collect()?;
        Ok(all.into_iter().unique().collect())
    }

    fn permutation(&self, motion: &Motion) -> Permutation {
        self.cells.iter().map(|&cell| self.vertex(motion.apply(&self.board, cell))).collect()
    }
}
