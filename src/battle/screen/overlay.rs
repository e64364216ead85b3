//! Draws plaques (decorated panels), text and buttons over the scene. They are measured in
//! [stage units](Picture), so they grow with the window. The stage is the area that the scene fills.
//!
//! Plaques are quads like the rest of the picture. egui, which measures in points, draws the text and senses
//! the pointer.

use egui::{Color32, CursorIcon, FontId, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui};
use glam::{Vec2, vec2};

use super::actions::{Action, KeyBinding};
use crate::battle::scene::{Picture, palette};
use crate::battle::sprites::{Art, Colour, Quad};
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::{probe, widgets};

/// The style of a line of text. Lengths are in stage units.
#[derive(Clone, Copy)]
pub struct TextStyle {
    height: f32,
    colour: Colour,
    /// -1 to start the line at its position, 0 to centre it there, and 1 to end it there.
    align: f32,
    bold: bool,
    /// The greatest width. A longer line is drawn smaller.
    max_width: f32,
}

impl TextStyle {
    pub fn new(height: f32, colour: Colour) -> TextStyle {
        TextStyle { height, colour, align: 0.0, bold: false, max_width: f32::INFINITY }
    }

    pub fn left_aligned(self) -> TextStyle {
        TextStyle { align: -1.0, ..self }
    }

    pub fn right_aligned(self) -> TextStyle {
        TextStyle { align: 1.0, ..self }
    }

    fn aligned(self, align: f32) -> TextStyle {
        TextStyle { align, ..self }
    }

    pub fn bold(self) -> TextStyle {
        TextStyle { bold: true, ..self }
    }

    pub fn with_max_width(self, max_width: f32) -> TextStyle {
        TextStyle { max_width, ..self }
    }
}

/// What a page draws on during one frame, and where it collects the actions that were clicked.
pub struct Overlay<'a> {
    pub ui: &'a Ui,
    pub picture: &'a mut Picture,
    /// The stage's top left corner in the window.
    pub corner: Pos2,
    /// False in the unattended demo, where nothing can be clicked.
    pub is_interactive: bool,
    /// The opacity of the key hints and the seed, from 0 to 1. The demo fades them out.
    pub hint_opacity: f32,
    /// The actions that were clicked in this frame.
    pub actions: Vec<Action>,
}

pub const KEYCAP_HEIGHT: f32 = 32.0;

