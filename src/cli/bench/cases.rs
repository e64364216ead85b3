//! What the benchmark times, and what each case is compared with.

use std::path::Path;
use std::time::Duration;

use super::{BenchCase, PreparedCase, census, golly, hashlife, legion, life};
use crate::cli::warn;
use crate::life::engine::{Algorithm, Backend, BackendChoice, Cpu, Fallback, Processor, Simd};
use crate::life::pattern::library;
use crate::life::world::{Cells, Rule, Size, Topology, World};
use crate::shared::text::{Language, Message, msg};

/// Day & Night uses most of the neighbour counts, and stays busy.
const OTHER_RULE: &str = "B3678/S34678";
/// A case's name, its rule, and the side of Golly's soup. That is smaller, and so kinder to its caches, where it
/// would take many minutes. The isotropic rule has each letter by the toss of a coin.
const FAMILIES: [(&str, &str, i64); 4] = [
    ("tlife", "tlife", 16384),
    ("isotropic", "B2cn3ajkqr4aceknqyz5cijry6aik7e8/S01e2ein3aceqy4ijnrtwz5aeknq6cen7c", 1024),
    ("brians-brain", "Brian's Brain", 256),
    ("star-wars", "Star Wars", 256),
];
const GOLLY: &str = "golly/4096";

struct CaseList {
    cases: Vec<BenchCase>,
    /// What every side is divided by.
    shrink: i64,
    sample_time: Duration,
}

pub fn all(quick: bool, data_dir: &Path) -> Result<Vec<BenchCase>, Message> {
    let (shrink, sample_time) =
        if quick { (32, Duration::from_millis(2)) } else { (1, Duration::from_millis(300)) };
    let mut list = CaseList { cases: Vec::new(), shrink, sample_time };
    let other = OTHER_RULE.parse()?;
    let patterns = growing_patterns(shrink as u64)?;
    if golly::is_installed() {
        list.add(GOLLY.to_owned(), &[], move || golly::soup(4096 / shrink, Rule::CONWAY));
        for (name, rule, side) in families() {
            list.add(format!("golly/{side}/{name}"), &[], move || golly::soup(side / shrink, rule));
        }
        for (name, cells, generations) in patterns.clone() {
            list.add(format!("golly/plane/{name}"), &[], move || golly::pattern(&cells, generations));
        }
    }

    let [all_threads, one_thread] = [None, Some(1)].map(|threads| cpu(threads, Simd::best()));
    let all_threads = all_threads?;
    list.back_end("cpu", &all_threads, other);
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
    for (name, cells, generations) in patterns {
        for (suffix, algorithm) in [("", None), ("/tiles", Some(Algorithm::Tiles))] {
            let (backend, cells) = (Backend { algorithm, ..one_thread.clone() }, cells.clone());
            list.add(format!("cpu/plane/{name}{suffix}"), &[&format!("golly/plane/{name}")], move || {
                life::pattern(&backend, Topology::PLANE, cells.clone(), generations)
            });
        }
    }
    for simd in Simd::available().into_iter().skip(1) {
        let (name, backend) = (format!("cpu/16384/{}", simd.name().to_lowercase()), cpu(None, simd)?);
        list.soup(name.clone(), &["cpu/16384"], &backend, list.torus(16384));
        list.soup(
            format!("{name}/other-rule"),
            &[&name],
            &backend,
            World { rule: other, ..list.torus(16384) },
        );
    }

    list.cases.extend(census::cases(&all_threads, shrink));
    list.cases.extend(hashlife::cases(&one_thread.name(), shrink as u32));

    match Fallback::new(BackendChoice::Gpu, None, None, Some(data_dir)) {
        Ok(mut fallback) => {
            fallback.take_notices().iter().for_each(warn);
            list.gpu(&fallback.processor().into(), other);
        }
        Err(cause) => warn(&msg!("bench-left-out", case = "gpu", cause = cause)),
    }
    list.cases.extend(legion::cases(shrink as u32));
    Ok(list.cases)
}

