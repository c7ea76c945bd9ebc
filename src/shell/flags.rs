//! The command line's grammar.

mod arguments;
mod values;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};

pub use arguments::{FormatArguments, KernelTask, PlayArguments, WorkerArguments};
pub use values::WorkerList;
use values::{bytes, folder, seconds, workers};

/// A scripting language for puzzles: knight's tours, the Tower of Hanoi, Sprouts, tilings and more.
///
/// With no arguments it starts the REPL, or runs piped input as a script.
#[derive(Parser)]
#[command(name = "puz", version, after_help = EXIT_STATUS)]
#[command(override_usage = "puz [OPTIONS] [FILE [ARG...]]\n       \
                      puz [OPTIONS] -e CODE\n       \
                      puz [OPTIONS] COMMAND")]
struct CommandLine<Commands: Subcommand> {
    #[command(flatten)]
    flags: Flags,
    /// Run this code and print its last value
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// A script to run (`-` is standard input), then its arguments
    #[arg(value_name = "FILE", trailing_var_arg = true)]
    words: Vec<OsString>,
    #[command(subcommand)]
    task: Option<Commands>,
}

/// A file in the working directory that is named like one of the later commands comes before it.
#[derive(Subcommand)]
enum AnyTask {
    #[command(flatten)]
    Original(Task),
    /// Play the last value of a script: a board, pegs, spots, or any other puzzle or game
    Play(PlayArguments),
    /// Share the work of scripts that run elsewhere with --workers
    Worker(WorkerArguments),
    /// Rewrite scripts in the one style
    Fmt(FormatArguments),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Serve also where the working directory has a script named `lsp`
        #[arg(long)]
        stdio: bool,
    },
    /// Use puz in Jupyter notebooks
    #[command(subcommand)]
    Kernel(KernelTask),
}

const EXIT_STATUS: &str = "Exit status: 0 success; 1 error in the script; \
                           2 wrong usage or unreadable script;\n\
                           3 time, memory or size limit; 130 interrupted.";

