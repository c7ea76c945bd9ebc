//! Which move a path is: its region, its corners, and what it leaves on each side.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::ends::End;
use super::refusal::{Flaw, Refusal};
use crate::engines::spots::drawing::dart::{Dart, forward};
use crate::engines::spots::drawing::faces::is_left_of;
use crate::engines::spots::drawing::geometry::Vector;
use crate::engines::spots::drawing::mesh::Mesh;
use crate::engines::spots::drawing::moves::Drawing;
use crate::engines::spots::plain::{Corner, Line};

/// Where a path leaves one of its ends.
struct Departure {
    region: usize,
    corner: Corner,
    /// The angle from the corner's exit, which tells apart two ends in one corner.
    turn: f64,
}

/// Makes the path an edge. Returns its move, the stubs that it was made of, and its index.
pub fn add_edge(
    drawing: &mut Drawing,
    mut ends: [End; 2],
    mut path: Vec<Vector>,
) -> Result<(Line, [Dart; 2], usize), Refusal> {
    let last = path.len() - 1;
    let out_of_play = Flaw::OutOfPlay.at(path[last / 2]);
    let mut from = departure(drawing, &ends[0], path[1]).ok_or(out_of_play)?;
    let mut to = departure(drawing, &ends[1], path[last - 1]).ok_or(out_of_play)?;
    if from.region != to.region {
        return Err(out_of_play);
    }

    // A move has its corners in order. Within one corner, it starts farther from the exit.
    if (from.corner, to.turn) > (to.corner, from.turn) {
        std::mem::swap(&mut from, &mut to);
        ends.reverse();
        path.reverse();
    }

    // The tips of the stubs are the ends of a path between arms, and else the points next to those.
    let tips = if ends[0].arm.is_some() { [0, last] } else { [1, last - 1] };
    let graph = &mut drawing.graph;
    let stubs = [0, 1].map(|nth| {
        let End { vertex, arm, centre, .. } = ends[nth];
        arm.unwrap_or_else(|| graph.add_arm(vertex, path[tips[nth]] - centre))
    });
    let edge = graph.join(stubs, &path[tips[0] + 1..tips[1]]);

    let courses = drawing.position.courses(from.region, [from.corner, to.corner]);
    let mut line = courses.into_iter().next().expect("the plane has one way between two corners");
    if line.cut.is_some() {
        line.beyond = beyond(drawing, &line, edge);
    }
    Ok((line, stubs, edge))
}

/// `next` is the point of the path after the end.
fn departure(drawing: &Drawing, end: &End, next: Vector) -> Option<Departure> {
    let number = drawing.graph.vertices[end.vertex].number;
    let headings = drawing.graph.headings(end.vertex);

    let departure = |(region, corner): (usize, Corner)| {
        let spot = drawing.spot_at(region, corner);
        if spot.number != number || spot.lives == 0 {
            return None;
        }

        let drawn = &drawing.regions[region];
        let exit = drawn.exit(corner);
        if spot.is_arm || exit.is_none() {
            return (exit == end.arm).then_some(Departure { region, corner, turn: 0.0 });
        }

        // The corner reaches from its exit to the next dart.
        let &(_, heading) = headings.iter().find(|&&(dart, _)| Some(dart) == exit)?;
        let turn_to = |way| {
            if drawn.is_mirrored { Vector::angle_to(way, heading) } else { heading.angle_to(way) }
        };
        let others = headings.iter().filter(|&&(dart, _)| Some(dart) != exit);
        let opening = others.map(|&(_, way)| turn_to(way)).fold(TAU, f64::min);
        let turn = turn_to(next - end.at);
        (turn < opening).then_some(Departure { region, corner, turn })
    };
    corners(drawing).find_map(departure)
}

/// All corners of the position, each with its region.
fn corners(drawing: &Drawing) -> impl Iterator<Item = (usize, Corner)> {
    drawing.regions.iter().enumerate().flat_map(|(region, drawn)| {
        drawn.exits.iter().enumerate().flat_map(move |(boundary, exits)| {
            (0..exits.len()).map(move |index| (region, Corner { boundary, index }))
        })
    })
}

/// The other boundaries that lie on the left of the line's edge, or in a mirrored region on its
/// right.
fn beyond(drawing: &Drawing, line: &Line, edge: usize) -> Vec<usize> {
    let region = &drawing.regions[line.region];
    let is_left = is_left_of(&Mesh::new(&drawing.graph), forward(edge));
    let is_beyond = |&boundary: &usize| {
        let vertex = drawing.vertex_on(line.region, boundary);
        vertex.is_some_and(|vertex| is_left(drawing.graph.place(vertex)) != region.is_mirrored)
    };
    let others = (0..region.exits.len()).filter(|&other| other != line.ends[0].boundary);
    others.filter(is_beyond).collect_vec()
}
