//! Types, changes and patterns, for built-in, macro-made and loaded forms alike.

use ptx_instr::spec::Spec;
use ptx_instr::view::{Change, Pattern, Role};
use ptx_instr::{Address, Inst, Instruction, InstructionSet, Module, Name, Operand, ScalarType, Spanned};
use ptx_instr_tests::fixtures;

use crate::kernel;

const BLEND: &str = "blend{.sat}.type d, a{, b}; .type = {.f32, .s16}; #![operands(d: out .type; a, b: .type)]";

mod blend {
    ptx_instr::ptx_instr! { blend{.sat}.type d, a{, b}; .type = {.f32, .s16}; #![operands(d: out .type; a, b: .type)] }
}

fn read(text: &str) -> Instruction {
    text.parse().unwrap()
}

#[test]
fn each_operand_has_its_type() {
    for (text, expected) in [
        ("mad.wide.s16 d, a, b, c;", ".s32 .s16 .s16 .s32"),
        ("setp.lt.and.f64 p|q, a, b, !c;", ".pred .pred .f64 .f64 .pred"),
        ("shl.b64 d, a, 3;", ".b64 .b64 .u32"),
        ("cvt.rn.f32.s64 d, a;", ".f32 .s64"),
        ("ld.global.v2.u8 {a, b}, [c];", ".u8 -"),
        ("ld.global.v2.f32 v, [c];", ".f32 -"),
        ("mov.b64 {a, b}, c;", ".b32 .b64"),
        ("mov.b64 c, {a, b, a, b};", ".b64 .b16"),
        ("bra done;", "-"),
    ] {
        let instruction = read(text);
        let types = instruction.operands().map(|it| instruction.operand_type(it.name).map_or("-", ScalarType::as_str));
        assert_eq!(types.collect::<Vec<_>>().join(" "), expected, "{text}");
    }
    assert_eq!(read("add.s32 d, a, b;").operand_type("c"), None);
    let unstated: Instruction = Spec::load([("", "odd.f32 d, a;")]).unwrap().parse("odd.f32 x, y;").unwrap();
    assert_eq!(unstated.operand_type("d"), None);
}

#[test]
fn a_constant_has_the_bits_of_its_type() {
    for (text, expected) in [
        ("add.f32 d, a, 1.0;", Some(0x3F80_0000)),
        ("add.f64 d, a, 1.0;", Some(0x3FF0_0000_0000_0000)),
        ("add.s16 d, a, -1;", Some(0xFFFF)),
        ("shl.b64 d, a, WARP_SZ - 33;", Some(0xFFFF_FFFF)),
        ("and.pred d, a, 4;", Some(1)),
        ("add.f32 d, a, 1;", None),
        ("add.s32 d, a, b;", None),
    ] {
        assert_eq!(read(text).operand_bits("b"), expected, "{text}");
    }
}

#[track_caller]
fn changed(text: &str, change: impl FnOnce(Change<'_, Inst>) -> Change<'_, Inst>) -> String {
    let mut instruction = read(text);
    match change(instruction.change()).apply() {
        Ok(()) => instruction.to_string(),
        Err(error) => {
            assert_eq!(instruction, read(text));
            error.first().message().into()
        }
    }
}

#[test]
fn modifiers_change_and_the_form_follows() {
    let load = "@!p ld.global.u32 a, [b];";
    assert_eq!(changed(load, |it| it.add_modifier(".relaxed.gpu")), "@!p ld.relaxed.gpu.global.u32 a, [b];");
    assert_eq!(changed(load, |it| it.remove_modifier(".global")), "@!p ld.u32 a, [b];");
    assert_eq!(changed(load, |it| it.replace_modifier(".global", ".shared::cta")), "@!p ld.shared::cta.u32 a, [b];");
    assert_eq!(changed("cvta.global.u64 a, b;", |it| it.add_modifier(".to")), "cvta.to.global.u64 a, b;");
    assert_eq!(changed("cvt.s32.s32 a, b;", |it| it.replace_modifier(".s32", ".u8")), "cvt.u8.s32 a, b;");
    assert_eq!(changed("cvt.s32.s32 a, b;", |it| it.replace_modifier(".s32.s32", ".s32.u8")), "cvt.s32.u8 a, b;");
    assert_eq!(
        changed("shfl.up.b32 a|p, b, 1, 0;", |it| it.add_modifier(".sync").add_operand(-1)),
        "shfl.sync.up.b32 a|p, b, 1, 0, -1;"
    );

    assert_eq!(changed(load, |it| it.add_modifier(".shared")), "`.shared` conflicts with `.global`");
    assert_eq!(changed(load, |it| it.add_modifier(".ftz")), "`ld` has no modifier `.ftz`");
    assert_eq!(changed(load, |it| it.remove_modifier(".nc")), "the instruction has no modifier `.nc`");
    for words in ["", "nc", ".nc a, [b]; //", ". nc"] {
        assert_eq!(changed(load, |it| it.add_modifier(words)), format!("`{words}` is not a modifier"));
    }
}

#[test]
fn any_operand_is_set() {
    let load = "ld.global.u32 a, [b];";
    let address: Address = "[c+8]".parse().unwrap();
    assert_eq!(changed(load, |it| it.set_operand("a", address).set_operand("d", "x")), "ld.global.u32 x, [c+8];");
    let hinted = changed(load, |it| it.add_modifier(".L2::cache_hint").set_operand("cache_policy", "c"));
    assert_eq!(hinted, "ld.global.L2::cache_hint.u32 a, [b], c;");
    assert_eq!(changed(&hinted, |it| it.remove_modifier(".L2::cache_hint").remove_operand("cache_policy")), load);
    assert_eq!(changed("add.f32 a, b, c;", |it| it.set_operand("b", 1.0_f32)), "add.f32 a, b, 0f3F800000;");
    assert_eq!(changed("call f;", |it| it.set_operand("param_list", vec![1.into()])), "call f, (1);");
    let video = "vadd.u32.u32.u32 d, a.b0, b.h1;";
    let name: Name = "x".parse().unwrap();
    assert_eq!(
        changed(video, |it| it.set_operand("a", name).set_operand("b", "y.b2")),
        "vadd.u32.u32.u32 d, x.b0, y.b2;"
    );

    assert_eq!(changed(load, |it| it.set_operand("z", 1)), "the instruction has no operand `z`");
    for text in ["x, y", "x; //", "x /* */", "}", ""] {
        assert_eq!(changed("min.f32 a, b, c;", |it| it.set_operand("b", text)), format!("`{text}` is not one operand"));
    }
    for wrong in ["4", "[x]"] {
        assert!(read(load).change().set_operand("d", wrong).apply().is_err(), "{wrong}");
    }
}

#[test]
fn a_change_keeps_comments_and_declared_names() {
    let text = kernel(".reg .u32 %clock;\n@p  add.u32 a, /* in */ %clock, 1; // after");
    let mut module = ptx_instr::parse(&text).unwrap();
    let add = module.instructions_mut().next().unwrap();
    let spans = (add.span, add.op.span());
    add.change().replace_modifier(".u32", ".s32").apply().unwrap();
    assert_eq!((add.span, add.op.span()), spans);
    assert_eq!(module.to_string(), kernel(".reg .u32 %clock;\n@p add.s32 a, %clock, 1; /* in */ // after"));
    assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module);
}

#[test]
fn visiting_names_by_role_gives_those_of_the_iterator() {
    let rows = std::fs::read_to_string(fixtures::path("conformance/statements.tsv")).unwrap();
    let statements = rows.lines().filter_map(|row| format!("@p {}", row.split('\t').nth(4)?).parse().ok());
    let instructions: Vec<Instruction> = statements.collect();
    assert!(instructions.len() > 2000);
    for (instruction, has_role) in instructions.iter().flat_map(|it| [Role::is_read, Role::is_written].map(|f| (it, f)))
    {
        let mut visited = Vec::new();
        instruction.for_each_name(has_role, |name| visited.push(name));
        let expected = instruction.names().filter(|(_, role)| has_role(*role)).map(|(name, _)| name);
        assert_eq!(visited, Vec::from_iter(expected), "{instruction}");
    }
}

#[test]
fn names_are_changed_by_role() {
    let mut load = read("@a ld.global.v2.u32 {a, b}, t[a+1];");
    load.for_each_name_mut(|name, role| {
        if role == Role::Read {
            *name = format!("{name}2").parse().unwrap();
        }
    });
    assert_eq!(load.to_string(), "@a2 ld.global.v2.u32 {a, b}, t2[a2+1];");
}

fn exercise<I: InstructionSet>(mut blend: Instruction<I>) {
    assert_eq!((blend.operand_type("d"), blend.operand_bits("a")), (Some(ScalarType::S16), Some(0xFFFE)));
    blend.change().add_modifier(".sat").replace_modifier(".s16", ".f32").set_operand("b", 2.0).apply().unwrap();
    assert_eq!((&*blend.mnemonic(), blend.operand_bits("b")), ("blend.sat.f32", Some(0x4000_0000)));
    assert!(blend.change().add_modifier(".ftz").apply().is_err());
    assert!("bl*.f32.sat".parse::<Pattern>().unwrap().matches(&blend));
}

#[test]
fn macro_made_and_loaded_forms_are_alike() {
    exercise::<blend::Blend>("blend.s16 x, -2;".parse().unwrap());
    exercise::<Inst>(Spec::load([("", BLEND)]).unwrap().parse("blend.s16 x, -2;").unwrap());

    let spec = Spec::load([("", "abs.wild.f32 d, a;")]).unwrap();
    let mut abs = read("abs.f32 x, y;");
    assert!(abs.change().add_modifier(".wild").apply().is_err());
    abs.change().with_spec(&spec).add_modifier(".wild").apply().unwrap();
    assert_eq!(abs.to_string(), "abs.wild.f32 x, y;");
}

#[test]
fn patterns_find_what_they_say() {
    let mnemonics = [
        "ld.volatile.global.v4.f32 {a,a,a,a}, [a]",
        "ldu.global.f32 a, [a]",
        "st.shared::cta.u32 [a], a",
        "cp.async.bulk.commit_group",
        "cp.async.wait_all",
        "cvt.f32.f16 a, a",
        "cvt.f32.f32 a, a",
        "ld.const[2].u32 a, [a]",
        "vsub.u32.u32.u32 a, a, a",
    ];
    let module = ptx_instr::parse(kernel(&format!("{{ {}; }}", mnemonics.join(";\n")))).unwrap();
    let all: Vec<_> = module.instructions().collect();
    for (text, expected) in [
        ("ld.global", &[0][..]),
        (" ld.f32.global.volatile\n", &[0]),
        ("ld*.global", &[0, 1]),
        ("ld.v*.v*", &[0]),
        ("ld.v*.v*.v*", &[]),
        (".shared", &[2]),
        ("st.shared::cluster", &[]),
        ("st.share", &[]),
        ("cp.async", &[3, 4]),
        ("*.*_*", &[3, 4]),
        ("cvt.f32.f32", &[6]),
        ("cvt.f*.f32", &[5, 6]),
        ("ld.const", &[7]),
        ("vsub", &[8]),
        ("vadd", &[]),
        ("*", &[0, 1, 2, 3, 4, 5, 6, 7, 8]),
    ] {
        let pattern: Pattern = text.parse().unwrap();
        let expected: Vec<_> = expected.iter().map(|index| all[*index]).collect();
        assert_eq!(module.find(&pattern).collect::<Vec<_>>(), expected, "{text}");
        assert_eq!(module.function("k").unwrap().find(&pattern).count(), expected.len(), "{text}");
        assert_eq!(all.iter().copied().filter(|it| pattern.matches(it)).collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn a_mistaken_pattern_is_explained() {
    for (text, message, help) in [
        ("", "the pattern is empty", None),
        ("ld..global", "a word is missing after this `.`", None),
        ("ld.global %r1", "a pattern cannot have ` `", None),
        ("ld|st", "a pattern cannot have `|`", None),
        ("atmo.add", "no instruction is called `atmo`", Some("did you mean `atom`?")),
        ("ld.glboal", "no form of `ld` has `.glboal`", Some("did you mean `.global`?")),
        ("ld.global.shared", "no form of `ld.global` has room for `.shared`", None),
        (".f33*", "no instruction has `.f33*`", None),
    ] {
        let error = text.parse().and_then(|pattern: Pattern| pattern.check(Inst::forms())).unwrap_err();
        assert_eq!(error.first().message(), message);
        assert!(help.is_none() || error.first().help() == help, "{error}");
    }
    let blend: Pattern = "blend.sat".parse().unwrap();
    assert!(blend.check(Inst::forms()).is_err() && blend.check(Spec::load([("", BLEND)]).unwrap().forms()).is_ok());
}

/// One statement of each form.
fn every_form() -> Module {
    ptx_instr::parse(std::fs::read(fixtures::path("stored/forms-98b064d.ptx")).unwrap()).unwrap()
}

#[test]
fn every_form_is_found_by_its_mnemonic_and_survives_a_change() {
    let module = every_form();
    assert!(module.instructions().count() > 600);
    for instruction in module.instructions() {
        let pattern: Pattern = instruction.mnemonic().parse().unwrap();
        assert!(pattern.matches(instruction) && pattern.check([instruction.form()]).is_ok(), "{instruction}");
        let mut copy = instruction.clone();
        instruction.operands().fold(copy.change(), |change, it| change.set_operand(it.name, it.value)).apply().unwrap();
        assert_eq!(copy, *instruction);
    }
}

#[test]
fn an_address_is_an_operand() {
    for (address, operand) in [("[a]", "a"), ("[a+-8]", "a+-8"), ("[16]", "16"), ("t[i]", "t[i]")] {
        assert_eq!(address.parse::<Address>().unwrap().to_operand(), operand.parse::<Operand>().unwrap());
    }
}
