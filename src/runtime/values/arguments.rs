//! The arguments of a call, and the parameters of a builtin that they must fit.

use std::rc::Rc;

use indexmap::IndexSet;
use smallvec::SmallVec;

use super::Value;
use super::faults::CallFault;
use crate::runtime::{Fault, Outcome};

#[derive(Clone, Default)]
pub struct Arguments {
    pub plain: SmallVec<[Value; 4]>,
    pub named: Vec<(Rc<str>, Value)>,
    /// The builtin being called, for messages.
    pub callee: &'static str,
    /// How many plain arguments the parameters have taken so far.
    pub(in crate::runtime) taken: usize,
}

/// The description of one parameter.
#[derive(Clone)]
pub struct Parameter {
    pub name: &'static str,
    pub role: Role,
    pub docs: &'static str,
    pub choices: &'static [&'static str],
    /// The kind of puzzle that an option of a shared verb is for.
    pub only_for: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Required,
    Optional,
    Rest,
    Named,
}

impl Arguments {
    pub fn new(plain: impl IntoIterator<Item = Value>) -> Self {
        Self { plain: plain.into_iter().collect(), ..Self::default() }
    }
}

impl Parameter {
    pub fn is_named(&self) -> bool {
        self.role == Role::Named
    }

    pub fn spelling(&self) -> String {
        let mark = match self.role {
            Role::Required => "",
            Role::Optional => "?",
            Role::Rest => "...",
            Role::Named => ":",
        };
        format!("{}{mark}", self.name)
    }
}

/// Maps the accepted variant spellings of names and choices to the documented ones.
pub fn usual_spelling(word: &str) -> &str {
    match word {
        "disks" => "discs",
        "disk" => "disc",
        "misère" => "misere",
        "color" => "colour",
        "colors" => "colours",
        "center" => "centre",
        other => other,
    }
}

/// Refuses a named argument that `parameters` does not list.
pub fn check_names(callee: &str, arguments: &Arguments, parameters: &[Parameter]) -> Outcome<()> {
    let options: IndexSet<&str> = parameters
        .iter()
        .filter(|parameter| parameter.is_named())
        .map(|parameter| parameter.name)
        .collect();

    for (index, (name, _)) in arguments.named.iter().enumerate() {
        let usual = usual_spelling(name);
        if arguments.named[..index].iter().any(|(earlier, _)| usual_spelling(earlier) == usual) {
            return Err(Fault::from(CallFault::GivenTwice { name: usual.to_owned() }).at(name));
        }
        if !options.contains(usual) {
            let unknown = CallFault::UnknownOption {
                callee: callee.to_owned(),
                name: name.to_string(),
                known: options.into_iter().collect(),
                is_plain: parameters.iter().any(|parameter| parameter.name == &**name),
            };
            return Err(Fault::from(unknown).at(name));
        }
    }
    Ok(())
}
