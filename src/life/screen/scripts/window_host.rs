//! The window as a script sees it. All of this runs on the script's thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::mirror::{Mirror, Order, SharedMirror};
use super::output::start_to_show;
use crate::life::document::ScriptLink;
use crate::life::screen::tabs::TabId;
use crate::life::scripting::{
    Ending, Host, HostKind, InputEvent, LayerId, Question, Stopper, View, ViewChange,
};
use crate::shared::text::{Message, msg};
use crate::shared::waker::Waker;

/// How often a wait looks whether the script has been stopped.
const STOP_INTERVAL: Duration = Duration::from_millis(50);
/// A script that has been stopped may still tidy up, so its orders are awaited for this long.
const PATIENCE_AFTER_STOP: Duration = Duration::from_secs(2);
/// A window that is out of sight draws no frames. A script goes on without them after this long.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

pub struct WindowHost {
    mirror: SharedMirror,
    orders: Sender<Order>,
    waker: Waker,
    stopper: Stopper,
    /// The reply to an order for a frame that took too long. No frame is awaited until it has come.
    late_frame: Option<Receiver<()>>,
    links: Vec<(TabId, ScriptLink)>,
}

impl WindowHost {
    pub fn new(mirror: SharedMirror, orders: Sender<Order>, waker: Waker, stopper: Stopper) -> Self {
        Self { mirror, orders, waker, stopper, late_frame: None, links: Vec::new() }
    }

    pub fn end(self, ending: Ending) {
        let last_world = |(id, link): &(TabId, ScriptLink)| {
            let world = link.call(|document| Ok(document.engine().world().clone())).ok()?;
            link.show();
            Some((*id, world))
        };
        self.send(Order::End(ending, self.links.iter().filter_map(last_world).collect()));
    }

    fn send(&self, order: Order) {
        // Sending fails only once the window has gone.
        self.orders.send(order).unwrap_or_default();
        self.waker.wake();
    }

    /// Sends an order and waits for its reply. Fails if the script is stopped and the window does not reply.
    fn order<T>(&self, order: impl FnOnce(Sender<T>) -> Order) -> Result<T, Message> {
        let (sender, reply) = mpsc::channel();
        self.send(order(sender));
        let mut stopped_at = None;
        while stopped_at.is_none_or(|time: Instant| time.elapsed() < PATIENCE_AFTER_STOP) {
            match reply.recv_timeout(STOP_INTERVAL) {
                Ok(value) => return Ok(value),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            stopped_at = stopped_at.or_else(|| self.stopper.is_stopped().then(Instant::now));
        }
        Err(msg!("life-cancelled"))
    }

    /// Makes a change that the window is to notice soon. However many there are, they cause few frames.
    fn tell(&self, change: impl FnOnce(&mut Mirror)) {
        let mut mirror = self.mirror.lock();
        change(&mut mirror);
        mirror.has_news = true;
        if !std::mem::replace(&mut mirror.is_polled, true) {
            self.waker.wake();
        }
    }
}

impl Host for WindowHost {
    fn kind(&self) -> HostKind {
        HostKind::Window
    }

    fn layers(&mut self) -> (Vec<LayerId>, usize) {
        let mirror = self.mirror.lock();
        (mirror.layers.iter().map(|layer| layer.id.number()).collect(), mirror.current)
    }

    fn link(&mut self, layer: LayerId) -> Result<Option<ScriptLink>, Message> {
        let id = self.mirror.lock().layers.iter().map(|layer| layer.id).find(|id| id.number() == layer);
        let id = id.ok_or_else(|| msg!("scripts-tab-gone"))?;
        let link = self.order(|reply| Order::Link(id, reply))??;
        self.links.push((id, link.clone()));
        Ok(Some(link))
    }

    fn add_layer(&mut self) -> Result<(), Message> {
        self.order(Order::AddLayer)?
    }

    fn set_layer(&mut self, index: usize) {
        let mut mirror = self.mirror.lock();
        // A tab whose world fails to open may have gone just now.
        mirror.current = index.min(mirror.layers.len() - 1);
    }

    fn close_layer(&mut self) -> Result<(), Message> {
        self.order(Order::CloseLayer)??;
        let mirror = self.mirror.lock();
        self.links.retain(|(id, _)| mirror.index_of(*id).is_some());
        Ok(())
    }

    fn move_layer(&mut self, from: usize, to: usize) {
        let mut mirror = self.mirror.lock();
        if from.max(to) < mirror.layers.len() {
            let layer = mirror.layers.remove(from);
            mirror.layers.insert(to, layer);
            mirror.current = to;
        }
    }

    fn view(&mut self) -> View {
        self.mirror.lock().current_layer().view.clone()
    }

    fn change_view(&mut self, change: ViewChange) {
        self.mirror.lock().current_layer().change(&change);
    }

    fn redraw(&mut self, animates: bool) {
        if !std::mem::replace(&mut self.mirror.lock().is_redraw_due, true) {
            self.waker.wake();
        }
        self.late_frame.take_if(|reply| reply.try_recv() != Err(TryRecvError::Empty));
        if animates && self.late_frame.is_none() && !self.stopper.is_stopped() {
            let (sender, reply) = mpsc::channel();
            self.send(Order::Frame(sender));
            self.late_frame = reply.recv_timeout(LONGEST_FRAME).is_err().then_some(reply);
        }
    }

    fn option(&mut self, name: &str) -> Option<i64> {
        self.mirror.lock().options.get(name)
    }

    fn set_option(&mut self, name: &str, value: i64) {
        self.tell(|mirror| mirror.options.set(name, value));
    }

    fn pointer(&mut self) -> Option<[i64; 2]> {
        self.mirror.lock().pointer
    }

    fn next_event(&mut self, listens: bool) -> Result<Option<InputEvent>, Message> {
        let mut mirror = self.mirror.lock();
        if std::mem::replace(&mut mirror.listens, listens) != listens {
            self.waker.wake();
        }
        Ok(mirror.for_script.pop())
    }

    fn pass_event(&mut self, event: InputEvent) {
        self.mirror.lock().passed_back.push(event);
        self.waker.wake();
    }

    fn clipboard(&mut self) -> Result<String, Message> {
        self.order(Order::Clipboard)
    }

    fn set_clipboard(&mut self, text: String) {
        self.tell(|mirror| mirror.copied = Some(text));
    }

    fn show(&mut self, text: &str) {
        let line = start_to_show(text.trim()).replace('\n', " ");
        if self.mirror.lock().status != line {
            self.tell(|mirror| mirror.status = line);
        }
    }

    fn print(&mut self, text: &str) {
        self.tell(|mirror| mirror.output.push(text));
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, Message> {
        self.mirror.lock().is_redraw_due = true;
        // A question that is dropped because the script has been stopped counts as cancelled.
        Ok(self.order(|reply| Order::Ask(question, reply)).unwrap_or_default())
    }
}
