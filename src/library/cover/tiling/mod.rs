//! Tilings of a board.

mod answers;
mod checker;
mod faults;
mod grids;
mod labels;
mod literal;
mod moves;
mod pieces;
mod position;
mod reasons;
mod setup;
mod steps;
mod tiled;
mod verbs;

use itertools::Itertools;

use super::saved::as_saved;
use crate::engines::cover::tiling;
use crate::library::boards::Floor;
use crate::library::prelude::*;
use crate::library::puzzles::answers::short_list;
use crate::runtime::values::display::{brief, mention};
use faults::TilingFault;
pub use position::Position;
use setup::{Setup, TilingFields};
pub use tiled::Tiled;
pub use verbs::TilingOptions;

/// There are 63,600 of this size, and nearly four times as many of the next.
const LARGEST_POLYOMINO: usize = 12;

builtins!(
    /// The problem of covering a board's cells with pieces, which may be turned. A piece is a list of
    /// rows of text, with `#` for a cell and `.` for none. A solution is the sequence of the laid
    /// pieces, each as `{piece, cells}`. `help("tilings")` tells more.
    ///
    /// ```puz
    /// assert count(tiling(board(8), pieces: [["##"]], repeat: true)) == 12_988_816
    /// let strip = tiling(board(3, 20), pieces: polyominoes(5))
    /// assert count(strip) == 8 and count(strip, distinct: true) == 2
    /// show(solve(strip))
    /// ```
    fn tiling(machine: &mut Machine, b: Value, fields: TilingFields) -> Outcome<Value> {
        if let Some(data) = as_saved(&b) {
            return Position::open(data, fields, machine).map(Value::object);
        }
        if let Some(sides) = sides_of(&b, &mut machine.meter)? {
            return Err(Fault::from(TilingFault::SizeAsBoard { found: mention(&b), sides }).at("b"));
        }
        let floor = Floor::from_value(b, &mut machine.meter).map_err(|fault| fault.at("b"))?;
        Ok(Value::object(Position::new(Setup::new(floor, fields, &mut machine.meter)?)))
    }

    /// All shapes of n cells that are joined by their sides, each as rows of text. Shapes that are
    /// turns or mirror images of each other count once. The tetrominoes come in the order ILOST, and
    /// the pentominoes in the order FILNPTUVWXYZ.
    ///
    /// ```puz
    /// assert polyominoes(3) == [["###"], ["##", "#."]] and len(polyominoes(5)) == 12
    /// ```
    fn polyominoes(machine: &mut Machine, n: Value) -> Outcome<Vec<Vec<String>>> {
        let cells = Count::from_value(n.clone(), &mut machine.meter).map_err(|it| it.at("n"))?.0;
        let fault = match cells {
            0 => TilingFault::NoPolyomino,
            1..=LARGEST_POLYOMINO => {
                let shapes = tiling::polyominoes(cells, &mut machine.meter)?;
                return Ok(shapes
                    .into_iter()
                    .map(|it| labels::in_customary_hand(it).rows())
                    .collect());
            }
            _ => TilingFault::TooManyPolyominoes { cells: brief(&n), most: LARGEST_POLYOMINO },
        };
        Err(Fault::from(fault).at("n"))
    }
);

/// The arguments for `board`, if the value is only a size, such as `8` or `6x10`.
fn sides_of(value: &Value, meter: &mut Meter) -> Outcome<Option<String>> {
    let sides = short_list(value, 3, meter)?.unwrap_or_else(|| vec![value.clone()]);
    let is_size = !sides.is_empty() && sides.iter().all(|side| side.as_whole().is_some());
    Ok(is_size.then(|| sides.iter().map(brief).join(if sides.len() > 2 { "x" } else { ", " })))
}
