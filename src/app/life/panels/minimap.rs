//! The buttons for finding one's way, under a map of the whole world. The world_view draws the map's cells;
//! the card leaves a hole for them.

use egui::{Align2, CornerRadius, Id, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::Controls;
use crate::app::context::Context;
use crate::app::life::LifeScreen;
use crate::app::life::actions::ViewAction;
use crate::app::life::editor::to_vector;
use crate::app::life::overlay::to_point;
use crate::app::{icons, probe, widgets};
use crate::life::{Edges, World};
use crate::render::{Camera, Viewport};

const WIDTH: f32 = 160.0;
const MARGIN: f32 = 6.0;

/// Returns the card's place, and the camera of the map if it shows.
pub fn show(
    ui: &Ui,
    area: Rect,
    screen: &LifeScreen,
    cx: &Context,
    controls: &mut Controls,
) -> (Rect, Option<Camera>) {
    let (world, camera) = (screen.navigator.world(), screen.navigator.camera);
    // A map of what is all in view would only be in the way.
    let all_in_view = (world.size.as_vector() * camera.zoom).cmple(camera.viewport.size).all();
    let proportions = world.size.as_vector() / world.size.as_vector().max_element();
    let map_size = (to_point(proportions).to_vec2() * WIDTH).round().max(Vec2::splat(1.0));
    let map_height = if cx.settings.minimap && !all_in_view { map_size.y + 4.0 } else { 0.0 };
    let card = Align2::RIGHT_TOP
        .align_size_within_rect(vec2(WIDTH, map_height + 32.0) + Vec2::splat(2.0 * MARGIN), area);
    let hole = Align2::CENTER_TOP.align_size_within_rect(map_size, card.shrink(MARGIN));
    let viewport = Viewport { corner: to_vector(hole.min), size: to_vector(map_size.to_pos2()) };
    let map = (map_height > 0.0).then(|| Camera::fitting(viewport, world.size.rect()));

    let floating = egui::Area::new(Id::unique("navigation")).fixed_pos(card.min).constrain(false);
    floating.fade_in(false).sense(Sense::CLICK | Sense::DRAG).show(ui.ctx(), |ui| {
        ui.expand_to_include_rect(card);
        let frame = widgets::card(ui).inner_margin(0).paint(card.shrink(1.0));
        if let Some(map) = map {
            let beside = card.expand(20.0).with_min_y(hole.top()).with_max_y(hole.bottom());
            let all = card.expand(20.0);
            for part in [
                all.with_max_y(hole.top()),
                all.with_min_y(hole.bottom()),
                beside.with_max_x(hole.left()),
                beside.with_min_x(hole.right()),
            ] {
                ui.painter().with_clip_rect(part).add(frame.clone());
            }
            mark_view(ui, hole, map, camera, world);
            let response = ui.interact(hole, Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
            probe::note(ui, "minimap", hole);
            if let Some(pointer) =
                response.on_hover_cursor(egui::CursorIcon::PointingHand).interact_pointer_pos()
            {
                controls.push(ViewAction::CentreOn(map.to_cell(to_vector(hole.clamp(pointer)))));
            }
        } else {
            ui.painter().add(frame);
        }
        let row = card.shrink(MARGIN).with_min_y(card.bottom() - MARGIN - 32.0);
        let mut ui = ui.new_child(
            egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        controls.button(&mut ui, icons::MINUS, ViewAction::ZoomOut);
        controls.button(&mut ui, icons::PLUS, ViewAction::ZoomIn);
        controls.button(&mut ui, icons::FIT, ViewAction::FitPattern);
        controls.button(&mut ui, icons::GLOBE, ViewAction::FitWorld);
        controls.styled(&mut ui, icons::FOLLOW, ViewAction::ToggleFollow, |button| {
            button.selected(screen.navigator.follows)
        });
    });
    (card, map)
}

fn mark_view(ui: &Ui, hole: Rect, map: Camera, camera: Camera, world: World) {
    let (palette, painter) = (widgets::palette(ui), ui.painter().with_clip_rect(hole));
    let (centre, shifts): (_, &[f32]) = match world.edges {
        Edges::Torus => (camera.centre.rem_euclid(world.size.as_vector()), &[-1.0, 0.0, 1.0]),
        Edges::Dead => (camera.centre, &[0.0]),
    };
    let size = to_point(camera.viewport.size / camera.zoom * map.zoom).to_vec2();
    let seen =
        Rect::from_center_size(to_point(map.to_screen(centre)), size.min(hole.size()).max(Vec2::splat(5.0)));
    for shift in shifts.iter().flat_map(|down| shifts.iter().map(|right| vec2(*right, *down) * hole.size())) {
        // The wider line sets it off from a busy map.
        for (width, colour) in [(3.0, palette.world), (1.0, palette.text)] {
            painter.rect_stroke(seen.translate(shift), 1, Stroke::new(width, colour), StrokeKind::Outside);
        }
    }
    // Rounds the map's corners.
    painter.rect_stroke(hole, CornerRadius::same(7), Stroke::new(4.0, palette.panel), StrokeKind::Outside);
}
