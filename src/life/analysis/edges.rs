//! Steps a shape that lies so near an edge of the world that it may evolve differently than on the plane.
//!
//! The *unfolded* world is the plane tiled with copies of the world, which meet at its joined edges, the
//! *seams*. Nothing lives beyond a dead edge. A copy that is mirrored or rotated runs the mirrored or rotated
//! rule, which is a different rule unless the rule is invariant under that symmetry.

use super::shape::BitShape;
use super::step::ObjectRule;
use crate::life::world::{Rect, Topology};

#[derive(Clone, Copy)]
pub struct EdgeEffects {
    topology: Topology,
    /// Whether the world has a dead edge, or a seam beyond which the rule differs.
    differ_from_plane: bool,
}

impl EdgeEffects {
    pub fn new(topology: Topology, rule: ObjectRule) -> Self {
        let breaks_symmetry = || {
            let mut copies = topology.pieces(topology.extent().grown(1));
            copies.any(|copy| !rule.at(0).is_unchanged_by(copy.to_copy.orientation.into()))
        };
        let seam_changes_rule = topology.size().is_some() && breaks_symmetry();
        Self { topology, differ_from_plane: topology.has_dead_edges() || seam_changes_rule }
    }

    /// Whether cells in `rect` may run differently than on the plane.
    pub fn affect(self, rect: Rect) -> bool {
        self.differ_from_plane && !self.topology.extent().holds(rect)
    }

    /// Returns the area of the next generation of `shape`, if the edges may make a difference to it.
    pub fn affected_area(self, shape: &BitShape) -> Option<Rect> {
        // Most worlds have no such edges, and measuring the shape takes a pass over its rows.
        if !self.differ_from_plane {
            return None;
        }
        Some(shape.rect().grown(1)).filter(|area| self.affect(*area))
    }

    /// Returns how many copies of the world [`Self::step`] must step separately for `shape`. In a tiny world
    /// there are many.
    pub fn copies_under(self, shape: &BitShape) -> u64 {
        self.affected_area(shape).map_or(0, |area| self.topology.copies_under(area) as u64)
    }

    /// Returns the next generation of `shape` in the unfolded world, with the edges taken into account. The
    /// other arguments are those of [`ObjectRule::step`].
    pub fn step(self, rule: ObjectRule, shape: &BitShape, generation: u32) -> BitShape {
        let Some(area) = self.affected_area(shape) else { return rule.step(shape, generation) };
        // In each copy, the cells are mapped into the world's own orientation, stepped there and mapped back.
        let parts: Vec<BitShape> = self
            .topology
            .pieces(area)
            .map(|piece| {
                let needed = shape.clipped(piece.to_copy.rect(piece.rect).grown(1));
                let upright = needed.transformed(piece.to_copy.inverse());
                rule.step(&upright, generation).clipped(piece.rect).transformed(piece.to_copy)
            })
            .collect();
        BitShape::over(area, |start| parts.iter().fold(0, |cells, part| cells | part.row_from(start)))
    }
}
