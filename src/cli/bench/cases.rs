//! What the benchmark times, and what each case is compared with.

use std::path::Path;
use std::time::Duration;

use super::{Case, Trial, golly, legion, life};
use crate::cli::warn;
use crate::engine::{Backend, BackendChoice, Cpu, Shape, Simd, Tuning};
use crate::life::{Edges, Rule, Size, World};
use crate::text::{Message, msg};

/// Day & Night uses most of the neighbour counts, and stays busy.
const OTHER_RULE: &str = "B3678/S34678";
const GOLLY: &str = "golly/4096";

struct List {
    cases: Vec<Case>,
    /// What every side is divided by.
    shrink: u32,
    sample_time: Duration,
}

pub fn all(quick: bool, data_dir: &Path) -> Result<Vec<Case>, Message> {
    let (shrink, sample_time) =
        if quick { (32, Duration::from_millis(2)) } else { (1, Duration::from_millis(300)) };
    let mut list = List { cases: Vec::new(), shrink, sample_time };
    let other = OTHER_RULE.parse()?;
    if golly::is_installed() {
        let side = 4096 / shrink;
        list.add(GOLLY.to_owned(), &[], move || golly::quick_life(side));
    }

    let [all_threads, one_thread] =
        [None, Some(1)].map(|threads| Cpu::new(threads, Simd::best()).map(Backend::Cpu));
    list.back_end("cpu", &all_threads?, other);
    let one_thread = one_thread?;
    for side in [1024, 16384, 65536] {
        for (suffix, rule) in [("", Rule::CONWAY), ("/other-rule", other)] {
            let name = format!("cpu/{side}{suffix}");
            list.soup(
                format!("{name}/one-thread"),
                &[&name],
                &one_thread,
                World { rule, ..list.torus(side) },
            );
        }
    }
    for simd in Simd::available().into_iter().skip(1) {
        let (name, backend) =
            (format!("cpu/16384/{}", simd.name().to_lowercase()), Backend::Cpu(Cpu::new(None, simd)?));
        list.soup(name.clone(), &["cpu/16384"], &backend, list.torus(16384));
        list.soup(
            format!("{name}/other-rule"),
            &[&name],
            &backend,
            World { rule: other, ..list.torus(16384) },
        );
    }

    match Backend::choose(BackendChoice::Gpu, None, None, Some(data_dir)) {
        Ok(ref backend @ Backend::Gpu(ref gpu, _)) => {
            let single = Backend::Gpu(gpu.clone(), Tuning::Fixed(Shape::Single));
            list.soup("gpu/8192/one-generation".to_owned(), &[], &single, list.torus(8192));
            list.soup("gpu/8192".to_owned(), &["gpu/8192/one-generation", GOLLY], backend, list.torus(8192));
            list.back_end("gpu", backend, other);
        }
        Ok(_) => {}
        Err(cause) => warn(&msg!("bench-left-out", case = "gpu", cause = cause)),
    }
    list.cases.extend(legion::cases(shrink));
    Ok(list.cases)
}

impl List {
    /// The cases that both back ends run.
    fn back_end(&mut self, kind: &str, backend: &Backend, other: Rule) {
        let plain = format!("{kind}/16384");
        for side in [16384, 1024, 65536] {
            let name = format!("{kind}/{side}");
            self.soup(name.clone(), &[if side == 16384 { GOLLY } else { &plain }], backend, self.torus(side));
            self.soup(
                format!("{name}/other-rule"),
                &[&name],
                backend,
                World { rule: other, ..self.torus(side) },
            );
        }
        self.soup(
            format!("{plain}/dead-edges"),
            &[&plain],
            backend,
            World { edges: Edges::Dead, ..self.torus(16384) },
        );
        let size = Size { width: 16001 / self.shrink, height: 15999 / self.shrink };
        self.soup(format!("{kind}/16001x15999"), &[&plain], backend, World { size, ..self.torus(16384) });

        let (tiny, time) = (backend.clone(), self.sample_time);
        self.add(format!("{kind}/glider/50"), &[], move || life::glider(&tiny, time));
        let smaller = format!("{kind}/acorn/8192");
        for side in [8192, 65536] {
            let (backend, world, generations) =
                (backend.clone(), self.torus(side), 5206 / u64::from(self.shrink));
            self.add(format!("{kind}/acorn/{side}"), &[&smaller], move || {
                life::acorn(&backend, world, generations)
            });
        }
    }

    fn torus(&self, side: u32) -> World {
        let side = side / self.shrink;
        World { size: Size { width: side, height: side }, edges: Edges::Torus, rule: Rule::CONWAY }
    }

    fn soup(&mut self, name: String, baselines: &[&str], backend: &Backend, world: World) {
        let (backend, time) = (backend.clone(), self.sample_time);
        self.add(name, baselines, move || life::soup(&backend, world, time));
    }

    fn add(
        &mut self,
        name: String,
        baselines: &[&str],
        prepare: impl Fn() -> Result<Trial, Message> + 'static,
    ) {
        let baselines = baselines.iter().map(|name| (*name).to_owned()).collect();
        self.cases.push(Case { name, baselines, prepare: Box::new(prepare) });
    }
}
