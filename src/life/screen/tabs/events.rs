//! Serving every tab in a frame. Tabs out of sight send no pictures, but their saves, errors and questions get through.

use super::entry::{TabId, source_of};
use super::list::TabList;
use crate::life::document::{Control, Event, OpenRequest};
use crate::life::screen::tab::{Audience, ScreenRequests};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

impl TabList {
    /// Handles the events of all tabs. Returns what is asked of the screen, which is about the tab that is current
    /// afterwards. `audience` is that of the current tab.
    pub fn read_events(
        &mut self,
        egui: &egui::Context,
        audience: Audience,
        cx: &mut Context,
    ) -> ScreenRequests {
        for tab in self.closed.iter_mut().filter_map(|(_, entry)| entry.tab.as_mut()) {
            tab.take_update(cx);
            tab.read_events(egui, Audience::OtherTab, cx);
        }
        let current = self.current_id();
        let mut all_requests = Vec::new();
        for entry in &mut self.entries {
            let Some(tab) = &mut entry.tab else { continue };
            // The screen has already taken the current tab's update.
            if entry.id != current {
                tab.take_update(cx);
            }
            let audience = if entry.id == current { audience } else { Audience::OtherTab };
            all_requests.push((entry.id, tab.read_events(egui, audience, cx)));
            if tab.has_world() && !tab.document.is_opening() {
                entry.record = None;
                entry.place.take().inspect(|place| tab.return_to(place));
            }
        }
        let mut for_screen = ScreenRequests::default();
        for (id, mut requests) in all_requests {
            self.carry_out(id, &mut requests, cx).unwrap_or_else(|cause| cx.notices.error(cause));
            let asks = requests.cut.is_some()
                || requests.save_question.is_some()
                || requests.archive.is_some()
                || requests.script.is_some();
            if asks && self.current_id() == id {
                for_screen = requests;
            }
        }
        self.hand_over_tools(cx);
        self.keep_worlds_without_source();
        for_screen
    }

    /// Does the part of `requests` that concerns the list.
    fn carry_out(&mut self, id: TabId, requests: &mut ScreenRequests, cx: &Context) -> Result<(), Message> {
        let Some(index) = self.index_of(id) else { return Ok(()) };
        let entry = &mut self.entries[index];
        let name = entry.name();
        let Some(tab) = &mut entry.tab else { return Ok(()) };
        let wanted = tab.document.take_tab_requests();
        let place = tab.place();
        let has_no_world = requests.has_failed_to_open && !tab.has_world();
        if has_no_world && entry.record.is_some() {
            self.set_aside(index, cx)?;
        } else if has_no_world || requests.closes_tab {
            self.close(index, cx)?;
        } else if requests.cut.is_some() || requests.save_question.is_some() {
            self.show(index, cx)?;
        }
        if let Some(contents) = requests.other_contents.take() {
            // The tab that found it has no world, and goes in this frame or the next.
            let opener = self.index_of(id).and_then(|index| self.index_of(self.entries[index].opener?));
            if let Some(tab) = &mut self.entries[opener.unwrap_or(self.current)].tab {
                tab.document.add_event(Event::OtherContents(contents));
            }
            cx.waker.wake();
        }
        if let Some(world) = requests.duplicate.take() {
            self.open_in_new_tab(
                OpenRequest { copy: Some(world), title: name, chosen: true, ..Default::default() },
                cx,
            )?;
            self.entries[self.current].place = Some(place);
        }
        wanted.into_iter().try_for_each(|request| self.open(request, cx).map(drop))
    }

    /// Makes a tab whose world could not be loaded a record again. It stays in the session, which keeps its autosave
    /// from being pruned. A tab that needs no loading is shown instead, since the next record might fail too.
    fn set_aside(&mut self, index: usize, cx: &Context) -> Result<(), Message> {
        let entry = &mut self.entries[index];
        entry.has_failed = true;
        entry.tab.iter_mut().for_each(|tab| tab.document.forget_load_errors());
        cx.notices.info(msg!("tabs-not-loaded", tab = entry.summary(cx.language).name));
        if index == self.current {
            let loaded = (0..self.count()).filter(|other| self.entries[*other].loaded().is_some());
            match loaded.min_by_key(|other| other.abs_diff(index)) {
                Some(nearest) => self.show(nearest, cx)?,
                None => self.open_plain(cx)?,
            }
        }
        self.entries[index].tab = None;
        Ok(())
    }

    /// Has each of several tabs autosaved if it could not come back otherwise, like a pattern from the clipboard.
    fn keep_worlds_without_source(&self) {
        for tab in self.entries.iter().filter_map(|entry| entry.loaded()).filter(|_| self.count() > 1) {
            if !tab.status().identity.is_autosaved && source_of(tab).is_none() {
                tab.document.control(Control::Keep);
            }
        }
    }

    /// Whether the clipboard is about to get cells from any tab.
    pub fn is_copying(&self) -> bool {
        self.with_workers().any(|tab| tab.document.is_copying())
    }
}
