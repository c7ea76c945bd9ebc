//! The public face of a value.

use std::fmt;
use std::sync::Arc;

use super::era::Era;
use crate::budget::{Budget, Limits};
use crate::host::Host;
use crate::library::puzzles::{Puzzle, view};
use crate::runtime;
use crate::runtime::values::display::{brief, plain};

/// The result of some code. It displays as `print` would write it.
#[derive(Clone)]
pub struct Value {
    inner: runtime::Value,
    /// Writing out a long sequence is work, which needs a budget.
    host: Arc<dyn Host>,
    pub(super) era: Era,
}

impl Value {
    pub(super) fn new(inner: runtime::Value, host: Arc<dyn Host>, era: Era) -> Self {
        Self { inner, host, era }
    }

    /// Another value of the same session.
    pub(super) fn with(&self, inner: runtime::Value) -> Self {
        Self::new(inner, self.host.clone(), self.era.clone())
    }

    pub(super) fn inner(&self) -> &runtime::Value {
        &self.inner
    }

    /// What `type(x)` gives in a script, such as `"int"` or `"tour"`.
    pub fn type_name(&self) -> &'static str {
        self.inner.type_name()
    }

    /// Whether [`Session::play_value`](crate::Session::play_value) takes it.
    pub fn is_playable(&self) -> bool {
        view(&self.inner).and_then(Puzzle::play_mode).is_some()
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.inner.as_bool()
    }

    /// The value if it is an int that fits. Larger ones display with every digit.
    pub fn as_i64(&self) -> Option<i64> {
        if let runtime::Value::Int(n) = self.inner { Some(n) } else { None }
    }

    /// The text of a string. [`Session::json`](crate::Session::json) gets at other data.
    pub fn as_str(&self) -> Option<&str> {
        self.inner.as_str()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let meter = &mut Budget::new(self.host.clone(), Limits::default()).meter();
        formatter.write_str(&plain(&self.inner, meter).unwrap_or_else(|_| brief(&self.inner)))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&brief(&self.inner))
    }
}
