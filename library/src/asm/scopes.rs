//! Scopes that span several `asm` statements: braces that one opens and another closes, and names that one declares and
//! another uses.

use foldhash::{HashMap, HashSet};
use ptx_instr_runtime::__internal::{Token, closest, split_index, tokens};
use ptx_instr_runtime::__private::Kind;

use super::fragment::Fragment;
use super::statement::ParsedStatement;
use crate::ast::{Block, Instruction, Name, SpecialRegister, Statement};
use crate::{InstructionSet, Span};

/// The braces of a body that have no partner in it.
#[derive(Clone, Default)]
pub(super) struct Braces {
    pub opened: usize,
    pub closed: usize,
    pub first_opened: Span,
    pub first_closed: Span,
}

impl Braces {
    pub fn of(text: &str) -> Self {
        let mut braces = Self::default();
        for (token, span) in tokens(text, 0..text.len()) {
            match token {
                Token::OpenBrace => {
                    if braces.opened == 0 {
                        braces.first_opened = span;
                    }
                    braces.opened += 1;
                }
                Token::CloseBrace if braces.opened > 0 => braces.opened -= 1,
                Token::CloseBrace => {
                    if braces.closed == 0 {
                        braces.first_closed = span;
                    }
                    braces.closed += 1;
                }
                _ => {}
            }
        }
        braces
    }
}

/// The declaration of a name in another statement.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Import {
    pub text: String,
    pub is_label: bool,
}

/// A name that a statement declares, and that is still in scope after it.
pub(super) struct Export<'f> {
    pub name: &'f Name,
    pub span: Span,
    pub is_register_or_label: bool,
    /// Whether the declaring statement opens the braces that the name stands in.
    pub is_in_own_braces: bool,
    import: Import,
}

impl<I: InstructionSet> Fragment<I> {
    pub fn exports(&self) -> Vec<Export<'_>> {
        let mut exports = Vec::new();
        let mut open: Vec<&Block<I>> = self.function().and_then(|it| it.body.as_ref()).into_iter().collect();
        while let Some(block) = open.pop() {
            let is_in_own_braces = self.is_in_body(block.span);
            for statement in &block.statements {
                let mut export = |name, span, is_register_or_label, text, is_label| {
                    let import = Import { text, is_label };
                    exports.push(Export { name, span, is_register_or_label, is_in_own_braces, import });
                };
                match statement {
                    Statement::Block(inner) if inner.span.range().end > self.body.end => open.push(inner),
                    Statement::Label(label) if self.is_in_body(label.span) => {
                        export(&label.name, label.span, true, format!("{}:\n", label.name), true);
                    }
                    Statement::Declaration(declaration) if self.is_in_body(declaration.span) => {
                        for variable in &declaration.variables {
                            let is_register = declaration.storage.space == crate::StateSpace::Reg;
                            let text = format!("{} {};\n", declaration.storage, variable);
                            export(&variable.name, variable.span, is_register, text, false);
                        }
                    }
                    _ => {}
                }
            }
        }
        exports
    }

    /// The names that the fragment uses without a declaration in scope, each once.
    pub fn free_names(&self) -> Vec<FreeName<'_>> {
        let mut free = Vec::new();
        let mut seen = HashSet::default();
        self.module.walk(|statement, scope| {
            let Statement::Instruction(instruction) = statement else { return };
            for (name, _) in instruction.names() {
                if scope.resolve(name).is_none() && SpecialRegister::named(name).is_none() && seen.insert(name) {
                    let is_typo = SpecialRegister::named(&format!("%{name}")).is_some()
                        || (free.is_empty() && name.len() > 2 && closest(name, scope.plain_names()).is_some());
                    let may_be_symbol = !name.starts_with('%') && !is_typo && may_be_symbol(instruction, name);
                    free.push(FreeName { name, may_be_symbol });
                }
            }
        });
        free
    }
}

pub(super) struct FreeName<'f> {
    pub name: &'f Name,
    /// Whether the name may be a variable or function of the host language.
    pub may_be_symbol: bool,
}

fn may_be_symbol<I: InstructionSet>(instruction: &Instruction<I>, name: &Name) -> bool {
    let is_for_values = |kind: &Kind| {
        matches!(
            kind,
            Kind::Typed { .. } | Kind::Integer(_) | Kind::Vector(..) | Kind::Sink | Kind::Special | Kind::Label
        )
    };
    let Some(operand) = instruction.operands().find(|operand| operand.value.names().any(|it| it == name)) else {
        return false;
    };
    let slots = instruction.facts().operands.iter().filter(|slot| slot.field == operand.name);
    let mut kinds = slots.flat_map(|slot| slot.declarations).flat_map(|declared| declared.kinds).peekable();
    kinds.peek().is_none() || !kinds.all(is_for_values)
}

/// The names and open braces that the statements of a file share.
///
/// Functions are inlined in any order and branches exclude one another, so the braces are not paired up.
pub(super) struct FileScope {
    /// For each name, its declarations with the indices of their statements, in order.
    exports: HashMap<String, Vec<(usize, Import)>>,
    /// For each statement, whether an earlier one has left braces open.
    is_within_braces: Vec<bool>,
    pub opens_braces: bool,
    pub closes_braces: bool,
    /// Whether the text of some statement is not known.
    pub has_unknown_text: bool,
}

impl FileScope {
    pub fn new<I: InstructionSet>(statements: &[ParsedStatement<'_, I>], has_unknown_text: bool) -> Self {
        let mut exports: HashMap<_, Vec<_>> = HashMap::default();
        let mut is_within_braces = Vec::new();
        let mut depth = 0_usize;
        for (index, statement) in statements.iter().enumerate() {
            for export in statement.fragment.exports() {
                exports.entry(export.name.to_string()).or_default().push((index, export.import));
            }
            depth = depth.saturating_sub(statement.frame.braces.closed);
            is_within_braces.push(depth > 0);
            depth += statement.frame.braces.opened;
        }
        Self {
            exports,
            is_within_braces,
            opens_braces: statements.iter().any(|it| it.frame.braces.opened > 0),
            closes_braces: statements.iter().any(|it| it.frame.braces.closed > 0),
            has_unknown_text: has_unknown_text || statements.iter().any(|it| it.body.unresolved.is_some()),
        }
    }

    /// The nearest declaration of `name` before the statement with this index, or else after it.
    pub fn declaration(&self, name: &str, index: usize) -> Option<&Import> {
        let of_range = || self.exports.get(split_index(name)?.0);
        let declarations = self.exports.get(name).or_else(of_range)?;
        let (earlier, later) = declarations.split_at(declarations.partition_point(|(at, _)| *at < index));
        earlier.last().or_else(|| later.iter().find(|(at, _)| *at > index)).map(|(_, import)| import)
    }

    pub fn is_within_braces(&self, index: usize) -> bool {
        self.is_within_braces[index]
    }
}
