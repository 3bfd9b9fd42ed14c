//! Makes one module of two.

mod debug;
mod dwarf;
mod header;
mod resolve;
mod symbols;

use super::editor::ForgetSpans;
use super::taken::TakenNames;
use super::verify::refuse_new_faults;
use super::{EditError, EditErrorKind, MeaningChange};
use crate::ast::{Invalid, Item, Module, Name, Statement};
use crate::table::InstructionSet;
use crate::text::SpecId;
use crate::visit::Visit;
use crate::visit_mut::VisitMut;

/// What [`Module::link`] had to change. A rename is the old name and the new one, and they are in the order of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Linked {
    /// The private names of the module itself that the other exports or imports.
    pub renamed_here: Vec<(Name, Name)>,
    /// The private names of the other module that this one has too.
    pub renamed_there: Vec<(Name, Name)>,
    /// How the code of the module with the lower header may behave differently under the higher one.
    pub meaning_changes: Vec<MeaningChange>,
    /// Whether the DWARF sections of one module were left out, since both had some. Its line information stays.
    pub dropped_dwarf: bool,
}

impl<I: InstructionSet> Module<I> {
    /// Adds the functions and variables of `other`, as a linker would.
    ///
    /// The header becomes the higher of the two. An `.extern` declaration gives way to a definition, a `.weak` or `.common`
    /// one to a `.visible` one, and private names that clash get a number. What neither defines stays `.extern`. This
    /// module keeps its layout and comments.
    ///
    /// # Errors
    /// If the headers exclude each other, both define a `.visible` name, a declaration does not fit its definition, an
    /// unparsed statement may bear on it, or the result would have a new kind of fault. Then nothing is changed.
    pub fn link(&mut self, other: &Self) -> Result<Linked, EditError> {
        // An instruction can only use names. Anything else may also declare one, or name a file or a target.
        let is_directive = |invalid: &&Invalid| invalid.text().starts_with('.');
        for module in [&*self, other] {
            let item = module.items.iter().find_map(|item| if let Item::Invalid(it) = item { Some(it) } else { None });
            if let Some(invalid) = item.or_else(|| module.unparsed_statements().find(is_directive)) {
                return Err(EditError::unparsed("link", invalid));
            }
        }
        let mut own = self.clone();
        let mut added = other.clone();
        own.source.spec = common_spec(self.source.spec, other.source.spec)?;
        ForgetSpans.visit_module_mut(&mut added);
        header::merge(&mut own, &mut added)?;
        let meaning_changes = header::meaning_changes([self, other], &own)?;
        let dropped_dwarf = dwarf::keep_one(&mut own, &mut added);

        let mut taken = TakenNames::default();
        taken.visit_module(&own);
        taken.visit_module(&added);
        let linked = resolve::rename_private(&mut own, &mut added, &mut taken)?;
        resolve::drop_superseded(&mut own, &mut added)?;
        debug::merge(&mut own, &mut added, &mut taken)?;

        own.items.append(&mut added.items);
        own.declare_before_uses();
        debug::order_sections(&mut own.items);
        own.declare_inlining_positions();
        refuse_new_faults("link", &own, &[self, other])?;
        *self = own;
        Ok(Linked { meaning_changes, dropped_dwarf, ..linked })
    }

    pub(super) fn unparsed_statements(&self) -> impl Iterator<Item = &Invalid> {
        let statements = self.functions().flat_map(|function| function.statements());
        statements.filter_map(|statement| if let Statement::Invalid(it) = statement { Some(it) } else { None })
    }
}

fn common_spec(own: SpecId, other: SpecId) -> Result<SpecId, EditError> {
    if other == own || other == SpecId::default() {
        return Ok(own);
    }
    if own == SpecId::default() {
        return Ok(other);
    }
    Err(EditError::new(EditErrorKind::Conflict, "the modules were parsed with different specs; parse both with one"))
}
