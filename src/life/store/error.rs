//! The error of a store. Its cause lets the caller choose between retrying, using the other store and giving
//! up.

use std::io;

use rusqlite::ErrorCode;

use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorCause {
    /// Another program holds the database's lock.
    Locked,
    DiskFull,
    /// The database is damaged, belongs to another program or has a newer version. Retrying will not help.
    Unusable,
    Other,
}

#[derive(Debug)]
pub struct StoreError {
    pub cause: ErrorCause,
    pub message: Message,
}

impl StoreError {
    pub fn unusable(message: Message) -> Self {
        Self { cause: ErrorCause::Unusable, message }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        let (cause, message) = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                (ErrorCause::Locked, msg!("database-locked"))
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                (ErrorCause::Unusable, msg!("database-damaged"))
            }
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                (ErrorCause::Other, msg!("io-denied"))
            }
            Some(ErrorCode::DiskFull) => (ErrorCause::DiskFull, msg!("io-full")),
            _ => (ErrorCause::Other, msg!("io-other", cause = error.to_string())),
        };
        Self { cause, message }
    }
}

impl From<Message> for StoreError {
    fn from(message: Message) -> Self {
        Self { cause: ErrorCause::Other, message }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Message::from(error).into()
    }
}

impl From<StoreError> for Message {
    fn from(error: StoreError) -> Self {
        error.message
    }
}
