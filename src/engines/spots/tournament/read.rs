//! Reads moves and plays them.

use itertools::Itertools;

use super::conventions;
use super::parse::parse;
use super::readings::{borders, candidates, in_pick_order, one_for_each_game, places};
use super::{Exclamations, Setting, Written, write};
use crate::budget::{Meter, Stop};
use crate::engines::spots::game::Game;
use crate::engines::spots::plain::Line;
use crate::engines::spots::text::{BadMove, BrokenRule, Cursor, TextError};

/// Plays all the moves in the text.
pub fn play_all(game: &mut Game, text: &str, meter: &mut Meter) -> Result<(), TextError> {
    let mut cursor = Cursor::new(text);
    loop {
        cursor.take_while(is_gap);
        play_one(game, &mut cursor, Setting::Play, meter)?;
        if cursor.rest().chars().all(is_gap) {
            return Ok(());
        }
    }
}

/// What may stand between two moves.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Plays the move at the cursor.
pub(super) fn play_one(
    game: &mut Game,
    cursor: &mut Cursor,
    setting: Setting,
    meter: &mut Meter,
) -> Result<(), TextError> {
    let start = cursor.at;
    let text = cursor.rest();
    let written = parse(game, cursor)?;
    let rule = match choose(game, &written, setting, meter)? {
        Choice::Line(line) => {
            game.play(line);
            return Ok(());
        }
        Choice::Illegal => broken_rule(game, &written),
        Choice::PastLastReading(last) => BrokenRule::PastLastReading { last },
        Choice::Open(lines) => list_readings(game, &lines, meter)?,
    };
    let written = text[..cursor.at - start].to_owned();
    Err(TextError::at(start, BadMove::Illegal { written, rule: Box::new(rule) }))
}

enum Choice {
    Line(Line),
    /// No line fits the move.
    Illegal,
    /// The move has only so many readings, and `~k` picks none of them.
    PastLastReading(usize),
    /// One line for each of the different games that the move may mean.
    Open(Vec<Line>),
}

fn choose(
    game: &Game,
    written: &Written,
    setting: Setting,
    meter: &mut Meter,
) -> Result<Choice, Stop> {
    let position = &game.position;
    let lines = candidates(position, written, meter)?;
    let games = one_for_each_game(position, lines.clone(), meter)?;
    if games.is_empty() {
        return Ok(Choice::Illegal);
    }
    if let Some(pick) = written.pick {
        let picked = pick.checked_sub(1).and_then(|index| in_pick_order(&games, &lines).nth(index));
        return Ok(picked.cloned().map_or(Choice::PastLastReading(lines.len()), Choice::Line));
    }

    // Lines that give the same game may still number it differently. `write` counts on the first
    // being taken.
    let is_clear = games.len() == 1 && written.exclamations == Exclamations::default();
    let mut meant = games;
    if (!is_clear || setting == Setting::Tournament) && conventions::cover(position, &lines) {
        let lines = conventions::narrow(game, written, &lines, setting, meter)?;
        meant = one_for_each_game(position, lines, meter)?;
    }
    Ok(if meant.len() == 1 { Choice::Line(meant.remove(0)) } else { Choice::Open(meant) })
}

fn list_readings(game: &Game, lines: &[Line], meter: &mut Meter) -> Result<BrokenRule, Stop> {
    const MOST_LISTED: usize = 12;
    let listed =
        lines.iter().take(MOST_LISTED).map(|line| write(game, line, meter)).try_collect()?;
    Ok(BrokenRule::Ambiguous { count: lines.len(), listed })
}

/// Why no line fits the move. The plainest reason comes first.
pub(super) fn broken_rule(game: &Game, written: &Written) -> BrokenRule {
    let position = &game.position;
    let [from, to] = written.ends.map(|number| game.name(number));

    let lives = |number: u32| -> u8 {
        position.spots.iter().filter(|spot| spot.number == number).map(|spot| spot.lives).sum()
    };
    if let Some(dead) = written.ends.into_iter().find(|&number| lives(number) == 0) {
        return BrokenRule::DeadSpot { spot: game.name(dead) };
    }
    if written.ends[0] == written.ends[1] && lives(written.ends[0]) == 1 {
        return BrokenRule::LoopOnOneLife { spot: from };
    }

    let places = places(position, written);
    if places.is_empty() {
        return match written.witness.map(|number| game.name(number)) {
            Some(witness) => BrokenRule::NoRegionWithWitness { from, to, witness },
            None => BrokenRule::NoSharedRegion { from, to },
        };
    }

    let is_near = |number: u32| {
        places.iter().any(|&(region, _)| borders(position, &position.regions[region], number))
    };
    if let Some(&far) = written.cut_off.iter().find(|&&number| !is_near(number)) {
        return BrokenRule::CutsOffFarSpot { spot: game.name(far) };
    }
    if places.iter().all(|(_, ends)| ends[0].boundary != ends[1].boundary) {
        return BrokenRule::NoRing { from, to };
    }
    BrokenRule::NoSuchSide
}
