//! [`World`]: a topology together with a rule.

use super::rule::Rule;
use super::topology::{Edges, Topology};
use super::transform::Orientation;
use crate::shared::text::{Message, msg};

/// Everything that defines a world, apart from its cells and its generation. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub topology: Topology,
    pub rule: Rule,
}

impl World {
    /// Returns a world of the same shape under another rule.
    pub fn with_rule(&self, rule: impl Into<Rule>) -> Self {
        Self { topology: self.topology, rule: rule.into() }
    }

    /// Returns a world of another shape under the same rule.
    pub fn with_topology(&self, topology: Topology) -> Self {
        Self { topology, rule: self.rule.clone() }
    }

    /// Fails if the rule cannot run, would fill endless space, or does not suit the edges.
    pub fn check(&self) -> Result<(), Message> {
        self.rule.table().map_or(Ok(()), |table| table.check())?;
        if self.rule.fills_empty_space() && self.topology.size().is_none() {
            return Err(msg!("world-b0-endless", rule = self.rule.to_string()));
        }
        let edges = self.topology.edges();
        if self.rule.range_rule().is_some() && !matches!(edges, Edges::Plane | Edges::Torus | Edges::Dead) {
            return Err(msg!("range-rule-edges", edges = edges.name()));
        }
        Ok(())
    }

    /// A world with joined edges is treated as surrounded by copies of itself. Tells whether those copies evolve as the
    /// world does. A mirrored or turned copy does so only if the rule has that symmetry.
    pub fn has_consistent_copies(&self) -> bool {
        let with_neighbours = self.topology.extent().grown(self.rule.reach());
        let mut orientations = self.topology.pieces(with_neighbours).map(|piece| piece.to_copy.orientation);
        orientations.all(|turn| turn == Orientation::UPRIGHT || self.rule.is_unchanged_by(turn.into()))
    }
}
