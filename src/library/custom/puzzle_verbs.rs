//! The shared verbs on a user's puzzle.

mod answers;
mod method;

use std::rc::Rc;

use itertools::Itertools;

use super::all_plans::AllPlans;
use super::faults::note_endless_states;
use super::plan::CustomPlan;
use super::puzzle::CustomPuzzle;
use super::rules::{PuzzleRules, Step, picture};
use super::space::CustomSpace;
use crate::budget::Budget;
use crate::engines::search::{self, Space};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{GraphValue, IllegalMove, Listing, PlayMode, Puzzle, Query, counted};
use crate::picture::{Node, Scene, View, figures};
use crate::runtime::FaultKind;
use crate::runtime::values::display::brief;
use crate::runtime::values::number;
use crate::syntax::tree::Operator;
use method::Method;
pub use method::PuzzleOptions;

impl CustomPuzzle {
    /// Runs a search for the goal.
    fn search<T>(
        &self,
        query: &mut Query,
        search: fn(&mut Machine, &Self, &Budget) -> Outcome<T>,
    ) -> Outcome<T> {
        self.goal()?;
        query.run(|machine, budget| search(machine, self, budget)).map_err(note_endless_states)
    }

    /// A best plan, by the method that is asked for. `None` is proved.
    fn plan(&self, query: &mut Query) -> Outcome<Option<CustomPlan>> {
        match Method::of(query)? {
            Method::Auto => self.search(query, CustomPlan::find),
            Method::Ida => self.search(query, CustomPlan::find_by_deepening),
        }
    }
}

impl Puzzle for CustomPuzzle {
    fn figure(&self, machine: &mut Machine, _: View) -> Outcome<Scene> {
        let mut elements = Vec::new();
        if let Some(draw) = &self.rules.draw {
            elements.push(picture(machine, Some(draw), &self.state.0)?);
        }
        Ok(Scene { caption: self.describe(), elements })
    }

    fn data(&self) -> Option<Value> {
        Some(Value::record([("state", self.state.0.clone())]))
    }

    fn state(&self) -> Option<Value> {
        Some(self.state.0.clone())
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.plan(query)?.map(Value::object).into())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Method::must_keep_states(query, "count")?;
        Ok(self.search(query, AllPlans::count)?.into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        Method::must_keep_states(query, "solutions")?;
        let all = match self.search(query, AllPlans::find) {
            Err(fault) if fault.kind != FaultKind::Timeout => return Err(fault),
            found_or_timed_out => Rc::new(found_or_timed_out),
        };
        let description = format!("best plans for the {}", self.describe());
        Ok(Value::object(Listing::new(all, description, query)))
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn is_solved(&self, query: &mut Query) -> Outcome<bool> {
        Ok(self.rules.goal.is_some() && self.is_goal(query.machine, &self.state.0)?)
    }

    fn cost_through(&self, positions: &[&Value], query: &mut Query) -> Outcome<Option<Value>> {
        let Some(rule) = &self.rules.cost else { return Ok(None) };
        let later = positions.iter().filter_map(|position| position.downcast::<Self>());

        let mut total = Value::Int(0);
        for (from, to) in std::iter::once(self).chain(later).tuple_windows() {
            let cost = rule.cost(query.machine, &from.state.0, &to.state.0)?;
            total = number::apply(Operator::Add, &total, &cost)?;
        }
        Ok(Some(total))
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        let mut names = Map::default();
        for (name, _) in self.rules.moves.all_moves(query.machine, &self.state.0)? {
            names.insert(name, Value::None, &mut query.machine.meter)?;
        }
        Ok(names.iter().map(|(name, _)| name.clone()).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        let mut state = self.state.0.clone();
        for (index, written) in moves.iter().enumerate() {
            query.machine.meter.poll()?;
            state = match self.rules.moves.follow(query.machine, &state, written)? {
                Step::To(next) => next,
                Step::Illegal(rule) => return Err(IllegalMove::at(index, rule)),
            };
        }
        Ok(Self::value(self.rules.clone(), state))
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let plan = self.plan(query)?;
        Ok(plan.and_then(|plan| plan.moves.first().cloned()).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        self.goal()?;
        query.run(|machine, _| answers::judge(self, answer, machine))
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        let proviso = proviso(&self.rules, Method::of(query)?);
        let Some(plan) = self.plan(query)? else {
            return Ok(format!(
                "It cannot be solved: the search has tried every state that can be reached, and \
                 none is the goal{proviso}."
            ));
        };

        let moves = counted(plan.moves.len(), "move");
        Ok(if plan.moves.is_empty() {
            "It is solved already.".to_owned()
        } else if self.rules.cost.is_some() {
            format!(
                "It can be solved at a cost of {}, in {moves}. The search has ruled out every \
                 cheaper way{proviso}.",
                plan.cost.text()
            )
        } else {
            format!(
                "It can be solved in {moves}, and no fewer: the search has ruled out every shorter \
                 way{proviso}."
            )
        })
    }

    fn distance(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.plan(query)?.map(|plan| plan.cost.0.clone()).into())
    }

    fn layers(&self, query: &mut Query) -> Outcome<Vec<u64>> {
        Method::must_keep_states(query, "layers")?;
        query.budget.set_method("breadth-first");
        let layers = query.run(|machine, budget| {
            let (space, start) = &mut CustomSpace::new(machine, &self.rules, &self.state.0, false)?;
            search::layers(space, start, &mut budget.meter())
        });
        layers.map_err(note_endless_states)
    }

    fn state_graph(&self, query: &mut Query) -> Outcome<Value> {
        Method::must_keep_states(query, "state_graph")?;
        query.budget.set_method("breadth-first");
        query.run(|machine, budget| {
            let (space, start) = &mut CustomSpace::new(machine, &self.rules, &self.state.0, false)?;
            let meter = &mut budget.meter();
            let graph = search::graph(space, start, meter)?;

            let mut states = Vec::new();
            let mut nodes = Vec::new();
            let mut goals = Vec::new();
            for (index, bytes) in graph.states.iter().enumerate() {
                let state = space.value(bytes)?;
                nodes.push(Node {
                    name: brief(&state),
                    label: String::new(),
                    place: None,
                    tint: None,
                });
                states.push(state);
                if space.is_goal(bytes)? {
                    goals.push(index);
                }
            }

            let figure = figures::states::graph(nodes, &graph.moves, &goals, meter)?;
            let subject = format!("states of the {}", self.describe());
            Ok(Value::object(GraphValue::new(subject, figure, states)))
        })
    }
}

/// What a search has taken on trust, as the end of a sentence.
fn proviso(rules: &PuzzleRules, method: Method) -> String {
    let mut promises = Vec::new();
    if rules.heuristic.is_some() {
        promises.push("the heuristic never overestimates");
    }
    if rules.canonical.is_some() && method == Method::Auto {
        promises.push("`canonical` folds only states that behave alike");
    }
    if promises.is_empty() {
        String::new()
    } else {
        format!(", as long as {}", promises.join(" and "))
    }
}
