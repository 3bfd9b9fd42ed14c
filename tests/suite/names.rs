//! Resolving, renaming and making names.

use ptx_instr::edit::{EditError, EditErrorKind};
use ptx_instr::view::Role;
use ptx_instr::{Module, ScalarType, Spanned, Statement};

const TEXT: &str = "\
.version 9.0
.target sm_90
.address_size 64
.global .u32 g;
.func f();
.global .u64 table[1] = {f};
.entry k(.param .u64 n)
{
    .reg .b64 %r<4>;
    ld.param.u64 %r1, [n];
    { .reg .b64 %r<2>, g; mov.b64 %r1, %r3; mov.b64 g, %r1; bra done; }
    ld.global.v2.u64 {%r01, %r2}, [g];
    call f;
done:
    ret;
}
.func f() { .reg .b64 %r<4>; mov.u64 %r1, g; }
.section .debug_info { .b64 done .b64 g }
";

#[track_caller]
fn assert_renamed(rename: impl FnOnce(&mut Module) -> Result<(), EditError>, changes: &[(&str, &str)]) {
    let mut module = ptx_instr::parse(TEXT).unwrap();
    rename(&mut module).unwrap();
    let expected = changes.iter().fold(TEXT.to_owned(), |text, (from, to)| text.replacen(from, to, 1));
    assert!(ptx_instr::parse(expected).unwrap() == module, "{module}");
    assert!(module.check().is_empty(), "{}", module.check());
}

/// Asserts that a rename was refused because of `name`.
#[track_caller]
fn assert_refused(outcome: Result<(), EditError>, kind: EditErrorKind, name: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == kind && error.to_string().starts_with(&format!("`{name}` ")), "{error}");
}

#[test]
fn a_use_resolves_through_scopes_ranges_and_shadowing() {
    let (module, mut found) = (ptx_instr::parse(TEXT).unwrap(), Vec::new());
    let line = |span: ptx_instr::Span| TEXT[..span.range().start].lines().count();
    module.walk(|statement, scope| {
        if let (Statement::Instruction(instruction), "k") = (statement, &*scope.function().unwrap().name) {
            found.extend(
                instruction.names().map(|(name, _)| format!("{name}@{}", line(scope.resolve(name).unwrap().span()))),
            );
            assert!(scope.resolve("%r4").is_none() && scope.is_global("table"));
        }
    });
    assert_eq!(found.join(" "), "%r1@9 n@7 %r1@11 %r3@9 g@11 %r1@11 done@13 %r01@9 %r2@9 g@4 f@4");
}

#[test]
fn names_have_roles_also_in_guards_addresses_and_vectors() {
    let instruction: ptx_instr::Instruction = "@!p ld.global.v2.u32 {a, _}, table[i+1];".parse().unwrap();
    let names: Vec<_> = instruction.names().map(|(name, role)| (name.as_str(), role)).collect();
    assert_eq!(names, [("p", Role::Read), ("a", Role::Written), ("table", Role::Read), ("i", Role::Read)]);
}

#[test]
fn a_local_rename_leaves_what_shadows_it() {
    let changes = [("%r<4>;", "%r<4>, %p;"), ("%r1, [n]", "%p, [n]"), ("%r01", "%p")];
    assert_renamed(|module| module.rename_in("k", "%r1", "%p"), &changes);
    let changes = [("%r<4>", "%x<4>"), ("%r1, [n]", "%x1, [n]"), ("%r3", "%x3"), ("%r01, %r2", "%x01, %x2")];
    assert_renamed(|module| module.rename_in("k", "%r", "%x"), &changes);
    assert_renamed(|module| module.rename_in("k", "n", "m"), &[(".u64 n", ".u64 m"), ("[n]", "[m]")]);
    assert_renamed(|module| module.rename_in("k", "g", "h"), &[(", g; mov", ", h; mov"), ("mov.b64 g", "mov.b64 h")]);
    assert_renamed(|module| module.rename_in("k", "done", "end"), &[("done", "end"); 3]);
}

