//! Statements generated from the macro's tables. Their operands are the host module's registers and variables.

use fastrand::Rng;
use ptx_instr::view::{Form, Role};
use ptx_instr::{ScalarType, StateSpace};
use ptx_instr_runtime::__private::{
    Environment, Kind, MAX_MODIFIERS, Place, Presence, Run, Shapes, Slot, Space, Syntax, Values, syntax_of,
};

/// The numbers of the registers that stand alone.
const SCALARS: std::ops::Range<u8> = 1..8;

/// A statement in pieces, so that one can be varied.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The opcode, and then each modifier with its dot.
    pub words: Vec<String>,
    /// Each operand, with the punctuation before it and after it.
    pub operands: Vec<[String; 3]>,
}

impl Sample {
    /// The statement alone.
    pub fn statement(&self) -> String {
        let operands: String = self.operands.iter().map(|parts| parts.concat()).collect();
        format!("{}{};", self.words.concat(), operands.strip_prefix(',').unwrap_or(&operands))
    }

    /// The statement on one line, after what it needs and the host module lacks.
    pub fn line(&self) -> String {
        const EXTRAS: [(&str, &str); 3] = [
            ("%q", ".reg .b128 %q<160>; "),
            ("%hh", ".reg .f16x2 %hh<160>; "),
            ("ways", "ways: .branchtargets L0, L1; "),
        ];
        let statement = self.statement();
        let extras: String =
            EXTRAS.iter().filter(|(name, _)| statement.contains(name)).map(|(_, text)| *text).collect();
        if extras.is_empty() { statement } else { format!("{{ {extras}{statement} }}") }
    }
}

/// Makes statements of one form.
pub struct Sampler<'r> {
    /// The form's table.
    pub syntax: &'static Syntax,
    rng: &'r mut Rng,
    /// The number of the next register in a vector. Some instructions refuse a register in two of their results.
    elements: i64,
}

impl<'r> Sampler<'r> {
    /// Draws from `rng`.
    pub fn new(form: Form, rng: &'r mut Rng) -> Self {
        Self { syntax: syntax_of(form), rng, elements: 0 }
    }

    /// Any modifiers that the Syntax line allows. `forced` sets one, by index and value.
    pub fn any_values(&mut self, forced: Option<(usize, u16)>) -> Values {
        let (mut values, modifiers) = ([0; MAX_MODIFIERS], self.syntax.modifiers);
        let share_of_optionals = self.rng.f32();
        for (index, modifier) in modifiers.iter().enumerate() {
            let run = index
                ..index
                    + 1
                    + modifiers[index + 1..].iter().take_while(|it| it.presence == Presence::WithPrevious).count();
            let is_there = match (modifier.presence, forced) {
                (Presence::Required, _) => true,
                (Presence::WithPrevious, _) => values[index - 1] != 0,
                (_, Some((at, value))) if run.contains(&at) => value != 0,
                _ => self.rng.f32() < share_of_optionals,
            };
            let chosen = forced.filter(|(at, _)| *at == index).map(|(_, value)| value);
            values[index] = if is_there { chosen.unwrap_or_else(|| self.rng.u16(1..=modifier.count())) } else { 0 };
        }
        values
    }

    /// Modifiers that also keep the form's rules, if a few tries find some.
    pub fn lawful_values(&mut self) -> Values {
        let syntax = self.syntax;
        let is_lawful = |values: &Values| Environment::new(syntax, values).broken_rules().next().is_none();
        (0..200).map(|_| self.any_values(None)).find(is_lawful).unwrap_or_else(|| self.any_values(None))
    }

