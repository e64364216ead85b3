//! The gallery's dialog, which has a card with a preview for each scene.

use egui::{
    Align, Color32, ColorImage, Key, Layout, Rect, Sense, Stroke, StrokeKind, TextureFilter, TextureHandle,
    TextureOptions, Ui, vec2,
};

use super::answer::DialogAnswer;
use crate::life::gallery::{ASPECT, Scene, ScenePreview, scenes};
use crate::life::render::theme_colours::state_colour;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::theme::Palette;
use crate::shared::ui::widgets::{self, Button, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};
use crate::shared::waker::Waker;

/// The least width of a card. This and the other lengths are in points.
const LEAST_CARD_WIDTH: f32 = 240.0;
const GAP: f32 = 10.0;
const PADDING: f32 = 6.0;
const TITLE_HEIGHT: f32 = 27.0;

/// The previews of the scenes. They are made one after another while the dialog is open, and kept until the
/// window closes.
#[derive(Default)]
pub struct ScenePreviews {
    /// The previews that are finished, in the order of the scenes.
    made: Vec<Result<ScenePreview, Message>>,
    next: Option<Background<Result<ScenePreview, Message>>>,
}

impl ScenePreviews {
    fn make_next(&mut self, waker: &Waker) {
        if let Some(preview) = self.next.as_ref().and_then(Background::finished) {
            self.made.push(preview);
            self.next = None;
        }
        if let Some(scene) = scenes().get(self.made.len()) {
            self.next.get_or_insert_with(|| Background::start(waker, || scene.preview()));
        }
    }
}

#[derive(Default)]
pub struct GalleryBrowser {
    /// The finished previews in the theme's colours, in the order of the scenes. One that failed has `None`.
    textures: Vec<Option<TextureHandle>>,
    /// The index of the card that is selected with the arrow keys.
    selected: Option<usize>,
    has_been_shown: bool,
}

impl GalleryBrowser {
    pub fn show(&mut self, ui: &mut Ui, previews: &mut ScenePreviews, waker: &Waker) -> Option<DialogAnswer> {
        previews.make_next(waker);
        for (preview, scene) in previews.made.iter().zip(scenes()).skip(self.textures.len()) {
            let image = preview.as_ref().ok().map(|preview| colour_preview(preview, scene, palette(ui)));
            // Magnified cells stay square.
            let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            self.textures.push(image.map(|image| ui.ctx().load_texture("scene", image, options)));
        }
        // The dialog opens at its top. Otherwise egui would restore the last scroll position, which may hide
        // the button that starts the tour of all scenes.
        if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_been_shown, true) {
            ui.scroll_to_cursor_animation(Some(Align::TOP), egui::style::ScrollAnimation::none());
        }
        let mut answer = widgets::row(ui, show_introduction).then_some(DialogAnswer::Tour);
        let available_width = ui.available_width();
        let columns = (((available_width + GAP) / (LEAST_CARD_WIDTH + GAP)) as usize).max(1);
        let width = ((available_width + GAP) / columns as f32 - GAP).floor();
        let has_moved = self.follow_arrows(ui, columns);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for (row, scenes) in scenes().chunks(columns).enumerate() {
            let description_height =
                scenes.iter().map(|scene| lay_out_description(ui, scene, width).size().y).fold(0.0, f32::max);
            let height =
                (width - 2.0 * PADDING) / ASPECT as f32 + TITLE_HEIGHT + description_height + 3.0 * PADDING;
            ui.horizontal(|ui| {
                for (index, scene) in (row * columns..).zip(scenes) {
                    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::CLICK);
                    let is_selected = self.selected == Some(index);
                    if is_selected && has_moved {
                        response.scroll_to_me(None);
                    }
                    let texture = self.textures.get(index).and_then(Option::as_ref);
                    paint_card(ui, rect, scene, texture, is_selected || response.hovered());
                    if response.clicked() || (is_selected && take_key_press(ui, Key::Enter)) {
                        answer = Some(DialogAnswer::Scene(scene));
                    }
                }
            });
        }
        answer
    }

    /// Moves the selection by the arrow keys. Returns whether it has moved.
    fn follow_arrows(&mut self, ui: &Ui, columns: usize) -> bool {
        let before = self.selected;
        let row_length = columns as isize;
        for (key, offset) in [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row_length),
            (Key::ArrowDown, row_length),
        ] {
            while take_key_press(ui, key) {
                let moved = |index: usize| index.saturating_add_signed(offset).min(scenes().len() - 1);
                self.selected = Some(self.selected.map_or(0, moved));
            }
        }
        self.selected != before
    }
}

