//! Why an engine could not do something.

use crate::life::world::tree::TreeFault;
use crate::shared::gpu::DeviceFault;
use crate::shared::memory::Shortage;
use crate::shared::text::{Message, msg};

/// After any fault but [`Self::Device`], the engine still has its last complete generation, and can be read and saved.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The graphics device has failed, and the cells on it are lost.
    Device(DeviceFault),
    /// The cells do not fit on the adapter of this name. The CPU may still have room for them.
    GpuFull { adapter: String },
    /// The driver refuses a shader that the world needs, or every kernel that it compiles computes wrong cells.
    NoWorkingKernel { cause: Message },
    /// The cells, or the work on them, do not fit in the budget of memory.
    MemoryFull(Shortage),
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

impl From<Shortage> for Fault {
    fn from(shortage: Shortage) -> Self {
        Self::MemoryFull(shortage)
    }
}

impl From<TreeFault> for Fault {
    fn from(fault: TreeFault) -> Self {
        match fault {
            TreeFault::PastLimit => Self::PastLimit,
            TreeFault::TooLargeToFlatten => Self::TooLargeToFlatten,
            TreeFault::MemoryFull(shortage) => Self::MemoryFull(shortage),
        }
    }
}

impl From<Fault> for Message {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Device(fault) => fault.into(),
            Fault::GpuFull { adapter } => msg!("world-too-large-for-gpu", adapter = adapter),
            Fault::NoWorkingKernel { cause } => cause,
            Fault::MemoryFull(shortage) => shortage.into(),
            Fault::PastLimit => TreeFault::PastLimit.into(),
            Fault::TooLargeToFlatten => TreeFault::TooLargeToFlatten.into(),
            Fault::Refused(cause) => cause,
        }
    }
}
