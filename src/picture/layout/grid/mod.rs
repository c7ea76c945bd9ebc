//! Boards, with a walk as a line and as numbers. In a film, step k appears at tick k.

mod clearance;
mod contents;
mod holes;
mod line;
mod page;
mod squares;

use super::Room;
use crate::picture::drawing::Drawing;
use crate::picture::{Grid, Medium};
use page::Page;

pub fn draw(grid: &Grid, medium: Medium, room: Room) -> Drawing {
    let mut page = Page::new(grid, medium, room);
    for layer in 0..grid.layers.len() {
        page.squares(layer);
    }
    page.line();
    page.contents();
    if medium == Medium::Film {
        page.drawing.stops =
            (0..=grid.leaps.len().max(grid.steps.saturating_sub(1)) as u32).collect();
    }
    page.drawing
}
