//! Moves as a numbered list, and the choice of one.

use crate::common::wrap::wrap;
use crate::session::Move;
use crate::shell::screen::size;

/// The first `most` moves. Those that are numbers themselves get no others.
pub fn listing(title: &str, legal: &[Move], most: usize) -> String {
    let are_numbers = are_numbers(legal);
    let mut entries = vec![title.to_owned()];
    for (number, choice) in (1..).zip(legal.iter().take(most)) {
        entries.push(if are_numbers { choice.to_string() } else { format!("{number}) {choice}") });
    }
    if legal.len() > most {
        entries.push(format!("... `moves` lists all {}", legal.len()));
    }

    // Some terminals break a line that fills their last column.
    let [columns, _] = size();
    wrap(&entries, "   ", columns as f64 - 1.0, |text| text.len() as f64).join("\n")
}

/// The move of that name, of that number in the listing, or of that name in another letter case.
pub fn pick<'a>(legal: &'a [Move], typed: &str) -> Option<&'a Move> {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    let name = |choice: &Move| squeezed(&choice.to_string());
    let wanted = squeezed(typed);

    let named = legal.iter().find(|choice| name(choice) == wanted);
    let numbered = || legal.get(typed.parse::<usize>().ok()?.checked_sub(1)?);
    let alike = || legal.iter().find(|choice| name(choice).to_lowercase() == wanted.to_lowercase());
    named.or_else(|| numbered().filter(|_| !are_numbers(legal))).or_else(alike)
}

pub fn is_number(text: &str) -> bool {
    text.parse::<usize>().is_ok()
}

pub fn are_numbers(legal: &[Move]) -> bool {
    legal.iter().any(|choice| is_number(&choice.to_string()))
}
