//! The trait for the type parameter `I` of a syntax tree, which says what instructions the tree can hold.

use std::fmt::Debug;

use super::{Catalog, Form, FormOf, Forms};
use crate::text::{Span, Spanned, SpecId};

/// A choice of instruction forms: one form, the enum of a `ptx_instr!` block, or an `instruction_set!`.
///
/// Only those macros implement it.
pub trait InstructionSet: Forms + Clone + Debug + PartialEq + Send + Sync + 'static {
    /// Every form of the set, in the order in which they are tried. A spec lists its own.
    fn forms() -> Vec<Form> {
        let mut forms = Vec::new();
        Catalog::of::<Self>(SpecId::default()).for_each(None, &mut |syntax, _| forms.push(Form(syntax)));
        forms
    }

    /// The [forms](Self::forms) whose mnemonics start with this word, such as `cp` for `cp.async`.
    fn forms_starting_with(word: &str) -> Vec<Form> {
        let mut forms = Vec::new();
        Catalog::of::<Self>(SpecId::default()).for_each(Some(word), &mut |syntax, _| forms.push(Form(syntax)));
        forms
    }

    /// The form's struct, if it is an `F`. This looks through every enum and box on the way.
    fn downcast_ref<F: FormOf>(&self) -> Option<&F> {
        self.fields().downcast()
    }

    /// The form's struct, to change it, if it is an `F`.
    fn downcast_mut<F: FormOf>(&mut self) -> Option<&mut F> {
        self.fields_mut().downcast()
    }
}

impl<I: Forms + Clone + Debug + PartialEq + Send + Sync + 'static> InstructionSet for I {}

impl<I: InstructionSet> Spanned for I {
    fn span(&self) -> Span {
        self.fields().span()
    }
}
