//! The labelled outlines on the canvas. One surrounds the *marked* object, which the user has picked, and one
//! the object under the pointer. *Markers* are clickable outlines on bookmarks and on the census's rarest
//! objects.
//!
//! Where a world's edges are joined, the view may show the world repeated beyond them. These repetitions are
//! its *copies*.

use egui::{Align2, Color32, Id, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::life::document::Status;
use crate::life::render::Copies;
use crate::life::screen::actions::{Action, CensusRow, ExploreAction};
use crate::life::screen::geometry::to_point;
use crate::life::screen::object_names;
use crate::life::screen::tab::{CensusResult, Find, Tab};
use crate::life::world::{self, Topology};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, palette};

/// The most kinds of object that get a marker.
const MOST_KINDS: usize = 16;
/// A kind is rare if at most one object in this many is of that kind, or if it was found only once.
const RARITY: u64 = 1000;
/// The least side of an outline, in points. Around an object, an outline this small is a ring.
const SMALLEST_OUTLINE: f32 = 16.0;
/// The space between an object and its outline, in cells.
const MARGIN: f64 = 1.5;
/// The greatest width of a label's text, in points.
const WIDEST_LABEL: f32 = 190.0;
const LABEL_PADDING: Vec2 = vec2(8.0, 3.0);

struct Marker {
    rect: world::Rect,
    label: String,
    action: ExploreAction,
}

/// Collects the shapes to paint, and keeps labels from covering each other.
struct MarkerLayout<'a> {
    ui: &'a Ui,
    area: Rect,
    copies: Copies,
    shapes: Vec<Shape>,
    /// The areas that further labels must avoid.
    occupied: Vec<Rect>,
}

/// The result of laying out the markers.
pub struct Markers {
    pub shapes: Vec<Shape>,
    pub clickable_areas: Vec<Rect>,
    /// The actions of the markers that were clicked.
    pub clicked: Vec<Action>,
}

/// Lays out the markers that are within `area`.
pub fn lay_out(ui: &Ui, area: Rect, tab: &Tab) -> Markers {
    let explorer = &tab.explorer;
    let status = tab.status();
    let palette = palette(ui);
    let mut layout =
        MarkerLayout { ui, area, copies: tab.navigator().copies(), shapes: Vec::new(), occupied: Vec::new() };
    if let Some(find) = explorer.marked() {
        layout.draw_find(find, status, if find.is_gone { palette.weak } else { palette.warning }, 2.5);
    }
    let mut markers = if explorer.shows_markers() { all_markers(ui, tab) } else { Vec::new() };
    let marked = explorer.marked().map(|find| find.rect(status));
    let is_marked = |rect: world::Rect| marked.is_some_and(|marked| marked.contains(rect.middle_cell()));
    markers.retain(|marker| !is_marked(marker.rect));
    let outlined: Vec<_> =
        markers.iter().filter_map(|marker| Some((marker, layout.outline_around(marker.rect)?))).collect();
    layout.occupied.extend(outlined.iter().map(|(_, outline)| *outline));

    // While a pattern is being pasted, markers take no clicks, so that it can be placed anywhere.
    let sense = if tab.editor.paste().is_some() { Sense::hover() } else { Sense::CLICK };
    let mut clickable_areas = Vec::new();
    let mut clicked = Vec::new();
    for (number, (marker, outline)) in outlined.into_iter().enumerate() {
        let (areas, is_clicked) = layout.show_marker(number, marker, outline, sense);
        if sense.senses_click() {
            clickable_areas.extend(areas);
        }
        if is_clicked {
            clicked.push(marker.action.into());
        }
    }
    if let Some(find) = explorer.hovered().filter(|find| !is_marked(find.rect(status))) {
        layout.draw_find(find, status, palette.text, 1.0);
    }
    Markers { shapes: layout.shapes, clickable_areas, clicked }
}

/// Returns the markers of the bookmarks and of the rarest objects, the most important first.
fn all_markers(ui: &Ui, tab: &Tab) -> Vec<Marker> {
    let bookmarks = tab.status().bookmarks.iter().enumerate().map(|(index, bookmark)| Marker {
        rect: bookmark.view.centre.rect(),
        label: bookmark.name.clone(),
        action: ExploreAction::GoToBookmark(index),
    });
    let mut markers: Vec<_> = bookmarks.collect();
    if let Some(result) = tab.explorer.census.result() {
        markers.extend(rarest_markers(result, tab.status(), ui));
    }
    markers
}

/// Returns a marker for the first object of each rare kind, up to [`MOST_KINDS`].
fn rarest_markers(result: &CensusResult, status: &Status, ui: &Ui) -> Vec<Marker> {
    let entries = &result.census.entries;
    let topology = status.world.topology;
    let is_rare = |index: &&usize| entries[**index].count <= (result.objects / RARITY).max(1);
    let marker = |&index: &usize| {
        let trajectory = result.trajectory(CensusRow::ObjectKind(index), 0);
        // Except on the plane, a ship soon runs into something, so its marker lasts only for the generation
        // of the census.
        if trajectory.moves() && topology != Topology::PLANE && trajectory.generation != status.generation {
            return None;
        }
        Some(Marker {
            rect: trajectory.rect_at(&status.generation, topology)?,
            label: widgets::translate(ui, &object_names::title(&entries[index].object)),
            action: ExploreAction::VisitFirst(index),
        })
    };
    result.rarest_first.iter().take_while(is_rare).filter_map(marker).take(MOST_KINDS).collect()
}

