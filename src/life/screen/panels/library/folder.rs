//! The list of one folder or ZIP archive in the library. The disk is read only in the background, and only the rows in view
//! get previews.

use std::path::{Path, PathBuf};

use egui::{Align, Layout, RichText, Ui};

use super::file_row::{self, RowPreview};
use super::row::{LibraryChoice, clicked_to_open};
use crate::life::pattern::{ArchiveContents, ScriptLanguage, is_archive};
use crate::life::rule_files::is_rule_path;
use crate::life::screen::panels::long_list::{Previews, show_visible_rows};
use crate::life::store::OPEN_EXTENSIONS;
use crate::shared::text::{Message, msg, printable};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::listing::{self, Item};
use crate::shared::ui::widgets::{self, Button, ListSearch};
use crate::shared::waker::Waker;

/// When there are more previews than this, those out of view are dropped.
const MOST_PREVIEWS: usize = 400;

type FolderItems = Result<Vec<Item>, Message>;

/// The items of a folder, which are read in the background.
struct FolderListing {
    reading: Background<FolderItems>,
    items: Option<FolderItems>,
}

impl FolderListing {
    fn start(waker: &Waker, path: &Path, read_folder: fn(&Path) -> std::io::Result<Vec<Item>>) -> Self {
        let path = path.to_owned();
        let work = move || {
            if is_archive(&path) {
                return patterns_in_archive(&path);
            }
            Ok(read_folder(&path)?.into_iter().filter(is_listed).collect())
        };
        Self { reading: Background::start(waker, work), items: None }
    }

    fn items(&mut self) -> Option<&FolderItems> {
        if self.items.is_none() {
            self.items = self.reading.finished();
        }
        self.items.as_ref()
    }
}

/// Lists the patterns of all the archive's folders together. Their sizes are not known, and given as 0.
fn patterns_in_archive(archive: &Path) -> FolderItems {
    let item = |path: PathBuf| Item { name: name_of(&path), path, bytes: Some(0) };
    Ok(ArchiveContents::read(archive)?.patterns.into_iter().map(item).collect())
}

fn is_listed(item: &Item) -> bool {
    let extension = item.path.extension().unwrap_or_default();
    let is_folder = item.bytes.is_none();
    let can_be_opened = OPEN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    // Golly keeps some of its patterns as scripts, whose rows say what they are.
    let is_script = ScriptLanguage::of_path(&item.path).is_some();
    is_folder || is_script || (can_be_opened && !is_rule_path(&item.path))
}

pub struct FolderView {
    pub path: PathBuf,
    /// The files and sub-folders that are in the folder itself.
    direct: FolderListing,
    /// The files of the folder and all its sub-folders. They are listed when the user first searches.
    recursive: Option<FolderListing>,
    /// The last query, and the indices of the listed items that match it.
    found: Option<(String, Vec<usize>)>,
    previews: Previews<PathBuf, RowPreview>,
}

impl FolderView {
    pub fn new(path: PathBuf, waker: &Waker) -> Self {
        let direct = FolderListing::start(waker, &path, listing::read);
        Self { path, direct, recursive: None, found: None, previews: Previews::new(MOST_PREVIEWS) }
    }

