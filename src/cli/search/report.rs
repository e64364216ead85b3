//! The results of a search, as a table or as JSON.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use crate::cli::Failure;
use crate::cli::census_table::write_table;
use crate::life::soup_search::codes::{self, Category};
use crate::life::soup_search::{Haul, SearchWork};
use crate::shared::text::{Language, Message, msg, printable_json};

#[derive(Serialize)]
pub struct Report<'a> {
    rule: String,
    symmetry: String,
    root: &'a str,
    soups: u64,
    objects: u64,
    /// These two are of this run alone, and are 0 for a merge.
    seconds: f64,
    soups_per_second: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    gpu: Option<CardShares>,
    census: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct CardShares {
    /// The soups that the card started.
    soups: u64,
    /// The share of them that the CPU had to run again.
    cpu_share: f64,
    /// The share whose ash had something that the card did not know yet, and which the CPU therefore named.
    named_share: f64,
}

#[derive(Serialize)]
struct Row<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    count: u64,
    samples: &'a [String],
}

impl<'a> Report<'a> {
    pub fn of_merge(haul: &'a Haul) -> Self {
        let rows = haul.tally.commonest_first().into_iter().map(|(apgcode, sightings)| Row {
            apgcode,
            name: codes::name(apgcode),
            count: sightings.count,
            samples: &sightings.samples,
        });
        Self {
            rule: haul.rule.to_string(),
            symmetry: haul.symmetry.to_string(),
            root: haul.root(),
            soups: haul.tally.soups,
            objects: haul.tally.objects(),
            seconds: 0.0,
            soups_per_second: 0.0,
            gpu: None,
            census: rows.collect(),
        }
    }

    pub fn of_search(haul: &'a Haul, new_soups: u64, time: Duration, work: SearchWork) -> Self {
        let seconds = time.as_secs_f64();
        let gpu = (work.on_card > 0).then(|| CardShares {
            soups: work.on_card,
            cpu_share: work.handed_over as f64 / work.on_card as f64,
            named_share: work.sent_for_naming as f64 / work.on_card as f64,
        });
        Self { seconds, soups_per_second: new_soups as f64 / seconds.max(1e-9), gpu, ..Self::of_merge(haul) }
    }

    pub fn print(&self, as_json: bool) -> Result<(), Failure> {
        let text = if as_json {
            printable_json(&serde_json::to_string(self).map_err(io::Error::from)?)
        } else {
            self.to_string()
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    /// Returns a warning if any soup could not be decided.
    pub fn undecided(&self) -> Option<Message> {
        let rows = || self.census.iter().filter(|row| codes::category(row.apgcode) == Category::Undecided);
        let count: u64 = rows().map(|row| row.count).sum();
        let codes = rows().map(|row| row.apgcode).collect::<Vec<_>>().join(", ");
        (count > 0).then(|| msg!("search-undecided", count = count, codes = codes))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grouped = |count: u64| Language::English.grouped(count);
        let mut table = vec![["Count", "Name", "First soup", "apgcode"].map(String::from)];
        for Row { apgcode, name, count, samples } in &self.census {
            let first_soup = samples.first().cloned().unwrap_or_default();
            table.push([grouped(*count), name.unwrap_or_default().into(), first_soup, (*apgcode).into()]);
        }
        write_table(out, &table)?;
        for row in self.census.iter().filter(|row| codes::category(row.apgcode) == Category::Undecided) {
            writeln!(out, "Not decided, {}: {}", row.apgcode, row.samples.join(" "))?;
        }
        let Self { rule, symmetry, .. } = self;
        let [soups, objects, kinds] = [self.soups, self.objects, self.census.len() as u64].map(grouped);
        write!(out, "{rule}/{symmetry}. Soups: {soups}. Objects: {objects}. Kinds: {kinds}.")?;
        if self.seconds > 0.0 {
            write!(out, " Soups a second: {}.", grouped(self.soups_per_second.round() as u64))?;
        }
        if let Some(CardShares { soups, cpu_share, .. }) = self.gpu {
            write!(
                out,
                " On the GPU: {}, of which {:.2}% needed the CPU.",
                grouped(soups),
                100.0 * cpu_share
            )?;
        }
        Ok(())
    }
}
