//! Works out a couple's prospect from its options', and picks the option to work on.
//!
//! A couple is won if some option is lost, and lost if all are won. So:
//!
//! ```text
//! proof(couple)    = the least disproof(option)
//! disproof(couple) = the sum of proof(option), times the doubt that the couple is lost
//! ```
//!
//! The best option is the one of least cost, which is its disproof number times its bias. It is
//! searched until the couple would reach one of its own thresholds, or until the second best has
//! clearly become cheaper.
//!
//! Say that two options have disproof numbers 100 and 200, and bias 1. The couple's proof number is
//! 100, and the first option gets a disproof threshold of 200 × 1.14 = 228. Without that margin,
//! the search would keep switching between two options that are about as good.

use super::expansion::Expansion;
use super::node::{Couple, Outcome};
use super::numbers::{ProofNumbers, Prospect, doubt};
use super::rating::{Candidate, OpenOption, Purpose, Rater, Rating, Step};
use super::table::Table;
use crate::common::order::Ordered;

/// How far an option may fall behind the second best before the search turns away.
const ONE_PLUS_EPSILON: f32 = 1.14;
/// A threshold is at least this times its number, so that each visit gets somewhere.
const LEAST_RISE: f32 = 1.01;

/// A product of chances stops here, well above the subnormal floats, which are slow.
const NEGLIGIBLE: f32 = 1e-12;

/// The options of a couple that are not known to be won.
pub struct OpenOptions<'a> {
    rater: Rater<'a>,
    options: Vec<OpenOption>,
    /// That the couple is lost, by its forecast.
    own_chance: f32,
}

/// What its options say of a couple.
pub enum Selection<'a> {
    Settled(Outcome),
    Open(Choice<'a>),
}

#[derive(Clone, Copy)]
pub struct Choice<'a> {
    /// That of the couple.
    pub prospect: Prospect,
    best: Candidate<'a>,
    second_best_cost: f32,
}

impl<'a> OpenOptions<'a> {
    pub fn new(table: &'a Table, couple: Couple<'a>, expansion: &'a Expansion) -> Self {
        let option = |child, heap| OpenOption { child, heap };
        let children = expansion.children.iter();
        let land_moves = children.map(|&child| option(Some(child), couple.heap ^ child.heap));
        let heap_moves = (0..couple.heap).map(|smaller| option(None, smaller));

        let rater = Rater::new(table, couple.node, expansion);
        let own_chance = rater.own_chance(couple.heap);
        Self { rater, options: land_moves.chain(heap_moves).collect(), own_chance }
    }

    /// Rates every option afresh, and forgets those that have turned out to be won.
    pub fn select(&mut self) -> Selection<'a> {
        let mut tally = Tally::new();
        let mut index = 0;
        while let Some(&option) = self.options.get(index) {
            match self.rater.rate(option) {
                Rating::Settled(Outcome::Lost) => return Selection::Settled(Outcome::Won),
                Rating::Settled(Outcome::Won) => {
                    self.options.swap_remove(index);
                }
                Rating::Open(candidate) => {
                    tally.add(candidate);
                    index += 1;
                }
            }
        }
        tally.selection(self.own_chance)
    }

    /// The `best` choice, and then each other option as if all cheaper ones were gone. Those are
    /// rated only if they are asked for.
    pub fn in_order(&self, best: Choice<'a>) -> impl Iterator<Item = Choice<'a>> {
        let others = move || {
            let open = self.options.iter().filter_map(|&option| match self.rater.rate(option) {
                Rating::Open(candidate) if !candidate.step.is(best.step()) => Some(candidate),
                _ => None,
            });
            let open: Vec<_> = open.ordered_by(|a, b| a.cost().total_cmp(&b.cost())).collect();
            let count = open.len();
            let choice = move |index: usize| Choice {
                best: open[index],
                second_best_cost: open.get(index + 1).map_or(f32::INFINITY, Candidate::cost),
                ..best
            };
            (0..count).map(choice)
        };
        std::iter::once(best).chain(std::iter::once_with(others).flatten())
    }
}

