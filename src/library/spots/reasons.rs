//! Who wins a game of Sprouts, in words.

use crate::engines::spots::{Game, Solver, tournament};
use crate::library::prelude::*;
use crate::library::puzzles::{Query, counted};

pub fn winning_move(game: &Game, query: &mut Query) -> Outcome<Option<String>> {
    let line = query.machine.state::<Solver>().winning_line(game, &query.budget)?;
    Ok(line.map(|line| tournament::write(game, &line, &mut query.budget.meter())).transpose()?)
}

pub fn explain(game: &Game, query: &mut Query) -> Outcome<String> {
    let meter = &mut query.budget.meter();
    let options = game.options(meter)?;
    let Some(example) = options.first() else {
        let verdict = if game.variant.misere {
            "first player wins: whoever moved last loses"
        } else {
            "second player wins"
        };
        return Ok(format!("No move is left, so the {verdict}."));
    };

    let verdict = if let Some(winning) = winning_move(game, query)? {
        format!(
            "The first player wins by playing {winning}, which leaves a position where every move \
             loses."
        )
    } else {
        let attempt = tournament::write(game, example, meter)?;
        let mut after = game.clone();
        after.play(example.clone());
        let reply = match winning_move(&after, query)? {
            Some(reply) => format!("is answered by {reply}"),
            None => "is the last move".to_owned(),
        };
        let moves = counted(options.len(), "different move");
        format!("The second player wins: of {moves}, each loses. For example, {attempt} {reply}.")
    };
    Ok(format!("{verdict}{} This is proved by search; `solve` gives the proof.", about_parts(game)))
}

/// A sentence with a space before it, or nothing for a game of one part.
fn about_parts(game: &Game) -> String {
    let parts = game.position.land_regions().len();
    if parts == 1 {
        return String::new();
    }

    let rule = if game.variant.misere {
        "which misère play weighs together"
    } else {
        "and is lost exactly when their nimbers xor to 0"
    };
    format!(" The position has {parts} independent parts, {rule}.")
}
