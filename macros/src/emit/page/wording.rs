//! Conditions, numbers and kinds of operands in words.

use ptx_instr_notation::model::{
    Access, AccessKind, BinaryOp, Effect, IndirectAccess, Kind, ModifierKind, Role, Run, Space, Term, TypeOf, Written,
};

use super::{Page, code};

impl Page<'_> {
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
            Term::HasShape(index, Written::Constant) => format!("a constant as `{}`", self.operand(*index)),
            Term::HasShape(index, Written::InBraces) => format!("a vector as `{}`", self.operand(*index)),
            Term::HasShape(index, Written::Sink) => format!("`_` as `{}`", self.operand(*index)),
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
        let is_ambiguous = others.flat_map(|other| self.choices(other)).any(|choice| words.contains(&choice));
        let listed = words.into_iter().map(code).collect::<Vec<_>>().join(" or ");
        if is_ambiguous { format!("{listed} as `{}`", self.field(index)) } else { listed }
    }

    /// As it is written in a fact.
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
            Kind::Integer(runs) if runs.is_empty() => "an integer constant".into(),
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
            Kind::Opaque(ty) => format!("a `{}`", ty.word()),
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
            Space::Fixed(space) => format!("an address in `{}`", space.word()),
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
            None => "",
        };
        match &access.bytes {
            None | Some(Term::Unknown) => format!("{address}{action}"),
            Some(bytes) => format!("{address}{action} (`{}` bytes)", self.number(bytes)),
        }
    }

    fn ty(&self, ty: &TypeOf) -> String {
        match ty {
            TypeOf::Fixed(ty) => ty.word().into(),
            TypeOf::Declared(word) => word.clone(),
            TypeOf::Modifier(index) => self.modifier(*index).into(),
            TypeOf::Wide(half) => format!("wide({})", self.ty(half)),
        }
    }

    /// As the Syntax line has it.
    fn modifier(&self, index: u8) -> &str {
        match &self.form.modifiers[usize::from(index)].kind {
            ModifierKind::Fixed(words) | ModifierKind::Flag { words, .. } => words,
            ModifierKind::Set { placeholder, .. } => placeholder,
        }
    }

    fn field(&self, index: u8) -> &str {
        match &self.form.modifiers[usize::from(index)].kind {
            ModifierKind::Flag { field, .. } | ModifierKind::Set { field, .. } => field,
            ModifierKind::Fixed(word) => word,
        }
    }

    fn choices(&self, index: u8) -> Vec<&str> {
        self.instruction.choices(&self.form.modifiers[usize::from(index)])
    }

    fn operand(&self, index: u8) -> &str {
        let operand = &self.form.operands[usize::from(index)];
        operand.field.as_deref().unwrap_or(&operand.name)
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
