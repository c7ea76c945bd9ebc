//! A tiling puzzle as a value, with the pieces that have been laid.

use std::any::Any;
use std::rc::Rc;

use itertools::Itertools;

use super::checker::Checker;
use super::moves::{self, Laid};
use super::setup::{Setup, TilingFields};
use crate::engines::cover::tiling::Placement;
use crate::library::boards::Floor;
use crate::library::cover::saved::{VERSION, named};
use crate::library::prelude::*;
use crate::library::puzzles::{IllegalMove, Saved, counted};
use crate::picture::figures::tiling::{self as figure, Shown};
use crate::picture::{Scene, View};
use crate::runtime::values::Contents;
use crate::runtime::values::compare::hash_of;

options!(
    struct SavedFields {
        /// The saved board.
        board: Option<Value>,
        /// The name of each piece.
        names: Option<Vec<Value>>,
        /// The moves that have been played.
        laid: Option<Vec<Value>>,
    }
);

#[derive(Clone)]
pub struct Position {
    pub setup: Rc<Setup>,
    /// In the order of their first cells.
    pub laid: Rc<[Laid]>,
}

impl Position {
    pub fn new(setup: Setup) -> Self {
        Self { setup: Rc::new(setup), laid: Rc::default() }
    }

    pub fn checker(&self) -> Checker<'_> {
        Checker::new(&self.setup, &self.laid)
    }

    pub fn with(&self, more: Vec<Laid>) -> Self {
        let laid = self.laid.iter().cloned().chain(more).sorted_unstable().collect();
        Self { setup: self.setup.clone(), laid }
    }

    /// An illegal move is an error that blames that item of `moves`.
    pub fn after(&self, steps: &[Value], meter: &mut Meter) -> Outcome<Self> {
        let mut checker = self.checker();
        let mut more = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let illegal = |rule| IllegalMove::at(index, rule);
            let attempt = moves::read(&self.setup, step, meter)?.map_err(illegal)?;
            more.push(checker.lay(attempt, meter)?.map_err(illegal)?);
        }
        Ok(self.with(more))
    }

    /// What the solvers know of the pieces that are laid.
    pub fn placements(&self) -> Vec<Placement> {
        let kinds = &self.setup.rules.kind_of_piece;
        self.laid
            .iter()
            .map(|it| Placement { cells: it.cells.clone(), kind: kinds[it.piece] })
            .collect()
    }

    /// Gives each of the solver's placements a piece. Equal pieces are taken in their order.
    pub fn pieces_for(&self, placements: Vec<Placement>) -> Vec<Laid> {
        let mut checker = self.checker();
        let lay = |Placement { cells, kind }| {
            let piece = checker.unused_of(kind).expect("the solver keeps to the stock");
            let laid = Laid { cells, piece };
            checker.mark(&laid);
            laid
        };
        placements.into_iter().map(lay).collect()
    }

    pub fn laid_values(&self) -> Value {
        self.laid.iter().map(|laid| laid.value(&self.setup)).collect()
    }

    pub fn scene(&self, view: View, caption: String) -> Outcome<Scene> {
        let setup = &*self.setup;
        let checker = self.checker();
        let laid = self.laid.iter().map(|laid| Shown {
            number: laid.piece,
            name: &setup.labels[laid.piece],
            label: &setup.short_labels[laid.piece],
            form: &laid.cells[..],
        });

        let is_finished = checker.free_cells().next().is_none();
        let left = checker.pieces_left().filter(|_| !is_finished).map(|piece| Shown {
            number: piece,
            name: &setup.labels[piece],
            label: &setup.short_labels[piece],
            form: &setup.pieces[piece].shape,
        });
        Ok(figure::figure(setup.region(), &laid.collect_vec(), &left.collect_vec(), view, caption)?)
    }

    pub fn record(&self) -> Value {
        let setup = &self.setup;
        let rows = |piece: &super::pieces::Piece| {
            let mark = piece.letter.unwrap_or('#').to_string();
            piece.shape.rows().iter().map(|row| row.replace('#', &mark)).collect_vec()
        };
        Value::record([
            VERSION,
            ("board", setup.floor.data()),
            ("pieces", setup.pieces.iter().map(rows).collect()),
            ("names", self.names()),
            ("repeat", setup.rules.repeats.into()),
            ("flip", setup.may_flip.into()),
            ("distinct", setup.is_distinct.into()),
            ("laid", self.laid_values()),
        ])
    }

    /// The fields that are `given` beside the data take the place of its own.
    pub fn open(data: &Map, given: TilingFields, machine: &mut Machine) -> Outcome<Self> {
        Saved::open("tiling", data, machine, |saved, machine| {
            let (fields, own): (TilingFields, SavedFields) = saved.read(&mut machine.meter)?;
            let floor = match own.board.unwrap_or_default() {
                Value::Map(board) => Floor::open(&board, machine)?,
                other => return Err(Fault::expected("a saved board", &other)),
            };

            let meter = &mut machine.meter;
            let pieces = named(Vec::from_value(fields.pieces.into(), meter)?, own.names, meter)?;
            let fields = TilingFields {
                pieces: given.pieces.or(Some(pieces)),
                repeat: given.repeat.or(fields.repeat),
                flip: given.flip.or(fields.flip),
                distinct: given.distinct.or(fields.distinct),
            };
            Self::new(Setup::new(floor, fields, meter)?).after(&own.laid.unwrap_or_default(), meter)
        })
    }

    fn names(&self) -> Value {
        let keys = |_| -> Value { self.setup.pieces.iter().map(|it| it.key.clone()).collect() };
        self.setup.names.as_ref().map(keys).into()
    }
}

impl Object for Position {
    fn type_name(&self) -> &'static str {
        "tiling"
    }

    fn describe(&self) -> String {
        let setup = &self.setup;
        let pieces = counted(setup.pieces.len(), "piece");
        let mut text = format!("{} to tile with {pieces}", setup.floor.name());
        if setup.rules.repeats {
            text += ", any number of times";
        }
        if !setup.may_flip {
            text += ", without flipping";
        }
        if !self.laid.is_empty() {
            text += &format!(", {} laid", self.laid.len());
        }
        text
    }

    fn equals(&self, other: &dyn Any) -> bool {
        let flags = |it: &Setup| [it.rules.repeats, it.may_flip, it.is_distinct];
        other.downcast_ref::<Self>().is_some_and(|other| {
            let [own_shapes, other_shapes] =
                [self, other].map(|it| it.setup.pieces.iter().map(|it| &it.shape));
            self.laid == other.laid
                && flags(&self.setup) == flags(&other.setup)
                && self.setup.region() == other.setup.region()
                && own_shapes.eq(other_shapes)
        })
    }

    fn hash(&self) -> u64 {
        hash_of((self.setup.region().size, &self.laid))
    }

    fn contents(&self) -> Contents {
        Contents { setting: vec![self.names()], state: Vec::new() }
    }
}
