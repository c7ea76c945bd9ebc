//! The shared verbs on pegs.

use std::cell::OnceCell;
use std::rc::Rc;

use dashu_int::UBig;

use super::discs::stacks_value;
use super::faults::PegsFault;
use super::moves::{Attempt, WrittenMove, ends, move_value};
use super::plan::PegsPlan;
use super::position::Position;
use super::spelling::{NoMove, Spelling, example};
use super::{answers, layout, reasons, saved};
use crate::budget::Budget;
use crate::engines::pegs::{self, Answer, Basis, Method, Pegs, Plan, Plans};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Reader, Verdict, tidy};
use crate::library::puzzles::layout::{Gesture, Gestured, Guidance, Layout};
use crate::library::puzzles::{
    GraphValue, IllegalMove, Listing, PlayMode, Puzzle, Query, Search, by_number, plain_move_text,
};
use crate::picture::{Scene, View, figures};
use crate::runtime::values::Cursor;
use crate::runtime::values::display::brief;

choices!(Method, "method for pegs", {
    "auto" => Method::Auto,
    "recursive" => Method::Recursive,
    "iterative" => Method::Iterative,
    "binary" => Method::Binary,
    "frame-stewart" => Method::FrameStewart,
    "search" => Method::Search,
});

options!(
    pub struct PegsOptions {
        /// How to find the plan.
        method: Option<Method>,
    }
);

impl Position {
    fn method(&self, query: &Query) -> Outcome<Method> {
        let method = query.options::<PegsOptions>()?.method.unwrap_or(Method::Auto);
        if let Some(need) = pegs::misfit(&self.0, method) {
            return Err(Fault::from(PegsFault::MethodMisfit { need: Rc::new(need) }).at("method"));
        }
        Ok(method)
    }

    /// `None` is proved.
    fn plan(&self, query: &Query) -> Outcome<Option<Plan>> {
        Ok(pegs::solve(&self.0, self.method(query)?, &mut query.budget.meter())?.plan())
    }
}

impl Puzzle for Position {
    fn figure(&self, _: &mut Machine, view: View) -> Outcome<Scene> {
        Ok(figures::pegs::puzzle(&self.0, view, self.describe())?)
    }

    fn data(&self) -> Option<Value> {
        Some(saved::record(&self.0))
    }

    fn state(&self) -> Option<Value> {
        Some(stacks_value(&self.0.rules, &self.0.stacks))
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Ok(self.plan(query)?.map(PegsPlan::value).into())
    }

    fn solvable(&self, query: &mut Query) -> Outcome<bool> {
        if self.method(query)? == Method::Auto && pegs::is_always_solvable(&self.0) {
            query.budget.set_method("connected routes");
            return Ok(true);
        }
        Ok(self.plan(query)?.is_some())
    }

    fn count(&self, query: &mut Query) -> Outcome<Value> {
        Ok(Plans::of(&self.0, self.method(query)?, &mut query.budget.meter())?.count().into())
    }

