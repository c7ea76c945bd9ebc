//! Chooses between formula and search.

use std::rc::Rc;

use dashu_int::UBig;

use super::classic::{Binary, Iterative};
use super::errors::Need;
use super::recursion::{Recursion, Unfolding};
use super::space::{PegSpace, hop};
use super::three::Three;
use super::towers::Tower;
use super::{Basis, Hop, Move, Peg, Pegs, Plain, Plan, searches};
use crate::budget::{Meter, Stop};
use crate::engines::search::{self, Paths};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Auto,
    Recursive,
    Iterative,
    Binary,
    FrameStewart,
    Search,
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The routes do not let this disc get from its peg to its goal.
    Stranded(Move),
    /// There is none even for so many of the largest discs alone.
    Largest(usize),
    Exhausted,
}

/// What solving a puzzle gives.
pub enum Answer {
    Plan(Plan),
    Impossible(Obstacle),
}

impl Answer {
    pub fn plan(self) -> Option<Plan> {
        match self {
            Self::Plan(plan) => Some(plan),
            Self::Impossible(_) => None,
        }
    }

    /// The result of a complete search, or of a formula that stands for one.
    fn complete(plan: Option<Plan>) -> Self {
        plan.map_or(Self::Impossible(Obstacle::Exhausted), Self::Plan)
    }

    fn is_conjecture(&self) -> bool {
        matches!(self, Self::Plan(plan) if plan.basis == Basis::Conjecture)
    }
}

/// What the method needs, if the puzzle lacks it.
pub fn misfit(pegs: &Pegs, method: Method) -> Option<Need> {
    let plain = Plain::of(pegs).map(Plain::trimmed);
    let count = pegs.stacks.len();
    let is_transfer = plain
        .as_ref()
        .is_some_and(|plain| plain.discs.is_empty() || plain.free_transfer().is_some());
    let is_tower = (is_transfer && count >= 3) || plain.as_ref().and_then(Tower::of).is_some();

    match method {
        Method::Recursive if plain.is_none() || count != 3 => Some(Need::PlainDiscsOnThreePegs),
        Method::Iterative | Method::Binary if !is_transfer || count != 3 => {
            Some(Need::ClassicTower)
        }
        Method::FrameStewart if !is_tower => Some(Need::FreeOrStarTower),
        _ => None,
    }
}

pub fn is_always_solvable(pegs: &Pegs) -> bool {
    pegs.rules.routes.join_all_positions() && Plain::of(pegs).is_some()
}

/// The method must fit.
pub fn solve(pegs: &Pegs, method: Method, meter: &mut Meter) -> Result<Answer, Stop> {
    meter.budget().set_method("search");
    let Some(plain) = moving_discs(pegs) else {
        let hops =
            if pegs.is_solved() { Some(Vec::new()) } else { searches::any_rules(pegs, meter)? };
        return Ok(searched(pegs, hops));
    };
    if let Some(obstacle) = obstacle(&plain, meter)? {
        return Ok(Answer::Impossible(obstacle));
    }

    match by_formula(pegs, &plain, method, meter)? {
        Some(answer) if answer.is_conjecture() && method == Method::Auto => {
            Ok(by_small_search(pegs, &plain, meter)?.unwrap_or(answer))
        }
        Some(answer) => Ok(answer),
        None => Ok(searched(pegs, searches::plain_plan(&plain, usize::MAX, meter)?)),
    }
}

/// Always proved.
pub fn distance(pegs: &Pegs, method: Method, meter: &mut Meter) -> Result<Option<UBig>, Stop> {
    meter.budget().set_method("search");
    let Some(plain) = moving_discs(pegs) else {
        return Ok(searches::any_distance(pegs, meter)?.map(UBig::from));
    };
    if let Some(answer) = by_formula(pegs, &plain, method, meter)?
        && !answer.is_conjecture()
    {
        return Ok(answer.plan().map(|plan| plan.length));
    }

    meter.budget().set_method("search");
    if obstacle(&plain, meter)?.is_some() {
        return Ok(None);
    }
    Ok(searches::plain_distance(&plain, meter)?.map(UBig::from))
}

/// The discs that a shortest plan may move, if the puzzle is plain and there are any.
fn moving_discs(pegs: &Pegs) -> Option<Plain> {
    Plain::of(pegs).map(Plain::trimmed).filter(|plain| !plain.discs.is_empty())
}

fn searched(pegs: &Pegs, hops: Option<Vec<Hop>>) -> Answer {
    Answer::complete(hops.map(|hops| Plan::listed(pegs, hops)))
}

/// A proved answer in place of a conjecture, if the tower is small enough.
fn by_small_search(pegs: &Pegs, plain: &Plain, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
    let Some(allowance) = Tower::of(plain).and_then(|tower| tower.search_allowance()) else {
        return Ok(None);
    };
    match searches::plain_plan(plain, allowance, meter) {
        Err(Stop::GaveUp(_) | Stop::Memory(_) | Stop::Limit(_)) => Ok(None),
        found => {
            meter.budget().set_method("search");
            Ok(Some(searched(pegs, found?)))
        }
    }
}

