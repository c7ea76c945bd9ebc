//! Charts of numbers.

mod axes;
mod data;
mod faults;

use std::any::Any;
use std::sync::Arc;

use super::console::Console;
use super::pictures;
use super::prelude::*;
use super::puzzles::{Kind, Puzzle, Topic, counted};
use crate::picture::chart::{Chart, Form, Sample, Series};
use crate::picture::{Element, Scene, View};
use data::Data;
use faults::ChartFault;

pub static TOPIC: Topic = Topic {
    sections: &[("Charts", BUILTINS)],
    kinds: &[Kind::puzzle::<ChartValue>("chart").with_help("plot")],
    declarations: &[],
    formats: &[],
};

struct ChartValue(Arc<Chart>);

/// A text, or a value that is written as `print` would.
#[derive(Default)]
struct Label(String);

choices!(Form, "kind of chart", {
    "line" => Form::Line,
    "bar" => Form::Bar,
    "scatter" => Form::Scatter,
});

options!(
    struct PlotOptions {
        /// How the points are drawn; by default as a line.
        kind: Option<Form>,
        /// The text above the chart.
        title: Option<Label>,
        /// The label of the x axis.
        x: Option<Label>,
        /// The label of the y axis.
        y: Option<Label>,
        /// Whether the y axis is logarithmic. Then 0 and less are left out, with a warning.
        log: Option<bool>,
    }
);

builtins!(
    /// A chart for `show`, `save` or a document. The data are a list of numbers, whose x counts
    /// from 1, a list of pairs `[x, y]`, a map from x to y, or a map of such series by name. An x
    /// may be a string, and a y of `none` is a gap.
    ///
    /// ```puz
    /// show(plot([2^n - 1 for n in 1..64], title: "Hanoi", x: "discs", y: "moves", log: true))
    /// show(plot({easy: 12, medium: 7, hard: 2}, kind: "bar"))
    /// ```
    fn plot(machine: &mut Machine, data: Data, options: PlotOptions) -> Outcome<Value> {
        let form = options.kind.unwrap_or(Form::Line);
        let [title, x_label, y_label] =
            [options.title, options.x, options.y].map(|label| label.unwrap_or_default().0);

        let meter = &mut machine.meter;
        let (x, xs) = axes::across(&data, form, x_label, meter)?;
        let (y, ys) = axes::up(&data, options.log == Some(true), y_label, meter)?;

        let drawn = ys.iter().flatten().count();
        let left_out = data.numbers().count() - drawn;
        if drawn == 0 {
            return Err(Fault::from(ChartFault::NothingPositive).at("log"));
        }
        if left_out > 0 {
            machine.state::<Console>().warn_once(format!(
                "`plot` leaves out {} of 0 or less, which a logarithmic axis cannot show",
                counted(left_out, "value")
            ));
        }

        let mut samples = xs.into_iter().zip(ys).map(|(x, y)| Sample { x, y });
        let series = data.series.into_iter().map(|series| Series {
            name: series.name,
            samples: samples.by_ref().take(series.pairs.len()).collect(),
        });
        let chart = Chart { form, title, x, y, series: series.collect() };
        Ok(Value::object(ChartValue(Arc::new(chart))))
    }
);

impl FromValue for Label {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        pictures::words(&value, "a string to show as a label", meter).map(Self)
    }
}

impl Object for ChartValue {
    fn type_name(&self) -> &'static str {
        "chart"
    }

    fn describe(&self) -> String {
        let Chart { form, series, .. } = &*self.0;
        let kind = Form::CHOICES[*form as usize];
        match &series[..] {
            [only] => format!("{kind} chart of {}", counted(only.samples.len(), "value")),
            all => format!("{kind} chart of {} series", all.len()),
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }
}

impl Puzzle for ChartValue {
    fn figure(&self, _: &mut Machine, _: View) -> Outcome<Scene> {
        let title = &self.0.title;
        let caption = if title.is_empty() { self.describe() } else { title.clone() };
        Ok(Scene { caption, elements: vec![Element::Chart(self.0.clone())] })
    }
}
