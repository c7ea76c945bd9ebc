//! Finds the moves of a user's game that an answer may stand for.

use indexmap::IndexMap;

use super::position::CustomGame;
use crate::library::custom::faults::UnknownMove;
use crate::library::custom::rules::Step;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{Meaning, Names, as_text_of_names, short_list};
use crate::library::puzzles::plain_move_text;
use crate::runtime::values::display::brief;

/// Each way to write a move, with all the moves that are written so.
type Spellings = IndexMap<String, Vec<Value>>;

impl CustomGame {
    pub(super) fn read_answer(&self, answer: &Value, machine: &mut Machine) -> Outcome<Meaning> {
        if self.result(machine)?.is_some() {
            return Ok(Meaning::NoMove(
                "The game is over, so there is no move to make.".to_owned(),
            ));
        }
        if let Some((index, inner)) = Fault::unless_wrong(self.locate(answer))? {
            let part = &self.parts[index];
            let moves = part.rules.moves.of(self.mover);
            if let Step::To(_) = moves.follow(machine, &part.state.0, inner)? {
                return Ok(Meaning::Moves(vec![answer.clone()]));
            }
        }

        let spellings = self.spellings(machine)?;
        if let Some(moves) = look_up(spellings, answer, &mut machine.meter)? {
            return Ok(Meaning::Moves(moves));
        }

        let options = self.options(machine)?;
        let moves = options.iter().map(|(step, _)| step);
        let rule = UnknownMove::new(brief(answer), &self.whole_state(), moves);
        Ok(Meaning::NoMove(format!("The move {}.", rule.for_pupil())))
    }

    /// A move is written as its name, with its part or without, or as the state that it leads to.
    fn spellings(&self, machine: &mut Machine) -> Outcome<Spellings> {
        let mut names = Spellings::default();
        let mut states = Spellings::default();
        for (index, part) in self.parts.iter().enumerate() {
            for (name, state) in part.moves(machine, self.mover)? {
                machine.meter.poll()?;
                let step = self.written_move(index, name.clone());
                let next = self.after(machine, index, state)?.whole_state();

                names.entry(plain_move_text(&name)).or_default().push(step.clone());
                if self.convention.is_sum {
                    names.insert(plain_move_text(&step), vec![step.clone()]);
                }
                // Where moves are named by numbers, a number must not be taken for a state.
                let has_digit = plain_move_text(&name).contains(|c: char| c.is_ascii_digit());
                if self.convention.is_sum || !has_digit {
                    states.insert(plain_move_text(&next), vec![step]);
                }
            }
        }

        for (text, moves) in states {
            names.entry(text).or_insert(moves);
        }
        Ok(names)
    }
}

/// `None` unless the whole answer is one of the spellings.
fn look_up(
    mut spellings: Spellings,
    answer: &Value,
    meter: &mut Meter,
) -> Outcome<Option<Vec<Value>>> {
    // A file with one move is a list of one row.
    let only = short_list(answer, 1, meter)?.and_then(|mut rows| rows.pop());
    let Some(text) = as_text_of_names(only.as_ref().unwrap_or(answer), meter)? else {
        return Ok(None);
    };

    let names: Names = spellings.keys().collect();
    let index = names.whole(&text);
    Ok(index.and_then(|index| spellings.swap_remove_index(index)).map(|(_, moves)| moves))
}