/// `None` if no formula applies.
fn by_formula(
    pegs: &Pegs,
    plain: &Plain,
    method: Method,
    meter: &mut Meter,
) -> Result<Option<Answer>, Stop> {
    let count = pegs.stacks.len();
    if method == Method::Search || count < 3 {
        return Ok(None);
    }
    if count == 3 && method != Method::FrameStewart {
        let three = Rc::new(Three::new(plain.clone(), meter)?);
        let recursion = Box::new(Recursion(three.clone(), three.whole(UBig::ZERO)));
        let (name, steps): (_, Box<dyn Unfolding>) = match (method, plain.free_transfer()) {
            (Method::Iterative, Some(hop)) => ("iterative", Box::new(Iterative(hop, recursion))),
            (Method::Binary, Some(hop)) => ("binary", Box::new(Binary(hop, recursion))),
            (Method::Recursive, _) => ("recursive", recursion),
            _ => ("closed form", recursion),
        };
        meter.budget().set_method(name);
        let plan = three
            .length
            .clone()
            .map(|length| Plan::derived(pegs, plain.clone(), steps, length, Basis::ThreePegs));
        return Ok(Some(Answer::complete(plan)));
    }
    let Some(tower) = Tower::of(plain) else { return Ok(None) };
    Ok(Some(Answer::Plan(tower.plan(pegs, meter)?)))
}

/// Leaving discs out keeps a plan legal, so a few of them can show that there is none.
fn obstacle(plain: &Plain, meter: &mut Meter) -> Result<Option<Obstacle>, Stop> {
    const MOST_POSITIONS: usize = 100_000;
    let routes = &plain.rules.routes;
    let discs = plain.discs.len();
    if routes.join_all_positions() {
        return Ok(None);
    }
    let mut moves = (0..discs).rev().map(|disc| Move {
        disc: plain.discs[disc],
        from: plain.start[disc],
        to: plain.goal[disc],
    });
    let reach: Vec<Vec<Peg>> = (0..routes.pegs() as Peg).map(|peg| routes.reach(peg)).collect();
    if let Some(stranded) = moves.find(|step| !reach[usize::from(step.from)].contains(&step.to)) {
        return Ok(Some(Obstacle::Stranded(stranded)));
    }
    for count in 2..discs.min(MOST_POSITIONS.ilog(routes.pegs().max(2)) as usize + 1) {
        if searches::any_rules(&plain.largest(count).pegs(), meter)?.is_none() {
            return Ok(Some(Obstacle::Largest(count)));
        }
    }
    Ok(None)
}

/// All the shortest plans.
pub struct Plans {
    start: Pegs,
    source: Source,
}

enum Source {
    Three(Rc<Three>),
    Searched(Paths),
}

impl Plans {
    pub fn of(pegs: &Pegs, method: Method, meter: &mut Meter) -> Result<Self, Stop> {
        meter.budget().set_method("search");
        let source = match Plain::of(pegs).map(Plain::trimmed) {
            Some(plain) if pegs.stacks.len() == 3 && method != Method::Search => {
                meter.budget().set_method("closed form");
                let three = Three::new(plain, meter)?;
                three.reserve_counts(meter)?;
                Source::Three(Rc::new(three))
            }
            Some(plain) if obstacle(&plain, meter)?.is_some() => Source::Searched(Paths::default()),
            plain => {
                let space = PegSpace::new(
                    &plain.map_or_else(|| pegs.clone(), |plain| plain.pegs()),
                    meter,
                )?;
                let spaces = &mut space.both_ways(&pegs.rules.routes);
                Source::Searched(search::all_between(spaces, [&space.start, &space.goal], meter)?)
            }
        };
        Ok(Self { start: pegs.clone(), source })
    }

    pub fn count(&self) -> UBig {
        match &self.source {
            Source::Three(three) => three.count(),
            Source::Searched(paths) => paths.count(),
        }
    }

    pub fn nth(&self, index: &UBig) -> Option<Plan> {
        match &self.source {
            Source::Three(three) => {
                let length = three.length.clone().filter(|_| *index < three.count())?;
                let steps = Box::new(Recursion(three.clone(), three.whole(index.clone())));
                let plan = Plan::derived(
                    &self.start,
                    three.plain.clone(),
                    steps,
                    length,
                    Basis::ThreePegs,
                );
                Some(plan.numbered(index.clone()))
            }
            Source::Searched(paths) => {
                let hops = paths
                    .nth(index)?
                    .into_iter()
                    .map(|link| hop(paths.states.get(link.from), paths.states.get(link.to)));
                Some(Plan::listed(&self.start, hops))
            }
        }
    }
}
