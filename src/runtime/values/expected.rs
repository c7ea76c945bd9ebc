//! The fault of a value of the wrong kind, which every topic shares.

use super::Value;
use super::display::mention;
use super::faults::ValueFault;
use crate::runtime::Fault;

impl Fault {
    /// `wanted` is a noun phrase, such as "a whole number".
    #[cold]
    pub fn expected(wanted: &str, found: &Value) -> Self {
        ValueFault::Expected { wanted: wanted.to_owned(), found: mention(found) }.into()
    }

    /// Whether [`Self::expected`] made it.
    pub fn is_of_wrong_kind(&self) -> bool {
        matches!(self.cause(), Some(ValueFault::Expected { .. }))
    }
}
