//! From the name of a rule to the name of its file.

/// File systems allow 255 bytes, of which the extension needs some.
const MOST_BYTES: usize = 240;
/// The names that Windows keeps for devices, whatever extension follows. `COM` and `LPT` are followed by a digit.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Returns the name without an extension of the file for the rule `name`. It is one visible file's name on every system,
/// and so cannot lead out of a folder. As in Golly, `/` and `\` become `_`. Applied to its own result, it changes nothing.
pub fn file_stem(name: &str) -> String {
    let mut stem = name.replace(|letter: char| r#"/\<>:"|?*"#.contains(letter) || letter.is_control(), "_");
    let first_part = stem.split('.').next().unwrap_or_default().to_uppercase();
    let is_port = matches!(first_part.as_bytes(), [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] if digit.is_ascii_digit());
    if first_part.is_empty() || is_port || DEVICES.contains(&first_part.as_str()) {
        stem.insert(0, '_');
    }
    if stem.len() > MOST_BYTES {
        let hash = format!("_{:016x}", xxhash_rust::xxh3::xxh3_64(stem.as_bytes()));
        stem.truncate(stem.floor_char_boundary(MOST_BYTES - hash.len()));
        stem += &hash;
    }
    stem
}

#[test]
fn no_name_leads_out_of_the_folder() {
    for (name, stem) in [
        ("Langtons-Ant", "Langtons-Ant"),
        ("B3/S23\\x", "B3_S23_x"),
        ("../../up", "_.._.._up"),
        ("/etc/x", "_etc_x"),
        ("C:x", "C_x"),
        ("..", "_.."),
        ("", "_"),
        ("nul", "_nul"),
        ("com1.2", "_com1.2"),
        ("Comb", "Comb"),
        ("蚂蚁?", "蚂蚁_"),
    ] {
        assert_eq!([file_stem(name), file_stem(stem)], [stem, stem]);
    }
    let [long, other] = ["a", "b"].map(|end| file_stem(&("蚁".repeat(100) + end)));
    assert!(long.len() <= MOST_BYTES && long != other && file_stem(&long) == long);
}
