//! Parses the arguments of `operands`, `present`, `requires`, `rule` and `head`. Names in them stay unresolved.

use super::conditions::{Condition, FactReader, Reference, TypeName, at_target, target};
use super::cursor::Cursor;
use crate::diagnostic::{Result, fail};
use crate::table::{self, AccessKind, AddressWidth, Role, Run, Space, leak_all, leak_str};
use crate::token::Delimiter;
use crate::vocabulary::{Architecture, ScalarType, Version};

/// `a, b: out .type if .wide`
#[derive(Clone)]
pub struct Declaration {
    pub names: Vec<Reference>,
    pub role: Role,
    pub kinds: Vec<Kind>,
    pub when: Option<Condition>,
}

#[derive(Clone)]
pub enum Kind {
    /// A kind that is the same in every form.
    Settled(table::Kind),
    Typed {
        ty: TypeName,
        wider: bool,
        register: bool,
        constant: bool,
    },
    Vector(Vec<Kind>, Option<Condition>),
    Memory(Access),
}

/// `wide load(space in within, bytes)`
#[derive(Clone)]
pub struct Access {
    pub kind: Option<AccessKind>,
    pub space: SpaceName,
    pub within: Option<Reference>,
    pub bytes: Bytes,
    pub width: Option<AddressWidth>,
}

#[derive(Clone)]
pub enum SpaceName {
    /// A space that is the same in every form.
    Settled(Space),
    /// A set or a state space.
    Word(Reference),
}

#[derive(Clone)]
pub enum Bytes {
    /// The first type's size times the vector length.
    Implied,
    Unknown,
    Given(Condition),
}

/// `mask if .multicast`
#[derive(Clone)]
pub struct Present {
    pub operand: Reference,
    pub when: Condition,
}

/// `7.8, sm_90 if .cluster`
#[derive(Clone)]
pub struct Requirement {
    pub version: Option<Version>,
    pub targets: &'static [Architecture],
    pub when: Option<Condition>,
}

/// `when => then, "message"`
#[derive(Clone)]
pub struct Rule {
    pub when: Option<Condition>,
    pub then: Condition,
    pub message: Option<&'static str>,
}

impl FactReader<'_> {
    /// Words, with or without commas.
    pub fn head(&mut self, mut cursor: Cursor<'_>) -> Result<Vec<Reference>> {
        let mut words = Vec::new();
        while !cursor.is_empty() {
            words.push(self.word(&mut cursor)?);
            cursor.eat(",");
        }
        Ok(words)
    }

    pub fn present(&mut self, cursor: &mut Cursor<'_>) -> Result<Present> {
        let operand = self.operand(cursor)?;
        match self.if_condition(cursor)? {
            Some(when) => Ok(Present { operand, when }),
            None => cursor.expected("`if`"),
        }
    }

    pub fn requirement(&mut self, cursor: &mut Cursor<'_>) -> Result<Requirement> {
        let (version, targets) = version_and_targets(cursor)?;
        Ok(Requirement { version, targets, when: self.if_condition(cursor)? })
    }

    pub fn rule(&mut self, cursor: &mut Cursor<'_>) -> Result<Rule> {
        let first = self.condition(cursor)?;
        let mut rule = if cursor.eat("=>") {
            Rule { when: Some(first), then: self.condition(cursor)?, message: None }
        } else {
            Rule { when: None, then: first, message: None }
        };
        if cursor.eat(",") {
            rule.message = cursor.eat_string().map(|message| leak_str(&message.value));
            cursor.eat(",");
        }
        Ok(rule)
    }

    pub fn declaration(&mut self, cursor: &mut Cursor<'_>) -> Result<Declaration> {
        let names = cursor.one_or_more(",", |name| self.operand(name))?;
        cursor.expect(":")?;
        let role = if cursor.eat_word("out") {
            Role::Written
        } else if cursor.eat_word("inout") {
            Role::Both
        } else {
            Role::Read
        };
        let kinds = self.kinds(cursor)?;
        Ok(Declaration { names, role, kinds, when: self.if_condition(cursor)? })
    }

    /// `if condition`, if that comes next.
    pub fn if_condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Condition>> {
        if !cursor.eat_word("if") {
            return Ok(None);
        }
        Ok(Some(self.condition(cursor)?))
    }

    fn kinds(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Kind>> {
        cursor.one_or_more("|", |kind| self.kind(kind))
    }

    fn kind(&mut self, cursor: &mut Cursor<'_>) -> Result<Kind> {
        if let Some(inner) = cursor.eat_group(Delimiter::Bracket) {
            return inner.whole(|inner| self.vector(inner));
        }
        if let Some(kind) = cursor.peek_word().and_then(one_word_kind) {
            cursor.skip(1);
            return Ok(Kind::Settled(kind));
        }
        let width = eat_address_width(cursor);
        if let Some(access) = self.eat_access(cursor)? {
            return Ok(Kind::Memory(Access { width, ..access }));
        }
        if width.is_some() {
            return cursor.expected("`load`, `store`, `atomic`, `update` or `address`");
        }
        let start = *cursor;
        match cursor.eat_any_word() {
            Some("imm") if !at_type_name(*cursor) => integer(cursor),
            Some(only @ ("reg" | "imm")) => self.typed(cursor, only == "reg", only == "imm"),
            _ => {
                *cursor = start;
                self.typed(cursor, true, true)
            }
        }
    }

    fn typed(&mut self, cursor: &mut Cursor<'_>, register: bool, constant: bool) -> Result<Kind> {
        let ty = self.type_name(cursor)?;
        Ok(Kind::Typed { ty, wider: cursor.eat("+"), register, constant })
    }

    /// The inside of `[.f32 | _; .vec]`.
    fn vector(&mut self, cursor: &mut Cursor<'_>) -> Result<Kind> {
        let elements = self.kinds(cursor)?;
        cursor.expect(";")?;
        let count = if cursor.eat_word("_") { None } else { Some(self.condition(cursor)?) };
        Ok(Kind::Vector(elements, count))
    }

    /// `load(.shared, 16)`, if such a thing comes next.
    pub fn eat_access(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Access>> {
        let kind = match cursor.peek_word() {
            Some("load") => Some(AccessKind::Load),
            Some("store") => Some(AccessKind::Store),
            Some("atomic") => Some(AccessKind::Atomic),
            Some("update") => Some(AccessKind::Update),
            Some("address") => None,
            _ => return Ok(None),
        };
        cursor.skip(1);
        let space = SpaceName::Settled(Space::First);
        let mut access = Access { kind, space, within: None, bytes: Bytes::Implied, width: None };
        if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
            inner.whole(|inner| self.memory_arguments(inner, &mut access))?;
        }
        Ok(Some(access))
    }

    fn memory_arguments(&mut self, cursor: &mut Cursor<'_>, access: &mut Access) -> Result<()> {
        if let Some(space) = cursor.peek_word().and_then(one_word_space) {
            cursor.skip(1);
            access.space = SpaceName::Settled(space);
        } else {
            access.space = SpaceName::Word(self.word(cursor)?);
        }
        if cursor.eat_word("in") {
            access.within = Some(self.word(cursor)?);
        }
        if cursor.eat(",") {
            access.bytes = if cursor.eat_word("_") { Bytes::Unknown } else { Bytes::Given(self.condition(cursor)?) };
        }
        Ok(())
    }
}

