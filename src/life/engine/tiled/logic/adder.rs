//! Adding up bits, as logic.

use super::graph::Wire;

/// Takes the bits of weight 1, those of weight 2 and so on, and returns the binary digits of their sum, lowest first.
pub fn add_up(mut bits_by_weight: Vec<Vec<Wire<'_>>>) -> Vec<Wire<'_>> {
    bits_by_weight.reverse();
    let mut digits = Vec::new();
    let mut bits = bits_by_weight.pop().unwrap_or_default();
    while !bits.is_empty() {
        // Bits of one weight are added three at a time. The carries have the next weight.
        let mut carries = Vec::new();
        while bits.len() > 1 {
            let taken: Vec<_> = bits.drain(..bits.len().min(3)).collect();
            let third = taken.get(2).copied().unwrap_or(taken[0].zero());
            let odd = taken[0] ^ taken[1];
            bits.push(odd ^ third);
            carries.push(taken[0] & taken[1] | odd & third);
        }
        digits.push(bits[0]);
        bits = carries;
        bits.extend(bits_by_weight.pop().unwrap_or_default());
    }
    digits
}
