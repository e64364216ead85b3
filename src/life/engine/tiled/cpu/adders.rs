//! One generation of the scratch buffer under a birth/survival rule, computed with bitwise adders.
//!
//! A *line* is a row of the buffer, and a *column* is one register's width of all lines. [`Layout`] says how the
//! cells lie in a line. Sums are stored as one register for each binary digit, lowest first.
//!
//! The sum of each three adjacent cells of a line is computed once. Two lines of results then share a pair of such
//! lines of sums, and the compiler shares the gates that depend only on that pair. Each result is stored one line up
//! and one cell to the right (see `plane`).

use super::lanes::{EXTRA_LINES, LINE_WORDS, Lanes, Portable, ScratchLine};
use super::plane::Layout;

/// The number of lines that are stepped together.
pub const GROUP: usize = 4;

/// The inputs for one register of results: the sums of three lines, and the cells themselves. See
/// [`Lanes::conway`].
#[derive(Clone, Copy)]
pub struct Around<V> {
    /// The sums of the cell's own line and of one adjacent line.
    pair: [[V; 2]; 2],
    /// The sums of the other adjacent line.
    third: [V; 2],
    cell: V,
}

impl<V: Lanes> Around<V> {
    /// Returns the inputs for `middle` and for the first three of the lines below it.
    #[inline(always)]
    pub fn group(above: Summed<V>, middle: Summed<V>, below: [Summed<V>; GROUP]) -> [Self; GROUP] {
        let upper = [middle.sum, below[0].sum];
        let lower = [below[1].sum, below[2].sum];
        [
            Self { pair: upper, third: above.sum, cell: middle.cells },
            Self { pair: upper, third: below[1].sum, cell: below[0].cells },
            Self { pair: lower, third: below[0].sum, cell: below[1].cells },
            Self { pair: lower, third: below[3].sum, cell: below[2].cells },
        ]
    }
}

/// Computes the next cells of a group of lines from their sums.
pub trait AdderCircuit<V: Lanes>: Copy {
    const IS_CONWAY: bool = false;

    fn next(self, around: [Around<V>; GROUP]) -> [V; GROUP];
}

/// Expands to `[f(0), f(1), f(2), f(3)]`. It replaces `array::map`, which is not always inlined.
macro_rules! each {
    ($index:ident => $value:expr) => {
        [
            each!(0, $index, $value),
            each!(1, $index, $value),
            each!(2, $index, $value),
            each!(3, $index, $value),
        ]
    };
    ($number:literal, $index:ident, $value:expr) => {{
        let $index = $number;
        $value
    }};
}
pub(super) use each;

#[derive(Clone, Copy)]
pub struct Conway;

impl<V: Lanes> AdderCircuit<V> for Conway {
    const IS_CONWAY: bool = true;

    #[inline(always)]
    fn next(self, around: [Around<V>; GROUP]) -> [V; GROUP] {
        each!(i => V::conway(around[i].pair, around[i].third, around[i].cell))
    }
}

/// Any birth/survival rule, as the three truth tables of `LogicForm::Sums`, over the sum of all nine cells. The
/// first gives the result for the sums 0 to 3. The others say where a higher sum *flips* that result, which takes
/// fewer gates than choosing between two results.
#[derive(Clone, Copy)]
pub struct AnyRule<V> {
    sums_0_to_3: u8,
    flips_4_to_7: u8,
    /// The flips for a dead cell and for a live one.
    flips_8_and_9: [V; 2],
}

impl<V: Lanes> AnyRule<V> {
    #[inline(always)]
    pub fn new([sums_0_to_3, flips_4_to_7, high]: [u8; 3]) -> Self {
        Self {
            sums_0_to_3,
            flips_4_to_7,
            flips_8_and_9: [V::all(high & 0x0f != 0), V::all(high & 0xf0 != 0)],
        }
    }
}