    /// Shows the list, and returns what the user chose. `root` is the folder of the library's tab.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        root: &Path,
        search: &mut ListSearch,
        click_opens: bool,
        cx: &mut Context,
    ) -> Option<LibraryChoice> {
        widgets::row(ui, |ui| self.show_path_bar(ui, root, cx));
        let query = &search.query.clone();
        let is_search = !query.trim().is_empty();
        let listing = if is_search {
            self.recursive
                .get_or_insert_with(|| FolderListing::start(&cx.waker, &self.path, listing::files_below))
        } else {
            &mut self.direct
        };
        let items = match listing.items() {
            Some(Ok(items)) => items,
            Some(Err(problem)) => {
                widgets::problem(ui, problem);
                return None;
            }
            None => {
                widgets::weak(ui, &msg!("library-reading"));
                return None;
            }
        };
        self.found.take_if(|(searched, _)| searched != query);
        let (_, found) =
            self.found.get_or_insert_with(|| (query.to_owned(), matching(items, &self.path, query)));
        if found.is_empty() {
            widgets::weak(
                ui,
                &if is_search { msg!("library-no-match") } else { msg!("library-empty-folder") },
            );
        }

        // Sub-folders, which have no size, come before the files.
        let folder_count = found.partition_point(|index| items[*index].bytes.is_none());
        let choice = |item: &Item, opens| {
            let choose = if opens { LibraryChoice::OpenFile } else { LibraryChoice::PlaceFile };
            choose(item.path.clone())
        };
        let cursor = search.cursor(ui, found.len());
        let mut chosen = None;
        match cursor.chosen.map(|position| &items[found[position]]) {
            Some(folder) if folder.bytes.is_none() => {
                cx.settings.library_shown = Some(folder.path.clone());
                *search = ListSearch::default();
                search.take_keyboard();
            }
            Some(file) => chosen = Some(choice(file, click_opens)),
            None => {}
        }
        let mut in_view = Vec::new();
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().id_salt((&self.path, query)).auto_shrink(false);
        area.show_viewport(ui, |ui, viewport| {
            let start = ui.cursor().top();
            show_visible_rows(
                ui,
                viewport,
                &found[..folder_count],
                0.0,
                file_row::FOLDER_HEIGHT,
                |ui, index| {
                    let response = file_row::show_folder(ui, &items[index]);
                    // The second click of a double click would land on the row that has replaced the folder's.
                    if response.clicked() && !response.double_clicked() {
                        cx.settings.library_shown = Some(items[index].path.clone());
                    }
                },
            );
            let top = folder_count as f32 * file_row::FOLDER_HEIGHT;
            show_visible_rows(
                ui,
                viewport,
                &found[folder_count..],
                top,
                file_row::FILE_HEIGHT,
                |ui, index| {
                    let item = &items[index];
                    in_view.push(&item.path);
                    let response = file_row::show_file(ui, item, self.previews.get_mut(&item.path));
                    if let Some(opens) = clicked_to_open(ui, &response, click_opens) {
                        chosen = Some(choice(item, opens));
                    }
                },
            );
            cursor.mark_among(ui, 0..folder_count, start, file_row::FOLDER_HEIGHT);
            cursor.mark_among(ui, folder_count..found.len(), start + top, file_row::FILE_HEIGHT);
        });
        self.previews.make_next(&in_view, &cx.waker, |path| RowPreview::read(path));
        chosen
    }

    fn show_path_bar(&self, ui: &mut Ui, root: &Path, cx: &mut Context) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if Button::icon(icons::UP, msg!("picker-up")).enabled(self.path != root).clicked(ui) {
            cx.settings.library_shown = self.path.parent().map(Path::to_owned);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let was_added_by_user = cx.settings.library_folders.iter().any(|folder| folder == root);
            if was_added_by_user && Button::icon(icons::CLOSE, msg!("library-forget-folder")).clicked(ui) {
                cx.settings.library_folders.retain(|folder| folder != root);
                cx.settings.library_shown = None;
            }
            let shown = self.path.ancestors().take_while(|folder| folder.starts_with(root));
            let mut names: Vec<_> = shown.map(name_of).collect();
            names.reverse();
            let path_label = egui::Label::new(RichText::new(names.join(" / ")).weak()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(path_label));
        });
    }
}

pub fn name_of(folder: &Path) -> String {
    printable(&folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy())
}

/// Returns the indices of the items that have every word of `query` in their path relative to `folder`.
fn matching(items: &[Item], folder: &Path, query: &str) -> Vec<usize> {
    let query = query.to_lowercase();
    let matches = |index: &usize| {
        let path = &items[*index].path;
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().to_lowercase();
        query.split_whitespace().all(|term| name.contains(term))
    };
    (0..items.len()).filter(matches).collect()
}
