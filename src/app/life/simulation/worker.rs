//! The worker's loop: take orders, advance for a few milliseconds, publish, and sleep when there is
//! nothing to do.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::outbox::{Outbox, Staleness};
use super::period::PeriodWatch;
use super::tasks::{Desk, Task};
use super::time_machine::{Occasion, TimeMachine};
use super::{Command, Control, Order, Speed, Status};
use crate::app::notices::Severity;
use crate::engine::Backend;
use crate::store::{self, Saves};
use crate::text::{Message, msg};

/// The longest that an order waits for the engine.
const BATCH: Duration = Duration::from_millis(8);
/// Steps beyond this many, from a key held down in a slow world, are dropped.
const MOST_WAITING_STEPS: usize = 16;

pub struct Worker {
    pub desk: Desk,
    pub waiting: VecDeque<(Command, Option<Instant>)>,
    pub speed: Speed,
    /// Exists while the world runs.
    pub clock: Option<Clock>,
    pub periods: PeriodWatch,
    /// Whether the world died by running, rather than being emptied.
    pub died: bool,
    /// Whether a device has failed before.
    pub has_recovered: bool,
}

impl Worker {
    pub fn new(machine: TimeMachine, saves: Saves, outbox: Outbox) -> Self {
        outbox.count(&machine.engine, true);
        let desk = Desk { machine, saves, outbox, origin: None, save_name: None, touched: false };
        Self {
            desk,
            waiting: VecDeque::new(),
            speed: Speed::DEFAULT,
            clock: None,
            periods: PeriodWatch::default(),
            died: false,
            has_recovered: false,
        }
    }