impl<V: Lanes> AdderCircuit<V> for AnyRule<V> {
    #[inline(always)]
    fn next(self, around: [Around<V>; GROUP]) -> [V; GROUP] {
        let cells = each!(i => around[i].cell);
        let pairs = each!(i => V::add_pair(around[i].pair));
        let ones = each!(i => pairs[i][0].xor(around[i].third[0]));
        let upper = each!(i => V::add(pairs[i][0].and(around[i].third[0]), around[i].third[1], pairs[i][1]));
        let twos = each!(i => upper[i][0]);
        let low = look_up(self.sums_0_to_3, cells, twos, ones);
        let middle = look_up(self.flips_4_to_7, cells, twos, ones);
        each!(i => {
            let carry = upper[i][1];
            let four = pairs[i][2];
            let high = cells[i].choose(self.flips_8_and_9[1], self.flips_8_and_9[0]);
            low[i].xor(carry.xor(four).and(middle[i])).xor(carry.and(four).and(high))
        })
    }
}

/// Applies a three-input truth table. The table has to be a constant in the instruction, so this jumps to one of
/// 256 versions. The jump depends only on the rule and is always predicted. Selecting with masks instead takes 50%
/// longer.
#[inline(always)]
fn look_up<V: Lanes>(table: u8, a: [V; GROUP], b: [V; GROUP], c: [V; GROUP]) -> [V; GROUP] {
    macro_rules! jump {
        ($($table:literal)*) => {
            match table { $($table => each!(i => V::look_up::<$table>(a[i], b[i], c[i])),)* }
        };
    }
    jump! {
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33
        34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95
        96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119
        120 121 122 123 124 125 126 127 128 129 130 131 132 133 134 135 136 137 138 139 140 141 142
        143 144 145 146 147 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165
        166 167 168 169 170 171 172 173 174 175 176 177 178 179 180 181 182 183 184 185 186 187 188
        189 190 191 192 193 194 195 196 197 198 199 200 201 202 203 204 205 206 207 208 209 210 211
        212 213 214 215 216 217 218 219 220 221 222 223 224 225 226 227 228 229 230 231 232 233 234
        235 236 237 238 239 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255
    }
}

/// Steps `count` lines, rounded up to a whole group, and reads two more. Under Conway's rule, the new cells are
/// also added to the `envelope`, if there is one. `carries` needs an entry for each line that is read, though
/// only interleaved lines use it.
#[inline(always)]
pub fn generation<V: Lanes>(
    lines: &mut [ScratchLine],
    mut envelope: Option<Envelope<'_>>,
    carries: &mut [Carry],
    count: usize,
    circuit: impl AdderCircuit<V>,
    layout: Layout,
) {
    let lines = &mut lines[..count.next_multiple_of(GROUP) + EXTRA_LINES];
    let carries = &mut carries[..lines.len()];
    // Columns are stepped from right to left, because each reads the old values of the words to its left.
    if layout == Layout::Interleaved {
        step_column(lines, &mut envelope, carries, LINE_WORDS - V::WORDS, circuit, Column::LastInterleaved);
        for index in (1..LINE_WORDS / V::WORDS - 1).rev() {
            step_column(lines, &mut envelope, carries, index * V::WORDS, circuit, Column::Interleaved);
        }
        step_column(lines, &mut envelope, carries, 0, circuit, Column::FirstInterleaved);
    } else {
        let kind = if layout == Layout::Plain { Column::Plain } else { Column::SeparateWords };
        for index in (0..LINE_WORDS / V::WORDS).rev() {
            step_column(lines, &mut envelope, carries, index * V::WORDS, circuit, kind);
        }
    }
}

/// The old values of the last two words of an interleaved line, shifted by one bit. They are the left neighbours of
/// its first words.
pub type Carry = [u64; 2];

/// The kind of a column of registers, which determines where it finds the cells to its left.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Plain,
    SeparateWords,
    FirstInterleaved,
    Interleaved,
    LastInterleaved,
}

