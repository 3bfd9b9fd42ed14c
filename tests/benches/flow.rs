//! Times the analyses beside parsing, and how they grow: `cargo bench -p ptx-instr-tests --bench flow -- FILE...`.
//!
//! The jobs take turns, so that a busy moment slows them all, and each one's fastest run counts. Vectors and hash
//! tables double, so memory that grows in step with ten times the input shows as 8 to 16 times.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use ptx_instr::Module;
use ptx_instr_tests::fixtures;
use ptx_instr_tests::shapes::Shape;

/// The parts of the shorter function of each shape. A debug build only shows that this runs.
const PARTS: usize = if cfg!(debug_assertions) { 500 } else { 20_000 };

fn main() {
    let mut files: Vec<_> = std::env::args_os().skip(1).filter(|it| it != "--bench").map(PathBuf::from).collect();
    if files.is_empty() {
        files.push(fixtures::shared("corpus/generated/nvcc-13.5/bench_cub_sort_scan.sm_90.ptx"));
    }
    files.iter().for_each(|path| beside_parsing(path));

    println!("a function of {} parts / one of {PARTS}", 10 * PARTS);
    println!("  {:14} {:10} {:>23} {:>23}", "", "", "graph, loops, liveness", "trees, definitions");
    println!("  {:14} {:10} {:>15} {:>7} {:>15} {:>7}", "", "registers", "time", "memory", "time", "memory");
    for shape in Shape::ALL {
        growth(shape, "the same", [100, 100]);
        growth(shape, "ten times", [PARTS, 10 * PARTS]);
    }
}

fn loops_and_liveness(module: &Module) {
    for flow in module.control_flows() {
        black_box((flow.loops(), flow.liveness().peak()));
    }
}

fn trees_and_definitions(module: &Module) {
    for flow in module.control_flows() {
        black_box((flow.dominators(), flow.post_dominators(), flow.def_use()));
    }
}

/// In seconds.
fn fastest<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (job, best) in jobs.iter().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn beside_parsing(path: &Path) {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let parse = || ptx_instr::parse(black_box(&text)).unwrap();
    let module = parse();
    let jobs: [(&str, &dyn Fn()); 6] = [
        ("parse and drop", &|| drop(black_box(parse()))),
        ("graph", &|| drop(black_box(module.control_flows()))),
        ("graph, loops, liveness", &|| loops_and_liveness(&module)),
        ("graph, trees, definitions", &|| trees_and_definitions(&module)),
        ("call graph", &|| drop(black_box(module.call_graph()))),
        ("parse, remove dead code", &|| black_box(parse()).remove_dead_code()),
    ];
    let times = fastest(if cfg!(debug_assertions) { 1 } else { 20 }, jobs.map(|(_, job)| job));
    println!("{} ({:.1} MB)", path.file_name().unwrap_or_default().display(), text.len() as f64 / 1e6);
    println!("  {:26} {:>8} {:>13}", "", "ms", "time / parse");
    for ((name, _), time) in jobs.iter().zip(times) {
        println!("  {name:26} {:8.2} {:13.2}", time * 1e3, time / times[0]);
    }
}

fn growth(shape: Shape, label: &str, registers: [usize; 2]) {
    let short = ptx_instr::parse(shape.module(PARTS, registers[0])).unwrap();
    let long = ptx_instr::parse(shape.module(10 * PARTS, registers[1])).unwrap();
    print!("  {:14} {label:10}", format!("{shape:?}"));
    for job in [loops_and_liveness, trees_and_definitions] {
        let [short_time, long_time] = fastest(2, [&|| job(&short), &|| job(&long)]);
        let peak_bytes = |module| allocation_counter::measure(|| job(module)).bytes_max as f64;
        print!(" {:15.1} {:7.1}", long_time / short_time, peak_bytes(&long) / peak_bytes(&short));
    }
    println!();
}
