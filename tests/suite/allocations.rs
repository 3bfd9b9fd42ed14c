//! Guards speed and memory by counts, which unlike times are the same on any machine.

use allocation_counter::measure;
use ptx_instr::check::Options;
use ptx_instr::edit::{Choice, IncrementalEditor};
use ptx_instr::lazy::{LazyModule, StreamedRoundTrip};
use ptx_instr::spec::Spec;
use ptx_instr::{Function, Inst, Item, Module, ScalarType, diff, figures, json};

/// Nine statements as nvcc writes them. Only the guard and the vector need memory of their own.
const STATEMENTS: &str = "$L__BB0_N:
\t.loc\t1 2 3
\tld.global.f32 \t%f1, [%rd1+4];
\tfma.rn.f32 \t%f2, %f1, %f1, 0f3F800000;
\tmov.u32 \t%r1, %tid.x;
\tsetp.lt.s32 \t%p1, %r1, 7;
\t@%p1 bra \t$L__BB0_N;
\tst.shared.v2.f32 \t[%r1], {%f1, %f2};
\tadd.s64 \t%rd1, %rd1, -8; // next
";

fn module(kernels: usize, repeats: usize) -> String {
    let registers = ".reg .pred %p<2>; .reg .b32 %r<2>; .reg .f32 %f<3>; .reg .b64 %rd<2>;\n";
    let body: String = (0..repeats).map(|index| STATEMENTS.replace('N', &index.to_string())).collect();
    let kernels: String = (0..kernels).map(|index| format!(".entry k{index}()\n{{\n{registers}{body}}}\n")).collect();
    format!(".version 9.0\n.target sm_90\n.address_size 64\n{kernels}")
}

struct Job {
    name: &'static str,
    run: fn(&LazyModule<Inst>),
    /// For [`STATEMENTS`]: two for each parse, and one where the special register is checked.
    allocations: u64,
    /// Whether its result is as large as the text.
    prints: bool,
}

const JOBS: [Job; 5] = [
    Job { name: "round trip", run: |it| _ = it.round_trip(|_| {}).unwrap(), allocations: 2, prints: false },
    Job {
        name: "check",
        run: |it| assert!(it.check_with(Options::default()).is_empty()),
        allocations: 3,
        prints: false,
    },
    Job { name: "survey", run: |it| _ = it.survey(|_| ()).unwrap(), allocations: 3, prints: false },
    Job { name: "format", run: |it| _ = it.format().unwrap(), allocations: 2, prints: true },
    Job { name: "strip", run: |it| _ = it.to_ptx_with(Item::strip_debug).unwrap(), allocations: 2, prints: true },
];

#[test]
fn plain_statements_allocate_nothing_and_nothing_is_parsed_twice() {
    for job in JOBS {
        let [short, long] = [100, 400].map(|repeats| {
            let module = ptx_instr::parse_lazy(module(1, repeats));
            measure(|| (job.run)(&module)).count_total
        });
        // Lists that grow add a few.
        assert_eq!((long - short) / 300, job.allocations, "{}: {short} and {long} allocations", job.name);
    }
}

#[test]
fn further_kernels_take_no_more_memory_than_their_outlines_and_their_print() {
    for job in JOBS {
        let texts = [4, 24].map(|kernels| module(kernels, 50));
        let [few, many] = texts.each_ref().map(|text| {
            let module = ptx_instr::parse_lazy(text);
            measure(|| (job.run)(&module)).bytes_max
        });
        let added_text = (texts[1].len() - texts[0].len()) as u64;
        let allowed = if job.prints { added_text * 7 / 4 } else { added_text / 4 };
        assert!(many < few + allowed, "{}: {few} and {many} bytes, for {added_text} more of text", job.name);
    }
}

#[test]
fn the_iterator_keeps_no_tree() {
    let [few, many] = [2, 20].map(|kernels| {
        let items = ptx_instr::parse_items(module(kernels, 50));
        measure(|| assert_eq!(items.map(Result::unwrap).count(), 3 + kernels)).bytes_max
    });
    assert_eq!(few, many);
}

