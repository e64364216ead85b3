// The buffers that all kernels of the soup search share. `src/life/soup_search/gpu/mod.rs` explains the method, and
// `kernels.rs` there generates the constants that are not declared here.
//
// A *slot* holds one soup. Its *directory* is a square of *entries*, one for each place where the soup may have a tile.
// A tile has 24 x 24 cells in two *halves*, which passes write in turn; half 1 lies four cells further right and down.

const SIDE = 24u;
const ROW_MASK = 0xffffffu;
// The vectors of four rows in one plane of one half, and in a whole tile.
const VECTORS = 6u;
const TILE_VECTORS = 2u * PLANES * VECTORS;
const SLOT_ENTRIES = DIRECTORY_SIDE * DIRECTORY_SIDE;
// An entry has the number of its tile in these bits. Tile 0 stays empty, and stands in for every missing one.
const TILE_MASK = 0x3fffffffu;
// This bit of an entry is set while it is listed for an even pass, and the next bit for an odd pass.
const LISTED = 0x40000000u;

// The stages of a slot. In the last three, its soup ends with this round.
const IDLE = 0u;
const RUNNING = 1u;
const COUNTING = 2u;
const SENDING = 3u;
const HANDING_OVER = 4u;

// The flags of a slot.
const NEEDS_CPU = 1u;
const HAS_NEW_SHAPE = 2u;

// A glider that lies within one tile, with nothing near it.
struct Glider {
    entry: u32,
    heading: u32,
    // The column and the row of its box in the tile.
    left: u32,
    top: u32,
    // The progress of the rear corner of its box along its heading.
    rear: i32,
}

struct Slot {
    stage: u32,
    // The soup's number in the batch.
    soup: u32,
    generation: u32,
    escaped_gliders: u32,
    flags: atomic<u32>,
    // Whether any tile is listed for the first pass of the next round.
    is_awake: atomic<u32>,
    // What the survey has found in a soup that is awake: for each heading the front of all cells but the gliders.
    fronts: array<atomic<i32>, 4>,
    glider_count: atomic<u32>,
    gliders: array<Glider, MOST_GLIDERS>,
    // What it has found in a soup that sleeps: its live cells, and the words that its groups would take in `output`.
    population: atomic<u32>,
    output_words: atomic<u32>,
    // Where its next group goes in `output`.
    cursor: atomic<u32>,
}

// `Totals` in `buffers.rs` has the same layout.
struct Totals {
    // The host sets these three: how many soups have their hashes, how many threads step tiles, and whether gliders
    // may be counted here.
    available: u32,
    step_threads: u32,
    counts_gliders: u32,
    output_words: atomic<u32>,
    started: atomic<u32>,
    ended: atomic<u32>,
    gliders: atomic<u32>,
    tiles_stepped: atomic<u32>,
    free_tiles: atomic<i32>,
    // The length of the list for each pass of a round.
    listed: array<atomic<u32>, PASSES>,
}

struct Work {
    totals: Totals,
    // A stack of the tiles that are not in use.
    free: array<u32, TILES>,
    // The entry of each tile, or 0 if it is free.
    owners: array<u32, TILES>,
    // The entries that an even pass steps, and then those of an odd pass.
    lists: array<u32, 2u * LIST_LENGTH>,
    slots: array<Slot, SLOTS>,
}

// A hash table of the groups of cells that are counted on the card. A free place has a key of 0.
struct Shapes {
    keys: array<vec2<u32>, SHAPE_PLACES>,
    counts: array<atomic<u32>, SHAPE_PLACES>,
}

@group(0) @binding(0) var<storage, read_write> work: Work;
@group(0) @binding(1) var<storage, read_write> directory: array<atomic<u32>>;
// For each tile, each plane of half 0 and then of half 1. The leftmost cell of a row is bit 0.
@group(0) @binding(2) var<storage, read_write> cells: array<vec4<u32>>;
@group(0) @binding(3) var<storage, read_write> shapes: Shapes;
// A record for each soup that the host has to look at: its number, its escaped gliders or `HANDED_OVER`, and the number
// of words that follow. Those are, for each group, its height and its rows.
@group(0) @binding(4) var<storage, read_write> output: array<u32>;
// Eight words for each soup of the batch.
@group(0) @binding(5) var<storage, read> hashes: array<u32>;
// Where each bit of a hash goes, in the order of the rows: the bit, the column and the row from bits 0, 8 and 13 on, and
// the entry within the slot from bit 18 on.
@group(0) @binding(6) var<storage, read> placements: array<u32>;

