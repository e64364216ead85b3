//! The public Rust items as another crate uses them. Everything that is used here must keep working.

use std::collections::HashSet;
use std::fmt::Debug;
use std::io;

use lifefield::{
    Algorithm, BackendChoice, Bounds, Edges, Error, Rule, Saves, Simulation, SimulationBuilder, Size,
};
use serde_json::json;

use crate::program::Sandbox;

fn is_a_plain_value<T: Copy + Debug + Eq + Send + Sync + 'static>(_: T) {}

#[test]
fn sizes_edges_and_rules_parse_and_print() {
    let size: Size = "40x30".parse().unwrap();
    assert_eq!((size.width(), size.height(), size.area()), (40u32, 30u32, 1200u64));
    assert_eq!((Size::new(40u64, 30u64), size.to_string()), (Ok(size), "40x30".into()));
    assert_eq!(format!("{size:?}"), "Size { width: 40, height: 30 }");
    assert_eq!((Edges::default(), "Dead".parse()), (Edges::Torus, Ok(Edges::Dead)));
    assert_eq!([Edges::Torus, Edges::Dead].map(|edges| edges.to_string()), ["torus", "dead"]);
    let rules = HashSet::from([Rule::CONWAY, Rule::default(), "23/3".parse().unwrap()]);
    assert!(rules.len() == 1 && matches!(Rule::default(), Rule::CONWAY));
    assert_eq!("HighLife".parse::<Rule>().unwrap().to_string(), "B36/S23");
    assert_eq!(BackendChoice::default(), BackendChoice::Auto);
    is_a_plain_value((size, Edges::Dead, Rule::CONWAY, BackendChoice::Gpu));
    let _: fn() -> std::process::ExitCode = lifefield::command_line;
}

#[test]
fn errors_name_their_cause_and_pass_through_io() {
    let error: Error = "B9/S23".parse::<Rule>().unwrap_err();
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.clone().into();
    assert!(boxed.to_string().contains("8 neighbours"));
    assert!(Size::new(0, 1).is_err() && "round".parse::<Edges>().is_err());
    assert_eq!(Error::from(io::Error::from(error.clone())), error);
    assert_eq!(io::Error::from(error.clone()).downcast::<Error>().unwrap(), error);
    assert!(Error::from(io::Error::from(io::ErrorKind::StorageFull)).to_string().contains("no room"));

    struct Failing(Error);
    impl io::Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0.clone().into())
        }
    }
    let refusal = Simulation::read(Failing(error.clone()), BackendChoice::Cpu).err().unwrap();
    assert_eq!(refusal.to_string(), format!("pattern: {error}"));
}

#[test]
fn a_file_and_a_soup_make_worlds() {
    let file = &b"x = 8, y = 3, rule = B3/S23:T2056,2051\n6bo$2o$bo3b3o!"[..];
    let mut diehard = Simulation::read(file, BackendChoice::Cpu).unwrap();
    assert_eq!((diehard.advance(500), diehard.generation()), (Ok(130), 130));
    diehard.fill_with_soup(1.0, 0).unwrap();
    diehard.set(3, 3, false).unwrap();
    assert_eq!(diehard.population(), diehard.size().area() - 1);
    assert_eq!((diehard.is_alive(u32::MAX, 0), diehard.is_alive(0, 0)), (Ok(false), Ok(true)));
}

#[test]
fn a_pattern_that_names_no_world_is_on_the_plane() {
    let mut life = Simulation::read(&b"bo$2bo$3o!"[..], BackendChoice::Cpu).unwrap();
    assert_eq!((Ok(life.size()), life.advance(100_000)), (Size::new(1 << 31, 1 << 31), Ok(100_000)));
    life.fill_with_soup(1.0, 0).unwrap();
    assert_eq!((life.population(), life.is_alive(1 << 30, 1 << 30)), (1024 * 1024, Ok(true)));
}

#[test]
fn vast_and_endless_worlds_cost_only_their_cells() {
    let size = Size::new(1 << 31, 1 << 31).unwrap();
    let mut vast = Simulation::new(size, Edges::Torus, Rule::CONWAY, BackendChoice::Cpu).unwrap();
    [size.width() - 1, 0, 1].into_iter().try_for_each(|x| vast.set(x, 0, true)).unwrap();
    assert!(vast.fill_with_soup(0.5, 0).unwrap_err().to_string().contains("memory"));
    assert_eq!((vast.advance(u64::MAX), vast.is_alive(0, size.height() - 1)), (Ok(u64::MAX), Ok(true)));

    let file = &b"x = 3, y = 1, rule = B3/S23:T0,7\n3o!"[..];
    let mut endless = Simulation::read(file, BackendChoice::Cpu).unwrap();
    assert_eq!((Ok(endless.size()), endless.is_alive(1 << 30, 3)), (Size::new(1 << 31, 7), Ok(true)));
}

