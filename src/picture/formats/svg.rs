//! Drawings as SVG, with their size in millimetres.

use itertools::Itertools;

use crate::budget::{Meter, Stop};
use crate::common::text::escape_markup;
use crate::picture::drawing::{ALWAYS, Colour, Drawing, Item, Pen, Shape};
use crate::picture::font::{self, Font};

pub fn escaped(text: &str) -> String {
    escape_markup(&font::printable(text))
}

fn number(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn paint(fill: Option<Colour>, pen: Option<Pen>) -> String {
    let fill = fill.map(|Colour(fill)| format!(r##" fill="#{fill:06x}""##));
    let pen = pen.map(|pen| {
        format!(r##" stroke="#{:06x}" stroke-width="{}""##, pen.colour.0, number(pen.width))
    });
    fill.into_iter().chain(pen).collect()
}

/// In a film, a shape that comes or goes has its ticks.
fn element(Item { shape, ticks }: &Item, is_film: bool) -> String {
    let ticks = if is_film && *ticks != ALWAYS {
        format!(r#" data-ticks="{} {}""#, ticks.start, ticks.end)
    } else {
        String::new()
    };
    match *shape {
        Shape::Patch { centre: [x, y], size: [width, height], radius, fill, pen }
            if width == height && 2.0 * radius >= width =>
        {
            format!(
                r#"<circle cx="{}" cy="{}" r="{}"{}{ticks}/>"#,
                number(x),
                number(y),
                number(radius),
                paint(fill, pen)
            )
        }
        Shape::Patch { centre: [x, y], size: [width, height], radius, fill, pen } => {
            let [x, y, width, height] =
                [x - width / 2.0, y - height / 2.0, width, height].map(number);
            let corners =
                if radius > 0.0 { format!(r#" rx="{}""#, number(radius)) } else { String::new() };
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{corners}{}{ticks}/>"#,
                paint(fill, pen)
            )
        }
        Shape::Line { ref points, pen } => {
            let points =
                points.iter().map(|&[x, y]| format!("{},{}", number(x), number(y))).join(" ");
            format!(r#"<polyline points="{points}"{}{ticks}/>"#, paint(None, Some(pen)))
        }
        Shape::Text { at: [x, y], is_centred, font, size, ref text, colour } => {
            let content = match font {
                Font::Mono if !is_centred => in_columns(text, x, size),
                _ => escaped(text),
            };
            let [x, y, size] = [x, y + font::BASELINE * size, size].map(number);
            let fill = paint(Some(colour), None);
            let anchor =
                if is_centred { "" } else { r#" text-anchor="start" xml:space="preserve""# };
            let font = match font {
                Font::Sans => String::new(),
                Font::Bold => r#" font-weight="bold""#.to_owned(),
                Font::Mono => {
                    format!(r#" font-family="{}" style="white-space:pre""#, font.family())
                }
            };
            format!(
                r#"<text x="{x}" y="{y}" font-size="{size}"{font}{fill}{anchor}{ticks}>{content}</text>"#
            )
        }
    }
}

/// A character that the font lacks has any width in a viewer, so what follows it is put back in its
/// column.
fn in_columns(text: &str, mut left: f64, size: f64) -> String {
    let is_foreign = |character| !Font::Mono.has(character);
    let mut parts = text.split_inclusive(is_foreign);
    let mut last = parts.next().unwrap_or(text);
    let mut content = escaped(last);
    for part in parts {
        left += Font::Mono.width(std::mem::replace(&mut last, part)) * size;
        content += &format!(r#"<tspan x="{}">{}</tspan>"#, number(left), escaped(part));
    }
    content
}

pub fn write(drawing: &Drawing, title: &str, meter: &mut Meter) -> Result<String, Stop> {
    let [width, height] = drawing.size.map(number);
    let mut text = format!(
        concat!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" "#,
            r#"viewBox="0 0 {width} {height}" role="img">"#,
            "\n<title>{title}</title>\n",
            r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##,
            "\n",
            r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round" "#,
            r#"font-family="{family}" text-anchor="middle" text-rendering="geometricPrecision">"#,
            "\n",
        ),
        width = width,
        height = height,
        title = escaped(title),
        family = Font::Sans.family(),
    );

    for item in &drawing.items {
        meter.poll()?;
        text += &element(item, drawing.stops.len() > 1);
        text.push('\n');
    }
    Ok(text + "</g>\n</svg>\n")
}