/// A walk over each kernel's callees would need a set of them, so the bytes that are allocated show the work.
#[test]
fn layouts_grow_in_step_with_kernels_that_reach_many_functions() {
    let shapes = [
        ("one variable at the end", "", "fK"),
        ("a few variables throughout", "ld.shared.u32 r, [commonM];", "fK"),
        ("a variable in each function", ".shared .u32 own; ld.shared.u32 r, [own];", "fLAST"),
        ("other variables for each kernel", ".shared .u32 own; ld.shared.u32 r, [own];", "fK"),
        ("two calls in each kernel", ".shared .u32 own; ld.shared.u32 r, [own];", "fK; call f1"),
    ];
    for (shape, statements, callee) in shapes {
        for target in ["sm_90", "sm_90, debug"] {
            let [small, large] = [100, 1000].map(|count| {
                let mut text = format!(".version 9.0 .target {target} .shared .u32 common<4>;");
                text += ".func f0() { .reg .u32 r; ld.shared.u32 r, [common0]; }";
                for index in 1..=count {
                    let statements = statements.replace('M', &(index % 4).to_string());
                    text += &format!(".func f{index}() {{ .reg .u32 r; {statements} call f{}; }}", index - 1);
                }
                for index in 1..=count {
                    let callee = callee.replace("LAST", &count.to_string()).replace('K', &index.to_string());
                    text += &format!(".entry k{index}() {{ call {callee}; }}");
                }
                let module = ptx_instr::parse(text).unwrap();
                let work = || {
                    assert!(module.kernel_layouts().iter().all(|it| it.shared_bytes >= Some(4)));
                    assert_eq!(figures::of(&module, Default::default())[count - 1].callees, count + 1);
                };
                measure(work).bytes_total
            });
            assert!(large < 20 * small, "{shape}, {target}: {small} and {large} bytes");
        }
    }
}

/// Any wait may be skipped, so each one has the registers of all earlier products in flight.
#[test]
fn figures_grow_in_step_with_waits_that_can_be_skipped() {
    let [small, large] = [200, 2000].map(|count| {
        let mut body = format!(".reg .pred p; .reg .b64 d; .reg .f32 f<{}>;", 4 * count);
        for index in 0..count {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| 4 * index + lane);
            body += &format!(
                "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{f{a}, f{b}, f{c}, f{d}}}, d, d, 1, 1, 1, 0, 0;
                @p bra L{index}; wgmma.wait_group.sync.aligned 0; L{index}:"
            );
        }
        let module = ptx_instr::parse(crate::kernel(&body)).unwrap();
        let live = || figures::of(&module, Default::default())[0].flow.as_ref().unwrap().live_registers;
        measure(|| assert_eq!(live(), 4 * count + 2)).bytes_total
    });
    assert!(large < 20 * small, "{small} and {large} bytes");
}

#[test]
fn many_fresh_registers_neither_walk_nor_move_the_body() {
    let mut module = ptx_instr::parse(crate::kernel(".reg .u32 %tmp3, %tmp$u32_5; ret;")).unwrap();
    let kernel = module.function_mut("k").unwrap();
    let mut names = std::collections::HashSet::new();
    let mut add = |kernel: &mut Function, count| {
        for ty in [ScalarType::U32, ScalarType::Pred].into_iter().cycle().take(count) {
            assert!(names.insert(kernel.fresh_register(ty)));
        }
    };
    add(kernel, 100);
    let statements = kernel.statements().count();
    add(kernel, 5000);
    assert_eq!(kernel.statements().count(), statements);

    let uses: String = names.iter().map(|name| format!("@{name} ret;")).collect();
    kernel.body.as_mut().unwrap().statements.extend(ptx_instr::Statement::parse_all(&uses).unwrap());
    let faults = ptx_instr::parse(module.to_string()).unwrap().check();
    assert!(faults.iter().all(|fault| fault.message().ends_with("not a predicate")), "{faults}");
    assert_eq!(faults.len() + faults.omitted(), names.len() / 2);
}

#[test]
fn a_streamed_round_trip_takes_no_more_memory_for_ten_times_the_text() {
    let round_trip = StreamedRoundTrip::<Inst>::new(&Spec::default());
    let [short, long] = [30, 300].map(|kernels| {
        let text = module(kernels, 50);
        measure(|| assert_eq!(round_trip.prove(text.as_bytes()), Some(3 + kernels * (5 + 9 * 50)))).bytes_max
    });
    assert!(long < short + short / 10, "{short} and {long} bytes");
}

/// How many more allocations `job` makes for each further [`STATEMENTS`] of a module, after `prepare`.
fn allocations_per_repeat<T>(prepare: impl Fn(String) -> T, job: impl Fn(&mut T)) -> u64 {
    let [short, long] = [100, 400].map(|repeats| {
        let mut prepared = prepare(module(1, repeats));
        measure(|| job(&mut prepared)).count_total
    });
    long.saturating_sub(short) / 300
}