impl MarkerLayout<'_> {
    /// Returns the outline on the screen around the cells of `rect`, if it is in view. While the world's
    /// copies are dimmed, the outline is in the undimmed copy. Otherwise it is in the nearest one.
    fn outline_around(&self, rect: world::Rect) -> Option<Rect> {
        let copies = self.copies;
        let camera = self.copies.camera;
        let upright_only = false;
        let shown = if copies.dimming() > 0.0 {
            copies.to_home().rect(rect)
        } else {
            copies.nearest(rect, upright_only)
        };
        let size = to_point((camera.grid.extent(shown.size) + 2.0 * MARGIN) * camera.zoom).to_vec2();
        let outline = Rect::from_center_size(
            to_point(camera.to_screen(shown.middle())),
            size.max(Vec2::splat(SMALLEST_OUTLINE)),
        );
        outline.intersects(self.area).then_some(outline)
    }

    /// Draws the outline over a wider line in the colour of empty space, which sets it off from busy cells.
    fn draw_outline(&mut self, outline: Rect, radius: f32, colour: Color32, line_width: f32) {
        for stroke in [Stroke::new(line_width + 3.0, palette(self.ui).world), Stroke::new(line_width, colour)]
        {
            self.shapes.push(Shape::rect_stroke(outline, radius, stroke, StrokeKind::Middle));
        }
    }

    /// Puts a label beside `outline` where it covers nothing else, and returns its area. If there is no such
    /// place, the label is left out unless it `always_shows`.
    fn draw_label(
        &mut self,
        outline: Rect,
        text: String,
        colour: Color32,
        always_shows: bool,
    ) -> Option<Rect> {
        let galley = widgets::clipped_text(self.ui, text, 12.5, colour, WIDEST_LABEL, 1);
        let size = galley.size() + 2.0 * LABEL_PADDING;
        let around = outline.expand(4.0);
        let candidates = [
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
        ];
        let is_free = |label_rect: &Rect| {
            self.area.contains_rect(*label_rect)
                && !self.occupied.iter().any(|occupied| occupied.intersects(label_rect.expand(2.0)))
        };
        let label_rect = candidates.into_iter().find(is_free).or(always_shows.then_some(candidates[0]))?;
        self.occupied.push(label_rect);
        self.shapes.push(Shape::rect_filled(label_rect, label_rect.height() / 2.0, palette(self.ui).panel));
        self.shapes.push(Shape::galley((label_rect.min + LABEL_PADDING).round(), galley, colour));
        Some(label_rect)
    }

    /// Draws the outline and the label of the marked or hovered object. `line_width` is in points.
    fn draw_find(&mut self, find: &Find, status: &Status, colour: Color32, line_width: f32) {
        let Some(outline) = self.outline_around(find.rect(status)) else { return };
        self.draw_outline(outline, SMALLEST_OUTLINE / 2.0, colour, line_width);
        let name = widgets::translate(self.ui, &object_names::classification(&find.classification));
        let always_shows = true;
        self.draw_label(outline, name, colour, always_shows);
        self.occupied.push(outline);
    }

    /// Lays out a marker. Returns its clickable areas, and whether one of them was clicked.
    fn show_marker(
        &mut self,
        number: usize,
        marker: &Marker,
        outline: Rect,
        sense: Sense,
    ) -> (Vec<Rect>, bool) {
        let ui = self.ui;
        let palette = palette(self.ui);
        let is_bookmark = matches!(marker.action, ExploreAction::GoToBookmark(_));
        let (colour, radius) =
            if is_bookmark { (palette.text, 3.0) } else { (palette.warning, SMALLEST_OUTLINE / 2.0) };
        self.draw_outline(outline, radius, colour, 1.5);
        // A large outline takes no clicks, so that the user can draw on the cells inside it.
        let ring = (outline.size().max_elem() <= 2.0 * SMALLEST_OUTLINE).then(|| outline.expand(2.0));
        let is_pointed_at = ring.is_some_and(|ring| ui.rect_contains_pointer(ring));
        let label = self.draw_label(outline, marker.label.clone(), colour, is_pointed_at);
        let areas: Vec<_> = ring.into_iter().chain(label).map(|part| part.intersect(self.area)).collect();
        let mut is_clicked = false;
        for (part, area) in areas.iter().enumerate() {
            let response = ui.interact(*area, Id::unique(("marker", number, part)), sense);
            is_clicked |= response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
            probe::note(ui, &format!("marker-{}", marker.label), *area);
        }
        (areas, is_clicked)
    }
}
