//! The operands of an example. Each register is named after its operand.

use super::draft::{Draft, Type};
use crate::model::{Kind, Operand, Place, Presence, Shape, Space};
use crate::vocabulary::{ScalarType, TypeClass};

/// A longer vector is a mistake in the facts, and would fill the page.
const MAX_ELEMENTS: i64 = 256;

/// What is written for one operand.
#[derive(Clone, Default)]
pub struct Argument {
    pub text: String,
    /// Of a register.
    pub class: Option<TypeClass>,
    /// Of a constant.
    pub value: Option<i64>,
    /// Of a vector.
    pub length: Option<i64>,
    /// What it needs before the kernel.
    pub module_lines: Vec<String>,
    /// What it needs within.
    pub body_lines: Vec<String>,
}

impl Argument {
    fn plain(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn constant(value: i64) -> Self {
        Self { text: value.to_string(), value: Some(value), ..Self::default() }
    }

    fn register(name: &str, ty: &Type) -> Self {
        let body_lines = vec![format!(".reg {} %{name};", ty.register)];
        Self { text: format!("%{name}"), class: Some(ty.class), body_lines, ..Self::default() }
    }

    fn of_type(name: &str, ty: ScalarType) -> Self {
        Self::register(name, &Type::builtin(ty))
    }

    fn in_module(name: &str, line: String) -> Self {
        Self { module_lines: vec![line], ..Self::plain(name) }
    }

    fn in_body(name: &str, body_lines: Vec<String>) -> Self {
        Self { body_lines, ..Self::plain(name) }
    }
}

/// The first kind, unless that is a sampler: declaring one takes another texturing mode.
fn simplest(kinds: &[Kind]) -> &Kind {
    match kinds {
        [Kind::Opaque(ScalarType::Samplerref), other, ..] => other,
        _ => &kinds[0],
    }
}

impl Draft<'_> {
    /// Chooses the operands that the modifiers demand. `None` if the facts leave one without a type or a length.
    pub fn choose_operands(&mut self) -> Option<()> {
        self.arguments = Some(vec![None; self.form.operands.len()]);
        let mut is_there = true;
        for (index, operand) in self.form.operands.iter().enumerate() {
            is_there = match operand.presence {
                Presence::Required => true,
                Presence::Optional => operand.present.is_some() && self.applies(operand.present.as_ref()),
                Presence::WithPrevious => is_there,
            };
            if is_there {
                let argument = self.argument_for(operand)?;
                self.arguments.as_mut()?[index] = Some(argument);
            }
        }
        Some(())
    }

    fn argument_for(&self, operand: &Operand) -> Option<Argument> {
        if let Some(value) = operand.values.first() {
            return Some(Argument::constant(*value));
        }
        let name = operand.field.as_deref().unwrap_or_default();
        let declaration = operand.declarations.iter().find(|declaration| self.applies(declaration.when.as_ref()));
        match (operand.shape, declaration) {
            (Shape::Sink, _) => Some(Argument::plain("_")),
            (Shape::List, _) => Some(Argument::plain("()")),
            (_, Some(declaration)) => self.of_kind(name, simplest(&declaration.kinds)),
            (Shape::Address, None) => Some(Argument::of_type(name, ScalarType::B64)),
            (Shape::Braces, None) => self.vector(name, &Kind::Any, 1),
            (Shape::Value | Shape::Constant, None) => self.of_kind(name, &Kind::Any),
        }
    }

