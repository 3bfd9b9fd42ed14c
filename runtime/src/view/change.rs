//! `Instruction::change`: adds, removes and replaces the modifiers and operands of an instruction of any form.
//!
//! The result may be of another form, so the changed instruction is printed and parsed again.

use super::numbers::fit_numbers;
use crate::ast::{Address, Expr, Instruction, Literal, Name, Operand};
use crate::diagnostic::{Code, Diagnostic, PtxParseError, one_of, quoted};
use crate::parse::from_str_with_spec;
use crate::print::{PtxUnparser, enclosed, write_operands};
use crate::spec::Spec;
use crate::table::{
    Fields, FieldsMut, InstructionSet, OperandMut, OperandRef, Presence, Role, Syntax, Values, split_words,
};
use crate::text::{Span, Token, tokens};

/// Changes to one instruction, which [`apply`](Self::apply) makes all at once. [`Instruction::change`] begins them.
///
/// Modifiers are written with their dots, and one call takes several: `".relaxed.gpu"`.
#[must_use = "nothing changes without `apply`"]
pub struct Change<'a, I> {
    instruction: &'a mut Instruction<I>,
    /// The mnemonic's words, without the `added_words`.
    words: Vec<String>,
    added_words: String,
    operands: Operands,
    added_operands: Vec<String>,
    spec: Option<Spec>,
    error: Option<PtxParseError>,
}

/// An operand for a [`Change`]: whatever converts into an [`Operand`], an [`Address`], a call's list, or text.
///
/// Text, such as `"[%rd1+8]"` or `"-%r1.b0"`, also replaces a video operand's sign and selector. A node keeps the old
/// sign and selector.
#[derive(Clone, Debug)]
pub struct NewOperand {
    text: String,
    is_node: bool,
    rust_numbers: Vec<Literal>,
}

impl<T: Into<Operand>> From<T> for NewOperand {
    fn from(operand: T) -> Self {
        OperandRef::Value(&operand.into()).into()
    }
}

impl From<Address> for NewOperand {
    fn from(address: Address) -> Self {
        OperandRef::Address(&address).into()
    }
}

impl From<Vec<Operand>> for NewOperand {
    fn from(list: Vec<Operand>) -> Self {
        let mut text = String::new();
        enclosed(&mut text, '(', &list, ')');
        Self { text, ..OperandRef::List(&list).into() }
    }
}

impl From<OperandRef<'_>> for NewOperand {
    fn from(operand: OperandRef<'_>) -> Self {
        Self { text: operand.to_ptx(), is_node: true, rust_numbers: operand.rust_numbers().cloned().collect() }
    }
}

impl From<&str> for NewOperand {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for NewOperand {
    fn from(text: String) -> Self {
        Self { text, is_node: false, rust_numbers: Vec::new() }
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The opcode with its modifiers, in the order of the Syntax line: `ld.global.v2.f32`.
    pub fn mnemonic(&self) -> String {
        let fields = self.op.fields();
        fields.syntax().spell(&fields.values())
    }

    /// Begins to change the instruction's modifiers and operands, whatever its form.
    ///
    /// ```
    /// let mut load: ptx_instr::Instruction = "ld.global.u32 x, [a];".parse()?;
    /// load.change().replace_modifier(".global", ".shared").set_operand("a", "[b+8]").apply()?;
    /// assert_eq!(load.to_string(), "ld.shared.u32 x, [b+8];");
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn change(&mut self) -> Change<'_, I> {
        Change {
            words: split_words(&self.mnemonic()).map(String::from).collect(),
            added_words: String::new(),
            operands: Operands::of(self.op.fields()),
            added_operands: Vec::new(),
            spec: None,
            error: None,
            instruction: self,
        }
    }

    /// Passes each of the instruction's [`names`](Self::names) to `visit`, which may change it.
    pub fn for_each_name_mut(&mut self, mut visit: impl FnMut(&mut Name, Role)) {
        let roles: Vec<_> = self.operands().map(|operand| (operand.name, operand.role)).collect();
        if let Some(guard) = &mut self.guard {
            visit(&mut guard.predicate, Role::Read);
        }
        for (field, role) in roles {
            if let Some(operand) = self.operand_mut(field) {
                each_name_mut(operand, &mut |name| visit(name, role));
            }
        }
    }
}

fn each_name_mut(operand: OperandMut<'_>, visit: &mut dyn FnMut(&mut Name)) {
    let elements = match operand {
        OperandMut::Value(Operand::Element(element)) | OperandMut::Address(Address::Element(element)) => {
            visit(&mut element.array);
            std::slice::from_mut(&mut element.index)
        }
        OperandMut::Value(Operand::Vector(elements)) => &mut elements[..],
        OperandMut::List(elements) => &mut elements[..],
        OperandMut::Value(Operand::Name(name) | Operand::Component(name, _) | Operand::Not(name))
        | OperandMut::Address(Address::Based { base: name, .. }) => return visit(name),
        OperandMut::Value(Operand::Offset(sum)) => return visit(&mut sum.base),
        OperandMut::Value(Operand::Special(_) | Operand::Immediate(_) | Operand::Sink)
        | OperandMut::Address(Address::Absolute(_)) => return,
    };
    for element in elements {
        each_name_mut(OperandMut::Value(element), visit);
    }
}

impl<I: InstructionSet> Change<'_, I> {
    /// Adds modifiers, at the end or wherever a form takes them.
    pub fn add_modifier(mut self, words: &str) -> Self {
        if self.accept_words(words) {
            self.added_words.push_str(words);
        }
        self
    }

