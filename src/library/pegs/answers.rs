//! Marks a plan for pegs.

use std::cell::OnceCell;
use std::rc::Rc;

use dashu_int::UBig;

use super::discs::WrittenDisc;
use super::moves::{Attempt, WrittenMove};
use super::plan::PegsPlan;
use super::reasons;
use super::spelling::{NoMove, Spelling, example};
use crate::engines::pegs::Pegs;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Effort, Reader, Unclear, Verdict, as_text, items};
use crate::library::puzzles::{Problem, counted, refuse_long_plan};
use crate::runtime::values::display::brief;

/// Makes the moves of an answer up to the first illegal one, and counts them all.
struct Replay {
    pegs: Pegs,
    spelling: OnceCell<Spelling>,
    written: u64,
    /// Its number from 1, and the rule that it breaks.
    illegal: Option<(u64, Rc<dyn Problem>)>,
}

pub fn judge(start: &Pegs, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let verdict = judge_items(start, answer, meter)?;

    // A row of a spreadsheet may have a peg in each cell, so that its first is no move.
    if verdict.at == Some(1)
        && answer.is_list()
        && let Some(text) = as_text(answer, meter)?
    {
        return Ok(verdict.or_better(judge_items(start, &text.into(), meter)?));
    }
    Ok(verdict)
}

fn judge_items(start: &Pegs, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let mut replay =
        Replay { pegs: start.clone(), spelling: OnceCell::new(), written: 0, illegal: None };
    replay.make_own_moves(answer, meter)?;

    let mut rest = match answer.as_sequence() {
        Some(sequence) => Elements::from_index(sequence, &replay.written.into()),
        None => items(answer)?,
    };
    // A sequence may be far too long to go through just for its length.
    let is_lazy = answer.is_listlike() && !answer.is_list();
    let mut unclear = None;
    while unclear.is_none()
        && !(is_lazy && replay.illegal.is_some())
        && let Some(item) = rest.next(meter)?
    {
        unclear = replay.read_item(&item, meter)?;
        refuse_long_plan(answer, replay.written)?;
    }

    let length = items(answer)?.known_length().filter(|_| is_lazy && unclear.is_none());
    let moves = length.unwrap_or_else(|| replay.written.into()).into();
    Ok(Verdict { effort: Some(Effort { moves, cost: None }), ..replay.verdict(unclear, meter)? })
}

impl Replay {
    /// A plan's moves need not be made into values first, if they mean the same pegs and discs
    /// here. This makes them as long as they are legal.
    fn make_own_moves(&mut self, answer: &Value, meter: &mut Meter) -> Outcome<()> {
        let plan = answer.downcast::<PegsPlan>();
        let Some(PegsPlan(plan)) = plan.filter(|plan| plan.0.start.rules == self.pegs.rules) else {
            return Ok(());
        };

        for step in plan.moves_from(&UBig::ZERO, meter)? {
            meter.poll()?;
            let hop = [step.from, step.to];
            if self.pegs.legal_move(hop).ok() != Some(step) {
                break;
            }
            self.pegs.make(hop);
            self.written += 1;
            refuse_long_plan(answer, self.written)?;
        }
        Ok(())
    }

    /// An item is a move as a script writes it, or text with any number of moves.
    fn read_item(&mut self, item: &Value, meter: &mut Meter) -> Outcome<Option<Unclear>> {
        if let Some(step) = self.as_move(item, meter)? {
            self.make(step);
            return Ok(None);
        }
        let Some(text) = as_text(item, meter)? else {
            return Ok(Some(self.unclear(NoMove { quoted: brief(item), unknown_peg: None })));
        };

        let mut reader = Reader::new(&text);
        loop {
            meter.poll()?;
            let spelling = self.spelling.get_or_init(|| Spelling::new(&self.pegs.rules.names));
            match spelling.next_moves(&mut reader, self.written + 1) {
                Ok(steps) if steps.is_empty() => return Ok(None),
                Ok(steps) => {
                    for step in steps {
                        self.make(step);
                    }
                }
                Err(no_move) => return Ok(Some(self.unclear(no_move))),
            }
        }
    }

    /// A row of a saved plan has its disc in front, where others put the move's number.
    fn as_move(&self, item: &Value, meter: &mut Meter) -> Outcome<Option<WrittenMove>> {
        let names = &self.pegs.rules.names;
        let step = match item {
            Value::List(row)
                if row.len() == 3 && WrittenDisc::from_value(row[0].clone(), meter).is_ok() =>
            {
                WrittenMove::read(names, &row[1..].to_vec().into(), meter)
            }
            _ => WrittenMove::read(names, item, meter),
        };
        Fault::unless_wrong(step)
    }

    fn make(&mut self, step: WrittenMove) {
        self.written += 1;
        if self.illegal.is_none()
            && let Attempt::Illegal(rule) = step.attempt(&mut self.pegs)
        {
            self.illegal = Some((self.written, rule));
        }
    }

    fn unclear(&self, NoMove { quoted, unknown_peg }: NoMove) -> Unclear {
        let wanted = match unknown_peg {
            Some(peg) => format!("a move, since there is no peg {peg}"),
            None => format!("a move such as {}", example(&self.pegs.rules.names)),
        };
        Unclear { noun: "Move", number: self.written + 1, written: quoted, wanted }
    }

    fn verdict(self, unclear: Option<Unclear>, meter: &mut Meter) -> Outcome<Verdict> {
        let (at, reason, caption) = match (self.illegal, unclear) {
            (Some((at, rule)), _) => (at, format!("Move {at} {rule}."), "The position before it:"),
            (None, Some(unclear)) => return Ok(unclear.into()),
            (None, None) if self.pegs.is_solved() => return Ok(Verdict::correct()),
            (None, None) => {
                let made = counted(self.written, "move");
                (
                    self.written + 1,
                    format!("After {made} the goal is not reached."),
                    "The position:",
                )
            }
        };

        let picture = reasons::with_picture(&self.pegs, format!("{reason} {caption}"), meter)?;
        Ok(Verdict { illustrated: Some(picture), ..Verdict::wrong(at, reason) })
    }
}
