//! The files from which the downloads are made.

/// Files with these extensions open on a double click. A script must never be among them.
const ASSOCIATED: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "lifefield"];

/// Returns every part of `text` that stands between `start` and the next `end`.
fn parts_between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

#[test]
fn every_system_associates_the_same_patterns_and_nothing_else() {
    let mime_types = include_str!("../../packaging/linux/lifefield.xml");
    let mut linux = parts_between(mime_types, "pattern=\"*.", "\"");
    // Only Linux can tell a compressed pattern from other compressed files by its name.
    linux.retain(|extension| !["rle.gz", "mc.gz"].contains(extension));
    assert_eq!(linux, ASSOCIATED);

    let desktop_entry = include_str!("../../assets/lifefield.desktop");
    let types = parts_between(mime_types, "<mime-type type=\"", "\"");
    assert_eq!(parts_between(desktop_entry, "MimeType=", ";\n"), [types.join(";")]);

    let windows = include_str!("../../packaging/windows/associate-patterns.cmd");
    assert_eq!(parts_between(windows, "\"extensions=", "\""), [ASSOCIATED.join(" ")]);

    let app = include_str!("../../packaging/macos/Info.plist");
    let lists = parts_between(app, "CFBundleTypeExtensions", "</array>").concat();
    assert_eq!(parts_between(&lists, "<string>", "</string>"), ASSOCIATED);
}
