//! The parser's `unsafe` on each kind of field. It is small enough for Miri; `docs/testing.md` has the command.

use ptx_instr_runtime::ast::{Instruction, Module};
use ptx_instr_runtime::{InstructionSet, instruction_set};

mod demo {
    ptx_instr_runtime::ptx_instr! {
        #[name = Inline] demo{.sat}.inline  d{|p}, [a]{, c};
        #[name = Lists]  demo.lists         (results), d, (arguments);
        #[boxed]
        #[name = Boxed]  demo.rnd.boxed     d, [a], b, c{, e};
    }
}

instruction_set! {
    enum Nested { Demo(demo::Demo) }
}

const BODY: &str = "
    demo.sat.inline a_name_that_is_not_inline, [a_name_that_is_not_inline+0x10];
    @!p demo.sat.inline %r1|p, [%rd1], {a, 010};
    demo.sat.inline %r1, [%rd1+-4], %tid.x;
    demo.lists (a, b), -1, (a_name_that_is_not_inline);
    demo.rz.boxed {a, b}, [a], 1, 0f3F800000, e;
    demo.rz.boxed d, [a], 1, 1 + 2;
";

fn assert_repeats_are_read_alike<I: InstructionSet>() {
    let text = format!(".entry k() {{ {} }} // The shortcut stops short of the end of a text.", BODY.repeat(3));
    let module: Module<I> = text.parse().unwrap();
    assert_eq!(module.instructions().count(), 18);
    for instruction in module.clone().instructions() {
        assert_eq!(text[instruction.span.range()].parse::<Instruction<I>>().as_ref(), Ok(instruction));
    }
}

#[test]
fn a_repeated_instruction_equals_itself_read_alone() {
    assert_repeats_are_read_alike::<demo::Demo>();
    assert_repeats_are_read_alike::<Nested>();
}
