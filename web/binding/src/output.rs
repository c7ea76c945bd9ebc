//! The session's output, in a form that the page can show without freezing.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzlang::{Cell, Output, OutputError, Picture, Report, Table};
use serde::Serialize;
use tsify::Tsify;

use crate::{to_js, worker};

/// The columns of a picture in characters, as the `puz` command takes them when it has no terminal.
const COLUMNS: usize = 100;

/// A browser lays out SVG on the page's own thread, and takes about a second for each megabyte.
const LARGEST_SVG: usize = 600_000;

/// The cells of a table. A larger one is shown as text, of which the page lays out only a part.
const LARGEST_TABLE: usize = 5000;

/// The pictures and tables of one run. Further ones are shown as text.
const MOST_FIGURES: usize = 200;

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Shown {
    Warning {
        text: String,
    },
    Table {
        header: Option<Vec<TableCell>>,
        rows: Vec<Vec<TableCell>>,
        caveat: Option<&'static str>,
    },
    Picture {
        caption: String,
        image: Image,
        /// The number of what can be played of it.
        puzzle: Option<usize>,
    },
    Progress {
        report: Option<Progress>,
    },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableCell {
    text: String,
    is_number: bool,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Image {
    Svg {
        svg: String,
    },
    Png {
        #[serde(with = "serde_bytes")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    /// See `puzlang::Film`. The times are in milliseconds.
    Film {
        svg: String,
        stops: Vec<u32>,
        poster: u32,
        tick: f64,
        rest: f64,
    },
}

#[derive(Serialize, Tsify)]
pub struct Progress {
    method: &'static str,
    nodes: f64,
    fraction: Option<f64>,
}

/// Passes a session's output on to the page.
pub struct Screen {
    /// Whether pictures and tables are drawn in characters, as by the `puz` command.
    pub is_plain: bool,
    figures: AtomicUsize,
    items: AtomicUsize,
}

impl Screen {
    pub fn new(is_plain: bool) -> Self {
        Self { is_plain, figures: AtomicUsize::new(0), items: AtomicUsize::new(0) }
    }

    pub fn begin_run(&self) {
        self.figures.store(0, Relaxed);
        self.items.store(0, Relaxed);
    }

    /// Whether the run has printed or drawn nothing.
    pub fn is_blank(&self) -> bool {
        self.items.load(Relaxed) == 0
    }

    pub fn show(&self, output: Output) -> Result<(), OutputError> {
        if matches!(output, Output::Text(_) | Output::Picture(_) | Output::Table(_)) {
            self.items.fetch_add(1, Relaxed);
        }
        match output {
            Output::Text(text) => worker::emit_text(&text),
            Output::Picture(picture) => self.show_picture(&picture)?,
            Output::Table(table) => self.show_table(table)?,
            Output::Warning(text) => emit(&Shown::Warning { text }),
            Output::Progress(report) => emit(&Shown::Progress { report: report.map(progress) }),
            // An error also comes back from the call.
            _ => {}
        }
        Ok(())
    }

    fn show_picture(&self, picture: &Picture) -> Result<(), OutputError> {
        // What cannot be laid out, such as a huge graph, still has its text.
        match self.has_room_for_figure().then(|| image(picture)) {
            Some(Ok(image)) => {
                let caption = picture.caption().to_owned();
                emit(&Shown::Picture { caption, image, puzzle: picture.puzzle() });
            }
            _ => worker::emit_text(&picture.to_text(COLUMNS, false)?),
        }
        Ok(())
    }

    fn show_table(&self, table: Table) -> Result<(), OutputError> {
        let size: usize = table.rows.iter().map(Vec::len).sum();
        if size > LARGEST_TABLE || !self.has_room_for_figure() {
            worker::emit_text(&table.to_lines()?.join("\n"));
            return Ok(());
        }

        let cells = |row: Vec<Cell>| {
            let cell = |Cell { text, is_number, .. }| TableCell { text, is_number };
            row.into_iter().map(cell).collect()
        };
        emit(&Shown::Table {
            header: table.header.map(cells),
            rows: table.rows.into_iter().map(cells).collect(),
            caveat: table.caveat,
        });
        Ok(())
    }

    fn has_room_for_figure(&self) -> bool {
        if self.is_plain {
            return false;
        }
        let earlier = self.figures.fetch_add(1, Relaxed);
        if earlier == MOST_FIGURES {
            let text =
                format!("after {MOST_FIGURES} pictures and tables, the rest are shown as text");
            emit(&Shown::Warning { text });
        }
        earlier < MOST_FIGURES
    }
}

/// The liveliest form that is small enough.
pub fn image(picture: &Picture) -> Result<Image, OutputError> {
    let film = picture.to_film()?;
    let is_still = film.stops.len() == 1;
    if !is_still && film.svg.len() <= LARGEST_SVG {
        let [tick, rest] = [film.tick, film.rest].map(|time| time.as_secs_f64() * 1000.0);
        return Ok(Image::Film {
            svg: film.svg,
            stops: film.stops,
            poster: film.poster,
            tick,
            rest,
        });
    }

    let svg = if is_still { film.svg } else { picture.to_svg()? };
    if svg.len() <= LARGEST_SVG {
        return Ok(Image::Svg { svg });
    }
    Ok(Image::Png { bytes: picture.to_png()? })
}

fn progress(report: Report) -> Progress {
    Progress { method: report.method, nodes: report.nodes as f64, fraction: report.fraction }
}

fn emit(shown: &Shown) {
    worker::emit(to_js(shown));
}
