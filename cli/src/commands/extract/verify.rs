//! Holds an extracted module against its input. It may inherit faults, but must have none of its own.

use std::collections::HashMap;

use ptx_instr::check::Options;
use ptx_instr::diagnostic::{Code, Diagnostic, Diagnostics};
use ptx_instr::spec::Spec;
use ptx_instr::{MAX_DIAGNOSTICS, Module, Spanned, Statement};

use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::Palette;

/// What diagnostics call the text, which is in no file.
const EXTRACTED: &str = "<extracted>";

/// Fails if `extracted` does not parse, or has a fault that `input` lacks.
pub fn has_no_new_fault(
    input: &Module,
    path: &str,
    extracted: &str,
    spec: &Spec,
    palette: Palette,
) -> Result<(), Report> {
    let faults = match parse::module(extracted, spec) {
        Err(error) => Report::parse_error(EXTRACTED, &error, palette),
        Ok(part) => {
            let new = new_faults(input, &part);
            if new.is_empty() {
                return Ok(());
            }
            let shown = new.len().min(MAX_DIAGNOSTICS);
            Report::diagnostics(EXTRACTED, &new[..shown], new.len() - shown, palette)
        }
    };
    let message = format!("the extracted module has a fault that {path} lacks, so nothing is written");
    let mut failure = Report::error(Status::InvalidInput, palette, message);
    failure.messages += &faults.messages;
    Err(failure)
}

fn new_faults(input: &Module, part: &Module) -> Vec<Diagnostic> {
    let part_faults = all_faults(part);
    if part_faults.is_empty() {
        return Vec::new();
    }
    // Each of the input's faults excuses one of the part's.
    let input_faults = all_faults(input);
    let mut excuses = HashMap::<Fingerprint<'_>, usize>::new();
    for fingerprint in fingerprints(input, &input_faults) {
        *excuses.entry(fingerprint).or_default() += 1;
    }
    let mut new = Vec::new();
    for (fault, fingerprint) in part_faults.iter().zip(fingerprints(part, &part_faults)) {
        match excuses.get_mut(&fingerprint) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new.push(fault.clone()),
        }
    }
    new
}

fn all_faults(module: &Module) -> Diagnostics {
    let mut options = Options::default();
    options.keep_all_faults = true;
    module.check_with(options)
}

/// What stays the same about a fault when its statement moves to another line.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint<'a> {
    code: Code,
    message: &'a str,
    /// For a fault in an instruction, so that one in a function that was left out excuses none in another. A fault in a
    /// directive may concern the whole module, and then is shown at whichever comes first.
    function: Option<&'a str>,
}

fn fingerprints<'a>(module: &'a Module, faults: &'a [Diagnostic]) -> Vec<Fingerprint<'a>> {
    let mut instructions = Vec::new();
    for function in module.functions() {
        for statement in function.statements() {
            if let Statement::Instruction(instruction) = statement {
                instructions.push((instruction.span().range(), &*function.name));
            }
        }
    }
    let mut fingerprints = Vec::new();
    for fault in faults {
        let offset = fault.span().range().start;
        let next = instructions.partition_point(|(bytes, _)| bytes.end <= offset);
        let function = match instructions.get(next) {
            Some((bytes, name)) if bytes.contains(&offset) => Some(*name),
            _ => None,
        };
        // A rule between directives may quote a sum over the module, such as the bytes of `.const`.
        let is_module_rule = function.is_none() && fault.code() == Code::Rule;
        let message = if is_module_rule { "" } else { fault.message() };
        fingerprints.push(Fingerprint { code: fault.code(), message, function });
    }
    fingerprints
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = ".version 9.0\n.target sm_90\n";
    const TABLE: &str = ".global .u32 table;\n";
    const USES_TABLE: &str = "ld.global.u32 r, [table];\n";
    const FAULT: &str = "add.s32 r, r, missing;\n";

    fn kernel(name: &str, body: &str) -> String {
        format!(".entry {name}()\n{{\n.reg .b32 r;\n{body}}}\n")
    }

    /// The messages of a refusal. The extracted text is given, so that it can have a planted fault.
    fn refusal(input: &str, extracted: &str) -> Option<String> {
        let input = ptx_instr::parse(input).unwrap();
        let failure =
            has_no_new_fault(&input, "in.ptx", extracted, &Spec::default(), Palette { is_colored: false }).err()?;
        assert!(failure.status == Status::InvalidInput && failure.result.is_empty());
        Some(failure.messages)
    }

    #[test]
    fn a_lost_declaration_is_refused() {
        let k = kernel("k", USES_TABLE);
        let input = format!("{HEADER}{TABLE}{k}");
        assert_eq!(refusal(&input, &input), None);
        let messages = refusal(&input, &format!("{HEADER}{k}")).unwrap();
        assert!(messages.starts_with("error: the extracted module has a fault that in.ptx lacks"), "{messages}");
        assert!(messages.contains("`table` is not declared") && messages.contains("<extracted>:6:"), "{messages}");
    }

    #[test]
    fn text_that_does_not_parse_is_refused() {
        let messages = refusal(HEADER, &format!("{HEADER}.entry k(")).unwrap();
        assert!(messages.contains("error[syntax]"), "{messages}");
    }

    #[test]
    fn a_fault_excuses_only_itself() {
        let k = kernel("k", FAULT);
        let other = kernel("other", FAULT);
        assert_eq!(refusal(&format!("{HEADER}{other}{k}"), &format!("{HEADER}{k}")), None);
        let only_in_other = format!("{HEADER}{other}{}", kernel("k", ""));
        assert!(refusal(&only_in_other, &format!("{HEADER}{k}")).is_some());
        let twice = kernel("k", &FAULT.repeat(2));
        assert!(refusal(&format!("{HEADER}{k}"), &format!("{HEADER}{twice}")).is_some());
    }

    #[test]
    fn a_fault_of_the_whole_module_is_inherited_whichever_function_comes_first() {
        // There is no header, and no section with the label.
        let body = ".loc 1 1 1\n.loc 1 2 1, function_name lost, inlined_at 1 1 1\nret;\n";
        let k = kernel("k", body);
        assert!(!ptx_instr::parse(&k).unwrap().check().is_empty());
        assert_eq!(refusal(&format!("// comment\n{}{k}", kernel("other", body)), &k), None);
    }

    #[test]
    fn a_limit_that_is_still_exceeded_is_inherited() {
        let large = ".const .b8 large[70000];\n";
        assert!(refusal(HEADER, &format!("{HEADER}{large}")).is_some());
        assert_eq!(refusal(&format!("{HEADER}.const .b8 small[8];\n{large}"), &format!("{HEADER}{large}")), None);
    }

    #[test]
    fn faults_past_those_that_are_shown_count_too() {
        let many = FAULT.repeat(MAX_DIAGNOSTICS + 50);
        let k = kernel("k", &format!("{many}{USES_TABLE}"));
        let input = format!("{HEADER}{TABLE}{}{k}", kernel("other", &many));
        assert_eq!(refusal(&input, &format!("{HEADER}{TABLE}{k}")), None);
        let messages = refusal(&input, &format!("{HEADER}{k}")).unwrap();
        assert!(messages.contains("`table` is not declared") && !messages.contains("`missing`"), "{messages}");
    }
}
