//! Cells that are listed in order: as values, or as text such as `a1 b3`, `A1-B3` or `(4, 0)`.

use std::cell::OnceCell;

use super::reading::Reading;
use crate::engines::board::{Cell, MAX_AXES, Network, parse_square};
use crate::library::boards::cells::Stage;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{
    Names, Reader, Sign, Unclear, as_text_of_names, items, short_list,
};
use crate::runtime::FaultKind;
use crate::runtime::values::display::brief;

/// The letters that chess players put before a square, in English, German and French.
const PIECE_LETTERS: [char; 5] = ['N', 'S', 'C', 'K', 'Q'];

struct Listing<'a> {
    stage: &'a Stage,
    /// What a step is called.
    noun: &'static str,
    /// Those of a graph's cells.
    names: OnceCell<Names>,
    reading: Reading,
}

/// Reads until it has more than `most` places.
pub fn read(
    stage: &Stage,
    answer: &Value,
    noun: &'static str,
    most: u64,
    meter: &mut Meter,
) -> Outcome<Reading> {
    let mut listing = Listing { stage, noun, names: OnceCell::new(), reading: Reading::default() };
    let mut items = items(answer)?;
    while listing.reading.stop.is_none()
        && listing.reading.places.len() as u64 <= most
        && let Some(item) = items.next(meter)?
    {
        listing.read_item(&item, meter)?;
    }
    Ok(listing.reading)
}

impl Listing<'_> {
    /// An item is a cell as a script writes it, or text with any number of cells.
    fn read_item(&mut self, item: &Value, meter: &mut Meter) -> Outcome<()> {
        if let Some(place) = self.as_place(item, meter)? {
            self.add(&[place], || brief(item));
            return Ok(());
        }
        match as_text_of_names(item, meter)? {
            Some(text) => self.read_text(&text, meter)?,
            None => self.stop_at(brief(item)),
        }
        Ok(())
    }

    /// `None` if the value itself is no place.
    fn as_place(&self, item: &Value, meter: &mut Meter) -> Outcome<Option<Option<Cell>>> {
        let is_graph = self.stage.vertices.is_some();
        if !is_graph && short_list(item, MAX_AXES, meter)?.is_none() {
            return Ok(None);
        }
        match self.stage.place(item, meter) {
            Ok(None) if is_graph => Ok(None),
            Ok(place) => Ok(Some(place)),
            // A value that is too deep to look up is no cell either.
            Err(fault) if matches!(fault.kind, FaultKind::Value | FaultKind::Limit) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    fn read_text(&mut self, text: &str, meter: &mut Meter) -> Outcome<()> {
        let mut reader = Reader::new(text);
        let mut was_linked = false;
        loop {
            meter.poll()?;
            let upcoming = self.reading.places.len() as u64 + 1;
            let before = reader;
            if !reader.find_step(upcoming, |at| self.names().is_some_and(|names| names.is_at(at))) {
                return Ok(());
            }
            let is_linked = starts_with_link(before);

            let start = reader;
            let Some(places) = self.take_places(&mut reader) else {
                self.stop_at(start.quote(reader));
                return Ok(());
            };

            // In `a1-b3 b3-c5` each move names its start again.
            let is_restated = was_linked
                && !is_linked
                && starts_with_link(reader)
                && self.reading.places.last().is_some_and(|&last| places == [last]);
            if !is_restated {
                self.add(&places, || brief(&reader.since(start).trim().into()));
            }
            was_linked = is_linked;
        }
    }

    fn add(&mut self, places: &[Option<Cell>], written: impl FnOnce() -> String) {
        if places.contains(&None) {
            self.reading.outside.get_or_insert_with(written);
        }
        self.reading.places.extend(places);
    }

    fn names(&self) -> Option<&Names> {
        let Network { names, .. } = self.stage.board.network.as_ref()?;
        Some(self.names.get_or_init(|| names.iter().collect()))
    }

    /// One place, or several that are written as one word.
    fn take_places(&self, reader: &mut Reader) -> Option<Vec<Option<Cell>>> {
        if let Some(names) = self.names() {
            let is_number = reader.peek()?.number().is_some();
            let whole = names.take(reader).map(|vertex| vec![vertex]);
            let vertices = whole.or_else(|| (!is_number).then(|| names.take_letters(reader))?)?;
            return Some(vertices.into_iter().map(|vertex| Some(vertex as Cell)).collect());
        }

        // The number in `1 a1 2 b3` only counts the steps.
        let mut after = *reader;
        after.take_if(|word| word.number() == Some(self.reading.places.len() as u64 + 1));
        if let Some(squares) = after.take().and_then(|word| self.squares(word.text)) {
            *reader = after;
            return Some(squares);
        }
        self.take_point(reader).map(|place| vec![place])
    }

    /// `b3`, `Nb3` or `a1b3c5`.
    fn squares(&self, word: &str) -> Option<Vec<Option<Cell>>> {
        let board = &self.stage.board;
        let [rows, columns] = board.plane()?;
        let square = |name: &str| {
            let is_file = |&(column, _): &(u64, u64)| column < columns;
            let bare = || parse_square(name.strip_prefix(PIECE_LETTERS)?).filter(is_file);
            let (column, rank) =
                parse_square(name).filter(is_file).or_else(bare).or_else(|| {
                    // A longer word that ends in a digit is not meant as a square.
                    parse_square(name).filter(|&(column, _)| column < columns.max(26) * 26)
                })?;
            Some(rows.checked_sub(rank).and_then(|row| board.cell_at(&[row, column])))
        };

        let names = word.as_bytes().chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
        names.map(|name| square(str::from_utf8(name).ok()?)).collect()
    }

    /// A number for each axis. They must be set apart from the next ones in some other way than
    /// from each other, or they could as well be a row of move numbers.
    fn take_point(&self, reader: &mut Reader) -> Option<Option<Cell>> {
        let board = &self.stage.board;
        let next_number = |reader: &mut Reader| {
            let start = *reader;
            reader.take_if(|token| token.text == ",");
            let word = reader.take()?;
            let joint = reader.since(start).strip_suffix(word.text)?.to_owned();
            Some((word.number()?, joint))
        };

        let mut ahead = *reader;
        let mut point = Vec::new();
        let mut joint = String::new();
        for _ in &board.size {
            let (number, before) = next_number(&mut ahead)?;
            point.push(number);
            joint = before;
        }

        let end = ahead;
        let are_spaces = |text: &str| text.trim().is_empty();
        let is_alike = |other: &str| other == joint || (are_spaces(other) && are_spaces(&joint));
        if next_number(&mut ahead).is_some_and(|(_, before)| is_alike(&before)) {
            return None;
        }
        *reader = end;
        Some(board.cell_at(&point))
    }

    fn stop_at(&mut self, written: String) {
        let board = &self.stage.board;
        let example = match board.plane() {
            Some(_) => "a1".to_owned(),
            None => board.name(0),
        };
        let number = self.reading.places.len() as u64 + 1;
        let wanted = format!("a cell such as {example}");
        self.reading.stop = Some(Unclear { noun: self.noun, number, written, wanted }.to_string());
    }
}

fn starts_with_link(reader: Reader) -> bool {
    reader.peek().is_some_and(|token| token.sign == Sign::Link || token.is_one_of(&["to"]))
}
