//! A drawing that is kept while its game is played, so that lines stay as they were drawn.

use std::fmt;
use std::rc::Rc;

use super::errors::check_size;
use super::moves::Drawing;
use super::relax::ROUNDS_PER_MOVE;
use super::sheet::{Point, Sheet};
use super::stroke::{self, StrokeError};
use super::{smooth, start};
use crate::budget::{Meter, Stop};
use crate::engines::spots::Game;
use crate::engines::spots::plain::Line;

/// It serves the games of one start on the plane. Each call first brings it in step with the game
/// that it is given: moves that were taken back are dropped, and new ones are routed.
///
/// A game that is too large or too cramped to draw gives [`Stop::Limit`].
#[derive(Clone, Default)]
pub struct Paper {
    start: Option<Rc<Drawing>>,
    /// Each move, with the drawing after it.
    moves: Vec<(Line, Rc<Drawing>)>,
}

impl Paper {
    pub fn sheet(&mut self, game: &Game, meter: &mut Meter) -> Result<Sheet, Stop> {
        Ok(smooth::sheet(&*self.drawing(game, meter)?))
    }

    /// The curve that a move would take on the sheet as it is.
    pub fn course(
        &mut self,
        game: &Game,
        line: &Line,
        meter: &mut Meter,
    ) -> Result<Vec<Point>, Stop> {
        let mut drawing = Drawing::clone(&*self.drawing(game, meter)?);
        drawing.route(line, ROUNDS_PER_MOVE, meter)?;
        Ok(smooth::sheet(&drawing).curves.pop().expect("the move has a curve"))
    }

    /// The move that a stroke makes. If that is the game's next, it keeps the stroke's curve. An
    /// end of the stroke is at a spot if it is within `reach` of it.
    pub fn read(
        &mut self,
        game: &Game,
        stroke: &[Point],
        reach: f64,
        meter: &mut Meter,
    ) -> Result<Line, StrokeError> {
        let mut drawing = Drawing::clone(&*self.drawing(game, meter)?);
        let line = stroke::play(&mut drawing, stroke, reach, meter)?;
        self.moves.push((line.clone(), Rc::new(drawing)));
        Ok(line)
    }

    fn drawing(&mut self, game: &Game, meter: &mut Meter) -> Result<Rc<Drawing>, Stop> {
        let start = match &self.start {
            Some(start) => start,
            None => self.start.insert(Rc::new(start::drawing(game, ROUNDS_PER_MOVE, meter)?)),
        };
        check_size(start.graph.vertices.len() + game.moves_made())?;

        let pairs = self.moves.iter().zip(game.lines());
        let kept = pairs.take_while(|((drawn, _), line)| drawn == *line).count();
        self.moves.truncate(kept);

        let mut last = self.moves.last().map_or(start, |(_, drawing)| drawing).clone();
        for line in game.lines().skip(kept) {
            Rc::make_mut(&mut last).play(line, ROUNDS_PER_MOVE, meter)?;
            self.moves.push((line.clone(), last.clone()));
        }
        Ok(last)
    }
}

impl fmt::Debug for Paper {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Paper").finish_non_exhaustive()
    }
}