    /// Removes modifiers.
    pub fn remove_modifier(mut self, words: &str) -> Self {
        self.take_words(words);
        self
    }

    /// Replaces the modifiers `old` with `new`. If a word occurs twice, the first is replaced: pass `".f32.f32"` to
    /// reach the second.
    pub fn replace_modifier(mut self, old: &str, new: &str) -> Self {
        if let Some(at) = self.take_words(old)
            && self.accept_words(new)
        {
            self.words.splice(at..at, split_words(new).map(String::from));
        }
        self
    }

    /// Sets the operand in the field of this name, which may be an optional one that is absent.
    pub fn set_operand(mut self, name: &str, operand: impl Into<NewOperand>) -> Self {
        let operand = operand.into();
        if let Some(slot) = self.slot(name)
            && self.accept_operand(&operand.text)
        {
            self.operands.set(slot, &operand);
        }
        self
    }

    /// Adds an operand at the end, for a form that has one more.
    pub fn add_operand(mut self, operand: impl Into<NewOperand>) -> Self {
        let NewOperand { text, rust_numbers, .. } = operand.into();
        if self.accept_operand(&text) {
            self.operands.rust_numbers.extend(rust_numbers);
            self.added_operands.push(text);
        }
        self
    }

    /// Removes the operand in the field of this name, if it is there.
    pub fn remove_operand(mut self, name: &str) -> Self {
        if let Some(slot) = self.slot(name) {
            self.operands.texts[slot] = None;
        }
        self
    }

    /// Lets the result be a form of `spec`. An instruction that was loaded from a spec needs no such call.
    pub fn with_spec(mut self, spec: &Spec) -> Self {
        self.spec = Some(spec.clone());
        self
    }