#[test]
fn a_global_rename_follows_prototypes_initialisers_and_debug_sections() {
    assert_renamed(
        |module| module.rename("f", "h"),
        &[("f()", "h()"), ("{f}", "{h}"), ("call f", "call h"), ("f()", "h()")],
    );
    assert_renamed(
        |module| module.rename("g", "h"),
        &[("u32 g", "u32 h"), ("[g]", "[h]"), ("%r1, g;", "%r1, h;"), (".b64 g }", ".b64 h }")],
    );
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut module = ptx_instr::parse(TEXT).unwrap();
    assert_refused(module.rename_in("k", "%r1", "%r0"), EditErrorKind::Conflict, "%r0");
    assert_refused(module.rename_in("k", "%r1", "f"), EditErrorKind::Conflict, "f");
    assert_refused(module.rename_in("k", "%r9", "x"), EditErrorKind::NotFound, "%r9");
    for invalid in ["%tid", "x; trap", "WARP_SZ", ""] {
        assert_refused(module.rename("g", invalid), EditErrorKind::InvalidName, invalid);
    }
    assert_eq!(module.to_string(), TEXT);
}

#[test]
fn a_range_of_targets_with_a_renamed_member_is_spelled_out() {
    let kernel = |list, label| crate::kernel(&format!("t: .branchtargets {list}, M<2>; L0: {label}: M0: M1: ret;"));
    let mut module = ptx_instr::parse(kernel("L<2>", "L1")).unwrap();
    module.rename_in("k", "L1", "other").unwrap();
    assert_eq!(module, ptx_instr::parse(kernel("L0, other", "other")).unwrap());
}

#[test]
fn fresh_labels_differ_before_any_is_inserted() {
    let module = ptx_instr::parse(crate::kernel("$L__new1: ret;")).unwrap();
    let kernel = module.function("k").unwrap();
    assert_eq!([kernel.fresh_label(), kernel.fresh_label()], ["$L__new0", "$L__new2"]);
}

#[test]
fn fresh_names_meet_no_other() {
    let mut module = ptx_instr::parse(crate::kernel(".reg .b32 %tmp<9>, %tmp_0;\n$L__new0: ret;")).unwrap();
    let kernel = module.function_mut("k").unwrap();
    let made = [kernel.fresh_register(ScalarType::Bf16), kernel.fresh_register(ScalarType::Pred), kernel.fresh_label()];
    assert_eq!(made, ["%tmp_1", "%tmp_2", "$L__new1"]);
    assert!(module.to_string().contains("{\n.reg .pred %tmp_2;\n.reg .b16 %tmp_1;\n") && module.check().is_empty());
}

/// The checker finds most registers by a cache of ranges. `%c` and `%C` share a place in it.
#[test]
fn a_register_has_the_type_of_its_innermost_declaration() {
    let faults = |body: &str| {
        let text = crate::kernel(&format!(".reg .b32 %c<4>; {body}"));
        ptx_instr::parse(text).unwrap().check().iter().map(|fault| fault.code().as_str()).collect::<Vec<_>>()
    };
    assert_eq!(faults("{ .reg .b64 %c<2>; mov.b64 %c1, 0; mov.b32 %c2, 0; } mov.b32 %c1, 0;"), [""; 0]);
    assert_eq!(faults("{ .reg .b64 %c<2>; mov.b32 %c1, 0; } mov.b64 %c1, 0;"), ["type", "type"]);
    assert_eq!(faults("{ .reg .b64 %c1; mov.b32 %c1, 0; } mov.b32 %c1, 0;"), ["type"]);
    assert_eq!(faults(".reg .b64 %C<4>; mov.b64 %c1, 0; mov.b32 %c1, 0; mov.b64 %C4, 0;"), ["type", "undeclared"]);
    assert_eq!(faults("{ .reg .b64 %d<2>; } mov.b64 %d1, 0;"), ["undeclared"]);
}

#[test]
fn fresh_names_registers_and_labels_differ_from_one_another_and_from_unparsed_ones() {
    let (mut module, _) = ptx_instr::parse_lenient(crate::kernel(".reg .future %tmp<2>, %new0;\nfrob $L__new0;"));
    let kernel = module.function_mut("k").unwrap();
    let mut names = kernel.fresh_names();
    let made = [kernel.fresh_register(ScalarType::U32), kernel.fresh_label(), names.next().unwrap()];
    assert_eq!(made, ["%tmp_0", "$L__new1", "%new1"]);
}

