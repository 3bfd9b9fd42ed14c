//! Queued edits.

use ptx_instr::ast::{Comment, Label};
use ptx_instr::edit::{EditErrorKind, Editor, IncrementalEditor};
use ptx_instr::isa::ret::RetPlain;
use ptx_instr::spec::Spec;
use ptx_instr::{Function, Inst, Instruction, Module, PtxUnparser, ScalarType, Statement};
use ptx_instr_tests::cubin::Cubin;

use crate::kernel;

fn nth(function: &Function, index: usize) -> &Instruction {
    function.instructions().nth(index).unwrap()
}

fn statement(function: &Function, index: usize) -> &Statement {
    function.statements().nth(index).unwrap()
}

/// The body after `plan`, on one line.
#[track_caller]
fn edited(body: &str, plan: impl FnOnce(&Function, &mut Editor<'_, Inst>)) -> String {
    let mut module = ptx_instr::parse(kernel(body)).unwrap();
    module.function_mut("k").unwrap().edit(plan).unwrap();
    assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module);
    let text = module.function("k").unwrap().body.as_ref().unwrap().to_ptx();
    text[1..text.len() - 1].split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn refused(text: &str, plan: impl FnOnce(&Module, &mut Editor<'_, Inst>)) -> (EditErrorKind, String) {
    let (mut module, _) = ptx_instr::parse_lenient(text);
    let error = module.edit(plan).unwrap_err();
    assert_eq!(module.to_string(), text);
    (error.kind(), error.to_string())
}

#[test]
fn positions_stay_valid_and_insertions_keep_their_order() {
    let body = edited("exit; { brkpt; { trap; } } ret;", |k, editor| {
        editor.insert_after(nth(k, 3), "d:");
        editor.insert_before(nth(k, 0), "a1:");
        editor.insert_before(nth(k, 0), Label::new("a2".parse().unwrap()));
        editor.remove(nth(k, 0));
        editor.remove(statement(k, 0));
        editor.insert_after(nth(k, 0), "b1: b2:");
        editor.replace(nth(k, 2), RetPlain::new());
        editor.insert_after(statement(k, 3), Statement::parse_all("c:").unwrap());
    });
    assert_eq!(body, "a1: a2: b1: b2: { brkpt; { ret; } c: } ret; d:");
}

#[test]
fn the_start_is_outside_a_loop_and_pragmas_keep_their_places() {
    let body = ".reg .u32 a; top: .pragma \"nounroll\"; .pragma \"used_bytes_mask 1\"; ld.u32 a, [a]; bra top;";
    let body = edited(body, |k, editor| {
        editor.insert_before(statement(k, 1), "before:");
        editor.insert_after(statement(k, 1), "after:");
        editor.insert_at_start(k, "start:");
        editor.insert_before(nth(k, 0), "brkpt;");
        editor.declare_register(k, ScalarType::Bf16);
    });
    assert_eq!(
        body,
        ".reg .b16 %edit; .reg .u32 a; start: before: top: .pragma \"nounroll\"; after: brkpt; \
         .pragma \"used_bytes_mask 1\"; ld.u32 a, [a]; bra top;"
    );
    assert_eq!(edited("", |k, editor| editor.insert_at_start(k, "ret;")), "ret;");
}

#[test]
fn a_probe_takes_the_guard() {
    let before = |code: &str| edited("@!p trap;", |k, editor| editor.probe_before(nth(k, 0), code));
    assert_eq!(before("brkpt; not.pred q, p;"), "@!p brkpt; @!p not.pred q, p; @!p trap;");
    assert_eq!(before("@q brkpt;"), "@p bra $L__skip; @q brkpt; $L__skip: @!p trap;");
    assert_eq!(before("not.pred p, p; brkpt;"), "@p bra $L__skip; not.pred p, p; brkpt; $L__skip: @!p trap;");
    assert_eq!(
        before(".reg .pred p; $L__skip: @p bra $L__skip;"),
        "@p bra $L__skip_1; { .reg .pred p; $L__skip: @p bra $L__skip; } $L__skip_1: @!p trap;"
    );
    assert_eq!(edited("brkpt;", |k, editor| editor.probe_after(nth(k, 0), "a: brkpt;")), "brkpt; { a: brkpt; }");
}

#[test]
fn a_probe_after_sees_the_predicate_as_the_instruction_did() {
    let after = |body: &str| edited(body, |k, editor| editor.probe_after(nth(k, 0), "brkpt;"));
    assert_eq!(after("@p not.pred q, p;"), "@p not.pred q, p; @p brkpt;");
    let saved = ".reg .pred %guard; mov.pred %guard, %p1;";
    assert_eq!(
        after("@!%p1 setp.eq.u32 q|%p01, a, 0;"),
        format!("{saved} @!%p1 setp.eq.u32 q|%p01, a, 0; @!%guard brkpt;")
    );
    let body = edited("@%p1 membar.gl;", |k, editor| {
        editor.insert_after(nth(k, 0), "mov.pred %p1, 0;");
        editor.probe_after(nth(k, 0), "brkpt;");
    });
    assert_eq!(body, format!("{saved} @%p1 membar.gl; mov.pred %p1, 0; @%guard brkpt;"));
}

#[test]
fn a_probe_that_could_never_run_is_refused() {
    for jump in ["bra done;", "brx.idx i, list;", "ret;", "exit;", "trap;"] {
        for guard in ["", "@p ", "@!p "] {
            let (kind, message) = refused(&kernel(&format!("{guard}{jump} done:")), |module, editor| {
                editor.probe_after(module.instructions().next().unwrap(), "brkpt;");
            });
            assert!(kind == EditErrorKind::Unsupported && message.contains(&format!("`{guard}{jump}`")), "{message}");
        }
    }
    assert_eq!(edited("@p call f;", |k, editor| editor.probe_after(nth(k, 0), "brkpt;")), "@p call f; @p brkpt;");
}

const CHAIN: &str = "add.cc.u32 a, a, 1; addc.u32 b, 0, 0;";

#[test]
fn the_carry_flag_survives_probes_and_calls() {
    let (first, second) = CHAIN.split_at(CHAIN.find(" addc").unwrap());
    let around = |code: &str| {
        format!("{first} .reg .u32 %carry; addc.u32 %carry, 0, 0; {code} add.cc.u32 %carry, %carry, -1;{second}")
    };
    for code in ["sub.cc.u32 x, x, 1;", "call hit;", "{ mad.lo.cc.u32 x, x, x, x; addc.u32 y, y, 0; }"] {
        assert_eq!(edited(CHAIN, |k, editor| editor.probe_before(nth(k, 1), code)), around(code));
        assert_eq!(edited(CHAIN, |k, editor| editor.probe_after(nth(k, 0), code)), around(code));
    }
    assert_eq!(edited(CHAIN, |k, editor| editor.insert_before(nth(k, 1), "call hit;")), around("call hit;"));

    // Code that is not a probe may mean to set the flag.
    let code = "sub.cc.u32 x, x, 1;";
    assert_eq!(edited(CHAIN, |k, editor| editor.insert_before(nth(k, 1), code)), format!("{first} {code}{second}"));
    assert_eq!(edited(CHAIN, |k, editor| editor.probe_before(nth(k, 1), "brkpt;")), format!("{first} brkpt;{second}"));
    assert_eq!(edited("ret;", |k, editor| editor.probe_before(nth(k, 0), "call hit;")), "call hit; ret;");

    let reader_is_new = edited(&format!("{first} ret;"), |k, editor| {
        editor.probe_after(nth(k, 0), "call hit;");
        editor.replace(nth(k, 1), second);
    });
    assert_eq!(reader_is_new, around("call hit;"));
}

/// ptxas removes a probe whose results nothing reads, and then sees through the save and the restore.
#[test]
#[ignore = "needs ptxas"]
fn ptxas_computes_the_same_with_a_probe_in_a_carry_chain() {
    let cubin = |module: &Module| Cubin::assemble(module.to_ptx(), "sm_90", &["-O3"]).unwrap().bytes();
    for chain in ["add.cc.u32 a, a, 1; addc.u32 a, 0, 0;", "sub.cc.u32 a, a, 1; subc.u32 a, 0, 0;"] {
        let body = format!(".reg .u32 a, x; .global .u32 v; ld.global.u32 a, [v]; {chain} st.global.u32 [v], a;");
        let plain = ptx_instr::parse(kernel(&body)).unwrap();
        for code in ["add.cc.u32 x, 0, 0;", "add.cc.u32 x, -1, 1;"] {
            let [mut probed, mut clobbered] = [plain.clone(), plain.clone()];
            probed.function_mut("k").unwrap().edit(|k, editor| editor.probe_before(nth(k, 2), code)).unwrap();
            clobbered.function_mut("k").unwrap().edit(|k, editor| editor.insert_before(nth(k, 2), code)).unwrap();
            assert!(cubin(&probed) == cubin(&plain) && cubin(&clobbered) != cubin(&plain), "{probed}");
        }
    }
}

#[test]
fn text_cannot_hide_a_name_that_it_may_have_been_given() {
    type Insert = fn(&mut Editor<'_, Inst>, &Function, &str);
    let inserts: [Insert; 6] = [
        |editor, k, code| editor.probe_before(nth(k, 1), code),
        |editor, k, code| editor.probe_after(nth(k, 1), code),
        |editor, k, code| editor.insert_before(nth(k, 1), code),
        |editor, k, code| editor.insert_after(nth(k, 1), code),
        |editor, k, code| editor.replace(nth(k, 1), code),
        |editor, k, code| editor.insert_at_start(k, code),
    ];
    let text = kernel(".reg .u32 t, %r<3>; { .reg .u32 apart; brkpt; } { brkpt; } done:")
        .replace(".entry k()", ".global .u32 g; .entry k(.param .u32 n)");
    let hiding = [
        ("t", "{ .reg .u32 t; add.u32 t, t, 1; }"),
        ("%r2", "{ { .reg .u32 %r2; } }"),
        ("%r1", "{ .reg .u32 %r<9>; mov.u32 %r1, 0; }"),
        ("g", ".reg .u32 g;"),
        ("n", ".reg .u32 n;"),
        ("done", "{ bra done; done: }"),
        ("%edit", "{ .reg .u32 %edit; }"),
    ];
    for insert in inserts {
        for (name, code) in hiding {
            let (kind, message) = refused(&text, |module, editor| {
                let k = module.function("k").unwrap();
                editor.declare_register(k, ScalarType::U32);
                insert(editor, k, code);
            });
            assert!(kind == EditErrorKind::Conflict && message.starts_with(&format!("`{name}` is")), "{message}");
        }
        let mut module = ptx_instr::parse(&text).unwrap();
        let harmless = "{ .reg .u32 apart, %r, %r3; add.u32 apart, t, %r2; }";
        module.edit(|module, editor| insert(editor, module.function("k").unwrap(), harmless)).unwrap();
        assert!(module.check().is_empty(), "{}", module.check());
    }
    assert_eq!(edited(".reg .u32 t;", |k, editor| editor.replace(statement(k, 0), ".reg .u64 t;")), ".reg .u64 t;");
}

#[test]
fn text_may_declare_a_name_whose_other_declaration_comes_later() {
    let mut module = ptx_instr::parse(kernel("ret; .reg .u32 t;") + ".global .u32 g;").unwrap();
    let code = "{ .reg .u32 t, g; }";
    module.edit(|module, editor| editor.insert_before(module.instructions().next().unwrap(), code)).unwrap();
    assert!(module.check().is_empty(), "{}", module.check());
}

#[test]
fn new_blocks_nest_no_deeper_than_the_parser_reads() {
    let nested = |depth| "{".repeat(depth) + "ret;" + &"}".repeat(depth);
    let text = kernel(&nested(ptx_instr::MAX_NESTING - 3));
    let mut module = ptx_instr::parse(&text).unwrap();
    module.edit(|module, editor| editor.replace(module.instructions().next().unwrap(), nested(2))).unwrap();
    assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module);
    let too_deep = refused(&text, |module, editor| editor.replace(module.instructions().next().unwrap(), nested(3)));
    assert!(too_deep.0 == EditErrorKind::Unsupported && too_deep.1.contains("nest"), "{}", too_deep.1);
}

#[test]
fn an_incremental_edit_acts_at_once_or_not_at_all() {
    let module = ptx_instr::parse(".func f() { ret; } .entry k() { brkpt; call f; }").unwrap();
    let [f, k] = ["f", "k"].map(|name| module.function(name).unwrap().id());
    let brkpt = nth(module.function("k").unwrap(), 0).id();
    let mut editor = IncrementalEditor::new(module);
    for code in ["pmevent 2;", "pmevent 1;"] {
        editor.edit_instruction(k, brkpt, |it, editor| editor.insert_after(it, code)).unwrap();
    }
    let half_valid = editor.edit_instruction(k, brkpt, |it, editor| {
        editor.insert_before(it, "trap;");
        editor.insert_after(it, "bogus;");
    });
    assert_eq!(half_valid.unwrap_err().kind(), EditErrorKind::Parse);
    editor.edit_instruction(k, brkpt, |it, editor| editor.remove(it)).unwrap();
    assert!(editor.instruction(k, brkpt).is_none());
    assert_eq!(editor.edit_instruction(k, brkpt, |_, _| ()).unwrap_err().kind(), EditErrorKind::NotFound);

    // The refused parameter does not keep its name taken.
    let has_call = editor.edit_function(f, |f, editor| editor.add_parameter(f, ".reg .u32 n"));
    assert_eq!(has_call.unwrap_err().kind(), EditErrorKind::Mismatch);
    assert_eq!(editor.edit_function(f, |f, editor| editor.declare(f, ".reg .u32 n;")).unwrap(), "n");
    editor.flush_all().unwrap();
    let expected = ".func f() { .reg .u32 n; ret; } .entry k() { pmevent 1; pmevent 2; call f; }";
    assert_eq!(*editor.module(), ptx_instr::parse(expected).unwrap());
}

#[test]
fn the_incremental_editor_finds_each_instruction_in_any_order() {
    let body = "pmevent 0; { pmevent 1; a: { pmevent 2; } pmevent 3; } b: c: pmevent 4; { } pmevent 5;";
    let module = ptx_instr::parse(kernel(&[body; 4].map(|it| format!("{{ {it} }} brkpt;")).concat())).unwrap();
    let k = module.function("k").unwrap().id();
    let mut editor = IncrementalEditor::new(module);
    let mut rng = fastrand::Rng::with_seed(1);
    // Each round inserts an instruction, whose id is out of order.
    for _ in 0..10 {
        let in_order: Vec<_> = editor.module().instructions().map(Instruction::id).collect();
        let mut shuffled = in_order.clone();
        rng.shuffle(&mut shuffled);
        for &id in in_order.iter().chain(&shuffled) {
            assert_eq!(editor.instruction(k, id).map(Instruction::id), Some(id));
        }
        assert!(editor.instruction(k, k).is_none());
        editor.edit_instruction(k, shuffled[0], |it, editor| editor.insert_before(it, "trap;")).unwrap();
        editor.flush_all().unwrap();
    }
}

#[test]
fn new_names_clash_with_none_and_hide_none() {
    let text = kernel(".reg .u32 %edit_<4000000000>, inner, t3;\nnewer unread;")
        .replace(".entry", ".global .u32 outer;\n.entry");
    let (mut module, _) = ptx_instr::parse_lenient(text);
    let names = module.edit(|module, editor| {
        let k = module.function("k").unwrap();
        [
            editor.declare_register(k, ScalarType::U32),
            editor.declare_register(k, ScalarType::U32),
            editor.declare(k, ".shared .b8 outer[4];"),
            editor.declare(k, ".reg .b8 t<8>;"),
            editor.declare(k, ".reg .b8 unread;"),
            editor.declare(k, ".reg .b8 %clock;"),
            editor.declare_in_module(".visible .global .u64 inner = outer;"),
            editor.declare_in_module(".global .u32 outer;"),
            editor.add_parameter(k, ".param .u32 inner"),
            editor.fresh_label(k),
            editor.fresh_label(k),
        ]
    });
    assert_eq!(
        names.unwrap().map(|name| name.to_string()).join(" "),
        "%edit %edit_1_ outer_1 t_1_ unread_1 %clock_1 inner_1 outer_2 inner_2 $L__edit $L__edit_1"
    );
    assert!(module.check().is_empty(), "{}", module.check());
}

#[test]
fn a_variable_follows_what_it_is_initialised_with() {
    let mut module = ptx_instr::parse(kernel("ret;") + ".func f() {}\n.func g() {}\n").unwrap();
    module.edit(|_, editor| [".global .u64 p = f;", ".global .u64 q;"].map(|it| editor.declare_in_module(it))).unwrap();
    let tail = ".func f() {}\n\n.global .u64 p = f;\n.func g() {}\n";
    assert_eq!(module.to_string(), kernel("ret;").replace(".entry", "\n.global .u64 q;\n.entry") + tail);
}

const CALLS: &str = ".version 9.0 .target sm_90 .func f(.param .u32 x);
.entry k() { .func f(.param .u32 x); call f, (1); }
.func f(.param .u32 x) { .reg .u32 y; }\n";

#[test]
fn prototypes_follow_a_new_parameter_and_calls_must() {
    let add = |module: &Module, editor: &mut Editor<'_, Inst>| {
        assert_eq!(editor.add_parameter(module.functions().next().unwrap(), ".param .u32 y"), "y_1");
    };
    let stale = "`f` gets a parameter, but `call f, (1);` still uses it; replace or remove that too";
    assert_eq!(refused(CALLS, add), (EditErrorKind::Mismatch, stale.into()));
    for user in [".global .u64 p = f;", ".func g(.param .u32 x); .alias g, f;", ".entry j() { newer f; }"] {
        assert_eq!(refused(&(CALLS.replace("call f, (1);", "") + user), add).0, EditErrorKind::Mismatch, "{user}");
    }

    let mut module = ptx_instr::parse(CALLS).unwrap();
    let plan = |module: &Module, editor: &mut Editor<'_, Inst>| {
        add(module, editor);
        editor.replace(module.instructions().next().unwrap(), "call f, (1, 2);");
    };
    module.edit(plan).unwrap();
    assert_eq!(module.to_string().matches(".param .u32 y_1").count(), 3);
    assert!(module.check().is_empty(), "{}", module.check());
}

