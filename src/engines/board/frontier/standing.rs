//! How far a count has come, and its checkpoints.
//!
//! The jobs are done in the order of their keys, so one key and one sum tell what has been counted.
//! A checkpoint has those in its head, and the layers of the moment in its pieces. The patterns of
//! the legs and the jobs are soon made again.

use std::collections::BTreeMap;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::division::Divided;
use super::layer::{Assembly, Layer};
use super::meeting::JobKey;
use super::route::Sides;
use crate::budget::Stop;
use crate::engines::shards::{Checkpoints, Team, decode, encode};
use crate::host::Parcel;

pub type Layers = Sides<Divided<Layer>>;

#[derive(Default, Serialize, Deserialize)]
pub struct Standing {
    /// The jobs with keys below this one are done.
    pub counted: JobKey,
    /// Their cycles.
    pub total: Total,
    /// What the pieces of the last checkpoint hold.
    saved: Option<Saved>,
}

/// A number of cycles, which is saved as its bytes from the lowest on.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct Total(pub UBig);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Saved {
    moves_made: usize,
    /// `None` in the approach.
    pass_end: Option<JobKey>,
    /// How many layers the sweep has, and how many the origin of its pass.
    layers: [usize; 2],
}

/// The layers on the way through the approach, or through the legs.
pub struct Sweep {
    pub layers: Layers,
    pub moves_made: usize,
}

/// A pass: it starts from the origin, and is for the jobs from those that are counted to `end`.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub origin: &'a Layers,
    pub end: JobKey,
}

/// Where a count goes on.
pub enum Resumed {
    InApproach(Sweep),
    InPass { origin: Layers, end: JobKey, sweep: Sweep },
}

#[derive(Serialize, Deserialize)]
struct Piece<'a> {
    /// The layers of the sweep come first, and then those of the origin.
    layer: usize,
    slice: u32,
    #[serde(with = "serde_bytes")]
    groups: &'a [u8],
}

impl Standing {
    /// Takes a checkpoint if one is due. It involves all.
    pub fn save_if_due(
        &mut self,
        sweep: &Sweep,
        pass: Option<Pass>,
        team: &Team,
        checkpoints: &mut Checkpoints,
    ) -> Result<(), Stop> {
        if !checkpoints.is_due()? {
            return Ok(());
        }

        let origin = pass.map_or(&[][..], |pass| &pass.origin.0);
        let saved = Some(Saved {
            moves_made: sweep.moves_made,
            pass_end: pass.map(|pass| pass.end),
            layers: [sweep.layers.0.len(), origin.len()],
        });
        checkpoints.save(&Self { saved, total: self.total.clone(), ..*self }, |keep| {
            for (layer, Divided { part, .. }) in sweep.layers.0.iter().chain(origin).enumerate() {
                part.save(team, |slice, groups| keep(encode(&Piece { layer, slice, groups })))?;
            }
            Ok(())
        })?;
        self.saved = saved;
        Ok(())
    }

    /// The layers of the last checkpoint, if it has any and they fit. It involves all.
    pub fn load(
        &self,
        team: &Team,
        checkpoints: &mut Checkpoints,
    ) -> Result<Option<Resumed>, Stop> {
        let Some(Saved { moves_made, pass_end, layers: [own, more] }) = self.saved else {
            return Ok(None);
        };
        let mut layers = match team.together(|| load_layers(own + more, team, checkpoints)) {
            // A larger team may have saved them. Smaller passes can still do what is left.
            Err(Stop::Memory(_)) => {
                team.budget
                    .warn("the checkpoint's states do not fit into memory; making them again");
                return Ok(None);
            }
            loaded => loaded?,
        };

        let origin = Sides(layers.split_off(own));
        let sweep = Sweep { layers: Sides(layers), moves_made };
        Ok(Some(match pass_end {
            None => Resumed::InApproach(sweep),
            Some(end) => Resumed::InPass { origin, end, sweep },
        }))
    }
}

fn load_layers(
    count: usize,
    team: &Team,
    checkpoints: &mut Checkpoints,
) -> Result<Vec<Divided<Layer>>, Stop> {
    let mut slices: BTreeMap<(usize, u32), Vec<Parcel>> = BTreeMap::new();
    checkpoints.load(|bytes| {
        if !bytes.is_empty() {
            let Piece { layer, slice, groups } = decode(&bytes)?;
            let parcel = Parcel { peer: 0, label: slice, bytes: groups.to_vec() };
            slices.entry((layer, slice)).or_default().push(parcel);
        }
        Ok(())
    })?;

    let mut assemblies: Vec<Assembly> = (0..count).map(|_| Assembly::default()).collect();
    for ((layer, _), parcels) in slices {
        assemblies[layer].append(parcels, team.budget)?;
    }
    Ok(assemblies.into_iter().map(|assembly| Divided::anyhow(assembly.finish())).collect())
}

impl From<Vec<u8>> for Total {
    fn from(bytes: Vec<u8>) -> Self {
        Self(UBig::from_le_bytes(&bytes))
    }
}

impl From<Total> for Vec<u8> {
    fn from(Total(cycles): Total) -> Self {
        cycles.to_le_bytes().into()
    }
}
