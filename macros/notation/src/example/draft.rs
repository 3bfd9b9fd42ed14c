//! Chooses the operands of an example, once its modifiers are chosen. Each register is named after its field.

use crate::table::{self, Header, Kind, Operands, Place, Presence, Shapes, Slot, Space, Syntax, Values};
use crate::vocabulary::ScalarType;

/// A longer vector is a mistake in the facts, and would fill the page.
const MAX_ELEMENTS: i64 = 256;

pub type Environment<'a> = table::Environment<'a, [Option<Argument>]>;

/// A made-up statement.
pub struct Draft {
    pub syntax: &'static Syntax,
    pub values: Values,
    /// For each operand of the form, what is written for it, if anything.
    arguments: Vec<Option<Argument>>,
    pub header: Header,
}

/// What is written for one operand.
#[derive(Clone, Default)]
pub struct Argument {
    text: String,
    /// Set for a register.
    ty: Option<ScalarType>,
    /// Set for a constant.
    value: Option<i64>,
    /// Set for a vector.
    length: Option<i64>,
    /// The declarations that it needs before the kernel.
    pub module_lines: Vec<String>,
    /// The declarations that it needs in the kernel's body.
    pub body_lines: Vec<String>,
}

impl Draft {
    /// A statement with the operands that these modifiers demand. `None` if the facts leave a vector without a length.
    pub fn new(syntax: &'static Syntax, values: Values, header: Header) -> Option<Self> {
        let mut draft = Self { syntax, values, arguments: vec![None; syntax.operands.len()], header };
        let mut is_written = true;
        for (index, slot) in syntax.operands.iter().enumerate() {
            is_written = match slot.presence {
                Presence::Required => true,
                Presence::Optional => slot.present.is_some_and(|term| draft.environment().holds(term) == Some(true)),
                Presence::WithPrevious => is_written,
            };
            if is_written {
                draft.arguments[index] = Some(draft.argument_for(slot)?);
            }
        }
        Some(draft)
    }

