//! Worlds whose tabs are out of sight: standing still, and giving their memory back.

use super::*;

impl WorkerFixture {
    /// Returns the status once the worker has handled all that was sent before.
    fn settled_status(&mut self) -> Status {
        self.bounds();
        self.worker.closer().save().unwrap();
        self.bounds();
        if let Some(update) = self.worker.take_update() {
            self.status = update.status;
        }
        self.status.clone()
    }
}

#[test]
fn a_running_world_stands_still_at_rest_and_still_saves() {
    let mut fixture = WorkerFixture::new(cpu(), soup(64));
    fixture.worker.control(Control::Speed(Speed::FULL));
    fixture.send(Command::ToggleRun);
    fixture.wait_until(|status| status.generation > 0);
    fixture.worker.set_resting(true);
    let generation = fixture.settled_status().generation;
    fixture.send_task(Task::Save { name: "resting".into() });
    fixture.expect_notice("life-saved");
    assert_eq!(fixture.saves.load("resting").unwrap().header.metadata.generation, generation);
    fixture.worker.set_resting(false);
    fixture.wait_until(|status| status.generation > generation);
}

#[test]
fn a_resting_world_gives_its_memory_to_the_shown_one_and_comes_back_whole() {
    let backends = cpu();
    let mut resting = WorkerFixture::new(backends.clone(), soup(4096));
    let shown = WorkerFixture::new(backends, soup(8));
    let start = resting.status.population.clone();
    resting.send(Command::Step);
    resting.edit(vec![invert(3)]);
    let before = resting.settled_status();
    assert!(!shown.worker.sharing.reclaim(), "nobody rests");

    resting.worker.set_resting(true);
    assert!(shown.worker.sharing.reclaim());
    assert_eq!(resting.worker.sharing.holdings().cells, 0);
    assert!(!shown.worker.sharing.reclaim(), "there is no more to give");
    assert_eq!(resting.saves.list().saves[0].preview.as_ref().unwrap().population, before.population);

    resting.worker.set_resting(false);
    let after = resting.settled_status();
    assert_eq!(
        (after.generation, after.population, after.revision),
        (before.generation, before.population, before.revision)
    );
    resting.send(Command::BackToStart);
    resting.wait_until(|status| status.generation == 0 && status.population == start);
}

#[test]
fn a_world_leaves_the_card_at_rest_and_survives_the_loss_of_the_device() {
    let gpu = Gpu::private_for_tests(Default::default());
    let backends = on(&gpu, BackendChoice::Gpu).with_memory_limit(Some(24 << 20));
    let [mut large, mut small] = [4096, 64].map(|side| WorkerFixture::new(backends.clone(), soup(side)));
    small.send(Command::Seek(5.into()));
    let expected = [&mut large, &mut small].map(|fixture| fixture.settled_status().population);
    assert!(large.worker.sharing.holdings().on_card > 3 << 20);
    large.worker.set_resting(true);
    small.worker.set_resting(true);
    let started = Instant::now();
    while large.worker.sharing.holdings().on_card > 0 {
        assert!(started.elapsed() < TIMEOUT);
        std::thread::sleep(Duration::from_millis(20));
    }

    gpu.device.destroy();
    gpu.wait(gpu.submit([])).unwrap_err();
    for (fixture, population) in [&mut large, &mut small].into_iter().zip(expected) {
        fixture.worker.control(Control::Recover(Gpu::for_tests()));
        fixture.worker.set_resting(false);
        let status = fixture.settled_status();
        assert_eq!((status.population, status.backend.kind()), (population, "gpu"));
    }
}
