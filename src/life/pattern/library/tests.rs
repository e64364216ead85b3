//! Checks that each entry behaves as the library says, in the world that it opens in.

use super::*;
use crate::life::engine::{Backend, Engine, PasteMode};
use crate::life::pattern::Overrides;
use crate::life::world::{Cells, Rect, Topology};

/// An engine that is running one entry.
struct Trial(Engine);

impl Trial {
    fn of(entry: &'static LibraryEntry, backend: &Backend) -> Self {
        let pattern = entry.pattern(Language::English);
        let placed = pattern.place(&Overrides::default()).unwrap();
        assert_eq!(placed.world.topology == Topology::PLANE, !entry.is_world());
        let mut engine = Engine::new(&placed.world, backend).unwrap();
        engine.paste_content(&pattern.cells, placed.rect.col, placed.rect.row, PasteMode::Or).unwrap();
        Self(engine)
    }

    fn population_after(&mut self, generations: u32) -> u64 {
        self.0.advance(generations.into()).unwrap();
        self.0.population().saturating_u64()
    }

    fn world_after(&mut self, generations: u32) -> Cells {
        self.population_after(generations);
        self.0.read(self.0.world().topology.extent()).unwrap()
    }

    fn shape_after(&mut self, generations: u32) -> (Rect, Cells) {
        self.population_after(generations);
        let bounds = self.0.bounds().unwrap().unwrap();
        (bounds, self.0.read(bounds).unwrap())
    }

    /// Whether the shape first recurs after exactly `period` generations, moved by this many columns and
    /// rows.
    fn recurs(&mut self, period: u32, [right, down]: [i32; 2]) -> bool {
        let (bounds, cells) = self.shape_after(0);
        let moved = (bounds.moved(right.into(), down.into()), cells);
        (1..=period).find(|_| self.shape_after(1) == moved) == Some(period)
    }

    fn behaves(&mut self, behaviour: Behaviour) -> bool {
        let (bounds, cells) = self.shape_after(0);
        match behaviour {
            Behaviour::Still => self.recurs(1, [0, 0]),
            Behaviour::Oscillator { period } => self.recurs(period, [0, 0]),
            Behaviour::Ship { period, shift } => self.recurs(period, shift),
            Behaviour::Gun { period, gliders } => {
                // Once its stream has left its area, the gun has all its first cells again. The area first repeats after
                // exactly a period, in which it makes its gliders of 5 cells each.
                let population = self.population_after(8 * period);
                let running = self.0.read(bounds).unwrap();
                let mut with_first_cells = running.clone();
                with_first_cells.overlay(&cells, 0, 0);
                let is_back = |_: &u32| {
                    self.population_after(1);
                    self.0.read(bounds).unwrap() == running
                };
                with_first_cells == running
                    && (1..=period).find(is_back) == Some(period)
                    && self.population_after(0) == population + 5 * u64::from(gliders)
            }
            Behaviour::Reflector { .. }
            | Behaviour::Conduit { .. }
            | Behaviour::Converter { .. }
            | Behaviour::Eater { .. } => unreachable!("`part_tests` runs the parts"),
            Behaviour::Puffer { period, shift } => {
                // The coordinate of the front along each axis that the puffer moves on.
                let front = |rect: Rect| {
                    let ends = [[rect.col, 0, rect.right()], [rect.row, 0, rect.bottom()]];
                    [0, 1].map(|axis| ends[axis][(shift[axis].signum() + 1) as usize])
                };
                // After 600 generations of settling, 9 more periods must move the front and leave debris.
                let early = self.shape_after(600);
                let late = self.shape_after(9 * period);
                let expected = early.0.moved(9 * i64::from(shift[0]), 9 * i64::from(shift[1]));
                front(late.0) == front(expected) && late.1.population() > early.1.population()
            }
            Behaviour::Methuselah { lifespan, population } => {
                // Once only ash and gliders are left, the union of a generation with the one 12 later has a
                // steady population.
                self.population_after(lifespan - 2);
                // `worlds[i]` is generation `lifespan - 1 + i`. The population must be steady from index 1, but not
                // from 0.
                let worlds: Vec<_> = (0..26).map(|_| self.world_after(1)).collect();
                let union = |index: usize| {
                    let mut both = worlds[index].clone();
                    both.overlay(&worlds[index + 12], 0, 0);
                    both.population()
                };
                worlds[1].population() == population && union(1) == union(13) && union(0) != union(12)
            }
            Behaviour::Mortal { lifespan } => {
                self.population_after(lifespan - 1) > 0 && self.population_after(1) == 0
            }
            Behaviour::Replicator { period, copies } => {
                let (all, later) = self.shape_after(period);
                let corners =
                    (0..all.size.height).flat_map(|row| (0..all.size.width).map(move |col| (col, row)));
                let found = corners
                    .filter(|&(col, row)| later.cropped(Rect { col, row, size: bounds.size }) == cells);
                found.count() as u64 == copies && later.population() == copies * cells.population()
            }
        }
    }
}

#[test]
fn each_entry_has_its_stated_period_speed_or_lifespan() {
    let backend = Backend::one_core().unwrap();
    let patterns = entries().iter().filter(|entry| !entry.has_input());
    let wrong = patterns.filter(|entry| !Trial::of(entry, &backend).behaves(entry.behaviour));
    assert_eq!(wrong.map(|entry| entry.id.as_str()).collect::<Vec<_>>(), [""; 0]);
    assert!(entries().len() >= 40);
}

#[test]
fn each_entry_is_described_and_found_by_each_of_its_names() {
    for entry in entries() {
        assert_ne!(entry.description().to_string(), entry.locale_keys[1]);
        for name in Language::ALL.map(|language| entry.name().text(language)).iter().chain([&entry.id]) {
            assert_eq!(find(name).map(|found| &found.id), Some(&entry.id), "{name}");
        }
    }
    assert_eq!(find("Gosper_Glider_Gun").unwrap().id, "gosper-gun");
    assert!(find("./glider").is_none() && find("").is_none());
}

#[test]
fn a_search_covers_all_the_displayed_text() {
    let found = |query, language| -> Vec<_> {
        entries()
            .iter()
            .filter(|entry| entry.matches(query, language))
            .map(|entry| entry.id.as_str())
            .collect()
    };
    assert_eq!(found("2c/7", Language::English), ["weekender"]);
    assert_eq!(found("GOSPER kanonen 1971", Language::German), ["new-gun"]);
    assert_eq!(found("脉冲", Language::Chinese), ["pulsar"]);
    assert!(found("snark", Language::English).contains(&"snark"));
    assert_eq!(found("reflector 180", Language::English), ["boojum", "rectifier"]);
    assert_eq!(found(" ", Language::English).len(), entries().len());
}
