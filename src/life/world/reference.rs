//! Test support: a simple reference implementation that steps one cell at a time, and inputs for property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{
    CellPos, Cells, Density, Edges, Family, Join, Neighbourhood, Rule, RuleTable, Seam, Size, Soup, Topology,
    World, planes_of,
};

/// Returns a proptest configuration that generates the same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    }
}

/// Iterates over the positions of a rectangle that starts at (0, 0), row by row.
pub fn positions(size: Size) -> impl Iterator<Item = CellPos> {
    (0..size.height).flat_map(move |row| (0..size.width).map(move |col| CellPos { col, row }))
}

pub fn cells_from(size: Size, alive: impl Fn(CellPos) -> bool) -> Cells {
    let mut cells = Cells::new(size);
    positions(size).filter(|pos| alive(*pos)).for_each(|pos| cells.add_run(pos, 1));
    cells
}

pub fn cells_with_states(size: Size, state: impl Fn(CellPos) -> u8) -> Cells {
    let mut cells = Cells::new(size);
    positions(size).for_each(|pos| put(&mut cells, pos, state(pos)));
    cells
}

/// Sets the state of a cell, which must be dead.
pub fn put(cells: &mut Cells, pos: CellPos, state: u8) {
    planes_of(state).for_each(|plane| cells.plane_mut(plane).add_run(pos, 1));
}

/// Returns a soup in which about a third of the cells are alive, and a quarter have a random one of the `states`.
pub fn state_soup(size: Size, states: u16, seed: u64) -> Cells {
    cells_with_states(size, |pos| match hash(seed, (pos.row << 32 | pos.col) as u64) {
        drawn if drawn % 4 == 0 => (drawn / 4 % u64::from(states)) as u8,
        drawn => u8::from(drawn / 4 % 5 < 2),
    })
}

fn hash(seed: u64, index: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed)
}

/// Parses cells from rows of `.`, `O` and the digits of further states, separated by white space.
pub fn drawn(picture: &str) -> Cells {
    let rows: Vec<_> = picture.split_whitespace().map(str::as_bytes).collect();
    let size = Size { width: rows[0].len() as i64, height: rows.len() as i64 };
    cells_with_states(size, |pos| match rows[pos.row as usize][pos.col as usize] {
        b'O' => 1,
        digit @ b'2'..=b'9' => digit - b'0',
        _ => 0,
    })
}

pub fn soup_cells(size: Size, density: f64, seed: u64) -> Cells {
    Soup { density: Density::new(density), seed }.cells(size)
}

pub fn any_cells(longest_side: i64) -> impl Strategy<Value = Cells> {
    let density = prop::sample::select(vec![0.0, 0.001, 0.05, 0.4, 1.0]);
    (1..=longest_side, 1..=longest_side, density, any::<u64>())
        .prop_map(|(width, height, density, seed)| soup_cells(Size { width, height }, density, seed))
}

/// Generates Conway's rule, or any other birth/survival rule.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        Just(Rule::CONWAY),
        (0u16..512, 0u16..512).prop_map(|(b, s)| RuleTable::from_masks(b, s).into())
    ]
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// Returns a rule file under which no cell changes, with further `sections` such as `@COLORS` from its line 6 on.
pub fn still_rule(states: u16, neighbourhood: &str, sections: &str) -> Rule {
    let table = format!("n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:none");
    super::RuleFile::parse(&format!("@RULE Still\n@TABLE\n{table}\n{sections}")).unwrap().into()
}

/// Returns a block of icons whose pixels are `.` for black, `W` for white, or `x` for the colour `third`. `pixel` gets the
/// icon's index, the column and the row.
pub fn xpm(side: usize, count: usize, third: &str, pixel: impl Fn(usize, usize, usize) -> char) -> String {
    let row = |row: usize| (0..side).map(|col| pixel(row / side, col, row % side)).collect::<String>();
    let rows: String = (0..side * count).map(|index| format!("\"{}\"\n", row(index))).collect();
    format!("XPM\n\"{side} {} 3 1\"\n\". c #000000\"\n\"W c #FFFFFF\"\n\"x c {third}\"\n{rows}", side * count)
}

pub fn table(text: &str) -> RuleTable {
    text.parse().unwrap()
}

pub fn any_states() -> impl Strategy<Value = u16> {
    prop_oneof![2u16..7, 2u16..=256, Just(256)]
}

/// Generates totalistic, isotropic and arbitrary rules, in any neighbourhood.
pub fn any_two_state_rule() -> impl Strategy<Value = Rule> {
    let neighbourhoods = [&Neighbourhood::ALL[..], &[Neighbourhood::Moore; 2]].concat();
    (prop::sample::select(neighbourhoods), 0..3, any::<u64>()).prop_map(|(neighbourhood, kind, seed)| {
        let lives = |alive: bool, key: u64| hash(seed, 2 * key + u64::from(alive)) % 5 < 2;
        Rule::Table(match kind {
            0 => RuleTable::from_classes(neighbourhood, |alive, class| lives(alive, class.count.into())),
            1 => RuleTable::from_classes(neighbourhood, |alive, class| lives(alive, class.example.into())),
            _ => RuleTable::from_fn(neighbourhood, |cells| lives(false, cells.into())),
        })
    })
}

