//! Carrying out the requests of one script, in order. A *layer* is a world that the user can see.

use std::collections::hash_map::Entry;
use std::io::{BufRead, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::environment::{Environment, scripts_folder};
use super::host::{Host, HostKind, LayerId};
use super::request::{HostRequest, PROTOCOL_VERSION, WorldNumber, WorldRequest};
use super::wire::{self, Received, Reply, Request};
use super::world::ScriptWorld;
use super::world_copy::WorldCopy;
use super::world_requests::WorldRequests;
use crate::life::document::OpenedWorld;
use crate::life::rule_files::golly;
use crate::life::world::{Rule, Topology, World};
use crate::shared::text::{Message, msg};

const MOST_LAYERS: usize = 100;
/// With no window, a script that does nothing but look for events for this long gets an error.
const LONGEST_VAIN_WAIT: Duration = Duration::from_secs(10);
/// A script that has done nothing but look for events for this long is slowed down, so that it does not occupy a core.
const IDLE_AFTER: Duration = Duration::from_millis(50);
const IDLE_PAUSE: Duration = Duration::from_millis(5);

#[derive(Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// The user stopped it.
    Stopped,
    /// It called `sys.exit` with this status, which is not 0.
    Exited(i32),
    /// It raised an error, of which this is Python's report.
    Traceback(String),
    /// Python could not be started or has crashed, or the script's result could not be kept.
    Failed(Message),
}