    /// Makes the changes. The guard, the span and the comments stay. The instruction may get another form.
    ///
    /// The result is only known to parse. [`check`](crate::ast::Module::check) tests types, targets and rules.
    ///
    /// # Errors
    /// If a modifier or field was not there, or no form takes the result. Then nothing is changed.
    pub fn apply(self) -> Result<(), PtxParseError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut op = self.first_match()?;
        *op.fields_mut().span_mut() = self.instruction.op.fields().span();
        self.operands.restore_rust_numbers(op.fields_mut());
        self.instruction.replace_op(op);
        let facts = self.instruction.facts();
        fit_numbers(self.instruction.op.fields_mut(), facts);
        Ok(())
    }

    /// Parses the changed instruction. Added modifiers are tried at the end first, and then further forward.
    fn first_match(&self) -> Result<I, PtxParseError> {
        let operands = self.operands.to_text(&self.added_operands);
        let own_spec = self.instruction.op.fields().spec().unwrap_or_default();
        let parse_with_added_at = |at: usize| {
            let (before, after) = self.words.split_at(at);
            let text = format!("{}{}{}{operands};", before.concat(), self.added_words, after.concat());
            match &self.spec {
                Some(spec) => spec.parse::<I>(&text),
                None => from_str_with_spec(&text, own_spec),
            }
        };
        let at_end = parse_with_added_at(self.words.len());
        if at_end.is_ok() || self.added_words.is_empty() {
            return at_end;
        }
        // Some words must come before others, as `.to` does in `cvta.to.global.u64`.
        (1..self.words.len()).rev().map(parse_with_added_at).find(Result::is_ok).unwrap_or(at_end)
    }

    /// Removes `words`, and returns where the first of them stood.
    fn take_words(&mut self, words: &str) -> Option<usize> {
        if !self.accept_words(words) {
            return None;
        }
        let mut first = self.words.len();
        for word in split_words(words) {
            let Some(at) = self.words.iter().position(|own| own == word) else {
                self.refuse(Code::Modifiers, format!("the instruction has no modifier {}", quoted(word)), None);
                return None;
            };
            self.words.remove(at);
            first = first.min(at);
        }
        Some(first)
    }

    fn accept_words(&mut self, words: &str) -> bool {
        let length: usize =
            tokens(words, 0..words.len()).filter(|it| it.0 == Token::DotWord).map(|it| it.1.range().len()).sum();
        if words.is_empty() || length != words.len() {
            let help = "write each with its dot and without spaces, as in `.relaxed.gpu`";
            self.refuse(Code::Syntax, format!("{} is not a modifier", quoted(words)), Some(help.into()));
        }
        self.error.is_none()
    }

    /// Whether `text` is exactly one operand, so that it cannot add others or end the statement.
    fn accept_operand(&mut self, text: &str) -> bool {
        let mut depth = 0;
        let mut end = 0;
        let mut is_single = true;
        for (token, span) in tokens(text, 0..text.len()) {
            match token {
                Token::OpenBrace | Token::OpenBracket | Token::OpenParen => depth += 1,
                Token::CloseBrace | Token::CloseBracket | Token::CloseParen => depth -= 1,
                _ => {}
            }
            is_single &= depth >= 0 && token != Token::Semicolon && (depth > 0 || token != Token::Comma);
            end = span.range().end;
        }
        if !is_single || depth != 0 || end == 0 || end != text.trim_end().len() {
            self.refuse(Code::Operands, format!("{} is not one operand", quoted(text)), None);
        }
        self.error.is_none()
    }

    fn slot(&mut self, name: &str) -> Option<usize> {
        let slots = self.operands.syntax.operands;
        let slot = slots.iter().position(|slot| slot.field == name && !name.is_empty());
        if slot.is_none() {
            let fields: Vec<_> = slots.iter().map(|slot| slot.field).filter(|field| !field.is_empty()).collect();
            let help = if fields.is_empty() { None } else { Some(format!("name {}", one_of(&fields))) };
            self.refuse(Code::Operands, format!("the instruction has no operand {}", quoted(name)), help);
        }
        slot
    }

    fn refuse(&mut self, code: Code, message: String, help: Option<String>) {
        let mut error = Diagnostic::new(code, Span::default(), message);
        if let Some(help) = help {
            error = error.with_help(help);
        }
        self.error.get_or_insert_with(|| PtxParseError::about(&self.instruction.to_ptx(), error));
    }
}

/// The operands of the changed instruction.
struct Operands {
    syntax: &'static Syntax,
    /// The instruction's modifiers, among which are the signs and selectors of its operands.
    values: Values,
    /// Each operand as an unvalidated name that holds its whole text, so that the printer puts the form's punctuation
    /// around it.
    texts: Vec<Option<Operand>>,
    /// The literals in those texts that were made from Rust numbers.
    rust_numbers: Vec<Literal>,
}

impl Operands {
    fn of(fields: Fields<'_>) -> Self {
        let syntax = fields.syntax();
        let mut operands = Self {
            syntax,
            values: fields.values(),
            texts: vec![None; syntax.operands.len()],
            rust_numbers: Vec::new(),
        };
        for (index, slot) in fields.syntax().operands.iter().enumerate() {
            match fields.operand(index) {
                Some(OperandRef::List([])) if slot.presence != Presence::Required => {}
                None => {}
                Some(operand) => operands.set(index, &operand.into()),
            }
        }
        operands
    }

    fn set(&mut self, index: usize, operand: &NewOperand) {
        self.texts[index] = Some(Operand::Name(Name::trusted(&operand.text)));
        self.rust_numbers.extend_from_slice(&operand.rust_numbers);
        if !operand.is_node {
            let slot = &self.syntax.operands[index];
            slot.minus.into_iter().chain(slot.selector).for_each(|modifier| self.values[usize::from(modifier)] = 0);
        }
    }

    /// Puts the Rust numbers back into the parsed result, whose literals all count as text.
    fn restore_rust_numbers(&self, mut result: FieldsMut<'_>) {
        for index in 0..result.shared().syntax().operands.len() {
            for element in result.reborrow().operand_mut(index).into_iter().flat_map(OperandMut::elements) {
                if let Operand::Immediate(Expr::Literal(literal)) = element
                    && let Some(number) = self.rust_numbers.iter().find(|number| *number == literal)
                {
                    *literal = number.clone();
                }
            }
        }
    }

    /// The statement's text between its mnemonic and its `;`.
    fn to_text(&self, added: &[String]) -> String {
        let mut text = String::new();
        let operand = |index: usize| self.texts[index].as_ref().map(OperandRef::Value);
        write_operands(self.syntax, |index| self.values[index], operand, &mut text);
        for operand in added {
            text.push_str(if text.is_empty() { " " } else { ", " });
            text.push_str(operand);
        }
        text
    }
}
