//! Reading and changing cells. Only the tiles touched leave their back end, a batch at a time.

use rayon::prelude::*;

use super::Engine;
use super::tiles::Report;
use super::tiling::TileId;
use crate::life::{Block, BlockAt, Cells, EMPTY_BLOCK, Rect, Size, Soup};
use crate::text::Message;

/// A few megabytes of tiles.
pub(super) const BATCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Live cells are added.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// Live cells toggle what is under them.
    Xor,
    /// Live cells kill what is under them.
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    Invert,
    Soup(Soup),
}

impl Engine {
    /// The cells in `rect`.
    pub fn read(&mut self, rect: Rect) -> Result<Cells, Message> {
        let mut cells = Cells::new(rect.size);
        for (part, offset) in rect.parts(self.world.size, self.world.edges) {
            let (right, down) = (i64::from(offset.col) - part.col, i64::from(offset.row) - part.row);
            self.visit_blocks(&self.occupied_under(part), part, |at, block| {
                let corner = at.top_left();
                cells.overlay_block(block, i64::from(corner.col) + right, i64::from(corner.row) + down);
            })?;
        }
        Ok(cells)
    }

    /// Puts `cells` with their top left at (`col`, `row`).
    pub fn paste(&mut self, cells: &Cells, col: i64, row: i64, mode: PasteMode) -> Result<(), Message> {
        let rect = Rect { col, row, size: cells.size() };
        if mode == PasteMode::Copy {
            self.fill(rect, Fill::Dead)?;
        }
        for (part, offset) in rect.parts(self.world.size, self.world.edges) {
            // A strip at a time, so that a paste the size of the world is not copied whole.
            for strip in part.strips(self.tiling.tile.height * 4) {
                let mut placed =
                    Cells::new(Size { width: strip.right() as u32, height: strip.bottom() as u32 });
                let source = Rect::new(offset, strip.size).moved(0, strip.row - part.row);
                placed.overlay_part(cells, source, strip.col, strip.row);
                let mut tiles: Vec<_> = placed.blocks().map(|(at, _)| self.tiling.holding(at)).collect();
                tiles.sort_unstable();
                tiles.dedup();
                self.change(&tiles, strip, |at, old| {
                    let new = placed.block(at);
                    std::array::from_fn(|line| match mode {
                        PasteMode::Or | PasteMode::Copy => old[line] | new[line],
                        PasteMode::Xor => old[line] ^ new[line],
                        PasteMode::Erase => old[line] & !new[line],
                    })
                })?;
            }
        }
        Ok(())
    }

    pub fn fill(&mut self, rect: Rect, fill: Fill) -> Result<(), Message> {
        for (part, _) in rect.parts(self.world.size, self.world.edges) {
            let tiles = if fill == Fill::Dead {
                self.occupied_under(part)
            } else {
                self.tiling.under(part).collect()
            };
            self.change(&tiles, part, |at, old| match fill {
                Fill::Dead => EMPTY_BLOCK,
                Fill::Invert => old.map(|word| !word),
                Fill::Soup(soup) => soup.block(at),
            })?;
        }
        Ok(())
    }

    /// Kills every cell. The generation stays.
    pub fn clear(&mut self) -> Result<(), Message> {
        self.fill(self.world.size.rect(), Fill::Dead)
    }

    fn occupied_under(&self, rect: Rect) -> Vec<TileId> {
        self.tiling.under(rect).filter(|id| self.activity.occupied().contains(*id)).collect()
    }

    /// Visits the blocks of `tiles` that have live cells within `rect`, cut to it.
    pub(super) fn visit_blocks(
        &mut self,
        tiles: &[TileId],
        rect: Rect,
        mut visit: impl FnMut(BlockAt, &Block),
    ) -> Result<(), Message> {
        let pitch = self.tiling.words_per_line();
        for batch in tiles.chunks(BATCH) {
            for (id, words) in batch.iter().zip(self.store.read(batch)?) {
                for (at, first) in self.tiling.blocks(*id, rect) {
                    let mut block = at.mask(rect);
                    block
                        .iter_mut()
                        .zip(words[first..].iter().step_by(pitch))
                        .for_each(|(kept, word)| *kept &= word);
                    if block != EMPTY_BLOCK {
                        visit(at, &block);
                    }
                }
            }
        }
        Ok(())
    }

    /// Within `rect` and `tiles`, replaces each block by what `new_block` makes of it.
    fn change(
        &mut self,
        tiles: &[TileId],
        rect: Rect,
        new_block: impl Fn(BlockAt, &Block) -> Block + Sync,
    ) -> Result<(), Message> {
        let (tiling, pitch) = (self.tiling, self.tiling.words_per_line());
        for batch in tiles.chunks(BATCH) {
            let is_kept = |id: &TileId| self.activity.occupied().contains(*id);
            let kept: Vec<_> = batch.iter().copied().filter(is_kept).collect();
            let mut old = self.store.read(&kept)?.into_iter();
            let mut changed: Vec<_> = batch
                .iter()
                .map(|id| (*id, if is_kept(id) { old.next() } else { None }.unwrap_or_default()))
                .collect();
            self.backend.in_parallel(|| {
                changed.par_iter_mut().with_min_len(4).for_each(|(id, words)| {
                    words.resize(tiling.words_per_tile(), 0);
                    for (at, first) in tiling.blocks(*id, rect) {
                        let old = std::array::from_fn(|line| words[first + line * pitch]);
                        for (line, (new, inside)) in
                            new_block(at, &old).into_iter().zip(at.mask(rect)).enumerate()
                        {
                            words[first + line * pitch] = old[line] & !inside | new & inside;
                        }
                    }
                });
            });
            self.write(&changed)?;
            self.depth_ceiling = u32::MAX;
        }
        Ok(())
    }

    /// Writes tiles back as they are, which brings their counts up to date.
    pub(super) fn rewrite(&mut self, tiles: &[TileId]) -> Result<(), Message> {
        tiles.chunks(BATCH).try_for_each(|batch| {
            let words = self.store.read(batch)?;
            self.write(&batch.iter().copied().zip(words).collect::<Vec<_>>())
        })
    }

    fn write(&mut self, tiles: &[(TileId, Vec<u64>)]) -> Result<(), Message> {
        for ((id, _), population) in tiles.iter().zip(self.store.write(tiles)?) {
            self.activity.record(*id, Report { population, changed: true });
            if let Some(pass) = &mut self.unfinished {
                self.tiling.around(*id, |near| pass.enqueue(near));
            }
        }
        Ok(())
    }
}
