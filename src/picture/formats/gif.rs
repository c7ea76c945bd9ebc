//! Films as GIF. Each frame holds only the rectangle that has changed.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::pace;
use super::raster::{Area, pixels, resolution};
use crate::budget::{Meter, Stop};
use crate::common::order::Ordered;
use crate::picture::drawing::{Drawing, Point, extent};
use crate::picture::errors::EncodingFailed;
use crate::picture::font::Shaper;

/// The pauses on the first and the last frame, in hundredths of a second.
const PAUSES: [u16; 2] = [80, 300];

pub fn write(drawing: &Drawing, shaper: &Shaper, meter: &mut Meter) -> Result<Vec<u8>, Stop> {
    let (scale, whole) =
        resolution(drawing, (480.0 / drawing.size[0].max(drawing.size[1])).max(5.0), 1.2e6);
    let bounds: Vec<[Point; 2]> = drawing.items.iter().map(|item| item.shape.bounds()).collect();
    let last = drawing.last_tick();
    let changes = drawing
        .items
        .iter()
        .zip(&bounds)
        .flat_map(|(item, bounds)| [(item.ticks.start, bounds), (item.ticks.end, bounds)])
        .into_group_map();
    let render = |tick: u32, area: Area, meter: &mut Meter| {
        let touches = |[low, high]: &[Point; 2]| {
            (0..2).all(|axis| {
                high[axis] * scale >= area.corner[axis].into()
                    && low[axis] * scale <= (area.corner[axis] + area.size[axis]).into()
            })
        };
        let items = drawing
            .items
            .iter()
            .zip(&bounds)
            .filter(|(item, bounds)| item.ticks.contains(&tick) && touches(bounds));
        pixels(items.map(|(item, _)| &item.shape), scale, area, shaper, meter)
    };
    let samples: Vec<_> =
        [0, last / 2, last].into_iter().map(|tick| render(tick, whole, meter)).try_collect()?;
    let mut palette = Palette::new(drawing, samples.concat());
    let [short, long] = pace(drawing);
    let failure = |error: EncodingError| Stop::io(EncodingFailed::Gif(error));
    let mut encoder = Encoder::new(
        Vec::new(),
        whole.size[0] as u16,
        whole.size[1] as u16,
        palette.colours.as_flattened(),
    )
    .map_err(failure)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
    for tick in 0..=last {
        let changed = changes
            .get(&tick)
            .map_or([[0.0; 2]; 2], |all| extent(all.iter().flat_map(|bounds| **bounds)));
        let area = if tick == 0 { whole } else { covering(changed, scale, whole) };
        let buffer =
            render(tick, area, meter)?.into_iter().map(|pixel| palette.index(pixel)).collect();
        let delay = match tick {
            _ if tick == last => PAUSES[1],
            0 => PAUSES[0],
            _ if drawing.stops.binary_search(&tick).is_ok() => long,
            _ => short,
        };
        let [[left, top], [width, height]] =
            [area.corner, area.size].map(|pair| pair.map(|length| length as u16));
        let frame = Frame {
            left,
            top,
            width,
            height,
            delay,
            buffer,
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(failure)?;
    }
    encoder.into_inner().map_err(failure)
}

fn covering([low, high]: [Point; 2], scale: f64, whole: Area) -> Area {
    let corner = [0, 1].map(|axis| ((low[axis] * scale - 1.0) as u32).min(whole.size[axis] - 1));
    Area {
        corner,
        size: [0, 1].map(|axis| {
            ((high[axis] * scale + 2.0) as u32).clamp(corner[axis] + 1, whole.size[axis])
                - corner[axis]
        }),
    }
}

struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: FxHashMap<[u8; 3], u8>,
}

impl Palette {
    /// The shapes' own colours exactly, and then the commonest blends at their edges.
    fn new(drawing: &Drawing, sample: Vec<[u8; 3]>) -> Self {
        let own = drawing.items.iter().flat_map(|item| {
            item.shape.clone().colours().map(|colour| colour.channels()).collect_vec()
        });
        let common = sample
            .into_iter()
            .dedup()
            .counts()
            .into_iter()
            .ordered_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
        let colours = [[u8::MAX; 3]]
            .into_iter()
            .chain(own)
            .chain(common.map(|(colour, _)| colour))
            .unique()
            .take(256)
            .collect();
        Self { colours, nearest: FxHashMap::default() }
    }

    fn index(&mut self, pixel: [u8; 3]) -> u8 {
        let apart = |colour: &[u8; 3]| {
            colour
                .iter()
                .zip(pixel)
                .map(|(&own, other)| u32::from(own.abs_diff(other)).pow(2))
                .sum::<u32>()
        };
        let nearest = || self.colours.iter().map(apart).position_min().expect("white is a colour");
        *self.nearest.entry(pixel).or_insert_with(|| nearest() as u8)
    }
}
