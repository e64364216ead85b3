//! The settings of the Draw tool.
//!
//! A *stamp* is a pattern that the brush puts down in place of paint. Functions take [`Copies`] for its
//! camera and for the world's shape.

use std::sync::Arc;

use crate::life::paint::{Mirror, Paint, Stamp};
use crate::life::render::Copies;
use crate::life::screen::seeds::fresh_soup;
use crate::life::screen::tools::{BrushMode, StrokeShape};
use crate::life::world::{CellGrid, CellPos, Cells, Rect, Rule, Size, Topology, Transform};

/// The diameters that the keys and the slider go through, in cells.
const SIZES: [i64; 14] = [1, 2, 3, 5, 9, 17, 33, 65, 129, 257, 513, 1025, 2049, 4097];
/// The brush's width at the start, in points. That is one cell at any zoom from 4.5 points per cell up.
const DEFAULT_WIDTH: f64 = 8.9;
/// The automatic mode sprays from this diameter on, in cells, because most of a solid stroke would die at
/// once.
const SPRAYS_FROM: i64 = 5;

/// The brush's width, which is fixed either on the screen or in the world.
#[derive(Clone, Copy)]
enum Width {
    Points(f64),
    Cells(i64),
}

pub struct Brush {
    pub mode: BrushMode,
    pub shape: StrokeShape,
    pub mirror: Mirror,
    /// The state that a drag with the left button paints. State 0 erases.
    pub state: u8,
    /// Whether a stroke in a running world waits for the button's release.
    pub waits_for_release: bool,
    width: Width,
    stamp: Arc<Cells>,
    /// The rule to which `state` and the stamp's states belong.
    rule: Rule,
    /// The stamp with its direction of travel, which is found by running it under the world's rule.
    analysed_stamp: Option<Arc<Stamp>>,
    /// The mirror lines of symmetric drawing cross in the middle of this square of cells.
    axes: Option<Rect>,
}

impl Brush {
    pub fn new() -> Self {
        Self {
            mode: BrushMode::Auto,
            shape: StrokeShape::Free,
            mirror: Mirror::Off,
            state: 1,
            waits_for_release: true,
            width: Width::Points(DEFAULT_WIDTH),
            stamp: Arc::new(glider()),
            rule: Rule::CONWAY,
            analysed_stamp: None,
            axes: None,
        }
    }

    /// Adapts the state and the stamp to the world's rule, if that has changed.
    pub(super) fn follow_rule(&mut self, rule: &Rule) {
        if *rule == self.rule {
            return;
        }
        let conversion = rule.conversion_from(&self.rule);
        // With two states there is no palette, in which another state could be chosen again.
        if rule.states() == 2 || conversion.of(self.state) != self.state {
            self.state = 1;
        }
        let stamp = self.stamp.mapped(&conversion);
        self.stamp = Arc::new(stamp.bounds().map_or_else(glider, |bounds| stamp.cropped(bounds)));
        self.analysed_stamp = None;
        self.rule = rule.clone();
    }

    /// Returns the rule whose states the brush offers. After a change of rule it is the new one, a few frames before the
    /// world's status has that.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the state that is `steps` after the brush's. The first state follows the last.
    pub(super) fn state_after(&self, steps: i32) -> u8 {
        (i32::from(self.state) + steps).rem_euclid(self.rule.states().into()) as u8
    }

    /// Returns the diameter in cells, which is never more than the world's longer side.
    pub fn diameter(&self, copies: Copies) -> i64 {
        let cells = match self.width {
            // The small addend keeps a rounding error from losing a whole cell.
            Width::Points(points) => (points / copies.camera.zoom + 1e-6) as i64,
            Width::Cells(cells) => cells,
        };
        let world = copies.topology.extent().size;
        cells.clamp(1, SIZES[SIZES.len() - 1].min(world.width.max(world.height)))
    }

    /// Returns the position of the diameter among the sizes on offer, from 0 to 1.
    pub fn size_fraction(&self, copies: Copies) -> f64 {
        SIZES.partition_point(|size| *size < self.diameter(copies)) as f64 / (SIZES.len() - 1) as f64
    }

    pub fn set_size_fraction(&mut self, fraction: f64, copies: Copies) {
        self.set_diameter(SIZES[(fraction * (SIZES.len() - 1) as f64).round() as usize], copies);
    }

    pub fn step_size(&mut self, grows: bool, copies: Copies) {
        let current = self.diameter(copies);
        let mut sizes = SIZES.into_iter();
        let next =
            if grows { sizes.find(|size| *size > current) } else { sizes.rfind(|size| *size < current) };
        self.set_diameter(next.unwrap_or(current), copies);
    }

    fn set_diameter(&mut self, cells: i64, copies: Copies) {
        self.width = match self.width {
            // A brush of one cell is kept narrow, so that it stays one cell when the user zooms out a little.
            Width::Points(_) if cells == 1 => Width::Points(copies.camera.zoom.min(DEFAULT_WIDTH)),
            Width::Points(_) => Width::Points(cells as f64 * copies.camera.zoom),
            Width::Cells(_) => Width::Cells(cells),
        };
    }

    /// Returns whether the width is fixed on the screen, rather than in cells.
    pub fn follows_zoom(&self) -> bool {
        matches!(self.width, Width::Points(_))
    }

    pub fn toggle_following_zoom(&mut self, copies: Copies) {
        let cells = self.diameter(copies);
        self.width = if self.follows_zoom() { Width::Cells(cells) } else { Width::Points(DEFAULT_WIDTH) };
        self.set_diameter(cells, copies);
    }

