//! Every method and function of both visitors.

use std::collections::BTreeSet;

use ptx_instr::ast::*;
use ptx_instr::visit::{self, Visit};
use ptx_instr::visit_mut::{self, VisitMut};
use ptx_instr::{Inst, InstructionSet};

use crate::{NODES, read};

/// The methods that were called.
#[derive(Default)]
struct Called(BTreeSet<&'static str>);

macro_rules! methods {
    ($($shared:ident $mutable:ident $node:ty;)+) => {
        const METHODS: &[&str] = &[$(stringify!($shared)),+];

        impl<'ast, I: InstructionSet> Visit<'ast, I> for Called {$(
            fn $shared(&mut self, node: &'ast $node) {
                self.0.insert(stringify!($shared));
                visit::$shared::<I, Self>(self, node);
            }
        )+}

        impl<I: InstructionSet> VisitMut<I> for Called {$(
            fn $mutable(&mut self, node: &mut $node) {
                self.0.insert(stringify!($shared));
                visit_mut::$mutable::<I, Self>(self, node);
            }
        )+}
    };
}

methods! {
    visit_module visit_module_mut Module<I>;
    visit_item visit_item_mut Item<I>;
    visit_function visit_function_mut Function<I>;
    visit_parameter visit_parameter_mut Parameter;
    visit_alias visit_alias_mut Alias;
    visit_block visit_block_mut Block<I>;
    visit_statement visit_statement_mut Statement<I>;
    visit_label visit_label_mut Label;
    visit_call_prototype visit_call_prototype_mut CallPrototype;
    visit_target_list visit_target_list_mut TargetList;
    visit_declaration visit_declaration_mut Declaration;
    visit_variable visit_variable_mut Variable;
    visit_initializer visit_initializer_mut Initializer;
    visit_instruction visit_instruction_mut Instruction<I>;
    visit_operand visit_operand_mut Operand;
    visit_address visit_address_mut Address;
    visit_element visit_element_mut Element;
    visit_loc visit_loc_mut Loc;
    visit_section visit_section_mut Section;
    visit_expr visit_expr_mut Expr;
    visit_name visit_name_mut Name;
    visit_debug_name visit_debug_name_mut DebugName;
}

#[test]
fn each_method_is_reached() {
    let mut module: Module<Inst> = read(NODES);
    let (mut shared, mut mutable) = (Called::default(), Called::default());
    visit::visit_module(&mut shared as &mut dyn Visit<'_, Inst>, &module);
    shared.visit_module(&module);
    (&mut mutable as &mut dyn VisitMut<Inst>).visit_module_mut(&mut module);
    let all: BTreeSet<_> = METHODS.iter().copied().collect();
    assert_eq!((shared.0, mutable.0), (all.clone(), all));
}

#[test]
fn one_method_is_enough() {
    struct Names<'ast>(Vec<&'ast str>);
    impl<'ast> Visit<'ast, Inst> for Names<'ast> {
        fn visit_name(&mut self, name: &'ast Name) {
            self.0.push(name);
        }
    }
    struct Upper;
    impl VisitMut<Inst> for Upper {
        fn visit_name_mut(&mut self, name: &mut Name) {
            *name = read(&name.to_uppercase());
        }
    }
    let mut module: Module<Inst> = read(".entry k(.param .u64 a) { .reg .b32 r; top: @p ld.param.u32 r, [a]; }");
    Upper.visit_module_mut(&mut module);
    let mut names = Names(Vec::new());
    names.visit_module(&module);
    assert_eq!(names.0, ["K", "A", "R", "TOP", "P", "R", "A"]);
}
