//! Checking shaders for the platforms that tests do not run on.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Panics unless naga can turn `wgsl` into both Metal's and DirectX's language.
pub fn assert_translates(wgsl: &str) {
    let module =
        naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();

    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(!metal.entry_point_names.is_empty());
    assert!(metal.entry_point_names.iter().all(Result::is_ok), "{:?}", metal.entry_point_names);

    let (mut text, options, pipeline) = (String::new(), hlsl::Options::default(), Default::default());
    let directx = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
    assert!(directx.entry_point_names.iter().all(Result::is_ok), "{:?}", directx.entry_point_names);
}
