//! A move, which lays one piece: as a value, and as text such as `L: a1 a2 b1`.

use itertools::Itertools;

use super::faults::WrongMove;
use super::setup::Setup;
use crate::engines::cover::tiling::Cell;
use crate::library::cover::keys::index_with_key;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{short_list, tidy};
use crate::runtime::values::display::brief;

/// A piece on the board.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Laid {
    /// In ascending order.
    pub cells: Vec<Cell>,
    pub piece: usize,
}

/// A move as it was written, which may break the rules.
pub struct Attempt {
    pub cells: Vec<Cell>,
    /// The pieces that it may mean, if it names any.
    pub pieces: Option<Vec<usize>>,
}

pub type Reading = Result<Attempt, WrongMove>;

impl Laid {
    pub fn value(&self, setup: &Setup) -> Value {
        let cells = self.cells.iter().map(|&cell| setup.floor.value(cell.into())).collect();
        Value::record([("piece", setup.pieces[self.piece].key.clone()), ("cells", cells)])
    }
}

impl Attempt {
    pub fn text(&self, setup: &Setup) -> String {
        let cells = self.cells.iter().map(|&cell| setup.cell_name(cell)).join(" ");
        match self.pieces.as_deref() {
            Some(&[piece, ..]) => format!("{}: {cells}", setup.labels[piece]),
            _ => cells,
        }
    }
}

/// From `{piece, cells}`, from the cells alone, or from text.
pub fn read(setup: &Setup, step: &Value, meter: &mut Meter) -> Outcome<Reading> {
    let unclear = || Ok(Err(WrongMove::Unclear { written: brief(step) }));
    let (name, cells) = match step {
        Value::Text(text) => return Ok(read_text(setup, &tidy(text))),
        Value::Map(map) => (map.field("piece"), map.field("cells")),
        _ => (None, Some(step)),
    };
    let most = setup.region().has.len() + 1;
    let values = cells.map(|cells| short_list(cells, most, meter)).transpose()?.flatten();
    let Some(values) = values.filter(|values| !values.is_empty()) else { return unclear() };

    let mut cells = Vec::new();
    for value in &values {
        meter.poll()?;
        let place = match value.as_str().map(str::trim) {
            Some(name) => Setup::is_cell_name(name).then(|| setup.cell_named(name)),
            None => Fault::unless_wrong(setup.floor.place(value, meter))?
                .map(|it| it.map(|it| it as Cell)),
        };
        match place {
            Some(Some(cell)) => cells.push(cell),
            Some(None) => return Ok(Err(WrongMove::OffBoard { written: brief(value) })),
            None => return unclear(),
        }
    }

    let Some(name) = name else { return Ok(Ok(Attempt { cells, pieces: None })) };
    let pieces = match index_with_key(name, setup.names.as_deref(), setup.pieces.len(), meter)? {
        Some(piece) => Some(vec![piece]),
        None => name.as_str().and_then(|label| setup.labelled(label)),
    };
    let unknown = || WrongMove::UnknownPiece { written: brief(name) };
    Ok(pieces.map(|pieces| Attempt { cells, pieces: Some(pieces) }).ok_or_else(unknown))
}

/// The cells' names, after the piece's label if there is one.
pub fn read_text(setup: &Setup, text: &str) -> Reading {
    let quoted = |text: &str| brief(&text.trim().into());
    let (label, names) =
        text.rsplit_once(':').map_or((None, text), |(label, rest)| (Some(label), rest));
    let is_gap = |c: char| c.is_whitespace() || ",-+()[]\"'".contains(c);
    let words = names.split(is_gap).map(|word| word.trim_end_matches('.'));
    let mut words = words.filter(|word| !word.is_empty()).collect_vec();
    let label = label.or_else(|| starts_with_label(setup, &words).then(|| words.remove(0)));

    if words.is_empty() || !words.iter().all(|word| Setup::is_cell_name(word)) {
        return Err(WrongMove::Unclear { written: quoted(text) });
    }
    let cell = |name: &&str| {
        setup.cell_named(name).ok_or_else(|| WrongMove::OffBoard { written: quoted(name) })
    };
    let pieces = |label| {
        setup.labelled(label).ok_or_else(|| WrongMove::UnknownPiece { written: quoted(label) })
    };
    Ok(Attempt {
        cells: words.iter().map(cell).try_collect()?,
        pieces: label.map(pieces).transpose()?,
    })
}

/// A name such as `p1` may be a cell's too. It is the cell if that belongs with the others.
fn starts_with_label(setup: &Setup, words: &[&str]) -> bool {
    let [first, rest @ ..] = words else { return false };
    if !Setup::is_cell_name(first) {
        return true;
    }

    let others = || rest.iter().filter_map(|name| setup.cell_named(name));
    let belongs = |cell: Cell| {
        let touches = setup.region().neighbours(cell).any(|it| others().contains(&it));
        touches && !others().contains(&cell)
    };
    !rest.is_empty()
        && setup.labelled(first).is_some()
        && !setup.cell_named(first).is_some_and(belongs)
}
