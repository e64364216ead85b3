// LifeHistory without marks, which the kernels for birth/survival rules run if HAS_ENVELOPE is set. They step the live
// cells as under Conway's rule, and collect the cells that are alive or have been. Here `envelope` means all of those,
// and not only the dead ones of state 2.
//
// In a stored tile, plane 0 is the envelope, and plane 1 has those of its cells that are dead.

fn either(one: Rows, other: Rows) -> Rows {
    var result = one;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var j = 0u; j < 8u; j++) { // unrolled
            result[r][j] |= other[r][j];
        }
    }
    return result;
}

fn without(whole: Rows, part: Rows) -> Rows {
    var result = whole;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var j = 0u; j < 8u; j++) { // unrolled
            result[r][j] &= ~part[r][j];
        }
    }
    return result;
}

// Stores both planes, and returns the bitwise OR of their words. The envelope must be empty outside the world.
fn store_with_envelope(alive: Rows, envelope: Rows, tile: u32, top: u32) -> u32 {
    store_rows(without(envelope, alive), tile + PLANE_QUADS, top);
    return store_rows(envelope, tile, top);
}
