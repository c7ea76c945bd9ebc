//! The widths of a table's columns. A table that is too wide wraps its cells, then takes smaller
//! type, and at last goes on below in further bands of columns, each of which repeats the first.

use itertools::Itertools;

use super::Table;
use super::lines::Type;
use crate::budget::{Meter, Stop};
use crate::picture::font::Shaper;

/// Beside the text of a cell, and above and below it.
pub const PADDING: [f64; 2] = [2.0, 1.3];

/// A column with nothing in it is there to be filled in by hand.
const BLANK_WIDTH: f64 = 28.0;

/// The type is made smaller sooner than a short text is broken, but not for a longer word than this.
const SHORT_TEXT: f64 = 20.0;
const LONGEST_WORD: f64 = 40.0;
const SMALLEST_SCALE: f64 = 0.75;

/// Some columns of a table. They are set at these widths, and then scaled.
pub struct Band {
    pub columns: Vec<usize>,
    pub widths: Vec<f64>,
    pub scale: f64,
}

/// The widths that a column can do with and would like, padding included.
#[derive(Clone, Copy)]
struct Wish {
    least: f64,
    most: f64,
}

pub fn bands(
    table: &Table,
    room: f64,
    shaper: &Shaper,
    meter: &mut Meter,
) -> Result<Vec<Band>, Stop> {
    let wishes: Vec<Wish> =
        (0..table.columns.len()).map(|column| wish(table, column, shaper, meter)).try_collect()?;
    let groups = divided(&wishes, room / SMALLEST_SCALE);
    let least = |columns: &Vec<usize>| columns.iter().map(|&column| wishes[column].least).sum();
    let scale = room / groups.iter().map(least).fold(room, f64::max);

    let band = |columns: Vec<usize>| {
        let wishes = columns.iter().map(|&column| wishes[column]).collect_vec();
        Band { columns, widths: shared(&wishes, room / scale), scale }
    };
    Ok(groups.into_iter().map(band).collect())
}

fn wish(table: &Table, column: usize, shaper: &Shaper, meter: &mut Meter) -> Result<Wish, Stop> {
    let [mut word, mut line] = Type::TABLE_HEADER.width_range(&table.columns[column].title, shaper);
    for row in &table.rows {
        meter.poll()?;
        let [own_word, own_line] = Type::SMALL.width_range(&row[column], shaper);
        word = word.max(own_word);
        line = line.max(own_line);
    }

    if table.rows.iter().all(|row| row[column].trim().is_empty()) {
        line = line.max(BLANK_WIDTH);
    }
    Ok(Wish {
        least: word.clamp(line.min(SHORT_TEXT), LONGEST_WORD) + 2.0 * PADDING[0],
        most: line + 2.0 * PADDING[0],
    })
}

/// The columns of each band.
fn divided(wishes: &[Wish], room: f64) -> Vec<Vec<usize>> {
    let mut bands: Vec<Vec<usize>> = Vec::new();
    let mut taken = 0.0;
    for (column, wish) in wishes.iter().enumerate() {
        taken += wish.least;
        match bands.last_mut() {
            None => bands.push(vec![column]),
            Some(band) if taken <= room || band.len() == 1 => band.push(column),
            Some(_) => {
                bands.push(vec![0, column]);
                taken = wishes[0].least + wish.least;
            }
        }
    }
    bands
}

/// Each column gets its least. The rest goes to them in equal shares, up to what each would like.
fn shared(wishes: &[Wish], room: f64) -> Vec<f64> {
    let mut widths = wishes.iter().map(|wish| wish.least).collect_vec();
    let mut spare = (room - widths.iter().sum::<f64>()).max(0.0);
    let lack = |column: usize| wishes[column].most - wishes[column].least;
    let modest_first =
        (0..wishes.len()).sorted_by(|&one, &other| lack(one).total_cmp(&lack(other)));
    for (served, column) in modest_first.enumerate() {
        let share = lack(column).min(spare / (wishes.len() - served) as f64);
        widths[column] += share;
        spare -= share;
    }
    widths
}