#[test]
fn an_invalid_edit_changes_nothing() {
    use EditErrorKind::*;
    type Plan = fn(&Module, &Function, &mut Editor<'_, Inst>);
    let plans: [(EditErrorKind, Plan); 12] = [
        (Parse, |_, k, editor| editor.insert_before(nth(k, 0), "mul.f33 a, b, c;")),
        (Parse, |_, k, editor| editor.insert_before(nth(k, 0), "ret; } .entry other() {")),
        (Parse, |_, k, editor| drop(editor.add_parameter(k, "log"))),
        (NotFound, |_, k, editor| editor.remove(&nth(k, 0).clone())),
        (NotFound, |module, _, editor| editor.remove(module.clone().instructions().next().unwrap())),
        (NotFound, |_, k, editor| drop(editor.declare_register(&k.clone(), ScalarType::U32))),
        (Conflict, |_, k, editor| editor.replace(nth(k, 1), "exit;")),
        (Conflict, |_, k, editor| {
            editor.remove(statement(k, 0));
            editor.insert_after(nth(k, 0), "exit;");
        }),
        (Conflict, |_, k, editor| {
            editor.remove(k);
            editor.insert_at_start(k, "exit;");
        }),
        (Unsupported, |_, k, editor| editor.insert_before(k, "exit;")),
        (Unsupported, |_, k, editor| drop(editor.declare(k, ".reg .u32 a, b;"))),
        (Unsupported, |module, _, editor| editor.insert_at_start(module.function("f").unwrap(), "exit;")),
    ];
    for (index, (kind, plan)) in plans.into_iter().enumerate() {
        let outcome = refused(&(kernel("{ trap; } ret;") + ".extern .func f();"), |module, editor| {
            let k = module.function("k").unwrap();
            editor.remove(nth(k, 1));
            plan(module, k, editor);
        });
        assert_eq!(outcome.0, kind, "plan {index}: {}", outcome.1);
    }

    let mut module = ptx_instr::parse(kernel("ret;")).unwrap();
    let outcome: Result<(), Box<dyn std::error::Error>> = module.try_edit(|module, editor| {
        editor.remove(module.function("k").unwrap());
        Err("second thoughts".into())
    });
    assert!(outcome.is_err() && module.to_string() == kernel("ret;"));
}

#[test]
fn the_source_keeps_its_layout_and_comments() {
    let mut module = ptx_instr::parse(kernel("\tadd.u32  a,a,1; // one\n\tret;  // two")).unwrap();
    let plan = |k: &Function, editor: &mut Editor<'_, Inst>| {
        editor.replace(nth(k, 0), "sub.u32 a, a, 1; brkpt;");
        editor.comment(nth(k, 1), "three");
    };
    module.function_mut("k").unwrap().edit(plan).unwrap();
    assert_eq!(module.to_string(), kernel("\tsub.u32 a, a, 1; // one\n\tbrkpt;\n\t// three\n\tret;  // two"));
}

