//! The tools that the pointer can have, and the choices of the Draw tool.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Pan,
    /// Names the object under the pointer. A drag pans the view.
    Identify,
}

/// What the brush puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushMode {
    /// Solid while the brush is narrow, and spray when it is wide.
    Auto,
    Solid,
    /// Random cells.
    Spray,
    /// Copies of a pattern.
    Stamp,
}

impl BrushMode {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Solid, Self::Spray, Self::Stamp];
}

/// The path that a drag of the brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeShape {
    Free,
    Line,
    Rectangle,
}

impl StrokeShape {
    pub const ALL: [Self; 3] = [Self::Free, Self::Line, Self::Rectangle];
}