#[test]
fn a_declaration_hides_a_special_register_from_its_place_to_the_end_of_its_block() {
    let text = ".func f(.reg .u32 %smid) { .reg .u32 r; mov.u32 r, %smid; mov.u32 r, %clock;
        { .reg .u32 %clock, %pm<2>; .reg .v4 .u32 %tid; mov.u32 %clock, %tid.y; mov.b64 r, {%pm1, %pm2}; }
        mov.u32 r, %clock; mov.u32 r, %tid.y; }
        .func g() { .reg .u32 r; mov.u32 r, %smid; }";
    let mut module = ptx_instr::parse(text).unwrap();
    let names = module.instructions().flat_map(|it| it.names()).filter(|(name, _)| *name != "r");
    let names: Vec<_> = names.map(|(name, role)| (name.as_str(), role.is_written())).collect();
    assert_eq!(names, [("%smid", false), ("%clock", true), ("%tid", false), ("%pm1", false)]);

    for (old, new) in [("%smid", "a"), ("%clock", "b"), ("%pm", "c"), ("%tid", "d")] {
        module.rename_in("f", old, new).unwrap();
    }
    let renamed = ".func f(.reg .u32 a) { .reg .u32 r; mov.u32 r, a; mov.u32 r, %clock;
        { .reg .u32 b, c<2>; .reg .v4 .u32 d; mov.u32 b, d.y; mov.b64 r, {c1, %pm2}; }
        mov.u32 r, %clock; mov.u32 r, %tid.y; }
        .func g() { .reg .u32 r; mov.u32 r, %smid; }";
    assert_eq!(module, ptx_instr::parse(renamed).unwrap());
}

#[test]
fn a_range_cannot_get_the_names_of_special_registers() {
    let mut module = ptx_instr::parse(crate::kernel(".reg .b32 %r<65>, %s<64>;")).unwrap();
    for stem in ["%pm", "%envreg", "%clock", "%pm3_", "%reserved_smem_offset_"] {
        assert_refused(module.rename_in("k", "%r", stem), EditErrorKind::InvalidName, stem);
    }
    assert_eq!(module.rename_in("k", "%s", "%pm3_"), Ok(()));
}

#[test]
fn a_rename_is_refused_where_unparsed_text_may_have_either_name() {
    let text = ".global .u32 g, h;
        .entry k() { .reg .u32 v, w, %r<4>; .reg .future %x<3>; future.u32 v, [g], %r02, taken; L: ret; }
        .section .debug_x { .future L }";
    let (mut module, _) = ptx_instr::parse_lenient(text);
    assert_refused(module.rename("g", "new"), EditErrorKind::Unparsed, "g");
    let cases = [
        ("v", "new", "v"),
        ("%r2", "new", "%r2"),
        ("%r", "%q", "%r"),
        ("L", "new", "L"),
        ("w", "taken", "taken"),
        ("w", "%x1", "%x1"),
    ];
    for (old, new, named) in cases {
        assert_refused(module.rename_in("k", old, new), EditErrorKind::Unparsed, named);
    }
    assert_eq!(module.to_string(), text);
    assert_eq!((module.rename("h", "i"), module.rename_in("k", "%r1", "one")), (Ok(()), Ok(())));
}

#[test]
fn a_rename_follows_dwarf_lines_and_the_members_of_a_range_in_sections() {
    let text = ".global .u32 g<2>, h;\n@@DWARF .quad h, \"h\"\n.section .debug_x { .b64 g1 .b64 g2 }";
    let mut module = ptx_instr::parse(text).unwrap();
    module.rename("g", "a").and_then(|()| module.rename("h", "b")).unwrap();
    let renamed = ".global .u32 a<2>, b;\n@@DWARF .quad b, \"h\"\n.section .debug_x { .b64 a1 .b64 g2 }";
    assert_eq!(module, ptx_instr::parse(renamed).unwrap());
}

/// The checker looks registers up by a shortcut, which must see what a plain name hides, and for how long.
#[test]
fn a_plain_name_hides_one_member_of_a_range() {
    let add = "add.u32 %r1, %r1, 1;";
    for (body, faults) in [
        (format!("{add} {{ .reg .pred %r1; {add} }} {add}"), 1),
        (format!("{add} {{ .reg .pred %r1; {add} {{ .reg .u32 %r<2>; {add} }} {add} }}"), 2),
        (format!("{add} {{ {add} %r1: {add} }} {add}"), 1),
        (format!("{add} {{ .reg .pred %r<1>; {add} }} add.u32 %r01, %r2, %r3;"), 1),
    ] {
        let found = ptx_instr::parse(crate::kernel(&format!(".reg .u32 %r<3>; {body}"))).unwrap().check();
        assert_eq!(found.len(), faults, "{body}\n{found}");
    }
}
