//! The screen's state for [`crate::shared::ui::probe`].

use serde_json::{Value, json};

use super::LifeScreen;
use crate::life::render::WorldPoint;
use crate::life::world::{Rect, Spot};

pub fn state(screen: &LifeScreen) -> Value {
    let (status, copies) = (&screen.status, screen.copies_px());
    let (topology, camera) = (status.world.topology, copies.camera);
    let numbers = |rect: Rect| [rect.col, rect.row, rect.size.width, rect.size.height];
    let origin = WorldPoint::corner_of(Spot::ORIGIN);
    let settled = screen.world_view.is_current()
        && !screen.navigator.is_gliding()
        && !screen.hunt.is_searching()
        && screen.editor.strokes.is_empty()
        && screen.worker.progress().is_none();
    json!({
        "explore": screen.explorer.report(screen),
        "size": topology.size().map(|size| size.to_string()),
        "edges": topology.edges().name(),
        "suffix": topology.suffix(),
        "rule": status.world.rule.to_string(),
        "name": status.about.name,
        "generation": status.generation,
        "population": status.population,
        "bounds": screen.live_bounds().map(numbers),
        "running": status.running,
        "game_over": status.game_over,
        "period": status.period,
        "backend": status.backend.kind(),
        "generations_per_second": status.rates.generations,
        "speed": screen.speed.rate(),
        "pace": format!("{:?}", screen.speed.pace()),
        "algorithm": status.algorithm.name(),
        "pinned": status.pinned.map(|pinned| pinned.name()),
        "settled": settled,
        "origin_px": camera.to_screen(origin).to_array(),
        "cell_px": camera.zoom,
        "centre": camera.centre.minus(origin).to_array(),
        "centre_cell": [camera.centre.cell.col, camera.centre.cell.row],
        "activity": screen.world_view.shows_activity,
        "copies": copies.are_shown(),
        "mapped": screen.panels.map_frame.rect.map(numbers),
        "selection": screen.editor.selection.map(numbers),
        "scene": screen.director.as_ref().filter(|director| director.has_begun()).map(|director| &director.scene.id),
        "directed": screen.navigator.is_scripted,
        "tour": screen.tour.as_ref().map(|tour| tour.finished),
        "tool": format!("{:?}", screen.editor.tool),
        "brush": screen.editor.brush.diameter(screen.navigator.copies()),
        "wet": screen.editor.strokes.iter().any(|stroke| stroke.preview.textures().next().is_some()),
        "pointed": screen.pointed_cell().map(|place| [place.x, place.y]),
        "ghost": screen.editor.paste.is_some(),
        "dragging": screen.editor.is_in_gesture(),
        "dialog": screen.dialog.is_some(),
        "rule_panel": screen.hunt.panel.is_some(),
        "recording": screen.recording.is_some(),
    })
}
