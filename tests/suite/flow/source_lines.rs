//! Source lines from `.loc`.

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
