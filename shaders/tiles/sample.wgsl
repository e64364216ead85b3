// Makes a picture of the tiles in two steps. First the live cells under each texel are counted, by `count_cells`
// for a close view or by `count_patches` for a distant one. Then `shade` turns the counts into bytes. Under a
// Generations rule a second picture lies below the first, with the mean age of each texel's cells.

struct PictureParams {
    // A texel is 2^level cells wide, up to 256.
    level: u32,
    width: u32,
    height: u32,
    pitch_words: u32,
    // If this is not 0, the cells that differ from `results` are counted instead of the live ones.
    is_of_changes: u32,
    last_age: u32,
}

// One plane of a visible tile.
struct TileInView {
    start: u32,
    plane: u32,
    area: Area,
    // The tile's cell (x, y) appears at origin + x * across + y * down, in cells from the top left of the picture.
    origin_x: i32,
    origin_y: i32,
    across_x: i32,
    across_y: i32,
    down_x: i32,
    down_y: i32,
}

const OUTSIDE = ~0u;

@group(0) @binding(0) var<storage, read> cells: array<Quad>;
@group(0) @binding(1) var<storage, read> tiles: array<TileInView>;
@group(0) @binding(2) var<storage, read> results: array<Quad>;
@group(1) @binding(0) var<storage, read> picture: PictureParams;
@group(1) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> texels: array<u32>;

fn count_square(tile: u32, x: u32, y: u32, side: u32, is_of_changes: bool) -> u32 {
    // A row of up to 8 cells is one bit in some of the words. A longer row is several bits in all of them.
    let bits = ((1u << max(side / 8u, 1u)) - 1u) << ((x + MARGIN) / 8u);
    var count = vec4(0u);
    for (var h = x % 8u / 4u; h <= min(x % 8u + side - 1u, 7u) / 4u; h++) {
        let mask = select(vec4(0u), vec4(bits), vec4(0u, 1u, 2u, 3u) + vec4(4u * h - x % 8u) < vec4(side));
        // There are two loops, because a software adapter would pay for a branch in each iteration of a single one.
        for (var row = y; row < y + select(side, 0u, is_of_changes); row++) {
            count += countOneBits(cells[tile + row_offset(row, HALF) + h * HALF] & mask);
        }
        for (var row = y; row < y + select(0u, side, is_of_changes); row++) {
            let at = tile + row_offset(row, HALF) + h * HALF;
            count += countOneBits((cells[at] ^ results[at]) & mask);
        }
    }
    return dot(count, vec4(1u));
}

// Returns the index in `counts` of the texel that shows a cell, or OUTSIDE.
fn count_index(frame: PictureParams, tile: TileInView, cell: vec2<u32>) -> u32 {
    let place = vec2(tile.origin_x, tile.origin_y) + i32(cell.x) * vec2(tile.across_x, tile.across_y)
        + i32(cell.y) * vec2(tile.down_x, tile.down_y);
    let texel = vec2<u32>(place >> vec2(frame.level));
    let is_inside = texel.x < frame.width && texel.y < frame.height;
    return select(OUTSIDE, (texel.y + min(tile.plane, 1u) * frame.height) * 4u * frame.pitch_words + texel.x, is_inside);
}

fn add_count(tile: TileInView, index: u32, live: u32) {
    if live > 0u && index != OUTSIDE {
        atomicAdd(&counts[index], live << (max(tile.plane, 1u) - 1u));
    }
}

// A workgroup counts one tile, or a share of one.
@compute @workgroup_size(64)
fn count_cells(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let level = min(picture.level, 5u);
    let side = 1u << level;
    let first = vec2(u32(tile.area.left), u32(tile.area.top)) >> vec2(level);
    let size = ((vec2(u32(tile.area.right), u32(tile.area.bottom)) - 1u) >> vec2(level)) + 1u - first;
    for (var index = group.y * 64u + thread; index < size.x * size.y; index += groups.y * 64u) {
        let corner = (first + vec2(index % size.x, index / size.x)) * side;
        let live = count_square(tile.start, corner.x, corner.y, side, picture.is_of_changes != 0u);
        add_count(tile, count_index(picture, tile, corner + side / 2u), live);
    }
}

// Eight threads share a tile, and each takes two rows of its patches. Consecutive patches under the same texel are
// summed first, to save atomic operations.
@compute @workgroup_size(64)
fn count_patches(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x / 8u >= arrayLength(&tiles) {
        return;
    }
    let tile = tiles[thread.x / 8u];
    // This is read once, because a compiler would have to load it again after every atomic operation.
    let frame = picture;
    let top = thread.x % 8u * 2u;
    var quads: array<Quad, 4>;
    for (var q = 0u; q < 4u; q++) { // unrolled
        // The last thread has one row only.
        quads[q] = cells[tile.start + PATCHES + min(2u * top + q, 29u)];
    }
    var index = OUTSIDE;
    var live = 0u;
    for (var col = 0u; col < 7u; col++) { // unrolled
        for (var r = 0u; r < 2u; r++) { // unrolled
            let corner = vec2<i32>(vec2(col, top + r) * 32u);
            let shows = all(corner + 32 > vec2(tile.area.left, tile.area.top))
                && all(corner < vec2(tile.area.right, tile.area.bottom));
            let next = count_index(frame, tile, vec2<u32>(corner + 16));
            add_count(tile, index, select(live, 0u, next == index));
            live = select(0u, live, next == index) + select(0u, quads[2u * r + col / 4u][col % 4u], shows);
            index = next;
        }
    }
    add_count(tile, index, live);
}

@compute @workgroup_size(64)
fn shade(@builtin(global_invocation_id) thread: vec3<u32>) {
    let word = thread.y * picture.pitch_words + thread.x;
    let own_word = word + thread.z * picture.height * picture.pitch_words;
    let area_bits = 2u * picture.level;
    var shades = 0u;
    for (var i = 0u; i < 4u; i++) { // unrolled
        let count = atomicLoad(&counts[4u * word + i]);
        // The shade is rounded up, so that a single cell is visible.
        var level = (count * 255u + (1u << area_bits) - 1u) >> area_bits;
        if thread.z == 1u {
            level = u32(f32(atomicLoad(&counts[4u * own_word + i])) * 255.0 / f32(max(count, 1u) * picture.last_age) + 0.5);
        }
        shades |= min(level, 255u) << (8u * i);
    }
    texels[own_word] = shades;
}
