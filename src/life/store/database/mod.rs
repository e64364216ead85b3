//! The SQLite store: each save is a snapshot cut into pieces, written in one transaction.
//!
//! The rollback journal is used rather than WAL, which cannot be read in a read-only folder and
//! would write a huge save twice. Nothing is written before the file is known to be ours and sound.

mod connection;
mod disk_space;
mod pieces;
mod queries;

pub use connection::Database;
