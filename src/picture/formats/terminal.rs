//! Scenes as Unicode text, with colour where there is any.

mod chart;
mod mosaic;
mod text;
mod tiles;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::braille;
pub use super::style::Style;
use crate::budget::{Meter, Stop};
use crate::common::text::visible;
use crate::picture::{
    Disc, Edge, Element, Graph, Grid, Layer, Medium, Node, Region, Scene, Stack, Tile, Tint, layout,
};
use text::{centre, right};

pub fn render(scene: &Scene, style: Style, meter: &mut Meter) -> Result<String, Stop> {
    let mut lines = match scene.elements[..] {
        [Element::Chart(_)] => chart::title(&scene.caption, style),
        _ => vec![visible(&scene.caption).into_owned()],
    };
    for element in &scene.elements {
        lines.extend(element_lines(element, style, meter)?);
    }

    let bytes: usize = lines.iter().map(String::len).sum();
    meter.budget().reserve(bytes as f64, || format!("a picture of {} lines", lines.len()))?;
    Ok(lines.iter().map(|line| line.trim_end()).join("\n"))
}

fn element_lines(element: &Element, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    const MOST_NODES: usize = 10_000;
    let mut dots = |scale: f64| {
        let drawing = layout::element(element, Medium::Terminal, layout::Room::ANY, meter)?;
        Ok(braille::lines(&drawing, scale, style))
    };
    match element {
        Element::Grid(grid) if !grid.leaps.is_empty() => dots(if grid.has_numbers {
            1.34
        } else {
            1.0_f64.max(grid.column_names.len() as f64 / 44.0)
        }),
        Element::Grid(grid) => Ok(grid
            .layers
            .iter()
            .flat_map(|layer| layer.title.iter().cloned().chain(grid_lines(grid, layer, style)))
            .collect()),
        Element::Stacks(stacks, _) => Ok(stack_lines(stacks, style)),
        Element::Graph(graph)
            if graph.nodes.len() <= MOST_NODES
                && graph.nodes.iter().all(|node| node.place.is_some()) =>
        {
            dots(if graph.nodes.iter().all(|node| node.label.len() == 1) {
                16.0 / 13.0
            } else {
                2.0 / 3.0
            })
        }
        Element::Graph(graph) => graph_lines(graph, style, meter),
        Element::Tiles(tiles) => tiles::lines(tiles, style, meter),
        Element::Mosaic(mosaic) => mosaic::lines(mosaic, style, meter),
        Element::Chart(chart) => chart::lines(chart, style, meter),
        Element::Sheets(..) => dots(1.1),
        Element::Text(lines) | Element::Prose(lines) => {
            Ok(lines.iter().map(|line| visible(line).into_owned()).collect())
        }
        Element::Regions(regions) => {
            let line = |region: &Region| {
                format!(
                    "{}: {}",
                    region.title,
                    region
                        .boundaries
                        .iter()
                        .map(|spots| format!("({})", visible(&spots.join(" "))))
                        .join("  ")
                )
            };
            Ok(regions.iter().map(line).collect())
        }
        Element::Panels(panels) => {
            let panel = |(title, panel): &(String, Element)| {
                let mut lines = element_lines(panel, style, meter)?;
                match &mut lines[..] {
                    [only] => *only = format!("{} {only}", visible(title)),
                    _ => lines.insert(0, visible(title).into_owned()),
                }
                Ok(lines)
            };
            panels.iter().map(panel).flatten_ok().collect()
        }
    }
}

/// Columns that do not fit are left out, and the last line says so.
fn grid_lines(grid: &Grid, layer: &Layer, style: Style) -> Vec<String> {
    let text = |tile: &Tile| {
        tile.step
            .or(tile.clue)
            .map(|step| step.to_string())
            .into_iter()
            .chain((!tile.text.is_empty()).then(|| visible(&tile.text).replace(['\n', '\t'], " ")))
            .join(" ")
    };
    let texts =
        layer.rows.iter().flatten().flatten().map(text).chain(grid.column_names.iter().cloned());
    let width = texts.map(|text| text.width()).max().unwrap_or(1);
    let margin = grid.row_names.iter().map(|name| name.width()).max().unwrap_or(0);
    let shown =
        (style.width.saturating_sub(margin + 3) / (width + 2)).max(1).min(grid.column_names.len());
    let tile = |tile: &Option<Tile>| {
        let Some(tile) = tile else { return " ".repeat(width + 2) };
        let is_end = tile.step == Some(1) || tile.step == Some(grid.steps);
        let code = match (tile.tint, tile.is_dark) {
            // In a key, bold is kept for the clues.
            _ if is_end && grid.is_for_print && tile.clue.is_none() => "38;5;16;48;5;114",
            _ if is_end => "1;38;5;16;48;5;114",
            (None, _) if tile.clue.is_some() => "1;38;5;16;48;5;252",
            (None, false) => "38;5;16;48;5;223",
            (None, true) => "38;5;16;48;5;180",
            (Some(Tint::Red), false) => "38;5;16;48;5;217",
            (Some(Tint::Red), true) => "38;5;16;48;5;174",
            (Some(Tint::Blue), false) => "38;5;16;48;5;153",
            (Some(Tint::Blue), true) => "38;5;16;48;5;110",
        };
        let text = Some(text(tile))
            .filter(|text| !text.is_empty() || style.color)
            .unwrap_or_else(|| "·".to_owned());
        style.paint(code, &format!(" {} ", right(&text, width)))
    };
    let edge = |left: char, end: char| {
        format!("{}{left}{}{end}", " ".repeat(margin + 1), "─".repeat(shown * (width + 2)))
    };
    let mut lines = vec![edge('┌', '┐')];
    for (name, row) in grid.row_names.iter().zip(&layer.rows) {
        lines.push(format!("{} │{}│", right(name, margin), row[..shown].iter().map(tile).join("")));
    }
    lines.push(edge('└', '┘'));
    let names = grid.column_names[..shown].iter().map(|name| right(name, width + 2)).join("");
    lines.extend((!names.trim().is_empty()).then(|| " ".repeat(margin + 1) + &names));
    let hidden = grid.column_names.len() - shown;
    lines.extend(
        (hidden > 0).then(|| {
            format!("{hidden} more columns do not fit; `save(x, \"x.txt\")` has them all")
        }),
    );
    lines
}

