//! Alpha-beta search with a table, in the form of null windows (Pearl's Test; Plaat's MTD).
//!
//! The one question is whether the player to move can reach a target score. They can if some move
//! leaves the other player unable to refute it. Moves are tried in their order, and the first that
//! succeeds ends the search of that position. Before any is searched, all are looked up, so a move
//! that wins at once, or that the table knows to succeed, spares the rest.
//!
//! Invariant: a position's true score lies within its bounds in the table. No bound rests on a
//! repetition, since the search gives up at the first.

use std::ops::Range;

use super::positions::Positions;
use super::{Id, Rules, Score, entry};
use crate::budget::Meter;

#[derive(Default)]
pub struct AlphaBeta {
    /// By position. `None` until the rules have been asked whether the game ends there.
    table: Vec<Option<Bounds>>,
    stack: Vec<Question>,
    /// The results of the moves of all positions on the stack.
    next: Vec<Id>,
}

pub enum Progress {
    Open,
    Answer(bool),
    /// The positions of a loop, of which the last is the first again.
    Repetition(Vec<Id>),
}

#[derive(Clone, Copy)]
struct Bounds {
    least: Score,
    most: Score,
    is_on_stack: bool,
}

struct Question {
    position: Id,
    target: Score,
    /// Where the results of its moves lie.
    moves: Range<usize>,
    /// The first of those that is not known to fail.
    untried: usize,
}

impl Bounds {
    fn of(result: Option<Score>) -> Self {
        Self {
            least: result.unwrap_or(Score::Loss),
            most: result.unwrap_or(Score::Win),
            is_on_stack: false,
        }
    }

    fn reach(self, target: Score) -> Option<bool> {
        if self.least >= target {
            Some(true)
        } else if self.most < target {
            Some(false)
        } else {
            None
        }
    }
}

impl AlphaBeta {
    /// Whether the player to move reaches the target, if the table tells.
    pub fn recall(&self, position: Id, target: Score) -> Option<bool> {
        self.table.get(position as usize)?.as_ref()?.reach(target)
    }

    /// Goes on with the question, by one expansion at most. An earlier question is dropped, but
    /// what it has proved is kept.
    pub fn step<R: Rules>(
        &mut self,
        positions: &mut Positions<R>,
        (root, target): (Id, Score),
        meter: &mut Meter,
    ) -> Result<Progress, R::Error> {
        if self.stack.first().is_none_or(|first| (first.position, first.target) != (root, target)) {
            while !self.stack.is_empty() {
                self.pop();
            }
            if let Some(answer) = self.look_up(positions, root)?.reach(target) {
                return Ok(Progress::Answer(answer));
            }
            self.open(positions, root, target, meter)?;
            return Ok(Progress::Open);
        }

        let Some((next, refutation)) = self.advance() else { return Ok(Progress::Open) };
        if self.bounds(next).is_on_stack {
            let way = self.stack.iter().map(|question| question.position);
            let from_first = way.skip_while(|&position| position != next);
            return Ok(Progress::Repetition(from_first.chain([next]).collect()));
        }
        self.open(positions, next, refutation, meter)?;
        Ok(Progress::Open)
    }

    fn look_up<R: Rules>(
        &mut self,
        positions: &mut Positions<R>,
        position: Id,
    ) -> Result<Bounds, R::Error> {
        let entry = entry(&mut self.table, position);
        match *entry {
            Some(bounds) => Ok(bounds),
            None => Ok(*entry.insert(Bounds::of(positions.result(position)?))),
        }
    }

    fn bounds(&mut self, position: Id) -> &mut Bounds {
        self.table[position as usize].as_mut().expect("a position is looked up before it is used")
    }

    /// Lists the moves, and puts the question on the stack unless they answer it at once.
    fn open<R: Rules>(
        &mut self,
        positions: &mut Positions<R>,
        position: Id,
        target: Score,
        meter: &mut Meter,
    ) -> Result<(), R::Error> {
        let start = self.next.len();
        positions.expand(position, &mut self.next, meter)?;
        let moves = start..self.next.len();
        if moves.is_empty() {
            *self.bounds(position) = Bounds::of(Some(positions.convention.when_stuck()));
            return Ok(());
        }

        for index in moves.clone() {
            let secured = self.look_up(positions, self.next[index])?.most.opposite();
            if secured >= target {
                self.bounds(position).least = secured;
                self.next.truncate(start);
                return Ok(());
            }
        }

        self.bounds(position).is_on_stack = true;
        self.stack.push(Question { position, target, moves, untried: start });
        Ok(())
    }

    /// Gives what the newest question must ask next, or else answers it.
    fn advance(&mut self) -> Option<(Id, Score)> {
        let question = self.stack.last()?;
        let Question { position, target, untried, .. } = *question;
        let moves = question.moves.clone();

        for index in untried..moves.end {
            let next = self.next[index];
            let reply = *self.bounds(next);
            match reply.reach(target.refutation()) {
                Some(true) => {}
                Some(false) => {
                    self.bounds(position).least = reply.most.opposite();
                    self.pop();
                    return None;
                }
                None => {
                    self.stack.last_mut()?.untried = index;
                    return Some((next, target.refutation()));
                }
            }
        }

        let weakest_reply = moves.map(|index| self.bounds(self.next[index]).least).min()?;
        self.bounds(position).most = weakest_reply.opposite();
        self.pop();
        None
    }

    fn pop(&mut self) {
        if let Some(question) = self.stack.pop() {
            self.bounds(question.position).is_on_stack = false;
            self.next.truncate(question.moves.start);
        }
    }
}
