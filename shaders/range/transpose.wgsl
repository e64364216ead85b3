// Converting between a tile's interleaved rows (see tile.wgsl) and plain ones. Both start at the left of the margin.
//
// Each of five stages exchanges one binary digit of a cell's bit with one of its word. After all five, plain word p is
// word p / 2 + p % 2 * 4.

// Exchanges bits between two words, for the `stage` from 0 to 4.
fn exchange_bits(low: u32, high: u32, stage: u32) -> vec2<u32> {
    let distance = 1u << stage;
    // This has runs of `distance` ones and zeros in turn.
    let kept = 0xffffffffu / ((1u << distance) + 1u);
    return vec2((low & kept) | ((high << distance) & ~kept), ((low >> distance) & kept) | (high & ~kept));
}

fn to_plain(row: Row) -> Row {
    var words = row;
    for (var stage = 0u; stage < 5u; stage++) { // unrolled
        for (var pair = 0u; pair < 4u; pair++) { // unrolled
            const apart = 1u << (stage % 3u);
            const low = pair + pair / apart * apart;
            let exchanged = exchange_bits(words[low], words[low + apart], stage);
            words[low] = exchanged.x;
            words[low + apart] = exchanged.y;
        }
    }
    var plain: Row;
    for (var p = 0u; p < 8u; p++) { // unrolled
        plain[p] = words[p / 2u + p % 2u * 4u];
    }
    return plain;
}

fn to_interleaved(plain: Row) -> Row {
    var words: Row;
    for (var p = 0u; p < 8u; p++) { // unrolled
        words[p / 2u + p % 2u * 4u] = plain[p];
    }
    for (var step = 0u; step < 5u; step++) { // unrolled
        for (var pair = 0u; pair < 4u; pair++) { // unrolled
            const stage = 4u - step;
            const apart = 1u << (stage % 3u);
            const low = pair + pair / apart * apart;
            let exchanged = exchange_bits(words[low], words[low + apart], stage);
            words[low] = exchanged.x;
            words[low + apart] = exchanged.y;
        }
    }
    return words;
}
