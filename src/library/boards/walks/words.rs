//! From the arguments of `word_puzzle` to a board with labels.

use std::rc::Rc;

use hypher::Lang;

use super::faults::TextFault;
use super::hyphenation;
use crate::engines::board::{self, Demand, Method};
use crate::library::boards::cells::Stage;
use crate::library::boards::faults::TourFault;
use crate::library::boards::position::Position;
use crate::library::chance::Chance;
use crate::library::prelude::*;
use crate::library::puzzles::TimeOption;
use crate::runtime::builtins::{Arguments, Parameter, Parameters};

/// No smaller board in one piece has a knight's tour, but for a single cell.
const FEWEST_CELLS: usize = 7;
const MOST_CELLS: usize = 10_000;

options!(
    pub struct LabelOptions {
        /// What goes on one cell. The default is a syllable; hyphens and spaces part them.
        by: Option<Unit>,
        /// Splits words into syllables by the rules of this language. Without `b` the default is
        /// `"en"`.
        language: Option<Lang>,
    }
);

#[derive(Clone, Copy)]
enum Unit {
    Syllable,
    Letter,
}

choices!(Unit, "unit", {
    "syllable" => Unit::Syllable,
    "letter" => Unit::Letter,
});

choices!(Lang, "language", {
    "en" => Lang::English,
    "de" => Lang::German,
    "fr" => Lang::French,
});

/// A text, which may have a board before it.
pub struct Subject {
    stage: Option<Stage>,
    text: Str,
}

impl Parameters for Subject {
    const ARITY: (usize, usize) = (1, 2);

    fn describe(_: &'static str) -> Vec<Parameter> {
        [<Option<Position> as Parameters>::describe("b"), <Str as Parameters>::describe("text")]
            .concat()
    }

    fn take(arguments: &mut Arguments, _: &'static str, meter: &mut Meter) -> Outcome<Self> {
        let has_board = arguments.plain.len() == 2;
        let b = has_board.then(|| Position::take(arguments, "b", meter)).transpose()?;
        Ok(Self { stage: b.map(|b| b.stage), text: Str::take(arguments, "text", meter)? })
    }
}

impl Subject {
    pub fn puzzle(
        self,
        machine: &mut Machine,
        options: &LabelOptions,
        time: &TimeOption,
    ) -> Outcome<Stage> {
        let given = self.stage.as_ref().map(|stage| &stage.board);
        let text_position = usize::from(given.is_some());
        let labels = self.labels(options).map_err(|fault| fault.at_position(text_position))?;
        let seed = machine.state::<Chance>().word();

        let puzzle = time.solve(machine, |_, budget| {
            let meter = &mut budget.meter();
            if let Some(board) = given
                && let Err(reason) =
                    board::solve(board, &Demand::of_clues(board), Method::Auto, meter)?
            {
                let fault = TourFault::NoTour { board: board.clone(), closed: None, reason };
                return Err(Fault::from(fault).at("b"));
            }
            Ok(board::word_puzzle(given, &labels, seed, meter)?)
        })?;

        let mut board = puzzle
            .ok_or_else(|| Fault::from(TourFault::SecondReading).at_position(text_position))?;
        // Scripts count the tours of their own boards, whatever the labels.
        board.spelling = given.is_none().then(|| self.text.to_string());
        Ok(Stage { board: Rc::new(board), vertices: self.stage.and_then(|stage| stage.vertices) })
    }

    /// What goes on the cells, if there can be a cell for each.
    fn labels(&self, options: &LabelOptions) -> Outcome<Vec<String>> {
        let text = &self.text;
        let language = options.language.or(self.stage.is_none().then_some(Lang::English));
        let (labels, unit) = match (options.by.unwrap_or(Unit::Syllable), language) {
            (Unit::Letter, _) => (board::letters(text), "letter"),
            (Unit::Syllable, None) => (board::syllables(text), "syllable"),
            (Unit::Syllable, Some(language)) => {
                (hyphenation::syllables(text, language), "syllable")
            }
        };

        match self.stage.as_ref().map(|stage| stage.board.cell_count()) {
            Some(cells) if labels.len() as u64 != cells => {
                Err(TourFault::TextLength { labels, unit, cells }.into())
            }
            None if labels.len() < FEWEST_CELLS => {
                let has_letters_enough = board::letters(text).len() >= FEWEST_CELLS;
                let fewest = FEWEST_CELLS;
                Err(TextFault::TooShort { labels, unit, fewest, has_letters_enough }.into())
            }
            None if labels.len() > MOST_CELLS => {
                Err(TextFault::TooLong { labels: labels.len(), unit, most: MOST_CELLS }.into())
            }
            _ => Ok(labels),
        }
    }
}
