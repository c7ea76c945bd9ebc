//! A notebook keeps a picture in several forms at once, and its viewer picks one.

use super::{PageOptions, PictureFormat, any_scene, as_document, document};
use crate::library::prelude::*;
use crate::output::{Forms, Page, Picture};
use crate::picture::formats::terminal::{self, Style};
use crate::picture::{Look, Medium, Scene, View};
use crate::runtime::FaultKind;

/// A still with its other forms. `None` if the value is neither a puzzle value nor a document.
pub fn picture(
    machine: &mut Machine,
    value: &Value,
    look: Option<Look>,
) -> Outcome<Option<Picture>> {
    let view = |medium| View { medium, look };
    let (scene, medium) = match within_limits(machine, value, view(Medium::Still))? {
        Some(scene) => (Some(scene), Medium::Still),
        None => (any_scene(machine, value, view(Medium::Terminal))?, Medium::Terminal),
    };
    let Some(scene) = scene else { return Ok(None) };

    let characters = match within_limits(machine, value, view(Medium::Terminal))? {
        Some(scene) => terminal::render(&scene, Style::default(), &mut machine.meter)?,
        None => scene.caption.clone(),
    };
    let forms = Forms { characters, page: page(machine, value, look)? };
    Ok(Some(Picture::new(scene, medium, None, machine.meter.budget()).with_forms(forms)))
}

fn page(machine: &mut Machine, value: &Value, look: Option<Look>) -> Outcome<Option<Page>> {
    if let Some(document) = as_document(value, look)? {
        let plain = PageOptions { width: None, colour: None };
        let bytes = document::as_file(machine, document, PictureFormat::Html, &plain)?;
        return Ok(Some(Page::Article(String::from_utf8(bytes).expect("a page is text"))));
    }

    let Some(scene) = within_limits(machine, value, View { medium: Medium::Film, look })? else {
        return Ok(None);
    };
    Ok(Page::of_film(&scene, &mut machine.meter)?)
}

/// `None` also if the value is too large for the medium.
fn within_limits(machine: &mut Machine, value: &Value, view: View) -> Outcome<Option<Scene>> {
    match any_scene(machine, value, view) {
        Err(fault) if fault.kind == FaultKind::Limit => Ok(None),
        scene => scene,
    }
}
