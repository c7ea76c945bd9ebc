//! Why a user's game is won, lost or drawn, in words.

use super::analysis::Analysis;
use super::faults::score_name;
use super::position::{CustomGame, player_name};
use crate::engines::games::{Player, Score, Winner};
use crate::library::prelude::*;
use crate::library::puzzles::{Puzzle, Query};
use crate::runtime::values::display::brief;

/// The seconds that the search for a nimber or a value may take. The explanation stands without it.
const PATIENCE: f64 = 3.0;

impl CustomGame {
    pub(super) fn explanation(&self, query: &mut Query) -> Outcome<String> {
        let worth = self.worth(query)?;
        let mut text = Analysis::run(self, query, |analysis| {
            if self.convention.is_partisan {
                self.explain_partisan(worth, analysis)
            } else {
                self.explain_impartial(worth, analysis)
            }
        })?;

        if self.parts.iter().any(|part| part.rules.canonical.is_some()) {
            text += " That holds as long as `canonical` folds only states that behave alike.";
        }
        Ok(text)
    }

    fn explain_impartial(
        &self,
        nimber: Option<String>,
        analysis: &mut Analysis,
    ) -> Outcome<String> {
        let headline = headline(analysis.score(self)?.into());
        let worth = match nimber {
            Some(nimber) if !self.options(analysis.machine())?.is_empty() => {
                format!("the nimber is {nimber}, and ")
            }
            _ => String::new(),
        };
        Ok(format!("{headline}: {worth}{}.", self.reason(analysis)?))
    }

    fn explain_partisan(&self, value: Option<String>, analysis: &mut Analysis) -> Outcome<String> {
        if let Some(score) = self.result(analysis.machine())? {
            let headline = headline(Winner::by_name(score, self.mover));
            return Ok(format!("{headline}: {}.", self.reason(analysis)?));
        }

        let mut text = headline(analysis.winner(self)?).to_owned();
        let other = self.with_mover(self.mover.other());
        if (analysis.score(self)? == Score::Draw) != (analysis.score(&other)? == Score::Draw) {
            text += &format!(", with {} to move", player_name(self.mover));
        }
        if let Some(value) = value {
            text += &format!(": the value is {value}");
        }

        let left = self.opening(Player::Left, analysis)?;
        let right = self.opening(Player::Right, analysis)?;
        Ok(format!("{text}. {left} {right}"))
    }

    /// The text of the nimber or the value, if the game has one.
    fn worth(&self, query: &mut Query) -> Outcome<Option<String>> {
        if self.convention.is_misere || self.convention.is_loopy || self.has_result_rule() {
            return Ok(None);
        }

        let worth = query.within_patience(PATIENCE, |query| {
            let worth = if self.convention.is_partisan {
                self.game_value(query)
            } else {
                self.nimber(query)
            };
            Fault::unless_wrong(worth)
        })?;
        Ok(worth.flatten().map(|worth| brief(&worth)))
    }

    fn opening(&self, player: Player, analysis: &mut Analysis) -> Outcome<String> {
        let reason = self.with_mover(player).reason(analysis)?;
        Ok(format!("If {} begins, {reason}.", player_name(player)))
    }

    /// Why the player to move gets their score.
    fn reason(&self, analysis: &mut Analysis) -> Outcome<String> {
        if let Some(score) = self.result(analysis.machine())? {
            return Ok(format!(
                "the game is over, with a {} for the player to move",
                score_name(score)
            ));
        }

        let score = analysis.score(self)?;
        Ok(match analysis.best_move(self)? {
            Some(step) if score == Score::Win => {
                format!("the move {} leaves a position that the other player loses", brief(&step))
            }
            Some(step) => format!("no move wins, and the move {} does not lose", brief(&step)),
            None if score == Score::Win => {
                "no move is left, so the other player has made the last".to_owned()
            }
            None if self.options(analysis.machine())?.is_empty() => "no move is left".to_owned(),
            None => "every move has a winning reply".to_owned(),
        })
    }
}

fn headline(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "The first player wins",
        Winner::Second => "The second player wins",
        Winner::Left => "Left wins",
        Winner::Right => "Right wins",
        Winner::Draw => "The game is a draw",
    }
}
