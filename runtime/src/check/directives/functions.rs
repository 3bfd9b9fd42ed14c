//! Checks functions, prototypes and aliases, and that all declarations of a function agree.

use super::feature::Feature;
use super::function_directives::Owner;
use super::storage::{alignment, lengths, type_text};
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{
    Alias, Attribute, CallPrototype, Function, FunctionDirective, FunctionKind, Linkage, Name, Parameter,
};
use crate::check::Checker;
use crate::check::program::is_system_call;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};

/// The declarations of one function so far.
pub(super) struct DeclaredFunction<'m, I> {
    first: &'m Function<I>,
    convention: Convention,
    definition: Option<&'m Function<I>>,
    alias: Option<&'m Alias>,
}

/// The directives that every declaration of a function must repeat.
#[derive(Clone, Copy, Default)]
struct Convention {
    never_returns: bool,
    preserved: Option<u32>,
    preserved_control: Option<u32>,
}

impl Convention {
    fn of<I>(function: &Function<I>) -> Self {
        let mut convention = Self::default();
        for directive in &function.directives {
            match *directive {
                FunctionDirective::Noreturn => convention.never_returns = true,
                FunctionDirective::AbiPreserve(count) => convention.preserved = Some(count),
                FunctionDirective::AbiPreserveControl(count) => convention.preserved_control = Some(count),
                _ => {}
            }
        }
        convention
    }

    /// The first directive in which the two differ.
    fn difference(self, other: Self) -> Option<&'static str> {
        if self.never_returns != other.never_returns {
            Some(".noreturn")
        } else if self.preserved != other.preserved {
            Some(".abi_preserve")
        } else if self.preserved_control != other.preserved_control {
            Some(".abi_preserve_control")
        } else {
            None
        }
    }
}

/// How one declaration differs from another.
struct Difference {
    what: String,
    /// The spans of the two parameters, if the difference is in a parameter.
    parameters: Option<[Span; 2]>,
}

impl From<String> for Difference {
    fn from(what: String) -> Self {
        Self { what, parameters: None }
    }
}

fn parameter_difference(own: &Parameter, other: &Parameter) -> Option<String> {
    let element = |it: &Parameter| (it.storage.space, it.storage.vector, it.storage.ty);
    if element(own) != element(other) || !lengths(&own.dimensions).eq(lengths(&other.dimensions)) {
        let text = |it: &Parameter| quoted(&format!("{} {}", it.storage.space, type_text(&it.storage, &it.dimensions)));
        return Some(format!("is {} here and {} there", text(own), text(other)));
    }
    let (here, there) = (alignment(&own.storage), alignment(&other.storage));
    if here != there {
        return Some(format!("is aligned to {here} here and to {there} there"));
    }
    None
}

fn list_difference(noun: &str, own: &[Parameter], other: &[Parameter]) -> Option<Difference> {
    if own.len() != other.len() {
        return Some(format!("the number of {noun}s is {} here and {} there", own.len(), other.len()).into());
    }
    for (index, (own, other)) in own.iter().zip(other).enumerate() {
        if let Some(difference) = parameter_difference(own, other) {
            let what = format!("{noun} {} {difference}", index + 1);
            return Some(Difference { what, parameters: Some([own.span, other.span]) });
        }
    }
    None
}

fn signature_difference<I>(own: &Function<I>, other: &Function<I>) -> Option<Difference> {
    list_difference("result", &own.results, &other.results)
        .or_else(|| list_difference("parameter", &own.parameters, &other.parameters))
}

fn describe_linkage(linkage: Option<Linkage>) -> String {
    match linkage {
        Some(linkage) => format!("`{linkage}`"),
        None => "private".into(),
    }
}

fn unified_identifier<I>(function: &Function<I>) -> Option<[Option<u64>; 2]> {
    match function.attributes.last()? {
        Attribute::Unified(upper, lower) => Some([upper, lower].map(|half| half.value().as_u64())),
        Attribute::Managed => None,
    }
}

