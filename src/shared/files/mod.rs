//! Where the program's own files are kept, and writing any file so that a failure loses nothing.

mod atomic;
mod data_dir;
pub mod partial;

pub use atomic::{AtomicFile, sync_folder, write_atomically};
pub use data_dir::data_dir;
