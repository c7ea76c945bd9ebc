//! A game from the fields of its declaration.

use indexmap::IndexSet;

use super::faults::{SpotsFault, graph_fault, text_fault};
use crate::engines::spots::graph::{Point, SpotGraph};
use crate::engines::spots::plain::Position;
use crate::engines::spots::surface::{MAX_GENUS, SURFACE_NAMES, Surface};
use crate::engines::spots::text::TextError;
use crate::engines::spots::{Game, Variant, check_start, text, tournament};
use crate::library::prelude::*;
use crate::runtime::builtins::choose;

options!(
    pub struct SpotsFields {
        /// The number of untouched spots, which are numbered from 1.
        count: Option<Count>,
        /// A position string.
        pub position: Option<Str>,
        /// A map from each spot's name to `[x, y]`, or a list of names.
        points: Option<Value>,
        /// Pairs of spots that are joined before play starts.
        lines: Option<Vec<Vec<Name>>>,
        /// `true` if whoever moves last loses.
        misere: Option<bool>,
        /// Brussels Sprouts is played with crosses of four arms.
        variant: Option<Pieces>,
        /// A name, or a number of handles, or a negative number of cross-caps.
        surface: Option<Sheet>,
    }
);

#[derive(Clone, Copy, PartialEq)]
enum Pieces {
    Spots,
    Crosses,
}

choices!(Pieces, "variant", {
    "sprouts" => Pieces::Spots,
    "brussels" => Pieces::Crosses,
});

struct Sheet(Surface);

impl FromValue for Sheet {
    const CHOICES: &'static [&'static str] = &["plane", "sphere", "torus", "projective", "klein"];

    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        let Some(genus) = value.as_integer() else {
            return Ok(Self(SURFACE_NAMES[choose(&value, "surface", Self::CHOICES)?].1));
        };
        let genus =
            Surface::try_from(&genus).ok().filter(|genus| (-MAX_GENUS..=MAX_GENUS).contains(genus));
        Ok(Self(genus.ok_or(SpotsFault::GenusTooLarge)?))
    }
}

/// The name of a spot, which moves must be able to spell.
struct Name(String);

impl FromValue for Name {
    fn from_value(value: Value, _: &mut Meter) -> Outcome<Self> {
        let name = value
            .as_str()
            .map(str::to_owned)
            .or_else(|| value.as_integer().map(|number| number.to_string()));
        let is_word = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        name.filter(is_word)
            .map(Self)
            .ok_or_else(|| Fault::expected("a spot's name, of letters and digits", &value))
    }
}

/// The declared spots.
struct Spots {
    names: IndexSet<String>,
    /// Their coordinates, if they have any.
    points: Option<Vec<Point>>,
}

impl SpotsFields {
    /// `plain` is the argument without a name: a count or a position string.
    pub fn build(&mut self, plain: Option<Value>, meter: &mut Meter) -> Outcome<Game> {
        let count_argument = if plain.is_some() { "position" } else { "count" };
        self.take_plain(plain, meter)?;
        if let Some(Count(count)) = self.count {
            check_start(count).map_err(|stop| Fault::from(stop).at(count_argument))?;
        }

        if let Some(text) = &self.position {
            return self.written_game(text, meter);
        }
        match (self.count, &self.points, &self.lines) {
            (Some(Count(count)), _, None) => Ok(Game::untouched(count, self.variant())?),
            (None, None, None) => Err(SpotsFault::NoSpots.into()),
            _ => self.declared_game(meter),
        }
    }

    /// The fields that are given, as plain data.
    pub fn data(&self) -> Map {
        let line = |ends: &Vec<Name>| ends.iter().map(|end| end.0.as_str()).collect::<Value>();
        let fields = [
            ("count", self.count.map(|count| count.0.into())),
            ("position", self.position.clone().map(Value::Text)),
            ("points", self.points.clone()),
            ("lines", self.lines.as_ref().map(|lines| lines.iter().map(line).collect())),
            ("misere", self.misere.map(Value::from)),
            ("variant", self.variant.map(|pieces| Pieces::CHOICES[pieces as usize].into())),
            ("surface", self.surface.as_ref().map(|sheet| i64::from(sheet.0).into())),
        ];

        let mut data = Map::default();
        for (name, value) in fields {
            if let Some(value) = value {
                data.set_field(name, value);
            }
        }
        data
    }

    /// Puts the argument without a name into its field.
    fn take_plain(&mut self, plain: Option<Value>, meter: &mut Meter) -> Outcome<()> {
        let starts =
            [plain.is_some(), self.count.is_some(), self.position.is_some(), self.points.is_some()];
        if starts.iter().filter(|&&is_given| is_given).count() > 1 {
            return Err(SpotsFault::SeveralStarts.into());
        }

        match plain {
            Some(Value::Text(text)) => self.position = Some(text),
            Some(other) => {
                let count = Count::from_value(other.clone(), meter).map_err(|_| {
                    Fault::expected("a number of spots or a position string", &other).at("position")
                })?;
                self.count = Some(count);
            }
            None => {}
        }
        Ok(())
    }

    fn variant(&self) -> Variant {
        const PLANE: Surface = 0;
        Variant {
            misere: self.misere == Some(true),
            crosses: self.variant == Some(Pieces::Crosses),
            surface: self.surface.as_ref().map_or(PLANE, |sheet| sheet.0),
        }
    }

