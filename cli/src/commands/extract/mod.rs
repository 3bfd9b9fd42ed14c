//! `ptxtool extract`

mod verify;

use ptx_instr::spec::Spec;
use ptx_instr::{Function, Module, PtxUnparser};

use crate::args::Extract;
use crate::io::batch;
use crate::io::output::Output;
use crate::render::demangle;
use crate::render::report::{Outcome, Report, Status};
use crate::render::style::printable;

const LISTED_KERNELS: usize = 20;

/// The ways to write a kernel's mangled name, from the most exact.
const SPELLINGS: [fn(&str) -> Option<String>; 5] = [
    |mangled| Some(mangled.into()),
    demangle::signature,
    demangle::path,
    demangle::template_name,
    demangle::unqualified_name,
];

pub fn run(args: &Extract, spec: &Spec, output: &Output) -> Outcome {
    let palette = output.palettes.messages;
    let input = batch::single(&args.input.file, output)?;
    let module = input.parse(spec, palette)?;
    let kernel = choose_kernel(&module, &input.name, &args.kernel)
        .map_err(|message| Report::error(Status::FaultyInput, palette, message))?;
    let extracted = module.extract(&kernel.name).expect("the kernel is in the module").to_ptx();
    verify::has_no_new_fault(&module, &input.name, &extracted, spec, palette)?;
    Ok(Report::result(extracted))
}

/// The one kernel that `wanted` names, or a message with those to choose from.
fn choose_kernel<'m>(module: &'m Module, path: &str, wanted: &str) -> Result<&'m Function, String> {
    let kernels: Vec<_> = module.kernels().collect();
    if kernels.is_empty() {
        return Err(format!("{path} has no kernel at all"));
    }
    let shown = printable(wanted);
    let wanted = comparable(wanted);
    for spell in SPELLINGS {
        let mut matching = kernels.clone();
        matching.retain(|kernel| spell(&kernel.name).is_some_and(|name| comparable(&name) == wanted));
        match matching[..] {
            [] => {}
            [only] => return Ok(only),
            _ => return Err(format!("`{shown}` names several kernels of {path}; give one of:{}", list(&matching))),
        }
    }
    Err(format!("{path} has no kernel `{shown}`; it has:{}", list(&kernels)))
}

/// Without spaces, and without the return type that every kernel has.
fn comparable(name: &str) -> String {
    name.strip_prefix("void ").unwrap_or(name).replace(' ', "")
}

fn list(kernels: &[&Function]) -> String {
    let mut text = String::new();
    for kernel in kernels.iter().take(LISTED_KERNELS) {
        text += &format!("\n  {}", printable(&kernel.name));
        if let Some(signature) = demangle::signature(&kernel.name) {
            text += &format!("\n      {}", printable(&signature));
        }
    }
    if kernels.len() > LISTED_KERNELS {
        text += &format!("\n  and {} more, which `ptxtool info` shows", kernels.len() - LISTED_KERNELS);
    }
    text
}
