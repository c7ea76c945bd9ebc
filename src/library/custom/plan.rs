//! Plans for a user's puzzle.

use std::rc::Rc;

use dashu_int::UBig;

use super::faults::CustomFault;
use super::puzzle::CustomPuzzle;
use super::rules::{Goal, Held, PuzzleRules, picture};
use super::space::{Cost, CustomSpace, PathSpace};
use crate::budget::Budget;
use crate::engines::search::{self, Path, Weighted};
use crate::library::prelude::*;
use crate::library::puzzles::{Plan, Puzzle, counted, plain_move_text};
use crate::picture::{Element, Medium, Scene, View};
use crate::runtime::values::compare::equal;
use crate::runtime::values::display::brief;
use crate::runtime::values::{Cursor, Sequence};

pub struct CustomPlan {
    pub rules: Rc<PuzzleRules>,
    /// From the start to the goal.
    pub states: List,
    pub moves: Items,
    pub cost: Held,
}

/// Which kind of search a puzzle needs.
pub enum Method {
    Shortest,
    Cheapest,
}

/// What a search shows in which states that are alike count as one.
enum Folded {
    Solved(CustomPlan),
    Unsolvable,
    /// `canonical` may have folded the goal together with other states, so only the real states
    /// can tell.
    Inconclusive,
}

impl CustomPlan {
    /// `None` is proved.
    pub fn find(
        machine: &mut Machine,
        puzzle: &CustomPuzzle,
        budget: &Budget,
    ) -> Outcome<Option<Self>> {
        let rules = &puzzle.rules;
        if rules.canonical.is_some() {
            match Self::find_folded(machine, puzzle, budget)? {
                Folded::Solved(plan) => return Ok(Some(plan)),
                Folded::Unsolvable => return Ok(None),
                Folded::Inconclusive => {}
            }
        }

        let (space, start) = &mut CustomSpace::new(machine, rules, &puzzle.state.0, false)?;
        let path = best_path(space, rules, start, budget)?;
        path.map(|path| Self::along(space, rules, &path)).transpose()
    }

    /// The same by IDA*. It keeps no states that `canonical` could fold.
    pub fn find_by_deepening(
        machine: &mut Machine,
        puzzle: &CustomPuzzle,
        budget: &Budget,
    ) -> Outcome<Option<Self>> {
        budget.set_method("ida");
        let start = &puzzle.state.0;
        let found =
            search::deepening(&mut PathSpace::new(machine, puzzle), start, &mut budget.meter())?;
        let Some(states) = found else { return Ok(None) };

        let (space, _) = &mut CustomSpace::new(machine, &puzzle.rules, start, false)?;
        let path = states.iter().map(|state| space.bytes(state)).collect::<Outcome<Path>>()?;
        Self::along(space, &puzzle.rules, &path).map(Some)
    }

    fn find_folded(
        machine: &mut Machine,
        puzzle: &CustomPuzzle,
        budget: &Budget,
    ) -> Outcome<Folded> {
        let rules = &puzzle.rules;
        let (space, start) = &mut CustomSpace::new(machine, rules, &puzzle.state.0, true)?;
        let path = best_path(space, rules, start, budget)?;
        if space.is_misfolded {
            return Ok(Folded::Inconclusive);
        }

        let Some(path) = path else {
            // A test may pass only on states that the folded search never made.
            let has_test = matches!(rules.goal, Some(Goal::Test(_)));
            return Ok(if has_test { Folded::Inconclusive } else { Folded::Unsolvable });
        };
        let last = space.value(&path[path.len() - 1])?;
        if !puzzle.is_goal(space.machine, &last)? {
            return Ok(Folded::Inconclusive);
        }
        Self::along(space, rules, &path).map(Folded::Solved)
    }

    /// The plan that follows a path. On the way, it checks that the heuristic never overestimates.
    pub fn along(space: &mut CustomSpace, rules: &Rc<PuzzleRules>, path: &Path) -> Outcome<Self> {
        let states = path.iter().map(|state| space.value(state)).collect::<Outcome<Vec<_>>>()?;

        let mut moves = Vec::new();
        let mut total = Cost::default();
        let mut costs = vec![total.clone()];
        for (state, pair) in states.iter().zip(path.windows(2)) {
            total = space.extend(&total, &pair[0], &pair[1])?;
            costs.push(total.clone());
            moves.push(name_of_move(space, rules, state, &pair[1])?);
        }

        for ((state, bytes), cost) in states.iter().zip(path).zip(&costs) {
            if !CustomSpace::is_within(&space.bound(cost, bytes)?, &total) {
                return Err(CustomFault::Overestimate { state: brief(state) }.into());
            }
        }
        Ok(Self {
            rules: rules.clone(),
            states: List::new(states),
            moves: List::new(moves).into(),
            cost: Held(total.0),
        })
    }

