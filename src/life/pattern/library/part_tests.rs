//! Feeds each part its input, and checks that it does what the library says and then recovers.

use std::collections::BTreeSet;

use super::*;
use crate::life::engine::{Engine, PasteMode};
use crate::life::world::reference::{drawn, positions};
use crate::life::world::{CellPos, Orientation, Rect, Rule, World};

/// The generations after the last input by which every part has recovered, and its gliders are well clear of it.
const TIME_TO_CLEAR: u32 = 360;

/// Live cells as `[column, row]`.
type CellSet = BTreeSet<[i64; 2]>;

fn cell_set(cells: &Cells) -> CellSet {
    let rows =
        cells.blocks().flat_map(|(at, block)| (0..).zip(block).map(move |(row, word)| (at, row, *word)));
    let live = rows.filter(|(_, _, word)| *word != 0).flat_map(|(at, row, word)| {
        (0..64).filter(move |col| word >> col & 1 == 1).map(move |col| at.top_left().moved(col, row))
    });
    live.map(|pos| [pos.col, pos.row]).collect()
}

struct Bench(Engine);

impl Bench {
    fn with(cells: &Cells) -> Self {
        let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule: Rule::CONWAY }).unwrap();
        engine.paste(cells, 0, 0, PasteMode::Or).unwrap();
        Self(engine)
    }

    fn cells_after(&mut self, generations: u32) -> CellSet {
        self.0.advance(generations.into()).unwrap();
        cell_set(
            &self.0.read(Topology::PLANE.extent().centred(CellPos::ORIGIN.rect().grown(512).size)).unwrap(),
        )
    }

    /// Removes the one Herschel that stands alone anywhere but in `input`.
    fn take_herschel(&mut self, input: Option<Rect>) {
        let area = CellPos::ORIGIN.rect().grown(128);
        let now = self.0.read(area).unwrap();
        let herschel = drawn("O.. O.O OOO ..O");
        let mut found = Vec::new();
        for turn in 0..8 {
            let shape = herschel.oriented(Orientation {
                transposed: turn & 4 > 0,
                flips_cols: turn & 2 > 0,
                flips_rows: turn & 1 > 0,
            });
            let first = positions(shape.size()).find(|pos| shape.get(*pos)).unwrap();
            for [col, row] in cell_set(&now) {
                let rect = shape.rect().moved(col - first.col, row - first.row);
                let is_herschel = positions(shape.size())
                    .all(|pos| shape.get(pos) == now.get(pos.moved(rect.col, rect.row)));
                if is_herschel && Some(rect.moved(area.col, area.row)) != input {
                    found.push((shape.clone(), rect.moved(area.col, area.row)));
                }
            }
        }
        let [(shape, rect)] = &found[..] else { panic!("{} Herschels", found.len()) };
        self.0.paste(shape, rect.col, rect.row, PasteMode::Xor).unwrap();
    }
}

/// Returns how the middle of `later` lies from that of `earlier`. Both have equally many cells.
fn movement(earlier: &CellSet, later: &CellSet) -> [i64; 2] {
    let sum = |cells: &CellSet, axis: usize| cells.iter().map(|cell| cell[axis]).sum::<i64>();
    [0, 1].map(|axis| (sum(later, axis) - sum(earlier, axis)) / earlier.len() as i64)
}

/// Gives a part its input `count` times, `interval` generations apart, and takes away any Herschel that is due `delay`
/// after each. Checks that the part recovers. Returns the other cells that are left, and those four periods later.
fn feed(entry: &LibraryEntry, period: u32, count: u32, interval: u32, delay: Option<u32>) -> [CellSet; 2] {
    let part = entry.cells_in_place(&entry.rle);
    let input = entry.cells_in_place(entry.input.as_ref().unwrap());
    let mut alone = Bench::with(&part);
    let at_rest = alone.cells_after(0);
    assert_eq!((1..=period).find(|_| alone.cells_after(1) == at_rest), Some(period), "{}", entry.id);

    let mut bench = Bench::with(&part);
    let inputs = (0..count).map(|index| index * interval);
    let outputs: Vec<_> = inputs.clone().filter_map(|time| Some(time + delay?)).collect();
    let times: BTreeSet<_> = inputs.clone().chain(outputs.iter().copied()).collect();
    for time in times {
        bench.0.advance_to(&u64::from(time).into()).unwrap();
        if outputs.contains(&time) {
            bench.take_herschel(input.bounds());
        }
        if inputs.clone().any(|due| due == time) {
            bench.0.paste(&input, 0, 0, PasteMode::Or).unwrap();
        }
    }
    let end = (count * interval + TIME_TO_CLEAR).next_multiple_of(period);
    bench.0.advance_to(&u64::from(end).into()).unwrap();
    [0, 4 * period].map(|generations| {
        let cells = bench.cells_after(generations);
        assert!(at_rest.is_subset(&cells), "{} has not recovered", entry.id);
        &cells - &at_rest
    })
}

/// Counts the gliders that a still part has left. Every cell must have moved diagonally by one in four generations.
fn gliders_in([earlier, later]: [CellSet; 2]) -> u32 {
    let has_moved = |[col, row]: &[i64; 2]| {
        [[1, 1], [1, -1], [-1, 1], [-1, -1]]
            .iter()
            .any(|[cols, rows]| later.contains(&[col + cols, row + rows]))
    };
    assert!(earlier != later || earlier.is_empty());
    assert!(earlier.len() == later.len() && earlier.len() % 5 == 0 && earlier.iter().all(has_moved));
    earlier.len() as u32 / 5
}

#[test]
fn each_part_does_its_work_at_its_repeat_time_and_recovers() {
    let parts: Vec<_> = entries().iter().filter(|entry| entry.has_input()).collect();
    assert!(parts.len() >= 30);
    for entry in parts {
        let id = &entry.id;
        match entry.behaviour {
            Behaviour::Reflector { angle, period, repeat_time, inputs } => {
                let mut input = Bench::with(&entry.cells_in_place(entry.input.as_ref().unwrap()));
                let [cols_in, rows_in] = movement(&input.cells_after(0), &input.cells_after(4));
                let [earlier, later] = feed(entry, period, 2 * inputs, repeat_time, None);
                assert_eq!([earlier.len(), later.len()], [10, 10], "{id}");
                let [cols, rows] = movement(&earlier, &later);
                let distance = i64::from(period);
                assert_eq!([cols.abs(), rows.abs()], [distance; 2], "{id}");
                let expected = if angle == 90 { 0 } else { -2 * distance };
                assert_eq!(cols * cols_in + rows * rows_in, expected, "{id}");
            }
            Behaviour::Conduit { delay, repeat_time, gliders } => {
                assert_eq!(gliders_in(feed(entry, 1, 2, repeat_time, Some(delay))), 2 * gliders, "{id}");
            }
            Behaviour::Converter { gliders } => {
                assert_eq!(gliders_in(feed(entry, 1, 1, 0, None)), gliders, "{id}");
            }
            Behaviour::Eater { inputs } => {
                assert_eq!(gliders_in(feed(entry, 1, inputs, 60, None)), 0, "{id}");
            }
            _ => panic!("{id} is no part"),
        }
    }
}

#[test]
fn a_part_can_be_had_with_its_input_and_without() {
    let snark = find("snark").unwrap();
    let population = |pattern: Pattern| pattern.cells.population();
    assert_eq!(population(snark.pattern_without_input(Language::English)), 49);
    assert_eq!(population(snark.pattern(Language::English)), 54);
}
