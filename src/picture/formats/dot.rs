//! Graphs for Graphviz and its relatives.
//!
//! `neato` and `fdp` keep a node at its `pos`, however large its text makes it. So the places are
//! spread until the widest node fits between two neighbours.

use crate::budget::{Meter, Stop};
use crate::picture::{Edge, Graph, Node, Tint, font};

// All lengths are in points.
const POINTS_PER_INCH: f64 = 72.0;
const TEXT_SIZE: f64 = 14.0;
/// Graphviz's default margins on both sides of a text, and its least width for a node.
const MARGINS: f64 = 16.0;
const NARROWEST: f64 = 54.0;
/// Enough for an edge to be seen.
const GAP: f64 = 24.0;

pub fn write(graph: &Graph, title: &str, meter: &mut Meter) -> Result<String, Stop> {
    let is_directed = graph.edges.iter().any(|edge| edge.is_one_way);
    let mut text =
        format!("{} {} {{\n", if is_directed { "digraph" } else { "graph" }, quoted(title));

    // `inputscale` has the places read as points, as `neato -n` always does.
    let spacing = spacing(graph, meter)?;
    let layout = match spacing {
        Some(_) => format!("inputscale={POINTS_PER_INCH}"),
        None => format!("overlap=false, sep=\"+{GAP}\""),
    };
    text += &format!("  graph [{layout}, outputorder=edgesfirst];\n");
    text += "  node [shape=box, style=\"rounded,filled\", fillcolor=white];\n";

    for (index, node) in graph.nodes.iter().enumerate() {
        meter.poll()?;
        text += &node_line(index, node, spacing);
    }
    for edge in &graph.edges {
        meter.poll()?;
        text += &edge_line(edge, is_directed);
    }
    Ok(text + "}\n")
}

/// How far apart neighbours must be. `None` if the graph has no layout of its own.
fn spacing(graph: &Graph, meter: &mut Meter) -> Result<Option<f64>, Stop> {
    let mut widest = NARROWEST;
    for node in &graph.nodes {
        meter.poll()?;
        if node.place.is_none() {
            return Ok(None);
        }

        // The label stands beside the box.
        let [name, label] =
            [&node.name, &node.label].map(|text| font::width(&font::printable(text)) * TEXT_SIZE);
        widest = widest.max((name + MARGINS).max(NARROWEST) + label);
    }
    Ok(Some((widest + GAP).ceil()))
}

fn node_line(index: usize, node: &Node, spacing: Option<f64>) -> String {
    let mut attributes = vec![format!("label={}", quoted(&node.name))];
    if !node.label.is_empty() {
        attributes.push(format!("xlabel={}", quoted(&node.label)));
    }
    if let Some(tint) = node.tint {
        let colour = if tint == Tint::Red { "#f7c4bd" } else { "#c6dbf4" };
        attributes.push(format!("fillcolor=\"{colour}\""));
    }
    if let Some(([x, y], spacing)) = node.place.zip(spacing) {
        // Graphviz has y upwards.
        attributes.push(format!("pos=\"{:.1},{:.1}!\"", x * spacing, 0.0 - y * spacing));
    }
    format!("  n{index} [{}];\n", attributes.join(", "))
}

fn edge_line(edge: &Edge, is_directed: bool) -> String {
    let mut attributes = Vec::new();
    if is_directed && !edge.is_one_way {
        attributes.push("dir=both");
    }
    if edge.is_marked {
        attributes.push("color=red, penwidth=3");
    }

    let [from, to] = edge.ends;
    let arrow = if is_directed { "->" } else { "--" };
    let attributes =
        if attributes.is_empty() { String::new() } else { format!(" [{}]", attributes.join(", ")) };
    format!("  n{from} {arrow} n{to}{attributes};\n")
}

/// Graphviz reads backslashes and entities even within quotes.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        font::printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}
