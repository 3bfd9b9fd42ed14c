//! Parses the attributes beside the manual's lines: docs, names and facts.
//!
//! A new kind of fact starts here, with a keyword in [`AttributeReader::content`] and a field in [`Attributes`].

use std::collections::HashMap;
use std::ops::Range;

use super::conditions::{FactReader, Reference};
use super::cursor::Cursor;
use super::declared::{Declarations, declare_register, declare_type};
use super::effects::Effects;
use super::facts::{Declaration, Present, Requirement, Rule};
use super::formulas::Computation;
use super::orders::Order;
use super::registers::RegisterCount;
use crate::diagnostic::{Result, fail};
use crate::limits::{Budget, COPY_STEPS};
use crate::model::NamedFacts;
use crate::spelling::is_free_identifier;
use crate::token::{Delimiter, Location, Text};

const KEYWORDS: &str = "`name`, `boxed`, `computes`, `effects`, `head`, `operands`, `orders`, `present`, \
    `registers`, `requires`, `rule`, `special`, `type`, `uniform` or `use`";

/// All the attributes of one form, set, section or block.
#[derive(Clone, Default)]
pub struct Attributes {
    pub docs: Vec<Text>,
    pub name: Option<Text>,
    pub is_boxed: bool,
    pub head: Option<Vec<Reference>>,
    pub declarations: Vec<Declaration>,
    pub present: Vec<Present>,
    pub requirements: Vec<Requirement>,
    pub rules: Vec<Rule>,
    pub uniform: Vec<Reference>,
    pub registers: Vec<RegisterCount>,
    pub effects: Vec<Effects>,
    pub computations: Vec<Computation>,
    /// One list for each `orders(..)`.
    pub orders: Vec<Vec<Order>>,
    /// About how many tokens all this was read from.
    pub size: usize,
}

impl Attributes {
    // Both methods name every field, so that the compiler points here when one is added.

    pub fn has_facts(&self) -> bool {
        let Self {
            docs: _,
            name: _,
            size: _,
            is_boxed,
            head,
            declarations,
            present,
            requirements,
            rules,
            uniform,
            registers,
            effects,
            computations,
            orders,
        } = self;
        let counts = [
            declarations.len(),
            present.len(),
            requirements.len(),
            rules.len(),
            uniform.len(),
            registers.len(),
            effects.len(),
            computations.len(),
            orders.len(),
        ];
        *is_boxed || head.is_some() || counts.iter().any(|count| *count > 0)
    }

    /// Adds the docs and facts of `later`, as if they were written after these.
    pub fn append(&mut self, later: &Self) {
        let Self {
            docs,
            name: _,
            size,
            is_boxed,
            head,
            declarations,
            present,
            requirements,
            rules,
            uniform,
            registers,
            effects,
            computations,
            orders,
        } = later;
        self.size += size;
        self.docs.extend_from_slice(docs);
        self.is_boxed |= is_boxed;
        if head.is_some() {
            self.head.clone_from(head);
        }
        self.declarations.extend_from_slice(declarations);
        self.present.extend_from_slice(present);
        self.requirements.extend_from_slice(requirements);
        self.rules.extend_from_slice(rules);
        self.uniform.extend_from_slice(uniform);
        self.registers.extend_from_slice(registers);
        self.effects.extend_from_slice(effects);
        self.computations.extend_from_slice(computations);
        self.orders.extend_from_slice(orders);
    }
}

/// `facts name { .. }`
pub struct Definition {
    pub facts: NamedFacts,
    pub attributes: Attributes,
    pub is_used: bool,
}

/// Reads the attributes of one block, and keeps the names that they mention.
#[derive(Default)]
pub struct AttributeReader {
    pub references: Vec<Reference>,
    pub definitions: Vec<Definition>,
    pub missing_facts: Vec<Text>,
    pub vocabulary: Declarations,
    pub first_declaration: Option<Location>,
    pub is_in_definition: bool,
    /// For each reference in a fact about operands, the references to those operands.
    pub subjects: HashMap<usize, Range<usize>>,
    pub budget: Budget,
}

impl AttributeReader {
    /// Reads the brackets after a `#` or `#!` into `target`.
    pub fn read(&mut self, cursor: &mut Cursor<'_>, target: &mut Attributes) -> Result<()> {
        let content = cursor.group(Delimiter::Bracket, "`[`")?;
        target.size += content.size();
        content.whole(|content| self.content(content, target))
    }

