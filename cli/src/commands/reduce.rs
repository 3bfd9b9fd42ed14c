//! `ptxtool extract` and `ptxtool strip`

use ptx_instr::{Function, Module, PtxUnparser};

use super::with_module;
use crate::args::{Extract, OneFile};
use crate::demangle;
use crate::output::Output;
use crate::report::{Report, Status};
use crate::style::printable;

const LISTED_KERNELS: usize = 20;

/// One way to write a kernel's mangled name.
type Spelling<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn strip(file: &OneFile, output: &mut Output) {
    with_module(file, output, |mut module, _, _| {
        module.strip_debug();
        Report::result(module.to_ptx())
    });
}

pub fn extract(args: &Extract, output: &mut Output) {
    with_module(&args.input, output, |module, input, palettes| {
        let (matching, wanted) = (kernels_named(&module, &args.kernel), printable(&args.kernel));
        let message = match &matching[..] {
            [only] => match module.extract(&only.name) {
                Some(part) => return Report::result(part.to_ptx()),
                None => unreachable!("the kernel is in the module"),
            },
            [] if module.kernels().next().is_none() => format!("{} has no kernel at all", input.name),
            [] => format!(
                "{} has no kernel `{wanted}`; it has:{}",
                input.name,
                list(&module.kernels().collect::<Vec<_>>())
            ),
            several => format!("`{wanted}` names several kernels of {}; give one of:{}", input.name, list(several)),
        };
        Report::error(Status::FaultyInput, palettes.messages, message)
    });
}

/// By the mangled name, or else by the most exact of the source names that any kernel has.
fn kernels_named<'m>(module: &'m Module, wanted: &str) -> Vec<&'m Function> {
    let compact = |text: &str| text.strip_prefix("void ").unwrap_or(text).replace(' ', "");
    let template = |name: &str| demangle::path(name).and_then(|path| Some(path.split('<').next()?.to_owned()));
    let unqualified = |name: &str| template(name).and_then(|path| Some(path.rsplit("::").next()?.to_owned()));
    let spellings: [Spelling<'_>; 5] =
        [&|name| Some(name.into()), &demangle::signature, &demangle::path, &template, &unqualified];
    let matching = |spell: Spelling<'_>| -> Vec<_> {
        module
            .kernels()
            .filter(|kernel| spell(&kernel.name).is_some_and(|it| compact(&it) == compact(wanted)))
            .collect()
    };
    spellings.into_iter().map(matching).find(|kernels| !kernels.is_empty()).unwrap_or_default()
}

fn list(kernels: &[&Function]) -> String {
    let line = |kernel: &&Function| {
        let source_name =
            demangle::signature(&kernel.name).map(|it| format!("\n      {}", printable(&it))).unwrap_or_default();
        format!("\n  {}{source_name}", printable(&kernel.name))
    };
    let more = kernels
        .len()
        .checked_sub(LISTED_KERNELS + 1)
        .map(|more| format!("\n  and {} more, which `ptxtool info` shows", more + 1));
    kernels.iter().take(LISTED_KERNELS).map(line).chain(more).collect()
}
