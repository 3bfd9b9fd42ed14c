//! A fault in a statement from elsewhere points at no text of the module.

use ptx_instr::{Module, Spanned, Statement};

use crate::kernel;

/// Each fault's text in the source, the line of its related place, and its note.
fn places(module: &Module) -> Vec<(&str, Option<u32>, Option<String>)> {
    let describe = |fault: &ptx_instr::diagnostic::Diagnostic| {
        let related = fault.related().map(|place| place.line());
        (&module.source()[fault.span().range()], related, fault.note().map(String::from))
    };
    module.check().iter().map(describe).collect()
}

fn body(module: &mut Module) -> &mut Vec<Statement> {
    &mut module.function_mut("k").unwrap().body.as_mut().unwrap().statements
}

#[test]
fn a_snippet_is_quoted_and_the_hosts_own_faults_keep_their_places() {
    let mut module = ptx_instr::parse(kernel(".reg .u32 r;\nmov.f32 wide, 1.0;\nmov.u32 r, own;")).unwrap();
    body(&mut module).splice(1..1, Statement::parse_all(".reg .u64 wide; { mov.u32 r, missing; }").unwrap());
    let note = "in `mov.u32 r, missing;` of `k`".to_owned();
    assert_eq!(places(&module), [("", None, Some(note)), ("wide", None, None), ("own", None, None)]);
}

#[test]
fn a_function_of_another_module_has_no_place_even_at_an_equal_span() {
    let mut host = ptx_instr::parse(kernel("bra good; good:")).unwrap();
    let donor = ptx_instr::parse(kernel("bra lost; good:")).unwrap();
    *host.function_mut("k").unwrap() = donor.function("k").unwrap().clone();
    assert_eq!(places(&host), [("", None, Some("in `bra lost;` of `k`".into()))]);
}

#[test]
fn an_inserted_item_has_no_place_and_an_edited_statement_keeps_its_own() {
    let mut module = ptx_instr::parse(kernel(".reg .u32 r;\nmov.u32 r, 1;")).unwrap();
    module.items.insert(3, ".global .u64 x = missing;".parse().unwrap());
    module.instructions_mut().next().unwrap().guard = Some(Box::new("@q".parse().unwrap()));
    let faults = module.check();
    assert!(faults[0].span().is_empty() && faults[0].message().contains("missing"), "{faults}");
    assert_eq!((faults.len(), faults[1].location().line()), (2, 7));
}