/// Generates the rules of [`any_two_state_rule`], half of them with any number of states.
pub fn any_rule_of_any_family() -> impl Strategy<Value = Rule> {
    (any_two_state_rule(), prop_oneof![Just(2), any_states()])
        .prop_map(|(rule, states)| rule.table().unwrap().with_states(states).into())
}

/// Generates History, Super and Investigator over Conway's rule, or over any rule that they can run.
pub fn any_suffixed_rule() -> impl Strategy<Value = Rule> {
    let base = prop_oneof![1 => Just(Rule::CONWAY), 2 => any_two_state_rule()];
    (base, prop::sample::select(Family::SUFFIXED.to_vec())).prop_map(|(base, family)| {
        let base = if base.alternates() { without_low_births(&base, 1) } else { base };
        base.table().unwrap().in_family(family).into()
    })
}

/// Returns `rule` without its births on fewer than `least` neighbours.
pub fn without_low_births(rule: &Rule, least: u32) -> Rule {
    rule.table().unwrap().with_outcome(false, |class| class.count < least, false).into()
}

/// Returns the topology of a Golly suffix such as `T40,30`, or the plane for an empty one.
pub fn topology(suffix: &str) -> Topology {
    Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE)
}

/// Generates every kind of finite world.
pub fn any_topology<W, H>(widths: W, heights: H) -> impl Strategy<Value = Topology> + use<W, H>
where
    W: Strategy<Value = i64>,
    H: Strategy<Value = i64>,
{
    let edges = [Edges::Torus, Edges::Torus, Edges::Dead, Edges::Klein, Edges::Cross, Edges::Sphere];
    let seam = prop_oneof![Just(Seam::TopBottom), Just(Seam::LeftRight)];
    let shift = prop_oneof![Just(0), -300i64..300];
    (widths, heights, prop::sample::select(edges.to_vec()), seam, shift).prop_map(
        |(width, height, edges, seam, shift)| {
            let shift = if matches!(edges, Edges::Torus | Edges::Klein) { shift } else { 0 };
            let height = if edges == Edges::Sphere { width } else { height };
            Topology::from_parts(edges, Some(width as u64), Some(height as u64), Join { seam, shift })
                .unwrap()
        },
    )
}

/// Generates any kind of world, endless ones too, with cells in it. Along an endless side the cells may lie
/// anywhere.
pub fn any_cells_in_a_world(longest_side: i64) -> impl Strategy<Value = (Topology, Cells)> {
    let endless = (0..4usize, 1..=longest_side).prop_map(|(kind, side)| {
        // The plane, whose suffix is empty, is picked half of the time.
        topology(&[String::new(), String::new(), format!("T0,{side}"), format!("P{side},0")][kind])
    });
    let world = prop_oneof![any_topology(1..=longest_side, 1..=longest_side), endless];
    let start = || prop_oneof![-300i64..300, -1i64 << 60..1 << 60];
    (world, any_cells(longest_side), start(), start()).prop_map(|(world, cells, col, row)| {
        let mut placed = Cells::over(world.extent());
        placed.overlay(&cells, world.width().map_or(col, |_| 0), world.height().map_or(row, |_| 0));
        (world, placed)
    })
}

/// Returns `cells` as a [`super::StripProducer`] with one strip for each row of blocks.
pub fn in_strips(cells: &Cells) -> Box<super::StripProducer<'_>> {
    Box::new(move |visit| {
        let blocks: Vec<_> = cells.blocks().collect();
        blocks.chunk_by(|(one, _), (next, _)| one.row == next.row).try_for_each(|row| {
            let mut strip = Cells::over(cells.rect());
            for (plane, cells) in cells.planes().enumerate() {
                row.iter().for_each(|(at, _)| strip.plane_mut(plane).add_block(*at, cells.block(*at)));
            }
            visit(&strip)
        })
    })
}

/// Returns the cell that acts as the neighbour at `pos`, which is inside the world or just outside it. This follows
/// the edges as Golly's manual draws them, and shares no code with [`Topology::pieces`], which it checks.
pub fn neighbour(topology: Topology, pos: CellPos) -> Option<CellPos> {
    let extent = topology.extent();
    let Join { seam, shift } = topology.join();
    if extent.contains(pos) {
        return Some(pos);
    }
    let CellPos { col, row } = pos;
    let Size { width, height } = extent.size;
    // `right` and `down` are 1 past the far edge, -1 before the near edge, and 0 between them.
    let crossing =
        |coordinate: i64, start: i64, end: i64| i64::from(coordinate >= end) - i64::from(coordinate < start);
    let right = crossing(col, extent.col, extent.right());
    let down = crossing(row, extent.row, extent.bottom());
    let mirror = |coordinate: i64, length: i64, crossed: i64| {
        if crossed == 0 { coordinate } else { length - 1 - coordinate }
    };
    let (col, row) = match (topology.edges(), seam) {
        (Edges::Dead | Edges::Plane, _) => return None,
        (Edges::Torus, Seam::TopBottom) => (col + down * shift, row),
        (Edges::Torus, Seam::LeftRight) => (col, row + right * shift),
        (Edges::Klein, Seam::TopBottom) => (mirror(col, width - shift, down), row),
        (Edges::Klein, Seam::LeftRight) => (col, mirror(row, height - shift, right)),
        (Edges::Cross, _) => (mirror(col, width, down), mirror(row, height, right)),
        (Edges::Sphere, _) if right != 0 && down != 0 => (col - right, row - down),
        (Edges::Sphere, _) => (row - down, col - right),
    };
    let wrap =
        |coordinate: i64, side: Option<i64>| side.map_or(coordinate, |side| coordinate.rem_euclid(side));
    Some(CellPos { col: wrap(col, topology.width()), row: wrap(row, topology.height()) })
}

