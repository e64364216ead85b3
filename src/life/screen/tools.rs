//! The tools that the pointer can have, and the choices of the Draw tool.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Pan,
    /// Names the object under the pointer. A drag pans the view.
    Identify,
    /// One click makes the state of a cell the brush's. A drag pans the view.
    PickState,
    /// One click gives the brush's state to all the cells that are in the state of the clicked one. A drag pans the
    /// view.
    ReplaceState,
    /// A click makes an object the paste, and placing that moves the object.
    PickUp,
    /// A click gives the brush's state to a connected region of cells.
    FloodFill,
    /// Writes labels and draws arrows, and edits them and lines.
    Label,
    /// Draws and extends lines.
    Line,
}

impl Tool {
    /// Returns whether the tool is only for rules with more than two states.
    pub fn is_for_states(self) -> bool {
        matches!(self, Self::PickState | Self::ReplaceState)
    }

    pub fn is_for_labels(self) -> bool {
        matches!(self, Self::Label | Self::Line)
    }

    /// Returns whether a card explains the tool. Esc, or choosing it again, puts such a tool away.
    pub fn has_instructions(self) -> bool {
        self.is_for_states() || matches!(self, Self::PickUp | Self::FloodFill)
    }

    pub fn pans_on_drag(self) -> bool {
        matches!(self, Self::Pan | Self::Identify) || self.is_for_states()
    }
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
