//! Pictures of control flow.

use ptx_instr::draw::{Graph, MAX_BLOCKS};
use ptx_instr_tests::fixtures;
use serde_json::{Value, json};

use crate::kernel;

fn graph(text: &str) -> Graph {
    let (module, _) = ptx_instr::parse_lenient(text);
    Graph::new(&module.control_flows()[0], &module.source_map())
}

fn data(text: &str) -> Value {
    serde_json::to_value(graph(text)).unwrap()
}

/// The text of each `<text>` element.
fn words(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

#[test]
fn edges_and_loops_are_told_apart() {
    let body = "outer: mov.u32 x, 0; inner: add.u32 x, x, 1; .loc 1 8 1\n @p bra inner; @q ret; bra outer; trap;";
    let data = data(&(kernel(body) + ".file 1 \"src/k.cu\""));
    let edge = |from, to, kind, back| json!({ "from": from, "to": to, "kind": kind, "back": back });
    let edges = [
        edge(0, 1, "always", false),
        edge(1, 1, "taken", true),
        edge(1, 2, "not_taken", false),
        edge(2, 3, "not_taken", false),
        edge(2, 5, "taken", false),
        edge(3, 0, "always", true),
        edge(4, 5, "always", false),
    ];
    assert_eq!(data["edges"], json!(edges));
    let source = json!({ "file": "src/k.cu", "first": 8, "last": 8 });
    let inner = json!({ "id": 1, "header": 1, "parent": 0, "depth": 2, "reducible": true, "instructions": 2, "source": source });
    assert_eq!((&data["loops"][0]["instructions"], &data["loops"][1]), (&json!(5), &inner));
    let instructions = ["add.u32 x, x, 1;", "@p bra inner;"];
    let block = json!({
        "id": 1, "label": "inner", "reachable": true, "loop": 1, "source": [source], "instructions": instructions
    });
    assert_eq!((&data["blocks"][1], &data["blocks"][4]["reachable"]), (&block, &json!(false)));
}

#[test]
fn one_loop_is_drawn_between_two_blocks_for_the_rest() {
    let body =
        "outer: @q bra middle; top: @q ret; middle: @p bra middle; @p bra top; @q bra outer; other: @p bra other;";
    let whole = graph(&kernel(body));
    let part = |index| serde_json::to_value(whole.only_loop(index).unwrap()).unwrap();
    let edges = |data: &Value| {
        let ends = |edge: &Value| format!("{}>{}", edge["from"], edge["to"]);
        data["edges"].as_array().unwrap().iter().map(ends).collect::<Vec<_>>().join(" ")
    };
    // The first loop starts the function, and the second has two entries.
    assert_eq!(edges(&part(0)), "0>1 1>2 1>3 2>3 2>6 3>3 3>4 4>2 4>5 5>1 5>6");
    assert_eq!(edges(&part(1)), "0>1 0>2 1>2 1>4 2>2 2>3 3>1 3>4");
    let inner = &part(1)["loops"][1];
    assert_eq!([&inner["id"], &inner["header"], &inner["parent"], &inner["depth"]], [1, 2, 0, 2]);

    let svg = whole.only_loop(3).unwrap().to_svg().unwrap();
    for text in ["1 instruction, 1 block, 1 loop", "before the loop", "other", "after the loop"] {
        assert!(words(&svg).contains(&text), "{text}");
    }
    assert!(!svg.contains("middle") && whole.only_loop(4).is_none());
}

#[test]
fn an_unparsed_statement_is_shown_and_may_leave() {
    let data = data(&kernel("novel.op  x,\n y; mov.u32 x, 0;"));
    assert_eq!(data["blocks"][0]["instructions"], json!(["novel.op x, y;"]));
    assert_eq!([&data["edges"][0]["kind"], &data["edges"][1]["kind"]], ["always", "possible"]);
}

#[test]
fn inlined_code_has_the_lines_of_the_deepest_function_that_holds_the_whole_block() {
    let inlined = |place, call| format!(".loc {place} 1, function_name name, inlined_at {call} 1\n");
    let [first, second, wrapper] = [("2 10", "1 5"), ("2 14", "1 5"), ("3 99", "2 14")].map(|it| inlined(it.0, it.1));
    let body = format!(".loc 1 5 1\n{first} mov.u32 x, 0; {second}{wrapper} mov.u32 x, 1;");
    let text = kernel(&body) + ".file 1 \"k.cu\" .file 2 \"/include/agent.cuh\" .file 3 \"wrapper.h\"";
    assert!(words(&graph(&text).to_svg().unwrap()).contains(&"agent.cuh:10-14"));
}

#[test]
fn a_long_block_is_folded_into_counts() {
    let body = "ld.global.v2.f32 {x, y}, [a]; add.f32 x, x, y; add.s32 i, i, 1; mul.f32 x, x, y;".repeat(30);
    let graph = graph(&kernel(&format!("{body} bar.sync 0; st.u32 [a], i; ret;")));
    let svg = graph.to_svg().unwrap();
    let expected =
        ["30 × ld.global.v2.f32", "1 × bar.sync", "90 × add (60), mul (30)", "st.u32 [a], i;", "ret;", "exit"];
    assert!(words(&svg).ends_with(&expected), "{svg}");
    assert_eq!(graph.with_fold(usize::MAX).to_svg().unwrap().matches("mul.f32 x, x, y;").count(), 30);
}

#[test]
fn names_stay_text() {
    let text = kernel(".loc 1 1 1\n ret;") + ".file 1 \"<b>&amp;\u{1B}\u{FFFF}.cu\"";
    let graph = graph(&text).with_title("f<\"\\N\">\n");
    let svg = graph.to_svg().unwrap();
    assert!(words(&svg).contains(&"&lt;b&gt;&amp;amp;\u{FFFD}\u{FFFD}.cu:1"), "{svg}");
    assert!(svg.contains("<title>f&lt;\"\\N\"&gt;\u{FFFD}</title>"), "{svg}");
    let dot = graph.to_dot();
    assert!(dot.contains("label=\"f<\\\"\\\\N\\\">\u{FFFD}\"") && dot.contains("<b>&amp;amp;"), "{dot}");
}

/// Left, top, right and bottom.
type Area = [i64; 4];

fn numbers(text: &str) -> Vec<i64> {
    text.split(|it: char| !it.is_ascii_digit() && it != '-').filter_map(|it| it.parse().ok()).collect()
}

fn rectangles(svg: &str, class: &str) -> Vec<Area> {
    let class = format!("class=\"{class}\"");
    let all = svg.lines().filter(|line| line.starts_with("<rect") && line.contains(&class)).map(numbers);
    all.map(|it| [it[0], it[1], it[0] + it[2], it[1] + it[3]]).collect()
}

fn overlap(one: Area, other: Area) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

fn encloses(outer: Area, inner: Area) -> bool {
    outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]
}

