//! The result of a run. The JSON fields are a promise to scripts.

use std::time::Duration;

use serde::Serialize;

use crate::cli::bench::rate_text;
use crate::engine::Engine;
use crate::text::Language;

#[derive(Serialize)]
pub struct Report {
    generation: u64,
    population: u64,
    width: u32,
    height: u32,
    rule: String,
    edges: String,
    backend: &'static str,
    adapter: String,
    extinct_at: Option<u64>,
    checksum: String,
    seconds: f64,
    /// Of the whole area, sleeping or not.
    cell_updates_per_second: f64,
}

impl Report {
    pub fn of(engine: &Engine, generations: u64, time: Duration) -> Self {
        let (world, seconds) = (engine.world(), time.as_secs_f64());
        Self {
            generation: engine.generation(),
            population: engine.population(),
            width: world.size.width,
            height: world.size.height,
            rule: world.rule.to_string(),
            edges: world.edges.to_string(),
            backend: engine.backend().kind(),
            adapter: engine.backend().name(),
            extinct_at: engine.is_extinct().then(|| engine.generation()),
            checksum: String::new(),
            seconds,
            cell_updates_per_second: if seconds > 0.0 {
                world.size.area() as f64 * generations as f64 / seconds
            } else {
                0.0
            },
        }
    }

    pub fn json(self, checksum: u64) -> String {
        serde_json::to_string(&Self { checksum: format!("{checksum:016x}"), ..self }).unwrap_or_default()
    }

    pub fn sentence(&self) -> String {
        let Self { width, height, rule, adapter, seconds, .. } = self;
        let [generation, population] =
            [self.generation, self.population].map(|count| Language::English.grouped(count));
        let state = if self.extinct_at.is_some() {
            "no cell is alive".to_owned()
        } else {
            format!("population {population}")
        };
        let edges = if self.edges == "torus" { "torus" } else { "with dead edges" };
        let mut text = format!("Generation {generation}: {state} ({width}x{height} {edges}, {rule})");
        if self.cell_updates_per_second > 0.0 {
            let rate = rate_text(self.cell_updates_per_second);
            text += &format!("\n{seconds:.3} s on {adapter}: {rate} cell updates a second");
        }
        text
    }
}
