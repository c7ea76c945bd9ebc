//! Positions and plans as scenes.

use std::sync::Arc;

use super::faults::SlidingFault;
use super::position::Sliding;
use crate::engines::sliding::Tile;
use crate::library::prelude::*;
use crate::picture::formats::terminal::{Style, render};
use crate::picture::{Colour, Element, Medium, PaintedTile, Scene, Tiles};

/// In all the positions of one picture together.
const MOST_TILES: usize = 250_000;

/// No shortest plan of the 15-puzzle is longer.
const MOST_MOVES_IN_STILL: usize = 80;
const MOST_MOVES_IN_FILM: usize = 1000;

const GAP: Colour = Colour::GREY;
const AT_HOME: Colour = Colour(0xcfe8cf);
const ASTRAY: Colour = Colour(0xfbf1d9);
const JUST_MOVED: Colour = Colour(0xf4c04e);

/// With the goal too, unless that is the usual one.
pub fn position(sliding: &Sliding, medium: Medium, caption: String) -> Outcome<Scene> {
    check_size(sliding)?;
    let now = tiles(sliding, None);
    if sliding.has_usual_goal() || sliding.position.is_solved() {
        return Ok(Scene { caption, elements: vec![now] });
    }

    let goal = tiles(&sliding.at(sliding.position.goal()), None);
    // A film would show panels in turn, as if the goal were the next position.
    if medium == Medium::Film {
        let title = Element::Text(vec!["goal".to_owned()]);
        return Ok(Scene { caption, elements: vec![now, title, goal] });
    }
    let panels = vec![("position".to_owned(), now), ("goal".to_owned(), goal)];
    Ok(Scene { caption, elements: vec![Element::Panels(panels)] })
}

/// A film has every position, and any other picture as many as fit.
pub fn plan(start: &Sliding, moves: &[Tile], medium: Medium, caption: String) -> Outcome<Scene> {
    check_size(start)?;
    let room = MOST_TILES / start.labels().len() - 1;
    let most = room.min(match medium {
        Medium::Film => MOST_MOVES_IN_FILM,
        _ => MOST_MOVES_IN_STILL,
    });
    if medium == Medium::Film && moves.len() > most {
        return Err(SlidingFault::TooLongToAnimate { moves: moves.len(), most }.into());
    }

    let mut sliding = start.clone();
    let mut panels = vec![("start".to_owned(), tiles(start, None))];
    for (&tile, number) in moves.iter().zip(1..=most) {
        let title =
            format!("{number}. tile {} {}", start.label(tile).text(), direction(&sliding, tile));
        let is_legal = sliding.position.slide(tile);
        debug_assert!(is_legal);
        panels.push((title, tiles(&sliding, Some(tile))));
    }

    let mut elements = vec![Element::Panels(panels)];
    if moves.len() > most {
        elements.push(Element::Text(vec![format!("and {} more", moves.len() - most)]));
    }
    Ok(Scene { caption, elements })
}

/// The position in characters under a text, unless it is too large for that.
pub fn with_picture(sliding: &Sliding, text: String, meter: &mut Meter) -> Outcome<Option<String>> {
    const MOST_CELLS: usize = 400;
    if sliding.labels().len() > MOST_CELLS {
        return Ok(None);
    }
    let scene = Scene { caption: text, elements: vec![tiles(sliding, None)] };
    Ok(Some(render(&scene, Style::default(), meter)?))
}

fn check_size(sliding: &Sliding) -> Outcome<()> {
    let cells = sliding.position.shape().cells();
    if cells as usize > MOST_TILES {
        return Err(SlidingFault::TooLargeToDraw { cells, most: MOST_TILES }.into());
    }
    Ok(())
}

/// Where a tile next to the gap would go.
fn direction(sliding: &Sliding, tile: Tile) -> &'static str {
    let position = &sliding.position;
    let (shape, gap) = (position.shape(), position.gap());
    let cell = shape.neighbours(gap).find(|&cell| position.tiles()[cell as usize] == tile);
    let cell = cell.expect("the moves of a plan are legal");
    match (shape.place(cell)[0] == shape.place(gap)[0], cell < gap) {
        (true, true) => "right",
        (true, false) => "left",
        (false, true) => "down",
        (false, false) => "up",
    }
}

fn tiles(sliding: &Sliding, just_moved: Option<Tile>) -> Element {
    let position = &sliding.position;
    let mut painted = position.tiles().iter().zip(0..).map(|(&tile, cell)| {
        let fill = match tile {
            _ if cell == position.gap() => GAP,
            _ if Some(tile) == just_moved => JUST_MOVED,
            _ if tile == cell => AT_HOME,
            _ => ASTRAY,
        };
        Some(PaintedTile { text: sliding.label(tile).text(), fill: Some(fill) })
    });

    let shape = position.shape();
    let rows = (0..shape.rows).map(|_| painted.by_ref().take(shape.columns as usize).collect());
    Element::Tiles(Arc::new(Tiles { rows: rows.collect() }))
}
