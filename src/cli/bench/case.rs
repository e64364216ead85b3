//! One case of the benchmark: a named piece of work, and the cases that it is compared with.

use super::measurement::{CaseResult, PreparedCase};
use crate::shared::text::Message;

pub struct BenchCase {
    pub name: String,
    /// The names of the cases that this one is compared with. Its own name and unknown names are ignored.
    baselines: Vec<String>,
    /// Sets the case up. It is called only when needed, since a case may hold gigabytes.
    prepare: Box<dyn Fn() -> Result<PreparedCase, Message>>,
}

impl BenchCase {
    pub fn new(
        name: String,
        baselines: &[&str],
        prepare: impl Fn() -> Result<PreparedCase, Message> + 'static,
    ) -> Self {
        let baselines = baselines.iter().map(|name| (*name).to_owned()).collect();
        Self { name, baselines, prepare: Box::new(prepare) }
    }

    /// Times this case against those of its baselines that are among `cases`. A baseline that cannot be set up
    /// beside it, for instance for lack of memory, gives no ratio.
    pub fn measure(&self, cases: &[BenchCase]) -> Result<CaseResult, Message> {
        let prepared = (self.prepare)()?;
        let baselines = cases
            .iter()
            .filter(|case| self.baselines.contains(&case.name) && case.name != self.name)
            .filter_map(|case| Some((case.name.clone(), (case.prepare)().ok()?)))
            .collect();
        prepared.measure(baselines)
    }
}
