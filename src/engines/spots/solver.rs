//! Answers questions about games, and keeps all that it learns on the way.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;

use super::Game;
use super::compact::Compactor;
use super::land::{Generator, STAR, is_well_formed};
use super::length::Extreme;
use super::misere::{Misere, Sum};
use super::nimber::Heap;
use super::plain::{Line, Position};
use super::proof::{self, Proof};
use super::records::{Note, Record};
use super::search::{Normal, Searcher};
use crate::budget::{Budget, Stop, lock};
use crate::common::order::Order;
use crate::host::Store;

pub struct Solver {
    pub normal: Searcher<Normal>,
    pub misere: Searcher<Misere>,
    lengths: [Extreme; 2],
    compactor: Compactor,
    /// Gives a land the key that the searches know it by.
    reducer: Generator,
    /// Misère losses that were stored with lands which have simpler equivalents. Their new
    /// keys may need new trees, which must wait until those of the store have their numbers.
    outdated_losses: Vec<Vec<u8>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            normal: Searcher::new(Normal),
            misere: Searcher::new(Misere::default()),
            lengths: [Extreme::fewest(), Extreme::most()],
            compactor: Compactor::default(),
            reducer: Generator::with_equivalents(),
            outdated_losses: Vec::new(),
        }
    }
}

impl Solver {
    /// Takes in one batch of a store, before any search. Gives whether the batch makes sense.
    pub fn load(&mut self, mut batch: &[u8], budget: &Budget) -> Result<bool, Stop> {
        while !batch.is_empty() {
            match Record::take(&mut batch).filter(makes_sense) {
                Some(Record::Nimber(key, nimber)) => {
                    // A store of format 1 has lands that the search would now replace.
                    let (key, has_star) = self.reducer.respell(key)?;
                    self.normal.assume(key, nimber ^ Heap::from(has_star), budget)?;
                }
                Some(Record::NormalNote(note)) => self.normal.restore(&note, budget)?,
                Some(Record::MisereNote(note)) => self.misere.restore(&note, budget)?,
                Some(Record::MisereLoss(key)) => {
                    let lands = Sum::read(key).lands;
                    if self.equivalents(&lands)? == lands[..] {
                        self.misere.assume(key, 0, budget)?;
                    } else {
                        self.outdated_losses.push(key.to_vec());
                    }
                }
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
        self.normal.journal.store = store.clone();
        self.misere.journal.store = store;
    }

    /// Steers later searches toward this value. They still prove whatever they report.
    pub fn hint(&mut self, land: &Position, nimber: Heap, budget: &Budget) -> Result<(), Stop> {
        let (key, has_star) = self.reducer.respell(&self.compactor.key(land)?)?;
        self.normal.hint(key, nimber ^ Heap::from(has_star), budget)
    }

    pub fn first_wins(&mut self, game: &Game, budget: &Budget) -> Result<bool, Stop> {
        self.saving(budget, |solver| {
            Ok(!solver.is_lost(&game.position, game.variant.misere, budget)?)
        })
    }

    /// Under normal play.
    pub fn nimber(&mut self, game: &Game, budget: &Budget) -> Result<Heap, Stop> {
        self.saving(budget, |solver| {
            let lands = solver.keys(&game.position)?;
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
            // The search has proved some option lost, and knows it unless memory ran short, or it
            // has searched an equivalent of the position.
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
            let after = game.position.after(&line);
            let lands = self.keys(&after)?;
            let loses = if game.variant.misere {
                let key = self.misere_key(&after, budget)?;
                self.misere.is_known_won(&[key], 0)
            } else {
                self.normal.is_known_won(&lands, 0)
            };
            rated.push((loses, lands, line));
        }

        // What is hard under normal play is hard under misère play too.
        let mut forecaster = self.normal.forecaster(budget);
        let mut work = |lands: Vec<Vec<u8>>| {
            lands.iter().map(|land| forecaster.forecast(land).work()).fold(0.0, f32::max)
        };
        let rated = rated.into_iter().map(|(loses, lands, line)| (loses, work(lands), line));

        let mut tries = rated.min_set_by_key(|&(loses, ..)| loses);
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
            let evidence = if game.variant.misere {
                let key = solver.misere_key(&game.position, budget)?;
                proof::extract_misere(&mut solver.misere, key, first_wins, budget)?
            } else {
                let lands = solver.keys(&game.position)?;
                proof::extract_normal(&mut solver.normal, &lands, first_wins, budget)?
            };
            Ok(Proof {
                notation: game.notation(),
                first_wins,
                evidence,
                uses_equivalents: true,
                is_trusted: true.into(),
            })
        })
    }

    fn is_lost(
        &mut self,
        position: &Position,
        misere: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if misere {
            let key = self.misere_key(position, budget)?;
            self.misere.is_lost(&key, 0, budget)
        } else {
            let lands = self.keys(position)?;
            self.normal.is_sum_lost(&lands, 0, budget)
        }
    }

    fn is_known_lost(
        &mut self,
        position: &Position,
        misere: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let nimber = if misere {
            let key = self.misere_key(position, budget)?;
            self.misere.known_nimber(&key)
        } else {
            let lands = self.keys(position)?;
            self.normal.known_sum(&lands)
        };
        Ok(nimber == Some(0))
    }

    /// The lands of a position, as the searches know them.
    pub fn keys(&mut self, position: &Position) -> Result<Vec<Vec<u8>>, Stop> {
        let lands = self.compactor.keys(position)?;
        self.equivalents(&lands)
    }

    pub fn misere_key(&mut self, position: &Position, budget: &Budget) -> Result<Vec<u8>, Stop> {
        while let Some(old) = self.outdated_losses.last().cloned() {
            let lands = self.equivalents(&Sum::read(&old).lands)?;
            let trees = Sum { lands: Default::default(), ..Sum::read(&old) };
            self.misere.assume(&self.misere.rules.key(trees, &lands, budget)?, 0, budget)?;
            self.outdated_losses.pop();
        }

        let lands = self.keys(position)?;
        self.misere.rules.key(Sum::default(), &lands, budget)
    }

    fn equivalents(&mut self, lands: &[impl AsRef<[u8]>]) -> Result<Vec<Vec<u8>>, Stop> {
        let mut keys = Vec::new();
        for land in lands {
            let (key, has_star) = self.reducer.respell(land.as_ref())?;
            keys.push(key.to_vec());
            keys.extend(has_star.then(|| STAR.to_vec()));
        }
        Ok(keys)
    }

    /// Saves what a search has solved, even if it was stopped.
    fn saving<T>(
        &mut self,
        budget: &Budget,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        budget.set_method("proof-number search");
        let outcome = search(self);
        self.normal.journal.save().and(self.misere.journal.save()).and(outcome)
    }
}

/// Whether a search can use the record's keys and numbers.
fn makes_sense(record: &Record) -> bool {
    let is_sum = |key: &[u8]| Sum::read(key).lands.iter().all(|land| is_well_formed(land));
    let leaves_a_nimber = |note: &Note| note.excluded != u64::MAX;
    match record {
        Record::Nimber(key, _) => is_well_formed(key),
        Record::Tree(_) => true,
        Record::MisereLoss(key) => is_sum(key),
        Record::NormalNote(note) => is_well_formed(note.key) && leaves_a_nimber(note),
        Record::MisereNote(note) => is_sum(note.key) && leaves_a_nimber(note),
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
