//! Cuts a patch of one letter into pieces, since equal neighbours share their label in a picture.

use std::rc::Rc;

use super::grids::Patch;
use super::position::Position;
use crate::engines::cover::tiling::{self, Cell, Outlook, Region, Rules, Tilings};
use crate::library::prelude::*;

/// To cut a larger patch may be as hard as the puzzle itself.
const LARGEST: usize = 256;

/// The cells of each piece, if the patch is several of the piece that has its letter as a label.
/// Pieces that have been played stay whole.
pub fn cut(
    position: &Position,
    patch: &Patch,
    meter: &mut Meter,
) -> Outcome<Option<Vec<Vec<Cell>>>> {
    let setup = &position.setup;
    let Some(pieces) = setup.labelled(patch.letter) else { return Ok(None) };
    let shape = &setup.pieces[pieces[0]].shape;
    let area = patch.cells.len();
    if area == shape.area() || area > LARGEST || !area.is_multiple_of(shape.area()) {
        return Ok(None);
    }

    let Region { size, wraps, .. } = *setup.region();
    let mut has = vec![false; setup.region().has.len()];
    for &cell in &patch.cells {
        has[cell as usize] = true;
    }
    let played = position.laid.iter().map(|laid| laid.cells.clone());
    let mut parts = Vec::from_iter(played.filter(|cells| cells.iter().all(|&it| has[it as usize])));
    for &cell in parts.iter().flatten() {
        has[cell as usize] = false;
    }
    if !has.contains(&true) {
        return Ok(Some(parts));
    }

    let rules = Rules::new(Region { size, wraps, has }, [shape], true, setup.may_flip, meter)?;
    let Outlook::Open(task) = tiling::outlook(Rc::new(rules), Vec::new(), meter)? else {
        return Ok(None);
    };
    let Some(found) = Tilings::new(*task, false, meter)?.next(meter)? else { return Ok(None) };
    parts.extend(found.into_iter().map(|placement| placement.cells));
    Ok(Some(parts))
}
