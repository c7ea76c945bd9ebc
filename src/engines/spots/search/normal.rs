//! Normal play, where whoever moves last wins, and the parts of a position are its lands.

use super::rules::Rules;
use crate::budget::{Budget, Stop};
use crate::engines::spots::forecast::graph::Graph;
use crate::engines::spots::forecast::network::WeightFile;
use crate::engines::spots::land::{self, Generator, Lands};
use crate::engines::spots::nimber::Heap;
use crate::engines::spots::records::{Batch, Note, Record};

#[derive(Default)]
pub struct Normal;

impl Rules for Normal {
    type Scratch = Generator;

    const KIND: &'static str = "sprouts";

    const WEIGHTS: &'static WeightFile = include_bytes!("../forecast/normal.weights");

    const HAS_SURE_FORECASTS: bool = true;

    fn scratch(&self, _: &Budget) -> Generator {
        Generator::with_equivalents()
    }

    fn for_each_option<E: From<Stop>>(
        &self,
        generator: &mut Generator,
        key: &[u8],
        visit: impl FnMut(&Lands) -> Result<(), E>,
    ) -> Result<(), E> {
        generator.for_each_option(key, visit)
    }

    fn size(key: &[u8]) -> u32 {
        land::lives(key)
    }

    #[inline]
    fn describe(&self, _: &mut Generator, key: &[u8], graph: &mut Graph) {
        graph.add_land(key);
    }

    fn record_nimber(&self, key: &[u8], nimber: Heap, batch: &mut Batch) {
        batch.push(&Record::Nimber(key, nimber));
    }

    fn record_note(&self, note: Note, batch: &mut Batch) {
        batch.push(&Record::NormalNote(note));
    }
}
