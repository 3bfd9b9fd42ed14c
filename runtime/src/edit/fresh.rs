//! Names that a function does not have yet.

use foldhash::HashSet;

use crate::ast::{Declaration, Function, Name, Statement, Storage, Variable};
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};
use crate::vocabulary::{ScalarType, StateSpace};

/// Each of these costs a walk over the function, and moves all its statements.
const SINGLE_REGISTERS: u64 = 64;
const RANGE_PREFIX: &str = "%tmp$";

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
    ///
    /// The first 64 each get a statement, and a name such as `%tmp7`. Further ones join a range of their type, whose
    /// names start with `%tmp$`, and take no time in a long function.
    pub fn fresh_register(&mut self, ty: ScalarType) -> Name {
        let storage = Storage::new(StateSpace::Reg, register_type(ty));
        if let Some(member) = self.extend_own_range(storage) {
            return member;
        }
        let (stem, taken) = self.unused_stem("%tmp");
        let mut singles = (0..SINGLE_REGISTERS).map(|index| numbered(&stem, index));
        let (variable, name) = match singles.find(|name| !taken.contains(name)) {
            Some(name) => (Variable::new(name.clone()), name),
            None => {
                let mut stem = format!("{RANGE_PREFIX}{}_", &storage.ty.as_str()[1..]);
                while taken.iter().any(|name| name.starts_with(&stem)) {
                    stem.push('_');
                }
                (Variable { count: Some(1), ..Variable::new(Name::trusted(&stem)) }, numbered(&stem, 0))
            }
        };
        self.body.get_or_insert_default().statements.insert(0, Declaration::new(storage, variable).into());
        name
    }

    /// Adds a member to the range of this type, if an earlier call has made one and it is still at the top.
    fn extend_own_range(&mut self, storage: Storage) -> Option<Name> {
        for statement in &mut self.body.as_mut()?.statements {
            let Statement::Declaration(declaration) = statement else { return None };
            let [Variable { name, count: Some(count), .. }] = &mut declaration.variables[..] else { return None };
            if !name.starts_with(RANGE_PREFIX) {
                return None;
            }
            if declaration.storage == storage && *count < u32::MAX {
                *count += 1;
                return Some(numbered(name, u64::from(*count - 1)));
            }
        }
        None
    }

    /// A label's name that the function does not have. It is taken only once it is put in.
    pub fn fresh_label(&self) -> Name {
        self.unused_names("$L__new").next().expect("they are endless")
    }

    fn unused_names(&self, prefix: &str) -> impl Iterator<Item = Name> + use<I> {
        let (stem, taken) = self.unused_stem(prefix);
        (0..).map(move |index| numbered(&stem, index)).filter(move |name| !taken.contains(name))
    }

    /// A stem that no range has, and the function's names that start with `prefix`.
    fn unused_stem(&self, prefix: &str) -> (String, HashSet<Name>) {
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
        (stem, taken)
    }
}

fn numbered(stem: &str, index: u64) -> Name {
    Name::trusted(&format!("{stem}{index}"))
}

/// `ty`, or the bits that hold a format which no variable can have.
pub(super) fn register_type(ty: ScalarType) -> ScalarType {
    if ty.is_declarable() { ty } else { ScalarType::from_word(&format!(".b{}", 8 * ty.bytes())).unwrap_or(ty) }
}
