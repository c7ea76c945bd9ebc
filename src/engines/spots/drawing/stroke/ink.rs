//! From the points of a pointing device to *ink*: a path on the paper with short, even steps.

use super::refusal::{Flaw, Refusal};
use crate::engines::spots::drawing::geometry::{CENTRE, Vector};
use crate::engines::spots::drawing::sheet::{Point, off_sheet};

/// The steps lie between these lengths, as shares of the paper, unless they are squeezed at its rim.
const SHORTEST_STEP: f64 = 0.004;
const LONGEST_STEP: f64 = 0.01;

/// Each step is tested against all others, so there must not be too many. These make a line that
/// is at least twelve times as long as the paper is wide.
const MOST_POINTS: usize = 3000;

/// It has two points or more. What is no number is left out.
pub fn trace(stroke: &[Point]) -> Result<Vec<Vector>, Refusal> {
    /// A point counts as no farther than this from the paper.
    const FARTHEST: f64 = 1.0;

    let numbers = stroke.iter().filter(|point| !point.iter().any(|it| it.is_nan()));
    let mut points = numbers.map(|at| off_sheet(at.map(|it| it.clamp(-FARTHEST, 1.0 + FARTHEST))));
    let mut last = points.next().ok_or(Flaw::TooShort.at(CENTRE))?;

    let mut ink = vec![onto_paper(last)];
    for point in points {
        let length = last.distance_to(point);
        if length < SHORTEST_STEP {
            continue;
        }

        let parts = (length / LONGEST_STEP).ceil() as usize;
        for part in 1..=parts {
            let next = onto_paper(last.towards(point, part as f64 / parts as f64));
            if ink[ink.len() - 1].distance_to(next) > SHORTEST_STEP / 2.0 {
                ink.push(next);
            }
        }
        if ink.len() > MOST_POINTS {
            return Err(Flaw::TooLong.at(onto_paper(point)));
        }
        last = point;
    }
    if ink.len() < 2 { Err(Flaw::TooShort.at(ink[0])) } else { Ok(ink) }
}

/// Squeezes all that lies outside the paper into a strip along its rim. Unlike clamping, that
/// keeps different points apart, and so makes no crossing.
fn onto_paper(point: Vector) -> Vector {
    /// The strip's width, of which the outer half stays free.
    const STRIP: f64 = 0.02;
    /// What lies this far beyond the strip's inner side lands halfway into its used part.
    const HALFWAY: f64 = 0.1;

    let squeeze = |coordinate: f64| {
        let inside = coordinate.clamp(STRIP, 1.0 - STRIP);
        let excess = coordinate - inside;
        inside + STRIP / 2.0 * excess / (excess.abs() + HALFWAY)
    };
    Vector { x: squeeze(point.x), y: squeeze(point.y) }
}
