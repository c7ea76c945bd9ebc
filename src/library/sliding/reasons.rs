//! Why sliding tiles can or cannot be solved, in a teacher's words.

use crate::engines::sliding::{Obstacle, Shape};
use crate::library::puzzles::counted;

pub fn why_shortest(moves: usize) -> String {
    if moves == 0 {
        return "It is solved already.".to_owned();
    }
    format!(
        "It can be solved in {}, and no fewer: the search has ruled out every shorter way.",
        counted(moves, "move")
    )
}

pub fn why_unsolvable(shape: Shape, obstacle: Obstacle) -> String {
    const COUNT: &str = "It cannot be solved, because its parity is wrong. Read the tiles row by \
        row, and count the pairs that come in the opposite order to the goal's.";
    const SWAP: &str = "With any two tiles swapped, it could be solved.";
    let passed = counted(shape.columns - 1, "other");

    match obstacle {
        Obstacle::Line { inversions } => format!(
            "It cannot be solved. In a single {} the tiles cannot pass each other, so their order \
             never changes, and it differs from the goal's in {}.",
            if shape.rows == 1 { "row" } else { "column" },
            counted(inversions, "pair")
        ),
        Obstacle::OddWidth { inversions } => format!(
            "{COUNT} Here that count is {inversions}, which is odd. A move sideways does not change \
             it. A move up or down takes a tile past {passed}, and so changes it by an even number. \
             So it stays odd, but in the goal it is 0. {SWAP}"
        ),
        Obstacle::EvenWidth { inversions, gap_rows_from_home: rows } => format!(
            "{COUNT} Add the number of rows that the gap is away from its place in the goal. Here \
             that makes {inversions} + {rows} = {}, which is odd. A move sideways changes neither \
             number. A move up or down takes a tile past {passed} and the gap to the next row, and \
             so changes both by an odd number. So the sum stays odd, but in the goal it is 0. {SWAP}",
            inversions + u64::from(rows)
        ),
    }
}
