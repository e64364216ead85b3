//! Pictures of a tree. A *texel* is a pixel of the picture, and covers 2^level x 2^level cells. Its *shade* is the
//! fraction of those cells that are alive, from 0 to 255. A node that is 32 texels wide is shaded once, and its
//! image is copied to wherever the node appears.

use rustc_hash::FxHashMap;

use crate::life::engine::sample::SampleArea;
use crate::life::world::tree::{Corner, LEAF_LEVEL, LEAF_SIDE, Node, Nodes, Summaries, Tree};
use crate::life::world::{CellPos, Piece, Topology, Transform};

/// The texels of one node, row by row. A node that is less than 32 texels wide fills only the top left.
type NodeImage = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// A node with the same centre as the tree, and the distance by which it is moved in a picture.
pub type Placed = (Node, CellPos);

/// Lists the parts of the world that appear in a picture. Each piece's transform only moves it.
pub fn visible_pieces(topology: Topology, area: SampleArea) -> Vec<Piece> {
    let view = area.cells();
    if !topology.has_seams() {
        return vec![Piece { rect: view, to_copy: Transform::IDENTITY }];
    }
    let shows_copies = area.repeats && topology.copies_under(view) <= SampleArea::MAX_COPIES;
    let view = if shows_copies { Some(view) } else { view.intersection(topology.extent()) };
    view.into_iter().flat_map(|view| topology.pieces(view)).collect()
}

/// Returns the texels of the `placed` nodes. Their squares need not line up with the texels: each square counts for
/// the texel that contains its middle.
pub fn shades(tree: &Tree, placed: impl IntoIterator<Item = Placed>, area: SampleArea) -> Vec<u8> {
    tree.with_summaries(|summaries| {
        let nodes = &tree.nodes;
        let texels = vec![0; area.texel_count()];
        let mut painter = Painter { nodes, summaries, area, texels, images: FxHashMap::default() };
        for (root, offset) in placed {
            let [left, top] = tree.corner(root.level);
            let corner = [left + i128::from(offset.col), top + i128::from(offset.row)];
            nodes.live_quarters(root, corner).for_each(|(quarter, corner)| painter.draw(quarter, corner));
        }
        painter.texels
    })
}

struct Painter<'a> {
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    area: SampleArea,
    texels: Vec<u8>,
    images: FxHashMap<Node, Box<NodeImage>>,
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
        let image = self.images.entry(node).or_insert_with(|| {
            let mut image = Box::default();
            shade_node(self.nodes, self.summaries, level, (node, [0, 0]), &mut image);
            image
        });
        for row in rows {
            let line =
                &mut self.texels[row as usize * width as usize..][cols.start as usize..cols.end as usize];
            let shades = &image[(row - top) as usize][(cols.start - left) as usize..];
            line.iter_mut().zip(shades).for_each(|(texel, shade)| *texel = texel.saturating_add(*shade));
        }
    }
}

/// Draws `node` into `image`. `corner` is the node's position, in cells from the top left of the image.
fn shade_node(
    nodes: &Nodes,
    summaries: &mut Summaries,
    level: u32,
    (node, corner): (Node, Corner),
    image: &mut NodeImage,
) {
    let [left, top] = corner.map(|cells| (cells >> level) as usize);
    if node.level <= level {
        let fraction = summaries.of(nodes, node).population as f64 / 4f64.powi(level as i32);
        image[top][left] = (fraction * 255.0).ceil() as u8;
    } else if node.level > LEAF_LEVEL {
        nodes
            .live_quarters(node, corner)
            .for_each(|quarter| shade_node(nodes, summaries, level, quarter, image));
    } else {
        let side = 1 << level;
        for (rows, line) in nodes.leaf(node.id).0.chunks(side).zip(&mut image[top..]) {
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
