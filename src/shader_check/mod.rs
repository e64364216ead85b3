//! Checks the shaders for the graphics APIs that the tests do not run on.
//!
//! The tests here translate every shader for Metal, DirectX and Vulkan. The real compiler can still reject a
//! translation, so the tests also write them into the folder that `LIFEFIELD_TRANSLATED_SHADERS` names, where
//! `scripts/check-shaders` compiles them.

mod translate;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use translate::Shader;

/// Returns a file name and the source of every shader module, as the program passes it to wgpu.
fn modules() -> Vec<(String, String)> {
    let mut modules = crate::life::engine::sample_of_kernels();
    modules.extend(crate::life::soup_search::sample_of_kernels());
    for file in files_in(&project_path("shaders"), false) {
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        match name.as_str() {
            // The sprite and troop shaders are compiled as one module.
            "sprite" => modules.push((name, read(&file) + &read(&file.with_file_name("troops.wgsl")))),
            "troops" => {}
            _ => modules.push((name, read(&file))),
        }
    }
    modules
}

fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn files_in(folder: &Path, with_subfolders: bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            files.push(path);
        } else if with_subfolders {
            files.extend(files_in(&path, true));
        }
    }
    files.retain(|file| !file.file_name().unwrap().to_string_lossy().starts_with('.'));
    files
}

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn every_shader_translates_for_metal_directx_and_vulkan() {
    let folder = std::env::var_os("LIFEFIELD_TRANSLATED_SHADERS").map(PathBuf::from);
    modules().par_iter().for_each(|(name, wgsl)| {
        let shader = Shader::parse(name, wgsl);
        shader.assert_translates_for_metal();
        for entry in shader.entry_points() {
            let (hlsl, hlsl_entry) = shader.hlsl(entry);
            let spirv = shader.spirv(entry);
            let Some(folder) = &folder else { continue };
            // The script reads the entry point and the profile from the file's name.
            let stem = format!("{name}.{hlsl_entry}.{}", translate::directx_profile(entry.stage));
            std::fs::write(folder.join(format!("{stem}.hlsl")), hlsl).unwrap();
            std::fs::write(folder.join(format!("{stem}.spv")), bytemuck::cast_slice(&spirv)).unwrap();
        }
    });
}

#[test]
fn every_shader_file_is_part_of_a_module_that_is_checked() {
    let modules = modules();
    for file in files_in(&project_path("shaders"), true) {
        let text = read(&file);
        // The head of an unrolled loop is the only kind of line that does not reach the compiler.
        let lines = || text.lines().filter(|line| !line.ends_with("// unrolled")).map(str::trim);
        let is_checked = modules.iter().any(|(_, module)| lines().all(|line| module.contains(line)));
        assert!(is_checked, "add a kernel that uses {} to `sample_of_kernels`", file.display());
    }
}

#[test]
fn no_shader_is_written_inside_a_rust_file() {
    let attributes = ["compute", "vertex", "fragment"].map(|stage| format!("@{stage}"));
    for file in files_in(&project_path("src"), true) {
        let text = read(&file);
        let has_entry_point = attributes.iter().any(|attribute| text.contains(attribute));
        assert!(!has_entry_point, "move the shader in {} to shaders/, where it is checked", file.display());
    }
}

/// naga treats an array of a type alias and an array of the aliased type as two types, but gives their constructors
/// the same name. Microsoft's compilers reject that.
#[test]
fn no_translation_for_directx_defines_a_type_twice() {
    modules().par_iter().for_each(|(name, wgsl)| {
        let shader = Shader::parse(name, wgsl);
        for entry in shader.entry_points() {
            let (hlsl, _) = shader.hlsl(entry);
            let mut defined = HashSet::new();
            for definition in hlsl.lines().filter(|line| line.starts_with("typedef ")) {
                assert!(defined.insert(definition), "{name} has `{definition}` twice");
            }
        }
    });
}
