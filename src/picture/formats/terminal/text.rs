//! Text in a given number of columns.

use unicode_width::UnicodeWidthStr;

use crate::common::text::visible;
use crate::common::wrap::shortened;

pub fn right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

pub fn centre(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// A user's text, safe to show and cut to fit.
pub fn one_line(text: &str, width: usize) -> String {
    shortened(&visible(text).replace(['\n', '\t'], " "), width as f64, |text| text.width() as f64)
}
