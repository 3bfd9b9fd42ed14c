//! The Python functions that take inline assembly, and what their arguments mean.

use super::named_operands;
use super::outline::{Call, Outline};
use super::run::Run;
use super::syntax::{Argument, Parameter, argument};
use super::value::Value;
use crate::asm::{Operand, Parts, Side, Text, Unresolved};

pub(super) struct Api {
    names: &'static [&'static str],
    pub side: Side,
    template: Parameter<'static>,
    /// `None` for `inline_ptx`, which derives the constraints from the types of its arguments.
    constraints: Option<Parameter<'static>>,
    /// A flag, and the value that makes the statement volatile.
    volatile_if: (Parameter<'static>, bool),
}

const fn parameter(position: usize, keywords: &'static [&'static str]) -> Parameter<'static> {
    Parameter { position: Some(position), keywords }
}

const TRITON: Api = Api {
    names: &["inline_asm_elementwise"],
    side: Side::Device,
    // PyTorch has a function of the same name, with `asm_str`.
    template: parameter(0, &["asm", "asm_str"]),
    constraints: Some(parameter(1, &["constraints"])),
    volatile_if: (parameter(4, &["is_pure"]), false),
};

const MLIR: Api = Api {
    names: &["inline_asm", "InlineAsmOp"],
    side: Side::Device,
    template: parameter(2, &["asm_string"]),
    constraints: Some(parameter(3, &["constraints"])),
    volatile_if: (parameter(4, &["has_side_effects"]), true),
};

const CUTE_INLINE_PTX: Api =
    Api { names: &["inline_ptx", "inline_ptx_hl"], template: parameter(0, &["ptx_code"]), constraints: None, ..MLIR };

const LLVMLITE: Api = Api {
    names: &["InlineAsm"],
    side: Side::Unknown,
    template: parameter(1, &["asm"]),
    constraints: Some(parameter(2, &["constraint"])),
    volatile_if: (parameter(3, &["side_effect"]), true),
};

const LLVMLITE_BUILDER: Api = Api { names: &["asm"], volatile_if: (parameter(4, &["side_effect"]), true), ..LLVMLITE };

const APIS: [&Api; 5] = [&TRITON, &MLIR, &CUTE_INLINE_PTX, &LLVMLITE, &LLVMLITE_BUILDER];

/// A quick test that spares most files the parser.
pub(super) fn may_be_called_in(text: &str) -> bool {
    ["inline_asm", "inline_ptx", "InlineAsm", ".asm("].iter().any(|name| text.contains(name))
}

impl Api {
    /// The function that `call` calls, if it is one of these.
    pub fn of(call: &Call<'_>, outline: &Outline<'_>) -> Option<&'static Self> {
        let name = if call.is_attribute { call.name } else { outline.imported_name(call.name)? };
        let api = APIS.into_iter().find(|api| api.names.contains(&name))?;
        // Many things have a method `asm`.
        let has_flag = || matches!(argument(call.node, api.volatile_if.0, outline.text), Argument::Given(_));
        (api.names != LLVMLITE_BUILDER.names || call.is_attribute && has_flag()).then_some(api)
    }

    pub fn parts<'t>(&self, call: &Call<'t>, run: &mut Run<'_, 't>) -> Result<Parts, Unresolved> {
        let unresolved = |reason| Unresolved { span: call.node.byte_range(), reason };
        let mut value_of = |parameter| match argument(call.node, parameter, run.outline.text) {
            Argument::Given(node) => run.evaluate(node, call.place),
            Argument::Absent => Value::None,
            Argument::Unpacked => Value::Unknown(call.node.byte_range()),
        };
        let mut text_of = |parameter| match value_of(parameter) {
            Value::Text(text) => Ok(text),
            Value::Unknown(span) => Err(Value::not_known(span)),
            _ => Err(unresolved("its template or constraints are not a string")),
        };
        let template = text_of(self.template)?;
        let Some(constraints) = self.constraints.map(text_of).transpose()? else {
            let count = |keywords| match value_of(Parameter { position: None, keywords }) {
                Value::None => Some(0),
                list => list.into_members().map(|members| members.len()),
            };
            return Ok(named_operands::parts(&template, named_operands::KEYWORDS.map(count)));
        };
        let (flag, wanted) = self.volatile_if;
        let is_volatile = value_of(flag).truth().is_none_or(|flag| flag == wanted);
        let mut parts = Parts { is_volatile, template, ..Parts::default() };
        add_constraints(&mut parts, &constraints, call.is_result_unused)?;
        Ok(parts)
    }
}

/// Splits a list such as `=r,l,~{memory}` into operands and clobbers.
fn add_constraints(parts: &mut Parts, list: &Text, is_discarded: bool) -> Result<(), Unresolved> {
    let mut end = 0;
    for member in list.known()?.split(',') {
        let (constraint, start) = (member.trim(), end + member.len() - member.trim_start().len());
        let span = list.place(start..start + constraint.len());
        end += member.len() + 1;
        if let Some(clobber) = constraint.strip_prefix('~') {
            parts.clobbers.push((clobber.trim_matches(['{', '}']).into(), span));
        } else if !constraint.is_empty() {
            parts.operands.push(Operand { constraint: constraint.into(), span, is_discarded, ..Operand::default() });
        }
    }
    Ok(())
}
