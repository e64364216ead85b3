//! The location of the program's data folder, and writing any file so that a failure leaves the old one
//! intact.

mod atomic;
mod data_dir;
pub mod partial;

pub use atomic::{AtomicFile, sync_folder, write_atomically};
pub use data_dir::data_dir;
