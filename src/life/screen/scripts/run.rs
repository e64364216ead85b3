//! The window's side of a script that runs: starting its thread, carrying out its orders, and keeping the mirror and
//! the tabs alike.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Event, Ui};

use super::input::{self, InputNamer};
use super::layer::Layer;
use super::mirror::{Mirror, Order, SharedMirror};
use super::question::OpenQuestion;
use super::script::Script;
use super::window_host::WindowHost;
use crate::life::document::ScriptLink;
use crate::life::screen::actions::{self, Action};
use crate::life::screen::geometry::to_vector;
use crate::life::screen::tab::Tab;
use crate::life::screen::tabs::{TabId, TabList};
use crate::life::scripting::{self, Ending, Environment, InputEvent, Stopper, script_position};
use crate::life::world::World;
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings;
use crate::shared::ui::context::Context;
use crate::shared::ui::request::Request;

/// While a script keeps printing or changing its status, that is shown this often.
const NEWS_INTERVAL: Duration = Duration::from_millis(100);
/// The window keeps its usual look for this long, so that a quick script does not make it flash.
const BRIEF: Duration = Duration::from_millis(400);

pub struct ScriptRun {
    pub(super) script: Script,
    pub(super) mirror: SharedMirror,
    started: Instant,
    orders: Receiver<Order>,
    stopper: Stopper,
    /// The tabs that have been paused for the script.
    paused: Vec<TabId>,
    /// The tabs that the script has added.
    added: Vec<TabId>,
    awaited_link: Option<(TabId, Sender<Result<ScriptLink, Message>>)>,
    awaited_clipboard: Option<Sender<String>>,
    question: Option<OpenQuestion>,
    namer: InputNamer,
    /// Whether this frame shows the script's changes of the views.
    is_redraw: bool,
    ending: Option<Ending>,
    /// After the end, the tabs whose status does not have the script's last world yet.
    catching_up: Vec<(TabId, World)>,
}

impl ScriptRun {
    pub fn start(script: Script, tabs: &mut TabList, cx: &mut Context) -> Result<Self, Message> {
        let (sender, orders) = mpsc::channel();
        let mut run = Self {
            script: script.clone(),
            mirror: SharedMirror::default(),
            started: Instant::now(),
            orders,
            stopper: Stopper::default(),
            paused: Vec::new(),
            added: Vec::new(),
            awaited_link: None,
            awaited_clipboard: None,
            question: None,
            namer: InputNamer::default(),
            is_redraw: false,
            ending: None,
            catching_up: Vec::new(),
        };
        run.exchange(tabs, cx);
        let mut host = WindowHost::new(run.mirror.clone(), sender, cx.waker.clone(), run.stopper.clone());
        let environment = Environment {
            backends: tabs.backends().clone(),
            saves: tabs.saves().clone(),
            language: cx.language,
            stopper: run.stopper.clone(),
        };
        let data_dir = cx.data_dir.clone();
        std::thread::Builder::new().name("script".into()).spawn(move || {
            let ending = find_and_run(&script, &data_dir, &mut host, &environment);
            host.end(ending.unwrap_or_else(Ending::Failed));
        })?;
        tabs.set_scripted(true);
        Ok(run)
    }

    pub fn stop(&mut self, tabs: &mut TabList) {
        self.stopper.stop();
        self.question = None;
        self.awaited_link = None;
        self.catching_up.clear();
        // The script may still be waiting for a seek that the user had started. Its own work cannot be cancelled so.
        for &id in &self.paused {
            if let Some(tab) = tabs.loaded_mut(id)
                && tab.document.progress().is_some_and(|work| work.cancellable && !work.writes)
            {
                tab.document.cancel();
            }
        }
    }

