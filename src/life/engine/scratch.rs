//! Running a pattern by itself, away from any world.

use super::{Algorithm, Backend, BackendChoice, Engine, Fault};
use crate::life::world::{Rule, Size, Topology, World};

impl Engine {
    /// An empty world on one core, for a pattern of `size` at (0, 0). It is the plane, unless the rule would fill that.
    pub fn apart(rule: Rule, size: Size) -> Result<Self, Fault> {
        let topology =
            if rule.fills_empty_space() { Topology::with_dead_edges(size) } else { Topology::PLANE };
        let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).map_err(Fault::Refused)?;
        Self::new(World { topology, rule }, &backend)
    }

    /// An empty world that has tiles on one core, which suits a few cells that are read after each step.
    pub fn on_one_core(world: World) -> Result<Self, Fault> {
        let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).map_err(Fault::Refused)?;
        Self::new(world, &Backend { algorithm: Some(Algorithm::Tiles), ..backend })
    }
}
