//! Whole modules that mix the built-in set with a user's instructions, and blocks that grow.

use ptx_instr::visit::Visit;
use ptx_instr::{Instruction, InstructionSet, Module, Name, PtxUnparser};
use ptx_instr_downstream::{Extended, blend, wide_add};

const TEXT: &str = "\
.version 9.0
.target sm_90
.entry k()
{
    .reg .b128 q;
    .reg .f32 x, w;
    add.b128   q, q, q;  // the new form
    add.f32    x, x, x;
    blend.f32.sat x, x, 1.0, w;
}
";

#[test]
fn a_mixed_module_parses_prints_and_checks() {
    let mut module: Module<Extended> = TEXT.parse().unwrap();
    let forms: Vec<_> = module.instructions().map(|it| it.form().name()).collect();
    assert_eq!(forms, ["AddB128", "AddF32", "BlendPlain"]);
    assert_eq!(module.to_string(), TEXT);
    assert_eq!(module.to_ptx().parse::<Module<Extended>>().unwrap(), module);
    assert!(module.check().is_empty(), "{}", module.check());
    assert_eq!(ptx_instr::parse(TEXT).unwrap_err().diagnostics().len(), 2);

    let last = module.instructions_mut().last().unwrap().op.downcast_mut::<blend::BlendPlain>().unwrap();
    last.weight = None;
    assert_eq!(module.to_string(), TEXT.replace("blend.f32.sat x, x, 1.0, w", "blend.sat.f32 x, x, 1.0"));
    assert!(module.instructions().next().unwrap().op.downcast_ref::<wide_add::AddB128>().is_some());
}

#[test]
fn facts_and_symbols_are_checked_for_new_instructions() {
    let faults = |from, to| {
        let module: Module<Extended> = TEXT.replace(from, to).parse().unwrap();
        module.check().iter().map(|fault| fault.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(faults("sm_90", "sm_89"), ["`blend.sat.f32` needs `.target sm_90` or later; this module has `sm_89`"]);
    assert_eq!(faults("f32.sat", "f64.sat")[0], "`.sat` needs `.f32`");
    assert_eq!(faults("q, q, q", "q, q, nowhere"), ["`nowhere` is not declared"]);
}

#[test]
fn a_mixed_module_is_visited_and_stored() {
    struct Names(Vec<String>);
    impl Visit<'_, Extended> for Names {
        fn visit_name(&mut self, name: &Name) {
            self.0.push(name.to_string());
        }
    }
    let (module, mut names) = (TEXT.parse::<Module<Extended>>().unwrap(), Names(Vec::new()));
    names.visit_module(&module);
    assert_eq!(names.0.join(" "), "k q x w q q q x x x x x w");
    let json = serde_json::to_string(&module).unwrap();
    assert_eq!(serde_json::from_str::<Module<Extended>>(&json).unwrap(), module);
    assert!(serde_json::from_str::<Module>(&json).unwrap_err().to_string().contains("unknown form `AddB128`"));
}

/// A program that is written against the first version of a block, and must work with the second.
macro_rules! program {
    ($test:ident, $($block:tt)*) => {
        #[test]
        #[allow(unreachable_patterns, reason = "another crate needs the wildcards; this one can see that there are no more")]
        fn $test() {
            mod scale {
                ptx_instr::ptx_instr! { $($block)* }
            }
            use scale::{Rnd, Scale, ScaleF32, ScaleF64};
            let name = |text: &str| text.parse::<Name>().unwrap();
            let mut built = ScaleF32::new(Rnd::Rz, name("d"), 1.5_f32);
            built.ftz = true;
            assert_eq!(Instruction::<Scale>::new(built.clone()).to_string(), "scale.rz.ftz.f32 d, 0f3FC00000;");
            match "scale.rn.f64 d, a;".parse().unwrap() {
                Scale::F64(ScaleF64 { rnd, .. }) => assert!(matches!(rnd, Rnd::Rn)),
                Scale::F32(_) => panic!("it is an `.f64`"),
                _ => panic!("it is a known form"),
            }
            let stored = r#"{"form":"ScaleF32","modifiers":{"rnd":".rz","ftz":true},"operands":{"d":{"name":"d"},"a":{"immediate":"0f3FC00000"}}}"#;
            assert_eq!(serde_json::from_str::<Scale>(stored).unwrap(), Scale::F32(built));
        }
    };
}

program! { a_program_works_with_a_block,
    scale.rnd{.ftz}.f32  d, a;
    scale.rnd.f64        d, a;
    .rnd = { .rn, .rz };
}

program! { and_after_it_gains_a_modifier_an_operand_a_member_and_forms,
    scale.rnd.f16              d, a;
    scale.rnd{.sat}{.ftz}.f32  d, a{, bias};
    scale.rnd.relu.f32         d, a;
    scale.rnd{.ftz}.f64        d, a;
    .rnd = { .rm, .rn, .rz };
}
