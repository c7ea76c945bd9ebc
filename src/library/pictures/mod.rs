//! From a puzzle value to its picture, and from a document to its pages.

mod document;
mod faults;
mod notebook;

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::console::Console;
use super::prelude::*;
use super::puzzles::{self, Puzzle};
use crate::output::{Output, Picture};
use crate::picture::document::Document;
use crate::picture::font::{FontFiles, Shaper};
use crate::picture::formats::terminal::{self, Style};
use crate::picture::formats::{dot, gif, html, pdf, png, svg};
use crate::picture::{Drawing, Element, Look, Medium, Scene, View, layout};
use crate::runtime::FaultKind;
use crate::runtime::values::display::{mention, plain};
pub use document::{DocumentValue, Part, Subject};
use faults::{Advice, PictureFault};

/// The widths that a picture may have, in millimetres.
const WIDTHS: RangeInclusive<f64> = 10.0..=5000.0;

#[derive(Clone, Copy)]
pub struct Width(f64);

impl FromValue for Width {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        let width = f64::from_value(value, meter)?;
        if !WIDTHS.contains(&width) {
            return Err(PictureFault::Width { allowed: WIDTHS }.into());
        }
        Ok(Self(width))
    }
}

/// A title, caption or label: a string, or a number as it is printed.
pub fn words(value: &Value, wanted: &str, meter: &mut Meter) -> Outcome<String> {
    if value.as_str().is_none() && !value.is_number() {
        return Err(Fault::expected(wanted, value));
    }
    plain(value, meter)
}

choices!(Look, "style", {
    "line" => Look::Line,
    "numbers" => Look::Numbers,
    "both" => Look::Both,
    "degrees" => Look::Degrees,
    "explain" => Look::Explain,
});

options!(
    pub struct ShowOptions {
        /// What the picture of a board or tour brings out.
        pub style: Option<Look>,
    }
);

options!(
    pub struct PageOptions {
        /// The width of a picture in millimetres.
        width: Option<Width>,
        /// `false` draws in black, white and grey.
        colour: Option<bool>,
    }
);

