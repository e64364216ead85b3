//! The list of cases, and the baselines that each is compared with. A number in a name, as in `cpu/16384`, is the side
//! of the world in a full run or, after `legion/`, the number of soldiers. `--quick` shrinks the work but keeps the
//! names.

use std::path::Path;
use std::time::Duration;

use super::case::BenchCase;
use super::life::{self, SOUP_LIFETIME, Stepping};
use super::measurement::PreparedCase;
use super::{census, golly, hashlife, legion, scripts, search};
use crate::cli::warn;
use crate::life::engine::{Algorithm, Backend, BackendChoice, Cpu, Fallback, Processor, Simd};
use crate::life::pattern::library;
use crate::life::world::{Cells, Family, Rule, RuleTable, Size, Topology, World};
use crate::shared::text::{Language, Message, msg};

/// Day & Night, which uses most of the neighbour counts and stays active.
const OTHER_RULE: &str = "B3678/S34678";
/// By this generation a soup on the plane is ash and escaping gliders nearly everywhere.
const GENERATIONS_TO_ASH: u64 = 16_000;
/// By this generation the soup of an 8192 x 8192 torus has nothing left but still lifes and oscillators.
const GENERATIONS_TO_SETTLE: u64 = 60_000;
const GOLLY_BASELINE: &str = "golly/4096";
const SUPER_RULE: &str = "LifeSuper";
const GOLLY_SUPER_CASE: &str = "golly/256/super";

/// A rule that stands for a family other than birth/survival.
struct RuleFamily {
    name: &'static str,
    rule: &'static str,
    /// The side of Golly's soup. Where 16384 would take Golly many minutes it is smaller, which also suits
    /// Golly's caches better.
    golly_side: i64,
}

const FAMILIES: [RuleFamily; 4] = [
    RuleFamily { name: "tlife", rule: "tlife", golly_side: 16384 },
    // Each letter of this rule was chosen at random.
    RuleFamily {
        name: "isotropic",
        rule: "B2cn3ajkqr4aceknqyz5cijry6aik7e8/S01e2ein3aceqy4ijnrtwz5aeknq6cen7c",
        golly_side: 1024,
    },
    RuleFamily { name: "brians-brain", rule: "Brian's Brain", golly_side: 256 },
    RuleFamily { name: "star-wars", rule: "Star Wars", golly_side: 256 },
];

impl RuleFamily {
    fn rule(&self) -> Rule {
        valid_rule(self.rule)
    }

    fn golly_case(&self) -> String {
        format!("golly/{}/{}", self.golly_side, self.name)
    }
}

/// Larger than Life rules under which a soup stays busy: a name, the rule, and the generations that Golly is timed for.
/// They are in MCell's spelling, which every version of Golly reads.
const RANGE_RULES: [(&str, &str, u64); 4] = [
    ("moore-5", "R5,C0,M1,S20..62,B20..58,NM", 32),
    ("moore-50", "R50,C0,M1,S1000..5120,B1000..5080,NM", 32),
    ("von-neumann-10", "R10,C0,M1,S30..112,B30..108,NN", 4),
    ("circular-10", "R10,C0,M1,S50..177,B50..171,NC", 4),
];

/// A pattern that is timed on the plane.
#[derive(Clone)]
struct GrowingPattern {
    name: &'static str,
    cells: Cells,
    generations: u64,
}

struct CaseList {
    cases: Vec<BenchCase>,
    /// The divisor of the worlds' sides and the numbers of generations. It is 1 in a full run.
    shrink: i64,
    sample_time: Duration,
}

