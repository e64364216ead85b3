//! Conversions between [`Message`] and `io::Error`. A message survives the trip through a reader or a writer, and
//! common I/O errors get translated texts.

use std::io::{self, ErrorKind};

use super::{Message, msg};

impl From<Message> for io::Error {
    fn from(message: Message) -> Self {
        Self::other(message)
    }
}

impl From<io::Error> for Message {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            ErrorKind::NotFound => msg!("io-not-found"),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => msg!("io-denied"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => msg!("io-full"),
            ErrorKind::IsADirectory => msg!("io-folder"),
            ErrorKind::NotADirectory => msg!("io-not-folder"),
            ErrorKind::UnexpectedEof => msg!("io-cut-short"),
            _ => msg!("io-other", cause = error.to_string()),
        })
    }
}
