//! A small grey picture of an area of any size, for thumbnails and animations. It costs by the pixel and
//! by the live block, or for a tree by the pixel alone.

use crate::life::world::tree::{Corner, LEAF_LEVEL, Leaf, Node, Nodes, Summaries, Tree};
use crate::life::world::{
    BLOCK_SIDE, Cells, Content, Rect, Size, Spot, Supply, Topology, Transform, low_bits,
};
use crate::shared::text::Message;

/// A tree with no more blocks is counted exactly, as its cells would be.
const MAX_EXACT_BLOCKS: u64 = 1 << 16;
const BLOCKS_MOVED_AT_ONCE: usize = 1024;

/// Counts the live cells under each pixel, a strip at a time.
pub struct Shades {
    /// A pixel covers a square of 2^`shift` cells a side.
    shift: u32,
    size: Size,
    counts: Vec<f64>,
}

impl Shades {
    /// An empty picture of `area` cells, with at most `longest_side` pixels a side.
    pub fn new(area: Size, longest_side: u32) -> Self {
        let [width, height] = [area.width, area.height].map(|side| side as u64);
        let scale = width.max(height).div_ceil(longest_side.into()).next_power_of_two();
        let size = Size { width: width.div_ceil(scale) as i64, height: height.div_ceil(scale) as i64 };
        Self { shift: scale.ilog2(), size, counts: vec![0.0; size.area() as usize] }
    }

    /// Of the part of `content` in `area`.
    pub fn of_content(content: &Content, area: Rect, longest_side: u32) -> Self {
        let mut shades = Self::new(area.size, longest_side);
        match content {
            Content::Cells(cells) if area == cells.rect() && area.top_left() == Spot::ORIGIN => {
                shades.add(cells)
            }
            Content::Cells(cells) => {
                shades.add_moved(cells, area, Transform::moving(-area.col, -area.row), area.size)
            }
            Content::Tree { tree, area: whole } => shades.add_tree(tree, area.moved(whole.col, whole.row)),
        }
        shades
    }

    /// Of what shows in `area`, which may lie across seams.
    pub fn of(
        topology: Topology,
        area: Rect,
        longest_side: u32,
        supply: &mut Supply,
    ) -> Result<Self, Message> {
        let mut shades = Self::new(area.size, longest_side);
        if let Some(tree) = supply.tree {
            shades.add_tree(tree, area);
            return Ok(shades);
        }
        (supply.strips)(&mut |strip| {
            for piece in topology.pieces_once(area) {
                shades.add_moved(strip, piece.rect, piece.to_copy.moved(-area.col, -area.row), area.size);
            }
            Ok(())
        })?;
        Ok(shades)
    }

    /// Counts the `part` of `cells`, which `to_area` takes into an area of `size`. What a block has outside the part
    /// lands outside the area, and is dropped.
    fn add_moved(&mut self, cells: &Cells, part: Rect, to_area: Transform, size: Size) {
        let mut blocks = cells.blocks_under(part).peekable();
        while blocks.peek().is_some() {
            let mut shown = Cells::new(size);
            for (at, block) in blocks.by_ref().take(BLOCKS_MOVED_AT_ONCE) {
                shown.overlay_transformed(block, at.top_left(), to_area);
            }
            self.add(&shown);
        }
    }

    /// Counts `cells`, which lie inside the area and are counted from its top left.
    pub fn add(&mut self, cells: &Cells) {
        let step = self.scale().min(BLOCK_SIDE);
        let mask = low_bits(step);
        for (at, block) in cells.blocks() {
            let corner = at.top_left();
            for (&word, row) in block.iter().zip(corner.row..) {
                let mut index = ((row >> self.shift) * self.size.width + (corner.col >> self.shift)) as usize;
                let mut rest = word;
                while rest != 0 {
                    self.counts[index] += f64::from((rest & mask).count_ones());
                    (rest, index) = (rest.unbounded_shr(step as u32), index + 1);
                }
            }
        }
    }

    fn add_tree(&mut self, tree: &Tree, area: Rect) {
        let sample_level = if tree.block_count() <= MAX_EXACT_BLOCKS { 0 } else { self.shift };
        tree.with_summaries(|summaries| {
            let mut painter = TreePainter { shades: self, nodes: &tree.nodes, summaries, area, sample_level };
            painter.add(tree.root(), tree.corner(tree.root().level));
        });
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells along the side of a pixel.
    pub fn scale(&self) -> i64 {
        1 << self.shift
    }

    /// A byte a pixel, row by row: 0 is empty and 255 full. A lone cell is bright enough to see.
    pub fn levels(&self) -> Vec<u8> {
        let area = self.scale() as f32 * self.scale() as f32;
        let level =
            |count: f64| if count == 0.0 { 0 } else { (80.0 + 175.0 * (count as f32 / area).sqrt()) as u8 };
        self.counts.iter().copied().map(level).collect()
    }
}

struct TreePainter<'a> {
    shades: &'a mut Shades,
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    area: Rect,
    /// Nodes need not line up with the pixels. One of this level counts for the pixel nearest its middle.
    sample_level: u32,
}

impl TreePainter<'_> {
    fn add(&mut self, node: Node, corner: Corner) {
        let summary = Some(self.summaries.of(self.nodes, node)).filter(|summary| summary.population > 0);
        let Some((summary, live)) = summary.map(|summary| (summary, summary.rect(corner))) else { return };
        let Some(seen) = live.intersection(self.area) else { return };
        let is_in_one_pixel = seen == live && self.index(live.top_left()) == self.index(live.bottom_right());
        if is_in_one_pixel || node.level <= self.sample_level {
            let nearest = |start: i128, first: i64, last: i64| {
                (start + node.side() / 2).clamp(first.into(), last.into()) as i64
            };
            let (first, last) = (seen.top_left(), seen.bottom_right());
            let index = self.index(Spot {
                col: nearest(corner[0], first.col, last.col),
                row: nearest(corner[1], first.row, last.row),
            });
            self.shades.counts[index] += summary.population as f64;
        } else if node.level == LEAF_LEVEL {
            let [col, row] = corner.map(|start| start as i64);
            self.add_leaf(self.nodes.leaf(node.id), Spot { col, row }, seen);
        } else {
            self.nodes.live_quarters(node, corner).for_each(|(quarter, corner)| self.add(quarter, corner));
        }
    }

    /// Counts the part `seen`, a column of pixels at a time.
    fn add_leaf(&mut self, leaf: &Leaf, corner: Spot, seen: Rect) {
        let (mut col, scale) = (seen.col, self.shades.scale());
        while col < seen.right() {
            let width = (scale - ((col - self.area.col) & (scale - 1))).min(seen.right() - col);
            let mask = (low_bits(width) << (col - corner.col)) as u32;
            for row in seen.row..seen.bottom() {
                let index = self.index(Spot { col, row });
                self.shades.counts[index] +=
                    f64::from((leaf.0[(row - corner.row) as usize] & mask).count_ones());
            }
            col += width;
        }
    }

    /// Of the pixel over a cell of the area.
    fn index(&self, spot: Spot) -> usize {
        let [col, row] =
            [spot.col - self.area.col, spot.row - self.area.row].map(|cells| cells >> self.shades.shift);
        (row * self.shades.size.width + col) as usize
    }
}
