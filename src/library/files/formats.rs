//! The formats that `load` and `save` know, by their extensions.

use super::faults::FileFault;
use crate::library::disk::gzip;
use crate::library::pictures::PictureFormat;
use crate::library::prelude::*;
use crate::library::puzzles::{FileFormat, Guest, file_formats};

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Csv,
    Picture(PictureFormat),
    /// One that a kind of puzzle brings.
    Own(&'static FileFormat),
}

/// Those that work for every kind of puzzle.
const GENERAL: [(&str, Format); 9] = [
    (".txt", Format::Text),
    (".json", Format::Json),
    (".csv", Format::Csv),
    (".svg", Format::Picture(PictureFormat::Svg)),
    (".png", Format::Picture(PictureFormat::Png)),
    (".gif", Format::Picture(PictureFormat::Gif)),
    (".html", Format::Picture(PictureFormat::Html)),
    (".dot", Format::Picture(PictureFormat::Dot)),
    (".pdf", Format::Picture(PictureFormat::Pdf)),
];

impl Format {
    /// Whether it takes `width` and `colour`.
    pub fn has_page(self) -> bool {
        matches!(self, Self::Picture(_))
    }

    /// Whether it takes `style`.
    pub fn has_style(self) -> bool {
        matches!(self, Self::Picture(_) | Self::Text)
    }
}

fn all() -> impl Iterator<Item = (&'static str, Format)> {
    let own = file_formats()
        .filter(|format| format.guest.is_none())
        .map(|format| (format.extension, Format::Own(format)));
    GENERAL.into_iter().chain(own)
}

/// The owner of an extension, unless the test picks a guest of it.
pub fn or_guest(owner: &'static FileFormat, test: impl Fn(&Guest) -> bool) -> &'static FileFormat {
    let mut sharing = file_formats().filter(|format| format.extension == owner.extension);
    sharing.find(|format| format.guest.as_ref().is_some_and(&test)).unwrap_or(owner)
}

pub fn format_of(path: &str) -> Outcome<Format> {
    let lower = path.to_lowercase();
    let unpacked = lower.strip_suffix(gzip::EXTENSION).unwrap_or(&lower);
    if let Some((_, format)) = all().find(|(extension, _)| unpacked.ends_with(extension)) {
        return Ok(format);
    }

    let known = all().map(|(extension, _)| extension).collect();
    Err(Fault::from(FileFault::UnknownExtension { path: path.to_owned(), known }).at("path"))
}

#[test]
fn no_two_formats_share_an_extension() {
    use itertools::Itertools;
    assert!(all().map(|(extension, _)| extension).all_unique());
}
