//! The shared verbs on sliding tiles.

use dashu_int::UBig;

use super::position::Sliding;
use super::solver::Solver;
use super::{answers, pictures, reasons};
use crate::engines::sliding::{self, Obstacle, Position, Tile};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{
    GraphValue, IllegalMove, LATEST_VERSION, Listing, PlayMode, Puzzle, Query,
};
use crate::picture::{Node, Scene, View, figures};
use crate::runtime::values::display::brief;

/// There is only IDA*.
#[derive(Clone, Copy)]
pub struct Method;

choices!(Method, "method for sliding tiles", {
    "auto" => Method,
    "ida" => Method,
});

options!(
    pub struct SlidingOptions {
        /// Both names mean IDA* with pattern databases.
        method: Option<Method>,
    }
);

fn check_options(query: &Query) -> Outcome<()> {
    let SlidingOptions { method: _method } = query.options()?;
    Ok(())
}

impl Sliding {
    fn solver(&self, query: &mut Query) -> Outcome<Solver> {
        check_options(query)?;
        Ok(Solver::new(self, query.machine))
    }

    /// `None` is proved.
    fn shortest(&self, query: &mut Query) -> Outcome<Option<Vec<Tile>>> {
        self.solver(query)?.first(&mut query.budget.meter())
    }

    fn obstacle(&self, query: &Query) -> Outcome<Option<Obstacle>> {
        check_options(query)?;
        query.budget.set_method("parity");
        Ok(sliding::obstacle(&self.position, &mut query.budget.meter())?)
    }
}

impl Puzzle for Sliding {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        pictures::position(self, view.medium, self.title())
    }

    fn data(&self) -> Option<Value> {
        Some(Value::record([LATEST_VERSION, ("rows", self.rows()), ("goal", self.goal_rows())]))
    }

    fn state(&self) -> Option<Value> {
        Some(self.rows())
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn is_solved(&self, _: &mut Query) -> Outcome<bool> {
        Ok(self.position.is_solved())
    }

    fn read_move(&self, typed: &str) -> Option<Value> {
        answers::only_tile(self, typed).map(|label| label.value())
    }

    fn how_to_move(&self) -> Option<&'static str> {
        Some("A move is the tile that slides into the gap.")
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        let solver = self.solver(query)?;
        Ok(solver.first(&mut query.budget.meter())?.map(|moves| solver.plan(moves)).into())
    }

    fn solvable(&self, query: &mut Query) -> Outcome<bool> {
        Ok(self.obstacle(query)?.is_none())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        self.count_up_to(query, u64::MAX.into())
    }

    fn count_up_to(&self, query: &mut Query, limit: UBig) -> Outcome<Value> {
        let limit = u64::try_from(limit).unwrap_or(u64::MAX);
        Ok(self.solver(query)?.count_up_to(limit, &mut query.budget.meter())?.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let description = format!("shortest plans for {}", self.describe());
        Ok(Value::object(Listing::new(self.solver(query)?, description, query)))
    }

    fn moves(&self, _: &mut Query) -> Outcome<Vec<Value>> {
        Ok(self.position.moves().map(|tile| self.label(tile).value()).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        let mut sliding = self.clone();
        for (index, written) in moves.iter().enumerate() {
            query.machine.meter.poll()?;
            sliding.slide_written(written).map_err(|rule| IllegalMove::at(index, rule))?;
        }
        Ok(Value::object(sliding))
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let first = self.shortest(query)?.and_then(|moves| moves.first().copied());
        Ok(first.map(|tile| self.label(tile).value()).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        answers::judge(self, answer, &mut query.budget.meter())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        if let Some(obstacle) = self.obstacle(query)? {
            return Ok(reasons::why_unsolvable(self.position.shape(), obstacle));
        }
        let moves = self.shortest(query)?.expect("only an obstacle leaves no plan");
        Ok(reasons::why_shortest(moves.len()))
    }

    fn distance(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.shortest(query)?.map(|moves| moves.len()).into())
    }

    fn layers(&self, query: &mut Query) -> Outcome<Vec<u64>> {
        check_options(query)?;
        Ok(sliding::layers(&self.position, &mut query.budget.meter())?)
    }

    fn state_graph(&self, query: &mut Query) -> Outcome<Value> {
        check_options(query)?;
        let meter = &mut query.budget.meter();
        let graph = sliding::graph(&self.position, meter)?;
        let goal = graph.positions.iter().position(Position::is_solved);

        let mut states = Vec::new();
        let mut nodes = Vec::new();
        for position in graph.positions {
            meter.poll()?;
            let rows = self.at(position).rows();
            nodes.push(Node { name: brief(&rows), label: String::new(), place: None, tint: None });
            states.push(rows);
        }

        let figure = figures::states::graph(nodes, &graph.moves, goal.as_slice(), meter)?;
        let subject = format!("positions of {}", self.describe());
        Ok(Value::object(GraphValue::new(subject, figure, states)))
    }
}
