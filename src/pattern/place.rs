//! From a pattern and the user's options to a world and a place in it, as Golly would choose them.

use super::Pattern;
use crate::life::{BLOCK_SIDE, Edges, MAX_SIDE, Rect, RuleText, Size, Spot, World, Xy};
use crate::text::{Message, msg};

/// The dead cells on each side of a pattern that brings no world. A glider needs 4,096 generations
/// to cross them, and as many again to come back round a torus.
const MARGIN: u64 = 1024;
/// How much wider a world may be made so that a pattern keeps the position its file gives.
const MAX_WIDENING: u64 = 4096;

/// What the user asked for. Each wins over the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub rule: Option<RuleText>,
    /// Where the bottom left corner of the live cells goes.
    pub at: Option<Xy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub world: World,
    /// Where the pattern's cells go. With [`Overrides::at`] it may reach over the seam of a torus.
    pub rect: Rect,
    pub notice: Option<Message>,
}

impl Pattern {
    /// Fails if the pattern would be clipped.
    pub fn place(&self, overrides: &Overrides) -> Result<Placement, Message> {
        let own = overrides.rule.and_then(|text| text.world).or(self.world);
        let (size, near_middle) = match overrides.size.or(own.map(|(size, _)| size)) {
            Some(size) => (size, true),
            None => self.roomy_size(overrides.at),
        };
        let edges = overrides.edges.or(own.map(|(_, edges)| edges)).unwrap_or_default();
        let rule = overrides.rule.map(|text| text.rule).or(self.rule).unwrap_or_default();
        let extent = self.cells.size();

        // A torus has room on both sides of its seam, so only the corner itself must be inside.
        let needed = |side: u32, at: Option<u32>| match (u64::from(side), at.map(u64::from)) {
            (side, None) => side,
            (side, Some(at)) if edges == Edges::Torus => side.max(at + 1),
            (side, Some(at)) => side + at,
        };
        let width = needed(extent.width, overrides.at.map(|at| at.x));
        let height = needed(extent.height, overrides.at.map(|at| at.y));
        if width > size.width.into() || height > size.height.into() {
            let needed = format!("{width}x{height}");
            return Err(msg!("pattern-does-not-fit", needed = needed, size = size.to_string()));
        }

        let middle = Spot { col: size.width / 2, row: size.height / 2 };
        let unmoved = Rect::new(middle, extent).moved(self.position.x, self.position.y);
        let (rect, notice) = if let Some(at) = overrides.at {
            let row = i64::from(size.height) - i64::from(at.y) - i64::from(extent.height);
            (Rect { col: at.x.into(), row, size: extent }, None)
        } else if near_middle && unmoved.intersection(size.rect()) == Some(unmoved) {
            (unmoved, None)
        } else {
            (Rect::new(size.centre(extent), extent), self.position.stated.then(|| msg!("pattern-centred")))
        };
        Ok(Placement { world: World { size, edges, rule }, rect, notice })
    }

    /// A world with a margin around the pattern, and whether the pattern keeps its position in it.
    fn roomy_size(&self, at: Option<Xy>) -> (Size, bool) {
        let extent = [self.cells.size().width, self.cells.size().height].map(u64::from);
        let corner = [self.position.x, self.position.y];
        let around_middle =
            [0, 1].map(|axis| 2 * (-corner[axis]).max(corner[axis] + extent[axis] as i64) as u64);
        let near_middle = (0..2).all(|axis| around_middle[axis] <= extent[axis] + MAX_WIDENING);
        let sides = match at {
            Some(at) => [extent[0] + u64::from(at.x), extent[1] + u64::from(at.y)],
            None if near_middle => around_middle,
            None => extent,
        };
        let [width, height] = sides
            .map(|side| (side + 2 * MARGIN).next_multiple_of(BLOCK_SIDE.into()).min(MAX_SIDE.into()) as u32);
        (Size { width, height }, near_middle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(
        text: &str,
        size: Option<&str>,
        edges: Option<Edges>,
        at: Option<Xy>,
    ) -> Result<Placement, Message> {
        let overrides = Overrides { size: size.map(|size| size.parse().unwrap()), edges, rule: None, at };
        Pattern::read(text.as_bytes(), "test", None).unwrap().place(&overrides)
    }

    fn corner(text: &str, size: Option<&str>) -> (i64, i64, bool) {
        let placed = place(text, size, None, None).unwrap();
        (placed.rect.col, placed.rect.row, placed.notice.is_some())
    }

    #[test]
    fn the_frame_of_the_header_is_centred_as_in_golly() {
        assert_eq!(corner("3o$3o!", Some("10x9")), (4, 3, false));
        assert_eq!(corner("x = 7, y = 5\n$bo!", Some("10x9")), (3, 3, false));
        assert_eq!(corner("x = 9000, y = 9000\no!", Some("10x9")), (5, 4, false));
    }

    #[test]
    fn a_position_is_kept_where_it_can_be() {
        assert_eq!(corner("#CXRLE Pos=-5,-4\nx = 1, y = 1, rule = Life:T11,9\no!", None), (0, 0, false));
        assert_eq!(corner("#R 500 0\no!", Some("10x10")), (5, 5, true));
        let placed = place("#R 500 0\no!", None, None, None).unwrap();
        assert_eq!(placed.rect.col, i64::from(placed.world.size.width / 2) + 500);
        assert!(i64::from(placed.world.size.width) - placed.rect.right() >= MARGIN as i64);
        assert_eq!(corner("#R 5000000 0\no!", None), (1056, 1056, true));
    }

    #[test]
    fn wishes_win_over_the_file() {
        let pattern = Pattern::read(&b"x = 1, y = 1, rule = B36/S23:P9,8\no!"[..], "test", None).unwrap();
        let world = |overrides| pattern.place(&overrides).unwrap().world;
        let own = world(Overrides::default());
        assert_eq!(
            (own.size, own.edges, own.rule.name()),
            ("9x8".parse().unwrap(), Edges::Dead, Some("HighLife"))
        );
        let overridden = world(Overrides {
            rule: "B2/S:T5".parse().ok(),
            size: "7x7".parse().ok(),
            ..Overrides::default()
        });
        assert_eq!(
            (overridden.size.width, overridden.edges, overridden.rule.name()),
            (7, Edges::Torus, Some("Seeds"))
        );
    }

    #[test]
    fn a_pattern_wraps_or_is_refused_but_is_never_clipped() {
        let at = Some(Xy { x: 8, y: 0 });
        let wrapped = place("3o$3o!", Some("10x10"), None, at).unwrap().rect;
        assert_eq!((wrapped.col, wrapped.row), (8, 8));
        let refusal = place("3o$3o!", Some("10x10"), Some(Edges::Dead), at).unwrap_err();
        assert!(refusal.to_string().contains("11x2"), "{refusal}");
        assert!(place("12o!", Some("10x10"), None, None).unwrap_err().to_string().contains("12x1"));
    }
}
