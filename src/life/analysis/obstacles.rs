//! Steps a shape that lies so near an *obstacle* that it may evolve differently than in empty space. The obstacles are
//! the edges of the world and the *fixed* cells: the walls of History and Super, and Investigator's states from 2 up.
//!
//! The *unfolded* world is the plane tiled with copies of the world, which meet at its joined edges, the
//! *seams*. Nothing lives beyond a dead edge. A copy that is mirrored or rotated runs the mirrored or rotated
//! rule, which is a different rule unless the rule is invariant under that symmetry.

use super::bit_grid::BitGrid;
use super::object_rule::ObjectRule;
use super::shape::BitShape;
use crate::life::world::{Rect, Topology};

/// The overhead of stepping the part of a shape that lies in one copy of the world, in rows stepped.
const ROWS_PER_COPY: u64 = 64;
/// The same where there are fixed cells, around which the cells are stepped one at a time.
const ROWS_PER_COPY_WITH_FIXED_CELLS: u64 = 256;

#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    topology: Topology,
    /// Whether the world has a dead edge, or a seam beyond which the rule differs.
    edges_matter: bool,
    fixed: Option<&'a BitGrid>,
}

impl<'a> Obstacles<'a> {
    pub fn new(topology: Topology, rule: &ObjectRule, fixed: Option<&'a BitGrid>) -> Self {
        let breaks_symmetry = || {
            let mut copies = topology.pieces(topology.extent().grown(1));
            copies.any(|copy| !rule.is_unchanged_by(copy.to_copy.orientation.into()))
        };
        let seam_changes_rule = topology.size().is_some() && breaks_symmetry();
        Self { topology, edges_matter: topology.has_dead_edges() || seam_changes_rule, fixed }
    }

    /// Whether cells in `rect` may run differently than in empty space.
    pub fn affect(self, rect: Rect) -> bool {
        self.edges_affect(rect) || self.fixed.is_some_and(|fixed| fixed.has_cells_in(rect.grown(1)))
    }

    pub fn edges_affect(self, rect: Rect) -> bool {
        self.edges_matter && !self.topology.extent().holds(rect)
    }

    /// Whether `shape`, which is in generation 0, runs differently than in empty space within so many `generations`.
    pub fn disturb(self, rule: &ObjectRule, shape: &BitShape, generations: u32) -> bool {
        let mut now = shape.clone();
        (0..generations).any(|generation| {
            let with_obstacles = self.step(rule, &now, generation);
            now = rule.step(&now, generation);
            now != with_obstacles
        })
    }

    /// Returns the area of the next generation of `shape`, if the obstacles may make a difference to it.
    pub fn affected_area(self, shape: &BitShape) -> Option<Rect> {
        // Most worlds have no obstacles, and measuring the shape takes a pass over its rows.
        if !self.edges_matter && self.fixed.is_none() {
            return None;
        }
        Some(shape.rect().grown(1)).filter(|area| self.affect(*area))
    }

    /// Returns the work of [`Self::step`], in rows of two-state cells stepped. Each copy of the world under `shape` is
    /// stepped separately, and in a tiny world there are many.
    pub fn cost_of_step(self, rule: &ObjectRule, shape: &BitShape) -> u64 {
        let rows = rule.cost_of_step(shape);
        let copies = self.affected_area(shape).map_or(0, |area| self.topology.copies_under(area) as u64);
        let overhead = if self.fixed.is_some() { ROWS_PER_COPY_WITH_FIXED_CELLS } else { ROWS_PER_COPY };
        rows + copies * (rows + overhead)
    }

    /// Returns the next generation of `shape` in the unfolded world, with the obstacles taken into account. The
    /// other arguments are those of [`ObjectRule::step`].
    pub fn step(self, rule: &ObjectRule, shape: &BitShape, generation: u32) -> BitShape {
        let Some(area) = self.affected_area(shape) else { return rule.step(shape, generation) };
        let fixed = self.fixed.map_or(BitShape::EMPTY, |fixed| fixed.shape(area.grown(1)));
        // In each copy, the cells are mapped into the world's own orientation, stepped there and mapped back.
        let parts: Vec<BitShape> = self
            .topology
            .pieces(area)
            .map(|piece| {
                let needed = piece.to_copy.rect(piece.rect).grown(1);
                let upright = |shape: &BitShape| shape.clipped(needed).transformed(piece.to_copy.inverse());
                let next = rule.step_near(&upright(shape), &upright(&fixed), generation);
                next.clipped(piece.rect).transformed(piece.to_copy)
            })
            .collect();
        let whole =
            BitShape::over(area, |start| parts.iter().fold(0, |cells, part| cells | part.row_from(start)));
        whole.with_ages_of(&parts.iter().collect::<Vec<_>>())
    }
}
