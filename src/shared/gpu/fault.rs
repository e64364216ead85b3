//! The ways in which a graphics device fails.

use crate::shared::text::{Message, msg};

/// After any of these faults the device must be replaced, and all data on it is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceFault {
    Lost,
    /// The device did not finish its work in time. Any further wait for it may never return.
    TimedOut,
    OutOfMemory,
    /// The device rejected a command, for the given reason.
    Refused(String),
}

impl From<wgpu::Error> for DeviceFault {
    fn from(error: wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::OutOfMemory,
            other => Self::Refused(one_line(&other)),
        }
    }
}

pub(super) fn one_line(error: &wgpu::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl From<DeviceFault> for Message {
    fn from(fault: DeviceFault) -> Self {
        match fault {
            DeviceFault::Lost => msg!("gpu-lost"),
            DeviceFault::TimedOut => msg!("gpu-timed-out"),
            DeviceFault::OutOfMemory => msg!("gpu-out-of-memory"),
            DeviceFault::Refused(cause) => msg!("gpu-fault", cause = cause),
        }
    }
}
