//! Walks that follow a rule, and words along a tour.

mod faults;
mod hyphenation;
mod sounds;
mod words;

use super::faults::TourFault;
use super::options::TieBreak;
use super::pins::Pins;
use super::position::Position;
use super::tour::Tour;
use super::warnsdorff::follow_rule;
use crate::engines::board::{self, Demand, Wrap};
use crate::library::prelude::*;
use crate::library::puzzles::TimeOption;
use words::{LabelOptions, Subject};

options!(
    struct RuleOptions {
        /// The first cell; by default the board's first.
        from: Option<Value>,
        /// Among equally good cells: the first row by row, one by chance, the one whose onward
        /// cells have fewest moves, or the one farthest from the centre. A function is given their
        /// list, and returns one.
        ties: Option<TieBreak>,
    }
);

options!(
    struct UncrossedOptions {
        /// Whether the line must come back to its start.
        closed: Option<bool>,
    }
);

builtins!(
    /// The walk that always moves to the cell with the fewest onward moves, as far as it gets.
    ///
    /// ```puz
    /// assert len(warnsdorff(board(8), from: "a1", ties: "centre")) == 64
    /// ```
    fn warnsdorff(
        machine: &mut Machine,
        b: Position,
        options: RuleOptions,
        time: TimeOption,
    ) -> Outcome<Value> {
        let mut pins = Pins::new(&b.stage, &b.walk);
        if let Some(from) = &options.from {
            pins.add(0, from, &mut machine.meter).map_err(|fault| fault.at("from"))?;
        }
        let demand = Demand { pins: pins.cells, ..Demand::default() };
        let ties = options.ties.unwrap_or(TieBreak::FIRST);

        let walk = time.solve(machine, |machine, budget| {
            follow_rule(machine, &b.stage, &demand, &ties, budget)
        })?;
        Ok(Value::object(Tour { stage: b.stage, route: walk.into() }))
    }

    /// A proved longest walk whose line never crosses itself. `none` if there is no closed one.
    ///
    /// ```puz
    /// assert len(longest_uncrossed(board(5))) == 11
    /// assert len(longest_uncrossed(board(5), closed: true)) == 8
    /// ```
    fn longest_uncrossed(
        machine: &mut Machine,
        b: Position,
        options: UncrossedOptions,
        time: TimeOption,
    ) -> Outcome<Value> {
        let board = &b.stage.board;
        if board.plane().is_none() || board.wrap != Wrap::Flat || !b.walk.is_empty() {
            return Err(Fault::from(TourFault::UncrossedNeedsPlane).at("b"));
        }
        if !board.clues.is_empty() {
            return Err(Fault::from(TourFault::UncrossedWithClues).at("b"));
        }

        let closed = options.closed == Some(true);
        let walk =
            time.solve(machine, |_, budget| Ok(board::longest_uncrossed(board, closed, budget)?))?;
        Ok((!walk.is_empty())
            .then(|| Value::object(Tour { stage: b.stage, route: walk.into() }))
            .into())
    }

    /// The labels along a tour, joined.
    ///
    /// ```puz
    /// let b = board(shape: ["Rös sel", "# sprung"], piece: "wazir")
    /// assert spell(solve(b, from: [0, 0])) == "Rösselsprung"
    /// ```
    fn spell(_: &mut Machine, t: Tour) -> Outcome<String> {
        let labels = &t.stage.board.labels;
        if labels.is_empty() {
            return Err(Fault::from(TourFault::NothingToSpell).at("t"));
        }
        Ok(t.route.cells_from(0).filter_map(|cell| labels.get(&cell)).map(String::as_str).collect())
    }

    /// A board with labels such that exactly one tour spells the text. Without `b`, it has a
    /// symmetric shape that fits the text, and `solve` knows the text. `seed` chooses among such boards.
    ///
    /// ```puz
    /// let text = "Grüße aus der Ferne, wo die Rössel springen"
    /// assert count(word_puzzle(text, language: "de")) == 1
    /// assert len(cells(word_puzzle(board(3, 4), "Rösselsprung", by: "letter"))) == 12
    /// ```
    fn word_puzzle(
        machine: &mut Machine,
        subject: Subject,
        options: LabelOptions,
        time: TimeOption,
    ) -> Outcome<Value> {
        Ok(Value::object(Position::new(subject.puzzle(machine, &options, &time)?)))
    }
);
