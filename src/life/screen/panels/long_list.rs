//! What keeps a list of thousands of rows smooth: only the rows in view are laid out, and only they get previews.

use std::collections::HashMap;
use std::hash::Hash;

use egui::Ui;

use crate::shared::ui::background::Background;
use crate::shared::waker::Waker;

/// Lays out the rows that are in `viewport`, and leaves space for the rest. They start `top` points down.
pub fn show_visible_rows(
    ui: &mut Ui,
    viewport: egui::Rect,
    all: &[usize],
    top: f32,
    height: f32,
    mut show_row: impl FnMut(&mut Ui, usize),
) {
    let [first, end] =
        [viewport.top(), viewport.bottom() + height].map(|y| (((y - top) / height) as usize).min(all.len()));
    ui.add_space(first as f32 * height);
    for &index in &all[first..end] {
        ui.scope_builder(egui::UiBuilder::new().id_salt(index), |ui| show_row(ui, index));
    }
    ui.add_space((all.len() - end) as f32 * height);
}

/// The previews `P` of the rows with the keys `K`.
pub struct Previews<K, P> {
    made: HashMap<K, P>,
    next: Option<(K, Background<P>)>,
    /// When there are more previews than this, those out of view are dropped.
    most: usize,
}

impl<K: Clone + Eq + Hash + Send + 'static, P: Send + 'static> Previews<K, P> {
    pub fn new(most: usize) -> Self {
        Self { made: HashMap::new(), next: None, most }
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut P> {
        self.made.get_mut(key)
    }

    /// Starts to `make` the preview of the first row in view that lacks one, on another thread. Previews are made one
    /// at a time, so that rows that were only scrolled past cost nothing.
    pub fn make_next(&mut self, in_view: &[&K], waker: &Waker, make: impl FnOnce(&K) -> P + Send + 'static) {
        if let Some((key, making)) = &self.next {
            let Some(preview) = making.finished() else { return };
            self.made.insert(key.clone(), preview);
            waker.wake();
        }
        if self.made.len() > self.most {
            self.made.retain(|key, _| in_view.contains(&key));
        }
        self.next = in_view.iter().find(|key| !self.made.contains_key(key)).map(|&key| {
            let own_key = key.clone();
            (key.clone(), Background::start(waker, move || make(&own_key)))
        });
    }
}
