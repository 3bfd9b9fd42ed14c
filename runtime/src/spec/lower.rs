//! Makes tables from the notation's model, as the macro does in code.

use ptx_instr_notation::{Compiled, model, vocabulary};

use crate::ast::BinaryOp;
use crate::table::{
    Access, AccessKind, Choices, Declared, DeclaredRegister, DeclaredType, IndirectAccess, Kind, LoadedTable, Modifier,
    Presence, RegisterCount, Requirement, Rule, Shapes, Slot, Space, StatedEffect, Syntax, Term, TypeOf, Vocabulary,
    leak, leak_all,
};
use crate::vocabulary::{Architecture, FeatureSet, ScalarType, StateSpace, Version};

pub(super) fn table(blocks: &[Compiled]) -> LoadedTable {
    let vocabulary = leak(Vocabulary {
        types: leak_all(blocks.iter().flat_map(|block| &block.vocabulary.types).map(declared_type)),
        registers: leak_all(blocks.iter().flat_map(|block| &block.vocabulary.registers).map(declared_register)),
    });
    let mut forms = Vec::new();
    for instruction in blocks.iter().flat_map(|block| &block.instruction) {
        let sets: Vec<_> = instruction.sets.iter().map(|set| (set, choices(&set.members))).collect();
        forms.extend(instruction.forms.iter().map(|form| syntax(form, &sets, vocabulary)));
    }
    LoadedTable { forms, vocabulary }
}

fn text(text: &str) -> &'static str {
    String::from(text).leak()
}

fn declared_type(ty: &model::DeclaredType) -> DeclaredType {
    DeclaredType { word: text(&ty.word), bits: ty.bits, class: ty.class }
}

fn declared_register(register: &model::DeclaredRegister) -> DeclaredRegister {
    DeclaredRegister {
        name: text(&register.name),
        ty: scalar_type(register.ty),
        is_vector: register.is_vector,
        version: register.version.map(version),
        targets: leak_all(register.targets.iter().copied().map(target)),
    }
}

