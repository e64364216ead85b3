//! Engines for small side jobs, such as previewing a paste. They use one core of the CPU.

use super::backend::Backend;
use super::fault::Fault;
use super::state::Engine;
use super::stepper::Algorithm;
use crate::life::world::{Rule, Size, Topology, World};

impl Engine {
    /// Makes an empty world for running a pattern of `size` at (0, 0) by itself. That world is the plane, unless the
    /// rule would fill the plane.
    pub fn scratch_for_pattern(rule: &Rule, size: Size) -> Result<Self, Fault> {
        let topology =
            if rule.fills_empty_space() { Topology::with_dead_edges(size) } else { Topology::PLANE };
        Self::new(&World { topology, rule: rule.clone() }, &Backend::one_core().map_err(Fault::Refused)?)
    }

    /// Makes an empty world that always uses tiles, which suits a few cells that are read after each step.
    pub fn scratch(world: &World) -> Result<Self, Fault> {
        let backend = Backend::one_core().map_err(Fault::Refused)?;
        Self::new(world, &Backend { algorithm: Some(Algorithm::Tiles), ..backend })
    }
}
