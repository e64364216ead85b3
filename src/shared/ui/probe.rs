//! A view into the window for automated tests. If `LIFEFIELD_PROBE` names a file, each frame replaces
//! it with JSON: the screen's state, the notices, and where each control is.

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

/// Left, top, right and bottom in pixels, by name.
#[derive(Clone, Default)]
struct Controls(BTreeMap<String, [f32; 4]>);

pub fn file() -> Option<&'static Path> {
    FILE.as_deref()
}

pub fn is_on() -> bool {
    FILE.is_some()
}

/// Lets tests find a control by name. The shared widgets do this with their Fluent keys.
pub fn note(ui: &Ui, name: &str, rect: Rect) {
    if is_on() && !ui.is_sizing_pass() && ui.is_enabled() {
        let rect = rect * ui.pixels_per_point();
        ui.ctx().data_mut(|data| {
            let Controls(controls) = data.get_temp_mut_or_default(Id::NULL);
            controls.insert(name.to_owned(), [rect.left(), rect.top(), rect.right(), rect.bottom()]);
        });
    }
}

pub fn publish(egui: &egui::Context, state: impl FnOnce() -> Value) {
    let Some(file) = &*FILE else { return };
    let mut state = state();
    state["controls"] =
        json!(egui.data_mut(|data| data.remove_temp::<Controls>(Id::NULL)).unwrap_or_default().0);
    let (pointer, released) = egui.input(|input| (input.pointer.latest_pos(), input.pointer.any_released()));
    let pointer_px = pointer.map(|pointer| (pointer * egui.pixels_per_point()).round());
    state["pointer"] = json!(pointer_px.map(|pointer| [pointer.x as i32, pointer.y as i32]));
    state["releases"] = json!(RELEASES.fetch_add(released.into(), Ordering::Relaxed) + u64::from(released));
    // Renaming keeps readers from seeing half a file. A reader notices a failure by its timeout.
    let draft = file.with_extension("draft");
    let _ = std::fs::write(&draft, state.to_string()).and_then(|()| std::fs::rename(draft, file));
}
