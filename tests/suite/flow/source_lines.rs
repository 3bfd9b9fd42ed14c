//! Source lines from `.loc`.

use ptx_instr::diff;
use ptx_instr::figures::{self, KernelFigures, SourceLine};

use super::{joined, parse};

#[test]
fn each_instruction_has_its_line_and_the_calls_that_it_was_inlined_at() {
    let module = parse(
        r#".func f() {
            ret;
            .loc 1 10 3
            { ret; .loc 2 20 1, function_name outer, inlined_at 1 10 3
            } ret;
            .loc 2 30 1, function_name outer+2, inlined_at 2 20 1
            ret;
            .loc 1 11 3
            .loc 2 20 1, function_name outer, inlined_at 1 11 3
            .loc 1 0 3
            ret;
        }
        .func g() {
            ret;
            .loc 2 30 1, function_name .debug_str+2, inlined_at 2 20 1
            ret;
            .loc 7 5 1, function_name missing, inlined_at 7 5 1
            ret;
        }
        .file 1 "a.cu"
        .file 2 "b.h"
        .section .debug_str { outer: .b8 111, 0
            .b8 0x69, 110, 0 }"#,
    );
    let map = module.source_map();
    let chain = |instruction| {
        let places = map.location(instruction).into_iter().flat_map(|location| location.chain());
        joined(places.map(|place| format!("{place}({})", place.inlined_function().unwrap_or_default())))
    };
    let expected = [
        "",
        "a.cu:10()",
        "b.h:20(o) a.cu:10()",
        "b.h:30(in) b.h:20(o) a.cu:10()",
        "",
        "",
        "b.h:30(in) b.h:20(o) a.cu:11()",
        "<file 7>:5() <file 7>:5()",
    ];
    assert_eq!(module.instructions().map(chain).collect::<Vec<_>>(), expected);
    let inlined = map.location(module.instructions().nth(2).unwrap()).unwrap();
    assert_eq!(format!("{inlined:#}"), "b.h:20, inlined at a.cu:10");
    let place = map.location(module.instructions().nth(1).unwrap()).unwrap();
    assert_eq!((place.file(), place.line(), place.column()), (Some("a.cu"), 10, 3));
}

#[test]
fn every_report_follows_a_chain_of_calls_into_earlier_functions() {
    let text = r#".version 9.0 .target sm_90
        .func f() { .loc 1 10 1
            .loc 1 20 1, function_name s, inlined_at 1 10 1
            ret; }
        .func g() { .loc 1 30 1, function_name s, inlined_at 1 20 1
            ret; }
        .entry k() { .reg .pred p; .reg .b32 r;
            .loc 1 40 1, function_name s, inlined_at 1 30 1
            again: mov.u32 r, 1; @p bra again; }
        .func later() { .loc 1 30 1
            ret; }
        .file 1 "k.cu"
        .section .debug_str { s: .b8 102, 0 }"#;
    let (module, lazy) = (ptx_instr::parse(text).unwrap(), ptx_instr::parse_lazy(text));
    let pattern = "mov".parse().unwrap();
    let of_loop = |kernel: &KernelFigures| kernel.flow.as_ref().unwrap().loops[0].source.clone();
    let diff = diff::between(&ptx_instr::parse(text.replace("mov.u32 r, 1;", "")).unwrap(), &module);
    let reports = [
        module.source_map().location(module.find(&pattern).next().unwrap()).map(SourceLine::from),
        lazy.find(&pattern).unwrap().functions()[2].matches[0].source.clone(),
        of_loop(&figures::of(&module, Default::default())[0]),
        of_loop(&figures::survey(&lazy, Default::default()).unwrap().kernels[0].1),
        diff.items[0].hunks(0)[0][0].source.clone(),
    ];
    assert_eq!(reports.map(|line| line.unwrap().to_string()), ["k.cu:40, inlined at k.cu:10"; 5]);
}
