//! Scripts that are given as patterns, and posts that hold both.

use std::io::{Cursor, Write};
use std::path::Path;

use super::{flat, glider, gzipped, read};
use crate::life::pattern::ScriptLanguage::{self, Lua, Perl, Python};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

#[test]
fn a_script_is_known_by_its_name() {
    let names = ["a.py", "A.PY.GZ", "b.Lua", "c.lua.gz", "d.pl", "py.rle", "a.py.rle", "happy", "lua.gz"];
    let expected = [Some(Python), Some(Python), Some(Lua), Some(Lua), Some(Perl), None, None, None, None];
    assert_eq!(names.map(|name| ScriptLanguage::of_path(Path::new(name))), expected);
}

#[test]
fn the_cells_in_a_script_are_not_taken_for_a_pattern() {
    for (script, language) in [
        ("# Puts a glider.\n\nimport golly as g\ng.putcells(g.parse(\"bo$2bo$3o!\"))".to_owned(), "Python"),
        (
            format!("\"\"\"Puts\na glider.\"\"\"\nfrom glife import *\np = pattern('''\n{GLIDER}\n''')"),
            "Python",
        ),
        ("```python\ncount = 3\nimport golly, math\ng.parse('bo$2bo$3o!')\n```".to_owned(), "Python"),
        ("Does this work?\nimport golly as g\ng.run(5)".to_owned(), "Python"),
        (
            format!("--[[\nPuts a glider.\n]]\n-- Really.\nlocal g = golly()\nlocal p = [[\n{GLIDER}\n]]"),
            "Lua",
        ),
        (format!("-- Puts x = 3, y = 3\nlocal g = golly()\nlocal page = [[\n<p>\n{GLIDER}\n]]"), "Lua"),
        ("g=golly()\ng.putcells(g.parse('bo$2bo$3o!'))".to_owned(), "Lua"),
        ("# Puts a glider.\nuse strict;\ng_putcells(g_parse('bo$2bo$3o!'));".to_owned(), "Perl"),
    ] {
        for bytes in [script.clone().into_bytes(), gzipped(script.as_bytes())] {
            let error = read(bytes).err().unwrap_or_else(|| panic!("{script} was read")).to_string();
            assert!(error.contains(&format!("a {language} script")), "{script}: {error}");
        }
    }
}

#[test]
fn a_post_keeps_its_pattern_whatever_it_says_about_scripts() {
    for post in [
        format!("I ran this:\nimport golly as g\ng.run(5)\nand got\n{GLIDER}"),
        format!("[code]import golly as g\ng.run(5)[/code]\nIt gives\n[code]{GLIDER}[/code]"),
        format!("```lua\nlocal g = golly()\n```\n```\n{GLIDER}\n```"),
        format!("import this, then run it\n{GLIDER}"),
        format!("import golly as g\n\"\"\"Runs.\"\"\"\ng.run(5)\nIt gives\n{GLIDER}"),
        format!("import this into Golly\n{GLIDER}"),
        format!("local rules differ, from what I see\n{GLIDER}"),
        format!("#C import golly\n{GLIDER}\nimport golly"),
    ] {
        assert_eq!(read(&post).map(|pattern| flat(&pattern)), Ok(glider()), "{post}");
    }
}

#[test]
fn an_archive_of_scripts_says_so() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("tools/Gun.LUA.gz", zip::write::SimpleFileOptions::default()).unwrap();
    writer.write_all(&gzipped(GLIDER.as_bytes())).unwrap();
    let error = read(writer.finish().unwrap().into_inner()).unwrap_err().to_string();
    assert!(error.contains("only the script “tools/Gun.LUA.gz”"), "{error}");
}
