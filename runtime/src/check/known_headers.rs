//! Collects the versions and targets that facts name. A module may use those in its header, even if they are not built
//! in.

use crate::ast::Version;
use crate::table::{Catalog, Form, Kind, Term};
use crate::vocabulary::targets::{KnownHeaders, NewHeaders};

/// The versions and targets that a module with these forms may have.
///
/// This reads the facts of every form, so ask [`KnownHeaders::built_in`] first.
pub(super) fn of_catalog(catalog: Catalog) -> KnownHeaders {
    let mut forms = Vec::new();
    catalog.for_each(None, &mut |syntax, _| forms.push(Form(syntax)));
    let mut new = named_by(forms);
    for register in catalog.vocabularies().registers() {
        new.add(register.version, register.targets);
    }
    KnownHeaders::with(&new)
}

/// What the facts of these forms name beyond the built-in versions and targets.
pub(super) fn named_by(forms: impl IntoIterator<Item = Form>) -> NewHeaders {
    let mut new = NewHeaders::default();
    for Form(syntax) in forms {
        for requirement in syntax.requirements {
            new.add(requirement.version, requirement.targets);
            add_term(&mut new, requirement.when);
        }
        for rule in syntax.rules {
            add_term(&mut new, rule.when);
            add_term(&mut new, Some(rule.then));
        }
        for slot in syntax.operands {
            add_term(&mut new, slot.present);
            for declared in slot.declarations {
                add_term(&mut new, declared.when);
                add_kinds(&mut new, declared.kinds);
            }
        }
    }
    new
}

fn add_kinds(new: &mut NewHeaders, kinds: &[Kind]) {
    for kind in kinds {
        match kind {
            Kind::Vector(elements, length) => {
                add_kinds(new, elements);
                add_term(new, *length);
            }
            Kind::Memory(access) => add_term(new, access.bytes),
            _ => {}
        }
    }
}

fn add_term(new: &mut NewHeaders, term: Option<&Term>) {
    let Some(term) = term else { return };
    match *term {
        Term::Target(target) => new.add(None, &[target]),
        Term::Binary(_, Term::Version, Term::Number(number)) | Term::Binary(_, Term::Number(number), Term::Version) => {
            new.add(version_of(*number), &[]);
        }
        Term::Binary(_, left, right) => {
            add_term(new, Some(left));
            add_term(new, Some(right));
        }
        Term::Not(inner) => add_term(new, Some(inner)),
        _ => {}
    }
}

/// The version that a number in a condition stands for: 804 is 8.4.
fn version_of(number: i64) -> Option<Version> {
    if number < 100 {
        return None;
    }
    Some(Version::new(u16::try_from(number / 100).ok()?, u16::try_from(number % 100).ok()?))
}
