//! Edits that take more than a change of one field.

mod rename;

pub use rename::RenameError;

use crate::ast::{
    Block, Declaration, Function, Instruction, Item, Module, Name, Statement, Storage, TargetSpecifier, Variable,
};
use crate::dependencies::Dependencies;
use crate::visit::{Names, Visit};
use crate::visit_mut::{self, VisitMut};
use crate::{InstructionSet, ScalarType, StateSpace};

/// Calls a closure with each block, inner ones first, so that it never sees what it has put in.
struct Blocks<F>(F);

impl<I: InstructionSet, F: FnMut(&mut Block<I>)> VisitMut<I> for Blocks<F> {
    fn visit_block_mut(&mut self, block: &mut Block<I>) {
        visit_mut::visit_block_mut(self, block);
        self.0(block);
    }

    fn visit_instruction_mut(&mut self, _: &mut Instruction<I>) {}
}

impl<I> Block<I> {
    fn rewrite(&mut self, replace: &mut impl FnMut(Instruction<I>, &mut Vec<Statement<I>>)) {
        let mut statements = Vec::with_capacity(self.statements.len());
        for statement in std::mem::take(&mut self.statements) {
            match statement {
                Statement::Instruction(instruction) => replace(instruction, &mut statements),
                Statement::Block(mut inner) => {
                    inner.rewrite(replace);
                    statements.push(inner.into());
                }
                other => statements.push(other),
            }
        }
        self.statements = statements;
    }
}

impl<I: InstructionSet> Function<I> {
    /// Hands each instruction, in order, to `replace`, which pushes what is to stand in its place.
    ///
    /// Push the instruction itself to keep it, others around it to instrument it, or nothing to remove it.
    pub fn rewrite(&mut self, mut replace: impl FnMut(Instruction<I>, &mut Vec<Statement<I>>)) {
        self.body.iter_mut().for_each(|body| body.rewrite(&mut replace));
    }

    /// Endless names that the function neither declares nor uses. Each will do for a register or a label.
    ///
    /// It reads the function once and does not borrow it, so it serves for many names, and inside [`rewrite`](Self::rewrite).
    pub fn fresh_names(&self) -> impl Iterator<Item = Name> + use<I> {
        self.unused_names("%tmp")
    }

    /// Declares a new register at the top of the body, and returns its name. A prototype gets a body for it.
    pub fn fresh_register(&mut self, ty: ScalarType) -> Name {
        let name = self.fresh_names().next().expect("they are endless");
        let ty =
            if ty.is_declarable() { ty } else { ScalarType::from_word(&format!(".b{}", 8 * ty.bytes())).unwrap_or(ty) };
        let declaration = Declaration::new(Storage::new(StateSpace::Reg, ty), Variable::new(name.clone()));
        self.body.get_or_insert_default().statements.insert(0, declaration.into());
        name
    }

    /// A label's name that the function does not have. It is taken only once it is put in.
    pub fn fresh_label(&self) -> Name {
        self.unused_names("$L__new").next().expect("they are endless")
    }

    fn unused_names(&self, prefix: &str) -> impl Iterator<Item = Name> + use<I> {
        let mut taken = foldhash::HashSet::default();
        Names(|name: &Name| taken.extend(name.starts_with(prefix).then(|| name.clone()))).visit_function(self);
        // A stem that is a name may be that of a range, which declares all the numbered ones.
        let mut stem = prefix.to_owned();
        while taken.contains(&*stem) {
            stem.push('_');
        }
        (0_u64..).map(move |index| Name::trusted(&format!("{stem}{index}"))).filter(move |name| !taken.contains(name))
    }
}

impl<I: InstructionSet> Module<I> {
    /// A self-contained module of the kernel or function `name` and all that it refers to. `None` if there is none.
    ///
    /// Line information stays. Other debug sections describe the whole module, and are left out.
    pub fn extract(&self, name: &str) -> Option<Self> {
        let needed = Dependencies::of(self).reachable(&self.function(name)?.name);
        let is_kept = |item: &&Item<I>| match item {
            Item::Function(_) | Item::Declaration(_) | Item::Alias(_) => {
                item.declared_names().any(|it| needed.contains(&**it))
            }
            Item::Section(section) => section.name == ".debug_str",
            _ => !matches!(item, Item::Dwarf(_)),
        };
        let mut part = Self::new(self.items.iter().filter(is_kept).cloned().collect());
        part.drop_debug_option();
        Some(part)
    }

    /// Removes `.file`, `.loc`, the debug sections and the target's `debug` option.
    pub fn strip_debug(&mut self) {
        self.items.retain(|item| match item {
            Item::Section(section) => !section.name.starts_with(".debug"),
            _ => !matches!(item, Item::File(_) | Item::Dwarf(_)),
        });
        Blocks(|block: &mut Block<I>| block.statements.retain(|it| !matches!(it, Statement::Loc(_))))
            .visit_module_mut(self);
        self.drop_debug_option();
    }

    fn drop_debug_option(&mut self) {
        self.items.retain_mut(|item| {
            let Item::Target(target) = item else { return true };
            target.specifiers.retain(|specifier| *specifier != TargetSpecifier::Debug);
            !target.specifiers.is_empty()
        });
    }
}
