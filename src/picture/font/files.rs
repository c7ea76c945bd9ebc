//! The files of the built-in fonts, and the host's fonts for characters that those lack.

use std::sync::Arc;

use itertools::Itertools;
use ttf_parser::Face;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use super::Font;
use crate::budget::Stop;
use crate::host::Host;
use crate::picture::errors::EncodingFailed;

pub struct FontFiles {
    /// In the order of [`Font::ALL`]. They all parse.
    pub built_in: [&'static [u8]; 3],
    /// Each further font as its file, and its index in that. They all parse.
    pub borrowed: Vec<(Arc<Vec<u8>>, u32)>,
    /// The characters that no font has, as they first appear.
    pub missing: Vec<char>,
}

impl FontFiles {
    pub fn built_in(host: &dyn Host) -> Result<Self, Stop> {
        let built_in =
            host.built_in_fonts().map_err(|error| Stop::io(EncodingFailed::NoFonts(error)))?;
        if built_in.iter().any(|file| Face::parse(file, 0).is_err()) {
            return Err(Stop::io(EncodingFailed::DamagedFont));
        }
        Ok(Self { built_in, borrowed: Vec::new(), missing: Vec::new() })
    }

    /// The host is asked for more fonts only if a character is lacking.
    pub fn for_texts<'a>(
        texts: impl IntoIterator<Item = &'a str>,
        host: &dyn Host,
    ) -> Result<Self, Stop> {
        let mut files = Self::built_in(host)?;
        let is_built_in = |character: char| Font::ALL.iter().any(|font| font.has(character));
        let mut missing = texts
            .into_iter()
            .flat_map(str::chars)
            .filter(|character| !character.is_ascii())
            .unique()
            .filter(|&character| !is_invisible(character) && !is_built_in(character))
            .collect_vec();
        if missing.is_empty() {
            return Ok(files);
        }

        for (file, index) in host.fonts_for(&missing) {
            let Ok(face) = Face::parse(&file, index) else { continue };
            missing.retain(|&character| face.glyph_index(character).is_none());
            files.borrowed.push((Arc::new(file), index));
        }
        Ok(Self { missing, ..files })
    }
}

/// Whether it needs no glyph, like a joiner or a variation selector.
pub fn is_invisible(character: char) -> bool {
    let is_selector = matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    is_selector || (character.width().unwrap_or(0) == 0 && !is_combining_mark(character))
}
