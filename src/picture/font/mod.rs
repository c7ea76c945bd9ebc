//! The built-in fonts. They are wide, so text that fits in them also fits in a viewer's substitute.

mod files;
mod shaper;

use unicode_width::UnicodeWidthChar;

use crate::common::text::visible;
pub use files::FontFiles;
pub use shaper::{Glyph, Shaper};

/// How far the baseline lies below the middle of a capital, as a share of the size.
pub const BASELINE: f64 = 0.365;

/// The width of a column of monospaced text, as a share of the size.
pub const COLUMN: f64 = 1233.0 / 2048.0;

/// Lines of monospaced text that are so far apart join their box-drawing characters.
pub const ROW: f64 = 1.164;

/// A character that the font lacks is taken to be so wide for each column it has in a terminal.
const MISSING_COLUMN: f64 = 0.55;

const UNITS_PER_EM: f64 = 2048.0;

/// For each font, the runs of characters that it has: the first of each, and the widths of all. So
/// a layout needs no font file, which a web page would have to wait for.
static WIDTHS: [&[(u32, &[u16])]; 3] = include!(concat!(env!("OUT_DIR"), "/widths.rs"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    Sans,
    Bold,
    Mono,
}

impl Font {
    pub const ALL: [Self; 3] = [Self::Sans, Self::Bold, Self::Mono];

    /// As CSS names it, with substitutes.
    pub fn family(self) -> &'static str {
        match self {
            Self::Sans | Self::Bold => "DejaVu Sans, Verdana, sans-serif",
            Self::Mono => "DejaVu Sans Mono, Menlo, Consolas, monospace",
        }
    }

    pub fn has(self, character: char) -> bool {
        self.units(character).is_some()
    }

    /// As a share of the size. A character that the font lacks is drawn as a box.
    pub fn width_of(self, character: char) -> f64 {
        let columns = || character.width().unwrap_or(1) as f64;
        match self.units(character) {
            _ if self == Self::Mono => COLUMN * columns(),
            Some(units) => f64::from(units) / UNITS_PER_EM,
            None => MISSING_COLUMN * columns(),
        }
    }

    /// As a share of the size.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.width_of(character)).sum()
    }

    fn units(self, character: char) -> Option<u16> {
        let code = u32::from(character);
        let runs = WIDTHS[self as usize];
        let (first, widths) = runs[..runs.partition_point(|&(first, _)| first <= code)].last()?;
        widths.get((code - first) as usize).copied()
    }
}

/// In the usual font, as a share of the size.
pub fn width(text: &str) -> f64 {
    Font::Sans.width(text)
}

/// The width of the glyphs, as a share of the size.
pub fn advance(glyphs: &[Glyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

/// On one line, and with nothing that XML forbids.
pub fn printable(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryHost;

    #[test]
    fn the_table_has_the_widths_of_the_files() {
        let files = FontFiles::built_in(&MemoryHost::default()).unwrap();
        for (font, face) in Font::ALL.into_iter().zip(Shaper::new(&files).faces) {
            assert_eq!(f64::from(face.units_per_em()), UNITS_PER_EM);
            for character in '\0'..=char::MAX {
                let glyph = face.glyph_index(character);
                assert_eq!(font.units(character), glyph.and_then(|id| face.glyph_hor_advance(id)));
            }
        }
    }
}
