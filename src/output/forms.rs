//! What a notebook keeps beside the still of a picture.

use crate::budget::{Meter, Stop};
use crate::picture::formats::html;
use crate::picture::{Medium, Scene, layout};

pub struct Forms {
    pub characters: String,
    pub page: Option<Page>,
}

/// HTML that needs nothing else.
pub enum Page {
    /// `aspect` is the height of the film over its width.
    Player {
        html: String,
        aspect: f64,
    },
    Article(String),
}

impl Page {
    /// It opens at the film's poster. `None` if nothing moves.
    pub fn of_film(scene: &Scene, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let film = layout::scene(scene, Medium::Film, meter)?;
        if film.stops.len() < 2 {
            return Ok(None);
        }
        let html = html::write_from(&film, layout::poster(scene, &film), &scene.caption, meter)?;
        Ok(Some(Self::Player { html, aspect: film.size[1] / film.size[0] }))
    }
}
