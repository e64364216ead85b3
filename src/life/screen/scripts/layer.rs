//! A script's view of one tab: the selection, the camera and the step.
//!
//! The script's changes take effect here at once, and reach the tab when it redraws. The tab learns of a new shape of
//! its world only later, and then drops its selection and moves its camera. So the changes are kept, and made again.

use glam::DVec2;

use crate::life::document::Control;
use crate::life::screen::tab::Tab;
use crate::life::screen::tabs::TabId;
use crate::life::scripting::{ScriptRect, View, ViewChange, cell_at, script_position};
use crate::life::store::SavedView;
use crate::life::world::{Count, Rect, Size, Topology};

/// A step is at most 2 to this power generations.
const LONGEST_STEP_EXPONENT: u32 = 1000;

pub struct Layer {
    pub id: TabId,
    pub view: View,
    /// What the script has asked of the camera since the user last moved that.
    camera: CameraWishes,
    unshown: Unshown,
    /// The shape of the tab's world at the last exchange.
    topology: Option<Topology>,
    /// The tab's camera and the size of its view after the last exchange.
    last_seen: Option<(SavedView, DVec2)>,
}

/// They are carried out in this order.
#[derive(Default)]
struct CameraWishes {
    fit: Option<ScriptRect>,
    magnification: Option<i32>,
    middle: Option<[i64; 2]>,
}

/// Which of the script's changes the tab does not have yet.
#[derive(Default)]
struct Unshown {
    selection: bool,
    camera: bool,
    step: bool,
}

impl Layer {
    pub fn new(id: TabId) -> Self {
        Self {
            id,
            view: View::default(),
            camera: CameraWishes::default(),
            unshown: Unshown::default(),
            topology: None,
            last_seen: None,
        }
    }

    pub fn change(&mut self, change: &ViewChange) {
        self.view.apply(change);
        match *change {
            ViewChange::Select(_) => self.unshown.selection = true,
            ViewChange::Step(..) => self.unshown.step = true,
            ViewChange::Fit(rect) => self.camera = CameraWishes { fit: Some(rect), ..Default::default() },
            ViewChange::Magnification(magnification) => self.camera.magnification = Some(magnification),
            ViewChange::Middle(middle) => self.camera.middle = Some(middle),
        }
        self.unshown.camera |= !matches!(change, ViewChange::Select(_) | ViewChange::Step(..));
    }

    /// Takes what the user has done to the camera of `tab`. With `is_redraw`, the tab gets the script's changes.
    pub fn exchange(&mut self, tab: &mut Tab, is_redraw: bool) {
        let topology = tab.navigator().topology();
        let previous = self.topology.replace(topology);
        if previous.is_none() {
            self.adopt(tab, topology);
        }
        let has_new_shape = previous.is_some_and(|previous| previous != topology);
        if has_new_shape || is_redraw && std::mem::take(&mut self.unshown.selection) {
            tab.editor.set_selection(self.view.selection.and_then(|rect| part_in_world(rect, topology)));
        }
        if is_redraw && std::mem::take(&mut self.unshown.step) {
            tab.document.control(Control::StepSize(step_size(self.view.step)));
        }
        let moves_camera = has_new_shape || is_redraw && std::mem::take(&mut self.unshown.camera);
        if moves_camera {
            self.move_camera(tab, topology);
        }
        let camera = tab.navigator().view_to_save();
        let size = tab.navigator().camera().viewport.size;
        let last_seen = self.last_seen.replace((camera, size));
        if self.unshown.camera || last_seen == self.last_seen {
            return;
        }
        // A view that is resized may be fitted again, which is not the user's doing.
        if !moves_camera && last_seen.is_some_and(|(_, old_size)| old_size == size) {
            self.camera = CameraWishes::default();
        }
        self.read_camera(camera, size, topology);
    }

    /// Takes the selection and the step that the tab had before the script.
    fn adopt(&mut self, tab: &Tab, topology: Topology) {
        if !self.unshown.selection {
            // A script knows no rectangle that crosses a joined edge, and gets the largest part of one.
            let parts = tab.editor.selection().into_iter().flat_map(|rect| topology.pieces_once(rect));
            let largest = parts.map(|part| part.rect).max_by_key(|rect| rect.size.area());
            self.view.selection = largest.map(|rect| ScriptRect::of(rect, topology));
        }
        if !self.unshown.step {
            self.view.step = base_and_power(&tab.status().step_size);
        }
    }

    fn move_camera(&self, tab: &mut Tab, topology: Topology) {
        let navigator = &mut tab.view.navigator;
        if let Some(rect) = self.camera.fit {
            navigator.fit_pattern(part_in_world(rect, topology));
        }
        if let Some(magnification) = self.camera.magnification {
            navigator.zoom_to(f64::from(magnification).exp2());
        }
        if let Some(cell) = self.camera.middle.and_then(|[x, y]| cell_at(x, y, topology).ok()) {
            // A least zoom of 0 keeps the current zoom.
            let least_zoom = 0.0;
            navigator.centre_on(cell, least_zoom);
        }
        navigator.arrive();
    }

    /// `size` is in points, which a script takes for pixels.
    fn read_camera(&mut self, camera: SavedView, size: DVec2, topology: Topology) {
        let magnification = camera.points_per_cell.log2().floor();
        self.view.middle = self.camera.middle.unwrap_or(script_position(camera.centre, topology));
        self.view.magnification = self.camera.magnification.unwrap_or(magnification as i32);
        // Golly has only powers of two as zooms. At any other, the size is scaled so that the same cells are in view.
        self.view.pixels = (size * magnification.exp2() / camera.points_per_cell).as_uvec2().into();
    }
}

fn part_in_world(rect: ScriptRect, topology: Topology) -> Option<Rect> {
    let ScriptRect { x, y, width, height } = rect;
    Rect::new(topology.extent().middle_cell().moved(x, y), Size { width, height })
        .intersection(topology.extent())
}

fn step_size((base, power): (u32, i32)) -> Count {
    let longest = Count::power_of_two(LONGEST_STEP_EXPONENT);
    let factors = 0..power.min(LONGEST_STEP_EXPONENT as i32);
    factors.fold(Count::from(1), |size, _| (&size * u64::from(base.max(1))).min(longest.clone()))
}

/// Returns a step in Golly's terms. A long one that is no power of ten or two is rounded down to a power of two.
fn base_and_power(size: &Count) -> (u32, i32) {
    let of_ten = (10, size.to_string().len() as i32 - 1);
    let of_two = (2, size.floor_log2() as i32);
    let exact = [of_ten, of_two].into_iter().find(|step| step_size(*step) == *size);
    let as_base = size.to_u64().and_then(|size| Some((u32::try_from(size).ok()?, 1)));
    exact.or(as_base).unwrap_or(of_two)
}

#[test]
fn a_step_is_the_same_after_a_script_has_set_it_back() {
    for size in [1, 2, 30, 1000, 1 << 40, 10_u64.pow(15)].map(Count::from) {
        assert_eq!(step_size(base_and_power(&size)), size);
    }
    assert_eq!(step_size((8, -2)), 1);
    assert_eq!(step_size((u32::MAX, i32::MAX)), Count::power_of_two(LONGEST_STEP_EXPONENT));
}