#[test]
fn equal_functions_are_compared_without_a_listing() {
    let both = |text: String| [&text, &text].map(|text| ptx_instr::parse(text).unwrap());
    assert_eq!(allocations_per_repeat(both, |[old, new]| assert!(diff::between(old, new).is_empty())), 0);
}

#[test]
fn a_function_of_one_module_needs_no_listing_for_the_text() {
    let both = |text: String| {
        [&text.replace("k0", "other"), &text].map(|text| ptx_instr::parse(text.clone() + ".entry k() {}").unwrap())
    };
    let mut options = diff::Options::default();
    options.changed_lines_only = true;
    let compare = |[old, new]: &mut [Module; 2]| assert_eq!(diff::between_with(old, new, options).items.len(), 2);
    assert_eq!(allocations_per_repeat(both, compare), 0);

    let [old, new] = both(module(1, 1));
    assert_eq!(diff::between_with(&old, &new, options).render(Some(3)), diff::between(&old, &new).render(Some(3)));
}

#[test]
fn printing_keeps_no_second_tree_of_unedited_functions() {
    let text = module(40, 100);
    let module = ptx_instr::parse(&text).unwrap();
    let peak = measure(|| assert_eq!(module.to_bytes(), text.as_bytes())).bytes_max as usize;
    assert!(peak < 3 * text.len(), "{peak} bytes for a text of {}", text.len());
}

#[test]
fn an_instruction_is_found_without_an_index() {
    let module = ptx_instr::parse(module(1, 100)).unwrap();
    let (kernel, ids) = (module.function("k0").unwrap().id(), Vec::from_iter(module.instructions().map(|it| it.id())));
    let mut editor = IncrementalEditor::new(module);
    let find_all = || assert!(ids.iter().chain(ids.iter().rev()).all(|id| editor.instruction(kernel, *id).is_some()));
    assert_eq!(measure(find_all).count_total, 0);
}

#[test]
fn a_refused_retarget_tries_its_candidates_without_diagnostics() {
    let invalid = |text: String| ptx_instr::parse(text.replacen("%r1, 7", "typo, 7", 1)).unwrap();
    let of_check = allocations_per_repeat(invalid, |module| assert_eq!(module.check().len(), 1));
    let refuse = |module: &mut Module| assert!(module.retarget(Choice::Lowest, Choice::Keep).is_err());
    let of_retarget = allocations_per_repeat(invalid, refuse);
    assert!(of_retarget <= 12 * of_check, "{of_retarget} against {of_check}");
}

#[test]
fn reading_json_allocates_few_times_for_each_statement() {
    let store = |text: String| json::to_string(&ptx_instr::parse(text).unwrap());
    let count = allocations_per_repeat(store, |it| _ = json::from_slice(it.as_bytes(), &Spec::default()).unwrap());
    assert!(count <= 5 * 9, "{count}");
}

#[test]
fn declaring_and_extracting_one_call_at_a_time_take_no_pass_over_the_module() {
    let [few, many] = [20, 200].map(|kernels| {
        let mut editor = IncrementalEditor::new(ptx_instr::parse(module(kernels, 2)).unwrap());
        let mut twice = |call: &dyn Fn(&mut IncrementalEditor<Inst>)| {
            call(&mut editor);
            measure(|| call(&mut editor)).bytes_total
        };
        let declare = twice(&|editor| _ = editor.declare_in_module(".global .u32 count;").unwrap());
        [declare, twice(&|editor| assert_eq!(editor.extract_checked("k7").unwrap().items.len(), 4))]
    });
    assert!(many[0] <= few[0] && many[1] <= few[1], "{few:?} and {many:?} bytes");
}

#[test]
fn a_call_without_results_is_checked_without_parsing_it_again() {
    let [without, with] = ["call f, (x);", "call (x), g, (x);"].map(|call| {
        let callees = ".func f(.reg .u32 a) {} .func (.reg .u32 r) g(.reg .u32 a) {}";
        let text = format!(".version 9.0 .target sm_90 {callees} .entry k() {{ .reg .u32 x; {} }}", call.repeat(300));
        let module = ptx_instr::parse(text).unwrap();
        assert!(module.check().is_empty());
        measure(|| _ = module.check()).count_total
    });
    assert!(without <= with + 300, "{without} and {with} allocations");
}

#[test]
fn removing_dead_code_holds_the_analyses_of_one_function_at_a_time() {
    let [few, many] = [2, 20].map(|kernels| {
        let mut module = ptx_instr::parse(module(kernels, 200)).unwrap();
        measure(|| module.remove_dead_code()).bytes_max
    });
    assert!(many < 2 * few, "{few} and {many} bytes");
}
