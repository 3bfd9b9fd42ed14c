//! Large and deep input. Below the limits all works on a small stack; beyond them it is refused.

use ptx_instr::diagnostic::Code;
use ptx_instr::{MAX_DIAGNOSTICS, MAX_NESTING, Module, PtxUnparser};
use serde::Deserialize;

use crate::kernel;

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

/// Does all that can be done with a module, on 2 MiB of stack.
fn exercise(text: String) {
    let work = move || {
        let mut module = ptx_instr::parse(&text).unwrap();
        assert!(module.clone() == module && module.to_string() == text && !format!("{module:?}").is_empty());
        assert!(ptx_instr::parse(module.to_ptx()).unwrap() == module);
        assert!(ptx_instr::parse(ptx_instr::format(&text).unwrap()).unwrap() == module);
        let json = serde_json::to_string(&module).unwrap();
        let mut reader = serde_json::Deserializer::from_str(&json);
        reader.disable_recursion_limit();
        assert!(Module::deserialize(&mut reader).unwrap() == module);
        assert!(module.check().len() <= MAX_DIAGNOSTICS && module.kernel_layouts().len() == 1);
        module.rename("k", "j").unwrap();
        module.function_mut("j").unwrap().rewrite(|instruction, out| out.push(instruction.into()));
        module.instructions_mut().for_each(|instruction| instruction.guard = "@p".parse().ok().map(Box::new));
        assert!(ptx_instr::parse(module.to_string()).unwrap() == module);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn all_limits_at_once_fit_a_small_stack() {
    for expr in
        [nested("~", "1", "", MAX_NESTING), nested("1+(", "1", ")", MAX_NESTING), nested("1?2:", "3", "", MAX_NESTING)]
    {
        let innermost = format!(".global .u32 a[1] = {}; mov.u32 r, {expr};", nested("{", &expr, "}", MAX_NESTING));
        exercise(kernel(&nested("{", &innermost, "}", MAX_NESTING - 1)));
    }
}

#[test]
fn beyond_a_limit_comes_one_clear_error() {
    for depth in [3 * MAX_NESTING, 100_000] {
        let expressions =
            [("(", ")"), ("-", ""), ("1?2:", ""), ("(", "*2+3)")].map(|(open, close)| nested(open, "1", close, depth));
        let bodies = expressions.map(|expr| format!("mov.u32 r, {expr};")).into_iter();
        for body in
            bodies.chain([nested("{", "", "}", depth), format!(".global .u32 a = {};", nested("{", "1", "}", depth))])
        {
            let text = kernel(&body);
            let (module, faults) = ptx_instr::parse_lenient(&text);
            assert_eq!(faults.iter().map(|it| it.code()).collect::<Vec<_>>(), [Code::Limit], "{body:.30}");
            assert!(module.to_string() == text);
        }
    }
}

#[test]
fn a_million_terms_are_no_deep_tree() {
    let expr = format!("0{}", "+1".repeat(1_000_000));
    let work = move || {
        let parsed: ptx_instr::ast::Expr = expr.parse().unwrap();
        assert!(parsed.as_i64() == Some(1_000_000) && parsed.clone() == parsed);
        assert_eq!(serde_json::to_string(&parsed).unwrap().len(), 4_000_003);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn huge_numbers_cost_only_their_text() {
    exercise(kernel(
        ".reg .b32 %r<4000000000>; .shared .v4 .u32 a[0xFFFFFFFFFFFFFFFF][99]; t: .branchtargets L<4000000000>;
        mov.u32 %r3999999999, a[1 << 63]; mov.u32 %r99999999999999999999, 1/0; shl.b32 %r1, 1 << 999, -9223372036854775807 - 1 / -1;",
    ));
}

#[test]
fn diagnostics_are_capped_and_counted() {
    let syntax = ptx_instr::parse(kernel(&"add.s33 a, b;".repeat(100_000))).unwrap_err();
    let symbols = ptx_instr::parse(kernel(&"bra nowhere;".repeat(100_000))).unwrap().check();
    for faults in [syntax.diagnostics(), &symbols] {
        assert_eq!((faults.len(), faults.omitted()), (MAX_DIAGNOSTICS, 100_000 - MAX_DIAGNOSTICS));
        assert!(faults.to_string().len() < 100_000);
    }
}

/// Going over the functions for each list or call would take many minutes.
#[test]
fn long_lists_of_call_targets_cost_only_their_text() {
    const COUNT: usize = 20_000;
    let each = |text: &dyn Fn(usize) -> String| (0..COUNT).map(text).collect::<String>();
    let functions = each(&|index| format!(".func f{index}() {{ t: .calltargets f<{index}>; }}\n"));
    let (list, calls) = (each(&|index| format!("f{index}, ")), "call q, t;".repeat(COUNT));
    let text = kernel(&format!(".reg .u64 q; t: .calltargets {list} odd; {calls}"))
        .replace(".entry", &format!("{}\n.func odd(.reg .b32 a) {{}}\n.entry", functions.replace("f<0>", "f0")));
    let module = ptx_instr::parse(text).unwrap();
    let faults = module.check();
    assert_eq!(faults.len() + faults.omitted(), COUNT);
    assert_eq!(faults[0].message(), "`odd` takes 1 argument, but the call has 0");
    assert_eq!(["f7", "f19999"].map(|name| module.extract(name).unwrap().functions().count()), [8, COUNT]);
}
