//! A game of Sprouts, under the shared verbs.

use std::any::Any;
use std::rc::Rc;

use super::answers::{meaning, short_move};
use super::faults::{SpotsFault, text_fault};
use super::fields::SpotsFields;
use super::proof::Proof;
use super::reasons::{explain, winning_move};
use super::recipe::Recipe;
use crate::engines::games::Score;
use crate::engines::spots::plain::Line;
use crate::engines::spots::surface::surface_name;
use crate::engines::spots::text::TextError;
use crate::engines::spots::{Game, MAX_SPOTS, Solver, Variant, proof, tournament};
use crate::library::prelude::*;
use crate::library::puzzles::answers::Verdict;
use crate::library::puzzles::{
    LATEST_VERSION, PlayMode, Puzzle, Query, counted, judge_move, no_misere_nimber, parameter_type,
    same_ending, sentence,
};
use crate::picture::{Scene, View, figures};
use crate::runtime::values::compare::hash_of;

/// The seconds for choosing among moves of which none is known to win.
const RATING_PATIENCE: f64 = 0.1;

/// Games are equal however they came about.
#[derive(Clone)]
pub struct Position {
    pub game: Rc<Game>,
    recipe: Rc<Recipe>,
}

parameter_type!(Position, "a game of spots");

/// `None` for a value of another kind.
pub fn game_of(value: &Value) -> Option<&Game> {
    value.downcast::<Position>().map(|position| &*position.game)
}

/// The line that the first move of a text stands for.
pub fn first_line(game: &Game, text: &str, meter: &mut Meter) -> Outcome<Line> {
    let mut after = game.clone();
    tournament::play_all(&mut after, text, meter).map_err(|error| text_fault(text, error))?;
    Ok(after.lines().nth(game.moves_made()).expect("a text that is read has a move").clone())
}

impl Position {
    fn new(game: Game, recipe: Recipe) -> Self {
        Self { game: Rc::new(game), recipe: Rc::new(recipe) }
    }

    /// `plain` is the argument without a name.
    pub fn declared(
        mut fields: SpotsFields,
        plain: Option<Value>,
        meter: &mut Meter,
    ) -> Outcome<Self> {
        let game = fields.build(plain, meter)?;
        Ok(Self::new(game, Recipe::new(fields.data())))
    }

    /// An illegal move is an error that blames that item of `moves`.
    pub fn after(&self, moves: &[Value], meter: &mut Meter) -> Outcome<Self> {
        let mut game = Game::clone(&self.game);
        let mut recipe = Recipe::clone(&self.recipe);
        for (index, written) in moves.iter().enumerate() {
            let text = written.as_str().ok_or_else(|| {
                Fault::expected("a move such as \"1(4)2\"", written).at_item(index)
            })?;
            tournament::play_all(&mut game, text, meter)
                .map_err(|error| text_fault(text, error).at_item(index))?;
            recipe.add_moves(text.to_owned());
        }
        Ok(Self::new(game, recipe))
    }

    pub fn beside(&self, other: &Self) -> Outcome<Self> {
        const MOST_IN_SUM: usize = 4 * MAX_SPOTS;
        same_ending([self.game.variant.misere, other.game.variant.misere])?;

        let spots = self.game.position.last_number() + other.game.position.last_number();
        if spots as usize > MOST_IN_SUM {
            return Err(SpotsFault::SumTooLarge { most: MOST_IN_SUM }.into());
        }
        Ok(Self::new(self.game.beside(&other.game), self.recipe.plus(&other.recipe)))
    }

    fn written(&self, lines: &[Line], meter: &mut Meter) -> Outcome<Vec<Value>> {
        lines.iter().map(|line| Ok(tournament::write(&self.game, line, meter)?.into())).collect()
    }

    /// Whether it is some untouched spots on the plane, which a position string tells in full.
    fn is_plain_start(&self) -> bool {
        let count = self.game.position.last_number() as usize;
        let variant = Variant { misere: self.game.variant.misere, ..Variant::default() };
        let is_untouched = Game::untouched(count, variant).is_ok_and(|start| start == *self.game);
        count > 0 && is_untouched && !self.recipe.has_points()
    }

    pub fn parts(&self) -> impl Iterator<Item = Self> {
        let parts = self.game.parts().into_iter().enumerate();
        parts.map(|(index, part)| Self::new(part, self.recipe.part(index)))
    }
}