/// Steps the column that starts at `word` of each line.
#[inline(always)]
fn step_column<V: Lanes, C: AdderCircuit<V>>(
    lines: &mut [ScratchLine],
    envelope: &mut Option<Envelope<'_>>,
    carries: &mut [Carry],
    word: usize,
    circuit: C,
    kind: Column,
) {
    let mut above = Summed::of(kind, lines, 0, &mut carries[0], word);
    let mut middle = Summed::of(kind, lines, 1, &mut carries[1], word);
    let mut rest = lines;
    for (group, carries) in carries[EXTRA_LINES..].as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
        let Some(window) = rest.first_chunk_mut::<{ GROUP + EXTRA_LINES }>() else { break };
        if C::IS_CONWAY {
            // Stepping two lines at a time needs no more than sixteen registers.
            for line in (0..GROUP / 2).map(|pair| 2 * pair) {
                let near = Summed::of(kind, window, line + 2, &mut carries[line], word);
                let far = Summed::of(kind, window, line + 3, &mut carries[line + 1], word);
                let upper = V::conway([middle.sum, near.sum], above.sum, middle.cells);
                let lower = V::conway([middle.sum, near.sum], far.sum, near.cells);
                upper.store(&mut window[line], word);
                lower.store(&mut window[line + 1], word);
                if let Some(envelope) = envelope {
                    envelope.add(
                        kind,
                        group * GROUP + line,
                        word,
                        [middle.cells, near.cells],
                        [upper, lower],
                    );
                }
                above = near;
                middle = far;
            }
        } else {
            let new = each!(i => Summed::of(kind, window, i + 2, &mut carries[i], word));
            let next = circuit.next(Around::group(above, middle, new));
            each!(i => next[i].store(&mut window[i], word));
            above = new[2];
            middle = new[3];
        }
        rest = &mut rest[GROUP..];
    }
}

/// The plane of the cells that are alive or have been, under LifeHistory.
pub struct Envelope<'a> {
    pub lines: &'a mut [ScratchLine],
    /// There is an entry for each line.
    pub carries: &'a mut [Carry],
    /// Whether the last generation left the envelope alone. It then lacks the old cells and their drift too.
    pub is_behind: bool,
}

impl Envelope<'_> {
    /// Adds the cells of two lines from `first` on, and makes the envelope drift along with them. `old` is moved to
    /// where `new` is.
    #[inline(always)]
    fn add<V: Lanes>(&mut self, kind: Column, first: usize, word: usize, old: [V; 2], new: [V; 2]) {
        let lines = &mut self.lines[first..first + 2 + EXTRA_LINES];
        let carries = &mut self.carries[first..first + 2];
        for line in 0..2 {
            let collected = if self.is_behind {
                let [_, _, moved_twice] = load_moved::<V>(kind, lines, line + 2, &mut carries[line], word);
                moved_twice.or(old[line])
            } else {
                load_moved::<V>(kind, lines, line + 1, &mut carries[line], word)[1]
            };
            collected.or(new[line]).store(&mut lines[line], word);
        }
    }
}

/// A register of cells, and the two digits of each cell's sum with its left and right neighbours.
#[derive(Clone, Copy)]
pub struct Summed<V> {
    cells: V,
    sum: [V; 2],
}

impl<V: Lanes> Summed<V> {
    #[inline(always)]
    pub fn new(right: V, cells: V, left: V) -> Self {
        Self { cells, sum: V::add(right, left, cells) }
    }

    /// Loads and sums the register at `word` of `line`. It holds the right neighbours of the cells that are summed.
    #[inline(always)]
    fn of(kind: Column, lines: &[ScratchLine], line: usize, carry: &mut Carry, word: usize) -> Self {
        let [right, cells, left] = load_moved(kind, lines, line, carry, word);
        Self::new(right, cells, left)
    }
}

/// Returns the register at `word` of `line`, and the same moved to the right by one cell and by two.
#[inline(always)]
fn load_moved<V: Lanes>(
    kind: Column,
    lines: &[ScratchLine],
    line: usize,
    carry: &mut Carry,
    word: usize,
) -> [V; 3] {
    // Loading again from one word earlier is cheaper than moving words between lanes. At the start of a plain
    // line this brings in the end of the line above, which affects only the margin.
    let words: &[u64] = bytemuck::cast_slice(lines);
    let at = line * LINE_WORDS + word;
    let right = V::load(&words[at..]);
    let [cells, left] = match kind {
        Column::Plain if at == 0 => right.moved_right(right.after([0; 2])[0]),
        Column::Plain => right.moved_right(V::load(&words[at - 1..])),
        Column::SeparateWords => [right.shifted_up(1), right.shifted_up(2)],
        Column::FirstInterleaved => right.after(*carry),
        Column::Interleaved | Column::LastInterleaved => {
            [V::load(&words[at - 1..]), V::load(&words[at - 2..])]
        }
    };
    if kind == Column::LastInterleaved {
        *carry = bytemuck::cast(Portable::load(&lines[line].0[LINE_WORDS - 2..]).shifted_up(1));
    }
    [right, cells, left]
}
