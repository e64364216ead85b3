//! The dialog in which the user changes the keys. Each change takes effect at once.

mod row;

use std::collections::HashSet;

use egui::{Align, Key, Layout, Ui, vec2};
use row::{KeyRow, MOST_CHORDS, RowClick, Slot};

use crate::life::screen::actions::{self, GOLLY_PRESET, SCRIPT_PREFIX};
use crate::life::screen::formatting;
use crate::life::screen::scripts::{ListedScript, Script};
use crate::shared::text::{Message, msg};
use crate::shared::ui::chord::Chord;
use crate::shared::ui::context::Context;
use crate::shared::ui::matching::{self, Query, SearchTerms};
use crate::shared::ui::widgets::{self, Button, ListSearch};
use crate::shared::ui::{bindings, probe};

// All lengths are in points.
const WIDTH: f32 = 640.0;
const TALLEST_LIST: f32 = 460.0;
/// The height of the line under the list, which has room for two rows of text.
const FOOTER_HEIGHT: f32 = 40.0;

pub struct KeyEditor {
    rows: Vec<KeyRow>,
    search: ListSearch,
    /// The indices of the rows that match the search. They stay while their keys change.
    found: Vec<usize>,
    state: EditorState,
    has_changes: bool,
}

/// Rows are given by their index.
enum EditorState {
    /// The line under the list has the remark, or else the instructions.
    Idle {
        remark: Option<Message>,
    },
    Recording {
        row: usize,
        slot: Slot,
    },
    ConfirmingReset,
}

const IDLE: EditorState = EditorState::Idle { remark: None };

impl KeyEditor {
    pub fn new(scripts: &[ListedScript], cx: &Context) -> Self {
        let rows: Vec<_> = actions::changeable()
            .map(|action| KeyRow {
                name: action.name.to_owned(),
                title: msg!(action.name),
                section: msg!(action.section),
            })
            .collect();
        let mut editor =
            Self { found: Vec::new(), rows, search: ListSearch::default(), state: IDLE, has_changes: false };
        editor.add_scripts(scripts, cx);
        editor
    }

    /// Adds the rows that are missing for `scripts`, and for the scripts that have keys although their files have gone.
    pub fn add_scripts(&mut self, scripts: &[ListedScript], cx: &Context) {
        let with_keys = cx.settings.keys.keys().filter(|name| name.starts_with(SCRIPT_PREFIX)).cloned();
        let mut known: HashSet<_> = self.rows.iter().map(|row| row.name.clone()).collect();
        for name in scripts.iter().map(|listed| listed.script.name()).chain(with_keys) {
            if known.insert(name.clone()) {
                let (title, section) = match Script::parse(&name) {
                    Some(script) => (script.title(), script.source.title()),
                    None => (name.clone(), msg!("scripts-elsewhere")),
                };
                self.rows.push(KeyRow { name, title: formatting::verbatim(title), section });
            }
        }
        self.find(cx);
    }

    /// Returns whether the dialog stays open.
    pub fn show(&mut self, ui: &Ui, cx: &mut Context) -> bool {
        if !matches!(self.state, EditorState::Idle { .. }) {
            self.read_key(ui, cx);
        }
        let is_open =
            widgets::dialog(ui, &msg!("keys-change"), WIDTH, |ui| self.show_contents(ui, cx)).is_some();
        if !is_open && self.has_changes {
            cx.save_keys();
        }
        is_open
    }

    /// Takes the key that is being recorded, or that answers a question.
    fn read_key(&mut self, ui: &Ui, cx: &mut Context) {
        let Some(chord) = bindings::record(ui.ctx()) else { return };
        match self.state {
            _ if chord == Chord::ESCAPE => self.state = IDLE,
            EditorState::Recording { row, slot } if slot.contested.is_none() => {
                if cx.keymap.owner(chord).is_some_and(|owner| owner != self.rows[row].name) {
                    self.state =
                        EditorState::Recording { row, slot: Slot { contested: Some(chord), ..slot } };
                } else {
                    self.assign(row, slot, chord, cx);
                }
            }
            _ if chord == Chord::Plain(Key::Enter) => self.confirm(cx),
            _ => {}
        }
    }

