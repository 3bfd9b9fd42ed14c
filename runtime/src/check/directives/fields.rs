//! Checks the named fields that initialise a texture, sampler or surface.

use super::feature::Feature;
use super::initializers::{Checked, InitializerChecker};
use crate::ast::{FieldInitializer, Initializer};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::InstructionSet;
use crate::vocabulary::ScalarType;
use crate::vocabulary::ScalarType::{Samplerref, Surfref, Texref};

/// Each field, with the types that have it and the first version.
const FIELDS: &[(&str, &[ScalarType], (u16, u16))] = &[
    ("width", &[Texref, Surfref], (1, 5)),
    ("height", &[Texref, Surfref], (1, 5)),
    ("depth", &[Texref, Surfref], (1, 5)),
    ("array_size", &[Texref, Surfref], (1, 5)),
    ("channel_data_type", &[Texref, Surfref], (2, 1)),
    ("channel_order", &[Texref, Surfref], (2, 1)),
    ("filter_mode", &[Texref, Samplerref], (1, 5)),
    ("addr_mode_0", &[Texref, Samplerref], (1, 5)),
    ("addr_mode_1", &[Texref, Samplerref], (1, 5)),
    ("addr_mode_2", &[Texref, Samplerref], (1, 5)),
    ("normalized_coords", &[Texref], (1, 5)),
    ("num_mipmap_levels", &[Texref], (1, 5)),
    ("num_samples", &[Texref], (1, 5)),
    ("force_unnormalized_coords", &[Samplerref], (2, 2)),
    ("memory_layout", &[Surfref], (1, 5)),
];

/// The names of filter and address modes. ptxas takes any of them, and any number, for any field.
const MODES: &[&str] = &["nearest", "linear", "wrap", "mirror", "clamp_ogl", "clamp_to_edge", "clamp_to_border"];

impl<I: InstructionSet> InitializerChecker<'_, '_, I> {
    pub(super) fn fields(&mut self, initializer: &Initializer) -> Checked {
        let ty = self.storage.ty;
        let own_fields = || FIELDS.iter().filter(|(_, types, _)| types.contains(&ty));
        let own_names = || own_fields().map(|(name, ..)| *name).collect::<Vec<_>>();
        let fields = match initializer {
            Initializer::Fields(fields) => fields,
            Initializer::List(elements) if elements.is_empty() => return Ok(()),
            _ => {
                let error = self.error(Code::Type, format!("a `{ty}` is initialised with named fields"));
                return Err(error
                    .with_help(format!("write `{{ field = value }}`, with {}", one_of(&own_names())))
                    .into());
            }
        };
        for (name, value) in fields {
            let Some(&(field, _, (major, minor))) = own_fields().find(|(field, ..)| name == field) else {
                return Err(self.unknown_word(name, &format!("field of a `{ty}`"), &own_names()));
            };
            self.features.add(Feature::new(field, major, minor));
            self.field_value(value)?;
        }
        // A field may be repeated, up to this total.
        let count = own_fields().count();
        if fields.len() > count {
            let message = format!("the list has {} fields, but a `{ty}` has {count}", fields.len());
            return Err(self.error(Code::Type, message).with_help("give each field once").into());
        }
        Ok(())
    }

    pub(super) fn field_value(&self, value: &FieldInitializer) -> Checked {
        match value {
            FieldInitializer::Constant(expr) => self.evaluate(expr).map(drop),
            FieldInitializer::Mode(mode) if MODES.contains(&mode.as_str()) => Ok(()),
            FieldInitializer::Mode(mode) => Err(self.unknown_word(mode, "filter or address mode", MODES)),
        }
    }

    fn unknown_word(&self, word: &str, kind: &str, known: &[&str]) -> Box<Diagnostic> {
        let error = Diagnostic::new(Code::Undeclared, self.span_of(word), format!("{} is not a {kind}", quoted(word)));
        error.with_help(format!("write {}", one_of(known))).suggest(word, known.iter().copied()).into()
    }
}
