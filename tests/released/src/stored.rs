//! Documents that the released `ptxtool ast --format json` wrote, each beside its PTX.

use std::collections::BTreeSet;

use ptx_instr::{Instruction, Module, PtxUnparser};
use serde_json::Value;

use crate::{NODES, read};

const FORMS_JSON: &str = include_str!("../stored/forms.json");
const DOCUMENTS: [(&str, &str); 2] =
    [(NODES, include_str!("../stored/nodes.json")), (include_str!("../stored/forms.ptx"), FORMS_JSON)];

/// Objects may have gained keys. All else is equal.
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let path = format!("{path}/{key}");
                assert_keeps(value, new.get(key).unwrap_or_else(|| panic!("{path} is gone")), &path);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_document_opens_as_the_tree_of_its_text() {
    for (text, json) in DOCUMENTS {
        let (parsed, opened): (Module, Module) = (read(text), serde_json::from_str(json).unwrap());
        for (parsed, opened) in parsed.instructions().zip(opened.instructions()) {
            assert_eq!(parsed, opened);
        }
        assert!(opened == parsed);
        assert!(read::<Module>(&opened.to_ptx()) == parsed);
    }
}

#[test]
fn written_json_keeps_its_keys_and_values() {
    for (text, json) in DOCUMENTS {
        let written = serde_json::to_value(read::<Module>(text)).unwrap();
        assert_keeps(&serde_json::from_str::<Value>(json).unwrap()["items"], &written["items"], "items");
        assert!(written["format_version"].is_u64());
    }
}

#[test]
fn every_released_form_is_stored() {
    let module: Module = serde_json::from_str(FORMS_JSON).unwrap();
    let forms: BTreeSet<_> = module.instructions().map(|it| it.form().name()).collect();
    assert_eq!(forms.len(), 639);
}

#[test]
fn a_single_node_opens_and_needs_no_opcode() {
    let json = r#"{"guard":null,"op":{"form":"RetPlain","modifiers":{"uni":true}}}"#;
    assert_eq!(serde_json::from_str::<Instruction>(json).unwrap(), read("ret.uni;"));
}
