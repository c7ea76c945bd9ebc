//! What a chart shows, and the ticks of its axes, whatever its format.

mod numerals;
mod ruler;

pub use numerals::Powers;
pub use ruler::Ruler;

#[derive(PartialEq)]
pub struct Chart {
    pub form: Form,
    /// It may be empty, as may the axes' labels and the name of a lone series.
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// At least one sample has a `y`.
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Line,
    /// The x axis has categories, and a series has at most one sample in each.
    Bar,
    Scatter,
}

#[derive(PartialEq)]
pub struct Axis {
    pub label: String,
    pub scale: Scale,
    /// Whether all its numbers are whole.
    pub is_whole: bool,
}

/// What a sample's coordinate stands for. That lets a float stand for a number of any size.
#[derive(PartialEq)]
pub enum Scale {
    /// Itself, times ten to this power.
    Linear(i64),
    /// Ten to its power.
    Log,
    /// The name with its index.
    Categories(Vec<String>),
}

#[derive(PartialEq)]
pub struct Series {
    pub name: String,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sample {
    pub x: f64,
    /// `None` is a gap.
    pub y: Option<f64>,
}

impl Chart {
    pub fn has_legend(&self) -> bool {
        self.series.iter().any(|series| !series.name.is_empty())
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.series.iter().flat_map(|series| &series.samples)
    }

    pub fn categories(&self) -> Option<&[String]> {
        match &self.x.scale {
            Scale::Categories(names) => Some(names),
            _ => None,
        }
    }
}

impl Series {
    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.samples.iter().filter_map(Sample::point)
    }

    /// The stretches between the gaps.
    pub fn runs(&self) -> impl Iterator<Item = impl Iterator<Item = [f64; 2]>> {
        let runs = self.samples.split(|sample| sample.y.is_none()).filter(|run| !run.is_empty());
        runs.map(|run| run.iter().filter_map(Sample::point))
    }
}

impl Sample {
    fn point(&self) -> Option<[f64; 2]> {
        Some([self.x, self.y?])
    }
}
