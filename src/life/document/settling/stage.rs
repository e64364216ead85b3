//! The values that the stages of a search for settling return. A world has *settled* once its cells repeat,
//! or it consists of objects that never interact again.

use crate::life::world::{Count, World};

/// What a stage of the search needs next.
pub enum StageStep<T> {
    /// The stage must be called again when the world is at this generation, which may be the current one.
    Visit(Count),
    Done(T),
}

/// When a world settled, and how it repeats from then on.
#[derive(Clone, Debug, PartialEq)]
pub struct SettledCycle {
    pub first_generation: Count,
    /// The period of the cells or, in an endless world, of the population. An endless world keeps the period of its
    /// cells if that is longer than `PopulationScan::LONGEST_PERIOD`.
    pub period: u64,
    /// After this many generations every object is in the same phase again. If a ship travels around the
    /// world, this may be the time of a whole lap; `shorter_object_period` corrects that.
    pub object_period: u64,
}

impl SettledCycle {
    /// Whether the user should be told the objects' period rather than the population's. Under a rule file, signals
    /// often run on cells that are always occupied, so the population says little.
    pub fn is_told_by_objects(&self, world: &World) -> bool {
        let rule = &world.rule;
        let is_endless = world.topology.size().is_none();
        is_endless && rule.file().is_some() && rule.has_distinct_states() && self.object_period > self.period
    }
}
