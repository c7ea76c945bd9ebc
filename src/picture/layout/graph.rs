//! Graphs, with their marked way in red.

use super::places::places;
use crate::budget::{Meter, Stop};
use crate::common::order::Ordered;
use crate::picture::drawing::{Colour, Drawing, Point, between, distance, extent};
use crate::picture::errors::TooLarge;
use crate::picture::{Graph, Medium, Node, Tint, font};

const MOST_NODES: usize = 60_000;
const MOST_NAMED: usize = 150;
const TEXT_SIZE: f64 = 2.8;

fn text(node: &Node) -> &str {
    if node.label.is_empty() { &node.name } else { &node.label }
}

pub fn draw(graph: &Graph, medium: Medium, meter: &mut Meter) -> Result<Drawing, Stop> {
    if graph.nodes.len() > MOST_NODES {
        return Err(Stop::limit(TooLarge::Graph { nodes: graph.nodes.len() }));
    }
    let may_be_named = graph.nodes.len() <= MOST_NAMED;
    let places = places(graph, may_be_named, meter)?;
    let [low, high] =
        if places.is_empty() { [[0.0; 2]; 2] } else { extent(places.iter().copied()) };
    let longest =
        graph.nodes.iter().map(|node| font::width(text(node))).fold(0.0, f64::max) * TEXT_SIZE;
    let is_named = may_be_named && longest < if medium == Medium::Terminal { 4.0 } else { 45.0 };
    let box_size = [(longest + 2.4).max(5.6), 5.6];
    let scale = if is_named {
        (box_size[0] + 5.0).max(13.0)
    } else {
        (180.0 / (high[0] - low[0]).max(1.0)).clamp(0.7, 12.0)
    };
    let scale = if is_named && graph.nodes.iter().all(|node| node.place.is_none()) {
        1.25 * scale
    } else {
        scale
    };
    let margin = if is_named { box_size.map(|length| length / 2.0 + 0.5) } else { [1.5; 2] };
    let at =
        |node: usize| [0, 1].map(|axis| margin[axis] + (places[node][axis] - low[axis]) * scale);
    let mut drawing =
        Drawing::new([0, 1].map(|axis| 2.0 * margin[axis] + (high[axis] - low[axis]) * scale));

    let width = (0.04 * scale).clamp(0.12, 0.3);
    let mut is_on_way = vec![false; places.len()];
    for edge in graph.edges.iter().ordered_by_key(|edge| edge.is_marked) {
        meter.poll()?;
        let [from, to] = edge.ends.map(at);
        let pen =
            if edge.is_marked { Colour::RED.pen(3.0 * width) } else { Colour::GREY.pen(width) };
        drawing.line([from, to], pen);
        for end in edge.ends {
            is_on_way[end] |= edge.is_marked;
        }
        if edge.is_one_way && medium != Medium::Terminal {
            drawing.line(arrowhead(from, to, (0.12 * scale).min(1.3)), pen);
        }
    }
    let has_tints = graph.nodes.iter().any(|node| node.tint.is_some());
    for (index, node) in graph.nodes.iter().enumerate() {
        let (colour, paleness) = match node.tint {
            Some(Tint::Red) => (Colour::RED, 0.55),
            Some(Tint::Blue) => (Colour::BLUE, 0.55),
            None if has_tints => (Colour::GREY, 0.92),
            None => (if is_on_way[index] { Colour::RED } else { Colour::BLUE }, 0.92),
        };
        if is_named {
            let size = [(font::width(text(node)) * TEXT_SIZE + 2.4).max(5.6), box_size[1]];
            drawing.patch(
                at(index),
                size,
                2.8,
                Some(colour.mixed(Colour::WHITE, paleness)),
                Some(colour.pen(0.3)),
            );
            drawing.label(at(index), text(node), TEXT_SIZE, size[0], Colour::INK);
        } else if scale > 1.2 || node.tint.is_some() {
            let least = if node.tint.is_some() { 0.7 } else { 0.0 };
            drawing.circle(at(index), (0.16 * scale).clamp(least, 1.1), Some(colour), None);
        }
    }
    Ok(drawing)
}

/// Near the middle, where no node hides it.
fn arrowhead(from: Point, to: Point, length: f64) -> [Point; 3] {
    let tip = between(from, to, 0.57);
    let span = distance(from, to).max(1e-9);
    let [x, y] = [0, 1].map(|axis| (from[axis] - to[axis]) * length / span);
    [
        [tip[0] + x - y / 2.0, tip[1] + y + x / 2.0],
        tip,
        [tip[0] + x + y / 2.0, tip[1] + y - x / 2.0],
    ]
}
