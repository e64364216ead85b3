//! The buffers that hold the tiles.
//!
//! A binding may be limited to 128 MiB, so the slots are divided among *pages*. Each page has two buffers, one for
//! each copy of its tiles. Only the last page can be less than full size, and it grows by being copied.
//!
//! A *slot* is the index of a tile. Its *front copy* has the current generation, and its *back copy* receives the
//! next result. A *plane* has one bit for each cell, and a *quad* is four 32-bit words. An *overlay* is a buffer
//! area, a little larger than a tile, for surrounding cells that a kernel cannot read directly (see `import.wgsl`).

use wgpu::{Buffer, BufferUsages};

use super::layout::{OVERLAY_QUADS, QUAD_BYTES, TILE_BYTES, TILE_QUADS};
use super::program::MAX_WORKGROUPS;
use crate::life::engine::allowance::Allowance;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::map::{NO_TILE, Slot};
use crate::shared::gpu::Gpu;
use crate::shared::memory::Reservation;

/// This many slots take half a terabyte. Given a larger request, some systems would swap for minutes instead of
/// refusing it.
const MAX_SLOTS: u64 = 1 << 24;
/// The memory that must stay free on the card for pictures and uploads, because a failure of those would lose the
/// device.
const HEADROOM_BYTES: u64 = 128 << 20;

pub struct Pool {
    gpu: Gpu,
    /// The slots in a full page. Each page also starts with an empty tile of its own.
    page_slots: u32,
    /// The number of planes of a tile, which are stored one after another.
    pub planes: u32,
    pages: Vec<[Buffer; 2]>,
    /// The index of the front copy in each page's pair of buffers.
    pub front: usize,
    /// Goes up whenever buffers are replaced.
    pub version: u64,
    allowance: Allowance,
    /// Counts the pages against the memory budget, if the device uses the system's memory.
    reservation: Reservation,
}

impl Pool {
    pub fn new(gpu: &Gpu, planes: u32, allowance: Allowance) -> Self {
        let limits = gpu.device.limits();
        let largest = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        // A page is small enough for the overlays of all its tiles to fit in one binding, and for its tiles to fit
        // in one dispatch. One is subtracted for the page's empty tile.
        let page_slots = (largest / (u64::from(planes * OVERLAY_QUADS) * QUAD_BYTES))
            .min(MAX_WORKGROUPS as u64 / u64::from(planes)) as u32
            - 1;
        Self {
            gpu: gpu.clone(),
            page_slots,
            planes,
            pages: Vec::new(),
            front: 0,
            version: 0,
            allowance,
            reservation: Reservation::default(),
        }
    }

    pub fn memory(&self) -> u64 {
        self.pages.iter().flatten().map(Buffer::size).sum()
    }

    pub fn clear(&mut self) {
        self.pages.clear();
        self.reservation = Reservation::default();
        self.version += 1;
    }

    pub fn page(&self, slot: Slot) -> usize {
        (slot / self.page_slots) as usize
    }

    /// Returns the offset of a tile's plane in its page, in quads.
    pub fn start(&self, slot: Slot, plane: u32) -> u32 {
        let tiles_before = if slot == NO_TILE { 0 } else { slot % self.page_slots + 1 };
        (tiles_before * self.planes + plane) * TILE_QUADS
    }

    fn slot_bytes(&self) -> u64 {
        TILE_BYTES * u64::from(self.planes)
    }

    pub fn copies(&self, page: usize) -> &[Buffer; 2] {
        &self.pages[page]
    }

    pub fn front_copy(&self, page: usize) -> &Buffer {
        &self.pages[page][self.front]
    }

    pub fn back_copy(&self, page: usize) -> &Buffer {
        &self.pages[page][self.front ^ 1]
    }

    /// Returns the number of slots that there is room for.
    pub fn slots(&self) -> u64 {
        self.pages.iter().map(|[copy, _]| copy.size() / self.slot_bytes() - 1).sum()
    }

    /// Makes room for the slots below `slots`. If that fails, nothing changes.
    pub fn reserve(&mut self, slots: u64) -> Result<(), Fault> {
        let held = self.slots();
        if slots <= held {
            return Ok(());
        }
        if slots > MAX_SLOTS / u64::from(self.planes) {
            return Err(self.out_of_memory());
        }
        // Growing copies the last page, so spare room is added if it fits: half as much again, up to half a page.
        let with_spare = (held + held.min(self.page_slots.into()) / 2 + 16).max(slots);
        self.grow(with_spare).or_else(|fault| if with_spare > slots { self.grow(slots) } else { Err(fault) })
    }

    /// Replaces the last page if it is not full, and adds pages until there is room for `slots`.
    fn grow(&mut self, slots: u64) -> Result<(), Fault> {
        let page_slots = u64::from(self.page_slots);
        let full_pages = (self.slots() / page_slots) as usize;
        let sizes = (full_pages as u64 * page_slots..slots).step_by(page_slots as usize);
        let sizes: Vec<_> =
            sizes.map(|first| ((slots - first).min(page_slots) + 1) * self.slot_bytes()).collect();
        let held = self.memory();
        let needed = self.memory() + 2 * sizes.iter().sum::<u64>();
        let has_own_memory = self.gpu.adapter.get_info().device_type == wgpu::DeviceType::DiscreteGpu;
        let has_room = if has_own_memory {
            self.allowance.check_limit(needed)
        } else {
            self.allowance.claim(held, needed)
        };
        has_room.map_err(|_| self.out_of_memory())?;
        let pages: Vec<_> = sizes
            .into_iter()
            .map(|bytes| Ok([self.allocate("cells", bytes)?, self.allocate("cells", bytes)?]))
            .collect::<Result<_, Fault>>()?;
        if needed > HEADROOM_BYTES && self.gpu.is_hardware() {
            self.allocate("headroom", HEADROOM_BYTES)?.destroy();
        }
        for (index, copies) in (full_pages..).zip(&pages) {
            let mut encoder = self.gpu.encoder();
            for (copy, buffer) in copies.iter().enumerate() {
                // Otherwise wgpu would clear every page during the first pass, in one long submission.
                encoder.clear_buffer(buffer, 0, None);
                if let Some(old) = self.pages.get(index) {
                    encoder.copy_buffer_to_buffer(&old[copy], 0, buffer, 0, old[copy].size());
                }
            }
            self.gpu.wait(self.gpu.submit([encoder.finish()]))?;
        }
        self.pages.splice(full_pages.., pages);
        self.reservation = Reservation::of(if has_own_memory { 0 } else { self.memory() });
        self.version += 1;
        Ok(())
    }

    /// Returns the buffer in `buffer`. If it is missing or smaller than `bytes`, it is replaced first.
    pub fn at_least(&self, buffer: &mut Option<Buffer>, bytes: u64) -> Result<Buffer, Fault> {
        match buffer.take().filter(|buffer| buffer.size() >= bytes) {
            Some(large_enough) => Ok(buffer.insert(large_enough).clone()),
            None => Ok(buffer.insert(self.allocate("round", bytes)?).clone()),
        }
    }

    /// Running out of memory here is caught, and leaves the device and the world unharmed.
    fn allocate(&self, label: &str, bytes: u64) -> Result<Buffer, Fault> {
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let buffer = self.gpu.buffer(label, bytes, usage);
        if pollster::block_on(scope.pop()).is_some() {
            return Err(self.out_of_memory());
        }
        self.gpu.check()?;
        Ok(buffer)
    }

    pub fn out_of_memory(&self) -> Fault {
        Fault::GpuFull { adapter: self.gpu.name() }
    }
}
