//! The first stage: parses a block's tokens into forms, sets and attributes, without looking up any name.
//!
//! After an error, parsing resumes at the next statement, so that one run reports every mistake.

mod angles;
mod attributes;
mod clauses;
mod conditions;
mod cursor;
mod declared;
mod effects;
mod facts;
mod forms;
mod formulas;
mod modifiers;
mod operands;
mod orders;
mod prose;
mod registers;
mod sets;

pub use attributes::Attributes;
pub use conditions::{Condition, OperandFunction, Reference, TypeFunction, TypeName};
pub use effects::Effects;
pub use facts::{Access, Bytes, Kind, SpaceName};
pub use forms::Form;
pub use formulas::Formula;
pub use modifiers::{Element, Word, dotted, leading_words};
pub use operands::{Operand, Shape};
pub use sets::{Members, Set};

use std::collections::{HashMap, HashSet};
use std::mem;
use std::ops::Range;

use attributes::AttributeReader;
use clauses::{Clause, ForClause};
use cursor::Cursor;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits::Budget;
use crate::model::NamedFacts;
use crate::token::{Location, Text, Token};
use crate::vocabulary::Vocabulary;

#[derive(Default)]
pub struct Block {
    /// The attributes of the whole block, and then those of each section that a `-----` line begins.
    pub sections: Vec<Attributes>,
    pub forms: Vec<Form>,
    pub sets: Vec<Set>,
    /// Every word, set and operand that a fact mentions.
    pub references: Vec<Reference>,
    pub vocabulary: &'static Vocabulary,
    pub first_declaration: Option<Location>,
    pub shared_facts: Vec<NamedFacts>,
    pub missing_facts: Vec<Text>,
    /// For each reference in a fact about operands, the references to those operands.
    subjects: HashMap<usize, Range<usize>>,
    pub budget: Budget,
}

impl Block {
    /// Whether this reference was never looked up, because no form has the operands that its fact is about.
    pub fn lacks_subject(&self, reference: usize, found: &HashSet<usize>) -> bool {
        self.subjects.get(&reference).is_some_and(|operands| !operands.clone().any(|id| found.contains(&id)))
    }
}

pub fn read(
    tokens: Vec<Token>,
    whole: Location,
    facts_used_elsewhere: &HashSet<&str>,
    budget: Budget,
    diagnostics: &mut Diagnostics,
) -> Block {
    let tokens = angles::fold(tokens);
    let mut cursor = Cursor::new(&tokens, whole);
    let mut reader = BlockReader {
        block: Block { sections: vec![Attributes::default()], ..Block::default() },
        attributes: AttributeReader { budget, ..AttributeReader::default() },
        pending: Attributes::default(),
        pending_at: None,
        for_clauses: Vec::new(),
        group: 0,
        diagnostics,
    };
    // Named facts are read first, so that they can be used above their definition.
    clauses::define_all(cursor, &mut reader.attributes, reader.diagnostics);
    while !cursor.is_empty() && !reader.attributes.budget.is_spent() {
        reader.statement(&mut cursor);
    }
    reader.finish(whole, facts_used_elsewhere)
}

struct BlockReader<'d> {
    block: Block,
    attributes: AttributeReader,
    /// The attributes for the next form or set, and where the first of them stands.
    pending: Attributes,
    pending_at: Option<Location>,
    for_clauses: Vec<ForClause>,
    /// The index of the current group: a run of forms and the run of sets after it.
    group: usize,
    diagnostics: &'d mut Diagnostics,
}

