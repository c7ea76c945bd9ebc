//! Sees to it that a path touches neither itself nor anything on the paper.

use super::ends::End;
use super::refusal::{Flaw, Refusal};
use crate::engines::spots::drawing::geometry::Vector;
use crate::engines::spots::drawing::mesh::Mesh;
use crate::engines::spots::drawing::plane_graph::PlaneGraph;

/// Things that are closer than this share of the paper touch. The invariant needs it to be well
/// above the clearance at which relaxation holds a node still.
const TOUCHING: f64 = 2e-5;

type Piece = [Vector; 2];

/// Erases each curl that a trembling hand may have made. A larger one is a crossing.
pub fn without_curls(path: &[Vector], reach: f64) -> Result<Vec<Vector>, Refusal> {
    /// How far a curl may stray from where it closes, in reaches.
    const LARGEST_CURL: f64 = 0.5;

    let start = path[0];
    let mut kept = vec![start];
    for (index, &point) in path.iter().enumerate().skip(1) {
        let closes_loop = index == path.len() - 1 && point == start;
        while let Some((piece, at)) = first_meeting(&kept, point, closes_loop) {
            if kept[piece + 1..].iter().any(|it| it.distance_to(at) > LARGEST_CURL * reach) {
                return Err(Flaw::CrossesItself.at(at));
            }
            kept.truncate(piece + 1);
        }
        if kept[kept.len() - 1].distance_to(point) > TOUCHING {
            kept.push(point);
        }
    }

    let is_whole = kept.len() >= 4 && kept.last() == path.last();
    if is_whole { Ok(kept) } else { Err(Flaw::TooShort.at(start)) }
}

/// The first piece of a path that a step on to `point` meets, and where.
fn first_meeting(path: &[Vector], point: Vector, closes_loop: bool) -> Option<(usize, Vector)> {
    let last = path.len() - 1;
    (0..last).find_map(|piece| {
        let joints = [
            (piece + 1 == last).then_some(path[last]),
            (piece == 0 && closes_loop).then_some(point),
        ];
        let at = meeting([path[last], point], [path[piece], path[piece + 1]], joints)?;
        Some((piece, at))
    })
}

/// Refuses the first thing along the path that it runs into.
pub fn check_clear(
    graph: &PlaneGraph,
    mesh: &Mesh,
    path: &[Vector],
    ends: &[End; 2],
) -> Result<(), Refusal> {
    /// A line that passes a spot closer than so many spacings runs through its disc.
    const SPOT_RADIUS: f64 = 0.15;

    let radius = SPOT_RADIUS * graph.spacing();
    let is_other = |&vertex: &usize| ends.iter().all(|end| end.vertex != vertex);
    let others = (0..graph.vertices.len()).filter(is_other).map(|vertex| &graph.vertices[vertex]);
    let spots = others.filter(|vertex| vertex.number > 0);

    let last = path.len() - 2;
    for index in 0..=last {
        let [from, to] = [path[index], path[index + 1]];
        let is_hit = |at: Vector| at.project_on(from, to).offset.length() < radius;
        if let Some(spot) = spots.clone().find(|spot| is_hit(spot.node.at)) {
            return Err(Flaw::RunsThroughSpot(spot.number).at(spot.node.at));
        }

        let joints = [(index == 0).then_some(from), (index == last).then_some(to)];
        let mut pieces = mesh.segments.iter().map(|ends| ends.map(|node| mesh.points[node]));
        if let Some(at) = pieces.find_map(|piece| meeting([from, to], piece, joints)) {
            return Err(Flaw::CrossesLine.at(at));
        }
    }
    Ok(())
}

/// Where two pieces cross or touch. They may share an end that is one of the `joints`.
fn meeting(one: Piece, other: Piece, joints: [Option<Vector>; 2]) -> Option<Vector> {
    let ([a, b], [c, d]) = (one, other);
    let is_apart =
        |[a, b, c, d]: [f64; 4]| a.max(b) + TOUCHING < c.min(d) || c.max(d) + TOUCHING < a.min(b);
    if is_apart([a.x, b.x, c.x, d.x]) || is_apart([a.y, b.y, c.y, d.y]) {
        return None;
    }

    let sides = |[from, to]: Piece, ends: Piece| ends.map(|end| (to - from).cross(end - from));
    let ([at_a, at_b], [at_c, at_d]) = (sides(other, one), sides(one, other));
    if at_a * at_b < 0.0 && at_c * at_d < 0.0 {
        return Some(a.towards(b, at_a / (at_a - at_b)));
    }

    let touches = |&(end, [from, to]): &(Vector, Piece)| {
        let is_joint = joints.contains(&Some(end)) && [from, to].contains(&end);
        !is_joint && end.project_on(from, to).offset.length() < TOUCHING
    };
    [(a, other), (b, other), (c, one), (d, one)].into_iter().find(touches).map(|(end, _)| end)
}
