//! A haul: the results of a search, together with which soups they are of. `docs/soup-search.md` describes the file.

mod model;
mod read;
mod write;

pub use model::Haul;
