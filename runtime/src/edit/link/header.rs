//! Merges the headers and the module-scope pragmas of two modules that are linked.

use foldhash::HashSet;

use crate::ast::{Item, Module, Quoted, TargetDirective, TargetSpecifier};
use crate::diagnostic::quoted;
use crate::edit::{EditError, EditErrorKind, MeaningChange};
use crate::table::InstructionSet;

fn is_header<I>(item: &Item<I>) -> bool {
    matches!(item, Item::Version(_) | Item::Target(_) | Item::AddressSize(_))
}

fn conflict(message: String) -> EditError {
    EditError::new(EditErrorKind::Conflict, format!("cannot link: {message}"))
}

/// Raises the header of `own` to suit both modules, and removes the header of `added`. Either may have none.
pub(super) fn merge<I: InstructionSet>(own: &mut Module<I>, added: &mut Module<I>) -> Result<(), EditError> {
    for module in [&*own, &*added] {
        module.refuse_changing_target("link")?;
    }
    if !own.items.iter().any(is_header) {
        own.items.splice(..0, added.items.iter().filter(|item| is_header(item)).cloned());
    } else if added.items.iter().any(is_header) {
        compare_settings(own, added)?;
        raise(own, added)?;
    }
    let (here, there) = (pragmas(own), pragmas(added));
    if let Some(pragma) = here.symmetric_difference(&there).min() {
        return Err(conflict(format!("only one module has the pragma {}, which would hold for both", quoted(pragma))));
    }
    added.items.retain(|item| !is_header(item) && !matches!(item, Item::Pragma(_)));
    Ok(())
}

/// How `inputs` may behave differently under the header of `linked`. Arithmetic that would surely change is an error.
pub(super) fn meaning_changes<I: InstructionSet>(
    inputs: [&Module<I>; 2],
    linked: &Module<I>,
) -> Result<Vec<MeaningChange>, EditError> {
    let target = linked.last_target().and_then(|target| target.number());
    let mut changes = inputs.map(|input| input.meaning_changes(linked.version(), target)).concat();
    changes.sort_unstable();
    changes.dedup();
    if changes.contains(&MeaningChange::FloatArithmetic) {
        return Err(conflict(format!(
            "{}; `retarget` the older module to accept that",
            MeaningChange::FloatArithmetic
        )));
    }
    Ok(changes)
}

fn pragmas<I>(module: &Module<I>) -> HashSet<&Quoted> {
    module.items.iter().flat_map(|item| if let Item::Pragma(it) = item { &it.strings[..] } else { &[] }).collect()
}

/// Refuses the differences that no common header can bridge.
fn compare_settings<I>(own: &Module<I>, added: &Module<I>) -> Result<(), EditError> {
    if own.address_size() != added.address_size() {
        return Err(conflict(format!("the address sizes are {} and {}", own.address_size(), added.address_size())));
    }
    for option in [TargetSpecifier::TexmodeIndependent, TargetSpecifier::MapF64ToF32] {
        if own.has_target_option(option) != added.has_target_option(option) {
            return Err(conflict(format!("only one module has the target option `{option}`")));
        }
    }
    Ok(())
}

/// Gives `own` the higher version and target, and the option `debug` if `added` has that.
fn raise<I>(own: &mut Module<I>, added: &Module<I>) -> Result<(), EditError> {
    let version = own.version().max(added.version());
    let target = match (own.last_target(), added.last_target()) {
        (Some(here), Some(there)) => Some(higher(here, there)?),
        _ => None,
    };
    let mut lacks_debug =
        added.has_target_option(TargetSpecifier::Debug) && !own.has_target_option(TargetSpecifier::Debug);
    for item in &mut own.items {
        match item {
            Item::Version(directive) => directive.version = version.unwrap_or(directive.version),
            Item::Target(TargetDirective { specifiers, .. }) => {
                for specifier in specifiers.iter_mut().filter(|specifier| specifier.number().is_some()) {
                    *specifier = target.unwrap_or(*specifier);
                }
                if std::mem::take(&mut lacks_debug) {
                    specifiers.push(TargetSpecifier::Debug);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Of two targets, the one that has all features of the other.
fn higher(here: TargetSpecifier, there: TargetSpecifier) -> Result<TargetSpecifier, EditError> {
    match (here.architecture(), there.architecture()) {
        (Some(own), Some(other)) if own.meets(other) => Ok(here),
        (Some(own), Some(other)) if other.meets(own) => Ok(there),
        _ if here == there => Ok(here),
        _ => Err(conflict(format!("neither of the targets `{here}` and `{there}` has all that the other has"))),
    }
}

impl<I: InstructionSet> Module<I> {
    /// Refuses a module whose `.target` changes midway, since code that moves would come under another target.
    pub(in crate::edit) fn refuse_changing_target(&self, action: &str) -> Result<(), EditError> {
        let last = self.last_target();
        for directive in self.target_directives() {
            if directive.specifiers.iter().any(|specifier| specifier.number().is_some() && Some(*specifier) != last) {
                let message = format!("cannot {action}: `{directive}` holds for only a part of its module");
                return Err(EditError::new(EditErrorKind::Unsupported, message).at(directive));
            }
        }
        Ok(())
    }
}