    /// A statement with these modifiers. `optionals` says whether free optional operands are there; `None` tosses a
    /// coin.
    pub fn sample(&mut self, values: &Values, optionals: Option<bool>) -> Sample {
        self.elements = SCALARS.end.into();
        let environment = Environment::new(self.syntax, values);
        let spell = |index: usize| {
            let mut text = String::new();
            self.syntax.modifiers[index].write(values[index], &mut text);
            text
        };
        let mnemonic: String = (0..self.syntax.mnemonic().len()).map(spell).collect();
        let words = mnemonic.replace('.', " .").split(' ').map(String::from).collect();
        let decorations: Vec<_> = self
            .syntax
            .operands
            .iter()
            .map(|it| [it.minus, it.selector].map(|at| at.map(usize::from).map(spell)))
            .collect();
        let (mut operands, mut is_there) = (Vec::<[String; 3]>::new(), true);
        for (slot, [minus, selector]) in self.syntax.operands.iter().zip(decorations) {
            is_there = match slot.presence {
                Presence::Required => true,
                Presence::WithPrevious => is_there,
                Presence::Optional => {
                    slot.present.and_then(|it| environment.holds(it)).or(optionals).unwrap_or_else(|| self.rng.bool())
                }
            };
            if !is_there {
                continue;
            }
            let [minus, selector] = [minus, selector].map(Option::unwrap_or_default);
            let operand = self.operand(&environment, slot, !(minus.is_empty() && selector.is_empty()));
            let (before, after) = match (slot.place, operands.last_mut()) {
                (Place::TupleFirst, _) => (", [", "]".into()),
                (Place::VectorFirst, _) => (", {", "}".into()),
                (Place::TupleNext | Place::VectorNext, Some([.., closer])) => (", ", std::mem::take(closer)),
                (Place::AfterPipe, _) => ("|", String::new()),
                _ => (", ", String::new()),
            };
            operands.push([before.into(), format!("{minus}{operand}{selector}"), after]);
        }
        Sample { words, operands }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn operand(&mut self, environment: &Environment<'_>, slot: &'static Slot, needs_name: bool) -> String {
        let declarations: Vec<_> = environment.declarations(slot).collect();
        let declared = (!declarations.is_empty()).then(|| self.pick(&declarations));
        let usual =
            |rng: &mut Rng, kinds: &[Kind]| if rng.u8(..4) > 0 || needs_name { 0 } else { rng.usize(..kinds.len()) };
        match (slot.shapes, declared) {
            _ if !slot.values.is_empty() => self.pick(slot.values).to_string(),
            (Shapes::SINK, _) => "_".into(),
            (Shapes::LIST, Some(declared)) if matches!(declared.kinds, [Kind::Results]) => "(%r1)".into(),
            (Shapes::LIST, _) => "(%r2, 5)".into(),
            (shapes, Some(declared)) => {
                let kind = &declared.kinds[usual(self.rng, declared.kinds)];
                let text = self.of_kind(environment, kind, declared.role == Role::Read && !needs_name);
                if shapes == Shapes::ADDRESS { format!("[{text}]") } else { text }
            }
            (Shapes::ADDRESS, None) => "[%rd1]".into(),
            (Shapes::BRACES, None) => "{%r1, %r2}".into(),
            _ => "%r1".into(),
        }
    }

    fn of_kind(&mut self, environment: &Environment<'_>, kind: &Kind, may_be_constant: bool) -> String {
        match *kind {
            Kind::Typed { ty, register, constant, .. } => {
                let ty = environment.type_of(ty).unwrap_or(ScalarType::B32);
                let is_constant = !register || (constant && may_be_constant && self.rng.u8(..6) == 0);
                if is_constant { if ty.is_float() { "0.5" } else { "1" }.into() } else { self.register(ty) }
            }
            Kind::Integer([]) => self.pick(&[0, 1, 16]).to_string(),
            Kind::Integer(runs) => {
                let Run { first, last, step } = self.pick(runs);
                let between = first + self.rng.i64(0..=(last - first) / step) * step;
                self.pick(&[first, last, between]).to_string()
            }
            Kind::Vector(elements, count) => {
                let count = count.and_then(|count| environment.number(count)).unwrap_or_else(|| self.pick(&[1, 2, 4]));
                let first = self.of_kind(environment, &elements[0], false);
                let stem = first.trim_end_matches(|digit: char| digit.is_ascii_digit());
                let in_host = [
                    ("%r", 160),
                    ("%f", 160),
                    ("%q", 160),
                    ("%fd", 24),
                    ("%rd", 16),
                    ("%rs", 16),
                    ("%h", 16),
                    ("%rb", 8),
                ];
                let declared = in_host.iter().find(|(name, _)| *name == stem).map(|(_, count)| count);
                let element =
                    |index: i64| declared.map_or(first.clone(), |declared| format!("{stem}{}", index % declared));
                let start = self.elements;
                self.elements += count.max(1);
                format!("{{{}}}", (start..self.elements).map(element).collect::<Vec<_>>().join(", "))
            }
            Kind::Memory(ref access) => match environment.space_of(access.space).map(StateSpace::unqualified) {
                _ if access.space == Space::TensorMemory => "%r3",
                Some(StateSpace::Global) => self.pick(&["%rd1", "%rd1+128", "gbuf"]),
                Some(StateSpace::Shared) => self.pick(&["%r3", "%rd1", "sbuf+128"]),
                Some(StateSpace::Local) => self.pick(&["%rd1", "lbuf"]),
                Some(StateSpace::Const) => self.pick(&["%rd1", "cbuf"]),
                Some(StateSpace::Param) => "kbuf",
                _ => "%rd1",
            }
            .into(),
            Kind::Symbol => match environment.space_of(Space::First).map(StateSpace::unqualified) {
                Some(StateSpace::Global) => "gbuf",
                Some(StateSpace::Local) => "lbuf",
                Some(StateSpace::Const) => "cbuf",
                Some(StateSpace::Param) => "kbuf",
                _ => "sbuf",
            }
            .into(),
            Kind::Sink => "_".into(),
            Kind::Special => self.pick(&["%tid.x", "%laneid", "%clock64"]).into(),
            Kind::Label => "L1".into(),
            Kind::Targets => "ways".into(),
            Kind::Opaque(ScalarType::Texref) => "tex0".into(),
            Kind::Opaque(ScalarType::Surfref) => "surf0".into(),
            Kind::Opaque(_) => "%rd2".into(),
            Kind::Callee => self.pick(&["fn0", "fn2", "%rd1"]).into(),
            Kind::Signature => self.pick(&["proto0", "proto2", "list2", "ftab"]).into(),
            Kind::Arguments | Kind::Results | Kind::Any => "%r1".into(),
        }
    }

    fn register(&mut self, ty: ScalarType) -> String {
        let stem = match (ty, ty.bytes()) {
            (ScalarType::Pred, _) => "%p",
            (ScalarType::F16, _) => "%h",
            (ScalarType::F32, _) => "%f",
            (ScalarType::F64, _) => "%fd",
            (_, 1) => "%rb",
            (_, 2) => "%rs",
            (_, 8) => "%rd",
            (_, 16) => "%q",
            _ => "%r",
        };
        format!("{stem}{}", self.rng.u8(SCALARS))
    }
}
