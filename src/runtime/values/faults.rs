//! What goes wrong with values and with calls. A value in a field is already quoted, and short.

use crate::runtime::{Cause, Wording};

/// For a float where a whole number is needed.
pub const FLOOR_DIVISION_HINT: &str = "`//` divides to a whole number";

/// For a function where its result is needed.
pub const CALL_HINT: &str = "call the function, as in `f(x)`";

#[derive(Debug)]
pub enum ValueFault {
    Expected { wanted: String, found: String },
    Operands { operator: &'static str, left: String, right: String, slip: Option<OperandSlip> },
    NoOrder { left: String, right: String },
    Confused { left: String, right: String },
    TooDeep { limit: usize },
    DivisionByZero,
    NotReal,
    FloatTooLarge,
    IntegerTooLarge { bits: f64 },
    ZeroStep,
}

/// The likely reason why an operator got the wrong operands.
#[derive(Clone, Copy, Debug)]
pub enum OperandSlip {
    NoResult,
    UncalledFunction,
    AddedMaps,
    UnwrappedElement,
    StringWithValue,
    BoolAsNumber,
    /// An object knows a better way, and this is its hint.
    Known(&'static str),
}

impl Cause for ValueFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Expected { wanted, found } => {
                Wording::value(format!("expected {wanted}, found {found}"))
            }
            Self::Operands { operator, left, right, slip } => {
                let wording =
                    Wording::value(format!("`{operator}` does not work on {left} and {right}"));
                match slip {
                    Some(slip) => wording.hint(slip.hint()),
                    None => wording,
                }
            }
            Self::NoOrder { left, right } => {
                Wording::value(format!("{left} and {right} have no order"))
                    .hint("numbers order with numbers, strings with strings, and lists with lists")
            }
            Self::Confused { left, right } => {
                Wording::value(format!("{left} and {right} are confused: neither is the greater"))
                    .hint("`by: str` puts such values in the order of their texts")
            }
            Self::TooDeep { limit } => {
                Wording::limit(format!("the value is nested more than {limit} levels deep"))
            }
            Self::DivisionByZero => Wording::value("division by zero"),
            Self::NotReal => Wording::value("the result is not a real number"),
            Self::FloatTooLarge => Wording::value("the result is too large for a float")
                .hint("integers have any size; `//` keeps them"),
            Self::IntegerTooLarge { bits } => {
                let size = if bits.is_finite() {
                    format!("about {bits:.1e}")
                } else {
                    "over 1e308".into()
                };
                Wording::limit(format!(
                    "the result would have {size} bits, and an integer may have 2^26"
                ))
            }
            Self::ZeroStep => Wording::value("the step of a range cannot be 0"),
        }
    }
}

impl OperandSlip {
    fn hint(self) -> &'static str {
        match self {
            Self::NoResult => "a function that gives no result gives `none`",
            Self::UncalledFunction => CALL_HINT,
            Self::AddedMaps => "`merge(a, b)` joins maps",
            Self::UnwrappedElement => "to add one element, wrap it: `xs + [x]` or `xs += [x]`",
            Self::StringWithValue => {
                "put a value into a string as \"n is {n}\"; `int(text)` reads a number"
            }
            Self::BoolAsNumber => "`int(flag)` gives 0 or 1",
            Self::Known(hint) => hint,
        }
    }
}

#[derive(Debug)]
pub enum IndexFault {
    Outside {
        index: String,
        kind: &'static str,
        extent: Extent,
    },
    SliceFromEnd,
    MissingKey {
        key: String,
        nearest: Option<String>,
    },
    /// `habit` is the advice for a name that comes from another language.
    NoField {
        found: String,
        name: String,
        habit: Option<&'static str>,
    },
    NoElements {
        found: String,
        is_function: bool,
    },
    AssignedCharacter,
}

/// How far a collection reaches.
#[derive(Debug)]
pub enum Extent {
    Empty,
    Known { length: String, last: String },
    Unknown,
}

impl Cause for IndexFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Outside { index, kind, extent: Extent::Empty } => {
                Wording::value(format!("index {index} is outside an empty {kind}"))
            }
            Self::Outside { index, kind, extent: Extent::Known { length, last } } => {
                Wording::value(format!("index {index} is outside a {kind} of length {length}"))
                    .hint(format!("indexes run from 0 to {last}, and -1 is the last"))
            }
            Self::Outside { index, kind, extent: Extent::Unknown } => {
                Wording::value(format!("index {index} is outside the {kind}"))
            }
            Self::SliceFromEnd => Wording::value("a slice cannot count from the end")
                .hint("for the last three elements write `drop(xs, len(xs) - 3)`"),
            Self::MissingKey { key, nearest } => {
                let wording = Wording::value(format!("the map has no key {key}"));
                match nearest {
                    Some(nearest) => wording.hint(format!("did you mean \"{nearest}\"?")),
                    None => wording.hint(
                        "`get(m, key, default)` allows a missing key, and `key in m` tests for one",
                    ),
                }
            }
            Self::NoField { found, name, habit } => {
                let wording = Wording::value(format!("{found} has no field `{name}`"));
                match habit {
                    Some(habit) => wording.hint(*habit),
                    None => wording.hint(format!(
                        "only maps have fields; to call a function write `x.{name}()`"
                    )),
                }
            }
            Self::NoElements { found, is_function } => {
                let wording = Wording::value(format!("{found} has no elements"));
                if *is_function {
                    wording.hint("call it with round brackets: `f(x)`")
                } else {
                    wording
                }
            }
            Self::AssignedCharacter => {
                Wording::value("the characters of a string cannot be assigned to")
                    .hint("change `list(text)` and `join` it again, or use `replace`")
            }
        }
    }
}

/// Arguments that do not fit the parameters, of a builtin or of a script's function.
#[derive(Debug)]
pub enum CallFault {
    Missing {
        callee: String,
        parameter: String,
    },
    TooMany {
        callee: String,
        most: usize,
        given: usize,
    },
    GivenTwice {
        name: String,
    },
    UnknownParameter {
        callee: String,
        name: String,
        known: Vec<String>,
    },
    /// With `is_plain`, the builtin has that parameter, but does not take it by name.
    UnknownOption {
        callee: String,
        name: String,
        known: Vec<&'static str>,
        is_plain: bool,
    },
}

impl Cause for CallFault {
    fn wording(&self) -> Wording {
        match self {
            Self::Missing { callee, parameter } => {
                Wording::value(format!("`{callee}` needs a value for `{parameter}`"))
            }
            Self::TooMany { callee, most, given } => {
                let noun = if *most == 1 { "argument" } else { "arguments" };
                Wording::value(format!("`{callee}` takes {most} plain {noun}, but got {given}"))
            }
            Self::GivenTwice { name } => Wording::value(format!("`{name}` is given twice")),
            Self::UnknownParameter { callee, name, known } => {
                let wording = Wording::value(format!("`{callee}` has no parameter `{name}`"));
                wording.suggest(name, known.iter().map(String::as_str), '`')
            }
            Self::UnknownOption { callee, name, known, is_plain } => {
                let wording = Wording::value(format!("`{callee}` has no option `{name}`"));
                if *is_plain {
                    wording.hint(format!("give the value without `{name}:`"))
                } else {
                    wording.suggest(name, known.iter().copied(), '`')
                }
            }
        }
    }
}
