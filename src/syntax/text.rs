//! The one reader for text: bytes as people save them, to clean Unicode.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

use super::offsets::OffsetMap;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Ctrl-Z, with which DOS editors end a file.
const END_OF_FILE_MARK: char = '\x1a';

const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

pub struct Decoded {
    pub text: String,
    /// The bytes were not Unicode, and were read as Windows-1252.
    pub guessed: bool,
}

/// Decodes and cleans a file. The error says what the file is instead of text.
pub fn decode(bytes: &[u8]) -> Result<Decoded, &'static str> {
    let verbatim = decode_verbatim(bytes)?;
    Ok(Decoded { text: clean(&verbatim.text), ..verbatim })
}

/// Decodes a file and cleans nothing, so that offsets in the text are those in a UTF-8 file.
pub fn decode_verbatim(bytes: &[u8]) -> Result<Decoded, &'static str> {
    if let Some(kind) = binary_kind(bytes) {
        return Err(kind);
    }
    let (encoding, mark) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let body = &bytes[mark..];
    let (text, guessed) = match encoding.decode_without_bom_handling_and_without_replacement(body) {
        Some(text) => (text, false),
        None if encoding == encoding_rs::UTF_8 => {
            (WINDOWS_1252.decode_without_bom_handling(body).0, true)
        }
        None => return Err("damaged UTF-16 text"),
    };
    let controls =
        text.bytes().filter(|&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    if text.contains('\0') || (guessed && controls > 0) || controls * 4 > text.len() {
        return Err("a binary file");
    }

    let mut text = text.into_owned();
    if mark > 0 {
        text.insert(0, BYTE_ORDER_MARK);
    }
    Ok(Decoded { text, guessed })
}

/// The bytes to write back. If the encoding was only guessed, each stays as it was read.
pub fn encode(text: &str, is_guessed: bool) -> Cow<'_, [u8]> {
    if is_guessed { WINDOWS_1252.encode(text).0 } else { text.as_bytes().into() }
}

/// Unifies line ends, spaces and accents, which look alike in an editor.
pub fn clean(text: &str) -> String {
    clean_with_offsets(text).0
}

/// The cleaned text, and the way back from its offsets to those in `original`.
pub(super) fn clean_with_offsets(original: &str) -> (String, OffsetMap) {
    let original = original.trim_end_matches(END_OF_FILE_MARK);
    let mut rest = original.trim_start_matches(BYTE_ORDER_MARK);
    let is_composed = rest.is_ascii() || is_nfc(rest);

    let mut text = String::with_capacity(rest.len());
    let mut offsets = OffsetMap::default();
    if rest.len() < original.len() {
        offsets.record(0..0, 0..original.len() - rest.len());
    }

    while !rest.is_empty() {
        let (length, cleaned) = clean_start(rest, is_composed);
        if cleaned != rest[..length] {
            let at = original.len() - rest.len();
            offsets.record(text.len()..text.len() + cleaned.len(), at..at + length);
        }
        text += &cleaned;
        rest = &rest[length..];
    }
    (text, offsets)
}

/// The length of a piece at the start of the text that can be cleaned alone, and what it becomes.
fn clean_start(text: &str, is_composed: bool) -> (usize, Cow<'_, str>) {
    let first = text.chars().next().expect("there is text left");
    match first {
        '\r' if text.starts_with("\r\n") => (2, "\n".into()),
        '\r' => (1, "\n".into()),
        _ if NO_BREAK_SPACES.contains(&first) => (first.len_utf8(), " ".into()),
        _ if is_composed => {
            let length =
                text.find(|c| c == '\r' || NO_BREAK_SPACES.contains(&c)).unwrap_or(text.len());
            (length, text[..length].into())
        }
        _ => compose_start(text),
    }
}

/// Composes the first character with the accents after it.
fn compose_start(text: &str) -> (usize, Cow<'_, str>) {
    let next = text.char_indices().skip(1).find(|&(_, c)| stands_apart(c));
    let cluster = &text[..next.map_or(text.len(), |(at, _)| at)];
    let composed = compose(cluster);

    // A sign that takes no accent, such as a quote, keeps its own offsets.
    if cluster.as_bytes()[0].is_ascii() && composed.as_bytes()[0].is_ascii() {
        return (1, cluster[..1].into());
    }
    (cluster.len(), composed)
}

/// Whether normalising never joins this character to the one before it, nor swaps the two.
fn stands_apart(c: char) -> bool {
    if c.is_ascii() {
        return true;
    }

    let mut base = None;
    decompose_canonical(c, |part| base = base.or(Some(part)));
    let base = base.expect("a character has at least one part");
    canonical_combining_class(base) == 0 && is_nfc_quick([base].into_iter()) == IsNormalized::Yes
}

/// The text in Unicode normal form C, in which every string is kept.
pub fn compose(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// UTF-16 without a byte-order mark shows as a zero in every other byte.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros =
        |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd * 4 > bytes.len() && even * 8 < odd => UTF_16LE,
        (even, odd) if even * 4 > bytes.len() && odd * 8 < even => UTF_16BE,
        _ => encoding_rs::UTF_8,
    }
}

fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 8] = [
        (2, b"ACROSS&DOWN\0", "a crossword in the binary Across Lite format"),
        (0, b"\x89PNG", "a PNG picture"),
        (0, b"GIF89a", "a GIF picture"),
        (0, b"\xff\xd8\xff", "a JPEG picture"),
        (0, b"%PDF-", "a PDF document"),
        (0, b"PK\x03\x04", "a zip archive or an office document"),
        (0, b"\x1f\x8b\x08", "a gzip archive"),
        (0, b"\x7fELF", "a compiled program"),
    ];
    let matches = |offset: usize, magic: &[u8]| {
        bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
    };
    SIGNATURES.iter().find(|(offset, magic, _)| matches(*offset, magic)).map(|&(_, _, kind)| kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let tidy = "let é = 1\nprint(é)\n";
        let utf16 = |text: &str, to: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(to).collect::<Vec<_>>()
        };
        let saved = [
            format!("\u{feff}{tidy}").into_bytes(),
            tidy.replace('\n', "\r\n").into_bytes(),
            tidy.replace('\n', "\r").into_bytes(),
            tidy.replace(' ', "\u{a0}").into_bytes(),
            tidy.replace('é', "e\u{301}").into_bytes(),
            utf16(&format!("\u{feff}{tidy}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{tidy}"), u16::to_be_bytes),
            utf16(tidy, u16::to_le_bytes),
            utf16(tidy, u16::to_be_bytes),
        ];
        for bytes in saved {
            let decoded = decode(&bytes).unwrap();
            assert_eq!((decoded.text.as_str(), decoded.guessed), (tidy, false));
        }
        let legacy = decode(b"let \xe9 = 1\nprint(\xe9)\n").unwrap();
        assert_eq!((legacy.text.as_str(), legacy.guessed), (tidy, true));
    }

    #[test]
    fn binary_files_are_named() {
        assert!(decode(b"\x01\x02ACROSS&DOWN\0").err().unwrap().contains("crossword"));
        assert_eq!(decode(b"abcdefgh\0").err(), Some("a binary file"));
    }
}
