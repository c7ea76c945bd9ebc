//! Scenes as drawings.

mod chart;
mod graph;
mod grid;
mod places;
mod regions;
mod sheets;
mod stacks;
mod text;
mod tiles;

use super::drawing::{Colour, Drawing, Point};
use super::{Element, Medium, Scene, font};
use crate::budget::{Meter, Stop};

const GAP: f64 = 4.0;
const TEXT_SIZE: f64 = 3.6;
const LINE_HEIGHT: f64 = 5.2;

/// With a margin.
pub fn scene(scene: &Scene, medium: Medium, meter: &mut Meter) -> Result<Drawing, Stop> {
    let content = content(scene, medium, meter)?;
    let mut page = Drawing::new(content.size.map(|length| length + 2.0 * GAP));
    page.place(content, [GAP; 2], 1.0);
    Ok(page)
}

/// The elements one below the other, with no margin.
pub fn content(scene: &Scene, medium: Medium, meter: &mut Meter) -> Result<Drawing, Stop> {
    const NARROWEST_TEXT: f64 = 120.0;
    let caption = [Element::Prose(vec![scene.caption.clone()])];
    let elements = if scene.elements.is_empty() { &caption[..] } else { &scene.elements };

    let mut parts = Vec::new();
    let mut width: f64 = 0.0;
    for part in elements {
        parts.push(if let Element::Prose(lines) = part {
            text::prose(lines, width.max(NARROWEST_TEXT))
        } else {
            element(part, medium, meter)?
        });
        width = width.max(parts[parts.len() - 1].size[0]);
    }

    let mut page = Drawing::new([width, -GAP]);
    for part in parts {
        let corner = [(width - part.size[0]) / 2.0, page.size[1] + GAP];
        page.size[1] += GAP + part.size[1];
        page.place(part, corner, 1.0);
    }
    Ok(page)
}

pub fn element(element: &Element, medium: Medium, meter: &mut Meter) -> Result<Drawing, Stop> {
    meter.poll()?;
    Ok(match element {
        Element::Grid(grid) => grid::draw(grid, medium),
        Element::Stacks(stacks, moves) => stacks::draw(stacks, moves),
        Element::Text(lines) => text::monospaced(lines),
        Element::Prose(lines) => text::prose(lines, 150.0),
        Element::Graph(graph) => graph::draw(graph, medium, meter)?,
        Element::Tiles(tiles) => tiles::draw(tiles, meter)?,
        Element::Chart(chart) => chart::draw(chart, meter)?,
        Element::Sheets(sheets, names) => sheets::draw(sheets, names, medium),
        Element::Regions(regions) => regions::draw(regions),
        Element::Panels(panels) => {
            let drawn = titled_panels(panels, meter)?;
            if medium == Medium::Film { in_turn(drawn) } else { side_by_side(drawn) }
        }
    })
}

/// Texts all get the same width, so that their columns stay in place from one to the next.
fn titled_panels(panels: &[(String, Element)], meter: &mut Meter) -> Result<Vec<Drawing>, Stop> {
    let drawn = panels.iter().map(|(_, panel)| element(panel, Medium::Still, meter));
    let mut drawn: Vec<Drawing> = drawn.collect::<Result<_, Stop>>()?;

    let [widest, _] = largest(&drawn);
    for (drawing, (_, panel)) in drawn.iter_mut().zip(panels) {
        if let Element::Text(_) = panel {
            drawing.size[0] = widest;
        }
    }
    Ok(drawn
        .into_iter()
        .zip(panels)
        .map(|(panel, (title, _))| titled(panel, title.trim()))
        .collect())
}

fn titled(panel: Drawing, title: &str) -> Drawing {
    let [width, height] = panel.size;
    let wanted = (font::width(title) * TEXT_SIZE).min(70.0);
    let mut drawing = Drawing::new([width.max(wanted), height + LINE_HEIGHT + 1.0]);
    drawing.label(
        [drawing.size[0] / 2.0, LINE_HEIGHT / 2.0],
        title,
        TEXT_SIZE,
        drawing.size[0],
        Colour::INK,
    );
    drawing.place(panel, [(drawing.size[0] - width) / 2.0, LINE_HEIGHT + 1.0], 1.0);
    drawing
}

fn largest(panels: &[Drawing]) -> Point {
    [0, 1].map(|axis| panels.iter().map(|panel| panel.size[axis]).fold(1.0, f64::max))
}

fn in_turn(panels: Vec<Drawing>) -> Drawing {
    let mut film = Drawing::new(largest(&panels));
    film.stops = (0..panels.len().max(1) as u32).collect();
    for (panel, tick) in panels.into_iter().zip(0..) {
        let left = (film.size[0] - panel.size[0]) / 2.0;
        film.now = tick..tick + 1;
        film.place(panel, [left, 0.0], 1.0);
    }
    film
}

/// In rows that make a page somewhat wider than high.
fn side_by_side(panels: Vec<Drawing>) -> Drawing {
    let [width, height] = largest(&panels).map(|length| length + 2.0 * GAP);
    let count = panels.len().max(1);
    let rows = count
        .div_ceil(((1.6 * count as f64 * height / width).sqrt().ceil() as usize).clamp(1, count));
    let columns = count.div_ceil(rows);
    let mut page =
        Drawing::new([columns as f64 * width - 2.0 * GAP, rows as f64 * height - 2.0 * GAP]);
    for (index, panel) in panels.into_iter().enumerate() {
        let left = (index % columns) as f64 * width + (width - panel.size[0]) / 2.0 - GAP;
        page.place(panel, [left, (index / columns) as f64 * height], 1.0);
    }
    page
}
