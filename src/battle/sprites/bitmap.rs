//! A bitmap of premultiplied RGBA texels, with the operations that the atlas needs.

use glam::{UVec2, uvec2};

pub(super) struct Bitmap {
    pub size: UVec2,
    /// The texels, row by row from the top.
    pub texels: Vec<[u8; 4]>,
}

impl Bitmap {
    fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.texels[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// Crops the columns `left..left + width` to their visible texels, with a transparent margin where there
    /// is room. Returns the crop's corner within those columns, and the crop.
    pub fn trimmed(&self, left: u32, width: u32) -> (UVec2, Bitmap) {
        const MARGIN: u32 = 4;
        let row = |y| &self.row(y)[left as usize..][..width as usize];
        let mut min = UVec2::MAX;
        let mut max = UVec2::ZERO;
        for y in 0..self.size.y {
            let is_visible = |texel: &[u8; 4]| texel[3] != 0;
            if let Some((first, last)) =
                row(y).iter().position(is_visible).zip(row(y).iter().rposition(is_visible))
            {
                min = min.min(uvec2(first as u32, y));
                max = max.max(uvec2(last as u32, y));
            }
        }
        // `min` exceeds `max` only if no texel is visible.
        let start = min.min(max).saturating_sub(UVec2::splat(MARGIN));
        let end = (max + 1 + MARGIN).min(uvec2(width, self.size.y));
        let rows: Vec<_> = (start.y..end.y).map(|y| &row(y)[start.x as usize..end.x as usize]).collect();
        (start, Bitmap { size: end - start, texels: rows.concat() })
    }

    /// Returns the next mip level. An odd side is rounded up.
    pub fn halved(&self) -> Bitmap {
        let size = (self.size + 1) / 2;
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            let upper = self.row(2 * y);
            let lower = self.row((2 * y + 1).min(self.size.y - 1));
            texels.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
                mean([upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]])
            }));
        }
        Bitmap { size, texels }
    }

    /// Returns a copy with its edge texels repeated once all round, so that bilinear filtering leaves no
    /// visible line between tiles.
    pub fn extruded(&self) -> Bitmap {
        let size = self.size + 2;
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            let row = self.row(y.clamp(1, self.size.y) - 1);
            texels.push(row[0]);
            texels.extend_from_slice(row);
            texels.push(row[row.len() - 1]);
        }
        Bitmap { size, texels }
    }
}

/// Averages four texels. Two channels are summed at a time, in the halves of a `u32`.
fn mean(texels: [[u8; 4]; 4]) -> [u8; 4] {
    const LANES: u32 = 0x00FF_00FF;
    let [a, b, c, d] = texels.map(u32::from_le_bytes);
    let lanes = |shift: u32| {
        let sum = (a >> shift & LANES) + (b >> shift & LANES) + (c >> shift & LANES) + (d >> shift & LANES);
        // Adding 2 to each half rounds the division by 4 to the nearest value.
        ((sum + 0x0002_0002) >> 2 & LANES) << shift
    };
    (lanes(0) | lanes(8)).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_averages_each_channel_and_keeps_an_odd_edge() {
        let bitmap = Bitmap { size: uvec2(3, 1), texels: vec![[255, 0, 10, 255], [0, 0, 30, 255], [9; 4]] };
        assert_eq!(bitmap.halved().texels, [[128, 0, 20, 255], [9; 4]]);
    }
}