impl<I> DeclaredFunction<'_, I> {
    fn difference(&self, function: &Function<I>) -> Option<Difference> {
        let first = self.first;
        // A later declaration may leave out any linkage but `.extern`.
        let inherits_linkage = function.linkage.is_none() && first.linkage != Some(Linkage::Extern);
        let what = if function.kind != first.kind {
            format!("it is `{}` here and `{}` there", function.kind, first.kind)
        } else if function.linkage != first.linkage && !inherits_linkage {
            format!("it is {} here and {} there", describe_linkage(function.linkage), describe_linkage(first.linkage))
        } else if let Some(keyword) = self.convention.difference(Convention::of(function)) {
            format!("they differ in `{keyword}`")
        } else if let Some(here) = unified_identifier(function)
            && let Some(there) = unified_identifier(first)
            && here != there
        {
            "they differ in `.unified`".into()
        } else {
            return signature_difference(function, first);
        };
        Some(what.into())
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// The place of the function's name.
    pub(in crate::check) fn name_span(&self, function: &Function<I>) -> Span {
        function.name_span(self.module.source()).unwrap_or(function.span)
    }

    pub(super) fn check_function(&mut self, function: &'m Function<I>) {
        let Function { linkage, kind, results, body, span, .. } = function;
        self.check_name_is_free(&function.name, *span);
        self.check_function_linkage(function);
        self.check_attributes(&function.attributes, None, *span);
        if function.attributes.iter().filter(|attribute| matches!(attribute, Attribute::Unified(..))).count() > 1 {
            let error = Diagnostic::new(Code::Rule, self.word_in(*span, ".attribute"), "a function has one `.unified`");
            self.report(error.with_help("remove the others"));
        }
        match kind {
            FunctionKind::Kernel => self.check_kernel_parameters(function),
            FunctionKind::Device => self.check_function_parameters(function),
        }
        let owner = Owner { kind: *kind, results, has_body: body.is_some(), span: *span };
        self.check_function_directives(&function.directives, owner);
        if body.is_none() && function.is_kernel() {
            self.require_feature(*span, Feature::new("a kernel's prototype", 3, 0));
        }
        if body.is_some() && *linkage == Some(Linkage::Extern) {
            let message = format!("{} is `.extern`, so it cannot have a body", quoted(&function.name));
            let error = Diagnostic::new(Code::Rule, self.word_in(*span, ".extern"), message);
            self.report(error.with_help("write `.visible` to define it here"));
        }
        self.record_function(function);
    }

    pub(super) fn check_call_prototype(&mut self, prototype: &CallPrototype) {
        let CallPrototype { results, parameters, directives, span, .. } = prototype;
        self.require_feature(*span, Feature::new(".callprototype", 2, 1).on(20));
        self.check_signature(results, parameters);
        let owner = Owner { kind: FunctionKind::Device, results, has_body: false, span: *span };
        self.check_function_directives(directives, owner);
    }

    fn check_function_linkage(&mut self, function: &Function<I>) {
        if function.linkage == Some(Linkage::Extern) && !is_system_call(&function.name) {
            self.note_linking();
        }
        if function.linkage == Some(Linkage::Common) {
            let message = "`.common` is for `.global` variables, not for a function";
            let error = Diagnostic::new(Code::Rule, self.word_in(function.span, ".common"), message);
            self.report(error.with_help("write `.visible` or `.weak` instead"));
        } else {
            self.check_linkage(function.linkage, function.span);
        }
    }

    fn record_function(&mut self, function: &'m Function<I>) {
        if let Some(declared) = self.directives.functions.get(function.name.as_str())
            && let Some(error) = self.conflict(function, declared)
        {
            self.report(error);
        }
        let new = || DeclaredFunction {
            first: function,
            convention: Convention::of(function),
            definition: None,
            alias: None,
        };
        let declared = self.directives.functions.entry(&function.name).or_insert_with(new);
        if function.body.is_some() {
            declared.definition.get_or_insert(function);
        }
    }

    /// The error for a declaration that conflicts with the earlier declarations of its function.
    fn conflict(&self, function: &Function<I>, declared: &DeclaredFunction<'m, I>) -> Option<Diagnostic> {
        let name = || quoted(&function.name);
        // A function's own body may hold its prototype.
        if let Some(definition) = declared.definition
            && self.directives.function.is_none_or(|current| current.id() != definition.id())
        {
            let (cause, help) = match function.body {
                Some(_) => ("is defined twice", "rename or remove one of them"),
                None => ("has a prototype after its definition", "remove the prototype, or move it up"),
            };
            let error = Diagnostic::new(Code::Redeclared, self.name_span(function), format!("{} {cause}", name()));
            return Some(error.related_to(self.name_span(definition), "first defined here").with_help(help));
        }
        let Difference { what, parameters } = declared.difference(function)?;
        let [here, there] = parameters.unwrap_or_else(|| [function, declared.first].map(|it| self.name_span(it)));
        let error = Diagnostic::new(Code::Redeclared, here, format!("{} does not match its prototype: {what}", name()));
        Some(error.related_to(there, "in the prototype").with_help("declare both alike"))
    }

    /// The definition of each function, or else its first prototype, in the order of the text.
    pub(in crate::check) fn declared_functions(&self) -> Vec<&'m Function<I>> {
        let all = self.directives.functions.values();
        let mut functions: Vec<_> = all.map(|declared| declared.definition.unwrap_or(declared.first)).collect();
        functions.sort_by_key(|function| (function.span, &function.name));
        functions
    }

    pub(super) fn check_all_are_defined(&mut self) {
        let mut prototypes = Vec::new();
        for declared in self.directives.functions.values() {
            if declared.definition.is_none()
                && declared.alias.is_none()
                && declared.first.linkage != Some(Linkage::Extern)
            {
                prototypes.push(declared.first);
            }
        }
        prototypes.sort_by_key(|prototype| (prototype.span, &prototype.name));
        for prototype in prototypes {
            let message = format!("{} is declared but never defined", quoted(&prototype.name));
            let error = Diagnostic::new(Code::Undeclared, self.name_span(prototype), message);
            self.report(error.with_help("define it, or declare it `.extern` if another module does"));
        }
    }

    pub(super) fn check_alias(&mut self, alias: &'m Alias, scope: &Scope<'m, I>) {
        self.require_feature(alias.span, Feature::new(".alias", 6, 3).on(30));
        let name = self.alias_operand(&alias.name, alias.span, scope);
        let target = self.alias_operand(&alias.target, alias.span, scope);
        if let (Some(name), Some(target)) = (name, target)
            && let Some(error) = self.alias_error(alias, name, target)
        {
            self.report(error);
        }
        if let Some(declared) = self.directives.functions.get_mut(alias.name.as_str()) {
            declared.alias.get_or_insert(alias);
        }
    }

    fn alias_operand(&mut self, name: &'m Name, span: Span, scope: &Scope<'m, I>) -> Option<&'m str> {
        let error = match scope.resolve(name) {
            Some(Symbol::Function(function)) if !function.is_kernel() => return Some(name),
            Some(other) => {
                let message = format!("`.alias` joins two `.func`s, and {} is none", quoted(name));
                Diagnostic::new(Code::Type, self.word_in(span, name), message).related_to(other.span(), "declared here")
            }
            None if self.has_unparsed_declarations => return None,
            None => self.undeclared(name, self.word_in(span, name), scope),
        };
        self.report(error);
        None
    }

    fn alias_error(&self, alias: &Alias, name: &str, target: &str) -> Option<Diagnostic> {
        let own = self.directives.functions.get(name)?;
        let other = self.directives.functions.get(target)?;
        let error = |cause: &str| Diagnostic::new(Code::Rule, alias.span, format!("{} {cause}", quoted(name)));
        if name == target {
            return Some(error("cannot be an alias of itself").with_help("name the function whose body it shares"));
        }
        if let Some(earlier) = own.alias {
            return Some(
                error("is already an alias").related_to(earlier.span, "made one here").with_help("remove one"),
            );
        }
        if let Some(definition) = own.definition {
            let error =
                error("has a body, so it cannot be an alias").related_to(self.name_span(definition), "defined here");
            return Some(error.with_help("the new name comes first in `.alias`, and has only a prototype"));
        }
        if let Some(linkage @ (Linkage::Weak | Linkage::Extern)) = other.first.linkage {
            let error = error(&format!("cannot be an alias of {}, which is `{linkage}`", quoted(target)));
            let error = error.related_to(self.name_span(other.first), "declared here");
            return Some(error.with_help("define that function in this module, as `.visible` or without a linkage"));
        }
        let Difference { what, parameters } = if own.convention.never_returns == other.convention.never_returns {
            signature_difference(own.first, other.first)?
        } else {
            String::from("they differ in `.noreturn`").into()
        };
        let [here, there] = parameters.unwrap_or_else(|| [own, other].map(|declared| self.name_span(declared.first)));
        let error = error(&format!("does not match {}, whose alias it is: {what}", quoted(target))).at(here);
        Some(error.related_to(there, "in the aliased function").with_help("declare both alike"))
    }
}