    fn solutions(&self, query: &mut Query) -> Outcome<Value> {
        let search = Rc::new(AllPlans {
            pegs: self.0.clone(),
            method: self.method(query)?,
            plans: OnceCell::new(),
        });
        let description = format!("shortest plans for {}", self.describe());
        Ok(Value::object(Listing::new(search, description, query)))
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Puzzle)
    }

    fn move_text(&self, step: &Value, _: &mut Meter) -> String {
        let rules = &self.0.rules;
        match ends(&rules.names, step, "move") {
            Ok(hop) => hop.map(|peg| rules.name(peg)).join("->"),
            Err(_) => plain_move_text(step),
        }
    }

    fn read_move(&self, typed: &str) -> Option<Value> {
        let rules = &self.0.rules;
        let spelling = Spelling::new(&rules.names);
        let text = tidy(typed);
        let mut reader = Reader::new(&text);

        let [step] = &spelling.next_moves(&mut reader, 1).ok()?[..] else { return None };
        let is_alone = !reader.find_step(2, |_| false);
        is_alone.then(|| step.hop.into_iter().map(|peg| rules.name(peg)).collect())
    }

    /// No spelling is open to doubt, but text that is no move gets a player's error.
    fn meanings(&self, typed: &str, _: &mut Meter) -> Outcome<Vec<Value>> {
        let names = &self.0.rules.names;
        let is_as_in_scripts =
            typed.starts_with(['[', '"']) || ends(names, &typed.into(), "move").is_ok();
        if is_as_in_scripts || self.read_move(typed).is_some() {
            return Ok(Vec::new());
        }

        let fault = match Spelling::new(names).next_moves(&mut Reader::new(&tidy(typed)), 1) {
            Err(NoMove { unknown_peg: Some(peg), .. }) => {
                let written = brief(&peg.to_string().into());
                PegsFault::UnknownPeg { written, names: names.clone(), has_arrow: false }
            }
            _ => PegsFault::NotOneMove { typed: brief(&typed.into()), example: example(names) },
        };
        Err(fault.into())
    }

    fn layout(&self, _: &Value, _: &mut Query) -> Outcome<Option<Layout>> {
        Ok(Some(layout::layout(&self.0)))
    }

    fn gesture(&self, _: &Value, gesture: Gesture, query: &mut Query) -> Outcome<Option<Gestured>> {
        let Gesture::Carry { from, to } = gesture else { return Ok(None) };
        let names = &self.0.rules.names;
        let Some((from, to)) = names.get(from).zip(names.get(to)) else { return Ok(None) };

        let step = Value::from(vec![from.as_str(), to.as_str()]);
        let position = self.play(query, std::slice::from_ref(&step))?;
        Ok(Some(Gestured { text: self.move_text(&step, &mut query.machine.meter), step, position }))
    }

    fn guidance(&self, _: &Value, best: &Value, _: &mut Query) -> Outcome<Option<Guidance>> {
        let rules = &self.0.rules;
        let [from, to] = ends(&rules.names, best, "move")?;
        Ok(Some(Guidance {
            gesture: Gesture::Carry { from: from.into(), to: to.into() },
            text: format!("from {} to {}", rules.name(from), rules.name(to)),
            reason: None,
        }))
    }

    fn moves(&self, _: &mut Query) -> Outcome<Vec<Value>> {
        Ok(self.0.moves().map(|step| move_value(&self.0.rules, step)).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        let mut pegs = Pegs::clone(&self.0);
        for (index, written) in moves.iter().enumerate() {
            query.machine.meter.poll()?;
            let step = WrittenMove::read(&pegs.rules.names, written, &mut query.machine.meter)
                .map_err(|fault| fault.at_item(index))?;
            if let Attempt::Illegal(rule) = step.attempt(&mut pegs) {
                return Err(IllegalMove::at(index, rule));
            }
        }
        Ok(Self::value(pegs))
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        let Some(mut plan) = self.plan(query)? else { return Ok(Value::None) };

        let meter = &mut query.budget.meter();
        if plan.basis == Basis::Conjecture && self.method(query)? == Method::Auto {
            plan = pegs::solve(&self.0, Method::Search, meter)?.plan().unwrap_or(plan);
        }
        let first = plan.moves_from(&UBig::ZERO, meter)?.next();
        Ok(first.map(|step| move_value(&self.0.rules, step)).into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        answers::judge(&self.0, answer, &mut query.budget.meter())
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        Ok(match pegs::solve(&self.0, self.method(query)?, &mut query.budget.meter())? {
            Answer::Plan(plan) => reasons::why_shortest(&plan),
            Answer::Impossible(obstacle) => reasons::why_unsolvable(&self.0.rules, &obstacle),
        })
    }

    fn distance(&self, query: &mut Query) -> Outcome<Value> {
        Ok(pegs::distance(&self.0, self.method(query)?, &mut query.budget.meter())?.into())
    }

    fn layers(&self, query: &mut Query) -> Outcome<Vec<u64>> {
        Ok(pegs::layers(&self.0, &mut query.budget.meter())?)
    }

    fn state_graph(&self, query: &mut Query) -> Outcome<Value> {
        let meter = &mut query.budget.meter();
        let graph = pegs::graph(&self.0, meter)?;
        let figure = figures::pegs::graph(&self.0, &graph, meter)?;

        let mut nodes = Vec::new();
        for stacks in graph.positions {
            meter.poll()?;
            nodes.push(stacks_value(&self.0.rules, &stacks));
        }
        let subject = format!("positions of {}", self.describe());
        Ok(Value::object(GraphValue::new(subject, figure, nodes)))
    }
}

/// The shortest plans, which are searched for when the first is read.
struct AllPlans {
    pegs: Rc<Pegs>,
    method: Method,
    plans: OnceCell<Plans>,
}

impl AllPlans {
    fn plans(&self, meter: &mut Meter) -> Outcome<&Plans> {
        if let Some(plans) = self.plans.get() {
            return Ok(plans);
        }
        let plans = Plans::of(&self.pegs, self.method, meter)?;
        Ok(self.plans.get_or_init(|| plans))
    }
}

impl Search for Rc<AllPlans> {
    fn start_at(&self, index: &UBig) -> (Cursor, UBig) {
        let all = self.clone();
        by_number(index, move |index, meter| Ok(all.plans(meter)?.nth(index).map(PegsPlan::value)))
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        Ok(self.plans(&mut budget.meter())?.count())
    }
}
