//! Chooses the world that a pattern opens in and its position there, from the file and the user's options. A pattern
//! without a position goes where Golly would put it.
//!
//! A pattern's own position is in Golly's coordinates, which count from the middle of the world with y downwards.
//! The user's [`Xy`] has y upwards.

use super::limits::{MAX_DENSE_SIDE, fits_dense_side};
use super::{Pattern, PatternPosition};
use crate::life::world::{BLOCK_SIDE, CellPos, Edges, MAX_SIDE, Rect, RuleText, Size, Topology, World, Xy};
use crate::shared::text::{Message, msg};

/// The number of dead cells that is aimed for on each side of a pattern, in a world that has edges but no given size. A
/// glider needs 4,096 generations to cross them.
const MARGIN: i64 = 1024;
/// The most cells by which such a world is enlarged so that the pattern can keep the position in its file.
const MAX_WIDENING: i64 = 4096;

/// The user's options. Each takes precedence over the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub rule: Option<RuleText>,
    /// Where the bottom left corner of the live cells goes.
    pub at: Option<Xy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PatternPlacement {
    pub world: World,
    /// Where the pattern's cells go. With [`Overrides::at`] the rectangle may cross a joined edge.
    pub rect: Rect,
    pub notice: Option<Message>,
}

impl Overrides {
    /// Applies the overrides to the world `base`. `fallback` gives any side that is needed but not stated.
    pub fn world(&self, base: &World, fallback: Size) -> Result<World, Message> {
        let topology = self.suffix().unwrap_or(base.topology).overridden(self.edges, self.size, fallback)?;
        let world = World { topology, rule: self.rule.clone().map_or(base.rule.clone(), |text| text.rule) };
        world.check().map(|()| world)
    }

    /// Returns the topology that the rule's suffix names, as in `B3/S23:T80,60`.
    fn suffix(&self) -> Option<Topology> {
        self.rule.as_ref()?.topology
    }
}

impl Pattern {
    /// Chooses the world and the position. The world is the plane unless the file or an option names another, or the
    /// rule fills empty space. Fails if the pattern would be clipped.
    pub fn place(&self, overrides: &Overrides) -> Result<PatternPlacement, Message> {
        let rule = overrides.rule.clone().map(|text| text.rule).or(self.rule.clone()).unwrap_or_default();
        let with_margin = self.size_with_margin(overrides.at);
        // A rule that fills empty space cannot run on the plane, so it gets a torus in its place.
        let default_topology =
            if rule.fills_empty_space() { Topology::torus(with_margin) } else { Topology::PLANE };
        let base = self.topology.unwrap_or(default_topology);
        let world = overrides.world(&World { topology: base, rule }, with_margin)?;
        let (rect, notice) = match overrides.at {
            Some(at) => (self.rect_at(at, world.topology)?, None),
            None => {
                let (rect, notice) = self.rect_in(world.topology)?;
                (world.landing_place(self.own_corner_in(base), rect), notice)
            }
        };
        Ok(PatternPlacement { world, rect, notice })
    }

    /// Places the pattern at its own position if that is inside the world, and otherwise in the middle.
    fn rect_in(&self, topology: Topology) -> Result<(Rect, Option<Message>), Message> {
        let extent = topology.extent();
        let size = self.cells.size();
        check_fit(size, topology)?;
        let at_own_position = Rect::new(self.own_corner_in(topology), size);
        if extent.holds(at_own_position) {
            return Ok((at_own_position, None));
        }
        let is_stated = matches!(self.position, PatternPosition::Stated(_));
        Ok((extent.centred(size), is_stated.then(|| msg!("pattern-centred"))))
    }

    /// Returns where the file puts the pattern's top left corner, which may be outside the world.
    fn own_corner_in(&self, topology: Topology) -> CellPos {
        let CellPos { col, row } = match self.position {
            PatternPosition::Implied { on_plane, .. } if topology == Topology::PLANE => on_plane,
            _ => self.position_in_bounded_world(),
        };
        topology.extent().middle_cell().moved(col, row)
    }

    /// Places the pattern with its bottom left corner at `at`.
    fn rect_at(&self, at: Xy, topology: Topology) -> Result<Rect, Message> {
        let size = self.cells.size();
        // A pattern can wrap around joined edges, so there only its corner has to be inside the world.
        let needed = |side: i64, at: i64, world_side: Option<i64>| match world_side {
            None => side,
            Some(_) if topology.has_seams() => side.max(at.saturating_add(1)),
            Some(_) => side.saturating_add(at.max(0)),
        };
        let width = needed(size.width, at.x, topology.width());
        let height = needed(size.height, at.y, topology.height());
        check_fit(Size { width, height }, topology)?;
        let rect = topology.to_cell_pos(at).map(|corner| Rect::new(corner.moved(0, 1 - size.height), size));
        let rect = rect.filter(|rect| !topology.is_past_limit(*rect));
        rect.ok_or_else(|| msg!("pattern-outside", x = at.x.to_string(), y = at.y.to_string()))
    }

    /// Returns the pattern's position in any world other than the plane.
    fn position_in_bounded_world(&self) -> CellPos {
        let (PatternPosition::Stated(corner) | PatternPosition::Implied { centred: corner, .. }) =
            self.position;
        corner
    }

    /// Returns a world size that leaves [`MARGIN`] around the pattern at its own position, unless that
    /// position is far from the middle. If the pattern allows, no side passes [`MAX_DENSE_SIDE`], even if
    /// that shrinks the margin.
    fn size_with_margin(&self, at: Option<Xy>) -> Size {
        let Size { width, height } = self.cells.size();
        let corner = self.position_in_bounded_world();
        // The side of the smallest world, centred on the origin, that holds the pattern at its own position.
        let around_middle = |start: i64, length: i64| (-start).max(start + length).saturating_mul(2);
        let around = [around_middle(corner.col, width), around_middle(corner.row, height)];
        let sides = match at {
            Some(at) => [width.saturating_add(at.x.max(0)), height.saturating_add(at.y.max(0))],
            None if around[0] <= width + MAX_WIDENING && around[1] <= height + MAX_WIDENING => around,
            None => [width, height],
        };
        let is_near = at.is_none_or(|at| at.x.max(at.y) < MAX_DENSE_SIDE);
        let longest = if fits_dense_side(self.cells.size()) && is_near { MAX_DENSE_SIDE } else { MAX_SIDE };
        let [width, height] = sides.map(|side| {
            let with_margin = (side.min(longest) + 2 * MARGIN) as u64;
            (with_margin.next_multiple_of(BLOCK_SIDE as u64) as i64).min(longest)
        });
        Size { width, height }
    }
}

fn check_fit(needed: Size, topology: Topology) -> Result<(), Message> {
    if topology.extent().size.holds(needed) {
        return Ok(());
    }
    let side = |side: Option<i64>| side.map_or("∞".to_owned(), |side| side.to_string());
    let size = format!("{}x{}", side(topology.width()), side(topology.height()));
    Err(msg!("pattern-does-not-fit", needed = needed.to_string(), size = size))
}

#[cfg(test)]
mod tests;
