// The survey, which runs after the last pass of a round. It counts the cells of each tile, finds their bounds, and
// compares the tile's two copies. After a paired pass it compares the result with the cells that it overwrote
// instead. A workgroup takes one plane of a tile, and each thread eight rows. The planes are surveyed in order.

struct AgeCounts {
    in_even_states: u32,
    sum: u32,
}

struct TileReport {
    population: u32,
    ages: AgeCounts,
    live: Area,
    changed: Area,
}

// The copy that the first pass of the series read, and the one that it wrote.
@group(0) @binding(0) var<storage, read_write> even: array<Quad>;
@group(0) @binding(1) var<storage, read_write> odd: array<Quad>;
@group(0) @binding(2) var<storage, read_write> reports: array<TileReport>;
// The cells that a paired pass overwrote, for the tiles of this dispatch in their order.
@group(0) @binding(3) var<storage, read_write> kept: array<Quad>;

const FAR = 1048576;
const EMPTY = Area(FAR, FAR, -FAR, -FAR);

// For each thread, the populations of its rows in eight patches, as pairs of u16: patches 0 and 4, 2 and 6, 1 and
// 5, 3 and 7.
var<workgroup> counts: array<Quad, HALF>;
// The sides of the tile's `live` area, and then those of its `changed` area. The right and the bottom are negated,
// so that every side is a minimum over the threads.
var<workgroup> sides: array<atomic<i32>, 8>;
var<workgroup> population: atomic<u32>;

fn join(first: u32, area: Area) {
    if area.left != FAR {
        atomicMin(&sides[first], area.left);
        atomicMin(&sides[first + 1u], area.top);
        atomicMin(&sides[first + 2u], -area.right);
        atomicMin(&sides[first + 3u], -area.bottom);
    }
}

fn joined(first: u32) -> Area {
    let right = -atomicLoad(&sides[first + 2u]);
    return Area(atomicLoad(&sides[first]), atomicLoad(&sides[first + 1u]), right, -atomicLoad(&sides[first + 3u]));
}

fn union_of(quad: Quad) -> u32 {
    return quad.x | quad.y | quad.z | quad.w;
}

// Returns the bounds of the cells in eight rows from `top` down. `low` and `high` are the bitwise OR of the rows,
// and `rows` has a bit for each row that is not empty.
fn bounds(low: Quad, high: Quad, top: u32, rows: u32) -> Area {
    if rows == 0u {
        return EMPTY;
    }
    var area = Area(FAR, i32(top + firstTrailingBit(rows)), -FAR, i32(top + firstLeadingBit(rows)) + 1);
    for (var j = 0u; j < 8u; j++) { // unrolled
        let word = select(low[j % 4u], high[j % 4u], j >= 4u);
        if word != 0u {
            area.left = min(area.left, i32(8u * firstTrailingBit(word) + j - MARGIN));
            area.right = max(area.right, i32(8u * firstLeadingBit(word) + j - MARGIN) + 1);
        }
    }
    return area;
}

// A patch is four bits of every word. Returns the populations of the even patches and of the odd ones, a byte for
// each.
fn count_patches(quad: Quad) -> vec2<u32> {
    let cells = quad >> vec4(MARGIN_BITS);
    let twos = cells - ((cells >> vec4(1u)) & vec4(0x55555555u));
    let fours = (twos & vec4(0x33333333u)) + ((twos >> vec4(2u)) & vec4(0x33333333u));
    let eights = vec2(fours.x + fours.y, fours.z + fours.w);
    let even_bytes = eights & vec2(0x0f0f0f0fu);
    let odd_bytes = (eights >> vec2(4u)) & vec2(0x0f0f0f0fu);
    return vec2(even_bytes.x + even_bytes.y, odd_bytes.x + odd_bytes.y);
}

fn widened(bytes: vec2<u32>) -> Quad {
    return vec4(bytes.x, bytes.x >> 8u, bytes.y, bytes.y >> 8u) & vec4(0x00ff00ffu);
}

