//! A density map is a small picture of an area of any size, for thumbnails and animations. Each pixel has a brightness
//! and a state. The time to make one depends on the number of pixels and of live blocks, or for a large tree on the
//! pixels alone.
//!
//! A *block* is 64 x 64 cells, and a *strip* is some complete rows of blocks. A [`Tree`] is a quadtree, in which a
//! node of level n is 2^n cells a side.

use rustc_hash::FxHashMap;

use crate::life::world::tree::{Corner, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Nodes, Summaries, Tree};
use crate::life::world::{
    BLOCK_SIDE, Block, BlockPos, CellPos, CellSource, Cells, ColourSum, ColourWeights, Content, PictureKind,
    Rect, Rule, Salience, Size, Transform, World, for_each_occupied_state, low_bits, state_with,
};
use crate::shared::text::Message;

/// A tree with at most this many blocks is counted exactly. In a larger one, a cell may be counted in a
/// neighbouring pixel.
const MAX_EXACT_BLOCKS: u64 = 1 << 16;
/// The most blocks that are copied at a time, which bounds the memory for the copy.
const BLOCKS_MOVED_AT_ONCE: usize = 1024;

/// The brightness of a pixel with a live cell is between this and 255.
const MIN_BRIGHTNESS: f32 = 80.0;

/// What the cells under each pixel add up to. Cells can be added a strip at a time.
pub struct DensityMap {
    /// A pixel covers a square of 2^`shift` cells a side.
    shift: u32,
    size: Size,
    kind: PictureKind,
    /// The cells that are not in state 0.
    counts: Vec<f64>,
    /// The sum of the ages in the [counted planes](PictureKind::counted_planes), and the salience of the marks. Both are
    /// empty under a rule of two states.
    ages: Vec<f64>,
    marks: Vec<Salience>,
    /// These take the place of the ages and the marks in a picture of mean colours, and are otherwise empty.
    colours: Vec<ColourSum>,
    weights: ColourWeights,
}

/// What a bit of a block or a leaf means.
#[derive(Clone, Copy)]
enum Bits {
    Plane(usize),
    Mark(Salience),
    Colour(ColourSum),
}

impl DensityMap {
    /// The brightness of a pixel that has only dead states, such as the envelope of History.
    pub const DEAD_LEVEL: u8 = 40;

    /// Makes an empty map for `area` cells under `rule`, with at most `longest_side` pixels a side.
    pub fn new(area: Size, rule: &Rule, longest_side: u32) -> Self {
        let [width, height] = [area.width, area.height].map(|side| side as u64);
        let scale = width.max(height).div_ceil(longest_side.into()).next_power_of_two();
        let size = Size { width: width.div_ceil(scale) as i64, height: height.div_ceil(scale) as i64 };
        let kind = PictureKind::of(rule, scale.ilog2());
        let pixels = size.area() as usize;
        let with_colours = if kind == PictureKind::MeanColour { pixels } else { 0 };
        let with_states = if kind == PictureKind::Density { 0 } else { pixels - with_colours };
        Self {
            shift: scale.ilog2(),
            size,
            kind,
            counts: vec![0.0; pixels],
            ages: vec![0.0; with_states],
            marks: vec![0; with_states],
            colours: vec![ColourSum::default(); with_colours],
            weights: ColourWeights::of(rule),
        }
    }

    /// Makes the map of the part of `content` that lies in `area`.
    pub fn of_content(content: &Content, rule: &Rule, area: Rect, longest_side: u32) -> Self {
        let mut map = Self::new(area.size, rule, longest_side);
        match content {
            Content::Cells(cells) if area == cells.rect() && area.top_left() == CellPos::ORIGIN => {
                map.add(cells)
            }
            Content::Cells(cells) => {
                map.add_moved(cells, area, Transform::moving(-area.col, -area.row), area.size)
            }
            Content::Tree { tree, area: whole } => map.add_tree(tree, area.moved(whole.col, whole.row)),
        }
        map
    }

    /// Makes the map of `area` in a world. The area may cross the world's joined edges.
    pub fn of(
        World { topology, rule }: &World,
        area: Rect,
        longest_side: u32,
        cell_source: &mut CellSource,
    ) -> Result<Self, Message> {
        let mut map = Self::new(area.size, rule, longest_side);
        if let Some(tree) = cell_source.tree {
            for piece in topology.pieces_once(area) {
                let CellPos { col, row } = piece.to_copy.origin;
                map.add_tree(tree, area.moved(-col, -row));
            }
            return Ok(map);
        }
        (cell_source.strips)(&mut |strip| {
            for piece in topology.pieces_once(area) {
                map.add_moved(strip, piece.rect, piece.to_copy.moved(-area.col, -area.row), area.size);
            }
            Ok(())
        })?;
        Ok(map)
    }

