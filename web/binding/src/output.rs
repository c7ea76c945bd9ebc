//! The session's output, in a form that the page can show without freezing.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use puzlang::{Cell, Output, OutputError, Picture, Report, Table};
use serde::Serialize;
use tsify::Tsify;

use crate::{to_js, worker};

/// The columns of a picture in characters, as the `puz` command takes them when it has no terminal.
const COLUMNS: usize = 100;

/// The bytes of SVG in one picture, and in one run. A browser lays it out on the page's own thread,
/// so any more comes as pixels.
const LARGEST_SVG: usize = 600_000;
const MOST_SVG: usize = 1_500_000;

/// The cells in the tables of one run. Any more come as text, of which the page lays out only a part.
const MOST_CELLS: usize = 10_000;

/// A cell counts once more for each so many bytes.
const USUAL_CELL: usize = 40;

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
    used: Mutex<Used>,
}

/// What one run has shown so far.
#[derive(Default)]
struct Used {
    items: usize,
    figures: usize,
    svg_bytes: usize,
    cells: usize,
    /// How long the running solver call had taken at its last report.
    reported: Duration,
}

impl Screen {
    pub fn new(is_plain: bool) -> Self {
        Self { is_plain, used: Mutex::default() }
    }

    pub fn begin_run(&self) {
        *self.used() = Used::default();
    }

    /// Whether the run has printed or drawn nothing.
    pub fn is_blank(&self) -> bool {
        self.used().items == 0
    }

    pub fn show(&self, output: Output) -> Result<(), OutputError> {
        if matches!(output, Output::Text(_) | Output::Picture(_) | Output::Table(_)) {
            self.used().items += 1;
        }
        match output {
            Output::Text(text) => worker::emit_text(&text),
            Output::Picture(picture) => self.show_picture(&picture)?,
            Output::Table(table) => self.show_table(table)?,
            Output::Warning(text) => emit(&Shown::Warning { text }),
            Output::Progress(report) => self.show_progress(report),
            // An error also comes back from the call.
            _ => {}
        }
        Ok(())
    }

    fn show_picture(&self, picture: &Picture) -> Result<(), OutputError> {
        let room = MOST_SVG.saturating_sub(self.used().svg_bytes).min(LARGEST_SVG);
        // What cannot be laid out, such as a huge graph, still has its text.
        match self.has_room_for_figure().then(|| image_within(picture, room)) {
            Some(Ok(image)) => {
                if let Image::Svg { svg } | Image::Film { svg, .. } = &image {
                    self.used().svg_bytes += svg.len();
                }
                let caption = picture.caption().to_owned();
                emit(&Shown::Picture { caption, image, puzzle: picture.puzzle() });
            }
            _ => worker::emit_text(&picture.to_text(COLUMNS, false)?),
        }
        Ok(())
    }

    fn show_table(&self, table: Table) -> Result<(), OutputError> {
        let weight = |cell: &Cell| 1 + cell.text.len() / USUAL_CELL;
        let rows = table.header.iter().chain(&table.rows);
        let size: usize = rows.map(|row| row.iter().map(weight).sum::<usize>().max(1)).sum();
        if self.used().cells + size > MOST_CELLS || !self.has_room_for_figure() {
            worker::emit_text(&table.to_lines()?.join("\n"));
            return Ok(());
        }

        self.used().cells += size;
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

    /// A solver reports far more often than anyone can read, and passing it on takes time.
    fn show_progress(&self, report: Option<Report>) {
        const PERIOD: Duration = Duration::from_millis(50);
        let elapsed = report.as_ref().map_or(Duration::ZERO, |report| report.elapsed);
        if elapsed.abs_diff(self.used().reported) >= PERIOD {
            self.used().reported = elapsed;
            emit(&Shown::Progress { report: report.map(progress) });
        }
    }

    fn has_room_for_figure(&self) -> bool {
        if self.is_plain {
            return false;
        }
        let earlier = self.used().figures;
        self.used().figures += 1;
        if earlier == MOST_FIGURES {
            let text =
                format!("after {MOST_FIGURES} pictures and tables, the rest are shown as text");
            emit(&Shown::Warning { text });
        }
        earlier < MOST_FIGURES
    }

    fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().expect("a panic ends the worker")
    }
}

pub fn image(picture: &Picture) -> Result<Image, OutputError> {
    image_within(picture, LARGEST_SVG)
}

/// The liveliest form that needs no more than so many bytes of SVG.
fn image_within(picture: &Picture, room: usize) -> Result<Image, OutputError> {
    let film = picture.to_film()?;
    let is_still = film.stops.len() == 1;
    if !is_still && film.svg.len() <= room {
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
    if svg.len() <= room {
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
