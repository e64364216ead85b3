//! The last chunk of a snapshot: the population and a thumbnail. Its length follows it, so that it
//! can be found from the end of the file.

use std::io::{self, Write};

use super::chunk::{self, damaged};
use crate::life::Size;
use crate::pattern::Shades;
use crate::text::Message;

/// The most pixels along a side.
pub const THUMBNAIL_SIDE: u32 = 160;

/// A picture of the live cells, as [`Shades::levels`] gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail {
    pub size: Size,
    pub levels: Vec<u8>,
}

impl From<&Shades> for Thumbnail {
    fn from(shades: &Shades) -> Self {
        Self { size: shades.size(), levels: shades.levels() }
    }
}

pub struct Summary {
    pub population: u64,
    pub thumbnail: Thumbnail,
}

impl Summary {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Thumbnail { size, levels } = &self.thumbnail;
        let sides = [size.width as u8, size.height as u8];
        let payload =
            [&self.population.to_le_bytes()[..], &sides, &zstd::bulk::compress(levels, 3)?].concat();
        chunk::write(chunk::SUMMARY, &[&payload], out)?;
        out.write_all(&((payload.len() + chunk::FRAME_BYTES) as u32).to_le_bytes())
    }

    pub fn decode(payload: &[u8]) -> Result<Self, Message> {
        let Some((population, [width, height, packed @ ..])) = payload.split_first_chunk() else {
            return Err(damaged());
        };
        let size = Size::new((*width).into(), (*height).into()).map_err(|_| damaged())?;
        let levels = chunk::unpack(packed, size.area() as usize)?;
        if levels.len() as u128 != size.area() {
            return Err(damaged());
        }
        Ok(Self { population: u64::from_le_bytes(*population), thumbnail: Thumbnail { size, levels } })
    }
}
