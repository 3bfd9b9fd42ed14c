//! `ptxtool info`, and the names that `--kernel` takes.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has};

const BUSY: &str = ".version 8.0
.target sm_90
.address_size 64
.file 1 \"busy.cu\"
.entry busy()
{
.reg .pred p; .reg .b32 r<4>; .reg .b64 a; .reg .f64 d;
.local .b8 depot[24];
again:
ld.global.v4.b32 {r0, r1, r2, r3}, [a];
cp.async.cg.shared.global [r0], [a], 16;
mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {r0, r1}, {r0, r1}, {r2}, {r0, r1};
div.rn.f64 d, d, d;
st.local.b32 [depot], r3;
.loc 1 7 3
@p bra again;
}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("busy.ptx", BUSY);
    desk
}

/// The last word of each row of the table.
fn kernels(desk: &Desk, arguments: &str) -> Vec<String> {
    let table = desk.run(&format!("info {arguments}")).ok();
    let rows = table.lines().skip_while(|line| !line.ends_with("  kernel")).skip(1);
    rows.filter(|row| !row.contains(" module")).map(|row| row.rsplit("  ").next().unwrap().into()).collect()
}

#[test]
fn it_tells_how_a_kernel_will_behave() {
    let lines = [
        "needs .version 7.0, .target sm_80",
        "both for line 11: cp.async.cg.shared.global [r0], [a], 16;",
        "live at once 8 of 32 bits, 1 predicate (an estimate",
        "local memory 24 bytes",
        "loads global 1 × 16 B",
        "stores local 1 × 4 B",
        "tensor core 1 × mma.sync.aligned.m16n8k8",
        "async copies 1 × cp.async.cg.shared.global (16 B)",
        "slow divisions 1 × div.rn.f64",
        "none of barriers, fences, atomics, calls",
        "loop line depth instrs live mma copies loads stores source",
        "again 10 1 6 8 1 1 1 global 1 local busy.cu:7",
    ];
    assert_has(&desk().run("info busy.ptx").ok(), &lines);
    assert_has(&desk().run("info good.ptx --kernel block").ok(), &["holds 2 kernels", "calls 2", "to warp_sum"]);
}

#[test]
fn one_file_is_one_object_and_else_each_kernel_is() {
    let desk = desk();
    let module: Value = serde_json::from_str(&desk.run("info --json busy.ptx").ok()).unwrap();
    let kernel = &module["kernels"][0];
    assert_eq!(module["lowest_target_cause"]["line"], 11);
    assert_eq!(kernel["counts"]["loads"], json!([{ "space": "global", "bytes": 16, "count": 1 }]));
    assert_eq!([&kernel["counts"]["f64"], &kernel["counts"]["atomics"]], [&json!({ "div.rn.f64": 1 }), &json!({})]);
    assert_eq!(kernel["flow"]["loops"][0]["source"], json!({ "file": "busy.cu", "line": 7, "inlined_at": null }));

    let lines = desk.run("info --format json good.ptx busy.ptx").ok();
    let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len(), &lines[2]["file"], &lines[2]["flow"]), (3, &json!("busy.ptx"), &kernel["flow"]));
}

#[test]
fn many_kernels_get_a_line_each_to_sort_and_filter() {
    let desk = desk();
    let of_both = |options: &str| kernels(&desk, format!("good.ptx busy.ptx {options}").trim_end());
    assert_eq!(of_both(""), ["saxpy", "block_sum", "busy"]);
    assert_eq!(of_both("--sort instrs --top 2"), ["block_sum", "saxpy"]);
    assert_eq!(of_both("--where local"), ["busy"]);
    assert_eq!(of_both("--where loads.global.4>=1 --where shared=0"), ["saxpy"]);
    assert_eq!(of_both("--where loops>1"), [""; 0]);
    let table = desk.run("info busy.ptx --columns live,loads.global.16").ok();
    assert_has(&table, &["8 1 busy", "1 kernel in 1 module; `live` registers are an estimate"]);

    desk.write("many.ptx", (0..21).map(|index| format!(".entry k{index}() {{ ret; }}")).collect::<String>());
    assert_eq!(kernels(&desk, "many.ptx").len(), 21);
    assert_eq!(desk.run("info many.ptx --details").ok().matches("live at once").count(), 21);
}

#[test]
fn wrong_columns_and_conditions_are_refused() {
    let desk = desk();
    desk.run("info good.ptx --sort regs").fails(2, "the columns are instrs, live");
    desk.run("info good.ptx --where live>many").fails(2, "and a number");
    desk.run("info good.ptx --where loads.glboal").fails(2, "`glboal` is none of the spaces");
    desk.run("info good.ptx --json --columns live").fails(2, "for the formats `human` and `csv`");
}