    /// Stops the script, and returns once it has handed its worlds back to their tabs.
    pub fn stop_and_wait(&mut self, tabs: &mut TabList, cx: &mut Context) {
        self.stop(tabs);
        while self.ending.is_none() {
            self.take_orders(tabs, cx);
            self.exchange(tabs, cx);
            self.awaited_clipboard = None;
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Returns for how much longer the window is to look as if no script ran.
    pub fn time_until_shown(&self) -> Option<Duration> {
        BRIEF.checked_sub(self.started.elapsed()).filter(|_| self.question.is_none())
    }

    pub fn listens(&self) -> bool {
        self.mirror.lock().listens
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Carries out the script's orders, and shows its current layer if it has asked for that. Call it before the frame
    /// is laid out.
    pub fn take_orders(&mut self, tabs: &mut TabList, cx: &mut Context) {
        while self.ending.is_none() {
            let order = match self.orders.try_recv() {
                Ok(order) => order,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    Order::End(Ending::Failed(msg!("scripts-thread-gone")), Vec::new())
                }
            };
            let ends_turn = matches!(order, Order::Frame(_));
            self.carry_out(order, tabs, cx);
            // The script's next order for a frame is not meant for this one.
            if ends_turn {
                break;
            }
        }
        let mirror = &mut *self.mirror.lock();
        self.is_redraw = std::mem::take(&mut mirror.is_redraw_due);
        if self.is_redraw {
            show_layers(mirror, tabs, cx).unwrap_or_else(|cause| cx.notices.error(cause));
        }
        tabs.set_scripted(true);
    }

    /// A reply fails only if the script has stopped waiting for it.
    fn carry_out(&mut self, order: Order, tabs: &mut TabList, cx: &mut Context) {
        match order {
            Order::Link(id, reply) => {
                // A tab from an earlier start is loaded by being shown.
                let unloaded = tabs.index_of(id).filter(|_| tabs.loaded_mut(id).is_none());
                match unloaded.map_or(Ok(()), |index| tabs.show(index, cx)) {
                    Ok(()) => self.awaited_link = Some((id, reply)),
                    Err(cause) => reply.send(Err(cause)).unwrap_or_default(),
                }
            }
            Order::AddLayer(reply) => reply.send(self.add_layer(tabs, cx)).unwrap_or_default(),
            Order::CloseLayer(reply) => reply.send(self.close_layer(tabs, cx)).unwrap_or_default(),
            Order::Clipboard(reply) => {
                self.awaited_clipboard = Some(reply);
                cx.request(Request::Clipboard);
            }
            Order::Ask(question, reply) if !self.stopper.is_stopped() => {
                self.question = Some(OpenQuestion::new(question, &self.script.file_name(), reply))
            }
            Order::Ask(..) => {}
            Order::Frame(reply) => reply.send(()).unwrap_or_default(),
            Order::End(ending, last_worlds) => {
                self.ending = Some(ending);
                self.question = None;
                self.mirror.lock().is_redraw_due = true;
                self.catching_up = last_worlds;
            }
        }
    }

    fn add_layer(&mut self, tabs: &mut TabList, cx: &Context) -> Result<(), Message> {
        let mirror = &mut *self.mirror.lock();
        show_layers(mirror, tabs, cx)?;
        tabs.open_plain(cx)?;
        mirror.current += 1;
        mirror.layers.insert(mirror.current, Layer::new(tabs.current_id()));
        self.added.push(tabs.current_id());
        Ok(())
    }

    fn close_layer(&mut self, tabs: &mut TabList, cx: &Context) -> Result<(), Message> {
        let mirror = &mut *self.mirror.lock();
        let id = mirror.current_layer().id;
        let index = tabs.index_of(id).ok_or_else(|| msg!("scripts-tab-gone"))?;
        // A script's own scratch layers must not push the user's out of the closed tabs and the autosaves.
        if self.added.contains(&id) {
            tabs.discard(index, cx)?
        } else {
            tabs.close(index, cx)?
        }
        mirror.layers.remove(mirror.current);
        mirror.current = mirror.current.saturating_sub(1);
        follow_tabs(mirror, tabs);
        show_layers(mirror, tabs, cx)
    }

    /// Brings the mirror and the tabs in line with each other. Call it once the tabs have handled their events.
    pub fn exchange(&mut self, tabs: &mut TabList, cx: &mut Context) {
        let mirror = &mut *self.mirror.lock();
        follow_tabs(mirror, tabs);
        let shown = tabs.current_id();
        for layer in &mut mirror.layers {
            let Some(tab) = tabs.loaded_mut(layer.id) else { continue };
            let is_linked = self.awaited_link.as_ref().is_some_and(|(id, _)| *id == layer.id);
            if (is_linked || layer.id == shown) && !self.paused.contains(&layer.id) {
                tab.yield_to_script(cx);
                self.paused.push(layer.id);
            }
            layer.exchange(tab, self.is_redraw || self.ending.is_some());
        }
        mirror.options.exchange(tabs.current_mut(), cx);
        if let Some((id, reply)) = self.awaited_link.take() {
            let has_gone = tabs.index_of(id).is_none_or(|index| tabs.has_failed(index));
            match tabs.loaded_mut(id) {
                Some(tab) => reply.send(Ok(tab.document.script_link())).unwrap_or_default(),
                None if has_gone => reply.send(Err(msg!("scripts-tab-gone"))).unwrap_or_default(),
                None => self.awaited_link = Some((id, reply)),
            }
        }
        self.catching_up
            .retain(|(id, world)| tabs.loaded_mut(*id).is_some_and(|tab| tab.status().world != *world));
    }

    /// Gives the script this frame's keys and clicks if it listens, and has `tab` handle the rest. Returns the actions
    /// of the keys that the script has passed back.
    pub fn read_input(&mut self, ui: &Ui, canvas: egui::Rect, tab: &mut Tab, cx: &Context) -> Vec<Action> {
        let egui = ui.ctx();
        let mirror = &mut *self.mirror.lock();
        let is_covered = self.is_asking() || bindings::is_dialog_or_menu_open(egui);
        let cell_at = |point| {
            let is_exposed =
                canvas.contains(point) && egui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id());
            let cell =
                tab.navigator().world_cell_at(to_vector(point)).filter(|_| is_exposed && !is_covered)?;
            Some(script_position(cell, tab.navigator().topology()))
        };
        mirror.pointer = egui.input(|input| input.pointer.latest_pos()).and_then(cell_at);
        if mirror.listens {
            let mut events = egui.input(|input| input.events.clone());
            events.retain(|event| !(is_covered && matches!(event, Event::Key { pressed: true, .. })));
            self.namer.name(&events, cell_at).into_iter().for_each(|event| mirror.for_script.push(event));
        }
        if mirror.listens && !is_covered {
            let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
            egui.input_mut(|input| input.events.retain(|event| !is_press(event)));
            // Otherwise Tab would move the focus to a button, which a later key would then press.
            egui.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
        }
        let mut actions = Vec::new();
        while let Some(event) = mirror.passed_back.pop() {
            match event {
                InputEvent::Key { key, modifiers } => {
                    let chord = input::chord_of(&key, &modifiers);
                    actions.extend(
                        chord.and_then(|chord| bindings::action_of(chord, &cx.keymap, actions::bindings())),
                    );
                }
                InputEvent::Click { button, .. } => press_again(egui, &button),
                InputEvent::KeyUp { .. } | InputEvent::MouseUp { .. } => {}
            }
        }
        tab.read_pointer(ui, canvas, is_covered, cx);
        if mirror.listens && mirror.pointer.is_some() && !tab.editor.is_in_gesture() {
            egui.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        actions
    }

    /// Shows the open question, and takes the script's news.
    pub fn finish_frame(&mut self, ui: &Ui, cx: &Context) {
        self.question.take_if(|question| !question.show(ui, cx));
        let mirror = &mut *self.mirror.lock();
        if let Some(text) = mirror.copied.take() {
            ui.ctx().copy_text(text);
        }
        mirror.is_polled = std::mem::take(&mut mirror.has_news);
        if mirror.is_polled {
            ui.ctx().request_repaint_after(NEWS_INTERVAL);
        }
    }

    pub fn receive_clipboard(&mut self, text: String) {
        if let Some(reply) = self.awaited_clipboard.take() {
            reply.send(text).unwrap_or_default();
        }
    }

    /// Returns how the script has ended, once the tabs show all that it has done.
    pub(super) fn take_ending(&mut self) -> Option<Ending> {
        self.ending.take_if(|_| self.catching_up.is_empty())
    }
}

fn find_and_run(
    script: &Script,
    data_dir: &Path,
    host: &mut WindowHost,
    environment: &Environment,
) -> Result<Ending, Message> {
    let Some(text) = script.built_in_text() else {
        return Ok(scripting::run(&script.find_file(data_dir)?, host, environment));
    };
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(&script.path);
    std::fs::write(&path, text)?;
    Ok(scripting::run(&path, host, environment))
}

/// Gives the mirror a layer for each tab and for no other. Without an order, the tabs change only when one of them
/// fails to load.
fn follow_tabs(mirror: &mut Mirror, tabs: &TabList) {
    let current = mirror.layers.get(mirror.current).map(|layer| layer.id);
    mirror.layers.retain(|layer| tabs.index_of(layer.id).is_some());
    for id in tabs.ids() {
        if mirror.index_of(id).is_none() {
            mirror.layers.push(Layer::new(id));
        }
    }
    let current = current.and_then(|id| mirror.index_of(id));
    mirror.current = current.or(mirror.index_of(tabs.current_id())).unwrap_or_default();
}

/// Puts the tabs in the order of the layers, and shows the current one.
fn show_layers(mirror: &Mirror, tabs: &mut TabList, cx: &Context) -> Result<(), Message> {
    for (to, layer) in mirror.layers.iter().enumerate() {
        if let Some(from) = tabs.index_of(layer.id).filter(|from| *from != to) {
            tabs.move_tab(from, to);
        }
    }
    if tabs.has_failed(mirror.current) { Ok(()) } else { tabs.show(mirror.current, cx) }
}

/// Lets the canvas see the press of a button that a script has passed back, if it is still held. That starts a drag.
fn press_again(egui: &egui::Context, button_name: &str) {
    egui.input_mut(|input| {
        let button = input::button_of(button_name).filter(|button| input.pointer.button_down(*button));
        if let Some((pos, button)) = input.pointer.latest_pos().zip(button) {
            input.events.push(Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers: input.modifiers,
            });
        }
    });
}
