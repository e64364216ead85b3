//! The soup search on a graphics card. Its kernels are in `shaders/search/`.
//!
//! The card runs a *batch* of soups, thousands at a time, each in a *slot*. A round is eight passes, in which a thread
//! steps each awake tile, and five small kernels that take away escaped gliders, count the soups that have fallen asleep
//! and start new ones. The host only supplies hashes. A soup ends in one of three ways:
//!
//! - If every group of its ash is in the *shape table*, the card counts them.
//! - If any is new, or its soups are still wanted as samples, the card *sends* all its groups for the host to name. The
//!   host adds them to the table for later batches.
//! - If it does not fall asleep in time or in the space of its slot, the card *hands it over*, and the CPU runs it from
//!   the start.

mod buffers;
mod card_run;
mod kernels;
mod searcher;
mod shape_table;
mod sizes;

#[cfg(test)]
pub use kernels::sample_of_kernels;
pub use searcher::GpuSearcher;
