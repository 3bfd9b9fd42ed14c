//! All the forms and words that one text may use: those of its instruction set, and those of a spec.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use super::{DeclaredRegister, Forms, Syntax, Table, Vocabulary, same};
use crate::text::SpecId;
use crate::vocabulary::ScalarType;

/// What was loaded at run time. Like the tables of the macro, it lasts as long as the process.
pub(crate) struct LoadedTable {
    pub(crate) forms: Vec<&'static Syntax>,
    pub(crate) vocabulary: &'static Vocabulary,
}

/// Gives a part of a table that is made at run time the lifetime of the macro's.
pub(crate) fn leak<T>(part: T) -> &'static T {
    Box::leak(Box::new(part))
}

pub(crate) fn leak_all<T>(parts: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(parts.into_iter().collect())
}

/// The tree is below the tables, so it names one by its index here.
static LOADED: RwLock<Vec<&'static LoadedTable>> = RwLock::new(Vec::new());

/// Spares most programs the lock.
static HAS_LOADED_REGISTERS: AtomicBool = AtomicBool::new(false);

impl LoadedTable {
    pub(crate) fn register(self) -> SpecId {
        HAS_LOADED_REGISTERS.fetch_or(!self.vocabulary.registers.is_empty(), Ordering::Relaxed);
        let mut all = LOADED.write().unwrap_or_else(PoisonError::into_inner);
        all.push(leak(self));
        SpecId::new(all.len() - 1)
    }

    pub(crate) fn of(spec: SpecId) -> Option<&'static Self> {
        let index = spec.index()?;
        Some(LOADED.read().unwrap_or_else(PoisonError::into_inner)[index])
    }

    /// Whether any spec of this process declares a special register.
    pub(crate) fn any_declares_registers() -> bool {
        HAS_LOADED_REGISTERS.load(Ordering::Relaxed)
    }

    pub(crate) fn any_declares_register(name: &str) -> bool {
        let all = LOADED.read().unwrap_or_else(PoisonError::into_inner);
        all.iter().any(|loaded| loaded.vocabulary.has_register(name))
    }
}

impl Table {
    /// Whether any of its compiled blocks declares a special register.
    pub(crate) const fn declares_registers(&self) -> bool {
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

    pub(crate) fn declares_register(&self, name: &str) -> bool {
        match *self {
            Self::Form(syntax) => syntax.vocabulary.has_register(name),
            // The forms of a block share its declarations.
            Self::Block(_, members) => members.first().is_some_and(|form| form.declares_register(name)),
            Self::Set(members) => members.iter().any(|member| member.declares_register(name)),
            Self::Loaded => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Catalog {
    pub(crate) table: &'static Table,
    pub(crate) spec: SpecId,
}

/// Takes a form, and the variants that lead to it.
type Visit<'a> = &'a mut dyn FnMut(&'static Syntax, &[u16]);

impl Catalog {
    pub(crate) fn of<I: Forms>(spec: SpecId) -> Self {
        Self { table: I::TABLE, spec }
    }

    /// Visits each form, or each that begins with `opcode`, in the order in which they are tried.
    pub(crate) fn for_each(self, opcode: Option<&str>, visit: Visit<'_>) {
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

    /// What the blocks declare, each block's once. It goes over all forms, so keep the result.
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
