//! Checks that the members of a `.calltargets` list are functions, and those of a `.branchtargets` list labels.

use foldhash::HashMap;

use super::feature::Feature;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{TargetList, TargetName};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};

/// What a list's members must be.
struct Members<'m, I> {
    noun: &'static str,
    are_labels: bool,
    fits: fn(Symbol<'m, I>) -> bool,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_call_targets(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        self.require_feature(list.span, Feature::new(".calltargets", 2, 1).on(20));
        let members =
            Members { noun: "function", are_labels: false, fits: |symbol| matches!(symbol, Symbol::Function(_)) };
        self.check_members(list, &members, scope);
        self.note_signatures(list, scope);
    }

    pub(super) fn check_branch_targets(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        self.require_feature(list.span, Feature::new(".branchtargets", 6, 0).on(30));
        // For ptxas, the name of a list or call prototype is a label too.
        let fits = |symbol: Symbol<'m, I>| symbol.storage().is_none() && !matches!(symbol, Symbol::Function(_));
        self.check_members(list, &Members { noun: "label", are_labels: true, fits }, scope);
    }

    fn check_members(&mut self, list: &'m TargetList, members: &Members<'m, I>, scope: &Scope<'m, I>) {
        for TargetName { name, count } in &list.targets {
            let Some(count) = *count else {
                self.check_member(name, list.span, members, scope);
                continue;
            };
            // A range resumes after the members that earlier lists have checked, and stops at its first error. So the
            // work is bounded by the number of declarations.
            let checked = self.listed_ranges(members).get(name.as_str()).copied().unwrap_or(0);
            let mut next = checked;
            while next < count && self.check_member(&format!("{name}{next}"), list.span, members, scope) {
                next += 1;
            }
            self.listed_ranges(members).insert(name, next);
        }
    }

    fn listed_ranges(&mut self, members: &Members<'m, I>) -> &mut HashMap<&'m str, u32> {
        if members.are_labels { &mut self.directives.listed_labels } else { &mut self.directives.listed_functions }
    }

    /// Reports a member that is undeclared or of the wrong kind. Returns whether the member is valid.
    fn check_member(&mut self, name: &str, list: Span, members: &Members<'m, I>, scope: &Scope<'m, I>) -> bool {
        let error = match scope.resolve(name) {
            Some(symbol) if (members.fits)(symbol) => return true,
            Some(symbol) => {
                let message = format!("{} is not a {}", quoted(name), members.noun);
                Diagnostic::new(Code::Type, self.word_in(list, name), message)
                    .related_to(symbol.span(), "declared here")
                    .with_help("`.calltargets` lists functions, and `.branchtargets` lists labels")
            }
            None if self.has_unparsed_declarations => return false,
            None => self.undeclared(name, self.word_in(list, name), scope),
        };
        self.report(error);
        false
    }
}
