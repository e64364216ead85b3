//! Why a store failed, for the code that must choose between waiting, going round it and giving up.

use std::io;

use rusqlite::ErrorCode;

use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Another program has the database for now.
    Locked,
    DiskFull,
    /// The database is damaged, another program's or a later release's. Waiting will not help.
    Unusable,
    Other,
}

#[derive(Debug)]
pub struct Fault {
    pub cause: Cause,
    pub message: Message,
}

impl Fault {
    pub fn unusable(message: Message) -> Self {
        Self { cause: Cause::Unusable, message }
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        let (cause, message) = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                (Cause::Locked, msg!("database-locked"))
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                (Cause::Unusable, msg!("database-damaged"))
            }
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                (Cause::Other, msg!("io-denied"))
            }
            Some(ErrorCode::DiskFull) => (Cause::DiskFull, msg!("io-full")),
            _ => (Cause::Other, msg!("io-other", cause = error.to_string())),
        };
        Self { cause, message }
    }
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self { cause: Cause::Other, message }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Message::from(error).into()
    }
}

impl From<Fault> for Message {
    fn from(fault: Fault) -> Self {
        fault.message
    }
}
