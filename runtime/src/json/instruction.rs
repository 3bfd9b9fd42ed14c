//! Serde for an instruction of any form, which is stored as the form's name and its fields. The `Serialize` and
//! `Deserialize` that `ptx_instr!` generates call this. `docs/json.md` has the format.

use std::borrow::Cow;

use serde::de::Error;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::former_forms::FormerForm;
use super::stored::{Modifier, Stored};
use crate::diagnostic::quoted;
use crate::parse::from_str_with_spec;
use crate::table::{
    Argument, Binding, Catalog, Content, Fields, Forms, InstructionSet, OperandRef, Parts, Place, Presence, Shapes,
    Syntax, same, split_words,
};
use crate::text::{Span, SpecId};

#[derive(Serialize)]
#[serde(untagged)]
enum ModifierValue {
    Flag(bool),
    Words(Cow<'static, str>),
}

/// Serializes the pairs that a closure yields as a map.
struct Entries<F>(F);

impl<F: Fn() -> E, E: Iterator<Item = (&'static str, V)>, V: Serialize> Serialize for Entries<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0())
    }
}

impl Serialize for OperandRef<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(operand) => operand.serialize(to),
            Self::Address(address) => to.collect_map([("address", address)]),
            Self::List(list) => to.collect_map([("list", list)]),
        }
    }
}

/// `Serialize` for a form's struct or an enum of forms.
pub fn serialize_op<I: Forms, S: Serializer>(op: &I, to: S) -> Result<S::Ok, S::Error> {
    serialize_fields(op.fields(), Catalog::of::<I>(SpecId::default()), to)
}

fn serialize_fields<S: Serializer>(fields: Fields<'_>, set: Catalog, to: S) -> Result<S::Ok, S::Error> {
    // Reading the fields back needs a self-describing format. For bincode and the like, the instruction is stored as
    // its text.
    if !to.is_human_readable() {
        let mut text = String::new();
        fields.write(&mut text);
        return to.serialize_str(&text);
    }
    let (syntax, values) = (fields.syntax(), fields.values());
    let modifiers = || {
        let written =
            syntax.modifiers.iter().zip(values).filter(|(modifier, value)| !modifier.field.is_empty() && *value != 0);
        written.map(|(it, value)| {
            let words = || if it.words().is_empty() { it.text(value).into() } else { it.word(value).into() };
            (it.field, if it.is_flag() { ModifierValue::Flag(true) } else { ModifierValue::Words(words()) })
        })
    };
    let operands =
        || syntax.operands.iter().enumerate().filter_map(|(index, slot)| Some((slot.field, fields.operand(index)?)));
    let has_mnemonic = may_share_name(fields, set);
    let mut map = to.serialize_map(Some(4 + usize::from(has_mnemonic)))?;
    map.serialize_entry("opcode", fields.opcode())?;
    map.serialize_entry("form", syntax.name)?;
    if has_mnemonic {
        map.serialize_entry("mnemonic", &syntax.spell(&values))?;
    }
    map.serialize_entry("modifiers", &Entries(modifiers))?;
    map.serialize_entry("operands", &Entries(operands))?;
    map.end()
}

/// Whether another form may have the same name as this pasted one. The two could differ only in fixed words, which are
/// not stored.
fn may_share_name(fields: Fields<'_>, set: Catalog) -> bool {
    let own = fields.syntax();
    if own.is_builtin {
        return false;
    }
    let mut is_shared = fields.spec().is_some();
    set.for_each(split_words(fields.opcode()).next(), &mut |other, _| {
        is_shared |= other.name == own.name && !std::ptr::eq(other, own);
    });
    is_shared
}

/// `Deserialize` for a form's struct or an enum of forms.
pub fn deserialize_op<'de, I: InstructionSet, D: Deserializer<'de>>(from: D) -> Result<I, D::Error> {
    let spec = super::catalog::spec();
    if !from.is_human_readable() {
        let text = String::deserialize(from)?;
        let mut op: I = from_str_with_spec(&text, spec).map_err(|error| D::Error::custom(error.first().message()))?;
        *op.fields_mut().span_mut() = Span::default();
        return Ok(op);
    }
    let mut stored = super::with_catalog(Catalog::of::<I>(spec), || Stored::deserialize(from))?;
    let mut outcome = stored.build(spec);
    // A pasted form may have a name that a built-in one once had, so the name is first tried as it stands.
    if outcome.is_err()
        && let Some(former) = FormerForm::named(&stored.form)
    {
        stored.migrate(former);
        outcome = stored.build(spec);
    }
    outcome.map_err(D::Error::custom)
}