/// Lists every case that this machine can run, in the order of the report.
pub fn all(quick: bool, data_dir: &Path) -> Result<Vec<BenchCase>, Message> {
    let shrink = if quick { 32 } else { 1 };
    let sample_time = Duration::from_millis(if quick { 2 } else { 300 });
    let mut list = CaseList { cases: Vec::new(), shrink, sample_time };
    let other_rule: Rule = OTHER_RULE.parse()?;
    let patterns = growing_patterns(shrink as u64)?;
    if golly::is_installed() {
        list.add(GOLLY_BASELINE.to_owned(), &[], move || {
            golly::soup(4096 / shrink, &Rule::CONWAY, SOUP_LIFETIME)
        });
        for family in &FAMILIES {
            let side = family.golly_side / shrink;
            let rule = family.rule();
            list.add(family.golly_case(), &[], move || golly::soup(side, &rule, SOUP_LIFETIME));
        }
        for GrowingPattern { name, cells, generations } in patterns.clone() {
            list.add(format!("golly/plane/{name}"), &[], move || golly::pattern(&cells, generations));
        }
    }

    let super_rule: Rule = SUPER_RULE.parse()?;
    if golly::can_run(&super_rule) {
        list.add(GOLLY_SUPER_CASE.to_owned(), &[], move || {
            golly::dense_cells(&life::coloured_soup(256 / shrink), &super_rule, SOUP_LIFETIME)
        });
    }
    let all_threads = cpu(None, Simd::best())?;
    let one_thread = cpu(Some(1), Simd::best())?;
    list.add_common_cases("cpu", &all_threads, &other_rule);
    list.add_whole_soup("automatic", GOLLY_BASELINE, &all_threads, Rule::CONWAY);
    for family in &FAMILIES {
        list.add_whole_soup(family.name, &family.golly_case(), &all_threads, family.rule());
    }
    list.add_super("cpu", &one_thread)?;
    for (name, rule, generations) in RANGE_RULES {
        let world = list.torus(4096).with_rule(valid_rule(rule));
        let golly_case = format!("golly/range/{name}");
        if golly::is_installed() {
            let rule = world.rule.clone();
            list.add(golly_case.clone(), &[], move || golly::soup(4096 / shrink, &rule, generations));
        }
        let on_one_thread = format!("cpu/range/{name}/one-thread");
        list.add_soup(on_one_thread.clone(), &[&golly_case], &one_thread, &world);
        list.add_soup(format!("cpu/range/{name}"), &[&on_one_thread], &all_threads, &world);
    }
    for side in [1024, 16384, 65536] {
        for (suffix, rule) in [("", Rule::CONWAY), ("/other-rule", other_rule.clone())] {
            let name = format!("cpu/{side}{suffix}");
            list.add_soup(
                format!("{name}/one-thread"),
                &[&name],
                &one_thread,
                &list.torus(side).with_rule(rule),
            );
        }
    }
    for GrowingPattern { name, cells, generations } in patterns {
        for (suffix, algorithm) in [("", None), ("/tiles", Some(Algorithm::Tiles))] {
            let backend = Backend { algorithm, ..one_thread.clone() };
            let cells = cells.clone();
            list.add(format!("cpu/plane/{name}{suffix}"), &[&format!("golly/plane/{name}")], move || {
                life::pattern(&backend, Topology::PLANE, cells.clone(), generations)
            });
        }
    }
    for side in [4096, 8192] {
        list.add_soup_to_ash(&one_thread, side);
    }
    // The first set of vector instructions is the best, which the cases above have used.
    for simd in Simd::available().into_iter().skip(1) {
        let name = format!("cpu/16384/{}", simd.name().to_lowercase());
        let backend = cpu(None, simd)?;
        list.add_soup(name.clone(), &["cpu/16384"], &backend, &list.torus(16384));
        list.add_soup(
            format!("{name}/other-rule"),
            &[&name],
            &backend,
            &list.torus(16384).with_rule(other_rule.clone()),
        );
    }

    list.cases.extend(census::cases(&all_threads, shrink));
    list.cases.extend(scripts::cases(&all_threads.name(), shrink as u32));
    list.cases.extend(search::cpu_cases(&all_threads, shrink as u64));
    list.cases.extend(hashlife::cases(&one_thread.name(), all_threads.threads(), shrink as u32));

    match Fallback::new(BackendChoice::Gpu, None, None, Some(data_dir)) {
        Ok(mut fallback) => {
            fallback.take_notices().iter().for_each(warn);
            let backend = fallback.processor().into();
            list.add_gpu_cases(&backend, &other_rule);
            list.add_super("gpu", &backend)?;
            list.cases.push(search::gpu_case(&backend, shrink as u32));
        }
        Err(cause) => warn(&msg!("bench-left-out", case = "gpu", cause = cause)),
    }
    list.cases.extend(legion::cases(shrink as u32));
    Ok(list.cases)
}

