//! Characters that the built-in fonts lack, on a host whose fonts are known.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzlang::{Host, MemoryHost, OpenFile, Output, Session, Settings};

use super::reader::Pdf;

/// A host that has only DejaVu Serif.
#[derive(Default)]
struct SerifHost {
    files: MemoryHost,
    asked: Mutex<Vec<char>>,
}

impl Host for SerifHost {
    fn fonts_for(&self, characters: &[char]) -> Vec<(Vec<u8>, u32)> {
        self.asked.lock().unwrap().extend(characters);
        vec![(b"damaged".to_vec(), 0), (dejavu::serif::regular().to_vec(), 0)]
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        self.files.open(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.write(path, bytes)
    }

    fn now(&self) -> Duration {
        self.files.now()
    }

    fn memory_limit(&self) -> u64 {
        self.files.memory_limit()
    }

    fn memory_in_use(&self) -> u64 {
        0
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

/// DejaVu Serif has this mathematical letter, and DejaVu Sans does not.
const SERIF_ONLY: char = '\u{1d434}';

struct Saved {
    file: Vec<u8>,
    asked: Vec<char>,
    warnings: Vec<String>,
}

fn saved(code: &str) -> Saved {
    let host = Arc::new(SerifHost::default());
    let (sender, warnings) = std::sync::mpsc::channel();
    let mut session = Session::with_host(host.clone(), Settings::default(), move |output| {
        if let Output::Warning(warning) = output {
            sender.send(warning).unwrap();
        }
        Ok(())
    });
    session.eval(code).unwrap();

    let asked = host.asked.lock().unwrap().clone();
    Saved { file: host.files.files().remove(0).1, asked, warnings: warnings.try_iter().collect() }
}

#[test]
fn the_host_is_not_asked_for_what_is_built_in_or_invisible() {
    let Saved { asked, warnings, .. } = saved(
        "save(document(['Größe ♞ Ελλάς мир שלום', \"a\\u{200d}b\\u{fe0f}\\u{e0100}\"]), 'x.pdf')",
    );
    assert_eq!((asked, warnings), (vec![], vec![]));
}

#[test]
fn a_character_comes_from_the_host_wherever_it_stands() {
    let items = [
        "x",
        "heading(x)",
        "[{a: x}]",
        "[dict([[x, 1]])]",
        "figure(board(1), caption: x)",
        "board(shape: [x])",
        "columns([x], 2)",
    ];
    let documents = items.map(|item| format!("document([{item}])"));
    for value in
        documents.iter().map(String::as_str).chain(["document([], title: x)", "board(shape: [x])"])
    {
        let Saved { file, warnings, .. } =
            saved(&format!("let x = '{SERIF_ONLY}'; save({value}, 'x.pdf')"));
        let pdf = Pdf::read(&file);
        assert_eq!(pdf.pages[0].find(&SERIF_ONLY.to_string()).font, "DejaVuSerif", "{value}");
        assert!(warnings.is_empty());
    }
}

#[test]
fn pixels_take_the_font_too() {
    for format in ["png", "gif"] {
        let [found, missing, also_missing] = [SERIF_ONLY, 'ก', 'ข']
            .map(|label| saved(&format!("save(board(shape: ['{label}']), 'x.{format}')")));
        assert!(found.file != missing.file && missing.file == also_missing.file);
        assert_eq!([found.warnings.len(), missing.warnings.len()], [0, 1]);
    }
}

#[test]
fn characters_that_no_font_has_get_one_warning() {
    let code = format!("save(document(['漢 {SERIF_ONLY} 字', heading('漢')]), 'x.pdf')");
    assert_eq!(
        saved(&code).warnings,
        ["no font on this system has 漢 (U+6F22), 字 (U+5B57), so a box is drawn instead"]
    );
    assert!(saved(&code.replace("x.pdf", "x.html")).warnings.is_empty());
}
