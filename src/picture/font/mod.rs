//! The built-in fonts. They are wide, so text that fits in them also fits in a viewer's substitute.

mod fallback;
mod shaper;

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unicode_width::UnicodeWidthChar;

use crate::common::text::visible;
pub use fallback::Fallback;
pub use shaper::{Glyph, Shaper};

/// How far the baseline lies below the middle of a capital, as a share of the size.
pub const BASELINE: f64 = 0.365;

/// The width of a column of monospaced text, as a share of the size.
pub const COLUMN: f64 = 1233.0 / 2048.0;

/// Lines of monospaced text that are so far apart join their box-drawing characters.
pub const ROW: f64 = 1.164;

/// A character that the font lacks is taken to be so wide for each column it has in a terminal.
const MISSING_COLUMN: f64 = 0.55;

/// Every font has its box here.
const MISSING_GLYPH: GlyphId = GlyphId(0);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    Sans,
    Bold,
    Mono,
}

impl Font {
    pub const ALL: [Self; 3] = [Self::Sans, Self::Bold, Self::Mono];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Sans => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 3]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.file(), 0).expect("the font is sound"))
        });
        &FACES[self as usize]
    }

    /// As CSS names it, with substitutes.
    pub fn family(self) -> &'static str {
        match self {
            Self::Sans | Self::Bold => "DejaVu Sans, Verdana, sans-serif",
            Self::Mono => "DejaVu Sans Mono, Menlo, Consolas, monospace",
        }
    }

    /// A character's glyph, which is a box if the font lacks it, and its width as a share of the
    /// size.
    pub fn glyph(self, character: char) -> (GlyphId, f64) {
        let face = self.face();
        let glyph = face.glyph_index(character);
        let columns = || character.width().unwrap_or(1) as f64;
        let width = match glyph.and_then(|glyph| face.glyph_hor_advance(glyph)) {
            _ if self == Self::Mono => COLUMN * columns(),
            Some(units) => f64::from(units) / f64::from(face.units_per_em()),
            None => MISSING_COLUMN * columns(),
        };
        (glyph.unwrap_or(MISSING_GLYPH), width)
    }

    /// As a share of the size.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.glyph(character).1).sum()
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
