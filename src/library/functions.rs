//! Functions about functions, errors and types.

mod faults;

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::console::Console;
use super::prelude::*;
use crate::common::stack::with_stack;
use crate::runtime::builtins::Arguments;
use crate::runtime::values::display::{abbreviated, plain};
use crate::runtime::values::{Callable, Delegation};
use faults::ScriptFault;

builtins!(
    /// A function that remembers the results of `f`. To reach recursive calls too, write
    /// `let f = memo(fn ...)` or `f = memo(f)`.
    ///
    /// ```puz
    /// let fib = memo(fn(n) => if n < 2 { n } else { fib(n - 1) + fib(n - 2) })
    /// assert fib(100) == 354224848179261915075
    /// ```
    fn memo(_: &mut Machine, f: Function) -> Outcome<Value> {
        Ok(Value::object(Wrapper { inner: f.0, behaviour: Behaviour::Memo(Rc::default()) }))
    }

    /// A function that prints each call of `f` and its result, as a tree. It reaches recursive
    /// calls as `memo` does.
    ///
    /// ```puz
    /// fn moves_for(n) => if n == 0 { 0 } else { 2 * moves_for(n - 1) + 1 }
    /// moves_for = trace(moves_for)
    /// assert moves_for(3) == 7
    /// ```
    fn trace(_: &mut Machine, f: Function) -> Outcome<Value> {
        Ok(Value::object(Wrapper { inner: f.0, behaviour: Behaviour::Trace }))
    }

    /// Raises an error of kind `"value"`.
    ///
    /// ```puz
    /// assert try { fail("no luck") } catch error { error.message } == "no luck"
    /// ```
    fn fail(machine: &mut Machine, message: Value) -> Outcome<()> {
        let text = plain(&message, &mut machine.meter)?;
        Err(ScriptFault::Raised { text }.into())
    }

    /// The name of the value's kind, such as `"int"`, `"string"`, `"list"`, `"range"` or `"board"`.
    ///
    /// ```puz
    /// assert type(1 / 2) == "float" and type(none) == "none"
    /// ```
    fn r#type(_: &mut Machine, x: Value) -> Outcome<&'static str> {
        Ok(x.type_name())
    }
);

struct Wrapper {
    inner: Value,
    behaviour: Behaviour,
}

enum Behaviour {
    Memo(Rc<Caches>),
    Trace,
}

type Caches = RefCell<[Map; 2]>;

/// The memo's cache for calls with one plain argument, which is the key.
const BY_ARGUMENT: usize = 0;

/// Its cache for other calls. The key lists the plain arguments, then a map of the named ones.
const BY_LIST: usize = 1;

fn cache_key(arguments: &Arguments) -> (usize, Value) {
    match (&arguments.plain[..], &arguments.named[..]) {
        ([only], []) => (BY_ARGUMENT, only.clone()),
        (plain, named) => {
            let fields = named.iter().map(|(name, value)| (&**name, value.clone()));
            let named = if named.is_empty() { Value::None } else { Value::record(fields) };
            (BY_LIST, plain.iter().cloned().chain([named]).collect())
        }
    }
}

/// How many traced calls are running.
#[derive(Default)]
struct TraceDepth(usize);

impl Wrapper {
    fn name(&self) -> &str {
        let mut function = &self.inner;
        while let Some(wrapper) = function.downcast::<Self>() {
            function = &wrapper.inner;
        }
        match function {
            Value::Closure(closure) => &closure.prototype.name,
            Value::Builtin(builtin) => builtin.name,
            _ => "fn",
        }
    }

    fn recall(
        &self,
        caches: &Caches,
        machine: &mut Machine,
        arguments: &mut Arguments,
    ) -> Outcome<Value> {
        let (cache, key) = cache_key(arguments);
        if let Some(known) = caches.borrow()[cache].get(&key, &mut machine.meter)? {
            return Ok(known.clone());
        }

        let result = machine.call_with(&self.inner, arguments)?;
        caches.borrow_mut()[cache].insert(key, result.clone(), &mut machine.meter)?;
        Ok(result)
    }

    fn trace(&self, machine: &mut Machine, arguments: &mut Arguments) -> Outcome<Value> {
        const ROOM: usize = 80;
        const DEEPEST_INDENT: usize = 60;

        let plain = arguments.plain.iter().map(|value| abbreviated(value, ROOM));
        let named = arguments
            .named
            .iter()
            .map(|(name, value)| format!("{name}: {}", abbreviated(value, ROOM)));
        let listed = plain.chain(named).join(", ");

        let depth = machine.state::<TraceDepth>().0;
        let indent = "│ ".repeat(depth.min(DEEPEST_INDENT));
        machine.state::<Console>().line(format!("{indent}{}({listed})", self.name()))?;

        machine.state::<TraceDepth>().0 = depth + 1;
        let result = machine.call_with(&self.inner, arguments);
        machine.state::<TraceDepth>().0 = depth;

        let result = result?;
        if !matches!(result, Value::None) {
            machine.state::<Console>().line(format!("{indent}└ {}", abbreviated(&result, ROOM)))?;
        }
        Ok(result)
    }
}

impl Object for Wrapper {
    fn type_name(&self) -> &'static str {
        "function"
    }

    fn describe(&self) -> String {
        let wrapper = if matches!(self.behaviour, Behaviour::Trace) { "trace" } else { "memo" };
        format!("{wrapper}({})", self.name())
    }

    fn as_callable(&self) -> Option<&dyn Callable> {
        Some(self)
    }
}

impl Callable for Wrapper {
    fn call(&self, machine: &mut Machine, arguments: &mut Arguments) -> Outcome<Value> {
        match &self.behaviour {
            Behaviour::Memo(caches) => self.recall(caches, machine, arguments),
            Behaviour::Trace => self.trace(machine, arguments),
        }
    }

    fn delegate(&self, arguments: &Arguments, meter: &mut Meter) -> Outcome<Option<Delegation>> {
        let (Behaviour::Memo(caches), Value::Closure(closure)) = (&self.behaviour, &self.inner)
        else {
            return Ok(None);
        };
        let (cache, key) = cache_key(arguments);
        if let Some(known) = caches.borrow()[cache].get(&key, meter)? {
            return Ok(Some(Delegation::Result(known.clone())));
        }

        let caches = caches.clone();
        let remember = move |result: &Value, meter: &mut Meter| {
            caches.borrow_mut()[cache].insert(key, result.clone(), meter).map(drop)
        };
        Ok(Some(Delegation::Call(closure.clone(), Box::new(remember))))
    }
}

impl Drop for Wrapper {
    fn drop(&mut self) {
        with_stack(|| self.inner = Value::None);
    }
}
