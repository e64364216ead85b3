//! The pictures and the objects of the kinds in view. A picture is read from the code at once. An object, which has the
//! speed of a ship, is worked out on another thread.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Rect, Ui};

use crate::life::analysis::Object;
use crate::life::finds::{Subject, objects_of};
use crate::life::screen::cell_picture::CellPicture;
use crate::life::soup_search::codes::{self, Category};
use crate::shared::ui::background::Background;
use crate::shared::ui::{icons, widgets};
use crate::shared::waker::Waker;

/// With more than this many, all but those in view are dropped.
const MOST_KEPT: usize = 300;

type Objects = HashMap<String, Option<Arc<Object>>>;

#[derive(Default)]
pub struct Portraits {
    subject: Option<Subject>,
    pictures: HashMap<String, Option<CellPicture>>,
    objects: Objects,
    next_objects: Option<Background<Objects>>,
}

impl Portraits {
    pub fn object(&self, code: &str) -> Option<Arc<Object>> {
        self.objects.get(code).cloned()?
    }

    /// Gets ready for the rows with these codes.
    pub fn prepare(&mut self, subject: Subject, in_view: &[&str], waker: &Waker) {
        if self.subject != Some(subject) {
            *self = Self { subject: Some(subject), ..Self::default() };
        }
        if self.pictures.len().max(self.objects.len()) > MOST_KEPT {
            self.pictures.retain(|code, _| in_view.contains(&code.as_str()));
            self.objects.retain(|code, _| in_view.contains(&code.as_str()));
        }
        if let Some(job) = &self.next_objects {
            let Some(objects) = job.finished() else { return };
            self.objects.extend(objects);
        }
        let missing = in_view.iter().filter(|code| !self.objects.contains_key(**code));
        let missing: Vec<String> = missing.map(|code| (*code).to_owned()).collect();
        self.next_objects = (!missing.is_empty()).then(|| {
            Background::start(waker, move || {
                let objects = objects_of(subject, missing.iter().map(String::as_str));
                missing.into_iter().zip(objects).collect()
            })
        });
    }

    /// Paints the cells of `code`, or an icon if it has none.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, subject: Subject, code: &str) {
        let picture = self.pictures.entry(code.to_owned()).or_insert_with(|| {
            Some(CellPicture::of_cells(&subject.cells_of(code)?, &subject.rule.table().into()))
        });
        if let Some(picture) = picture {
            return picture.paint(ui, rect);
        }
        let palette = widgets::palette(ui);
        let (icon, colour) = match codes::category(code) {
            Category::Growth => (icons::GRAPH, palette.accent),
            Category::Record => (icons::CLOCK, palette.accent),
            _ => (icons::HELP, palette.weak),
        };
        ui.painter().rect_filled(rect, 8, palette.world);
        icon.paint(ui, rect.center(), 24.0, colour);
    }
}
