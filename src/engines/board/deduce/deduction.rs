//! What a rule finds, and the sentence that says why.

use itertools::Itertools;

use super::filling::{Filling, Gap, Step};
use crate::engines::board::Cell;
use crate::engines::board::graph::Vertex;
use crate::engines::board::problem::Problem;

#[derive(Clone, Copy, Debug)]
pub struct Deduction {
    pub step: Step,
    pub cell: Vertex,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    // Easy.
    LastCell,
    Between,
    OnlyMove {
        from: Step,
    },

    // Medium.
    /// One of the ways holds the number `from`.
    TwoWaysIn {
        from: Step,
    },
    ShortGap,

    // Hard.
    Reach,
    OnlyNumber,
    DeadEnd,
    /// Like `TwoWaysIn`, where the numbers on both sides of `from` are missing.
    WhichSide {
        from: Step,
    },
}

/// A deduction as people read it.
#[derive(Clone, Debug)]
pub struct Explained {
    /// From 1.
    pub number: usize,
    pub cell: Cell,
    pub rule: &'static str,
    pub reason: String,
}

impl Rule {
    fn name(self) -> &'static str {
        match self {
            Self::LastCell => "last cell",
            Self::Between => "between",
            Self::OnlyMove { .. } => "only move",
            Self::TwoWaysIn { .. } => "two ways in",
            Self::ShortGap => "short gap",
            Self::Reach => "reach",
            Self::OnlyNumber => "only number",
            Self::DeadEnd => "dead end",
            Self::WhichSide { .. } => "which side",
        }
    }
}

impl Deduction {
    /// `filling` is that from which it was deduced.
    pub fn explain(self, problem: &Problem, filling: &Filling) -> Explained {
        let wording = Wording { problem, filling, deduction: self };
        Explained {
            number: self.step + 1,
            cell: problem.cells[self.cell as usize],
            rule: self.rule.name(),
            reason: format!(
                "{} goes on {}: {}.",
                self.step + 1,
                wording.name(self.cell),
                wording.why()
            ),
        }
    }
}

struct Wording<'a> {
    problem: &'a Problem,
    filling: &'a Filling<'a>,
    deduction: Deduction,
}

impl Wording<'_> {
    fn why(&self) -> String {
        let Deduction { step, rule, .. } = self.deduction;
        let number = step + 1;
        match rule {
            Rule::LastCell => "it is the last empty cell".to_owned(),
            Rule::Between => format!(
                "it is the only empty cell that is a move from both {} and {}",
                self.placed(step - 1),
                self.placed(step + 1)
            ),
            Rule::OnlyMove { from } => {
                format!("it is the only empty cell that is a move from {}", self.placed(from))
            }
            Rule::TwoWaysIn { from } => format!("{}, so {}", self.two_ways(), self.side_of(from)),
            Rule::ShortGap | Rule::Reach => {
                format!("through empty cells, no other cell can be {}", self.distances(step))
            }
            Rule::OnlyNumber => format!(
                "this cell needs a number, and no other missing one can get there through empty \
                 cells, while {number} is {}",
                self.distances(step)
            ),
            Rule::DeadEnd => format!(
                "its only way in is {}, so it is 1 or {}, but {}",
                self.ways(),
                self.filling.len(),
                self.other_end()
            ),
            Rule::WhichSide { from } => format!(
                "{}, so it is {from} or {}, but {}",
                self.two_ways(),
                from + 2,
                self.out_of_reach(2 * from - step)
            ),
        }
    }

    fn name(&self, cell: Vertex) -> String {
        self.problem.board.name(self.problem.cells[cell as usize])
    }

    /// Such as "12 on c3".
    fn placed(&self, step: Step) -> String {
        let cell = self.filling.cell(step).expect("a rule argues from placed numbers");
        format!("{} on {}", step + 1, self.name(cell))
    }

    fn ways(&self) -> String {
        let way = |cell: Vertex| match self.filling.step(cell) {
            Some(step) => format!("{} (which has {})", self.name(cell), step + 1),
            None => self.name(cell),
        };
        self.filling.ways_in(self.deduction.cell).map(way).join(" and ")
    }

    /// Why the tour uses both ways.
    fn two_ways(&self) -> String {
        let ends = [0, self.filling.len() - 1];
        let missing_ends = ends.into_iter().filter(|&end| self.filling.cell(end).is_none());
        let ways = format!("its only two ways in are {}", self.ways());
        match missing_ends.map(|end| end + 1).join(" and ") {
            none if none.is_empty() => ways,
            numbers => format!("{ways}, and {numbers} cannot reach it to end the tour there"),
        }
    }

    /// Why the cell is on this side of the number `from`, and not on the other.
    fn side_of(&self, from: Step) -> String {
        let step = self.deduction.step;
        let number = from + 1;
        match self.filling.beside(from).find(|&side| side != step) {
            Some(side) if self.filling.cell(side).is_some() => {
                format!("it comes next to {number}, and {} is placed already", side + 1)
            }
            Some(_) => format!("it comes between {step} and {}", step + 2),
            None => format!("it comes next to {number}"),
        }
    }

    /// Such as "3 moves after 12 on c3 and 1 move before 16 on e5".
    fn distances(&self, step: Step) -> String {
        let Gap { before, after, .. } = self.filling.gap_of(step);
        let distance = |(known, word): (Option<Step>, &str)| {
            let moves = step.abs_diff(known?);
            let unit = if moves == 1 { "move" } else { "moves" };
            Some(format!("{moves} {unit} {word} {}", self.placed(known?)))
        };
        [(before, "after"), (after, "before")].into_iter().filter_map(distance).join(" and ")
    }

    fn out_of_reach(&self, step: Step) -> String {
        format!("not {}, since it cannot be {}", step + 1, self.distances(step))
    }

    fn other_end(&self) -> String {
        let other = self.filling.len() - 1 - self.deduction.step;
        match self.filling.cell(other) {
            Some(_) => format!("{} is placed already", other + 1),
            None => self.out_of_reach(other),
        }
    }
}
