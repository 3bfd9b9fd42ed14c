//! [`ModuleBuilder`]: generates a module from nothing. Each body is written by an [`Editor`] of an empty function.

use super::{Cache, Editor, ForgetSpans, Fragment, Queue, Tree};
use crate::ast::{Function, Guard, Item, Label, Module, Name, Statement};
use crate::check::Options;
use crate::diagnostic::quoted;
use crate::edit::verify::refuse_new_errors;
use crate::edit::{EditError, EditErrorKind};
use crate::parse::from_str_with_spec;
use crate::print::PtxUnparser;
use crate::table::InstructionSet;
use crate::visit_mut::VisitMut;
use crate::vocabulary::ScalarType;

/// Generates a module, item by item. `docs/generating.md` is the guide.
///
/// ```
/// use ptx_instr::isa::add::{AddInt, IntType};
/// use ptx_instr::{ScalarType, edit::ModuleBuilder};
///
/// let mut module = ModuleBuilder::new(ptx_instr::parse(".version 8.0 .target sm_80 .address_size 64")?);
/// module.function(".visible .func (.reg .u32 next) increment(.reg .u32 x)", |body| {
///     let sum = body.register(ScalarType::U32);
///     body.push(format!("mov.u32 {sum}, x;"));
///     body.push(AddInt::new(IntType::U32, &sum, &sum, 1));
///     body.push(format!("mov.u32 next, {sum}; ret;"));
/// })?;
/// assert!(module.finish()?.to_string().contains("add.u32 %r, %r, 1;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ModuleBuilder<I> {
    module: Module<I>,
    cache: Cache,
}

/// Writes the body of one function, for [`ModuleBuilder::function`].
///
/// No method returns an error: [`ModuleBuilder::function`] returns the first error, and then adds nothing.
pub struct BodyBuilder<'a, I> {
    editor: Editor<'a, I>,
    function: &'a Function<I>,
}

impl<I: InstructionSet> ModuleBuilder<I> {
    /// Goes on from `start`, which is usually a header alone. Its instruction set and spec serve for all new text.
    pub fn new(start: Module<I>) -> Self {
        Self { module: start, cache: Cache::default() }
    }

    /// Adds one item of module scope, such as `".const .f32 weights[] = {0.5, 0.25};"` or a prototype.
    ///
    /// # Errors
    /// If the text is not one item.
    pub fn item(&mut self, item: impl ToString) -> Result<(), EditError> {
        let item = self.parse(&item.to_string())?;
        self.cache.note_new_item(&item);
        self.module.items.push(item);
        Ok(())
    }

    /// Adds a kernel or function with this `header`, which is all its text before the `{`. Returns the result of
    /// `write`.
    ///
    /// # Errors
    /// If the header or text in the body does not parse, or if text declares a name that would hide another.
    pub fn function<T>(
        &mut self,
        header: &str,
        write: impl FnOnce(&mut BodyBuilder<'_, I>) -> T,
    ) -> Result<T, EditError> {
        let Item::Function(mut function) = self.parse(&format!("{header}\n{{}}"))? else {
            return Err(EditError::about(EditErrorKind::Unsupported, header, "is not the header of a function"));
        };
        let editor = Editor::new(Tree::InModule(&function, &self.module), &mut self.cache, Queue::default());
        let mut body = BodyBuilder { editor, function: &function };
        let outcome = write(&mut body);
        let queue = body.editor.resolve();
        self.cache.functions.remove(&function.id());
        queue?.apply_to_function(&mut function);
        let item = Item::Function(function);
        self.cache.note_new_item(&item);
        self.module.items.push(item);
        Ok(outcome)
    }

    /// Checks the module, and returns it.
    ///
    /// # Errors
    /// If the [checker](Module::check) finds any error, such as a wrong type or a label that was never placed.
    pub fn finish(self) -> Result<Module<I>, EditError> {
        refuse_new_errors("finish the module", &self.module, Options::default(), &[])?;
        Ok(self.module)
    }

    fn parse(&self, text: &str) -> Result<Item<I>, EditError> {
        let mut item = from_str_with_spec(text, self.module.source.spec)?;
        ForgetSpans.visit_item_mut(&mut item);
        Ok(item)
    }
}

impl<I: InstructionSet> BodyBuilder<'_, I> {
    /// Declares a new register, and returns its name.
    pub fn register(&mut self, ty: ScalarType) -> Name {
        let usual_name = match (ty, ty.bits()) {
            (ScalarType::Pred, _) => "%p",
            (ScalarType::F32, _) => "%f",
            (ScalarType::F64, _) => "%fd",
            (_, ..=16) => "%rs",
            (_, 64..) => "%rd",
            _ => "%r",
        };
        self.editor.declare_register_as(self.function, ty, usual_name)
    }

    /// Declares several registers of one type: `let [x, y] = body.registers(ScalarType::F32);`
    pub fn registers<const N: usize>(&mut self, ty: ScalarType) -> [Name; N] {
        std::array::from_fn(|_| self.register(ty))
    }

    /// Declares a variable, such as `".shared .f32 tile[256];"`. Returns its name, with a number added if that is
    /// taken.
    pub fn declare(&mut self, declaration: impl ToString) -> Name {
        self.editor.declare(self.function, declaration)
    }

    /// Adds a parameter, such as `".param .u64 data"`. Returns its name, with a number added if that is taken.
    pub fn parameter(&mut self, parameter: impl ToString) -> Name {
        self.editor.add_parameter(self.function, parameter)
    }

    /// Reserves the name of a label, which code can branch to before or after it is [placed](Self::place).
    pub fn label(&mut self) -> Name {
        self.editor.local_name(self.function, "$L", false)
    }

    /// Appends a label.
    pub fn place(&mut self, label: &Name) {
        self.push(Label::new(label.clone()));
    }

    /// Appends code: the struct of a form, a node, or text with any number of statements.
    pub fn push(&mut self, code: impl Into<Fragment<I>>) {
        // The function is empty, and queued code keeps its order. So this appends.
        self.editor.insert_at_start(self.function, code);
    }

    /// Appends instructions, each with the guard `@predicate`.
    pub fn push_if(&mut self, predicate: &Name, code: impl Into<Fragment<I>>) {
        self.push_guarded(&Guard::new(predicate.clone()), code.into());
    }

    /// Appends instructions, each with the guard `@!predicate`.
    pub fn push_unless(&mut self, predicate: &Name, code: impl Into<Fragment<I>>) {
        self.push_guarded(&Guard { negated: true, ..Guard::new(predicate.clone()) }, code.into());
    }

    fn push_guarded(&mut self, guard: &Guard, code: Fragment<I>) {
        let mut statements = self.editor.parse(code).statements;
        for statement in &mut statements {
            match statement {
                Statement::Instruction(it) if it.guard.is_none() => it.guard = Some(Box::new(guard.clone())),
                _ => {
                    let message = format!("{} cannot get a guard; branch around it", quoted(&statement.to_ptx()));
                    self.editor.fail(EditError::new(EditErrorKind::Unsupported, message));
                }
            }
        }
        self.push(statements);
    }
}

impl<I> std::fmt::Debug for ModuleBuilder<I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ModuleBuilder").finish_non_exhaustive()
    }
}

impl<I> std::fmt::Debug for BodyBuilder<'_, I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BodyBuilder").field("editor", &self.editor).finish_non_exhaustive()
    }
}