fn patch_row(row: u32) -> Quad {
    return counts[4u * row] + counts[4u * row + 1u] + counts[4u * row + 2u] + counts[4u * row + 3u];
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tasks[dispatch.first + group.x].level.middle + dispatch.plane * PLANE_QUADS;
    let is_odd = min(atomicLoad(&totals.survived), dispatch.pass_index) % 2u == 1u;
    let is_paired = dispatch.kept_planes != 0u;
    let kept_tile = (group.x * dispatch.kept_planes + dispatch.plane) * PLANE_QUADS;
    if thread < 8u {
        atomicStore(&sides[thread], FAR);
        atomicStore(&population, 0u);
    }
    workgroupBarrier();
    if thread < HALF {
        // The type is spelled out: naga would give an array of `vec4<u32>` a second HLSL constructor of the same name.
        var live = array<Quad, 2>(vec4(0u), vec4(0u));
        var changed = array<Quad, 2>(vec4(0u), vec4(0u));
        var live_rows = 0u;
        var changed_rows = 0u;
        var count = vec4(0u);
        for (var r = 0u; r < 8u; r++) {
            var bytes = vec2(0u);
            for (var h = 0u; h < 2u; h++) { // unrolled
                let at = (2u * r + h) * HALF + thread;
                var earlier: Quad;
                if is_paired {
                    earlier = kept[kept_tile + at];
                } else {
                    earlier = even[tile + at];
                }
                let copies = array<Quad, 2>(earlier & vec4(KEPT_BITS), odd[tile + at] & vec4(KEPT_BITS));
                let cells = select(copies[0], copies[1], is_odd);
                live[h] |= cells;
                changed[h] |= copies[0] ^ copies[1];
                live_rows |= u32(union_of(cells) != 0u) << r;
                changed_rows |= u32(union_of(copies[0] ^ copies[1]) != 0u) << r;
                bytes += count_patches(cells);
            }
            count += widened(bytes);
        }
        counts[thread] = count;
        atomicAdd(&population, dot((count & vec4(0xffffu)) + (count >> vec4(16u)), vec4(1u)));
        join(0u, bounds(live[0], live[1], 8u * thread, live_rows));
        join(4u, bounds(changed[0], changed[1], 8u * thread, changed_rows));
    }
    workgroupBarrier();
    // Each of these threads writes a row of patches.
    if thread >= HALF / 4u {
        return;
    }
    // A tile whose copies are equal may now sleep, and then either of them may be drawn, so both get the counts.
    let is_changed = atomicLoad(&sides[4]) != FAR;
    let are_equal = !is_changed && !is_paired;
    let count = patch_row(thread).xzyw;
    for (var h = 0u; h < 2u; h++) { // unrolled
        let patches = (count >> vec4(16u * h)) & vec4(0xffffu);
        if is_odd || are_equal {
            odd[tile + PATCHES + 2u * thread + h] = patches;
        }
        if !is_odd || are_equal {
            even[tile + PATCHES + 2u * thread + h] = patches;
        }
    }
    if thread == 0u && dispatch.plane > 0u {
        let before = reports[dispatch.first + group.x].changed;
        let own = joined(4u);
        reports[dispatch.first + group.x].changed = Area(
            min(before.left, own.left), min(before.top, own.top), max(before.right, own.right), max(before.bottom, own.bottom),
        );
        atomicAdd(&totals.changed_tiles, u32(is_changed && before.left == FAR));
        reports[dispatch.first + group.x].ages.sum += atomicLoad(&population) << (dispatch.plane - 1u);
    }
    if thread == 0u && dispatch.plane == 1u {
        let in_even_states = atomicLoad(&population);
        reports[dispatch.first + group.x].ages.in_even_states = in_even_states;
        atomicAdd(&totals.in_even_states_low, in_even_states % 256u);
        atomicAdd(&totals.in_even_states_high, in_even_states / 256u);
    }
    if thread == 0u && dispatch.plane == 0u {
        let report = TileReport(atomicLoad(&population), AgeCounts(0u, 0u), joined(0u), joined(4u));
        reports[dispatch.first + group.x] = report;
        atomicAdd(&totals.changed_tiles, u32(is_changed));
        atomicAdd(&totals.population_low, report.population % 256u);
        atomicAdd(&totals.population_high, report.population / 256u);
    }
}
