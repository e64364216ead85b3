//! The list of tabs: opening, showing, moving and closing them.
//!
//! One tab is *current*, and the others rest. A closed tab rests too, in a list of its own, so that it can be reopened
//! with its history.

use std::rc::Rc;

use super::entry::{Entry, TabId, TabSummary};
use super::restoring::request_for;
use crate::life::document::{Backends, Closer, Control, WorldOrigin};
use crate::life::engine::Algorithm;
use crate::life::render::cells::LifeRenderer;
use crate::life::screen::tab::{DocumentClient, Tab, TabRequest, ToolsInHand};
use crate::life::store::Saves;
use crate::life::store::session::{Session, TabRecord};
use crate::life::world::{Rule, Topology, World};
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::context::Context;

/// The most tabs that can be opened. Each has a thread and a few open files.
const MOST_TABS: usize = 100;
/// How many closed tabs can be reopened.
const MOST_CLOSED: usize = 10;
/// How many resting tabs keep their pictures, each of which is as large as the window.
const MOST_WITH_PICTURES: usize = 4;

pub struct TabList {
    pub(super) entries: Vec<Entry>,
    /// The index of the current tab, whose entry always has a [`Tab`].
    pub(super) current: usize,
    /// The closed tabs with the indices that they had, the latest last.
    pub(super) closed: Vec<(usize, Entry)>,
    /// The tools of the tab that was shown last, until the current one has a world to use them in.
    pub(super) tools: Option<ToolsInHand>,
    /// The resting tabs that still have their pictures, the latest last.
    with_pictures: Vec<TabId>,
    tabs_made: u64,
    backends: Backends,
    saves: Saves,
    renderer: Rc<LifeRenderer>,
}

impl TabList {
    /// Makes a list with no tab. Give it one before any other use, with [`Self::open_in_new_tab`] or [`Self::restore`].
    pub fn new(backends: Backends, saves: Saves, cx: &Context) -> Self {
        Self {
            entries: Vec::new(),
            current: 0,
            closed: Vec::new(),
            tools: None,
            with_pictures: Vec::new(),
            tabs_made: 0,
            backends,
            saves,
            renderer: Rc::new(LifeRenderer::new(&cx.gpu, cx.format)),
        }
    }

    pub fn backends(&self) -> &Backends {
        &self.backends
    }

    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn current_index(&self) -> usize {
        self.current
    }

    pub fn current_id(&self) -> TabId {
        self.entries[self.current].id
    }

    pub fn current(&self) -> &Tab {
        self.entries[self.current].tab.as_ref().expect("a tab is made before it is shown")
    }

    pub fn current_mut(&mut self) -> &mut Tab {
        self.entries[self.current].tab.as_mut().expect("a tab is made before it is shown")
    }

    pub fn current_name(&self) -> Option<Message> {
        self.entries[self.current].name()
    }

    pub fn index_of(&self, id: TabId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    /// Whether the tab at `index` is from an earlier start, and could not be loaded when it was last shown.
    pub fn has_failed(&self, index: usize) -> bool {
        self.entries.get(index).is_some_and(|entry| entry.has_failed)
    }

    pub fn summary(&self, index: usize, language: Language) -> Option<TabSummary> {
        Some(self.entries.get(index)?.summary(language))
    }

    /// Describes the tabs in order. Those of one name are numbered from the second on, by their age.
    pub fn summaries(&self, language: Language) -> Vec<TabSummary> {
        let plain: Vec<_> = self.entries.iter().map(|entry| entry.summary(language)).collect();
        let numbered = |tab: &TabSummary| {
            let name = match plain.iter().filter(|other| other.name == tab.name && other.id < tab.id).count()
            {
                0 => tab.name.clone(),
                earlier => format!("{} ({})", tab.name, earlier + 1),
            };
            TabSummary { name, file: tab.file.clone(), ..*tab }
        };
        plain.iter().map(numbered).collect()
    }

    /// Whether there is a choice of tabs. A new tab counts only once it has a world, or has taken long to get one.
    pub fn has_several(&self) -> bool {
        let counts = |entry: &&Entry| {
            entry.record.is_some()
                || entry.tab.as_ref().is_some_and(|tab| tab.has_world() || tab.document.long_work().is_some())
        };
        self.entries.iter().filter(counts).count() > 1
    }

    /// Returns every tab that has a worker: the closed ones, then those that rest, and the current one last.
    pub fn with_workers(&self) -> impl Iterator<Item = &Tab> {
        let (before, from_current) = self.entries.split_at(self.current);
        let open = before.iter().chain(from_current.iter().rev());
        self.closed.iter().map(|(_, entry)| entry).chain(open).filter_map(|entry| entry.tab.as_ref())
    }

    pub(super) fn with_workers_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        let closed = self.closed.iter_mut().map(|(_, entry)| entry);
        closed.chain(&mut self.entries).filter_map(|entry| entry.tab.as_mut())
    }

