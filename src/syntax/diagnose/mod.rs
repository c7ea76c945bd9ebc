//! Turns "the grammar got stuck here" into the mistake that was probably made.

mod scene;
mod unexpected;

use super::error::{Mistake, Role, SyntaxError};
use super::grammar::{Kinds, Rule, Stuck};
use super::habits::is_meant_as_size;
use super::source::Span;
use super::tokens::{Token, TokenKind, is_name_char};
use scene::Scene;
use unexpected::unexpected;

/// The mistake lies in the `suspect` part of the text. The rest is only its context, and may have
/// mistakes of its own.
pub fn diagnose(text: &str, suspect: Span, stuck: &Stuck, kinds: Kinds) -> SyntaxError {
    let scene = &Scene::new(text, suspect, stuck, kinds);
    curly_quote(scene)
        .or_else(|| game_in_interpolation(scene))
        .or_else(|| open_interpolation(scene))
        .or_else(|| open_string(scene))
        .or_else(|| foreign_word_before(scene))
        .or_else(|| wrong_size(scene))
        .or_else(|| foreign_symbol(scene))
        .or_else(|| foreign_word_found(scene))
        .or_else(|| unmatched_bracket(scene))
        .or_else(|| reserved_word(scene))
        .unwrap_or_else(|| unexpected(scene))
}

fn curly_quote(scene: &Scene) -> Option<SyntaxError> {
    let found = scene.found?;
    let straight = match found.text {
        "“" | "”" | "„" | "«" | "»" => '"',
        "‘" | "’" | "‚" => '\'',
        _ => return None,
    };
    Some(scene.error_at(found, Mistake::CurlyQuote { curly: sign(found.text), straight }))
}

/// As in `"{1|-1}"`.
fn game_in_interpolation(scene: &Scene) -> Option<SyntaxError> {
    let quote = scene.enclosing.windows(2).rposition(|pair| pair[0].is_quote())?;
    let brace = scene.enclosing[quote + 1];

    let is_notation = |c: &char| c.is_ascii_digit() || "{, +-−±/*^v↑↓⇑⇓".contains(*c);
    let first_other = scene.after(brace).chars().find(|c| !is_notation(c));
    (first_other == Some('|')).then(|| scene.error_at(brace, Mistake::GameInInterpolation))
}

fn open_interpolation(scene: &Scene) -> Option<SyntaxError> {
    // In `"{"` the second quote opens an inner string, so the innermost quote may have no brace.
    let quote = scene.enclosing.windows(2).rposition(|pair| pair[0].is_quote())?;
    let brace = scene.enclosing[quote + 1];

    let ends_string = scene.never_closed.contains(&brace) || scene.previous == Some(brace);
    (ends_string || scene.found_text() == ":")
        .then(|| scene.error_at(brace, Mistake::UnclosedInterpolation))
}

fn open_string(scene: &Scene) -> Option<SyntaxError> {
    let unclosed = *scene.never_closed.iter().find(|token| token.is_quote())?;
    if unclosed.start > scene.stuck.at && scene.long_string.is_none() {
        return None;
    }

    let quote = scene.long_string.unwrap_or(unclosed);
    let line = scene.text[quote.start..].lines().next()?;
    let curly = line.chars().find(|c| "“”’".contains(*c));
    Some(scene.error_at(quote, Mistake::UnclosedString { quote: sign(quote.text), curly }))
}

/// As `var` in `var x`.
fn foreign_word_before(scene: &Scene) -> Option<SyntaxError> {
    let found = scene.found?;
    let starts_value = matches!(found.kind, TokenKind::Word | TokenKind::Number | TokenKind::Open);
    if !starts_value && found.text != ":" {
        return None;
    }
    foreign(scene, *scene.lead.last()?, Role::Word)
}

/// As `mod` in `a mod b`.
fn foreign_word_found(scene: &Scene) -> Option<SyntaxError> {
    let found = scene.found?;
    if scene.lead.is_empty() || scene.after(found).starts_with('(') {
        return None;
    }
    foreign(scene, found, Role::Word)
}

fn wrong_size(scene: &Scene) -> Option<SyntaxError> {
    let found = scene.found?;
    let before = if found.start < scene.stuck.at { found } else { scene.previous? };
    is_meant_as_size(&before, &scene.text[scene.stuck.at..])
        .then(|| scene.error_at(found, Mistake::NotASize))
}

fn foreign_symbol(scene: &Scene) -> Option<SyntaxError> {
    let doubled_sign = scene.previous.filter(|token| token.text == "--");
    let symbol = scene.found.or(doubled_sign).filter(|token| token.kind == TokenKind::Symbol)?;

    let follows_value = scene.lead.last().is_some_and(|before| {
        before.is_name() || matches!(before.kind, TokenKind::Number | TokenKind::Close)
    });
    let starts_value = scene.after(symbol).starts_with(|c| is_name_char(c) || c == '(');

    foreign(scene, symbol, Role::Suffix)
        .filter(|_| follows_value && !starts_value)
        .or_else(|| foreign(scene, symbol, Role::Symbol))
}

fn foreign(scene: &Scene, token: Token, used_as: Role) -> Option<SyntaxError> {
    used_as.habit(token.text)?;
    Some(scene.error_at(token, Mistake::Foreign { spelling: token.text.into(), used_as }))
}

fn unmatched_bracket(scene: &Scene) -> Option<SyntaxError> {
    let closer = scene.found.filter(|token| token.kind == TokenKind::Close);
    let Some(&opener) = scene.enclosing.last() else {
        let closer = closer?;
        return Some(scene.error_at(closer, Mistake::StrayCloser { close: sign(closer.text) }));
    };

    let open = sign(opener.text);
    let partner = sign(opener.partner());
    let is_past_its_line = scene.found.is_none() || scene.lead.is_empty();
    let mistake = match closer.map(|closer| sign(closer.text)) {
        Some(close) if close != partner => Mistake::WrongCloser { open, close, partner },
        None if is_past_its_line && scene.never_closed.contains(&opener) => {
            Mistake::UnclosedBracket { open, partner }
        }
        _ => return None,
    };
    Some(scene.error_at(opener, mistake))
}

fn reserved_word(scene: &Scene) -> Option<SyntaxError> {
    let found = scene.found.filter(|token| token.kind == TokenKind::Word && !token.is_name())?;
    (scene.expects(Rule::name) && !scene.expects_value())
        .then(|| scene.error_at(found, Mistake::ReservedWord { word: found.text.into() }))
}

/// The one character of a bracket or a quote.
fn sign(token: &str) -> char {
    token.chars().next().expect("no token is empty")
}
