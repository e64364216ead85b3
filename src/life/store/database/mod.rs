//! The SQLite store. Each save is a row of the table `saves`, and its snapshot is cut into rows of `pieces`.
//! A save is written in one transaction.
//!
//! The rollback journal is used rather than WAL, which cannot be read in a read-only folder and would write a huge save
//! twice. Before a write, an existing file must prove to be a Lifefield database and pass a quick check for damage.

mod connection;
mod disk_space;
mod pieces;
mod queries;

pub use connection::Database;
#[cfg(feature = "window")]
pub use connection::has_tables;