fn syntax(form: &model::Form, sets: &[(&model::Set, Choices)], vocabulary: &'static Vocabulary) -> &'static Syntax {
    let requirements = form.requirements.iter().map(|requirement| Requirement {
        when: condition(&requirement.when),
        version: requirement.version.map(version),
        targets: leak_all(requirement.targets.iter().copied().map(target)),
    });
    let rules = form.rules.iter().map(|rule| Rule {
        when: condition(&rule.when),
        then: term(&rule.then),
        message: rule.message.as_ref().map(|message| text(&printable(&message.value))),
    });
    leak(Syntax {
        name: text(&form.name),
        module: "",
        opcode: text(&form.opcode),
        line: text(&form.line),
        is_boxed: false,
        is_builtin: false,
        vocabulary,
        modifiers: leak_all(form.modifiers.iter().map(|it| modifier(it, sets))),
        operands: leak_all(form.operands.iter().map(slot)),
        requirements: leak_all(requirements),
        rules: leak_all(rules),
        uniform: form.uniform.clone().leak(),
        registers: leak_all(form.registers.iter().map(register_count)),
        effects: form.effects.as_ref().map(|effects| leak_all(effects.iter().map(stated_effect))),
        indirect_accesses: leak_all(form.indirect_accesses.iter().map(indirect_access)),
    })
}

/// A rule's message goes to a terminal.
fn printable(message: &str) -> String {
    message.chars().map(crate::diagnostic::printable).collect()
}

fn choices(members: &model::Members) -> Choices {
    match *members {
        model::Members::Listed(ref members) => Choices::Words(leak_all(members.iter().map(|it| text(&it.words))), ""),
        model::Members::Template(model::Template { prefix, digits, radix }) => Choices::Lanes { prefix, digits, radix },
    }
}

fn modifier(modifier: &model::Modifier, sets: &[(&model::Set, Choices)]) -> Modifier {
    let model::Modifier { presence, position, .. } = *modifier;
    match &modifier.kind {
        model::ModifierKind::Fixed(word) => Modifier::fixed(leak_all([text(word)]), position),
        model::ModifierKind::Flag { field, words } => {
            let choices = Choices::Words(leak_all([text(words)]), "");
            Modifier { field: text(field), rust_type: "bool", placeholder: "", choices, presence, position }
        }
        model::ModifierKind::Set { field, placeholder, set } => {
            let (set, choices) = sets[*set];
            let rust_type =
                if presence == Presence::Required { text(&set.name) } else { format!("Option<{}>", set.name).leak() };
            Modifier { field: text(field), rust_type, placeholder: text(placeholder), choices, presence, position }
        }
    }
}

fn slot(operand: &model::Operand) -> Slot {
    let declarations = operand.declarations.iter().map(|declaration| Declared {
        when: condition(&declaration.when),
        role: declaration.role,
        kinds: kinds(&declaration.kinds),
    });
    Slot {
        field: operand.field.as_deref().map_or("", text),
        name: text(&operand.name),
        place: operand.place,
        presence: operand.presence,
        shapes: match operand.shape {
            model::Shape::Value => Shapes::VALUE,
            model::Shape::Constant => Shapes::CONSTANT,
            model::Shape::Braces => Shapes::BRACES,
            model::Shape::Address => Shapes::ADDRESS,
            model::Shape::List => Shapes::LIST,
            model::Shape::Sink => Shapes::SINK,
        },
        values: operand.values.clone().leak(),
        selector: operand.selector,
        minus: operand.minus,
        present: condition(&operand.present),
        role: operand.role,
        declarations: leak_all(declarations),
    }
}

fn register_count(stated: &model::RegisterCount) -> RegisterCount {
    RegisterCount { when: condition(&stated.when), usage: stated.usage, count: term(&stated.count) }
}

fn stated_effect(stated: &model::StatedEffect) -> StatedEffect {
    StatedEffect { when: condition(&stated.when), effect: stated.effect }
}

fn indirect_access(stated: &model::IndirectAccess) -> IndirectAccess {
    IndirectAccess { when: condition(&stated.when), operand: stated.operand, access: access(&stated.access) }
}

fn kinds(all: &[model::Kind]) -> &'static [Kind] {
    leak_all(all.iter().map(|kind| match *kind {
        model::Kind::Typed { ref ty, wider, register, constant } => {
            Kind::Typed { ty: type_of(ty), wider, register, constant }
        }
        model::Kind::Integer(ref runs) => {
            Kind::Integer(leak_all(runs.iter().map(|run| (run.first, run.last, run.step))))
        }
        model::Kind::Vector(ref elements, ref count) => Kind::Vector(kinds(elements), condition(count)),
        model::Kind::Sink => Kind::Sink,
        model::Kind::Special => Kind::Special,
        model::Kind::Symbol => Kind::Symbol,
        model::Kind::Label => Kind::Label,
        model::Kind::Targets => Kind::Targets,
        model::Kind::Opaque(ty) => Kind::Opaque(scalar_type(ty)),
        model::Kind::Callee => Kind::Callee,
        model::Kind::Signature => Kind::Signature,
        model::Kind::Arguments => Kind::Arguments,
        model::Kind::Results => Kind::Results,
        model::Kind::Any => Kind::Any,
        model::Kind::Memory(ref memory) => Kind::Memory(access(memory)),
    }))
}

fn access(access: &model::Access) -> Access {
    Access {
        kind: access.kind.map(|kind| match kind {
            model::AccessKind::Load => AccessKind::Load,
            model::AccessKind::Store => AccessKind::Store,
            model::AccessKind::Atomic => AccessKind::Atomic,
            model::AccessKind::Update => AccessKind::Update,
        }),
        space: match access.space {
            model::Space::First => Space::First,
            model::Space::Fixed(space) => Space::Fixed(state_space(space)),
            model::Space::Modifier(index) => Space::Modifier(index),
            model::Space::Generic => Space::Generic,
            model::Space::TensorMemory => Space::TensorMemory,
            model::Space::Texture => Space::Texture,
            model::Space::Surface => Space::Surface,
            model::Space::Fabric => Space::Fabric,
        },
        within: access.within.map(state_space),
        bytes: condition(&access.bytes),
        width: access.width,
    }
}

