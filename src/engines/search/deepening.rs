//! IDA*: a cheapest path, with memory only for the path that is being tried (Korf, 1985).
//!
//! **Idea.** Each pass goes depth first, and turns back where the bound on the cost passes a limit.
//! Raising the limit just to the least bound that passed it would repeat nearly all the work for a
//! few new states if the costs are fractions, or the space is long and thin. So while passes grow
//! slowly, the limit runs ahead by a stride that doubles. A pass that then grows too much is given
//! up, and the stride shrinks, much as in Helmert et al., "Iterative budgeted exponential search".
//!
//! **Invariant.** No path is cheaper than `floor`, unless it is `best`. A path that is found ahead
//! of the floor is only a candidate, until a whole pass has found no cheaper one.

use crate::budget::{Meter, Stop};

/// A pass should take this many times the work of the one before.
const LEAST_GROWTH: u64 = 2;
const AMPLE_GROWTH: u64 = 4;
const MOST_GROWTH: u64 = 8;

/// A space whose states are never numbered or stored. It keeps the set of those on the path.
pub trait Deepening {
    type State: Clone;
    /// The default is zero.
    type Cost: Clone + Default + Ord;
    type Error: From<Stop>;

    fn successors(&mut self, state: &Self::State) -> Result<Vec<Self::State>, Self::Error>;

    fn is_goal(&mut self, state: &Self::State) -> Result<bool, Self::Error>;

    /// The cost after one more move, which must be higher.
    fn extend(
        &mut self,
        cost: &Self::Cost,
        from: &Self::State,
        to: &Self::State,
    ) -> Result<Self::Cost, Self::Error>;

    /// No goal can be reached for less, by way of a state that has cost so much.
    fn bound(&mut self, cost: &Self::Cost, state: &Self::State) -> Result<Self::Cost, Self::Error>;

    /// Whether a cost is no higher than another, but for rounding.
    fn is_within(cost: &Self::Cost, limit: &Self::Cost) -> bool;

    /// A float that never falls as the cost rises. Only the speed depends on its precision.
    fn measure(cost: &Self::Cost) -> f64;

    fn is_on_path(&mut self, state: &Self::State) -> Result<bool, Self::Error>;

    fn enter(&mut self, state: &Self::State) -> Result<(), Self::Error>;

    /// For the state that was entered last.
    fn leave(&mut self, state: &Self::State) -> Result<(), Self::Error>;
}

struct Search<'a, S: Deepening> {
    space: &'a mut S,
    path: Vec<Step<S>>,
    floor: S::Cost,
    /// The cheapest path so far, with its cost.
    best: Option<(S::Cost, Vec<S::State>)>,
}

struct Step<S: Deepening> {
    state: S::State,
    cost: S::Cost,
    untried: std::vec::IntoIter<S::State>,
}

/// A state, with the cost of the path to it.
type Reached<S> = (<S as Deepening>::State, <S as Deepening>::Cost);

enum Pass<C> {
    /// `best` is the answer, even if it is `None`.
    Conclusive,
    /// Any cheaper path costs at least `floor`.
    Complete {
        floor: C,
        work: u64,
    },
    GivenUp,
}

/// The states from the start to a goal. No path visits a state twice, so in a finite space the
/// search ends.
pub fn deepening<S: Deepening>(
    space: &mut S,
    start: &S::State,
    meter: &mut Meter,
) -> Result<Option<Vec<S::State>>, S::Error> {
    if space.is_goal(start)? {
        return Ok(Some(vec![start.clone()]));
    }
    let floor = space.bound(&S::Cost::default(), start)?;
    let mut search = Search { space, path: Vec::new(), floor, best: None };

    let mut stride = 0.0_f64;
    let mut last_work = 0;
    loop {
        match search.pass(start, stride, MOST_GROWTH * last_work, meter)? {
            Pass::Conclusive => return Ok(search.best.map(|(_, states)| states)),
            Pass::GivenUp => stride /= 4.0,
            Pass::Complete { floor, work } => {
                if work < LEAST_GROWTH * last_work {
                    let rise = S::measure(&floor) - S::measure(&search.floor);
                    stride = (2.0 * stride).max(rise).min(f64::MAX);
                } else if work >= AMPLE_GROWTH * last_work {
                    stride /= 2.0;
                }
                search.floor = floor;
                last_work = work;
            }
        }
    }
}

impl<S: Deepening> Search<'_, S> {
    /// Tries the paths whose bounds stay within the floor, or less than `stride` above it. If it
    /// has gone above, it gives up after `most_work` moves.
    fn pass(
        &mut self,
        start: &S::State,
        stride: f64,
        most_work: u64,
        meter: &mut Meter,
    ) -> Result<Pass<S::Cost>, S::Error> {
        let limit = S::measure(&self.floor) + stride;
        let mut least_beyond: Option<S::Cost> = None;
        let mut is_ahead = false;
        let mut work = 0;

        self.descend(start.clone(), S::Cost::default(), meter)?;
        while let Some((state, cost)) = self.next_move(meter)? {
            work += 1;
            if is_ahead && work > most_work {
                while self.retreat()? {}
                return Ok(Pass::GivenUp);
            }

            let bound = self.space.bound(&cost, &state)?;
            if self.is_best_within(&bound) {
                continue;
            }
            let is_on_floor = S::is_within(&bound, &self.floor);
            if !is_on_floor && S::measure(&bound) >= limit {
                least_beyond = least_beyond.into_iter().chain([bound]).min();
                continue;
            }
            is_ahead |= !is_on_floor;

            if !self.space.is_goal(&state)? {
                self.descend(state, cost, meter)?;
                continue;
            }
            self.record(state, cost);
            if self.is_best_within(&self.floor) {
                return Ok(Pass::Conclusive);
            }
        }

        let floor = least_beyond.filter(|least| !self.is_best_within(least));
        Ok(floor.map_or(Pass::Conclusive, |floor| Pass::Complete { floor, work }))
    }

    /// The next state to try that is not on the path. The path then ends before it.
    fn next_move(&mut self, meter: &mut Meter) -> Result<Option<Reached<S>>, S::Error> {
        while let Some(last) = self.path.last_mut() {
            meter.poll()?;
            let Some(state) = last.untried.next() else {
                self.retreat()?;
                continue;
            };
            if !self.space.is_on_path(&state)? {
                let cost = self.space.extend(&last.cost, &last.state, &state)?;
                return Ok(Some((state, cost)));
            }
        }
        Ok(None)
    }

    fn descend(
        &mut self,
        state: S::State,
        cost: S::Cost,
        meter: &mut Meter,
    ) -> Result<(), S::Error> {
        meter.tick()?;
        self.space.enter(&state)?;
        let untried = self.space.successors(&state)?.into_iter();
        self.path.push(Step { state, cost, untried });
        Ok(())
    }

    /// Gives `false` if the path is empty already.
    fn retreat(&mut self) -> Result<bool, S::Error> {
        let Some(last) = self.path.pop() else { return Ok(false) };
        self.space.leave(&last.state).map(|()| true)
    }

    fn record(&mut self, goal: S::State, cost: S::Cost) {
        let states = self.path.iter().map(|step| step.state.clone()).chain([goal]);
        self.best = Some((cost, states.collect()));
    }

    fn is_best_within(&self, limit: &S::Cost) -> bool {
        self.best.as_ref().is_some_and(|(cost, _)| S::is_within(cost, limit))
    }
}
