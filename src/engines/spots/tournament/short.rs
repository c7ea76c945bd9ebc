//! A move that names only its two ends, such as `1 2`.

use std::ops::ControlFlow;

use super::Written;
use super::read::broken_rule;
use super::readings::{one_for_each_game, places};
use crate::budget::{Meter, Stop};
use crate::engines::spots::game::Game;
use crate::engines::spots::plain::Line;
use crate::engines::spots::text::BrokenRule;

/// A line for each different game that joining these two spots can give.
pub fn lines_between(game: &Game, ends: [u32; 2], meter: &mut Meter) -> Result<Vec<Line>, Stop> {
    let position = &game.position;
    let mut lines = Vec::new();
    for (region, corners) in places(position, &Written { ends, ..Written::default() }) {
        let flow = position.for_each_line_between(region, corners, |line| {
            lines.push(line.clone());
            meter.poll().map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(()), Err)?;
    }
    one_for_each_game(position, lines, meter)
}

/// Why there is no such line.
pub fn why_no_line(game: &Game, ends: [u32; 2]) -> BrokenRule {
    broken_rule(game, &Written { ends, ..Written::default() })
}
