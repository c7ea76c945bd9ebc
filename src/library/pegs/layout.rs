//! Pegs, disc by disc, for a front end that takes moves from a pointer.

use crate::engines::pegs::{Peg, Pegs, Stacking};
use crate::library::puzzles::layout::{DiscLayout, Layout, PegLayout, PegsLayout};
use crate::picture::{Stack, figures};

const MOST_DISCS: usize = 64;
const MOST_PEGS: usize = 32;

pub fn layout(pegs: &Pegs) -> Layout {
    let rules = &pegs.rules;
    let count = pegs.stacks.len();
    if pegs.discs() > MOST_DISCS || count > MOST_PEGS {
        return Layout::TooLarge;
    }

    let pegs_where =
        |fits: &dyn Fn(Peg) -> bool| (0..count).filter(|&to| fits(to as Peg)).collect();
    let [stacks, goal] = figures::pegs::stacks_and_goal(pegs);
    let peg = |((stack, goal), from): ((Stack, Stack), Peg)| PegLayout {
        discs: discs(&stack),
        goal: discs(&goal),
        name: stack.name,
        capacity: stack.capacity,
        routes: pegs_where(&|to| rules.routes.allows(from, to)),
        targets: pegs_where(&|to| pegs.legal_move([from, to]).is_ok()),
    };
    Layout::Pegs(PegsLayout {
        pegs: stacks.into_iter().zip(goal).zip(0..).map(peg).collect(),
        rule: rule(rules.stacking),
    })
}

fn discs(stack: &Stack) -> Vec<DiscLayout> {
    let discs = stack.discs.iter();
    discs
        .map(|disc| DiscLayout {
            label: disc.label.clone(),
            width: disc.width,
            colour: disc.hue.rgb(),
        })
        .collect()
}

fn rule(stacking: Stacking) -> &'static str {
    match stacking {
        Stacking::Size => "No disc may lie on a smaller one.",
        Stacking::Colour => "No disc may lie on a smaller one, or on one of its own colour.",
        Stacking::Magnetic => {
            "No disc may lie on a smaller one. A disc turns over as it moves, and must then show \
             the same pole, n or s, as the disc below it."
        }
        Stacking::Free => "Any disc may lie on any other.",
    }
}
