//! Lowers an operand of a form to its [`Slot`], with the `operands(..)` and `present(..)` facts about it.

use super::facts::Applies;
use super::roles::conventional_role;
use super::{Lowering, narrow};
use crate::read::{self, Bytes, Reference, SpaceName};
use crate::resolve;
use crate::table::{
    Access, AddressWidth, Declaration, Kind, Presence, Shapes, Slot, Space, Term, leak, leak_all, leak_str,
};
use crate::vocabulary::{StateSpace, conventions};

impl Lowering<'_> {
    pub fn operand(&mut self, index: usize) -> Slot {
        let operand = &self.form.operands[index];
        let source = operand.source;
        Slot {
            name: leak_str(&source.name),
            field: operand.field.as_deref().map_or("", leak_str),
            shapes: shapes(operand),
            place: source.place,
            presence: source.presence,
            values: operand.values.clone().leak(),
            selector: operand.selector.map(narrow),
            minus: operand.minus.map(narrow),
            present: self.present(operand).map(leak),
            role: conventional_role(self.form, index),
            declarations: self.declarations(&source.name).leak(),
        }
    }

    /// When an optional operand is there: by the first `present` fact, or else by convention.
    fn present(&mut self, operand: &resolve::Operand<'_>) -> Option<Term> {
        let mut first = None;
        for fact in self.form.attributes.iter().flat_map(|attributes| &attributes.present) {
            if fact.operand.text == operand.source.name {
                self.note_found(&fact.operand);
                let term = self.condition(&fact.when);
                first.get_or_insert(term);
            }
        }
        if operand.source.presence != Presence::Optional {
            return None;
        }
        first.or_else(|| self.tied_modifier(operand))
    }

    fn tied_modifier(&self, operand: &resolve::Operand<'_>) -> Option<Term> {
        let field = operand.field.as_deref()?;
        let (_, part) = conventions::TIED_OPERANDS.into_iter().find(|(tied, _)| *tied == field)?;
        let term = self.has_any_choice(|choice| choice.contains(part));
        if term.truth() == Some(false) { None } else { Some(term) }
    }

    /// The declarations of an operand, up to the first that always applies.
    fn declarations(&mut self, operand: &str) -> Vec<Declaration> {
        let mut lowered: Vec<Declaration> = Vec::new();
        for declaration in self.form.attributes.iter().flat_map(|attributes| &attributes.declarations) {
            let names: Vec<_> = declaration.names.iter().filter(|name| name.text == operand).collect();
            if names.is_empty() {
                continue;
            }
            for name in names {
                self.note_found(name);
            }
            let applies = self.applies(declaration.when.as_ref());
            let kinds = self.kinds(&declaration.kinds);
            let is_settled = lowered.last().is_some_and(|last| last.when.is_none());
            if let Applies::When(when) = applies
                && let Some(kinds) = kinds
                && !is_settled
            {
                lowered.push(Declaration { when, role: declaration.role, kinds });
            }
        }
        lowered
    }

    /// `None` if a kind names a set that the form lacks. The declaration is then skipped for this form.
    fn kinds(&mut self, kinds: &[read::Kind]) -> Option<&'static [Kind]> {
        let lowered: Vec<_> = kinds.iter().filter_map(|kind| self.kind(kind)).collect();
        if lowered.len() == kinds.len() { Some(leak_all(lowered)) } else { None }
    }

    fn kind(&mut self, kind: &read::Kind) -> Option<Kind> {
        match *kind {
            read::Kind::Settled(kind) => Some(kind),
            read::Kind::Typed { ref ty, wider, register, constant } => {
                Some(Kind::Typed { ty: self.type_of(ty)?, wider, register, constant })
            }
            read::Kind::Vector(ref elements, ref count) => {
                let count = count.as_ref().map(|count| leak(self.number(count)));
                Some(Kind::Vector(self.kinds(elements)?, count))
            }
            read::Kind::Memory(ref access) => Some(Kind::Memory(self.access(access)?)),
        }
    }

    pub fn access(&mut self, access: &read::Access) -> Option<Access> {
        let within = access.within.as_ref().and_then(|name| self.state_space(name));
        let bytes = match &access.bytes {
            Bytes::Implied => None,
            Bytes::Unknown => Some(&Term::Unknown),
            Bytes::Given(number) => Some(leak(self.number(number))),
        };
        let space = match &access.space {
            SpaceName::Settled(space) => *space,
            SpaceName::Word(name) => match self.find_set(name) {
                Some(index) => Space::Modifier(index),
                None => Space::Fixed(self.state_space(name)?),
            },
        };
        Some(Access { kind: access.kind, space, within, bytes, width: self.address_width(access) })
    }

    /// The stated width. The default is `wide` for a bare access in a form with further operands, as in `atom`.
    fn address_width(&self, access: &read::Access) -> AddressWidth {
        if let Some(width) = access.width {
            return width;
        }
        let is_like_ld = access.kind.is_some()
            && matches!(access.space, SpaceName::Settled(Space::First))
            && access.within.is_none()
            && matches!(access.bytes, Bytes::Implied)
            && self.form.operands.len() > 1;
        if is_like_ld { AddressWidth::WideIfGlobal } else { AddressWidth::Any }
    }

    fn state_space(&mut self, name: &Reference) -> Option<StateSpace> {
        let space = StateSpace::from_word(&name.text)?;
        self.note_found(name);
        Some(space)
    }
}

fn shapes(operand: &resolve::Operand<'_>) -> Shapes {
    match operand.source.shape {
        read::Shape::Value if operand.values.is_empty() => Shapes::VALUE,
        read::Shape::Value | read::Shape::Number(_) => Shapes::CONSTANT,
        read::Shape::Braces => Shapes::BRACES,
        read::Shape::Address => Shapes::ADDRESS,
        read::Shape::List => Shapes::LIST,
        read::Shape::Sink => Shapes::SINK,
    }
}
