//! The values that flags take.

use std::path::PathBuf;

/// More would not help on any one machine.
const MOST_LOCAL_WORKERS: usize = 256;

#[derive(Clone)]
pub enum WorkerList {
    Addresses(Vec<String>),
    Local(usize),
}

impl WorkerList {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Addresses(addresses) if addresses.is_empty())
    }
}

/// Blanks and line ends part addresses as commas do, so the list can come from a file.
pub fn workers(text: &str) -> Result<WorkerList, String> {
    let is_separator =
        |character: char| matches!(character, ',' | ';' | '\u{feff}') || character.is_whitespace();
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let local_count = |word: &&str| word.to_lowercase().strip_prefix("local:").map(str::parse);

    match words.iter().find_map(local_count) {
        None => words.into_iter().map(address).collect::<Result<_, _>>().map(WorkerList::Addresses),
        Some(_) if words.len() > 1 => Err("local:N takes no other worker beside it".to_owned()),
        Some(Ok(count @ 1..=MOST_LOCAL_WORKERS)) => Ok(WorkerList::Local(count)),
        Some(_) => Err(format!("expected local:N, with N from 1 to {MOST_LOCAL_WORKERS}")),
    }
}

pub fn address(text: &str) -> Result<String, String> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => {
            Ok(text.to_owned())
        }
        _ => Err(format!("expected HOST:PORT, such as localhost:7700, and not {text:?}")),
    }
}

pub fn bytes(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let (amount, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&known| known == unit.trim_end_matches('b').trim_end_matches('i'));
    let size = amount
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(amount, power)| amount * 1024f64.powi(power as i32));
    let is_usable = |size: &f64| *size >= f64::from(1 << 20);
    size.filter(is_usable)
        .map(|size| size as u64)
        .ok_or_else(|| "expected a size such as 500M or 4G".to_owned())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    number
        .filter(|seconds| *seconds > 0.0)
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

pub fn folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or_else(|| "there is no such folder".to_owned())
}