fn valid_rule(text: &str) -> Rule {
    text.parse().expect("the rules of the benchmark are valid")
}

fn cpu(threads: Option<usize>, simd: Simd) -> Result<Backend, Message> {
    Ok(Processor::Cpu(Cpu::new(threads, simd)?).into())
}

/// The breeder and the spacefiller come with Golly, and are left out if it is not installed.
fn growing_patterns(shrink: u64) -> Result<Vec<GrowingPattern>, Message> {
    let acorn = life::cells(life::ACORN.as_bytes())?;
    let mut patterns = vec![GrowingPattern { name: "acorn", cells: acorn, generations: 100_000 / shrink }];
    if let Some(gun) = library::find("gosper-gun") {
        let cells = gun.pattern(Language::English).cells.flattened().expect("the gun is small").into_owned();
        patterns.push(GrowingPattern { name: "gun", cells, generations: 100_000 / shrink });
    }
    for (name, file) in [("breeder", "breeder.lif"), ("spacefiller", "spacefiller.rle")] {
        if let Some(file) = golly::pattern_path(&format!("Life/Breeders/{file}")) {
            let cells = life::cells(&std::fs::read(file)?)?;
            patterns.push(GrowingPattern { name, cells, generations: 10_000 / shrink });
        }
    }
    Ok(patterns)
}

impl CaseList {
    fn add_gpu_cases(&mut self, backend: &Backend, other_rule: &Rule) {
        let world = self.torus(8192);
        let sample_time = self.sample_time;
        let own_backend = backend.clone();
        let own_world = world.clone();
        self.add("gpu/8192/one-generation".to_owned(), &[], move || {
            life::soup(&own_backend, &own_world, sample_time, Stepping::OneGeneration)
        });
        self.add_soup("gpu/8192".to_owned(), &["gpu/8192/one-generation", GOLLY_BASELINE], backend, &world);
        let own_backend = backend.clone();
        let own_world = world.clone();
        self.add("gpu/8192/fresh-100".to_owned(), &[], move || life::fresh_soup(&own_backend, &own_world));
        let own_backend = backend.clone();
        self.add("gpu/8192/settled-million".to_owned(), &["gpu/8192/fresh-100"], move || {
            life::settled_soup(&own_backend, &world, GENERATIONS_TO_SETTLE)
        });
        self.add_common_cases("gpu", backend, other_rule);
        for family in &FAMILIES {
            let world = self.torus(16384).with_rule(family.rule());
            self.add_soup(
                format!("gpu/16384/{}", family.name),
                &["gpu/16384", &family.golly_case()],
                backend,
                &world,
            );
        }
        for (name, rule, _) in RANGE_RULES {
            let world = self.torus(4096).with_rule(valid_rule(rule));
            self.add_soup(format!("gpu/range/{name}"), &[&format!("golly/range/{name}")], backend, &world);
        }
        let Some(gpu) = backend.gpu() else { return };
        for side in [65536, 16384, 131072] {
            let gpu = gpu.clone();
            let world = self.torus(side);
            self.add(format!("gpu/host/{side}"), &["gpu/host/65536"], move || life::host(&gpu, &world));
        }
    }

