//! A board as plain data, with the fields that a declaration takes.

use itertools::Itertools;

use super::cells::Stage;
use super::tags;
use crate::engines::board::{Cell, Graph, Wrap};
use crate::library::prelude::*;
use crate::library::puzzles::LATEST_VERSION;

type Field = (&'static str, Value);

struct Writer<'a> {
    stage: &'a Stage,
    has_tags: bool,
}

pub fn record(stage: &Stage, walk: &[Cell]) -> Value {
    let mut vertices = stage.vertices.iter().flat_map(|vertices| vertices.iter());
    let writer = Writer { stage, has_tags: vertices.any(|(cell, _)| tags::are_needed(cell)) };
    let board = &stage.board;

    let needs_latest = writer.has_tags || board.spelling.is_some();
    let mut fields = Vec::from_iter(needs_latest.then_some(LATEST_VERSION));
    fields.extend(match &board.network {
        Some(network) => writer.graph_fields(&network.graph),
        None => writer.grid_fields(),
    });

    if !board.labels.is_empty() {
        let pair =
            |(&cell, label): (&Cell, &String)| vec![writer.cell(cell), label.as_str().into()];
        fields.push(("labels", board.labels.iter().map(pair).collect()));
    }
    fields.extend(board.spelling.as_deref().map(|text| ("spelling", text.into())));
    if !board.clues.is_empty() {
        let mut clues = Map::default();
        for (&step, &cell) in &board.clues {
            clues.set_field(&(step + 1).to_string(), writer.cell(cell));
        }
        fields.push(("clues", clues.into()));
    }
    fields.push(("walk", writer.list(walk.iter().copied())));
    Value::record(fields)
}

impl Writer<'_> {
    /// The cells are listed only if the edges do not name them all, in their order.
    fn graph_fields(&self, graph: &Graph) -> Vec<Field> {
        let mut fields = Vec::new();
        if !graph.edges().flatten().unique().eq(graph.vertices()) {
            fields.push(("cells", self.list(self.stage.board.cells())));
        }
        let edges = graph.edges().map(|ends| self.list(ends.into_iter().map(Cell::from)));
        fields.push(("edges", edges.collect()));
        fields
    }

    fn grid_fields(&self) -> Vec<Field> {
        let board = &self.stage.board;
        let leapers =
            board.leaps.iter().map(|leap| Value::record([("leaper", leap.to_vec().into())]));
        let wrap = match board.wrap {
            Wrap::Flat => "flat",
            Wrap::Cylinder => "cylinder",
            Wrap::Torus => "torus",
        };
        vec![
            ("size", board.size.clone().into()),
            ("holes", self.list(board.holes.iter().copied())),
            ("piece", leapers.collect()),
            ("wrap", wrap.into()),
        ]
    }

    fn cell(&self, cell: Cell) -> Value {
        let value = self.stage.value(cell);
        if self.has_tags { tags::put_on(&value) } else { value }
    }

    fn list(&self, cells: impl Iterator<Item = Cell>) -> Value {
        cells.map(|cell| self.cell(cell)).collect()
    }
}
