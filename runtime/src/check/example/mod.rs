//! Checks one statement without a module around it, and finds a valid statement for each form.
//!
//! `ptxtool explain` uses both. [`names`] infers declarations for the statement's names, and [`host`] builds a module
//! from them for the checker.

mod host;
mod names;

use std::fmt;

use host::Host;

use super::describe::describe;
use super::{Options, Requirements, mnemonic_facts};
use crate::ast::{Instruction, Module, Statement};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::spec::Spec;
use crate::table::{Environment, Form, InstructionSet};
use crate::text::{Span, Spanned};

/// A valid instruction, in a small module that declares its names. `I` is the instruction set.
///
/// An example prints as that module.
#[derive(Clone, Debug)]
pub struct Example<I> {
    module: Module<I>,
    requirements: Requirements,
    warnings: Diagnostics,
}

impl<I: InstructionSet> Example<I> {
    /// Checks one instruction. Declarations may precede it, and any other name gets a declaration that suits its uses.
    ///
    /// The version and the target are those of `options`, or else any that suit the instruction.
    ///
    /// # Errors
    /// With the diagnostics, at their places in `text`.
    pub fn of_statement(text: &str, spec: &Spec, options: Options) -> Result<Self, Diagnostics> {
        let statements = Statement::<I>::parse_all_with_spec(text, spec.id);
        let statements = statements.map_err(|error| error.diagnostics().clone())?;
        let instruction =
            only_instruction(&statements, text).map_err(|diagnostic| Diagnostics::from(*diagnostic).located(text))?;
        Host::new(text, instruction, statements.len() > 1, spec, options).find_valid_module()
    }

    /// A short statement of `form` that has all the dotted words of `mnemonic`, its types in that order.
    ///
    /// `mnemonic` may be empty. The result is `None` if no valid statement is found.
    pub fn of_form(form: Form, mnemonic: &str, spec: &Spec) -> Option<Self> {
        let mut statements = ptx_instr_notation::example::statements(form.0, mnemonic);
        statements.find_map(|text| {
            let example = Self::of_statement(&text, spec, Options::default()).ok()?;
            if example.instruction().form() == form { Some(example) } else { None }
        })
    }

    /// The instruction.
    pub fn instruction(&self) -> &Instruction<I> {
        self.module.instructions().next().expect("it has one")
    }

    /// The lowest header for the instruction, with its special registers.
    pub fn requirements(&self) -> Requirements {
        self.requirements
    }

    /// The errors that the instruction would have in current PTX, or if registers such as `%r1` had the types that
    /// compilers give them.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// What the operand in the field of this name can be, in words, given the modifiers. `None` if no fact tells.
    pub fn describe_operand(&self, name: &str) -> Option<String> {
        let instruction = self.instruction();
        let fields = instruction.op.fields();
        let values = fields.values();
        let environment = Environment { operands: Some(&fields), ..Environment::new(instruction.facts(), &values) };
        let index = environment.syntax.operands.iter().position(|slot| slot.field == name)?;
        let mut ways = Vec::new();
        for declaration in &mnemonic_facts::operand_declarations(&environment)[index] {
            ways.push(describe(&declaration.allowed, declaration.role));
        }
        ways.dedup();
        if ways.is_empty() { None } else { Some(ways.join(", or ")) }
    }
}

impl<I> fmt::Display for Example<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.module.source())
    }
}

fn only_instruction<'s, I: InstructionSet>(
    statements: &'s [Statement<I>],
    text: &str,
) -> Result<&'s Instruction<I>, Box<Diagnostic>> {
    let diagnostic = |span, message| Box::new(Diagnostic::new(Code::Syntax, span, message));
    let mut found = None;
    for statement in statements {
        match statement {
            Statement::Instruction(instruction) if found.is_none() => found = Some(instruction),
            Statement::Instruction(_) => {
                return Err(diagnostic(statement.span(), "expected one instruction, found another"));
            }
            Statement::Block(_) => return Err(diagnostic(statement.span(), "expected one instruction, found a block")),
            _ => {}
        }
    }
    found.ok_or_else(|| diagnostic(Span::new(0, text.len() as u32), "expected an instruction"))
}
