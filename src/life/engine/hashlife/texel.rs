//! What a picture of a tree holds for each *texel*, which covers 2^level x 2^level cells: a shade under a rule of two
//! states, and otherwise a [`StateTexel`] or a [`ColourTexel`]. [The picture's layers](crate::life::engine::sample) define
//! shades.

use crate::life::engine::sample::{colour_layers, mean_age, shade};
use crate::life::world::tree::{Id, LEAF_SIDE, Leaf, Node, Nodes, Summaries};
use crate::life::world::{
    ColourSum, ColourWeights, MOST_PLANES, PictureKind, Salience, for_each_occupied_state, state_with,
};

/// The texels of one node, row by row. A node that is less than 32 texels wide fills only the top left.
pub type NodeImage<T> = [[T; LEAF_SIDE]; LEAF_SIDE];

pub trait Texel: Copy + Default {
    /// What says how the states of the cells are summed up.
    type Recipe;

    /// Returns the texel of a node that is no larger than a texel.
    fn of_node(
        nodes: &Nodes,
        summaries: &mut Summaries,
        node: Node,
        level: u32,
        recipe: &Self::Recipe,
    ) -> Self;

    /// Draws a leaf that is larger than a texel into empty `lines`, from their column `left`.
    fn draw_leaf(
        nodes: &Nodes,
        id: Id,
        level: u32,
        recipe: &Self::Recipe,
        lines: &mut [[Self; LEAF_SIDE]],
        left: usize,
    );

    /// Returns the texel that has the cells of both.
    fn merged(self, other: Self) -> Self;
}

impl Texel for u8 {
    type Recipe = ();

    fn of_node(nodes: &Nodes, summaries: &mut Summaries, node: Node, level: u32, _: &()) -> Self {
        shade_of_many(summaries.of(nodes, node).population, level)
    }

    fn draw_leaf(nodes: &Nodes, id: Id, level: u32, _: &(), lines: &mut [[Self; LEAF_SIDE]], left: usize) {
        let leaf = nodes.leaf(id);
        for_each_square(leaf, level, |square| {
            lines[square.row][left + square.col] = shade(square.population(leaf), level);
        });
    }

    fn merged(self, other: Self) -> Self {
        self.saturating_add(other)
    }
}

/// A texel's part in every layer that a picture may have.
#[derive(Clone, Copy, Default)]
pub struct StateTexel {
    /// The shades of the cells that are not in state 0, and of those that count as alive.
    occupied: u8,
    alive: u8,
    mean_age: u8,
    salience: Salience,
}

impl StateTexel {
    pub fn layers(texels: &[Self], kind: PictureKind) -> Vec<u8> {
        let mut layers: Vec<_> = texels.iter().map(|texel| texel.occupied).collect();
        if kind.shows_marks() {
            layers.extend(texels.iter().map(|texel| texel.alive));
            layers.extend(texels.iter().map(|texel| state_with(texel.salience)));
        } else {
            layers.extend(texels.iter().map(|texel| texel.mean_age));
        }
        layers
    }
}

impl Texel for StateTexel {
    type Recipe = PictureKind;

    fn of_node(
        nodes: &Nodes,
        summaries: &mut Summaries,
        node: Node,
        level: u32,
        &kind: &PictureKind,
    ) -> Self {
        let count = summaries.of(nodes, node).population;
        let states = summaries.states.of(nodes, node);
        let dead = if kind.keeps_history() { states.in_even_states } else { 0 };
        Self {
            occupied: shade_of_many(count, level),
            alive: shade_of_many(count - dead, level),
            mean_age: mean_age_under(kind, (states.sum_of_ages / count as f64) as f32, 1),
            salience: states.salience(kind),
        }
    }

    fn draw_leaf(
        nodes: &Nodes,
        id: Id,
        level: u32,
        &kind: &PictureKind,
        lines: &mut [[Self; LEAF_SIDE]],
        left: usize,
    ) {
        let stack = nodes.stack(id);
        let planes = stack.0.map(|plane| nodes.leaf(plane));
        let digits = &planes[1..kind.counted_planes()];
        for_each_square(planes[0], level, |square| {
            let count = square.population(planes[0]);
            // If the picture shows marks, there is one digit, so this is the number of cells in even states.
            let ages = digits.iter().rfold(0, |sum, digit| 2 * sum + square.population(digit));
            lines[square.row][left + square.col] = Self {
                occupied: shade(count, level),
                alive: shade(if kind.keeps_history() { count - ages } else { count }, level),
                mean_age: mean_age_under(kind, ages as f32, count),
                salience: kind.salience_of_cells(count > ages, ages > 0, 0),
            };
        });
        if kind.shows_marks() && stack.height() > 2 {
            let words: [[u64; LEAF_SIDE / 2]; MOST_PLANES] = planes.map(|plane| bytemuck::cast(plane.0));
            kind.for_each_mark(&words[..stack.height()], |salience, cells| {
                for_each_square(&Leaf(bytemuck::cast(*cells)), level, |square| {
                    let texel = &mut lines[square.row][left + square.col];
                    texel.salience = texel.salience.max(salience);
                });
            });
        }
    }

