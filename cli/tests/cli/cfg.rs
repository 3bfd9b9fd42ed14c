//! `ptxtool cfg`

use serde_json::Value;

use crate::desk::Desk;

const MATMUL: &str = include_str!("../../../samples/matmul.ptx");

#[test]
fn the_picture_in_the_docs_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/matmul.svg");
    let svg = Desk::new().pipe(MATMUL, "cfg -").ok();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, &svg).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == svg, "UPDATE_SNAPSHOTS=1 draws docs/matmul.svg anew");
    assert_eq!(Desk::new().pipe(&format!("\u{FEFF}{}", MATMUL.replace('\n', "\r\n")), "cfg -").ok(), svg);
}

#[test]
fn a_kernel_or_function_is_chosen_by_a_part_of_its_name() {
    let desk = Desk::new();
    let title = |part: &str| {
        let json = desk.run(&format!("cfg good.ptx --format json --kernel {part}")).ok();
        serde_json::from_str::<Value>(&json).unwrap()["title"].take()
    };
    assert_eq!(title("axp"), "saxpy(int, float, float const*, float*)");
    assert_eq!(title("warp"), "warp_sum(float)");
    assert_eq!(title("sum"), "block_sum(float const*, char, float*)");
    desk.run("cfg good.ptx").fails(1, "choose one with --kernel:\n  _Z5saxpyifPKfPf");
    desk.run("cfg good.ptx --kernel nowhere -o k.svg").fails(1, "no kernel `nowhere`");
    assert!(!desk.path("k.svg").exists());
    desk.pipe(".version 8.0 .target sm_80", "cfg -").fails(1, "no kernel or function to draw");
}

#[test]
fn folding_can_be_changed() {
    let desk = Desk::new();
    let products =
        |option: &str| desk.pipe(MATMUL, &format!("cfg - --format dot{option}")).ok().matches("fma.rn").count();
    assert_eq!([products(""), products(" --fold 1000"), products(" --no-fold")], [0, 4, 4]);
}

#[test]
fn an_unknown_statement_is_drawn_with_a_warning() {
    let desk = Desk::new();
    desk.run("cfg bad.ptx -o k.svg").fails(1, "warning");
    assert!(desk.read("k.svg").contains(">add.s23 r, r, r;</text>"));
}

#[test]
fn the_name_of_the_output_file_chooses_the_format() {
    let desk = Desk::new();
    for (name, format) in [("k.svg", "svg"), ("k.DOT", "dot"), ("k.gv", "dot"), ("k.json", "json"), ("k", "svg")] {
        desk.pipe(MATMUL, &format!("cfg - -o {name}")).ok();
        assert_eq!(desk.read(name), desk.pipe(MATMUL, &format!("cfg - --format {format}")).ok(), "{name}");
    }
    desk.pipe(MATMUL, "cfg - -o k.png").fails(2, "--format dot | dot -Tpng -o k.png");
    assert!(!desk.path("k.png").exists());
}

#[test]
fn a_loop_is_chosen_by_its_label_or_by_a_line() {
    let desk = Desk::new();
    let labels = |wanted: &str| {
        let graph: Value =
            serde_json::from_str(&desk.pipe(MATMUL, &format!("cfg - --format json --loop {wanted}")).ok()).unwrap();
        Vec::from_iter(
            graph["blocks"].as_array().unwrap().iter().filter_map(|it| it["label"].as_str().map(String::from)),
        )
    };
    for outer in ["$L__BB0_2", "BB0_2", "81"] {
        assert_eq!(labels(outer), ["$L__BB0_2", "$L__BB0_3"]);
    }
    for inner in ["_3", "102", "105"] {
        assert_eq!(labels(inner), ["$L__BB0_3"]);
    }
    desk.pipe(MATMUL, "cfg - --loop 3").fails(1, "has $L__BB0_2 at line 81, $L__BB0_3 at line 102");
    desk.pipe(".entry k() { {a: @p bra a;}\n{a: @p bra a;} }", "cfg - --loop a").fails(1, "a at line 1, a at line 2");
    desk.run("cfg good.ptx --kernel saxpy --loop a").fails(1, "the function has no loop");
}
