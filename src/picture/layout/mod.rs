//! Scenes as drawings.

mod chart;
mod graph;
mod grid;
mod mosaic;
mod panels;
mod places;
mod regions;
mod room;
mod seams;
mod sheets;
mod stacks;
mod text;
mod tiles;

use super::drawing::Drawing;
use super::{Element, Medium, Scene};
use crate::budget::{Meter, Stop};
pub use places::places;
pub use room::Room;
pub use text::captioned;

const GAP: f64 = 4.0;
const TEXT_SIZE: f64 = 3.6;
const LINE_HEIGHT: f64 = 5.2;

/// With a margin.
pub fn scene(scene: &Scene, medium: Medium, meter: &mut Meter) -> Result<Drawing, Stop> {
    content(scene, medium, Room::ANY, meter).map(with_margin)
}

/// The tick to show before a film is played. A line that grows says most when it is whole, and a plan
/// at its start.
pub fn poster(scene: &Scene, film: &Drawing) -> u32 {
    let grows = matches!(scene.elements[..], [Element::Grid(_) | Element::Sheets(..), ..]);
    if grows { film.last_tick() } else { 0 }
}

/// With a margin, laid out for this width and scaled to it.
pub fn scene_of_width(
    scene: &Scene,
    medium: Medium,
    width: f64,
    meter: &mut Meter,
) -> Result<Drawing, Stop> {
    /// A picture may grow as high as fits on paper, or a wide one to the shape of a page.
    const HEIGHT: f64 = 250.0;
    let room = Room { size: [width - 2.0 * GAP, HEIGHT.max(1.5 * width)], is_filled: true };
    Ok(with_margin(content(scene, medium, room, meter)?).with_width(width))
}

fn with_margin(content: Drawing) -> Drawing {
    let mut page = Drawing::new(content.size.map(|length| length + 2.0 * GAP));
    page.place(content, [GAP; 2], 1.0);
    page
}

/// The elements one below the other, with no margin. They may still have to shrink to fit the room.
pub fn content(
    scene: &Scene,
    medium: Medium,
    room: Room,
    meter: &mut Meter,
) -> Result<Drawing, Stop> {
    const NARROWEST_TEXT: f64 = 120.0;
    let caption = [Element::Prose(vec![scene.caption.clone()])];
    let elements = if scene.elements.is_empty() { &caption[..] } else { &scene.elements };

    let mut parts = Vec::new();
    let mut width: f64 = 0.0;
    for part in elements {
        parts.push(if let Element::Prose(lines) = part {
            text::prose(lines, width.max(NARROWEST_TEXT))
        } else {
            element(part, medium, room, meter)?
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

pub fn element(
    element: &Element,
    medium: Medium,
    room: Room,
    meter: &mut Meter,
) -> Result<Drawing, Stop> {
    meter.poll()?;
    Ok(match element {
        Element::Grid(grid) => grid::draw(grid, medium, room),
        Element::Stacks(stacks, moves) => stacks::draw(stacks, moves),
        Element::Text(lines) => text::monospaced(lines),
        Element::Prose(lines) => text::prose(lines, 150.0),
        Element::Graph(graph) => graph::draw(graph, medium, meter)?,
        Element::Tiles(tiles) => tiles::draw(tiles, meter)?,
        Element::Mosaic(mosaic) => mosaic::draw(mosaic, meter)?,
        Element::Chart(chart) => chart::draw(chart, room, meter)?,
        Element::Sheets(sheets, names) => sheets::draw(sheets, names, medium),
        Element::Regions(regions) => regions::draw(regions, room),
        Element::Panels(panels) => panels::draw(panels, medium, room, meter)?,
    })
}