fn type_of(ty: &model::TypeOf) -> TypeOf {
    match ty {
        model::TypeOf::Fixed(ty) => TypeOf::Fixed(scalar_type(*ty)),
        model::TypeOf::Declared(word) => TypeOf::Declared(text(word)),
        model::TypeOf::Modifier(index) => TypeOf::Modifier(*index),
        model::TypeOf::Wide(narrow) => TypeOf::Wide(leak(type_of(narrow))),
    }
}

fn condition(condition: &Option<model::Term>) -> Option<&'static Term> {
    condition.as_ref().map(term)
}

fn term(model: &model::Term) -> &'static Term {
    leak(match *model {
        model::Term::Number(number) => Term::Number(number),
        model::Term::Unknown => Term::Unknown,
        model::Term::Is(index, ref values) => Term::Is(index, values.clone().leak()),
        model::Term::Same(a, b) => Term::Same(a, b),
        model::Term::Count(index) => Term::Count(index),
        model::Term::Extent(letter) => Term::Extent(letter),
        model::Term::Bits(ref ty) => Term::Bits(type_of(ty)),
        model::Term::IsFloat(ref ty) => Term::IsFloat(type_of(ty)),
        model::Term::IsSigned(ref ty) => Term::IsSigned(type_of(ty)),
        model::Term::Given(index) => Term::Given(index),
        model::Term::HasShape(index, model::Written::Constant) => Term::HasShape(index, Shapes::CONSTANT),
        model::Term::HasShape(index, model::Written::InBraces) => Term::HasShape(index, Shapes::BRACES),
        model::Term::HasShape(index, model::Written::Sink) => Term::HasShape(index, Shapes::SINK),
        model::Term::IsRegister(index) => Term::IsRegister(index),
        model::Term::IsPredicate(index) => Term::IsPredicate(index),
        model::Term::Value(index) => Term::Value(index),
        model::Term::Length(index) => Term::Length(index),
        model::Term::Sinks(index) => Term::Sinks(index),
        model::Term::Version => Term::Version,
        model::Term::Target(needed) => Term::Target(target(needed)),
        model::Term::AddressSize => Term::AddressSize,
        model::Term::TexmodeIndependent => Term::TexmodeIndependent,
        model::Term::Not(ref inner) => Term::Not(term(inner)),
        model::Term::Binary(op, ref left, ref right) => Term::Binary(operator(op), term(left), term(right)),
    })
}

fn operator(op: model::BinaryOp) -> BinaryOp {
    match op {
        model::BinaryOp::Or => BinaryOp::Or,
        model::BinaryOp::And => BinaryOp::And,
        model::BinaryOp::Equal => BinaryOp::Equal,
        model::BinaryOp::NotEqual => BinaryOp::NotEqual,
        model::BinaryOp::Less => BinaryOp::Less,
        model::BinaryOp::LessOrEqual => BinaryOp::LessOrEqual,
        model::BinaryOp::Greater => BinaryOp::Greater,
        model::BinaryOp::GreaterOrEqual => BinaryOp::GreaterOrEqual,
        model::BinaryOp::Add => BinaryOp::Add,
        model::BinaryOp::Subtract => BinaryOp::Subtract,
        model::BinaryOp::Multiply => BinaryOp::Multiply,
        model::BinaryOp::Divide => BinaryOp::Divide,
        model::BinaryOp::Remainder => BinaryOp::Remainder,
    }
}

fn version(version: model::Version) -> Version {
    Version::new(version.major, version.minor)
}

fn target(target: model::Target) -> Architecture {
    let features = match target.features {
        model::FeatureSet::Baseline => FeatureSet::Baseline,
        model::FeatureSet::Family => FeatureSet::Family,
        model::FeatureSet::Specific => FeatureSet::Specific,
    };
    Architecture::new(target.number, features)
}

// Each pair of enums below is made from one list.

fn scalar_type(ty: vocabulary::ScalarType) -> ScalarType {
    ScalarType::ALL[ty as usize]
}

fn state_space(space: vocabulary::StateSpace) -> StateSpace {
    StateSpace::ALL[space as usize]
}
