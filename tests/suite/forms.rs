//! Every built-in form, on instances generated from its table.

use fastrand::Rng;
use ptx_instr::view::Form;
use ptx_instr::{Inst, Instruction, InstructionSet};
use ptx_instr_runtime::__private::{Presence, syntax_of};
use ptx_instr_tests::differential::{Generator, compare};
use ptx_instr_tests::ptxas;
use ptx_instr_tests::sample::Sampler;

/// Each member of each set, and each optional modifier and operand both present and absent.
fn instances(form: Form) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let mut sampler = Sampler::new(form, &mut rng);
    let mut instances = Vec::new();
    for (index, modifier) in sampler.syntax.modifiers.iter().enumerate() {
        // A template has thousands of members, which differ only in their digits.
        let step = usize::from(modifier.count() / 64).max(1);
        for value in (u16::from(modifier.presence == Presence::Required)..=modifier.count()).step_by(step) {
            let values = sampler.any_values(Some((index, value)));
            instances.extend([true, false].map(|optionals| sampler.sample(&values, Some(optionals)).statement()));
        }
    }
    instances
}

#[test]
fn every_instance_prints_back_and_no_form_is_hidden() {
    let mut wrong = Vec::new();
    for form in Inst::forms() {
        let mut is_reached = false;
        let fault = instances(form).into_iter().find_map(|text| {
            let parsed: Instruction = match text.parse() {
                Ok(parsed) => parsed,
                Err(error) => return Some(format!("{text:.200} <- {}", error.first().message())),
            };
            let printed = parsed.to_string();
            is_reached |= parsed.form() == form;
            let is_same = printed.parse().ok().as_ref() == Some(&parsed) && (parsed.form() != form || printed == text);
            (!is_same).then(|| format!("{text:.200} prints as {printed:.200}"))
        });
        wrong.extend(
            fault
                .or((!is_reached).then(|| "another form hides it".into()))
                .map(|fault| format!("{}: {fault}", form.name())),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_operand_is_declared() {
    let undeclared = |form: Form| {
        let slots = syntax_of(form)
            .operands
            .iter()
            .filter(|it| !it.field.is_empty() && it.values.is_empty() && it.declarations.is_empty());
        slots.map(move |slot| format!("{}.{}", form.name(), slot.field))
    };
    assert_eq!(Inst::forms().into_iter().flat_map(undeclared).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs ptxas"]
fn every_form_has_an_instance_that_assembles() {
    let listed = include_str!("../fixtures/unassembled-forms.tsv");
    let mut generator = Generator::new(1);
    let mut wrong = Vec::new();
    for form in Inst::forms() {
        let mut last = String::new();
        let assembles = (0..6).any(|_| {
            let trial = generator.valid(form);
            // The host module is too new for the spellings of the first versions.
            let registers = ".reg .b8 %rb<8>; .reg .b16 %rs<8>; .reg .b32 %r<8>, %f<8>; .reg .b64 %rd<8>, %fd<8>;";
            let old = |header| format!("{header}\n.entry k {{ {registers} {} }}", trial.line);
            let text = match form.name() {
                "LdBank" => old(".version 2.1 .target sm_20"),
                name if name.contains("Legacy") => old(".version 1.3 .target sm_13"),
                _ => trial.header.host(&trial.line),
            };
            let Ok(module) = ptx_instr::parse(text) else { return false };
            let outcome = ptxas::assemble(ptx_instr::PtxUnparser::to_ptx(&module), module.target());
            last = format!("{:.200} <- {:?}", trial.line, outcome.as_ref().err());
            outcome.is_ok() && module.instructions().any(|instruction| instruction.form() == form)
        });
        let is_listed = listed.lines().any(|row| row.split_once('\t').is_some_and(|(name, _)| name == form.name()));
        if assembles == is_listed {
            wrong.push(format!(
                "{} {}: {last}",
                form.name(),
                if assembles { "is listed, but assembles" } else { "does not assemble" }
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs ptxas"]
fn the_disagreements_with_ptxas_on_varied_statements_are_as_recorded() {
    let mut generator = Generator::new(2);
    let report =
        compare(Inst::forms().into_iter().flat_map(|form| [form; 3]).map(|form| generator.varied(form)).collect());
    crate::assert_snapshot("snapshots/differential.txt", &report.to_string());
}

#[test]
fn a_form_draws_the_same_trials_whatever_was_drawn_for_others() {
    let draw = |generator: &mut Generator, form| {
        let trial = generator.varied(form);
        (trial.header, trial.line)
    };
    let forms: Vec<_> = Inst::forms().into_iter().step_by(40).collect();
    let mut shared = Generator::new(2);
    for form in forms {
        let mut alone = Generator::new(2);
        let trials = [(); 4].map(|()| draw(&mut shared, form));
        assert_eq!(trials, [(); 4].map(|()| draw(&mut alone, form)));
        assert!(trials.iter().any(|trial| *trial != trials[0]), "{} repeats one trial", form.name());
    }
}
