//! Which pieces have a given set of cells.

use itertools::Itertools;

use super::region::Cell;
use super::rules::Rules;
use super::shape::Shape;
use crate::budget::{Meter, Stop};

/// `cells` are in ascending order. Only where edges wrap can several kinds have them.
pub fn kinds_with_cells(
    rules: &Rules,
    cells: &[Cell],
    meter: &mut Meter,
) -> Result<Vec<usize>, Stop> {
    let region = &rules.region;
    let points = cells.iter().map(|&cell| region.point(cell));
    if !region.wraps.contains(&true) {
        return Ok(Vec::from_iter(rules.kind_of(&Shape::new(points))));
    }

    // The piece may cross an edge, so its first point is tried on each of the cells.
    let mut kinds = Vec::new();
    for (kind, shape) in rules.shapes.iter().enumerate().filter(|it| it.1.area() == cells.len()) {
        for (turned, at) in
            shape.orientations(&rules.motions).iter().cartesian_product(points.clone())
        {
            meter.poll()?;
            let first = turned.points()[0];
            let covered = turned.points().iter().map_while(|point| {
                let cell = region.cell_at([0, 1, 2].map(|i| at[i] + point[i] - first[i]))?;
                cells.binary_search(&cell).ok()
            });
            if covered.unique().count() == cells.len() {
                kinds.push(kind);
                break;
            }
        }
    }
    Ok(kinds)
}
