//! Who wins a user's game, and with which move.

use super::parts::PartTable;
use super::position::CustomGame;
use crate::engines::games::{Score, Solver, Winner};
use crate::library::custom::faults::note_endless_states;
use crate::library::prelude::*;
use crate::library::puzzles::Query;

/// Who wins some positions of one game, from one table.
pub struct Analysis<'a> {
    solver: Solver<PartTable<'a>>,
    meter: Meter,
}

impl Analysis<'_> {
    pub fn run<T>(
        game: &CustomGame,
        query: &mut Query,
        question: impl FnOnce(&mut Analysis) -> Outcome<T>,
    ) -> Outcome<T> {
        query.budget.set_method("alpha-beta");
        let answer = query.run(|machine, budget| {
            let solver = Solver::new(PartTable::new(machine, game, None), game.convention);
            question(&mut Analysis { solver, meter: budget.meter() })
        });
        answer.map_err(note_endless_states)
    }

    pub fn machine(&mut self) -> &mut Machine {
        self.solver.rules().machine
    }

    pub fn score(&mut self, game: &CustomGame) -> Outcome<Score> {
        let position = self.solver.rules().position(game)?;
        self.solver.score(&position, &mut self.meter)
    }

    /// With different moves it is the outcome class. But if just one player can do no better than a
    /// draw by beginning, there is no such class, and it depends on whose turn it is.
    pub fn winner(&mut self, game: &CustomGame) -> Outcome<Winner> {
        let score = self.score(game)?;
        let is_by_order = !game.convention.is_partisan
            || score == Score::Draw
            || self.score(&game.with_mover(game.mover.other()))? == score;
        Ok(if is_by_order { score.into() } else { Winner::by_name(score, game.mover) })
    }

    pub fn best_move(&mut self, game: &CustomGame) -> Outcome<Option<Value>> {
        if self.score(game)? == Score::Loss {
            return Ok(None);
        }

        let table = self.solver.rules();
        let mut options = game.options(table.machine)?;
        let position = table.position(game)?;
        let after = options.iter().map(|(_, next)| table.position(next));
        let after = after.collect::<Outcome<Vec<_>>>()?;

        let best = self.solver.best_move(&position, &after, &mut self.meter)?;
        Ok(best.map(|index| options.swap_remove(index).0))
    }
}
