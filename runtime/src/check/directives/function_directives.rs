//! Checks the directives between a function's parameters and its body, such as `.maxntid` and `.noreturn`.

use super::feature::Feature;
use super::pragmas::PragmaScope;
use crate::ast::FunctionDirective::{self, *};
use crate::ast::{self, FunctionKind, Parameter, Version};
use crate::check::Checker;
use crate::check::program::MAX_REGISTERS;
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::InstructionSet;
use crate::text::Span;

const LANGUAGES: &[&str] =
    &["unknown", "ptx", "nvvm", "cuda c++", "cuda c++ tile", "tile ir", "python-cutile", "fortran", "optix"];
/// ptxas also takes this name, for a code that the manual lists as reserved.
const RESERVED_LANGUAGE: &str = "nvsal";
const LAST_LANGUAGE_CODE: u32 = 10;
const MAX_PRESERVED: u32 = 239;
const MAX_PRESERVED_CONTROL: u32 = 11;

const CONFLICTS: [[&str; 2]; 2] = [[".maxntid", ".reqntid"], [".maxclusterrank", ".reqnctapercluster"]];

/// The kernel, function or call prototype that the directives belong to.
#[derive(Clone, Copy)]
pub(super) struct Owner<'m> {
    pub(super) kind: FunctionKind,
    pub(super) results: &'m [Parameter],
    pub(super) has_body: bool,
    pub(super) span: Span,
}

fn feature(directive: &FunctionDirective) -> Feature {
    let since = |major, minor| Feature::new(directive.keyword(), major, minor);
    match directive {
        Maxnreg(_) | Maxntid(_) | Maxnctapersm(_) => since(1, 3),
        Minnctapersm(_) | Pragma(_) => since(2, 0),
        Reqntid(_) => since(2, 1),
        Noreturn => since(6, 4).on(30),
        Reqnctapercluster(_) | Maxclusterrank(_) | Explicitcluster => since(7, 8).on(90),
        LocalMaxnreg(_) => since(8, 8),
        AbiPreserve(_) | AbiPreserveControl(_) => since(9, 0).on(80),
        Blocksareclusters => since(9, 0).on(90),
        Language(_) => since(9, 2),
        Minperctamemory(_) => since(9, 4).on(80),
    }
}

/// Whether the directive is part of the calling convention, which a prototype must state too.
fn is_convention(directive: &FunctionDirective) -> bool {
    matches!(directive, Noreturn | AbiPreserve(_) | AbiPreserveControl(_))
}

/// The directive's place in the fixed order of a `.func`'s directives. `None` if the directive is only for kernels.
fn rank_in_func(directive: &FunctionDirective) -> Option<u8> {
    match directive {
        Noreturn => Some(0),
        AbiPreserve(_) | AbiPreserveControl(_) => Some(1),
        LocalMaxnreg(_) => Some(2),
        Language(_) => Some(3),
        _ => None,
    }
}

