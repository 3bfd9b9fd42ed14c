//! A spec makes of a text what the macro does.

use ptx_instr::diagnostic::Code;
use ptx_instr::spec::{Loaded, MAX_BLOCK_BYTES, MAX_BLOCKS, Spec};
use ptx_instr::view::{AccessKind, Memory, OperandMut};
use ptx_instr::{Instruction, Module, PtxUnparser, Spanned, StateSpace};
use ptx_instr_tests::fixtures;

use super::{SM_90, host, spec};

/// The built-in blocks as text, without the Rust around them.
fn built_in_blocks() -> Spec {
    let folder = fixtures::path("../../instructions/src/isa");
    let list = std::fs::read_to_string(folder.join("list.rs")).unwrap();
    let mut blocks = Vec::new();
    for path in fixtures::files(&folder, "rs") {
        let file = std::fs::read_to_string(&path).unwrap();
        let place = list.find(&format!(" {}::", path.file_stem().unwrap().display()));
        if let Some((_, block)) = file.split_once("ptx_instr! {") {
            blocks.push((place, block[..block.rfind('}').unwrap()].to_owned()));
        }
    }
    blocks.sort();
    spec(&blocks.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>())
}

#[test]
fn the_built_in_blocks_loaded_as_text_judge_every_conformance_case_alike() {
    let spec = built_in_blocks();
    assert_eq!(spec.forms().len(), <ptx_instr::Inst as ptx_instr::InstructionSet>::forms().len());
    for case in fixtures::conformance() {
        let (compiled, unread) = ptx_instr::parse_lenient(&case.bytes);
        let (loaded, also_unread) = Module::<Loaded>::parse_lenient(spec.source(&case.bytes));
        assert_eq!(unread, also_unread, "{}", case.label);
        assert_eq!(compiled.to_ptx(), loaded.to_ptx(), "{}", case.label);
        assert_eq!(compiled.check(), loaded.check(), "{}", case.label);
        for (compiled, loaded) in compiled.instructions().zip(loaded.instructions()) {
            assert!(compiled.operands().eq(loaded.operands()), "{}", case.label);
            assert_eq!(compiled.effects(), loaded.effects(), "{}", case.label);
            let stated = loaded.memory_accesses().filter(|access| access.kind != AccessKind::Unknown);
            assert!(compiled.memory_accesses().eq(stated), "{}", case.label);
        }
    }
}

#[test]
fn a_module_remembers_its_spec() {
    let spec = spec(&["sqr{.sat}.f32 d, a; #![operands(d: out .f32; a: .f32)]"]);
    let text = host(SM_90, &"sqr.f32   f,f; // twice\n".repeat(3));
    let mut module = ptx_instr::parse(spec.source(&text)).unwrap();
    let Some(OperandMut::Value(source)) = module.instructions_mut().nth(1).unwrap().operand_mut("a") else { panic!() };
    *source = "h".parse().unwrap();
    let lines = "sqr.f32   f,f; // twice\nsqr.f32 f, h; // twice\nsqr.f32   f,f; // twice\n";
    assert_eq!(module.to_string(), host(SM_90, lines));
    assert_eq!(module.extract("k").unwrap().check().len(), 1);
    let mut buffer = [0; 1000];
    let stored = postcard::to_slice(&module, &mut buffer).unwrap();
    assert_eq!(spec.deserialize::<Module, _>(&mut postcard::Deserializer::from_bytes(stored)).unwrap(), module);

    let wrong = text.replacen("f,f", "f, /* h */ h", 1);
    let faults = ptx_instr::parse(spec.source(&wrong)).unwrap().check();
    assert_eq!(faults[0].span().range().start, wrong.find("h; // twice").unwrap());
}

#[test]
fn without_facts_an_address_is_an_access_of_unknown_kind() {
    let spec = spec(&["peek{.global}.u32 d, [a]; poke.global.shared [a], [b]; sqr.f32 d, a; idle;"]);
    let accesses = |text| {
        let instruction: Instruction = spec.parse(text).unwrap();
        assert!(!instruction.has_operand_facts());
        instruction.memory_accesses().map(|access| (access.kind, access.memory)).collect::<Vec<_>>()
    };
    assert_eq!(accesses("peek.global.u32 x, [y];"), [(AccessKind::Unknown, Memory::Space(StateSpace::Global))]);
    assert_eq!(accesses("poke.global.shared [x], [y];"), [(AccessKind::Unknown, Memory::Unknown); 2]);
    assert_eq!([accesses("sqr.f32 x, y;"), accesses("idle;")], [[], []]);
    assert!("add.f32 x, y, z;".parse::<Instruction>().unwrap().has_operand_facts());
}

#[test]
fn a_spec_beyond_a_limit_is_refused() {
    let large = format!("sqr.f32 d, a; //{}", " ".repeat(MAX_BLOCK_BYTES - 100));
    for blocks in [vec!["sqr.f32 d, a;"; MAX_BLOCKS + 1], vec![&large; 17]] {
        let error = Spec::load(blocks.iter().map(|text| ("block", *text))).unwrap_err();
        assert_eq!(error.diagnostics()[0].diagnostic.code(), Code::Limit, "{error}");
    }
}

#[test]
fn no_text_of_a_spec_steers_the_terminal() {
    let spec = spec(&["sqr.f32 d, a; #![rule(imm(a), \"no \\u{1b}[2J way\")]"]);
    let faults = ptx_instr::parse(spec.source(host(SM_90, "sqr.f32 f, f;"))).unwrap().check();
    assert!(faults[0].message().contains("[2J way") && !faults.to_string().contains('\u{1b}'), "{faults}");
}
