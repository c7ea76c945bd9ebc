//! A film as one page that needs nothing else.

use itertools::Itertools;

use super::{pace, svg};
use crate::budget::{Meter, Stop};
use crate::picture::Drawing;

pub fn write(drawing: &Drawing, title: &str, meter: &mut Meter) -> Result<String, Stop> {
    write_from(drawing, 0, title, meter)
}

/// The player shows the tick `poster` until it is used.
pub fn write_from(
    drawing: &Drawing,
    poster: u32,
    title: &str,
    meter: &mut Meter,
) -> Result<String, Stop> {
    let [tick, rest] = pace(drawing).map(|hundredths| 10 * hundredths);
    let timing = format!(
        r#"data-stops="{}" data-tick="{tick}" data-rest="{rest}" data-poster="{poster}""#,
        drawing.stops.iter().join(" ")
    );
    let heading = svg::escaped(title);
    let picture = svg::write(drawing, title, meter)?;
    // The template is split once, so that nothing in a label can be taken for a placeholder.
    let parts = include_str!("player.html").split("@@");
    Ok(parts.interleave([&*heading, &heading, &timing, &picture]).collect())
}
