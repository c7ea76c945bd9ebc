//! Marks a move in a game.

use itertools::Itertools;

use super::answers::{Meaning, Verdict};
use super::puzzle::Puzzle;
use super::query::Query;
use super::registry::view;
use crate::library::prelude::*;

const NO_MOVE_WINS: &str = "In this position no move wins.";

/// An answer that may stand for several moves is correct if they all win.
pub fn judge_move(game: &dyn Puzzle, query: &mut Query, meaning: Meaning) -> Outcome<Verdict> {
    let meanings = match meaning {
        Meaning::Moves(moves) => moves,
        Meaning::NoMove(reason) => return refuse_move(game, query, reason),
    };

    let mut winners = Vec::new();
    let mut losers = Vec::new();
    for step in &meanings {
        let next = game.play(query, std::slice::from_ref(step))?;
        let name = game.move_text(step, &mut query.machine.meter);
        if position(&next).first_player_wins(query)? {
            losers.push((name, next));
        } else {
            winners.push(name);
        }
    }

    let Some((loser, after)) = losers.first() else {
        return Ok(Verdict::correct_since(match &winners[..] {
            [only] => format!("The move {only} wins: it leaves a position that is lost."),
            _ => format!("The move wins in each of its readings: {}.", winners.iter().join(", ")),
        }));
    };

    let reason = if let Some(winner) = winners.first() {
        format!("The answer does not say which move is meant: {winner} wins, but {loser} loses.")
    } else if !game.first_player_wins(query)? {
        format!("The move {loser} is legal, but loses. {NO_MOVE_WINS}")
    } else {
        format!("The move {loser} is legal, but loses: {}.", refutation(position(after), query)?)
    };
    Ok(Verdict::wrong(1, reason))
}

/// For an answer that is no legal move. That is wrong whoever wins, so the search is a short one.
fn refuse_move(game: &dyn Puzzle, query: &mut Query, reason: String) -> Outcome<Verdict> {
    const PATIENCE: f64 = 1.0;
    let can_win = query.within_patience(PATIENCE, |query| game.first_player_wins(query))?;
    Ok(match can_win {
        Some(false) => Verdict::wrong(1, format!("{reason} {NO_MOVE_WINS}")),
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
