//! Choosing a file: in the desktop's own dialog where there is one, else in a built-in browser.

mod browser;
mod format;
mod request;

use std::path::{Path, PathBuf};

use egui::{Id, Ui};

use super::background::Background;
use super::context::Context;
use super::fault_injection;
use super::widgets::{self, Button};
use crate::shared::platform;
use crate::shared::text::{Message, msg};
use browser::Browser;
use request::FileRequest;
pub use request::Picked;

/// The result of the desktop's own dialog.
enum DesktopAnswer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

enum FileDialog {
    Starting,
    AskingFormat,
    Native(Background<DesktopAnswer>),
    BuiltIn(Box<Browser>),
}

pub struct Picker {
    request: FileRequest,
    dialog: FileDialog,
}

impl Picker {
    pub fn open(title: Message, extensions: &[&str]) -> Self {
        let extensions = extensions.iter().map(|extension| extension.to_lowercase()).collect();
        Self {
            request: FileRequest { title, extensions, new_name: None, folder: None, is_for_folder: false },
            dialog: FileDialog::Starting,
        }
    }

    pub fn folder(title: Message) -> Self {
        let mut picker = Self::open(title, &[]);
        picker.request.is_for_folder = true;
        picker
    }

    /// Creates a picker for saving a file. The first extension is the default.
    pub fn save(title: Message, suggested_name: &str, extensions: &[&str]) -> Self {
        let mut picker = Self::open(title, extensions);
        let unsafe_in_names = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        let name: String = suggested_name.replace(unsafe_in_names, "-").chars().take(60).collect();
        picker.request.new_name = Some(name);
        picker
    }

    /// Sets the first folder shown. By default a picker starts in the folder that holds the path last chosen under the
    /// same title.
    pub fn starting_in(mut self, folder: PathBuf) -> Self {
        self.request.folder = Some(folder);
        self
    }

    pub fn show(&mut self, ui: &Ui, cx: &Context) -> Picked {
        let last_folder = Id::unique(("picker", self.request.title.key()));
        if let FileDialog::Starting = self.dialog {
            let folder = self.request.folder.take().or_else(|| ui.data(|data| data.get_temp(last_folder)));
            self.request.folder = folder.filter(|folder| folder.is_dir());
            let has_several_formats = self.request.new_name.is_some() && self.request.extensions.len() > 1;
            self.dialog = if fault_injection::avoids_desktop_dialogs() {
                self.built_in()
            } else if has_several_formats {
                FileDialog::AskingFormat
            } else {
                self.ask_desktop(cx)
            };
        }
        let picked = match &mut self.dialog {
            FileDialog::BuiltIn(browser) => browser.show(ui, cx),
            FileDialog::Native(job) => {
                let answer = job.finished();
                self.await_desktop(ui, answer)
            }
            FileDialog::AskingFormat => match format::ask(ui, &mut self.request) {
                None => Picked::Closed,
                Some(false) => Picked::Open,
                Some(true) => {
                    self.dialog = self.ask_desktop(cx);
                    ui.ctx().request_repaint();
                    Picked::Open
                }
            },
            FileDialog::Starting => Picked::Open,
        };
        if let Picked::Chosen(path) = &picked
            && let Some(folder) = path.parent()
        {
            ui.data_mut(|data| data.insert_temp(last_folder, folder.to_owned()));
        }
        picked
    }

    fn built_in(&self) -> FileDialog {
        FileDialog::BuiltIn(Box::new(Browser::new(self.request.clone())))
    }

    fn ask_desktop(&self, cx: &Context) -> FileDialog {
        let request = self.request.clone();
        let language = cx.language;
        let window = cx.window.clone();
        // The parent is set here, because only the window's own thread can get the window's handle.
        let mut dialog = rfd::FileDialog::new().set_title(request.title.text(language)).set_parent(&window);
        if let Some(folder) = &request.folder {
            dialog = dialog.set_directory(folder);
        }
        FileDialog::Native(Background::start(&cx.waker, move || {
            let _keeps_handle_valid = window;
            // rfd reports a missing dialog just as it reports Cancel.
            if !platform::has_file_dialog() {
                return DesktopAnswer::NoDialog;
            }
            let path = if request.is_for_folder {
                dialog.pick_folder()
            } else if let Some(name) = &request.new_name {
                let name = request.completed(name.into());
                let last_part = name.extension().unwrap_or_default().to_string_lossy();
                if let Some(extension) = request.extension_of(&name) {
                    dialog = dialog.add_filter(format!("*.{extension}"), &[&last_part]);
                }
                dialog.set_file_name(name.to_string_lossy()).save_file()
            } else if platform::OFFERS_FILE_FILTERS && !request.extensions.is_empty() {
                let dialog =
                    dialog.add_filter(msg!("picker-usual-files").text(language), &request.extensions);
                dialog.add_filter(msg!("picker-all-files").text(language), &["*"]).pick_file()
            } else {
                dialog.pick_file()
            };
            path.map_or(DesktopAnswer::Cancelled, DesktopAnswer::Chosen)
        }))
    }

    /// Handles the desktop dialog's answer. Until there is one, a modal dialog blocks the window and offers the
    /// built-in browser, in case the desktop's dialog never appears.
    fn await_desktop(&mut self, ui: &Ui, answer: Option<DesktopAnswer>) -> Picked {
        match answer {
            Some(DesktopAnswer::Chosen(path)) => {
                let completed = self.request.completed(path.clone());
                if completed == path || !completed.exists() {
                    return Picked::Chosen(completed);
                }
                // The added extension names an existing file that the desktop did not ask about, so the built-in
                // browser takes over.
                self.request.folder = path.parent().map(Path::to_owned);
                self.request.new_name = completed.file_name().map(|name| name.to_string_lossy().into_owned());
            }
            Some(DesktopAnswer::Cancelled) => return Picked::Closed,
            Some(DesktopAnswer::NoDialog) => {}
            None => {
                let gives_up = widgets::dialog(ui, &self.request.title, 380.0, |ui| {
                    widgets::weak(ui, &msg!("picker-waiting"));
                    Button::text(msg!("picker-use-built-in")).clicked(ui)
                });
                match gives_up {
                    None => return Picked::Closed,
                    Some(false) => return Picked::Open,
                    Some(true) => {}
                }
            }
        }
        self.dialog = self.built_in();
        ui.ctx().request_repaint();
        Picked::Open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_to_save_under_is_safe_and_gets_an_extension() {
        let request = Picker::save(msg!("picker-all-files"), "c/4 ship v1.2", &["rle", "rle.gz"]).request;
        let completed = |name: &str| request.completed(name.into());
        assert_eq!(completed(request.new_name.as_ref().unwrap()), Path::new("c-4 ship v1.2.rle"));
        assert_eq!(completed("ship.RLE.gz"), Path::new("ship.RLE.gz"));
    }

    #[test]
    fn a_bare_name_gets_the_format_that_was_chosen() {
        let mut request =
            Picker::save(msg!("picker-all-files"), "v1.2.rle.gz", &["rle", "rle.gz", "mc"]).request;
        request.new_name = Some(request.with_extension("v1.2.rle.gz", "mc"));
        assert_eq!(request.new_name.as_deref(), Some("v1.2.mc"));
        assert_eq!(request.completed("ship".into()), Path::new("ship.mc"));
    }
}
