//! The stretch that an axis covers, and its ticks at round numbers.

use super::numerals::{Decimal, PLAIN_POWERS, Powers};
use super::{Axis, Chart, Form, Scale};

/// A coordinate so near to a tick, in steps between ticks, is taken to be on it.
const NEAR: f64 = 1e-9;

/// The round numbers within a power of ten.
const ROUND: [i64; 3] = [1, 2, 5];

/// The share of an axis that keeps a mark or the top of a bar off its end.
const MARGIN: f64 = 0.03;

pub struct Ruler {
    ends: [f64; 2],
    /// Lowest first.
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub at: f64,
    pub text: String,
}

impl Ruler {
    /// From 0 at the low end to 1 at the high end.
    pub fn share(&self, coordinate: f64) -> f64 {
        let [low, high] = self.ends;
        (coordinate - low) / (high - low)
    }

    /// Whether neighbouring ticks have room for their texts, on an axis of this length.
    pub fn fits(&self, length: f64, measure: impl Fn(&str) -> f64) -> bool {
        self.ticks.windows(2).all(|pair| {
            let apart = length * (self.share(pair[1].at) - self.share(pair[0].at));
            (measure(&pair[0].text) + measure(&pair[1].text)) / 2.0 <= apart
        })
    }

    /// The ruler with the most ticks that fit.
    pub fn fitting(
        length: f64,
        measure: impl Fn(&str) -> f64,
        with_steps: impl Fn(usize) -> Self,
    ) -> Self {
        const MOST_STEPS: usize = 12;
        let mut rulers = (2..=MOST_STEPS).rev().map(&with_steps);
        rulers.find(|ruler| ruler.fits(length, &measure)).unwrap_or_else(|| with_steps(1))
    }

    /// With a tick for every `stride`th category.
    pub fn of_categories(names: &[String], stride: usize) -> Self {
        let tick = |(index, name): (usize, &String)| Tick { at: index as f64, text: name.clone() };
        let ticks = names.iter().enumerate().step_by(stride).map(tick).collect();
        Self { ends: [-0.5, names.len() as f64 - 0.5], ticks }
    }

    /// With a tick for as many categories as can have `room` each.
    pub fn of_some_categories(names: &[String], length: f64, room: f64) -> Self {
        let stride = round_step(names.len() as f64 * room / length, true);
        Self::of_categories(names, value(stride) as usize)
    }
}

impl Chart {
    /// It ends just beyond the data, and has at most about so many steps.
    pub fn x_ruler(&self, steps: usize, powers: Powers) -> Ruler {
        let [low, high] = span(self.samples().map(|sample| sample.x));
        let mut ruler = self.x.ruler([low, high], steps, powers);

        let margin = MARGIN * (high - low);
        let ends = [low - margin, high + margin];
        let is_inside = |tick: &Tick| (ends[0]..=ends[1]).contains(&tick.at);
        if ruler.ticks.iter().filter(|tick| is_inside(tick)).count() >= 2 {
            ruler.ticks.retain(is_inside);
            ruler.ends = ends;
        }
        ruler
    }

    /// It ends at ticks, and has about so many steps.
    pub fn y_ruler(&self, steps: usize, powers: Powers) -> Ruler {
        let is_bar = self.form == Form::Bar;
        let is_log = self.y.scale == Scale::Log;
        let zero = (is_bar && !is_log).then_some(0.0);
        let heights = span(self.samples().filter_map(|sample| sample.y).chain(zero));

        let mut ruler = self.y.ruler(heights, steps, powers);
        if is_bar && is_log {
            ruler.ends[0] -= MARGIN * (ruler.ends[1] - ruler.ends[0]);
        }
        ruler
    }

    /// Where the bars start.
    pub fn base(&self, y_ruler: &Ruler) -> f64 {
        if self.y.scale == Scale::Log { y_ruler.ends[0] } else { 0.0 }
    }
}

