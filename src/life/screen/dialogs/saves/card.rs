//! The card of one save in the browser: its thumbnail, name, world, date and size.

use egui::{Layout, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::formatting;
use crate::life::store::{Save, SaveKind, Store};
use crate::shared::text::{Message, bytes, msg, printable};
use crate::shared::ui::widgets::{self, Button, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};

/// The least width of a card. This and the other lengths are in points.
pub const LEAST_WIDTH: f32 = 190.0;
pub const HEIGHT: f32 = 186.0;
const PICTURE_HEIGHT: f32 = 112.0;
const PADDING: f32 = 6.0;

/// What the user did with a card.
pub enum CardAction {
    Select,
    /// A double click on the selected card, which loads or replaces its save.
    Confirm,
    Rename,
    Delete,
}

pub struct SaveCard {
    save: Save,
    date: String,
    picture: Option<CellPicture>,
}

impl SaveCard {
    pub fn new(save: Save) -> Self {
        let picture =
            save.preview.as_ref().ok().map(|preview| {
                CellPicture::new(preview.thumbnail.clone(), &preview.header.metadata.world.rule)
            });
        Self { date: save.date(), picture, save }
    }

    pub fn name(&self) -> &str {
        &self.save.name
    }

    /// Returns a name that keeps referring to this save. The displayed name `autosave` does not, because it
    /// passes to each newer autosave.
    pub fn stable_name(&self) -> &str {
        &self.save.stable_name
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        width: f32,
        selected: bool,
        scrolls_into_view: bool,
    ) -> Option<CardAction> {
        let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
        if scrolls_into_view {
            response.scroll_to_me(None);
        }
        let corner = UiBuilder::new()
            .max_rect(rect.shrink(PADDING + 4.0))
            .layout(Layout::right_to_left(egui::Align::Min));
        // The buttons to delete and rename go in the top right corner.
        let mut corner = ui.new_child(corner);
        if !ui.is_rect_visible(rect) {
            return None;
        }
        let hovered = ui.rect_contains_pointer(rect);
        self.paint(ui, rect, selected, hovered);
        probe::note(ui, &format!("save:{}", self.name()), rect);

        corner.spacing_mut().item_spacing.x = 4.0;
        let mut pressed = |icon, label| {
            (selected || hovered)
                && Button::icon(icon, label).raised().min_size(28.0, 28.0).clicked(&mut corner)
        };
        let deletes = pressed(icons::TRASH, msg!("saves-delete-button"));
        let renames = pressed(icons::PENCIL, msg!("saves-rename"));
        let action = if deletes {
            Some(CardAction::Delete)
        } else if renames {
            Some(CardAction::Rename)
        } else if response.double_clicked() && selected {
            Some(CardAction::Confirm)
        } else {
            response.clicked().then_some(CardAction::Select)
        };
        response.on_hover_ui(|ui| {
            ui.label(printable(self.name()));
            if let Ok(preview) = &self.save.preview {
                let metadata = &preview.header.metadata;
                widgets::weak(ui, &formatting::world(metadata.world.topology));
                let generation = widgets::language(ui).grouped(&metadata.generation);
                let text = translate(ui, &msg!("life-at-generation", generation = generation));
                ui.label(clipped_text(ui, text, 14.0, palette(ui).weak, 360.0, 12));
            }
            for line in &self.tooltip_lines() {
                widgets::weak(ui, line);
            }
        });
        action
    }

    fn paint(&mut self, ui: &Ui, rect: Rect, selected: bool, hovered: bool) {
        let palette = palette(ui);
        let (fill, outline) = match (selected, hovered) {
            (true, _) => (palette.tint(), Stroke::new(1.5, palette.accent)),
            (false, true) => (palette.hovered(), Stroke::NONE),
            (false, false) => (palette.raised, Stroke::NONE),
        };
        ui.painter().rect(rect, 12, fill, outline, StrokeKind::Inside);
        let picture_rect = rect.shrink(PADDING).with_max_y(rect.top() + PADDING + PICTURE_HEIGHT);
        match &mut self.picture {
            Some(picture) => picture.paint(ui, picture_rect),
            None => icons::WARNING.paint(ui, picture_rect.center(), 32.0, palette.danger),
        }
        let world = self.save.preview.as_ref().map_or(msg!("saves-unreadable"), |preview| {
            let metadata = &preview.header.metadata;
            let generation = formatting::very_short_count(&metadata.generation, widgets::language(ui));
            msg!(
                "saves-world",
                size = formatting::world_briefly(metadata.world.topology),
                generation = generation
            )
        });
        let of_autosave =
            || self.save.world_name().map_or_else(|| translate(ui, &msg!("saves-autosave")), printable);
        let (title, title_colour) = match self.save.kind {
            SaveKind::Named => (printable(self.name()), palette.text),
            SaveKind::NewestAutosave => (of_autosave(), palette.accent),
            SaveKind::OlderAutosave => (of_autosave(), palette.text),
        };
        if self.save.kind != SaveKind::Named {
            paint_autosave_badge(ui, picture_rect);
        }
        let stored = msg!("saves-date-and-size", date = self.date.as_str(), size = bytes(self.save.bytes));
        let lines = [
            (title, 14.0, title_colour),
            (translate(ui, &world), 12.0, palette.weak),
            (translate(ui, &stored), 12.0, palette.weak),
        ];
        // `top` is a line's distance below the picture, in points.
        for ((text, size, colour), top) in lines.into_iter().zip([6.0, 26.0, 42.0]) {
            let galley = clipped_text(ui, text, size, colour, picture_rect.width() - 8.0, 1);
            ui.painter().galley(picture_rect.left_bottom() + vec2(4.0, top), galley, colour);
        }
    }

    /// Returns two lines: the population and the rule, or why the save is unreadable, and where it is stored.
    fn tooltip_lines(&self) -> [Message; 2] {
        let cells_or_error = match &self.save.preview {
            Ok(preview) => msg!(
                "saves-cells",
                population = &preview.population,
                rule = formatting::rule(&preview.header.metadata.world.rule)
            ),
            Err(cause) => cause.clone(),
        };
        let size = bytes(self.save.bytes);
        match self.save.store {
            Store::Sqlite => [cells_or_error, msg!("saves-in-database", size = size)],
            Store::Files => [cells_or_error, msg!("saves-in-file", size = size)],
        }
    }
}

/// Tells an autosave from a named save, in the bottom left corner of its picture.
fn paint_autosave_badge(ui: &Ui, picture: Rect) {
    let palette = palette(ui);
    let text = clipped_text(
        ui,
        translate(ui, &msg!("saves-autosave")),
        11.0,
        palette.weak,
        picture.width() - 20.0,
        1,
    );
    let badge =
        egui::Align2::LEFT_BOTTOM.align_size_within_rect(text.size() + vec2(12.0, 4.0), picture.shrink(4.0));
    ui.painter().rect_filled(badge, 6, palette.raised);
    ui.painter().galley(badge.center() - text.size() / 2.0, text, palette.weak);
}
