//! The labelled frames on the canvas: around the marked object and the one under the pointer, and as
//! clickable *markers* on bookmarks and on the census's rarest objects.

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
/// The least side of a frame, in points. A frame this small is drawn as a ring.
const SMALLEST_FRAME: f32 = 16.0;
/// The space between an object and its frame, in cells.
const MARGIN: f64 = 1.5;
const LONGEST_LABEL: f32 = 190.0;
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
    taken: Vec<Rect>,
}

/// The markers of one frame.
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
        MarkerLayout { ui, area, copies: tab.navigator().copies(), shapes: Vec::new(), taken: Vec::new() };
    if let Some(find) = explorer.marked() {
        layout.find(find, status, if find.is_gone { palette.weak } else { palette.warning }, 2.5);
    }
    let mut markers = if explorer.shows_markers() { all_markers(ui, tab) } else { Vec::new() };
    let marked = explorer.marked().map(|find| find.rect(status));
    let is_marked = |rect: world::Rect| marked.is_some_and(|marked| marked.contains(rect.middle_cell()));
    markers.retain(|marker| !is_marked(marker.rect));
    let framed: Vec<_> =
        markers.iter().filter_map(|marker| Some((marker, layout.frame(marker.rect)?))).collect();
    layout.taken.extend(framed.iter().map(|(_, frame)| *frame));

    // While there is a paste, markers take no clicks, so that it can be placed anywhere.
    let sense = if tab.editor.paste().is_some() { Sense::hover() } else { Sense::CLICK };
    let mut clickable_areas = Vec::new();
    let mut clicked = Vec::new();
    for (number, (marker, frame)) in framed.into_iter().enumerate() {
        let (areas, is_clicked) = layout.marker(number, marker, frame, sense);
        if sense.senses_click() {
            clickable_areas.extend(areas);
        }
        if is_clicked {
            clicked.push(marker.action.into());
        }
    }
    if let Some(find) = explorer.hovered().filter(|find| !is_marked(find.rect(status))) {
        layout.find(find, status, palette.text, 1.0);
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
        markers.extend(rarest(result, tab.status(), ui));
    }
    markers
}

fn rarest(result: &CensusResult, status: &Status, ui: &Ui) -> Vec<Marker> {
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
    /// Returns the frame around the cells of `rect`, if it is in view. While the world's copies are dimmed,
    /// the frame is in the undimmed one. Otherwise it is in the nearest copy.
    fn frame(&self, rect: world::Rect) -> Option<Rect> {
        let copies = self.copies;
        let camera = self.copies.camera;
        let image =
            if copies.dimming() > 0.0 { copies.to_home().rect(rect) } else { copies.nearest(rect, false) };
        let size = to_point((camera.grid.extent(image.size) + 2.0 * MARGIN) * camera.zoom).to_vec2();
        let frame = Rect::from_center_size(
            to_point(camera.to_screen(image.middle())),
            size.max(Vec2::splat(SMALLEST_FRAME)),
        );
        frame.intersects(self.area).then_some(frame)
    }

    /// Paints the frame over a wider dark line, which sets it off from busy cells.
    fn outline(&mut self, frame: Rect, radius: f32, colour: Color32, width: f32) {
        for stroke in [Stroke::new(width + 3.0, palette(self.ui).world), Stroke::new(width, colour)] {
            self.shapes.push(Shape::rect_stroke(frame, radius, stroke, StrokeKind::Middle));
        }
    }

    /// Puts a label beside `frame` where it covers nothing else, and returns its area. If there is no such
    /// place, the label is left out unless it `always_shows`.
    fn label(&mut self, frame: Rect, text: String, colour: Color32, always_shows: bool) -> Option<Rect> {
        let galley = widgets::clipped_text(self.ui, text, 12.5, colour, LONGEST_LABEL, 1);
        let size = galley.size() + 2.0 * LABEL_PADDING;
        let around = frame.expand(4.0);
        let places = [
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
        ];
        let is_free = |place: &Rect| {
            self.area.contains_rect(*place)
                && !self.taken.iter().any(|taken| taken.intersects(place.expand(2.0)))
        };
        let place = places.into_iter().find(is_free).or(always_shows.then_some(places[0]))?;
        self.taken.push(place);
        self.shapes.push(Shape::rect_filled(place, place.height() / 2.0, palette(self.ui).panel));
        self.shapes.push(Shape::galley((place.min + LABEL_PADDING).round(), galley, colour));
        Some(place)
    }

    fn find(&mut self, find: &Find, status: &Status, colour: Color32, width: f32) {
        let Some(frame) = self.frame(find.rect(status)) else { return };
        self.outline(frame, SMALLEST_FRAME / 2.0, colour, width);
        self.label(
            frame,
            widgets::translate(self.ui, &object_names::classification(&find.classification)),
            colour,
            true,
        );
        self.taken.push(frame);
    }

    /// Lays out a marker. Returns its clickable areas, and whether one of them was clicked.
    fn marker(&mut self, number: usize, marker: &Marker, frame: Rect, sense: Sense) -> (Vec<Rect>, bool) {
        let ui = self.ui;
        let palette = palette(self.ui);
        let is_bookmark = matches!(marker.action, ExploreAction::GoToBookmark(_));
        let (colour, radius) =
            if is_bookmark { (palette.text, 3.0) } else { (palette.warning, SMALLEST_FRAME / 2.0) };
        self.outline(frame, radius, colour, 1.5);
        // A large frame takes no clicks, so that the user can draw on the cells inside it.
        let ring = (frame.size().max_elem() <= 2.0 * SMALLEST_FRAME).then(|| frame.expand(2.0));
        let is_pointed_at = ring.is_some_and(|ring| ui.rect_contains_pointer(ring));
        let label = self.label(frame, marker.label.clone(), colour, is_pointed_at);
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