    pub fn environment(&self) -> Environment<'_> {
        Environment { syntax: self.syntax, values: &self.values, operands: Some(&self.arguments), header: self.header }
    }

    /// The operands that are written.
    pub fn given_operands(&self) -> impl Iterator<Item = (&'static Slot, &Argument)> {
        self.syntax.operands.iter().zip(&self.arguments).filter_map(|(slot, argument)| Some((slot, argument.as_ref()?)))
    }

    /// The statement's text, with its `;`.
    pub fn statement(&self) -> String {
        let spell = |modifier: Option<u8>| {
            modifier.map(usize::from).map(|at| self.syntax.modifiers[at].text(self.values[at])).unwrap_or_default()
        };
        // The texts between commas at the top level.
        let mut parts: Vec<String> = Vec::new();
        for (slot, argument) in self.given_operands() {
            let (open, close) = if slot.shapes == Shapes::ADDRESS { ("[", "]") } else { ("", "") };
            let text = format!("{}{open}{}{close}{}", spell(slot.minus), argument.text, spell(slot.selector));
            match (slot.place, parts.last_mut()) {
                (Place::TupleFirst, _) => parts.push(format!("[{text}]")),
                (Place::VectorFirst, _) => parts.push(format!("{{{text}}}")),
                (Place::TupleNext | Place::VectorNext, Some(group)) => {
                    group.insert_str(group.len() - 1, &format!(", {text}"))
                }
                (Place::AfterPipe, Some(first)) => *first += &format!("|{text}"),
                _ => parts.push(text),
            }
        }
        let gap = if parts.is_empty() { "" } else { " " };
        format!("{}{gap}{};", self.syntax.spell(&self.values), parts.join(", "))
    }

    fn argument_for(&self, slot: &'static Slot) -> Option<Argument> {
        if let Some(value) = slot.values.first() {
            return Some(Argument::constant(*value));
        }
        // Earlier declarations may apply too, but only under conditions that are unknown here.
        let kinds = self.environment().declarations(slot).last().map_or(&[][..], |declaration| declaration.kinds);
        match (slot.shapes, kinds) {
            (Shapes::SINK, _) => Some(Argument::plain("_")),
            (Shapes::LIST, _) => Some(Argument::plain("()")),
            // Declaring a sampler would take another texturing mode.
            (_, [Kind::Opaque(ScalarType::Samplerref), kind, ..] | [kind, ..]) => self.of_kind(slot.field, kind),
            (Shapes::ADDRESS, []) => Some(Argument::register(slot.field, ScalarType::B64)),
            (Shapes::BRACES, []) => self.vector(slot.field, &Kind::Any, 1),
            (_, []) => self.of_kind(slot.field, &Kind::Any),
        }
    }

    fn of_kind(&self, name: &str, kind: &Kind) -> Option<Argument> {
        let environment = self.environment();
        Some(match *kind {
            Kind::Typed { ty, register, .. } => match environment.type_of(ty).unwrap_or(ScalarType::B32) {
                ty if register => Argument::register(name, ty),
                ty if ty.is_float() => Argument { text: "1.0".into(), ..Argument::constant(1) },
                _ => Argument::constant(1),
            },
            Kind::Integer(runs) => Argument::constant(runs.first().map_or(0, |run| run.first)),
            Kind::Vector(elements, count) => {
                self.vector(name, &elements[0], count.and_then(|count| environment.number(count)).unwrap_or(1))?
            }
            Kind::Memory(access) if access.space == Space::TensorMemory => Argument::register(name, ScalarType::B32),
            Kind::Memory(_) => Argument::register(name, ScalarType::B64),
            Kind::Sink => Argument::plain("_"),
            Kind::Special => Argument::plain("%tid.x"),
            Kind::Symbol => Argument::in_module(name, format!(".global .b32 {name};")),
            Kind::Opaque(ty) => Argument::in_module(name, format!(".global {ty} {name};")),
            Kind::Label => Argument::in_body(name, vec![format!("{name}:")]),
            Kind::Targets => {
                Argument::in_body(name, vec![format!("{name}: .branchtargets {name}_0;"), format!("{name}_0:")])
            }
            Kind::Callee if self.is_indirect_call() => Argument::register(name, ScalarType::B64),
            Kind::Callee => Argument::in_module(name, format!(".func {name}() {{ }}")),
            Kind::Signature => Argument::in_body(name, vec![format!("{name}: .callprototype _ ();")]),
            Kind::Arguments | Kind::Results | Kind::Any => {
                Argument::register(name, environment.first_type().unwrap_or(ScalarType::B32))
            }
        })
    }

    fn vector(&self, name: &str, element: &Kind, length: i64) -> Option<Argument> {
        if !(1..=MAX_ELEMENTS).contains(&length) {
            return None;
        }
        let mut first = self.of_kind(name, element)?;
        let mut elements = vec![first.text.clone(); length as usize];
        if first.ty.is_some() {
            elements = (0..length).map(|index| format!("{}{index}", first.text)).collect();
            first.body_lines[0] = first.body_lines[0].replace(';', &format!("<{length}>;"));
        }
        Some(Argument {
            text: format!("{{{}}}", elements.join(", ")),
            ty: None,
            value: None,
            length: Some(length),
            ..first
        })
    }

    fn is_indirect_call(&self) -> bool {
        let mut declarations = self.syntax.operands.iter().flat_map(|slot| slot.declarations);
        declarations.any(|declaration| declaration.kinds.contains(&Kind::Signature))
    }
}

impl Argument {
    fn plain(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn constant(value: i64) -> Self {
        Self { text: value.to_string(), value: Some(value), ..Self::default() }
    }

    /// A register that holds `ty`. A format that no variable can have, such as `.bf16`, lives in untyped bits.
    fn register(name: &str, ty: ScalarType) -> Self {
        let declared =
            if ty.is_declarable() { ty.to_string() } else { format!(".b{}", ty.bits().next_power_of_two().max(8)) };
        Self { ty: Some(ty), ..Self::in_body(&format!("%{name}"), vec![format!(".reg {declared} %{name};")]) }
    }

    fn in_module(name: &str, line: String) -> Self {
        Self { module_lines: vec![line], ..Self::plain(name) }
    }

    fn in_body(name: &str, body_lines: Vec<String>) -> Self {
        Self { body_lines, ..Self::plain(name) }
    }
}

impl Operands for [Option<Argument>] {
    fn shape(&self, index: usize) -> Shapes {
        match &self[index] {
            None => Shapes::NONE,
            Some(Argument { value: Some(_), .. }) => Shapes::CONSTANT,
            Some(Argument { length: Some(_), .. }) => Shapes::VECTOR,
            Some(argument) if argument.text == "_" => Shapes::SINK,
            Some(_) => Shapes::NAME,
        }
    }

    fn value(&self, index: usize) -> Option<i64> {
        self[index].as_ref()?.value
    }

    fn length(&self, index: usize) -> Option<i64> {
        self[index].as_ref()?.length
    }

    fn sinks(&self, index: usize) -> i64 {
        (self.shape(index) == Shapes::SINK).into()
    }

    fn register(&self, index: usize) -> Option<Option<ScalarType>> {
        Some(self[index].as_ref().and_then(|argument| argument.ty))
    }
}
