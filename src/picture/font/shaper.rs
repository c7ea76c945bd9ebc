//! A line of text as glyphs, each from the first font that has it.

use std::ops::Range;

use itertools::Itertools;
use rustybuzz::{Direction, Face, Feature, UnicodeBuffer};
use ttf_parser::{GlyphId, Tag};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_width::UnicodeWidthChar;

use super::Font;
use super::files::{FontFiles, is_invisible};

/// Every font has its box here.
const MISSING_GLYPH: GlyphId = GlyphId(0);

/// Lengths are shares of the text's size.
pub struct Glyph {
    /// The built-in fonts come first, and then the borrowed ones.
    pub face: usize,
    pub id: GlyphId,
    pub advance: f64,
    /// Right and up from its place.
    pub offset: [f64; 2],
    /// The bytes of the text that it stands for.
    pub cluster: Range<usize>,
}

pub struct Shaper<'a> {
    pub files: &'a FontFiles,
    pub faces: Vec<Face<'a>>,
}

impl<'a> Shaper<'a> {
    pub fn new(files: &'a FontFiles) -> Self {
        let built_in = files.built_in.iter().map(|&file| (file, 0));
        let borrowed = files.borrowed.iter().map(|(file, index)| (&file[..], *index));
        let parse = |(file, index)| Face::from_slice(file, index).expect("it was parsed before");
        Self { files, faces: built_in.chain(borrowed).map(parse).collect() }
    }

    /// As a share of the size.
    pub fn width(&self, font: Font, text: &str) -> f64 {
        if text.is_ascii() {
            return font.width(text);
        }
        super::advance(&self.glyphs(font, text))
    }

    /// From left to right.
    pub fn glyphs(&self, font: Font, text: &str) -> Vec<Glyph> {
        if font == Font::Mono || text.chars().all(|character| stands_alone(font, character)) {
            let visible = text.char_indices().filter(|&(_, character)| !is_invisible(character));
            return visible.map(|(at, character)| self.lone_glyph(font, at, character)).collect();
        }

        // A Hebrew name at the start of an English line does not turn the whole line round.
        let has_forward_text = text.chars().any(|character| bidi_class(character) == BidiClass::L);
        let direction = has_forward_text.then(Level::ltr);
        let (levels, runs) = ParagraphBidiInfo::new(text, direction).visual_runs(0..text.len());
        let mut glyphs = Vec::new();
        for run in runs {
            let is_backwards = levels[run.start].is_rtl();
            let mut parts = self.parts_by_face(font, text, run);
            if is_backwards {
                parts.reverse();
            }
            for (face, part) in parts {
                glyphs.extend(self.shaped(face, text, part, is_backwards));
            }
        }
        glyphs
    }

    fn has(&self, face: usize, character: char) -> bool {
        self.faces[face].glyph_index(character).is_some()
    }

    fn face_for(&self, font: Font, character: char) -> usize {
        let own = font as usize;
        let mut faces = std::iter::once(own).chain(0..self.faces.len());
        faces.find(|&face| self.has(face, character)).unwrap_or(own)
    }

    /// In monospaced text it is centred in its columns, whichever font it comes from.
    fn lone_glyph(&self, font: Font, at: usize, character: char) -> Glyph {
        let face = self.face_for(font, character);
        let id = self.faces[face].glyph_index(character).unwrap_or(MISSING_GLYPH);
        let own = self.share(face, self.faces[face].glyph_hor_advance(id).unwrap_or(0).into());

        let advance =
            if font == Font::Mono || id == MISSING_GLYPH { font.width_of(character) } else { own };
        let shift = if advance == 0.0 { -own } else { (advance - own) / 2.0 };
        Glyph { face, id, advance, offset: [shift, 0.0], cluster: at..at + character.len_utf8() }
    }

    fn share(&self, face: usize, units: i32) -> f64 {
        f64::from(units) / f64::from(self.faces[face].units_per_em())
    }

    /// An accent stays in the font of its letter, if it can.
    fn parts_by_face(
        &self,
        font: Font,
        text: &str,
        run: Range<usize>,
    ) -> Vec<(usize, Range<usize>)> {
        let mut parts: Vec<(usize, Range<usize>)> = Vec::new();
        for (at, character) in text[run.clone()].char_indices() {
            let own = self.face_for(font, character);
            let follows = |face: usize| {
                is_invisible(character)
                    || (character.width() == Some(0) && self.has(face, character))
            };
            let bytes = run.start + at..run.start + at + character.len_utf8();
            match parts.last_mut() {
                Some((face, part)) if *face == own || follows(*face) => part.end = bytes.end,
                _ => parts.push((own, bytes)),
            }
        }
        parts
    }

    fn shaped(
        &self,
        face: usize,
        text: &str,
        part: Range<usize>,
        is_backwards: bool,
    ) -> Vec<Glyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[part.clone()]);
        buffer.set_direction(if is_backwards {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });

        // Ligatures would hinder a search for the text. Kerning must stay on, or else rustybuzz 0.20
        // leaves right-to-left text in the wrong order.
        let no_ligatures = Feature::new(Tag::from_bytes(b"liga"), 0, ..);
        let shaped = rustybuzz::shape(&self.faces[face], &[no_ligatures], buffer);

        let start_of = |info: &rustybuzz::GlyphInfo| part.start + info.cluster as usize;
        let starts = shaped.glyph_infos().iter().map(start_of).sorted().collect_vec();
        let glyph = |(info, place): (&rustybuzz::GlyphInfo, &rustybuzz::GlyphPosition)| {
            let start = start_of(info);
            let next = starts.get(starts.partition_point(|&other| other <= start));
            Glyph {
                face,
                id: GlyphId(info.glyph_id as u16),
                advance: self.share(face, place.x_advance),
                offset: [place.x_offset, place.y_offset].map(|units| self.share(face, units)),
                cluster: start..next.copied().unwrap_or(part.end),
            }
        };
        shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(glyph).collect()
    }
}

/// Whether its glyph and its place do not depend on its neighbours.
fn stands_alone(font: Font, character: char) -> bool {
    let is_backwards = matches!(bidi_class(character), BidiClass::R | BidiClass::AL);
    match character.width() {
        Some(1) => !is_backwards && font.has(character),
        Some(2) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryHost;

    fn built_in() -> FontFiles {
        FontFiles::built_in(&MemoryHost::default()).unwrap()
    }

    /// What each glyph stands for, from left to right.
    fn clusters(font: Font, text: &str) -> Vec<&str> {
        let glyphs = Shaper::new(&built_in()).glyphs(font, text);
        glyphs.into_iter().map(|glyph| &text[glyph.cluster]).dedup().collect()
    }

    #[test]
    fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
        assert_eq!(clusters(Font::Sans, "a אב 12").concat(), "a 12 בא");
        assert_eq!(clusters(Font::Sans, "אב a").concat(), "בא a");
        assert_eq!(clusters(Font::Sans, "אב.").concat(), ".בא");
    }

    #[test]
    fn an_accent_stays_with_its_letter() {
        assert_eq!(clusters(Font::Bold, "q\u{301}fi"), ["q\u{301}", "f", "i"]);
    }

    #[test]
    fn monospaced_text_keeps_the_columns_of_a_terminal() {
        let files = built_in();
        let widths = ["iiii", "W  W", "漢字", "♞é─q\u{301}"]
            .map(|text| Shaper::new(&files).width(Font::Mono, text));
        assert!(widths.iter().all_equal(), "{widths:?}");
    }
}
