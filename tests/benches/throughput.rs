//! Times parsing, printing and checking beside a bare `logos` pass: `cargo bench -p ptx-instr-tests -- FILE...`.
//!
//! The jobs take turns, so that a busy moment slows them all, and each one's fastest run counts.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use logos::Logos;
use ptx_instr::PtxUnparser;
use ptx_instr::spec::Spec;
use ptx_instr_tests::fixtures;

const ROUNDS: usize = 40;

/// Pages of the commonest opcodes, so that every such mnemonic is matched against them too.
const SPEC: [(&str, &str); 2] = [
    ("cvt.txt", include_str!("../../samples/next/spec/cvt.txt")),
    ("ld.txt", include_str!("../../samples/next/spec/ld.txt")),
];

/// The yardstick: it only tells names, dot-words, numbers, strings and punctuation apart, and counts them.
#[derive(Logos)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
enum Bare {
    #[regex(r"[a-zA-Z_$%][a-zA-Z0-9_$]*")]
    Name,
    #[regex(r"\.[a-zA-Z0-9_]+(::[a-zA-Z0-9_]+)*")]
    DotWord,
    #[regex(r"[0-9][0-9a-zA-Z.]*")]
    Number,
    #[regex(r#""[^"]*""#)]
    String,
    #[regex(r"[,;:(){}\[\]<>@!+\-*/=|&^~?]")]
    Punctuation,
}

fn main() {
    let mut files: Vec<_> = std::env::args_os().skip(1).filter(|it| it != "--bench").map(PathBuf::from).collect();
    if files.is_empty() {
        let names = ["bench_cub_sort_scan.sm_90.ptx", "bench_thrust_debug.sm_89.ptx"];
        files = names.map(|name| fixtures::shared("corpus/generated/nvcc-13.5").join(name)).into();
    }
    let spec = Spec::load(SPEC).unwrap();
    for path in files {
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let parse = || ptx_instr::parse(black_box(&text)).unwrap();
        let module = parse();
        let jobs: [(&str, &dyn Fn()); 6] = [
            ("bare logos pass", &|| _ = black_box(Bare::lexer(black_box(&text)).filter(Result::is_ok).count())),
            ("parse and drop", &|| drop(black_box(parse()))),
            ("the same with a spec", &|| drop(black_box(ptx_instr::parse(spec.source(black_box(&text))).unwrap()))),
            ("parse, check and drop", &|| drop(black_box(parse().check()))),
            ("print from the tree", &|| drop(black_box(module.to_ptx()))),
            ("print, preserving", &|| drop(black_box(module.to_bytes()))),
        ];
        let mut best = [Duration::MAX; 6];
        for _ in 0..ROUNDS {
            for ((_, job), best) in jobs.iter().zip(&mut best) {
                let start = Instant::now();
                job();
                *best = start.elapsed().min(*best);
            }
        }
        println!("{} ({:.1} MB)", path.file_name().unwrap_or_default().display(), text.len() as f64 / 1e6);
        println!("  {:22} {:>8} {:>7} {:>15} {:>15}", "", "ms", "MB/s", "speed / logos", "time / parse");
        let [logos, parse, ..] = best.map(|time| time.as_secs_f64());
        for ((name, _), time) in jobs.iter().zip(best.map(|time| time.as_secs_f64())) {
            let rate = text.len() as f64 / 1e6 / time;
            println!("  {name:22} {:8.2} {rate:7.0} {:15.2} {:15.2}", time * 1e3, logos / time, time / parse);
        }
    }
}
