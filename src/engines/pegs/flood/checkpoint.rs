//! The waves' tables as the pieces of a checkpoint.
//!
//! A piece is a row of records. Each is a side (1 byte), the length of an entry of that wave's table
//! (4 bytes, little-endian), and the entry.

use std::sync::Mutex;

use serde::Serialize;

use super::rules::{Flood, Side};
use crate::budget::{Stop, lock};
use crate::engines::shards::{Checkpoints, Shards};

const PIECE_BYTES: usize = 1 << 20;

const HEADER_BYTES: usize = 5;

pub fn save<F: Flood>(
    flood: &F,
    shards: &Shards<[F::Table; 2]>,
    head: &impl Serialize,
    checkpoints: &mut Checkpoints,
) -> Result<(), Stop> {
    checkpoints.save(head, |keep| {
        let mut piece = Vec::new();
        shards.for_each(|tables| {
            for (side, table) in (0..).zip(tables) {
                flood.save(table, &mut |entry| {
                    piece.push(side);
                    piece.extend((entry.len() as u32).to_le_bytes());
                    piece.extend_from_slice(entry);
                    if piece.len() < PIECE_BYTES {
                        Ok(())
                    } else {
                        keep(std::mem::take(&mut piece))
                    }
                })?;
            }
            Ok(())
        })?;
        keep(piece)
    })
}

/// In each round, the shards take in the records that were sent to them, and whichever of a
/// member's comes first sends out the next piece's.
pub fn load<F: Flood>(
    flood: &F,
    shards: &mut Shards<[F::Table; 2]>,
    checkpoints: &mut Checkpoints,
) -> Result<(), Stop> {
    let mut round = |piece: Vec<u8>| {
        let piece = Mutex::new(piece);
        let turns = shards.round(true, |turn, meter| {
            for record in turn.inbox.batches().flat_map(records) {
                flood.load(
                    &mut turn.state[Side::from(record[0])],
                    &record[HEADER_BYTES..],
                    meter,
                )?;
            }
            let piece = std::mem::take(&mut *lock(&piece));
            for record in records(&piece) {
                turn.outbox.post(flood.key_of(&record[HEADER_BYTES..]), record);
            }
            Ok(())
        });
        turns.map(drop)
    };
    checkpoints.load(&mut round)?;
    round(Vec::new())
}

fn records(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let [_, length @ ..] = *bytes.first_chunk::<HEADER_BYTES>()?;
        bytes.split_off(..HEADER_BYTES + u32::from_le_bytes(length) as usize)
    })
}