    /// Counts the `part` of `cells`, which `to_area` transforms into the map's area of `size` cells. Any
    /// cells of a block that are outside the part land outside the area, and are dropped.
    fn add_moved(&mut self, cells: &Cells, part: Rect, to_area: Transform, size: Size) {
        let mut blocks = cells.blocks_under(part).peekable();
        while blocks.peek().is_some() {
            let mut shown = Cells::new(size);
            for (at, block) in blocks.by_ref().take(BLOCKS_MOVED_AT_ONCE) {
                shown.overlay_transformed(block, at.top_left(), to_area);
                for (index, plane) in cells.planes().enumerate().skip(1) {
                    shown.plane_mut(index).overlay_transformed(plane.block(at), at.top_left(), to_area);
                }
            }
            self.add(&shown);
        }
    }

    /// Counts `cells`, which must lie inside the area, with (0, 0) at its top left.
    pub fn add(&mut self, cells: &Cells) {
        let kind = self.kind;
        for (index, plane) in cells.planes().take(kind.counted_planes()).enumerate() {
            plane.blocks().for_each(|(at, block)| self.add_block(at, block, Bits::Plane(index)));
        }
        let planes = cells.planes().count();
        if kind.shows_marks() && planes > 2 {
            for (at, _) in cells.blocks() {
                kind.for_each_mark(&cells.planes_in(at)[..planes], |salience, block| {
                    self.add_block(at, block, Bits::Mark(salience));
                });
            }
        } else if kind == PictureKind::MeanColour {
            for (at, _) in cells.blocks() {
                for_each_occupied_state(&cells.planes_in(at)[..planes], &mut |state, block| {
                    self.add_block(at, block, Bits::Colour(self.weights.of_state(state)));
                });
            }
        }
    }

    #[inline(always)]
    fn add_block(&mut self, at: BlockPos, block: &Block, bits: Bits) {
        // Each 64-bit word of a block is one row of cells, and is counted `step` cells at a time.
        let step = self.scale().min(BLOCK_SIDE);
        let mask = low_bits(step);
        let corner = at.top_left();
        for (&word, row) in block.iter().zip(corner.row..) {
            let mut index = ((row >> self.shift) * self.size.width + (corner.col >> self.shift)) as usize;
            let mut rest = word;
            while rest != 0 {
                self.add_to_pixel(index, (rest & mask).count_ones(), bits);
                rest = rest.unbounded_shr(step as u32);
                index += 1;
            }
        }
    }

    #[inline(always)]
    fn add_to_pixel(&mut self, index: usize, count: u32, bits: Bits) {
        match bits {
            Bits::Plane(0) => self.counts[index] += f64::from(count),
            Bits::Plane(plane) => self.ages[index] += f64::from(count << (plane - 1)),
            Bits::Mark(salience) if count > 0 => self.marks[index] = salience.max(self.marks[index]),
            Bits::Mark(_) => {}
            Bits::Colour(colour) => self.colours[index] += colour.times(count as f32),
        }
    }

    fn add_tree(&mut self, tree: &Tree, area: Rect) {
        let sample_level = if tree.block_count() <= MAX_EXACT_BLOCKS { 0 } else { self.shift };
        tree.with_summaries(|summaries| {
            if self.kind == PictureKind::MeanColour {
                summaries.colours.weigh_by(&self.weights);
            }
            let mut painter = TreePainter { map: self, nodes: &tree.nodes, summaries, area, sample_level };
            painter.add(tree.root(), tree.corner(tree.root().level));
        });
    }

    /// Returns the size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the number of cells along the side of a pixel.
    pub fn scale(&self) -> i64 {
        1 << self.shift
    }

    /// Returns the brightness of each pixel, row by row, from 0 for empty to 255 for full of live cells. A single cell
    /// is bright enough to see.
    pub fn levels(&self) -> Vec<u8> {
        let area = self.scale() as f32 * self.scale() as f32;
        let level = |(index, &count): (usize, &f64)| {
            let alive = if self.kind.keeps_history() { count - self.ages[index] } else { count };
            if alive > 0.0 {
                (MIN_BRIGHTNESS + (255.0 - MIN_BRIGHTNESS) * (alive as f32 / area).sqrt()) as u8
            } else if count > 0.0 {
                Self::DEAD_LEVEL
            } else {
                0
            }
        };
        self.counts.iter().enumerate().map(level).collect()
    }

    /// Returns the state that stands for the cells of each pixel, row by row. See [`PictureKind`]. In place of a mean
    /// colour it gives the state whose colour is nearest.
    pub fn states(&self) -> Vec<u8> {
        let mut nearest = FxHashMap::default();
        let state = |(index, &count): (usize, &f64)| match self.kind {
            _ if count == 0.0 => 0,
            PictureKind::Density => 1,
            PictureKind::MeanColour => *nearest
                .entry(self.colours[index].mean())
                .or_insert_with_key(|mean| self.weights.nearest_state(*mean)),
            PictureKind::MeanAge { .. } => (1.0 + self.ages[index] / count).round() as u8,
            PictureKind::SalientState { .. } => {
                let even = self.ages[index];
                state_with(self.kind.salience_of_cells(count > even, even > 0.0, self.marks[index]))
            }
        };
        self.counts.iter().enumerate().map(state).collect()
    }
}

