//! How a command ends badly, and what the user then sees.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use crate::shared::text::{Language, Message, printable};

/// The language of errors and warnings. The process has one standard error, so this is not passed around.
static LANGUAGE: OnceLock<Language> = OnceLock::new();

pub fn set_language(language: Language) {
    LANGUAGE.get_or_init(|| language);
}

pub fn translated(message: &Message) -> String {
    message.text(LANGUAGE.get().copied().unwrap_or_default())
}

#[derive(Debug)]
pub enum Failure {
    /// The arguments could not be parsed. clap also reports a request for help or the version this way.
    Grammar(clap::Error),
    /// The options do not go together. The exit status is 2.
    Usage(String),
    /// The command could not do its work, for these reasons. The exit status is 1.
    Failed(Vec<Message>),
    /// A script has raised an error, of which this is Python's report. The exit status is 1.
    Traceback(String),
    /// A script has asked for this exit status.
    Status(u8),
    /// The reader of standard output has left, as `head` does. That is no error, and the exit status is 0.
    ClosedPipe,
}

impl Failure {
    pub fn usage(text: impl Display) -> Self {
        Self::Usage(text.to_string())
    }

    /// Returns the failure of a command that needs the window, in a build that has none.
    #[cfg(not(feature = "window"))]
    pub fn no_window() -> Self {
        crate::shared::text::msg!("window-not-built").into()
    }

    /// Prints the failure, and returns the exit status.
    pub fn report(self) -> u8 {
        let (text, status) = match self {
            Self::Grammar(help) if !help.use_stderr() => {
                return u8::from(is_write_error(help.print()));
            }
            Self::ClosedPipe => return 0,
            Self::Status(status) => return status,
            Self::Traceback(text) => (text, 1),
            Self::Grammar(error) => (error.render().to_string(), 2),
            Self::Usage(text) => (format!("error: {text}"), 2),
            Self::Failed(causes) => {
                (causes.iter().map(|cause| format!("error: {}\n", translated(cause))).collect(), 1)
            }
        };
        text.lines().for_each(|line| tell(printable(line)));
        status
    }
}

/// Tells whether printing failed for another reason than a closed pipe.
fn is_write_error(printed: io::Result<()>) -> bool {
    printed.is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe)
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Failed(vec![message])
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Message::from(error).into() }
    }
}

pub fn warn(message: &Message) {
    tell(format_args!("warning: {}", translated(message)));
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
