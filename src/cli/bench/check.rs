//! `lifefield bench --check`: checks that each GPU computes the same cells as the CPU, through each graphics interface
//! (Vulkan, DirectX 12, Metal or OpenGL). Software adapters are checked only if there is no hardware one. A kernel is a
//! compute shader that steps the cells.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cli::Failure;
use crate::life::engine::{Card, KernelCheck, Tuning, check_kernels};
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::{Message, msg, printable};

/// The check of one adapter, which is one GPU through one graphics interface.
struct AdapterCheck {
    adapter: wgpu::Adapter,
    outcome: CheckOutcome,
}

enum CheckOutcome {
    Ran(Vec<KernelCheck>),
    /// The adapter does not open, or compiles none of the shaders.
    Failed(Message),
    /// The adapter's limits are too low for the kernels, so Lifefield never steps a world on it.
    Unsupported(Message),
}

pub fn check(as_json: bool) -> Result<(), Failure> {
    let mut adapters: Vec<_> = gpu::adapter_candidates(None).map(|candidate| candidate.adapter).collect();
    if adapters.iter().any(gpu::is_hardware) {
        adapters.retain(gpu::is_hardware);
    }
    let mut reports = Vec::new();
    for adapter in adapters {
        let report = AdapterCheck::of(adapter);
        if !as_json {
            report.print()?;
        }
        reports.push(report);
    }
    let supported =
        || reports.iter().filter(|report| !matches!(report.outcome, CheckOutcome::Unsupported(_)));
    let Some(first) = supported().next() else {
        let cause = reports.first().and_then(AdapterCheck::cause).cloned();
        return Err(cause.unwrap_or_else(|| msg!("gpu-no-adapter")).into());
    };
    let failures: Vec<_> = supported()
        .filter(|report| report.result() != "right")
        .map(|report| msg!("bench-check-failed", adapter = gpu::label(&report.adapter)))
        .collect();
    if as_json {
        let summary = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "adapter": gpu::describe(&first.adapter),
            "passed": failures.is_empty(),
            "kernels": first.json()["kernels"],
            "interfaces": reports.iter().map(AdapterCheck::json).collect::<Vec<_>>(),
        });
        writeln!(io::stdout(), "{summary}")?;
    }
    if failures.is_empty() { Ok(()) } else { Err(Failure::Failed(failures)) }
}

impl AdapterCheck {
    fn of(adapter: wgpu::Adapter) -> Self {
        let outcome = gpu::attempt(&adapter, || {
            let card = Card::new(Gpu::open(adapter.clone())?, Tuning::by_trial(None));
            match card.check_limits() {
                Ok(()) => check_kernels(&card.gpu).map(CheckOutcome::Ran),
                Err(cause) => Ok(CheckOutcome::Unsupported(cause)),
            }
        });
        Self { adapter, outcome: outcome.unwrap_or_else(CheckOutcome::Failed) }
    }

    fn kernels(&self) -> &[KernelCheck] {
        if let CheckOutcome::Ran(kernels) = &self.outcome { kernels } else { &[] }
    }

    /// Returns the reason why no kernel was run, if none was.
    fn cause(&self) -> Option<&Message> {
        match &self.outcome {
            CheckOutcome::Ran(_) => None,
            CheckOutcome::Failed(cause) | CheckOutcome::Unsupported(cause) => Some(cause),
        }
    }

    /// Returns the word for the whole adapter: "right", or else the first problem.
    fn result(&self) -> &'static str {
        match &self.outcome {
            CheckOutcome::Ran(kernels) => {
                kernels.iter().map(result).find(|result| *result != "right").unwrap_or("right")
            }
            CheckOutcome::Failed(_) => "failed",
            CheckOutcome::Unsupported(_) => "unsupported",
        }
    }

    fn json(&self) -> Value {
        let row = |check: &KernelCheck| json!({ "name": check.name, "result": result(check), "cause": cause(check) });
        json!({
            "adapter": gpu::describe(&self.adapter),
            "interface": self.adapter.get_info().backend.to_str(),
            "result": self.result(),
            "cause": self.cause().map(ToString::to_string),
            "kernels": self.kernels().iter().map(row).collect::<Vec<_>>(),
        })
    }

    fn print(&self) -> io::Result<()> {
        let mut out = io::stdout();
        let kind = if gpu::is_hardware(&self.adapter) { "" } else { ", a software adapter" };
        writeln!(out, "{}{kind}", printable(&gpu::describe(&self.adapter)))?;
        if let Some(cause) = self.cause() {
            return writeln!(out, "  {:<7} {}", self.result(), printable(&cause.to_string()));
        }
        for check in self.kernels() {
            let cause = cause(check).map(|cause| format!(". {cause}")).unwrap_or_default();
            writeln!(out, "  {:<7} {}{}", result(check), check.name, printable(&cause))?;
        }
        let right = self.kernels().iter().filter(|check| check.is_right == Ok(true)).count();
        writeln!(out, "{right} of {} agree with the CPU.", self.kernels().len())
    }
}

fn result(check: &KernelCheck) -> &'static str {
    match check.is_right {
        Ok(true) => "right",
        Ok(false) => "wrong",
        Err(_) => "failed",
    }
}

fn cause(check: &KernelCheck) -> Option<String> {
    check.is_right.as_ref().err().map(ToString::to_string)
}