fn families() -> [(&'static str, Rule, i64); 4] {
    FAMILIES
        .map(|(name, rule, side)| (name, rule.parse().expect("the rules of the benchmark are valid"), side))
}

fn cpu(threads: Option<usize>, simd: Simd) -> Result<Backend, Message> {
    Ok(Processor::Cpu(Cpu::new(threads, simd)?).into())
}

/// Each with its name and the generations to run. The last two are there only where Golly is installed.
fn growing_patterns(shrink: u64) -> Result<Vec<(&'static str, Cells, u64)>, Message> {
    let mut patterns = vec![("acorn", life::cells(life::ACORN.as_bytes())?, 100_000 / shrink)];
    let gun = library::find("gosper-gun").map(|gun| gun.pattern(Language::English).cells);
    patterns.extend(
        gun.map(|gun| ("gun", gun.flattened().expect("the gun is small").into_owned(), 100_000 / shrink)),
    );
    for (name, file) in [("breeder", "breeder.lif"), ("spacefiller", "spacefiller.rle")] {
        if let Some(file) = golly::pattern_path(&format!("Life/Breeders/{file}")) {
            patterns.push((name, life::cells(&std::fs::read(file)?)?, 10_000 / shrink));
        }
    }
    Ok(patterns)
}

impl CaseList {
    fn gpu(&mut self, backend: &Backend, other: Rule) {
        let (single, world, time) = (backend.clone(), self.torus(8192), self.sample_time);
        self.add("gpu/8192/one-generation".to_owned(), &[], move || life::soup(&single, world, time, true));
        self.soup("gpu/8192".to_owned(), &["gpu/8192/one-generation", GOLLY], backend, world);
        self.back_end("gpu", backend, other);
        for (side, gpu) in
            [65536, 16384, 131072].into_iter().filter_map(|side| Some((side, backend.gpu()?.clone())))
        {
            let world = self.torus(side);
            self.add(format!("gpu/host/{side}"), &["gpu/host/65536"], move || life::host(&gpu, world));
        }
    }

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
        for (name, rule, side) in families() {
            let world = World { rule, ..self.torus(16384) };
            self.soup(format!("{plain}/{name}"), &[&plain, &format!("golly/{side}/{name}")], backend, world);
        }
        let square = self.torus(16384).topology.extent().size;
        let ragged = Size { width: 16001 / self.shrink, height: 15999 / self.shrink };
        let mut variant = |name: String, topology| {
            self.soup(name, &[&plain], backend, World { topology, rule: Rule::CONWAY })
        };
        variant(format!("{plain}/dead-edges"), Topology::with_dead_edges(square));
        variant(format!("{kind}/16001x15999"), Topology::torus(ragged));

        let (tiny, time) = (backend.clone(), self.sample_time);
        self.add(format!("{kind}/glider/50"), &[], move || life::glider(&tiny, time));
        let smaller = format!("{kind}/acorn/8192");
        for side in [8192, 65536] {
            let (backend, topology) = (backend.clone(), self.torus(side).topology);
            let generations = 5206 / self.shrink as u64;
            self.add(format!("{kind}/acorn/{side}"), &[&smaller], move || {
                life::pattern(&backend, topology, life::cells(life::ACORN.as_bytes())?, generations)
            });
        }
    }

    fn torus(&self, side: i64) -> World {
        let side = side / self.shrink;
        World { topology: Topology::torus(Size { width: side, height: side }), rule: Rule::CONWAY }
    }

    fn soup(&mut self, name: String, baselines: &[&str], backend: &Backend, world: World) {
        let (backend, time) = (backend.clone(), self.sample_time);
        self.add(name, baselines, move || life::soup(&backend, world, time, false));
    }

    fn add(
        &mut self,
        name: String,
        baselines: &[&str],
        prepare: impl Fn() -> Result<PreparedCase, Message> + 'static,
    ) {
        self.cases.push(BenchCase::new(name, baselines, prepare));
    }
}
