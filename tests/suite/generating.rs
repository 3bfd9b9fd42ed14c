//! `ModuleBuilder`.

use ptx_instr::edit::{EditErrorKind, ModuleBuilder};
use ptx_instr::isa::{bra, mov};
use ptx_instr::{Inst, ScalarType};

fn builder() -> ModuleBuilder<Inst> {
    ModuleBuilder::new(ptx_instr::parse(".version 8.0\n.target sm_80\n.address_size 64\n").unwrap())
}

#[test]
fn new_names_hide_nothing_and_the_text_reads_back() {
    let mut module = builder();
    module.function(".func first()", |body| body.register(ScalarType::U32)).unwrap();
    module.item(".global .u32 %r, tile;").unwrap();
    let names = module.function(".entry k(.param .u32 n)", |body| {
        let [a, b] = body.registers(ScalarType::U32);
        let (p, end) = (body.register(ScalarType::Pred), body.label());
        let (tile, n) = (body.declare(".shared .u32 tile;"), body.parameter(".param .u64 n"));
        body.push_unless(&p, bra::BraPlain::new(&end));
        body.push_if(&p, format!("ld.global.u32 {a}, [%r]; st.shared.u32 [{tile}], {a};"));
        body.place(&end);
        [a, b, tile, n, body.label()]
    });
    assert_eq!(names.unwrap(), ["%r_1", "%r_2", "tile_1", "n_1", "$L_1"]);
    let module = module.finish().unwrap();
    let code: Vec<_> = module.instructions().map(ToString::to_string).collect();
    assert_eq!(code, ["@!%p bra $L;", "@%p ld.global.u32 %r_1, [%r];", "@%p st.shared.u32 [tile_1], %r_1;"]);
    assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module);
}

#[test]
fn a_function_with_an_error_is_not_added() {
    let mut module = builder();
    let mut kind = |header, code: &str| {
        let outcome = module.function(header, |body| {
            let p = body.register(ScalarType::Pred);
            body.push_if(&p, code);
        });
        outcome.unwrap_err().kind()
    };
    assert_eq!(kind(".entry k(", "ret;"), EditErrorKind::Parse);
    assert_eq!(kind(".entry k()", "return;"), EditErrorKind::Parse);
    assert_eq!(kind(".entry k()", "@q ret;"), EditErrorKind::Unsupported);
    assert_eq!(kind(".section .debug_str", "ret;"), EditErrorKind::Unsupported);
    assert_eq!(module.finish().unwrap().functions().count(), 0);
}

#[test]
fn finishing_refuses_what_would_not_assemble_or_would_lose_a_number() {
    let mut module = builder();
    let written = module.function(".entry k()", |body| {
        let (half, nowhere) = (body.register(ScalarType::U16), body.label());
        body.push(mov::MovScalar::new(mov::Type::U16, &half, 65_536));
        body.push(bra::BraPlain::new(&nowhere));
    });
    written.unwrap();
    let error = module.finish().unwrap_err();
    assert!(error.to_string().ends_with("; and 1 more error"), "{error}");
    assert_eq!(Vec::from_iter(error.diagnostics().iter().map(|it| it.code().as_str())), ["value", "undeclared"]);
}
