//! JSON trees that releases wrote with `ptxtool ast --format json`. Users have stored such files, so they never change.

use std::collections::BTreeSet;

use ptx_instr::{Instruction, Module, PtxUnparser};
use ptx_instr_tests::fixtures;

fn open(name: &str) -> Module {
    let json = std::fs::read(fixtures::path(&format!("stored/{name}.json"))).unwrap();
    serde_json::from_slice(&json).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
fn a_document_opens_as_the_tree_of_its_text() {
    for path in fixtures::files(&fixtures::path("stored"), "json") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let parsed = ptx_instr::parse(std::fs::read(path.with_extension("ptx")).unwrap()).unwrap();
        let opened = open(name);
        for (parsed, opened) in parsed.instructions().zip(opened.instructions()) {
            assert_eq!(parsed, opened, "{name}");
        }
        assert!(opened == parsed, "{name}");
        assert!(ptx_instr::parse(opened.to_ptx()).unwrap() == parsed, "{name}");
    }
}

#[test]
fn the_documents_have_every_form_of_their_release() {
    for name in ["forms-98b064d", "forms-e8e78aa"] {
        let json = std::fs::read_to_string(fixtures::path(&format!("stored/{name}.json"))).unwrap();
        let forms: BTreeSet<_> = json.split("\"form\":").skip(1).map(|rest| rest.split('"').nth(1)).collect();
        assert_eq!(forms.len(), 639, "{name}");
    }
}

#[test]
fn a_single_node_opens_and_needs_no_opcode() {
    let json = r#"{"guard":null,"op":{"form":"RetPlain","modifiers":{"uni":true}}}"#;
    assert_eq!(serde_json::from_str::<Instruction>(json).unwrap(), "ret.uni;".parse().unwrap());
}
