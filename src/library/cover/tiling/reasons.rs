//! Why there is no tiling, in words.

use itertools::Itertools;

use super::position::Position;
use crate::engines::cover::tiling::Obstacle;
use crate::library::puzzles::counted;

pub fn explanation(position: &Position, obstacle: &Obstacle) -> String {
    let setup = &position.setup;
    let (left, free) =
        if position.laid.is_empty() { ("", "") } else { (" that are left", " free") };
    let reason = match obstacle {
        &Obstacle::Area { pieces, cells } => {
            let area = counted(pieces, "cell");
            format!(
                "the pieces{left} have an area of {area}, but the board has {cells}{free}. Each \
                 piece is used at most once, unless `repeat: true` is given"
            )
        }
        Obstacle::Remainder { areas, .. } if areas.is_empty() => "there are no pieces".to_owned(),
        Obstacle::Remainder { areas, cells, part } => {
            let place = match part {
                Some(cell) => format!("the part of the board with {}", setup.cell_name(*cell)),
                None => "the board".to_owned(),
            };
            let size = counted(*cells, &format!("{free} cell")[1..]);
            match areas[..] {
                [area] => {
                    format!("{place} has {size}, which is no multiple of a piece's area of {area}")
                }
                _ => format!(
                    "{place} has {size}, which no pieces with an area of {} add up to",
                    areas.iter().join(" or ")
                ),
            }
        }
        &Obstacle::FitsNowhere { kind } => {
            let piece =
                position.checker().unused_of(kind).expect("only pieces that are left count");
            format!("the piece {} fits nowhere on the board", setup.labels[piece])
        }
        &Obstacle::OutOfReach(cell) => format!("no piece can cover {}", setup.cell_name(cell)),
        Obstacle::Colouring(colouring) => colouring.argument(|cell| setup.cell_name(cell)),
    };
    format!("There is no tiling: {reason}.")
}
