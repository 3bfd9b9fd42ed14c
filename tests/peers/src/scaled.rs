//! Valid modules of a chosen size, made from a real one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use ptx_instr::visit_mut::VisitMut;
use ptx_instr::{Block, Inst, Item, Module, Name, PtxUnparser, Spanned, Statement};
use ptx_instr_runtime::__internal::tokens;

/// The longest kernel gets this name.
pub const KERNEL: &str = "longest";

/// The first argument of the process that writes a module.
pub const CHILD: &str = "--write";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    /// All after the header is repeated under new names, in the compiler's own layout.
    Items,
    /// The functions are repeated, without debug information.
    Functions,
    /// The longest kernel's statements are repeated.
    Body,
}

impl Growth {
    pub fn named(name: &str) -> Self {
        [Self::Items, Self::Functions, Self::Body].into_iter().find(|it| format!("{it:?}") == name).expect("a growth")
    }
}

pub fn one_kilobyte(folder: &Path) -> PathBuf {
    let sample = ptx_instr::parse(include_str!("../../../samples/kernels.ptx")).expect("the sample parses");
    let target = folder.join("small.ptx");
    std::fs::write(&target, sample.extract("_Z5saxpyifPKfPf").expect("it has saxpy").to_ptx()).expect("a scratch file");
    target
}

/// A child inherits its parent's peak memory, so the large modules are made in another process.
pub fn in_child(growth: Growth, source: &Path, times: usize, folder: &Path) -> PathBuf {
    let target = folder.join(format!("{growth:?}-{times}.ptx"));
    let mut child = Command::new(std::env::current_exe().expect("this program"));
    child.args([CHILD, &format!("{growth:?}")]).arg(source).arg(times.to_string()).arg(&target);
    assert!(child.status().is_ok_and(|status| status.success()));
    target
}

/// Appends a suffix to each of these names.
struct Suffix<'a>(&'a HashSet<Name>, usize);

impl VisitMut<Inst> for Suffix<'_> {
    fn visit_name_mut(&mut self, name: &mut Name) {
        if self.0.contains(name) {
            *name = format!("{name}_copy{}", self.1).parse().expect("a name");
        }
    }
}

pub fn write(growth: Growth, source: &Path, times: usize, target: &Path) {
    let mut module = ptx_instr::parse(std::fs::read(source).expect("the file")).expect("it parses");
    if growth == Growth::Items {
        return std::fs::write(target, repeated_items(&module, times)).expect("a scratch file");
    }
    module.strip_debug();
    let longest = module.kernels().max_by_key(|kernel| kernel.statements().count()).expect("a kernel").name.clone();
    module.rename(&longest, KERNEL).expect("a free name");
    if growth == Growth::Body {
        module = longer_body(&module, times);
    } else {
        let defined: Vec<_> = module
            .functions()
            .filter(|it| module.function(&it.name).is_some_and(|it| it.body.is_some()))
            .cloned()
            .collect();
        let names = defined.iter().map(|function| function.name.clone()).collect();
        for (copy, mut function) in (1..times).flat_map(|copy| defined.iter().cloned().map(move |it| (copy, it))) {
            Suffix(&names, copy).visit_function_mut(&mut function);
            module.items.push(Item::Function(function));
        }
    }
    std::fs::write(target, module.to_ptx()).expect("a scratch file");
}

fn repeated_items(module: &Module, times: usize) -> String {
    let functions = module.functions().filter(|function| function.body.is_some()).map(|function| &function.name);
    let variables = module.variables().map(|(_, variable)| &variable.name);
    let names: HashSet<_> = functions.chain(variables).map(Name::as_str).collect();
    let is_header = |item: &&Item| matches!(item, Item::Version(_) | Item::Target(_) | Item::AddressSize(_));
    let header_end = module.items.iter().take_while(is_header).last().expect("a header").span().range().end;
    let items = &module.source()[header_end..];
    let mut text = module.source().to_owned();
    for copy in 1..times {
        let mut cursor = 0;
        for (_, name) in tokens(items, 0..items.len()).filter(|(_, span)| names.contains(&items[span.range()])) {
            let end = name.range().end;
            text += &format!("{}_copy{copy}", &items[cursor..end]);
            cursor = end;
        }
        text += &items[cursor..];
    }
    text
}

/// One flat body of at least 100,000 statements for each of `times`.
fn longer_body(module: &Module, times: usize) -> Module {
    let mut module = module.extract(KERNEL).expect("the kernel");
    let Block { statements, .. } = module.function_mut(KERNEL).and_then(|it| it.body.as_mut()).expect("its body");
    let code: Vec<_> = statements.iter().filter(|it| !matches!(it, Statement::Declaration(_))).cloned().collect();
    let labels = code
        .iter()
        .filter_map(|it| if let Statement::Label(label) = it { Some(label.name.clone()) } else { None })
        .collect();
    for copy in 1..times * 100_000_usize.div_ceil(code.len()) {
        statements.extend(code.iter().cloned().map(|mut statement| {
            Suffix(&labels, copy).visit_statement_mut(&mut statement);
            statement
        }));
    }
    module
}
