//! The public Rust items as another crate uses them. Whatever is here stays.

use std::collections::HashSet;
use std::fmt::Debug;
use std::io;

use lifefield::{BackendChoice, Edges, Error, Rule, Simulation, Size};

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
    assert!("plane".parse::<Edges>().is_err());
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
