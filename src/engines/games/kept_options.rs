//! Rules that list each part's options only once, since a part comes up in many sums.

use std::ops::Range;

use super::{Id, Player, Rules, Score, entry};

/// Work is counted in numbers written. One that the rules give has cost about so many.
pub const WORK_OF_RULES: u64 = 4;

pub struct KeptOptions<R> {
    pub rules: R,
    /// By part and player.
    ranges: Vec<[Option<Range<usize>>; 2]>,
    options: Vec<Id>,
}

impl<R: Rules> KeptOptions<R> {
    pub fn new(rules: R) -> Self {
        Self { rules, ranges: Vec::new(), options: Vec::new() }
    }

    /// What the rules have done to list them all.
    pub fn work(&self) -> u64 {
        WORK_OF_RULES * self.options.len() as u64
    }

    /// Whether it is known that neither player has a move in the part.
    pub fn is_finished(&self, part: Id) -> bool {
        let is_empty = |range: &Option<Range<usize>>| range.as_ref().is_some_and(Range::is_empty);
        self.ranges.get(part as usize).is_some_and(|ranges| ranges.iter().all(is_empty))
    }

    pub fn of(&mut self, part: Id, player: Player) -> Result<&[Id], R::Error> {
        if let Some(range) = entry(&mut self.ranges, part)[player as usize].clone() {
            return Ok(&self.options[range]);
        }

        let start = self.options.len();
        self.rules.options(part, player, &mut self.options)?;
        let range = start..self.options.len();

        let ranges = &mut self.ranges[part as usize];
        ranges[player as usize] = Some(range.clone());
        if !self.rules.is_partisan(part) {
            ranges[player.other() as usize] = Some(range.clone());
        }
        Ok(&self.options[range])
    }
}

impl<R: Rules> Rules for KeptOptions<R> {
    type Error = R::Error;

    fn options(&mut self, part: Id, player: Player, options: &mut Vec<Id>) -> Result<(), R::Error> {
        options.extend(self.of(part, player)?);
        Ok(())
    }

    fn is_partisan(&self, part: Id) -> bool {
        self.rules.is_partisan(part)
    }

    fn result(&mut self, part: Id) -> Result<Option<Score>, R::Error> {
        self.rules.result(part)
    }

    fn looped(&mut self, parts: &[Id]) -> R::Error {
        self.rules.looped(parts)
    }
}
