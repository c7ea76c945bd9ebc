//! `pack WASM FOLDER` leaves in the folder what the page imports: the compiled binding in two parts,
//! its JavaScript and types, and the fonts.
//!
//! wasm-bindgen is used as a library, since it must be of the very version in `Cargo.lock`.

#![allow(clippy::disallowed_methods, reason = "this is a build tool")]

mod split;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

/// A function whose name has one of these paths in it is loaded only when a script needs it.
const LATE: &[&str] = &[
    // PDF, PNG and GIF, with the fonts.
    "puzlang::library::documents::",
    "puzlang::library::pictures::document::",
    "puzlang::picture::document::",
    "puzlang::picture::font::shaper::",
    "puzlang::picture::formats::article::",
    "puzlang::picture::formats::gif::",
    "puzlang::picture::formats::pdf::",
    "puzlang::picture::formats::png::",
    "puzlang::picture::formats::raster::",
    "gif::",
    "krilla::",
    "pdf_writer::",
    "png::",
    "read_fonts::",
    "rustybuzz::",
    "skrifa::",
    "subsetter::",
    "tiny_skia",
    "ttf_parser::",
    "write_fonts::",
    // Solvers, readers and pictures that the first screen does without.
    "batsat::",
    "csv::",
    "puzlang::engines::board::clue_puzzle::",
    "puzlang::engines::board::count::",
    "puzlang::engines::board::counter::",
    "puzlang::engines::board::deduce::",
    "puzlang::engines::board::disproof::",
    "puzlang::engines::board::divide::",
    "puzlang::engines::board::files::",
    "puzlang::engines::board::find::kernel::",
    "puzlang::engines::board::find::merge::by_tiles::",
    "puzlang::engines::board::find::merge::tiles::",
    "puzlang::engines::board::find::narrow::",
    "puzlang::engines::board::find::portfolio::",
    "puzlang::engines::board::find::race::",
    "puzlang::engines::board::find::reduce::",
    "puzlang::engines::board::find::rotate::",
    "puzlang::engines::board::find::separators::",
    "puzlang::engines::board::find::subtours::",
    "puzlang::engines::board::frontier::",
    "puzlang::engines::board::queens::",
    "puzlang::engines::board::uncrossed::",
    "puzlang::engines::board::word_puzzle::",
    "puzlang::engines::cover::",
    "puzlang::engines::games::",
    "puzlang::engines::partisan::",
    "puzlang::engines::pegs::flood::",
    "puzlang::engines::pegs::four::",
    "puzlang::engines::pegs::wide::",
    "puzlang::engines::sat::",
    "puzlang::engines::search::deepening::",
    "puzlang::engines::shards::",
    "puzlang::engines::sliding::",
    "puzlang::engines::spots::drawing::",
    "puzlang::engines::spots::proof::",
    "puzlang::engines::spots::tournament::",
    "puzlang::library::boards::answers::",
    "puzlang::library::boards::disproof::",
    "puzlang::library::boards::files::",
    "puzlang::library::boards::queens::",
    "puzlang::library::charts::",
    "puzlang::library::cover::",
    "puzlang::library::custom::all_plans::",
    "puzlang::library::custom::game::",
    "puzlang::library::game_values::",
    "puzlang::library::pegs::answers::",
    "puzlang::library::puzzles::answers::",
    "puzlang::library::sliding::",
    "puzlang::library::spots::proof::",
    "puzlang::picture::chart::",
    "puzlang::picture::figures::board::argument::",
    "puzlang::picture::figures::cover::",
    "puzlang::picture::figures::tiling::",
    "puzlang::picture::formats::terminal::mosaic::",
    "puzlang::picture::layout::chart::",
    "puzlang::picture::layout::mosaic::",
];

/// But the options of every kind of puzzle are listed for each call of a solver.
const OPTIONS: &str = "Parameters>::describe";

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: pack WASM FOLDER") };

    Bindgen::new()
        .input_path(wasm)
        .out_name("puz")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?;

    let whole = folder.join("puz_bg.wasm");
    let is_late =
        |name: &str| LATE.iter().any(|path| name.contains(path)) && !name.contains(OPTIONS);
    let [early, late] = split::split(&fs::read(&whole)?, is_late)?;
    fs::write(whole, early)?;
    fs::write(folder.join("late.wasm"), late)?;

    fs::write(folder.join("DejaVuSans.ttf"), dejavu::sans::regular())?;
    fs::write(folder.join("DejaVuSans-Bold.ttf"), dejavu::sans::bold())?;
    fs::write(folder.join("DejaVuSansMono.ttf"), dejavu::sans_mono::regular())?;
    Ok(())
}
