//! Translating WGSL with the options that wgpu-hal gives naga.

use naga::back::{hlsl, msl, pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, EntryPoint, Module, ShaderStage, StorageAccess, TypeInner};

/// The name of the only buffer that is bound with a dynamic offset; see `round.wgsl`.
const BUFFER_WITH_OFFSET: &str = "dispatch";

/// A validated shader module. Every method panics with the module's name if naga fails.
pub struct Shader<'a> {
    name: &'a str,
    module: Module,
    info: ModuleInfo,
}

impl<'a> Shader<'a> {
    pub fn parse(name: &'a str, wgsl: &str) -> Self {
        let module = naga::front::wgsl::parse_str(wgsl)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(wgsl)));
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).expect(name);
        assert!(!module.entry_points.is_empty(), "{name} has no entry point");
        Self { name, module, info }
    }

    pub fn entry_points(&self) -> &[EntryPoint] {
        &self.module.entry_points
    }

    pub fn assert_translates_for_metal(&self) {
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, metal) =
            msl::write_string(&self.module, &self.info, &options, &Default::default()).expect(self.name);
        for entry in metal.entry_point_names {
            entry.expect(self.name);
        }
    }

    /// Returns the HLSL source, and the name that the entry point has in it.
    pub fn hlsl(&self, entry: &EntryPoint) -> (String, String) {
        let (module, info) = self.reduced_to(entry);
        let options = self.hlsl_options();
        let pipeline = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
        let mut text = String::new();
        let mut written =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).expect(self.name);
        (text, written.entry_point_names.remove(0).expect(self.name))
    }

    /// Returns SPIR-V for Vulkan 1.1, on a driver that leaves all bounds checks to the shader.
    pub fn spirv(&self, entry: &EntryPoint) -> Vec<u32> {
        let (module, info) = self.reduced_to(entry);
        let options = spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::FORCE_POINT_SIZE,
            bounds_check_policies: BoundsCheckPolicies {
                index: BoundsCheckPolicy::Restrict,
                buffer: BoundsCheckPolicy::Restrict,
                image_load: BoundsCheckPolicy::Restrict,
                binding_array: BoundsCheckPolicy::Unchecked,
            },
            // This matches the kernels' pipelines, which are the only ones with workgroup memory.
            zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
            force_loop_bounding: true,
            ..Default::default()
        };
        let pipeline = spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
        spv::write_vec(&module, &info, &options, Some(&pipeline)).expect(self.name)
    }

    /// Returns the module without the parts that only other entry points use.
    fn reduced_to(&self, entry: &EntryPoint) -> (Module, ModuleInfo) {
        let entry = Some((entry.stage, entry.name.as_str()));
        let (module, info) =
            pipeline_constants::process_overrides(&self.module, &self.info, entry, &Default::default())
                .expect(self.name);
        (module.into_owned(), info.into_owned())
    }

    /// Like wgpu-hal, this numbers the registers of each class in the order of the bindings.
    fn hlsl_options(&self) -> hlsl::Options {
        let mut options = hlsl::Options {
            shader_model: hlsl::ShaderModel::V6_0,
            fake_missing_bindings: false,
            zero_initialize_workgroup_memory: false,
            restrict_indexing: true,
            force_loop_bounding: true,
            ..Default::default()
        };
        let mut constant = 0..;
        let mut read_only = 0..;
        let mut writable = 0..;
        let mut samplers = 0..;
        let next = |registers: &mut std::ops::RangeFrom<u32>| hlsl::BindTarget {
            register: registers.next().unwrap(),
            ..Default::default()
        };
        for (_, variable) in self.module.global_variables.iter() {
            let Some(binding) = variable.binding else { continue };
            let mut target = match (variable.space, &self.module.types[variable.ty].inner) {
                (AddressSpace::Uniform, _) => next(&mut constant),
                (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => {
                    next(&mut writable)
                }
                (_, TypeInner::Sampler { .. }) => {
                    let key = hlsl::SamplerIndexBufferKey { group: binding.group };
                    options.sampler_buffer_binding_map.entry(key).or_insert_with(|| next(&mut read_only));
                    next(&mut samplers)
                }
                _ => next(&mut read_only),
            };
            if variable.name.as_deref() == Some(BUFFER_WITH_OFFSET) {
                let register = next(&mut constant).register;
                let offsets = hlsl::OffsetsBindTarget { space: 0, register, size: 1 };
                options.dynamic_storage_buffer_offsets_targets.insert(binding.group, offsets);
                target.dynamic_storage_buffer_offsets_index = Some(0);
            }
            options.binding_map.insert(binding, target);
        }
        options.special_constants_binding = Some(next(&mut constant));
        options.sampler_heap_target.standard_samplers = hlsl::BindTarget::default();
        options.sampler_heap_target.comparison_samplers =
            hlsl::BindTarget { register: 2048, ..Default::default() };
        options
    }
}

pub fn directx_profile(stage: ShaderStage) -> &'static str {
    match stage {
        ShaderStage::Vertex => "vs_6_0",
        ShaderStage::Fragment => "ps_6_0",
        ShaderStage::Compute => "cs_6_0",
        other => panic!("no profile is known for {other:?} shaders"),
    }
}