#[test]
fn a_simulation_keeps_its_edges_and_moves_between_threads() {
    for (edges, population) in [(Edges::Torus, 3), (Edges::Dead, 2)] {
        let size = Size::new(9, 9).unwrap();
        let mut life = Simulation::new(size, edges, Rule::CONWAY, BackendChoice::Cpu).unwrap();
        (3..6).try_for_each(|x| life.set(x, 0, true)).unwrap();
        let stepped = std::thread::spawn(move || life.advance(1).map(|_| (life.size(), life.population())));
        assert_eq!(stepped.join().unwrap(), Ok((size, population)));
    }
}

#[test]
fn what_a_file_had_besides_its_pattern_is_told() {
    let read = |text: &'static str| Simulation::read(text.as_bytes(), BackendChoice::Cpu).unwrap();
    assert!(read("!Name: Blinker\nOOO\n").notices().is_empty());
    let joined = read("!Name: Blinker\nOOO\n!Name: Block\nOO\nOO\n");
    assert_eq!(joined.population(), 3);
    assert!(matches!(joined.notices(), [notice] if notice.contains("more than one pattern")));
}

fn on_cpu() -> SimulationBuilder {
    Simulation::builder().backend(BackendChoice::Cpu)
}

/// Returns the fields of `lifefield run --json` that describe the cells.
fn described(life: &mut Simulation) -> serde_json::Value {
    let Bounds { x, y, width, height } = life.bounds().unwrap().unwrap();
    json!({
        "generation": life.generation(),
        "population": life.population(),
        "occupied": life.occupied(),
        "rule": life.rule().to_string(),
        "edges": life.edges().to_string(),
        "bounds": {"x": x, "y": y, "width": width, "height": height},
        "checksum": format!("{:016x}", life.checksum().unwrap()),
    })
}

#[track_caller]
fn assert_equals_run(life: &mut Simulation, report: &serde_json::Value) {
    for (field, value) in described(life).as_object().unwrap() {
        assert_eq!(value, &report[field], "{field} of {report}");
    }
}

#[test]
fn the_builder_makes_the_worlds_that_the_options_of_run_make() {
    let sandbox = Sandbox::new();
    let size = Size::new(48, 48).unwrap();
    let soup = || on_cpu().size(size).soup(0.4, 7);
    let mut cases = vec![
        (
            "acorn --at -5,9 --threads 1".to_owned(),
            on_cpu().at(-5, 9).threads(1.try_into().unwrap()).open("acorn"),
        ),
        (
            "xq4_153 --rule B36/S23:K40*,30".into(),
            on_cpu().rule_text("B36/S23:K40*,30").unwrap().open("xq4_153"),
        ),
        (
            "--size 48x48 --soup 0.4 --seed 7 --rule 345/2/4".into(),
            soup().rule("345/2/4".parse().unwrap()).build(),
        ),
    ];
    for edges in [Edges::Torus, Edges::Dead, Edges::Plane, Edges::Klein, Edges::Cross, Edges::Sphere] {
        assert_eq!(edges.to_string().parse(), Ok(edges));
        cases
            .push((format!("--size 48x48 --soup 0.4 --seed 7 --edges {edges}"), soup().edges(edges).build()));
    }
    for (options, life) in cases {
        let mut life = life.unwrap();
        life.advance(50).unwrap();
        assert_equals_run(&mut life, &sandbox.json(&format!("run {options} --generations 50 --backend cpu")));
    }
}

#[test]
fn options_that_run_refuses_are_refused_with_a_readable_cause() {
    for density in [35.0, -0.1, f64::NAN] {
        let error = on_cpu().soup(density, 0).build().unwrap_err();
        assert!(format!("{error:?}").contains(&error.to_string()), "{error:?}");
        assert_eq!(on_cpu().soup(density, 0).open("acorn").unwrap_err(), error);
        assert_eq!(on_cpu().build().unwrap().fill_with_soup(density, 0), Err(error));
    }
    assert!(on_cpu().at(1, 2).build().unwrap_err().to_string().contains("needs a pattern"));
}

#[test]
fn hashlife_passes_sixty_four_bits_and_refuses_dead_edges() {
    let hashlife = || on_cpu().algorithm(Algorithm::HashLife);
    let mut pulsar = hashlife().open("pulsar").unwrap();
    assert_eq!(pulsar.advance_by(&"2^100".parse().unwrap()), "2^100".parse());
    assert_eq!(pulsar.exact_generation().to_string(), (1u128 << 100).to_string());
    // 2^100 is one more than a multiple of the period, and the pulsar has 56 cells in that phase.
    assert_eq!((pulsar.generation(), pulsar.exact_population().to_u64()), (u64::MAX, Some(56)));
    let refusal = hashlife().size(Size::new(64, 64).unwrap()).edges(Edges::Dead).build().err().unwrap();
    assert!(refusal.to_string().contains("plane"), "{refusal}");
}

#[test]
fn a_memory_limit_stops_a_growing_world_and_leaves_it_intact() {
    let options = || on_cpu().algorithm(Algorithm::Tiles).rule("B1/S012345678".parse().unwrap());
    let mut limited = options().memory_limit(200 << 10).read(&b"o!"[..]).unwrap();
    assert!(limited.advance(100_000).is_err());
    let mut free = options().read(&b"o!"[..]).unwrap();
    free.advance(limited.generation()).unwrap();
    assert!(limited.generation() > 100 && limited.checksum() == free.checksum());
}