    fn merged(self, other: Self) -> Self {
        if self.occupied == 0 {
            return other;
        }
        let weighted_age = |texel: Self| u32::from(texel.mean_age) * u32::from(texel.occupied);
        let weights = u32::from(self.occupied) + u32::from(other.occupied);
        Self {
            occupied: self.occupied.saturating_add(other.occupied),
            alive: self.alive.saturating_add(other.alive),
            mean_age: ((weighted_age(self) + weighted_age(other)) / weights) as u8,
            salience: self.salience.max(other.salience),
        }
    }
}

/// A texel of a picture of mean colours, which is at least two cells wide.
#[derive(Clone, Copy, Default)]
pub struct ColourTexel {
    occupied: u8,
    colour: [u8; 3],
}

impl ColourTexel {
    pub fn layers(texels: &[Self]) -> Vec<u8> {
        let colours: Vec<_> = texels.iter().map(|texel| texel.colour).collect();
        texels.iter().map(|texel| texel.occupied).chain(colour_layers(&colours)).collect()
    }
}

impl Texel for ColourTexel {
    type Recipe = ColourWeights;

    fn of_node(nodes: &Nodes, summaries: &mut Summaries, node: Node, level: u32, _: &ColourWeights) -> Self {
        Self {
            occupied: shade_of_many(summaries.of(nodes, node).population, level),
            colour: summaries.colours.of(nodes, node).mean(),
        }
    }

    fn draw_leaf(
        nodes: &Nodes,
        id: Id,
        level: u32,
        weights: &ColourWeights,
        lines: &mut [[Self; LEAF_SIDE]],
        left: usize,
    ) {
        let stack = nodes.stack(id);
        let words: [[u64; LEAF_SIDE / 2]; MOST_PLANES] =
            stack.0.map(|plane| bytemuck::cast(nodes.leaf(plane).0));
        let mut sums = [[ColourSum::default(); LEAF_SIDE / 2]; LEAF_SIDE / 2];
        for_each_occupied_state(&words[..stack.height().max(1)], &mut |state, cells| {
            let cells = Leaf(bytemuck::cast(*cells));
            for_each_square(&cells, level, |square| {
                sums[square.row][square.col] +=
                    weights.of_state(state).times(square.population(&cells) as f32);
            });
        });
        let occupied = nodes.leaf(stack.0[0]);
        for_each_square(occupied, level, |square| {
            lines[square.row][left + square.col] = Self {
                occupied: shade(square.population(occupied), level),
                colour: sums[square.row][square.col].mean(),
            };
        });
    }

    fn merged(self, other: Self) -> Self {
        if self.occupied == 0 {
            return other;
        }
        let mut sum = ColourSum::of(self.colour).times(self.occupied.into());
        sum += ColourSum::of(other.colour).times(other.occupied.into());
        Self { occupied: self.occupied.saturating_add(other.occupied), colour: sum.mean() }
    }
}

/// Returns the shade of `count` cells in a texel of any `level`.
fn shade_of_many(count: u128, level: u32) -> u8 {
    (count as f64 / 4f64.powi(level as i32) * 255.0).ceil() as u8
}

fn mean_age_under(kind: PictureKind, sum: f32, count: u32) -> u8 {
    if let PictureKind::MeanAge { last_age } = kind { mean_age(sum, count as f32, last_age) } else { 0 }
}

/// The cells of a leaf under one texel.
#[derive(Clone, Copy)]
struct Square {
    /// The position in the leaf, in texels.
    col: usize,
    row: usize,
    side: usize,
    /// The square's columns in a row of the leaf.
    mask: u32,
}

impl Square {
    fn population(self, leaf: &Leaf) -> u32 {
        leaf.0[self.row * self.side..][..self.side].iter().map(|row| (row & self.mask).count_ones()).sum()
    }
}

/// Calls `visit` with each square in which `leaf` has a cell.
fn for_each_square(leaf: &Leaf, level: u32, mut visit: impl FnMut(Square)) {
    let side = 1 << level;
    for (row, rows) in leaf.0.chunks(side).enumerate() {
        let mut live = rows.iter().fold(0, |all, row| all | row);
        while live != 0 {
            let col = live.trailing_zeros() as usize >> level;
            let mask = (u32::MAX >> (LEAF_SIDE - side)) << (col << level);
            visit(Square { col, row, side, mask });
            live &= !mask;
        }
    }
}
