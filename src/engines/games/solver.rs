//! Who wins, and with which move.
//!
//! Alpha-beta search is quickest where a short proof exists. But it cannot add up the parts of a
//! sum, nor go on past a repetition. So in such games it races a rival that can. They take turns by
//! the work that they have done, so a search repeats exactly.

use super::alpha_beta::{AlphaBeta, Progress};
use super::positions::Positions;
use super::retrograde::{Retrograde, Verdict};
use super::theories::{Conway, Nimbers, Theory};
use super::values::Evaluator;
use super::{Convention, Id, Position, Rules, Score};
use crate::budget::Meter;

/// The work that alpha-beta may do before its rival starts.
const HEAD_START: u64 = 10_000;

/// Nimbers are cheap, and mostly win their race. They get so many times the work of alpha-beta.
const SHARE_OF_NIMBERS: u64 = 16;

/// A move in a sum copies all parts, so alpha-beta stays out of a race over more than these.
const MOST_PARTS: usize = 32;

/// Once a best move is known, a better choice may take this much work, or as much as was done.
const PATIENCE: u64 = 1_000_000;

pub struct Solver<R> {
    positions: Positions<R>,
    /// `None` once it has met a repetition.
    alpha_beta: Option<AlphaBeta>,
    rival: Rival,
    head_start: u64,
    alpha_beta_work: u64,
    rival_work: u64,
}

enum Rival {
    None,
    Nimbers(Evaluator<Nimbers>),
    Forms(Evaluator<Conway>),
    /// Values say nothing of a misère sum. But the search for them finds a part's loop, which can
    /// hide from alpha-beta in a sum that grows.
    LoopFinder(Evaluator<Nimbers>),
    Retrograde(Retrograde),
}

/// Whether the player to move can reach a score.
struct Question<'a> {
    position: &'a Position,
    number: Id,
    target: Score,
    /// The parts that the rival has settled.
    settled: usize,
    /// Whether the rival has done all that it can, and left the answer to alpha-beta.
    is_handed_over: bool,
}

impl<R: Rules> Solver<R> {
    pub fn new(rules: R, convention: Convention) -> Self {
        let rival = match convention {
            Convention { is_loopy: true, .. } => Rival::Retrograde(Retrograde::default()),
            Convention { is_sum: false, .. } => Rival::None,
            Convention { is_misere: true, .. } => Rival::LoopFinder(Evaluator::new(Nimbers)),
            Convention { is_partisan: true, .. } => Rival::Forms(Evaluator::new(Conway::default())),
            Convention { .. } => Rival::Nimbers(Evaluator::new(Nimbers)),
        };
        Self {
            positions: Positions::new(rules, convention),
            alpha_beta: Some(AlphaBeta::default()),
            rival,
            head_start: HEAD_START,
            alpha_beta_work: 0,
            rival_work: 0,
        }
    }

    #[cfg(test)]
    pub fn with_head_start(self, head_start: u64) -> Self {
        Self { head_start, ..self }
    }

    pub fn rules(&mut self) -> &mut R {
        &mut self.positions.kept.rules
    }

    pub fn score(&mut self, position: &Position, meter: &mut Meter) -> Result<Score, R::Error> {
        for target in [Score::Win, Score::Draw] {
            if self.reaches(position, target, u64::MAX, meter)? == Some(true) {
                return Ok(target);
            }
        }
        Ok(Score::Loss)
    }

    /// The index of a move that wins, or else of one that draws. `after` is where each move leads.
    ///
    /// It is the first such move, unless that would take far longer to prove than another has. Where
    /// positions repeat it is a quickest win, since other winning moves may go round in circles.
    pub fn best_move(
        &mut self,
        position: &Position,
        after: &[Position],
        meter: &mut Meter,
    ) -> Result<Option<usize>, R::Error> {
        let score = self.score(position, meter)?;
        if score == Score::Loss || after.is_empty() {
            return Ok(None);
        }
        if score == Score::Win
            && let Some(index) = self.quickest_win(position, after, meter)?
        {
            return Ok(Some(index));
        }

        let known = self.known_to_fall_short(after, score.refutation(), meter)?;
        let limit = if known.is_some() { self.patience() } else { u64::MAX };
        for (index, next) in after[..known.unwrap_or(after.len())].iter().enumerate() {
            if self.reaches(next, score.refutation(), limit, meter)? == Some(false) {
                return Ok(Some(index));
            }
        }
        Ok(known)
    }

    fn work(&self) -> u64 {
        self.alpha_beta_work + self.rival_work
    }

    /// The total work up to which a choice among best moves may go on.
    fn patience(&self) -> u64 {
        self.work() + self.work().max(PATIENCE)
    }

