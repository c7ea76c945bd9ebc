//! Reasons that there is no tiling, which take no search.

use std::rc::Rc;

use itertools::Itertools;

use super::colouring::{self, Colouring};
use super::region::Cell;
use super::rules::{Placement, Rules};
use super::task::Task;
use crate::budget::{Meter, Stop};

#[derive(Debug)]
pub enum Obstacle {
    /// The pieces have less area than the free cells.
    Area {
        pieces: u64,
        cells: u64,
    },
    /// No pieces of these areas add up to the free cells, or to their part that has this cell.
    Remainder {
        areas: Vec<usize>,
        cells: usize,
        part: Option<Cell>,
    },
    FitsNowhere {
        kind: usize,
    },
    OutOfReach(Cell),
    Colouring(Colouring),
}

pub enum Outlook {
    Blocked(Obstacle),
    Open(Box<Task>),
}

pub fn outlook(rules: Rc<Rules>, laid: Vec<Placement>, meter: &mut Meter) -> Result<Outlook, Stop> {
    let mut task = Task::without_placements(rules, laid);
    meter.poll()?;
    let mut obstacle = wrong_area(&task).or_else(|| remainder(&task));
    if obstacle.is_none() {
        task.find_placements(meter)?;
        obstacle = unplaced_kind(&task).or_else(|| unreached_cell(&task));
    }
    if obstacle.is_none() {
        obstacle = colouring::find(&task, meter)?.map(Obstacle::Colouring);
    }

    if obstacle.is_some() {
        meter.budget().set_method("theorem");
    }
    Ok(obstacle.map_or_else(|| Outlook::Open(Box::new(task)), Outlook::Blocked))
}

fn wrong_area(task: &Task) -> Option<Obstacle> {
    let pieces = task.area_left();
    let cells = task.cells.len() as u64;
    (!task.rules.repeats && pieces < cells).then_some(Obstacle::Area { pieces, cells })
}

fn remainder(task: &Task) -> Option<Obstacle> {
    let areas = task.shapes_left().map(|(_, shape)| shape.area()).sorted().dedup().collect_vec();
    let mut is_sum = vec![true; task.cells.len() + 1];
    for total in 1..is_sum.len() {
        is_sum[total] = areas.iter().any(|&area| area <= total && is_sum[total - area]);
    }

    if !is_sum[task.cells.len()] {
        return Some(Obstacle::Remainder { areas, cells: task.cells.len(), part: None });
    }
    let parts = task.free.parts(|_, _| true);
    let part = parts.iter().filter(|part| !is_sum[part.len()]).min_by_key(|part| part.len())?;
    Some(Obstacle::Remainder { areas, cells: part.len(), part: Some(part[0]) })
}

fn unplaced_kind(task: &Task) -> Option<Obstacle> {
    let mut fits = vec![!task.needs_every_piece(); task.stock.len()];
    for &kind in &task.kinds {
        fits[kind as usize] = true;
    }
    task.shapes_left()
        .find(|&(kind, _)| !fits[kind])
        .map(|(kind, _)| Obstacle::FitsNowhere { kind })
}

fn unreached_cell(task: &Task) -> Option<Obstacle> {
    let mut is_reached = vec![false; task.cells.len()];
    for &rank in task.placements.iter().flatten() {
        is_reached[rank as usize] = true;
    }
    let unreached = task.cells.iter().zip(is_reached).filter(|(_, is_reached)| !is_reached);
    unreached.map(|(&cell, _)| cell).min().map(Obstacle::OutOfReach)
}
