//! `lifefield bench --check`: whether this machine's card computes what its CPU does.

use std::io::{self, Write};

use serde_json::json;

use crate::cli::Failure;
use crate::engine::{KernelCheck, check_kernels, ensure_compute};
use crate::gpu::{self, Gpu};
use crate::text::{msg, printable};

pub fn check(as_json: bool) -> Result<(), Failure> {
    let gpu = gpu::first_usable(None, |offer| {
        Gpu::open(offer.adapter).and_then(|gpu| ensure_compute(&gpu).map(|()| gpu))
    })?;
    let (adapter, mut out) = (gpu::describe(&gpu.adapter), io::stdout());
    if !as_json {
        writeln!(
            out,
            "{}{}",
            printable(&adapter),
            if gpu.is_hardware() { "" } else { ", a software adapter" }
        )?;
    }
    let checks = check_kernels(&gpu)?;
    let right = checks.iter().filter(|check| check.is_right == Ok(true)).count();
    let passed = right == checks.len();
    let cause = |check: &KernelCheck| check.is_right.as_ref().err().map(ToString::to_string);
    if as_json {
        let row = |check: &KernelCheck| json!({ "name": check.name, "result": result(check), "cause": cause(check) });
        let kernels: Vec<_> = checks.iter().map(row).collect();
        let version = env!("CARGO_PKG_VERSION");
        writeln!(
            out,
            "{}",
            json!({ "version": version, "adapter": adapter, "passed": passed, "kernels": kernels })
        )?;
    } else {
        for check in &checks {
            let cause = cause(check).map(|cause| format!(". {cause}")).unwrap_or_default();
            writeln!(out, "  {:<7} {}{cause}", result(check), check.name)?;
        }
        writeln!(out, "{right} of {} agree with the CPU.", checks.len())?;
    }
    if passed { Ok(()) } else { Err(msg!("bench-check-failed", adapter = gpu.name()).into()) }
}

fn result(check: &KernelCheck) -> &'static str {
    match check.is_right {
        Ok(true) => "right",
        Ok(false) => "wrong",
        Err(_) => "failed",
    }
}
