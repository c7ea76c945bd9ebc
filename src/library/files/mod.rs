//! Files and command-line arguments.

mod caveats;
mod csv;
mod faults;
mod formats;
pub mod json;
pub(super) mod rows;

use std::path::Path;

use super::console::Console;
use super::disk::{self, Access, about_file, gzip, read_confined};
use super::pictures::{self, PageOptions, ShowOptions};
use super::prelude::*;
use super::puzzles::Warned;
use crate::picture::formats::terminal::Style;
use crate::runtime::values::display::{plain, write_plain};
use faults::FileFault;
use formats::{Format, format_of, or_guest};

/// What follows the script's name on the command line.
#[derive(Default)]
pub struct ScriptArguments(pub Vec<String>);

builtins!(
    /// The words after the script's name on the command line, as strings.
    ///
    /// ```puz
    /// let n = int(get(args(), 0, "8"))
    /// ```
    fn args(machine: &mut Machine) -> Outcome<Vec<String>> {
        Ok(machine.state::<ScriptArguments>().0.clone())
    }

    /// The text of a file, in whichever encoding it was saved.
    ///
    /// ```puz
    /// save("knight\nrook\n", "pieces.txt")
    /// assert lines(read("pieces.txt")) == ["knight", "rook"]
    /// ```
    fn read(machine: &mut Machine, path: Str) -> Outcome<String> {
        read_confined(machine, &path)
    }

    /// The value in a file: a string from `.txt`, data from `.json`, rows from `.csv`, a proof or
    /// disproof from `.proof`, a board from `.hcp` or `.col`, a list of boards from `.g6`, or a
    /// list of vertex numbers from `.tour`. A file whose name goes on with `.gz` is unpacked.
    ///
    /// ```puz
    /// save({discs: 3}, "tower.json")
    /// assert load("tower.json").discs == 3
    /// ```
    fn load(machine: &mut Machine, path: Str) -> Outcome<Value> {
        let format = format_of(&path)?;
        let text = if let Format::Picture(_) = format {
            String::new()
        } else {
            read_confined(machine, &path)?
        };
        let value = match format {
            Format::Text => Ok(text.into()),
            Format::Json => json::read(&text, &mut machine.meter),
            Format::Csv => csv::read(&text, &mut machine.meter),
            Format::Own(owner) => {
                let format = or_guest(owner, |guest| (guest.is_text)(&text));
                (format.read)(&text, &mut machine.meter)
                    .map(|loaded| pass_on_warning(machine, &path, loaded))
            }
            Format::Picture(_) => Err(FileFault::LoadedPicture.into()),
        };
        value.map_err(|fault| about_file(&path, fault))
    }

    /// Writes the whole file, or else leaves the old one, and makes the folders that are missing.
    /// The extension chooses the format: `.txt` (text, a line for each element of a list, or a
    /// terminal's picture), `.json`, `.csv` (rows), `.svg`, `.png` and `.pdf` (a still), `.gif` and
    /// `.html` (a film), `.dot` (a graph), for a document `.pdf` or `.html`, for a disproof
    /// `.proof`, for a proof `.proof` or `.spr`, for a board `.hcp`, `.col` or `.g6`, and for a
    /// tour `.tour`. With `.gz` after any of them, the file is packed.
    ///
    /// ```puz
    /// save([["n", "moves"], [3, 7]], "towers.csv")
    /// assert load("towers.csv")[1] == [3, 7]
    /// ```
    fn save(
        machine: &mut Machine,
        x: Value,
        path: Str,
        look: ShowOptions,
        page: PageOptions,
    ) -> Outcome<()> {
        let format = format_of(&path)?;
        // It would make a folder named `~`, which is dangerous to remove.
        if Path::new(&path[..]).starts_with("~") {
            return Err(Fault::from(FileFault::HomeShorthand).at("path"));
        }
        let target =
            Access::confine(machine, Path::new(&path[..])).map_err(|fault| fault.at("path"))?;
        if (page.is_given() && !format.has_page()) || (look.style.is_some() && !format.has_style())
        {
            return Err(Fault::from(FileFault::PictureOption).at("path"));
        }

        let mut meter = machine.meter.budget().meter();
        let mut write = |bytes: Outcome<Vec<u8>>| {
            let bytes = bytes.map_err(|fault| fault.at("x"))?;
            let bytes =
                if gzip::is_packed(&path) { gzip::pack(&bytes, &path, &mut meter)? } else { bytes };
            disk::write(&target, &path, &bytes, &meter).map_err(|fault| fault.at("path"))
        };
        let text = match format {
            Format::Picture(format) => {
                return write(pictures::as_file(machine, &x, format, look.style, &page));
            }
            Format::Text => as_text(machine, &x, &look),
            Format::Json => json::write(&x, &mut machine.meter).map(|text| text + "\n"),
            Format::Csv => csv::write(&x, &mut machine.meter),
            Format::Own(owner) => {
                let format = or_guest(owner, |guest| (guest.is_value)(&x));
                (format.write)(&x, &path, &mut machine.meter)
                    .map(|written| pass_on_warning(machine, &path, written))
            }
        };
        write(text.map(String::into_bytes))?;
        if matches!(format, Format::Json | Format::Csv) {
            caveats::warn_of_loss(machine, &x, &path)?;
        }
        Ok(())
    }
);

fn pass_on_warning<T>(machine: &mut Machine, path: &str, warned: Warned<T>) -> T {
    if let Some(warning) = warned.warning {
        machine.state::<Console>().warn(&format!("{path}: {warning}"));
    }
    warned.content
}

fn as_text(machine: &mut Machine, value: &Value, look: &ShowOptions) -> Outcome<String> {
    if let Some(text) = value.as_str() {
        return Ok(text.to_owned());
    }
    if let Some(picture) = pictures::as_text(machine, value, look.style, Style::UNLIMITED)? {
        return Ok(picture + "\n");
    }
    if !value.is_listlike() {
        return Ok(plain(value, &mut machine.meter)? + "\n");
    }
    let mut text = String::new();
    for element in Elements::of(value)?.into_list(&mut machine.meter)?.iter() {
        write_plain(&mut text, element, &mut machine.meter)?;
        text.push('\n');
    }
    Ok(text)
}
