//! What a script's thread and the window both read and change, so that neither has to wait for the other.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::layer::Layer;
use super::options::Options;
use super::output::Output;
use crate::life::document::ScriptLink;
use crate::life::screen::tabs::TabId;
use crate::life::scripting::{Ending, InputEvent, Question};
use crate::life::world::World;
use crate::shared::text::Message;

/// The most events that wait in either direction. Further ones are dropped.
const MOST_EVENTS: usize = 1000;

#[derive(Default)]
pub struct Mirror {
    /// The layers in the script's order, which the tabs follow. There is always one.
    pub layers: Vec<Layer>,
    pub current: usize,
    pub options: Options,
    /// The cell under the mouse.
    pub pointer: Option<[i64; 2]>,
    /// Whether keys and clicks go to the script.
    pub listens: bool,
    pub for_script: EventQueue,
    pub passed_back: EventQueue,
    /// A text that is on its way to the clipboard.
    pub copied: Option<String>,
    pub status: String,
    pub output: Output,
    /// Whether the window is to show the current layer, with the script's changes of the views.
    pub is_redraw_due: bool,
    /// Whether anything else has changed that the window is to show or take.
    pub has_news: bool,
    /// Whether the window will look for news soon, and so need not be woken.
    pub is_polled: bool,
}

#[derive(Clone, Default)]
pub struct SharedMirror(Arc<Mutex<Mirror>>);

#[derive(Default)]
pub struct EventQueue(VecDeque<InputEvent>);

/// What only the window can do. The script's thread waits for the reply.
pub enum Order {
    Link(TabId, Sender<Result<ScriptLink, Message>>),
    AddLayer(Sender<Result<(), Message>>),
    CloseLayer(Sender<Result<(), Message>>),
    Clipboard(Sender<String>),
    Ask(Question, Sender<Option<String>>),
    /// Is answered in the next frame.
    Frame(Sender<()>),
    /// Has the world in which each of the script's tabs has ended up.
    End(Ending, Vec<(TabId, World)>),
}

impl SharedMirror {
    pub fn lock(&self) -> MutexGuard<'_, Mirror> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mirror {
    pub fn current_layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub fn index_of(&self, id: TabId) -> Option<usize> {
        self.layers.iter().position(|layer| layer.id == id)
    }
}

impl EventQueue {
    pub fn push(&mut self, event: InputEvent) {
        if self.0.len() < MOST_EVENTS {
            self.0.push_back(event);
        }
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        self.0.pop_front()
    }
}
