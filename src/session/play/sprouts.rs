//! Sprouts with a pen: a drawing that is kept from move to move, and strokes as moves.

use std::time::Duration;

use itertools::Itertools;

use super::{Move, Play, Side};
use crate::budget::Stop;
use crate::engines::spots::drawing::{self, Refusal, StrokeError};
use crate::engines::spots::{Game, Solver, tournament};
use crate::library::spots::{first_line, game_of};
use crate::session::{Error, Level, Session};

/// A game of Sprouts as it lies on the paper. Places are across and down, from 0 to 1. Spots and
/// lines keep their indices from move to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    pub spots: Vec<SheetSpot>,
    /// Those of the start, and then one for each move, which runs through its new spot.
    pub lines: Vec<SheetLine>,
    /// Whether whoever moves last loses.
    pub is_misere: bool,
}

/// A spot, or a cross of Brussels Sprouts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetSpot {
    /// `None` for a dead spot that the position leaves out, but its drawing needs.
    pub name: Option<String>,
    pub place: [f64; 2],
    pub lives: u8,
    /// The tips of a cross's free arms.
    pub arms: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetLine {
    /// So dense that straight pieces between them look smooth.
    pub points: Vec<[f64; 2]>,
    /// `None` if it was there when the play began.
    pub side: Option<Side>,
}

/// What a stroke on the [`Sheet`] comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Stroke {
    /// If this move is the next to be made, its line is the stroke, tidied.
    Move(Move),
    /// The rule that it breaks, in words, and the place where it does.
    #[non_exhaustive]
    Refused { reason: String, place: [f64; 2] },
}

impl Play {
    /// The drawing of a game of Sprouts. Its earlier lines stay as they were drawn, and only shift
    /// to make room. `None` for any other kind, off the plane, and where the paper is too full.
    pub fn sheet(&self, session: &mut Session) -> Result<Option<Sheet>, Error> {
        let Some(game) = self.game_on_plane() else { return Ok(None) };
        let sheet = session.check_era(&self.era)?.step(|machine| {
            Ok(if_drawable(self.paper.borrow_mut().sheet(game, &mut machine.meter))?)
        })?;

        Ok(sheet.map(|drawing::Sheet { marks, curves }| {
            let spot = |drawing::Mark { number, at, lives, arms }| SheetSpot {
                name: (number > 0).then(|| game.name(number)),
                place: at,
                lives,
                arms,
            };
            let sides = self.sides_of_lines();
            let sides = std::iter::repeat_n(None, curves.len() - sides.len()).chain(sides);
            let lines = curves.into_iter().zip(sides);
            Sheet {
                spots: marks.into_iter().map(spot).collect(),
                lines: lines.map(|(points, side)| SheetLine { points, side }).collect(),
                is_misere: game.variant.misere,
            }
        }))
    }

    /// Works out which move a line drawn by hand is, without making it. An end of the stroke is at
    /// a spot if it lies within `reach` of it. `None` if this is no Sprouts on the plane.
    ///
    /// ```
    /// use puzlang::{Session, Stroke};
    ///
    /// let mut session = Session::new(std::io::sink());
    /// let mut play = session.play("spots(2)")?;
    /// let spots = play.sheet(&mut session)?.unwrap().spots;
    /// let stroke = [spots[0].place, [0.5, 0.3], spots[1].place];
    /// if let Some(Stroke::Move(drawn)) = play.read_stroke(&mut session, &stroke, 0.05)? {
    ///     play.make(&mut session, &drawn)?;
    /// }
    /// assert_eq!(play.record().next().unwrap().to_string(), "1(3)2");
    /// # Ok::<(), puzlang::Error>(())
    /// ```
    pub fn read_stroke(
        &self,
        session: &mut Session,
        stroke: &[[f64; 2]],
        reach: f64,
    ) -> Result<Option<Stroke>, Error> {
        let Some(game) = self.game_on_plane() else { return Ok(None) };
        session.check_era(&self.era)?.step(|machine| {
            let line = self.paper.borrow_mut().read(game, stroke, reach, &mut machine.meter);
            Ok(Some(match line {
                Ok(line) => {
                    let step = tournament::write_exactly(game, &line, &mut machine.meter)?.into();
                    let drawn =
                        self.ask(machine, |it, query| Ok(self.describe(step, it, query)))?;
                    Stroke::Move(drawn)
                }
                Err(StrokeError::Refused(Refusal { flaw, at })) => {
                    Stroke::Refused { reason: flaw.reason(game), place: at }
                }
                Err(StrokeError::Stopped(stop)) => return Err(stop.into()),
            }))
        })
    }

    /// The curve that a written move would take on the sheet as it is, to show a hint or a choice.
    /// `None` where there is no sheet, or no room on it.
    pub fn course(
        &self,
        session: &mut Session,
        text: &str,
    ) -> Result<Option<Vec<[f64; 2]>>, Error> {
        let Some(game) = self.game_on_plane() else { return Ok(None) };
        session.check_era(&self.era)?.step(|machine| {
            let line = first_line(game, text, &mut machine.meter)?;
            Ok(if_drawable(self.paper.borrow_mut().course(game, &line, &mut machine.meter))?)
        })
    }

    /// In Sprouts, works for so long on the replies to the moves that can be made now, so that
    /// [`Self::reply`] will be quick. The next call goes on from there. Gives whether one would help.
    pub fn ponder(&self, session: &mut Session, time: Duration) -> Result<bool, Error> {
        let game = game_of(self.position().inner()).filter(|_| self.level != Level::Easy);
        let Some(game) = game else { return Ok(false) };
        session.check_era(&self.era)?.step(|machine| {
            let budget = machine.meter.budget().silent().for_task(Some(time.as_secs_f64()));
            match machine.state::<Solver>().solve_options(game, &budget) {
                Err(Stop::Timeout(_)) => Ok(true),
                Ok(()) | Err(Stop::Limit(_) | Stop::Memory(_)) => Ok(false),
                Err(stop) => Err(stop.into()),
            }
        })
    }

    fn game_on_plane(&self) -> Option<&Game> {
        game_of(self.position().inner()).filter(|game| game.is_on_plane())
    }

    /// For each line that was drawn in this play. A written turn may hold several.
    fn sides_of_lines(&self) -> Vec<Option<Side>> {
        let positions = self.turns.iter().map(|turn| &turn.position_after);
        let games = [&self.start].into_iter().chain(positions).filter_map(|it| game_of(it.inner()));
        let counts = games.map(Game::moves_made).tuple_windows().map(|(old, new)| new - old);
        let sides = [Side::First, Side::Second].into_iter().cycle();
        counts.zip(sides).flat_map(|(count, side)| std::iter::repeat_n(Some(side), count)).collect()
    }
}

fn if_drawable<T>(outcome: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match outcome {
        Err(Stop::Limit(_)) => Ok(None),
        other => other.map(Some),
    }
}
