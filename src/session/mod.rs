//! Runs code for every front end, and emits what there is to show as [`Output`].

#[cfg(feature = "cluster")]
pub(crate) mod cluster;
mod era;
mod faults;
pub(crate) mod help;
mod level;
mod loader;
mod play;
#[cfg(any(feature = "shell", feature = "kernel"))]
pub(crate) mod progress;
mod project;
mod settings;
mod sinks;
#[cfg(feature = "system")]
mod store;
mod transcript;
mod value;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

pub use level::Level;
pub(crate) use loader::Script;
pub use play::{Best, Hint, Move, Play, Player, Reply, Side, Standing};
pub use play::{Sheet, SheetLine, SheetSpot, Stroke};
pub(crate) use project::Project;
pub use settings::Settings;
pub(crate) use sinks::{usual_columns, write_characters};
pub use value::Value;

use crate::analysis::{Findings, Review};
pub use crate::budget::Report;
use crate::budget::{Budget, Limits, Progress, Stop};
use crate::host::{Host, default_host};
use crate::library::chance::{Chance, Clock};
use crate::library::console::{Console, Source};
use crate::library::disk::{self, Access};
use crate::library::files::{ScriptArguments, json};
use crate::library::output::echo;
pub use crate::library::puzzles::layout::{
    BoardLayout, CellLayout, DiscLayout, Gesture, GridLayout, Guidance, Layout, PegLayout,
    PegsLayout,
};
pub(crate) use crate::output::Page;
pub use crate::output::{Cell, Error, Film, Output, OutputError, Picture, Table};
pub use crate::picture::Medium;
use crate::runtime::values::display::{abbreviated, plain};
use crate::runtime::{self, Fault, Machine, Namespace, Outcome};
pub(crate) use crate::runtime::{Cause, FaultKind, Wording};
use era::Era;
use faults::Foreign;
use loader::{Ending, Loader, Modules};
use sinks::ProgressSink;
use transcript::Transcript;

/// Runs puz code, and keeps its variables and all that the solvers learn from one call to the next.
pub struct Session {
    machine: Machine,
    namespace: Namespace,
    modules: Modules,
    transcript: Transcript,
    host: Arc<dyn Host>,
    limits: Limits,
    seed: u64,
    /// Whether several steps are sharing the time of one entry.
    is_clock_running: bool,
    /// Stands for the code and the variables, until a reset. Plays keep a copy.
    era: Era,
}

/// What happens to the last value of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Echo {
    Nothing,
    /// It is printed in full.
    Print,
    /// It is drawn or abbreviated, and kept as `_`.
    Interactive,
    /// It must be something to play, and is kept as `_`.
    Playable,
}

impl Session {
    /// A session whose scripts print to `output`, as plain text. It runs on the real machine, or
    /// without the feature `system` on an empty [`MemoryHost`](crate::MemoryHost).
    pub fn new(mut output: impl Write + 'static) -> Self {
        let sink = move |shown| write_characters(shown, &mut output, usual_columns(), false);
        let console = Console::new(Box::new(sink), Medium::Terminal);
        Self::assemble(default_host(), Settings::default(), console, None)
    }

    /// A session that reaches the outside only through `host`, and hands `front_end` all that there
    /// is to show.
    pub fn with_host(
        host: Arc<dyn Host>,
        settings: Settings,
        front_end: impl Fn(Output) -> Result<(), OutputError> + Send + Sync + 'static,
    ) -> Self {
        let front_end = Arc::new(front_end);
        let progress = Arc::new(ProgressSink::new(front_end.clone()));
        let console = Console::new(Box::new(move |output| front_end(output)), settings.medium);
        Self::assemble(host, settings, console, Some(progress))
    }

    /// Runs code and gives its last value. Code that fails changes no variable.
    ///
    /// Like code typed at the prompt, it may read and write any file.
    pub fn eval(&mut self, code: &str) -> Result<Value, Error> {
        self.run(Script::typed("code", code), Echo::Nothing)
    }

    /// Like [`Self::eval`], but as an entry of a REPL: the last value is shown, and kept as `_`.
    /// Errors call the code `name`.
    pub fn enter(&mut self, name: &str, code: &str) -> Result<Value, Error> {
        self.run(Script::typed(name, code), Echo::Interactive)
    }

    /// Runs a script file, which may use only files below the working directory and its own folder.
    pub fn run_file(&mut self, path: impl AsRef<Path>) -> Result<Value, Error> {
        let script = self.read(path.as_ref())?;
        self.run(script, Echo::Nothing)
    }

    /// The text of a script file as [`Self::run_file`] reads it, whatever its encoding and line ends.
    pub fn read_script(&mut self, path: impl AsRef<Path>) -> Result<String, Error> {
        Ok(self.read(path.as_ref())?.text().to_owned())
    }

