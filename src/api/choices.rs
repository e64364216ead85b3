//! Where and how generations are computed. No choice here changes any cell.

use crate::life::engine;

/// Where generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU.
    #[default]
    Auto,
    /// Any graphics adapter, a software one too. Fails if there is none.
    Gpu,
    /// The CPU, with no graphics driver at all.
    Cpu,
}

impl BackendChoice {
    pub(super) fn inner(self) -> engine::BackendChoice {
        match self {
            Self::Auto => engine::BackendChoice::Auto,
            Self::Gpu => engine::BackendChoice::Gpu,
            Self::Cpu => engine::BackendChoice::Cpu,
        }
    }
}

/// How generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Measures which algorithm is faster for the pattern, and changes as the pattern does.
    #[default]
    Auto,
    /// Computes every cell near a change, on the GPU or the CPU.
    Tiles,
    /// Remembers results, and so leaps far ahead in patterns that repeat. It needs the plane or a finite torus with no
    /// shift, and a rule that leaves empty space empty.
    HashLife,
}

impl Algorithm {
    pub(super) fn inner(self) -> Option<engine::Algorithm> {
        match self {
            Self::Auto => None,
            Self::Tiles => Some(engine::Algorithm::Tiles),
            Self::HashLife => Some(engine::Algorithm::HashLife),
        }
    }
}
