//! Makes what the library embeds: the list of the manual's pages, the widths of the fonts, and the
//! digest by which the processes of a cluster know each other's build.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    reason = "this is how a build script talks to Cargo"
)]

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use rustc_hash::FxHasher;
use ttf_parser::Face;

/// The code that must be the same in all processes of a cluster.
const SHARED_CODE: [&str; 3] = ["src/cluster", "src/common", "src/engines"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    println!("cargo::rerun-if-changed=examples");

    let mut digest = FxHasher::default();
    for folder in SHARED_CODE {
        println!("cargo::rerun-if-changed={folder}");
        add_files(Path::new(folder), &mut digest)?;
    }
    println!("cargo::rustc-env=PUZ_BUILD={:08x}", digest.finish() as u32);

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("pages.rs"), pages()?)?;

    let fonts = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()];
    fs::write(out.join("widths.rs"), format!("[{}]", fonts.map(widths).join(",\n")))
}

/// In the order of their names, and whatever line ends they were checked out with.
fn add_files(path: &Path, digest: &mut FxHasher) -> io::Result<()> {
    if path.is_file() {
        let mut bytes = fs::read(path)?;
        bytes.retain(|&byte| byte != b'\r');
        bytes.hash(digest);
        return Ok(());
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| path.is_dir() || path.extension().is_some_and(|kind| kind == "rs"));
    paths.sort();
    paths.iter().try_for_each(|path| add_files(path, digest))
}

/// The name and the text of each page, in order. The pictures beside them are left out.
fn pages() -> io::Result<String> {
    let mut rows = Vec::new();
    for entry in fs::read_dir(env::current_dir()?.join("docs"))? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) {
            rows.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    rows.sort();
    Ok(format!("&[{}]", rows.join(",\n")))
}

/// Each run of neighbouring characters that the font has: its first, and the advances of all.
fn widths(file: &[u8]) -> String {
    let face = Face::parse(file, 0).expect("the font is sound");
    let mut runs: Vec<(u32, Vec<u16>)> = Vec::new();
    // The fonts have nothing beyond the first two planes.
    for character in '\0'..='\u{1ffff}' {
        let Some(glyph) = face.glyph_index(character) else { continue };
        let advance = face.glyph_hor_advance(glyph).expect("each glyph has an advance");
        let code = u32::from(character);
        match runs.last_mut() {
            Some((first, advances)) if *first + advances.len() as u32 == code => {
                advances.push(advance);
            }
            _ => runs.push((code, vec![advance])),
        }
    }

    let rows = runs.iter().map(|(first, advances)| format!("({first}, &{advances:?})"));
    format!("&[{}]", rows.collect::<Vec<_>>().join(",\n"))
}
