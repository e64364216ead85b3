//! The built-in file browser, for desktops that have no file dialog.

use std::path::{Path, PathBuf};

use egui::{Align2, FontId, Response, RichText, Sense, Ui, vec2};

use super::request::{FileRequest, Picked};
use crate::shared::text::{Message, bytes, msg, printable};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::listing::{self, Item};
use crate::shared::ui::widgets::{self, Button, palette};
use crate::shared::ui::{icons, probe};

const ROW_HEIGHT: f32 = 28.0;

pub struct Browser {
    request: FileRequest,
    folder: PathBuf,
    /// The job that lists `folder`, or `None` if it has yet to be started.
    reading: Option<Background<Result<Vec<Item>, Message>>>,
    items: Vec<Item>,
    /// The text in the name field: a name in the folder, or any path.
    typed: String,
    /// Whether files of every extension are listed.
    shows_all: bool,
    problem: Option<Message>,
    /// The existing file that the user is being asked whether to replace.
    replacing: Option<PathBuf>,
}

impl Browser {
    pub(super) fn new(request: FileRequest) -> Self {
        let folder = request.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let typed =
            request.new_name.as_ref().map(|name| request.completed(name.into()).display().to_string());
        Self {
            folder: std::path::absolute(&folder).unwrap_or(folder),
            shows_all: request.extensions.is_empty() && !request.is_for_folder,
            request,
            reading: None,
            items: Vec::new(),
            typed: typed.unwrap_or_default(),
            problem: None,
            replacing: None,
        }
    }

    pub fn show(&mut self, ui: &Ui, cx: &Context) -> Picked {
        if let Some(path) = &self.replacing {
            let name = Path::new(path.file_name().unwrap_or_default());
            let replace = Button::text(msg!("question-replace-yes")).danger();
            match widgets::question(
                ui,
                &msg!("question-replace"),
                &msg!("picker-exists", name = name),
                replace,
            ) {
                Some(true) => return Picked::Chosen(path.clone()),
                Some(false) => return Picked::Open,
                None => self.replacing = None,
            }
            ui.ctx().request_repaint();
            return Picked::Open;
        }
        let reading = self.reading.get_or_insert_with(|| {
            let folder = self.folder.clone();
            Background::start(&cx.waker, move || Ok(listing::read(&folder)?))
        });
        match reading.finished() {
            Some(Ok(items)) => self.items = items,
            Some(Err(problem)) => self.problem = Some(problem),
            None => {}
        }
        let title = self.request.title.clone();
        let Some(wanted) = widgets::dialog(ui, &title, 600.0, |ui| self.contents(ui)) else {
            return Picked::Closed;
        };
        let Some((path, is_confirmed)) = wanted else { return Picked::Open };
        ui.ctx().request_repaint();
        if self.request.is_for_folder && is_confirmed && path.is_dir() {
            Picked::Chosen(path)
        } else {
            self.go_to(path)
        }
    }

    /// Enters a folder, or chooses a file.
    fn go_to(&mut self, path: PathBuf) -> Picked {
        self.problem = None;
        let is_saving = self.request.new_name.is_some();
        if path.is_dir() {
            if !is_saving || listing::resolve(&self.folder, &self.typed) == path {
                self.typed.clear();
            }
            self.folder = path;
            self.reading = None;
            self.items = Vec::new();
            return Picked::Open;
        }
        let path = self.request.completed(path);
        match (is_saving, path.exists()) {
            (true, true) => self.replacing = Some(path),
            (true, false) if path.parent().is_some_and(Path::is_dir) => return Picked::Chosen(path),
            (false, true) if self.request.is_for_folder => self.problem = Some(msg!("io-not-folder")),
            (false, true) => return Picked::Chosen(path),
            (_, false) => self.problem = Some(msg!("io-not-found")),
        }
        Picked::Open
    }

