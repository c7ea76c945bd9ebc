//! Marks a plan for sliding tiles, by making its moves.

use std::cell::OnceCell;

use super::faults::Breach;
use super::labels::Label;
use super::pictures::with_picture;
use super::position::Sliding;
use crate::engines::sliding::Tile;
use crate::library::prelude::*;
use crate::library::puzzles::answers::{
    Effort, Names, Reader, Unclear, Verdict, as_text_of_names, is_blank, items, tidy,
};
use crate::library::puzzles::{counted, refuse_long_plan};
use crate::runtime::values::display::brief;

/// Makes the moves of an answer up to the first illegal one, and counts them all.
struct Replay<'a> {
    sliding: Sliding,
    spelling: &'a Spelling<'a>,
    written: u64,
    /// Its number from 1, and the rule that it breaks.
    illegal: Option<(u64, Breach)>,
}

/// Finds a puzzle's tiles in text.
struct Spelling<'a> {
    sliding: &'a Sliding,
    /// Of the tiles that are no numbers.
    words: OnceCell<Names>,
    /// Each tile is one character, so that moves may be written as one word, as in `5863`.
    may_be_packed: bool,
}

pub fn judge(start: &Sliding, answer: &Value, meter: &mut Meter) -> Outcome<Verdict> {
    let spelling = &Spelling::new(start);
    let mut replay = Replay { sliding: start.clone(), spelling, written: 0, illegal: None };

    // A sequence may be far too long to go through just for its length.
    let is_lazy = answer.is_listlike() && !answer.is_list();
    let mut rest = items(answer)?;
    let mut unclear = None;
    while unclear.is_none()
        && !(is_lazy && replay.illegal.is_some())
        && let Some(item) = rest.next(meter)?
    {
        meter.poll()?;
        unclear = replay.read_item(&item, answer.is_listlike(), meter)?;
        refuse_long_plan(answer, replay.written)?;
    }

    let length = items(answer)?.known_length().filter(|_| is_lazy && unclear.is_none());
    let moves = length.unwrap_or_else(|| replay.written.into()).into();
    Ok(Verdict { effort: Some(Effort { moves, cost: None }), ..replay.verdict(unclear, meter)? })
}

/// The tile that a player means, if the text is one and no more.
pub fn only_tile(sliding: &Sliding, typed: &str) -> Option<Label> {
    let text = tidy(typed);
    let mut reader = Reader::new(&text);
    let spelling = Spelling::new(sliding);

    spelling.find_move(&mut reader, 1).then_some(())?;
    let [label] = spelling.take(&mut reader)?.try_into().ok()?;
    (!spelling.find_move(&mut reader, 2)).then_some(label)
}

impl<'a> Spelling<'a> {
    fn new(sliding: &'a Sliding) -> Self {
        let may_be_packed = sliding.labels().iter().all(|it| it.text().chars().count() <= 1);
        Self { sliding, words: OnceCell::new(), may_be_packed }
    }

    fn words(&self) -> &Names {
        self.words.get_or_init(|| {
            let mut words = Names::default();
            for (tile, label) in self.sliding.labels().iter().enumerate() {
                if let Label::Text(text) = label {
                    words.add(text, tile);
                }
            }
            words
        })
    }

    /// Goes to where the move `upcoming` starts, or gives `false` at the end.
    fn find_move(&self, reader: &mut Reader, upcoming: u64) -> bool {
        while reader.find_step(upcoming, |at| self.words().is_at(at)) {
            let is_name = self.words().is_at(*reader);
            if reader.take_if(|word| !is_name && word.is_one_of(&["slide", "tile"])).is_none() {
                return true;
            }
        }
        false
    }

    /// Reads tiles, and passes over a direction after them, since a tile can slide only one way.
    fn take(&self, reader: &mut Reader) -> Option<Vec<Label>> {
        let labels = self.take_tiles(reader)?;
        if !self.words().is_at(*reader) {
            reader.take_if(|word| word.is_one_of(&["up", "down", "left", "right"]));
        }
        Some(labels)
    }

    /// Reads a name, a number, or a word that is all tiles of one character.
    fn take_tiles(&self, reader: &mut Reader) -> Option<Vec<Label>> {
        if let Some(label) = self.take_word(reader) {
            return Some(vec![label]);
        }

        let word = reader.peek()?.text;
        let characters = word.split_inclusive(|_| self.may_be_packed);
        let labels = characters.map(|text| match text.parse::<u64>() {
            Ok(_) => Label::of_word(text),
            Err(_) => self.take_word(&mut Reader::new(text)),
        });
        labels.collect::<Option<_>>().inspect(|_| reader.take_part(word.len()))
    }

    fn take_word(&self, reader: &mut Reader) -> Option<Label> {
        self.words().take(reader).map(|tile| self.sliding.label(tile as Tile).clone())
    }
}

impl Replay<'_> {
    /// An item is a tile, or text with any number of moves. In a list, a number is always one move.
    fn read_item(
        &mut self,
        item: &Value,
        is_listed: bool,
        meter: &mut Meter,
    ) -> Outcome<Option<Unclear>> {
        if is_blank(item) {
            return Ok(None);
        }
        let is_one_move =
            |label: &Label| (is_listed && item.is_number()) || self.sliding.tile(label).is_some();
        if let Some(label) = Label::of(item).filter(is_one_move) {
            self.make(&label);
            return Ok(None);
        }
        let Some(text) = as_text_of_names(item, meter)? else {
            return Ok(Some(self.unclear(brief(item))));
        };

        let mut reader = Reader::new(&text);
        while self.spelling.find_move(&mut reader, self.written + 1) {
            meter.poll()?;
            let Some(labels) = self.spelling.take(&mut reader) else {
                return Ok(Some(self.unclear(reader.quote(reader))));
            };
            for label in &labels {
                self.make(label);
            }
        }
        Ok(None)
    }

    fn make(&mut self, label: &Label) {
        self.written += 1;
        if self.illegal.is_none()
            && let Err(rule) = self.sliding.slide(label)
        {
            self.illegal = Some((self.written, rule));
        }
    }

    fn unclear(&self, written: String) -> Unclear {
        let wanted = match self.sliding.movable().first() {
            Some(example) => format!("a tile such as {example}"),
            None => "a tile".to_owned(),
        };
        Unclear { noun: "Move", number: self.written + 1, written, wanted }
    }

    fn verdict(self, unclear: Option<Unclear>, meter: &mut Meter) -> Outcome<Verdict> {
        let (at, reason, caption) = match (self.illegal, unclear) {
            (Some((at, rule)), _) => (at, format!("Move {at} {rule}."), "The position before it:"),
            (None, Some(unclear)) => return Ok(unclear.into()),
            (None, None) if self.sliding.position.is_solved() => return Ok(Verdict::correct()),
            (None, None) => {
                let made = counted(self.written, "move");
                let reason = format!("After {made} the goal is not reached.");
                (self.written + 1, reason, "The position:")
            }
        };

        let illustrated = with_picture(&self.sliding, format!("{reason} {caption}"), meter)?;
        Ok(Verdict { illustrated, ..Verdict::wrong(at, reason) })
    }
}
