//! The *frame* of the minimap is the area of the world that it shows: the pattern and the view, or else the
//! whole world.

use crate::life::render::{Camera, Copies};
use crate::life::world::{Rect, Size};

/// A new frame is larger than its contents by one part in this many, so that it lasts while they grow.
const SLACK: i64 = 4;
/// A pattern that has left the view counts as back only if it would also fit at this many times the zoom.
const HYSTERESIS_ZOOM: f64 = 1.08;

#[derive(Default)]
pub struct MapFrame {
    /// The frame, which may reach over the world's joined edges. It is `None` in an empty endless world.
    rect: Option<Rect>,
    /// Whether there is anything outside the view to show. If not, the minimap would only be in the way.
    is_needed: bool,
    /// Whether the frame must keep still, because the user is dragging in the minimap.
    pub(super) is_frozen: bool,
    pattern_is_in_view: bool,
}

impl MapFrame {
    pub fn rect(&self) -> Option<Rect> {
        self.rect
    }

    pub fn is_needed(&self) -> bool {
        self.is_needed
    }

    pub(super) fn update(&mut self, copies: Copies, bounds: Option<Rect>) {
        if self.is_frozen {
            return;
        }
        // If the view is on a copy of the world beyond a joined edge, it is taken back to the world itself.
        let camera = Camera { centre: copies.folded_centre(), ..copies.camera };
        let copies = Copies::new(copies.topology, camera, copies.are_shown());
        let world = copies.topology.extent();
        let upright_only = false;
        let live = bounds.map(|live| copies.nearest(live, upright_only));
        // The hysteresis keeps a pattern that oscillates at the edge of the view from making the minimap
        // blink.
        let zoom_factor = if self.pattern_is_in_view { 1.0 } else { HYSTERESIS_ZOOM };
        let view = Camera { zoom: camera.zoom * zoom_factor, ..camera }.seen();
        self.pattern_is_in_view = live.is_none_or(|live| view.holds(live));

        let bounded_world = copies.topology.size().map(Size::rect);
        let world_is_in_view =
            (camera.grid.extent(world.size) * camera.zoom).cmple(camera.viewport.size).all();
        self.is_needed = !world_is_in_view && (bounded_world.is_some() || !self.pattern_is_in_view);
        let shows_pattern = bounded_world.is_none() || !self.pattern_is_in_view;
        self.rect = match live {
            Some(live) if shows_pattern => {
                let wanted = camera.seen().intersection(world).map_or(live, |seen| seen.union(live));
                let new = square_around(wanted, world);
                let needed = wanted.intersection(world).unwrap_or(wanted);
                // The old frame is kept while it holds everything and has less than three times the new one's
                // area.
                let still_suits = |old: &Rect| old.holds(needed) && old.size.area() / 3 < new.size.area();
                Some(self.rect.filter(still_suits).unwrap_or(new))
            }
            _ => bounded_world,
        };
    }
}

/// Returns a square with `wanted` in its middle. Where the square would cover half of a side of the world, it
/// covers all of that side.
fn square_around(wanted: Rect, world: Rect) -> Rect {
    let longest = wanted.size.width.max(wanted.size.height);
    let side = longest.saturating_add(longest / SLACK);
    let axis = |middle: i64, start: i64, length: i64| {
        if side >= length / 2 { (start, length) } else { (middle - side / 2, side) }
    };
    let (col, width) = axis(wanted.middle_cell().col, world.col, world.size.width);
    let (row, height) = axis(wanted.middle_cell().row, world.row, world.size.height);
    Rect { col, row, size: Size { width, height } }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::life::render::Viewport;
    use crate::life::world::CellGrid;
    use crate::life::world::{CellPos, Topology};

    /// Returns the frame, if one is needed, for a view of 100 x 100 cells around `centre`.
    fn frame(topology: Topology, centre: CellPos, bounds: Rect) -> Option<Rect> {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::splat(800.0) };
        let camera = Camera { viewport, centre: centre.rect().middle(), zoom: 8.0, grid: CellGrid::Squares };
        let mut frame = MapFrame::default();
        frame.update(Copies::new(topology, camera, true), Some(bounds));
        frame.rect.filter(|_| frame.is_needed)
    }

    #[test]
    fn the_map_shows_the_pattern_unless_the_view_does() {
        let vast = Size { width: 2_000_000_000, height: 2_000_000_000 };
        for (topology, bounded_world) in [(Topology::PLANE, None), (Topology::torus(vast), Some(vast.rect()))]
        {
            let middle = topology.extent().middle_cell();
            assert_eq!(frame(topology, middle, middle.rect().grown(20)), bounded_world);
            let large = middle.rect().grown(5000);
            let map = frame(topology, middle, large).unwrap();
            assert!(map.holds(large) && map.size.width < 13_000);
            let away = middle.moved(900_000, 0);
            assert!(frame(topology, away, large).unwrap().holds(large.union(away.rect())));
        }
    }
}