/// The open options that have been rated so far.
struct Tally<'a> {
    best: Option<Candidate<'a>>,
    best_cost: f32,
    second_best_cost: f32,
    proof_sum: f32,
    /// That none of them is lost.
    all_won_chance: f32,
}

impl<'a> Tally<'a> {
    #[inline]
    fn new() -> Self {
        Self {
            best: None,
            best_cost: f32::INFINITY,
            second_best_cost: f32::INFINITY,
            proof_sum: 0.0,
            all_won_chance: 1.0,
        }
    }

    #[inline]
    fn add(&mut self, candidate: Candidate<'a>) {
        let Prospect { numbers, chance } = candidate.prospect;
        self.proof_sum += numbers.proof;
        self.all_won_chance = (self.all_won_chance * chance_not_to_refute(chance)).max(NEGLIGIBLE);

        let cost = candidate.cost();
        self.second_best_cost = self.second_best_cost.min(cost.max(self.best_cost));
        if cost < self.best_cost || self.best.is_none() {
            self.best = Some(candidate);
            self.best_cost = cost;
        }
    }

    #[inline]
    fn selection(self, own_chance: f32) -> Selection<'a> {
        // With no option left open, all are won.
        let Some(best) = self.best else { return Selection::Settled(Outcome::Lost) };

        let chance = chance_of_loss(own_chance, self.all_won_chance);
        let disproof = self.proof_sum * doubt(chance);
        let numbers = ProofNumbers { proof: self.best_cost, disproof }.capped();
        let prospect = Prospect { numbers, chance };
        Selection::Open(Choice { prospect, best, second_best_cost: self.second_best_cost })
    }
}

/// That an option with this chance to be lost is not the winning move. Small chances are mostly the
/// network's errors, and those of a hundred options would add up to a certainty. So they are cubed.
#[inline]
fn chance_not_to_refute(chance: f32) -> f32 {
    const MOST_TRUST: f32 = 0.99;
    1.0 - MOST_TRUST * (chance * chance * chance).min(1.0)
}

/// Multiplies the odds that the options give by the root of those that the forecast gave.
#[inline]
fn chance_of_loss(own_chance: f32, all_won_chance: f32) -> f32 {
    // Only a hint is that sure.
    if own_chance >= 1.0 {
        return 1.0;
    }
    let odds = |chance: f32, margin: f32| chance / (1.0 + margin - chance);
    let combined = odds(all_won_chance, 0.02) * odds(own_chance, 0.002).sqrt();
    combined / (1.0 + combined)
}

impl<'a> Choice<'a> {
    pub fn step(&self) -> Step<'a> {
        self.best.step
    }

    pub fn cost(&self) -> f32 {
        self.best.cost()
    }

    /// That the option is a winning move.
    pub fn chance_to_win(&self) -> f32 {
        self.best.prospect.chance
    }

    /// The thresholds for the step, given the couple's `own`. The step's numbers may grow by as
    /// much as the option's, which is their *slack*.
    pub fn step_thresholds(&self, own: ProofNumbers) -> ProofNumbers {
        let Candidate { prospect: option, bias, step } = self.best;
        let Prospect { numbers, chance } = self.prospect;

        // The option's disproof feeds the couple's proof, and its proof the couple's disproof.
        let highest_cost = own.proof.min(self.second_best_cost * ONE_PLUS_EPSILON);
        let disproof_slack = highest_cost / bias - option.numbers.disproof;
        let proof_slack = (own.disproof - numbers.disproof) / doubt(chance);

        let raise = |number: f32, slack: f32| (number + slack).max(number * LEAST_RISE);
        let ProofNumbers { proof, disproof } = step.prospect.numbers;
        // The work on an easier land counts in both of the option's numbers.
        let shared_slack = disproof_slack.min(proof_slack);
        match step.purpose {
            Purpose::Decide => ProofNumbers {
                proof: raise(proof, proof_slack),
                disproof: raise(disproof, disproof_slack),
            },
            Purpose::ProveNimber => {
                ProofNumbers { disproof: raise(disproof, shared_slack), ..ProofNumbers::INFINITE }
            }
            Purpose::ExcludeNimber => {
                ProofNumbers { proof: raise(proof, shared_slack), ..ProofNumbers::INFINITE }
            }
        }
    }
}