/// Consumes one press of `key`, unless a control has the focus. Returns whether there was one.
fn take_key_press(ui: &Ui, key: Key) -> bool {
    let is_press = |event: &egui::Event| match event {
        egui::Event::Key { key: other, pressed: true, .. } => *other == key,
        _ => false,
    };
    ui.memory(|memory| memory.focused().is_none())
        && ui.input_mut(|input| input.events.extract_if(.., |event| is_press(event)).next().is_some())
}

/// Shows the introduction and the tour's button. Returns whether the button was clicked.
fn show_introduction(ui: &mut Ui) -> bool {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = Button::icon(icons::PLAY, msg!("gallery-tour")).labelled(true).primary().clicked(ui);
        let text = translate(ui, &msg!("gallery-introduction"));
        let text = clipped_text(ui, text, 13.0, palette(ui).weak, ui.available_width(), 2);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(text));
        is_clicked
    })
    .inner
}

fn lay_out_description(ui: &Ui, scene: &'static Scene, card_width: f32) -> std::sync::Arc<egui::Galley> {
    let colour = palette(ui).text.lerp_to_gamma(palette(ui).weak, 0.7);
    clipped_text(ui, translate(ui, &scene.what_to_look_for()), 12.0, colour, card_width - 4.0 * PADDING, 5)
}

fn paint_card(
    ui: &Ui,
    rect: Rect,
    scene: &'static Scene,
    texture: Option<&TextureHandle>,
    is_highlighted: bool,
) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let palette = palette(ui);
    let painter = ui.painter();
    let outline = if is_highlighted { Stroke::new(1.5, palette.accent) } else { Stroke::NONE };
    painter.rect(
        rect,
        12,
        if is_highlighted { palette.hovered() } else { palette.raised },
        outline,
        StrokeKind::Inside,
    );
    let width = rect.width() - 2.0 * PADDING;
    let picture_rect =
        Rect::from_min_size(rect.min + vec2(PADDING, PADDING), vec2(width, width / ASPECT as f32));
    painter.rect_filled(picture_rect, 8, palette.world);
    if let Some(texture) = texture {
        egui::Image::new(texture).corner_radius(8).paint_at(ui, picture_rect);
        probe::note(ui, &format!("preview:{}", scene.id), picture_rect);
    }
    let title = clipped_text(ui, translate(ui, &scene.title()), 15.0, palette.text, width - 2.0 * PADDING, 1);
    painter.galley(picture_rect.left_bottom() + vec2(PADDING, PADDING), title, palette.text);
    painter.galley(
        picture_rect.left_bottom() + vec2(PADDING, TITLE_HEIGHT),
        lay_out_description(ui, scene, rect.width()),
        palette.text,
    );
    probe::note(ui, scene.title().key(), rect.intersect(ui.clip_rect()));
}

/// Colours a preview like the world's view: changing cells get the colours of young cells, and the others
/// the colour of old cells. With more than two states, each cell gets the colour of its state instead.
fn colour_preview(
    ScenePreview { picture, is_changing, states }: &ScenePreview,
    scene: &Scene,
    palette: &Palette,
) -> ColorImage {
    let brightest = f32::from(picture.levels.iter().copied().fold(1, u8::max));
    let [young, grown, old] = palette.cells;
    // A scene that opens in the activity view has its settled cells dimmed, as they will be there.
    let old = if scene.activity { palette.world.lerp_to_gamma(old, 0.25) } else { old };
    let colour = |(level, is_changing): (&u8, &bool)| -> Color32 {
        let strength = f32::from(*level) / brightest;
        let live = if *is_changing { grown.lerp_to_gamma(young, strength.powi(4) * 0.6) } else { old };
        palette.world.lerp_to_gamma(live, strength.powf(1.5))
    };
    let size = [picture.size.width as usize, picture.size.height as usize];
    if !states.is_empty() {
        let rule = scene.rule();
        return ColorImage::new(
            size,
            states.iter().map(|state| state_colour(palette, &rule, *state)).collect(),
        );
    }
    ColorImage::new(size, picture.levels.iter().zip(is_changing).map(colour).collect())
}
