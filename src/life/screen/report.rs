//! The screen's state as JSON, which automated tests read through [`crate::shared::ui::probe`].

use serde_json::{Value, json};

use super::object_names;
use super::tab::{PreviewState, Tab};
use super::tabs::{TabList, TabSummary};
use crate::life::pattern::viewer::Annotation;
use crate::life::render::WorldPoint;
use crate::life::world::{CellPos, Rect};
use crate::shared::text::Language;

/// The part of the report that does not come from the tab.
pub struct WindowState {
    /// How many scenes have ended, while the tour plays.
    pub tour_scenes_finished: Option<usize>,
    pub has_dialog: bool,
    pub has_rule_panel: bool,
    pub is_looking_up_rule: bool,
    /// How many frames are done, while a film is being made.
    pub film_frames: Option<u64>,
    pub search: Value,
    pub script: Value,
}

pub fn state(tabs: &TabList, window: WindowState) -> Value {
    let tab = tabs.current();
    let status = tab.status();
    let topology = status.world.topology;
    let editor = &tab.editor;
    let copies = tab.view.copies_px();
    let camera = copies.camera;
    let rect_to_array = |rect: Rect| [rect.col, rect.row, rect.size.width, rect.size.height];
    let origin = WorldPoint::corner_of(CellPos::ORIGIN);
    // "Settled" means that the screen has caught up with all input. It says nothing about the pattern.
    let settled = tab.view.is_up_to_date()
        && !tab.document.is_opening()
        && !tab.navigator().is_gliding()
        && !tab.rule_changer.is_searching()
        && !tab.rule_files.is_busy()
        && !window.is_looking_up_rule
        && editor.strokes().is_empty()
        && tab.document.progress().is_none();
    let mut state = json!({
        "search": window.search,
        "birth": tab.birth_player().and_then(|player| player.goal()),
        "explore": explorer_state(tab),
        "size": topology.size().map(|size| size.to_string()),
        "edges": topology.edges().name(),
        "suffix": topology.suffix(),
        "rule": status.world.rule.to_string(),
        "name": status.about.name,
        "generation": status.generation,
        "population": status.population,
        "bounds": tab.live_bounds().map(rect_to_array),
        "running": status.running,
        "game_over": status.game_over,
        "period": status.period,
        "backend": status.backend.kind(),
        "generations_per_second": status.rates.generations,
        "speed": tab.document.speed().rate(),
        "pace": format!("{:?}", tab.document.speed().pace()),
        "algorithm": status.algorithm.name(),
        "pinned": status.pinned.map(|pinned| pinned.name()),
        "settled": settled,
        "origin_px": camera.to_screen(origin).to_array(),
        "cell_px": camera.zoom,
        "centre": camera.centre.minus(origin).to_array(),
        "centre_cell": [camera.centre.cell.col, camera.centre.cell.row],
        "activity": tab.view.shows_activity(),
        // Whether the world is shown repeated beyond its joined edges.
        "copies": copies.are_shown(),
        // The area that the minimap shows.
        "mapped": tab.view.map_frame().rect().map(rect_to_array),
        "selection": editor.selection().map(rect_to_array),
        "scene": tab.playing_scene().map(|player| &player.scene().id),
        // Whether a gallery scene's script moves the camera.
        "directed": tab.navigator().is_directed(),
        "tour": window.tour_scenes_finished,
        "tool": format!("{:?}", editor.tool()),
        "brush": editor.brush().diameter(tab.navigator().copies()),
        // Whether the preview of a brush stroke is showing.
        "wet": editor.strokes().iter().any(|stroke| stroke.preview_textures().next().is_some()),
        "pointed": tab.pointed_cell().map(|cell| [cell.x, cell.y]),
        // Whether a pasted pattern follows the pointer.
        "ghost": editor.paste().is_some(),
        "dragging": editor.is_in_gesture(),
        "dialog": window.has_dialog,
        "rule_panel": window.has_rule_panel,
        "film": window.film_frames,
    });
    // One call of `json!` cannot take more fields.
    let annotations = &status.about.script.annotations;
    let describe = |annotation: &Annotation| {
        json!([annotation.text(), annotation.points.iter().map(|point| point.to_array()).collect::<Vec<_>>()])
    };
    state["labels"] = annotations.iter().take(20).map(|annotation| describe(annotation)).collect();
    state["labels_shown"] = json!(tab.labels.shown_count());
    state["follows_commands"] = json!(tab.command_player().is_some_and(|player| player.is_in_charge()));
    state["script"] = window.script;
    state["occupied"] = json!(status.occupied);
    state["step_size"] = json!(status.step_size);
    // The numbers of cells that the paste causes and prevents, once they are known for where it is.
    state["preview"] = match tab.preview.state() {
        PreviewState::Shown(shown) if tab.preview.is_current() => json!([shown.caused, shown.prevented]),
        _ => Value::Null,
    };
    let summaries = tabs.summaries(Language::English);
    let marked = |tab: &TabSummary| format!("{}{}", if tab.has_unsaved_changes { "*" } else { "" }, tab.name);
    state["tabs"] = json!(Vec::from_iter(summaries.iter().map(marked)));
    state["tab"] = json!(tabs.current_index());
    state["states"] = json!(status.world.rule.states());
    state["brush_state"] = json!(editor.brush().state);
    state["pointed_state"] = json!(tab.state_picker.pointed());
    state
}

fn explorer_state(tab: &Tab) -> Value {
    let explorer = &tab.explorer;
    let census = explorer.census.result().map(|result| {
        let census = &result.census;
        let row =
            |index: &usize| json!([census.entries[*index].object.apgcode, census.entries[*index].count]);
        let rows: Vec<_> = result.rows.iter().take(20).map(row).collect();
        json!({ "generation": census.generation, "rows": rows, "active": census.active.cells })
    });
    let marked = explorer.marked().map(|find| {
        let middle = find.rect(tab.status()).middle_cell();
        let apgcode = find.object().map(|object| &object.apgcode);
        let motion = find.classification.motion().map(|motion| json!([motion.period, motion.speed()]));
        let name = object_names::classification(&find.classification).to_string();
        let heat = find.oscillation.as_ref().map(|oscillation| oscillation.heat);
        json!({ "name": name, "heat": heat, "apgcode": apgcode, "motion": motion, "at": [middle.col, middle.row], "gone": find.is_gone })
    });
    json!({
        "counting": explorer.census.job().is_some(),
        "census": census,
        "marked": marked,
        "tracking": tab.navigator().is_tracking(),
        "markers": explorer.marker_areas().len(),
        "bookmarks": tab.status().bookmarks.iter().map(|bookmark| &bookmark.name).collect::<Vec<_>>(),
    })
}