/// `7.8`, `sm_90 | sm_100f`, or both with a comma between.
pub fn version_and_targets(cursor: &mut Cursor<'_>) -> Result<(Option<Version>, &'static [Architecture])> {
    if at_target(*cursor) {
        return Ok((None, leak_all(cursor.one_or_more("|", target)?)));
    }
    let Some(version) = eat_version(cursor) else { return cursor.expected("a version such as `7.8`, or a target") };
    let targets = if cursor.eat(",") { cursor.one_or_more("|", target)? } else { Vec::new() };
    Ok((Some(version), leak_all(targets)))
}

/// `wide` or `always wide`, before a word. Before parentheses, `wide` begins a type.
fn eat_address_width(cursor: &mut Cursor<'_>) -> Option<AddressWidth> {
    let mut ahead = *cursor;
    let width = if ahead.eat_word("always") { AddressWidth::AlwaysWide } else { AddressWidth::WideIfGlobal };
    if !ahead.eat_word("wide") || ahead.peek_word().is_none() {
        return None;
    }
    *cursor = ahead;
    Some(width)
}

fn eat_version(cursor: &mut Cursor<'_>) -> Option<Version> {
    let mut ahead = *cursor;
    let major = ahead.eat_any_word()?.parse().ok()?;
    let minor = ahead.eat_prefixed(".")?.parse().ok()?;
    *cursor = ahead;
    Some(Version { major, minor })
}

fn one_word_space(word: &str) -> Option<Space> {
    Some(match word {
        "_" => Space::First,
        "generic" => Space::Generic,
        "tmem" => Space::TensorMemory,
        "texture" => Space::Texture,
        "surface" => Space::Surface,
        "fabric" => Space::Fabric,
        _ => return None,
    })
}

fn one_word_kind(word: &str) -> Option<table::Kind> {
    Some(match word {
        "_" => table::Kind::Sink,
        "special" => table::Kind::Special,
        "symbol" => table::Kind::Symbol,
        "label" => table::Kind::Label,
        "targets" => table::Kind::Targets,
        "callee" => table::Kind::Callee,
        "signature" => table::Kind::Signature,
        "arguments" => table::Kind::Arguments,
        "results" => table::Kind::Results,
        "any" => table::Kind::Any,
        "texref" => table::Kind::Opaque(ScalarType::Texref),
        "samplerref" => table::Kind::Opaque(ScalarType::Samplerref),
        "surfref" => table::Kind::Opaque(ScalarType::Surfref),
        _ => return None,
    })
}

fn at_type_name(cursor: Cursor<'_>) -> bool {
    cursor.at(".") || matches!(cursor.peek_word(), Some("type" | "wide"))
}

/// What follows `imm`: nothing, or its values.
fn integer(cursor: &mut Cursor<'_>) -> Result<Kind> {
    let runs = match cursor.eat_group(Delimiter::Parenthesis) {
        Some(inner) => inner.separated(",", run)?,
        None => Vec::new(),
    };
    Ok(Kind::Settled(table::Kind::Integer(leak_all(runs))))
}

/// `4`, `0..=15` or `24..=256 by 8`.
fn run(cursor: &mut Cursor<'_>) -> Result<Run> {
    let location = cursor.location();
    let first = cursor.integer()?;
    let last = if cursor.eat("..=") { cursor.integer()? } else { first };
    let step = if cursor.eat_word("by") { cursor.integer()? } else { 1 };
    if first > last || step <= 0 {
        return fail(location, "this range has no values");
    }
    Ok(Run { first, last, step })
}
