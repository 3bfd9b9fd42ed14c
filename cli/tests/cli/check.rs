//! The modes and warnings of `ptxtool check`.

use serde_json::Value;

use crate::desk::Desk;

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
