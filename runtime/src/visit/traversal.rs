//! One definition of the walk over the tree, from which `Visit` and `VisitMut` are both made.

/// Passes one row for each node to the macro `$define`: the method's name in both traits, the node's type, and a body
/// that visits its children.
///
/// In a body, `call!(v.visit_x visit_x_mut (child))` calls whichever of the two methods is in the trait being defined,
/// and `&$($mut)?` is `&` or `&mut`.
macro_rules! traversal {
    ($define:ident, $operand:ident, $operand_kind:ident, $fields:ident, $($mut:tt)?) => {
        $define! {
            visit_module visit_module_mut (v, node: Module<I>) {
                for item in &$($mut)? node.items { call!(v.visit_item visit_item_mut (item)); }
            }
            visit_item visit_item_mut (v, node: Item<I>) {
                match node {
                    Item::Declaration(node) => call!(v.visit_declaration visit_declaration_mut (node)),
                    Item::Function(node) => call!(v.visit_function visit_function_mut (node)),
                    Item::Alias(node) => call!(v.visit_alias visit_alias_mut (node)),
                    Item::Section(node) => call!(v.visit_section visit_section_mut (node)),
                    Item::Version(_) | Item::Target(_) | Item::AddressSize(_) | Item::Pragma(_) => {}
                    Item::File(_) | Item::Dwarf(_) | Item::SourceSection(_) | Item::MetadataSection(_) | Item::Invalid(_) => {}
                }
            }
            visit_function visit_function_mut (v, node: Function<I>) {
                for result in &$($mut)? node.results { call!(v.visit_parameter visit_parameter_mut (result)); }
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
                for parameter in &$($mut)? node.parameters { call!(v.visit_parameter visit_parameter_mut (parameter)); }
                if let Some(body) = &$($mut)? node.body { call!(v.visit_block visit_block_mut (body)); }
            }
            visit_parameter visit_parameter_mut (v, node: Parameter) {
                if let Some(name) = &$($mut)? node.name { call!(v.visit_name visit_name_mut (name)); }
            }
            visit_alias visit_alias_mut (v, node: Alias) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
                call!(v.visit_name visit_name_mut (&$($mut)? node.target));
            }
            visit_block visit_block_mut (v, node: Block<I>) {
                for statement in &$($mut)? node.statements { call!(v.visit_statement visit_statement_mut (statement)); }
            }
            visit_statement visit_statement_mut (v, node: Statement<I>) {
                match node {
                    Statement::Instruction(node) => call!(v.visit_instruction visit_instruction_mut (node)),
                    Statement::Label(node) => call!(v.visit_label visit_label_mut (node)),
                    Statement::Declaration(node) => call!(v.visit_declaration visit_declaration_mut (node)),
                    Statement::Block(node) => call!(v.visit_block visit_block_mut (node)),
                    Statement::Loc(node) => call!(v.visit_loc visit_loc_mut (node)),
                    Statement::CallPrototype(node) => call!(v.visit_call_prototype visit_call_prototype_mut (node)),
                    Statement::CallTargets(node) | Statement::BranchTargets(node) => call!(v.visit_target_list visit_target_list_mut (node)),
                    Statement::Prototype(node) => call!(v.visit_function visit_function_mut (node)),
                    Statement::Alias(node) => call!(v.visit_alias visit_alias_mut (node)),
                    Statement::LocIntermediate(_) | Statement::Pragma(_) | Statement::Target(_) | Statement::Invalid(_) | Statement::Comment(_) => {}
                }
            }
            visit_label visit_label_mut (v, node: Label) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
            }
            visit_call_prototype visit_call_prototype_mut (v, node: CallPrototype) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
                for result in &$($mut)? node.results { call!(v.visit_parameter visit_parameter_mut (result)); }
                for parameter in &$($mut)? node.parameters { call!(v.visit_parameter visit_parameter_mut (parameter)); }
            }
            visit_target_list visit_target_list_mut (v, node: TargetList) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
                for target in &$($mut)? node.targets { call!(v.visit_name visit_name_mut (&$($mut)? target.name)); }
            }
            visit_declaration visit_declaration_mut (v, node: Declaration) {
                for variable in &$($mut)? node.variables { call!(v.visit_variable visit_variable_mut (variable)); }
            }
            visit_variable visit_variable_mut (v, node: Variable) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.name));
                if let Some(value) = &$($mut)? node.initializer { call!(v.visit_initializer visit_initializer_mut (value)); }
            }
            visit_initializer visit_initializer_mut (v, node: Initializer) {
                match node {
                    Initializer::Constant(expr) => call!(v.visit_expr visit_expr_mut (expr)),
                    Initializer::Address { symbol, offset, .. } => {
                        call!(v.visit_name visit_name_mut (symbol));
                        if let Some(offset) = offset { call!(v.visit_expr visit_expr_mut (offset)); }
                    }
                    Initializer::Masked(_, value) => call!(v.visit_initializer visit_initializer_mut (value)),
                    Initializer::List(all) => for value in all { call!(v.visit_initializer visit_initializer_mut (value)); },
                    Initializer::Fields(fields) => for (_, value) in fields {
                        if let FieldInitializer::Constant(expr) = value { call!(v.visit_expr visit_expr_mut (expr)); }
                    },
                }
            }
            visit_instruction visit_instruction_mut (v, node: Instruction<I>) {
                if let Some(guard) = &$($mut)? node.guard { call!(v.visit_name visit_name_mut (&$($mut)? guard.predicate)); }
                let $($mut)? fields = node.op.$fields();
                for index in 0..fields.slot_count() {
                    match fields.reborrow().$operand(index) {
                        Some($operand_kind::Value(operand)) => call!(v.visit_operand visit_operand_mut (operand)),
                        Some($operand_kind::Address(address)) => call!(v.visit_address visit_address_mut (address)),
                        Some($operand_kind::List(list)) => for operand in list { call!(v.visit_operand visit_operand_mut (operand)); },
                        None => {}
                    }
                }
            }
            visit_operand visit_operand_mut (v, node: Operand) {
                match node {
                    Operand::Name(name) | Operand::Component(name, _) | Operand::Not(name) => call!(v.visit_name visit_name_mut (name)),
                    Operand::Immediate(expr) => call!(v.visit_expr visit_expr_mut (expr)),
                    Operand::Offset(sum) => {
                        call!(v.visit_name visit_name_mut (&$($mut)? sum.base));
                        call!(v.visit_expr visit_expr_mut (&$($mut)? sum.offset));
                    }
                    Operand::Element(element) => call!(v.visit_element visit_element_mut (element)),
                    Operand::Vector(all) => for element in all { call!(v.visit_operand visit_operand_mut (element)); },
                    Operand::Special(_) | Operand::Sink => {}
                }
            }
            visit_address visit_address_mut (v, node: Address) {
                match node {
                    Address::Based { base, offset } => {
                        call!(v.visit_name visit_name_mut (base));
                        if let Some(offset) = offset { call!(v.visit_expr visit_expr_mut (offset)); }
                    }
                    Address::Absolute(expr) => call!(v.visit_expr visit_expr_mut (expr)),
                    Address::Element(element) => call!(v.visit_element visit_element_mut (element)),
                }
            }
            visit_element visit_element_mut (v, node: Element) {
                call!(v.visit_name visit_name_mut (&$($mut)? node.array));
                call!(v.visit_operand visit_operand_mut (&$($mut)? node.index));
            }
            visit_loc visit_loc_mut (v, node: Loc) {
                if let Some(inlined) = &$($mut)? node.inlined_at { call!(v.visit_debug_name visit_debug_name_mut (&$($mut)? inlined.function_name)); }
            }
            visit_section visit_section_mut (v, node: Section) {
                for entry in &$($mut)? node.entries {
                    match entry {
                        SectionEntry::Label(name) => call!(v.visit_name visit_name_mut (name)),
                        SectionEntry::Address(_, name, _) => call!(v.visit_debug_name visit_debug_name_mut (name)),
                        SectionEntry::Difference(_, labels) => {
                            call!(v.visit_name visit_name_mut (&$($mut)? labels.0));
                            call!(v.visit_name visit_name_mut (&$($mut)? labels.1));
                        }
                        SectionEntry::Bytes(_) | SectionEntry::Integer(..) => {}
                    }
                }
            }
            visit_expr visit_expr_mut (_v, _node: Expr) {}
            visit_name visit_name_mut (_v, _node: Name) {}
            visit_debug_name visit_debug_name_mut (_v, _node: DebugName) {}
        }
    };
}
pub(crate) use traversal;
