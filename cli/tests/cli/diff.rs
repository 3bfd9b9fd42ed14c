//! `ptxtool diff`

use serde_json::{Value, json};

use crate::desk::{Desk, SAMPLE, assert_has};

fn desk() -> Desk {
    let desk = Desk::new();
    let renamed = SAMPLE.replace("%rd", "%address").replace("$L__BB", "label");
    desk.write("same.ptx", &renamed);
    desk.write("new.ptx", renamed.replace("\tfma.rn.f32", "\tbar.sync 0;\n\tfma.rn.f32"));
    desk
}

/// What a run prints that finds a difference.
#[track_caller]
fn difference(desk: &Desk, arguments: &str) -> String {
    let run = desk.run(&format!("diff {arguments}"));
    assert_eq!((run.code, &*run.err), (1, ""));
    run.out
}

#[test]
fn equal_builds_give_nothing() {
    let desk = desk();
    assert_eq!(desk.run("diff good.ptx same.ptx").ok(), "");
    assert_eq!(desk.pipe(&desk.run("strip same.ptx").ok(), "diff good.ptx -").ok(), "");
    assert_eq!(desk.run("diff good.ptx new.ptx --kernel block").ok(), "");
}

#[test]
fn the_figures_come_before_the_lines() {
    let summary = "\
kernel saxpy(int, float, float const*, float*): 0 lines removed, 1 added
  instructions        20  →  21  (+1)
  barriers: bar.sync   0  →   1  (+1)
2 functions unchanged
";
    let lines = "
kernel saxpy(int, float, float const*, float*)
@@ old line 87, new line 87 @@
  ld.global.f32 %f3, [%address7];
+ bar.sync 0;
  fma.rn.f32 %f4, %f2, %f1, %f3;
";
    let desk = desk();
    assert_eq!(difference(&desk, "good.ptx new.ptx -U1"), [summary, lines].concat());
    assert_eq!(difference(&desk, "good.ptx new.ptx --summary"), summary.replace("0 lines removed, 1 added", "changed"));
    assert!(difference(&desk, "good.ptx new.ptx -U1 --kernel saxpy").ends_with(lines));
}

#[test]
fn json_has_the_same() {
    let diff: Value = serde_json::from_str(&difference(&desk(), "new.ptx good.ptx -U0 --format json")).unwrap();
    let item = &diff["items"][0];
    assert_eq!(item["figures"][0], json!({ "name": "instructions", "old": 21, "new": 20 }));
    let line = json!({ "status": "removed", "text": "bar.sync 0;", "old_line": 88, "new_line": null, "source": null });
    assert_eq!((&item["kind"], &item["hunks"]), (&json!("kernel"), &json!([[line]])));
}

#[test]
fn folders_are_compared_file_by_file() {
    let desk = desk();
    for (path, from) in [("a/k.ptx", "good"), ("b/k.ptx", "new"), ("a/sub/s.ptx", "good"), ("b/sub/s.ptx", "same")] {
        desk.write(path, desk.read(&format!("{from}.ptx")));
    }
    desk.write("a/gone.ptx", SAMPLE);
    let text = difference(&desk, "a b --summary");
    let modules: Vec<_> = text.lines().filter(|line| line.starts_with("module")).collect();
    assert_eq!(modules, ["module a/gone.ptx: removed", "module a/k.ptx → b/k.ptx"]);
}

#[test]
fn the_modules_of_binaries_go_by_what_they_define() {
    let desk = desk();
    desk.write("old.a", include_bytes!("../../../tests/fixtures/binaries/kernels.a"));
    desk.write("new.fatbin", include_bytes!("../../../tests/fixtures/binaries/zstd.fatbin"));
    assert_eq!(difference(&desk, "old.a new.fatbin").trim(), "module old.a#4(clear.o,sm_80): removed");
    assert_eq!(desk.run("diff old.a new.fatbin --module 2").ok(), "");
}

#[test]
fn trouble_is_no_equality() {
    let desk = desk();
    assert_has(&desk.run("diff bad.ptx bad.ptx").fails(1, "could not be read").err, &["warning: bad.ptx:6:6"]);
    desk.run("diff good.ptx missing.ptx").fails(2, "missing.ptx");
    desk.run("diff good.ptx new.ptx --kernel nowhere").fails(1, "has no kernel `nowhere`");
    desk.run("diff - -").fails(2, "standard input");
    desk.run("diff good.ptx new.ptx -o new.ptx").fails(2, "it is the input");
}
