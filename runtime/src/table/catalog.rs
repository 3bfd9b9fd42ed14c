//! All the forms and words that one text may use: those of its instruction set, and those of a spec.

use std::sync::{PoisonError, RwLock};

use super::{DeclaredRegister, Forms, Syntax, Vocabulary, leak, same};
use crate::text::SpecId;
use crate::vocabulary::ScalarType;

/// The forms of an instruction set, nested as its enums are.
pub enum Table {
    /// One form's struct.
    Form(&'static Syntax),
    /// The enum of a `ptx_instr!` block: the first words of its forms, and those forms.
    Block(&'static [&'static str], &'static [&'static Table]),
    /// The enum of an `instruction_set!`.
    Set(&'static [&'static Table]),
    /// [`Loaded`](super::Loaded), which stands for the forms of the spec that the text is parsed with.
    Loaded,
}

/// The forms and declarations of a spec. Like the tables of the macro, they last as long as the process.
pub(crate) struct LoadedTable {
    pub(crate) forms: Vec<&'static Syntax>,
    pub(crate) vocabulary: &'static Vocabulary,
}

/// Every spec that was loaded. A [`SpecId`] is an index into this list, whose entries never change.
static LOADED: RwLock<Vec<&'static LoadedTable>> = RwLock::new(Vec::new());

impl LoadedTable {
    pub(crate) fn register(self) -> SpecId {
        let mut all = LOADED.write().unwrap_or_else(PoisonError::into_inner);
        all.push(leak(self));
        SpecId::new(all.len() - 1)
    }

    pub(crate) fn of(spec: SpecId) -> Option<&'static Self> {
        let index = spec.index()?;
        Some(LOADED.read().unwrap_or_else(PoisonError::into_inner)[index])
    }
}

impl Table {
    /// Whether any of its compiled blocks declares a special register.
    const fn declares_registers(&self) -> bool {
        match *self {
            Self::Form(syntax) => !syntax.vocabulary.registers.is_empty(),
            Self::Block(_, mut members) | Self::Set(mut members) => {
                while let [first, rest @ ..] = members {
                    if first.declares_registers() {
                        return true;
                    }
                    members = rest;
                }
                false
            }
            Self::Loaded => false,
        }
    }
}

/// The forms of an instruction set, with those of a spec in the place of [`Table::Loaded`].
#[derive(Clone, Copy)]
pub struct Catalog {
    pub(crate) table: &'static Table,
    pub(crate) spec: SpecId,
}

/// A callback for a form, and for the index of the variant that holds it in each enum on the way.
type Visit<'a> = &'a mut dyn FnMut(&'static Syntax, &[u16]);

impl Catalog {
    #[doc(hidden)]
    pub fn of<I: Forms>(spec: SpecId) -> Self {
        Self { table: I::TABLE, spec }
    }

    /// The special registers that the blocks of `I` and the spec declare. It is fast where there are none.
    #[inline]
    pub(crate) fn declared_registers<I: Forms>(spec: SpecId) -> Vec<&'static DeclaredRegister> {
        if const { I::TABLE.declares_registers() } {
            return Self::of::<I>(spec).vocabularies().registers().collect();
        }
        LoadedTable::of(spec).map_or_else(Vec::new, |loaded| loaded.vocabulary.registers.iter().collect())
    }

    /// Visits each form, or each that begins with `opcode`, in the order in which they are tried.
    #[doc(hidden)]
    pub fn for_each(self, opcode: Option<&str>, visit: Visit<'_>) {
        self.descend(self.table, opcode, &mut Vec::new(), visit);
    }

    fn descend(self, table: &Table, opcode: Option<&str>, path: &mut Vec<u16>, visit: Visit<'_>) {
        let begins = |words: &[&str]| opcode.is_none_or(|opcode| words.iter().any(|word| same(word, opcode)));
        match *table {
            Table::Form(syntax) if begins(syntax.modifiers[0].words()) => visit(syntax, path),
            Table::Form(_) => {}
            Table::Block(opcodes, _) if !begins(opcodes) => {}
            Table::Block(_, members) | Table::Set(members) => {
                for (index, member) in members.iter().enumerate() {
                    path.push(index as u16);
                    self.descend(member, opcode, path, visit);
                    path.pop();
                }
            }
            Table::Loaded => {
                for syntax in LoadedTable::of(self.spec).iter().flat_map(|loaded| &loaded.forms) {
                    self.descend(&Table::Form(syntax), opcode, path, visit);
                }
            }
        }
    }

    /// The declared types and special registers. This visits every form, so callers cache the result.
    pub(crate) fn vocabularies(self) -> Vocabularies {
        let mut all = Vec::from_iter(LoadedTable::of(self.spec).map(|loaded| loaded.vocabulary));
        self.for_each(None, &mut |syntax, _| {
            let is_repeat = all.last().is_some_and(|last| std::ptr::eq(*last, syntax.vocabulary));
            if !is_repeat && !syntax.vocabulary.is_empty() {
                all.push(syntax.vocabulary);
            }
        });
        Vocabularies(all)
    }
}

/// The declarations of several blocks. Of two with one name, the first counts.
pub(crate) struct Vocabularies(Vec<&'static Vocabulary>);

impl Vocabularies {
    pub(crate) fn declared_type(&self, word: &str) -> Option<ScalarType> {
        self.0.iter().find_map(|vocabulary| vocabulary.declared_type(word))
    }

    pub(crate) fn registers(&self) -> impl Iterator<Item = &'static DeclaredRegister> {
        self.0.iter().flat_map(|vocabulary| vocabulary.registers)
    }
}
