//! `.loc_intermediate`, `.nv_intermediate_source_section` and `.metadata_section`, through each job.

use ptx_instr::ast::{EmbeddedSource, Item};
use ptx_instr::{Module, PtxUnparser};
use ptx_instr_tests::ptxas;

use crate::conformance::fault;

/// It is in the canonical layout. Its embedded source has what would open a string, a comment and a block in PTX.
const TEXT: &str = include_str!("../fixtures/directives/intermediate.ptx");

fn sources(module: &Module) -> Vec<(u32, &str)> {
    let sections = module.items.iter().filter_map(|it| if let Item::SourceSection(it) = it { Some(it) } else { None });
    sections.flat_map(|section| &section.blocks).map(|block| (block.file, block.source.as_str())).collect()
}

/// A module whose files have the indices that those of `TEXT` have, linked with `TEXT`.
fn linked() -> Module {
    let other =
        ".version 9.0\n.target sm_90\n.address_size 64\n.entry j() { ret; }\n.file 2 \"j.cu\"\n.file 1 \"k.mlir\"\n";
    let mut module = ptx_instr::parse(other).unwrap();
    module.link(&ptx_instr::parse(TEXT).unwrap()).unwrap();
    module
}

#[test]
fn the_embedded_source_stays_as_it_is() {
    assert_eq!(fault(TEXT.as_bytes()), None);
    let module = ptx_instr::parse(TEXT).unwrap();
    let source = "entry @k(%p: tile<ptr<i32>>) { // it's \"secret\n\tstore %p,  7 /* }\n\n#loc = .source_end\n  .source_end follows\n";
    assert_eq!(sources(&module), [(2, source)]);
    assert_eq!(module.to_ptx(), TEXT);
    assert_eq!(sources(&ptx_instr::parse(<Module>::format(TEXT).unwrap()).unwrap()), [(2, source)]);
    assert_eq!(sources(&module.extract("k").unwrap()), [(2, source)]);
    assert_eq!(serde_json::from_str::<Module>(&serde_json::to_string(&module).unwrap()).unwrap(), module);
}

#[test]
fn crlf_gives_the_same_tree_and_an_error_from_the_checker() {
    let text = TEXT.replace('\n', "\r\n");
    let module = ptx_instr::parse(&text).unwrap();
    assert_eq!(module, ptx_instr::parse(TEXT).unwrap());
    assert!(ptx_instr::parse_lazy(&text).round_trip(|_| {}).is_ok());
    assert!(module.check().first().unwrap().message().contains("only an LF"));
}

#[test]
fn stripping_removes_the_source_and_keeps_the_metadata() {
    let mut module = ptx_instr::parse(TEXT).unwrap();
    module.strip_debug();
    let stripped = module.to_string();
    assert!(!stripped.contains("secret") && !stripped.contains(".loc"), "{stripped}");
    assert!(stripped.contains(".metadata 1"), "{stripped}");
}

#[test]
fn linking_renumbers_the_files_and_puts_the_metadata_first() {
    let text = linked().to_string();
    let module = ptx_instr::parse(&text).unwrap();
    assert_eq!(sources(&module), [(1, sources(&ptx_instr::parse(TEXT).unwrap())[0].1)]);
    assert!(text.contains(".loc_intermediate 1 2 1"), "{text}");
    assert!(text.find(".metadata_section") < text.find(".entry"), "{text}");
}

#[test]
#[ignore = "needs ptxas"]
fn the_module_and_what_linking_makes_of_it_assemble() {
    for module in [ptx_instr::parse(TEXT).unwrap(), linked()] {
        ptxas::assemble(module.to_string(), module.target()).unwrap();
    }
}

#[test]
fn no_source_can_end_its_own_block() {
    for text in ["a\n.source_end\n.entry evil() {}\n", " .source_end \n", "no line end"] {
        assert!(text.parse::<EmbeddedSource>().is_err(), "{text}");
    }
    assert!("".parse::<EmbeddedSource>().is_ok());
}

#[test]
fn a_malformed_section_gets_one_error() {
    let cases = [
        ("        .source_end\n    }", "    }", "never ends"),
        (".source_begin\n", ".source_begin x\n", "nothing can follow"),
        (".ir_name:", ".ir_name :", "`:` right after"),
        (", \"store\", .b32 7", "", "`,` and a value"),
    ];
    for (right, wrong, message) in cases {
        let error = ptx_instr::parse(TEXT.replace(right, wrong)).unwrap_err();
        assert!(error.first().message().contains(message) && error.diagnostics().len() == 1, "{error}");
    }
}
