//! Marks a choice of options: a list, or their names or indexes as text.

use super::position::{Checker, Position};
use super::problem::Problem;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{
    Names, Reader, Unclear, Verdict, as_text_of_names, is_blank, items,
};
use crate::library::puzzles::plain_move_text;

/// The keys that were understood, and why no more were.
struct Reading {
    keys: Vec<Value>,
    stop: Option<Unclear>,
}

pub fn judge(position: &Position, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    // One more than there are options is enough to find a mistake.
    let most = position.problem.options.len() + 1;
    let keys = if is_blank(answer) { Vec::new() } else { items(answer)?.take(most, meter)? };
    let exact = check(position, Reading { keys, stop: None }, meter)?;
    if exact.is_correct() {
        return Ok(exact);
    }

    let is_text = answer.as_str().is_some();
    let has_text =
        is_text || items(answer)?.take(most, meter)?.iter().any(|it| it.as_str().is_some());
    let Some(text) = as_text_of_names(answer, meter)?.filter(|_| has_text) else {
        return Ok(exact);
    };
    let written = check(position, read(&position.problem, &text, meter)?, meter)?;
    Ok(if is_text { written.or_better(exact) } else { exact.or_better(written) })
}

pub fn names(problem: &Problem) -> Names {
    (0..problem.options.len() as u32).map(|option| plain_move_text(&problem.key(option))).collect()
}

fn read(problem: &Problem, text: &str, meter: &mut Meter) -> Outcome<Reading> {
    let names = names(problem);
    let mut reader = Reader::new(text);
    let mut keys = Vec::new();
    while reader.find_step(keys.len() as u64 + 1, |at| names.is_at(at)) {
        meter.poll()?;
        let letters =
            |reader: &mut Reader| problem.names.as_ref().and_then(|_| names.take_letters(reader));
        let Some(options) =
            names.take(&mut reader).map(|one| vec![one]).or_else(|| letters(&mut reader))
        else {
            let number = keys.len() as u64 + 1;
            let wanted = "one of the options".to_owned();
            let stop = Unclear { noun: "Step", number, written: reader.quote(reader), wanted };
            return Ok(Reading { keys, stop: Some(stop) });
        };
        keys.extend(options.into_iter().map(|option| problem.key(option as u32)));
    }
    Ok(Reading { keys, stop: None })
}

/// The answer may repeat the options that have been played, or leave them out.
fn check(position: &Position, reading: Reading, meter: &mut Meter) -> Outcome<Verdict> {
    let problem = &position.problem;
    let mut checker = Checker::new(position);
    let mut is_repeated = vec![false; position.chosen.len()];
    for (key, number) in reading.keys.iter().zip(1..) {
        meter.poll()?;
        let option = problem.option_with_key(key, meter)?;
        let played = option.and_then(|option| position.chosen.binary_search(&option).ok());
        if played.is_some_and(|played| !std::mem::replace(&mut is_repeated[played], true)) {
            continue;
        }
        if let Err(rule) = checker.choose(key, meter)? {
            return Ok(Verdict::wrong(number, format!("Step {number} {rule}.")));
        }
    }

    if let Some(unclear) = reading.stop {
        return Ok(unclear.into());
    }
    Ok(match checker.open_items().next() {
        None => {
            Verdict::correct_since("The solution is correct: it covers each item exactly once.")
        }
        Some(item) => {
            let reason = format!("No chosen option covers the item {}.", problem.item_text(item));
            Verdict::wrong(reading.keys.len() as u64 + 1, reason)
        }
    })
}
