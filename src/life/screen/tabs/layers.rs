//! What a script needs of the list of tabs, which are its layers.

use super::entry::TabId;
use super::list::TabList;
use crate::life::screen::tab::Tab;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;

impl TabList {
    pub fn ids(&self) -> impl Iterator<Item = TabId> {
        self.entries.iter().map(|entry| entry.id)
    }

    /// Returns a tab, once its status describes its world.
    pub fn loaded_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.entries.iter_mut().find(|entry| entry.id == id && entry.loaded().is_some())?.tab.as_mut()
    }

    /// See [`Tab::set_scripted`].
    pub fn set_scripted(&mut self, is_scripted: bool) {
        self.with_workers_mut().for_each(|tab| tab.set_scripted(is_scripted));
    }

    /// Closes a tab for good, without saving its world.
    pub fn discard(&mut self, index: usize, cx: &Context) -> Result<(), Message> {
        if let Some(tab) = self.remove(index, cx)?.and_then(|entry| entry.tab) {
            tab.document.closer().end();
        }
        Ok(())
    }
}
