//! Removes debug information, for `ptxtool strip` and for extracting a function.

use crate::ast::{Item, Module, TargetSpecifier};
use crate::table::InstructionSet;

impl<I: InstructionSet> Module<I> {
    /// Removes `.file`, `.loc`, the debug sections, the intermediate source with its `.loc_intermediate`s,
    /// and the target's `debug` option.
    pub fn strip_debug(&mut self) {
        self.items.retain_mut(Item::strip_debug);
    }

    pub(super) fn drop_debug_option(&mut self) {
        self.items.retain_mut(Item::drop_debug_option);
    }
}

impl<I> Item<I> {
    /// [`Module::strip_debug`] for one item. Returns whether the item is to be kept, which suits `retain_mut`.
    #[must_use]
    pub fn strip_debug(&mut self) -> bool {
        match self {
            Self::File(_) | Self::Dwarf(_) | Self::SourceSection(_) => false,
            Self::Section(section) => !section.name.starts_with(".debug"),
            Self::Function(function) => {
                if let Some(body) = &mut function.body {
                    body.retain(&|statement| !statement.is_line_information());
                }
                true
            }
            _ => self.drop_debug_option(),
        }
    }

    /// Removes the option `debug` from a `.target`. Returns whether the item is to be kept.
    fn drop_debug_option(&mut self) -> bool {
        let Self::Target(target) = self else { return true };
        target.specifiers.retain(|specifier| *specifier != TargetSpecifier::Debug);
        !target.specifiers.is_empty()
    }
}
