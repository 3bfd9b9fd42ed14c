//! Each kind of mistake in a block, and the manual's own. `TRYBUILD=overwrite` records the messages anew.

#[test]
fn each_mistake_is_reported_at_its_word() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    cases.compile_fail("tests/ui/manual/*.rs");
}