    /// The first position in which alpha-beta has proved that the mover misses the target.
    fn known_to_fall_short(
        &mut self,
        positions: &[Position],
        target: Score,
        meter: &Meter,
    ) -> Result<Option<usize>, R::Error> {
        let Some(alpha_beta) = &self.alpha_beta else { return Ok(None) };
        for (index, position) in positions.iter().enumerate() {
            if alpha_beta.recall(self.positions.number(position, meter)?, target) == Some(false) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// `None` unless the game is loopy. Also if no repetition has come up, and this takes too long.
    fn quickest_win(
        &mut self,
        position: &Position,
        after: &[Position],
        meter: &mut Meter,
    ) -> Result<Option<usize>, R::Error> {
        let has_proof = self.alpha_beta.is_some();
        let limit = if has_proof { self.patience() } else { u64::MAX };
        let Rival::Retrograde(retrograde) = &mut self.rival else { return Ok(None) };

        let root = self.positions.number(position, meter)?;
        while !retrograde.is_exact(root) {
            if self.positions.work >= limit {
                return Ok(None);
            }
            retrograde.explore(&mut self.positions, root, meter)?;
        }

        let mut wins = Vec::new();
        for (index, next) in after.iter().enumerate() {
            let verdict = retrograde.verdict(self.positions.number(next, meter)?);
            if let Some(Verdict { score: Score::Loss, plies }) = verdict {
                wins.push((plies, index));
            }
        }
        Ok(wins.into_iter().min().map(|(_, index)| index))
    }

    /// `None` if the total work reaches the limit first.
    fn reaches(
        &mut self,
        position: &Position,
        target: Score,
        limit: u64,
        meter: &mut Meter,
    ) -> Result<Option<bool>, R::Error> {
        let number = self.positions.number(position, meter)?;
        let mut question = Question { position, number, target, settled: 0, is_handed_over: false };
        while self.work() < limit {
            let answer = if self.is_turn_of_alpha_beta(&question) {
                self.step_alpha_beta(&question, meter)?
            } else {
                self.step_rival(&mut question, meter)?
            };
            if answer.is_some() {
                return Ok(answer);
            }
        }
        Ok(None)
    }

    fn is_turn_of_alpha_beta(&self, question: &Question) -> bool {
        let is_wide = question.position.parts.len() > MOST_PARTS;
        let allowed = match self.rival {
            _ if self.alpha_beta.is_none() => return false,
            _ if question.is_handed_over => return true,
            Rival::None => return true,
            Rival::Nimbers(_) | Rival::Forms(_) if is_wide => return false,
            Rival::Nimbers(_) => self.rival_work / SHARE_OF_NIMBERS,
            _ => self.rival_work,
        };
        self.alpha_beta_work <= self.head_start + allowed
    }

    fn step_alpha_beta(
        &mut self,
        question: &Question,
        meter: &mut Meter,
    ) -> Result<Option<bool>, R::Error> {
        let alpha_beta = self.alpha_beta.as_mut().expect("it has no turn after it has given up");
        let before = self.positions.work;
        let progress =
            alpha_beta.step(&mut self.positions, (question.number, question.target), meter)?;
        self.alpha_beta_work += self.positions.work - before;

        match progress {
            Progress::Open => Ok(None),
            Progress::Answer(answer) => {
                meter.budget().set_method("alpha-beta");
                Ok(Some(answer))
            }
            Progress::Repetition(way) if matches!(self.rival, Rival::None) => {
                Err(self.positions.looped(&way))
            }
            Progress::Repetition(_) => {
                self.alpha_beta = None;
                Ok(None)
            }
        }
    }

    fn step_rival(
        &mut self,
        question: &mut Question,
        meter: &mut Meter,
    ) -> Result<Option<bool>, R::Error> {
        let kept = &mut self.positions.kept;
        let work = &mut self.rival_work;
        let (score, method) = match &mut self.rival {
            Rival::None => unreachable!("alpha-beta has every turn that no rival takes"),
            // A heap may have thousands of options, which are not worth their memory.
            Rival::Nimbers(it) => {
                (step_values(it, &mut kept.rules, question, work, meter)?, Nimbers::METHOD)
            }
            Rival::Forms(it) => (step_values(it, kept, question, work, meter)?, Conway::METHOD),
            Rival::LoopFinder(it) => {
                question.is_handed_over = step_values(it, kept, question, work, meter)?.is_some();
                return Ok(None);
            }
            Rival::Retrograde(it) => {
                let before = self.positions.work;
                let score = it.step(&mut self.positions, question.number, meter)?;
                *work += self.positions.work - before;
                (score, "retrograde")
            }
        };

        if score.is_some() {
            meter.budget().set_method(method);
        }
        Ok(score.map(|score| score >= question.target))
    }
}

fn step_values<R: Rules, T: Theory>(
    evaluator: &mut Evaluator<T>,
    rules: &mut R,
    question: &mut Question,
    work: &mut u64,
    meter: &mut Meter,
) -> Result<Option<Score>, R::Error> {
    let Position { parts, mover } = question.position;
    let value = evaluator.step(rules, parts, &mut question.settled, meter)?;
    *work = evaluator.work;

    let Some(value) = value else { return Ok(None) };
    Ok(Some(Score::win_if(evaluator.theory.wins(value, *mover, meter)?)))
}
