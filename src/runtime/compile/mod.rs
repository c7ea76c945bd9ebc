//! The resolved tree to register code.
//!
//! Registers are handed out like a stack. An expression writes its destination
//! only with its last instruction, so `x = f(x) + x` can aim straight at `x`.
//!
//! An operand is marked as *spent* at its last use, and the instruction then drops it. One stray
//! reference in a register would turn `xs += [x]` into a copy.

mod assignments;
mod calls;
mod collections;
mod conditions;
mod expressions;
mod faults;
mod flow;
mod functions;
mod statements;
mod variables;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Address, Op, Register};
use super::fault::{Fault, Outcome};
use super::fuse::fuse;
use super::module::{Imports, Module};
use super::program::Program;
use super::resolve::{Library, Mention, Namespace, Resolution, Search, resolve};
use super::values::{Closure, Value};
use crate::syntax::Span;
use crate::syntax::tree::Block;
use faults::TooMany;
use functions::FunctionState;

type Compiled<T> = Outcome<T>;

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
enum Destination {
    Register(Register),
    Return,
    Discard,
}

struct Compiler<'a> {
    program: &'a mut Program,
    resolution: &'a Resolution,
    imports: &'a Imports,
    function: FunctionState,
    /// Where statements start and end.
    boundaries: Vec<Address>,
    /// The index of the constant for each string, so that equal ones are one.
    texts: FxHashMap<String, u32>,
}

/// Stops at the first error.
pub fn compile(
    file: &Block,
    program: &mut Program,
    namespace: &mut Namespace,
    library: Library,
    imports: &Imports,
) -> Compiled<Module> {
    let mut resolution = resolve(file, program, namespace, library, imports, Search::FirstError);
    if let Some(fault) = resolution.faults.pop() {
        return Err(fault);
    }

    let main = generate(file, program, &resolution, imports)?;
    Ok(module(main, program, namespace, &resolution))
}

/// Finds up to `most_errors` errors in a file, which may have broken statements and lack imports.
/// The module serves to check the files that import this one, and must not be run.
pub fn check(
    file: &Block,
    program: &mut Program,
    namespace: &mut Namespace,
    library: Library,
    imports: &Imports,
    most_errors: usize,
) -> (Module, Vec<Fault>, Vec<Mention>) {
    let search = Search::UpTo(most_errors);
    let mut resolution = resolve(file, program, namespace, library, imports, search);
    let mut faults = std::mem::take(&mut resolution.faults);

    // Only generating the code shows whether it is within the limits.
    if faults.is_empty() && !resolution.has_gaps {
        faults.extend(generate(file, program, &resolution, imports).err());
    }
    (module(Value::None, program, namespace, &resolution), faults, resolution.mentions)
}

/// The function that runs the top level.
fn generate(
    file: &Block,
    program: &mut Program,
    resolution: &Resolution,
    imports: &Imports,
) -> Compiled<Value> {
    let function = FunctionState::top_level(program.code.len() as Address);
    let mut compiler = Compiler {
        program,
        resolution,
        imports,
        function,
        boundaries: Vec::new(),
        texts: FxHashMap::default(),
    };
    compiler.hoist_functions(file)?;
    compiler.block(file, Destination::Return)?;

    let name = compiler.program.source(file.span.source).name.as_str().into();
    let prototype = Rc::new(compiler.function.finish(name, Vec::new()).0);
    fuse(compiler.program, &prototype, &compiler.boundaries);
    Ok(Closure::value(prototype, Vec::new()))
}

fn module(
    main: Value,
    program: &mut Program,
    namespace: &Namespace,
    resolution: &Resolution,
) -> Module {
    Module {
        main,
        exports: namespace.globals(),
        may_export_more: resolution.may_lack_names,
        imported: program.add_global(&"import".into()),
    }
}

impl Compiler<'_> {
    fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    fn emit(&mut self, op: Op, span: Span) -> Address {
        self.program.code.push(op);
        self.program.spans.push(span);
        self.here() - 1
    }

    fn jump(&mut self, span: Span) -> Address {
        self.emit(Op::Jump { target: 0 }, span)
    }

    /// Aims earlier jumps at the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            match &mut self.program.code[jump as usize] {
                Op::Jump { target }
                | Op::JumpIf { target, .. }
                | Op::JumpCompare { target, .. }
                | Op::JumpCompareInt { target, .. }
                | Op::JumpIfSet { target, .. }
                | Op::JumpIfFunction { target, .. } => *target = here,
                other => unreachable!("{other:?} is not a forward jump"),
            }
        }
    }

    /// Reserves consecutive registers and returns the first.
    fn reserve(&mut self, count: usize, span: Span) -> Compiled<Register> {
        let first = self.function.free;
        self.function.free = Register::try_from(usize::from(first) + count)
            .map_err(|_| Fault::from(TooMany::Variables).within(span))?;
        self.function.registers = self.function.registers.max(self.function.free);
        Ok(first)
    }

    /// Frees the registers that `inside` reserves, whose values it has spent.
    fn with_temporaries<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        let free = self.function.free;
        let result = inside(self)?;
        self.function.free = free;
        Ok(result)
    }

    /// Lets go of the values in all registers from `first` on.
    fn clear_from(&mut self, first: Register, span: Span) {
        if first < self.function.free {
            self.emit(Op::Clear { first, end: self.function.free }, span);
        }
    }

    fn load(&mut self, value: Value, to: Register, span: Span) {
        let op = match (&value, value.as_bool()) {
            (Value::Int(n), _) => Op::Int { to, value: *n },
            (_, Some(value)) => Op::Bool { to, value },
            _ => Op::Constant { to, index: self.constant_index(value) },
        };
        self.emit(op, span);
    }

    fn constant_index(&mut self, value: Value) -> u32 {
        let next = self.program.constants.len() as u32;
        let index = match value.as_str() {
            Some(text) => *self.texts.entry(text.to_owned()).or_insert(next),
            None => next,
        };
        if index == next {
            self.program.constants.push(value);
        }
        index
    }
}
