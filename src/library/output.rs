//! Printing, reading a line, and values as text.

use super::console::Console;
use super::files::{json as json_format, rows::Rows};
use super::pictures::{ShowOptions, as_output};
use super::prelude::*;
use super::reference;
use crate::common::text::visible;
use crate::output::{Cell, Output, Table};
use crate::runtime::values::display::{abbreviated, plain, write_plain};

options!(
    struct TableOptions {
        /// The column titles. Rows that are maps bring their own.
        header: Option<Vec<Value>>,
    }
);

/// The elements of a collection, and its mark if it is an unproved result.
struct TableRows {
    items: Items,
    caveat: Option<&'static str>,
}

impl FromValue for TableRows {
    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        let caveat = value.as_object().and_then(Object::caveat);
        Ok(Self { items: Items::from_value(value, meter)?, caveat })
    }
}

builtins!(
    /// Writes the values on one line, with spaces between them.
    ///
    /// ```puz
    /// print("2^10 is", 2^10)
    /// ```
    fn print(machine: &mut Machine, values: Rest<Value>) -> Outcome<()> {
        let mut line = String::new();
        for (index, value) in values.0.iter().enumerate() {
            line.extend((index > 0).then_some(' '));
            write_plain(&mut line, value, &mut machine.meter)?;
        }
        machine.state::<Console>().line(line)
    }

    /// Writes the prompt, and reads a line from standard input. It gives the line without its end,
    /// or `none` at the end of the input.
    ///
    /// ```puz
    /// let answer = input("Your moves: ")
    /// if answer != none { print(mark(pegs(discs: 2), answer).reason) }
    /// ```
    fn input(machine: &mut Machine, prompt: Option<Value>) -> Outcome<Value> {
        let prompt = prompt.map(|prompt| plain(&prompt, &mut machine.meter)).transpose()?;
        let budget = machine.meter.budget().clone();
        let line = machine.state::<Console>().ask(&prompt.unwrap_or_default(), &budget)?;
        Ok(line.map(Value::from).into())
    }

    /// Draws a puzzle, a position or a solution in the terminal. Other values are printed.
    ///
    /// ```puz
    /// show(solve(board(5)))
    /// ```
    fn show(machine: &mut Machine, x: Value, options: ShowOptions) -> Outcome<()> {
        let output = match as_output(machine, &x, options.style)? {
            Some(picture) => picture,
            None => Output::Text(visible(&plain(&x, &mut machine.meter)?).into_owned()),
        };
        machine.state::<Console>().emit(output)
    }

    /// Prints rows in aligned columns. A row is a list or a map.
    ///
    /// ```puz
    /// table([[n, 2^n - 1] for n in 1..3], header: ["discs", "moves"])
    /// ```
    fn table(machine: &mut Machine, rows: TableRows, options: TableOptions) -> Outcome<()> {
        let TableRows { items, caveat } = rows;
        let meter = &mut machine.meter;
        let rows = Rows::new(&items, options.header, meter)?;

        let header = rows.header.as_ref().map(|titles| cells(titles, meter)).transpose()?;
        let rows = rows.body.iter().map(|row| cells(row, meter)).collect::<Outcome<_>>()?;
        let table = Table { header, rows, caveat, budget: meter.budget().silent() };
        machine.state::<Console>().emit(Output::Table(table))
    }

    /// The text that `print` would write.
    ///
    /// ```puz
    /// assert str([1, "a"]) == '[1, "a"]'
    /// ```
    fn str(machine: &mut Machine, x: Value) -> Outcome<String> {
        plain(&x, &mut machine.meter)
    }

    /// The value as one line of JSON. Integers keep every digit, and sequences become arrays.
    ///
    /// ```puz
    /// assert json({big: 2^64, few: 1..3}) == '{"big":18446744073709551616,"few":[1,2,3]}'
    /// ```
    fn json(machine: &mut Machine, x: Value) -> Outcome<String> {
        json_format::write(&x, &mut machine.meter)
    }

    /// Prints the help for a builtin or a topic, or else a list of them all.
    ///
    /// ```puz
    /// help(sort)
    /// ```
    fn help(machine: &mut Machine, topic: Option<Value>) -> Outcome<()> {
        let text = match &topic {
            None => reference::overview(),
            Some(Value::Builtin(builtin)) => reference::lookup(builtin.name)?,
            Some(Value::Text(name)) => reference::lookup(name)?,
            Some(function) if function.is_function() => plain(function, &mut machine.meter)?,
            Some(other) => {
                reference::lookup(other.type_name()).or_else(|_| reference::lookup("language"))?
            }
        };
        machine.state::<Console>().line(text)
    }
);

/// What the REPL shows for a value: a picture, or text of a bearable length.
pub fn echo(machine: &mut Machine, value: &Value) -> Outcome<()> {
    const ROOM: usize = 2000;
    let picture = as_output(machine, value, None)?;
    let output = picture.unwrap_or_else(|| Output::Text(abbreviated(value, ROOM)));
    let console = machine.state::<Console>();
    if let Some(announce_value) = &console.notebook {
        announce_value();
    }
    console.emit(output)
}

fn cells(row: &[Value], meter: &mut Meter) -> Outcome<Vec<Cell>> {
    let cell = |value| Ok(Cell { text: plain(value, meter)?, is_number: Value::is_number(value) });
    row.iter().map(cell).collect()
}
