//! The macros that a C++ file gets from its headers and from the command line.

use std::fs;

use ptx_instr::asm::{CppProject, Report};

use super::{all_warnings, for_target, outcome};

const ADD: &str = r#"asm("add" TYPE " %0, %0, 1;" : "+r"(x));"#;

/// Writes the files of a project, and checks the first.
fn check_first(files: &[(&str, &str)], defines: &[&str], options: ptx_instr::check::Options) -> Report {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(".git")).unwrap();
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    for (path, (_, text)) in paths.iter().zip(files) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let defines: Vec<_> = defines.iter().map(|it| it.to_string()).collect();
    CppProject::new(&paths, &defines).check(&paths[0], files[0].1, options)
}

#[track_caller]
fn assert_outcome(files: &[(&str, &str)], faults: &str, checked: usize, skipped: &[&str]) {
    let report = check_first(files, &[], all_warnings());
    assert_eq!(outcome(files[0].1, &report), (faults.into(), checked, skipped.to_vec()), "{files:?}");
}

#[test]
fn a_header_is_found_without_an_include_path() {
    let places = [
        ("\"type.h\"", "src/gpu/type.h"),
        ("\"../type.h\"", "src/type.h"),
        ("\"src/type.h\"", "src/type.h"),
        ("<type.h>", "include/type.h"),
        ("<lib/type.h>", "vendor/lib-1.0/lib/type.h"),
        (r#""lib\type.h""#, "src/gpu/lib/type.h"),
    ];
    let header = "\u{FEFF}#define TYPE \\\r\n \".s23\"\r\n";
    for (name, path) in places {
        assert_outcome(
            &[("src/gpu/k.cu", &format!("#include {name}\n{ADD}")), (path, header)],
            "modifiers TYPE",
            1,
            &[],
        );
    }
    assert_outcome(&[("k.cu", &format!("#include <type.h>\n{ADD}")), ("type.h", header)], "", 0, &["TYPE"]);
    let ambiguous = format!("#include \"type.h\"\n{ADD}");
    assert_outcome(&[("k.cu", &ambiguous), ("a/type.h", header), ("b/type.h", header)], "", 0, &["TYPE"]);
}

#[test]
fn a_fault_in_a_headers_macro_is_shown_at_its_use() {
    let header = "#include \"k.cu\"\n#include \"asm.h\"\n#define RAW asm volatile\n\
                  #define FLIP(x) RAW(\"not.b23 %0, %0;\" : \"+r\"(x))";
    let files = [("k.cu", "#include \"flip.h\"\nFLIP(a);"), ("flip.h", "#include \"asm.h\""), ("asm.h", header)];
    assert_outcome(&files, "modifiers FLIP", 1, &[]);

    let files =
        [("k.cu", "#include \"a.h\"\nFLIP(a);"), ("a.h", "#define FLIP(x) asm(\"not.b32 %0, %1;\" : \"+r\"(x))")];
    assert_eq!(check_first(&files, &[], all_warnings()).faults[0].note(), Some("`FLIP` is defined in `a.h`"));
}

#[test]
fn an_included_file_may_count_on_its_includer() {
    let includer = "#define TYPE \".s23\"\n#include \"body.inc\"\n#undef TYPE";
    assert_outcome(&[("body.inc", ADD), ("k.cu", includer)], "modifiers TYPE", 1, &[]);
}

#[test]
fn a_header_is_read_as_in_the_plain_build() {
    let header = "#ifndef TYPE_H\n#define TYPE_H\n#ifdef WIDE\n#define TYPE \".s64\"\n\
                  #else\n#define TYPE \".s32\"\n#endif\n#endif";
    let wide = ADD.replace("+r", "+l");
    let source = format!("#include \"type.h\"\n#ifdef WIDE\n{wide}\n#else\n{ADD}\n#endif");
    let files = [("k.cu", &*source), ("type.h", header)];
    assert_outcome(&files, "", 1, &["TYPE"]);
    assert_eq!(outcome(&source, &check_first(&files, &["WIDE"], all_warnings())), (String::new(), 1, vec!["asm"]));
}

#[test]
fn a_switch_that_a_header_may_set_kills_no_branch() {
    let source = "#include \"a.h\"\n#if HAS_IT()\nasm(\"not.b23 %0, %0;\" : \"+r\"(x));\n#endif";
    let off = "#define HAS_IT() 0\n";
    assert_outcome(&[("k.cu", source), ("a.h", off)], "", 0, &["asm"]);
    let maybe = format!("{off}#ifdef FLAG\n#undef HAS_IT\n#define HAS_IT() 1\n#endif");
    assert_outcome(&[("k.cu", source), ("a.h", &maybe)], "modifiers .b23", 1, &[]);
}

#[test]
fn switches_decide_what_is_held_against_a_target() {
    let source =
        "#include \"a.h\"\n#if HAS_REDUX\nasm volatile(\"redux.sync.add.s32 %0, %0, -1;\" : \"+r\"(x));\n#endif";
    let counts = |header: &str, defines: &[&str]| {
        let report = check_first(&[("k.cu", source), ("a.h", header)], defines, for_target("sm_75"));
        (report.faults.count(ptx_instr::diagnostic::Severity::Error), report.not_held_against_target.len())
    };
    assert_eq!(counts("", &[]), (0, 1));
    assert_eq!(counts("", &["HAS_REDUX"]), (1, 0));
    assert_eq!(counts("#if __CUDA_ARCH__ >= 750\n#define HAS_REDUX 1\n#endif", &[]), (1, 0));
    assert_eq!(counts("#if __CUDA_ARCH__ >= 800\n#define HAS_REDUX 1\n#endif", &[]), (0, 1));
}
