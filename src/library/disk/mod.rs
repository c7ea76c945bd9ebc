//! Files as bytes and as text, whatever their format.

mod access;
mod bytes;
mod faults;
pub mod gzip;

use std::path::Path;

pub use access::Access;
pub use bytes::{read, read_stream, write};

use super::console::Console;
use super::prelude::*;
use crate::syntax::text::Decoded;
use faults::DiskFault;

/// Names the file in an error about its content.
pub fn about_file(path: &str, fault: Fault) -> Fault {
    fault.explained(|problem| DiskFault::InContent { name: path.to_owned(), problem }).at("path")
}

pub fn read_confined(machine: &mut Machine, path: &str) -> Outcome<String> {
    let target = Access::confine(machine, Path::new(path));
    target.and_then(|target| read_text(machine, &target, path)).map_err(|fault| fault.at("path"))
}

/// Messages call the file `name`.
fn read_text(machine: &mut Machine, path: &Path, name: &str) -> Outcome<String> {
    let bytes = read(path, name, u64::MAX, &mut machine.meter)?;
    let bytes =
        if gzip::is_packed(name) { gzip::unpack(&bytes, name, &mut machine.meter)? } else { bytes };
    Ok(crate::syntax::text::clean(&decode(machine, &bytes, name)?.text))
}

/// The text as it was written, not yet cleaned.
pub fn decode(machine: &mut Machine, bytes: &[u8], name: &str) -> Outcome<Decoded> {
    let decoded = crate::syntax::text::decode_verbatim(bytes)
        .map_err(|kind| DiskFault::NotText { name: name.to_owned(), kind })?;
    if decoded.guessed {
        machine
            .state::<Console>()
            .warn(&format!("{name} is not UTF-8, so it was read as Windows-1252"));
    }
    Ok(decoded)
}
