//! A template with its constraints, without any C++.

use ptx_instr::asm::{self, Template};
use ptx_instr::spec::Spec;

use super::{all_warnings, marked};

#[track_caller]
fn faults(text: &str, template: Template<'_>) -> String {
    let report = asm::check(&template, all_warnings());
    assert_eq!((report.checked, report.skipped.len()), (1, 0), "{text}");
    marked(text, &report)
}

#[test]
fn llvm_spells_operands_with_a_dollar() {
    let cases = [
        ("mov.u32 $0, %laneid;", "=r", ""),
        ("{ $$again: add.u32 ${0}, ${1:r}, $2; bra $$again; }", "=&r, r, n", ""),
        ("a${:uid}: add.u32$0, $0, 1;", "=r,0", ""),
        ("@$2 ld.global.b8 { $0 }, [ $1 + 0 ];", "=c,l,b", "guarded-output $0"),
        ("add.u32 $0, $0, 1;", "=r", "output-read $0"),
        ("add.u64 $0, $1, 1;", "=l,r", "type $1"),
        ("mov.u32 $0, $1;", "=r,~{memory}", "operands $1"),
        ("{ $L: }", "", "syntax $L"),
        ("st.u32 [$0], 1;", "l", "missing-memory-clobber st.u32; missing-volatile st.u32"),
        ("pause;", "", "unknown-opcode pause"),
    ];
    for (text, constraints, expected) in cases {
        assert_eq!(faults(text, Template::llvm(text, constraints)), expected, "{text}");
    }
}

#[test]
fn gcc_spells_them_with_a_percent_sign() {
    let text = "mov.u32 %0, %%clock;";
    assert_eq!(faults(text, Template::gcc(text, "=r")), "missing-volatile mov.u32");
    assert_eq!(faults(text, Template::gcc(text, "=r").volatile(true)), "");
    assert_eq!(faults(text, Template::gcc(text, "=x")), format!("operands {text}"));
}

#[test]
fn a_constant_within_a_word_needs_its_value() {
    let text = "not.b$1 $0, $0;";
    let template = Template::llvm(text, "+r,n");
    assert_eq!(asm::check(&template, all_warnings()).skipped[0].location().column(), 6);
    assert_eq!(faults(text, template.clone().constant(1, 32)), "");
    assert_eq!(faults(text, template.constant(1, 23)), "modifiers .b$1");
}

#[test]
fn a_pasted_instruction_gets_the_warnings_from_its_facts() {
    let block = "tally.u32 d, [a];\n#![operands(d: inout .u32; a: store)]\n#![effects(none)]";
    let spec = Spec::load([("tally", block)]).unwrap();
    let text = "tally.u32 %0, [%1];";
    let template = Template::gcc(spec.source(text), "=r,l").volatile(true);
    assert_eq!(faults(text, template), "missing-memory-clobber tally.u32; output-read %0");
}
