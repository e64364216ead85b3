// Loading and storing for the stepping kernels, with whatever lies beyond the world's edges.
//
// A thread owns a strip WORDS words wide. It holds each row as a ring of one word more: that word
// has the 16 cells right of the strip in its low half and the 16 left of it in its high half. The
// false join in its middle spoils one more cell a generation, so a ring is good for 16.
//
// Generated: WORDS, RING, and the kind of world: DEAD_EDGES, RAGGED, BANDED, LOW and NARROW, or
// else INLAND, for tiles whose margins reach no edge and no other band. No branch may depend on
// uniforms alone, or lavapipe compiles the kernel anew for every submission.

const STRIPS = LINE_WORDS / WORDS;
alias Ring = array<u32, RING>;
alias Sums = array<vec2<u32>, RING>;

@group(0) @binding(1) var<storage, read> above: array<u32>;
@group(0) @binding(2) var<storage, read> source: array<u32>;
@group(0) @binding(3) var<storage, read> below: array<u32>;
@group(0) @binding(4) var<storage, read_write> destination: array<u32>;

// The row `y`, which may be outside the world: where it starts, and in which band (-1, 0 or 1).
struct Row {
    offset: u32,
    side: i32,
}

fn find_row(y: i32) -> Row {
    if INLAND {
        return Row(row_offset(u32(y) - band.top), 0);
    }
    var row = u32(clamp(y, 0, i32(band.height) - 1));
    if !DEAD_EDGES {
        row = u32(select(y, y + i32(band.height), y < 0));
        row = min(row, row - band.height);
        // Only in a low world can a margin, or a tile's padding, go round more than once.
        if LOW {
            row = u32(y + 16 * i32(band.height)) % band.height;
        }
    }
    if !BANDED {
        return Row(row_offset(row), 0);
    }
    let side = select(select(1, -1, y < i32(band.top)), 0, row - band.top < band.rows);
    let top = select(select(band.below_top, band.above_top, side < 0), band.top, side == 0);
    return Row(row_offset(row - top), side);
}

fn fetch(row: Row, offset: u32) -> u32 {
    if !BANDED || row.side == 0 {
        return source[row.offset + offset];
    } else if row.side < 0 {
        return above[row.offset + offset];
    }
    return below[row.offset + offset];
}

// The cells of a word that are inside the world.
fn columns_inside(word: u32) -> u32 {
    if INLAND {
        return ~0u;
    }
    let whole = band.width / 32u;
    return select(select(0u, (1u << (band.width % 32u)) - 1u, word == whole), ~0u, word < whole);
}

fn row_inside(y: i32) -> u32 {
    return select(0u, ~0u, u32(y) < band.height);
}

fn join_margins(left: u32, right: u32) -> u32 {
    return (left & 0xffff0000u) | (right & 0xffffu);
}

fn ring_inside(first: u32) -> Ring {
    var inside: Ring;
    for (var j = 0u; j < WORDS; j++) { // unrolled
        inside[j] = columns_inside(first + j);
    }
    inside[WORDS] = join_margins(columns_inside(first - 1u), columns_inside(first + WORDS));
    return inside;
}

// The 32 cells after the seam (x) and the 32 before it (y), given the row's last word with cells.
// A narrower world repeats.
fn cells_at_seam(row: Row, last_word: u32) -> vec2<u32> {
    let last = (band.width - 1u) / 32u;
    let spare = 31u - (band.width - 1u) % 32u;
    var cells = vec2(fetch(row, 0u), last_word << spare);
    if !NARROW {
        cells.y |= (fetch(row, word_offset(last - 1u)) >> 1u) >> (31u - spare);
    } else {
        for (var doubling = 0u; doubling < 5u; doubling++) { // unrolled
            let span = band.width << doubling;
            cells |= select(vec2(0u), vec2(cells.x << span, cells.y >> span), span < 32u);
        }
    }
    return cells;
}

// What `after_seam` adds to a word when it is laid just past the world's last column.
fn past_seam(after_seam: u32, word: u32) -> u32 {
    let whole = band.width / 32u;
    let shift = band.width % 32u;
    let spill = (after_seam >> 1u) >> (31u - shift);
    return select(select(0u, spill, word == whole + 1u), after_seam << shift, word == whole);
}

fn load_ring(first: u32, y: i32) -> Ring {
    let row = find_row(y);
    let words = band.tile_cols * LINE_WORDS;
    let end = first + WORDS;
    var ring: Ring;
    for (var j = 0u; j < WORDS; j++) { // unrolled
        ring[j] = fetch(row, word_offset(first) + j);
    }
    var left = fetch(row, word_offset(select(first - 1u, (band.width - 1u) / 32u, first == 0u)));
    var right = fetch(row, word_offset(select(end, 0u, end == words)));
    // On a torus whose width is no multiple of the tile's, the seam is inside the last tile.
    if RAGGED {
        var seam = vec2(0u);
        if first == 0u || end >= band.width / 32u {
            seam = cells_at_seam(row, left);
        }
        for (var j = 0u; j < WORDS; j++) { // unrolled
            ring[j] |= past_seam(seam.x, first + j);
        }
        left = select(left, seam.y, first == 0u);
        right = (right & columns_inside(end)) | past_seam(seam.x, end);
    }
    ring[WORDS] = join_margins(left, right);
    return confine(ring, ring_inside(first), y);
}

// Dead edges are dead in every generation.
fn confine(cells: Ring, inside: Ring, y: i32) -> Ring {
    var kept = cells;
    if DEAD_EDGES {
        for (var j = 0u; j < RING; j++) { // unrolled
            kept[j] &= inside[j] & row_inside(y);
        }
    }
    return kept;
}

fn sum_ring(ring: Ring) -> Sums {
    var sums: Sums;
    for (var j = 0u; j < RING; j++) { // unrolled
        sums[j] = sum_across(ring[(j + WORDS) % RING], ring[j], ring[(j + 1u) % RING]);
    }
    return sums;
}

struct TwoRows {
    upper: Ring,
    lower: Ring,
}

// The next generation of rows `y` and `y + 1`, given the sums of the four rows from `y - 1`.
fn step_rows(rows: TwoRows, a: Sums, b: Sums, c: Sums, d: Sums, inside: Ring, y: i32) -> TwoRows {
    var next: TwoRows;
    for (var j = 0u; j < RING; j++) { // unrolled
        let pair = sum_pair(b[j], c[j]);
        next.upper[j] = next_cells(pair, a[j], rows.upper[j]);
        next.lower[j] = next_cells(pair, d[j], rows.lower[j]);
    }
    return TwoRows(confine(next.upper, inside, y), confine(next.lower, inside, y + 1));
}

// Whether this pass counts; see `Results`.
fn pass_is_valid() -> bool {
    return atomicLoad(&results.survived) >= job.pass_index;
}

// Returns the union of the stored words. `y` is in this band, or below the world.
fn store_ring(first: u32, y: u32, ring: Ring) -> u32 {
    var stored = 0u;
    if INLAND || y < band.height {
        let offset = row_offset(y - band.top) + word_offset(first);
        for (var j = 0u; j < WORDS; j++) { // unrolled
            let word = ring[j] & columns_inside(first + j);
            destination[offset + j] = word;
            stored |= word;
        }
    }
    return stored;
}

fn report_life(stored: u32) {
    if stored != 0u && atomicLoad(&results.survived) <= job.pass_index {
        atomicMax(&results.survived, job.pass_index + 1u);
    }
}