    fn content(&mut self, cursor: &mut Cursor<'_>, target: &mut Attributes) -> Result<()> {
        let start = *cursor;
        let mut facts = FactReader::new(&mut self.references);
        match cursor.word(KEYWORDS)? {
            "doc" => {
                cursor.expect("=")?;
                let Some(doc) = cursor.eat_string() else { return cursor.expected("a string") };
                target.docs.push(doc);
            }
            "name" => {
                cursor.expect("=")?;
                target.name = Some(rust_name(cursor)?);
            }
            "boxed" => target.is_boxed = true,
            "computes" => target.computations.extend(facts.computations(arguments(cursor)?)?),
            "effects" => target.effects.extend(arguments(cursor)?.whole(|it| facts.effects(it))?),
            "head" => target.head = Some(facts.head(arguments(cursor)?)?),
            "operands" => target.declarations.extend(arguments(cursor)?.separated(";", |it| self.declaration(it))?),
            "orders" => target.orders.push(facts.orders(arguments(cursor)?)?),
            "present" => target.present.extend(arguments(cursor)?.separated(";", |it| self.present(it))?),
            "registers" => target.registers.extend(arguments(cursor)?.separated(";", |it| facts.register_count(it))?),
            "requires" => target.requirements.push(arguments(cursor)?.whole(|it| facts.requirement(it))?),
            "rule" => target.rules.push(arguments(cursor)?.whole(|it| facts.rule(it))?),
            "special" => self.declare(arguments(cursor)?, declare_register)?,
            "type" => self.declare(arguments(cursor)?, declare_type)?,
            "uniform" => target.uniform.push(arguments(cursor)?.whole(|it| facts.word(it))?),
            "use" => {
                let names = arguments(cursor)?.whole(|list| list.one_or_more(",", |it| it.name("a name of facts")))?;
                for name in names {
                    self.use_facts(name, target)?;
                }
            }
            _ => return start.expected(KEYWORDS),
        }
        Ok(())
    }

    /// A declaration is about the whole block, wherever it stands.
    fn declare(
        &mut self,
        cursor: Cursor<'_>,
        read: fn(&mut Cursor<'_>, &mut Declarations) -> Result<()>,
    ) -> Result<()> {
        if !self.is_in_definition {
            self.first_declaration.get_or_insert(cursor.location());
        }
        cursor.whole(|cursor| read(cursor, &mut self.vocabulary))
    }

    fn declaration(&mut self, cursor: &mut Cursor<'_>) -> Result<Declaration> {
        let first = self.references.len();
        let declaration = FactReader::new(&mut self.references).declaration(cursor)?;
        self.note_subjects(first..first + declaration.names.len());
        Ok(declaration)
    }

    fn present(&mut self, cursor: &mut Cursor<'_>) -> Result<Present> {
        let first = self.references.len();
        let present = FactReader::new(&mut self.references).present(cursor)?;
        self.note_subjects(first..first + 1);
        Ok(present)
    }

    /// Records that the references after `operands` belong to a fact about those operands.
    fn note_subjects(&mut self, operands: Range<usize>) {
        for id in operands.end..self.references.len() {
            self.subjects.insert(id, operands.clone());
        }
    }

    fn use_facts(&mut self, name: Text, target: &mut Attributes) -> Result<()> {
        if self.is_in_definition {
            return fail(name.location, "named facts cannot use others; list both where they are used");
        }
        for definition in &mut self.definitions {
            if definition.facts.name.value == name.value {
                definition.is_used = true;
                if self.budget.spend(COPY_STEPS * definition.attributes.size, name.location) {
                    target.append(&definition.attributes);
                }
                return Ok(());
            }
        }
        let error = fail(name.location, format!("no facts are named `{0}`; add `facts {0} {{ .. }}`", name.value));
        if is_free_identifier(&name.value) {
            self.missing_facts.push(name);
        }
        error
    }
}

fn arguments<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>> {
    cursor.group(Delimiter::Parenthesis, "`(`")
}

/// The name of a variant or a type.
pub fn rust_name(cursor: &mut Cursor<'_>) -> Result<Text> {
    let name = cursor.name("a name such as `Packed`")?;
    if !name.value.starts_with(|first: char| first.is_ascii_uppercase()) || name.value == "Self" {
        return fail(name.location, "a name starts with a capital letter, and is not `Self`");
    }
    Ok(name)
}