fn stack_lines(stacks: &[Stack], style: Style) -> Vec<String> {
    const TALLEST: usize = 24;
    // In the order of the hues.
    const PALETTE: [u8; 9] = [203, 215, 221, 114, 80, 111, 176, 255, 244];
    let texts = stacks
        .iter()
        .flat_map(|stack| stack.discs.iter().map(|disc| &disc.label).chain([&stack.name]));
    let widest = stacks
        .iter()
        .flat_map(|stack| &stack.discs)
        .map(|disc| disc.width)
        .chain(texts.map(|text| text.width() / 2))
        .max()
        .unwrap_or(1);
    let column = 2 * widest + 3;
    let height = stacks.iter().map(|stack| stack.discs.len()).max().unwrap_or(0);
    if height > TALLEST || column * stacks.len() > style.width {
        return stacks.iter().map(stack_summary).collect();
    }
    let disc = |disc: &Disc| {
        let label = visible(&disc.label);
        let width = 2 * disc.width + 1;
        let face = if style.color {
            centre(&label, width)
        } else {
            centre(&label, width).replace(' ', "▄")
        };
        let gap = " ".repeat(column.saturating_sub(face.width()) / 2);
        format!(
            "{gap}{}{gap}",
            style.paint(&format!("38;5;16;48;5;{}", PALETTE[disc.hue as usize]), &face)
        )
    };
    let level = |level: usize| {
        stacks.iter().map(|stack| stack.discs.get(level).map_or(centre("│", column), disc)).join("")
    };
    let base = format!("{0}┷{0}", "━".repeat(widest + 1)).repeat(stacks.len());
    let names = stacks.iter().map(|stack| centre(&visible(&stack.name), column)).join("");
    (0..=height).rev().map(level).chain([base, names]).collect()
}

/// The discs as text, bottom first, without the middle of a tall stack.
fn stack_summary(stack: &Stack) -> String {
    const ENDS: usize = 8;
    let labels = |discs: &[Disc]| discs.iter().map(|disc| visible(&disc.label)).join(" ");
    let discs = match stack.discs.len() {
        count if count <= 2 * ENDS => labels(&stack.discs),
        count => {
            format!(
                "{} ... {} ({count} discs)",
                labels(&stack.discs[..ENDS]),
                labels(&stack.discs[count - ENDS..])
            )
        }
    };
    format!("{} ┠ {discs}", visible(&stack.name))
}

fn graph_lines(graph: &Graph, style: Style, meter: &mut Meter) -> Result<Vec<String>, Stop> {
    const MOST_LINES: usize = 100;
    let shown = if style.width == usize::MAX {
        graph.nodes.len()
    } else {
        graph.nodes.len().min(MOST_LINES)
    };
    let head = |node: &Node| {
        format!(
            "{}{}:",
            node.name,
            if node.label.is_empty() { String::new() } else { format!(" ({})", node.label) }
        )
    };
    let mut lines = Vec::new();
    for node in &graph.nodes[..shown] {
        meter.poll()?;
        lines.push(visible(&head(node)).into_owned());
    }
    let directions = |&Edge { ends: [from, to], is_one_way, .. }: &Edge| {
        [Some([from, to]), (!is_one_way).then_some([to, from])]
    };
    for [from, to] in
        graph.edges.iter().flat_map(directions).flatten().filter(|&[from, _]| from < shown)
    {
        meter.poll()?;
        lines[from] += &format!("  {}", visible(&graph.nodes[to].name));
    }
    lines.extend((shown < graph.nodes.len()).then(|| {
        format!("and {} more; `save(x, \"x.txt\")` has them all", graph.nodes.len() - shown)
    }));
    Ok(lines)
}
