//! Scenes and drawings as files and as text.

pub mod article;
mod braille;
pub mod dot;
pub mod gif;
pub mod html;
mod outline;
pub mod pdf;
pub mod png;
mod raster;
mod style;
pub mod svg;
pub mod terminal;

use super::Drawing;

/// How long a film shows each tick, and how long it rests after a step, in hundredths of a second.
pub fn pace(drawing: &Drawing) -> [u16; 2] {
    const WHOLE: usize = 3000;
    let step = (WHOLE / drawing.stops.len()).clamp(3, 70) as u16;
    let ticks = drawing.stops.get(1).map_or(1, |&ticks| ticks as u16);
    let tick = (step / ticks).clamp(3, 4);
    [tick, step.saturating_sub(tick * (ticks - 1)).max(tick)]
}