impl Stored {
    fn build<I: InstructionSet>(&self, spec: SpecId) -> Result<I, String> {
        let opcode = self.opcode.as_deref().and_then(|opcode| opcode.split('.').next());
        let mut failure = None;
        // Forms can share a name; then the fields and the mnemonic decide.
        for (syntax, path) in super::catalog::forms_named::<I>(&self.form, opcode, spec).iter() {
            match self.bind(syntax) {
                Ok((binding, mut arguments)) => {
                    let span = Span::default();
                    return Ok(I::build(&mut Parts { spec, path, binding: &binding, arguments: &mut arguments, span }));
                }
                Err(reason) => failure = Some(format!("`{}` {reason}", syntax.name)),
            }
        }
        Err(failure.unwrap_or_else(|| format!("unknown form {} for this opcode", quoted(&self.form))))
    }

    fn migrate(&mut self, former: &FormerForm) {
        self.form = former.now.into();
        for (key, _) in &mut self.modifiers.0 {
            if let Some((_, new)) = former.renamed.filter(|(old, _)| **old == **key) {
                *key = new.into();
            }
        }
        self.modifiers.0.extend(former.fixed.iter().map(|&(field, word)| (field.into(), Modifier::Words(word.into()))));
    }

    /// Puts the stored fields into the modifiers and operand slots of `syntax`. The error completes a sentence that
    /// begins with the form's name.
    fn bind(&self, syntax: &Syntax) -> Result<(Binding, Vec<Argument>), String> {
        let is_modifier =
            |key: &&str| !key.is_empty() && syntax.modifiers.iter().any(|modifier| same(modifier.field, key));
        let is_operand = |key: &&str| !key.is_empty() && syntax.operands.iter().any(|slot| same(slot.field, key));
        if let Some(key) =
            self.modifiers.keys().find(|key| !is_modifier(key)).or(self.operands.keys().find(|key| !is_operand(key)))
        {
            return Err(format!("has no field {}", quoted(key)));
        }
        let (mut binding, mut arguments) = (Binding::default(), Vec::with_capacity(self.operands.0.len()));
        for (modifier, value) in syntax.modifiers.iter().zip(&mut binding.values).filter(|(it, _)| !it.field.is_empty())
        {
            let found = match self.modifiers.get(modifier.field) {
                None => (modifier.presence != Presence::Required).then_some(0),
                Some(Modifier::Flag(is_set)) => modifier.is_flag().then_some((*is_set).into()),
                Some(Modifier::Words(words)) => modifier.find(words),
            };
            *value = found.ok_or_else(|| format!("has a missing or invalid `{}`", modifier.field))?;
        }
        if let Some(other) = self.mnemonic.as_deref().filter(|stored| *stored != syntax.spell(&binding.values)) {
            return Err(format!("is not the form of {}", quoted(other)));
        }
        for (slot, source) in syntax.operands.iter().zip(&mut binding.sources).filter(|(it, _)| !it.field.is_empty()) {
            let content = match (self.operands.get(slot.field).map(|operand| &operand.0), slot.shapes) {
                (None, _) if slot.presence != Presence::Required => continue,
                (Some(content @ Content::Address(_)), Shapes::ADDRESS)
                | (Some(content @ Content::List(_)), Shapes::LIST) => content.clone(),
                (Some(content @ Content::Value(_)), shapes) if !shapes.has(Shapes::BRACKETS | Shapes::LIST) => {
                    content.clone()
                }
                _ => return Err(format!("has a missing or invalid `{}`", slot.field)),
            };
            *source = arguments.len() as u8;
            arguments.push(Argument::new(content, Place::Next, Span::default()));
        }
        Ok((binding, arguments))
    }
}
