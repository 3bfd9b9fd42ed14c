//! What assembles, and is likely to be wrong.

use ptx_instr::asm;
use ptx_instr::check::Options;

use super::{assert_faults, check, in_device_function, marked};

const MANUAL: &str = include_str!("../../../docs/inline-asm.md");

#[test]
fn the_manuals_examples_are_bad_and_good() {
    let mut names = Vec::new();
    for section in MANUAL.split("\n### ").skip(1) {
        let Some((_, examples)) = section.split_once("```cpp\n// bad\n") else { continue };
        let name = section.lines().next().unwrap();
        let (bad, good) = examples.split("```").next().unwrap().split_once("// good\n").unwrap();
        let codes: Vec<_> = check(bad).faults.iter().map(|fault| fault.code().as_str()).collect();
        assert_eq!(codes, [name]);
        assert_faults(&[(good, "")]);
        assert!(check(&format!("// ptxtool: allow-file({name})\n{bad}")).faults.is_empty(), "{name}");
        assert!(asm::check_cpp(bad, Options::default()).faults.is_empty(), "{name} is only a warning");
        names.push(name);
    }
    assert_eq!(names.len(), 12, "{names:?}");
}

#[test]
fn a_comment_silences_one_statement_or_one_use_of_a_macro() {
    let clock = r#"asm("mov.u32 %0, %%clock;" : "=r"(x));"#;
    let allow = "// ptxtool: allow(missing-volatile)";
    let lines = |source: String| check(&source).faults.iter().map(|it| it.location().line()).collect::<Vec<_>>();
    assert_eq!(lines(format!("{allow}\n{clock}\n{clock}\n{clock} {allow}\n")), [3]);
    assert!(lines(format!("#define NOW {clock}\n{allow}\nNOW\n")).is_empty());
    assert_eq!(lines(format!("#define NOW {clock}\n{allow}\nNOW\nNOW\n")), [1]);
}

