//! Writing out the loops of a shader before it is compiled.

/// Unrolls each loop of the form `for (var i = 0u; i < COUNT; i++) { // unrolled`. Drivers do not unroll loops this
/// large themselves, and then keep their arrays in memory instead of in registers.
pub fn unroll(source: &str, constants: &[(&str, u32)]) -> String {
    let mut unrolled = String::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        let words: Vec<_> = code.split([' ', ';']).filter(|word| !word.is_empty()).collect();
        let ["for", "(var", counter, "=", "0u", _, "<", count, .., "unrolled"] = words[..] else {
            unrolled.extend([line, "\n"]);
            continue;
        };
        let count = match constants.iter().find(|(name, _)| *name == count) {
            Some((_, value)) => *value,
            None => {
                count.trim_end_matches('u').parse().expect("a loop is unrolled by a literal or a constant")
            }
        };
        let body: Vec<_> = lines.by_ref().take_while(|line| line.strip_prefix(indent) != Some("}")).collect();
        let body = unroll(&body.join("\n"), constants);
        for index in 0..count {
            unrolled += &format!("{{ const {counter} = {index}u;\n{body}}}\n");
        }
    }
    unrolled
}
