//! Asks NVIDIA's assembler: the one in `PTXAS`, or else the one on the path.

use std::fs;
use std::process::Command;

use ptx_instr::ast::Architecture;
use ptx_instr::check::Mode;

use crate::fixtures::Header;

/// What ptxas said about a module that it did not assemble.
#[derive(Debug)]
pub struct Refusal {
    /// Its errors, each with its line if it gave one.
    pub errors: Vec<(Option<usize>, String)>,
    /// Whether it died instead of giving a verdict.
    pub has_crashed: bool,
}

/// The cubin for `text`. Relocatable code is tried first, and then a whole program.
pub fn assemble(text: impl AsRef<[u8]>, target: Option<Architecture>) -> Result<Vec<u8>, Refusal> {
    run(text.as_ref(), target, &["-c"]).or_else(|refusal| run(text.as_ref(), target, &[]).map_err(|_| refusal))
}

/// Whether `text` assembles in this one mode.
pub fn assembles_in(mode: Mode, text: &str, target: Option<Architecture>) -> bool {
    run(text.as_bytes(), target, if mode == Mode::Relocatable { &["-c"] } else { &[] }).is_ok()
}

fn run(text: &[u8], target: Option<Architecture>, flags: &[&str]) -> Result<Vec<u8>, Refusal> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    fs::write(folder.path().join("m.ptx"), text).expect("a scratch file");
    // ptxas 13 generates code only from sm_75 on, and knows sm_101 by its later name.
    let architecture =
        target.filter(|it| it.number >= 75).map_or("sm_75".into(), |it| it.to_string().replace("101", "110"));
    let program = std::env::var_os("PTXAS").unwrap_or("ptxas".into());
    let mut command = Command::new(program);
    command.args(flags).args(["-O0", "-arch", &architecture, "m.ptx", "-o", "m.cubin"]).current_dir(&folder);
    let output = command.output().expect("ptxas is on the path, or PTXAS has its full path");
    if output.status.success() {
        return Ok(fs::read(folder.path().join("m.cubin")).expect("the cubin"));
    }
    let error = |line: &str| {
        let (place, message) = line.split_once("error   : ").or(line.split_once("fatal   : "))?;
        let number = place.split_once("line ").and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
        (!message.contains("aborted due to errors")).then(|| (number, message.to_owned()))
    };
    let errors: Vec<_> = String::from_utf8_lossy(&output.stderr).lines().filter_map(error).collect();
    let is_internal = errors.iter().any(|(_, message)| message.contains("nternal") || message.starts_with("(C7"));
    Err(Refusal { errors, has_crashed: output.status.code() != Some(255) || is_internal })
}

/// ptxas's verdict on one statement.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It assembles.
    Accepted,
    /// It does not, with the first message.
    Refused(String),
    /// ptxas crashed.
    Unknown,
}

/// The verdict on each one-line statement, from as few runs as will do.
///
/// Statements in one kernel can affect each other, so ask again with one alone before relying on a surprise.
pub fn verdicts(header: Header, statements: &[&str]) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Accepted; statements.len()];
    let mut batches = vec![(0..statements.len()).collect::<Vec<_>>()];
    while let Some(mut batch) = batches.pop() {
        let lines: Vec<_> = batch.iter().map(|index| statements[*index]).collect();
        let Err(refusal) = run(header.host(&lines.join("\n")).as_bytes(), Some(header.target), &["-c"]) else {
            continue;
        };
        if let [only] = batch[..] {
            let message = refusal.errors.into_iter().next().filter(|_| !refusal.has_crashed);
            verdicts[only] = message.map_or(Verdict::Unknown, |(_, message)| Verdict::Refused(message));
            continue;
        }
        for (line, message) in refusal.errors.into_iter().rev() {
            if let Some(index) = line.and_then(|line| batch.get(line.checked_sub(Header::first_line())?)) {
                verdicts[*index] = Verdict::Refused(message);
            }
        }
        let count = batch.len();
        batch.retain(|index| verdicts[*index] == Verdict::Accepted);
        if batch.len() == count {
            batches.push(batch.split_off(count / 2));
        }
        batches.extend((!batch.is_empty()).then_some(batch));
    }
    verdicts
}