    /// The start and the states after the first moves, each under its title.
    fn panels(&self, machine: &mut Machine, most_moves: usize) -> Outcome<Element> {
        let draw = self.rules.draw.as_ref();
        let mut panels = vec![("start".to_owned(), picture(machine, draw, &self.states[0])?)];
        for ((name, state), number) in self.moves.iter().zip(&self.states[1..]).zip(1..=most_moves)
        {
            let is_named = !equal(name, state, &mut machine.meter)?;
            let title = if is_named {
                format!("{number:4}. {}:", plain_move_text(name))
            } else {
                format!("{number:4}.")
            };
            panels.push((title, picture(machine, draw, state)?));
        }
        Ok(Element::Panels(panels))
    }
}

/// Also tells the budget the name of the method.
pub fn choose_method(rules: &PuzzleRules, budget: &Budget) -> Method {
    let (name, method) = match (&rules.heuristic, &rules.cost) {
        (Some(_), _) => ("a-star", Method::Cheapest),
        (None, Some(_)) => ("dijkstra", Method::Cheapest),
        (None, None) => ("breadth-first", Method::Shortest),
    };
    budget.set_method(name);
    method
}

fn best_path(
    space: &mut CustomSpace,
    rules: &PuzzleRules,
    start: &[u8],
    budget: &Budget,
) -> Outcome<Option<Path>> {
    let meter = &mut budget.meter();
    match choose_method(rules, budget) {
        Method::Cheapest => search::cheapest(space, start, meter),
        Method::Shortest => search::shortest(space, start, meter),
    }
}

/// The first move from a state to the one with these bytes.
fn name_of_move(
    space: &mut CustomSpace,
    rules: &PuzzleRules,
    from: &Value,
    to: &[u8],
) -> Outcome<Value> {
    for (name, next) in rules.moves.all_moves(space.machine, from)? {
        if space.bytes(&next)? == to {
            return Ok(name);
        }
    }
    Err(CustomFault::UnsteadyMoves { state: brief(from) }.into())
}

impl Object for CustomPlan {
    fn type_name(&self) -> &'static str {
        "plan"
    }

    fn describe(&self) -> String {
        match self.rules.cost {
            Some(_) => format!(
                "cheapest plan: {}, costing {}",
                counted(self.moves.len(), "move"),
                self.cost.text()
            ),
            None => format!("shortest plan of {}", counted(self.moves.len(), "move")),
        }
    }

    fn as_sequence(&self) -> Option<&dyn Sequence> {
        Some(self)
    }
}

impl Sequence for CustomPlan {
    fn cursor(&self, start: &UBig) -> Cursor {
        let mut moves = Elements::List(
            self.moves.clone(),
            usize::try_from(start).unwrap_or(usize::MAX).min(self.moves.len()),
        );
        Box::new(move |meter| moves.next(meter))
    }

    fn known_length(&self) -> Option<UBig> {
        Some(self.moves.len().into())
    }
}

impl Puzzle for CustomPlan {
    fn solved_puzzle(&self) -> Option<Value> {
        Some(CustomPuzzle::value(self.rules.clone(), self.states.first()?.clone()))
    }

    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        const MOST_IN_FILM: usize = 1000;
        const MOST_IN_STILL: usize = 40;
        let moves = self.moves.len();
        let is_film = view.medium == Medium::Film;
        let most = if is_film { MOST_IN_FILM } else { MOST_IN_STILL };
        if is_film && moves > most {
            return Err(CustomFault::TooLongToAnimate { moves, most }.into());
        }

        let mut elements = vec![self.panels(machine, most)?];
        if moves > most {
            elements.push(Element::Text(vec![format!("and {} more", moves - most)]));
        }
        Ok(Scene { caption: self.describe(), elements })
    }

    fn as_plan(&self) -> Option<&dyn Plan> {
        Some(self)
    }
}

impl Plan for CustomPlan {
    fn after(&self, count: &UBig, _: &mut Meter) -> Outcome<Option<Value>> {
        let state = usize::try_from(count).ok().and_then(|index| self.states.get(index));
        Ok(state.map(|state| CustomPuzzle::value(self.rules.clone(), state.clone())))
    }
}
