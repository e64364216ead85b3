//! The camera that follows the script of a gallery scene, in the window and in a film.

use glam::DVec2;

use super::{Camera, WorldPoint};
use crate::life::gallery::{ASPECT, Scene};
use crate::life::world::{Rect, Topology};

/// The time in which the [`FullView`] covers 63% of the distance to the pattern's bounds, which change in jumps.
const SMOOTHING_SECONDS: f64 = 0.4;
/// On the plane, the [`FullView`] is this many times as wide as the pattern. The margin also makes up for the
/// lag of the smoothing.
const MARGIN: f64 = 1.4;
/// The least width of the [`FullView`] on the plane, in cells.
const NARROWEST_FULL_VIEW: f64 = 100.0;

/// The view that shows the whole world, or on the plane the whole pattern.
#[derive(Clone, Copy)]
struct FullView {
    /// The offset from the middle of the world, in cells.
    centre: DVec2,
    /// The width in cells.
    width: f64,
}

#[derive(Default)]
pub struct SceneCamera {
    full_view: Option<FullView>,
}

impl SceneCamera {
    /// Returns `camera` as the script has it at `seconds`, which is `elapsed` seconds after the previous call. `bounds`
    /// surrounds the live cells. There is no answer for an empty plane.
    pub fn advance(
        &mut self,
        scene: &Scene,
        seconds: f64,
        elapsed: f64,
        topology: Topology,
        camera: Camera,
        bounds: Option<Rect>,
    ) -> Option<Camera> {
        let viewport = camera.viewport.size;
        let middle = WorldPoint::corner_of(topology.extent().middle_cell());
        // The script's widths are for a viewport of the shape `ASPECT` that just covers the real one.
        let viewport_width = viewport.x.max(viewport.y * ASPECT);
        let wanted = match topology.size() {
            Some(size) => FullView { centre: DVec2::ZERO, width: size.width as f64 },
            None => {
                let live = bounds?;
                let cells_per_point = (camera.grid.extent(live.size) / viewport).max_element();
                let width = cells_per_point * viewport_width * MARGIN;
                FullView { centre: live.middle().minus(middle), width: width.max(NARROWEST_FULL_VIEW) }
            }
        };
        let full = self.full_view.get_or_insert(wanted);
        let smoothing = 1.0 - (-elapsed / SMOOTHING_SECONDS).exp();
        full.centre = full.centre.lerp(wanted.centre, smoothing);
        full.width *= (wanted.width / full.width).powf(smoothing);
        let width = scene.script.width(seconds, full.width).min(full.width);
        // The closer the view is, the nearer its centre lies to the middle of the world.
        let centre = full.centre * (width / full.width).powi(2);
        Some(Camera { centre: middle.moved(centre), zoom: viewport_width / width, ..camera })
    }
}
