//! The library panel, with a tab each for the built-in classics, Golly's patterns, and the user's own
//! folders.

mod classics;
mod file_row;
mod folder;
mod row;

use std::path::{Path, PathBuf};

use classics::Classics;
use egui::{Ui, vec2};
use folder::FolderView;
pub use row::LibraryChoice;

use crate::life::rule_files::golly;
use crate::life::screen::formatting;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, Button, ListSearch};

/// The most characters of a folder's name that its tab shows.
const LONGEST_TAB: usize = 20;

/// The panel's state. The folder on show is in the settings, as `library_shown`, which is `None` for the
/// classics.
pub struct LibraryPanel {
    search: ListSearch,
    classics: Classics,
    folder: Option<FolderView>,
    /// Golly's folder of patterns, once it has been found.
    golly: Option<PathBuf>,
    golly_search: Background<Option<PathBuf>>,
    picker: Option<Picker>,
}

impl LibraryPanel {
    pub fn new(cx: &Context) -> Self {
        Self {
            search: ListSearch::default(),
            classics: Classics::default(),
            folder: None,
            golly: None,
            golly_search: Background::start(&cx.waker, golly::find_patterns),
            picker: None,
        }
    }

    pub fn take_keyboard(&mut self) {
        self.search.take_keyboard();
    }

    /// Shows the panel, and returns what the user chose. `click_opens` tells whether a click opens a pattern as a
    /// world rather than pasting it, and the user can change it here.
    pub fn show(&mut self, ui: &mut Ui, click_opens: &mut bool, cx: &mut Context) -> Option<LibraryChoice> {
        if let Some(found) = self.golly_search.finished() {
            self.golly = found;
        }
        let shown_before = cx.settings.library_shown.clone();
        self.ask_for_folder(ui, cx);
        ui.horizontal_wrapped(|ui| self.show_tabs(ui, cx));
        self.search.show(ui, &msg!("library-search"));
        widgets::row(ui, |ui| {
            widgets::weak(ui, &msg!("library-click"));
            widgets::choices(
                ui,
                click_opens,
                &[(false, msg!("library-click-places")), (true, msg!("library-click-opens"))],
            );
        });
        let chosen = match cx.settings.library_shown.clone().zip(self.root(cx)) {
            Some((path, root)) => {
                self.folder.take_if(|view| view.path != path);
                let view = self.folder.get_or_insert_with(|| FolderView::new(path, &cx.waker));
                view.show(ui, &root, &mut self.search, *click_opens, cx)
            }
            None => self.classics.show(ui, &mut self.search, *click_opens),
        };
        // Until a pattern is chosen, a click on a tab, a folder or the scroll bar leaves the keyboard with the search.
        if chosen.is_some() {
            self.search.release_keyboard(ui);
        } else if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect()) {
            self.search.keep_keyboard();
        }
        if cx.settings.library_shown != shown_before {
            ui.ctx().request_repaint();
        }
        chosen
    }

    /// Shows the patterns of a ZIP archive, which gets a tab unless it is within one.
    pub fn browse_archive(&mut self, archive: PathBuf, cx: &mut Context) {
        self.search.query.clear();
        self.search.take_keyboard();
        self.folder = None;
        cx.settings.library_shown = Some(archive.clone());
        if self.root(cx).is_none() {
            cx.settings.add_library_folder(archive);
        }
    }

    /// Returns the folder of the tab that contains the folder on show.
    fn root(&self, cx: &Context) -> Option<PathBuf> {
        let shown = cx.settings.library_shown.as_ref()?;
        let roots = self.golly.iter().chain(&cx.settings.library_folders);
        roots.filter(|root| shown.starts_with(root)).max_by_key(|root| root.components().count()).cloned()
    }

    fn show_tabs(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let built_in = [(msg!("library-classics"), None)];
        let golly = self.golly.iter().map(|path| (msg!("library-golly"), Some(path.clone())));
        let own = cx.settings.library_folders.iter().filter(|path| self.golly.as_ref() != Some(path));
        let own = own.map(|path| (tab_name(path), Some(path.clone())));
        let tabs: Vec<_> = built_in.into_iter().chain(golly).chain(own).collect();
        let current = self.root(cx);
        for (name, root) in tabs {
            let mut response = Button::text(name).flat().selected(root == current).show(ui);
            if let Some(root) = &root {
                probe::note(ui, &format!("folder:{}", folder::name_of(root)), response.rect);
                response = response.on_hover_text(crate::shared::text::printable(&root.to_string_lossy()));
            }
            if response.clicked() {
                // Choosing a tab again reads its folder again.
                cx.settings.library_shown = root;
                self.folder = None;
            }
        }
        if Button::icon(icons::PLUS, msg!("library-add-folder")).clicked(ui) {
            self.picker = Some(Picker::folder(msg!("library-add-folder")));
            ui.ctx().request_repaint();
        }
    }

    fn ask_for_folder(&mut self, ui: &Ui, cx: &mut Context) {
        match self.picker.as_mut().map(|picker| picker.show(ui, cx)) {
            None | Some(Picked::Open) => return,
            Some(Picked::Closed) => {}
            Some(Picked::Chosen(path)) => cx.settings.add_library_folder(path),
        }
        self.picker = None;
        ui.ctx().request_repaint();
    }
}

fn tab_name(folder: &Path) -> Message {
    formatting::verbatim(formatting::shortened(folder::name_of(folder), LONGEST_TAB))
}
