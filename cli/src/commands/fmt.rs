//! `ptxtool fmt`

use crate::args::Fmt;
use crate::output::{self, Output};
use crate::report::{Report, Status};
use crate::{batch, diff};

pub fn run(args: &Fmt, output: &mut Output) {
    if args.check {
        output.expect_faults();
    }
    batch::run(&args.input.paths, output, |input, palettes| {
        if args.write && input.is_stdin() {
            return Err(Report::error(Status::Trouble, palettes.messages, "--write needs a file, not standard input"));
        }
        let bytes = input.read(palettes.messages)?;
        let formatted =
            ptx_instr::format(&bytes).map_err(|error| Report::parse_error(&input.name, &error, palettes.messages))?;
        Ok(match (args.check, args.write) {
            (false, false) => Report::result(formatted),
            _ if formatted == bytes => Report::default(),
            (true, _) => Report {
                status: Status::FaultyInput,
                ..Report::result(diff::unified(&input.name, &bytes, &formatted, palettes.result))
            },
            (_, true) => output::replace_file(&input.path, &formatted, palettes.messages),
        })
    });
}
