//! Words in brackets after the last step, such as `(3 moves)` or `(I think)`.

use super::{Reader, Sign, Token};

const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

/// After a number, these make it a count even if the puzzle has that number as a name.
const COUNTED: [&str; 6] = ["moves", "steps", "züge", "schritte", "coups", "étapes"];

/// Whether all that is left is a remark. Steps may stand in brackets too, so it needs a word that
/// no step has. `is_name` tells where the puzzle's own name for something stands.
pub fn is_remark<'a>(reader: Reader<'a>, is_name: &dyn Fn(Reader<'a>) -> bool) -> bool {
    let Some(inside) = last_brackets(reader.rest()) else { return false };
    let mut reader = Reader::new(inside);
    let tokens: Vec<Token> = std::iter::from_fn(|| reader.take()).collect();

    let is_count = |pair: &[Token]| pair[0].number().is_some() && pair[1].is_one_of(&COUNTED);
    if tokens.windows(2).any(is_count) {
        return true;
    }

    let mut first = Reader::new(inside);
    first.find_step(1, is_name);
    !is_name(first) && tokens.iter().any(is_prose)
}

/// For a text that has no names in it.
pub fn without_remark(text: &str) -> &str {
    let start = text.rfind('(').filter(|&at| is_remark(Reader::new(&text[at..]), &|_| false));
    &text[..start.unwrap_or(text.len())]
}

/// What stands between the brackets, if the text is just one pair of them.
fn last_brackets(text: &str) -> Option<&str> {
    let (inside, after) = text.trim_start().strip_prefix(['(', '['])?.split_once(BRACKETS)?;
    after.chars().all(|c| c.is_whitespace() || ".!,;".contains(c)).then_some(inside)
}

/// Short words and those in capitals may be names that are run together.
fn is_prose(token: &Token) -> bool {
    const SHORTEST: usize = 3;
    let letters = || token.text.chars();
    token.sign == Sign::Word
        && letters().count() >= SHORTEST
        && letters().all(char::is_alphabetic)
        && letters().any(char::is_lowercase)
        && !token.is_filler()
        && !token.is_one_of(&["disc", "disk"])
}
