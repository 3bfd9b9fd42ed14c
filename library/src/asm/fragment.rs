//! Wraps the PTX of one `asm` statement in a small module that declares its operands, so that the parser and the
//! checker can run on it.

use std::fmt::Write;
use std::ops::Range;

use ptx_instr_runtime::__internal::SpecId;

use super::constraint::Operand;
use super::host::Statement;
use super::scopes::{Braces, Import};
use super::substitute::Body;
use crate::ast::{Function, Instruction, Module};
use crate::diagnostic::Diagnostics;
use crate::{InstructionSet, Span};

/// The `.version` only tells the parser that this is PTX.
const HEADER: &str = ".version 9.0\n.address_size 64\n";

/// How a statement's PTX is wrapped into a module.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub spec: SpecId,
    /// Whether the PTX stands outside any function, as `asm` at file scope does.
    pub is_module_level: bool,
    pub braces: Braces,
    /// Whether to add a final `;` that the template lacks.
    pub adds_semicolon: bool,
    /// The declarations of names that come from other statements.
    pub imports: Vec<Import>,
}

/// The parsed module around one statement's PTX, which is called the body.
pub(super) struct Fragment<I> {
    /// The module has neither version nor target, so the checker tests those only if the options give them.
    pub module: Module<I>,
    pub syntax_errors: Diagnostics,
    /// Where the body stands in the module's source.
    pub body: Range<usize>,
}

impl<I: InstructionSet> Fragment<I> {
    pub fn new(statement: &Statement, operands: &[Operand], body: &Body, frame: &Frame) -> Self {
        let (mut text, mut end) = (String::from(HEADER), String::from(if frame.adds_semicolon { "\n;" } else { "\n" }));
        if !frame.is_module_level {
            text += ".entry __statement() {\n";
            for (index, operand) in operands.iter().enumerate() {
                if let Operand::Register(register) = operand {
                    _ = writeln!(text, ".reg {} {};", register.ty, statement.operand_name(index));
                }
            }
            // The `ret` marks the statement's end. A label of another statement comes after it.
            end += &"}".repeat(1 + frame.braces.opened);
            end += "\nret;\n";
            for import in &frame.imports {
                *(if import.is_label { &mut end } else { &mut text }) += &import.text;
            }
            end += "}\n";
            text += &"{".repeat(1 + frame.braces.closed);
            text += "\n";
        }
        let place = text.len()..text.len() + body.text.len();
        let (mut module, syntax_errors) = Module::parse_lenient(frame.spec.source(text + &body.text + &end));
        module.items.retain(|item| !matches!(item, crate::ast::Item::Version(_)));
        Self { module, syntax_errors, body: place }
    }

    pub fn is_in_body(&self, span: Span) -> bool {
        self.body.contains(&span.range().start)
    }

    /// The bytes of the body that `span` covers.
    pub fn body_part(&self, span: Span) -> Range<usize> {
        let [start, end] = [span.range().start, span.range().end].map(|at| at.clamp(self.body.start, self.body.end));
        start - self.body.start..end - self.body.start
    }

    /// The function around the body. There is none at module level.
    pub fn function(&self) -> Option<&Function<I>> {
        self.module.functions().next().filter(|function| !self.is_in_body(function.span))
    }

    /// The instructions of the body. There are none at module level.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<I>> {
        self.function().into_iter().flat_map(Function::instructions).filter(|it| self.is_in_body(it.span))
    }
}
