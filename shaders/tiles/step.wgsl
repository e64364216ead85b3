// Up to 16 generations a pass, a workgroup a tile. A thread keeps ROWS whole rows in registers, and in each
// generation swaps the sums of its first and last with the threads above and below it.
//
// Generated: ROWS, PAIRS, DEAD_EDGES, and the circuit: `sum_three`, `Pair`, `sum_pair` and `next_cells`.

const THREADS = (TILE_HEIGHT + 2u * MARGIN) / ROWS;
// The threads at each end that hold only margin.
const OUTER = MARGIN / ROWS;
// Two bit planes: x has the ones, y the twos.
alias Sum = vec2<u32>;

@group(0) @binding(0) var<storage, read> source: array<Quad>;
@group(0) @binding(1) var<storage, read_write> destination: array<Quad>;
@group(0) @binding(2) var<storage, read> overlays: array<Quad>;

var<workgroup> first_sums: array<Quad, 4u * THREADS>;
var<workgroup> last_sums: array<Quad, 4u * THREADS>;

// Each cell of a word, plus its left and right neighbours.
fn sum_across(row: Row, index: u32) -> Sum {
    var words = row;
    let left = select(words[(index + 7u) % 8u], words[7] << 1u, index == 0u);
    let right = select(words[(index + 1u) % 8u], words[0] >> 1u, index == 7u);
    return sum_three(left, words[index], right);
}

fn load_quad(tiles: Neighbours, offset: u32) -> Quad {
    let left = (source[tiles.left + offset] >> vec4(28u)) & vec4(3u);
    let right = (source[tiles.right + offset] << vec4(28u)) & vec4(0xc0000000u);
    return (source[tiles.middle + offset] & vec4(KEPT_BITS)) | left | right;
}

fn row_inside(world: Area, row: i32) -> u32 {
    return select(0u, ~0u, u32(row - world.top) < u32(world.bottom - world.top));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = tasks[dispatch.first + group.x];
    let top = i32(thread * ROWS) - i32(MARGIN);
    var tiles = task.level;
    var first = row_offset(u32(top), HALF);
    if thread < OUTER {
        tiles = task.above;
        first = row_offset(u32(top) + TILE_HEIGHT, HALF);
    }
    if thread >= THREADS - OUTER {
        tiles = task.below;
        first = row_offset(u32(top) - TILE_HEIGHT, HALF);
    }
    var rows: array<Row, ROWS>;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var h = 0u; h < 2u; h++) { // unrolled
            let quad = load_quad(tiles, first + row_offset(r, HALF) + h * HALF);
            for (var j = 0u; j < 4u; j++) { // unrolled
                rows[r][4u * h + j] = quad[j];
            }
        }
    }
    if task.overlay != 0u {
        let overlay = task.overlay + row_offset(thread * ROWS, OVERLAY_HALF);
        for (var r = 0u; r < ROWS; r++) { // unrolled
            for (var h = 0u; h < 2u; h++) { // unrolled
                let quad = overlays[overlay + row_offset(r, OVERLAY_HALF) + h * OVERLAY_HALF];
                for (var j = 0u; j < 4u; j++) { // unrolled
                    rows[r][4u * h + j] |= quad[j];
                }
            }
        }
    }
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }

    for (var generation = 0u; generation < dispatch.depth; generation++) {
        var old = rows;
        var firsts: array<Sum, 8>;
        var lasts: array<Sum, 8>;
        for (var j = 0u; j < 8u; j++) { // unrolled
            firsts[j] = sum_across(old[0], j);
            lasts[j] = sum_across(old[ROWS - 1u], j);
        }
        workgroupBarrier();
        for (var q = 0u; q < 4u; q++) { // unrolled
            first_sums[q * THREADS + thread] = vec4(firsts[2u * q].x, firsts[2u * q].y, firsts[2u * q + 1u].x, firsts[2u * q + 1u].y);
            last_sums[q * THREADS + thread] = vec4(lasts[2u * q].x, lasts[2u * q].y, lasts[2u * q + 1u].x, lasts[2u * q + 1u].y);
        }
        workgroupBarrier();
        // A column at a time keeps few registers alive.
        for (var q = 0u; q < 4u; q++) { // unrolled
            // The outermost threads read each other's sums, which spoils only the margins.
            let above = last_sums[q * THREADS + (thread + THREADS - 1u) % THREADS];
            let below = first_sums[q * THREADS + (thread + 1u) % THREADS];
            for (var k = 0u; k < 2u; k++) { // unrolled
                const j = 2u * q + k;
                // The rows from the one above this thread's to the one below.
                var sums: array<Sum, ROWS + 2u>;
                for (var r = 0u; r < ROWS; r++) { // unrolled
                    sums[r + 1u] = sum_across(old[r], j);
                }
                sums[0] = vec2(above[2u * k], above[2u * k + 1u]);
                sums[ROWS + 1u] = vec2(below[2u * k], below[2u * k + 1u]);
                for (var p = 0u; p < PAIRS; p++) { // unrolled
                    let pair = sum_pair(sums[2u * p + 1u], sums[2u * p + 2u]);
                    rows[2u * p][j] = next_cells(pair, sums[2u * p], old[2u * p][j]);
                    rows[2u * p + 1u][j] = next_cells(pair, sums[2u * p + 3u], old[2u * p + 1u][j]);
                }
            }
        }
        if DEAD_EDGES && task.is_at_edge != 0u {
            for (var r = 0u; r < ROWS; r++) { // unrolled
                for (var j = 0u; j < 8u; j++) { // unrolled
                    rows[r][j] &= inside[j] & row_inside(task.world, top + i32(r));
                }
            }
        }
    }

    if u32(top) >= TILE_HEIGHT || atomicLoad(&totals.survived) < dispatch.pass_index {
        return;
    }
    if !DEAD_EDGES && task.is_at_edge != 0u {
        for (var r = 0u; r < ROWS; r++) { // unrolled
            for (var j = 0u; j < 8u; j++) { // unrolled
                rows[r][j] &= inside[j] & row_inside(task.world, top + i32(r));
            }
        }
    }
    var stored = 0u;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var h = 0u; h < 2u; h++) { // unrolled
            let quad = vec4(rows[r][4u * h], rows[r][4u * h + 1u], rows[r][4u * h + 2u], rows[r][4u * h + 3u]);
            destination[tiles.middle + first + row_offset(r, HALF) + h * HALF] = quad;
            stored |= quad.x | quad.y | quad.z | quad.w;
        }
    }
    if (stored & KEPT_BITS) != 0u && atomicLoad(&totals.survived) <= dispatch.pass_index {
        atomicMax(&totals.survived, dispatch.pass_index + 1u);
    }
}