pub fn egui_colour(colour: Colour) -> Color32 {
    let [red, green, blue, alpha] = colour.0;
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl Overlay<'_> {
    pub fn points_per_unit(&self) -> f32 {
        self.picture.pixels_per_unit / self.ui.pixels_per_point()
    }

    /// Converts a position on the stage to egui's points.
    pub fn to_window(&self, at: Vec2) -> Pos2 {
        self.corner + egui::vec2(at.x, at.y) * self.points_per_unit()
    }

    /// Converts a position in egui's points to the stage.
    pub fn to_stage(&self, point: Pos2) -> Vec2 {
        vec2(point.x - self.corner.x, point.y - self.corner.y) / self.points_per_unit()
    }

    fn area(&self, centre: Vec2, size: Vec2) -> Rect {
        Rect::from_min_max(self.to_window(centre - size / 2.0), self.to_window(centre + size / 2.0))
    }

    fn lay_out(&self, text: String, height: f32) -> std::sync::Arc<egui::Galley> {
        // Sizes are rounded to whole pixels, or resizing the window would fill the glyph cache.
        let points = (height * self.picture.pixels_per_unit).round().max(1.0) / self.ui.pixels_per_point();
        self.ui.painter().layout_no_wrap(text, FontId::proportional(points), Color32::PLACEHOLDER)
    }

    pub fn text_width(&self, message: &Message, height: f32) -> f32 {
        self.lay_out(widgets::translate(self.ui, message), height).size().x / self.points_per_unit()
    }

    /// Draws one line of text, centred vertically on `at`.
    pub fn draw_text(&self, message: &Message, at: Vec2, style: TextStyle) {
        let height = style.height * (style.max_width / self.text_width(message, style.height)).min(1.0);
        let galley = self.lay_out(widgets::translate(self.ui, message), height);
        let corner = self.to_window(at) - galley.size() * egui::vec2(0.5 + style.align / 2.0, 0.5);
        // The built-in font has no bold face, so bold text is drawn several times, one pixel apart.
        let extra_pixels =
            if style.bold { (height * self.picture.pixels_per_unit / 26.0).round() as u32 } else { 0 };
        for right in 0..=extra_pixels {
            for down in 0..=extra_pixels / 2 {
                let shift = egui::vec2(right as f32, down as f32) / self.ui.pixels_per_point();
                self.ui.painter().galley(corner + shift, galley.clone(), egui_colour(style.colour));
            }
        }
    }

    /// Draws the captions that the scene has added to the picture.
    pub fn draw_captions(&mut self) {
        for caption in std::mem::take(&mut self.picture.captions) {
            let style = TextStyle::new(caption.height, caption.colour).aligned(caption.align).bold();
            self.draw_text(&caption.message, caption.at, style);
        }
    }

    /// Draws a rounded rectangle. egui paints it, so it shows even before the art has loaded.
    pub fn draw_pill(&self, centre: Vec2, size: Vec2, radius: f32, fill: Colour, edge: Colour) {
        let scale = self.points_per_unit();
        let edge = Stroke::new(1.6 * scale, egui_colour(edge));
        self.ui.painter().rect(
            self.area(centre, size),
            radius * scale,
            egui_colour(fill),
            edge,
            StrokeKind::Inside,
        );
    }

    /// Draws the four sides of a rectangle. Their `width` is rounded to whole pixels.
    pub fn draw_outline(&mut self, centre: Vec2, size: Vec2, width: f32, colour: Colour) {
        let width = (width * self.picture.pixels_per_unit).round().max(1.0) / self.picture.pixels_per_unit;
        for (across, along) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            for side in [-0.5, 0.5] {
                let line = (size + width) * along + width * across;
                self.picture.add(Quad::shape(Art::Solid, centre + size * across * side, line, colour));
            }
        }
    }

    /// Draws a panel of dark paper with a zigzag edge and gold corners.
    pub fn draw_plaque(&mut self, centre: Vec2, size: Vec2, colour: Colour) {
        /// The width of [`Art::Teeth`].
        const TEETH_WIDTH: f32 = 64.0;
        let shadow = Quad::shape(
            Art::Solid,
            centre + vec2(0.0, size.y / 2.0 + 6.0),
            vec2(size.x, 12.0),
            Colour::hex(0),
        );
        self.picture.add(shadow.faded(0.18));
        self.picture.add(Quad::shape(Art::Solid, centre, size, colour));
        // The zigzag strips run along the top and the bottom, stretched so that a whole number of them fits.
        let count = (size.x / TEETH_WIDTH).round();
        for side in [-1.0, 1.0] {
            for index in 0..count as u32 {
                let at = centre + vec2((index as f32 + 0.5) / count - 0.5, side / 2.0) * size;
                let teeth = Quad::new(Art::Teeth, at).stretched(vec2(size.x / count / TEETH_WIDTH, side));
                self.picture.add(teeth.tinted(colour));
            }
        }
        let inner = size - 16.0;
        self.draw_outline(centre, inner, 1.6, palette::GOLD.faded(0.85));
        for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let ornament = Quad::new(Art::Corner, centre - corner * inner / 2.0).stretched(corner);
            self.picture.add(ornament.scaled((size.y / 260.0).min(1.0)).tinted(palette::GOLD));
        }
    }

    /// Makes an area clickable, and registers it under `name` for tests. It never takes the keyboard focus,
    /// because it would then capture Space and Enter.
    pub fn click_area(&self, name: &str, centre: Vec2, size: Vec2) -> Response {
        let area = self.area(centre, size);
        probe::note(self.ui, name, area);
        let id = egui::Id::unique((name, centre.y as i32));
        self.ui.interact(area, id, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Makes an area a horizontal slider, and returns the fraction of its width at which it is being pressed.
    pub fn slider_area(&self, name: &str, centre: Vec2, size: Vec2) -> Option<f32> {
        let area = self.area(centre, size);
        probe::note(self.ui, name, area);
        let response = self.ui.interact(
            area.expand2(egui::vec2(6.0, 0.0)),
            egui::Id::unique(name),
            Sense::CLICK | Sense::DRAG,
        );
        let pointer = response.on_hover_cursor(CursorIcon::PointingHand).interact_pointer_pos()?;
        Some(((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0))
    }

    pub fn keycap_width(&self, chord: Chord) -> f32 {
        (self.text_width(&chord.name(), 20.0) + 18.0).max(KEYCAP_HEIGHT)
    }

    /// Draws a key's name in a frame that starts at `left`.
    pub fn draw_keycap(&self, chord: Chord, left: Vec2, scale: f32, opacity: f32) {
        let size = vec2(self.keycap_width(chord), KEYCAP_HEIGHT) * scale;
        let centre = left + Vec2::X * size.x / 2.0;
        self.draw_pill(
            centre,
            size,
            7.0,
            palette::INK.faded(0.55 * opacity),
            palette::GOLD.faded(0.8 * opacity),
        );
        self.draw_text(
            &chord.name(),
            centre,
            TextStyle::new(20.0 * scale, palette::GOLD.mix(palette::CREAM, 0.35).faded(opacity)),
        );
    }

    /// Draws a keycap at full size and opacity.
    pub fn draw_plain_keycap(&self, chord: Chord, left: Vec2) {
        self.draw_keycap(chord, left, 1.0, 1.0);
    }

    /// Draws a page's main button, with the binding's own label.
    pub fn draw_primary_button(&mut self, centre: Vec2, size: Vec2, command: KeyBinding) {
        let is_primary = true;
        self.draw_button(centre, size, command, &msg!(command.label), is_primary);
    }

    /// Draws a button with the binding's key and `label`. A primary button is red, and any other is dark.
    pub fn draw_button(
        &mut self,
        centre: Vec2,
        size: Vec2,
        command: KeyBinding,
        label: &Message,
        is_primary: bool,
    ) {
        let response = self.click_area(command.label, centre, size);
        if response.clicked() {
            self.actions.push(command.action);
        }
        let fill = if is_primary { Colour::hex(0xB3262A) } else { palette::LACQUER };
        let fill = fill.mix(palette::GOLD, if response.hovered() { 0.2 } else { 0.0 });
        // The shadow, the face, and a gold line inside the edge.
        self.draw_pill(centre + Vec2::Y * 5.0, size, size.y / 2.0, Colour::hex(0).faded(0.25), Colour::CLEAR);
        self.draw_pill(centre, size, size.y / 2.0, fill, Colour::CLEAR);
        self.draw_pill(centre, size - 9.0, size.y / 2.0, Colour::CLEAR, palette::GOLD);
        let key_width = self.keycap_width(command.chords.defaults[0]) + 14.0;
        let height = size.y * 0.42;
        let max_width = size.x - key_width - 48.0;
        let left = centre - Vec2::X * (key_width + self.text_width(label, height).min(max_width)) / 2.0;
        self.draw_plain_keycap(command.chords.defaults[0], left);
        self.draw_text(
            label,
            left + Vec2::X * key_width,
            TextStyle::new(height, palette::CREAM).left_aligned().bold().with_max_width(max_width),
        );
    }
}
