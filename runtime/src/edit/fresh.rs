//! Names that a function does not have yet.

use foldhash::HashSet;

use crate::ast::{Declaration, Function, Name, Statement, Storage, Variable};
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};
use crate::vocabulary::{ScalarType, StateSpace};

impl<I: InstructionSet> Function<I> {
    /// Endless names that the function neither declares nor uses. Each will do for a register or a label.
    ///
    /// It reads the function once and does not borrow it, so it serves for many names, and inside
    /// [`rewrite`](Self::rewrite). [`fresh_register`](Self::fresh_register) and [`fresh_label`](Self::fresh_label) never
    /// give one of these names.
    pub fn fresh_names(&self) -> impl Iterator<Item = Name> + use<I> {
        self.unused_names("%new")
    }

    /// Declares a new register at the top of the body, and returns its name. A prototype gets a body for it.
    pub fn fresh_register(&mut self, ty: ScalarType) -> Name {
        let name = self.unused_names("%tmp").next().expect("they are endless");
        let declaration =
            Declaration::new(Storage::new(StateSpace::Reg, register_type(ty)), Variable::new(name.clone()));
        self.body.get_or_insert_default().statements.insert(0, declaration.into());
        name
    }

    /// A label's name that the function does not have. It is taken only once it is put in.
    pub fn fresh_label(&self) -> Name {
        self.unused_names("$L__new").next().expect("they are endless")
    }

    fn unused_names(&self, prefix: &str) -> impl Iterator<Item = Name> + use<I> {
        let mut taken = HashSet::default();
        let mut note = |name: &str| {
            if name.starts_with(prefix) {
                taken.insert(Name::trusted(name));
            }
        };
        Names(|name: &Name| note(name)).visit_function(self);
        for statement in self.statements() {
            if let Statement::Invalid(invalid) = statement {
                invalid.possible_names().for_each(&mut note);
            }
        }
        // A stem that is a name may be that of a range, which declares all the numbered ones.
        let mut stem = prefix.to_owned();
        while taken.contains(&*stem) {
            stem.push('_');
        }
        (0_u64..).map(move |index| Name::trusted(&format!("{stem}{index}"))).filter(move |name| !taken.contains(name))
    }
}

/// `ty`, or the bits that hold a format which no variable can have.
pub(super) fn register_type(ty: ScalarType) -> ScalarType {
    if ty.is_declarable() { ty } else { ScalarType::from_word(&format!(".b{}", 8 * ty.bytes())).unwrap_or(ty) }
}
