//! Boards and tours as the graph files of other programs.

use std::path::Path;
use std::rc::Rc;

use super::cells::Stage;
use super::disproof;
use super::network::Cells;
use super::numbering::{numbered_graph, numbered_tour};
use super::position::Position;
use super::tour::Tour;
use crate::engines::board::Graph;
use crate::engines::board::files::{self, ReadError, dimacs, graph6, tsplib};
use crate::library::prelude::*;
use crate::library::puzzles::{FileFormat, PuzzleFault, Warned};

pub const FORMATS: &[FileFormat] = &[
    FileFormat { extension: ".hcp", read: read_tsplib, write: write_tsplib, guest: None },
    FileFormat { extension: ".col", read: read_dimacs, write: write_dimacs, guest: None },
    FileFormat { extension: ".g6", read: read_graph6, write: write_graph6, guest: None },
    FileFormat { extension: ".tour", read: read_tour, write: write_tour, guest: None },
    disproof::FORMAT,
];

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Malformed { line, problem } => {
                PuzzleFault::MalformedFile { line, problem: Rc::new(problem) }.into()
            }
            ReadError::Stopped(stop) => stop.into(),
        }
    }
}

fn read_tsplib(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    loaded_board(tsplib::read_graph(text, meter)?, meter)
}

fn read_dimacs(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    loaded_board(dimacs::read(text, meter)?, meter)
}

/// A file may hold millions of graphs of one size, so those in a row share their cells.
fn read_graph6(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    let graphs = graph6::read(text, meter)?;

    let mut cells = Cells::numbered(0, meter)?;
    let mut boards = Vec::new();
    for graph in graphs {
        meter.poll()?;
        if cells.len() != graph.len() {
            cells = Cells::numbered(graph.len(), meter)?;
        }
        boards.push(board(cells.clone(), graph));
    }
    Ok(Value::from(boards).into())
}

fn read_tour(text: &str, meter: &mut Meter) -> Outcome<Warned<Value>> {
    let loaded = tsplib::read_tour(text, meter)?;
    Ok(Warned {
        content: loaded.content.into_iter().map(|vertex| u64::from(vertex) + 1).collect(),
        warning: loaded.warning.map(|warning| warning.to_string()),
    })
}

fn loaded_board(loaded: files::Warned<Graph>, meter: &mut Meter) -> Outcome<Warned<Value>> {
    let cells = Cells::numbered(loaded.content.len(), meter)?;
    Ok(Warned {
        content: board(cells, loaded.content),
        warning: loaded.warning.map(|warning| warning.to_string()),
    })
}

fn board(cells: Cells, graph: Graph) -> Value {
    Value::object(Position::new(cells.joined_by(graph)))
}

fn write_tsplib(value: &Value, path: &str, meter: &mut Meter) -> Outcome<Warned<String>> {
    let stage = stage_of(value)?;
    let text = tsplib::write_graph(&numbered_graph(stage, meter)?, &title(path), meter)?;
    Ok(Warned { content: text, warning: lost_clues(stage) })
}

fn write_dimacs(value: &Value, _: &str, meter: &mut Meter) -> Outcome<Warned<String>> {
    let stage = stage_of(value)?;
    let text = dimacs::write(&numbered_graph(stage, meter)?, meter)?;
    Ok(Warned { content: text, warning: lost_clues(stage) })
}

/// One board, or a list of them with a line for each.
fn write_graph6(value: &Value, _: &str, meter: &mut Meter) -> Outcome<Warned<String>> {
    if !value.is_listlike() || value.downcast::<Tour>().is_some() {
        let stage = stage_of(value)?;
        let line = graph6::write(&numbered_graph(stage, meter)?, meter)?;
        return Ok(Warned { content: line, warning: lost_clues(stage) });
    }

    let mut lines = String::new();
    let mut warning = None;
    for (index, board) in Items::from_value(value.clone(), meter)?.iter().enumerate() {
        let blame = |fault: Fault| fault.at_item(index);
        let stage = stage_of(board).map_err(blame)?;
        lines += &graph6::write(&numbered_graph(stage, meter).map_err(blame)?, meter)?;
        warning = warning.or_else(|| lost_clues(stage));
    }
    Ok(Warned { content: lines, warning })
}

fn write_tour(value: &Value, path: &str, meter: &mut Meter) -> Outcome<Warned<String>> {
    Ok(tsplib::write_tour(&numbered_tour(value, meter)?, &title(path), meter)?.into())
}

fn stage_of(value: &Value) -> Outcome<&Stage> {
    match value.downcast::<Position>() {
        Some(position) => Ok(&position.stage),
        None => Err(Fault::expected("a board", value)
            .hint("a tour is saved as .tour, and a list of boards as .g6")),
    }
}

fn lost_clues(stage: &Stage) -> Option<String> {
    let has_clues = !stage.board.clues.is_empty();
    has_clues.then(|| "the format has no place for clues, so they are left out".to_owned())
}

/// The file's name as one word, without its extensions.
fn title(path: &str) -> String {
    let Some(name) = Path::new(path).file_prefix() else { return String::new() };
    name.to_string_lossy().replace(|c: char| c.is_whitespace() || c.is_control(), "_")
}
