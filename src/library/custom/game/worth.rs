//! What a user's game is worth under normal play: its nimber, or Conway's value.

use super::faults::{GameFault, Obstacle};
use super::parts::PartTable;
use super::position::CustomGame;
use crate::engines::games::{Evaluator, Nimbers, Theory};
use crate::library::custom::faults::note_endless_states;
use crate::library::game_values::FormStore;
use crate::library::prelude::*;
use crate::library::puzzles::no_misere_nimber;
use crate::runtime::values::display::brief;

/// The values of positions of one game, from one table.
struct Table<'a, T: Theory> {
    parts: PartTable<'a>,
    evaluator: Evaluator<T>,
    meter: Meter,
}

impl<'a, T: Theory> Table<'a, T> {
    /// `worth` is what errors call the value.
    fn new(
        machine: &'a mut Machine,
        game: &CustomGame,
        theory: T,
        worth: &'static str,
    ) -> Outcome<Self> {
        if game.convention.is_misere {
            return Err(no_misere_nimber());
        }

        machine.meter.budget().set_method(T::METHOD);
        Ok(Self {
            meter: machine.meter.budget().meter(),
            parts: PartTable::new(machine, game, Some(worth)),
            evaluator: Evaluator::new(theory),
        })
    }

    fn value(&mut self, game: &CustomGame) -> Outcome<T::Value> {
        let position = self.parts.position(game)?;
        let value = self.evaluator.value(&mut self.parts, &position.parts, &mut self.meter);
        value.map_err(note_endless_states)
    }
}

impl CustomGame {
    /// The nimbers of positions of this game. A partisan one has a nimber if its value is one.
    pub(super) fn nimbers_of(&self, games: &[Self], machine: &mut Machine) -> Outcome<Vec<u32>> {
        if !self.convention.is_partisan {
            let mut table = Table::new(machine, self, Nimbers, "nimber")?;
            return games.iter().map(|game| table.value(game)).collect();
        }

        let store = FormStore::shared();
        let mut table = Table::new(machine, self, store.theory(), "nimber")?;
        let nimber = |game: &Self| {
            let form = table.value(game)?;
            store.with(|forms| forms.as_nimber(form)).ok_or_else(|| {
                let obstacle = Obstacle::Value(brief(&store.value(form)));
                GameFault::NoWorth { worth: "nimber", obstacle }.into()
            })
        };
        games.iter().map(nimber).collect()
    }

    pub(super) fn canonical_form(&self, machine: &mut Machine) -> Outcome<Value> {
        let store = FormStore::shared();
        let form = if self.convention.is_partisan {
            Table::new(machine, self, store.theory(), "value")?.value(self)?
        } else {
            let nimber = Table::new(machine, self, Nimbers, "value")?.value(self)?;
            store.try_with(|forms| forms.nimber(nimber, &mut machine.meter))?
        };
        Ok(store.value(form))
    }
}
