//! Points, directions and polygons on the plane.

use std::f64::consts::TAU;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use itertools::Itertools;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

/// The point of a segment that is nearest to a given point.
pub struct Projection {
    /// How far along the segment it lies, from 0 to 1.
    pub share: f64,
    /// The way from there to the given point.
    pub offset: Vector,
}

/// Of the paper.
pub const CENTRE: Vector = Vector { x: 0.5, y: 0.5 };

impl Vector {
    pub fn at_angle(angle: f64) -> Self {
        Self { x: angle.cos(), y: angle.sin() }
    }

    pub fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    /// The anticlockwise turn to the other direction, from 0 up to a full turn.
    pub fn angle_to(self, other: Self) -> f64 {
        let angle = self.cross(other).atan2(self.dot(other));
        if angle < 0.0 { angle + TAU } else { angle }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if the other direction lies to the left.
    #[inline(always)]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance_to(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// Turned anticlockwise by a right angle.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// The point that lies `share` of the way to the other.
    #[inline(always)]
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    #[inline(always)]
    pub fn project_on(self, from: Self, to: Self) -> Projection {
        let along = to - from;
        let away = self - from;
        let share = (away.dot(along) / along.dot(along)).clamp(0.0, 1.0);
        Projection { share, offset: away - along * share }
    }

    /// The distance to the frame of the paper.
    pub fn margin(self) -> f64 {
        self.x.min(self.y).min(1.0 - self.x).min(1.0 - self.y)
    }
}

pub fn path_length(path: &[Vector]) -> f64 {
    path.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
}

fn sides(polygon: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// By the shoelace formula. Positive if the polygon runs anticlockwise.
pub fn area(polygon: &[Vector]) -> f64 {
    sides(polygon).map(|(from, to)| (from - polygon[0]).cross(to - polygon[0])).sum::<f64>() / 2.0
}

/// By the even-odd rule, with a ray to the right.
pub fn encloses(polygon: &[Vector], point: Vector) -> bool {
    let crosses_ray = |&(from, to): &(Vector, Vector)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).cross(point - from) > 0.0) == (to.y > from.y)
    };
    sides(polygon).filter(crosses_ray).count() % 2 == 1
}

/// The middle of the smallest upright box around the points, and the length of its longer side.
pub fn bounding_box(points: &[Vector]) -> Option<(Vector, f64)> {
    let (left, right) = points.iter().map(|point| point.x).minmax().into_option()?;
    let (bottom, top) = points.iter().map(|point| point.y).minmax().into_option()?;
    let middle = Vector { x: left.midpoint(right), y: bottom.midpoint(top) };
    Some((middle, (right - left).max(top - bottom)))
}

/// The candidate with the highest score, and of equals the last.
pub fn best<T: Copy>(
    candidates: impl IntoIterator<Item = T>,
    score: impl Fn(T) -> f64,
) -> Option<T> {
    let scored = candidates.into_iter().map(|candidate| (score(candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
