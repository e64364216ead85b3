//! `--census`: the objects at the end of a run, and their table.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::cli::census_table::write_table;
use crate::cli::interrupt;
use crate::cli::progress::ProgressBar;
use crate::life::analysis::{Census, CensusReport, CensusRow};
use crate::life::document::snapshot_cells;
use crate::life::engine::Engine;
use crate::shared::text::{Language, Message, msg};

/// Displays a report as a table.
pub struct Table<'a>(pub &'a CensusReport);

pub fn take(engine: &mut Engine) -> Result<Census, Message> {
    let bar = Mutex::new(ProgressBar::new("Counting"));
    let should_continue = |share: f32| {
        bar.lock().unwrap_or_else(PoisonError::into_inner).show(share.into(), String::new);
        !interrupt::requested()
    };
    snapshot_cells::census_of_world(engine, &should_continue)?.ok_or_else(|| msg!("run-census-interrupted"))
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(report) = self;
        let grouped = |count: u64| Language::English.grouped(count);
        let objects = || report.census.iter().filter_map(|row| Some((row, row.apgcode.as_deref()?)));
        let mut table = vec![["Count", "Name", "One is at", "apgcode"].map(String::from)];
        for (CensusRow { count, name, at, .. }, apgcode) in objects() {
            let position = format!("{},{}", at.x, at.y);
            table.push([grouped(*count), name.unwrap_or_default().into(), position, apgcode.into()]);
        }
        write_table(out, &table)?;
        let total = grouped(report.object_count);
        let kinds = grouped(objects().count() as u64);
        let active = grouped(report.active_cells);
        let unidentified = grouped(report.unidentified_cells);
        write!(
            out,
            "Objects: {total}. Kinds: {kinds}. Cells still active: {active}. Cells not identified: {unidentified}."
        )
    }
}
