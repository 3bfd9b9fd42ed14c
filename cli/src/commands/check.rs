//! `ptxtool check`

use ptx_instr::check::Options;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics, Location};
use ptx_instr::{Item, MAX_DIAGNOSTICS, Spanned};
use serde_json::{Value, json};

use crate::args::{Check, CheckFormat};
use crate::batch;
use crate::input::Input;
use crate::output::Output;
use crate::report::{self, Report, Status};
use crate::style::{BAD, Palette, counted};

pub fn run(args: &Check, output: &mut Output) {
    output.expect_faults();
    let totals = batch::run(&args.input.paths, output, |input, palettes| check(args, input, palettes.messages));
    if args.format != CheckFormat::Json {
        output.show(Report::result(format!(
            "{} checked, {} with errors\n",
            counted(totals.files, "file"),
            totals.failed
        )));
    }
}

fn check(args: &Check, input: &Input, palette: Palette) -> Result<Report, Report> {
    let (module, syntax_faults) = ptx_instr::parse_lenient(input.read(palette)?);
    // Once a whole item is lost, most further findings would only follow from that.
    let is_whole = !module.items.is_empty() && !module.items.iter().any(|item| matches!(item, Item::Invalid(_)));
    let mut options = Options::default();
    (options.version, options.target) = (args.ptx_version, args.target);
    let other_faults = if is_whole && !args.syntax_only { module.check_with(options) } else { Diagnostics::default() };
    let mut faults: Vec<_> = syntax_faults.iter().chain(&other_faults).collect();
    faults.sort_by_key(|fault| fault.span());
    let omitted = syntax_faults.omitted() + other_faults.omitted() + faults.len().saturating_sub(MAX_DIAGNOSTICS);
    faults.truncate(MAX_DIAGNOSTICS);
    let status = if faults.is_empty() { Status::Good } else { Status::FaultyInput };
    let (name, omission) = (&input.name, report::omission(&input.name, omitted));
    Ok(match args.format {
        CheckFormat::Human => Report::faults(name, faults, omitted, palette),
        CheckFormat::Short => Report {
            status,
            result: Vec::new(),
            messages: faults.iter().map(|it| short(name, it, palette)).collect::<String>() + &omission,
        },
        CheckFormat::Json => Report {
            status,
            result: faults.iter().map(|it| format!("{}\n", as_json(name, it))).collect::<String>().into(),
            messages: omission,
        },
    })
}

fn short(path: &str, fault: &Diagnostic, palette: Palette) -> String {
    let (place, level) = (fault.location(), palette.paint(BAD, format_args!("error[{}]", fault.code())));
    let fix = fault.help().map(|fix| format!(" ({fix})")).unwrap_or_default();
    format!("{path}:{}:{}: {level}: {}{fix}\n", place.line(), place.column(), fault.message())
}

fn as_json(path: &str, fault: &Diagnostic) -> Value {
    let place = |at: &Location| {
        let bytes = at.span().range();
        json!({ "line": at.line(), "column": at.column(), "start": bytes.start, "end": bytes.end, "label": at.label() })
    };
    json!({
        "file": path,
        "code": fault.code().as_str(),
        "message": fault.message(),
        "location": place(fault.location()),
        "related": fault.related().map(place),
        "note": fault.note(),
        "help": fault.help(),
    })
}