/// Adds the cells of a tree to a map, visiting no more nodes than the map's resolution needs.
struct TreePainter<'a> {
    map: &'a mut DensityMap,
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    area: Rect,
    /// Nodes of this level are not split further, and 0 makes the count exact. They need not line up with the pixels,
    /// so each counts for the pixel nearest its middle.
    sample_level: u32,
}

impl TreePainter<'_> {
    fn add(&mut self, node: Node, corner: Corner) {
        let summary = self.summaries.of(self.nodes, node);
        if summary.population == 0 {
            return;
        }
        let live = summary.rect(corner);
        let Some(visible) = live.intersection(self.area) else { return };
        let is_in_one_pixel =
            visible == live && self.pixel_index(live.top_left()) == self.pixel_index(live.bottom_right());
        if is_in_one_pixel || node.level <= self.sample_level {
            let nearest = |start: i128, first: i64, last: i64| {
                (start + node.side() / 2).clamp(first.into(), last.into()) as i64
            };
            let first = visible.top_left();
            let last = visible.bottom_right();
            let index = self.pixel_index(CellPos {
                col: nearest(corner[0], first.col, last.col),
                row: nearest(corner[1], first.row, last.row),
            });
            self.map.counts[index] += summary.population as f64;
            self.add_states(node, index);
        } else if node.level == LEAF_LEVEL {
            let [col, row] = corner.map(|start| start as i64);
            self.add_leaf(node.id, CellPos { col, row }, visible);
        } else {
            self.nodes.live_quarters(node, corner).for_each(|(quarter, corner)| self.add(quarter, corner));
        }
    }

    /// Adds the states of a whole node to one pixel.
    fn add_states(&mut self, node: Node, index: usize) {
        let kind = self.map.kind;
        if kind == PictureKind::MeanColour {
            self.map.colours[index] += self.summaries.colours.of(self.nodes, node);
        } else if kind != PictureKind::Density {
            let states = self.summaries.states.of(self.nodes, node);
            self.map.ages[index] +=
                if kind.shows_marks() { states.in_even_states as f64 } else { states.sum_of_ages };
            self.map.marks[index] = states.salience(kind).max(self.map.marks[index]);
        }
    }

    /// Counts the part `visible` of a leaf whose top left is `corner`.
    fn add_leaf(&mut self, id: Id, corner: CellPos, visible: Rect) {
        let kind = self.map.kind;
        for (index, plane) in self.nodes.planes(id).take(kind.counted_planes()).enumerate() {
            self.add_bits(plane, Bits::Plane(index), corner, visible);
        }
        let nodes = self.nodes;
        let planes = || -> Vec<[u64; LEAF_SIDE / 2]> {
            nodes.planes(id).map(|plane| bytemuck::cast(plane.0)).collect()
        };
        if kind.shows_marks() && nodes.planes(id).count() > 2 {
            kind.for_each_mark(&planes(), |salience, cells| {
                self.add_bits(&Leaf(bytemuck::cast(*cells)), Bits::Mark(salience), corner, visible);
            });
        } else if kind == PictureKind::MeanColour {
            for_each_occupied_state(&planes(), &mut |state, cells| {
                let colour = Bits::Colour(self.map.weights.of_state(state));
                self.add_bits(&Leaf(bytemuck::cast(*cells)), colour, corner, visible);
            });
        }
    }

    /// Counts one bit for each cell of a leaf, a column of pixels at a time.
    fn add_bits(&mut self, leaf: &Leaf, bits: Bits, corner: CellPos, visible: Rect) {
        let scale = self.map.scale();
        let mut col = visible.col;
        while col < visible.right() {
            let offset_in_pixel = (col - self.area.col) & (scale - 1);
            let width = (scale - offset_in_pixel).min(visible.right() - col);
            let mask = (low_bits(width) << (col - corner.col)) as u32;
            for row in visible.row..visible.bottom() {
                let index = self.pixel_index(CellPos { col, row });
                self.map.add_to_pixel(index, (leaf.0[(row - corner.row) as usize] & mask).count_ones(), bits);
            }
            col += width;
        }
    }

    /// Returns the index of the pixel that covers `cell`, which lies in the area.
    fn pixel_index(&self, cell: CellPos) -> usize {
        let [col, row] =
            [cell.col - self.area.col, cell.row - self.area.row].map(|cells| cells >> self.map.shift);
        (row * self.map.size.width + col) as usize
    }
}
