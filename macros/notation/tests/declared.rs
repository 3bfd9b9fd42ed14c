//! The types and special registers that a block declares, and the width of its addresses.

use ptx_instr_notation::table::{AddressWidth, Kind, Syntax, Term, TypeOf};
use ptx_instr_notation::vocabulary::{DeclaredType, ScalarType, TypeClass, Version};
use ptx_instr_notation::{Compiled, compile_text};

#[track_caller]
fn valid(text: &str) -> Compiled {
    let compiled = compile_text(text);
    assert_eq!(compiled.diagnostics, []);
    compiled
}

#[track_caller]
fn first_form(text: &str) -> &'static Syntax {
    valid(text).instruction.unwrap().forms[0].syntax
}

#[test]
fn declarations_need_no_form() {
    let compiled = valid(
        "#![type(.b256, 256, bits)] #![type(.b256, 256, bits)]
         #![special(%tile_id, .u32, 9.6, sm_130 | sm_140f)] #![special(%tile, .v4.u16)]",
    );
    assert_eq!(compiled.instruction, None);
    assert_eq!(compiled.vocabulary.types, [DeclaredType { word: ".b256", bits: 256, class: TypeClass::Bits }]);
    let [scalar, vector] = compiled.vocabulary.registers else { panic!("two registers") };
    assert_eq!((scalar.name, scalar.ty, scalar.is_vector), ("%tile_id", ScalarType::U32, false));
    assert_eq!((scalar.version, scalar.targets.len()), (Some(Version { major: 9, minor: 6 }), 2));
    assert_eq!((vector.ty, vector.is_vector, vector.version), (ScalarType::U16, true, None));
}

#[test]
fn a_declared_type_is_a_type_throughout_its_block() {
    let form = first_form(
        "copy.b256 d, a; #![operands(d: out type; a: .b256)] #![rule(bits(.b256) > 8)] #![type(.b256, 256, bits)]",
    );
    assert_eq!((form.opcode, form.name), ("copy", "CopyB256"));
    let type_of = |index: usize| match &form.operands[index].declarations[0].kinds[0] {
        Kind::Typed { ty, .. } => *ty,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        [type_of(0), type_of(1)],
        [TypeOf::Modifier(1), TypeOf::Fixed(ScalarType::Declared(&form.vocabulary.types[0]))]
    );
    let Term::Binary(_, bits, _) = &form.rules[0].then else { panic!("a comparison") };
    assert_eq!(**bits, Term::Bits(type_of(1)));
}

#[test]
fn a_type_that_is_built_in_by_now_may_still_be_declared() {
    assert_eq!(valid("#![type(.e4m3x2, 16, float)]").vocabulary.types, []);
}

#[test]
fn a_faulty_declaration_says_what_is_wrong() {
    let cases = [
        ("type(.global, 32, bits)", "`.global` is a state space or a rounding"),
        ("type(b256, 256, bits)", "expected a new type such as `.b256`"),
        ("type(.b0, 0, bits)", "a type has 1 to 4096 bits"),
        ("type(.big, 4097, bits)", "a type has 1 to 4096 bits"),
        ("type(.b256, 256)", "expected `,` and the type's class"),
        ("type(.b256, 256, wide)", "expected the type's class"),
        ("type(.x, 8, bits)] #![type(.x, 8, float)", "`.x` is already declared"),
        ("special(tile, .u32)", "expected a new register such as `%tile_id`"),
        ("special(%tile, .v2.u32)", "`.v2` is not a built-in type"),
        ("special(%tile, .u32, soon)", "expected a version"),
        ("special(%tile, .u32)] #![special(%tile, .u64)", "`%tile` is already declared"),
    ];
    for (fact, expected) in cases {
        let diagnostics = compile_text(&format!("#![{fact}] copy d;")).diagnostics;
        assert!(matches!(&diagnostics[..], [only] if only.message.starts_with(expected)), "{fact}: {diagnostics:?}");
    }
}

#[test]
fn an_address_is_wide_if_it_says_so_or_is_like_that_of_ld() {
    let cases = [
        ("[a], b", "store", AddressWidth::WideIfGlobal),
        ("[a]", "store", AddressWidth::Any),
        ("[a], b", "store(_, 4)", AddressWidth::Any),
        ("[a], b", "address", AddressWidth::Any),
        ("[a]", "wide address(_, 4)", AddressWidth::WideIfGlobal),
        ("[a]", "always wide load", AddressWidth::AlwaysWide),
    ];
    for (operands, kind, expected) in cases {
        let form = first_form(&format!("touch.b32 {operands}; #![operands(a: {kind})]"));
        let Kind::Memory(access) = &form.operands[0].declarations[0].kinds[0] else { panic!("an address") };
        assert_eq!(access.width, expected, "{operands} as {kind}");
    }
    assert!(compile_text("touch.b32 a; #![operands(a: wide reg .b32)]").has_errors());
}
