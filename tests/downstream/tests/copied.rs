//! Blocks as they are really copied: from a file, from a string, and with the manual's prose.

#![deny(warnings)]

use ptx_instr::Instruction;
use ptx_instr::view::Role;

mod from_file {
    ptx_instr::ptx_instr! {
        #![name = Blend]
        #![operands(a-desc: out .type)]
        include_str!("text/copied.txt")
    }
}

#[test]
fn a_file_may_hold_what_a_browser_gives() {
    let text = "mix.u32 x, y, z.b70;";
    let from_file::Blend::Plain(form) = text.parse().unwrap();
    assert_eq!((form.ty, form.bsel), (from_file::Type::U32, from_file::Bsel::new([7, 0])));
    assert_eq!(form.a_desc.to_string(), "y");
    let instruction: Instruction<from_file::Blend> = text.parse().unwrap();
    assert_eq!(instruction.operands().nth(1).unwrap().role, Role::Written);
}

mod shared {
    ptx_instr::ptx_instr! { "facts second_is_result { #[operands(a: out .type)] }" }
}

mod from_string {
    use super::shared::second_is_result;

    ptx_instr::ptx_instr! {
        #[use(second_is_result)]
        Typed: "add.type\u{A0}\u{A0}d, a, b;"
        .type = { .u16, .u32 };
    }
}

#[test]
fn a_string_stands_among_tokens_and_can_name_facts() {
    let text = "add.u16 x, y, z;";
    assert_eq!(text.parse::<from_string::AddTyped>().unwrap().ty, from_string::Type::U16);
    let instruction: Instruction<from_string::Add> = text.parse().unwrap();
    assert_eq!(instruction.operands().nth(1).unwrap().role, Role::Written);
}

mod with_prose {
    ptx_instr::ptx_instr! {
        Syntax

        Atomic operation with scalar type:
        atom.add.u32 d, [a], b{.bsel};
        .bsel = { .h10, .h32 };
           .bsel defaults to .h32

        FP8 floating point type
        atom.add.e4m3 d, [a], b;
    }
}

#[test]
fn prose_is_skipped() {
    assert!(matches!("atom.add.u32 x, [p], y;".parse(), Ok(with_prose::AtomAdd::U32(_))));
    assert!(matches!("atom.add.e4m3 x, [p], y;".parse(), Ok(with_prose::AtomAdd::E4m3(_))));
}
