//! The result of a run. Scripts rely on the JSON fields, so they must not change.

use std::time::Duration;

use serde::Serialize;

use super::census;
use super::until_stable::Outcome;
use crate::cli::bench::rate_text;
use crate::cli::interrupt;
use crate::cli::world::describe;
use crate::life::analysis::CensusReport;
use crate::life::document::{may_count_laps, shorter_object_period};
use crate::life::engine::{Engine, Fault};
use crate::life::world::{Count, Rect, Topology, World, Xy};
use crate::shared::text::{Language, Message, printable};

#[derive(Serialize)]
pub struct Report {
    generation: Count,
    /// The live cells. Under History and Super, those are the ones in odd states.
    population: Count,
    /// The cells that are not in state 0.
    occupied: Count,
    width: Option<i64>,
    height: Option<i64>,
    rule: String,
    edges: &'static str,
    suffix: Option<String>,
    backend: &'static str,
    adapter: String,
    algorithm: &'static str,
    extinct_at: Option<Count>,
    stable_at: Option<Count>,
    period: Option<u64>,
    object_period: Option<u64>,
    bounds: Option<Bounds>,
    /// A tree on a torus may have too many cells to list, and then has no checksum.
    checksum: Option<String>,
    seconds: f64,
    /// This counts the world's whole area, even the settled parts that were skipped. In an endless world it counts the
    /// cells that were computed.
    cell_updates_per_second: f64,
    #[serde(flatten)]
    census: Option<CensusReport>,
    #[serde(skip)]
    topology: Topology,
    /// The cell updates that were really computed. The sentence for people gives only their rate.
    #[serde(skip)]
    computed_updates: u64,
    /// Whether HashLife was in use at the end.
    #[serde(skip)]
    ends_as_tree: bool,
    #[serde(skip)]
    has_not_settled: bool,
    /// Whether the sentence for people gives `object_period` in place of `period`.
    #[serde(skip)]
    tells_object_period: bool,
}

/// The bounding box of the occupied cells. `x` and `y` are its bottom left cell, as `--at` takes it.
#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl Bounds {
    fn of(rect: Rect, topology: Topology) -> Self {
        let Xy { x, y } = topology.xy_of_rect(rect);
        Self { x, y, width: rect.size.width, height: rect.size.height }
    }
}

impl Report {
    /// Describes a run that began at the generation `first` and took `time`.
    pub fn of(engine: &Engine, first: &Count, extinct_at: Option<Count>, time: Duration) -> Self {
        let topology = engine.world().topology;
        let seconds = time.as_secs_f64();
        let cell_updates = match topology.size() {
            Some(size) => size.area() as f64 * engine.generation().saturating_sub(first).to_f64(),
            None => engine.cell_updates() as f64,
        };
        Self {
            generation: engine.generation().clone(),
            population: engine.population(),
            occupied: engine.occupied(),
            width: topology.width(),
            height: topology.height(),
            rule: engine.world().rule.to_string(),
            edges: topology.edges().name(),
            suffix: topology.suffix(),
            backend: engine.backend_in_use().kind(),
            adapter: engine.backend_in_use().name(),
            algorithm: engine.algorithm().name(),
            extinct_at,
            stable_at: None,
            period: None,
            object_period: None,
            bounds: None,
            checksum: None,
            seconds,
            cell_updates_per_second: if seconds > 0.0 { (cell_updates / seconds).min(f64::MAX) } else { 0.0 },
            census: None,
            topology,
            computed_updates: engine.cell_updates(),
            ends_as_tree: engine.tree().is_some(),
            has_not_settled: false,
            tells_object_period: false,
        }
    }

