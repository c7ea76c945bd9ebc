//! Answers questions about games, and keeps all that it learns on the way.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;

use super::Game;
use super::compact::Compactor;
use super::length::Extreme;
use super::misere::Misere;
use super::nimber::Heap;
use super::plain::{Line, Position};
use super::proof::{self, Proof};
use super::records::Record;
use super::search::{Normal, Rules, Searcher};
use crate::budget::{Budget, Stop, lock};
use crate::common::order::Order;
use crate::host::Store;

pub struct Solver {
    normal: Searcher<Normal>,
    misere: Searcher<Misere>,
    lengths: [Extreme; 2],
    compactor: Compactor,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            normal: Searcher::new(Normal),
            misere: Searcher::new(Misere::default()),
            lengths: [Extreme::fewest(), Extreme::most()],
            compactor: Compactor::default(),
        }
    }
}

impl Solver {
    /// Takes in one batch of a store, before any search. Gives whether the batch makes sense.
    pub fn load(&mut self, mut batch: &[u8], budget: &Budget) -> Result<bool, Stop> {
        while !batch.is_empty() {
            match Record::take(&mut batch) {
                Some(Record::Nimber(key, nimber)) => self.normal.assume(key, nimber, budget)?,
                Some(Record::MisereLoss(key)) => self.misere.assume(key, 0, budget)?,
                Some(Record::Tree(options)) => {
                    if !lock(&self.misere.rules.small_lands).restore_tree(options) {
                        return Ok(false);
                    }
                }
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Where the positions solved from now on are added.
    pub fn set_store(&mut self, store: Option<Arc<dyn Store>>) {
        self.normal.store = store.clone();
        self.misere.store = store;
    }

    /// Steers later searches toward this value. They still prove whatever they report.
    pub fn hint(&mut self, land: &Position, nimber: Heap, budget: &Budget) -> Result<(), Stop> {
        self.normal.hint(&self.compactor.key(land)?, nimber, budget)
    }

    pub fn first_wins(&mut self, game: &Game, budget: &Budget) -> Result<bool, Stop> {
        self.saving(budget, |solver| {
            Ok(!solver.is_lost(&game.position, game.variant.misere, budget)?)
        })
    }

    /// Under normal play.
    pub fn nimber(&mut self, game: &Game, budget: &Budget) -> Result<Heap, Stop> {
        self.saving(budget, |solver| {
            let lands = solver.compactor.keys(&game.position)?;
            let mut sum = 0;
            for land in Searcher::<Normal>::unpaired(&lands) {
                sum ^= solver.normal.nimber(land, budget)?;
            }
            Ok(sum)
        })
    }

    pub fn winning_line(&mut self, game: &Game, budget: &Budget) -> Result<Option<Line>, Stop> {
        if !self.first_wins(game, budget)? {
            return Ok(None);
        }
        let misere = game.variant.misere;
        self.saving(budget, |solver| {
            // The search has proved some option lost, and knows it unless memory ran short.
            let known = first_line(&game.position, budget, |after| {
                solver.is_known_lost(after, misere, budget)
            })?;
            if known.is_some() {
                return Ok(known);
            }
            first_line(&game.position, budget, |after| solver.is_lost(after, misere, budget))
        })
    }

    /// Finds the outcome of each option, so that a winning reply to any move takes no search.
    pub fn solve_options(&mut self, game: &Game, budget: &Budget) -> Result<(), Stop> {
        self.saving(budget, |solver| {
            let solve =
                |after: &_| solver.is_lost(after, game.variant.misere, budget).map(|_| false);
            first_line(&game.position, budget, solve).map(drop)
        })
    }

    /// The moves to try where none is known to win: those that leave the opponent the hardest
    /// search. Any that is known to lose is left out, unless all are.
    pub fn stubborn_lines(&mut self, game: &Game, budget: &Budget) -> Result<Vec<Line>, Stop> {
        /// One in so many is kept, so that games still differ.
        const SHARE: usize = 3;

        let meter = &mut budget.meter();
        let mut rated = Vec::new();
        for line in game.options(meter)? {
            meter.poll()?;
            let lands = self.compactor.keys(&game.position.after(&line))?;
            let work = lands.iter().map(|land| Normal::estimate(land).proof).fold(0.0, f32::max);
            let loses = if game.variant.misere {
                self.misere.is_known_won(&[self.misere.rules.key(&lands, budget)?])
            } else {
                self.normal.is_known_won(&lands)
            };
            rated.push((loses, work, line));
        }

        let mut tries = rated.into_iter().min_set_by_key(|&(loses, ..)| loses);
        tries.order_by(|a, b| b.1.total_cmp(&a.1));
        tries.truncate(tries.len().div_ceil(SHARE));
        Ok(tries.into_iter().map(|(.., line)| line).collect())
    }

    /// The fewest and the most moves that are left.
    pub fn length(&mut self, game: &Game, budget: &Budget) -> Result<[u32; 2], Stop> {
        budget.set_method("branch and bound");
        let meter = &mut budget.meter();
        let mut totals = [0; 2];
        for land in self.compactor.keys(&game.position)? {
            for (total, extreme) in totals.iter_mut().zip(&mut self.lengths) {
                *total += extreme.moves(&land, meter)?;
            }
        }
        Ok(totals)
    }

    pub fn prove(&mut self, game: &Game, budget: &Budget) -> Result<Proof, Stop> {
        let first_wins = self.first_wins(game, budget)?;
        self.saving(budget, |solver| {
            let lands = solver.compactor.keys(&game.position)?;
            let evidence = if game.variant.misere {
                proof::extract_misere(&mut solver.misere, &lands, first_wins, budget)?
            } else {
                proof::extract_normal(&mut solver.normal, &lands, first_wins, budget)?
            };
            Ok(Proof { notation: game.notation(), first_wins, evidence, is_trusted: true.into() })
        })
    }

    fn is_lost(
        &mut self,
        position: &Position,
        misere: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let lands = self.compactor.keys(position)?;
        if misere {
            self.misere.is_lost(&self.misere.rules.key(&lands, budget)?, 0, budget)
        } else {
            self.normal.is_sum_lost(&lands, 0, budget)
        }
    }

    fn is_known_lost(
        &mut self,
        position: &Position,
        misere: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let lands = self.compactor.keys(position)?;
        let nimber = if misere {
            self.misere.known_nimber(&self.misere.rules.key(&lands, budget)?)
        } else {
            self.normal.known_sum(&lands)
        };
        Ok(nimber == Some(0))
    }

    /// Saves what a search has solved, even if it was stopped.
    fn saving<T>(
        &mut self,
        budget: &Budget,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        budget.set_method("proof-number search");
        let outcome = search(self);
        self.normal.save().and(self.misere.save()).and(outcome)
    }
}

/// The first line whose result passes the test.
fn first_line(
    position: &Position,
    budget: &Budget,
    mut test: impl FnMut(&Position) -> Result<bool, Stop>,
) -> Result<Option<Line>, Stop> {
    let mut meter = budget.meter();
    let flow = position.for_each_line(|line| {
        match meter.poll().and_then(|()| test(&position.after(line))) {
            Ok(false) => ControlFlow::Continue(()),
            Ok(true) => ControlFlow::Break(Ok(line.clone())),
            Err(stop) => ControlFlow::Break(Err(stop)),
        }
    });
    flow.break_value().transpose()
}
