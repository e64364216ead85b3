//! The navigation card: the minimap, above the buttons that zoom, fit and follow. The tab's view draws the
//! minimap's cells, and the card leaves a hole for them.

use egui::{Align2, CornerRadius, Id, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::controls::ActionControls;
use crate::life::render::{Camera, Copies, Viewport};
use crate::life::screen::actions::ViewAction;
use crate::life::screen::geometry::{parts_around, to_point, to_vector};
use crate::life::screen::tab::Tab;
use crate::life::world::Topology;
use crate::shared::ui::context::Context;
use crate::shared::ui::{icons, probe, widgets};

const WIDTH: f32 = 160.0;
const MARGIN: f32 = 6.0;
/// The least side of the minimap in points, so that the map of a long, narrow world can still be clicked.
const THINNEST: f32 = 16.0;

/// How the card was laid out in this frame.
pub struct NavigationCard {
    pub rect: Rect,
    /// The minimap's camera in points, if the minimap is shown.
    pub map: Option<Camera>,
    pub is_map_dragged: bool,
}

pub fn show(ui: &Ui, area: Rect, tab: &Tab, cx: &Context, controls: &mut ActionControls) -> NavigationCard {
    let copies = tab.navigator().copies();
    let map_frame = tab.view.map_frame();
    let covers_middle = area.width() < 3.0 * WIDTH && area.height() < 3.5 * WIDTH;
    // In a small window the minimap would hide the object that the user has marked, which is in the middle.
    let would_hide_marked = covers_middle && tab.explorer.marked().is_some();
    let mapped_area = if cx.settings.minimap && map_frame.is_needed() && !would_hide_marked {
        map_frame.rect()
    } else {
        None
    };
    let sides = mapped_area.map_or(glam::DVec2::ONE, |rect| copies.camera.grid.extent(rect.size));
    let map_size =
        (to_point(sides / sides.max_element()).to_vec2() * WIDTH).round().max(Vec2::splat(THINNEST));
    let map_height = if mapped_area.is_some() { map_size.y + 4.0 } else { 0.0 };
    let card = Align2::RIGHT_TOP
        .align_size_within_rect(vec2(WIDTH, map_height + 32.0) + Vec2::splat(2.0 * MARGIN), area);
    let hole = Align2::CENTER_TOP.align_size_within_rect(map_size, card.shrink(MARGIN));
    let viewport = Viewport { corner: to_vector(hole.min), size: to_vector(map_size.to_pos2()) };
    let map = mapped_area.map(|rect| Camera::fitting(viewport, rect, copies.camera.grid));

    let mut is_map_dragged = false;
    let floating = egui::Area::new(Id::unique("navigation")).fixed_pos(card.min).constrain(false);
    floating.fade_in(false).sense(Sense::CLICK | Sense::DRAG).show(ui.ctx(), |ui| {
        ui.expand_to_include_rect(card);
        let background = widgets::card(ui).inner_margin(0).paint(card.shrink(1.0));
        if let Some(map) = map {
            // The card's background is painted in four parts around the hole, with room for its shadow.
            for part in parts_around(card.expand(20.0), hole) {
                ui.painter().with_clip_rect(part).add(background.clone());
            }
            outline_view(ui, hole, map, copies);
            let response = ui.interact(hole, Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
            probe::note(ui, "minimap", hole);
            if let Some(pointer) =
                response.on_hover_cursor(egui::CursorIcon::PointingHand).interact_pointer_pos()
            {
                is_map_dragged = true;
                controls.push(ViewAction::CentreOn(map.to_world(to_vector(hole.clamp(pointer))).cell));
            }
        } else {
            ui.painter().add(background);
        }
        let row = card.shrink(MARGIN).with_min_y(card.bottom() - MARGIN - 32.0);
        let mut ui = ui.new_child(
            egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        controls.button(&mut ui, icons::MINUS, ViewAction::ZoomOut);
        controls.button(&mut ui, icons::PLUS, ViewAction::ZoomIn);
        controls.button(&mut ui, icons::FIT, ViewAction::FitPattern);
        controls.styled(&mut ui, icons::GLOBE, ViewAction::FitWorld, |button| {
            button.enabled(copies.topology != Topology::PLANE)
        });
        controls.styled(&mut ui, icons::FOLLOW, ViewAction::ToggleFollow, |button| {
            button.selected(tab.navigator().is_following() || tab.navigator().is_tracking())
        });
    });
    NavigationCard { rect: card, map, is_map_dragged }
}

/// Outlines the area of the main view on the minimap.
fn outline_view(ui: &Ui, hole: Rect, map: Camera, copies: Copies) {
    let palette = widgets::palette(ui);
    let painter = ui.painter().with_clip_rect(hole);
    let seen = copies.camera.seen();
    let world = copies.topology.extent();
    let seen = if copies.are_shown() {
        seen.centred(seen.size.min(world.size))
    } else {
        seen.intersection(world).unwrap_or(seen)
    };
    // Where the view crosses a joined edge, it appears on the minimap more than once.
    for image in Copies::new(copies.topology, map, copies.are_shown()).images(seen) {
        let [min, max] = map.corners_of(image.rect(seen)).map(to_point);
        // On a hexagonal grid the cells of `seen` form a parallelogram, and the view is the upright rectangle in it.
        let mark = Rect::from_center_size(min.lerp(max, 0.5), (max - min).max(Vec2::splat(5.0)));
        // The wider line, in the colour of empty space, sets the outline off from a busy map.
        for (width, colour) in [(3.0, palette.world), (1.0, palette.text)] {
            painter.rect_stroke(mark, 1, Stroke::new(width, colour), StrokeKind::Outside);
        }
    }
    // A line in the card's colour rounds the map's corners.
    painter.rect_stroke(hole, CornerRadius::same(7), Stroke::new(4.0, palette.panel), StrokeKind::Outside);
}
