//! A plan's stored steps, in the order in which they are made.
//!
//! The meeting's jobs are independent, and each has one pattern of each side. Following patterns
//! backwards from some jobs tells which groups of the last layers they need. A *pass* makes only
//! those groups, and then does those jobs.
//!
//! Far from the meeting nearly every group is needed by every pass. So those steps, the
//! *approach*, are made once and in full. Only the last steps, the *legs*, are made in each pass.
//! The approach ends either on the trunk, or on both sides:
//!
//! ```text
//!                         .--- leg of side 0 ---.
//! --- approach ---+- leg -+                      meeting
//!     (both on the trunk) '--- leg of side 1 ---'
//!
//!                 .- approach -+- leg of side 0 -.
//! --- approach ---+                               meeting
//!     (the trunk) '- approach -+- leg of side 1 -'
//! ```

use super::plan::Plan;
use super::step::Step;
use crate::budget::Stop;

/// The most steps in a leg, for each slot. By then the frontier has changed all its vertices a few
/// times over, and the jobs say little about which groups are needed.
const LEG_STEPS_PER_SLOT: usize = 3;

pub struct Route<'a> {
    pub approach: Vec<Move<'a>>,
    pub legs: Vec<Move<'a>>,
}

/// One step, and where it is made.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub lane: Lane,
    /// That step, and those that follow it in the lane.
    pub ahead: &'a [Step],
}

#[derive(Clone, Copy)]
pub enum Lane {
    Trunk,
    Side(usize),
}

/// What the two sides have come to: one thing while they are on the trunk, and then two.
#[derive(Clone)]
pub struct Sides<T>(pub Vec<T>);

impl<'a> Route<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let longest_leg = LEG_STEPS_PER_SLOT * plan.slots;
        let legs_reach_the_trunk = plan.sides.iter().all(|side| side.stored.len() <= longest_leg);
        let lanes = [
            (Lane::Trunk, &plan.trunk, if legs_reach_the_trunk { longest_leg } else { 0 }),
            (Lane::Side(1), &plan.sides[1].stored, longest_leg),
            (Lane::Side(0), &plan.sides[0].stored, longest_leg),
        ];

        let mut route = Self { approach: Vec::new(), legs: Vec::new() };
        for (lane, steps, leg_length) in lanes {
            for ahead in (0..steps.len()).map(|index| &steps[index..]) {
                let part =
                    if ahead.len() > leg_length { &mut route.approach } else { &mut route.legs };
                part.push(Move { lane, ahead });
            }
        }
        route
    }
}

impl<'a> Move<'a> {
    pub fn step(self) -> &'a Step {
        &self.ahead[0]
    }
}

impl<T: Clone> Sides<T> {
    pub fn get(&self, side: usize) -> &T {
        &self.0[side % self.0.len()]
    }

    pub fn are_together(&self) -> bool {
        self.0.len() == 1
    }

    /// Replaces what one lane has. The sides part if they must. After an error they are of no use.
    pub fn change(
        &mut self,
        lane: Lane,
        change: impl FnOnce(T) -> Result<T, Stop>,
    ) -> Result<(), Stop> {
        let index = match lane {
            Lane::Trunk => 0,
            Lane::Side(side) => {
                if self.are_together() {
                    self.0.extend_from_within(..);
                }
                side
            }
        };
        let changed = change(self.0.remove(index))?;
        self.0.insert(index, changed);
        Ok(())
    }
}
