//! What can be wrong with the data of a chart. What is `found` is the mention of a value.

use crate::library::prelude::*;

#[derive(Debug)]
pub enum ChartFault {
    NoNumbers,
    NothingPositive,
    NoNumber { found: String, is_text: bool },
    Record { found: String },
    NoPair { found: String },
    InSeries { name: String, why: Wording },
    TooManySeries { series: usize, most: usize },
    TooManyPoints { most: usize },
}

impl Cause for ChartFault {
    fn wording(&self) -> Wording {
        let no_number = |found| Wording::value(format!("expected a number to plot, found {found}"));
        match self {
            Self::NoNumbers => Wording::value("it is empty: there are no numbers to plot"),
            Self::NothingPositive => {
                Wording::value("a logarithmic axis shows only numbers above 0, and there are none")
                    .hint("leave out `log: true`")
            }
            Self::NoNumber { found, is_text: false } => no_number(found),
            Self::NoNumber { found, is_text: true } => no_number(found).hint(
                "`drop(rows, 1)` leaves out a row of titles, and `float(text)` reads a number",
            ),
            Self::Record { found } => no_number(found)
                .hint("pick two fields, as in `[[row.name, row.score] for row in rows]`"),
            Self::NoPair { found } => {
                Wording::value(format!("expected a pair `[x, y]`, found {found}"))
                    .hint("several series go in a map, as in `{a: [1, 2, 3], b: [2, 4, 8]}`")
            }
            Self::InSeries { name, why } => {
                Wording { message: format!("in the series {name}, {}", why.message), ..why.clone() }
            }
            Self::TooManySeries { series, most } => {
                Wording::limit(format!("a chart may have {most} series at most, not {series}"))
            }
            Self::TooManyPoints { most } => {
                Wording::limit(format!("a chart may have {most} points at most"))
            }
        }
    }
}
