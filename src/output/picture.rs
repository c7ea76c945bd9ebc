//! A picture that has no format yet.

use std::fmt;
use std::time::Duration;

use super::OutputError;
use super::forms::Forms;
use crate::budget::{Budget, Meter, Stop};
use crate::picture::font::{FontFiles, Shaper};
use crate::picture::formats::terminal::{self, Style};
use crate::picture::formats::{html, pace, png, svg};
use crate::picture::{Drawing, Medium, Scene, layout};

/// A puzzle, a position or a solution, with as much detail as the session's [`Medium`] can show.
///
/// Each drawing of it has the session's limits on time and memory.
pub struct Picture {
    scene: Scene,
    medium: Medium,
    puzzle: Option<usize>,
    /// Only in a notebook's session.
    pub(crate) forms: Option<Box<Forms>>,
    budget: Budget,
}

/// A [`Picture`] that moves. Its time is counted in ticks, from 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Film {
    /// A shape with `data-ticks="A B"` shows from tick A until before tick B, and any other always.
    pub svg: String,
    /// The ticks at which a step is complete, from 0 to the last.
    pub stops: Vec<u32>,
    /// The stop to show before it is played.
    pub poster: u32,
    /// How long a tick shows that is no stop.
    pub tick: Duration,
    /// How long a stop shows.
    pub rest: Duration,
}

impl Picture {
    pub(crate) fn new(
        scene: Scene,
        medium: Medium,
        puzzle: Option<usize>,
        budget: &Budget,
    ) -> Self {
        Self { scene, medium, puzzle, forms: None, budget: budget.silent() }
    }

    pub(crate) fn with_forms(self, forms: Forms) -> Self {
        Self { forms: Some(Box::new(forms)), ..self }
    }

    /// What it shows, in a few words.
    pub fn caption(&self) -> &str {
        &self.scene.caption
    }

    /// The number for [`Session::shown_puzzle`](crate::Session::shown_puzzle), if it shows something
    /// to play and the session keeps such.
    pub fn puzzle(&self) -> Option<usize> {
        self.puzzle
    }

    /// In characters, for a terminal with so many columns. `color` allows ANSI colour codes.
    pub fn to_text(&self, columns: usize, color: bool) -> Result<String, OutputError> {
        self.text_within(&self.budget.afresh(), columns, color)
    }

    /// Like [`Self::to_text`], in the time that is left to the code that made it.
    pub(crate) fn into_text(self, columns: usize, color: bool) -> Result<String, OutputError> {
        self.text_within(&self.budget, columns, color)
    }

    fn text_within(
        &self,
        budget: &Budget,
        width: usize,
        color: bool,
    ) -> Result<String, OutputError> {
        terminal::render(&self.scene, Style { color, width }, &mut budget.meter())
            .map_err(OutputError::stopped)
    }

    /// As a still.
    pub fn to_svg(&self) -> Result<String, OutputError> {
        let meter = &mut self.budget.afresh().meter();
        self.still(meter)
            .and_then(|drawing| svg::write(&drawing, self.caption(), meter))
            .map_err(OutputError::stopped)
    }

    /// As a still in pixels, for a picture that has too many shapes for SVG.
    pub fn to_png(&self) -> Result<Vec<u8>, OutputError> {
        self.png_within(png::MOST_PIXELS)
    }

    pub(crate) fn png_within(&self, most_pixels: f64) -> Result<Vec<u8>, OutputError> {
        let meter = &mut self.budget.afresh().meter();
        let mut write = || {
            let drawing = self.still(meter)?;
            let fonts = FontFiles::for_texts(drawing.texts(), self.budget.host())?;
            png::write(&drawing, most_pixels, &Shaper::new(&fonts), meter)
        };
        write().map_err(OutputError::stopped)
    }

    /// For a player of the front end's own. Only a picture for [`Medium::Film`] that shows moves has
    /// more than one stop.
    pub fn to_film(&self) -> Result<Film, OutputError> {
        let meter = &mut self.budget.afresh().meter();
        let medium = if self.medium == Medium::Film { Medium::Film } else { Medium::Still };
        let drawing = layout::scene(&self.scene, medium, meter).map_err(OutputError::stopped)?;
        let svg = svg::write(&drawing, self.caption(), meter).map_err(OutputError::stopped)?;

        let poster = layout::poster(&self.scene, &drawing);
        let [tick, rest] =
            pace(&drawing).map(|hundredths| Duration::from_millis(10 * u64::from(hundredths)));
        Ok(Film { svg, stops: drawing.stops, poster, tick, rest })
    }

    /// As a page with a player, which has frames to play if the medium is [`Medium::Film`].
    pub fn to_html(&self) -> Result<String, OutputError> {
        let meter = &mut self.budget.afresh().meter();
        layout::scene(&self.scene, Medium::Film, meter)
            .and_then(|drawing| html::write(&drawing, self.caption(), meter))
            .map_err(OutputError::stopped)
    }

    /// Of a scene that was made for a film, only the first frame.
    fn still(&self, meter: &mut Meter) -> Result<Drawing, Stop> {
        let mut drawing = layout::scene(&self.scene, Medium::Still, meter)?;
        drawing.items.retain(|item| item.ticks.contains(&0));
        drawing.stops.truncate(1);
        Ok(drawing)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Picture").field(&self.caption()).finish()
    }
}
