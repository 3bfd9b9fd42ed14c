//! Any text can be read as C++, Python or Rust, or as a template.

use ptx_instr::Spanned;
use ptx_instr::asm::{self, Report, Template};
use ptx_instr_tests::fixtures;

use super::all_warnings;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "asm(", "\"", "R\"(", ")\"", "\\", "\\\n", "\\x", "\\u00e9", "é", "'", "(", ")", "{", "}", ":", ";", ",", "/*", "*/", "//",
    "%", "%%", "%0", "%9", "%[", "%=", "$", "${", "$1", "#", "##", "...", "__VA_OPT__(", "\n", "\r", "\0", "\"n\"(N)", "\"0\"(x)",
    "\n#if ", "\n#elif A\n", "\n#else\n", "\n#endif\n", "\n#undef M\n", "\n#define M ", "\n#define M(a, ...) ", "M", "M(", "a",
    "__CUDA_ARCH__", ".reg .b32 a", ".func f()", "@", "bra a;", "a:", "\n#pragma push_macro(\"M\")\n",
    "\n#pragma pop_macro(\"M\")\n", "f\"", "{{", "{}", "[", "]", "*", "+", "=", " if a else ", "\n    ",
    "\nfor a in b:", "\\u{", "concat!(", "r#\"", "{$r0}",
];

fn mutate(text: &mut String, random: &mut fastrand::Rng) {
    let boundaries: Vec<_> = (0..=text.len()).filter(|at| text.is_char_boundary(*at)).collect();
    let first = random.usize(..boundaries.len());
    let last = (first + random.usize(..3) * random.usize(..8)).min(boundaries.len() - 1);
    text.replace_range(boundaries[first]..boundaries[last], PIECES[random.usize(..PIECES.len())]);
}

#[track_caller]
fn assert_places_are_in(text: &str, report: &Report) {
    let places = report.faults.iter().flat_map(|fault| [Some(fault.location()), fault.related()]).flatten();
    for place in places.chain(report.skipped.iter().map(|it| it.location())) {
        assert!(text.get(place.span().range()).is_some(), "{:?} of {text:?}", place.span());
    }
    assert!(report.faults.iter().all(|fault| !fault.message().is_empty()), "{text:?}");
}

/// `MUTATIONS=1000000` runs longer.
#[test]
fn mutated_files_and_templates_give_places_within_them() {
    let rounds = std::env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap());
    let paths = fixtures::files(&fixtures::path("faults/inline"), "cu");
    let seeds: Vec<_> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let mut random = fastrand::Rng::with_seed(rounds);
    let mut checked = 0;
    for _ in 0..rounds {
        let mut text = seeds[random.usize(..seeds.len())].clone();
        (0..random.usize(1..8)).for_each(|_| mutate(&mut text, &mut random));
        let report = asm::check_cpp(&text, all_warnings());
        assert_places_are_in(&text, &report);
        checked += report.checked as u64;

        let string = text.split('"').nth(1).unwrap_or(&text);
        let template = if random.bool() { Template::gcc(string, "=r,r,n") } else { Template::llvm(string, "=r,0,l") };
        assert_places_are_in(string, &asm::check(&template, all_warnings()));
    }
    assert!(checked > rounds / 4, "only {checked} statements are left whole");
}

#[test]
fn mutated_python_and_rust_give_places_within_them() {
    let rounds = std::env::var("MUTATIONS").map_or(500, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(rounds);
    let mut checked = 0;
    for _ in 0..rounds {
        let [python, rust] = [super::python::COMPUTED, super::rust::EVERY_OPERAND].map(|seed| {
            let mut text = seed.to_owned();
            (0..random.usize(1..4)).for_each(|_| mutate(&mut text, &mut random));
            text
        });
        let reports = [asm::check_python(&python, all_warnings()), asm::check_rust(&rust, all_warnings())];
        for (text, report) in [python, rust].iter().zip(reports) {
            assert_places_are_in(text, &report);
            checked += report.checked as u64;
        }
    }
    assert!(checked > rounds / 4, "only {checked} statements are left whole");
}
