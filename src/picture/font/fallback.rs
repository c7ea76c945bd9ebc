//! The host's fonts, for characters that the built-in ones lack.

use std::sync::Arc;

use itertools::Itertools;
use ttf_parser::Face;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use super::Font;
use crate::host::Host;

#[derive(Default)]
pub struct Fallback {
    /// Each font as its file, and its index in that. They all parse.
    pub files: Vec<(Arc<Vec<u8>>, u32)>,
    /// The characters that no font has, as they first appear.
    pub missing: Vec<char>,
}

impl Fallback {
    /// The host is asked only if a character is lacking.
    pub fn for_texts<'a>(texts: impl IntoIterator<Item = &'a str>, host: &dyn Host) -> Self {
        let is_built_in = |character: char| {
            Font::ALL.iter().any(|font| font.face().glyph_index(character).is_some())
        };
        let mut missing = texts
            .into_iter()
            .flat_map(str::chars)
            .filter(|character| !character.is_ascii())
            .unique()
            .filter(|&character| !is_invisible(character) && !is_built_in(character))
            .collect_vec();
        if missing.is_empty() {
            return Self::default();
        }

        let mut files = Vec::new();
        for (file, index) in host.fonts_for(&missing) {
            let Ok(face) = Face::parse(&file, index) else { continue };
            missing.retain(|&character| face.glyph_index(character).is_none());
            files.push((Arc::new(file), index));
        }
        Self { files, missing }
    }
}

/// Whether it needs no glyph, like a joiner or a variation selector.
pub fn is_invisible(character: char) -> bool {
    let is_selector = matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    is_selector || (character.width().unwrap_or(0) == 0 && !is_combining_mark(character))
}
