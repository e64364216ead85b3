// The inputs and totals that all dispatches of a round share.

struct Dispatch {
    // The range of `tasks`, or of imports, to work on. `end` is exclusive.
    first: u32,
    end: u32,
    // The number of this pass in its series, and the generations in it.
    pass_index: u32,
    depth: u32,
    // The plane to survey.
    plane: u32,
    // Bit n is `Logic::is_inverted` after n generations of the pass.
    inversions: u32,
    // In a paired pass, the planes of a tile, and otherwise 0. See keep.wgsl.
    kept_planes: u32,
}

// The offsets in their page of three tiles that lie side by side. A missing tile is the empty one at offset 0.
struct Neighbours {
    left: u32,
    middle: u32,
    right: u32,
}

// One tile to step.
struct TileTask {
    above: Neighbours,
    level: Neighbours,
    below: Neighbours,
    // The offset of the tile's overlay, or 0 if it imports no cells.
    overlay: u32,
    // Not 0 if the tile or its margin reaches out of the `world`.
    is_at_edge: u32,
    world: Area,
}

struct Totals {
    // How many passes have left a live cell. Once a pass leaves none, later passes store nothing, which preserves
    // the last living state. To turn this off, the host starts the count at the largest u32.
    survived: atomic<u32>,
    changed_tiles: atomic<u32>,
    // The sums of the tiles' populations modulo 256, and divided by 256.
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    // The same for the cells in plane 1.
    in_even_states_low: atomic<u32>,
    in_even_states_high: atomic<u32>,
}

// This is not a uniform, because lavapipe would recompile the shader for its values at every dispatch, and leak the
// result.
@group(1) @binding(0) var<storage, read> dispatch: Dispatch;
@group(1) @binding(1) var<storage, read> tasks: array<TileTask>;
@group(1) @binding(2) var<storage, read_write> totals: Totals;

// Counts this pass as survived if `stored` has a live cell.
fn report_life(stored: u32) {
    if (stored & KEPT_BITS) != 0u && atomicLoad(&totals.survived) <= dispatch.pass_index {
        atomicMax(&totals.survived, dispatch.pass_index + 1u);
    }
}
