//! The layout of a table of objects in the terminal.

use std::fmt;

/// Writes a count, a name, a place and an apgcode in each line. The first row has the headings, and is left out if it is
/// the only one.
pub fn write_table(out: &mut fmt::Formatter<'_>, table: &[[String; 4]]) -> fmt::Result {
    let [count_width, name_width, place_width] =
        [0, 1, 2].map(|column| table.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [count, name, place, apgcode] in table.iter().filter(|_| table.len() > 1) {
        writeln!(out, "{count:>count_width$}  {name:name_width$}  {place:place_width$}  {apgcode}")?;
    }
    Ok(())
}
