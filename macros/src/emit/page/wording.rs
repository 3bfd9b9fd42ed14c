//! Describes conditions, numbers and kinds of operands in English, for the tables on a form's rustdoc page.

use ptx_instr_notation::table::{
    Access, AccessKind, BinaryOp, Effect, IndirectAccess, Kind, Role, Run, Shapes, Space, Term, TypeOf,
};

use super::{Page, code};

impl Page {
    pub(super) fn when(&self, condition: Option<&Term>) -> String {
        condition.map_or("always".into(), |term| self.condition(term))
    }

    pub(super) fn condition(&self, term: &Term) -> String {
        match term {
            Term::Number(0) => "what this form cannot have".into(),
            Term::Number(_) => "always".into(),
            Term::Is(index, values) => self.is_among(*index, values),
            Term::Same(left, right) => format!("`{}` equal to `{}`", self.modifier(*left), self.modifier(*right)),
            Term::IsFloat(ty) => format!("a floating-point `{}`", self.ty(ty)),
            Term::IsSigned(ty) => format!("a signed `{}`", self.ty(ty)),
            Term::Given(index) => code(self.operand(*index)),
            Term::HasShape(index, Shapes::CONSTANT) => format!("a constant as `{}`", self.operand(*index)),
            Term::HasShape(index, Shapes::BRACES) => format!("a vector as `{}`", self.operand(*index)),
            Term::HasShape(index, Shapes::SINK) => format!("`_` as `{}`", self.operand(*index)),
            Term::IsRegister(index) => format!("a register as `{}`", self.operand(*index)),
            Term::IsPredicate(index) => format!("a predicate as `{}`", self.operand(*index)),
            Term::Target(target) => format!("a target that meets `{target}`"),
            Term::Not(inner) => format!("not {}", self.part_of(None, inner)),
            Term::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                let word = if *op == BinaryOp::And { "and" } else { "or" };
                format!("{} {word} {}", self.part_of(Some(*op), left), self.part_of(Some(*op), right))
            }
            _ => code(&self.number(term)),
        }
    }

    /// A condition within another, in parentheses unless it has the same operator or none.
    fn part_of(&self, outer: Option<BinaryOp>, term: &Term) -> String {
        let own = match term {
            Term::Binary(op @ (BinaryOp::And | BinaryOp::Or), ..) => Some(*op),
            Term::Is(index, values) if values.len() > 1 && !self.is_whole_set(*index, values) => Some(BinaryOp::Or),
            _ => None,
        };
        let text = self.condition(term);
        if own.is_none() || own == outer { text } else { format!("({text})") }
    }

    fn is_whole_set(&self, index: u8, values: &[u16]) -> bool {
        values.len() > 1 && values.len() == self.choices(index).len()
    }

    fn is_among(&self, index: u8, values: &[u16]) -> String {
        let name = self.modifier(index);
        if self.is_whole_set(index, values) {
            return code(name);
        }
        let choices = self.choices(index);
        let mut words = Vec::new();
        for value in values {
            let Some(choice) = usize::from(*value).checked_sub(1).and_then(|position| choices.get(position)) else {
                return format!("no `{name}`");
            };
            words.push(*choice);
        }
        let others = (0..).take(self.form.modifiers.len()).filter(|other| *other != index);
        let is_ambiguous = others.flat_map(|other| self.choices(other)).any(|choice| words.contains(choice));
        let listed = words.into_iter().map(code).collect::<Vec<_>>().join(" or ");
        if is_ambiguous { format!("{listed} as `{}`", self.field(index)) } else { listed }
    }

    /// A number as it is written in a fact.
    fn number(&self, term: &Term) -> String {
        match term {
            Term::Number(number) => number.to_string(),
            Term::Count(index) => self.modifier(*index).into(),
            Term::Extent(letter) => letter.to_string(),
            Term::Bits(ty) => format!("bits({})", self.ty(ty)),
            Term::Value(index) => self.operand(*index).into(),
            Term::Length(index) => format!("len({})", self.operand(*index)),
            Term::Sinks(index) => format!("sinks({})", self.operand(*index)),
            Term::Version => "version".into(),
            Term::AddressSize => "address_size".into(),
            Term::TexmodeIndependent => "texmode_independent".into(),
            Term::Unknown => "?".into(),
            Term::Binary(op, left, right) => self.operation(*op, left, right),
            _ => format!("({})", self.condition(term).replace('`', "")),
        }
    }

    fn operation(&self, op: BinaryOp, left: &Term, right: &Term) -> String {
        let right = match (left, right) {
            (Term::Version, Term::Number(number)) => format!("{}.{}", number / 100, number % 100),
            _ => self.factor(right, op.precedence() + 1),
        };
        format!("{} {} {right}", self.factor(left, op.precedence()), op.spelling())
    }

    /// A number, in parentheses if its operator binds less than `least`.
    fn factor(&self, term: &Term, least: u8) -> String {
        match term {
            Term::Binary(op, ..) if op.precedence() < least => format!("({})", self.number(term)),
            _ => self.number(term),
        }
    }

    pub(super) fn kinds(&self, kinds: &[Kind], role: Role) -> String {
        let runs = kinds.chunk_by(|left, right| match (left, right) {
            (Kind::Vector(left, Some(_)), Kind::Vector(right, Some(_))) => left == right,
            _ => false,
        });
        runs.map(|alike| self.kind(alike, role)).collect::<Vec<_>>().join(", or ")
    }

    /// The lengths of vectors that differ in nothing else.
    fn lengths(&self, vectors: &[Kind]) -> String {
        let mut lengths = Vec::new();
        for vector in vectors {
            if let Kind::Vector(_, Some(count)) = vector {
                lengths.push(code(&self.number(count)));
            }
        }
        lengths.join(" or ")
    }

    /// One kind, or several vectors of the same elements.
    fn kind(&self, alike: &[Kind], role: Role) -> String {
        match &alike[0] {
            Kind::Typed { ty, register: false, .. } => format!("a `{}` constant", self.ty(ty)),
            Kind::Typed { ty, wider, constant, .. } => {
                let wider = if *wider { " or wider" } else { "" };
                let constant = if *constant && role == Role::Read { " or constant" } else { "" };
                format!("a `{}`{wider} register{constant}", self.ty(ty))
            }
            Kind::Integer([]) => "an integer constant".into(),
            Kind::Integer(runs) => runs.iter().map(run).collect::<Vec<_>>().join(", "),
            Kind::Vector(elements, None) => format!("a vector (each {})", self.kinds(elements, role)),
            Kind::Vector(elements, Some(_)) => {
                format!("a vector of {} (each {})", self.lengths(alike), self.kinds(elements, role))
            }
            Kind::Sink => "`_`".into(),
            Kind::Special => "a special register".into(),
            Kind::Symbol => "the address of a variable or function".into(),
            Kind::Label => "a label".into(),
            Kind::Targets => "a `.branchtargets` list".into(),
            Kind::Opaque(ty) => format!("a `{ty}`"),
            Kind::Callee => "a function or a register".into(),
            Kind::Signature => "a `.callprototype`, a `.calltargets` list or a table of functions".into(),
            Kind::Arguments => "the arguments".into(),
            Kind::Results => "the results".into(),
            Kind::Any => "anything".into(),
            Kind::Memory(access) => self.access(access),
        }
    }

    pub(super) fn indirect_access(&self, stated: &IndirectAccess) -> String {
        format!("finds through `{}` {}", self.operand(stated.operand), self.access(&stated.access))
    }

    fn access(&self, access: &Access) -> String {
        let address = match access.space {
            Space::First => "an address".into(),
            Space::Fixed(space) => format!("an address in `{space}`"),
            Space::Modifier(index) => format!("an address in `{}`", self.modifier(index)),
            Space::Generic => "a generic address".into(),
            Space::TensorMemory => "an address in tensor memory".into(),
            Space::Texture => "a place in a texture".into(),
            Space::Surface => "a place in a surface".into(),
            Space::Fabric => "a place at a fabric endpoint".into(),
        };
        let action = match access.kind {
            Some(AccessKind::Load) => " to load from",
            Some(AccessKind::Store) => " to store to",
            Some(AccessKind::Atomic) => " to update atomically",
            Some(AccessKind::Update) => " to update",
            _ => "",
        };
        match access.bytes {
            None | Some(Term::Unknown) => format!("{address}{action}"),
            Some(bytes) => format!("{address}{action} (`{}` bytes)", self.number(bytes)),
        }
    }

    fn ty(&self, ty: &TypeOf) -> String {
        match ty {
            TypeOf::Fixed(ty) => ty.to_string(),
            TypeOf::Modifier(index) => self.modifier(*index).into(),
            TypeOf::Wide(half) => format!("wide({})", self.ty(half)),
        }
    }

    /// A modifier as the Syntax line has it: the name of its set, or else its words.
    fn modifier(&self, index: u8) -> &str {
        let modifier = &self.form.modifiers[usize::from(index)];
        if modifier.placeholder.is_empty() { modifier.word(1) } else { modifier.placeholder }
    }

    fn field(&self, index: u8) -> &str {
        let modifier = &self.form.modifiers[usize::from(index)];
        if modifier.field.is_empty() { modifier.word(1) } else { modifier.field }
    }

    fn choices(&self, index: u8) -> &[&str] {
        self.form.modifiers[usize::from(index)].words()
    }

    fn operand(&self, index: u8) -> &str {
        let operand = &self.form.operands[usize::from(index)];
        if operand.field.is_empty() { operand.name } else { operand.field }
    }
}

pub fn effect(effect: Effect) -> &'static str {
    match effect {
        Effect::Branch => "branches to a label",
        Effect::IndexedBranch => "branches to a label of a list",
        Effect::Call => "calls a function",
        Effect::Return => "returns",
        Effect::Exit => "ends the thread",
        Effect::Trap => "aborts the kernel",
        Effect::SideEffect => "has a side effect",
        Effect::Synchronizes => "synchronizes",
        Effect::Convergent => "must stay converged",
        Effect::ReadsCarry => "reads the carry flag",
        Effect::WritesCarry => "writes the carry flag",
        Effect::Asynchronous => "is asynchronous",
        Effect::AwaitsRegisters => "waits for the registers of asynchronous instructions",
        Effect::Volatile => "is volatile",
        Effect::Allocates => "takes stack space",
    }
}

/// What an operand without a declaration can be.
pub fn values(values: &[i64]) -> String {
    if values.is_empty() {
        return "not stated".into();
    }
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn run(&Run { first, last, step }: &Run) -> String {
    match step {
        _ if first == last => first.to_string(),
        1 => format!("{first} to {last}"),
        _ => format!("{first} to {last} in steps of {step}"),
    }
}
