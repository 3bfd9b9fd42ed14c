//! Decides whether a function can be inlined, and sums up what its body needs at a call site.

use foldhash::{HashMap, HashSet};

use super::unsupported;
use crate::analysis::flow::CallGraph;
use crate::ast::{Function, Linkage, Module, Name, Operand, Statement};
use crate::diagnostic::quoted;
use crate::edit::editor::nesting_depth;
use crate::edit::order::Mention;
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;
use crate::view::Control;
use crate::visit::{self, Visit};

/// A function that can be inlined.
pub(super) struct Callee {
    /// The names at module scope and the special registers that the body uses. The caller must not hide them.
    pub(super) outer_names: Vec<Name>,
    pub(super) statement_count: usize,
    /// How deep its blocks nest. The body counts as one block.
    pub(super) depth: usize,
}

/// The functions of a module, with what only the whole module can tell: which are weak, and which are recursive.
pub(super) struct Functions<'m, I> {
    /// `None` for a function that has only prototypes.
    definitions: HashMap<&'m str, Option<&'m Function<I>>>,
    weak: HashSet<&'m str>,
    calls: CallGraph<'m, I>,
}

impl<'m, I: InstructionSet> Functions<'m, I> {
    pub(super) fn of(module: &'m Module<I>) -> Self {
        let mut definitions = HashMap::default();
        let mut weak = HashSet::default();
        for function in module.function_declarations() {
            let definition = definitions.entry(function.name.as_str()).or_default();
            if function.body.is_some() {
                *definition = Some(function);
            }
            if function.linkage == Some(Linkage::Weak) {
                weak.insert(function.name.as_str());
            }
        }
        Self { definitions, weak, calls: module.call_graph() }
    }

    pub(super) fn callee(&self, name: &str) -> Result<Callee, EditError> {
        let Some(Some(function @ Function { body: Some(body), .. })) = self.definitions.get(name).copied() else {
            let reason = "the module does not have its body; link that first, or call the function whose alias it is";
            return Err(EditError::new(EditErrorKind::NotFound, reason));
        };
        if function.is_kernel() {
            return unsupported("it is a kernel");
        }
        if self.weak.contains(name) {
            return unsupported("it is `.weak`, so another module may replace it");
        }
        function.statements().try_for_each(check_statement)?;
        if self.calls.is_recursive(name) {
            return unsupported("it is recursive, or may be through a pointer");
        }

        let mut specials = Specials(HashSet::default());
        specials.visit_function(function);
        let mut names = specials.0;
        for mention in function.global_mentions(|name| self.definitions.contains_key(name)) {
            if let Mention::Use(name) = mention {
                names.insert(name);
            }
        }
        let mut outer_names = Vec::from_iter(names);
        outer_names.sort_unstable();
        Ok(Callee {
            outer_names,
            statement_count: function.statements().count(),
            depth: 1 + nesting_depth(&body.statements),
        })
    }
}

/// Refuses a statement that would mean something else in a copy of its function.
fn check_statement<I: InstructionSet>(statement: &Statement<I>) -> Result<(), EditError> {
    let problem = match statement {
        Statement::Invalid(invalid) => {
            let reason = format!("{} could not be parsed", quoted(invalid.text()));
            return Err(EditError::new(EditErrorKind::Unparsed, reason));
        }
        Statement::Instruction(it) if it.effects().control == Control::Unknown => {
            "has no facts about its effects, so it may return"
        }
        Statement::Instruction(it) if it.effects().allocates => "takes stack space that only a return gives back",
        Statement::Alias(_) => "cannot be repeated",
        Statement::Pragma(it) if it.strings.iter().any(|it| it.starts_with("abi_") || it.starts_with("coroutine")) => {
            "is about the function as a whole"
        }
        _ => return Ok(()),
    };
    unsupported(format!("its {} {problem}", quoted(&statement.to_string())))
}

/// Collects the names of special registers.
struct Specials(HashSet<Name>);

impl<'m, I: InstructionSet> Visit<'m, I> for Specials {
    fn visit_operand(&mut self, operand: &'m Operand) {
        if let Operand::Special(register) = operand {
            self.0.insert(Name::trusted(&register.without_axis().name()));
        }
        visit::visit_operand::<I, _>(self, operand);
    }
}
