//! `lifefield info`: what this machine offers.

use std::io::{self, Write};

use super::{Failure, Shared};
use crate::app::audio;
use crate::engine::{Cpu, Simd, Tuning, available_memory};
use crate::gpu;
use crate::life::{Edges, MAX_COORDINATE, MAX_SIDE};
use crate::text::{bytes, msg, printable};

pub fn info(shared: &Shared) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let mut row = |name: &str, value: String| writeln!(out, "{name:<13} {}", printable(&value));
    row("Lifefield", env!("CARGO_PKG_VERSION").to_owned())?;

    let adapters = gpu::adapters(&gpu::instance(None));
    if adapters.is_empty() {
        row("Adapter", msg!("gpu-no-adapter").to_string())?;
    }
    let tuning = Tuning::by_trial(Some(&shared.data_dir()));
    for adapter in &adapters {
        let (limits, kind) =
            (adapter.limits(), if gpu::is_hardware(adapter) { "hardware" } else { "software" });
        row("Adapter", format!("{}, {kind}", gpu::describe(adapter)))?;
        let (binding, buffer) =
            (bytes(limits.max_storage_buffer_binding_size), bytes(limits.max_buffer_size));
        let (texture, threads) =
            (limits.max_texture_dimension_2d, limits.max_compute_invocations_per_workgroup);
        row(
            "  limits",
            format!("binding {binding}, buffer {buffer}, texture side {texture}, workgroup {threads}"),
        )?;
        if let Some(shape) = tuning.remembered(adapter) {
            row("  kernel", shape.to_string())?;
        }
    }

    let cpu = Cpu::new(None, Simd::best())?;
    row("CPU", format!("{}, {} threads", cpu.name(), cpu.threads()))?;
    row("SIMD", Simd::available().into_iter().map(Simd::name).collect::<Vec<_>>().join(", "))?;
    row("Back end", if adapters.first().is_some_and(gpu::is_hardware) { "gpu" } else { "cpu" }.to_owned())?;
    row("Edges", Edges::ALL.map(Edges::name).join(", "))?;
    let (reach, memory) = (MAX_COORDINATE.ilog2(), bytes(available_memory()));
    row(
        "Limits",
        format!("{MAX_SIDE} cells a side, or ±2^{reach} where endless, in {memory} of free memory"),
    )?;
    row("Audio", audio::describe_device().unwrap_or_else(|| "no device; battles are silent".to_owned()))?;
    row("Data folder", shared.data_dir().display().to_string())?;
    row("Store", shared.saves().describe().to_string())?;
    Ok(())
}
