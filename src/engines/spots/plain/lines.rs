//! The lines that can be drawn, and what each does to a position.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::smallvec;

use super::{Boundary, Position, Region, SpotId};
use crate::engines::spots::surface::{Cut, cuts, gains_orientation, is_orientable};

/// A place within a region where a line can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner {
    pub boundary: usize,
    pub index: usize,
}

/// A move, told completely.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub region: usize,
    /// In order.
    pub ends: [Corner; 2],
    /// How it runs, if both ends are on one boundary.
    pub cut: Option<Cut>,
    /// The other boundaries that a separating line leaves in the second new region.
    pub beyond: Vec<usize>,
    /// The boundaries that end up reversed, which takes a cross-cap.
    pub turned: Vec<usize>,
}

impl Position {
    /// Shows `visit` a line for every option. Of boundaries that are copies of each other it tries
    /// few.
    pub fn for_each_line<B>(
        &self,
        mut visit: impl FnMut(&Line) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (region, home) in self.regions.iter().enumerate() {
            let classes = self.copy_classes(home);
            for (at, class) in classes.iter().enumerate() {
                let partners =
                    class.iter().take(2).chain(classes[at + 1..].iter().map(|class| &class[0]));
                for ends in partners.flat_map(|&partner| self.end_pairs(home, class[0], partner)) {
                    self.for_each_course(region, ends, &classes, &mut visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The same for the lines between two corners.
    pub fn for_each_line_between<B>(
        &self,
        region: usize,
        ends: [Corner; 2],
        mut visit: impl FnMut(&Line) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.for_each_course(region, ends, &self.copy_classes(&self.regions[region]), &mut visit)
    }

    fn for_each_course<B>(
        &self,
        region: usize,
        ends: [Corner; 2],
        classes: &[Vec<usize>],
        visit: &mut impl FnMut(&Line) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for line in self.courses(region, ends) {
            let mut visit = |line: &Line| self.for_each_turning(line, visit);
            if matches!(line.cut, Some(Cut::Separating(..))) {
                share_out(&mut line.clone(), classes, &mut visit)?;
            } else {
                visit(&line)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The boundaries with live spots, grouped where they are copies that nothing else touches.
    fn copy_classes(&self, region: &Region) -> Vec<Vec<usize>> {
        let pattern = |boundary: &Boundary| {
            let live: Boundary =
                boundary.iter().copied().filter(|&id| self.spot(id).lives > 0).collect();
            let corners = |id: SpotId| live.iter().filter(|&&other| other == id).count();
            let is_private =
                |&id: &SpotId| self.spot(id).lives > 1 || self.spot(id).is_arm || corners(id) == 2;
            let first = |id: SpotId| live.iter().position(|&other| other == id);
            live.iter().all(is_private).then(|| {
                live.iter().map(|&id| (self.spot(id).lives, first(id))).collect::<Vec<_>>()
            })
        };
        let (mut classes, mut patterns): (Vec<Vec<usize>>, Vec<_>) = Default::default();
        for (index, boundary) in region.boundaries.iter().enumerate() {
            match pattern(boundary) {
                Some(live) if live.is_empty() => {}
                own => match patterns.iter().position(|known| own.is_some() && *known == own) {
                    Some(class) => classes[class].push(index),
                    None => {
                        classes.push(vec![index]);
                        patterns.push(own);
                    }
                },
            }
        }
        classes
    }

    /// The legal pairs of ends, one on each boundary.
    pub fn end_pairs(&self, region: &Region, first: usize, second: usize) -> Vec<[Corner; 2]> {
        let corners = |boundary: usize| {
            (0..region.boundaries[boundary].len()).map(move |index| Corner { boundary, index })
        };
        let is_legal = |&(a, b): &(Corner, Corner)| {
            let [from, to] = [a, b].map(|corner| region.boundaries[corner.boundary][corner.index]);
            a <= b && self.spot(from).lives > u8::from(from == to) && self.spot(to).lives > 0
        };
        let pairs = itertools::iproduct!(corners(first.min(second)), corners(first.max(second)));
        pairs.filter(is_legal).map(<[Corner; 2]>::from).collect()
    }

    /// The ways between two corners, with nothing beyond and nothing turned.
    pub fn courses(&self, region: usize, ends: [Corner; 2]) -> Vec<Line> {
        let line = |cut| Line { region, ends, cut, beyond: Vec::new(), turned: Vec::new() };
        if ends[0].boundary != ends[1].boundary {
            return vec![line(None)];
        }
        cuts(self.regions[region].surface).into_iter().map(Some).map(line).collect()
    }

    /// Shows `visit` the line with each choice of directions that the cross-caps allow.
    pub fn for_each_turning<B>(
        &self,
        line: &Line,
        visit: &mut impl FnMut(&Line) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let region = &self.regions[line.region];
        if is_orientable(region.surface) {
            return visit(line);
        }
        let is_free = |&index: &usize| match line.cut {
            None => index == line.ends[1].boundary,
            Some(_) if index == line.ends[0].boundary => false,
            Some(Cut::Separating(near, far)) => gains_orientation(
                region.surface,
                if line.beyond.contains(&index) { far } else { near },
            ),
            Some(Cut::TwoSided { left, .. } | Cut::OneSided(left)) => {
                gains_orientation(region.surface, left)
            }
        };
        let has_direction = |&index: &usize| {
            let live = region.boundaries[index].iter().filter(|&&id| self.spot(id).lives > 0);
            let (count, are_arms) = live
                .fold((0, true), |(count, arms), &id| (count + 1, arms && self.spot(id).is_arm));
            count > 2 && !are_arms
        };
        let free = (0..region.boundaries.len()).filter(is_free).filter(has_direction);
        itertools::Itertools::powerset(free)
            .try_for_each(|turned| visit(&Line { turned, ..line.clone() }))
    }

    /// The position once the line is drawn.
    pub fn after(&self, line: &Line) -> Self {
        let region = &self.regions[line.region];
        let mut next = self.clone();
        let [near, far] = next.spend_lives_and_add_spot(region, line);

        // The line and its new spot close the two arcs into one boundary, or into two.
        let [first, second] = self.arcs(region, line);
        let joined = |second: &Boundary| {
            closed(&first, near).into_iter().chain(closed(second, far)).collect::<Boundary>()
        };
        let (surface, mut boundaries) = match line.cut {
            None if line.turned.is_empty() => (region.surface, vec![joined(&second)]),
            None => (region.surface, vec![joined(&reversed(&second))]),
            Some(Cut::OneSided(left)) => (left, vec![joined(&reversed(&second))]),
            Some(Cut::TwoSided { left, twisted }) => {
                let second = if twisted { reversed(&second) } else { second };
                (left, vec![closed(&first, near), closed(&second, far)])
            }
            Some(Cut::Separating(kept, surface)) => {
                let beyond = line.beyond.iter().map(|&index| line.carried_over(region, index));
                let boundaries = [closed(&second, far)].into_iter().chain(beyond).collect();
                next.regions.push(Arc::new(Region { surface, boundaries }));
                (kept, vec![closed(&first, near)])
            }
        };

        boundaries.extend(line.staying(region));
        next.regions[line.region] = Arc::new(Region { surface, boundaries });
        next
    }

    /// Takes a life from each end of the line. Returns what its two sides see of the new spot: the
    /// spot itself, or an arm each of the new cross.
    fn spend_lives_and_add_spot(&mut self, region: &Region, line: &Line) -> [SpotId; 2] {
        let ends = line.ends.map(|end| region.boundaries[end.boundary][end.index]);
        for id in ends {
            self.spots[id as usize].lives -= 1;
        }

        let is_cross = self.spot(ends[0]).is_arm;
        let number = self.last_number() + 1;
        let near = self.add_spot(1, is_cross, number);
        let far = if is_cross { self.add_spot(1, true, number) } else { near };
        [near, far]
    }

    /// The two walks along old boundaries that the line's sides connect.
    fn arcs(&self, region: &Region, line: &Line) -> [Boundary; 2] {
        let walk = |from: Corner, steps: usize| {
            let corners = &region.boundaries[from.boundary];
            // An untouched spot has no edge to walk along, so it keeps one corner.
            if self.spot(corners[from.index]).lives == 3 {
                return smallvec![corners[from.index]];
            }
            (0..=steps).map(|step| corners[(from.index + step) % corners.len()]).collect()
        };
        let [a, b] = line.ends;
        let length = |corner: Corner| region.boundaries[corner.boundary].len();
        match line.cut {
            None => [walk(a, length(a)), walk(b, length(b))],
            Some(_) => [walk(a, b.index - a.index), walk(b, length(a) - (b.index - a.index))],
        }
    }
}

impl Line {
    /// The boundaries of its region that it neither ends on nor leaves beyond.
    fn staying(&self, region: &Region) -> impl Iterator<Item = Boundary> {
        let mut stays = vec![true; region.boundaries.len()];
        for &index in self.beyond.iter().chain(&self.ends.map(|end| end.boundary)) {
            stays[index] = false;
        }
        let staying = (0..stays.len()).filter(move |&index| stays[index]);
        staying.map(|index| self.carried_over(region, index))
    }

    /// A boundary that it does not end on, in the direction that this has afterwards.
    fn carried_over(&self, region: &Region, index: usize) -> Boundary {
        let boundary = &region.boundaries[index];
        if self.turned.contains(&index) {
            reversed(boundary)
        } else {
            Boundary::from_slice(boundary)
        }
    }
}

fn closed(arc: &Boundary, new_spot: SpotId) -> Boundary {
    arc.iter().copied().chain([new_spot]).collect()
}

fn reversed(corners: &Boundary) -> Boundary {
    corners.iter().copied().rev().collect()
}

/// Tries every number of each class's boundaries beyond the line.
fn share_out<B>(
    line: &mut Line,
    classes: &[Vec<usize>],
    visit: &mut impl FnMut(&Line) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some((class, rest)) = classes.split_first() else { return visit(line) };
    let before = line.beyond.len();
    let own = line.ends[0].boundary;
    share_out(line, rest, visit)?;
    for &boundary in class.iter().filter(|&&boundary| boundary != own) {
        line.beyond.push(boundary);
        share_out(line, rest, visit)?;
    }
    line.beyond.truncate(before);
    ControlFlow::Continue(())
}
