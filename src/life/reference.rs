//! Life one cell at a time, too plain to be wrong, and the inputs of property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Cells, Density, Edges, Rule, Size, Soup, Spot};

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    }
}

pub fn spots(size: Size) -> impl Iterator<Item = Spot> {
    (0..size.height).flat_map(move |row| (0..size.width).map(move |col| Spot { col, row }))
}

pub fn cells_from(size: Size, alive: impl Fn(Spot) -> bool) -> Cells {
    let mut cells = Cells::new(size);
    spots(size).filter(|spot| alive(*spot)).for_each(|spot| cells.add_run(spot, 1));
    cells
}

/// Cells from rows of `.` and `O`, separated by white space.
pub fn drawn(picture: &str) -> Cells {
    let rows: Vec<_> = picture.split_whitespace().map(str::as_bytes).collect();
    let size = Size { width: rows[0].len() as u32, height: rows.len() as u32 };
    cells_from(size, |spot| rows[spot.row as usize][spot.col as usize] == b'O')
}

pub fn soup_cells(size: Size, share: f64, seed: u64) -> Cells {
    Soup { density: Density::new(share), seed }.cells(size)
}

pub fn any_cells(longest_side: u32) -> impl Strategy<Value = Cells> {
    let share = prop::sample::select(vec![0.0, 0.001, 0.05, 0.4, 1.0]);
    (1..=longest_side, 1..=longest_side, share, any::<u64>())
        .prop_map(|(width, height, share, seed)| soup_cells(Size { width, height }, share, seed))
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![Just(Rule::CONWAY), (0u16..512, 0u16..512).prop_map(|(b, s)| Rule::from_masks(b, s))]
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Torus), Just(Edges::Dead)]
}

/// Steps as the engines promise to: it stops once nothing lives, unless the rule has B0.
/// Returns the cells and the generations that passed.
pub fn advance(cells: &Cells, edges: Edges, rule: Rule, generations: u64) -> (Cells, u64) {
    let (width, height) = (cells.size().width as usize, cells.size().height as usize);
    // A byte a cell, inside a frame of one cell.
    let pitch = width + 2;
    let index = |spot: Spot| (spot.row as usize + 1) * pitch + spot.col as usize + 1;
    let mut grid = vec![0u8; pitch * (height + 2)];
    spots(cells.size()).for_each(|spot| grid[index(spot)] = cells.get(spot).into());
    let outcome: [u8; 32] = std::array::from_fn(|key| rule.next(key >= 16, key as u32 % 16).into());
    let mut passed = 0;
    while passed < generations && (rule.has_b0() || grid.contains(&1)) {
        if edges == Edges::Torus {
            for row in grid.chunks_mut(pitch) {
                (row[0], row[width + 1]) = (row[width], row[1]);
            }
            grid.copy_within(height * pitch..(height + 1) * pitch, 0);
            grid.copy_within(pitch..2 * pitch, (height + 1) * pitch);
        }
        let mut next = vec![0; grid.len()];
        for row in 1..=height {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| &grid[row * pitch..][..pitch]);
            let around = above.windows(3).zip(here.windows(3)).zip(below.windows(3));
            for (cell, ((a, h), b)) in next[row * pitch + 1..].iter_mut().zip(around) {
                let neighbours =
                    [a[0], a[1], a[2], h[0], h[2], b[0], b[1], b[2]].into_iter().fold(0, u8::wrapping_add);
                *cell = outcome[usize::from(h[1] << 4 | neighbours) % 32];
            }
        }
        grid = next;
        passed += 1;
    }
    (cells_from(cells.size(), |spot| grid[index(spot)] == 1), passed)
}
