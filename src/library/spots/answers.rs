//! Moves as people write them: in tournament notation, or as just their two spots.

use itertools::Itertools;

use crate::engines::spots::text::{BadMove, Problem, TextError};
use crate::engines::spots::{Game, tournament};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{
    Meaning, Names, Reader, Sign, Unclear, as_text, is_blank, tidy, without_remark,
};
use crate::library::puzzles::sentence;
use crate::runtime::values::display::brief;

/// The two spots of `1 2`, `1-2`, `1 to 2` or `12`, if the text has no more than that.
fn ends(game: &Game, text: &str) -> Result<Option<[u32; 2]>, TextError> {
    let last = game.position.last_number();
    let mut names: Names = (1..=last).map(|number| game.name(number)).collect();
    for (index, number) in (1..=last).enumerate() {
        names.add(&number.to_string(), index);
    }

    let text = tidy(text);
    let mut reader = Reader::new(&text);
    let mut spots = Vec::new();
    while spots.len() <= 2 && reader.find_step(1, |at| names.is_at(at)) {
        if !spots.is_empty() {
            reader.take_if(|token| token.sign == Sign::Minus);
        }
        let whole = names.take(&mut reader).map(|spot| vec![spot]);
        let glued = || spots.is_empty().then(|| names.take_letters(&mut reader))?;
        if let Some(found) = whole.or_else(glued) {
            spots.extend(found);
            continue;
        }

        let Some(word) = reader.take_if(|word| word.number().is_some()) else { return Ok(None) };
        return Err(TextError::at(0, BadMove::UnknownSpot { written: word.text.to_owned(), last }));
    }
    Ok(<[usize; 2]>::try_from(spots).ok().map(|ends| ends.map(|index| index as u32 + 1)))
}

/// The different moves between two spots, in tournament notation, of which there is at least one.
/// `None` if the text is not just two spots.
pub fn short_move(
    game: &Game,
    text: &str,
    meter: &mut Meter,
) -> Result<Option<Vec<String>>, TextError> {
    if is_notation(text) {
        return Ok(None);
    }
    let Some(ends) = ends(game, text)? else { return Ok(None) };

    let lines = tournament::lines_between(game, ends, meter)?;
    if lines.is_empty() {
        let rule = Box::new(tournament::why_no_line(game, ends));
        return Err(TextError::at(0, BadMove::Illegal { written: text.trim().to_owned(), rule }));
    }
    Ok(Some(lines.iter().map(|line| tournament::write(game, line, meter)).try_collect()?))
}

/// A bracket after a spot holds the new spot of tournament notation.
fn is_notation(text: &str) -> bool {
    text.trim_start().chars().skip(1).any(|c| c == '(')
}

pub fn meaning(game: &Game, answer: &Value, meter: &mut Meter) -> Outcome<Meaning> {
    if is_blank(answer) {
        return Ok(Meaning::NoMove("The answer is empty.".to_owned()));
    }
    let text = as_text(answer, meter)?.unwrap_or_default();
    let text = without_remark(&text).trim().trim_end_matches('.');

    let mut after = game.clone();
    let played = match short_move(game, text, meter) {
        Ok(Some(moves)) => return Ok(Meaning::Moves(moves.into_iter().map(Value::from).collect())),
        Ok(None) => tournament::play_all(&mut after, text, meter),
        Err(error) => Err(error),
    };

    let made = after.moves_made() - game.moves_made();
    let reason = match played {
        Err(TextError::Stopped(stop)) => return Err(stop.into()),
        Ok(()) if made == 1 => return Ok(Meaning::Moves(vec![text.into()])),
        _ if made > 0 => "The answer goes on after its move, but should be just one.".to_owned(),
        Err(TextError::At(_, Problem::Move(problem @ BadMove::Illegal { .. }))) => {
            sentence(problem)
        }
        Err(TextError::At(_, Problem::Move(problem)))
            if is_notation(text) || matches!(problem, BadMove::UnknownSpot { .. }) =>
        {
            format!("The move {} is not understood: {problem}.", brief(answer))
        }
        _ => {
            let wanted = "a move such as 1-2 between two of the spots".to_owned();
            Unclear { noun: "Move", number: 1, written: brief(answer), wanted }.to_string()
        }
    };
    Ok(Meaning::NoMove(reason))
}
