//! Parses declarations of variables, with their state spaces, types and initialisers.

use super::{Parsed, PtxTokenStream};
use crate::ast::{
    Attribute, Declaration, FieldInitializer, Identity, Initializer, Linkage, Name, SpecialRegister, Storage, Variable,
    VectorSize,
};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::{Catalog, InstructionSet};
use crate::text::{Token, split_index};
use crate::vocabulary::{ScalarType, StateSpace};

fn declarable_space(word: &str) -> Option<StateSpace> {
    StateSpace::of_modifier(word).filter(|space| space.unqualified() == *space)
}

pub(super) fn starts_declaration(word: &str) -> bool {
    matches!(word, ".align" | ".attribute") || declarable_space(word).is_some()
}

/// The next narrower and wider types of the same kind, for an unknown width: `.b32` and `.b64` for `.b48`. `None` if
/// there is neither.
fn neighbouring_widths(word: &str) -> Option<Vec<&'static str>> {
    let (kind, bits) = split_index(word)?;
    let is_of_kind = |ty: &&ScalarType| ty.is_declarable() && split_index(ty.as_str()).is_some_and(|it| it.0 == kind);
    let types = || ScalarType::ALL.iter().filter(is_of_kind);
    let narrower = types().filter(|ty| ty.bits() < bits).max_by_key(|ty| ty.bits());
    let wider = types().filter(|ty| ty.bits() > bits).min_by_key(|ty| ty.bits());
    let neighbours: Vec<_> = narrower.into_iter().chain(wider).map(|ty| ty.as_str()).collect();
    if neighbours.is_empty() { None } else { Some(neighbours) }
}

