//! The roles that the manual's blocks get without facts, against those that the built-in facts state.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use ptx_instr::view::Role;
use ptx_instr::{Inst, InstructionSet};
use ptx_instr_notation::compile_text;
use ptx_instr_runtime::__private::{Slot, Syntax, syntax_of};
use ptx_instr_tests::fixtures;

/// The built-in forms whose opcode this form begins with, or else comes nearest to.
fn counterparts(form: &Syntax, builtin: &[&'static Syntax]) -> Vec<&'static Syntax> {
    let words = |line: &str| -> Vec<String> { line.split(['.', '{', ' ', ';']).map(String::from).collect() };
    let own = words(form.line);
    let likeness = |syntax: &Syntax| {
        let name_length = syntax.opcode.split('.').count();
        let theirs = words(syntax.line);
        let shared = theirs.iter().zip(&own).take(name_length).take_while(|(theirs, ours)| theirs == ours).count();
        (shared == name_length, shared)
    };
    let best = builtin.iter().map(|syntax| likeness(syntax)).max().unwrap_or_default();
    builtin.iter().copied().filter(|syntax| best.1 > 0 && likeness(syntax) == best).collect()
}

/// The role that the facts give an operand of this name, but for special cases.
fn stated_role(operand: &Slot, counterparts: &[&'static Syntax]) -> Option<Role> {
    let mut slots = counterparts.iter().flat_map(|syntax| syntax.operands);
    let slot = slots.find(|slot| slot.field == operand.field)?;
    Some(slot.declarations.last().map_or(Role::Read, |declaration| declaration.role))
}

#[test]
fn a_pasted_block_knows_its_results_with_exceptions_as_recorded() {
    let builtin: Vec<_> = Inst::forms().into_iter().map(syntax_of).collect();
    let mut disagreements = BTreeSet::new();
    let mut compared = 0;
    for file in fixtures::files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("downstream/syntax"), "txt") {
        let block = file.file_stem().unwrap().display();
        let instruction = compile_text(&fs::read_to_string(&file).unwrap()).instruction;
        for form in instruction.iter().flat_map(|instruction| &instruction.forms).map(|form| form.syntax) {
            let counterparts = counterparts(form, &builtin);
            for operand in form.operands.iter().filter(|operand| !operand.field.is_empty()) {
                let inferred = operand.role;
                let name = operand.name;
                compared += 1;
                match stated_role(operand, &counterparts) {
                    Some(stated) if stated == inferred => {}
                    Some(stated) => _ = disagreements.insert(format!("{block} {name}: {inferred:?}, not {stated:?}\n")),
                    None => {
                        _ = disagreements
                            .insert(format!("{block} {name}: {inferred:?}; no built-in operand has this name\n"))
                    }
                }
            }
        }
    }
    assert!(compared > 2000, "only {compared} operands");
    crate::assert_snapshot("snapshots/pasted-roles.txt", &disagreements.into_iter().collect::<String>());
}

#[test]
fn results_stand_first() {
    let cases = [
        ("insert.b32 f, a, b;", "f"),
        ("read.b32 d;", "d"),
        ("sleep.u32 t;", ""),
        ("sync a, b;", ""),
        ("free.b32 taddr, count;", ""),
        ("store.b32 [a], value;", ""),
        ("poll.b64 done|failed, report, [addr], state;", "done failed report"),
        ("split.b64 {low, high}, whole;", "low high"),
        ("invoke (results), func, (arguments);", "results"),
        ("invoke func, (arguments);", ""),
        ("#[operands(second: out .b32)] swap first, second;", ""),
    ];
    for (block, expected) in cases {
        let form = compile_text(block).instruction.unwrap().forms[0].syntax;
        let results = form.operands.iter().filter(|operand| operand.role == Role::Written);
        assert_eq!(results.map(|operand| operand.name).collect::<Vec<_>>().join(" "), expected, "{block}");
    }
}