/// Why `directive` cannot stand after `earlier` ones, and what to change.
fn misplacement(
    directive: &FunctionDirective,
    earlier: &[&FunctionDirective],
    owner: Owner<'_>,
) -> Option<(String, &'static str)> {
    let is_kernel = owner.kind == FunctionKind::Kernel;
    let rank = rank_in_func(directive);
    if is_kernel && is_convention(directive) {
        Some(("is for a `.func`, not for a kernel".into(), "remove it"))
    } else if !is_kernel && rank.is_none() {
        Some(("is for a kernel, not for a `.func`".into(), "move it to the `.entry` that calls the function"))
    } else if !owner.has_body && !is_convention(directive) {
        Some(("is for a definition, not for a prototype".into(), "remove it here"))
    } else if is_kernel {
        None
    } else if *directive == Noreturn && !owner.results.is_empty() {
        Some(("is for a function without results".into(), "remove it, or remove the results"))
    } else if earlier.iter().any(|it| it.keyword() == directive.keyword()) {
        Some(("is given twice".into(), "remove one of them"))
    } else {
        let later = earlier.iter().find(|it| rank_in_func(it) > rank)?;
        Some((format!("must come before `{}`", later.keyword()), "swap them"))
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_function_directives(&mut self, directives: &[FunctionDirective], owner: Owner<'_>) {
        // Only the first directive of each kind is kept, so that the searches in this list stay short.
        let mut earlier: Vec<&FunctionDirective> = Vec::new();
        for directive in directives {
            let keyword = directive.keyword();
            let is_first = earlier.iter().all(|it| it.keyword() != keyword);
            let place = |checker: &Self| if is_first { checker.word_in(owner.span, keyword) } else { owner.span };
            if let Some((cause, help)) = misplacement(directive, &earlier, owner) {
                self.report(Diagnostic::new(Code::Rule, place(self), format!("`{keyword}` {cause}")).with_help(help));
                continue;
            }
            self.check_arguments(directive, &place);
            if is_first {
                self.require_feature_at(&place, feature(directive));
                earlier.push(directive);
            }
        }
        self.check_combination(&earlier, owner.span);
    }

    fn check_arguments(&mut self, directive: &FunctionDirective, place: &dyn Fn(&Self) -> Span) {
        let keyword = directive.keyword();
        let limit = if matches!(directive, AbiPreserve(_)) { MAX_PRESERVED } else { MAX_PRESERVED_CONTROL };
        match directive {
            Maxnreg(_) | LocalMaxnreg(_) | Maxntid(_) | Reqntid(_) | Minnctapersm(_)
                if directive.numbers().contains(&0) =>
            {
                let error = Diagnostic::new(Code::Value, place(self), format!("`{keyword}` cannot be 0"));
                self.report(error.with_help("write at least 1, or remove the directive"));
            }
            Maxnreg(count) if *count > MAX_REGISTERS => {
                let message = format!("`.maxnreg {count}` is ignored: a thread has at most {MAX_REGISTERS} registers");
                let span = place(self);
                self.warn(Diagnostic::new(Code::Ignored, span, message).with_help("lower it, or remove it"), span);
            }
            AbiPreserve(count) | AbiPreserveControl(count) if *count > limit => {
                self.report(Diagnostic::new(
                    Code::Value,
                    place(self),
                    format!("`{keyword}` is at most {limit}, not {count}"),
                ));
            }
            Maxnctapersm(_) => {
                self.refuse_since(place(self), "`.maxnctapersm`", Version::new(2, 1), "write `.minnctapersm`");
            }
            Language(languages) => {
                let span = place(self);
                for language in languages {
                    self.check_language(language, span);
                }
            }
            Pragma(strings) => self.check_pragmas(strings, place(self), PragmaScope::KernelHeader),
            _ => {}
        }
    }

    fn check_language(&mut self, language: &ast::Language, span: Span) {
        let error = match language {
            ast::Language::Code(code) if *code > LAST_LANGUAGE_CODE => {
                let message = format!("there is no language {code}; the last is {LAST_LANGUAGE_CODE}");
                Diagnostic::new(Code::Value, span, message)
            }
            ast::Language::Name(name)
                if !LANGUAGES.iter().chain([&RESERVED_LANGUAGE]).any(|known| known.eq_ignore_ascii_case(name)) =>
            {
                Diagnostic::new(Code::Value, span, format!("there is no language {}", quoted(name)))
                    .with_help(format!("write {}", one_of(LANGUAGES)))
            }
            _ => return,
        };
        self.report(error);
    }

    fn check_combination(&mut self, directives: &[&FunctionDirective], span: Span) {
        let has = |keyword: &str| directives.iter().any(|directive| directive.keyword() == keyword);
        for [limit, exact] in CONFLICTS {
            if !has(limit) || !has(exact) {
                continue;
            }
            let message = format!("a kernel cannot have both `{limit}` and `{exact}`");
            let error = Diagnostic::new(Code::Rule, self.word_in(span, limit), message);
            let error = error.related_to(self.word_in(span, exact), "this already fixes the size");
            self.report(error.with_help(format!("remove `{limit}`")));
        }
        if has(".minnctapersm") && !has(".maxntid") && !has(".reqntid") {
            let place = self.word_in(span, ".minnctapersm");
            let message = "`.minnctapersm` is ignored, since the number of threads is not known";
            self.warn(Diagnostic::new(Code::Ignored, place, message).with_help("add `.maxntid` or `.reqntid`"), place);
        }
        for needed in [".reqntid", ".reqnctapercluster"] {
            if has(".blocksareclusters") && !has(needed) {
                let message = format!("`.blocksareclusters` needs `{needed}`");
                let error = Diagnostic::new(Code::Rule, self.word_in(span, ".blocksareclusters"), message);
                self.report(error.with_help(format!("add `{needed}` to the kernel")));
            }
        }
    }
}