pub struct Session<'a> {
    host: &'a mut dyn Host,
    requests: WorldRequests,
    /// The worlds that the script has used. A layer's world is added on its first use.
    worlds: FxHashMap<WorldNumber, ScriptWorld>,
    layer_numbers: FxHashMap<LayerId, WorldNumber>,
    last_number: WorldNumber,
    /// The name and the error of a quiet request that has failed, until the script is told.
    untold_failure: Option<(String, Message)>,
    /// Since when the script has done nothing but look for events.
    waiting_since: Option<Instant>,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a mut dyn Host, environment: &Environment) -> Self {
        Self {
            host,
            requests: WorldRequests::new(environment.clone()),
            worlds: FxHashMap::default(),
            layer_numbers: FxHashMap::default(),
            last_number: 0,
            untold_failure: None,
            waiting_since: None,
        }
    }

    pub(super) fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    pub(super) fn environment(&self) -> &Environment {
        &self.requests.environment
    }

    /// Has rules looked for in the folder of `script` too.
    pub(super) fn look_for_rules_beside(&mut self, script: &Path) {
        self.requests.finder = self.requests.finder.clone().beside(script);
    }

    /// Gives the current layer its world, for a host that has no documents.
    pub fn set_current_world(&mut self, mut opened: OpenedWorld) {
        self.requests.remember_rules(&mut opened);
        let number = self.current_number();
        self.worlds.insert(number, ScriptWorld::without_tab(opened, self.environment().backends.clone()));
    }

    /// Takes the current layer's world, from a host that has no documents.
    pub fn take_current_world(&mut self) -> Result<OpenedWorld, Message> {
        let number = self.current_number();
        match self.worlds.remove(&number).and_then(ScriptWorld::into_own) {
            Some(world) => world.into_opened(),
            None => self.empty_plane(),
        }
    }

    /// Answers requests until the script ends. Returns `None` if its output ends before it has said how.
    /// `between_requests` is called before each one.
    pub fn serve(
        &mut self,
        input: &mut impl BufRead,
        output: &mut impl Write,
        mut between_requests: impl FnMut(&mut dyn Host),
    ) -> Result<Option<Ending>, Message> {
        while let Some(received) = wire::receive(input)?.filter(|_| !self.environment().stopper.is_killed()) {
            between_requests(self.host);
            if let Ok(Request::OfHost(HostRequest::End { traceback, stopped, status })) = received.request {
                return Ok(Some(match traceback {
                    Some(traceback) => Ending::Traceback(traceback),
                    None if stopped => Ending::Stopped,
                    None if status != 0 => Ending::Exited(status),
                    None => self
                        .untold_failure
                        .take()
                        .map_or(Ending::Finished, |(_, cause)| Ending::Failed(cause)),
                }));
            }
            // A reply cannot be written once the script has gone.
            if self.answer(received, output).is_err() {
                break;
            }
        }
        Ok(None)
    }

    fn answer(&mut self, received: Received, output: &mut impl Write) -> std::io::Result<()> {
        let Received { op, is_quiet, request, payload } = received;
        let stopper = self.environment().stopper.clone();
        let is_stop_due = || stopper.check().is_err();
        // What the script prints comes through even after a failure, since it may be the report of that.
        let is_output = matches!(request, Ok(Request::OfHost(HostRequest::Print { .. })));
        let follows_failure = self.untold_failure.is_some() && !is_output;
        let gets_stop_as_reply = !is_quiet && is_stop_due();
        let is_skipped = follows_failure || gets_stop_as_reply;
        let outcome = (!is_skipped).then(|| self.carry_out(request?, payload));
        match outcome {
            Some(Ok(reply)) if !is_quiet => return reply.send(output),
            // Work that a stop has cut short is no failure.
            Some(Err(cause)) if !is_stop_due() => self.untold_failure = Some((op, cause)),
            _ => {}
        }
        if is_quiet {
            return Ok(());
        }
        if let Some((op, cause)) = self.untold_failure.take() {
            return wire::send_error(&op, &cause.text(self.environment().language), output);
        }
        // Outside a script, Python goes on after a stop, and may be stopped again.
        if self.host.kind() == HostKind::Pipe {
            stopper.clear()
        } else {
            stopper.note_told()
        }
        wire::send_stop(output)
    }

    fn carry_out(&mut self, request: Request, payload: Vec<u8>) -> Result<Reply, Message> {
        use HostRequest::{Check, Event, PassEvent, Pointer, Update, View};
        if !matches!(
            request,
            Request::OfHost(Event { .. } | PassEvent { .. } | Pointer | View | Update | Check)
        ) {
            self.waiting_since = None;
        }
        match request {
            Request::OfHost(request) => self.carry_out_for_host(request),
            Request::OfWorld(number, WorldRequest::CopyFrom { from, empty }) => {
                self.copy_world(from, number, empty).map(|()| Reply::default())
            }
            Request::OfWorld(number, request) => {
                self.world(number)?;
                let world = self.worlds.get_mut(&number).expect("the world has just been looked up");
                self.requests.carry_out(world, request, payload)
            }
        }
    }

    fn carry_out_for_host(&mut self, request: HostRequest) -> Result<Reply, Message> {
        match request {
            HostRequest::Hello => return self.hello(),
            HostRequest::End { .. } | HostRequest::Check => {}
            HostRequest::NoteStop => self.environment().stopper.note_told(),
            HostRequest::AddWorld => {
                let world =
                    ScriptWorld::without_tab(self.empty_plane()?, self.environment().backends.clone());
                self.last_number += 1;
                self.worlds.insert(self.last_number, world);
                return Reply::of(self.last_number);
            }
            HostRequest::DropWorld { number } if self.layer_of(number).is_some() => {}
            HostRequest::DropWorld { number } => drop(self.worlds.remove(&number)),
            HostRequest::Layers
            | HostRequest::AddLayer
            | HostRequest::SetLayer { .. }
            | HostRequest::CloseLayer
            | HostRequest::MoveLayer { .. } => {
                self.change_layers(request)?;
                let (layers, current) = self.host.layers();
                let numbers: Vec<_> = layers.into_iter().map(|layer| self.number_of(layer)).collect();
                return Reply::of((numbers, current));
            }
            HostRequest::View => return Reply::of(self.host.view()),
            HostRequest::ChangeView { change } => self.host.change_view(change.within_limits()),
            HostRequest::Update => {
                let animates = self.show_current()?;
                self.host.redraw(animates);
            }
            HostRequest::Option { name } => return Reply::of(self.host.option(&name)),
            HostRequest::SetOption { name, value } => self.host.set_option(&name, value),
            HostRequest::Pointer => return Reply::of(self.host.pointer()),
            HostRequest::Event { listens } => {
                let waited = self.waiting_since.get_or_insert_with(Instant::now).elapsed();
                if listens && self.host.kind() != HostKind::Window && waited > LONGEST_VAIN_WAIT {
                    self.waiting_since = None;
                    return Err(msg!("script-needs-window"));
                }
                let event = self.host.next_event(listens)?;
                if event.is_none() && waited > IDLE_AFTER {
                    std::thread::sleep(IDLE_PAUSE);
                }
                return Reply::of(event);
            }
            HostRequest::PassEvent { event } => self.host.pass_event(event),
            HostRequest::Clipboard => return Reply::of(self.host.clipboard()?),
            HostRequest::SetClipboard { text } => self.host.set_clipboard(text),
            HostRequest::Show { text } => self.host.show(&text),
            HostRequest::Print { text } => self.host.print(&text),
            HostRequest::Ask { question } => {
                self.show_current()?;
                let answer = self.host.ask(question)?;
                self.environment().stopper.check()?;
                return Reply::of(answer);
            }
        }
        Ok(Reply::default())
    }

    fn hello(&self) -> Result<Reply, Message> {
        let text = |path: &Path| std::path::absolute(path).ok()?.to_str().map(str::to_owned);
        let data_dir = self.environment().saves.data_dir();
        Reply::of(serde_json::json!({
            "protocol": PROTOCOL_VERSION,
            "version": env!("CARGO_PKG_VERSION"),
            "host": self.host.kind(),
            "language": self.environment().language.code(),
            "most_layers": MOST_LAYERS,
            "program": text(&std::env::current_exe()?),
            "data_folder": text(data_dir),
            "rules_folder": self.requests.finder.user_folder().and_then(text),
            "scripts_folder": text(&scripts_folder(data_dir)),
            "golly_folder": golly::find_patterns().and_then(|patterns| text(patterns.parent()?)),
        }))
    }

    fn change_layers(&mut self, request: HostRequest) -> Result<(), Message> {
        let (layers, current) = self.host.layers();
        let checked = |index: usize| {
            if index < layers.len() {
                Ok(index)
            } else {
                Err(msg!("script-no-such-layer", index = index.to_string()))
            }
        };
        match request {
            HostRequest::AddLayer if layers.len() >= MOST_LAYERS => {
                return Err(msg!("tabs-too-many", count = MOST_LAYERS));
            }
            HostRequest::AddLayer => self.host.add_layer()?,
            HostRequest::SetLayer { index } => self.host.set_layer(checked(index)?),
            HostRequest::MoveLayer { from, to } => self.host.move_layer(checked(from)?, checked(to)?),
            HostRequest::CloseLayer if layers.len() == 1 => return Err(msg!("script-last-layer")),
            HostRequest::CloseLayer => {
                self.host.close_layer()?;
                if let Some(number) = self.layer_numbers.remove(&layers[current]) {
                    self.worlds.remove(&number);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn copy_world(&mut self, from: WorldNumber, to: WorldNumber, is_empty: bool) -> Result<(), Message> {
        let backends = self.environment().backends.clone();
        let source = self.world(from)?;
        let world = source.world().clone();
        if !is_empty {
            let copy = source.read(|engine| WorldCopy::of(engine, u64::MAX))?.to_engine(&backends)?;
            self.world(to)?.replace(copy.into());
            return Ok(());
        }
        let target = self.world(to)?;
        if *target.world() != world {
            target.replace(backends.engine_on_cpu(&world)?.into());
        }
        target.clear()
    }

    /// Returns whether the cells had been in the layer's tab all along.
    fn show_current(&mut self) -> Result<bool, Message> {
        let number = self.current_number();
        self.worlds.get_mut(&number).map_or(Ok(true), ScriptWorld::show)
    }

    /// Brings every tab up to date, and returns the first failure.
    pub(super) fn show_all(&mut self) -> Result<(), Message> {
        let outcomes: Vec<_> = self.worlds.values_mut().map(|world| world.show().map(drop)).collect();
        outcomes.into_iter().collect()
    }

    fn world(&mut self, number: WorldNumber) -> Result<&mut ScriptWorld, Message> {
        if !self.worlds.contains_key(&number) {
            let layer = self.layer_of(number).ok_or_else(|| msg!("script-no-such-world"))?;
            let backends = self.environment().backends.clone();
            let world = match self.host.link(layer)? {
                Some(tab) => ScriptWorld::in_tab(tab, backends)?,
                None => ScriptWorld::without_tab(self.empty_plane()?, backends),
            };
            self.worlds.insert(number, world);
        }
        self.worlds.get_mut(&number).ok_or_else(|| msg!("script-no-such-world"))
    }

    fn empty_plane(&self) -> Result<OpenedWorld, Message> {
        let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
        Ok(self.environment().backends.engine_on_cpu(&world)?.into())
    }

    fn current_number(&mut self) -> WorldNumber {
        let (layers, current) = self.host.layers();
        self.number_of(layers[current])
    }

    fn number_of(&mut self, layer: LayerId) -> WorldNumber {
        match self.layer_numbers.entry(layer) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.last_number += 1;
                *new.insert(self.last_number)
            }
        }
    }

    fn layer_of(&self, number: WorldNumber) -> Option<LayerId> {
        self.layer_numbers.iter().find(|(_, of_layer)| **of_layer == number).map(|(layer, _)| *layer)
    }
}
