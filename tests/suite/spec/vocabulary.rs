//! Types and special registers that a block declares.

use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Instruction, InstructionSet, Module, PtxUnparser, ScalarType};

use super::{SM_90, codes, host, spec};

macro_rules! block {
    ($($token:tt)*) => {
        mod widen {
            ptx_instr::ptx_instr! { $($token)* }
        }
        const TEXT: &str = stringify!($($token)*);
    };
}

block! {
    widen.b256.e3m4x2 d, a;
    #![type(.b256, 256, bits)]
    #![type(.e3m4x2, 16, float)]
    #![special(%tile, .v4.u32, 9.6, sm_130)]
    #![special(%is_leader, .pred)]
    #![operands(d: out .b256; a: .e3m4x2)]
}

ptx_instr::instruction_set! {
    enum Next { Builtin(Inst), Widen(widen::Widen) }
}

const SM_130: &str = ".version 9.6\n.target sm_130";

fn assert_declarations_are_taken<I: InstructionSet + serde::Serialize + serde::de::DeserializeOwned>(spec: &Spec) {
    let instruction: Instruction<I> = spec.parse("widen.b256.e3m4x2 w, h;").unwrap();
    let types: Vec<_> = instruction.types().map(|ty| (ty.as_str(), ty.bits(), ty.is_float())).collect();
    assert_eq!(types, [(".b256", 256, false), (".e3m4x2", 16, true)]);
    assert!(instruction.types().all(|ty| matches!(ty, ScalarType::Declared(_))));

    let cases: [(&str, &str, &[&str]); 8] = [
        (SM_90, ".reg .b256 w; widen.b256.e3m4x2 w, h;", &[]),
        (SM_90, "widen.b256.e3m4x2 a, h;", &["type"]),
        (SM_90, ".reg .b512 w;", &["syntax"]),
        (SM_130, "mov.u32 r, %tile.y; @%is_leader mov.pred p, %is_leader;", &[]),
        (SM_130, "mov.u64 a, %tile.y;", &["type"]),
        (SM_130, "mov.u32 %tile.x, r;", &["type"]),
        (SM_130, "mov.u32 r, %tiles;", &["undeclared"]),
        (".version 9.6\n.target sm_90", "mov.u32 r, %tile.y;", &["target"]),
    ];
    for (header, body, expected) in cases {
        assert_eq!(codes::<I>(spec, header, body), expected, "{body}");
    }

    let text =
        host(SM_90, ".shared .b256 s2[3]; st.shared.b32 [s2], r;").replace("k()", "k(.param .u8 x, .param .b256 y)");
    let module = Module::<I>::parse(spec.source(&text)).unwrap();
    assert!(module.check().is_empty(), "{}", module.check());
    let layout = &module.kernel_layouts()[0];
    assert_eq!((layout.parameters[1].size, layout.parameters[1].align, layout.shared_bytes), (32, 32, Some(96)));
    assert_eq!(Module::<I>::parse(spec.source(module.to_ptx())).unwrap(), module);
    let stored = serde_json::to_value(&module).unwrap();
    assert_eq!(spec.deserialize::<Module<I>, _>(&stored).unwrap(), module);
    assert_declared_registers_are_special::<I>(spec);
}

fn assert_declared_registers_are_special<I: InstructionSet + serde::Serialize + serde::de::DeserializeOwned>(
    spec: &Spec,
) {
    // The second read takes the parser's shortcut, and the third is of a variable.
    let text = ".entry k() { mov.pred p, %is_leader; mov.pred p, %is_leader; { .reg .pred %is_leader; mov.pred p, %is_leader; }
        mov.u32 r, %tile.y; } .func f(.reg .pred %is_leader) { mov.pred p, %is_leader; }";
    let module = Module::<I>::parse(spec.source(text)).unwrap();
    let volatile: Vec<_> = module.instructions().map(|it| it.effects().is_volatile).collect();
    assert_eq!(volatile, [true, true, false, true, false]);

    let stored = serde_json::to_string(&module).unwrap();
    let as_names = stored.replace(r#""special":"%is_leader""#, r#""name":"%is_leader""#);
    assert_ne!(as_names, stored);
    for json in [stored, as_names] {
        assert_eq!(spec.deserialize::<Module<I>, _>(&mut serde_json::Deserializer::from_str(&json)).unwrap(), module);
    }

    let mut read: Instruction<I> = spec.parse("mov.u32 r, %tile.y;").unwrap();
    assert_eq!(spec.deserialize::<Instruction<I>, _>(serde_json::to_value(&read).unwrap()).unwrap(), read);
    read.change().set_operand("d", "s").apply().unwrap();
    assert!(read.effects().is_volatile);
    assert!(!"mov.pred p, %is_leader;".parse::<Instruction>().unwrap().effects().is_volatile);
}

#[test]
fn in_the_macro() {
    assert_declarations_are_taken::<Next>(&Spec::default());
}

#[test]
fn in_a_spec() {
    assert_declarations_are_taken::<Inst>(&spec(&[TEXT]));
}

#[test]
fn only_for_the_texts_that_are_parsed_with_it() {
    let [narrow, wide] = [8, 24].map(|bits| spec(&[&format!("#![type(.odd, {bits}, unsigned)]")]));
    let bits = |spec: &Spec| spec.parse::<ptx_instr::ast::Declaration>(".reg .odd x;").map(|it| it.storage.ty.bits());
    assert_eq!([bits(&narrow).ok(), bits(&wide).ok(), bits(&Spec::default()).ok()], [Some(8), Some(24), None]);
}

#[test]
fn a_process_can_declare_any_number_of_types() {
    for bits in 1..=100 {
        let spec = spec(&[&format!("#![type(.many, {bits}, unsigned)]")]);
        assert_eq!(spec.parse::<ptx_instr::ast::Declaration>(".reg .many x;").unwrap().storage.ty.bits(), bits);
    }
}

#[test]
fn blocks_that_disagree_are_refused() {
    let error = Spec::load([("a", "#![type(.odd, 8, unsigned)]"), ("b", "\n#![type(.odd, 8, signed)]")]).unwrap_err();
    assert!(error.to_string().contains("`.odd` is declared in another way in `a`\n --> b:2:"), "{error}");
}
