//! Which elements may stand together in braces. Each verdict is that of ptxas 13.5.

use ptx_instr_tests::fixtures::Header;

/// The checker's first message on a statement in the host module.
fn fault(statement: &str) -> Option<String> {
    let module = ptx_instr::parse(Header::new("9.0", "sm_90").host(statement)).unwrap();
    module.check().first().map(|fault| fault.message().to_string())
}

#[test]
fn elements_of_several_types_count_as_bits() {
    for elements in ["%f1, %r1, %f1, %f1", "%u1, %r1, %f1, %r1", "%f1, %f1, %f1, %laneid", "svar, %r1, 0f3F800000, %r1"]
    {
        assert_eq!(fault(&format!("st.global.v4.u32 [%rd1], {{{elements}}};")), None, "{elements}");
    }
    assert!(fault("st.global.v2.u32 [%rd1], {%f1, 0f3F800000};").is_some());
}

#[test]
fn neighbours_must_agree() {
    let cases = [
        ("st.global.v2.b32 [%rd1], {%u1, %f1};", "one kind of type"),
        ("st.global.v2.f32 [%rd1], {%f1, 1};", "one kind of type"),
        ("ld.global.v4.b32 {%f1, _, %u1, _}, [%rd1];", "one kind of type"),
        ("st.global.v2.b16 [%rd1], {%r1, %rs1};", "one width"),
    ];
    for (statement, reason) in cases {
        assert!(fault(statement).is_some_and(|message| message.contains(reason)), "{statement}");
    }
}

#[test]
fn integer_registers_pass_for_floats_except_in_a_matrix() {
    assert_eq!(fault("st.global.v2.f32 [%rd1], {%u1, %u2};"), None);
    assert!(fault("wmma.store.d.sync.aligned.row.m8n8k32.f32 [%rd1], {%u1, %u2};").is_some());
}
