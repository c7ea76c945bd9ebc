//! Colours as scripts write them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::faults::TilesFault;
use crate::library::prelude::*;
use crate::picture::Colour;
use crate::runtime::values::display::{brief, plain};

/// As on the web.
const NAMED: [(&str, u32); 32] = [
    ("aqua", 0x00ffff),
    ("beige", 0xf5f5dc),
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("brown", 0xa52a2a),
    ("coral", 0xff7f50),
    ("crimson", 0xdc143c),
    ("cyan", 0x00ffff),
    ("fuchsia", 0xff00ff),
    ("gold", 0xffd700),
    ("green", 0x008000),
    ("grey", 0x808080),
    ("indigo", 0x4b0082),
    ("ivory", 0xfffff0),
    ("khaki", 0xf0e68c),
    ("lime", 0x00ff00),
    ("magenta", 0xff00ff),
    ("maroon", 0x800000),
    ("navy", 0x000080),
    ("olive", 0x808000),
    ("orange", 0xffa500),
    ("pink", 0xffc0cb),
    ("purple", 0x800080),
    ("red", 0xff0000),
    ("salmon", 0xfa8072),
    ("silver", 0xc0c0c0),
    ("skyblue", 0x87ceeb),
    ("tan", 0xd2b48c),
    ("teal", 0x008080),
    ("violet", 0xee82ee),
    ("white", 0xffffff),
    ("yellow", 0xffff00),
];

/// Words before a name, with what they mix into its colour.
const SHADES: [(&str, Colour, f64); 3] =
    [("", Colour::WHITE, 0.0), ("light", Colour::WHITE, 0.65), ("dark", Colour::BLACK, 0.4)];

/// The colours of tiles by their text, so that the key `1` also serves the row `"101"`.
#[derive(Default)]
pub struct Palette(FxHashMap<String, Colour>);

impl Palette {
    pub fn colour(&self, text: &str) -> Option<Colour> {
        self.0.get(text).copied()
    }
}

impl FromValue for Palette {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        let mut palette = Self::default();
        for (tile, colour) in Rc::<Map>::from_value(value, meter)?.iter() {
            if !matches!(colour, Value::None) {
                palette.0.insert(plain(tile, meter)?, read(colour)?);
            }
        }
        Ok(palette)
    }
}

fn read(value: &Value) -> Outcome<Colour> {
    let Some(written) = value.as_str() else {
        return Err(Fault::expected("a colour such as \"red\" or \"#ffcc00\"", value));
    };
    let word = written.to_lowercase().replace([' ', '-', '_'], "").replace("gray", "grey");

    let colour = word.strip_prefix('#').map_or_else(|| named(&word), hexadecimal);
    let names = || NAMED.map(|(name, _)| name).to_vec();
    colour
        .ok_or_else(|| TilesFault::NoColour { written: brief(value), word, names: names() }.into())
}

fn named(word: &str) -> Option<Colour> {
    SHADES.into_iter().find_map(|(shade, other, share)| {
        let name = word.strip_prefix(shade)?;
        let (_, colour) = NAMED.into_iter().find(|&(known, _)| known == name)?;
        Some(Colour(colour).mixed(other, share))
    })
}

/// Six digits, or three that each stand for two.
fn hexadecimal(digits: &str) -> Option<Colour> {
    let digits: Vec<u32> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    match digits.len() {
        3 => Some(Colour(digits.iter().fold(0, |all, digit| (all << 8) | (digit * 0x11)))),
        6 => Some(Colour(digits.iter().fold(0, |all, digit| (all << 4) | digit))),
        _ => None,
    }
}
