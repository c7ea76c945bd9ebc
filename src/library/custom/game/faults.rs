//! What can be wrong with a user's game, or with a question about it.

use crate::engines::games::Score;
use crate::library::prelude::*;
use crate::library::puzzles::counted;

/// States and other values are in their brief text.
#[derive(Debug)]
pub enum GameFault {
    /// `function` is the mention of what was given.
    OneSide {
        given: &'static str,
        missing: &'static str,
        function: String,
    },
    MovesWithSides,
    ResultWithSplit,
    ResultInSum,
    NoTurns,
    UnknownPart {
        part: String,
        parts: usize,
    },
    StatesOfSum,
    Loop {
        states: Loop,
        remedy: Remedy,
    },
    /// `worth` is "nimber" or "value".
    NoWorth {
        worth: &'static str,
        obstacle: Obstacle,
    },
}

/// What keeps a game from having a nimber or a value.
#[derive(Debug)]
pub enum Obstacle {
    Result {
        score: Score,
        state: String,
    },
    Loop(Loop),
    /// Its value, which is no nimber.
    Value(String),
}

/// The states of a loop. If it is long, `first` has its beginning and `last` its end.
#[derive(Debug)]
pub struct Loop {
    pub first: Vec<String>,
    pub last: Vec<String>,
}

/// What to do about a loop.
#[derive(Debug, thiserror::Error)]
pub enum Remedy {
    #[error("if positions may repeat, give the game `loops: \"draw\"`")]
    AllowLoops,
    #[error("no position may come up twice in one game")]
    AvoidLoops,
    #[error(
        "states with the same `canonical` value count as one, so check first that it tells these \
         from the states that they lead to"
    )]
    CheckCanonical,
}

/// The rule that a move breaks once `result` has ended the game.
#[derive(Debug, thiserror::Error)]
#[error("comes after the end: `result` gives \"{}\" for the state {state}", score_name(*score))]
pub struct AfterTheEnd {
    pub score: Score,
    pub state: String,
}

pub fn score_name(score: Score) -> &'static str {
    match score {
        Score::Win => "win",
        Score::Draw => "draw",
        Score::Loss => "loss",
    }
}

impl Cause for GameFault {
    fn wording(&self) -> Wording {
        match self {
            Self::OneSide { given, missing, function } => Wording::value(format!(
                "the game has `{given}`, which is {function}, but no `{missing}`"
            ))
            .hint(format!(
                "add `{missing}: fn(state) => [NEXT, ...]`, or write `moves` if both players have \
                 the same moves"
            )),
            Self::MovesWithSides => {
                Wording::value("the game has `moves`, and `left` or `right` too")
                    .hint("give `moves` if both players have the same, and else `left` and `right`")
            }
            Self::ResultWithSplit => Wording::value("a game with `result` cannot have `split`")
                .hint("`result` ends the whole game, so its parts are not independent"),
            Self::ResultInSum => Wording::value("a game with `result` cannot be added to another")
                .hint("a sum ends when no move is left in any part, and `result` ends it sooner"),
            Self::NoTurns => Wording::value("in this game both players have the same moves")
                .hint("only a game with `left` and `right` tells whose turn it is"),
            Self::UnknownPart { part, parts } => Wording::value(format!(
                "there is no part {part}: the game has {}, counted from 0",
                counted(*parts, "part")
            )),
            Self::StatesOfSum => Wording::value("a state of a sum does not tell each part's rules")
                .hint("give `nimbers` one of the games that were added"),
            Self::Loop { states, remedy } => {
                Wording::value(format!("the game has a loop, so it need not end: {}", states.way()))
                    .hint(remedy.to_string())
            }
            Self::NoWorth { worth, obstacle } => obstacle.wording(worth),
        }
    }
}

impl Obstacle {
    fn wording(&self, worth: &str) -> Wording {
        let message = match self {
            Self::Result { score: Score::Draw, state } => {
                format!("a game with draws has no {worth}: the state {state} is a draw")
            }
            Self::Result { state, .. } => format!(
                "a game with draws, or with wins for the player to move, has no {worth}: `result` \
                 gives \"win\" for the state {state}"
            ),
            Self::Loop(states) => format!(
                "a game with draws has no {worth}: play can go on for ever through {}",
                states.way()
            ),
            Self::Value(value) => {
                return Wording::value(format!("the game has no {worth}: its value is {value}"))
                    .hint("its players have different moves, so ask for `game_value(g)`");
            }
        };
        Wording::value(message).hint(
            "that needs a game which always ends with a loss for the player to move; `winner(g)` \
             tells who wins",
        )
    }
}

impl Loop {
    fn way(&self) -> String {
        let mut way = self.first.join(" -> ");
        if !self.last.is_empty() {
            way += &format!(" -> ... -> {}", self.last.join(" -> "));
        }
        way
    }
}