impl Object for Position {
    fn type_name(&self) -> &'static str {
        "spots"
    }

    fn describe(&self) -> String {
        let Game { variant, position, .. } = &*self.game;
        let misere = if variant.misere { "misère " } else { "" };
        let brussels = if variant.crosses { "Brussels " } else { "" };
        let surface = if variant.surface == 0 {
            String::new()
        } else {
            format!(" ({})", surface_name(variant.surface))
        };
        let spots = counted(position.last_number(), "spot");
        let made = counted(self.game.moves_made(), "move");
        let lives = if position.lives() == 1 {
            "1 life".to_owned()
        } else {
            format!("{} lives", position.lives())
        };
        format!("{misere}{brussels}Sprouts{surface} with {spots} and {lives}, after {made}")
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.game == other.game)
    }

    fn hash(&self) -> u64 {
        hash_of(&self.game.position)
    }

    fn plus(&self, other: &Value, _: &Meter) -> Option<Outcome<Value>> {
        other.downcast::<Self>().map(|other| self.beside(other).map(Value::object))
    }
}

impl Puzzle for Position {
    fn figure(&self, machine: &mut Machine, view: View) -> Outcome<Scene> {
        Ok(figures::spots::figure(&self.game, view, self.describe(), &mut machine.meter)?)
    }

    fn data(&self) -> Option<Value> {
        let position = ("position", self.game.notation().into());
        if self.is_plain_start() {
            return Some(Value::record([position]));
        }
        Some(Value::record([LATEST_VERSION, position].into_iter().chain(self.recipe.fields())))
    }

    fn solve(&self, query: &mut Query) -> Outcome<Value> {
        Ok(Value::object(Proof(query.machine.state::<Solver>().prove(&self.game, &query.budget)?)))
    }

    fn solvable(&self, query: &mut Query) -> Outcome<bool> {
        Err(query.unsupported().hint("`winner(g)` tells who wins"))
    }

    fn play_mode(&self) -> Option<PlayMode> {
        Some(PlayMode::Game)
    }

    fn moves(&self, query: &mut Query) -> Outcome<Vec<Value>> {
        let meter = &mut query.machine.meter;
        self.written(&self.game.options(meter)?, meter)
    }

    fn has_moves(&self, _: &mut Query) -> Outcome<bool> {
        Ok(!self.game.position.land_regions().is_empty())
    }

    fn stubborn_moves(&self, query: &mut Query) -> Outcome<Option<Vec<Value>>> {
        let lines = query.within_patience(RATING_PATIENCE, |query| {
            Ok(query.machine.state::<Solver>().stubborn_lines(&self.game, &query.budget)?)
        })?;
        lines.map(|lines| self.written(&lines, &mut query.machine.meter)).transpose()
    }

    fn how_to_move(&self) -> Option<&'static str> {
        Some("To join two spots type both, as in: 1 2. For a loop, type one twice.")
    }

    fn meanings(&self, typed: &str, meter: &mut Meter) -> Outcome<Vec<Value>> {
        match short_move(&self.game, typed, meter) {
            Ok(moves) => Ok(moves.into_iter().flatten().map(Value::from).collect()),
            Err(TextError::Stopped(stop)) => Err(stop.into()),
            Err(TextError::At(_, problem)) => Err(SpotsFault::Undrawable(Rc::new(problem)).into()),
        }
    }

    fn play(&self, query: &mut Query, moves: &[Value]) -> Outcome<Value> {
        self.after(moves, &mut query.machine.meter).map(Value::object)
    }

    fn best_move(&self, query: &mut Query) -> Outcome<Value> {
        Ok(winning_move(&self.game, query)?.into())
    }

    /// The answer is a proof, or a move.
    fn judge(&self, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
        let Some(Proof(proof)) = answer.downcast() else {
            let meaning = meaning(&self.game, answer, &mut query.budget.meter())?;
            return judge_move(self, query, meaning);
        };
        let flaw = proof::flaw(proof, &self.game, &query.budget)?;
        Ok(flaw.map_or_else(Verdict::correct, |flaw| Verdict::wrong(1, sentence(flaw))))
    }

    fn explain(&self, query: &mut Query) -> Outcome<String> {
        explain(&self.game, query)
    }

    fn score(&self, query: &mut Query) -> Outcome<Score> {
        Ok(Score::win_if(query.machine.state::<Solver>().first_wins(&self.game, &query.budget)?))
    }

    fn nimber(&self, query: &mut Query) -> Outcome<Value> {
        if self.game.variant.misere {
            return Err(no_misere_nimber());
        }
        Ok(query.machine.state::<Solver>().nimber(&self.game, &query.budget)?.into())
    }
}