/// Blocks are apart, frames hold exactly their blocks, and each edge joins its two blocks and crosses none.
#[track_caller]
fn assert_is_faithful(graph: &Graph, name: &str) {
    let (svg, data) = (graph.to_svg().unwrap(), serde_json::to_value(graph).unwrap());
    let index = |value: &Value| value.as_u64().map(|it| it as usize);
    let (blocks, frames) = (rectangles(&svg, "block"), rectangles(&svg, "loop"));
    assert_eq!(blocks.len(), data["blocks"].as_array().unwrap().len());
    for (id, block) in blocks.iter().enumerate() {
        assert!(!blocks[..id].iter().any(|other| overlap(*block, *other)), "{name}");
        let outwards = |inner: &usize| index(&data["loops"][*inner]["parent"]);
        let around: Vec<_> = std::iter::successors(index(&data["blocks"][id]["loop"]), outwards).collect();
        for (id, frame) in frames.iter().enumerate() {
            assert!(if around.contains(&id) { encloses(*frame, *block) } else { !overlap(*frame, *block) }, "{name}");
        }
    }
    let paths: Vec<_> = svg.lines().filter_map(|line| line.strip_prefix("<path class=\"edge\" d=\"")).collect();
    assert_eq!(paths.len(), data["edges"].as_array().unwrap().len());
    for (path, edge) in paths.into_iter().zip(data["edges"].as_array().unwrap()) {
        let numbers = numbers(path.split_once('"').unwrap().0);
        let points: Vec<_> = numbers.chunks(2).collect();
        let (from, to) = (blocks[index(&edge["from"]).unwrap()], blocks[index(&edge["to"]).unwrap()]);
        let (start, tip) = (points[0], points[points.len() - 1]);
        assert!(start[1] == from[3] && (from[0]..from[2]).contains(&start[0]), "{name}");
        assert!(tip[1] == to[1] && (to[0]..to[2]).contains(&tip[0]), "{name}");
        for ends in points.windows(2) {
            let (a, b) = (ends[0], ends[1]);
            let line = [a[0].min(b[0]), a[1].min(b[1]), a[0].max(b[0]), a[1].max(b[1])];
            assert!(!blocks.iter().any(|block| overlap(line, *block)), "{name}");
        }
    }
}

#[test]
fn any_graph_is_drawn_faithfully() {
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..300 {
        let count = random.usize(0..16);
        let mut body = String::new();
        for label in 0..count {
            let [a, b, c] = [(); 3].map(|()| random.usize(0..count));
            body += &format!("L{label}: {}", "mov.u32 x, 0; ".repeat(random.usize(0..3)));
            body += &match random.u8(0..20) {
                0 => "ret;".into(),
                1 => "@p exit;".into(),
                2 => format!("T{label}: .branchtargets L{a}, L{b}, L{c}; brx.idx x, T{label};"),
                3 => "@p bra nowhere;".into(),
                4..8 => format!("bra L{a};"),
                _ => format!("@p bra L{a};"),
            };
        }
        let whole = graph(&kernel(&body));
        assert_is_faithful(&whole, &body);
        (0..).map_while(|index| whole.only_loop(index)).for_each(|part| assert_is_faithful(&part, &body));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_kernels_are_drawn_faithfully() {
    for maker in ["triton", "cutlass", "gcc-12"] {
        for path in fixtures::files(&fixtures::shared("corpus/generated").join(maker), "ptx") {
            let module = ptx_instr::parse(std::fs::read(&path).unwrap()).unwrap();
            let sources = module.source_map();
            for flow in module.control_flows() {
                assert_is_faithful(&Graph::new(&flow, &sources), &path.display().to_string());
            }
        }
    }
}

#[test]
fn a_graph_beyond_the_limit_is_refused_as_svg_only() {
    let graph = graph(&kernel(&"@p ret;".repeat(MAX_BLOCKS)));
    assert!(graph.to_svg().unwrap_err().to_string().starts_with("it has 20001 blocks"));
    assert_eq!(graph.to_dot().matches("\\l\"];").count(), MAX_BLOCKS + 1);
}
