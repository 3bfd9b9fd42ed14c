//! Describes a target such as `sm_90a` for `explain`: which GPUs run its code, and which instructions it brings.

use std::collections::BTreeSet;

use ptx_instr::Inst;
use ptx_instr::ast::{self, Architecture, FeatureSet};
use ptx_instr::check::{Example, Options};
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;

use super::page;
use crate::parse;
use crate::render::style::{HEADING, Palette};

/// The generations of GPUs, each with the architectures' numbers.
const GENERATIONS: [(&str, &[u16]); 11] = [
    ("Tesla", &[10, 11, 12, 13]),
    ("Fermi", &[20, 21]),
    ("Kepler", &[30, 32, 35, 37]),
    ("Maxwell", &[50, 52, 53]),
    ("Pascal", &[60, 61, 62]),
    ("Volta", &[70, 72]),
    ("Turing", &[75]),
    ("Ampere", &[80, 86, 87]),
    ("Ada", &[89]),
    ("Hopper", &[90]),
    ("Blackwell", &[100, 101, 103, 110, 120, 121]),
];

/// Describes `target`. `None` if it is not built in, and no form of `spec` asks for it.
pub fn explain(target: Architecture, spec: &Spec, palette: Palette) -> Option<String> {
    let first_version = ast::built_in_targets().find(|(known, _)| *known == target).map(|(_, version)| version);
    if first_version.is_none() && !spec.forms().iter().any(|form| form.requirements().target == Some(target)) {
        return None;
    }

    let generation = GENERATIONS.iter().find(|(_, numbers)| numbers.contains(&target.number));
    let generation = generation.map(|(name, _)| format!(" of the {name} generation")).unwrap_or_default();
    let mut text =
        format!("{}: a target{generation}\n  {}\n", palette.paint(HEADING, target), meaning(target.features));
    text.extend(first_version.map(|version| format!("  from .version {version}\n")));
    text += &page::word_list("runs on", gpus().filter(|gpu| gpu.runs(target)));

    let previous = match target.features {
        FeatureSet::Baseline => gpus().filter(|gpu| target.meets(*gpu) && !gpu.meets(target)).last(),
        _ => Some(Architecture::new(target.number, FeatureSet::Baseline)),
    };
    if let Some(previous) = previous {
        let (new_instructions, new_forms) = additions(previous, target, spec);
        text += &page::word_list(&format!("instructions that {previous} lacks"), new_instructions);
        text += &page::word_list(&format!("instructions with forms that {previous} lacks"), new_forms);
    }
    Some(text)
}

/// The built-in targets without a suffix.
fn gpus() -> impl Iterator<Item = Architecture> {
    ast::built_in_targets().map(|(target, _)| target).filter(|target| target.features == FeatureSet::Baseline)
}

/// The built-in targets with the number that is closest to that of `target`, for the message on an unknown one.
pub fn nearest(target: Architecture) -> Vec<String> {
    let numbers = ast::built_in_targets().map(|(known, _)| known.number);
    let nearest = numbers.min_by_key(|number| number.abs_diff(target.number));
    let alike = ast::built_in_targets().filter(|(known, _)| Some(known.number) == nearest);
    alike.map(|(known, _)| format!("`{known}`")).collect()
}

fn meaning(features: FeatureSet) -> &'static str {
    match features {
        FeatureSet::Specific => {
            "With `a`, it has all features of this one architecture, and its code runs on no other."
        }
        FeatureSet::Family => {
            "With `f`, it has the features of its family, and its code runs on the later members too."
        }
        _ => "Without a suffix, it has only features that all later GPUs have too.",
    }
}

/// The opcodes that `target` has and `previous` lacks, and the other opcodes of which `target` has more forms.
fn additions(previous: Architecture, target: Architecture, spec: &Spec) -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut old, mut added) = (BTreeSet::new(), BTreeSet::new());
    for form in parse::forms(spec) {
        if has_form(previous, form, spec) {
            old.extend(form.opcodes().iter().copied());
        } else if has_form(target, form, spec) {
            added.extend(form.opcodes().iter().copied());
        }
    }
    added.into_iter().partition(|opcode| !old.contains(opcode))
}

fn has_form(target: Architecture, form: Form, spec: &Spec) -> bool {
    let Some(lowest) = form.requirements().target else { return false };
    // A form that needs a suffix may be on several architectures, of which `lowest` is only one. The checker knows all.
    let is_accepted = || {
        let mut options = Options::default();
        options.target = Some(target);
        let example = Example::<Inst>::of_form(form, "", spec);
        example.is_some_and(|it| Example::<Inst>::of_statement(&it.instruction().to_string(), spec, options).is_ok())
    };
    target.meets(lowest) || lowest.features != FeatureSet::Baseline && target.number >= lowest.number && is_accepted()
}