    fn of_kind(&self, name: &str, kind: &Kind) -> Option<Argument> {
        Some(match kind {
            Kind::Typed { ty, register: true, .. } => Argument::register(name, &self.type_of(ty)?),
            Kind::Typed { ty, .. } if self.type_of(ty)?.class == TypeClass::Float => {
                Argument { text: "1.0".into(), ..Argument::constant(1) }
            }
            Kind::Typed { .. } => Argument::constant(1),
            Kind::Integer(runs) => Argument::constant(runs.first().map_or(0, |run| run.first)),
            Kind::Vector(elements, None) => self.vector(name, &elements[0], 1)?,
            Kind::Vector(elements, Some(count)) => self.vector(name, &elements[0], self.number(count)?)?,
            Kind::Memory(access) if access.space == Space::TensorMemory => Argument::of_type(name, ScalarType::B32),
            Kind::Memory(_) => Argument::of_type(name, ScalarType::B64),
            Kind::Sink => Argument::plain("_"),
            Kind::Special => Argument::plain("%tid.x"),
            Kind::Symbol => Argument::in_module(name, format!(".global .b32 {name};")),
            Kind::Opaque(ty) => Argument::in_module(name, format!(".global {} {name};", ty.word())),
            Kind::Label => Argument::in_body(name, vec![format!("{name}:")]),
            Kind::Targets => {
                Argument::in_body(name, vec![format!("{name}: .branchtargets {name}_0;"), format!("{name}_0:")])
            }
            Kind::Callee if self.has_signature() => Argument::of_type(name, ScalarType::B64),
            Kind::Callee => Argument::in_module(name, format!(".func {name}() {{ }}")),
            Kind::Signature => Argument::in_body(name, vec![format!("{name}: .callprototype _ ();")]),
            Kind::Arguments | Kind::Results | Kind::Any => match self.type_in(&self.mnemonic()) {
                Some(ty) => Argument::register(name, &ty),
                None => Argument::of_type(name, ScalarType::B32),
            },
        })
    }

    fn vector(&self, name: &str, element: &Kind, length: i64) -> Option<Argument> {
        if !(1..=MAX_ELEMENTS).contains(&length) {
            return None;
        }
        let mut vector = self.of_kind(name, element)?;
        let mut elements = Vec::new();
        for index in 0..length {
            elements.push(if vector.class.is_some() { format!("{}{index}", vector.text) } else { vector.text.clone() });
        }
        if vector.class.is_some() {
            vector.body_lines[0] = vector.body_lines[0].replace(';', &format!("<{length}>;"));
        }
        let text = format!("{{{}}}", elements.join(", "));
        Some(Argument { text, class: None, value: None, length: Some(length), ..vector })
    }

    fn has_signature(&self) -> bool {
        let mut declarations = self.form.operands.iter().flat_map(|operand| &operand.declarations);
        declarations.any(|declaration| declaration.kinds.contains(&Kind::Signature))
    }

    /// The operands that are there, each with what is written for it.
    pub fn given_operands(&self) -> impl Iterator<Item = (&Operand, &Argument)> {
        let all = self.form.operands.iter().zip(self.arguments.iter().flatten());
        all.filter_map(|(operand, argument)| Some((operand, argument.as_ref()?)))
    }

    pub fn statement(&self) -> String {
        let decoration =
            |modifier: Option<u8>| modifier.and_then(|index| self.choice(index.into())).unwrap_or_default();
        // Each stands between two commas.
        let mut parts: Vec<String> = Vec::new();
        for (operand, argument) in self.given_operands() {
            let mut text = argument.text.clone();
            if operand.shape == Shape::Address {
                text = format!("[{text}]");
            }
            let text = format!("{}{text}{}", decoration(operand.minus), decoration(operand.selector));
            match (operand.place, parts.last_mut()) {
                (Place::TupleFirst, _) => parts.push(format!("[{text}]")),
                (Place::VectorFirst, _) => parts.push(format!("{{{text}}}")),
                (Place::TupleNext | Place::VectorNext, Some(open)) => {
                    open.insert_str(open.len() - 1, &format!(", {text}"))
                }
                (Place::AfterPipe, Some(first)) => *first += &format!("|{text}"),
                _ => parts.push(text),
            }
        }
        let gap = if parts.is_empty() { "" } else { " " };
        format!("{}{gap}{};", self.mnemonic(), parts.join(", "))
    }
}
