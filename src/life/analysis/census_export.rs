//! Writes a census as a table for spreadsheets, or as a pattern with one object of each kind.

use std::io::{self, Write};

use super::bit_grid::BitGrid;
use super::census::{Census, CensusEntry};
use super::motion::ObjectKind;
use super::object::Object;
use super::object_rule::ObjectRule;
use super::scratch_run::empty_plane;
use super::shape::BitShape;
use super::shape_cycle::ShapeCycle;
use crate::life::world::{CellPos, Cells, Count, Rect, Topology, Xy};

/// The empty cells between two objects of the pattern, in all their phases.
const GAP: i64 = 6;

impl Census {
    /// Writes a row for each kind of object, the commonest first, and one each for the active and the unidentified
    /// groups if there are any. `command` is one that takes this census again, or empty.
    pub fn write_csv(&self, command: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "apgcode,name,kind,period,speed,count,x,y,generation,rule,command")?;
        let ending = format!("{},{},{}", self.generation, text(&self.world.rule.to_string()), text(command));
        for CensusEntry { object, count, places } in &self.entries {
            let kind = match object.kind() {
                ObjectKind::StillLife => "still life",
                ObjectKind::Oscillator => "oscillator",
                ObjectKind::Ship => "spaceship",
            };
            let name = text(object.name.unwrap_or_default());
            let speed = text(&object.motion().speed().unwrap_or_default());
            let Xy { x, y } = self.world.topology.to_xy(places[0].cell);
            writeln!(
                out,
                "{},{name},{kind},{},{speed},{count},{x},{y},{ending}",
                object.apgcode, object.period
            )?;
        }
        for (kind, remainder) in [("active", &self.active), ("unidentified", &self.unidentified)] {
            if let Some(place) = remainder.places.first() {
                let Xy { x, y } = self.world.topology.to_xy(place.cell);
                writeln!(out, ",,{kind},,,{},{x},{y},{ending}", remainder.groups)?;
            }
        }
        Ok(())
    }

    /// Returns a pattern with one object of each kind, which starts at (0, 0). Those that stay in place stand in rows,
    /// the commonest first. Each ship is on the side towards which it flies, ahead of any slower one.
    pub fn one_of_each(&self) -> Cells {
        let rule = ObjectRule::new(&self.world, &Count::ZERO, &Count::ZERO);
        let exhibits = self.entries.iter().map(|entry| Exhibit::of(&entry.object, &rule));
        let (mut ships, staying): (Vec<_>, Vec<_>) =
            exhibits.partition(|exhibit| exhibit.velocity != [0.0; 2]);
        let mut all = empty_plane();

        let area: u128 = staying.iter().map(|exhibit| exhibit.room.size.area()).sum();
        let row_width = (2 * area).isqrt() as i64;
        let mut taken = CellPos::ORIGIN.rect();
        let mut corner = CellPos::ORIGIN;
        for exhibit in &staying {
            if corner.col > row_width {
                corner = CellPos { col: 0, row: taken.bottom() };
            }
            let rect = Rect::new(corner, exhibit.room.size);
            exhibit.put(&mut all, rect);
            taken = taken.union(rect);
            corner.col = rect.right();
        }

        ships.sort_by(|one, other| one.speed().total_cmp(&other.speed()));
        for ship in &ships {
            // The ship goes just beyond all that is there, on the line of its flight from the middle.
            let clearance = |rect: Rect| rect.size.width.max(rect.size.height);
            let distance = (clearance(taken) + clearance(ship.room)) as f64 / 2.0 + 1.0;
            let [cols, rows] = ship.velocity.map(|along| (along / ship.speed() * distance) as i64);
            let rect = taken.centred(ship.room.size).moved(cols, rows);
            ship.put(&mut all, rect);
            // Growing on every side keeps the middle where it is.
            taken = taken.grown(clearance(ship.room) + 1);
        }
        all.cropped(all.bounds().unwrap_or(CellPos::ORIGIN.rect()))
    }
}

/// One object of the pattern.
struct Exhibit {
    cells: Cells,
    /// The rectangle around all its phases and half the [`GAP`], relative to the corner of `cells`.
    room: Rect,
    /// The columns and rows moved in a generation.
    velocity: [f64; 2],
}

impl Exhibit {
    fn of(object: &Object, rule: &ObjectRule) -> Self {
        let cells = object.cells();
        let shape = BitGrid::of(&cells, Topology::PLANE, cells.rect(), false).shape(cells.rect());
        let cycle = ShapeCycle::of(&shape, rule, object.period);
        let phases = cycle.iter().flat_map(|cycle| &cycle.phases);
        let room = phases.map(BitShape::rect).fold(cells.rect(), Rect::union).grown(GAP / 2);
        let shift = cycle.map_or([0; 2], |cycle| cycle.shift);
        Self { cells, room, velocity: shift.map(|cells| cells as f64 / f64::from(object.period)) }
    }

    fn speed(&self) -> f64 {
        self.velocity[0].abs().max(self.velocity[1].abs())
    }

    fn put(&self, all: &mut Cells, room: Rect) {
        all.overlay(&self.cells, room.col - self.room.col, room.row - self.room.row);
    }
}

/// Returns a field of text. An apostrophe keeps a spreadsheet from taking it for a formula.
fn text(field: &str) -> String {
    if field.is_empty() {
        return String::new();
    }
    let guard = if field.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{guard}{}\"", field.replace('"', "\"\""))
}

#[test]
fn text_stays_text() {
    assert_eq!(text("=SUM(A1)"), r#""'=SUM(A1)""#);
    assert_eq!(text(r#"--rule "B3/S23:T40,30""#), r#""'--rule ""B3/S23:T40,30""""#);
    assert_eq!(text(""), "");
}
