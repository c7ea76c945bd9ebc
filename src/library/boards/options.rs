//! The options of the shared verbs on a board.

use std::rc::Rc;

use super::cells::Stage;
use super::faults::TourFault;
use super::pins::Pins;
use crate::engines::board::{Board, Cell, Demand, Method, Text, Ties, Turn};
use crate::library::prelude::*;
use crate::runtime::builtins::choose;

options!(
    pub struct TourOptions {
        /// `true` for cycles, each counted once; `false` for tours whose ends are not a move apart.
        closed: Option<bool>,
        /// The first cell.
        from: Option<Value>,
        /// The last cell.
        to: Option<Value>,
        /// Further clues: a map from move number, counted from 1, to cell.
        through: Option<Rc<Map>>,
        /// The tour's line is unchanged by a half turn, or by a quarter turn.
        symmetry: Option<Turn>,
        /// Count and list one tour of each class under rotation, reflection and reversal.
        distinct: Option<bool>,
        /// `true` has `solve` choose the tour by chance, so another one each time.
        pub random: Option<bool>,
        /// How to search. `count` and `solutions` need one that can go through every tour.
        pub method: Option<Method>,
        /// The tie-break of the method `"warnsdorff"`.
        pub ties: Option<TieBreak>,
        /// The text that the labels must spell. Case, spaces and punctuation are ignored.
        spelling: Option<Str>,
        /// Words of which the labels must spell some run.
        words: Option<Words>,
    }
);

choices!(Turn, "symmetry", {
    "point" => Turn::Half,
    "quarter" => Turn::Quarter,
});

choices!(Method, "method", {
    "auto" => Method::Auto,
    "backtrack" => Method::Backtrack,
    "warnsdorff" => Method::Warnsdorff,
    "warnsdorff-backtrack" => Method::WarnsdorffBacktrack,
    "squirrel" => Method::Squirrel,
    "divide" => Method::Divide,
    "sat" => Method::Sat,
    "frontier" => Method::Frontier,
});

pub fn method_name(method: Method) -> &'static str {
    Method::CHOICES[method as usize]
}

#[derive(Clone)]
pub enum TieBreak {
    Rule(Ties),
    Own(Function),
}

impl TieBreak {
    pub const FIRST: Self = Self::Rule(Ties::First);
}

impl FromValue for TieBreak {
    const CHOICES: &'static [&'static str] = &["first", "random", "pohl", "centre"];

    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        if value.is_function() {
            return Ok(Self::Own(Function(value)));
        }
        let rules = [Ties::First, Ties::Random(0), Ties::Pohl, Ties::Centre];
        Ok(Self::Rule(rules[choose(&value, "tie-break", Self::CHOICES)?]))
    }
}

/// A list of words, or one string of them.
struct Words(Vec<String>);

impl FromValue for Words {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        Ok(Self(match value.as_str() {
            Some(text) => text.split_whitespace().map(str::to_owned).collect(),
            None => {
                Vec::<Str>::from_value(value, meter)?.iter().map(|word| word.to_string()).collect()
            }
        }))
    }
}

impl TourOptions {
    pub fn demand(&self, stage: &Stage, walk: &[Cell], meter: &mut Meter) -> Outcome<Demand> {
        let board = &stage.board;
        let pins = self.pins(stage, walk, meter)?;
        if let Some(turn) = self.symmetry {
            check_turn(board, turn).map_err(|fault| Fault::from(fault).at("symmetry"))?;
        }
        let texts = self.texts(board)?;

        // Where steps have numbers, a closed tour is more than a cycle: it has a start.
        let is_numbered = self.to.is_some()
            || !walk.is_empty()
            || !board.clues.is_empty()
            || !texts.is_empty()
            || self.through.as_ref().is_some_and(|clues| clues.len() > 0);
        Ok(Demand {
            closed: self.closed,
            as_cycles: self.closed == Some(true) && !is_numbered,
            pins: pins.cells,
            symmetry: self.symmetry,
            distinct: self.distinct == Some(true),
            texts,
        })
    }

    fn pins<'a>(&self, stage: &'a Stage, walk: &[Cell], meter: &mut Meter) -> Outcome<Pins<'a>> {
        let mut pins = Pins::new(stage, walk);
        if let Some(from) = &self.from {
            pins.add(0, from, meter).map_err(|fault| fault.at("from"))?;
        }
        if let Some(to) = &self.to {
            pins.add(stage.board.cell_count() - 1, to, meter).map_err(|fault| fault.at("to"))?;
        }
        if let Some(clues) = &self.through {
            pins.add_all(clues, meter).map_err(|fault| fault.at("through"))?;
        }
        Ok(pins)
    }

    fn texts(&self, board: &Board) -> Outcome<Vec<Text>> {
        let mut texts = Vec::new();
        if let Some(spelling) = &self.spelling {
            texts.push(Text::Exactly(spelling.to_string()));
        }
        if let Some(Words(words)) = &self.words {
            texts.push(Text::AnyRunOf(words.clone()));
        }
        if texts.is_empty() {
            return Ok(board.spelling.iter().cloned().map(Text::Exactly).collect());
        }

        if board.labels.is_empty() {
            let option = if self.spelling.is_some() { "spelling" } else { "words" };
            return Err(Fault::from(TourFault::NoLabels).at(option));
        }
        Ok(texts)
    }
}

fn check_turn(board: &Board, turn: Turn) -> Result<(), TourFault> {
    if board.network.is_some() {
        return Err(TourFault::TurnOfGraph);
    }

    let extent = |axis: usize| board.span(axis).end - board.span(axis).start;
    match turn {
        Turn::Quarter if board.size[0] != board.size[1] && extent(0) != extent(1) => {
            Err(TourFault::QuarterTurnOfOblong)
        }
        Turn::Quarter if board.wraps(0) != board.wraps(1) => Err(TourFault::QuarterTurnOfCylinder),
        _ => Ok(()),
    }
}
