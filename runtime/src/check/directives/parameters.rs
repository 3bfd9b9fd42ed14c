//! Checks the parameters and results of kernels, functions and call prototypes.

use super::feature::Feature;
use super::storage::{is_opaque, is_unsized};
use crate::analysis::layout::{MAX_SHORT_LIST_BYTES, list_bytes};
use crate::ast::{Function, Parameter};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::vocabulary::StateSpace;

const MAX_KERNEL_PARAMETER_BYTES: u64 = 32764;

impl<I: InstructionSet> Checker<'_, I> {
    fn refuse_parameter(&mut self, parameter: &Parameter, message: impl Into<String>, help: &str) {
        self.report(Diagnostic::new(Code::Rule, parameter.span, message).with_help(help));
    }

    fn check_parameter(&mut self, parameter: &Parameter) {
        self.check_storage(&parameter.storage, parameter.span);
        self.check_alignment(parameter.pointer.and_then(|pointer| pointer.align), parameter.span);
        if parameter.dimensions.len() > 1 {
            self.refuse_parameter(parameter, "a parameter has at most one dimension", "multiply the lengths");
        }
    }

    pub(super) fn check_kernel_parameters(&mut self, kernel: &Function<I>) {
        if let Some(first) = kernel.parameters.first() {
            self.require_feature(first.span, Feature::new("a kernel's parameter list", 1, 4));
        }
        for parameter in &kernel.parameters {
            let Parameter { storage, pointer, dimensions, span, .. } = parameter;
            self.check_parameter(parameter);
            if pointer.is_some_and(|pointer| !pointer.implicit) {
                self.require_feature(*span, Feature::new(".ptr", 2, 2));
            }
            if pointer.is_some_and(|pointer| pointer.handle.is_some()) {
                self.require_feature(*span, Feature::new("a `.ptr` to a texture, sampler or surface", 4, 3));
            }
            if storage.space != StateSpace::Param {
                let message = format!("a kernel's parameter cannot be in `{}`", storage.space);
                self.refuse_parameter(parameter, message, "declare it as `.param`, and read it with `ld.param`");
            } else if is_unsized(dimensions) {
                self.refuse_parameter(parameter, "a kernel's array parameter needs a length", "give it one");
            } else if kernel.body.is_some() {
                self.check_allocation(storage, !dimensions.is_empty(), *span);
                if dimensions.is_empty() {
                    self.check_sampler_mode(storage.ty, *span);
                }
            }
        }
        if kernel.body.is_some() {
            self.check_kernel_parameter_size(kernel);
            // For a kernel, ptxas takes `_` as a name like any other.
            if let Some(second) = kernel.parameters.iter().filter(|parameter| parameter.name.is_none()).nth(1) {
                self.refuse_parameter(second, "only one of a kernel's parameters can be `_`", "name it");
            }
        }
    }

    fn check_kernel_parameter_size(&mut self, kernel: &Function<I>) {
        let total = list_bytes(&kernel.parameters);
        let feature = match total {
            ..=256 => return,
            257..=MAX_SHORT_LIST_BYTES => Feature::new("a kernel with more than 256 bytes of parameters", 1, 5),
            _ if total <= MAX_KERNEL_PARAMETER_BYTES => {
                Feature::new("a kernel with more than 4352 bytes of parameters", 8, 1).on(70)
            }
            _ => {
                let name = quoted(&kernel.name);
                let message =
                    format!("the parameters of {name} take {total} bytes; the limit is {MAX_KERNEL_PARAMETER_BYTES}");
                let error = Diagnostic::new(Code::Rule, self.name_span(kernel), message);
                return self.report(error.with_help("pass a pointer to the data instead"));
            }
        };
        self.require_feature_at(&|checker| checker.name_span(kernel), feature);
    }

    /// The rules that a `.func` shares with a `.callprototype`.
    pub(super) fn check_signature(&mut self, results: &[Parameter], parameters: &[Parameter]) {
        for (index, parameter) in results.iter().chain(parameters).enumerate() {
            self.check_parameter(parameter);
            match parameter.storage.space {
                StateSpace::Reg => {}
                StateSpace::Param => {
                    self.require_feature(parameter.span, Feature::new("a `.param` of a `.func`", 2, 0).on(20));
                }
                space => {
                    let message = format!("a function's parameter cannot be in `{space}`");
                    self.refuse_parameter(parameter, message, "declare it as `.param` or `.reg`");
                }
            }
            if parameter.dimensions.iter().flatten().any(|length| u32::try_from(*length).is_err()) {
                self.refuse_parameter(parameter, "a parameter's length must fit in 32 bits", "pass a pointer instead");
            }
            if !is_unsized(&parameter.dimensions) {
                continue;
            }
            if index + 1 < results.len() + parameters.len() || parameters.is_empty() {
                let message = "only the last input parameter can be an array without a length";
                self.refuse_parameter(parameter, message, "give it a length");
            } else if parameter.storage.space == StateSpace::Reg {
                self.refuse_parameter(parameter, "an array without a length cannot be in `.reg`", "write `.param`");
            } else {
                self.require_feature(parameter.span, Feature::new("an array parameter without a length", 6, 0).on(30));
            }
        }
        if results.len() > 1
            && let Some(result) = results.iter().find(|it| it.storage.space == StateSpace::Param)
        {
            let message = "of several results, none can be a `.param`";
            self.refuse_parameter(result, message, "return one `.param` array that holds them all");
        }
    }

    pub(super) fn check_function_parameters(&mut self, function: &Function<I>) {
        self.check_signature(&function.results, &function.parameters);
        for parameter in function.results.iter().chain(&function.parameters) {
            let Parameter { storage, pointer, name, dimensions, span, .. } = parameter;
            if name.is_none() {
                self.refuse_parameter(parameter, "only in a `.callprototype` can a parameter be `_`", "name it");
            }
            match pointer {
                Some(pointer) if pointer.implicit => {
                    let message = "only a kernel's parameter can have `.align` after its type";
                    self.refuse_parameter(parameter, message, "move it before the type");
                }
                Some(_) => self.refuse_parameter(parameter, "only a kernel's parameter can be a `.ptr`", "remove it"),
                None => {}
            }
            if function.body.is_none() {
                continue;
            }
            self.check_allocation(storage, !dimensions.is_empty(), *span);
            self.check_argument_alignment(storage, *span);
            if is_opaque(storage.ty) && dimensions.is_empty() {
                let message = format!("only a kernel's parameter can be a `{}`", storage.ty);
                self.refuse_parameter(parameter, message, "pass its handle as a `.u64`");
            }
        }
    }
}
