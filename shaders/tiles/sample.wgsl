// A picture for drawing, in two steps. `count` adds up the live cells under each texel, a workgroup for
// each tile in view: from the cells when near, and from the patch counts when far. `shade` makes bytes of them.

struct Picture {
    // A texel is 2^level cells wide, up to 256.
    level: u32,
    width: u32,
    height: u32,
    pitch_words: u32,
    // Not 0 if the cells that differ from `results` count, in place of the live ones.
    is_of_changes: u32,
}

struct TileInView {
    start: u32,
    area: Area,
    // Its cell (x, y) shows at origin + x * across + y * down, in cells from the top left of the picture.
    origin_x: i32,
    origin_y: i32,
    across_x: i32,
    across_y: i32,
    down_x: i32,
    down_y: i32,
}

@group(0) @binding(0) var<storage, read> cells: array<Quad>;
@group(0) @binding(1) var<storage, read> tiles: array<TileInView>;
@group(0) @binding(2) var<storage, read> results: array<Quad>;
@group(1) @binding(0) var<storage, read> picture: Picture;
@group(1) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> texels: array<u32>;

fn count_square(tile: u32, x: u32, y: u32, side: u32, is_of_changes: bool) -> u32 {
    if side == 32u && !is_of_changes {
        return cells[tile + PATCHES + y / 32u * 2u + x / 128u][x / 32u % 4u];
    }
    // Up to 8 cells are one bit of some words, and more are several bits of all.
    let bits = ((1u << max(side / 8u, 1u)) - 1u) << ((x + MARGIN) / 8u);
    var count = vec4(0u);
    for (var h = x % 8u / 4u; h <= min(x % 8u + side - 1u, 7u) / 4u; h++) {
        let mask = select(vec4(0u), vec4(bits), vec4(0u, 1u, 2u, 3u) + vec4(4u * h - x % 8u) < vec4(side));
        // Two loops, since a software adapter would pay for a branch in each turn of one.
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

@compute @workgroup_size(64)
fn count(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let level = min(picture.level, 5u);
    let side = 1u << level;
    let first = vec2(u32(tile.area.left), u32(tile.area.top)) >> vec2(level);
    let size = ((vec2(u32(tile.area.right), u32(tile.area.bottom)) - 1u) >> vec2(level)) + 1u - first;
    for (var index = group.y * 64u + thread; index < size.x * size.y; index += groups.y * 64u) {
        let corner = (first + vec2(index % size.x, index / size.x)) * side;
        let middle = vec2<i32>(corner + side / 2u);
        let place = vec2(tile.origin_x, tile.origin_y) + middle.x * vec2(tile.across_x, tile.across_y)
            + middle.y * vec2(tile.down_x, tile.down_y);
        let texel = vec2<u32>(place >> vec2(picture.level));
        let live = count_square(tile.start, corner.x, corner.y, side, picture.is_of_changes != 0u);
        if live > 0u && texel.x < picture.width && texel.y < picture.height {
            atomicAdd(&counts[texel.y * 4u * picture.pitch_words + texel.x], live);
        }
    }
}

@compute @workgroup_size(64)
fn shade(@builtin(global_invocation_id) thread: vec3<u32>) {
    let word = thread.y * picture.pitch_words + thread.x;
    let area_bits = 2u * picture.level;
    var shades = 0u;
    for (var i = 0u; i < 4u; i++) { // unrolled
        // Rounded up, so that a single cell shows.
        let level = (atomicLoad(&counts[4u * word + i]) * 255u + (1u << area_bits) - 1u) >> area_bits;
        shades |= min(level, 255u) << (8u * i);
    }
    texels[word] = shades;
}
