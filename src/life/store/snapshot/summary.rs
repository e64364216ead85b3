//! The last chunk of a snapshot: the population and a thumbnail. Its length follows it, so that it
//! can be found from the end of the file.
//!
//! The payload is the counts, a byte each for the thumbnail's width and height, and its pixels compressed with zstd.
//! The counts are the population in 8 bytes, or 16 if it needs them. If the number of occupied cells differs from the
//! population, it follows, and both have 16 bytes. The pixels are their levels, and then their states if the rule's
//! states have distinct meanings.

use std::io::{self, Write};

use super::chunk::{self, damaged};
use crate::life::pattern::DensityMap;
use crate::life::world::{Count, Rule, Size};
use crate::shared::text::Message;

/// The longest side of a snapshot's thumbnail, in pixels.
pub const THUMBNAIL_SIDE: u32 = 160;
const ZSTD_LEVEL: i32 = 3;

/// A picture of the cells, with the bytes that [`DensityMap::levels`] and [`DensityMap::states`] give each pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    pub size: Size,
    pub levels: Vec<u8>,
    /// This is empty if it comes from a snapshot that has no states for its thumbnail.
    pub states: Vec<u8>,
}

impl From<&DensityMap> for Thumbnail {
    fn from(map: &DensityMap) -> Self {
        Self { size: map.size(), levels: map.levels(), states: map.states() }
    }
}

pub struct SnapshotSummary {
    /// The live cells, which a listing shows.
    pub population: Count,
    /// The cells that are not in state 0, by which a reader checks that it has got them all.
    pub occupied: Count,
    pub thumbnail: Thumbnail,
}

impl SnapshotSummary {
    pub fn write(&self, rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
        let Thumbnail { size, levels, states } = &self.thumbnail;
        let states = if rule.has_distinct_states() { &states[..] } else { &[] };
        let sides = [size.width as u8, size.height as u8];
        let (kind, length) = match self.population.to_u64() {
            _ if self.occupied != self.population => (chunk::MARKED_SUMMARY, 32),
            Some(_) => (chunk::SUMMARY, 8),
            None => (chunk::WIDE_SUMMARY, 16),
        };
        let counts = [&self.population, &self.occupied]
            .map(|count| count.to_u128().expect("the plane has 2^124 cells").to_le_bytes());
        let pixels = zstd::bulk::compress(&[levels, states].concat(), ZSTD_LEVEL)?;
        let payload = [&counts.as_flattened()[..length], &sides, &pixels].concat();
        chunk::write(kind, &[&payload], out)?;
        out.write_all(&((payload.len() + chunk::FRAME_BYTES) as u32).to_le_bytes())
    }

    pub fn decode(kind: u8, payload: &[u8]) -> Result<Self, Message> {
        let mut rest = payload;
        let population = match kind {
            chunk::SUMMARY => take_count(&mut rest, 8)?,
            chunk::WIDE_SUMMARY | chunk::MARKED_SUMMARY => take_count(&mut rest, 16)?,
            _ => return Err(chunk::unexpected(kind)),
        };
        let occupied =
            if kind == chunk::MARKED_SUMMARY { take_count(&mut rest, 16)? } else { population.clone() };
        let [width, height, packed @ ..] = rest else { return Err(damaged()) };
        let size = Size::new((*width).into(), (*height).into()).map_err(|_| damaged())?;
        let area = size.area() as usize;
        let mut levels = chunk::unpack(packed, 2 * area)?;
        if ![area, 2 * area].contains(&levels.len()) {
            return Err(damaged());
        }
        let states = levels.split_off(area);
        Ok(Self { population, occupied, thumbnail: Thumbnail { size, levels, states } })
    }
}

/// Removes a count of `length` bytes from the start of `payload`.
fn take_count(payload: &mut &[u8], length: usize) -> Result<Count, Message> {
    let mut bytes = [0; 16];
    bytes[..length].copy_from_slice(payload.split_off(..length).ok_or_else(damaged)?);
    Ok(Count::from_u128(u128::from_le_bytes(bytes)))
}
