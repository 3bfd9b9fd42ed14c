//! Tests of the library, through its public API. Those that need ptxas or the corpus are ignored by default.

mod accessors;
mod allocations;
mod any_instruction;
mod binaries;
mod built_trees;
mod calls_and_addresses;
mod conformance;
mod constants;
mod constructors;
mod corpus;
mod dead_code;
mod declared_tables;
mod diagnostics;
mod diff;
mod drawing;
mod editing;
mod editor;
mod effects;
mod examples;
mod extract;
mod fields;
mod figures;
mod files;
mod flow;
mod formatting;
mod forms;
mod generating;
mod inline_asm;
mod inlining;
mod inserted;
mod intermediate_source;
mod json;
mod kernel_names;
mod layout;
mod lazy;
mod limits;
mod linking;
mod lint;
mod loading;
mod messages;
mod module_checks;
mod names;
mod new_headers;
mod pages;
mod pasted_roles;
mod public_names;
mod requirements;
mod resolving;
mod retarget;
mod round_trip;
mod rules;
mod shortcut;
mod single_statements;
mod spans;
mod spec;
mod stored;
mod tokens;
mod tree;
mod vectors;
mod verdicts;
mod warnings;

/// What nvcc makes of two small kernels.
const SAMPLE: &str = include_str!("../../samples/kernels.ptx");

/// A module with one kernel, `k`, around `body`.
fn kernel(body: &str) -> String {
    format!(".version 9.0\n.target sm_90\n.address_size 64\n.entry k()\n{{\n{body}\n}}\n")
}

/// Compares with a file under `tests/fixtures`. `UPDATE_SNAPSHOTS=1` writes it instead.
#[track_caller]
fn assert_snapshot(name: &str, actual: &str) {
    let path = ptx_instr_tests::fixtures::path(name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return std::fs::write(path, actual).unwrap();
    }
    let expected = std::fs::read_to_string(path).unwrap_or_default();
    if expected == actual {
        return;
    }
    let only_in = |one: &str, other: &str| {
        let known: std::collections::HashSet<_> = other.lines().collect();
        one.lines().filter(|line| !known.contains(line)).take(20).collect::<Vec<_>>().join("\n")
    };
    let (gone, new) = (only_in(&expected, actual), only_in(actual, &expected));
    panic!("{name} differs; UPDATE_SNAPSHOTS=1 records it anew\n--- gone\n{gone}\n--- new\n{new}");
}