#[test]
fn a_csv_has_no_formula() {
    let desk = desk();
    desk.write("=1+1,x.ptx", BUSY);
    let csv = desk.run("info =1+1,x.ptx --format csv --columns local,mma").ok();
    assert_eq!(csv.lines().nth(1), Some(r#""'=1+1,x.ptx","sm_90","busy",24,1,0,0,"""#));
}

#[test]
fn a_library_is_many_modules() {
    let desk = desk();
    desk.write("lib.a", include_bytes!("../../../tests/fixtures/binaries/kernels.a"));
    assert_has(&desk.run("info lib.a").ok(), &["4 kernels in 4 modules"]);
    assert_has(&desk.run("info lib.a --kernel lea").ok(), &["lib.a#4(clear.o,sm_80)", "kernel clear"]);
    desk.run("info lib.a --kernel nowhere").fails(1, "it has:\n  clear\n  fill\n");
    assert!(desk.run("extract lib.a --kernel lea").ok().contains(".entry clear"));
}

#[test]
fn an_unknown_statement_is_a_warning_and_exit_code_1() {
    let run = desk().pipe(&BUSY.replace("div.rn", "future.rn"), "info -").fails(1, "warning: <stdin>:13:1");
    assert_has(&run.out, &["instructions 5"]);
}

#[test]
fn the_closest_names_are_chosen() {
    let desk = desk();
    let names = ["_ZN2ns4scanIfEEvv", "_ZN2ns4scanINS_4halfEEEvv", "_Z9scan_initv", "_ZN12_GLOBAL__N_14sortEv"];
    desk.write("k.ptx", names.map(|name| format!(".entry {name}() {{ ret; }}")).concat());
    let chosen = |name: &str| kernels(&desk, &format!("k.ptx --table --kernel {name}"));
    assert_eq!(chosen("scan"), ["scan<float>", "scan<half>"]);
    assert_eq!(chosen("can"), ["scan<float>", "scan<half>", "scan_init"]);
    for name in ["scan<half>", "ns::scan<ns::half>", "half", names[1]] {
        assert_eq!(chosen(name), ["scan<half>"]);
    }
    assert_eq!(chosen("sort"), ["sort"]);
    assert!(desk.run("extract k.ptx --kernel init").ok().contains(names[2]));
    desk.run("extract k.ptx --kernel scan").fails(1, "`scan` names several kernels");
}

#[test]
fn offsets_can_be_asked_for_a_later_gpu() {
    let desk = desk();
    let text = ".version 9.0 .target sm_80 .entry k(.param .u64 out, .param .align 64 .b8 map[128]) { ret; }";
    desk.write("map.ptx", text);
    for (option, offset) in [("", 32), (" --target sm_89", 32), (" --target sm_90", 48), (" --target sm_100", 64)] {
        let summary: Value = serde_json::from_str(&desk.run(&format!("info --json map.ptx{option}")).ok()).unwrap();
        assert_eq!(summary["kernels"][0]["parameters"][1]["offset"], offset, "{option}");
    }
    assert_has(
        &desk.run("info map.ptx").ok(),
        &["these offsets are for sm_80; a later GPU can have others, as `--target sm_90`"],
    );
    desk.run("info map.ptx --target sm_75").fails(1, "map.ptx: the module is for sm_80, which an sm_75 GPU cannot run");
    desk.run("info map.ptx --target sm_900").fails(2, "on sm_900 are not known");

    desk.write("hopper.ptx", text.replace("sm_80", "sm_90a"));
    for arguments in ["busy.ptx", "hopper.ptx", "hopper.ptx --target sm_90"] {
        assert!(!desk.run(&format!("info {arguments}")).ok().contains("these offsets"), "{arguments}");
    }
}

#[test]
fn a_parameters_type_has_its_vector_size() {
    let module = ".version 8.0 .target sm_90 .entry k(.param .v2 .u32 pairs[3]) {ret;}";
    let details = Desk::new().pipe(module, "info --kernel k -").ok();
    assert!(details.contains(".v2 .u32[3]"), "{details}");
}

#[test]
fn spin_waits_are_counted_in_the_loops_around_them() {
    let wait = "{ wait: mbarrier.try_wait.shared.b64 p, [r], a; @!p bra wait; }\n";
    let text = format!(
        ".version 8.0 .target sm_90 .entry k() {{ .reg .pred p; .reg .b32 r; .reg .b64 a;\n\
        {wait}tiles: mov.b32 r, 0; {wait}steps: ld.shared.b32 r, [r];\n{wait}{wait}@p bra steps; @p bra tiles;\n\
        last: bar.sync 0; @p bra last; }}"
    );
    let out = Desk::new().pipe(&text, "info -").ok();
    let table: Vec<_> = out.lines().skip_while(|line| !line.starts_with("  loop ")).take(5).collect();
    let expected = [
        "  loop   line  depth  instrs  live  barriers  waits  loads",
        "  tiles     3      1      10     3         3      3  1 shared",
        "  steps     4      2       6     3         2      2  1 shared",
        "  last      8      1       2     0         1",
        "  4 spin-waits, at lines 2, 3, 5, 6",
    ];
    assert_eq!(table, expected);
}
