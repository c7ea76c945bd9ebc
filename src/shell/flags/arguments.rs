//! The arguments of the commands that have several.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use super::values::address;
use crate::session::Level;

#[derive(Args)]
pub struct WorkerArguments {
    /// Where to listen. Beyond loopback it takes --key-file. Port 0 is any that is free
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    pub listen: String,
    /// End when standard input does, as it does when ssh loses its connection
    #[arg(long)]
    pub until_end_of_input: bool,
}

#[derive(Args)]
#[command(override_usage = "puz play [OPTIONS] FILE [ARG...]\n       puz play [OPTIONS] -e CODE")]
pub struct PlayArguments {
    /// Play the last value of this code
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// How well the computer plays a game
    #[arg(long, default_value = "perfect", ignore_case = true)]
    pub level: LevelName,
    /// The script, then its arguments
    #[arg(value_name = "FILE", required_unless_present = "code", allow_negative_numbers = true)]
    pub words: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LevelName {
    Easy,
    Medium,
    Perfect,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Self {
        match name {
            LevelName::Easy => Self::Easy,
            LevelName::Medium => Self::Medium,
            LevelName::Perfect => Self::Perfect,
        }
    }
}

impl PlayArguments {
    /// What `args()` gives.
    pub fn for_script(&self) -> &[OsString] {
        &self.words[usize::from(self.code.is_none())..]
    }
}

#[derive(Args)]
pub struct FormatArguments {
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    pub check: bool,
    /// Scripts, or folders with .puz files below them; `-` filters standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum KernelTask {
    /// Register the kernel `puz` with Jupyter, for this user or in JUPYTER_DATA_DIR
    Install {
        /// Register it in DIR/share/jupyter instead, as for a virtual environment
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
        /// Other kernels need this for what is the default here
        #[arg(long, hide = true, conflicts_with = "prefix")]
        user: bool,
    },
    /// Run the kernel, as Jupyter does
    Start {
        /// The file with the addresses and the key
        #[arg(long, value_name = "FILE")]
        connection_file: PathBuf,
        /// `jupyter run` passes its own on
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        others: Vec<OsString>,
    },
}
