//! Marks a move in a game.

use itertools::Itertools;

use super::answers::{Meaning, Verdict};
use super::puzzle::Puzzle;
use super::query::Query;
use super::registry::view;
use crate::engines::games::Score;
use crate::library::prelude::*;

const NO_MOVE_WINS: &str = "In this position no move wins.";

/// A move that an answer may stand for.
struct Reading {
    name: String,
    next: Value,
    /// What it leaves to the player who makes it.
    score: Score,
}

/// An answer that may stand for several moves is correct if they all win, or all hold a game that
/// is drawn.
pub fn judge_move(game: &dyn Puzzle, query: &mut Query, meaning: Meaning) -> Outcome<Verdict> {
    let meanings = match meaning {
        Meaning::Moves(moves) => moves,
        Meaning::NoMove(reason) => return refuse_move(game, query, reason),
    };

    let mut readings = Vec::new();
    for step in &meanings {
        let next = game.play(query, std::slice::from_ref(step))?;
        let name = game.move_text(step, &mut query.machine.meter);
        let score = position(&next).score(query)?.opposite();
        readings.push(Reading { name, next, score });
    }

    let can_win = readings.iter().any(|reading| reading.score == Score::Win);
    let best = if can_win { Score::Win } else { game.score(query)? };
    let is_good = |reading: &&Reading| reading.score == best && best != Score::Loss;
    let Some(bad) = readings.iter().find(|reading| !is_good(reading)) else {
        return Ok(Verdict::correct_since(praise(&readings, best)));
    };

    let Reading { name, next, score } = bad;
    let reason = if let Some(good) = readings.iter().find(is_good) {
        let (good, does, fails) = (&good.name, verb(best), verb(*score));
        format!("The answer does not say which move is meant: {good} {does}, but {name} {fails}.")
    } else if best == Score::Loss {
        format!("The move {name} is legal, but loses. {NO_MOVE_WINS}")
    } else if *score == Score::Draw {
        format!("The move {name} is legal, but only draws, where another move wins.")
    } else {
        format!("The move {name} is legal, but loses: {}.", refutation(position(next), query)?)
    };
    Ok(Verdict::wrong(1, reason))
}

fn verb(score: Score) -> &'static str {
    match score {
        Score::Win => "wins",
        Score::Draw => "draws",
        Score::Loss => "loses",
    }
}

fn praise(readings: &[Reading], score: Score) -> String {
    let names = readings.iter().map(|reading| &reading.name).join(", ");
    match (readings, score) {
        ([_], Score::Win) => format!("The move {names} wins: it leaves a position that is lost."),
        ([_], _) => format!("The move {names} holds the draw. {NO_MOVE_WINS}"),
        _ => format!("The move {} in each of its readings: {names}.", verb(score)),
    }
}

/// For an answer that is no legal move. That is wrong whoever wins, so the search is a short one.
fn refuse_move(game: &dyn Puzzle, query: &mut Query, reason: String) -> Outcome<Verdict> {
    const PATIENCE: f64 = 1.0;
    Ok(match query.within_patience(PATIENCE, |query| game.score(query))? {
        Some(Score::Loss) => Verdict::wrong(1, format!("{reason} {NO_MOVE_WINS}")),
        _ => Verdict::wrong(1, reason),
    })
}

fn position(value: &Value) -> &dyn Puzzle {
    view(value).expect("a move in a game leads to a game")
}

/// How the player to move wins.
fn refutation(game: &dyn Puzzle, query: &mut Query) -> Outcome<String> {
    Ok(match game.best_move(query)? {
        Value::None => "it is the last move".to_owned(),
        reply => format!("it is answered by {}", game.move_text(&reply, &mut query.machine.meter)),
    })
}