    /// Adds a soup with every live state of Super, since one with fewer would get smaller logic.
    fn add_super(&mut self, kind: &str, backend: &Backend) -> Result<(), Message> {
        let backend = backend.clone();
        let world = self.torus(2048).with_rule(SUPER_RULE.parse::<Rule>()?);
        self.add(format!("{kind}/2048/super"), &[GOLLY_SUPER_CASE], move || {
            let cells = life::coloured_soup(world.topology.extent().size.width);
            life::dense_cells(&backend, &world, cells, SOUP_LIFETIME)
        });
        Ok(())
    }

    /// Some soups calm down early, so their whole life is timed, as it is for Golly.
    fn add_whole_soup(&mut self, name: &str, golly_case: &str, backend: &Backend, rule: Rule) {
        let backend = backend.clone();
        let world = self.torus(16384).with_rule(rule);
        self.add(format!("cpu/16384/{name}"), &["cpu/16384", golly_case], move || {
            life::whole_soup(&backend, &world, world.topology.extent().size, SOUP_LIFETIME)
        });
    }

    /// Adds a soup on the plane that runs until it is ash, and the same for Golly.
    fn add_soup_to_ash(&mut self, backend: &Backend, full_side: i64) {
        let side = full_side / self.shrink;
        let generations = GENERATIONS_TO_ASH / self.shrink as u64;
        let golly_case = format!("golly/ash/{full_side}");
        if golly::is_installed() {
            self.add(golly_case.clone(), &[], move || golly::soup(side, &Rule::CONWAY, generations));
        }
        let backend = backend.clone();
        let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
        self.add(format!("cpu/ash/{full_side}"), &[&golly_case], move || {
            life::whole_soup(&backend, &world, Size { width: side, height: side }, generations)
        });
    }

    /// Adds the cases that both back ends run. `kind` is "cpu" or "gpu".
    fn add_common_cases(&mut self, kind: &str, backend: &Backend, other_rule: &Rule) {
        let conway_case = format!("{kind}/16384");
        for side in [16384, 1024, 65536] {
            let name = format!("{kind}/{side}");
            self.add_soup(
                name.clone(),
                &[if side == 16384 { GOLLY_BASELINE } else { &conway_case }],
                backend,
                &self.torus(side),
            );
            self.add_soup(
                format!("{name}/other-rule"),
                &[&name],
                backend,
                &self.torus(side).with_rule(other_rule.clone()),
            );
        }
        let history = self.torus(16384).with_rule(RuleTable::CONWAY.in_family(Family::History));
        self.add_soup(format!("{conway_case}/history"), &[&conway_case], backend, &history);
        let wireworld = self.torus(16384).with_rule(valid_rule("WireWorld"));
        self.add_soup(format!("{conway_case}/wireworld"), &[&conway_case], backend, &wireworld);
        let square = self.torus(16384).topology.extent().size;
        let uneven = Size { width: 16001 / self.shrink, height: 15999 / self.shrink };
        let mut variant = |name: String, topology| {
            self.add_soup(name, &[&conway_case], backend, &World { topology, rule: Rule::CONWAY })
        };
        variant(format!("{conway_case}/dead-edges"), Topology::with_dead_edges(square));
        variant(format!("{kind}/16001x15999"), Topology::torus(uneven));

        let sample_time = self.sample_time;
        let own_backend = backend.clone();
        self.add(format!("{kind}/glider/50"), &[], move || life::glider(&own_backend, sample_time));
        let smaller = format!("{kind}/acorn/8192");
        for side in [8192, 65536] {
            let backend = backend.clone();
            let topology = self.torus(side).topology;
            // The acorn settles in generation 5206.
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

    fn add_soup(&mut self, name: String, baselines: &[&str], backend: &Backend, world: &World) {
        let backend = backend.clone();
        let world = world.clone();
        let sample_time = self.sample_time;
        self.add(name, baselines, move || life::soup(&backend, &world, sample_time, Stepping::FullSpeed));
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