    pub fn sprays(&self, copies: Copies) -> bool {
        // The states of a rule file are mostly materials, such as wire and walls, which are wanted solid.
        let has_materials = self.rule.file().is_some() && self.rule.has_distinct_states();
        let suits_spray = self.diameter(copies) >= SPRAYS_FROM && !has_materials;
        self.mode == BrushMode::Spray || self.mode == BrushMode::Auto && suits_spray
    }

    /// Switches to stamping `cells`, which must start at (0, 0), have no margin, and be in the world's states.
    pub fn set_stamp(&mut self, cells: Cells) {
        self.mode = BrushMode::Stamp;
        self.stamp = Arc::new(cells);
        self.analysed_stamp = None;
    }

    pub fn stamp_size(&self) -> Size {
        self.stamp.size()
    }

    /// Returns the stamp with its direction of travel, which is cached until the rule changes.
    pub(super) fn analysed_stamp(&mut self) -> Arc<Stamp> {
        let analyse = || Arc::new(Stamp::new(Arc::clone(&self.stamp), &self.rule));
        Arc::clone(self.analysed_stamp.get_or_insert_with(analyse))
    }

    pub fn set_mirror(&mut self, mirror: Mirror) {
        self.mirror = mirror;
        self.axes = None;
    }

    /// Moves the mirrors if they are out of view: to the middle of the world if that is near the middle of
    /// the view, and otherwise to the middle of the view.
    pub fn keep_mirrors_in_view(&mut self, copies: Copies) {
        let camera = copies.camera;
        let home = copies.home();
        // Tests whether the middle of `rect` is within `fraction` of the view's size from the view's centre.
        let is_within = |rect: Rect, fraction: f64| {
            let offset = camera.to_screen(rect.middle()) - camera.viewport.centre();
            offset.abs().cmplt(camera.viewport.size * fraction).all()
        };
        self.axes.take_if(|axes| !is_within(*axes, 0.5));
        // The middle of the world is one cell if its width is odd, and 2 x 2 cells if it is even.
        let side = 2 - home.size.width % 2;
        let middle = home.centred(Size { width: side, height: side });
        self.axes.get_or_insert(if is_within(middle, 0.2) { middle } else { camera.centre.cell.rect() });
    }

    /// Returns the square in whose middle the mirrors cross, if they are on.
    pub fn axes(&self) -> Option<Rect> {
        if self.mirror == Mirror::Off { None } else { self.axes }
    }

    /// Returns the transforms that give the mirror images of what is painted.
    pub fn mirror_transforms(&self, grid: CellGrid) -> Vec<Transform> {
        self.axes().map_or(Vec::new(), |axes| self.mirror.transforms(axes, grid))
    }

    /// Returns the paint for a stroke that begins now. `density` is the spray's fraction of live cells.
    pub fn paint(&self, erases: bool, density: f64, copies: Copies) -> Paint {
        let grid = copies.camera.grid;
        Paint {
            diameter: self.diameter(copies),
            // A stamp with states of its own keeps them. A plain one takes the brush's.
            state: if erases {
                0
            } else if self.mode == BrushMode::Stamp && self.stamp.highest_state() > 1 {
                1
            } else {
                self.state
            },
            spray: (!erases && self.sprays(copies)).then(|| fresh_soup(density)),
            grid,
            mirrors: self.mirror_transforms(grid),
            within: copies.alone().unwrap_or(Topology::PLANE.extent()),
        }
    }
}

fn glider() -> Cells {
    let mut glider = Cells::new(Size { width: 3, height: 3 });
    for (col, row, length) in [(1, 0, 1), (2, 1, 1), (0, 2, 3)] {
        glider.add_run(CellPos { col, row }, length);
    }
    glider
}

#[test]
fn the_state_and_the_stamp_follow_the_rule() {
    use crate::life::world::reference::{cells_with_states, rule};
    let mut brush = Brush::new();
    brush.follow_rule(&rule("LifeHistory"));
    brush.set_stamp(cells_with_states(Size { width: 3, height: 1 }, |pos| [2, 3, 4][pos.col as usize]));
    brush.state = brush.state_after(-2);
    brush.follow_rule(&rule("LifeSuper"));
    assert_eq!((brush.state, brush.stamp.highest_state()), (6, 4));
    brush.state = 0;
    brush.follow_rule(&Rule::CONWAY);
    assert_eq!((brush.state, brush.stamp.highest_state(), brush.stamp_size()), (1, 1, Size::ONE_CELL));
}

#[test]
fn the_width_follows_the_zoom_until_it_is_fixed_in_cells() {
    use crate::life::render::{Camera, Viewport};
    let at = |zoom: f64| {
        let viewport = Viewport { corner: glam::DVec2::ZERO, size: glam::DVec2::splat(800.0) };
        let camera = Camera::fitting(viewport, CellPos::ORIGIN.rect(), CellGrid::Squares);
        Copies::new(Topology::PLANE, Camera { zoom, ..camera }, true)
    };
    let mut brush = Brush::new();
    assert_eq!([40.0, 4.5, 1.0, 0.01].map(|zoom| brush.diameter(at(zoom))), [1, 1, 8, 890]);
    assert!(!brush.sprays(at(2.0)) && brush.sprays(at(1.0)));
    brush.step_size(true, at(17.0));
    brush.step_size(true, at(17.0));
    assert_eq!([17.0, 1.0].map(|zoom| brush.diameter(at(zoom))), [3, 51]);
    brush.toggle_following_zoom(at(17.0));
    assert_eq!(brush.diameter(at(1.0)), 3);
    brush.step_size(true, at(1.0));
    assert!(brush.sprays(at(1.0)));
    brush.follow_rule(&crate::life::world::reference::rule("WireWorld"));
    assert!(!brush.sprays(at(1.0)));
}
