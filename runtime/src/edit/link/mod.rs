//! Links two modules into one, as a linker would.
//!
//! The work is done on copies, called `own` (the module that `link` is called on) and `added`. `header.rs` merges their
//! headers. `symbols.rs` lists the module-scope names of each, and `resolve.rs` renames the private names that clash
//! and keeps one definition of each public name. `dwarf.rs` and `debug.rs` merge the debug information.

mod debug;
mod dwarf;
mod header;
mod resolve;
mod symbols;

use super::editor::ForgetSpans;
use super::taken::TakenNames;
use super::verify::{Input, refuse_new_errors};
use super::{EditError, EditErrorKind, MeaningChange};
use crate::ast::{Invalid, Module, Name};
use crate::check::Options;
use crate::table::InstructionSet;
use crate::text::SpecId;
use crate::visit::Visit;
use crate::visit_mut::VisitMut;

/// What [`Module::link`] had to change. Renames are pairs of the old and the new name, in the order of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Linked {
    /// The private names of this module that were renamed, since the other module exports or imports them.
    pub renamed_here: Vec<(Name, Name)>,
    /// The private names of the other module that were renamed, since this module has them too.
    pub renamed_there: Vec<(Name, Name)>,
    /// How the code of the module with the lower header may behave differently under the higher one.
    pub meaning_changes: Vec<MeaningChange>,
    /// Whether the DWARF sections of one module were left out, since both had some. Its line information stays.
    pub dropped_dwarf: bool,
}

impl<I: InstructionSet> Module<I> {
    /// Adds the functions and variables of `other`, as a linker would.
    ///
    /// The header becomes the higher of the two. A definition replaces an `.extern` declaration, a `.visible`
    /// definition replaces a `.weak` or `.common` one, and private names that clash get a number. A name that neither
    /// module defines stays `.extern`. This module keeps its layout and comments.
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".extern .func f(); .global .u32 n; .entry k() { call f; }")?;
    /// let linked = module.link(&ptx_instr::parse(".global .u32 n; .visible .func f() { ret; }")?)?;
    /// assert!(module.function("f").unwrap().body.is_some());
    /// assert_eq!(linked.renamed_there[0].1, "n_1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the headers exclude each other, both modules define a `.visible` name, a declaration does not fit its
    /// definition, an unparsed statement may affect the result, or the checker finds a new error in the result. The
    /// module is then unchanged.
    pub fn link(&mut self, other: &Self) -> Result<Linked, EditError> {
        // An unparsed instruction can only use names. An unparsed directive may declare one, or name a file or a
        // target.
        let is_directive = |invalid: &&Invalid| invalid.text().starts_with('.');
        for module in [&*self, other] {
            let directives = module.unparsed_statements().filter(is_directive);
            if let Some(invalid) = module.unparsed_items().chain(directives).next() {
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
        refuse_new_errors("link", &own, Options::default(), &[Input::whole(self), Input::whole(other)])?;
        *self = own;
        Ok(Linked { meaning_changes, dropped_dwarf, ..linked })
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
