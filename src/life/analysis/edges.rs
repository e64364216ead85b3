//! Stepping a shape where the edges of a world make a difference to it.
//!
//! Beyond a dead edge nothing lives. Beyond a mirrored or turned seam, the unfolded world runs the mirrored or
//! turned rule, which is another one unless the rule has that symmetry.

use super::shape::Shape;
use super::step::ObjectRule;
use crate::life::world::{Rect, Topology};

#[derive(Clone, Copy)]
pub struct Edges {
    topology: Topology,
    make_a_difference: bool,
}

impl Edges {
    pub fn new(topology: Topology, rule: ObjectRule) -> Self {
        let breaks_symmetry = || {
            let mut copies = topology.pieces(topology.extent().grown(1));
            copies.any(|copy| !rule.at(0).is_unchanged_by(copy.to_copy.orientation.into()))
        };
        let seam_changes_rule = topology.size().is_some() && breaks_symmetry();
        Self { topology, make_a_difference: topology.has_dead_edges() || seam_changes_rule }
    }

    /// Whether cells in `rect` may run differently than on the plane.
    pub fn affect(self, rect: Rect) -> bool {
        self.make_a_difference && !self.topology.extent().holds(rect)
    }

    /// How many copies of the world [`Self::step`] has to step apart for `shape`. In a tiny world they are many.
    pub fn copies_under(self, shape: &Shape) -> u64 {
        let area = shape.rect().grown(1);
        if self.affect(area) { self.topology.copies_under(area) as u64 } else { 0 }
    }

    /// What really follows `shape` in the unfolded world. The other arguments are those of [`ObjectRule::step`].
    pub fn step(self, rule: ObjectRule, shape: &Shape, generation: u32) -> Shape {
        let area = shape.rect().grown(1);
        if !self.affect(area) {
            return rule.step(shape, generation);
        }
        let parts: Vec<Shape> = self
            .topology
            .pieces(area)
            .map(|piece| {
                let needed = shape.clipped(piece.to_copy.rect(piece.rect).grown(1));
                let upright = needed.transformed(piece.to_copy.inverse());
                rule.step(&upright, generation).clipped(piece.rect).transformed(piece.to_copy)
            })
            .collect();
        Shape::over(area, |start| parts.iter().fold(0, |cells, part| cells | part.line(start)))
    }
}
