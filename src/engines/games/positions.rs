//! Whole positions as a graph: each has a number, and its moves lead to other numbers.

use super::kept_options::{KeptOptions, WORK_OF_RULES};
use super::{Convention, END, Id, Player, Position, Rules, Score, each_option};
use crate::budget::Meter;
use crate::engines::search::StringSet;

pub struct Positions<R> {
    /// A game of one part keeps no options, and goes straight to the rules inside.
    pub kept: KeptOptions<R>,
    pub convention: Convention,
    /// Of all expansions so far.
    pub work: u64,
    /// Each sum as its mover and its sorted parts. A game of one part needs no such table.
    sums: StringSet,
    /// Those of the part that is being expanded.
    options: Vec<Id>,
}

impl<R: Rules> Positions<R> {
    pub fn new(rules: R, convention: Convention) -> Self {
        Self {
            kept: KeptOptions::new(rules),
            convention,
            work: 0,
            sums: StringSet::default(),
            options: Vec::new(),
        }
    }

    pub fn number(&mut self, position: &Position, meter: &Meter) -> Result<Id, R::Error> {
        if self.convention.is_sum {
            self.number_sum(position.parts.clone(), position.mover, meter)
        } else {
            Ok(self.number_single(position.parts[0], position.mover))
        }
    }

    /// The score, if the rules end the game here.
    pub fn result(&mut self, position: Id) -> Result<Option<Score>, R::Error> {
        if self.convention.is_sum {
            return Ok(None);
        }
        self.kept.result(self.single(position).0)
    }

    /// Adds the positions that the moves lead to, in the order of the moves.
    pub fn expand(
        &mut self,
        position: Id,
        next: &mut Vec<Id>,
        meter: &mut Meter,
    ) -> Result<(), R::Error> {
        meter.tick()?;
        self.work += 1;
        if self.convention.is_sum {
            self.expand_sum(position, next, meter)
        } else {
            self.expand_single(position, next)
        }
    }

    /// The error for a loop in a game of one part.
    pub fn looped(&mut self, positions: &[Id]) -> R::Error {
        let parts: Vec<Id> = positions.iter().map(|&position| self.single(position).0).collect();
        self.kept.looped(&parts)
    }

    fn number_single(&self, part: Id, mover: Player) -> Id {
        if self.convention.is_partisan { 2 * part + mover as Id } else { part }
    }

    fn single(&self, position: Id) -> (Id, Player) {
        if self.convention.is_partisan {
            (position / 2, player_numbered(position % 2))
        } else {
            (position, Player::Left)
        }
    }

    fn expand_single(&mut self, position: Id, next: &mut Vec<Id>) -> Result<(), R::Error> {
        let (part, mover) = self.single(position);
        self.options.clear();
        self.kept.rules.options(part, mover, &mut self.options)?;
        self.work += WORK_OF_RULES * self.options.len() as u64;

        let other = self.convention.after(mover);
        let parts = self.options.iter().filter(|&&part| part != END);
        next.extend(parts.map(|&part| self.number_single(part, other)));
        Ok(())
    }

    /// Finds out which of these parts have no moves for either player.
    fn find_finished(&mut self, parts: &[Id], mover: Player) -> Result<(), R::Error> {
        let before = self.kept.work();
        for &part in parts {
            if self.kept.of(part, mover)?.is_empty() {
                self.kept.of(part, mover.other())?;
            }
        }
        self.work += self.kept.work() - before;
        Ok(())
    }

    /// Parts that are known to be finished are left out, so a sum may get another number later.
    /// That costs alpha-beta little. But retrograde analysis must find its positions again.
    fn number_sum(
        &mut self,
        mut parts: Vec<Id>,
        mover: Player,
        meter: &Meter,
    ) -> Result<Id, R::Error> {
        if self.convention.is_loopy {
            self.find_finished(&parts, mover)?;
        }
        self.work += parts.len() as u64;
        parts.retain(|&part| !self.kept.is_finished(part));
        parts.sort_unstable();

        let words = [mover as Id].into_iter().chain(parts);
        let bytes: Vec<u8> = words.flat_map(Id::to_le_bytes).collect();
        Ok(self.sums.insert(&bytes, meter)?.0)
    }

    fn expand_sum(
        &mut self,
        position: Id,
        next: &mut Vec<Id>,
        meter: &mut Meter,
    ) -> Result<(), R::Error> {
        let words = self.sums.strings.get(position).as_chunks().0;
        let mover = player_numbered(Id::from_le_bytes(words[0]));
        let parts: Vec<Id> = words[1..].iter().copied().map(Id::from_le_bytes).collect();
        self.find_finished(&parts, mover)?;

        for (index, &part) in parts.iter().enumerate() {
            // Equal parts have the same moves.
            if index > 0 && parts[index - 1] == part {
                continue;
            }
            let options = self.kept.of(part, mover)?.to_vec();
            for option in each_option(&options) {
                meter.poll()?;
                let after = [&parts[..index], &parts[index + 1..], option].concat();
                next.push(self.number_sum(after, self.convention.after(mover), meter)?);
            }
        }
        Ok(())
    }
}

fn player_numbered(number: Id) -> Player {
    if number == Player::Left as Id { Player::Left } else { Player::Right }
}
