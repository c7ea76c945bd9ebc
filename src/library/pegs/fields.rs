//! The fields of `pegs`, checked and made into a puzzle.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::discs::{WrittenDisc, WrittenStacks};
use super::faults::PegsFault;
use super::moves::ends;
use super::names::{self, find_peg, name_text};
use super::stacks::{gathered, place, same_discs};
use crate::engines::pegs::{MAX_DISCS, Peg, Pegs, Routes, Rules, Stacking, Stacks};
use crate::library::prelude::*;
use crate::runtime::builtins::choose;

const FIRST_PEG: Peg = 0;

choices!(Stacking, "stacking rule", {
    "size" => Stacking::Size,
    "colour" => Stacking::Colour,
    "magnetic" => Stacking::Magnetic,
    "free" => Stacking::Free,
});

/// Whether there is a route from one peg to another, among so many.
type RouteTest = fn(from: usize, to: usize, count: usize) -> bool;

/// In the order of the choices of [`WrittenRoutes`].
const NAMED_ROUTES: [RouteTest; 4] = [
    |_, _, _| true,
    |from, to, count| to == (from + 1) % count,
    |from, to, _| from.abs_diff(to) == 1,
    |from, to, _| from == 0 || to == 0,
];

#[derive(Clone)]
pub struct WrittenRoutes(Value);

impl FromValue for WrittenRoutes {
    const CHOICES: &'static [&'static str] = &["any", "cyclic", "linear", "star"];

    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        Ok(Self(value))
    }
}

options!(
    pub struct PegsFields {
        /// The number of pegs, named A, B, C and so on; by default as many as there are stacks, or
        /// else 3.
        count: Option<Count>,
        /// The height of a tower.
        discs: Option<Count>,
        /// The peg that the tower starts on; by default the first.
        from: Option<Value>,
        /// The peg that all discs must reach; by default the last.
        to: Option<Value>,
        /// A list of stacks, bottom first, or a map from peg names to stacks. A disc is a size or a
        /// string such as "3r".
        pub start: Option<WrittenStacks>,
        /// The position to reach, written like `start`.
        goal: Option<WrittenStacks>,
        /// Where a disc may go: a name, or a list of `[from, to]`.
        routes: Option<WrittenRoutes>,
        /// On which discs a disc may lie.
        pub stacking: Option<Stacking>,
        /// The most discs on a peg: one number, a list, or a map from peg names.
        capacity: Option<Value>,
    }
);

impl PegsFields {
    /// `count` is the argument without a name.
    pub fn pegs(mut self, count: Option<Count>, meter: &mut Meter) -> Outcome<Pegs> {
        self.refuse_clashes(count)?;
        let names = self.names(count.or(self.count))?;
        let from = named_peg(&names, &self.from, "from")?.unwrap_or(FIRST_PEG);
        let to = named_peg(&names, &self.to, "to")?.unwrap_or((names.len() - 1) as Peg);

        // A start without discs only names the pegs for a tower.
        let written =
            self.start.take().filter(|start| self.discs.is_none() || start.disc_count() > 0);
        let start_field = if written.is_some() { "start" } else { "discs" };
        let start = match (written, self.discs) {
            (Some(start), _) => start,
            (None, Some(Count(height))) => {
                tower(height, &names[usize::from(from)], self.stacking())?
            }
            (None, None) => return Err(PegsFault::NoDiscs { pegs: names.len() }.into()),
        };

        let rules = self.rules(names, &start, meter)?;
        let stacks = place(&rules, &start).map_err(|fault| fault.at(start_field))?;
        let goal = match &self.goal {
            Some(goal) => written_goal(&rules, &stacks, goal).map_err(|fault| fault.at("goal"))?,
            None => gathered(&rules, &stacks, to)?,
        };
        Ok(Pegs { rules: Rc::new(rules), stacks, goal: Rc::new(goal) })
    }

