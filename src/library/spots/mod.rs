//! Sprouts.

mod answers;
mod faults;
mod fields;
mod position;
mod proof;
mod reasons;
mod recipe;
mod saved;

use super::disk::{about_file, read_confined};
use super::prelude::*;
use super::puzzles::{Kind, TimeOption, Topic};
use crate::engines::spots::Solver;
use crate::engines::spots::proof::{FileError, nimber_file};
use fields::SpotsFields;
use position::Position;
pub use position::{first_line, game_of};

pub static TOPIC: Topic = Topic {
    sections: &[("Spots", BUILTINS)],
    kinds: &[Kind::puzzle::<Position>("spots"), Kind::solution::<proof::Proof>("proof")],
    declarations: &["spots"],
    formats: proof::FORMATS,
};

builtins!(
    /// A game of Sprouts: `spots(3)`, a position string such as `spots("0*2.AB|AB")`, a tournament
    /// record such as `spots("3+ (Ann* - Bob) 1(4)1[2] I")`, or the fields of a `spots`
    /// declaration. `g + h` plays two games side by side. Given what `load` reads from a game's
    /// JSON file, it is that game again.
    ///
    /// ```puz
    /// assert winner(spots(5, misere: true)) == "first"
    /// assert nimber(spots(2, surface: "projective")) == 1
    /// ```
    fn spots(
        machine: &mut Machine,
        position: Option<Value>,
        fields: SpotsFields,
    ) -> Outcome<Value> {
        Ok(Value::object(match &position {
            Some(Value::Map(data)) => saved::open(data, &fields, machine)?,
            _ => Position::declared(fields, position, &mut machine.meter)?,
        }))
    }

    /// The lives of all spots together. A cross has one for each free arm.
    ///
    /// ```puz
    /// assert lives(play(spots(2), "1(3)2")) == 5
    /// ```
    fn lives(_: &mut Machine, g: Position) -> Outcome<usize> {
        Ok(g.game.position.lives())
    }

    /// The live spots of each region, by number or by declared name.
    ///
    /// ```puz
    /// assert sort(regions(play(spots(3), "1(4)1[2]"))) == [[1, 2, 4], [1, 3, 4]]
    /// ```
    fn regions(_: &mut Machine, g: Position) -> Outcome<Value> {
        let spot = |number: u32| {
            g.game
                .names
                .get(number as usize - 1)
                .map_or(number.into(), |name| Value::from(&name[..]))
        };
        let regions = g.game.position.regions.iter();
        let numbers = regions.map(|region| g.game.live_numbers(region));
        Ok(numbers.map(|numbers| numbers.into_iter().map(spot).collect::<Value>()).collect())
    }

    /// The independent games that a position has fallen into. Their spots keep their numbers.
    ///
    /// ```puz
    /// assert map(parts(spots("0*2+22")), lives) == [6, 2]
    /// ```
    fn parts(_: &mut Machine, g: Position) -> Outcome<Value> {
        Ok(g.parts().map(Value::object).collect())
    }

    /// The fewest and the most moves that the game can still last, whoever wins.
    ///
    /// ```puz
    /// assert game_length(spots(3)) == [6, 8]
    /// ```
    fn game_length(machine: &mut Machine, g: Position, options: TimeOption) -> Outcome<Vec<u32>> {
        options.solve(machine, |machine, budget| {
            Ok(machine.state::<Solver>().length(&g.game, budget)?.to_vec())
        })
    }

    /// The simplified position as a string that `spots` reads. Equal strings mean identical game
    /// trees.
    ///
    /// ```puz
    /// assert notation(play(spots(3), "1(4)1")) == notation(spots("AB|0.0.AB"))
    /// ```
    fn notation(_: &mut Machine, g: Position) -> Outcome<String> {
        Ok(g.game.notation())
    }

    /// Reads a `.spr` file of nimbers, and gives the number of them. They only steer the search,
    /// which still proves every answer, so a wrong one costs time and nothing else.
    ///
    /// ```puz
    /// save(solve(spots(4)), "four.spr")
    /// assert learn("four.spr") > 0
    /// ```
    fn learn(machine: &mut Machine, path: Str) -> Outcome<usize> {
        let text = read_confined(machine, &path)?;
        learn_nimbers(machine, &text).map_err(|error| about_file(&path, error.into()))
    }
);

fn learn_nimbers(machine: &mut Machine, text: &str) -> Result<usize, FileError> {
    let budget = machine.meter.budget().clone();
    let solver = machine.state::<Solver>();
    let meter = &mut budget.meter();

    // The whole file is checked first, so that a bad one changes nothing.
    nimber_file::read(text, meter, |_, _| Ok(()))?;

    let mut count = 0;
    nimber_file::read(text, meter, |land, nimber| {
        count += 1;
        solver.hint(&land, nimber, &budget).map_err(FileError::Stopped)
    })?;
    Ok(count)
}
