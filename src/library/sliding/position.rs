//! A position of sliding tiles as a value.

use std::any::Any;
use std::rc::Rc;

use super::faults::{Breach, Place, SlidingFault};
use super::grid::{Grid, rows_value};
use super::labels::Label;
use crate::engines::sliding::{Position, Tile};
use crate::library::prelude::*;
use crate::runtime::values::compare::hash_of;
use crate::runtime::values::display::{abbreviated, brief};

#[derive(Clone)]
pub struct Sliding {
    /// The engine knows each tile by its cell here.
    goal: Rc<Grid>,
    pub position: Position,
}

impl Sliding {
    pub fn read(rows: &Value, goal: Option<&Value>, meter: &mut Meter) -> Outcome<Self> {
        let start = Grid::read(rows, meter).map_err(|fault| fault.at("rows"))?;
        let goal = match goal {
            None | Some(Value::None) => start.sorted(meter)?,
            Some(goal) => read_goal(goal, &start, meter).map_err(|fault| fault.at("goal"))?,
        };

        let tiles = start.labels.iter().map(|label| goal.cells[label]).collect();
        let position = Position::new(goal.shape, tiles, goal.cells[&Label::Gap]);
        Ok(Self { goal: Rc::new(goal), position })
    }

    /// The same tiles and goal in another position.
    pub fn at(&self, position: Position) -> Self {
        Self { goal: self.goal.clone(), position }
    }

    pub fn title(&self) -> String {
        format!("{}x{} sliding tiles", self.goal.shape.rows, self.goal.shape.columns)
    }

    pub fn label(&self, tile: Tile) -> &Label {
        &self.goal.labels[tile as usize]
    }

    pub fn labels(&self) -> &[Label] {
        &self.goal.labels
    }

    pub fn tile(&self, label: &Label) -> Option<Tile> {
        self.goal.cells.get(label).copied()
    }

    pub fn has_usual_goal(&self) -> bool {
        self.goal.labels.is_sorted()
    }

    pub fn rows(&self) -> Value {
        rows_value(self.goal.shape, self.position.tiles().iter().map(|&tile| self.label(tile)))
    }

    pub fn goal_rows(&self) -> Value {
        rows_value(self.goal.shape, self.goal.labels.iter())
    }

    /// Makes a move as a script writes it.
    pub fn slide_written(&mut self, written: &Value) -> Result<(), Breach> {
        match Label::of(written) {
            Some(label) => self.slide(&label),
            None => Err(Breach::NoSuchTile { written: brief(written), movable: self.movable() }),
        }
    }

    pub fn slide(&mut self, label: &Label) -> Result<(), Breach> {
        let tile = self.tile(label);
        if tile.is_some_and(|tile| self.position.slide(tile)) {
            return Ok(());
        }

        let movable = self.movable();
        Err(match (tile, label) {
            (_, Label::Gap) => Breach::Gap { movable },
            (Some(_), _) => Breach::NotBesideGap { label: label.clone(), movable },
            (None, _) => Breach::NoSuchTile { written: label.to_string(), movable },
        })
    }

    pub fn movable(&self) -> Vec<Label> {
        self.position.moves().map(|tile| self.label(tile).clone()).collect()
    }
}

fn read_goal(written: &Value, start: &Grid, meter: &mut Meter) -> Outcome<Grid> {
    let goal = Grid::read(written, meter).map_err(|fault| match fault.cause::<SlidingFault>() {
        Some(_) => fault.explained(|fault| SlidingFault::InGoal { fault }),
        None => fault,
    })?;
    if goal.shape != start.shape {
        let written = brief(written);
        return Err(
            SlidingFault::OtherShape { written, goal: goal.shape, start: start.shape }.into()
        );
    }

    let only_in = |one: &Grid, other: &Grid| {
        one.labels.iter().find(|label| !other.cells.contains_key(label)).cloned()
    };
    if let Some((extra, missing)) = only_in(&goal, start).zip(only_in(start, &goal)) {
        let place = Place::of(goal.shape, goal.cells[&extra]);
        return Err(SlidingFault::OtherTiles { extra, place, missing }.into());
    }
    Ok(goal)
}

impl Object for Sliding {
    fn type_name(&self) -> &'static str {
        "sliding"
    }

    fn describe(&self) -> String {
        const MOST_LISTED: u32 = 25;
        const ROOM: usize = 200;
        if self.goal.shape.cells() > MOST_LISTED {
            return self.title();
        }
        format!("{} at {}", self.title(), abbreviated(&self.rows(), ROOM))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            self.position == other.position && self.goal.labels == other.goal.labels
        })
    }

    fn hash(&self) -> u64 {
        hash_of(&self.position)
    }
}
