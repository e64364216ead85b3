//! [`World`]: a topology together with a rule.

use super::geometry::{CellPos, Rect};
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

    /// Returns where to put a pattern that is meant for `rect`, and whose corner was at `from`. Among triangles that may
    /// be a cell further, if there is room, so that the pattern runs as before.
    pub fn landing_place(&self, from: CellPos, rect: Rect) -> Rect {
        let suits = |place: &Rect| {
            self.rule.is_unchanged_by_move(place.col - from.col, place.row - from.row)
                && (*place == rect || self.topology.extent().holds(*place))
        };
        let places = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]].map(|[cols, rows]| rect.moved(cols, rows));
        places.into_iter().find(suits).unwrap_or(rect)
    }

    /// A world with joined edges is treated as surrounded by copies of itself. Tells whether those copies evolve as the
    /// world does. A mirrored or turned copy does so only if the rule has that symmetry.
    pub fn has_consistent_copies(&self) -> bool {
        let with_neighbours = self.topology.extent().grown(self.rule.reach());
        let mut orientations = self.topology.pieces(with_neighbours).map(|piece| piece.to_copy.orientation);
        orientations.all(|turn| turn == Orientation::UPRIGHT || self.rule.is_unchanged_by(turn.into()))
    }
}