    /// Draws the dialog's body. Returns the folder or file that the user asked for, and whether the confirming
    /// button was used to ask.
    fn contents(&mut self, ui: &mut Ui) -> Option<(PathBuf, bool)> {
        let by_button = ui.horizontal(|ui| self.location_bar(ui)).inner;
        let list_frame = egui::Frame::new().fill(palette(ui).world).corner_radius(10).inner_margin(4);
        let by_list = list_frame.show(ui, |ui| self.list(ui)).inner;
        let field = widgets::text_field(ui, &mut self.typed, f32::INFINITY, &msg!("picker-name"), true);
        if field.changed() {
            self.problem = None;
        }
        let is_saving = self.request.new_name.is_some();
        if is_saving && self.request.extensions.len() > 1 {
            ui.horizontal_wrapped(|ui| self.formats(ui));
        }
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        let confirm = match (self.request.is_for_folder, is_saving) {
            (true, _) => msg!("picker-choose-folder"),
            (false, true) => msg!("picker-save"),
            (false, false) => msg!("picker-open"),
        };
        let is_possible = self.request.is_for_folder || !self.typed.trim().is_empty();
        if widgets::dialog_buttons(ui, Button::text(confirm).primary(), is_possible) {
            // Enter took the focus from the field, and more typing may be needed.
            field.request_focus();
            return Some((listing::resolve(&self.folder, &self.typed), true));
        }
        by_button.or(by_list).map(|path| (path, false))
    }

    /// Draws the current folder and the buttons beside it. Returns the folder that the user asked to go to.
    fn location_bar(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut wanted = None;
        let parent = self.folder.parent().map(Path::to_owned);
        for (icon, label, target) in
            [(icons::UP, msg!("picker-up"), parent), (icons::HOME, msg!("picker-home"), std::env::home_dir())]
        {
            if Button::icon(icon, label).enabled(target.is_some()).clicked(ui) {
                wanted = target;
            }
        }
        ui.add_space(6.0);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            self.shows_all ^=
                Button::text(msg!("picker-all-files")).flat().selected(self.shows_all).clicked(ui);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let folder_text =
                    RichText::new(printable(&self.folder.display().to_string())).color(palette(ui).weak);
                ui.add(egui::Label::new(folder_text).truncate());
            });
        });
        wanted
    }

    /// Draws the folder's entries. A click opens a folder or copies a file's name into the field, and a double
    /// click chooses the file. Returns the path to open or choose.
    fn list(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let suits = |item: &&Item| {
            self.shows_all || item.bytes.is_none() || self.request.extension_of(&item.path).is_some()
        };
        let items: Vec<_> = self.items.iter().filter(suits).collect();
        let height = (ui.ctx().content_rect().height() - 370.0).clamp(90.0, 340.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let mut wanted = None;
        area.min_scrolled_height(height).max_height(height).show_rows(
            ui,
            ROW_HEIGHT,
            items.len(),
            |ui, rows| {
                for item in &items[rows] {
                    let response = row(ui, item, item.name == self.typed);
                    // The second click of a double click on a folder lands on whatever replaces it.
                    let is_second = response.double_clicked();
                    match item.bytes {
                        None if response.clicked() && !is_second => wanted = Some(item.path.clone()),
                        Some(_) if is_second && item.name == self.typed => wanted = Some(item.path.clone()),
                        Some(_) if response.clicked() && !is_second => self.typed.clone_from(&item.name),
                        _ => {}
                    }
                }
            },
        );
        wanted
    }

    /// Draws a button for each format, which changes the extension of the typed name.
    fn formats(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let current = self.request.extension_of(Path::new(&self.typed));
        for extension in &self.request.extensions {
            let button = Button::text(msg!("picker-extension", extension = extension.as_str())).flat();
            if button.selected(current == Some(extension)).clicked(ui) {
                self.typed = self.request.with_extension(self.typed.trim_end(), extension);
            }
        }
    }
}

fn row(ui: &mut Ui, item: &Item, selected: bool) -> Response {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if selected || response.hovered() {
        ui.painter().rect_filled(rect, 6, if selected { palette.tint() } else { palette.raised });
    }
    let (icon, colour) =
        if item.bytes.is_some() { (icons::FILE, palette.weak) } else { (icons::FOLDER, palette.accent) };
    icon.paint(ui, rect.left_center() + vec2(16.0, 0.0), 17.0, colour);
    let name = widgets::clipped_text(ui, item.name.clone(), 14.0, palette.text, rect.width() - 130.0, 1);
    ui.painter().galley(rect.left_center() + vec2(34.0, -name.size().y / 2.0), name, palette.text);
    if let Some(count) = item.bytes {
        let at = rect.right_center() - vec2(14.0, 0.0);
        let size = widgets::translate(ui, &bytes(count));
        ui.painter().text(at, Align2::RIGHT_CENTER, size, FontId::proportional(12.0), palette.weak);
    }
    probe::note(ui, &format!("file:{}", item.name), rect);
    response
}
