//! The error type of every public function.

use std::{fmt, io};

use crate::life::engine::Fault;
use crate::shared::text::Message;

/// The cause of a failure. It displays as English.
#[derive(Clone, PartialEq)]
pub struct Error(pub(super) Message);

/// A `main` that returns the error prints this form, so it has the English text too.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Error").field(&self.0.to_string()).finish()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}

impl std::error::Error for Error {}

/// An [`Error`] that has been turned into an [`io::Error`] comes back as it was.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|other| Self(other.into()))
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// Converts an engine's fault.
pub(super) fn engine_error(fault: Fault) -> Error {
    Error(fault.into())
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self(crate::life::store::error::StoreError::from(error).message)
    }
}

/// Wraps a caller's reader. If that fails with an [`Error`], the parsers get its [`Message`], so the cause is kept.
pub(super) struct CallersReader<R>(pub R);

impl<R: io::Read> io::Read for CallersReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .map_err(|error| error.downcast().map_or_else(|other| other, |Error(own)| own.into()))
    }
}
