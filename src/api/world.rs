//! The shape of a world: its size and its edges.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use crate::life::world;

/// Checks a soup's density, which a caller may have given in percent by mistake.
pub(super) fn checked_density(density: f64) -> Result<world::Density, Error> {
    world::Density::checked(density).map_err(Error)
}

/// A width and a height, each from 1 to 2^31 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// Fails if a side is zero or past the limit.
    pub fn new(width: u64, height: u64) -> Result<Self, Error> {
        world::Size::new(width, height).map(Self::of).map_err(Error)
    }

    /// Returns the number of cells from left to right.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Returns the number of cells from bottom to top.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Returns the number of cells.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(super) fn of(size: world::Size) -> Self {
        Self { width: size.width as u32, height: size.height as u32 }
    }

    pub(super) fn inner(self) -> world::Size {
        world::Size { width: self.width.into(), height: self.height.into() }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::of).map_err(Error)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(out)
    }
}

/// What lies beyond the edges of a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Opposite edges are joined.
    #[default]
    Torus,
    /// Beyond the edges are cells that are dead in every generation.
    Dead,
    /// There are no edges: the world is endless.
    Plane,
    /// A Klein bottle: opposite edges are joined, one pair with a half twist.
    Klein,
    /// A cross-surface: opposite edges are joined, both pairs with a half twist.
    Cross,
    /// The top edge is joined to the left one, and the bottom edge to the right one. The world must be square.
    Sphere,
}

impl Edges {
    pub(super) fn of(edges: world::Edges) -> Self {
        match edges {
            world::Edges::Torus => Self::Torus,
            world::Edges::Dead => Self::Dead,
            world::Edges::Plane => Self::Plane,
            world::Edges::Klein => Self::Klein,
            world::Edges::Cross => Self::Cross,
            world::Edges::Sphere => Self::Sphere,
        }
    }

    pub(super) fn inner(self) -> world::Edges {
        match self {
            Self::Torus => world::Edges::Torus,
            Self::Dead => world::Edges::Dead,
            Self::Plane => world::Edges::Plane,
            Self::Klein => world::Edges::Klein,
            Self::Cross => world::Edges::Cross,
            Self::Sphere => world::Edges::Sphere,
        }
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::of).map_err(Error)
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(out)
    }
}