#[test]
fn a_comment_stays_one_whatever_its_text() {
    let text = "a \" */ /*\nexit;\r\ntrap;\rbrkpt;\0\u{1a}\\";
    for line_end in ["\n", "\r\n", "\r"] {
        let original = ptx_instr::parse(kernel("{ ret; } ret;").replace('\n', line_end)).unwrap();
        let mut module = original.clone();
        let plan = |k: &Function, editor: &mut Editor<'_, Inst>| {
            editor.comment(nth(k, 0), text);
            editor.insert_after(nth(k, 0), Comment::new(text));
            editor.insert_after(nth(k, 1), ptx_instr::Block::new(vec![Comment::new(text).into()]));
            editor.remove(nth(k, 1));
            editor.insert_after(nth(k, 1), "ret;");
        };
        module.function_mut("k").unwrap().edit(plan).unwrap();
        let expected = ptx_instr::parse(kernel("{ ret; } { } ret;")).unwrap();
        for printed in [module.to_string(), module.to_ptx()] {
            assert_eq!(printed.matches("// a \" */ /*").count(), 3, "{printed}");
            assert!(printed.contains("// trap;\\rbrkpt;\\u{0}"), "{printed}");
            assert_eq!(ptx_instr::parse(printed).unwrap(), expected);
        }
        assert_eq!(serde_json::to_string(&module).unwrap(), serde_json::to_string(&expected).unwrap());
    }
}

#[test]
fn text_is_read_with_the_spec_of_the_module() {
    let spec = Spec::load([("", "wild.f32 d;")]).unwrap();
    let mut module = ptx_instr::parse(spec.source(kernel("ret;"))).unwrap();
    module.edit(|module, editor| editor.insert_at_start(module.function("k").unwrap(), "wild.f32 x;")).unwrap();
    assert_eq!(module.to_string(), kernel("wild.f32 x;\nret;"));
}

#[test]
fn many_edits_and_names_are_cheap() {
    const COUNT: usize = 20_000;
    let mut module = ptx_instr::parse(kernel(&"trap;\n".repeat(COUNT))).unwrap();
    let plan = |k: &Function, editor: &mut Editor<'_, Inst>| {
        for instruction in k.instructions() {
            editor.declare_register(k, ScalarType::U32);
            editor.insert_before(instruction, RetPlain::new());
        }
    };
    module.function_mut("k").unwrap().edit(plan).unwrap();
    assert_eq!(module.function("k").unwrap().statements().count(), 3 * COUNT);
}
