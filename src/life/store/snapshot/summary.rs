//! The last chunk of a snapshot: the population and a thumbnail. Its length follows it, so that it
//! can be found from the end of the file.
//!
//! The payload is the population in 8 bytes, or 16 if it needs them, a byte each for the thumbnail's width and
//! height, and its pixels compressed with zstd.

use std::io::{self, Write};

use super::chunk::{self, damaged};
use crate::life::pattern::DensityMap;
use crate::life::world::{Count, Size};
use crate::shared::text::Message;

/// The longest side of a snapshot's thumbnail, in pixels.
pub const THUMBNAIL_SIDE: u32 = 160;
const ZSTD_LEVEL: i32 = 3;

/// A greyscale picture of the live cells. `levels` has a byte for each pixel, as [`DensityMap::levels`] returns
/// them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    pub size: Size,
    pub levels: Vec<u8>,
}

impl From<&DensityMap> for Thumbnail {
    fn from(map: &DensityMap) -> Self {
        Self { size: map.size(), levels: map.levels() }
    }
}

pub struct SnapshotSummary {
    pub population: Count,
    pub thumbnail: Thumbnail,
}

impl SnapshotSummary {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Thumbnail { size, levels } = &self.thumbnail;
        let sides = [size.width as u8, size.height as u8];
        let (kind, length) =
            if self.population.to_u64().is_some() { (chunk::SUMMARY, 8) } else { (chunk::WIDE_SUMMARY, 16) };
        let population = self.population.to_u128().expect("the plane has 2^124 cells").to_le_bytes();
        let payload = [&population[..length], &sides, &zstd::bulk::compress(levels, ZSTD_LEVEL)?].concat();
        chunk::write(kind, &[&payload], out)?;
        out.write_all(&((payload.len() + chunk::FRAME_BYTES) as u32).to_le_bytes())
    }

    pub fn decode(kind: u8, payload: &[u8]) -> Result<Self, Message> {
        let population_and_rest = match kind {
            chunk::SUMMARY => {
                payload.split_first_chunk().map(|(bytes, rest)| (u64::from_le_bytes(*bytes).into(), rest))
            }
            chunk::WIDE_SUMMARY => {
                payload.split_first_chunk().map(|(bytes, rest)| (u128::from_le_bytes(*bytes), rest))
            }
            _ => return Err(chunk::unexpected(kind)),
        };
        let Some((population, [width, height, packed @ ..])) = population_and_rest else {
            return Err(damaged());
        };
        let size = Size::new((*width).into(), (*height).into()).map_err(|_| damaged())?;
        let levels = chunk::unpack(packed, size.area() as usize)?;
        if levels.len() as u128 != size.area() {
            return Err(damaged());
        }
        Ok(Self { population: Count::from_u128(population), thumbnail: Thumbnail { size, levels } })
    }
}
