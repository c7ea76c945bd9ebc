//! The values that flags take.

use std::path::PathBuf;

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
