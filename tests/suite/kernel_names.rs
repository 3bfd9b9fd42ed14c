//! `ptx_instr::names`: demangling, and finding a kernel by name.

use ptx_instr::names::{self, Fit};

/// `void math::scale<float>(float*, int)`
const SCALE: &str = "_ZN4math5scaleIfEEvPT_i";

#[test]
fn each_spelling_has_its_fit() {
    for (wanted, fit) in [
        (SCALE, Some(Fit::Mangled)),
        ("math::scale<float>(float *,int)", Some(Fit::Qualified)),
        ("math::scale<float>", Some(Fit::Qualified)),
        ("math::scale", Some(Fit::Unqualified)),
        ("scale", Some(Fit::Unqualified)),
        ("ale<fl", Some(Fit::Substring)),
        ("shift", None),
        (" ", None),
    ] {
        assert_eq!(names::fit(wanted, SCALE), fit, "{wanted}");
    }
}

#[test]
fn rust_names_are_demangled_and_plain_ones_stay() {
    assert_eq!(names::demangle("_ZN4math5scale17h0123456789abcdefE").unwrap(), "math::scale");
    assert_eq!(names::demangle("scale"), None);
    assert_eq!([names::short_name("scale"), names::title("scale")], ["scale"; 2]);
}

#[test]
fn a_failed_lookup_lists_the_choices() {
    let module = ptx_instr::parse(format!(".func helper() {{ ret; }} .entry {SCALE}() {{ ret; }}")).unwrap();
    let error = names::find_kernel(&module, "helper").unwrap_err();
    assert!(!error.is_ambiguous());
    let expected =
        format!("k.ptx has no kernel `helper`; it has:\n  {SCALE}\n      void math::scale<float>(float*, int)");
    assert_eq!(error.in_file("k.ptx").to_string(), expected);

    let many: Vec<_> = (0..25).map(|number| format!("scan{number}")).collect();
    let error = names::choose(&many, "scan", |name| name).unwrap_err();
    assert!(error.is_ambiguous() && error.to_string().ends_with("  scan19\n  and 5 more"), "{error}");
    assert_eq!(names::choose(&many, "scan1", |name| name).unwrap(), "scan1");
}

#[test]
fn an_index_offers_every_name_that_fits_exactly() {
    let index = names::Index::new(["_Z4scanPf", "_Z9scan_initPf", "_ZN2ns4scanEPi", "plain"]);
    assert_eq!(index.candidates("_Z9scan_initPf"), [1]);
    assert_eq!(index.candidates("scan"), [0, 2]);
    assert_eq!(index.candidates("ns::scan(int *)"), [2]);
    assert_eq!(index.candidates("lain"), [0; 0]);
}

#[test]
fn a_member_of_a_class_template_is_found_without_the_arguments() {
    assert_eq!(names::fit("Foo::bar", "_ZN3FooIiE3barEv"), Some(names::Fit::Unqualified));
    assert_eq!(names::fit("Foo", "_ZN3FooIiE3barEv"), Some(names::Fit::Substring));
}
