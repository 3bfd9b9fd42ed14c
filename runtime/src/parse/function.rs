//! Parses kernels and functions, their parameters and directives, call prototypes and `.alias`. `statement.rs` parses
//! the bodies.

use super::recover::{FUNCTION_DIRECTIVES, starts_item};
use super::shadowing::SpecialResolver;
use super::{Parsed, PtxTokenStream};
use crate::ast::{
    Alias, CallPrototype, Function, FunctionDirective, FunctionKind, Identity, Language, Linkage, Name, Parameter,
    Pointer,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::Token;
use crate::vocabulary::{ScalarType, StateSpace};

/// The state space named by `word`, if that space can follow `.ptr`.
fn pointer_space(word: &str) -> Option<StateSpace> {
    match StateSpace::from_word(word)? {
        space @ (StateSpace::Const | StateSpace::Global | StateSpace::Local | StateSpace::Shared) => Some(space),
        _ => None,
    }
}

/// The opaque type named by `word`, if that type can follow `.ptr`.
fn handle_type(word: &str) -> Option<ScalarType> {
    match ScalarType::from_word(word)? {
        ty @ (ScalarType::Texref | ScalarType::Samplerref | ScalarType::Surfref) => Some(ty),
        _ => None,
    }
}

impl PtxTokenStream<'_> {
    /// Parses a function with its optional linkage.
    pub(super) fn function_with_linkage<I: InstructionSet>(&mut self) -> Parsed<Function<I>> {
        self.use_types_of::<I>();
        let start = self.span.start;
        let linkage = self.eat_with(Linkage::from_word);
        self.function(start, linkage)
    }

    pub(super) fn function<I: InstructionSet>(&mut self, start: u32, linkage: Option<Linkage>) -> Parsed<Function<I>> {
        let mut function = self.function_header(linkage)?;
        // At module scope ptxas lets a `.func` prototype go without its `;`.
        let may_end = !function.is_kernel() && (self.is_empty() || starts_item(self.word()));
        if self.token == Token::OpenBrace {
            function.body = Some(if self.is_skimming { self.skimmed_body()? } else { self.block()? });
        } else if !may_end && !self.eat(Token::Semicolon) {
            let error = self.expected("the function's body, a directive such as `.maxntid`, or a closing `;` instead");
            return Err(error.suggest(self.word(), FUNCTION_DIRECTIVES.iter().copied()).into());
        }
        if std::mem::take(&mut self.may_shadow_specials) {
            SpecialResolver::new::<I>(self.spec).function(&mut function);
        }
        function.span = self.since(start);
        Ok(function)
    }

    pub(super) fn function_header<I>(&mut self, linkage: Option<Linkage>) -> Parsed<Function<I>> {
        let kind = self.eat_with(FunctionKind::from_word).ok_or_else(|| self.expected("`.entry` or `.func`"))?;
        let mut attributes = Vec::new();
        let mut results = Vec::new();
        if kind == FunctionKind::Device {
            if self.word() == ".attribute" {
                attributes = self.attributes()?;
            }
            results = self.parameters()?;
        } else if self.token == Token::OpenParen {
            let help = "a kernel has no results, so its name comes before the first `(`";
            return Err(self.expected("the kernel's name").with_help(help).into());
        }
        let function = Function::new(kind, self.name()?);
        let parameters = self.parameters()?;
        let directives = self.function_directives(kind)?;
        Ok(Function { linkage, attributes, results, parameters, directives, source: self.source, ..function })
    }

    /// Parses what follows `name: .callprototype`.
    pub(super) fn call_prototype(&mut self, start: u32, name: Name) -> Parsed<CallPrototype> {
        let results = self.parameters()?;
        self.expect(Token::Underscore, "`_`, which stands for the callee")?;
        let parameters = self.parameters()?;
        let directives = self.function_directives(FunctionKind::Device)?;
        self.expect(Token::Semicolon, "`;`")?;
        Ok(CallPrototype { name, results, parameters, directives, span: self.since(start), id: Identity::new() })
    }

    fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        if self.eat(Token::OpenParen) { self.list_until(Token::CloseParen, Self::parameter) } else { Ok(Vec::new()) }
    }

    pub(super) fn parameter(&mut self) -> Parsed<Parameter> {
        let start = self.span.start;
        let storage = self.storage(None)?;
        let pointer = self.pointer()?;
        let name = if self.eat(Token::Underscore) { None } else { Some(self.new_name()?) };
        Ok(Parameter {
            storage,
            pointer,
            name,
            dimensions: self.dimensions()?,
            span: self.since(start),
            id: Identity::new(),
        })
    }

    fn pointer(&mut self) -> Parsed<Option<Pointer>> {
        if !self.eat_word(".ptr") {
            let Some(bytes) = self.alignment()? else { return Ok(None) };
            return Ok(Some(Pointer { implicit: true, align: Some(bytes), ..Pointer::default() }));
        }
        let space = self.eat_with(pointer_space);
        let handle = if space.is_none() { self.eat_with(handle_type) } else { None };
        Ok(Some(Pointer { implicit: false, space, handle, align: self.alignment()? }))
    }

    fn function_directives(&mut self, kind: FunctionKind) -> Parsed<Vec<FunctionDirective>> {
        use FunctionDirective::*;
        let mut directives = Vec::new();
        loop {
            let read: fn(&mut Self) -> Parsed<FunctionDirective> = match self.word() {
                ".maxnreg" => |stream| stream.count().map(Maxnreg),
                ".local_maxnreg" => |stream| stream.count().map(LocalMaxnreg),
                ".maxntid" => |stream| stream.extents().map(Maxntid),
                ".reqntid" => |stream| stream.extents().map(Reqntid),
                ".minnctapersm" => |stream| stream.count().map(Minnctapersm),
                ".maxnctapersm" => |stream| stream.count().map(Maxnctapersm),
                ".minperctamemory" => |stream| stream.count().map(Minperctamemory),
                ".reqnctapercluster" => |stream| stream.extents().map(Reqnctapercluster),
                ".maxclusterrank" => |stream| stream.count().map(Maxclusterrank),
                ".explicitcluster" => |_| Ok(Explicitcluster),
                ".blocksareclusters" => |_| Ok(Blocksareclusters),
                ".noreturn" => |_| Ok(Noreturn),
                ".abi_preserve" => |stream| stream.count().map(AbiPreserve),
                ".abi_preserve_control" => |stream| stream.count().map(AbiPreserveControl),
                ".language" => |stream| stream.separated(Self::language).map(Language),
                // After a `.func` header, a pragma is the next statement.
                ".pragma" if kind == FunctionKind::Kernel => |stream| stream.pragma_strings().map(Pragma),
                _ => return Ok(directives),
            };
            self.bump();
            directives.push(read(self)?);
        }
    }

    fn extents(&mut self) -> Parsed<Vec<u32>> {
        let start = self.span.start;
        let extents = self.separated(Self::count)?;
        if extents.len() > 3 {
            let message = "there are at most three extents: x, y and z";
            return Err(Diagnostic::new(Code::Syntax, self.since(start), message).into());
        }
        Ok(extents)
    }

    fn language(&mut self) -> Parsed<Language> {
        if self.token == Token::String { self.string().map(Language::Name) } else { self.count().map(Language::Code) }
    }

    pub(super) fn alias(&mut self) -> Parsed<Alias> {
        let start = self.span.start;
        self.expect_word(".alias")?;
        let name = self.name()?;
        self.expect(Token::Comma, "`,`")?;
        let target = self.name()?;
        self.expect(Token::Semicolon, "`;`")?;
        Ok(Alias { name, target, span: self.since(start), id: Identity::new() })
    }
}
