//! Compares the checker with ptxas at length: `differential SEED TRIALS_PER_FORM [MODULE...]`.
//!
//! Only forms whose module path has one of the given parts are tried: `arithmetic`, `::ld`.

use std::process::ExitCode;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_tests::differential::{Generator, compare};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let number = |index: usize| arguments.get(index)?.parse::<u64>().ok();
    let (Some(seed), Some(count)) = (number(0), number(1)) else {
        eprintln!("usage: differential SEED TRIALS_PER_FORM [MODULE...]");
        return ExitCode::from(2);
    };
    let (mut generator, parts) = (Generator::new(seed), &arguments[2..]);
    let forms = Inst::forms()
        .into_iter()
        .filter(|form| parts.is_empty() || parts.iter().any(|it| form.module_path().contains(it)));
    let report =
        compare(forms.flat_map(|form| (0..count).map(move |_| form)).map(|form| generator.varied(form)).collect());
    print!("{report}");
    ExitCode::from(u8::from(!report.disagreements.is_empty()))
}
