//! Pictures of a tree. A *texel* is a pixel of the picture, and covers 2^level x 2^level cells. A node that is 32 texels
//! wide is drawn once, and its image is copied to wherever the node appears.

use rustc_hash::FxHashMap;

use super::texel::{ColourTexel, NodeImage, StateTexel, Texel};
use crate::life::engine::sample::SampleArea;
use crate::life::world::tree::{Corner, LEAF_LEVEL, Node, Nodes, Summaries, Tree};
use crate::life::world::{CellPos, ColourWeights, PictureKind, Piece, Rule, Topology, Transform};

/// A node with the same centre as the tree, and the distance by which it is moved in a picture.
pub type Placed = (Node, CellPos);

/// Lists the parts of the world that appear in a picture. Each piece's transform only moves it.
pub fn visible_pieces(topology: Topology, area: SampleArea) -> Vec<Piece> {
    let view = area.cells();
    if !topology.has_seams() {
        return vec![Piece { rect: view, to_copy: Transform::IDENTITY }];
    }
    let shows_copies = area.without_excess_copies(topology).repeats;
    let view = if shows_copies { Some(view) } else { view.intersection(topology.extent()) };
    view.into_iter().flat_map(|view| topology.pieces(view)).collect()
}

/// Returns the [layers](crate::life::engine::sample) of a picture of the `placed` nodes. Their squares need not line up
/// with the texels: each square counts for the texel that contains its middle.
pub fn layers(
    tree: &Tree,
    placed: impl IntoIterator<Item = Placed>,
    area: SampleArea,
    rule: &Rule,
) -> Vec<u8> {
    match PictureKind::of(rule, area.level) {
        PictureKind::Density => shades(tree, placed, area),
        PictureKind::MeanColour => {
            let weights = ColourWeights::of(rule);
            tree.with_summaries(|summaries| summaries.colours.weigh_by(&weights));
            ColourTexel::layers(&texels(tree, placed, area, &weights))
        }
        kind => StateTexel::layers(&texels(tree, placed, area, &kind), kind),
    }
}

/// Returns only layer 0 of the same picture.
pub fn shades(tree: &Tree, placed: impl IntoIterator<Item = Placed>, area: SampleArea) -> Vec<u8> {
    texels(tree, placed, area, &())
}

fn texels<T: Texel>(
    tree: &Tree,
    placed: impl IntoIterator<Item = Placed>,
    area: SampleArea,
    recipe: &T::Recipe,
) -> Vec<T> {
    tree.with_summaries(|summaries| {
        let nodes = &tree.nodes;
        let texels = vec![T::default(); area.texel_count()];
        let mut painter = Painter { nodes, summaries, area, recipe, texels, images: FxHashMap::default() };
        for (root, offset) in placed {
            let [left, top] = tree.corner(root.level);
            let corner = [left + i128::from(offset.col), top + i128::from(offset.row)];
            nodes.live_quarters(root, corner).for_each(|(quarter, corner)| painter.draw(quarter, corner));
        }
        painter.texels
    })
}

struct Painter<'a, T: Texel> {
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    area: SampleArea,
    recipe: &'a T::Recipe,
    texels: Vec<T>,
    images: FxHashMap<Node, Box<NodeImage<T>>>,
}

impl<T: Texel> Painter<'_, T> {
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
            draw_node(self.nodes, self.summaries, level, self.recipe, (node, [0, 0]), &mut image);
            image
        });
        for row in rows {
            let line =
                &mut self.texels[row as usize * width as usize..][cols.start as usize..cols.end as usize];
            let drawn = &image[(row - top) as usize][(cols.start - left) as usize..];
            line.iter_mut().zip(drawn).for_each(|(texel, drawn)| *texel = texel.merged(*drawn));
        }
    }
}

/// Draws `node` into `image`. `corner` is the node's position, in cells from the top left of the image.
fn draw_node<T: Texel>(
    nodes: &Nodes,
    summaries: &mut Summaries,
    level: u32,
    recipe: &T::Recipe,
    (node, corner): (Node, Corner),
    image: &mut NodeImage<T>,
) {
    let [left, top] = corner.map(|cells| (cells >> level) as usize);
    if node.level <= level {
        image[top][left] = T::of_node(nodes, summaries, node, level, recipe);
    } else if node.level > LEAF_LEVEL {
        nodes
            .live_quarters(node, corner)
            .for_each(|quarter| draw_node(nodes, summaries, level, recipe, quarter, image));
    } else {
        T::draw_leaf(nodes, node.id, level, recipe, &mut image[top..], left);
    }
}
