//! The modes and warnings of `ptxtool check`.

use serde_json::{Value, json};

use crate::desk::{Desk, Run};

const HEADER: &str = ".version 9.0\n.target sm_90\n.address_size 64\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("large.ptx", format!("{HEADER}.entry k() {{ .shared .b8 s[50000]; }}\n"));
    desk.write("open.ptx", format!("{HEADER}.extern .func f();\n.entry k() .minnctapersm 2 {{ call f; }}\n"));
    desk
}

#[test]
fn a_warning_fails_only_if_it_is_denied() {
    let desk = desk();
    let run = desk.run("check large.ptx").fails(0, "warning[resource-limit]: `k` has 50000 bytes");
    assert_eq!(run.out, "1 file checked, 0 with errors, 1 warning\n");
    desk.run("check large.ptx --deny-warnings").fails(1, "warning[resource-limit]");
    desk.run("check large.ptx --deny-warnings --allow resource-limit").ok();
    desk.run("check large.ptx --deny-warnings --warn all --allow wrong-code").ok();
    desk.run("check large.ptx --allow resource-limits").fails(2, "resource-limit");
}

#[test]
fn a_mode_makes_an_error_of_what_only_it_refuses() {
    let desk = desk();
    desk.run("check large.ptx --whole-program").fails(1, "error[resource-limit]");
    desk.run("check large.ptx open.ptx --relocatable").ok();
    desk.run("check open.ptx").ok();
    desk.run("check open.ptx --whole-program").fails(1, "the whole program does not define it");
    desk.run("check open.ptx --whole-program --relocatable").fails(2, "cannot be used with");
}

#[test]
fn json_tells_the_severity() {
    let run = desk().run("check open.ptx bad.ptx --warn all --format json");
    let records: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let found: Vec<_> =
        records.iter().map(|it| [&it["severity"], &it["code"]].map(|it| it.as_str().unwrap())).collect();
    assert_eq!(found, [["warning", "ignored"], ["error", "modifiers"], ["error", "undeclared"]]);
}

#[test]
fn repeats_are_counted_for_people_and_listed_for_programs() {
    let desk = desk();
    desk.write("repeats.ptx", format!("{HEADER}.entry k() {{\n{}}}\n", "mov.b32 a, 0;\n".repeat(3)));
    let run = desk.run("check repeats.ptx").fails(1, "3 times in all; again on lines 6, 7");
    assert_eq!(run.err.matches("error[").count(), 1);
    assert_eq!(desk.run("check repeats.ptx --format short").err.matches("error[").count(), 3);
}

#[test]
fn sarif_has_each_finding_and_each_input_that_was_not_read() {
    let desk = desk();
    desk.write("a b/ü#.ptx", format!("{HEADER}.entry k() {{ /* ü */ mov.b32 abc, 0; }}\n"));
    let mut command = desk.command("check --format sarif --color always large.ptx missing.ptx");
    let run = Run::from(command.arg("./a b").output().unwrap()).fails(2, "cannot read missing.ptx");
    let log: Value = serde_json::from_str(&run.out).unwrap();
    let run = &log["runs"][0];
    let rules: Vec<_> = run["tool"]["driver"]["rules"].as_array().unwrap().iter().map(|it| &it["id"]).collect();
    assert_eq!(rules, ["resource-limit", "undeclared"]);
    assert_eq!([&run["results"][0]["level"], &run["results"][1]["level"]], ["warning", "error"]);
    let expected = json!({
        "artifactLocation": { "uri": "a%20b/%C3%BC%23.ptx", "uriBaseId": "%SRCROOT%" },
        "region": { "startLine": 4, "startColumn": 30, "endColumn": 33 },
    });
    assert_eq!(run["results"][1]["locations"][0]["physicalLocation"], expected);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    let problem = run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].as_str().unwrap();
    assert!(problem.starts_with("error: cannot read missing.ptx"), "{problem}");

    let clean: Value = serde_json::from_str(&desk.run("check good.ptx --format sarif").ok()).unwrap();
    assert_eq!(clean["runs"][0]["results"], json!([]));
}

#[test]
fn a_github_annotation_is_escaped_and_names_its_file_from_the_checkout() {
    let desk = desk();
    desk.write("src/a,b.ptx", format!("{HEADER}.entry k() {{ .reg .b32 %r1; mov.b32 %r2, 0; }}\n"));
    let mut command = desk.command("check a,b.ptx --format github");
    let run = Run::from(command.current_dir(desk.path("src")).env("GITHUB_WORKSPACE", desk.path("")).output().unwrap());
    let expected = "::error title=ptxtool (undeclared),file=src/a%2Cb.ptx,line=4,endLine=4,col=37,endColumn=39\
        ::a,b.ptx:4:37: `%25r2` is not declared%0Ahelp: did you mean `%25r1`?\n\
        1 file checked, 1 with errors\n";
    assert_eq!((run.code, &*run.out), (1, expected));
}
