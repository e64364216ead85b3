//! Lets automated tests see into the window. If `LIFEFIELD_PROBE` names a file, each frame replaces that file with
//! JSON that holds the screen's state, the notices, and the position of each control.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Id, Rect, Ui};
use serde_json::{Value, json};

static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("LIFEFIELD_PROBE").map(PathBuf::from));

/// How many frames have seen a mouse button released.
static RELEASES: AtomicU64 = AtomicU64::new(0);

/// The left, top, right and bottom of each control in pixels, by name.
#[derive(Clone, Default)]
struct ControlRects(BTreeMap<String, [f32; 4]>);

pub fn file() -> Option<&'static Path> {
    FILE.as_deref()
}

pub fn is_on() -> bool {
    FILE.is_some()
}

/// Records where a control is, so that tests can find it by name. The shared widgets use their Fluent keys as
/// names.
pub fn note(ui: &Ui, name: &str, rect: Rect) {
    if is_on() && !ui.is_sizing_pass() && ui.is_enabled() {
        let rect = rect * ui.pixels_per_point();
        ui.ctx().data_mut(|data| {
            let ControlRects(controls) = data.get_temp_mut_or_default(Id::NULL);
            controls.insert(name.to_owned(), [rect.left(), rect.top(), rect.right(), rect.bottom()]);
        });
    }
}

/// Writes the probe's file, with the controls recorded in this frame and the pointer added to `state`.
pub fn publish(egui: &egui::Context, state: impl FnOnce() -> Value) {
    let Some(file) = &*FILE else { return };
    let mut state = state();
    state["controls"] =
        json!(egui.data_mut(|data| data.remove_temp::<ControlRects>(Id::NULL)).unwrap_or_default().0);
    let pointer = egui.input(|input| input.pointer.latest_pos());
    let released = egui.input(|input| input.pointer.any_released());
    let pointer_px = pointer.map(|pointer| (pointer * egui.pixels_per_point()).round());
    state["pointer"] = json!(pointer_px.map(|pointer| [pointer.x as i32, pointer.y as i32]));
    state["releases"] = json!(RELEASES.fetch_add(released.into(), Ordering::Relaxed) + u64::from(released));
    // Renaming keeps a test from reading half a file. If writing fails, the test times out.
    let draft = file.with_extension("draft");
    let _ = std::fs::write(&draft, state.to_string()).and_then(|()| std::fs::rename(draft, file));
}
