//! A user's game, under the shared verbs.

use super::analysis::Analysis;
use super::position::{CustomGame, player_name};
use crate::engines::games::{Score, Winner};
use crate::library::custom::rules::picture;
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{PlayMode, Puzzle, Query, judge_move};
use crate::picture::{Element, Scene, View};

impl Puzzle for CustomGame {
    fn figure(&self, machine: &mut Machine, _: View) -> Outcome<Scene> {
        let mut elements = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let Some(draw) = &part.rules.draw else { continue };
            if self.convention.is_sum {
                elements.push(Element::Text(vec![format!("part {index}")]));
            }
            elements.push(picture(machine, Some(draw), &part.state.0)?);
        }
        Ok(Scene { caption: self.describe(), elements })
    }

    fn data(&self) -> Option<Value> {
        let turn = self.mover_name().map(|name| ("turn", name.to_lowercase().into()));
        Some(Value::record([("state", self.whole_state())].into_iter().chain(turn)))
    }

    fn state(&self) -> Option<Value> {
        Some(self.whole_state())
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Game)
    }

    fn has_result(&self, query: &mut Query) -> Outcome<bool> {
        Ok(self.result(query.machine)?.is_some())
    }

    fn mover_name(&self) -> Option<&'static str> {
        self.convention.is_partisan.then(|| player_name(self.mover))
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        Ok(self.options(query.machine)?.into_iter().map(|(written, _)| written).collect())
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        let mut game = self.clone();
        for (number, written) in moves.iter().enumerate() {
            game = game.follow(query.machine, written, number)?;
        }
        Ok(Value::object(game))
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        Ok(Analysis::run(self, query, |analysis| analysis.best_move(self))?.into())
    }

    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        let meaning = query.run(|machine, _| self.read_answer(answer, machine))?;
        judge_move(self, query, meaning)
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        self.explanation(query)
    }

    fn score(&self, query: &mut Query) -> Outcome<Score> {
        Analysis::run(self, query, |analysis| analysis.score(self))
    }

    fn winner(&self, query: &mut Query) -> Outcome<Winner> {
        Analysis::run(self, query, |analysis| analysis.winner(self))
    }

    fn nimber(&self, query: &mut Query) -> Outcome<Value> {
        let nimbers =
            query.run(|machine, _| self.nimbers_of(std::slice::from_ref(self), machine))?;
        Ok(nimbers[0].into())
    }

    fn game_value(&self, query: &mut Query) -> Outcome<Value> {
        query.run(|machine, _| self.canonical_form(machine))
    }
}
