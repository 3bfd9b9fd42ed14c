//! What `info` knows of a module. The names of the fields are the keys of `--json`.

use std::collections::BTreeMap;

use ptx_instr::ast::{Architecture, Item, TargetSpecifier, Version};
use ptx_instr::check::Requirements;
use ptx_instr::layout::KernelLayout;
use ptx_instr::lazy::{LazyModule, Survey};
use ptx_instr::{Function, Inst, Instruction, Module, PtxParseError, StateSpace, Statement};
use serde::Serialize;

use crate::render::demangle;

#[derive(Serialize)]
pub struct Summary {
    pub version: Option<Version>,
    pub target: Option<TargetSpecifier>,
    pub address_size: u32,
    #[serde(skip)]
    pub needs: Requirements,
    pub lowest_version: Version,
    pub lowest_target: Option<Architecture>,
    pub functions: usize,
    pub variables: usize,
    pub kernels: Vec<Kernel>,
}

#[derive(Serialize)]
pub struct Kernel {
    pub name: String,
    pub demangled: Option<String>,
    pub parameters: Vec<Parameter>,
    /// By directive, without its dot.
    pub launch_bounds: BTreeMap<&'static str, Vec<u32>>,
    /// By type.
    pub registers: BTreeMap<String, u64>,
    pub shared_bytes: Option<u64>,
    pub dynamic_shared: bool,
    pub instructions: usize,
    /// By opcode.
    pub mix: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
pub struct Parameter {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub offset: u64,
    pub size: u64,
    pub align: u64,
}

impl Summary {
    pub fn new(module: &LazyModule<Inst>) -> Result<Self, PtxParseError> {
        let Survey { requirements: needs, kernels, .. } = module.survey(Body::of)?;
        let module = module.outline()?;
        Ok(Self {
            version: module.version(),
            target: module.target().map(TargetSpecifier::Sm).or_else(|| unknown_target(module)),
            address_size: module.address_size(),
            needs,
            lowest_version: needs.version,
            lowest_target: needs.target,
            functions: module.functions().filter(|function| !function.is_kernel() && function.body.is_some()).count(),
            variables: module.variables().count(),
            kernels: kernels.into_iter().map(|(layout, body)| Kernel::new(&layout, body)).collect(),
        })
    }
}

/// An architecture whose suffix is newer than this program.
fn unknown_target(module: &Module) -> Option<TargetSpecifier> {
    module.items.iter().rev().find_map(|item| match item {
        Item::Target(target) => target.specifiers.iter().copied().find(|it| matches!(it, TargetSpecifier::Unknown(_))),
        _ => None,
    })
}

/// What is worked out on all cores, while a kernel's body is at hand.
struct Body {
    demangled: Option<String>,
    registers: BTreeMap<String, u64>,
    mix: BTreeMap<&'static str, usize>,
}

impl Body {
    fn of(kernel: &Function) -> Self {
        Self {
            demangled: demangle::signature(&kernel.name),
            registers: declared_registers(kernel),
            mix: instruction_mix(kernel),
        }
    }
}

impl Kernel {
    fn new(layout: &KernelLayout<'_, Inst>, Body { demangled, registers, mix }: Body) -> Self {
        let kernel = layout.kernel;
        Self {
            name: kernel.name.to_string(),
            demangled,
            parameters: parameters(layout),
            launch_bounds: launch_bounds(kernel),
            registers,
            shared_bytes: layout.shared_bytes,
            dynamic_shared: layout.has_dynamic_shared,
            instructions: mix.values().sum(),
            mix,
        }
    }
}

fn parameters(layout: &KernelLayout<'_, Inst>) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for slot in &layout.parameters {
        let declared = slot.parameter;
        let mut ty = declared.storage.ty.to_string();
        for length in declared.dimensions.iter().flatten() {
            ty += &format!("[{length}]");
        }
        if let Some(pointer) = declared.pointer {
            ty += &format!(" {pointer}");
        }
        let name = declared.name.as_deref().unwrap_or("_").into();
        parameters.push(Parameter { name, ty, offset: slot.offset, size: slot.size, align: slot.align });
    }
    parameters
}

fn launch_bounds(kernel: &Function) -> BTreeMap<&'static str, Vec<u32>> {
    let mut bounds = BTreeMap::new();
    for directive in &kernel.directives {
        let keyword = directive.keyword().trim_start_matches('.');
        if !matches!(keyword, "pragma" | "language") {
            bounds.insert(keyword, directive.numbers().to_vec());
        }
    }
    bounds
}

fn declared_registers(kernel: &Function) -> BTreeMap<String, u64> {
    let mut registers = BTreeMap::new();
    for statement in kernel.statements() {
        let Statement::Declaration(declaration) = statement else { continue };
        let storage = declaration.storage;
        if storage.space != StateSpace::Reg {
            continue;
        }
        let vector = storage.vector.map_or("", |vector| vector.as_str());
        let count: u64 = declaration.variables.iter().map(|variable| u64::from(variable.count.unwrap_or(1))).sum();
        *registers.entry(format!("{vector}{}", storage.ty)).or_default() += count;
    }
    registers
}

fn instruction_mix(kernel: &Function) -> BTreeMap<&'static str, usize> {
    // Counted by the address of the opcode's text, which is quicker to hash. Several can have the same text.
    let mut counts = foldhash::HashMap::default();
    for opcode in kernel.instructions().map(Instruction::opcode) {
        counts.entry(std::ptr::from_ref(opcode)).or_insert((opcode, 0)).1 += 1;
    }
    let mut mix = BTreeMap::new();
    for (opcode, count) in counts.into_values() {
        *mix.entry(opcode).or_default() += count;
    }
    mix
}
