//! New names for code that is added to a function directly, without the editor.

use std::iter;

use super::rename::member_name;
use super::taken::TakenNames;
use crate::ast::{Declaration, Function, Name, Statement, Storage, Variable};
use crate::table::InstructionSet;
use crate::visit::Visit;
use crate::vocabulary::{ScalarType, StateSpace};

/// How many fresh registers get a declaration of their own. Each costs a walk over the function and moves its body.
const SINGLE_REGISTERS: u64 = 64;
/// The start of the stem of the ranges that further fresh registers join.
const RANGE_PREFIX: &str = "%tmp$";

impl<I: InstructionSet> Function<I> {
    /// An endless supply of names that the function neither declares nor uses, for registers or labels.
    ///
    /// The iterator does not borrow the function, so it also serves inside [`rewrite`](Self::rewrite).
    /// [`fresh_register`](Self::fresh_register) and [`fresh_label`](Self::fresh_label) never give one of these names.
    pub fn fresh_names(&self) -> impl Iterator<Item = Name> + use<I> {
        let taken = self.names_with_prefix("%new");
        (0..).filter_map(move |number| taken.numbered(number))
    }

    /// Declares a new register at the top of the body, and returns its name. A prototype gets a body for it.
    ///
    /// The first 64 registers each get a declaration, and a name such as `%tmp7`. Further registers join a range of
    /// their type whose stem starts with `%tmp$`, which takes constant time.
    pub fn fresh_register(&mut self, ty: ScalarType) -> Name {
        let storage = register_storage(ty);
        if let Some(member) = self.extend_fresh_range(storage) {
            return member;
        }
        let mut taken = self.names_with_prefix("%tmp");
        let (variable, name) = if let Some(name) = (0..SINGLE_REGISTERS).find_map(|number| taken.numbered(number)) {
            (Variable::new(name.clone()), name)
        } else {
            let stem = taken.take(&format!("{RANGE_PREFIX}{}_", &storage.ty.as_str()[1..]), true);
            (Variable { count: Some(1), ..Variable::new(stem.clone()) }, member_name(&stem, 0))
        };
        self.body.get_or_insert_default().statements.insert(0, Declaration::new(storage, variable).into());
        name
    }

    /// Adds a member to the range of this type, if `fresh_register` has made such a range and it is still at the top.
    fn extend_fresh_range(&mut self, storage: Storage) -> Option<Name> {
        for statement in &mut self.body.as_mut()?.statements {
            let Statement::Declaration(declaration) = statement else { return None };
            let [Variable { name, count: Some(count), .. }] = &mut declaration.variables[..] else { return None };
            if !name.starts_with(RANGE_PREFIX) {
                return None;
            }
            if declaration.storage == storage && *count < u32::MAX {
                *count += 1;
                return Some(member_name(name, *count - 1));
            }
        }
        None
    }

    /// A name for a new label, which the function does not have and which no earlier call has returned.
    pub fn fresh_label(&self) -> Name {
        let taken = self.names_with_prefix("$L__new");
        let mut numbers = iter::repeat_with(|| self.fresh_labels.next());
        numbers.find_map(|number| taken.numbered(number)).expect("only finitely many names are taken")
    }

    fn names_with_prefix(&self, prefix: &'static str) -> TakenNames {
        let mut taken = TakenNames::with_prefix(prefix);
        taken.visit_function(self);
        taken
    }
}

/// The storage of a register for values of `ty`. A format that no variable can have, such as `.bf16`, is held as bits.
pub(super) fn register_storage(ty: ScalarType) -> Storage {
    let bits = || ScalarType::from_word(&format!(".b{}", 8 * ty.bytes())).unwrap_or(ty);
    Storage::new(StateSpace::Reg, if ty.is_declarable() { ty } else { bits() })
}