    /// Lets scripts read lines with `input`. `ask` is given the prompt to show, and gives a line
    /// without its end, or `None` at the end of the input. Until this is called there is no input,
    /// and a prompt is printed as a line of text.
    pub fn set_input(&mut self, mut ask: impl FnMut(&str) -> Option<String> + 'static) {
        self.set_source(Box::new(move |prompt, _| Ok(ask(prompt))));
    }

    /// The same for a front end that can stop waiting.
    pub(crate) fn set_source(&mut self, source: Box<Source>) {
        self.machine.state::<Console>().source = Some(source);
    }

    /// Each top-level name with a short text of its value.
    pub fn variables(&self) -> Vec<(String, String)> {
        const ROOM: usize = 60;
        let describe = |(name, global): (std::rc::Rc<str>, _)| {
            Some((name.to_string(), abbreviated(self.machine.global(global)?, ROOM)))
        };
        self.namespace.globals().into_iter().filter_map(describe).collect()
    }

    /// The value of a top-level name.
    pub fn variable(&self, name: &str) -> Option<Value> {
        let mut globals = self.namespace.globals().into_iter();
        let (_, global) = globals.find(|(known, _)| **known == *name)?;
        Some(self.public(self.machine.global(global)?.clone()))
    }

    /// What there is to play in the picture with this [`Picture::puzzle`].
    pub fn shown_puzzle(&mut self, number: usize) -> Option<Value> {
        let puzzle = self.machine.state::<Console>().shown_puzzles.as_ref()?.get(number)?.clone();
        Some(self.public(puzzle))
    }

    /// Emits a value of this session as the REPL would: as a picture, or as a short text.
    pub fn show(&mut self, value: &Value) -> Result<(), Error> {
        self.check_era(&value.era)?.step(|machine| echo(machine, value.inner()))
    }

    /// What `json(x)` gives for a value of this session.
    pub fn json(&mut self, value: &Value) -> Result<String, Error> {
        self.check_era(&value.era)?.step(|machine| json::write(value.inner(), &mut machine.meter))
    }

    /// Forgets all variables and entries, and ends all plays. What the solvers have learnt stays.
    pub fn reset(&mut self) {
        self.namespace = Namespace::default();
        self.modules = Modules::default();
        self.transcript = Transcript::default();
        *self.machine.state() = Chance::new(self.seed);
        self.machine.forget_variables();
        if let Some(puzzles) = &mut self.machine.state::<Console>().shown_puzzles {
            puzzles.clear();
        }
        self.era = Era::default();
    }