    /// These fields, and the other's where these are not given.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            count: self.count.or(other.count),
            discs: self.discs.or(other.discs),
            from: self.from.as_ref().or(other.from.as_ref()).cloned(),
            to: self.to.as_ref().or(other.to.as_ref()).cloned(),
            start: self.start.as_ref().or(other.start.as_ref()).cloned(),
            goal: self.goal.as_ref().or(other.goal.as_ref()).cloned(),
            routes: self.routes.as_ref().or(other.routes.as_ref()).cloned(),
            stacking: self.stacking.or(other.stacking),
            capacity: self.capacity.as_ref().or(other.capacity.as_ref()).cloned(),
        }
    }

    fn stacking(&self) -> Stacking {
        self.stacking.unwrap_or(Stacking::Size)
    }

    fn refuse_clashes(&self, count: Option<Count>) -> Outcome<()> {
        let refuse = |fault: PegsFault, field: &str| Err(Fault::from(fault).at(field));
        if count.is_some() && self.count.is_some() {
            return refuse(PegsFault::CountTwice, "count");
        }

        let height = self.start.as_ref().map(WrittenStacks::disc_count);
        if let Some(height @ 1..) = height {
            if self.discs.is_some_and(|discs| discs.0 != height) {
                return refuse(PegsFault::OtherHeight { height }, "discs");
            }
            if self.from.is_some() {
                return refuse(PegsFault::FromBesideStart, "from");
            }
        }

        if self.goal.is_some() && self.to.is_some() {
            return refuse(PegsFault::ToBesideGoal, "to");
        }
        Ok(())
    }

    /// Without a count, there are as many as the stacks in a list, or as the names imply.
    fn names(&self, count: Option<Count>) -> Outcome<Vec<String>> {
        let in_start = self.start.iter().flat_map(|start| start.names.iter().flatten());
        let own = in_start.map(|name| name_text(name).into_owned()).collect_vec();
        let in_goal = self.goal.iter().flat_map(|goal| goal.names.iter().flatten()).chain(&self.to);
        let listed = self.start.iter().chain(&self.goal).find(|written| written.names.is_none());

        let count = match (count, listed) {
            (Some(Count(count)), _) => count,
            (None, Some(listed)) => listed.stacks.len(),
            (None, None) => names::implied_count(&own, in_goal.filter_map(Value::as_str)),
        };
        names::complete(own, count)
    }

    fn rules(
        &mut self,
        names: Vec<String>,
        start: &WrittenStacks,
        meter: &mut Meter,
    ) -> Outcome<Rules> {
        let stacking = self.stacking();
        let colours = colours([Some(start), self.goal.as_ref()], stacking)?;
        let routes =
            routes(self.routes.take(), &names, meter).map_err(|fault| fault.at("routes"))?;
        let capacity = self.capacity.take().map(|value| capacity(value, &names, meter));
        let capacity = capacity.transpose().map_err(|fault| fault.at("capacity"))?;
        Ok(Rules { colours, routes, capacity, names, stacking })
    }
}

/// The peg in a field, if that is given.
fn named_peg(names: &[String], name: &Option<Value>, field: &str) -> Outcome<Option<Peg>> {
    name.as_ref().map(|name| find_peg(names, name)).transpose().map_err(|fault| fault.at(field))
}

fn written_goal(rules: &Rules, start: &Stacks, written: &WrittenStacks) -> Outcome<Stacks> {
    let goal = place(rules, written)?;
    same_discs(rules, start, written)?;
    Ok(goal)
}

/// Where the rule needs colours, the discs get them.
fn tower(height: usize, peg: &str, stacking: Stacking) -> Outcome<WrittenStacks> {
    if height > MAX_DISCS {
        return Err(Fault::from(PegsFault::TooManyDiscs).at("discs"));
    }
    let disc = |size: u64| {
        let colour = match stacking {
            Stacking::Magnetic => "n",
            Stacking::Colour => ["b", "r"][size as usize % 2],
            Stacking::Size | Stacking::Free => "",
        };
        WrittenDisc { size, colour: colour.to_owned() }
    };
    Ok(WrittenStacks {
        names: Some(vec![peg.into()]),
        stacks: vec![(1..=height as u64).rev().map(disc).collect()],
    })
}

/// In order, beginning with the empty string for no colour.
fn colours(written: [Option<&WrittenStacks>; 2], stacking: Stacking) -> Outcome<Vec<String>> {
    const MOST: usize = 250;
    if stacking == Stacking::Magnetic {
        return Ok(["", "n", "s"].map(String::from).into());
    }
    let used = written
        .into_iter()
        .flatten()
        .flat_map(|written| written.stacks.iter().flatten())
        .map(|disc| &*disc.colour);
    let colours = used.chain([""]).sorted().dedup().map(String::from).collect_vec();
    if colours.len() > MOST + 1 {
        return Err(PegsFault::TooManyColours { most: MOST }.into());
    }
    Ok(colours)
}

fn routes(written: Option<WrittenRoutes>, names: &[String], meter: &mut Meter) -> Outcome<Routes> {
    let count = names.len();
    let value = written.map_or_else(|| "any".into(), |routes| routes.0);
    if !value.is_listlike() {
        let is_route = NAMED_ROUTES[choose(&value, "set of routes", WrittenRoutes::CHOICES)?];
        return Ok(Routes::new(count, |from, to| is_route(from, to, count)));
    }

    let mut open = FxHashSet::default();
    for (index, route) in Vec::<Value>::from_value(value, meter)?.iter().enumerate() {
        let [from, to] = ends(names, route, "route").map_err(|fault| fault.at_item(index))?;
        if from == to {
            return Err(Fault::from(PegsFault::RouteToItself).at_item(index));
        }
        open.insert([from, to].map(usize::from));
    }
    Ok(Routes::new(count, |from, to| open.contains(&[from, to])))
}

fn capacity(value: Value, names: &[String], meter: &mut Meter) -> Outcome<Vec<usize>> {
    if let Value::Map(map) = &value {
        let mut rooms = vec![usize::MAX; names.len()];
        for (index, (name, room)) in map.iter().enumerate() {
            let peg = find_peg(names, name).map_err(|fault| fault.at_item(index))?;
            rooms[usize::from(peg)] =
                Count::from_value(room.clone(), meter).map_err(|fault| fault.at_item(index))?.0;
        }
        return Ok(rooms);
    }

    let rooms = if value.is_listlike() {
        Vec::from_value(value, meter)?
    } else {
        vec![Count::from_value(value, meter)?; names.len()]
    };
    if rooms.len() != names.len() {
        return Err(PegsFault::CapacityCount { numbers: rooms.len(), pegs: names.len() }.into());
    }
    Ok(rooms.into_iter().map(|room| room.0).collect())
}
