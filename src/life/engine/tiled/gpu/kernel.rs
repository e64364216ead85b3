//! A compiled *kernel*, which is the compute shader that steps tiles, and the specification from which it is
//! compiled.

use std::sync::Arc;

use super::circuit::lookup_buffer;
use super::program::{Access, ComputeProgram, ROUND_GROUP, STEP_GROUP, storage_of};
use super::range::{Method, RangePrograms, outcome_program};
use super::source;
use crate::life::engine::tiled::kernel_shape::KernelShape;
use crate::life::engine::tiled::logic::{Logic, LogicForm};
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

#[derive(Clone)]
pub struct KernelSpec {
    pub shape: KernelShape,
    /// Whether the world has edges beyond which all cells stay dead.
    pub dead_edges: bool,
    pub logic: Arc<Logic>,
}

#[derive(Clone)]
pub struct Kernel {
    pub shape: KernelShape,
    pub tiles_per_workgroup: u32,
    pub pipeline: wgpu::ComputePipeline,
    /// Bind group 2 of a kernel that looks cells up; see `lookup.wgsl`.
    pub decision_tree: Option<wgpu::BindGroup>,
    /// Under Larger than Life, `pipeline` only finds the cells' outcomes, and these programs do the rest.
    pub range: Option<RangePrograms>,
}

impl KernelSpec {
    /// Whether the two kernels give the same cells, whatever their shapes.
    pub fn steps_like(&self, other: &Self) -> bool {
        match self.logic.range().zip(other.logic.range()) {
            Some((one, other)) => Method::of(one) == Method::of(other),
            None => self.dead_edges == other.dead_edges && self.logic.rule == other.logic.rule,
        }
    }

    pub fn compile(&self, gpu: &Gpu) -> Result<Kernel, Message> {
        if let Some(logic) = self.logic.range() {
            return gpu.try_compile(|| Kernel {
                shape: self.shape,
                tiles_per_workgroup: 1,
                pipeline: outcome_program(gpu, logic),
                decision_tree: None,
                range: Some(RangePrograms::new(gpu)),
            });
        }
        let source = source::step_shader(self.shape, self.dead_edges, &self.logic);
        let tree = match self.logic.form() {
            LogicForm::Lookup(file, _) => Some(lookup_buffer(file.tree())),
            _ => None,
        };
        let mut groups = vec![STEP_GROUP, ROUND_GROUP];
        groups.extend(tree.is_some().then_some(&[Access::Read][..]));
        gpu.try_compile(|| {
            let program = ComputeProgram::new(gpu, source, "main", &groups);
            Kernel {
                shape: self.shape,
                tiles_per_workgroup: self.shape.fitted(&self.logic).tiles_per_workgroup(),
                decision_tree: tree
                    .map(|tree| program.bind(gpu, 2, &[&storage_of(gpu, "decision tree", &tree)])),
                pipeline: program.pipeline,
                range: None,
            }
        })
    }
}