impl BlockReader<'_> {
    fn statement(&mut self, cursor: &mut Cursor<'_>) {
        if cursor.eat(";") || prose::skip(cursor, &self.block.forms) {
            return;
        }
        if cursor.eat("--") {
            while cursor.eat("-") {}
            self.block.sections.push(Attributes::default());
        } else if cursor.at("#") {
            self.attribute(cursor);
        } else if at_label(*cursor) {
            self.label(cursor);
        } else if let Some(clause) = Clause::eat(cursor) {
            self.clause(clause);
        } else if sets::at_set(*cursor) || sets::at_set_without_equals(*cursor) {
            self.sets(cursor);
        } else {
            self.form(cursor);
        }
    }

    fn section(&self) -> usize {
        self.block.sections.len() - 1
    }

    fn take_pending(&mut self) -> Attributes {
        self.pending_at = None;
        mem::take(&mut self.pending)
    }

    fn refuse_pending(&mut self) {
        if let Some(location) = self.pending_at {
            self.diagnostics.add(location, "no form or set follows this attribute or `///` comment");
        }
        self.take_pending();
    }

    fn attribute(&mut self, cursor: &mut Cursor<'_>) {
        let location = cursor.location();
        cursor.eat("#");
        let target = if cursor.eat("!") {
            let section = self.section();
            &mut self.block.sections[section]
        } else {
            self.pending_at.get_or_insert(location);
            &mut self.pending
        };
        self.diagnostics.keep(self.attributes.read(cursor, target));
    }

    /// `Packed:`, which is short for `#[name = Packed]`.
    fn label(&mut self, cursor: &mut Cursor<'_>) {
        let mut label = *cursor;
        cursor.skip(2);
        let Some(name) = self.diagnostics.keep(attributes::rust_name(&mut label)) else { return };
        if let Some(earlier) = &self.pending.name {
            self.diagnostics.add(name.location, format!("what follows is already named `{}`", earlier.value));
            return;
        }
        self.pending_at.get_or_insert(name.location);
        self.pending.name = Some(name);
    }

    fn clause(&mut self, clause: Clause<'_>) {
        match clause {
            Clause::For { names, body } => {
                self.refuse_pending();
                let attributes = clauses::body(body, &mut self.attributes, self.diagnostics);
                self.for_clauses.push(ForClause { names, attributes });
            }
            // The definition is already read, and may have a comment.
            Clause::Facts { .. } if self.pending.has_facts() || self.pending.name.is_some() => self.refuse_pending(),
            Clause::Facts { .. } => _ = self.take_pending(),
        }
    }

    fn sets(&mut self, cursor: &mut Cursor<'_>) {
        let attributes = self.take_pending();
        let location = cursor.location();
        let budget = &self.attributes.budget;
        self.block.sets.extend(sets::read(cursor, &attributes, self.group, budget, self.diagnostics));
        budget.allows_sets(self.block.sets.len(), location);
    }

    fn form(&mut self, cursor: &mut Cursor<'_>) {
        if self.block.sets.last().is_some_and(|set| set.group == self.group) {
            self.group += 1;
        }
        let start = *cursor;
        let attributes = self.take_pending();
        let may_be_prose = start.peek_word().is_some_and(prose::is_capitalized);
        match forms::read(cursor, attributes, self.group, self.section()) {
            Ok(form) => {
                if may_be_prose && form.modifiers.is_empty() && !cursor.at(";") {
                    let message = format!("`{}` is read as an opcode", form.opcode.value);
                    let help = "put `//` before the line if it is prose, or end the form with `;`";
                    self.diagnostics.push(Diagnostic::warning(start.location(), message).with_help(help));
                }
                self.block.forms.push(form);
                self.attributes.budget.allows_forms(self.block.forms.len(), start.location());
            }
            Err(mut error) => {
                if may_be_prose && error.help.is_none() {
                    error = error.with_help("if this line is prose, put `//` before it");
                }
                self.diagnostics.push(error);
                skip_statement(cursor, start);
            }
        }
    }

    fn finish(mut self, whole: Location, facts_used_elsewhere: &HashSet<&str>) -> Block {
        self.refuse_pending();
        // A form that could not be read may well have a name, or use named facts.
        let was_read_whole = !self.diagnostics.has_errors();
        let mut block = self.block;
        block.budget = self.attributes.budget;
        block.subjects = self.attributes.subjects;
        for clause in &self.for_clauses {
            for name in clause.apply(&mut block.forms, &block.budget) {
                if was_read_whole {
                    self.diagnostics.add(name.location, clauses::no_such_form(name, &block.forms, &block.budget));
                }
            }
        }
        for definition in self.attributes.definitions {
            let name = &definition.facts.name;
            if block.forms.is_empty() {
                block.shared_facts.push(definition.facts);
            } else if was_read_whole && !definition.is_used && !facts_used_elsewhere.contains(name.value.as_str()) {
                let fix =
                    format!("write `#![use({})]`, or move them to a block of their own to share them", name.value);
                self.diagnostics.add(name.location, format!("nothing uses the facts `{}`; {fix}", name.value));
            }
        }
        block.vocabulary = self.attributes.vocabulary.finish();
        block.first_declaration = self.attributes.first_declaration;
        let has_definitions = !block.shared_facts.is_empty() || block.first_declaration.is_some();
        let only_defines = has_definitions && !block.sections.iter().any(Attributes::has_facts);
        if block.forms.is_empty() && !only_defines && !self.diagnostics.has_errors() {
            self.diagnostics.add(whole, "the block has no form; paste a Syntax line such as `neg.f32 d, a;`");
        }
        block.references = self.attributes.references;
        block.missing_facts = self.attributes.missing_facts;
        block
    }
}

/// Whether a word and its colon come next. What follows them may begin with `::`.
fn at_label(mut cursor: Cursor<'_>) -> bool {
    cursor.eat_any_word().is_some() && cursor.eat(":") && (!cursor.at(":") || cursor.at("::"))
}

/// Whether the next tokens certainly begin a new statement.
fn at_next_statement(mut cursor: Cursor<'_>) -> bool {
    cursor.is_empty() || cursor.at("#") || cursor.at("--") || sets::at_set(cursor) || Clause::eat(&mut cursor).is_some()
}

/// Error recovery: skips past the `;` of the statement that began at `start`, or up to the next statement.
fn skip_statement<'a>(cursor: &mut Cursor<'a>, start: Cursor<'a>) {
    if cursor.since(start).is_empty() {
        cursor.skip(1);
    }
    while !cursor.eat(";") && !at_next_statement(*cursor) {
        cursor.skip(1);
    }
}