fn slot_of(entry: u32) -> u32 {
    return entry / SLOT_ENTRIES;
}

fn tile_of(entry: u32) -> u32 {
    return atomicLoad(&directory[entry]) & TILE_MASK;
}

fn place_of(entry: u32) -> vec2<u32> {
    return vec2(entry, entry / DIRECTORY_SIDE) % DIRECTORY_SIDE;
}

// Returns the position of the top left cell of an entry's half 0 within its slot.
fn corner_of(entry: u32) -> vec2<i32> {
    return vec2<i32>(place_of(entry) * SIDE);
}

// Returns a row of the live cells of half 0, which holds the current generation between rounds.
fn live_row(tile: u32, row: u32) -> u32 {
    return cells[tile * TILE_VECTORS + row / 4u][row % 4u];
}

// Returns the 32 live cells from `start` rightwards. `start` may lie below the directory. A row that runs past its right
// side goes on in the leftmost entries, which are as empty as the space that it stands for.
fn row_from(slot: u32, start: vec2<i32>) -> u32 {
    let place = vec2<u32>(start) / SIDE;
    let within = vec2<u32>(start) % SIDE;
    if place.y >= DIRECTORY_SIDE - 1u {
        return 0u;
    }
    let entry = slot * SLOT_ENTRIES + place.y * DIRECTORY_SIDE + place.x;
    var row = live_row(tile_of(entry), within.y) >> within.x;
    row |= live_row(tile_of(entry + 1u), within.y) << (SIDE - within.x);
    if within.x > 2u * SIDE - 32u {
        row |= live_row(tile_of(entry + 2u), within.y) << (2u * SIDE - within.x);
    }
    return row;
}

fn leave_to_cpu(slot: u32) {
    atomicOr(&work.slots[slot].flags, NEEDS_CPU);
}

fn needs_cpu(slot: u32) -> bool {
    return (atomicLoad(&work.slots[slot].flags) & NEEDS_CPU) != 0u;
}

// Gives `entry` an empty tile and returns it, or 0 if there is none left.
fn add_tile(entry: u32) -> u32 {
    let free_tiles = atomicSub(&work.totals.free_tiles, 1);
    if free_tiles <= 0 {
        atomicAdd(&work.totals.free_tiles, 1);
        leave_to_cpu(slot_of(entry));
        return 0u;
    }
    let tile = work.free[free_tiles - 1];
    work.owners[tile] = entry;
    atomicOr(&directory[entry], tile);
    return tile;
}

// Lists `entry` for a pass. The outermost entries of a directory stay empty, so that every tile has neighbours.
fn wake(entry: u32, for_pass: u32) {
    let place = place_of(entry);
    if min(place.x, place.y) == 0u || max(place.x, place.y) == DIRECTORY_SIDE - 1u {
        leave_to_cpu(slot_of(entry));
        return;
    }
    let flag = LISTED << (for_pass % 2u);
    if (atomicOr(&directory[entry], flag) & flag) != 0u {
        return;
    }
    let position = atomicAdd(&work.totals.listed[for_pass], 1u);
    if position >= LIST_LENGTH {
        atomicAnd(&directory[entry], ~flag);
        leave_to_cpu(slot_of(entry));
        return;
    }
    work.lists[for_pass % 2u * LIST_LENGTH + position] = entry;
    if for_pass == 0u {
        atomicStore(&work.slots[slot_of(entry)].is_awake, 1u);
    }
}

// Has a tile whose half 0 has been changed between rounds stepped in the next two passes, and the other tiles that read
// it in the first of them. Half 1 gets an impossible value, so that the first pass is sure to change it.
fn wake_after_edit(entry: u32) {
    let tile = tile_of(entry);
    if tile != 0u {
        cells[tile * TILE_VECTORS + PLANES * VECTORS] = vec4(0xffffffffu);
    }
    for (var reader = 0u; reader < 4u; reader++) {
        wake(entry - reader % 2u - reader / 2u * DIRECTORY_SIDE, 0u);
    }
}
