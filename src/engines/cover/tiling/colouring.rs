//! Colouring arguments: some cells are shaded, and the pieces cannot cover just so many of them.

use itertools::{Itertools, iproduct};

use super::region::Cell;
use super::shape::Point;
use super::task::Task;
use crate::budget::{Meter, Stop};

/// The longest period of the diagonals that are tried.
const LONGEST_PERIOD: usize = 12;

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Chessboard,
    /// Every second line across this axis.
    Stripes(usize),
    /// Every so many, from the one with this number.
    Diagonals {
        period: i32,
        first: i32,
        is_rising: bool,
    },
}

#[derive(Debug)]
pub struct Colouring {
    pattern: Pattern,
    first_dark: Option<Cell>,
    dark: u64,
    light: u64,
    reach: Reach,
}

/// The numbers of dark cells that can be covered lie from `least` to `most`, `step` apart.
#[derive(Clone, Copy, Debug, Default)]
struct Reach {
    least: u64,
    most: u64,
    step: u64,
}

/// Each piece that is needed must have a placement.
pub fn find(task: &Task, meter: &mut Meter) -> Result<Option<Colouring>, Stop> {
    for pattern in patterns(task) {
        let is_dark =
            task.cells.iter().map(|&it| pattern.is_dark(task.free.point(it))).collect_vec();
        let dark = is_dark.iter().filter(|&&is_dark| is_dark).count() as u64;

        let mut of_kind: Vec<Option<Reach>> = vec![None; task.stock.len()];
        for (ranks, &kind) in task.placements.iter().zip(&task.kinds) {
            meter.poll()?;
            let covered = ranks.iter().filter(|&&rank| is_dark[rank as usize]).count() as u64;
            let own = Reach { least: covered, most: covered, step: 0 };
            let reach = &mut of_kind[kind as usize];
            *reach = Some(reach.map_or(own, |reach| reach.or(own)));
        }

        let reach = of_all_pieces(task, &of_kind);
        if !reach.has(dark) {
            let dark_cells = task.cells.iter().zip(&is_dark).filter(|(_, is_dark)| **is_dark);
            return Ok(Some(Colouring {
                pattern,
                first_dark: dark_cells.map(|(&cell, _)| cell).min(),
                dark,
                light: is_dark.len() as u64 - dark,
                reach,
            }));
        }
    }
    Ok(None)
}

fn patterns(task: &Task) -> Vec<Pattern> {
    let mut patterns = vec![Pattern::Chessboard, Pattern::Stripes(0), Pattern::Stripes(1)];

    // A straight piece has one cell on the diagonals that lie its own length apart.
    if let Ok((_, only)) = task.shapes_left().exactly_one()
        && (3..=LONGEST_PERIOD).contains(&only.area())
    {
        let period = only.area() as i32;
        let diagonals = |(is_rising, first)| Pattern::Diagonals { period, first, is_rising };
        patterns.extend(iproduct!([true, false], 0..period).map(diagonals));
    }
    patterns
}

fn of_all_pieces(task: &Task, of_kind: &[Option<Reach>]) -> Reach {
    let kinds = of_kind.iter().enumerate().filter_map(|(kind, reach)| Some((kind, (*reach)?)));
    if task.needs_every_piece() {
        let all = kinds.map(|(kind, reach)| reach.times(task.stock[kind].into()));
        return all.fold(Reach::default(), Reach::plus);
    }

    // What holds for any number of each piece holds for a choice among them too.
    let cells = task.cells.len() as u64;
    let area = |kind: usize| task.rules.shapes[kind].area() as u64;
    if let Ok(area) = kinds.clone().map(|(kind, _)| area(kind)).all_equal_value() {
        let any = kinds.map(|(_, reach)| reach).reduce(Reach::or);
        return any.expect("there is a kind with this area").times(cells / area);
    }

    // The number of pieces is open, but the share of dark cells lies between theirs.
    let shares = kinds.map(|(kind, reach)| Reach {
        least: (reach.least * cells).div_ceil(area(kind)),
        most: reach.most * cells / area(kind),
        step: 1,
    });
    shares.reduce(Reach::or).unwrap_or_default()
}

impl Pattern {
    fn is_dark(self, [row, column, layer]: Point) -> bool {
        match self {
            Self::Chessboard => (row + column + layer) % 2 == 1,
            Self::Stripes(axis) => [row, column][axis] % 2 == 0,
            Self::Diagonals { period, first, is_rising } => {
                (layer + column + if is_rising { row } else { -row }).rem_euclid(period) == first
            }
        }
    }
}

impl Reach {
    fn has(self, count: u64) -> bool {
        (self.least..=self.most).contains(&count) && (count - self.least).is_multiple_of(self.step)
    }

    fn or(self, other: Self) -> Self {
        let step = gcd(gcd(self.step, other.step), self.least.abs_diff(other.least));
        Self { least: self.least.min(other.least), most: self.most.max(other.most), step }
    }

    fn plus(self, other: Self) -> Self {
        let step = gcd(self.step, other.step);
        Self { least: self.least + other.least, most: self.most + other.most, step }
    }

    fn times(self, count: u64) -> Self {
        Self { least: self.least * count, most: self.most * count, step: self.step }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Colouring {
    /// In words, with the `name` of a cell where one is needed.
    pub fn argument(&self, name: impl Fn(Cell) -> String) -> String {
        let colours = match self.pattern {
            Pattern::Chessboard => "coloured like a chessboard".to_owned(),
            Pattern::Stripes(axis) => {
                format!("with every second {} coloured dark", ["row", "column"][axis])
            }
            Pattern::Diagonals { period, is_rising, .. } => {
                let slope = if is_rising { "rising" } else { "falling" };
                let from = self.first_dark.map(|it| format!(", from the one through {}", name(it)));
                let from = from.unwrap_or_default();
                format!("with one {slope} diagonal in {period} coloured dark{from}")
            }
        };

        let Self { dark, light, reach: Reach { least, most, step }, .. } = *self;
        let covered = match step {
            _ if least == most => format!("{least} dark ones"),
            _ if dark < least => format!("at least {least} dark ones"),
            _ if dark > most => format!("at most {most} dark ones"),
            2 => format!("an {} number of dark ones", ["even", "odd"][least as usize % 2]),
            _ => format!("{least} dark ones, or more by a multiple of {step}"),
        };
        format!(
            "{colours}, the cells are {dark} dark and {light} light, but the pieces always cover {covered}"
        )
    }
}