    pub fn status(&self) -> Status {
        let machine = &self.desk.machine;
        let (engine, history) = (&machine.engine, &machine.history);
        Status {
            world: engine.world(),
            generation: engine.generation(),
            population: engine.population(),
            about: machine.about.clone(),
            save_name: self.desk.save_name.clone(),
            backend: engine.backend().clone(),
            era: machine.era,
            running: self.clock.is_some(),
            game_over: self.is_over(),
            period: self.periods.period(),
            rates: self.clock.as_ref().map(|clock| clock.rates).unwrap_or_default(),
            awake_share: engine.awake_share(),
            can_undo: machine.can_undo(),
            can_redo: machine.can_redo(),
            timeline: history.earliest().map(|earliest| [earliest, history.furthest.generation]),
            history_bytes: history.memory(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.died && self.desk.machine.engine.is_extinct()
    }

    /// Whether the engine's device has failed, so that nothing can be done until it is replaced.
    pub fn is_stranded(&self) -> bool {
        matches!(self.desk.machine.engine.backend(), Backend::Gpu(gpu, _) if gpu.check().is_err())
    }

    pub fn run(mut self, inbox: &Receiver<Order>) {
        loop {
            let patience =
                self.next_work().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(patience) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            self.desk.outbox.acknowledge_call();
            for order in first.into_iter().chain(inbox.try_iter()) {
                match order {
                    Order::Control(Control::Close(view, reply)) => {
                        let outcome = self.close(view);
                        let is_closed = outcome.is_ok();
                        if reply.send(outcome).is_err() || is_closed {
                            return;
                        }
                    }
                    Order::Control(control) => self.control(control),
                    Order::Command(Command::Step | Command::StepBack | Command::PauseOrStep, _)
                        if self.waiting.len() >= MOST_WAITING_STEPS => {}
                    Order::Command(command, input_time) => self.enqueue(command, input_time),
                }
            }
            if !self.is_stranded() {
                // wgpu panics in places if the device is lost in mid-call.
                match catch_unwind(AssertUnwindSafe(|| self.work())) {
                    Ok(outcome) => self.report(outcome),
                    Err(_) if self.is_stranded() => self.report(Err(msg!("gpu-lost"))),
                    Err(panic) => resume_unwind(panic),
                }
            }
        }
    }

    fn next_work(&self) -> Option<Instant> {
        if self.is_stranded() {
            None
        } else if self.desk.machine.journey.is_some() || !self.waiting.is_empty() {
            Some(Instant::now())
        } else {
            self.clock.as_ref().map(Clock::next_due).into_iter().chain(self.desk.outbox.next_update()).min()
        }
    }

    fn enqueue(&mut self, command: Command, input_time: Option<Instant>) {
        // While the timeline is dragged, only the latest goal counts.
        if matches!(command, Command::Seek(_)) {
            self.waiting.retain(|(earlier, _)| !matches!(earlier, Command::Seek(_)));
            if self.waiting.is_empty() {
                self.desk.machine.end_journey();
            }
        }
        self.waiting.push_back((command, input_time));
    }

    fn control(&mut self, control: Control) {
        match control {
            Control::Ready | Control::Close(..) => return,
            Control::Look(gaze) => self.desk.outbox.look(gaze),
            Control::Speed(speed) => {
                self.speed = speed;
                self.clock = self.clock.take().map(|clock| clock.at_speed(speed));
            }
            Control::Pause => self.clock = None,
            Control::Cancel => {
                self.waiting
                    .retain(|(command, _)| matches!(command, Command::Task { task, .. } if task.writes()));
                self.desk.machine.end_journey();
                self.desk.outbox.end_progress();
            }
            Control::Recover(gpu) => {
                let outcome = self.recover(&gpu);
                self.report(outcome);
            }
        }
        self.desk.outbox.mark(Staleness::Urgent);
    }

    fn report(&mut self, outcome: Result<(), Message>) {
        let Err(error) = outcome else { return };
        self.desk.outbox.end_progress();
        if self.is_stranded() {
            // The shell replaces the device and says so.
            return self.desk.outbox.wake();
        }
        self.desk.machine.end_journey();
        self.desk.outbox.notify(Severity::Error, error);
    }

    fn work(&mut self) -> Result<(), Message> {
        let started = Instant::now();
        while self.desk.machine.journey.is_none()
            && let Some((command, input_time)) = self.waiting.pop_front()
        {
            self.desk.outbox.answer(input_time);
            // In a huge world any command may take long enough for this to show.
            self.desk.outbox.begin_progress(msg!("life-working"), false, false);
            let era = self.desk.machine.era;
            self.obey(command)?;
            self.after_change(era);
            if started.elapsed() > BATCH * 4 {
                break;
            }
        }
        if self.desk.machine.journey.is_some() {
            self.travel()?;
        } else {
            // What the user did is shown before any more generations are computed.
            self.publish_if_due()?;
            self.advance().inspect_err(|_| self.clock = self.clock.take().filter(|_| self.is_stranded()))?;
        }
        self.publish_if_due()?;
        self.checkpoint_if_due()
    }

    fn checkpoint_if_due(&mut self) -> Result<(), Message> {
        let Desk { machine, outbox, .. } = &mut self.desk;
        let is_convenient = match machine.journey {
            Some(journey) => journey.is_on_last_stretch(machine.engine.generation()),
            None => self.clock.is_none() && self.waiting.is_empty() && outbox.is_fresh(),
        };
        let occasion = if is_convenient { Occasion::Convenient } else { Occasion::Running };
        machine.checkpoint_if_due(occasion, &mut |_| outbox.give_way())
    }

    fn publish_if_due(&mut self) -> Result<(), Message> {
        if self.desk.outbox.next_update().is_some_and(|due| due <= Instant::now()) {
            let (status, Desk { machine, outbox, .. }) = (self.status(), &mut self.desk);
            let at_rest = !status.running && machine.journey.is_none();
            outbox.publish(&mut machine.engine, status, at_rest)?;
        }
        Ok(())
    }

    fn travel(&mut self) -> Result<(), Message> {
        let Desk { machine, outbox, .. } = &mut self.desk;
        let (Some(journey), before) = (machine.journey, machine.engine.generation()) else { return Ok(()) };
        machine.travel(BATCH)?;
        let generation = machine.engine.generation();
        if machine.journey.is_none() {
            outbox.end_progress();
            outbox.mark(Staleness::Urgent);
        } else {
            let whole = journey.to.generation - journey.from_generation;
            // A cancelled journey ends by `Control::Cancel`.
            outbox
                .report_progress((generation - journey.from_generation) as f32 / whole.max(1) as f32)
                .unwrap_or_default();
        }
        if generation == before { Ok(()) } else { self.after_generations() }
    }

    fn advance(&mut self) -> Result<(), Message> {
        let (Some(clock), machine) = (&mut self.clock, &mut self.desk.machine) else { return Ok(()) };
        let due = clock.due(Instant::now()).min(self.periods.leeway(machine.engine.generation()));
        let advanced = if due == 0 { 0 } else { machine.run(due, BATCH)? };
        clock.count(advanced, machine.engine.cell_updates(), Instant::now());
        if advanced > 0 || machine.engine.is_extinct() { self.after_generations() } else { Ok(()) }
    }

    fn after_generations(&mut self) -> Result<(), Message> {
        let Desk { machine: TimeMachine { engine, .. }, outbox, .. } = &mut self.desk;
        outbox.count(engine, false);
        outbox.mark(Staleness::Routine);
        self.died = engine.is_extinct();
        if self.died {
            self.clock = None;
            outbox.mark(Staleness::Urgent);
        }
        match self.periods.observe(engine)? {
            Some(1) => outbox.notify(Severity::Info, msg!("life-became-still")),
            Some(period) => outbox.notify(Severity::Info, msg!("life-became-periodic", period = period)),
            None => {}
        }
        Ok(())
    }

    /// Fails only for what should have been written.
    fn close(&mut self, view: store::View) -> Result<(), Message> {
        let mut written = Ok(());
        self.desk.machine.end_journey();
        self.desk.outbox.mark(Staleness::Urgent);
        while let Some((command, _)) = self.waiting.pop_front() {
            match &command {
                Command::Task { task: Task::Open(_), .. } => {}
                Command::Task { task, .. } if task.writes() => written = written.and(self.obey(command)),
                _ => {
                    let outcome = self.obey(command).and_then(|()| self.desk.machine.travel(BATCH * 10));
                    self.report(outcome);
                    self.desk.machine.end_journey();
                }
            }
        }
        if self.desk.touched {
            self.desk.perform(0, Task::Save { name: store::AUTOSAVE.into(), view })?;
        }
        written
    }
}