    fn confirm(&mut self, cx: &mut Context) {
        if let EditorState::Recording { row, slot } = self.state
            && let Some(chord) = slot.contested
        {
            return self.assign(row, slot, chord, cx);
        }
        cx.settings.keys.clear();
        self.apply_settings(cx);
    }

    fn assign(&mut self, row: usize, slot: Slot, chord: Chord, cx: &mut Context) {
        let mut chords = cx.keymap.chords_of(&self.rows[row].name).to_vec();
        if !chords.contains(&chord) {
            match chords.iter_mut().find(|old| Some(**old) == slot.replaces) {
                Some(old) => *old = chord,
                None => chords.push(chord),
            }
        }
        self.set_chords(row, &chords, cx);
    }

    fn set_chords(&mut self, row: usize, chords: &[Chord], cx: &mut Context) {
        let taken = cx.keymap.choose(&self.rows[row].name, chords, &mut cx.settings.keys);
        self.apply_settings(cx);
        let remark = taken
            .first()
            .map(|(chord, loser)| msg!("keys-taken", key = chord.name(), action = self.title_of(loser)));
        self.state = EditorState::Idle { remark };
    }

    fn apply_settings(&mut self, cx: &mut Context) {
        cx.keymap = actions::keymap(&cx.settings).into();
        self.has_changes = true;
        self.state = IDLE;
        cx.waker.wake();
    }

    fn title_of(&self, name: &str) -> Message {
        let row =
            self.rows.iter().find(|row| row.name == name).expect("every action of the keymap has a row");
        row.title.clone()
    }

