// Finds outcomes by adding up terms with bitwise adders; see rule.wgsl. A thread holds the sums of 32 cells as one word for
// each binary digit, and slides them down from far enough above its strip for them to start at 0.
//
// `SUM_DIGITS` and `fn next_sums(sums: Digits, at: u32, pitch: u32, rows_above: i32) -> Digits` are generated for the mask.
// That takes the sums of the row above, and returns those of the word `at`.

// This is a struct, because DirectX fails on a second name for the type of a `Row`.
struct Digits {
    words: array<u32, SUM_DIGITS>,
}

// Returns a word so many `lines` and `words` from `at`. More than `rows_above` rows up, the window counts as empty.
fn window_word(at: u32, pitch: u32, rows_above: i32, row: i32, lines: i32, words: i32) -> u32 {
    // Such a row may lie before the start of the buffer, and OpenGL does not guard against reading there.
    let index = min(at + u32(lines) * pitch + u32(words), arrayLength(&windows) - 1u);
    return select(0u, windows[index], rows_above + row >= 0);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let strip = strip_for(group.x, thread);
    if strip.rows == 0u {
        return;
    }
    let thresholds = current_conditions().birth;
    let reach = i32(rule.reach_down);
    let row_words = rule.layer_count * strip.pitch;
    var sums: Digits;
    for (var row = -2 * reach; row < i32(strip.rows); row++) {
        let at = strip.start + u32(row) * row_words;
        sums = next_sums(sums, at, strip.pitch, row + reach);
        if row >= 0 {
            let alive = windows[at];
            var lives = 0u;
            for (var entry = thresholds.first; entry < thresholds.end; entry += SUM_DIGITS) {
                // A sum reaches a threshold if adding the threshold's complement and 1 gives a carry.
                var carry = ~0u;
                for (var d = 0u; d < SUM_DIGITS; d++) { // unrolled
                    let digits = rule.entries[entry + d];
                    let complement = (digits.x & ~alive) | (digits.y & alive);
                    carry = (carry & complement) | (sums.words[d] & (carry | complement));
                }
                lives ^= carry;
            }
            outcomes[strip.outcome + u32(row) * TILE_WORDS] = lives;
        }
    }
}
