//! The stored form.

use ptx_instr::Module;
use ptx_instr_tests::fixtures;

use crate::kernel;

fn stored(text: &str) -> String {
    serde_json::to_string(&ptx_instr::parse_lenient(text).0).unwrap()
}

fn load(json: &str) -> Result<Module, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

#[test]
fn every_valid_case_goes_through() {
    for case in fixtures::conformance().into_iter().filter(|case| case.is_valid && case.class != "reordered") {
        let mut module = ptx_instr::parse(&case.bytes).unwrap();
        if case.class != "module" {
            module.items.drain(..module.items.len() - 1);
        }
        assert!(load(&serde_json::to_string(&module).unwrap()).unwrap() == module, "{}", case.label);
    }
}

#[test]
fn an_instruction_reads_as_it_is_spelled() {
    let instruction: ptx_instr::Instruction = "@!p ld.global.v2.f32 {a, _}, [b+-8];".parse().unwrap();
    let expected = serde_json::json!({
        "guard": { "predicate": "p", "negated": true },
        "op": {
            "opcode": "ld",
            "form": instruction.form().name(),
            "modifiers": { "ss": ".global", "vec": ".v2", "ty": ".f32" },
            "operands": { "d": { "vector": [{ "name": "a" }, "sink"] }, "a": { "address": { "based": { "base": "b", "offset": "-8" } } } },
        },
    });
    assert_eq!(serde_json::to_value(&instruction).unwrap(), expected);
}

#[test]
fn no_number_is_one_that_javascript_would_round() {
    let text = ".global .attribute(.unified(0xFFFFFFFFFFFFFFFF, 1)) .f64 a[9007199254740993] = {0d7FF8000000000001, 0.1};\n\
        .file 1 \"a\", 18446744073709551615\n.section .debug_x { .b64 9007199254740993 }";
    let json = stored(text);
    let outside_strings: String = json.split('"').step_by(2).collect();
    assert!(outside_strings.split(|it: char| !it.is_ascii_digit()).all(|digits| digits.len() < 10), "{json}");
    assert_eq!(load(&json).unwrap(), ptx_instr::parse(text).unwrap());
}

#[test]
fn no_string_can_smuggle_a_statement() {
    let json =
        stored(&(kernel("top: mov.u32 reg, 77; .pragma \"note\"; frob;") + "@@DWARF .byte 1\n.section .debug_x { }"));
    assert!(load(&json).is_ok());
    let attempts = [
        ("reg", "reg, 1; trap; mov.u32 reg"),
        ("top", "a: trap; b"),
        ("77", "77; trap"),
        ("note", r#"a\"; trap; .pragma \"b"#),
        ("frob;", "frob; trap;"),
        ("frob;", "frob; /*"),
        (".u32", ".u32 a, 1; trap; mov.u32"),
        (".byte 1", r".byte 1\n.entry evil() {}"),
        (".debug_x", ".debug_x { } .section .evil"),
        ("sm_90", "sm_90, debug"),
    ];
    for (from, to) in attempts {
        let (from, to) = (format!("\"{from}\""), format!("\"{to}\""));
        assert!(json.contains(&from) && load(&json.replace(&from, &to)).is_err(), "{to}");
    }
}

#[test]
fn what_is_unknown_or_missing_is_refused_by_name() {
    let json = stored(&kernel("fma.rn.f32 d, a, b, c;"));
    let cases = [
        ("\"format_version\":1", "\"format_version\":2", "format version is 2"),
        ("\"rnd\":\".rn\"", "\"rnd\":\".rx\"", "`FmaF32` has a missing or invalid `rnd`"),
        ("\"rnd\"", "\"round\"", "has no field `round`"),
        ("FmaF32", "FmaF33", "unknown form `FmaF33`"),
        ("{\"name\":\"d\"}", "{\"immediate\":\"1\"}", "`d` must be a name"),
        ("\"linkage\"", "\"linkgae\"", "unknown field `linkgae`"),
    ];
    for (from, to, message) in cases {
        let error = load(&json.replace(from, to)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn formats_that_go_by_position_read_back_what_they_write() {
    let every_node = std::fs::read_to_string(fixtures::path("stored/v1.ptx")).unwrap();
    for text in [&every_node, crate::SAMPLE, &kernel("frob; @p ld.u32 a, [b];")] {
        let (module, _) = ptx_instr::parse_lenient(text);
        assert!(bincode::deserialize::<Module>(&bincode::serialize(&module).unwrap()).unwrap() == module);
        let mut buffer = vec![0; 4 * text.len()];
        assert!(postcard::from_bytes::<Module>(postcard::to_slice(&module, &mut buffer).unwrap()).unwrap() == module);
    }
}

#[test]
fn a_stored_special_register_that_its_function_declares_opens_as_a_name() {
    let text = kernel(".reg .u32 %clock; mov.u32 %clock, 7;");
    let json = stored(&text).replace(r#""d":{"name":"%clock"}"#, r#""d":{"special":"%clock"}"#);
    assert!(json.contains("special"));
    assert_eq!(load(&json).unwrap(), ptx_instr::parse(text).unwrap());
}

/// By default `serde_json` reads only 128 levels. These trees have each depth around that limit.
#[test]
fn a_tree_of_any_depth_is_read() {
    for (blocks, lists) in (30..45).flat_map(|blocks| (1..4).map(move |lists| (blocks, lists))) {
        let nested = |inner: &str, depth| format!("{}{inner}{}", "{".repeat(depth), "}".repeat(depth));
        let module = ptx_instr::parse(kernel(&nested(&format!(".global .u32 a = {};", nested("1", lists)), blocks)));
        let module = module.unwrap();
        let read = ptx_instr::json::from_slice(ptx_instr::json::to_string(&module).as_bytes(), &Default::default());
        assert!(read == Ok(module), "{blocks} blocks and {lists} lists: {read:?}");
    }
}
