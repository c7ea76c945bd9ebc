//! What each command of the command line does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::faults::ShellFault;
use super::flags::{KernelTask, Task, WorkerArguments, completions, given_flags};
use super::stdin::Lines;
use super::terminal::Terminal;
use super::watchdog::Watchdog;
use super::{Status, cluster, examples, formatting, play, repl, testing};
use crate::common::text::visible;
use crate::kernel::{self, Kernel};
use crate::lsp;
use crate::session::{Echo, Error, Output, Script, Session, help};

pub fn run(terminal: &Terminal, task: Task) -> Status {
    let print = |text: Result<String, Error>| match text {
        Ok(text) => terminal.print(text),
        Err(error) => terminal.refuse(error),
    };
    match task {
        Task::Run { words } => run_file(terminal, Path::new(&words[0]), &words[1..]),
        Task::Eval { code, arguments } => run_script(
            terminal,
            terminal.session(&arguments),
            Script::typed("code", &code),
            Echo::Print,
        ),
        Task::Play(arguments) => play::run(terminal, &arguments),
        Task::Worker(arguments) => serve(terminal, &arguments),
        Task::Format(arguments) => formatting::run(terminal, &arguments),
        Task::Lsp => match lsp::serve(terminal.flags.allow.clone()) {
            Ok(false) => Status::ScriptError,
            served => terminal.settle(served.map(drop)),
        },
        Task::Kernel(KernelTask::Install { prefix, .. }) => {
            let folder = kernel::install(prefix.as_deref(), &given_flags());
            print(folder.map(|it| format!("Installed the kernel `puz` in {}", it.display())))
        }
        Task::Kernel(KernelTask::Start { connection_file, .. }) => {
            run_kernel(terminal, &connection_file)
        }
        Task::Repl => repl::run(terminal),
        Task::Check { files } => check(terminal, &files),
        Task::Test { paths } => testing::run(terminal, &paths),
        Task::Doc { name: None } => terminal.print(help::whole()),
        Task::Doc { name: Some(name) } => print(help::lookup(&name).map_err(Error::bare)),
        Task::Completions { shell } => terminal.print(completions(shell)),
        Task::Examples { name: None } => terminal.print(examples::list()),
        Task::Examples { name: Some(name) } => print(examples::script(&name).map_err(Error::bare)),
    }
}

fn run_file(terminal: &Terminal, path: &Path, arguments: &[OsString]) -> Status {
    let mut session = terminal.session(arguments);
    match session.read(path) {
        Ok(script) => run_script(terminal, session, script, Echo::Nothing),
        Err(error) => Status::of_usage(&error),
    }
}

fn run_script(terminal: &Terminal, mut session: Session, script: Script, echo: Echo) -> Status {
    if let Err(error) = terminal.equip(&mut session) {
        return Status::of_usage(&error);
    }
    let mut lines = Lines::default();
    session.set_source(Box::new(move |prompt, should_stop| lines.ask(prompt, should_stop)));

    terminal.interrupts.catch();
    let watchdog = terminal.flags.timeout.and_then(Watchdog::start);
    let outcome = session.run(script, echo);
    drop(watchdog);
    let status = outcome.map_or_else(|error| Status::of(&error), |_| Status::Success);
    session.abandon();
    status
}

fn serve(terminal: &Terminal, arguments: &WorkerArguments) -> Status {
    if terminal.flags.store.is_some() {
        return terminal.refuse(Error::bare(ShellFault::StoreOfWorker));
    }
    let worker = match cluster::bind_worker(&arguments.listen, &terminal.flags) {
        Ok(worker) => worker,
        Err(fault) => return terminal.refuse(Error::bare(fault)),
    };
    if arguments.until_end_of_input {
        cluster::exit_with_input();
    }

    terminal.print(worker.ready_line());
    let screen = &terminal.screen;
    worker.serve(&|warning| drop(screen.render(Output::Warning(visible(&warning).into_owned()))))
}

fn run_kernel(terminal: &Terminal, connection_file: &Path) -> Status {
    terminal.interrupts.catch_all();
    let started = Kernel::start(
        connection_file,
        terminal.settings(&[]),
        terminal.flags.quiet,
        terminal.interrupts.flag(),
    );
    let equipped = started.and_then(|mut it| terminal.equip(&mut it.session).map(|()| it));
    match equipped {
        Ok(kernel) => kernel.serve(),
        Err(error) => return terminal.refuse(error),
    }
    Status::Success
}

fn check(terminal: &Terminal, files: &[PathBuf]) -> Status {
    let mut status = Status::Success;
    for path in files {
        let mut session = terminal.session(&[]);
        match session.read(path) {
            Ok(script) => {
                for error in session.check(script) {
                    status = status.max(Status::of(&error));
                }
            }
            Err(error) => status = status.max(Status::of_usage(&error)),
        }
    }
    status
}