#[derive(Args)]
pub struct Flags {
    /// Threads for the solvers [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Most memory to use, such as 500M or 4G [default: most of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
    /// Stop the script, or each entry of the REPL or a notebook, after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<f64>,
    /// Seed of the random numbers
    #[arg(
        long,
        global = true,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: i128,
    /// Keep solved positions and checkpoints in this file, and go on from those that it has
    #[arg(long, global = true, value_name = "FILE")]
    pub store: Option<PathBuf>,
    /// Share large questions with these workers: HOST:PORT,HOST:PORT, or local:N to start N here
    #[arg(long, global = true, value_name = "LIST", env = "PUZ_WORKERS", value_parser = workers)]
    pub workers: Option<WorkerList>,
    /// The secret that a script and its workers share; with it their traffic is encrypted
    #[arg(long, global = true, value_name = "FILE", env = "PUZ_KEY_FILE")]
    key_file: Option<OsString>,
    /// Record where the time of shared work goes, for the benchmarks
    #[arg(long, global = true, value_name = "FILE", hide = true)]
    pub trace: Option<PathBuf>,
    /// Let scripts read and write below this folder too
    #[arg(long, global = true, value_name = "DIR", value_parser = folder)]
    pub allow: Vec<PathBuf>,
    /// When to use colour; alone it means always
    #[arg(long, alias = "colour", global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "always")]
    pub color: ColorChoice,
    /// Show no progress, warnings or greeting
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Task {
    /// Run a script
    Run {
        /// The script (`-` is standard input), then its arguments
        #[arg(value_name = "FILE", required = true, trailing_var_arg = true)]
        words: Vec<OsString>,
    },
    /// Start the REPL, also on piped input
    Repl,
    /// Check syntax and names, without running
    Check {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Run every .puz file below each PATH, and compare its output with NAME.out
    Test {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the reference, or the help on one builtin or page of the manual
    Doc { name: Option<String> },
    /// List the example scripts, or print one
    Examples { name: Option<String> },
    /// Print the Tab completions for a shell
    Completions { shell: clap_complete::Shell },
    #[command(skip)]
    Eval { code: String, arguments: Vec<OsString> },
    #[command(skip)]
    Play(PlayArguments),
    #[command(skip)]
    Worker(WorkerArguments),
    #[command(skip)]
    Format(FormatArguments),
    #[command(skip)]
    Lsp,
    #[command(skip)]
    Kernel(KernelTask),
}

impl Flags {
    /// An empty variable is as good as none.
    pub fn key_file(&self) -> Option<&Path> {
        self.key_file.as_deref().filter(|name| !name.is_empty()).map(Path::new)
    }
}

impl Task {
    pub fn runs_code(&self) -> bool {
        matches!(
            self,
            Self::Run { .. }
                | Self::Eval { .. }
                | Self::Play(_)
                | Self::Repl
                | Self::Test { .. }
                | Self::Kernel(KernelTask::Start { .. })
        )
    }
}

impl CommandLine<Task> {
    /// Whether what the original grammar takes for a script is one of the later commands.
    fn names_later_command(&self) -> bool {
        let is_script = |path: &Path| path.exists() && !path.is_dir();
        let has = |flag: &str| self.words.contains(&flag.into());
        let is_command = |word: &OsString| match word.to_str() {
            Some("play" | "fmt") => !is_script(word.as_ref()),
            // An editor starts it in any folder that is opened, and must not run what is there.
            Some("lsp") => !is_script(word.as_ref()) || has("--stdio"),
            // Local workers start in the folder of the script.
            Some("worker") => !is_script(word.as_ref()) || has("--listen"),
            // A kernel starts in the folder of its notebook.
            Some("kernel") => !is_script(word.as_ref()) || has("--connection-file"),
            _ => false,
        };
        self.code.is_none() && self.words.first().is_some_and(is_command)
    }
}

/// Ends the process on wrong usage, `--help` and `--version`.
pub fn parse() -> (Flags, Task) {
    let given = attach_color_value(std::env::args_os());
    let CommandLine { flags, code, words, task } = match CommandLine::<Task>::try_parse_from(&given)
    {
        Ok(line) if !line.names_later_command() => line,
        _ => parse_any_task(&given),
    };
    let task = match (task, code) {
        (Some(_), Some(_)) => CommandLine::<AnyTask>::command()
            .error(ErrorKind::ArgumentConflict, "-e takes no command")
            .exit(),
        (Some(task), None) => task,
        (None, Some(code)) => Task::Eval { code, arguments: words },
        (None, None) if !words.is_empty() => Task::Run { words },
        (None, None) if std::io::stdin().is_terminal() => Task::Repl,
        (None, None) => Task::Run { words: vec!["-".into()] },
    };
    (flags, task)
}

fn parse_any_task(given: &[OsString]) -> CommandLine<Task> {
    let CommandLine { flags, code, words, task } = CommandLine::parse_from(given);
    let task = task.map(|task| match task {
        AnyTask::Original(task) => task,
        AnyTask::Play(arguments) => Task::Play(arguments),
        AnyTask::Worker(arguments) => Task::Worker(arguments),
        AnyTask::Fmt(arguments) => Task::Format(arguments),
        AnyTask::Lsp { .. } => Task::Lsp,
        AnyTask::Kernel(task) => Task::Kernel(task),
    });
    CommandLine { flags, code, words, task }
}

/// The [`Flags`] that the command line has, as words for another one.
pub fn given_flags() -> Vec<String> {
    let command = CommandLine::<AnyTask>::command();
    let matches = command.clone().get_matches_from(attach_color_value(std::env::args_os()));

    let mut words = Vec::new();
    for flag in command.get_arguments().filter(|flag| flag.is_global_set()) {
        let (id, name) = (flag.get_id().as_str(), flag.get_long().expect("each has a name"));
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if flag.get_action().takes_values() {
            let values = matches.get_raw(id).into_iter().flatten();
            words.extend(values.map(|value| format!("--{name}={}", value.display())));
        } else {
            words.push(format!("--{name}"));
        }
    }
    words
}

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::<AnyTask>::command(), "puz", &mut script);
    String::from_utf8_lossy(&script).trim_end().to_owned()
}

/// Lets both `--color FILE` and `--color never FILE` work. A script's own arguments stay as they
/// are.
fn attach_color_value(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<OsString> = words.collect();
    let is_choice =
        |word: &OsString| ["auto", "always", "never"].iter().any(|choice| word == choice);
    let found = words
        .windows(2)
        .position(|pair| (pair[0] == "--color" || pair[0] == "--colour") && is_choice(&pair[1]));
    let runs_script = |before: &[OsString]| match CommandLine::<Task>::try_parse_from(before) {
        Ok(line) if line.names_later_command() => false,
        Ok(line) => !line.words.is_empty() || matches!(line.task, Some(Task::Run { .. })),
        Err(_) => false,
    };
    if let Some(at) = found.filter(|&at| !runs_script(&words[..at])) {
        let choice = words.remove(at + 1);
        words[at].extend(["=".as_ref(), choice.as_os_str()]);
    }
    words
}
