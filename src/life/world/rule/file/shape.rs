//! The neighbourhoods and symmetries that a `@TABLE` can declare.
//!
//! A transition lists the middle cell and then its *ring* of neighbours. A symmetry gives each transition further *images*,
//! in which the ring is shifted or reversed.

use crate::life::world::rule::neighbourhood::Neighbourhood;
use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, PartialEq)]
pub enum RingSymmetry {
    /// The ring is shifted to so many evenly spaced `turns`. If it `reflects`, so is the reversed ring.
    Turns { turns: usize, reflects: bool },
    /// The neighbours may come in any order.
    Permute,
}

const fn rotate(turns: usize) -> RingSymmetry {
    RingSymmetry::Turns { turns, reflects: false }
}

const fn rotate_and_reflect(turns: usize) -> RingSymmetry {
    RingSymmetry::Turns { turns, reflects: true }
}

pub struct TableShape {
    name: &'static str,
    /// The smallest of Lifefield's neighbourhoods that has the ring.
    pub neighbourhood: Neighbourhood,
    /// The cells of the 3x3 square, numbered in reading order, that the ring consists of.
    pub ring: &'static [usize],
    /// The symmetries besides `none` and `permute`.
    symmetries: &'static [(&'static str, RingSymmetry)],
}

static SHAPES: [TableShape; 4] = [
    TableShape {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[1, 5, 7, 3],
        symmetries: &[
            ("rotate4", rotate(4)),
            ("rotate4reflect", rotate_and_reflect(4)),
            ("reflect_horizontal", rotate_and_reflect(1)),
        ],
    },
    TableShape {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        ring: &[1, 2, 5, 8, 7, 6, 3, 0],
        symmetries: &[
            ("rotate4", rotate(4)),
            ("rotate8", rotate(8)),
            ("rotate4reflect", rotate_and_reflect(4)),
            ("rotate8reflect", rotate_and_reflect(8)),
            ("reflect_horizontal", rotate_and_reflect(1)),
        ],
    },
    TableShape {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        ring: &[1, 5, 8, 7, 3, 0],
        symmetries: &[
            ("rotate2", rotate(2)),
            ("rotate3", rotate(3)),
            ("rotate6", rotate(6)),
            ("rotate6reflect", rotate_and_reflect(6)),
        ],
    },
    // Exchanging the two neighbours is half a turn of their ring.
    TableShape {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        ring: &[3, 5],
        symmetries: &[("reflect", rotate(2))],
    },
];

impl TableShape {
    pub fn named(name: &str) -> Result<&'static Self, Message> {
        SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = SHAPES.each_ref().map(|shape| shape.name).join(", ");
            msg!("rule-file-neighbourhood", text = name, known = known)
        })
    }

    pub fn symmetry_named(&self, name: &str) -> Result<RingSymmetry, Message> {
        let all = [&[("none", rotate(1))], self.symmetries, &[("permute", RingSymmetry::Permute)]].concat();
        let found = all.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, symmetry)| *symmetry).ok_or_else(|| {
            let known = all.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
            msg!("rule-file-symmetries", text = name, neighbourhood = self.name, known = known)
        })
    }

    /// Lists the images of the ring, each as places in it. It has none for [`RingSymmetry::Permute`].
    pub fn images(&self, symmetry: RingSymmetry) -> Vec<Vec<usize>> {
        let RingSymmetry::Turns { turns, reflects } = symmetry else { return Vec::new() };
        let length = self.ring.len();
        let mut images = Vec::new();
        for shift in (0..length).step_by(length / turns) {
            images.push((0..length).map(|place| (shift + place) % length).collect());
            if reflects {
                images.push((0..length).map(|place| (shift + length - place) % length).collect());
            }
        }
        images
    }

    /// Tells whether `symmetry` allows the cells of the ring to be taken in this `order`.
    pub fn allows(&self, symmetry: RingSymmetry, order: &[usize]) -> bool {
        let is_order = |image: &Vec<usize>| image.iter().map(|place| &self.ring[*place]).eq(order);
        symmetry == RingSymmetry::Permute || self.images(symmetry).iter().any(is_order)
    }
}
