// Makes a picture of the tiles in two steps. First the live cells under each texel are counted, by `count_cells`
// for a close view or by `count_patches` for a distant one. Then `shade` turns the counts into bytes.
//
// The layers of a picture, which `engine/sample.rs` describes, lie one below another, and so do those of `counts`: the
// population of plane 0, the sum of the ages in the further planes that are listed, and the salience of the marks,
// which `find_marks` writes. `world/picture_kind.rs` defines marks and salience. In a picture of mean colours, the
// population is followed by four layers from `sum_colours`: the weighted sums of red, green and blue, and the weights.

struct PictureParams {
    // A texel is 2^level cells wide, up to 512.
    level: u32,
    width: u32,
    height: u32,
    pitch_words: u32,
    // If this is not 0, the cells that differ from `results` are counted instead of the live ones.
    is_of_changes: u32,
    last_age: u32,
    // The number of planes that a tile has.
    planes: u32,
    // 1 if the picture has the most salient states in place of ages, and 1 if only the odd states are alive.
    shows_states: u32,
    keeps_history: u32,
    // 1 if the picture has mean colours in place of ages.
    shows_colours: u32,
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
// The salience of a state is the state, plus this if it is alive.
const ALIVE = 256u;

@group(0) @binding(0) var<storage, read> cells: array<Quad>;
@group(0) @binding(1) var<storage, read> tiles: array<TileInView>;
@group(0) @binding(2) var<storage, read> results: array<Quad>;
@group(1) @binding(0) var<storage, read> picture: PictureParams;
@group(1) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> texels: array<u32>;
// Red, green, blue and the weight of each state from 1 up, a byte each; see `world/mean_colour.rs`.
@group(1) @binding(3) var<storage, read> colours: array<u32>;

// Returns which cells of the half `h` of a row are in the square of `side` cells that starts at column `x`.
fn square_mask(x: u32, side: u32, h: u32) -> Quad {
    // A row of up to 8 cells is one bit in some of the words. A longer row is several bits in all of them.
    let bits = ((1u << max(side / 8u, 1u)) - 1u) << ((x + MARGIN) / 8u);
    return select(vec4(0u), vec4(bits), vec4(0u, 1u, 2u, 3u) + vec4(4u * h - x % 8u) < vec4(side));
}

// Returns the last half of a row that such a square reaches.
fn last_half(x: u32, side: u32) -> u32 {
    return min(x % 8u + side - 1u, 7u) / 4u;
}

fn count_square(tile: u32, x: u32, y: u32, side: u32, is_of_changes: bool) -> u32 {
    var count = vec4(0u);
    for (var h = x % 8u / 4u; h <= last_half(x, side); h++) {
        let mask = square_mask(x, side, h);
        // There are two loops, because a software adapter would pay for a branch in each iteration of a single one.
        for (var row = y; row < y + select(side, 0u, is_of_changes); row++) {
            count += countOneBits(cells[tile + row_offset(row, HALF) + h * HALF] & mask);
        }
        for (var row = y; row < y + select(0u, side, is_of_changes); row++) {
            let at = tile + row_offset(row, HALF) + h * HALF;
            var changed = cells[at] ^ results[at];
            for (var plane = 1u; plane < picture.planes; plane++) {
                changed |= cells[at + plane * PLANE_QUADS] ^ results[at + plane * PLANE_QUADS];
            }
            count += countOneBits(changed & mask);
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

// The squares in which the visible part of a tile is read. They are as large as a texel, but no larger than a patch.
struct Squares {
    side: u32,
    first: vec2<u32>,
    size: vec2<u32>,
}

fn squares_of(tile: TileInView) -> Squares {
    let level = min(picture.level, 5u);
    let first = vec2(u32(tile.area.left), u32(tile.area.top)) >> vec2(level);
    let size = ((vec2(u32(tile.area.right), u32(tile.area.bottom)) - 1u) >> vec2(level)) + 1u - first;
    return Squares(1u << level, first, size);
}

fn corner_of(squares: Squares, index: u32) -> vec2<u32> {
    return (squares.first + vec2(index % squares.size.x, index / squares.size.x)) * squares.side;
}

// A workgroup counts one tile, or a share of one.
@compute @workgroup_size(64)
fn count_cells(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let squares = squares_of(tile);
    for (var index = group.y * 64u + thread; index < squares.size.x * squares.size.y; index += groups.y * 64u) {
        let corner = corner_of(squares, index);
        let live = count_square(tile.start, corner.x, corner.y, squares.side, picture.is_of_changes != 0u);
        add_count(tile, count_index(picture, tile, corner + squares.side / 2u), live);
    }
}

fn has_cells(quad: Quad) -> bool {
    return any(quad != vec4(0u));
}

struct CellsOfAge {
    cells: Quad,
    age: u32,
}

// Finds the cells in the highest state among some `candidates` of the quad whose plane 0 is `at`.
fn oldest_of(at: u32, candidates: Quad) -> CellsOfAge {
    // From the highest digit of the age down, only the cells with that digit stay, if there are any.
    var oldest = CellsOfAge(candidates, 0u);
    for (var plane = picture.planes - 1u; plane >= 1u; plane--) {
        let with_digit = oldest.cells & cells[at + plane * PLANE_QUADS];
        oldest.age = 2u * oldest.age + u32(has_cells(with_digit));
        oldest.cells = select(oldest.cells, with_digit, has_cells(with_digit));
    }
    return oldest;
}

// Returns the salience of the marks among the cells `mask` of the quad whose plane 0 is `at`.
fn salience_in_quad(at: u32, mask: Quad) -> u32 {
    var candidates = vec4(0u);
    for (var plane = 2u; plane < picture.planes; plane++) {
        candidates |= cells[at + plane * PLANE_QUADS] & mask;
    }
    if !has_cells(candidates) {
        return 0u;
    }
    let alive = candidates & ~(cells[at + PLANE_QUADS] * picture.keeps_history);
    return oldest_of(at, select(candidates, alive, has_cells(alive))).age + 1u + select(0u, ALIVE, has_cells(alive));
}

fn patch_has_marks(tile: u32, cell: vec2<u32>) -> bool {
    let place = cell / 32u;
    var marks = vec4(0u);
    for (var plane = 2u; plane < picture.planes; plane++) {
        marks |= cells[tile + plane * PLANE_QUADS + PATCHES + 2u * place.y + place.x / 4u];
    }
    return marks[place.x % 4u] != 0u;
}

// It is dispatched like `count_cells`. The entry for plane 0 of a tile stands for all planes.
@compute @workgroup_size(64)
fn find_marks(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    if tile.plane != 0u {
        return;
    }
    let squares = squares_of(tile);
    for (var index = group.y * 64u + thread; index < squares.size.x * squares.size.y; index += groups.y * 64u) {
        let corner = corner_of(squares, index);
        let texel = count_index(picture, tile, corner + squares.side / 2u);
        if texel == OUTSIDE || !patch_has_marks(tile.start, corner) {
            continue;
        }
        var salience = 0u;
        for (var h = corner.x % 8u / 4u; h <= last_half(corner.x, squares.side); h++) {
            let mask = square_mask(corner.x, squares.side, h);
            for (var row = corner.y; row < corner.y + squares.side; row++) {
                salience = max(salience, salience_in_quad(tile.start + row_offset(row, HALF) + h * HALF, mask));
            }
        }
        atomicMax(&counts[texel + 2u * picture.height * 4u * picture.pitch_words], salience);
    }
}

// Returns the weighted sums of the colours of the cells `mask` in the quad whose plane 0 is `at`, a state at a time.
fn colours_in_quad(at: u32, mask: Quad) -> vec4<u32> {
    var sums = vec4(0u);
    var rest = cells[at] & mask;
    while has_cells(rest) {
        let oldest = oldest_of(at, rest);
        let bytes = (vec4(colours[oldest.age]) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
        sums += vec4(bytes.xyz, 1u) * bytes.w * dot(countOneBits(oldest.cells), vec4(1u));
        rest ^= oldest.cells;
    }
    return sums;
}

// It is dispatched like `count_cells`, with only plane 0 listed.
@compute @workgroup_size(64)
fn sum_colours(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let squares = squares_of(tile);
    for (var index = group.y * 64u + thread; index < squares.size.x * squares.size.y; index += groups.y * 64u) {
        let corner = corner_of(squares, index);
        let texel = count_index(picture, tile, corner + squares.side / 2u);
        var sums = vec4(0u);
        for (var h = corner.x % 8u / 4u; h <= last_half(corner.x, squares.side); h++) {
            let mask = square_mask(corner.x, squares.side, h);
            for (var row = corner.y; row < corner.y + squares.side; row++) {
                sums += colours_in_quad(tile.start + row_offset(row, HALF) + h * HALF, mask);
            }
        }
        for (var layer = 0u; layer < select(0u, 4u, texel != OUTSIDE && sums.w > 0u); layer++) {
            atomicAdd(&counts[texel + (layer + 1u) * picture.height * 4u * picture.pitch_words], sums[layer]);
        }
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

// The shade is rounded up, so that a single cell is visible.
fn shade_of(count: u32) -> u32 {
    let area_bits = 2u * picture.level;
    return (count * 255u + (1u << area_bits) - 1u) >> area_bits;
}

// Returns a texel's byte in a layer from 1 up. `count` is its population in plane 0.
fn further_byte(layer: u32, texel: u32, count: u32) -> u32 {
    let layer_size = picture.height * 4u * picture.pitch_words;
    if picture.shows_colours != 0u {
        let weight = atomicLoad(&counts[texel + 4u * layer_size]);
        return (atomicLoad(&counts[texel + layer * layer_size]) + weight / 2u) / max(weight, 1u);
    }
    let ages = atomicLoad(&counts[texel + layer_size]);
    if picture.shows_states == 0u {
        return u32(f32(ages) * 255.0 / f32(max(count, 1u) * picture.last_age) + 0.5);
    }
    // Only plane 1 was listed, so `ages` is the number of cells in even states.
    if layer == 1u {
        return shade_of(count - ages * picture.keeps_history);
    }
    let of_odd = select(0u, ALIVE + 1u, count > ages);
    let of_even = select(0u, ALIVE * (1u - picture.keeps_history) + 2u, ages > 0u);
    return max(atomicLoad(&counts[texel + 2u * layer_size]), max(of_odd, of_even)) % ALIVE;
}

// A thread writes one word of four texels in the layer `thread.z`.
@compute @workgroup_size(64)
fn shade(@builtin(global_invocation_id) thread: vec3<u32>) {
    let word = thread.y * picture.pitch_words + thread.x;
    var cell_counts: vec4<u32>;
    var bytes: vec4<u32>;
    for (var i = 0u; i < 4u; i++) { // unrolled
        cell_counts[i] = atomicLoad(&counts[4u * word + i]);
        bytes[i] = shade_of(cell_counts[i]);
    }
    // This is a loop, because a software adapter would pay for a branch under a rule of two states too.
    for (var texel = 0u; texel < select(4u, 0u, thread.z == 0u); texel++) {
        let byte = further_byte(thread.z, 4u * word + texel, cell_counts[texel]);
        bytes = select(bytes, vec4(byte), vec4(0u, 1u, 2u, 3u) == vec4(texel));
    }
    let shifted = min(bytes, vec4(255u)) << vec4(0u, 8u, 16u, 24u);
    texels[word + thread.z * picture.height * picture.pitch_words] = dot(shifted, vec4(1u));
}
