//! Makes a move of a *stroke*: the points that a mouse, a finger or a pen has passed.
//!
//! # Idea
//!
//! The router is given a move and finds a curve. Here the curve is given, and the move is read off
//! it. So a stroke is first made into an edge that the plane graph can take, changing it only where
//! a hand is careless.
//!
//! 1. `ink` spaces the points evenly, and bends what has left the paper back onto it.
//! 2. `ends` finds the spot at each end. Within a small disc around it the stroke is replaced by a
//!    straight piece, which does away with gaps, hooks and overshooting.
//! 3. `course` erases tiny curls, and refuses what still touches itself, a line or a spot.
//! 4. `reading` finds the corners by the directions in which the edge leaves its spots, and the
//!    side of each other boundary by a test of point in polygon.
//!
//! Then the edge is split and relaxed like a routed one.
//!
//! # Invariant
//!
//! Only step 3 guards the plane graph, and it sees the very points that become the edge. So the
//! steps before it may do anything: they decide what is forgiven, and never what is true.

mod course;
mod ends;
mod ink;
mod reading;
mod refusal;

use super::dart::Dart;
use super::geometry::Vector;
use super::mesh::Mesh;
use super::moves::Drawing;
use super::relax::{ROUNDS_PER_MOVE, relax, thin, tighten};
use super::sheet::Point;
use crate::budget::{Meter, Stop};
use crate::engines::spots::plain::Line;
use ends::End;
pub use refusal::{Flaw, Refusal, StrokeError};

/// Draws the stroke as a move, and returns that. After an error the drawing is of no use.
pub fn play(
    drawing: &mut Drawing,
    stroke: &[Point],
    reach: f64,
    meter: &mut Meter,
) -> Result<Line, StrokeError> {
    /// As shares of the paper.
    const LEAST_REACH: f64 = 0.01;
    const MOST_REACH: f64 = 0.15;

    let reach = if reach > LEAST_REACH { reach.min(MOST_REACH) } else { LEAST_REACH };
    let ink = ink::trace(stroke)?;
    let ends = ends::find(drawing, &ink, reach)?;
    let path = clear_path(drawing, &ink, &ends, reach, meter)?;
    let (line, stubs, edge) = reading::add_edge(drawing, ends, path)?;

    match tidy(drawing, &line, stubs, edge, meter) {
        Ok(()) => Ok(line),
        Err(Stop::Limit(_)) => Err(Flaw::NoRoom.at(ink[ink.len() / 2]).into()),
        Err(stop) => Err(stop.into()),
    }
}

/// Smooths the edge of a move, puts the new spot on it, and relaxes all.
fn tidy(
    drawing: &mut Drawing,
    line: &Line,
    stubs: [Dart; 2],
    edge: usize,
    meter: &mut Meter,
) -> Result<(), Stop> {
    /// Enough to take out a tremor, and too few to pull the curve taut.
    const SMOOTHING_ROUNDS: usize = 1;

    thin(&mut drawing.graph, edge);
    tighten(&mut drawing.graph, edge, SMOOTHING_ROUNDS, meter)?;
    drawing.complete(line, stubs, edge)?;

    // The new spot is held too, and holds the curve near where it was drawn.
    drawing.graph.anchor_vertices();
    relax(&mut drawing.graph, ROUNDS_PER_MOVE, meter)
}

/// The stroke from end to end, so that it touches nothing. If no size of the discs at its ends
/// gives that, the refusal is that of the usual size.
fn clear_path(
    drawing: &Drawing,
    ink: &[Vector],
    ends: &[End; 2],
    reach: f64,
    meter: &mut Meter,
) -> Result<Vec<Vector>, StrokeError> {
    /// The radii of the discs, in reaches.
    const USUAL: f64 = 0.6;
    const OTHERS: [f64; 3] = [1.0, 1.6, 0.25];

    let mesh = Mesh::new(&drawing.graph);
    let spacing = drawing.graph.spacing();
    let attempt = |share: f64| {
        let path = ends::trim(ink, ends, share * reach, spacing)?;
        let path = course::without_curls(&path, reach)?;
        course::check_clear(&drawing.graph, &mesh, &path, ends)?;
        Ok::<_, Refusal>(path)
    };

    let mut outcome = attempt(USUAL);
    for share in OTHERS {
        meter.poll()?;
        outcome = outcome.or_else(|refusal| attempt(share).map_err(|_| refusal));
    }
    Ok(outcome?)
}
