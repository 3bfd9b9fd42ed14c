//! Checks the calling convention, which ptxas calls the ABI.
//!
//! The convention cannot pass *narrow* parameters: predicates, and signed or unsigned integers of 8 or 16 bits. Some
//! declarations turn the convention off for the whole module, which then cannot recurse or call through pointers.

use foldhash::HashSet;

use super::{Program, Refused, is_system_call};
use crate::analysis::scope::Symbol;
use crate::ast::{Item, Parameter};
use crate::check::signature::CallSignatures;
use crate::check::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};
use crate::vocabulary::{ScalarType, StateSpace};

/// The first target with a calling convention.
const FIRST_ARCHITECTURE: u16 = 20;

/// The first result or parameter that the convention cannot pass, and whether it is a result.
pub(in crate::check) fn narrow_parameter<'p>(
    results: &'p [Parameter],
    parameters: &'p [Parameter],
) -> Option<(&'p Parameter, bool)> {
    use ScalarType::{Pred, S8, S16, U8, U16};
    let is_narrow = |parameter: &&Parameter| {
        let is_scalar = parameter.dimensions.is_empty() && parameter.storage.vector.is_none();
        is_scalar && matches!(parameter.storage.ty, Pred | U8 | S8 | U16 | S16)
    };
    let result = results.iter().find(is_narrow).map(|result| (result, true));
    result.or_else(|| parameters.iter().find(is_narrow).map(|parameter| (parameter, false)))
}

fn narrow_error(results: &[Parameter], parameters: &[Parameter]) -> Option<Diagnostic> {
    let (parameter, is_result) = narrow_parameter(results, parameters)?;
    let ty = parameter.storage.ty;
    let message = format!("a device function cannot {} a `{ty}`", if is_result { "return" } else { "take" });
    let help = if ty == ScalarType::Pred {
        "pass it as a `.b32`, and convert with `selp` and `setp`".into()
    } else {
        format!("declare it as `.b{}`, or widen it to 32 bits", ty.bits())
    };
    Some(Diagnostic::new(Code::Type, parameter.span, message).with_help(help))
}

/// A declaration or call that makes ptxas turn the convention off for the whole module.
struct Obstacle {
    span: Span,
    what: &'static str,
    help: &'static str,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(in crate::check) fn note_indirect_call(&mut self, call: Span, callees: Option<&CallSignatures<'m, I>>) {
        let body = self.program.body();
        body.indirect_call.get_or_insert(call);
        match callees {
            Some(CallSignatures::One(signature)) if matches!(signature.owner, Symbol::CallPrototype(_)) => {
                if signature.results.len() > 1 {
                    body.call_for_several_results.get_or_insert(call);
                }
                let error = narrow_error(signature.results, signature.parameters);
                body.narrow_calls.extend(error.map(|error| error.related_to(call, "called here")));
            }
            Some(CallSignatures::Listed(listed)) => {
                body.narrow_targets.extend(listed.narrow.and_then(|function| function.name().cloned()));
            }
            _ => {}
        }
    }

    pub(super) fn check_convention(&mut self, program: &Program<'m, I>) {
        if self.header.target.is_none_or(|target| target.number < FIRST_ARCHITECTURE) {
            return;
        }
        for (node, body) in &program.bodies {
            for error in &body.loads_without_call {
                self.refuse(Refused::where_compiled(program.is_reached(*node)), error.clone());
            }
        }
        match self.obstacle(program) {
            Some(obstacle) => self.check_without_convention(program, &obstacle),
            None => self.check_narrow_parameters(program),
        }
    }

    fn check_narrow_parameters(&mut self, program: &Program<'m, I>) {
        let mut listed = HashSet::default();
        let mut prototypes = HashSet::default();
        for (node, body) in &program.bodies {
            let is_reached = program.is_reached(*node);
            if is_reached {
                listed.extend(&body.narrow_targets);
            }
            for error in body.narrow_calls.iter().filter(|error| prototypes.insert(error.span())) {
                self.refuse(Refused::where_compiled(is_reached), error.clone());
            }
        }
        for function in program.functions.iter().filter(|function| !function.is_kernel()) {
            let Some(error) = narrow_error(&function.results, &function.parameters) else { continue };
            let name = &function.name;
            if function.body.is_some() {
                self.refuse(Refused::where_compiled(program.is_function_reached(name) || listed.contains(name)), error);
            } else if program.references.is_named(name) && self.is_left_to_linker(function) {
                self.report(error);
            }
        }
    }

    fn obstacle(&self, program: &Program<'m, I>) -> Option<Obstacle> {
        const ONE_RESULT: &str = "return one `.param` array that holds all results";
        if let Some(function) = program.functions.iter().find(|function| function.results.len() > 1) {
            let what = "a function with several results";
            return Some(Obstacle { span: self.name_span(function), what, help: ONE_RESULT });
        }
        if let Some(span) = program.bodies.iter().find_map(|(_, body)| body.call_for_several_results) {
            return Some(Obstacle { span, what: "a call with several results", help: ONE_RESULT });
        }
        self.module.items.iter().find_map(|item| match item {
            Item::Declaration(it) if matches!(it.storage.space, StateSpace::Reg | StateSpace::Local) => {
                let help = "declare that variable in the function that uses it";
                Some(Obstacle { span: it.span, what: "a `.reg` or `.local` at module scope", help })
            }
            _ => None,
        })
    }

    fn check_without_convention(&mut self, program: &Program<'m, I>, obstacle: &Obstacle) {
        let Obstacle { span, what, help } = *obstacle;
        let Some((place, action)) = self.use_of_convention(program) else {
            let error = Diagnostic::new(Code::Rule, span, format!("relocatable code cannot have {what}"));
            return self.refuse(Refused::Only(Mode::Relocatable), error.with_help(help));
        };
        let error = Diagnostic::new(Code::Rule, place, format!("a module with {what} cannot {action}"));
        let error = if place == span { error } else { error.related_to(span, "this turns the calling convention off") };
        self.report(error.with_help(help));
    }

    /// The first place that needs the convention, and what the module does there.
    fn use_of_convention(&self, program: &Program<'m, I>) -> Option<(Span, &'static str)> {
        const ADDRESS: &str = "take the address of a function";
        for (node, body) in &program.bodies {
            if let Some(call) = body.indirect_call {
                return Some((call, "call through a pointer"));
            }
            if let Some(address) = body.function_address
                && program.is_reached(*node)
            {
                return Some((address, ADDRESS));
            }
        }
        let tables = program.references.address_takers();
        for item in &self.module.items {
            if let Item::Declaration(declaration) = item
                && let Some(table) = declaration.variables.iter().find(|it| tables.contains(it.name.as_str()))
                && !program.kernels.is_empty()
            {
                return Some((table.span, ADDRESS));
            }
        }
        let graph = program.references.direct_graph();
        let is_recursive = graph.on_cycles(&graph.components());
        program.functions.iter().find_map(|function| {
            let node = program.references.id_of(&function.name)?;
            if function.body.is_none() && is_system_call(&function.name) && program.references.is_named(&function.name)
            {
                Some((self.name_span(function), "call a function of the system"))
            } else if is_recursive[node] && program.is_reached(node) {
                Some((self.name_span(function), "have a recursive function"))
            } else {
                None
            }
        })
    }
}