impl PtxTokenStream<'_> {
    /// Parses a declaration with its optional linkage.
    pub(super) fn declaration_with_linkage(&mut self) -> Parsed<Declaration> {
        let start = self.span.start;
        let linkage = self.eat_with(Linkage::from_word);
        self.declaration(start, linkage)
    }

    pub(super) fn declaration(&mut self, start: u32, linkage: Option<Linkage>) -> Parsed<Declaration> {
        let mut attributes = Vec::new();
        let storage = self.storage(Some(&mut attributes))?;
        let variables = self.separated(Self::variable)?;
        self.expect(Token::Semicolon, "`,` or `;`")?;
        Ok(Declaration { linkage, attributes, storage, variables, span: self.since(start), id: Identity::new() })
    }

    /// Parses the state space, `.align` and `.attribute` in any order, and then the type.
    pub(super) fn storage(&mut self, mut attributes: Option<&mut Vec<Attribute>>) -> Parsed<Storage> {
        let start = self.span.start;
        let mut space = None;
        let mut bank = None;
        let mut align = None;
        loop {
            if space.is_none()
                && let Some(found) = declarable_space(self.word())
            {
                bank = self.word().strip_prefix(".const[").and_then(|rest| rest.trim_end_matches(']').parse().ok());
                space = Some(found);
                self.bump();
            } else if let Some(bytes) = self.alignment()? {
                // The tree keeps only the largest alignment, so the checker would never see an invalid smaller one.
                if let Some(dropped) = align.min(Some(bytes)).filter(|dropped: &u32| !dropped.is_power_of_two()) {
                    let message = format!("an alignment is a power of two, and {dropped} is not");
                    return Err(Diagnostic::new(Code::Value, self.since(start), message).into());
                }
                align = align.max(Some(bytes));
            } else if self.word() == ".attribute"
                && let Some(attributes) = &mut attributes
            {
                attributes.extend(self.attributes()?);
            } else {
                break;
            }
        }
        let space = space.ok_or_else(|| self.expected_space())?;
        let vector = self.eat_with(|word| VectorSize::from_word(word).filter(|size| *size != VectorSize::V8));
        let ty = ScalarType::from_word(self.word()).or_else(|| self.declared_type());
        let Some(ty) = ty.filter(|ty| ty.is_declarable()) else { return Err(self.expected_type()) };
        self.bump();
        Ok(Storage { space, bank, align, vector, ty })
    }

    /// Makes the parser accept the types that the blocks of `I` declare.
    #[inline]
    pub(super) fn use_types_of<I: InstructionSet>(&mut self) {
        if !std::ptr::eq(self.set, I::TABLE) {
            self.set = I::TABLE;
            self.vocabularies = None;
        }
    }

    #[cold]
    fn declared_type(&mut self) -> Option<ScalarType> {
        let catalog = Catalog { table: self.set, spec: self.spec };
        let word = self.word();
        self.vocabularies.get_or_insert_with(|| catalog.vocabularies()).declared_type(word)
    }

    #[cold]
    fn expected_space(&self) -> Box<Diagnostic> {
        let error = self.expected("a state space such as `.reg`, `.param` or `.global`");
        error.suggest(self.word(), [".reg", ".param"]).into()
    }

    #[cold]
    fn expected_type(&self) -> Box<Diagnostic> {
        let Some(format) = ScalarType::from_word(self.word()) else {
            let declarable = ScalarType::ALL.iter().filter(|ty| ty.is_declarable()).map(|ty| ty.as_str());
            let error = self.expected("a type such as `.b32`");
            return Box::new(match neighbouring_widths(self.word()) {
                Some(types) => error.with_help(format!("there is no such width; use {}", one_of(&types))),
                None => error.suggest(self.word(), declarable.chain([".align"])),
            });
        };
        let message = format!("a variable cannot have the type {}", quoted(self.word()));
        Diagnostic::new(Code::Syntax, self.span, message)
            .with_help(format!("declare it as `.b{}`", 8 * format.bytes()))
            .into()
    }

    pub(super) fn alignment(&mut self) -> Parsed<Option<u32>> {
        if self.eat_word(".align") { self.count().map(Some) } else { Ok(None) }
    }

    pub(super) fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        self.expect_word(".attribute")?;
        self.expect(Token::OpenParen, "`(`")?;
        let attributes = self.separated(Self::attribute)?;
        self.expect(Token::CloseParen, "`,` or `)`")?;
        Ok(attributes)
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        if self.eat_word(".managed") {
            return Ok(Attribute::Managed);
        }
        if !self.eat_word(".unified") {
            return Err(self.expected("`.managed` or `.unified`"));
        }
        self.expect(Token::OpenParen, "`(`")?;
        let upper = self.integer_literal(false)?;
        self.expect(Token::Comma, "`,`")?;
        let lower = self.integer_literal(false)?;
        self.expect(Token::CloseParen, "`)`")?;
        Ok(Attribute::Unified(upper, lower))
    }

    pub(super) fn variable(&mut self) -> Parsed<Variable> {
        let start = self.span.start;
        let mut variable = Variable::new(self.new_name()?);
        variable.count = self.range_count()?;
        if variable.count.is_none() {
            variable.dimensions = self.dimensions()?;
            if self.eat(Token::Equals) {
                variable.initializer = Some(self.initializer(0)?);
            }
        } else if matches!(self.token, Token::OpenBracket | Token::Equals) {
            let message = "a range of names can be neither an array nor initialised";
            return Err(Diagnostic::new(Code::Syntax, self.span, message)
                .with_help("declare each name by itself")
                .into());
        } else {
            self.may_shadow_specials |= SpecialRegister::may_be_named(&variable.name);
        }
        variable.span = self.since(start);
        Ok(variable)
    }

    /// Parses the optional `<8>` of a range of names.
    pub(super) fn range_count(&mut self) -> Parsed<Option<u32>> {
        if !self.eat(Token::Less) {
            return Ok(None);
        }
        let count = self.count()?;
        self.expect(Token::Greater, "`>`")?;
        Ok(Some(count))
    }

    pub(super) fn dimensions(&mut self) -> Parsed<Vec<Option<u64>>> {
        let mut dimensions = Vec::new();
        while self.eat(Token::OpenBracket) {
            let is_open = self.token == Token::CloseBracket;
            if is_open && !dimensions.is_empty() {
                return Err(self.expected("a length, which only the first dimension can leave out"));
            }
            dimensions.push(if is_open { None } else { Some(self.count()?) });
            self.expect(Token::CloseBracket, "`]`")?;
        }
        Ok(dimensions)
    }

    pub(super) fn initializer(&mut self, depth: usize) -> Parsed<Initializer> {
        match self.token {
            Token::OpenBrace => {
                let depth = self.nest_deeper(depth, "initialisers")?;
                self.bump();
                if self.at_field() {
                    return self.list_until(Token::CloseBrace, Self::field).map(Initializer::Fields);
                }
                self.list_until(Token::CloseBrace, |stream| stream.initializer(depth)).map(Initializer::List)
            }
            Token::Number => {
                let literal = self.literal(false)?;
                if !self.eat(Token::OpenParen) {
                    return self.expr_after(literal).map(Initializer::Constant);
                }
                let value = self.constant_or_address()?;
                self.expect(Token::CloseParen, "`)`")?;
                Ok(Initializer::Masked(literal, Box::new(value)))
            }
            _ => self.constant_or_address(),
        }
    }

    fn constant_or_address(&mut self) -> Parsed<Initializer> {
        if !self.at_name() {
            return self.expr().map(Initializer::Constant);
        }
        let mut symbol = self.name()?;
        let generic = symbol == "generic" && self.eat(Token::OpenParen);
        if generic {
            symbol = self.name()?;
            self.expect(Token::CloseParen, "`)`")?;
        }
        Ok(Initializer::Address { symbol, generic, offset: self.offset()?.map(Box::new) })
    }

    /// Whether `name =` comes next.
    fn at_field(&mut self) -> bool {
        if self.token != Token::Name {
            return false;
        }
        let before = self.previous_end;
        self.bump();
        let is_field = self.token == Token::Equals;
        self.seek(before);
        is_field
    }

    fn field(&mut self) -> Parsed<(Name, FieldInitializer)> {
        let name = self.name()?;
        self.expect(Token::Equals, "`=`")?;
        let value = if self.at_name() {
            FieldInitializer::Mode(self.name()?)
        } else {
            FieldInitializer::Constant(self.expr()?)
        };
        Ok((name, value))
    }
}
