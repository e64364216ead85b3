//! Stepping blocks of 64 x 64 cells for HashLife, under any rule.
//!
//! Birth/survival rules have code for one block; see `block`. Any other rule steps a whole batch with the code that
//! steps tiles. Each row of a block is one word, and the blocks are joined end to end into one column of words. That
//! column is cut into eight equal parts, which lie side by side as the words of the *packed* lines. What crosses from
//! one block into another does not reach its middle.

use std::cell::RefCell;
use std::sync::Arc;

use super::block::BLOCK_MARGIN;
use super::block_variants::{Variant, Variants};
use super::kernel::{EnvelopeStep, Kernel};
use super::lanes::LINE_WORDS;
use super::plane::{Layout, PLANE_LINES, Plane, invert, wrap_packed_column};
use super::prefetch::Prefetcher;
use super::scratch::ScratchBuffers;
use super::simd::Simd;
use super::working_form::{to_stored_form, to_working_form};
use crate::life::engine::tiled::logic::LogicForm;
use crate::life::world::tree::{LEAF_SIDE, Leaf};
use crate::life::world::{BLOCK_SIDE, Block, Family, Rule};

/// The packed lines start here, because compiled code cannot start at line 0.
const FIRST_LINE: usize = 1;
/// The packed lines that one block fills.
const BLOCK_LINES: usize = BLOCK_SIDE as usize / LINE_WORDS;

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

#[derive(Default)]
struct Buffers {
    /// The planes of each block of the batch.
    blocks: Vec<Block>,
    /// The variant of the rule's logic for each block, until the block has been stepped.
    variants: Vec<Option<Arc<Variant>>>,
    /// The blocks that are stepped together.
    group: Vec<usize>,
    scratch: ScratchBuffers,
}

pub struct BlockStepper {
    simd: Simd,
    variants: Variants,
}

impl BlockStepper {
    /// The most blocks in a batch.
    pub const MOST_BLOCKS: usize = PLANE_LINES / BLOCK_LINES - 2;

    pub fn new(rule: Rule, simd: Simd) -> Self {
        Self { simd, variants: Variants::new(rule) }
    }

    pub fn with_rule(&self, rule: Rule) -> Self {
        Self::new(rule, self.simd)
    }

    pub fn rule(&self) -> &Rule {
        &self.variants.general().rule
    }

    pub fn family(&self) -> Family {
        self.variants.general().rule.family()
    }

    /// Whether even and odd generations run different tables.
    pub fn alternates(&self) -> bool {
        self.variants.general().rule.alternates()
    }

    #[inline]
    pub fn plane_count(&self) -> usize {
        self.variants.general().rule.plane_count()
    }

    /// Replaces `middles` with the middle 32 x 32 cells of `count` blocks after at most 16 generations: all planes of
    /// the first, then those of the second, and so on. `plane_of` takes the number of a block and of a plane. `is_odd`
    /// is the parity of the blocks' own generation.
    #[inline(always)]
    pub fn step(
        &self,
        count: usize,
        plane_of: impl Fn(usize, usize) -> Block,
        is_odd: bool,
        generations: usize,
        middles: &mut Vec<Leaf>,
    ) {
        middles.clear();
        let logic = self.variants.general();
        if matches!(logic.form(), LogicForm::Conway | LogicForm::Sums(_)) {
            middles.extend(
                (0..count).map(|block| self.simd.step_block(&plane_of(block, 0), logic, is_odd, generations)),
            );
            return;
        }
        BUFFERS.with_borrow_mut(|buffers| {
            buffers.blocks.clear();
            for block in 0..count {
                buffers.blocks.extend((0..self.plane_count()).map(|plane| plane_of(block, plane)));
            }
            self.step_by_variants(buffers, is_odd, generations, middles);
        });
    }

    fn step_by_variants(
        &self,
        buffers: &mut Buffers,
        is_odd: bool,
        generations: usize,
        middles: &mut Vec<Leaf>,
    ) {
        let Buffers { blocks, variants, group, scratch } = buffers;
        let height = self.plane_count();
        middles.resize(blocks.len(), Leaf([0; LEAF_SIDE]));
        self.variants.choose(blocks, variants);
        while let Some(variant) = variants.iter().flatten().next().cloned() {
            group.clear();
            for (block, own) in variants.iter_mut().enumerate() {
                group.extend(own.take_if(|own| Arc::ptr_eq(own, &variant)).map(|_| block));
            }
            let Variant { logic, compiled } = &*variant;
            let compiled = compiled.get_or_init(|| self.simd.compile(logic)).as_ref();
            let (planes, buffers) = scratch.for_blocks(logic, compiled);
            let column = PackedColumn { line_count: group.len() * BLOCK_LINES };
            for (plane, lines) in planes.iter_mut().enumerate() {
                column.pack(group.iter().map(|block| &blocks[block * height + plane]), lines);
            }
            let code = self.simd.generation();
            let mut kernel = Kernel {
                logic,
                compiled,
                buffers,
                prefetcher: Prefetcher::default(),
                code,
                envelope_step: EnvelopeStep::Update,
            };
            column.step(&mut kernel, planes, is_odd, generations);
            for (plane, lines) in planes.iter().enumerate() {
                for (position, block) in group.iter().enumerate() {
                    middles[block * height + plane] = column.middle(lines, position, generations);
                }
            }
        }
    }
}

/// The layout of some blocks in packed lines.
struct PackedColumn {
    line_count: usize,
}

impl PackedColumn {
    /// Returns the line and the word of a row of the column.
    fn place_of(&self, row: usize) -> (usize, usize) {
        (FIRST_LINE + row % self.line_count, row / self.line_count)
    }

    fn pack<'a>(&self, blocks: impl Iterator<Item = &'a Block>, lines: &mut Plane) {
        let mut line = FIRST_LINE;
        let mut word = 0;
        for rows in blocks.flat_map(|block| block.as_chunks::<BLOCK_LINES>().0) {
            for (line, row) in lines[line..line + BLOCK_LINES].iter_mut().zip(rows) {
                line.0[word % LINE_WORDS] = *row;
            }
            line += BLOCK_LINES;
            if line == FIRST_LINE + self.line_count {
                line = FIRST_LINE;
                word += 1;
            }
        }
    }

    fn step(&self, kernel: &mut Kernel<'_>, planes: &mut [Plane], is_odd: bool, generations: usize) {
        let logic = kernel.logic;
        let lines = FIRST_LINE..FIRST_LINE + self.line_count;
        if logic.is_inverted(is_odd, 0) {
            invert(&mut planes[0][lines.clone()]);
        }
        to_working_form(logic, planes, lines.clone());
        for _ in 0..generations {
            planes.iter_mut().for_each(|plane| wrap_packed_column(plane, lines.clone()));
            kernel.generation(planes, lines.clone(), Layout::SeparateWords);
        }
        to_stored_form(logic, planes, lines.clone());
        if logic.is_inverted(is_odd, generations) {
            invert(&mut planes[0][lines]);
        }
    }

    /// Returns the middle of the block at `position` in the column. Each generation has moved it up and right by a cell.
    fn middle(&self, lines: &Plane, position: usize, generations: usize) -> Leaf {
        let margin = BLOCK_MARGIN as usize;
        let (mut line, mut word) = self.place_of(position * BLOCK_SIDE as usize + margin - generations);
        Leaf(std::array::from_fn(|_| {
            let row = (lines[line].0[word % LINE_WORDS] >> (margin + generations)) as u32;
            line += 1;
            if line == FIRST_LINE + self.line_count {
                line = FIRST_LINE;
                word += 1;
            }
            row
        }))
    }
}