#[test]
fn cells_have_states_and_signed_coordinates() {
    let brain: Rule = "Brian's Brain".parse().unwrap();
    let mut life = on_cpu().edges(Edges::Plane).rule(brain).build().unwrap();
    life.set_state_at(-1 << 40, 5, 1).unwrap();
    assert_eq!(life.bounds(), Ok(Some(Bounds { x: -1 << 40, y: 5, width: 1, height: 1 })));
    life.advance(1).unwrap();
    assert_eq!((life.state_at(-1 << 40, 5), life.state_at(i64::MIN, i64::MIN)), (Ok(2), Ok(0)));
    assert!(
        brain.states() == 3 && life.set_state_at(0, 0, 3).unwrap_err().to_string().contains("no state 3")
    );
    life.set_state_at(0, 0, 2).unwrap();
    life.set_state_at(-1 << 40, 5, 0).unwrap();
    assert_eq!((life.population(), life.state_at(0, 0)), (1, Ok(2)));
    assert_eq!(life.census().unwrap().active_cells, 1);
}

#[test]
fn under_history_only_the_odd_states_are_alive() {
    let file = &b"x = 4, y = 1, rule = LifeHistory:P4,1\nABCF!"[..];
    let mut life = Simulation::read(file, BackendChoice::Cpu).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| life.is_alive(x, 0).unwrap()), [true, false, true, false]);
    assert_eq!((life.population(), life.occupied(), life.rule().states()), (2, 4, 7));
    assert!(life.set_state_at(0, 0, 7).unwrap_err().to_string().contains("no state 7"));
    life.set_state_at(1, 0, 5).unwrap();
    assert_eq!(life.advance(9), Ok(9));
    assert_eq!([0, 1, 2, 3].map(|x| life.state_at(x, 0).unwrap()), [2, 4, 4, 6]);
    assert_eq!((life.population(), life.exact_occupied().to_u64()), (0, Some(4)));
}

#[test]
fn settling_and_the_census_agree_with_run() {
    let sandbox = Sandbox::new();
    let torus = on_cpu().size(Size::new(16, 16).unwrap());
    for (options, life) in
        [("r-pentomino", on_cpu().open("r-pentomino")), ("glider --size 16x16", torus.open("glider"))]
    {
        let mut life = life.unwrap();
        let settled = life.settle(None).unwrap().unwrap();
        let report = sandbox.json(&format!("run {options} --until-stable --census --backend cpu"));
        assert_equals_run(&mut life, &report);
        assert_eq!(
            json!([settled.generation.to_u64(), settled.period, settled.object_period]),
            json!([report["stable_at"], report["period"], report["object_period"]])
        );
        let census = life.census().unwrap();
        let rows = census.objects.iter().map(|object| {
            let (x, y) = object.at;
            json!({"apgcode": object.apgcode, "name": object.name, "count": object.count, "at": {"x": x, "y": y}})
        });
        assert_eq!(json!(rows.collect::<Vec<_>>()), report["census"]);
        assert_eq!((census.active_cells, census.unidentified_cells), (0, 0));
    }
    let mut gun = on_cpu().open("gosper-gun").unwrap();
    assert_eq!((gun.settle(Some(300)), gun.generation()), (Ok(None), 300));
}

#[test]
fn files_and_saves_pass_between_the_library_and_the_program() {
    let sandbox = Sandbox::new();
    let saves = Saves::in_folder(sandbox.path("data"));
    assert_eq!(saves.names(), Ok(Vec::new()));
    sandbox.succeeds("run acorn --rule B36/S23 --generations 10 --save first --backend cpu");
    let mut life = on_cpu().load(&saves, "first").unwrap();
    life.advance(5).unwrap();
    life.save(&saves, "second").unwrap();
    assert_eq!(life.write(sandbox.path("out.rle")), Ok(Vec::new()));
    for source in ["--load second", "out.rle"] {
        assert_equals_run(&mut life, &sandbox.json(&format!("run {source} --generations 0 --backend cpu")));
    }
    assert!(matches!(&life.write(sandbox.path("out.lif")).unwrap()[..], [loss] if loss.contains("B36/S23")));
    assert!(life.write(sandbox.path("out.doc")).is_err() && life.save(&saves, " ").is_err());

    // The starting pattern of a save is kept until the cells are edited.
    sandbox.succeeds("saves export second start.rle --start");
    assert_eq!(on_cpu().open(sandbox.path("start.rle")).unwrap().population(), 7);
    life.set_state_at(99, 99, 1).unwrap();
    life.save(&saves, "second").unwrap();
    sandbox.fails("saves export second start.rle --start", 1);

    saves.delete("first").unwrap();
    saves.rename("second", "third").unwrap();
    assert_eq!(saves.names(), Ok(vec!["third".to_owned()]));
    assert!(on_cpu().load(&saves, "first").is_err());
}
