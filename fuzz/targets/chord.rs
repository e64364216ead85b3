#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifefield::fuzz::check_chord(bytes));
