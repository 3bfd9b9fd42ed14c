//! The names that each scope declares, so that an edit can be checked against them without a pass over its function.

use std::collections::{HashMap, HashSet};

use ptx_instr::ast::{Name, Variable};
use ptx_instr::{Block, Function, Module, Statement};

/// The declarations of a module's top level, or of all blocks of one function.
#[derive(Default)]
pub(super) struct Declared {
    /// By the path to the block, and then by the name without its final digits.
    scopes: HashMap<Vec<usize>, HashMap<String, Names>>,
}

#[derive(Default)]
struct Names {
    plain: HashSet<Name>,
    ranges: Vec<Variable>,
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit())
}

impl Declared {
    pub(super) fn of_module(module: &Module) -> Self {
        let mut declared = Self::default();
        module.functions().for_each(|function| declared.add(&[], &function.name));
        module.variables().for_each(|(_, variable)| declared.add_variable(&[], variable));
        declared
    }

    pub(super) fn of_function(function: &Function) -> Self {
        let mut declared = Self::default();
        for name in function.results.iter().chain(&function.parameters).filter_map(|it| it.name.as_ref()) {
            declared.add(&[], name);
        }
        if let Some(body) = &function.body {
            declared.add_block(&mut Vec::new(), body);
        }
        declared
    }

    /// Whether the block at `path`, or one around it, declares `name`.
    pub(super) fn has(&self, path: &[usize], name: &Name) -> bool {
        let mut candidates = (0..=path.len()).filter_map(|depth| self.scopes.get(&path[..depth])?.get(stem(name)));
        candidates.any(|names| names.plain.contains(name) || names.ranges.iter().any(|range| range.declares(name)))
    }

    pub(super) fn add(&mut self, path: &[usize], name: &Name) {
        self.names(path, name).plain.insert(name.clone());
    }

    fn add_variable(&mut self, path: &[usize], variable: &Variable) {
        if variable.count.is_some() {
            self.names(path, &variable.name).ranges.push(variable.clone());
        } else {
            self.add(path, &variable.name);
        }
    }

    fn add_block(&mut self, path: &mut Vec<usize>, block: &Block) {
        for (index, statement) in block.statements.iter().enumerate() {
            match statement {
                Statement::Declaration(it) => it.variables.iter().for_each(|it| self.add_variable(path, it)),
                Statement::Label(label) => self.add(path, &label.name),
                Statement::CallPrototype(prototype) => self.add(path, &prototype.name),
                Statement::CallTargets(list) | Statement::BranchTargets(list) => self.add(path, &list.name),
                Statement::Block(inner) => {
                    path.push(index);
                    self.add_block(path, inner);
                    path.pop();
                }
                _ => {}
            }
        }
    }

    fn names(&mut self, path: &[usize], name: &str) -> &mut Names {
        self.scopes.entry(path.to_vec()).or_default().entry(stem(name).into()).or_default()
    }
}
