//! The screen's state for [`crate::app::probe`].

use serde_json::{Value, json};

use super::LifeScreen;

pub fn state(screen: &LifeScreen) -> Value {
    let (status, camera) = (&screen.status, screen.camera_px());
    let selection =
        screen.editor.selection.map(|rect| json!([rect.col, rect.row, rect.size.width, rect.size.height]));
    let settled = screen.world_view.is_current()
        && !screen.navigator.is_gliding()
        && screen.worker.progress().is_none();
    json!({
           "size": status.world.size.to_string(),
           "edges": status.world.edges.to_string(),
           "rule": status.world.rule.to_string(),
           "name": status.about.name,
           "generation": status.generation,
           "population": status.population,
           "running": status.running,
           "game_over": status.game_over,
           "period": status.period,
           "backend": status.backend.kind(),
           "generations_per_second": status.rates.generations,
           "speed": screen.speed.rate(),
           "settled": settled,
           "origin_px": camera.to_screen(glam::DVec2::ZERO).to_array(),
           "cell_px": camera.zoom,
           "centre": camera.centre.to_array(),
           "selection": selection,
    "tool": format!("{:?}", screen.editor.tool),
    "pointed": screen.pointed_cell().map(|place| [place.x, place.y]),
           "ghost": screen.editor.ghost.is_some(),
           "dragging": screen.editor.is_in_gesture(),
           "dialog": screen.dialog.is_some(),
           "recording": screen.recording.is_some(),
       })
}
