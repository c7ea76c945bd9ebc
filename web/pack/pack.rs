//! `pack WASM FOLDER` leaves in the folder what the page imports: the compiled binding with its
//! JavaScript and types, and the fonts.
//!
//! wasm-bindgen's own command would do the first, but must be of the very version in `Cargo.lock`.

#![allow(clippy::disallowed_methods, reason = "this is a build tool")]

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: pack WASM FOLDER") };

    Bindgen::new()
        .input_path(wasm)
        .out_name("puz")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    fs::write(folder.join("DejaVuSans.ttf"), dejavu::sans::regular())?;
    fs::write(folder.join("DejaVuSans-Bold.ttf"), dejavu::sans::bold())?;
    fs::write(folder.join("DejaVuSansMono.ttf"), dejavu::sans_mono::regular())?;
    Ok(())
}