    /// Reads a script file, or standard input for `-`.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Script, Error> {
        self.step(|machine| Script::read(machine, path))
    }

    /// Finds all syntax errors and wrong names, without running anything.
    pub(crate) fn check(&mut self, script: Script) -> Vec<Error> {
        let faults = self.examine(script).map_or_else(|fault| vec![fault], Findings::into_faults);
        faults.into_iter().map(|fault| self.fail(fault)).collect()
    }

    /// The text of a script in the one style.
    pub(crate) fn format(&mut self, script: Script) -> Result<String, Error> {
        self.step(|machine| script.format(machine))
    }

    /// Writes a whole file, or else leaves the old one. Errors call it `name`.
    pub(crate) fn write(&mut self, path: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.step(|machine| disk::write(path, name, bytes, &machine.meter))
    }

    /// Pictures come with all their forms from now on, and `announce_value` is called before the last
    /// value of an entry is shown.
    pub(crate) fn serve_notebook(&mut self, announce_value: impl Fn() + 'static) {
        self.machine.state::<Console>().notebook = Some(Box::new(announce_value));
    }

    pub(crate) fn run(&mut self, script: Script, echo: Echo) -> Result<Value, Error> {
        match self.run_or_undo(script, echo) {
            Ok(value) => Ok(self.public(value)),
            Err(fault) => Err(self.fail(fault)),
        }
    }

    /// Writes the entries that worked, as a script.
    pub(crate) fn save_entries(&mut self, path: &Path) -> Result<(), Error> {
        let folder = self.host.real_path(&Path::new(".").join(path.parent().unwrap_or(path)));
        let script = self.transcript.script(&folder, self.machine.program());
        self.write(path, &path.display().to_string(), script.as_bytes())
    }

    /// Has all that `steps` does share the time of one entry.
    pub(crate) fn as_one_entry<T>(&mut self, steps: impl FnOnce(&mut Self) -> T) -> T {
        self.start_clock();
        let was_running = std::mem::replace(&mut self.is_clock_running, true);
        let result = steps(self);
        self.is_clock_running = was_running;
        result
    }

    /// Emits a front end's own text, in order with the code's.
    pub(crate) fn say(&mut self, text: String) -> Result<(), Error> {
        self.step(|machine| machine.state::<Console>().line(text))
    }

    /// Emits the fault as an error, and gives that.
    pub(crate) fn fail(&mut self, fault: impl Into<Fault>) -> Error {
        let error = Error::new(&fault.into(), self.machine.program());
        // The caller still has an error that cannot be shown.
        self.machine.state::<Console>().emit(Output::Error(error.clone())).ok();
        error
    }

    fn assemble(
        host: Arc<dyn Host>,
        settings: Settings,
        mut console: Console,
        progress: Option<Arc<dyn Progress>>,
    ) -> Self {
        console.shown_puzzles = settings.keeps_puzzles.then(Vec::new);
        let Settings { timeout, memory, threads, seed, allowed, arguments, .. } = settings;
        let limits =
            Limits { seconds: timeout, bytes: memory, threads, progress, ..Limits::default() };

        let mut machine = Machine::new(Budget::new(host.clone(), limits.clone()).meter());
        *machine.state() = console;
        *machine.state() = Clock(host.now());
        *machine.state() = Chance::new(seed);
        *machine.state() = ScriptArguments(arguments);
        machine.state::<Access>().allowed = allowed;

        Self {
            machine,
            namespace: Namespace::default(),
            modules: Modules::default(),
            transcript: Transcript::default(),
            host,
            limits,
            seed,
            is_clock_running: false,
            era: Era::default(),
        }
    }

    fn examine(&mut self, script: Script) -> Outcome<Findings> {
        Loader::new(&mut self.machine, &mut self.modules.clone())
            .check(script, &mut self.namespace.clone())
    }

    /// Of a script file.
    fn review(mut self, script: Script) -> Result<Review, Error> {
        let findings = self.examine(script).map_err(|fault| self.fail(fault))?;
        Ok(Review::new(findings, std::mem::take(self.machine.program_mut())))
    }

    fn run_or_undo(&mut self, script: Script, echo: Echo) -> Outcome<runtime::Value> {
        self.start_clock();
        let variables = self.machine.checkpoint();
        let namespace = self.namespace.clone();
        let modules = self.modules.clone();
        let chance = self.machine.state::<Chance>().clone();

        let outcome = self.attempt(script, echo);
        if outcome.is_err() {
            self.machine.restore(variables);
            self.namespace = namespace;
            self.modules = modules;
            *self.machine.state() = chance;
        }
        outcome
    }

    fn attempt(&mut self, script: Script, wanted: Echo) -> Outcome<runtime::Value> {
        let (module, mut entry) =
            Loader::new(&mut self.machine, &mut self.modules).load(script, &mut self.namespace)?;
        let mut value = self.machine.run_main(&module.main)?;

        let has_value = match (entry.ending, &value) {
            (Ending::Statement, _) | (Ending::Branch(_), runtime::Value::None) => false,
            (Ending::Call(_), runtime::Value::None) => !self.machine.ended_in_procedure(),
            _ => true,
        };
        match wanted {
            Echo::Print if has_value => {
                let text = plain(&value, &mut self.machine.meter)?;
                self.machine.state::<Console>().line(text)?;
            }
            Echo::Interactive if has_value => {
                echo(&mut self.machine, &value)?;
                self.machine.define(&mut self.namespace, "_", value.clone());
            }
            Echo::Playable => {
                if let Some(assigned) = entry.assigned.as_ref().and_then(|name| self.variable(name))
                {
                    value = assigned.inner().clone();
                }
                play::mode_of(&value)?;
                self.machine.define(&mut self.namespace, "_", value.clone());
            }
            _ => entry.ending = Ending::Statement,
        }

        self.transcript.push(entry);
        Ok(value)
    }

    fn public(&self, value: runtime::Value) -> Value {
        Value::new(value, self.host.clone(), self.era.clone())
    }

    fn check_era(&mut self, era: &Era) -> Result<&mut Self, Error> {
        if self.era == *era { Ok(self) } else { Err(self.fail(Foreign)) }
    }

    /// Does some work that is not undone if it fails, with the time and memory of one entry.
    fn step<T>(&mut self, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Result<T, Error> {
        self.start_clock();
        work(&mut self.machine).map_err(|fault| self.fail(fault))
    }

    fn start_clock(&mut self) {
        if !self.is_clock_running {
            self.machine.meter = Budget::new(self.host.clone(), self.limits.clone()).meter();
        }
    }
}

/// The error of code that has used up so many seconds, for a front end that must end it by force.
pub(crate) fn overtime(seconds: f64) -> Error {
    Error::bare(Stop::Deadline(seconds))
}