impl Axis {
    /// From the last tick before the span to the first after it.
    fn ruler(&self, span: [f64; 2], steps: usize, powers: Powers) -> Ruler {
        let marks = match self.scale {
            Scale::Linear(power) => linear_marks(span, steps, self.is_whole && power == 0, power),
            _ => log_marks(span, steps),
        };

        let mut magnitudes = marks.iter().map(|(_, number)| number).filter(|n| n.digits != 0);
        let is_plain = magnitudes.all(|number| PLAIN_POWERS.contains(&number.magnitude()));
        let tick = |&(at, number): &(f64, Decimal)| Tick {
            at,
            text: if is_plain { number.plain() } else { number.scientific(powers) },
        };
        Ruler {
            ends: [marks[0].0, marks[marks.len() - 1].0],
            ticks: marks.iter().map(tick).collect(),
        }
    }
}

fn span(coordinates: impl Iterator<Item = f64>) -> [f64; 2] {
    coordinates.fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

fn value(number: Decimal) -> f64 {
    number.digits as f64 * 10_f64.powi(number.power as i32)
}

/// The least of 1, 2, 5, 10, 20 and so on that is large enough.
fn round_step(least: f64, is_whole: bool) -> Decimal {
    let least = if is_whole { least.max(1.0) } else { least };
    let power = least.log10().floor() as i64;
    let mut steps = ROUND.into_iter().map(|digits| Decimal { digits, power });
    steps
        .find(|&step| value(step) >= least * (1.0 - NEAR))
        .unwrap_or(Decimal { digits: 1, power: power + 1 })
}

/// Two or more whole numbers that enclose the span.
fn enclosing([low, high]: [f64; 2]) -> impl Iterator<Item = i64> {
    let [first, last] = [(low + NEAR).floor() as i64, (high - NEAR).ceil() as i64];
    if first < last { first..=last } else { first - 1..=last + 1 }
}

/// Coordinates, each with the number that it stands for.
fn linear_marks(span: [f64; 2], steps: usize, is_whole: bool, power: i64) -> Vec<(f64, Decimal)> {
    /// Floats cannot be trusted with finer differences.
    const FINEST: f64 = 1e-13;
    let [low, high] = span;
    let size = low.abs().max(high.abs());
    let [low, high] = match high - low {
        _ if size == 0.0 => [0.0, 1.0],
        width if width > FINEST * size => span,
        _ if is_whole && size < 1e6 => [low - 1.0, high + 1.0],
        _ => [low - 0.1 * size, high + 0.1 * size],
    };

    let step = round_step((high - low) / steps as f64, is_whole);
    let mark = |count: i64| {
        let number = Decimal { digits: count * step.digits, ..step };
        (value(number), Decimal { power: number.power + power, ..number })
    };
    enclosing([low, high].map(|end| end / value(step))).map(mark).collect()
}

fn log_marks([low, high]: [f64; 2], steps: usize) -> Vec<(f64, Decimal)> {
    let mark = |number: Decimal| (number.power as f64 + (number.digits as f64).log10(), number);
    if (high - low) * ROUND.len() as f64 > steps as f64 {
        let step = value(round_step((high - low) / steps as f64, true));
        let powers = enclosing([low / step, high / step]).map(|count| count * step as i64);
        return powers.map(|power| mark(Decimal { digits: 1, power })).collect();
    }

    // Over a few powers of ten, the round numbers between them are ticks too.
    let powers = low.floor() as i64 - 1..=high.ceil() as i64 + 1;
    let marks: Vec<_> =
        powers.flat_map(|power| ROUND.map(|digits| mark(Decimal { digits, power }))).collect();
    let first = marks.partition_point(|&(at, _)| at <= low + NEAR) - 1;
    let last = marks.partition_point(|&(at, _)| at < high - NEAR);
    let widening = usize::from(first >= last);
    marks[first - widening..=last + widening].to_vec()
}
