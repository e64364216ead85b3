// Fills tiles with the same random cells, bit for bit, as `src/life/world/soup.rs`. A workgroup fills one tile, and
// each thread eight rows.

// A 64-bit integer, with the low half in x and the high half in y.
alias Wide = vec2<u32>;

struct SoupTile {
    start: u32,
    // The part to fill.
    area: Area,
    // The tile's position in the soup: its top row, the word of 64 cells in which its left margin starts, and the
    // bit in that word.
    row: u32,
    word: u32,
    skip: u32,
    // The hashed seed, and the density in units of 2^-32. If `is_full` is not 0, the density is 1.
    key_low: u32,
    key_high: u32,
    density: u32,
    is_full: u32,
}

@group(0) @binding(0) var<storage, read_write> cells: array<Quad>;
@group(0) @binding(1) var<storage, read> tiles: array<SoupTile>;

const GOLDEN = Wide(0x7f4a7c15u, 0x9e3779b9u);

fn add(a: Wide, b: Wide) -> Wide {
    let low = a.x + b.x;
    return Wide(low, a.y + b.y + u32(low < a.x));
}

fn multiply(a: Wide, b: Wide) -> Wide {
    let x = vec2(a.x & 0xffffu, a.x >> 16u);
    let y = vec2(b.x & 0xffffu, b.x >> 16u);
    let one = x.y * y.x + ((x.x * y.x) >> 16u);
    let other = x.x * y.y + (one & 0xffffu);
    return Wide(a.x * b.x, x.y * y.y + (one >> 16u) + (other >> 16u) + a.x * b.y + a.y * b.x);
}

// Returns `value ^ value >> by`, for `by` from 1 to 31.
fn fold(value: Wide, by: u32) -> Wide {
    return value ^ Wide((value.x >> by) | (value.y << (32u - by)), value.y >> by);
}

fn mixed(value: Wide) -> Wide {
    let first = multiply(fold(add(value, GOLDEN), 30u), Wide(0x1ce4e5b9u, 0xbf58476du));
    return fold(multiply(fold(first, 27u), Wide(0x133111ebu, 0x94d049bbu)), 31u);
}

fn soup_word(tile: SoupTile, row: u32, index: u32) -> Wide {
    let counter = Wide(index << 8u, row | (index >> 24u));
    var state = add(Wide(tile.key_low, tile.key_high), multiply(counter, GOLDEN));
    var alive = Wide(0u - tile.is_full);
    var undecided = Wide(~0u);
    for (var digits = tile.density; digits != 0u && any(undecided != Wide(0u)); digits <<= 1u) {
        let drawn = mixed(state);
        let digit = Wide(0u - (digits >> 31u));
        alive |= undecided & digit & ~drawn;
        undecided &= ~(drawn ^ digit);
        state = add(state, GOLDEN);
    }
    return alive;
}

// Moves bits 0, 8, 16 and 24 of each word to bits 0 to 3.
fn every_eighth(bits: Quad) -> Quad {
    return ((bits & vec4(0x01010101u)) * 0x10204080u) >> vec4(28u);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    for (var row = 8u * thread; row < min(8u * thread + 8u, u32(tile.area.bottom)); row++) {
        if row < u32(tile.area.top) {
            continue;
        }
        var plain: array<u32, 10>;
        for (var index = 0u; 64u * index < tile.skip + MARGIN + TILE_WIDTH; index++) {
            let word = soup_word(tile, tile.row + row, tile.word + index);
            plain[2u * index] = word.x;
            plain[2u * index + 1u] = word.y;
        }
        var interleaved = array(vec4(0u), vec4(0u));
        for (var k = 0u; k < 8u; k++) { // unrolled
            let at = tile.skip / 32u + k;
            let word = (plain[at] >> (tile.skip % 32u)) | ((plain[at + 1u] << 1u) << (31u - tile.skip % 32u));
            interleaved[0] |= every_eighth(vec4(word) >> vec4(0u, 1u, 2u, 3u)) << vec4(4u * k);
            interleaved[1] |= every_eighth(vec4(word) >> vec4(4u, 5u, 6u, 7u)) << vec4(4u * k);
        }
        for (var h = 0u; h < 2u; h++) { // unrolled
            var mask: Quad;
            for (var j = 0u; j < 4u; j++) { // unrolled
                mask[j] = bits_within(tile.area, 4u * h + j);
            }
            let at = tile.start + row_offset(row, HALF) + h * HALF;
            cells[at] = (cells[at] & ~mask) | (interleaved[h] & mask);
        }
    }
}
