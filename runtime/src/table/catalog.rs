//! All the forms and words that one text may use: those of its instruction set, and those of a spec.

use std::sync::{PoisonError, RwLock};

use super::layout::Layout;
use super::{BlockRef, DeclaredRegister, Forms, Syntax, Vocabulary, leak, same};
use crate::text::SpecId;
use crate::vocabulary::ScalarType;

/// The forms of an instruction set, nested as its enums are.
pub enum Table {
    /// One form's struct: the table of its block, and its index there.
    Form(&'static Table, u16),
    /// The enum of a `ptx_instr!` block. Most questions about it are answered without decoding its `tables`.
    Block {
        /// The first words of its forms.
        opcodes: &'static [&'static str],
        declares_types: bool,
        declares_registers: bool,
        tables: BlockRef,
    },
    /// The enum of an `instruction_set!`.
    Set(&'static [&'static Table]),
    /// [`Loaded`](super::Loaded), which stands for the forms of the spec that the text is parsed with.
    Loaded,
}

/// The forms and declarations of a spec. Like the tables of the macro, they last as long as the process.
pub(crate) struct LoadedTable {
    pub(super) layouts: Vec<Layout>,
    pub(crate) vocabulary: &'static Vocabulary,
}

/// Every spec that was loaded. A [`SpecId`] is an index into this list, whose entries never change.
static LOADED: RwLock<Vec<&'static LoadedTable>> = RwLock::new(Vec::new());

impl LoadedTable {
    pub(crate) fn register(forms: &[&'static Syntax], vocabulary: &'static Vocabulary) -> SpecId {
        let mut all = LOADED.write().unwrap_or_else(PoisonError::into_inner);
        let spec = SpecId::new(all.len());
        let layouts = forms.iter().enumerate().map(|(index, syntax)| Layout::new(syntax, index, Some(spec))).collect();
        all.push(leak(Self { layouts, vocabulary }));
        spec
    }

    pub(crate) fn forms(&self) -> impl Iterator<Item = &'static Syntax> {
        self.layouts.iter().map(|layout| layout.syntax)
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
            Self::Form(block, _) => block.declares_registers(),
            Self::Block { declares_registers, .. } => declares_registers,
            Self::Set(mut members) => {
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

    /// Adds the vocabulary of each of its compiled blocks that declares anything.
    fn add_vocabularies(&self, all: &mut Vec<&'static Vocabulary>) {
        match *self {
            Self::Form(block, _) => block.add_vocabularies(all),
            Self::Block { declares_types: false, declares_registers: false, .. } | Self::Loaded => {}
            Self::Block { .. } => all.push(self.layouts()[0].syntax.vocabulary),
            Self::Set(members) => members.iter().for_each(|member| member.add_vocabularies(all)),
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
type Visit<'a> = &'a mut dyn FnMut(&'static Syntax, &[u32]);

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

    fn descend(self, table: &Table, opcode: Option<&str>, path: &mut Vec<u32>, visit: Visit<'_>) {
        let begins = |words: &[&str]| opcode.is_none_or(|opcode| words.iter().any(|word| same(word, opcode)));
        let layouts = match *table {
            Table::Form(block, index) => {
                let syntax = block.layouts()[usize::from(index)].syntax;
                if begins(syntax.modifiers[0].words()) {
                    visit(syntax, path);
                }
                return;
            }
            Table::Set(members) => {
                for (index, member) in members.iter().enumerate() {
                    path.push(index as u32);
                    self.descend(member, opcode, path, visit);
                    path.pop();
                }
                return;
            }
            Table::Block { opcodes, .. } if !begins(opcodes) => return,
            Table::Block { tables, .. } => tables.layouts(),
            Table::Loaded => LoadedTable::of(self.spec).map_or(&[][..], |loaded| &loaded.layouts),
        };
        for layout in layouts.iter().filter(|layout| begins(layout.syntax.modifiers[0].words())) {
            path.push(layout.index);
            visit(layout.syntax, path);
            path.pop();
        }
    }

    /// The declared types and special registers. This visits every block, so callers cache the result.
    pub(crate) fn vocabularies(self) -> Vocabularies {
        let mut all = Vec::from_iter(LoadedTable::of(self.spec).map(|loaded| loaded.vocabulary));
        self.table.add_vocabularies(&mut all);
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
