//! The parts of a node are found by its tokens, whatever its comments say.

use ptx_instr::{Instruction, Module, Span, Spanned, Statement};
use ptx_instr_tests::fixtures;

/// The text with the span in `«»`.
fn marked(text: &str, span: Span) -> String {
    let range = span.range();
    format!("{}«{}»{}", &text[..range.start], &text[range.clone()], &text[range.end..])
}

#[test]
fn of_a_guard_modifiers_operands_and_names() {
    let text = "@ /* p */ !p cvt .f32 /* .rni */ .rni.f32 /* x */ x, /* x */ x ;";
    let spans = text.parse::<Instruction>().unwrap().spans(text).unwrap();
    let start = |span: Span| span.range().start;
    assert_eq!(&text[spans.guard().unwrap().range()], "@ /* p */ !p");
    assert_eq!(&text[spans.mnemonic().range()], "cvt .f32 /* .rni */ .rni.f32");
    let modifiers: Vec<_> = spans.modifiers().map(|(word, span)| (word, start(span))).collect();
    assert_eq!(modifiers, [(".rni", 33), (".f32", 17), (".f32", 37)]);
    assert_eq!(["d", "a", "b"].map(|name| spans.operand(name).map(start)), [Some(50), Some(61), None]);
    assert_eq!(spans.names().map(start).collect::<Vec<_>>(), [11, 50, 61]);
}

#[test]
fn of_the_members_of_tuples_and_vectors() {
    let text = "tex.1d.v4.f32.s32 {a, _, v.x, a}, [ /* t */ t, {x}];";
    let spans = text.parse::<Instruction>().unwrap().spans(text).unwrap();
    assert_eq!(marked(text, spans.operand("a").unwrap()), "tex.1d.v4.f32.s32 {a, _, v.x, a}, [ /* t */ «t», {x}];");
    assert_eq!(spans.names().map(|span| span.range()).collect::<Vec<_>>(), [19..20, 25..26, 30..31, 44..45, 48..49]);
}

#[test]
fn of_every_part_of_every_valid_conformance_statement() {
    let rows = std::fs::read_to_string(fixtures::path("conformance/statements.tsv")).unwrap();
    let texts = rows.lines().filter(|row| row.starts_with("accept")).filter_map(|row| row.split('\t').nth(4));
    let mut count = 0;
    for (text, instruction) in texts.filter_map(|text| Some((text, text.parse::<Instruction>().ok()?))) {
        let spans = instruction.spans(text).expect(text);
        assert!(spans.modifiers().map(|(_, span)| &text[span.range()]).eq(instruction.modifiers()), "{text}");
        let names = instruction.names().map(|(name, _)| name.as_str());
        assert!(spans.names().map(|span| &text[span.range()]).eq(names), "{text}");
        for operand in instruction.operands().filter(|operand| operand.value.to_string() != "()") {
            assert!(spans.operand(operand.name).is_some_and(|span| !span.is_empty()), "{text}");
        }
        count += 1;
    }
    assert!(count > 2500, "{count}");
}

#[test]
fn of_nothing_once_the_source_says_something_else() {
    let mut instruction: Instruction = "mov.u32 a, b;".parse().unwrap();
    for other in ["mov.u32 a, c;", "", "ééééééé"] {
        assert_eq!(instruction.spans(other), None);
    }
    instruction.guard = Some(Box::new("@p".parse().unwrap()));
    assert_eq!(instruction.spans("mov.u32 a, b;"), None);
}

#[test]
fn of_declared_names() {
    let text = ".func /* f */ (.reg .b32 f) f(.param /* n */ .b8 n[4]) { .reg .b32 /* r */ r<2>; L /* L */ : add.u32 f, r1, L; }";
    let module: Module = text.parse().unwrap();
    let function = module.function("f").unwrap();
    assert!(marked(text, function.name_span(text).unwrap()).contains(") «f»("));
    assert!(marked(text, function.parameters[0].name_span(text).unwrap()).contains(".b8 «n»[4]"));
    let mut declared = Vec::new();
    module.walk(|statement, scope| {
        if let Statement::Instruction(instruction) = statement {
            let symbols = instruction.names().map(|(name, _)| scope.resolve(name).unwrap());
            declared.extend(symbols.map(|symbol| symbol.name_span(text).unwrap().range()));
        }
    });
    assert_eq!(declared, [25..26, 75..76, 81..82]);
}

#[test]
fn a_caret_never_lands_in_a_comment() {
    let cases = [
        ".func f() { ret; }\n.func /* helper f */ «f»() { ret; }",
        ".func f(); .alias /* g */ f, /* g */ «g»; .func h() { ret; }",
        ".global .u64 x = /* y */ «y»;",
        ".entry k() /* .maxntid */ «.maxntid» 0 { ret; }",
        ".section .debug_x { .b8 /* -300 */ «- 300» }",
    ];
    for case in cases {
        let case = format!(".version 9.0\n.target sm_90\n.address_size 64\n{case}");
        let text = case.replace(['«', '»'], "");
        let faults = ptx_instr::parse(&text).unwrap().check();
        assert!(faults.iter().any(|fault| marked(&text, fault.span()) == case), "{faults}");
    }
}
