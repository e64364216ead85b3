//! `lifefield info`: what this machine offers, and what a bug report needs.

use std::io::{self, Write};

use super::{Failure, GeneralOptions};
use crate::life::engine::{Card, Cpu, Simd, Tuning};
use crate::life::world::{Edges, MAX_COORDINATE, MAX_SIDE};
use crate::shared::crash_log;
use crate::shared::gpu::{self, AdapterCandidate, Gpu};
use crate::shared::platform;
use crate::shared::text::{Message, bytes, msg, printable};

/// The environment variables that choose a display, an adapter, a driver or a Golly.
const VARIABLES: [&str; 9] = [
    "XDG_CURRENT_DESKTOP",
    "WAYLAND_DISPLAY",
    "DISPLAY",
    "LIFEFIELD_GOLLY_DIR",
    "WGPU_BACKEND",
    "WGPU_ADAPTER_NAME",
    "WGPU_DX12_COMPILER",
    "VK_DRIVER_FILES",
    "VK_ICD_FILENAMES",
];

pub fn info(general: &GeneralOptions) -> Result<(), Failure> {
    let build = if cfg!(debug_assertions) { ", a debug build" } else { "" };
    print_row("Lifefield", format!("{}{build}", env!("CARGO_PKG_VERSION")))?;
    print_row("System", crash_log::system())?;
    print_row("Language", general.language().code())?;
    for (name, value) in VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))) {
        print_row("Environment", format!("{name}={}", value.display()))?;
    }
    let has_hardware_gpu = print_adapters(&Tuning::by_trial(Some(&general.data_dir())))?;

    let cpu = Cpu::new(None, Simd::best())?;
    print_row("CPU", format!("{}, {} threads", cpu.name(), cpu.threads()))?;
    print_row("SIMD", Simd::available().into_iter().map(Simd::name).collect::<Vec<_>>().join(", "))?;
    print_row("Back end", if has_hardware_gpu { "gpu" } else { "cpu" })?;
    print_row("Edges", Edges::ALL.map(Edges::name).join(", "))?;
    let reach = MAX_COORDINATE.ilog2();
    let memory = bytes(platform::memory::free());
    print_row(
        "Limits",
        format!("{MAX_SIDE} cells a side, or ±2^{reach} where endless, in {memory} of free memory"),
    )?;
    #[cfg(feature = "window")]
    print_row(
        "Audio",
        platform::speaker::describe_device().unwrap_or_else(|| "no device; battles are silent".to_owned()),
    )?;
    print_row("Data folder", general.data_dir().display())?;
    for (_, folder) in general.rule_finder().folders(true) {
        print_row("Rule files", folder.display())?;
    }
    print_row("Store", general.saves().describe())?;
    let log = crash_log::path(&general.data_dir());
    if let Ok(modified) = log.metadata().and_then(|log| log.modified())
        && let Ok(time) = jiff::Timestamp::try_from(modified)
    {
        print_row("Last crash", format!("{time:.0}, in {}", log.display()))?;
    }
    Ok(())
}

/// Prints the adapters in the order in which they are tried. Returns whether `--backend auto` would take one.
fn print_adapters(tuning: &Tuning) -> io::Result<bool> {
    let mut has_any = false;
    let mut has_hardware_gpu = false;
    for AdapterCandidate { adapter, .. } in gpu::adapter_candidates(None) {
        let info = adapter.get_info();
        let limits = adapter.limits();
        let kind = if gpu::is_hardware(&adapter) { "hardware" } else { "software" };
        print_row("Adapter", format!("{}, {kind}", gpu::describe(&adapter)))?;
        let driver = Some(info.driver.as_str()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
        print_row(
            "  device",
            format!("{:04x}:{:04x}, {:?}, driver {driver}", info.vendor, info.device, info.device_type),
        )?;
        let binding = bytes(limits.max_storage_buffer_binding_size);
        let buffer = bytes(limits.max_buffer_size);
        let texture = limits.max_texture_dimension_2d;
        let threads = limits.max_compute_invocations_per_workgroup;
        print_row(
            "  limits",
            format!("binding {binding}, buffer {buffer}, texture side {texture}, workgroup {threads}"),
        )?;
        if let Some(shape) = tuning.remembered(&adapter) {
            print_row("  kernel", shape)?;
        }
        let computes = gpu::attempt(&adapter, || {
            Card::new(Gpu::open(adapter.clone())?, tuning.clone()).check_limits_and_compiler()
        });
        has_hardware_gpu |= computes.is_ok() && gpu::is_hardware(&adapter);
        has_any = true;
        computes.or_else(|cause: Message| print_row("  problem", cause))?;
    }
    if !has_any {
        print_row("Adapter", msg!("gpu-no-adapter"))?;
    }
    Ok(has_hardware_gpu)
}

fn print_row(name: &str, value: impl ToString) -> io::Result<()> {
    writeln!(io::stdout(), "{name:<13} {}", printable(&value.to_string()))
}