impl PageOptions {
    pub fn is_given(&self) -> bool {
        self.width.is_some() || self.colour.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Svg,
    Png,
    Pdf,
    Gif,
    Html,
    Dot,
}

impl PictureFormat {
    fn medium(self) -> Medium {
        match self {
            Self::Gif | Self::Html => Medium::Film,
            Self::Svg | Self::Png | Self::Pdf | Self::Dot => Medium::Still,
        }
    }
}

/// The value as a puzzle, if it has a picture with that look.
pub fn drawable(value: &Value, look: Option<Look>) -> Outcome<&dyn Puzzle> {
    let Some(puzzle) = puzzles::view(value) else {
        let advice = match value {
            Value::None => Advice::CheckSolution,
            _ if value.is_listlike() || value.as_str().is_some() => Advice::MakeDocument,
            _ => Advice::SaveAsData,
        };
        return Err(PictureFault::NoPicture { subject: mention(value), advice }.into());
    };
    if look.is_some() && !puzzle.has_styles() {
        return Err(Fault::from(PictureFault::NoStyles).at("style"));
    }
    Ok(puzzle)
}

fn scene(machine: &mut Machine, value: &Value, view: View) -> Outcome<Scene> {
    drawable(value, view.look)?.figure(machine, view)
}

/// The value as a document, if it is one or a part of one.
fn as_document(value: &Value, look: Option<Look>) -> Outcome<Option<Document<Subject>>> {
    let document = document::of(value);
    if document.is_some() && look.is_some() {
        return Err(Fault::from(PictureFault::DocumentOption { name: "style" }).at("style"));
    }
    Ok(document)
}

/// `None` if the value is neither a puzzle value nor a document.
fn any_scene(machine: &mut Machine, value: &Value, view: View) -> Outcome<Option<Scene>> {
    if let Some(document) = as_document(value, view.look)? {
        return document::as_scene(machine, &document, view.medium).map(Some);
    }
    puzzles::view(value).map(|_| scene(machine, value, view)).transpose()
}

/// `None` if the value is neither a puzzle value nor a document.
pub fn as_text(
    machine: &mut Machine,
    value: &Value,
    look: Option<Look>,
    style: Style,
) -> Outcome<Option<String>> {
    let scene = any_scene(machine, value, View { medium: Medium::Terminal, look })?;
    Ok(scene.map(|scene| terminal::render(&scene, style, &mut machine.meter)).transpose()?)
}

/// The picture that the front end wants. `None` if the value is neither a puzzle value nor a
/// document.
pub fn as_output(
    machine: &mut Machine,
    value: &Value,
    look: Option<Look>,
) -> Outcome<Option<Output>> {
    if machine.state::<Console>().notebook.is_some() {
        return Ok(notebook::picture(machine, value, look)?.map(Output::Picture));
    }

    let wanted = machine.state::<Console>().medium;
    let Some((scene, medium)) = fitting_scene(machine, value, View { medium: wanted, look })?
    else {
        return Ok(None);
    };
    let puzzle = machine.state::<Console>().keep_puzzle(value);
    Ok(Some(Output::Picture(Picture::new(scene, medium, puzzle, machine.meter.budget()))))
}

/// The drawing of a value without its caption, unless the caption is all that there is.
pub fn bare_still(machine: &mut Machine, value: &Value) -> Outcome<Option<Picture>> {
    let scene = any_scene(machine, value, View { medium: Medium::Still, look: None })?;
    Ok(scene.filter(|scene| !scene.elements.is_empty()).map(|scene| {
        let bare = Scene { caption: String::new(), ..scene };
        Picture::new(bare, Medium::Still, None, machine.meter.budget())
    }))
}

/// What is too large for a film gets a still, or else what a terminal would show. So a script that
/// works in a terminal also works on a screen.
fn fitting_scene(
    machine: &mut Machine,
    value: &Value,
    view: View,
) -> Outcome<Option<(Scene, Medium)>> {
    let media = match view.medium {
        Medium::Film if as_document(value, view.look)?.is_some() => &[Medium::Still][..],
        Medium::Film => &[Medium::Film, Medium::Still][..],
        _ => &[],
    };
    for &medium in media {
        match any_scene(machine, value, View { medium, ..view }) {
            Err(fault) if fault.kind == FaultKind::Limit => {}
            scene => return Ok(scene?.map(|scene| (scene, medium))),
        }
    }

    let medium = if media.is_empty() { view.medium } else { Medium::Terminal };
    Ok(any_scene(machine, value, View { medium, ..view })?.map(|scene| (scene, medium)))
}

pub fn as_file(
    machine: &mut Machine,
    value: &Value,
    format: PictureFormat,
    look: Option<Look>,
    page: &PageOptions,
) -> Outcome<Vec<u8>> {
    let is_image = matches!(format, PictureFormat::Svg | PictureFormat::Png);
    if let Some(figure) = document::lone_figure(value).filter(|_| is_image) {
        let subject = Subject {
            look: look.or(figure.look),
            width: page.width.or(figure.width),
            ..figure.clone()
        };
        return picture_file(machine, &subject, format, page);
    }
    if let Some(document) = as_document(value, look)? {
        return document::as_file(machine, document, format, page);
    }

    let subject = Subject { value: value.clone(), look, width: page.width, caption: None };
    picture_file(machine, &subject, format, page)
}

fn picture_file(
    machine: &mut Machine,
    subject: &Subject,
    format: PictureFormat,
    page: &PageOptions,
) -> Outcome<Vec<u8>> {
    let medium = format.medium();
    let scene = scene(machine, &subject.value, View { medium, look: subject.look })?;
    if format == PictureFormat::Dot {
        let [Element::Graph(graph)] = &scene.elements[..] else {
            return Err(PictureFault::NoGraph.into());
        };
        return Ok(dot::write(graph, &scene.caption, &mut machine.meter)?.into());
    }

    let mut drawing = match subject.width {
        Some(Width(width)) => layout::scene_of_width(&scene, medium, width, &mut machine.meter)?,
        None => layout::scene(&scene, medium, &mut machine.meter)?,
    };
    if let Some(caption) = &subject.caption {
        drawing = layout::captioned(drawing, caption);
    }
    if page.colour == Some(false) {
        drawing = drawing.in_greys();
    }

    encoded(machine, drawing, &scene.caption, format)
}

fn encoded(
    machine: &mut Machine,
    drawing: Drawing,
    title: &str,
    format: PictureFormat,
) -> Outcome<Vec<u8>> {
    // These leave the fonts to the viewer.
    match format {
        PictureFormat::Svg => return Ok(svg::write(&drawing, title, &mut machine.meter)?.into()),
        PictureFormat::Html => return Ok(html::write(&drawing, title, &mut machine.meter)?.into()),
        _ => {}
    }

    let fonts = fonts_for(machine, drawing.texts())?;
    let shaper = Shaper::new(&fonts);
    let meter = &mut machine.meter;
    Ok(match format {
        PictureFormat::Png => png::write(&drawing, png::MOST_PIXELS, &shaper, meter)?,
        PictureFormat::Gif => gif::write(&drawing, &shaper, meter)?,
        _ => pdf::write(&[pdf::within_page_limit(drawing)], Some(title), &[], &shaper, meter)?,
    })
}

/// The fonts that the texts need. Characters that none of them has get a warning.
fn fonts_for<'a>(
    machine: &mut Machine,
    texts: impl IntoIterator<Item = &'a str>,
) -> Outcome<FontFiles> {
    const MOST_NAMED: usize = 10;
    let fonts = FontFiles::for_texts(texts, machine.meter.budget().host())?;
    if !fonts.missing.is_empty() {
        let name = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
        let mut names = fonts.missing.iter().take(MOST_NAMED).map(name).join(", ");
        if fonts.missing.len() > MOST_NAMED {
            names += &format!(" and {} more", fonts.missing.len() - MOST_NAMED);
        }
        let warning = format!("no font on this system has {names}, so a box is drawn instead");
        machine.state::<Console>().warn_once(warning);
    }
    Ok(fonts)
}
