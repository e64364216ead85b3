//! Why an engine could not do something.

use crate::gpu::DeviceFault;
use crate::life::MAX_COORDINATE;
use crate::life::tree::{PastLimit, TooLargeToFlatten};
use crate::text::{Message, bytes, msg};

/// After any but [`Self::Device`] the engine is whole at its last generation, and can be read and saved.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The cells are gone with the device.
    Device(DeviceFault),
    /// The CPU may have room for what the adapter of this name has not.
    CardFull { adapter: String },
    /// The driver refuses a program that the world needs, or gets the cells of every kernel wrong.
    NoRightKernel { cause: Message },
    /// In bytes, for the whole world.
    MemoryFull { needed: u64, available: u64 },
    /// Cells would pass the limit of coordinates on an endless side.
    PastLimit,
    /// The pattern is a tree with too many blocks to list, or to put into tiles.
    TooLargeToFlatten,
    /// No engine can run such a world.
    Refused(Message),
}

impl From<DeviceFault> for Fault {
    fn from(fault: DeviceFault) -> Self {
        Self::Device(fault)
    }
}

impl From<PastLimit> for Fault {
    fn from(_: PastLimit) -> Self {
        Self::PastLimit
    }
}

impl From<TooLargeToFlatten> for Fault {
    fn from(_: TooLargeToFlatten) -> Self {
        Self::TooLargeToFlatten
    }
}

impl From<Fault> for Message {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Device(fault) => fault.into(),
            Fault::CardFull { adapter } => msg!("world-too-large-for-gpu", adapter = adapter),
            Fault::NoRightKernel { cause } => cause,
            Fault::MemoryFull { needed, available } => {
                msg!("world-too-large", needed = bytes(needed), available = bytes(available))
            }
            Fault::PastLimit => msg!("world-past-limit", limit = MAX_COORDINATE),
            Fault::TooLargeToFlatten => TooLargeToFlatten.into(),
            Fault::Refused(cause) => cause,
        }
    }
}