    fn show_contents(&mut self, ui: &mut Ui, cx: &mut Context) {
        widgets::row(ui, |ui| self.show_presets(ui, cx));
        if ui.memory(|memory| memory.focused().is_none()) {
            self.search.keep_keyboard();
        }
        if self.search.show(ui, &msg!("keys-search")) {
            self.find(cx);
        }
        let height = (ui.available_height() - FOOTER_HEIGHT - 12.0).clamp(64.0, TALLEST_LIST);
        let list = egui::ScrollArea::vertical().id_salt(&self.search.query).auto_shrink(false);
        list.max_height(height).min_scrolled_height(height).show(ui, |ui| self.show_rows(ui, cx));
        let footer = vec2(ui.available_width(), FOOTER_HEIGHT);
        ui.allocate_ui_with_layout(footer, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_height(FOOTER_HEIGHT);
            self.show_footer(ui, cx);
        });
    }

    fn show_presets(&mut self, ui: &mut Ui, cx: &mut Context) {
        widgets::weak(ui, &msg!("keys-preset"));
        let mut is_golly = cx.settings.key_preset.as_deref() == Some(GOLLY_PRESET);
        if widgets::choices(
            ui,
            &mut is_golly,
            &[(false, msg!("keys-preset-own")), (true, msg!("keys-preset-golly"))],
        ) {
            cx.settings.key_preset = is_golly.then(|| GOLLY_PRESET.to_owned());
            self.apply_settings(cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if Button::text(msg!("keys-reset-all")).enabled(!cx.settings.keys.is_empty()).clicked(ui) {
                self.state = EditorState::ConfirmingReset;
            }
        });
    }

    /// Finds the rows by their titles. The action that has the key which the query spells comes first.
    fn find(&mut self, cx: &Context) {
        let terms = |row: &KeyRow| {
            SearchTerms::new(&row.title, cx.language).with_keyword(&row.section.text(cx.language))
        };
        let terms: Vec<_> = self.rows.iter().map(terms).collect();
        let text = self.search.query.trim();
        let mut found = matching::find(terms.iter(), &Query::new(text));
        found.sort_by_key(|(_, quality)| *quality);
        let is_spelled = |chord: &Chord| {
            Chord::parse(text) == Some(*chord) || chord.name().text(cx.language).eq_ignore_ascii_case(text)
        };
        let by_key = self.rows.iter().position(|row| cx.keymap.chords_of(&row.name).iter().any(is_spelled));
        let by_title = found.into_iter().map(|(index, _)| index).filter(|index| Some(*index) != by_key);
        self.found = by_key.into_iter().chain(by_title).collect();
    }

    fn show_rows(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.spacing_mut().item_spacing.y = 0.0;
        if self.found.is_empty() {
            widgets::weak(ui, &msg!("keys-no-match"));
        }
        let cursor = self.search.cursor(ui, self.found.len());
        let mut clicked = None;
        let mut section = None;
        for (position, &index) in self.found.iter().enumerate() {
            let row = &self.rows[index];
            if self.search.query.trim().is_empty() && section.replace(&row.section) != Some(&row.section) {
                ui.add_space(if position == 0 { 0.0 } else { 8.0 });
                widgets::section(ui, &row.section);
                ui.add_space(4.0);
            }
            let slot = match self.state {
                EditorState::Recording { row, slot } if row == index => Some(slot),
                _ => None,
            };
            let (rect, click) = row.show(ui, &cx.keymap, slot);
            cursor.mark(ui, position, rect);
            let is_entered =
                cursor.chosen == Some(position) && cx.keymap.chords_of(&row.name).len() < MOST_CHORDS;
            clicked = clicked.or(click.or(is_entered.then_some(RowClick::Add)).map(|click| (index, click)));
        }
        if let Some((row, click)) = clicked {
            self.obey(row, click, cx);
        }
    }

    fn obey(&mut self, row: usize, click: RowClick, cx: &mut Context) {
        let keymap = cx.keymap.clone();
        let name = &self.rows[row].name;
        match click {
            RowClick::Add => {
                self.state = EditorState::Recording { row, slot: Slot { replaces: None, contested: None } }
            }
            RowClick::Replace(old) => {
                self.state =
                    EditorState::Recording { row, slot: Slot { replaces: Some(old), contested: None } }
            }
            RowClick::Remove(old) => {
                let others: Vec<_> =
                    keymap.chords_of(name).iter().copied().filter(|chord| *chord != old).collect();
                self.set_chords(row, &others, cx);
            }
            RowClick::Reset => self.set_chords(row, keymap.base_chords(name), cx),
        }
        cx.waker.wake();
    }

    /// Shows the instructions, or a question with its buttons.
    fn show_footer(&mut self, ui: &mut Ui, cx: &mut Context) {
        let palette = widgets::palette(ui);
        let (text, colour, confirm) = match &self.state {
            EditorState::Idle { remark: None } => (msg!("keys-instructions"), palette.weak, None),
            EditorState::Idle { remark: Some(remark) } => (remark.clone(), palette.warning, None),
            EditorState::Recording { slot: Slot { contested: Some(chord), .. }, .. } => {
                let owner = cx.keymap.owner(*chord).expect("a conflict ends with any change of the keys");
                let question = msg!("keys-conflict", key = chord.name(), action = self.title_of(owner));
                (question, palette.warning, Some(Button::text(msg!("keys-move")).primary()))
            }
            EditorState::Recording { .. } => (msg!("keys-recording"), palette.text, None),
            EditorState::ConfirmingReset => (
                msg!("keys-reset-question"),
                palette.warning,
                Some(Button::text(msg!("keys-reset-confirm")).danger()),
            ),
        };
        if confirm.is_some_and(|button| button.clicked(ui)) {
            self.confirm(cx);
        }
        if !matches!(self.state, EditorState::Idle { .. }) && Button::text(msg!("window-cancel")).clicked(ui)
        {
            self.state = IDLE;
        }
        let room = ui.available_rect_before_wrap();
        let galley = widgets::clipped_text(ui, widgets::translate(ui, &text), 13.0, colour, room.width(), 2);
        ui.painter().galley(room.left_center() - vec2(0.0, galley.size().y / 2.0).round(), galley, colour);
        probe::note(ui, text.key(), room);
    }
}
