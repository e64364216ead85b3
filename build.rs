//! Gives the Windows executable its icon, its manifest, and a main stack as large as on other systems.

use std::env;

const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    println!("cargo::rerun-if-changed=assets/lifefield.manifest");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/icon.ico").set_manifest_file("assets/lifefield.manifest");
    resource.set("ProductName", "Lifefield").set("FileDescription", "Lifefield");
    if let Err(cause) = resource.compile_for("lifefield") {
        println!("cargo::warning=Lifefield will have no icon: {cause}");
    }
}
