//! Writes a move with as little as tells it from all others.

use itertools::Itertools;

use super::Written;
use super::readings::{candidates, in_pick_order, one_for_each_game, readings};
use crate::budget::{Meter, Stop};
use crate::common::order::Ordered;
use crate::engines::spots::game::Game;
use crate::engines::spots::plain::{Catalogue, Line, Position, Region};
use crate::engines::spots::surface::Cut;

/// It reads back as a line that gives the same game, perhaps mirrored or with other numbers.
pub fn write(game: &Game, line: &Line, meter: &mut Meter) -> Result<String, Stop> {
    let before = &game.position;
    let after = before.after(line);
    let catalogue = &mut Catalogue::default();

    let mut closest: Option<(usize, Written)> = None;
    for written in spellings(game, line, lists(&after, line, Dead::Unlisted)) {
        let lines = candidates(before, &written, meter)?;
        if lines == std::slice::from_ref(line) {
            return Ok(text(game, &written));
        }
        let games = readings(before, lines, catalogue, meter)?;
        match games.get_index_of(&catalogue.game(&after)) {
            Some(_) if games.len() == 1 => return Ok(text(game, &written)),
            Some(index) if closest.as_ref().is_none_or(|(fewest, _)| games.len() < *fewest) => {
                closest = Some((games.len(), Written { pick: Some(index + 1), ..written }));
            }
            _ => {}
        }
    }
    Ok(text(game, &closest.expect("the first list always has the line among its readings").1))
}

/// It reads back as this very line, as a move must that is on paper already.
pub fn write_exactly(game: &Game, line: &Line, meter: &mut Meter) -> Result<String, Stop> {
    let before = &game.position;
    let after = before.after(line);
    let lists = [Dead::Unlisted, Dead::Listed].map(|dead| lists(&after, line, dead)).concat();

    let mut picked = None;
    for written in spellings(game, line, lists.into_iter().unique().collect()) {
        let lines = candidates(before, &written, meter)?;
        let games = one_for_each_game(before, lines.clone(), meter)?;
        if games == std::slice::from_ref(line) {
            return Ok(text(game, &written));
        }

        let index = in_pick_order(&games, &lines).position(|other| other == line);
        picked = picked.or(index.map(|index| Written { pick: Some(index + 1), ..written }));
    }
    Ok(text(game, &picked.expect("a list of all boundaries on one side fits the line")))
}

/// Whether the brackets name a boundary that has no life left. Its side does not change the game.
#[derive(Clone, Copy, PartialEq)]
enum Dead {
    Listed,
    Unlisted,
}

/// The move with each of the lists: without `@`, and then with it if that tells the region.
fn spellings(game: &Game, line: &Line, lists: Vec<Vec<u32>>) -> Vec<Written> {
    let before = &game.position;
    let region = &before.regions[line.region];
    let mut ends =
        line.ends.map(|end| before.spot(region.boundaries[end.boundary][end.index]).number);
    ends.sort_unstable();
    let rivals: Vec<&Region> = (before.regions.iter().enumerate())
        .filter(|&(index, other)| {
            index != line.region && ends.iter().all(|end| numbers(before, other).contains(end))
        })
        .map(|(_, other)| &**other)
        .collect();
    let is_telling = |number: &u32| {
        !rivals.is_empty() && rivals.iter().all(|rival| !numbers(before, rival).contains(number))
    };
    let witness =
        game.live_numbers(region).into_iter().chain(numbers(before, region)).find(is_telling);

    itertools::iproduct!(lists, [None, witness].into_iter().dedup())
        .map(|(cut_off, witness)| Written { ends, witness, cut_off, ..Written::default() })
        .collect()
}

fn numbers(position: &Position, region: &Region) -> Vec<u32> {
    region
        .boundaries
        .iter()
        .flatten()
        .map(|&id| position.spot(id).number)
        .sorted()
        .dedup()
        .collect()
}

/// What the brackets could hold, plainest first: one side's other boundaries, then with the
/// spots that only this side of the ring has.
fn lists(after: &Position, line: &Line, dead: Dead) -> Vec<Vec<u32>> {
    if !matches!(line.cut, Some(Cut::Separating(..))) {
        return vec![Vec::new()];
    }
    let sides = [line.region, after.regions.len() - 1].map(|index| &*after.regions[index]);
    let list = |side: usize, with_ring: bool| {
        let (ring, others) = sides[side].boundaries.split_at(1);
        let elsewhere = if with_ring { numbers(after, sides[1 - side]) } else { Vec::new() };
        let own = ring[0]
            .iter()
            .map(|&id| after.spot(id).number)
            .filter(|number| with_ring && !elsewhere.contains(number));
        let spots = others.iter().flatten().map(|&id| after.spot(id));
        let listed = spots.filter(|spot| spot.lives > 0 || dead == Dead::Listed);
        listed.map(|spot| spot.number).chain(own).sorted().dedup().collect_vec()
    };
    let by_length = |with_ring| {
        (0..2).map(|side| list(side, with_ring)).ordered_by_key(|list| (list.len(), list.clone()))
    };
    by_length(false).take(1).chain(by_length(true)).chain(by_length(false)).unique().collect()
}

fn text(game: &Game, written: &Written) -> String {
    let [from, to] = written.ends.map(|number| game.name(number));
    let witness =
        written.witness.map(|number| format!("@{}", game.name(number))).unwrap_or_default();
    let mut runs = written
        .cut_off
        .chunk_by(|&a, &b| a + 1 == b && a as usize > game.names.len())
        .map(|run| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().map(|&number| game.name(number)).join(","),
        });
    let brackets =
        if written.cut_off.is_empty() { String::new() } else { format!("[{}]", runs.join(",")) };
    let pick = written.pick.map(|pick| format!("~{pick}")).unwrap_or_default();
    format!("{from}({}{witness}){to}{brackets}{pick}", game.position.last_number() + 1)
}