/// Calls [`advance_from`] at generation 0.
pub fn advance(cells: &Cells, world: &World, generations: u64) -> (Cells, u64) {
    advance_from(0, cells, world, generations)
}

/// Steps from generation `first`. Like the engines, it stops once nothing is alive, unless the rule fills empty
/// space. Returns the cells over the world's extent, and the number of generations that passed.
pub fn advance_from(first: u64, cells: &Cells, world: &World, generations: u64) -> (Cells, u64) {
    if world.rule.range_rule().is_some() {
        return super::random_ranges::advance_from(first, cells, world, generations);
    }
    let topology = world.topology;
    let rule = &world.rule;
    let extent = topology.extent();
    // Along an endless side, the area to step covers only as much as the cells can reach.
    let mut area = extent;
    let reach = cells.bounds().unwrap_or(CellPos::ORIGIN.rect()).grown(generations as i64 + 1);
    if topology.width().is_none() {
        area.col = reach.col;
        area.size.width = reach.size.width;
    }
    if topology.height().is_none() {
        area.row = reach.row;
        area.size.height = reach.size.height;
    }
    // The grid has one byte per cell, with a border of one cell.
    let framed = area.grown(1);
    let pitch = framed.size.width as usize;
    let height = area.size.height as usize;
    let index = |pos: CellPos| (pos.row - framed.row) as usize * pitch + (pos.col - framed.col) as usize;
    let all = || positions(framed.size).map(|pos| pos.moved(framed.col, framed.row));
    // Each pair is a cell of the border, and the cell inside whose state it takes across a joined edge.
    let border_sources: Vec<_> = all()
        .filter(|pos| !area.contains(*pos))
        .filter_map(|pos| Some((pos, neighbour(topology, pos).filter(|cell| area.contains(*cell))?)))
        .collect();
    let mut grid: Vec<u8> = all().map(|pos| cells.state(pos)).collect();
    // The outcome of each 3 x 3 arrangement, in even and in odd generations.
    let outcomes: [[u8; 512]; 2] = [false, true].map(|is_odd| rule.in_generation(is_odd)).map(|rule| {
        std::array::from_fn(|cells| rule.table().is_some_and(|table| table.next(cells as u16)).into())
    });
    let without_b0 = rule.in_generation(false);
    let next_state = |state: u8| ((u16::from(state) + 1) % rule.states()) as u8;
    let mut passed = 0;
    while passed < generations && (rule.fills_empty_space() || grid.iter().any(|state| *state > 0)) {
        let outcome = &outcomes[((first + passed) % 2) as usize];
        border_sources.iter().for_each(|(outside, inside)| grid[index(*outside)] = grid[index(*inside)]);
        let mut next = vec![0; grid.len()];
        for row in 1..=height {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| &grid[row * pitch..][..pitch]);
            if rule.family() != Family::Ordinary || rule.file().is_some() {
                for (cell, col) in next[row * pitch + 1..].iter_mut().zip(0..pitch - 2) {
                    let nine = std::array::from_fn(|index| [above, here, below][index / 3][col + index % 3]);
                    *cell = if nine == [0; 9] && !rule.fills_empty_space() {
                        0
                    } else {
                        without_b0.next_state(nine)
                    };
                }
                continue;
            }
            // A 3 x 3 window slides along the row: each of its three lines shifts by one bit and takes in a new
            // cell.
            let column = |col: usize| {
                usize::from(above[col] == 1) << 6
                    | usize::from(here[col] == 1) << 3
                    | usize::from(below[col] == 1)
            };
            let mut arrangement = column(0) << 1 | column(1);
            for (cell, col) in next[row * pitch + 1..].iter_mut().zip(1..pitch - 1) {
                arrangement = arrangement << 1 & 0o666 | column(col + 1);
                // A dead cell follows the rule, and so does a live one that survives. Every other cell ages.
                *cell = match (here[col], outcome[arrangement]) {
                    (0, lives) | (1, lives @ 1) => lives,
                    (state, _) => next_state(state),
                };
            }
        }
        grid = next;
        passed += 1;
    }
    let mut result = Cells::over(extent);
    all().zip(grid).filter(|(_, state)| *state > 0).for_each(|(pos, state)| put(&mut result, pos, state));
    (result, passed)
}