    fn written_game(&self, text: &str, meter: &mut Meter) -> Outcome<Game> {
        if self.lines.is_some() {
            return Err(Fault::from(SpotsFault::LinesBesidePosition).at("lines"));
        }

        let game = from_text(text, self.variant(), meter)
            .map_err(|error| text_fault(text, error).at("position"))?;
        if game.variant.misere && self.misere == Some(false) {
            return Err(Fault::from(SpotsFault::MisereString).at("misere"));
        }
        Ok(game)
    }

    fn declared_game(&self, meter: &mut Meter) -> Outcome<Game> {
        let variant = self.variant();
        let Spots { mut names, points } = self.spots(meter)?;
        let lines = self.read_lines(&mut names)?;
        check_start(names.len())?;
        if variant.crosses && !lines.is_empty() {
            return Err(Fault::from(SpotsFault::LinesBetweenCrosses).at("lines"));
        }

        let names: Vec<String> = names.into_iter().collect();
        let graph = SpotGraph {
            names: &names,
            points: points.as_deref(),
            lines: &lines,
            surface: variant.surface,
        };
        let mut position = graph.position(meter).map_err(graph_fault)?;
        if variant.crosses {
            position = Position::start(names.len(), true, variant.surface);
        }
        Ok(Game::new(position, variant, own_names(names)?).placed_at(points))
    }

    fn spots(&self, meter: &mut Meter) -> Outcome<Spots> {
        if let Some(points) = &self.points {
            return read_points(points, meter).map_err(|fault| fault.at("points"));
        }
        let numbers = self.count.into_iter().flat_map(|count| 1..=count.0);
        Ok(Spots { names: numbers.map(|number| number.to_string()).collect(), points: None })
    }

    /// The ends of each line, as indices into `names`. If no spot is declared, the lines name them.
    fn read_lines(&self, names: &mut IndexSet<String>) -> Outcome<Vec<[usize; 2]>> {
        let are_declared = !names.is_empty();
        let mut lines = Vec::new();
        for (index, ends) in self.lines.iter().flatten().enumerate() {
            let blame = |fault: SpotsFault| Fault::from(fault).at("lines").at_item(index);
            let [Name(from), Name(to)] = &ends[..] else {
                return Err(blame(SpotsFault::LineEnds));
            };
            if are_declared
                && let Some(name) = [from, to].into_iter().find(|&end| !names.contains(end))
            {
                let known = names.iter().cloned().collect();
                return Err(blame(SpotsFault::UnknownSpot { name: name.clone(), known }));
            }
            lines.push([from, to].map(|end| names.insert_full(end.clone()).0));
        }
        Ok(lines)
    }
}

/// The names that a game must keep: none, if they are just the numbers from 1.
fn own_names(names: Vec<String>) -> Outcome<Vec<String>> {
    if names.iter().zip(1_u32..).all(|(name, number)| *name == number.to_string()) {
        return Ok(Vec::new());
    }

    // A later spot would get that number too.
    let is_reserved = |name: &String| name.parse().is_ok_and(|number: usize| number > names.len());
    if let Some(index) = names.iter().position(is_reserved) {
        let name = names[index].clone();
        return Err(Fault::from(SpotsFault::ReservedName { name }).at("points").at_item(index));
    }
    Ok(names)
}

/// The record of a game, or a position string.
fn from_text(written: &str, variant: Variant, meter: &mut Meter) -> Result<Game, TextError> {
    if let Some(game) = tournament::read_record(written, variant, meter)? {
        return Ok(game);
    }
    let reading = text::read(written, variant, meter)?;
    Ok(Game::new(reading.position, reading.variant, Vec::new()))
}

fn read_points(points: &Value, meter: &mut Meter) -> Outcome<Spots> {
    let entries: Vec<(Value, Value)> = match points {
        Value::Map(map) => map.iter().map(|(name, place)| (name.clone(), place.clone())).collect(),
        _ => {
            let names = Vec::<Value>::from_value(points.clone(), meter)?;
            names.into_iter().map(|name| (name, Value::None)).collect()
        }
    };
    check_start(entries.len())?;

    let is_placed = entries.iter().any(|(_, place)| !matches!(place, Value::None));
    let mut spots = Spots { names: IndexSet::new(), points: is_placed.then(Vec::new) };
    for (index, (name, place)) in entries.into_iter().enumerate() {
        let Name(name) = Name::from_value(name, meter).map_err(|fault| fault.at_item(index))?;
        let point = as_point(&place, meter)?;
        spots.add(name, &place, point).map_err(|fault| fault.at_item(index))?;
    }
    Ok(spots)
}

/// `None` unless it is two numbers, small enough that their products are finite.
fn as_point(place: &Value, meter: &mut Meter) -> Outcome<Option<Point>> {
    const FARTHEST: f64 = 1e100;
    let numbers = Fault::unless_wrong(Vec::<f64>::from_value(place.clone(), meter))?;
    let point = numbers.and_then(|numbers| Point::try_from(numbers).ok());
    Ok(point.filter(|point| point.iter().all(|number| number.abs() < FARTHEST)))
}

impl Spots {
    /// `point` is what could be read from `place`.
    fn add(&mut self, name: String, place: &Value, point: Option<Point>) -> Outcome<()> {
        if !self.names.insert(name.clone()) {
            return Err(SpotsFault::SpotTwice { name }.into());
        }

        let Some(points) = &mut self.points else { return Ok(()) };
        if matches!(place, Value::None) {
            return Err(SpotsFault::UnplacedSpot { name }.into());
        }
        points.push(point.ok_or_else(|| Fault::expected("coordinates such as [0, 2]", place))?);
        Ok(())
    }
}