    /// Opens `request` in a tab and shows that, without replacing any of the user's work. The current tab is used if it
    /// is replaceable, and a file that is open and still as it is on disk is only shown.
    ///
    /// Commands for the tab that is returned wait until its world is open. If opening fails, a new tab goes away again.
    pub fn open(&mut self, request: impl Into<TabRequest>, cx: &Context) -> Result<&mut Tab, Message> {
        let request = request.into();
        if let Some(index) = self.index_showing(&request) {
            self.show(index, cx)?;
        } else if self.current().is_replaceable() {
            self.current_mut().load(request, cx);
        } else {
            self.open_in_new_tab(request, cx)?;
        }
        Ok(self.current_mut())
    }

    /// Like [`Self::open`], but always makes a tab. It goes after the current one.
    pub fn open_in_new_tab(
        &mut self,
        request: impl Into<TabRequest>,
        cx: &Context,
    ) -> Result<&mut Tab, Message> {
        if self.count() >= MOST_TABS {
            return Err(msg!("tabs-too-many", count = MOST_TABS));
        }
        let mut entry = self.new_entry();
        entry.tab = Some(self.new_tab(request.into(), cx)?);
        entry.opener = self.entries.get(self.current).map(|current| current.id);
        let index = self.count().min(self.current + 1);
        self.entries.insert(index, entry);
        self.show(index, cx)?;
        Ok(self.current_mut())
    }

    /// Opens an empty plane under the current tab's rule, or else an empty world like the current one. Nobody chose
    /// the rule of a gallery scene, so that is not taken over.
    pub fn open_empty(&mut self, cx: &Context) -> Result<(), Message> {
        if self.current().status().scene_step.is_some() {
            return self.open_plain(cx);
        }
        let world = self.current().status().world.clone();
        let plane = Some(world.with_topology(Topology::PLANE)).filter(|plane| plane.check().is_ok());
        self.open_in_new_tab(TabRequest::empty(plane.unwrap_or(world)), cx).map(drop)
    }

    /// Opens an empty plane under Conway's rule.
    pub fn open_plain(&mut self, cx: &Context) -> Result<(), Message> {
        let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
        self.open_in_new_tab(TabRequest::empty(world), cx).map(drop)
    }

    /// Adds the tabs of `session`, and shows its current one. The others are loaded when they are first shown. A
    /// replaceable current tab makes way.
    pub fn restore(&mut self, session: Session, cx: &Context) -> Result<(), Message> {
        let first = self.count();
        let makes_way = (first > 0 && self.current().is_replaceable()).then_some(self.current);
        for record in session.tabs {
            let entry = Entry { place: Some(record.place.clone()), record: Some(record), ..self.new_entry() };
            self.entries.push(entry);
        }
        if self.count() > first {
            self.show(first + session.current, cx)?;
            if let Some(index) = makes_way {
                self.remove(index, cx)?;
            }
        }
        Ok(())
    }

    pub fn records(&self, language: Language) -> Session {
        let records = |entries: &[Entry]| -> Vec<TabRecord> {
            entries.iter().filter_map(|entry| entry.to_record(language)).collect()
        };
        let mut tabs = records(&self.entries[..self.current]);
        let current = tabs.len();
        tabs.extend(records(&self.entries[self.current..]));
        Session { current: current.min(tabs.len().saturating_sub(1)), tabs }
    }

    /// Makes the tab at `index` the current one, if there is such a tab.
    pub fn show(&mut self, index: usize, cx: &Context) -> Result<(), Message> {
        let Some(entry) = self.entries.get(index) else { return Ok(()) };
        if let Some(record) = entry.record.as_ref().filter(|_| entry.tab.is_none()) {
            self.entries[index].tab = Some(self.new_tab(request_for(record), cx)?);
            self.entries[index].has_failed = false;
        }
        let previous = std::mem::replace(&mut self.current, index);
        let Ok([old, new]) = self.entries.get_disjoint_mut([previous, index]) else { return Ok(()) };
        let (Some(old_tab), Some(new_tab)) = (&mut old.tab, &mut new.tab) else { return Ok(()) };
        self.tools.get_or_insert_with(|| old_tab.give_up_tools());
        new_tab.document.take_load_errors_from(&mut old_tab.document);
        old_tab.rest(cx);
        new_tab.wake(cx);
        self.with_pictures.retain(|id| *id != new.id);
        self.with_pictures.push(old.id);
        if self.with_pictures.len() > MOST_WITH_PICTURES {
            let oldest = self.with_pictures.remove(0);
            if let Some(tab) = self.index_of(oldest).and_then(|index| self.entries[index].tab.as_mut()) {
                tab.view.start_afresh(Rc::clone(&self.renderer), cx);
            }
        }
        self.hand_over_tools(cx);
        cx.waker.wake();
        Ok(())
    }

    pub(super) fn hand_over_tools(&mut self, cx: &Context) {
        let has_world = self.entries[self.current].loaded().is_some();
        if let Some(tools) = self.tools.take_if(|_| has_world) {
            self.current_mut().take_up_tools(tools, cx);
        }
    }

    pub fn move_tab(&mut self, from: usize, to: usize) {
        if from.max(to) < self.count() {
            let current = self.current_id();
            let entry = self.entries.remove(from);
            self.entries.insert(to, entry);
            self.current = self.index_of(current).unwrap_or_default();
        }
    }

