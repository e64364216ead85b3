//! Pictures of a tree. A node that is 32 texels wide is shaded once, and copied to wherever it appears.

use rustc_hash::FxHashMap;

use crate::life::engine::sample::SampleArea;
use crate::life::world::tree::{Corner, LEAF_LEVEL, LEAF_SIDE, Node, Nodes, Summaries, Tree};

/// The texels of one node, row by row. A node that is less than 32 texels wide fills only the top left.
type Stamp = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// Returns the texels of `root`, which is an inner node with the same centre as the tree. Its squares need not line up
/// with the texels: each square counts for the texel that contains its middle.
pub fn shades(tree: &Tree, root: Node, area: SampleArea) -> Vec<u8> {
    tree.with_summaries(|summaries| {
        let nodes = &tree.nodes;
        let texels = vec![0; area.texel_count()];
        let mut painter = Painter { nodes, summaries, area, texels, stamps: FxHashMap::default() };
        let quarters = nodes.live_quarters(root, tree.corner(root.level));
        quarters.for_each(|(quarter, corner)| painter.draw(quarter, corner));
        painter.texels
    })
}

struct Painter<'a> {
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    area: SampleArea,
    texels: Vec<u8>,
    stamps: FxHashMap<Node, Box<Stamp>>,
}

impl Painter<'_> {
    fn draw(&mut self, node: Node, corner: Corner) {
        let SampleArea { level, col, row, width, height, .. } = self.area;
        let side = (node.side() >> level).max(1);
        let half_square = (1 << level.min(node.level)) / 2;
        let left = ((corner[0] + half_square) >> level) - i128::from(col);
        let top = ((corner[1] + half_square) >> level) - i128::from(row);
        let cols = left.max(0)..(left + side).min(width.into());
        let rows = top.max(0)..(top + side).min(height.into());
        if cols.is_empty() || rows.is_empty() {
            return;
        }
        if node.level > level + LEAF_LEVEL {
            return self
                .nodes
                .live_quarters(node, corner)
                .for_each(|(quarter, corner)| self.draw(quarter, corner));
        }
        let stamp = self.stamps.entry(node).or_insert_with(|| {
            let mut stamp = Box::default();
            shade(self.nodes, self.summaries, level, (node, [0, 0]), &mut stamp);
            stamp
        });
        for row in rows {
            let line =
                &mut self.texels[row as usize * width as usize..][cols.start as usize..cols.end as usize];
            let shades = &stamp[(row - top) as usize][(cols.start - left) as usize..];
            line.iter_mut().zip(shades).for_each(|(texel, shade)| *texel = texel.saturating_add(*shade));
        }
    }
}

/// Draws `node` into `stamp`. `corner` is the node's place, in cells from the top left of the stamp.
fn shade(
    nodes: &Nodes,
    summaries: &mut Summaries,
    level: u32,
    (node, corner): (Node, Corner),
    stamp: &mut Stamp,
) {
    let [left, top] = corner.map(|cells| (cells >> level) as usize);
    if node.level <= level {
        let share = summaries.of(nodes, node).population as f64 / 4f64.powi(level as i32);
        stamp[top][left] = (share * 255.0).ceil() as u8;
    } else if node.level > LEAF_LEVEL {
        nodes.live_quarters(node, corner).for_each(|quarter| shade(nodes, summaries, level, quarter, stamp));
    } else {
        let side = 1 << level;
        for (rows, line) in nodes.leaf(node.id).0.chunks(side).zip(&mut stamp[top..]) {
            // Only the squares with a live cell are visited.
            let mut live = rows.iter().fold(0, |all, row| all | row);
            while live != 0 {
                let square = live.trailing_zeros() >> level;
                let mask = (u32::MAX >> (LEAF_SIDE - side)) << (square << level);
                let count: u32 = rows.iter().map(|row| (row & mask).count_ones()).sum();
                line[left + square as usize] = (count * 255).div_ceil(1 << (2 * level)) as u8;
                live &= !mask;
            }
        }
    }
}
