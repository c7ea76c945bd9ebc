//! A game as people play it: a start, its rules, and the moves so far.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::graph::Point;
use super::plain::{Catalogue, Line, Position, Region, Spot};
use super::text::notation;
use super::{Variant, check_start};
use crate::budget::{Meter, Stop};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub variant: Variant,
    /// The declared names of the first spots; the others go by their numbers.
    pub names: Arc<[String]>,
    start: Arc<Position>,
    history: Vec<Arc<Line>>,
    pub position: Position,
    places: Places,
}

/// The declared coordinates of the start's spots. They only shape the picture, so all compare
/// equal.
#[derive(Clone, Debug, Default)]
struct Places(Option<Arc<[Point]>>);

impl PartialEq for Places {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Places {}

impl Hash for Places {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Game {
    pub fn new(position: Position, variant: Variant, names: Vec<String>) -> Self {
        let start = Arc::new(position.clone());
        Self {
            variant,
            names: names.into(),
            start,
            history: Vec::new(),
            position,
            places: Places::default(),
        }
    }

    /// A game that starts with this many untouched spots or crosses.
    pub fn untouched(count: usize, variant: Variant) -> Result<Self, Stop> {
        check_start(count)?;
        Ok(Self::new(Position::start(count, variant.crosses, variant.surface), variant, Vec::new()))
    }

    /// Keeps the coordinates that the start was declared with, one point for each number.
    pub fn placed_at(self, points: Option<Vec<Point>>) -> Self {
        Self { places: Places(points.map(Arc::from)), ..self }
    }

    pub(super) fn places(&self) -> Option<&[Point]> {
        self.places.0.as_deref()
    }

    pub(super) fn start(&self) -> &Position {
        &self.start
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.history.iter().map(Arc::as_ref)
    }

    pub fn play(&mut self, line: Line) {
        self.position = self.position.after(&line);
        self.history.push(Arc::new(line));
    }

    /// The plane is surface 0.
    pub fn is_on_plane(&self) -> bool {
        self.variant.surface == 0 && self.start.regions.iter().all(|region| region.surface == 0)
    }

    pub fn moves_made(&self) -> usize {
        self.history.len()
    }

    pub fn name(&self, number: u32) -> String {
        self.names.get(number as usize - 1).cloned().unwrap_or_else(|| number.to_string())
    }

    pub fn notation(&self) -> String {
        notation(&self.position, self.variant)
    }

    /// The numbers of a region's live spots.
    pub fn live_numbers(&self, region: &Region) -> Vec<u32> {
        self.position
            .live_spots(region)
            .iter()
            .map(|&id| self.position.spot(id).number)
            .dedup()
            .collect()
    }

    /// A line for each different result.
    pub fn options(&self, meter: &mut Meter) -> Result<Vec<Line>, Stop> {
        let mut options = IndexMap::new();
        let mut catalogue = Catalogue::default();
        let flow = self.position.for_each_line(|line| {
            options
                .entry(catalogue.game(&self.position.after(line)))
                .or_insert_with(|| line.clone());
            meter.poll().map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(options.into_values().collect()), Err)
    }

    /// The independent games, whose spots keep their numbers.
    pub fn parts(&self) -> Vec<Self> {
        let part = |members: Vec<usize>| {
            let regions: Vec<_> =
                members.iter().map(|&index| self.position.regions[index].clone()).collect();
            let mut spots: Vec<Spot> =
                self.position.spots.iter().map(|spot| Spot { lives: 0, ..*spot }).collect();
            for &id in regions.iter().flat_map(|region| &region.boundaries).flatten() {
                spots[id as usize] = self.position.spot(id);
            }
            Self::new(Position { spots, regions }, self.variant, self.names.to_vec())
        };
        self.position.land_regions().into_iter().map(part).collect()
    }

    /// Both games side by side, under this one's misère rule. The other's spots are numbered on
    /// from this one's, and keep their names where those stay unique.
    pub fn beside(&self, other: &Self) -> Self {
        let (own, theirs) = (self.variant, other.variant);
        let surface = if own.surface == 0 { theirs.surface } else { own.surface };
        let variant =
            Variant { misere: own.misere, crosses: own.crosses && theirs.crosses, surface };
        let mut names = self.names.to_vec();
        let is_usable = |name: &String| !self.names.contains(name) && name.parse::<u32>().is_err();
        if !other.names.is_empty() && other.names.iter().all(is_usable) {
            names = (1..=self.position.last_number())
                .map(|number| self.name(number))
                .chain(other.names.iter().cloned())
                .collect();
        }
        Self::new(self.position.beside(&other.position), variant, names)
    }
}