#[test]
fn an_output_needs_a_value_on_every_path() {
    let with = |code: &str| format!(r#"asm("{{ .reg .pred p; setp.eq.u32 p, %1, 0; {code} }}" : "=&r"(x) : "r"(y));"#);
    assert_faults(&[
        (&with("@p mov.u32 %0, 1; @!p mov.u32 %0, 2;"), ""),
        (&with("mov.u32 %0, 1; @p add.u32 %0, %0, 2;"), ""),
        (&with("@p mov.u32 %0, 1; @p add.u32 %0, %0, 2; @!p mov.u32 %0, 2;"), ""),
        (&with("@p bra a; mov.u32 %0, 1; bra b; a: mov.u32 %0, 2; b:"), ""),
        (&with("@p bra a; trap; a: mov.u32 %0, 2;"), ""),
        (&with("@p mov.u32 %0, 1; not.pred p, p; @!p mov.u32 %0, 2;"), "guarded-output %0"),
        (&with("@p bra a; mov.u32 %0, 1; a:"), "guarded-output %0"),
        (&with("{ .reg .pred q; not.pred q, p; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }"), ""),
        (&with("{ .reg .pred q; setp.ne.u32 q, %1, 0; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }"), ""),
        (&with("{ .reg .pred q; setp.ne.u32 q, %1, 1; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }"), "guarded-output %0"),
        (&with("{ .reg .pred q; setp.lt.s32 p|q, %1, 0; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }"), ""),
        (
            &with("{ .reg .pred q; setp.lt.and.s32 p|q, %1, 0, p; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }"),
            "guarded-output %0",
        ),
        (
            &with(
                "{ .reg .pred q; setp.lt.f32 p, %1, %1; setp.ge.f32 q, %1, %1; @p mov.u32 %0, 1; @q mov.u32 %0, 2; }",
            ),
            "guarded-output %0",
        ),
        (&with("@p mov.u32 %0, 1; not.pred p, p; @p mov.u32 %0, 2;"), ""),
        (&with(""), r#"guarded-output "=&r""#),
        (&with("@p mov.u32 %0, 1; add.u32 %0, %0, 1;"), "output-read %0"),
        (r#"asm("ld.u64 %0, [%0];" : "=l"(x));"#, "output-read %0"),
        (r#"asm("add.u32 %0, %0, 1;" : "=r"(x) : "0"(x));"#, r#"nvcc-refuses "0""#),
        (r#"asm("" : "=r"(undefined));"#, ""),
    ]);
}

#[test]
fn an_output_may_lack_a_value_if_another_tells_so() {
    let with = |code: &str| {
        format!(r#"asm("{{ .reg .pred p; setp.eq.u32 p, %2, 0; {code} }}" : "=&r"(x), "=&r"(is_set) : "r"(y));"#)
    };
    assert_faults(&[
        (&with("selp.u32 %1, 1, 0, p; @p mov.u32 %0, 1;"), ""),
        (&with("@!p mov.u32 %0, 1; selp.u32 %1, 1, 0, p;"), ""),
        (&with("selp.u32 %1, %2, 0, p; @p mov.u32 %0, 1;"), "guarded-output %0"),
        (&with("@p mov.u32 %0, 1; @p mov.u32 %1, 1;"), "guarded-output %0"),
        (r#"asm("setp.eq.u32 %1, %2, 0; @%1 mov.u32 %0, 1;" : "=r"(x), "=b"(is_set) : "r"(y));"#, ""),
    ]);
}

#[test]
fn a_comment_must_end_before_the_next_line_of_code() {
    let with = |first: &str, second: &str| format!("asm(\"not.b32 %0, %0; {first}\"\n\"{second}\" : \"+r\"(x));");
    assert_faults(&[
        (&with("// flip", " brev.b32 %0, %0; // turn"), "comment-hides-code brev.b32 %0, %0;"),
        (&with("// flip\\n", "brev.b32 %0, %0;"), ""),
        (&with("// flip, and", " nothing else"), ""),
        (&with("// brev.b32 %0, %0;", "\\n"), ""),
        (&with("/* // */", "brev.b32 %0, %0;"), ""),
    ]);
}

#[test]
fn nvcc_takes_fewer_constraints_and_clobbers_than_clang() {
    assert_faults(&[
        (r#"asm("not.b16 %0, %0;" : "+c"(x));"#, r#"nvcc-refuses "+c""#),
        (r#"asm("not.b32 %0, %0;" : "+r"(x) :: "memory", "r1");"#, r#"nvcc-refuses "r1""#),
        (r#"asm("not.b32 %[x], %[x];" : [x] "+r"(x));"#, "nvcc-refuses %["),
        (r#"asm("not.b32 %0, %0;" : [x] "+&r"(x));"#, ""),
    ]);
    assert!(check(r#"void f() { asm volatile("" ::: "cc"); asm("" : "+m"(x)); }"#).faults.is_empty());
}

#[test]
fn an_output_may_clobber_only_an_input_that_is_still_needed() {
    assert_faults(&[
        (r#"asm("mov.u32 %0, 0; add.u32 %0, %0, %1;" : "=r"(x) : "r"(y));"#, "early-clobber %0"),
        (r#"asm("mov.u32 %0, 0; add.u32 %0, %0, %1;" : "=r"(x) : "n"(1));"#, ""),
        (r#"asm("not.b32 %0, %0; and.b32 %0, %0, %1;" : "+r"(x) : "r"(y));"#, "early-clobber %0"),
        (r#"asm("not.b32 %0, %0; and.b32 %0, %0, %1;" : "+&r"(x) : "r"(y));"#, ""),
        (r#"asm("mov.u32 %0, 0; ld.u32 %0, [%1];" : "=r"(x) : "l"(p));"#, ""),
        (
            r#"asm("{ .reg .pred p; a: not.b32 %0, %1; setp.eq.u32 p, %0, 0; @p bra a; }" : "=r"(x) : "r"(y));"#,
            "early-clobber %0",
        ),
        (
            r#"asm("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mov.u32 %0, 1; @!p mov.u32 %0, %1; }" : "=r"(x) : "r"(y));"#,
            "",
        ),
    ]);
}

#[test]
fn effects_need_volatile_or_a_clobber() {
    assert_faults(&[
        (r#"asm("add.cc.u32 %0, %0, 1;" : "+r"(x));"#, "missing-volatile add.cc.u32"),
        (r#"asm("addc.u32 %0, %0, 0;" : "+r"(x));"#, "missing-volatile addc.u32"),
        (r#"asm("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;" : "+r"(x), "+r"(y));"#, ""),
        (r#"asm("ld.volatile.u32 %0, [%1];" : "=r"(x) : "l"(p));"#, "missing-volatile ld.volatile.u32"),
        (r#"asm("ld.shared.u32 %0, [%1];" : "=r"(x) : "r"(at));"#, "missing-volatile ld.shared.u32"),
        (r#"asm("ld.shared.u32 %0, [%1];" : "=r"(x) : "r"(at) : "memory");"#, ""),
        (r#"asm("ld.global.u32 %0, [%1];" : "=r"(x) : "l"(p));"#, ""),
        (r#"asm volatile("cp.async.wait_group 0;");"#, ""),
        (r#"asm("atom.inc.u32 %0, [%1], 9;" : "=r"(x) : "l"(p) : "memory");"#, ""),
        (r#"asm("st.u32 [%0], 1;" :: "l"(p) : "memory");"#, ""),
        (r#"asm("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(x));"#, ""),
        (r#"asm volatile("bar.sync 0;");"#, "missing-memory-clobber bar.sync"),
        (
            r#"asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(x) : "l"(p));"#,
            "missing-memory-clobber ld.acquire.gpu.u32",
        ),
        (r#"asm("{ .local .u32 own; st.local.u32 [own], %0; ld.local.u32 %0, [own]; }" : "+r"(x));"#, ""),
    ]);
}

#[test]
fn a_label_needs_braces_or_a_unique_number() {
    assert_faults(&[
        (r#"asm volatile("spin: bra spin;");"#, "unscoped-name spin:"),
        (r#"asm volatile("{ spin: bra spin; }");"#, ""),
        (r#"asm volatile("spin%=: bra spin%=;" :: "r"(x));"#, ""),
    ]);
}

#[test]
fn a_guard_is_evaluated_for_each_target() {
    let redux = r#"asm volatile("redux.sync.add.s32 %0, %0, -1;" : "+r"(x));"#;
    let fence = r#"asm volatile("wgmma.fence.sync.aligned;" ::: "memory");"#;
    let cases = [
        ("#if __CUDA_ARCH__ > 750", redux, None),
        ("#if defined(__CUDA_ARCH__)", redux, None),
        ("#if __CUDA_ARCH__ < 900", redux, None),
        ("#if __CUDA_ARCH__ >= 700 && defined(HAS_REDUX)", redux, None),
        ("#if __CUDA_ARCH__ >= 700\n#if __CUDA_ARCH__ >= 800", redux, None),
        ("#if __CUDA_ARCH__ < 800", redux, Some("sm_75")),
        ("#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ / 10 >= 70 && CUDA_VERSION >= 11000", redux, Some("sm_70")),
        ("#if __CUDA_ARCH__ < 750\n#else", redux, Some("sm_75")),
        ("#if __CUDA_ARCH__ >= 900\n#elif __CUDA_ARCH__ >= 720", redux, Some("sm_72")),
        ("#define LEAST 750\n#if __CUDA_ARCH__ >= LEAST\n#define ON\n#endif\n#ifdef ON", redux, Some("sm_75")),
        ("#if __CUDA_ARCH__ == 900", fence, Some("sm_90")),
        ("#if __CUDA_ARCH__ >= 900 && defined(__CUDA_ARCH_SPECIFIC__)", fence, Some("sm_100a")),
        ("#ifdef __CUDA_ARCH_FEAT_SM90_ALL", fence, None),
    ];
    for (guard, statement, lacking) in cases {
        let source = in_device_function(&format!("{guard}\n{statement}"));
        let report = check(&source);
        let admitted: Vec<_> = report.faults.iter().filter_map(|fault| fault.message().split('`').nth(3)).collect();
        assert_eq!(admitted, lacking.as_slice(), "{guard}: {}", marked(&source, &report));
        assert_eq!(report.checked, 1, "{guard}");
    }
}
