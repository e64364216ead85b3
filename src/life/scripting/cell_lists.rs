//! Lists of cells as scripts send and get them: x and y, or x, y and the state, as little-endian 64-bit integers.

use rustc_hash::FxHashSet;

use super::coordinates::{ScriptRect, cell_at};
use crate::life::world::{BLOCK_SIDE, CellPos, Cells, World, planes_of};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// The most cells in a list that a script gets. Python needs about 2 GiB for so many.
pub const MOST_CELLS: u64 = 1 << 25;
const NUMBER_BYTES: usize = size_of::<i64>();
const CELLS_BETWEEN_MEMORY_CHECKS: usize = 4096;

/// The cells of a list, in the world's own coordinates.
pub struct ListedCells {
    pub occupied: Cells,
    /// The cells that are listed in state 0.
    pub dead: Cells,
}

/// Reads a list, in which the last mention of a cell counts. Fails if `world` lacks any of its cells or states.
pub fn decode(payload: &[u8], has_states: bool, world: &World) -> Result<ListedCells, Message> {
    let empty = Cells::over(world.topology.extent());
    let mut listed = ListedCells { occupied: empty.clone(), dead: empty };
    for (index, entry) in entries(payload, has_states)?.rev().enumerate() {
        let (numbers, _) = entry.as_chunks::<NUMBER_BYTES>();
        let cell = cell_at(i64::from_le_bytes(numbers[0]), i64::from_le_bytes(numbers[1]), world.topology)?;
        let state = numbers.get(2).map_or(Ok(1), |state| checked_state(i64::from_le_bytes(*state), world))?;
        if has_states && (listed.occupied.get(cell) || listed.dead.get(cell)) {
            continue;
        }
        if state == 0 {
            listed.dead.add_run(cell, 1);
        }
        planes_of(state).for_each(|plane| listed.occupied.plane_mut(plane).add_run(cell, 1));
        if (index + 1) % CELLS_BETWEEN_MEMORY_CHECKS == 0 {
            memory::check(listed.occupied.memory() + listed.dead.memory(), 0)?;
        }
    }
    Ok(listed)
}

/// Returns a list without the entries that occur an even number of times, since toggling a cell twice does nothing.
pub fn without_pairs(payload: &[u8], has_states: bool) -> Result<Vec<u8>, Message> {
    let mut odd = FxHashSet::default();
    for entry in entries(payload, has_states)? {
        if !odd.remove(entry) {
            odd.insert(entry);
        }
    }
    Ok(entries(payload, has_states)?.filter(|entry| odd.contains(entry)).flatten().copied().collect())
}

fn entries(payload: &[u8], has_states: bool) -> Result<std::slice::ChunksExact<'_, u8>, Message> {
    let entries = payload.chunks_exact(entry_bytes(has_states));
    if entries.remainder().is_empty() { Ok(entries) } else { Err(msg!("script-payload-length")) }
}

fn entry_bytes(has_states: bool) -> usize {
    NUMBER_BYTES * if has_states { 3 } else { 2 }
}

pub fn checked_state(state: i64, world: &World) -> Result<u8, Message> {
    let known = u8::try_from(state).ok().filter(|state| world.rule.has_state(*state));
    known
        .ok_or_else(|| msg!("script-no-such-state", state = state.to_string(), rule = world.rule.to_string()))
}

/// Lists `cells`, which are those of `rect` moved to start at (0, 0).
pub fn encode(cells: &Cells, rect: ScriptRect, has_states: bool) -> Result<Vec<u8>, Message> {
    let length = cells.population() * entry_bytes(has_states) as u64;
    memory::check(0, length)?;
    let mut payload = Vec::with_capacity(length as usize);
    for_each_by_rows(cells, |cell| {
        payload.extend((rect.x + cell.col).to_le_bytes());
        payload.extend((rect.y + cell.row).to_le_bytes());
        if has_states {
            payload.extend(i64::from(cells.state(cell)).to_le_bytes());
        }
    });
    Ok(payload)
}

/// Returns Golly's hash of `cells`, which start at (0, 0). Scripts store these values, so they must be Golly's own.
pub fn golly_hash(cells: &Cells, has_states: bool) -> i32 {
    let mut hash: i32 = 31_415_962;
    let mut add = |value: i64| hash = hash.wrapping_mul(1_000_003) ^ value as i32;
    for_each_by_rows(cells, |cell| {
        add(cell.row);
        add(cell.col);
        if has_states {
            add(cells.state(cell).into());
        }
    });
    hash
}

/// Visits the occupied cells in reading order.
fn for_each_by_rows(cells: &Cells, mut visit: impl FnMut(CellPos)) {
    let blocks: Vec<_> = cells.blocks().collect();
    for row_of_blocks in blocks.chunk_by(|(one, _), (other, _)| one.row == other.row) {
        for line in 0..BLOCK_SIDE {
            for (at, block) in row_of_blocks {
                let mut word = block[line as usize];
                while word != 0 {
                    visit(at.top_left().moved(word.trailing_zeros().into(), line));
                    word &= word - 1;
                }
            }
        }
    }
}
