//! Attributes beside the manual's lines: docs, names and facts.

use proc_macro2::{Delimiter, Literal, Span};

use super::conditions::{Condition, FactReader, Reference};
use super::tokens::Cursor;
use crate::errors::{Result, fail};

#[derive(Clone, Default)]
pub struct Attributes {
    pub docs: Vec<Literal>,
    pub name: Option<(String, Span)>,
    pub is_boxed: bool,
    pub head: Option<Vec<Reference>>,
    pub declarations: Vec<Declaration>,
    pub present: Vec<(Reference, Condition)>,
    pub requirements: Vec<Requirement>,
    pub rules: Vec<Rule>,
    pub uniform: Vec<Reference>,
}

#[derive(Clone)]
pub struct Declaration {
    pub names: Vec<Reference>,
    /// A variant of the runtime's `Role`.
    pub role: &'static str,
    pub kinds: Vec<Kind>,
    pub when: Option<Condition>,
}

#[derive(Clone)]
pub enum Kind {
    Typed {
        ty: TypeName,
        wider: bool,
        register: bool,
        constant: bool,
    },
    /// Runs of first, last and step.
    Integer(Vec<(i64, i64, i64)>),
    Vector(Vec<Kind>, Option<Condition>),
    /// A variant of the runtime's `Kind` that has no fields.
    Plain(&'static str),
    Opaque(&'static str),
    /// `bytes` is `Some(None)` where they are unknown.
    Memory {
        access: Option<&'static str>,
        space: SpaceName,
        within: Option<Reference>,
        bytes: Option<Option<Condition>>,
    },
}

#[derive(Clone)]
pub enum TypeName {
    First,
    Word(Reference),
    Wide(Box<TypeName>),
}

#[derive(Clone)]
pub enum SpaceName {
    Word(Reference),
    /// A variant of the runtime's `Space` that has no fields.
    Plain(&'static str),
}

#[derive(Clone)]
pub struct Requirement {
    pub version: Option<(u16, u16)>,
    pub targets: Vec<Target>,
    pub when: Option<Condition>,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub number: u16,
    /// A variant of the runtime's `FeatureSet`.
    pub features: &'static str,
}

#[derive(Clone)]
pub struct Rule {
    pub when: Option<Condition>,
    pub then: Condition,
    pub message: Option<Literal>,
}

impl Attributes {
    pub fn has_facts(&self) -> bool {
        self.head.is_some()
            || self.is_boxed
            || !self.uniform.is_empty()
            || self.declarations.len() + self.present.len() + self.requirements.len() + self.rules.len() > 0
    }

    /// Adds the attribute whose brackets hold `content`.
    pub fn read(&mut self, content: Cursor<'_>, references: &mut Vec<Reference>) -> Result<()> {
        let known = references.len();
        content
            .whole(|content| self.read_with(content, FactReader::new(references)))
            .inspect_err(|_| references.truncate(known))
    }

    fn read_with(&mut self, content: &mut Cursor<'_>, mut reader: FactReader<'_>) -> Result<()> {
        const KNOWN: &str = "`name`, `boxed`, `head`, `operands`, `present`, `requires`, `rule` or `uniform`";
        let start = *content;
        let keyword = content.word(KNOWN)?;
        if keyword == "doc" {
            content.expect("=")?;
            self.docs.push(content.eat_text().map_or_else(|| content.expected("a string"), Ok)?);
            return Ok(());
        }
        if keyword == "boxed" {
            self.is_boxed = true;
            return Ok(());
        }
        if keyword == "name" {
            content.expect("=")?;
            let (span, name) = (content.span(), content.word("a name such as `Packed`")?);
            if !name.starts_with(|first: char| first.is_ascii_uppercase()) || name == "Self" {
                return fail(span, "a name starts with a capital letter, and is not `Self`");
            }
            self.name = Some((name.into(), span));
            return Ok(());
        }
        let mut arguments = || content.eat_group(Delimiter::Parenthesis).map_or_else(|| content.expected("`(`"), Ok);
        match keyword {
            "head" => {
                self.head = Some(arguments()?.separated("", |word| reader.word(word).inspect(|_| _ = word.eat(",")))?)
            }
            "operands" => self.declarations.extend(arguments()?.separated(";", |it| reader.declaration(it))?),
            "present" => self.present.extend(arguments()?.separated(";", |it| reader.presence(it))?),
            "requires" => self.requirements.push(arguments()?.whole(|it| reader.requirement(it))?),
            "rule" => self.rules.push(arguments()?.whole(|it| reader.rule(it))?),
            "uniform" => self.uniform.push(arguments()?.whole(|it| reader.word(it))?),
            _ => return start.expected(KNOWN),
        }
        Ok(())
    }
}

impl Target {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self> {
        let read = |word: &str| {
            let suffix = word.strip_prefix("sm_")?.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let features =
                [("", "Baseline"), ("f", "Family"), ("a", "Specific")].into_iter().find(|(it, _)| *it == suffix)?.1;
            Some(Self { number: word[3..word.len() - suffix.len()].parse().ok()?, features })
        };
        let Some(target) = cursor.peek_word().and_then(read) else {
            return cursor.expected("a target such as `sm_90` or `sm_100f`");
        };
        cursor.skip(1);
        Ok(target)
    }
}

/// One or more of `read`, with `separator` between.
fn one_or_more<T>(
    cursor: &mut Cursor<'_>,
    separator: &str,
    mut read: impl FnMut(&mut Cursor<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut all = vec![read(cursor)?];
    while cursor.eat(separator) {
        all.push(read(cursor)?);
    }
    Ok(all)
}

impl FactReader<'_> {
    fn presence(&mut self, cursor: &mut Cursor<'_>) -> Result<(Reference, Condition)> {
        let operand = self.operand(cursor)?;
        self.guard(cursor)?.map_or_else(|| cursor.expected("`if`"), |condition| Ok((operand, condition)))
    }

    fn requirement(&mut self, cursor: &mut Cursor<'_>) -> Result<Requirement> {
        let mut version = None;
        if !cursor.peek_word().is_some_and(|word| word.starts_with("sm_")) {
            let number = |word: Option<&str>| word?.parse().ok();
            let mut ahead = *cursor;
            version = number(ahead.word("").ok()).zip(number(ahead.eat_prefixed(".")));
            version.map_or_else(|| cursor.expected("a version such as `7.8`, or a target"), |_| Ok(()))?;
            *cursor = ahead;
        }
        let targets =
            if version.is_none() || cursor.eat(",") { one_or_more(cursor, "|", Target::read)? } else { Vec::new() };
        Ok(Requirement { version, targets, when: self.guard(cursor)? })
    }

    fn rule(&mut self, cursor: &mut Cursor<'_>) -> Result<Rule> {
        let first = self.condition(cursor)?;
        let (when, then) = if cursor.eat("=>") { (Some(first), self.condition(cursor)?) } else { (None, first) };
        let message = if cursor.eat(",") { cursor.eat_text() } else { None };
        cursor.eat(",");
        Ok(Rule { when, then, message })
    }

    fn declaration(&mut self, cursor: &mut Cursor<'_>) -> Result<Declaration> {
        let names = one_or_more(cursor, ",", |name| self.operand(name))?;
        cursor.expect(":")?;
        let role = [("out", "Written"), ("inout", "Both")]
            .into_iter()
            .find(|(word, _)| cursor.eat_word(word))
            .map_or("Read", |it| it.1);
        Ok(Declaration { names, role, kinds: one_or_more(cursor, "|", |it| self.kind(it))?, when: self.guard(cursor)? })
    }

    fn kind(&mut self, cursor: &mut Cursor<'_>) -> Result<Kind> {
        if let Some(inner) = cursor.eat_group(Delimiter::Bracket) {
            return inner.whole(|inner| {
                let elements = one_or_more(inner, "|", |it| self.kind(it))?;
                inner.expect(";")?;
                Ok(Kind::Vector(elements, self.number_or_unknown(inner)?))
            });
        }
        let before = *cursor;
        Ok(match cursor.word("").unwrap_or_default() {
            "_" => Kind::Plain("Sink"),
            "special" => Kind::Plain("Special"),
            "symbol" => Kind::Plain("Symbol"),
            "label" => Kind::Plain("Label"),
            "targets" => Kind::Plain("Targets"),
            "callee" => Kind::Plain("Callee"),
            "signature" => Kind::Plain("Signature"),
            "arguments" => Kind::Plain("Arguments"),
            "results" => Kind::Plain("Results"),
            "any" => Kind::Plain("Any"),
            "texref" => Kind::Opaque("Texref"),
            "samplerref" => Kind::Opaque("Samplerref"),
            "surfref" => Kind::Opaque("Surfref"),
            "load" => self.memory(cursor, Some("Load"))?,
            "store" => self.memory(cursor, Some("Store"))?,
            "atomic" => self.memory(cursor, Some("Atomic"))?,
            "update" => self.memory(cursor, Some("Update"))?,
            "address" => self.memory(cursor, None)?,
            "reg" => self.typed(cursor, true, false)?,
            "imm" if cursor.at(".") || matches!(cursor.peek_word(), Some("type" | "wide")) => {
                self.typed(cursor, false, true)?
            }
            "imm" => Kind::Integer(
                cursor.eat_group(Delimiter::Parenthesis).map_or(Ok(Vec::new()), |it| it.separated(",", run))?,
            ),
            _ => {
                *cursor = before;
                self.typed(cursor, true, true)?
            }
        })
    }

    fn typed(&mut self, cursor: &mut Cursor<'_>, register: bool, constant: bool) -> Result<Kind> {
        Ok(Kind::Typed { ty: self.type_name(cursor)?, wider: cursor.eat("+"), register, constant })
    }

    fn number_or_unknown(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Condition>> {
        (!cursor.eat_word("_")).then(|| self.condition(cursor)).transpose()
    }

    fn memory(&mut self, cursor: &mut Cursor<'_>, access: Option<&'static str>) -> Result<Kind> {
        let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) else {
            return Ok(Kind::Memory { access, space: SpaceName::Plain("First"), within: None, bytes: None });
        };
        inner.whole(|inner| {
            let plain = [("_", "First"), ("generic", "Generic"), ("tmem", "TensorMemory")]
                .into_iter()
                .find(|(it, _)| inner.eat_word(it));
            let space = plain
                .map_or_else(|| self.word(inner).map(SpaceName::Word), |(_, variant)| Ok(SpaceName::Plain(variant)))?;
            let within = inner.eat_word("in").then(|| self.word(inner)).transpose()?;
            let bytes = inner.eat(",").then(|| self.number_or_unknown(inner)).transpose()?;
            Ok(Kind::Memory { access, space, within, bytes })
        })
    }
}

/// `4`, `0..=15` or `24..=256 by 8`.
fn run(cursor: &mut Cursor<'_>) -> Result<(i64, i64, i64)> {
    let (span, first) = (cursor.span(), cursor.integer()?);
    let last = if cursor.eat("..=") { cursor.integer()? } else { first };
    let step = if cursor.eat_word("by") { cursor.integer()? } else { 1 };
    if first <= last && step > 0 { Ok((first, last, step)) } else { fail(span, "this range has no values") }
}
