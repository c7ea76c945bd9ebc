//! Discs on pegs. In a film each disc rises, crosses and sinks.

use crate::picture::drawing::{ALWAYS, Colour, Drawing, Point};
use crate::picture::{Disc, Hue, Stack};

const WOOD: Colour = Colour(0x8b6b4a);
const BASE: f64 = 1.8;

struct Stage {
    drawing: Drawing,
    /// The distance between pegs, a disc's height, and the width that each rank adds.
    pitch: f64,
    thickness: f64,
    widening: f64,
    floor: f64,
}

pub fn draw(stacks: &[Stack], moves: &[([usize; 2], Disc)]) -> Drawing {
    let discs = || stacks.iter().flat_map(|stack| &stack.discs);
    let count = discs().count().max(1);
    let widest = discs().map(|disc| disc.width).max().unwrap_or(1) as f64;
    let room = |stack: &Stack| stack.capacity.map_or(count, |capacity| capacity.min(count)) as f64;
    let thickness = (90.0 / count as f64).clamp(0.6, 5.0);
    let widening = (44.0 / widest).min(5.0);
    let pitch = 12.0 + widest * widening;
    let top = if moves.is_empty() { 0.0 } else { thickness + 8.0 };
    let floor = top + 2.5 + thickness * stacks.iter().map(room).fold(0.0, f64::max);
    let width = pitch * stacks.len() as f64;
    let mut stage = Stage {
        drawing: Drawing::new([width, floor + BASE + 6.0]),
        pitch,
        thickness,
        widening,
        floor,
    };
    for (peg, stack) in stacks.iter().enumerate() {
        let x = stage.seat(peg, 0)[0];
        let height = room(stack) * thickness + 2.5;
        stage.drawing.patch(
            [x, floor - height / 2.0 + 0.5],
            [1.4, height + 1.0],
            0.7,
            Some(WOOD),
            None,
        );
        stage.drawing.label([x, floor + BASE + 3.4], &stack.name, 4.0, 0.9 * pitch, Colour::INK);
    }
    stage.drawing.patch([width / 2.0, floor + BASE / 2.0], [width, BASE], 0.6, Some(WOOD), None);
    stage.play(stacks, moves, top - thickness / 2.0 - 1.0);
    stage.drawing
}

impl Stage {
    fn seat(&self, peg: usize, level: usize) -> Point {
        [(peg as f64 + 0.5) * self.pitch, self.floor - (level as f64 + 0.5) * self.thickness]
    }

    fn disc(&mut self, centre: Point, disc: &Disc) {
        let fill = Colour(disc.hue.rgb());
        let width = 7.0 + disc.width as f64 * self.widening;
        let pen = fill.mixed(Colour::BLACK, 0.5).pen(0.05 * self.thickness);
        self.drawing.patch(
            centre,
            [width, self.thickness],
            0.4 * self.thickness,
            Some(fill),
            Some(pen),
        );
        if self.thickness >= 2.5 {
            let ink = if disc.hue == Hue::Black { Colour::WHITE } else { Colour::INK };
            self.drawing.label(centre, &disc.label, 0.66 * self.thickness, width - 1.5, ink);
        }
    }

    /// `height` is where discs cross.
    fn play(&mut self, stacks: &[Stack], moves: &[([usize; 2], Disc)], height: f64) {
        let ticks: u32 = if moves.len() <= 255 { 10 } else { 4 };
        // Each disc with the tick at which it came to rest.
        let mut resting: Vec<Vec<(&Disc, u32)>> =
            stacks.iter().map(|stack| stack.discs.iter().map(|disc| (disc, 0)).collect()).collect();
        for (&([from, to], ref landed), done) in moves.iter().zip(0..) {
            let Some((disc, since)) = resting[from].pop() else { break };
            let start = done * ticks;
            let [leaves, reaches] = [from, to].map(|peg| self.seat(peg, resting[peg].len()));
            self.drawing.now = since..start + 1;
            self.disc(leaves, disc);
            for tick in 1..ticks {
                self.drawing.now = start + tick..start + tick + 1;
                let share = f64::from(tick) / f64::from(ticks);
                self.disc(
                    on_the_way(leaves, reaches, height, share),
                    if share < 0.5 { disc } else { landed },
                );
            }
            resting[to].push((landed, start + ticks));
            self.drawing.stops.push(start + ticks);
            self.drawing.now = start + 1..start + ticks + 1;
            let title = format!(
                "move {} of {}: {} → {}",
                done + 1,
                moves.len(),
                stacks[from].name,
                stacks[to].name
            );
            self.drawing.label(
                [self.drawing.size[0] / 2.0, 2.5],
                &title,
                3.6,
                self.drawing.size[0],
                Colour::INK,
            );
        }
        for (peg, discs) in resting.into_iter().enumerate() {
            for (level, (disc, since)) in discs.into_iter().enumerate() {
                self.drawing.now = since..ALWAYS.end;
                self.disc(self.seat(peg, level), disc);
            }
        }
    }
}

fn on_the_way([from, start]: Point, [to, end]: Point, height: f64, share: f64) -> Point {
    let rise = start - height;
    let cross = (to - from).abs();
    let sink = end - height;
    match share * (rise + cross + sink) {
        way if way < rise => [from, start - way],
        way if way < rise + cross => [from + (way - rise) * (to - from).signum(), height],
        way => [to, height + way - rise - cross],
    }
}
