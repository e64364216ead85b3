// The kernels that end a round, in the order in which they run.

// A thread for each tile: looks for gliders in a soup that is awake, and checks the groups of one that sleeps.
@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.x;
    let entry = work.owners[tile];
    let slot = slot_of(entry);
    if entry == 0u || needs_cpu(slot) {
        return;
    }
    if atomicLoad(&work.slots[slot].is_awake) != 0u {
        if REMOVES_GLIDERS {
            survey_fronts(entry, tile);
        }
        return;
    }
    for (var vector = VECTORS; vector < PLANES * VECTORS; vector++) {
        // Only the CPU names objects that have dying cells.
        if any(cells[tile * TILE_VECTORS + vector] != vec4(0u)) {
            leave_to_cpu(slot);
        }
    }
    use_groups(entry, tile);
}

// Returns the next stage of a soup that sleeps. It keeps `RUNNING` until the host has made room for its record.
fn stage_of_sleeper(slot: u32) -> u32 {
    let gliders = work.slots[slot].escaped_gliders;
    let population = atomicLoad(&work.slots[slot].population) + 5u * gliders;
    let may_be_record = population >= LARGE_ASH || (population == 0u && work.slots[slot].generation >= LATE_DEATH);
    let hands_over = may_be_record || needs_cpu(slot);
    let has_news = atomicLoad(&work.slots[slot].flags) != 0u || (gliders > 0u && work.totals.counts_gliders == 0u);
    if !hands_over && !has_news {
        atomicAdd(&work.totals.gliders, gliders);
        return COUNTING;
    }
    let words = select(atomicLoad(&work.slots[slot].output_words), 0u, hands_over);
    // A record that starts before `OUTPUT_WORDS` may end beyond it. The first test keeps the count from overflowing.
    if atomicLoad(&work.totals.output_words) >= OUTPUT_WORDS {
        return RUNNING;
    }
    let at = atomicAdd(&work.totals.output_words, 3u + words);
    if at >= OUTPUT_WORDS {
        return RUNNING;
    }
    output[at] = work.slots[slot].soup;
    output[at + 1u] = select(gliders, HANDED_OVER, hands_over);
    output[at + 2u] = words;
    atomicStore(&work.slots[slot].cursor, at + 3u);
    return select(SENDING, HANDING_OVER, hands_over);
}

// A thread for each slot: acts on what the survey has found.
@compute @workgroup_size(WORKGROUP)
fn decide(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if work.slots[slot].stage != RUNNING {
        return;
    }
    work.slots[slot].generation += 4u * PASSES;
    if atomicLoad(&work.slots[slot].is_awake) == 0u {
        work.slots[slot].stage = stage_of_sleeper(slot);
    } else if work.slots[slot].generation >= HANDOVER_GENERATION {
        leave_to_cpu(slot);
    } else if !needs_cpu(slot) {
        remove_escaped_gliders(slot);
    }
}

// A thread for each tile: counts the groups of a soup that ends, or sends them to the host.
@compute @workgroup_size(WORKGROUP)
fn collect(@builtin(global_invocation_id) id: vec3<u32>) {
    let entry = work.owners[id.x];
    let stage = work.slots[slot_of(entry)].stage;
    if entry != 0u && (stage == COUNTING || stage == SENDING) {
        use_groups(entry, id.x);
    }
}

// A thread for each tile: frees it if its soup ends.
@compute @workgroup_size(WORKGROUP)
fn release(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.x;
    let entry = work.owners[tile];
    if entry == 0u || work.slots[slot_of(entry)].stage == RUNNING {
        return;
    }
    for (var vector = 0u; vector < TILE_VECTORS; vector++) {
        cells[tile * TILE_VECTORS + vector] = vec4(0u);
    }
    atomicStore(&directory[entry], 0u);
    work.owners[tile] = 0u;
    work.free[atomicAdd(&work.totals.free_tiles, 1)] = tile;
}

fn place_soup(slot: u32, soup: u32) {
    var row = 0u;
    for (var index = 0u; index < PLACEMENTS; index++) {
        let placement = placements[index];
        let bit = placement & 0xffu;
        // The bits of a hash count from the highest of each byte.
        row |= extractBits(hashes[8u * soup + bit / 32u], (bit % 32u) ^ 7u, 1u) << extractBits(placement, 8u, 5u);
        // The list ends with a word that differs from every placement.
        if (placements[index + 1u] >> 13u) == (placement >> 13u) {
            continue;
        }
        let entry = slot * SLOT_ENTRIES + (placement >> 18u);
        var tile = tile_of(entry);
        if tile == 0u {
            tile = add_tile(entry);
            wake_after_edit(entry);
        }
        if tile != 0u {
            let y = extractBits(placement, 13u, 5u);
            cells[tile * TILE_VECTORS + y / 4u][y % 4u] = row;
        }
        row = 0u;
    }
}

fn start_soup(slot: u32) {
    // The tiles that are left are for the soups that have started to grow into.
    let has_room = atomicLoad(&work.totals.free_tiles) > i32(TILES / 4u);
    if !has_room || atomicLoad(&work.totals.started) >= work.totals.available {
        return;
    }
    let soup = atomicAdd(&work.totals.started, 1u);
    if soup >= work.totals.available {
        atomicSub(&work.totals.started, 1u);
        return;
    }
    work.slots[slot].stage = RUNNING;
    work.slots[slot].soup = soup;
    work.slots[slot].generation = 0u;
    work.slots[slot].escaped_gliders = 0u;
    atomicStore(&work.slots[slot].flags, 0u);
    place_soup(slot, soup);
}

// A thread for each slot: starts a soup if it is free, and prepares it for the next round.
@compute @workgroup_size(WORKGROUP)
fn restart(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if work.slots[slot].stage > RUNNING {
        atomicAdd(&work.totals.ended, 1u);
        work.slots[slot].stage = IDLE;
    }
    if work.slots[slot].stage == IDLE {
        start_soup(slot);
    }
    atomicStore(&work.slots[slot].is_awake, 0u);
    atomicStore(&work.slots[slot].glider_count, 0u);
    atomicStore(&work.slots[slot].population, 0u);
    atomicStore(&work.slots[slot].output_words, 0u);
    for (var heading = 0u; heading < 4u; heading++) {
        atomicStore(&work.slots[slot].fronts[heading], NO_FRONT);
    }
}
