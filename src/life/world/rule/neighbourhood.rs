//! Which cells are neighbours, and the classes of live neighbours that isotropic rules name in Hensel notation, such as
//! `2a`.

use std::sync::LazyLock;

use super::symmetry::Symmetry;

/// The live cells of a 3x3 square, a bit each, in reading order from bit 8 down. In octal each digit is a row.
pub type Arrangement = u16;
pub const CENTRE: Arrangement = 0o020;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// The top right and bottom left cells are not neighbours, as if each row lay half a cell left of the one above.
    Hexagonal,
    VonNeumann,
}

/// The arrangements of neighbours that are rotations or reflections of each other, and so have one outcome in an
/// isotropic rule. In the von Neumann neighbourhood, a class is all the arrangements with the same count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    /// The number of live neighbours.
    pub count: u32,
    /// This is `None` if there is only one class with this count.
    pub letter: Option<char>,
    /// One arrangement of the class, with a dead middle cell.
    pub example: Arrangement,
}

/// Alan Hensel's letters for up to four neighbours. With more live neighbours, a letter names where the dead ones lie.
#[rustfmt::skip]
const MOORE_LETTERS: &[(char, Arrangement)] = &[
    ('c', 0o400), ('e', 0o200),
    ('c', 0o500), ('e', 0o240), ('k', 0o201), ('a', 0o600), ('i', 0o202), ('n', 0o401),
    ('c', 0o504), ('e', 0o250), ('k', 0o241), ('a', 0o640), ('i', 0o700), ('n', 0o540), ('y', 0o502),
    ('q', 0o601), ('j', 0o340), ('r', 0o602),
    ('c', 0o505), ('e', 0o252), ('k', 0o341), ('a', 0o740), ('i', 0o550), ('n', 0o701), ('y', 0o541),
    ('q', 0o641), ('j', 0o251), ('r', 0o650), ('t', 0o702), ('w', 0o344), ('z', 0o603),
];
/// The letters stand for ortho, meta and para, as on a benzene ring.
const HEXAGONAL_LETTERS: &[(char, Arrangement)] =
    &[('o', 0o600), ('m', 0o410), ('p', 0o050), ('o', 0o610), ('m', 0o601), ('p', 0o412)];

struct Classes {
    list: Vec<Class>,
    /// The index in `list` of each arrangement's class.
    indices: [u8; 512],
}

static CLASSES: LazyLock<[Classes; 3]> = LazyLock::new(|| Neighbourhood::ALL.map(Classes::new));

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// Returns the bits of the neighbours.
    pub const fn cells(self) -> Arrangement {
        [0o757, 0o653, 0o252][self as usize]
    }

    /// Returns the number of neighbours.
    pub const fn size(self) -> u32 {
        self.cells().count_ones()
    }

    /// Returns the letter that ends the text of a rule with this neighbourhood.
    pub fn suffix(self) -> &'static str {
        ["", "H", "V"][self as usize]
    }

    /// Lists the classes in the order of their counts.
    pub fn classes(self) -> &'static [Class] {
        &CLASSES[self as usize].list
    }

    pub fn classes_with(self, count: u32) -> impl Iterator<Item = &'static Class> + Clone {
        self.classes().iter().filter(move |class| class.count == count)
    }

    pub fn class_of(self, cells: Arrangement) -> &'static Class {
        let Classes { list, indices } = &CLASSES[self as usize];
        &list[usize::from(indices[usize::from(cells & self.cells())])]
    }

    /// Lists every arrangement of the middle cell and its neighbours, in ascending order.
    pub fn arrangements(self) -> impl Iterator<Item = Arrangement> {
        (0..512).filter(move |cells| cells & !(self.cells() | CENTRE) == 0)
    }

    /// Lists the rotations clockwise from the identity: by quarters of a turn, or for hexagons by sixths.
    pub fn turns(self) -> Vec<Symmetry> {
        let turn = Symmetry([if self == Self::Hexagonal { [1, 1] } else { [0, 1] }, [-1, 0]]);
        let next = |last: &Symmetry| Some(last.then(turn)).filter(|next| *next != Symmetry::IDENTITY);
        std::iter::successors(Some(Symmetry::IDENTITY), next).collect()
    }

    /// Lists the rotations, and then their reflections.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let turns = self.turns();
        turns.iter().copied().chain(turns.iter().map(|turn| turn.then(Symmetry::DIAGONAL))).collect()
    }
}

impl Classes {
    fn new(neighbourhood: Neighbourhood) -> Self {
        let letters = match neighbourhood {
            Neighbourhood::Moore => MOORE_LETTERS,
            Neighbourhood::Hexagonal => HEXAGONAL_LETTERS,
            Neighbourhood::VonNeumann => &[],
        };
        let size = neighbourhood.size();
        let symmetries = neighbourhood.symmetries();
        let mut list = Vec::new();
        let mut indices = [0; 512];
        for count in 0..=size {
            // The letters are listed for up to half of the neighbours. Higher counts use their complements.
            let complement = if 2 * count > size { neighbourhood.cells() } else { 0 };
            let lettered = letters.iter().map(|(letter, cells)| (Some(*letter), cells ^ complement));
            let mut examples: Vec<_> = lettered.filter(|(_, cells)| cells.count_ones() == count).collect();
            let with_count = || {
                neighbourhood
                    .arrangements()
                    .filter(|cells| cells & CENTRE == 0 && cells.count_ones() == count)
            };
            // Without letters, all arrangements with this count are one class.
            if examples.is_empty() {
                with_count().for_each(|cells| indices[usize::from(cells)] = list.len() as u8);
                examples.extend(with_count().last().map(|cells| (None, cells)));
            }
            for (letter, example) in examples {
                for symmetry in &symmetries {
                    indices[usize::from(symmetry.arrangement(example))] = list.len() as u8;
                }
                list.push(Class { count, letter, example });
            }
        }
        Self { list, indices }
    }
}
