//! Reduces a frame's colours to the 255 for which a GIF has room beside its transparent one.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

const MOST_COLOURS: usize = 255;
/// This many of the most frequent colours stay exact. Otherwise the background would differ a little from frame to
/// frame, and whatever moves across it would leave a trail.
const EXACT_COLOURS: usize = 31;
/// The quantizer learns from about this many pixels.
const SAMPLED_PIXELS: usize = 40_000;

pub struct Reduced {
    /// Red, green and blue of each colour.
    pub palette: Vec<u8>,
    pub indices: Vec<u8>,
    pub transparent: Option<u8>,
}

/// Chooses a palette for `pixels`, in which `None` is transparent. Up to 255 colours are kept exactly.
pub fn reduce(pixels: &[Option<[u8; 3]>]) -> Reduced {
    let runs = || pixels.chunk_by(|left, right| left == right);
    let mut counts = FxHashMap::<[u8; 3], usize>::default();
    for run in runs() {
        if let Some(colour) = run[0] {
            *counts.entry(colour).or_default() += run.len();
        }
    }
    let mut colours: Vec<[u8; 3]> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));

    let exact_count = if colours.len() <= MOST_COLOURS { colours.len() } else { EXACT_COLOURS };
    let (exact, approximated) = colours.split_at(exact_count);
    let mut palette = exact.as_flattened().to_vec();
    let mut index_of: FxHashMap<[u8; 3], u8> = exact.iter().copied().zip(0..u8::MAX).collect();
    if !approximated.is_empty() {
        let quantizer = train(approximated, &counts);
        palette.extend(quantizer.color_map_rgb());
        for &[red, green, blue] in approximated {
            let index = exact_count + quantizer.index_of(&[red, green, blue, 255]);
            index_of.insert([red, green, blue], index as u8);
        }
    }

    let transparent = pixels.contains(&None).then_some((palette.len() / 3) as u8);
    palette.extend(transparent.iter().flat_map(|_| [0; 3]));
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        let index = run[0].map(|colour| index_of[&colour]).or(transparent).unwrap_or_default();
        indices.resize(indices.len() + run.len(), index);
    }
    Reduced { palette, indices, transparent }
}

/// Trains a quantizer on a sample in which each of the `colours` has its share of the pixels.
fn train(colours: &[[u8; 3]], counts: &FxHashMap<[u8; 3], usize>) -> NeuQuant {
    let total: usize = colours.iter().map(|colour| counts[colour]).sum();
    let mut sample = Vec::with_capacity(SAMPLED_PIXELS);
    let mut pixels_so_far = 0;
    for colour @ &[red, green, blue] in colours {
        pixels_so_far += counts[colour];
        sample.resize(pixels_so_far * SAMPLED_PIXELS / total, [red, green, blue, 255]);
    }
    NeuQuant::new(1, MOST_COLOURS - EXACT_COLOURS, sample.as_flattened())
}
