//! Carrying out what the user asks of the list of tabs and of their files.

use super::actions::{DialogKind, TabAction};
use super::panels::Resumption;
use super::rescue;
use super::state::LifeScreen;
use super::tab::TabRequest;
use crate::life::document::{FileSave, Task, WorldOrigin};
use crate::life::store::session::Session;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

impl LifeScreen {
    pub(super) fn apply_tab(&mut self, action: TabAction, cx: &Context) -> Result<(), Message> {
        let count = self.tabs.count();
        let current = self.tabs.current_index();
        match action {
            TabAction::New => self.tabs.open_empty(cx)?,
            TabAction::Duplicate => self.tab_mut().document.task(Task::Duplicate),
            TabAction::Close => self.close_tab(current, cx)?,
            TabAction::CloseAt(index) => self.close_tab(index, cx)?,
            TabAction::ReopenClosed => {
                if !self.tabs.reopen_closed(cx)? {
                    cx.notices.info(msg!("tabs-none-closed"));
                }
            }
            TabAction::Next => self.show_first_of((1..count).map(|step| (current + step) % count), cx)?,
            TabAction::Previous => {
                self.show_first_of((1..count).rev().map(|step| (current + step) % count), cx)?
            }
            TabAction::Show(index) => self.tabs.show(index, cx)?,
            TabAction::ShowLast => self.tabs.show(count - 1, cx)?,
            TabAction::MoveLeft => self.tabs.move_tab(current, current.saturating_sub(1)),
            TabAction::MoveRight => self.tabs.move_tab(current, current + 1),
            TabAction::Move { from, to } => self.tabs.move_tab(from, to),
            TabAction::Save
                if self.tabs.summary(current, cx.language).is_some_and(|tab| tab.file.is_some()) =>
            {
                self.tab_mut().document.task(Task::SaveFile(FileSave::default()))
            }
            TabAction::Save => self.dialogs.open(DialogKind::Save, self.tabs.current(), cx),
            TabAction::Resume => self.resume(cx)?,
        }
        self.follow_current_tab();
        Ok(())
    }

    /// Opens `request` in a tab. See [`super::tabs::TabList::open`].
    pub(super) fn open(&mut self, request: impl Into<TabRequest>, cx: &Context) {
        if let Err(cause) = self.tabs.open(request, cx) {
            cx.notices.error(cause);
        }
        self.follow_current_tab();
    }

    /// Ends the dialog and the tour if another tab has become the current one, since they were meant for the last.
    pub(super) fn follow_current_tab(&mut self) {
        if self.shown != self.tabs.current_id() {
            self.shown = self.tabs.current_id();
            self.dialogs.dismiss();
            self.tour = None;
        }
        if self.tabs.has_several() {
            self.panels.withdraw_offer_of_autosave();
        }
    }

    /// Passes over the tabs that could not be loaded, since each would lead straight back.
    fn show_first_of(
        &mut self,
        mut indices: impl Iterator<Item = usize>,
        cx: &Context,
    ) -> Result<(), Message> {
        indices.find(|index| !self.tabs.has_failed(*index)).map_or(Ok(()), |index| self.tabs.show(index, cx))
    }

    fn close_tab(&mut self, index: usize, cx: &Context) -> Result<(), Message> {
        // A world that cannot be loaded cannot be saved either, so there is nothing to ask.
        let can_be_saved = !self.tabs.has_failed(index);
        let Some(unsaved) =
            self.tabs.summary(index, cx.language).filter(|tab| tab.has_unsaved_changes && can_be_saved)
        else {
            return self.tabs.close(index, cx);
        };
        self.tabs.show(index, cx)?;
        self.follow_current_tab();
        self.dialogs.ask_before_closing(unsaved.name);
        Ok(())
    }

    /// Brings back the tabs of earlier windows, or else the autosave that is on offer, or else the newest.
    fn resume(&mut self, cx: &Context) -> Result<(), Message> {
        let offered = self.panels.take_offer();
        match (self.session.take_waiting_tabs(cx), offered) {
            (Some(session), _) => self.tabs.restore(session, cx),
            (None, Resumption::Tab(record)) => {
                self.tabs.restore(Session { tabs: vec![*record], current: 0 }, cx)
            }
            (None, Resumption::Autosave(name)) => self.tabs.open(WorldOrigin::Save(name), cx).map(drop),
        }
    }

    /// Keeps what is needed to bring the tabs back up to date, however the program ends.
    pub(super) fn remember_tabs(&mut self, cx: &Context) {
        let mut session = self.tabs.records(cx.language);
        // A lone world that the user has only looked at leaves no trace.
        if self.tabs.count() == 1 && !session.comes_back() && !self.tab().status().identity.is_autosaved {
            session = Session::default();
        }
        self.session.remember(session);
        let session = self.session.writer.clone();
        rescue::register(rescue::Work { worlds: self.tabs.closers(), session, language: cx.language });
    }
}