    /// Adds what `--until-stable` found, if it was given.
    pub fn with_settling(self, outcome: Option<&Outcome>, world: &World) -> Self {
        let cycle = outcome.and_then(Outcome::cycle);
        Self {
            stable_at: cycle.map(|cycle| cycle.first_generation.clone()),
            period: cycle.map(|cycle| cycle.period),
            object_period: cycle.map(|cycle| cycle.object_period),
            has_not_settled: matches!(outcome, Some(Outcome::ReachedLimit)),
            tells_object_period: cycle.is_some_and(|cycle| cycle.is_told_by_objects(world)),
            ..self
        }
    }

    /// Takes a census if the report is to list one, or if its JSON needs one for the objects' period.
    pub fn add_objects(
        &mut self,
        engine: &mut Engine,
        lists_census: bool,
        is_json: bool,
    ) -> Result<(), Message> {
        // In a world with joined edges, the period may be the time that ships take to travel around it. A census finds
        // the shorter period of the objects themselves.
        let period_to_shorten =
            self.object_period.filter(|period| is_json && may_count_laps(self.topology, *period));
        let census = match period_to_shorten {
            _ if lists_census => Some(census::take(engine)?),
            // Without room for a census or a copy, the longer period stays. It is still common to all objects.
            Some(_) => census::take(engine).ok(),
            None => None,
        };
        if let (Some(period), Some(census)) = (period_to_shorten, &census)
            && let Ok(Some(shorter)) =
                shorter_object_period(engine, census, period, || !interrupt::requested())
        {
            self.object_period = Some(shorter);
        }
        self.census = census.filter(|_| lists_census).map(CensusReport::of);
        Ok(())
    }

    /// Returns the line about the outcome of `--until-stable`, if there is anything to say.
    fn settling(&self) -> Option<String> {
        let period = if self.tells_object_period { self.object_period } else { self.period };
        let (subject, unchanging) = match self.topology.size() {
            _ if self.tells_object_period => ("set of objects", "is still"),
            Some(_) => ("world", "is still"),
            None => ("population", "stays the same"),
        };
        match period.filter(|_| self.extinct_at.is_none()) {
            Some(1) => Some(format!("Settled: from this generation on the {subject} {unchanging}")),
            Some(period) => {
                let period = Language::English.grouped(period);
                Some(format!("Settled: from this generation on the {subject} has period {period}"))
            }
            None if self.has_not_settled => {
                Some("No cycle was found up to this generation, so it is not known to settle".to_owned())
            }
            None => None,
        }
    }

    /// Returns the JSON object. The bounds and the checksum are computed only here, since they read all cells.
    pub fn json(&mut self, engine: &mut Engine) -> Result<String, Fault> {
        self.bounds = engine.bounds()?.map(|rect| Bounds::of(rect, self.topology));
        self.checksum = match engine.checksum() {
            Err(Fault::TooLargeToFlatten) => None,
            checksum => Some(format!("{:016x}", checksum?)),
        };
        Ok(serde_json::to_string(&self).unwrap_or_default())
    }

    pub fn sentence(&self) -> String {
        let Self { rule, adapter, seconds, .. } = self;
        let generation = Language::English.grouped(&self.generation);
        let population = Language::English.grouped(&self.population);
        let state = if self.extinct_at.is_some() {
            "no cell is alive".to_owned()
        } else if self.occupied != self.population {
            format!("population {population}, occupied {}", Language::English.grouped(&self.occupied))
        } else {
            format!("population {population}")
        };
        let world = describe(self.topology, "with dead edges");
        let mut text = format!("Generation {generation}: {state} ({world}, {})", printable(rule));
        text.extend(self.settling().map(|line| format!("\n{line}")));
        if self.ends_as_tree && *seconds > 0.0 {
            text += &format!("\n{seconds:.3} s with HashLife");
        } else if self.computed_updates > 0 && *seconds > 0.0 {
            let rate = rate_text(self.computed_updates as f64 / seconds);
            text += &format!("\n{seconds:.3} s on {adapter}: {rate} cell updates a second");
        }
        text + &self
            .census
            .as_ref()
            .map_or_else(String::new, |census| format!("\n\n{}", census::Table(census)))
    }
}
