// Finds the gliders that nothing can catch, and takes them away. `soup_search/gliders.rs` explains why that is safe, and
// `arena.rs` what *progress* and *front* mean. `glider_phases` is generated.

fn signs_of(heading: u32) -> vec2<i32> {
    return vec2(1) - 2 * vec2<i32>(vec2(heading % 2u, heading / 2u));
}

fn progress(cell: vec2<i32>, heading: u32) -> i32 {
    let signed_cell = cell * signs_of(heading);
    return signed_cell.x + signed_cell.y;
}

// Returns the uppermost cell at the front of a tile's `rows`, or a negative position if they are empty.
fn front_cell(rows: ptr<function, array<u32, SIDE>>, heading: u32) -> vec2<i32> {
    var best = vec2(-1);
    var front = NO_FRONT;
    for (var y = 0u; y < SIDE; y++) {
        let row = (*rows)[y];
        let cell = vec2<i32>(vec2(select(firstLeadingBit(row), firstTrailingBit(row), heading % 2u == 1u), y));
        if row != 0u && progress(cell, heading) > front {
            front = progress(cell, heading);
            best = cell;
        }
    }
    return best;
}

// Whether the box at `corner` and its margin of three cells have no cells but a glider's five.
fn is_alone(slot: u32, corner: vec2<i32>) -> bool {
    var count = 0u;
    for (var y = -3; y < 6; y++) {
        count += countOneBits(row_from(slot, corner + vec2(-3, y)) & 0x1ffu);
    }
    return count == 5u;
}

// Lists the glider that `cell` leads, if there is one, and removes it from `rows`.
fn list_glider(entry: u32, rows: ptr<function, array<u32, SIDE>>, cell: vec2<i32>, heading: u32) -> bool {
    let signs = signs_of(heading);
    // The cell is in the box's leading corner, or next to it along an edge.
    for (var choice = 0; choice < 3; choice++) {
        let corner = cell - signs - 1 + signs * vec2(choice % 2, choice / 2);
        if min(corner.x, corner.y) < 0 || max(corner.x, corner.y) > i32(SIDE) - 3 {
            continue;
        }
        let at = vec2<u32>(corner);
        let box_rows = (vec3((*rows)[at.y], (*rows)[at.y + 1u], (*rows)[at.y + 2u]) >> vec3(at.x)) & vec3(7u);
        let shape = box_rows.x | (box_rows.y << 3u) | (box_rows.z << 6u);
        let slot = slot_of(entry);
        if !any(glider_phases(heading) == vec4(shape)) || !is_alone(slot, corner_of(entry) + corner) {
            continue;
        }
        let position = atomicAdd(&work.slots[slot].glider_count, 1u);
        if position >= MOST_GLIDERS {
            return false;
        }
        let rear = progress(corner_of(entry) + corner + 1, heading) - 2;
        work.slots[slot].gliders[position] = Glider(entry, heading, at.x, at.y, rear);
        for (var y = at.y; y < at.y + 3u; y++) {
            (*rows)[y] &= ~(7u << at.x);
        }
        return true;
    }
    return false;
}

// Lists the gliders at the fronts of a tile, and adds its other cells to the fronts of its slot.
fn survey_fronts(entry: u32, tile: u32) {
    let is_awake = (atomicLoad(&directory[entry]) & LISTED) != 0u;
    for (var heading = 0u; heading < 4u; heading++) {
        var rows: array<u32, SIDE>;
        for (var y = 0u; y < SIDE; y++) {
            rows[y] = live_row(tile, y);
        }
        loop {
            let cell = front_cell(&rows, heading);
            if cell.y < 0 {
                break;
            }
            if !is_awake || !list_glider(entry, &rows, cell, heading) {
                atomicMax(&work.slots[slot_of(entry)].fronts[heading], progress(corner_of(entry) + cell, heading));
                break;
            }
        }
    }
}

fn remove_escaped_gliders(slot: u32) {
    let count = min(atomicLoad(&work.slots[slot].glider_count), MOST_GLIDERS);
    // A glider that is not clear stays, and is then part of the front that the others have to be clear of.
    for (var sweep = 0u; sweep < count; sweep++) {
        for (var index = 0u; index < count; index++) {
            let glider = work.slots[slot].gliders[index];
            if glider.rear < atomicLoad(&work.slots[slot].fronts[glider.heading]) + CLEARANCE {
                atomicMax(&work.slots[slot].fronts[glider.heading], glider.rear + 4);
            }
        }
    }
    for (var index = 0u; index < count; index++) {
        let glider = work.slots[slot].gliders[index];
        if glider.rear >= atomicLoad(&work.slots[slot].fronts[glider.heading]) + CLEARANCE {
            for (var y = glider.top; y < glider.top + 3u; y++) {
                cells[tile_of(glider.entry) * TILE_VECTORS + y / 4u][y % 4u] &= ~(7u << glider.left);
            }
            wake_after_edit(glider.entry);
            work.slots[slot].escaped_gliders++;
        }
    }
}
