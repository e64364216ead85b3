//! `--census`: the objects at the end of a run, as a table or as JSON fields.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::cli::census_table::write_table;
use crate::cli::interrupt;
use crate::cli::progress::ProgressBar;
use crate::life::analysis::{Census, Place};
use crate::life::document::snapshot_cells;
use crate::life::engine::Engine;
use crate::life::world::Xy;
use crate::shared::text::{Language, Message, msg};

#[derive(Serialize)]
pub struct Report {
    census: Vec<Row>,
    active_cells: u64,
    unidentified_cells: u64,
    #[serde(skip)]
    object_count: u64,
}

#[derive(Serialize)]
struct Row {
    /// This is `None` in the one row that counts the active and unidentified groups of cells.
    apgcode: Option<String>,
    name: Option<&'static str>,
    count: u64,
    /// A live cell of one object of this kind.
    at: Position,
}

#[derive(Serialize)]
struct Position {
    x: i64,
    y: i64,
}

pub fn take(engine: &mut Engine) -> Result<Census, Message> {
    let bar = Mutex::new(ProgressBar::new("Counting"));
    let should_continue = |share: f32| {
        bar.lock().unwrap_or_else(PoisonError::into_inner).show(share.into(), String::new);
        !interrupt::requested()
    };
    snapshot_cells::census_of_world(engine, &should_continue)?.ok_or_else(|| msg!("run-census-interrupted"))
}

impl Report {
    pub fn of(census: Census) -> Self {
        let object_count = census.object_count();
        let Census { world, entries, active, unidentified, .. } = census;
        let position = |place: &Place| {
            let Xy { x, y } = world.topology.to_xy(place.cell);
            Position { x, y }
        };
        let objects = entries.iter().map(|entry| Row {
            apgcode: Some(entry.object.apgcode.clone()),
            name: entry.object.name,
            count: entry.count,
            at: position(&entry.places[0]),
        });
        let count = active.groups + unidentified.groups;
        let rest = unidentified.places.first().or(active.places.first());
        let rest = rest.map(|place| Row { apgcode: None, name: None, count, at: position(place) });
        let mut rows: Vec<_> = objects.chain(rest).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.count));
        Self {
            census: rows,
            active_cells: active.cells,
            unidentified_cells: unidentified.cells,
            object_count,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grouped = |count: u64| Language::English.grouped(count);
        let objects = || self.census.iter().filter_map(|row| Some((row, row.apgcode.as_deref()?)));
        let mut table = vec![["Count", "Name", "One is at", "apgcode"].map(String::from)];
        for (Row { count, name, at, .. }, apgcode) in objects() {
            let position = format!("{},{}", at.x, at.y);
            table.push([grouped(*count), name.unwrap_or_default().into(), position, apgcode.into()]);
        }
        write_table(out, &table)?;
        let total = grouped(self.object_count);
        let kinds = grouped(objects().count() as u64);
        let active = grouped(self.active_cells);
        let unidentified = grouped(self.unidentified_cells);
        write!(
            out,
            "Objects: {total}. Kinds: {kinds}. Cells still active: {active}. Cells not identified: {unidentified}."
        )
    }
}
