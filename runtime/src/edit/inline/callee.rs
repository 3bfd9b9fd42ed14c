//! Whether a function can be inlined, and what its body needs of the place where it goes.

use foldhash::{HashMap, HashSet};

use crate::analysis::flow::CallGraph;
use crate::ast::{Block, Function, Linkage, Module, Name, Operand, Statement};
use crate::diagnostic::{PtxParseError, quoted};
use crate::edit::order::Mention;
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;
use crate::view::Control;
use crate::visit::{self, Visit};

/// Why a function cannot be inlined.
pub(super) struct Obstacle {
    pub(super) kind: EditErrorKind,
    pub(super) reason: String,
}

pub(super) fn unsupported<T>(reason: impl Into<String>) -> Result<T, Obstacle> {
    Err(Obstacle { kind: EditErrorKind::Unsupported, reason: reason.into() })
}

impl From<EditError> for Obstacle {
    fn from(error: EditError) -> Self {
        Self { kind: error.kind(), reason: error.to_string() }
    }
}

impl From<PtxParseError> for Obstacle {
    fn from(error: PtxParseError) -> Self {
        let reason = format!("the instruction set lacks what the new code needs: {}", error.first().message());
        Self { kind: EditErrorKind::Parse, reason }
    }
}

pub(super) struct Callee {
    /// The names at module scope that it uses, and the special registers.
    pub(super) outer_names: Vec<Name>,
    pub(super) statement_count: usize,
    /// How deep its blocks nest, with the body.
    pub(super) depth: usize,
}

/// What the whole module says of its functions.
pub(super) struct Functions<'m, I> {
    /// `None` for one that has only prototypes.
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

    pub(super) fn callee(&self, name: &str) -> Result<Callee, Obstacle> {
        let Some(Some(function @ Function { body: Some(body), .. })) = self.definitions.get(name).copied() else {
            let reason = "the module does not have its body; link that first, or call the function whose alias it is";
            return Err(Obstacle { kind: EditErrorKind::NotFound, reason: reason.into() });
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
        Ok(Callee { outer_names, statement_count: function.statements().count(), depth: depth(body) })
    }
}

fn check_statement<I: InstructionSet>(statement: &Statement<I>) -> Result<(), Obstacle> {
    let problem = match statement {
        Statement::Invalid(invalid) => {
            let reason = format!("{} could not be parsed", quoted(invalid.text()));
            return Err(Obstacle { kind: EditErrorKind::Unparsed, reason });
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

fn depth<I>(block: &Block<I>) -> usize {
    let inner = block.statements.iter().map(|it| if let Statement::Block(inner) = it { depth(inner) } else { 0 });
    1 + inner.max().unwrap_or(0)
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