    /// Closes a tab without asking. Its world is still autosaved, and [`Self::reopen_closed`] brings it back.
    pub fn close(&mut self, index: usize, cx: &Context) -> Result<(), Message> {
        let Some(mut entry) = self.remove(index, cx)? else { return Ok(()) };
        if let Some(tab) = &mut entry.tab {
            if !tab.has_world() {
                // The reading stops, and only a record can bring the tab back.
                tab.document.cancel();
                entry.tab = None;
            } else {
                tab.view.start_afresh(Rc::clone(&self.renderer), cx);
                tab.document.put_away();
            }
        }
        if entry.tab.is_some() || entry.record.is_some() {
            self.closed.push((index, entry));
        }
        if self.closed.len() > MOST_CLOSED {
            // A worker that is dropped writes its last autosave and ends.
            self.closed.remove(0);
        }
        Ok(())
    }

    /// Returns whether there was a closed tab.
    pub fn reopen_closed(&mut self, cx: &Context) -> Result<bool, Message> {
        let Some((index, entry)) = self.closed.pop() else { return Ok(false) };
        let makes_way = self.count() == 1 && self.current().is_replaceable();
        let index = index.min(self.count());
        self.entries.insert(index, entry);
        self.current += usize::from(index <= self.current);
        let previous = self.current;
        self.show(index, cx)?;
        if makes_way {
            self.remove(previous, cx)?;
        }
        Ok(true)
    }

    /// Takes a tab out of the list. The current one gives way to its opener or a neighbour, and the last to an empty
    /// world.
    pub(super) fn remove(&mut self, index: usize, cx: &Context) -> Result<Option<Entry>, Message> {
        let Some(entry) = self.entries.get(index) else { return Ok(None) };
        if self.count() == 1 {
            self.open_plain(cx)?;
        } else if index == self.current {
            let neighbour = if index + 1 < self.count() { index + 1 } else { index - 1 };
            self.show(entry.opener.and_then(|id| self.index_of(id)).unwrap_or(neighbour), cx)?;
        }
        self.current -= usize::from(index < self.current);
        cx.waker.wake();
        Ok(Some(self.entries.remove(index)))
    }

    /// Fixes the algorithm of the current tab and of later ones.
    pub fn pin(&mut self, algorithm: Option<Algorithm>) {
        self.backends = self.backends.clone().with_algorithm(algorithm);
        self.current().document.control(Control::Pin(algorithm));
    }

    /// Moves every tab to the window's new graphics device.
    pub fn replace_device(&mut self, cx: &Context) {
        self.backends.offer_device(&cx.gpu).unwrap_or_else(|cause| cx.notices.error(cause));
        let renderer = Rc::new(LifeRenderer::new(&cx.gpu, cx.format));
        for tab in self.with_workers_mut() {
            tab.view.start_afresh(Rc::clone(&renderer), cx);
            tab.document.control(Control::Recover(cx.gpu.clone()));
        }
        self.renderer = renderer;
    }

    /// Returns the handles that save the tabs. The current one is last, so that its autosave becomes the newest.
    pub fn closers(&self) -> Vec<Closer> {
        self.with_workers().map(|tab| tab.document.closer()).collect()
    }

    /// Autosaves every tab, and returns the first failure. All tabs go on working.
    pub fn save_all(&self) -> Result<(), Message> {
        let outcomes: Vec<_> = self.closers().iter().map(Closer::save).collect();
        outcomes.into_iter().collect()
    }

    pub fn take_last_updates(&mut self, cx: &mut Context) {
        self.with_workers_mut().for_each(|tab| _ = tab.take_update(cx));
    }

    pub fn end_workers(&mut self) {
        self.with_workers_mut().for_each(|tab| tab.document.end());
    }

    fn new_entry(&mut self) -> Entry {
        self.tabs_made += 1;
        Entry::new(TabId(self.tabs_made))
    }

    fn new_tab(&self, request: TabRequest, cx: &Context) -> Result<Tab, Message> {
        let document = DocumentClient::start(self.backends.clone(), self.saves.clone(), cx)?;
        let mut tab = Tab::new(document, Rc::clone(&self.renderer), cx);
        if let Some(current) = self.entries.get(self.current).and_then(|entry| entry.tab.as_ref()) {
            tab.document.choose_speed(current.document.chosen_speed());
        }
        tab.load(request, cx);
        Ok(tab)
    }

    /// Returns the tab that shows just what opening the file of `request` would.
    fn index_showing(&self, request: &TabRequest) -> Option<usize> {
        let TabRequest::World(request) = request else { return None };
        let WorldOrigin::File(path) = &request.start.origin else { return None };
        let path = std::path::absolute(path).ok()?;
        self.entries.iter().position(|entry| {
            let Some(status) = entry.loaded().map(Tab::status) else { return false };
            status.identity.file.as_ref().is_some_and(|file| {
                let is_as_read =
                    !file.has_unsaved_changes && !file.was_converted && file.generation == status.generation;
                file.path == path && is_as_read && !file.has_changed_on_disk()
            })
        })
    }
}
