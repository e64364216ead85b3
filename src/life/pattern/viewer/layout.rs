//! Where the coordinates of a file's commands count from.
//!
//! LifeViewer has three systems. Labels, arrows and lines use Golly's coordinates. On the plane, pastes use those too,
//! while the camera's are less by half the pattern's size. In a bounded world the camera uses Golly's coordinates, and
//! those of pastes are greater by half the pattern's size. So the commands have to be rewritten whenever that size
//! changes. A script has a single system, that of its labels.

use glam::{DVec2, I64Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The coordinates that a label at the script's (0, 0) has in the file.
    pub shift: I64Vec2,
    /// The width and height of the file's pattern.
    pub size: I64Vec2,
    pub is_bounded: bool,
}

impl Layout {
    /// Returns what is added to the script's coordinates of a label to get those in the file.
    pub fn annotation_shift(self) -> DVec2 {
        self.shift.as_dvec2()
    }

    pub fn camera_shift(self) -> DVec2 {
        if self.is_bounded { self.shift } else { self.shift.saturating_sub(self.size / 2) }.as_dvec2()
    }

    pub fn paste_shift(self) -> I64Vec2 {
        if self.is_bounded { self.shift.saturating_add(self.size / 2) } else { self.shift }
    }
}
