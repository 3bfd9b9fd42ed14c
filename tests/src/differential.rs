//! Holds the parser and the checker against ptxas, on generated statements and on variations of them.

use std::collections::HashMap;
use std::fmt;

use fastrand::Rng;
use ptx_instr::view::Form;
use ptx_instr::{Inst, InstructionSet};
use ptx_instr_runtime::__private::{Environment, Values, syntax_of};

use crate::fixtures::Header;
use crate::ptxas::{self, Verdict};
use crate::sample::{Sample, Sampler};

/// From the lowest that the host module allows.
const VERSIONS: &str = "3.1 3.2 4.0 4.1 4.2 4.3 5.0 6.0 6.1 6.2 6.3 6.4 6.5 7.0 7.1 7.2 7.3 7.4 7.5 7.6 7.7 7.8 \
    8.0 8.1 8.2 8.3 8.4 8.5 8.6 8.7 8.8 9.0 9.1 9.2 9.3 9.4 9.5";
const TARGETS: &str = "sm_20 sm_30 sm_32 sm_35 sm_50 sm_52 sm_53 sm_60 sm_61 sm_70 sm_72 sm_75 sm_80 sm_86 sm_89 sm_90 sm_90a \
    sm_100 sm_100f sm_100a sm_103 sm_103f sm_103a sm_107 sm_107f sm_107a sm_110 sm_110f sm_110a sm_120 sm_120f sm_120a sm_121a";
const NEWEST: &str = "9.5";
const OPERANDS: &str = "%p1 !%p1 %rb1 %rs1 %h1 %r1 %u1 %s1 %f1 %hh1 %rd1 %ud1 %fd1 %q1 %vr2 %vf4 %vr4.y 0 1 3 -1 33 256 1.5 \
    0f3F800000 _ gvar svar sbuf+4 L0 %tid.x %r1+1 {%r1} {%r1,%r2} {%f1,%f2} {%r1,_} [%rd1] [%r1] [gbuf] [sbuf] [cbuf] [16] nowhere";
const ELEMENTS: &str = "%rs1 %h1 %r1 %u1 %f1 %hh1 %rd1 %fd1 1 0f3F800000 _";

/// A statement under a header.
#[derive(Clone)]
pub struct Trial {
    /// The form that it was made from.
    pub form: Form,
    /// Its version and target.
    pub header: Header,
    /// One line for the host module.
    pub line: String,
}

impl Trial {
    /// Our verdict: the first message, if we refuse it.
    pub fn fault(&self) -> Option<String> {
        match ptx_instr::parse(self.header.host(&self.line)) {
            Ok(module) => module.check().first().map(|fault| format!("check: {}", fault.message())),
            Err(error) => Some(format!("parse: {}", error.first().message())),
        }
    }
}

/// A trial on which we and ptxas differ.
pub struct Disagreement {
    /// The trial.
    pub trial: Trial,
    /// Whether it is we who refuse it.
    pub is_false_alarm: bool,
    /// The reason of the one who refuses.
    pub message: String,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Trial { form, header, line } = &self.trial;
        // A long vector shows its first element and its length.
        let shorten = |part: &str| match part
            .split_once('}')
            .map(|(inner, rest)| (inner.split(", ").collect::<Vec<_>>(), rest))
        {
            Some((elements, rest)) if elements.len() > 4 && !elements[0].starts_with(' ') => {
                format!("{}; {}}}{rest}", elements[0], elements.len())
            }
            _ => part.to_owned(),
        };
        let line = line.split('{').map(shorten).collect::<Vec<_>>().join("{");
        let kind = if self.is_false_alarm { "FALSE ALARM" } else { "miss" };
        write!(f, "{kind} {} {} {}: {line}  <- {}", form.name(), header.version, header.target, self.message)
    }
}

/// The outcome of a comparison.
#[derive(Default)]
pub struct Report {
    /// How many trials ptxas accepted.
    pub valid: usize,
    /// How many it refused.
    pub invalid: usize,
    /// On how many it crashed.
    pub crashed: usize,
    /// Where we differ.
    pub disagreements: Vec<Disagreement>,
}

impl Report {
    /// How many valid trials we refused.
    pub fn false_alarms(&self) -> usize {
        self.disagreements.iter().filter(|it| it.is_false_alarm).count()
    }

    /// How many invalid trials we accepted.
    pub fn misses(&self) -> usize {
        self.disagreements.len() - self.false_alarms()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "ptxas accepts {}, of which we refuse {}", self.valid, self.false_alarms())?;
        writeln!(f, "ptxas refuses {}, of which we accept {}", self.invalid, self.misses())?;
        writeln!(f, "ptxas crashes on {}", self.crashed)?;
        for disagreement in &self.disagreements {
            writeln!(f, "{disagreement}")?;
        }
        Ok(())
    }
}

/// A seed that depends on `seed` and `text` alone, on every platform and Rust version.
fn mix(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..))
}

/// Makes trials from a seed.
///
/// Each trial has a seed of its own, from its form's name and its number among that form's. So a new form, or a
/// changed verdict on one trial, does not shift the others.
pub struct Generator {
    seed: u64,
    /// How many trials each form has had.
    counts: HashMap<Form, u64>,
    rng: Rng,
    forms: Vec<Form>,
}

impl Generator {
    /// The same seed gives the same trials.
    pub fn new(seed: u64) -> Self {
        Self { seed, counts: HashMap::new(), rng: Rng::with_seed(seed), forms: Inst::forms() }
    }

    fn begin_trial(&mut self, form: Form) {
        let count = self.counts.entry(form).or_default();
        self.rng.seed(mix(self.seed, &format!("{} {count}", form.name())));
        *count += 1;
    }

    fn word(&mut self, list: &'static str) -> &'static str {
        self.rng.choice(list.split_whitespace().collect::<Vec<_>>()).expect("a word")
    }

    /// The newest version, and a target that has these modifiers: mostly the lowest.
    fn header_for(&mut self, form: Form, values: &Values) -> Header {
        let has_all = |header: &Header| {
            let mut environment = Environment::new(syntax_of(form), values);
            (environment.header.version, environment.header.target) = (Some(header.version), Some(header.target));
            let mut applying =
                environment.syntax.requirements.iter().filter(|it| environment.applies(it.when) != Some(false));
            applying.all(|it| it.targets.is_empty() || it.targets.iter().any(|needed| header.target.meets(*needed)))
        };
        let fitting: Vec<_> =
            TARGETS.split_whitespace().map(|target| Header::new(NEWEST, target)).filter(has_all).collect();
        let index = if self.rng.u8(..3) > 0 { 0 } else { self.rng.usize(..fitting.len().max(1)) };
        fitting.get(index).copied().unwrap_or(Header::new(NEWEST, "sm_107a"))
    }

    fn draw(&mut self, form: Form, is_lawful: bool) -> (Sample, Header) {
        let mut sampler = Sampler::new(form, &mut self.rng);
        let values = if is_lawful { sampler.lawful_values() } else { sampler.any_values(None) };
        (sampler.sample(&values, None), self.header_for(form, &values))
    }

    fn draw_valid(&mut self, form: Form) -> (Sample, Header) {
        let is_valid = |(sample, header): &(Sample, Header)| {
            Trial { form, header: *header, line: sample.line() }.fault().is_none()
        };
        (0..12).map(|_| self.draw(form, true)).find(is_valid).unwrap_or_else(|| self.draw(form, true))
    }

    /// An instance of `form` that we take for valid, if a few tries find one.
    pub fn valid(&mut self, form: Form) -> Trial {
        self.begin_trial(form);
        let (sample, header) = self.draw_valid(form);
        Trial { form, header, line: sample.line() }
    }

    /// An instance of `form`, most often with one thing varied.
    pub fn varied(&mut self, form: Form) -> Trial {
        self.begin_trial(form);
        let variation = self.rng.u8(..20);
        let (mut sample, mut header) = if variation < 3 { self.draw(form, false) } else { self.draw_valid(form) };
        match variation {
            5..=7 => header = self.near_lowest(header, &sample),
            8 | 9 => header = Header::new(NEWEST, self.word(TARGETS)),
            10..=13 => self.vary_words(form, &mut sample.words),
            14.. => self.vary_operands(&mut sample),
            _ => {}
        }
        Trial { form, header, line: sample.line() }
    }

    /// The lowest version that we allow for the statement, or the one before.
    fn near_lowest(&mut self, header: Header, sample: &Sample) -> Header {
        let lowest = ptx_instr::parse(header.host(&sample.line())).map(|module| module.requirements());
        let Ok(ptx_instr::check::Requirements { version, target: Some(target), .. }) = lowest else { return header };
        let target = if target.number < 20 { Header::new(NEWEST, "sm_20").target } else { target };
        let versions: Vec<_> = VERSIONS.split_whitespace().map(|it| Header::new(it, "sm_20").version).collect();
        let at = versions.partition_point(|known| *known < version).saturating_sub(self.rng.usize(..2));
        Header { version: versions[at.min(versions.len() - 1)], target }
    }

    /// A modifier of any form with the same opcode.
    fn related_word(&mut self, form: Form) -> &'static str {
        let relatives = self
            .forms
            .iter()
            .map(|it| syntax_of(*it))
            .filter(|it| it.modifiers[0].words() == syntax_of(form).modifiers[0].words());
        let sets = relatives.flat_map(|it| &it.mnemonic()[1..]).map(|it| it.words());
        // By lot and not by index: a new relative then changes the choice only where its own words win.
        let lot = self.rng.u64(..);
        let set = sets.min_by_key(|words| mix(lot, &words.concat())).unwrap_or_default();
        set.iter().min_by_key(|word| mix(lot, word)).unwrap_or(&".ftz")
    }

    fn vary_words(&mut self, form: Form, words: &mut Vec<String>) {
        let foreign = self.related_word(form).to_owned();
        let (from, to) = (self.rng.usize(1..words.len().max(2)), self.rng.usize(1..words.len().max(2)));
        match self.rng.u8(..5) {
            _ if words.len() == 1 => words.push(foreign),
            0 => _ = words.remove(from),
            1 => words[from] = foreign,
            2 => words.push(foreign),
            _ => {
                let moved = words.remove(from);
                words.insert(to, moved);
            }
        }
    }

    fn vary_operands(&mut self, Sample { operands, .. }: &mut Sample) {
        let (at, other) = (self.rng.usize(..operands.len().max(1)), self.word(OPERANDS).to_owned());
        match self.rng.u8(..10) {
            choice if choice == 0 || operands.is_empty() => operands.push([", ".into(), other, String::new()]),
            1 if operands[at][0] == ", " && operands[at][2].is_empty() => _ = operands.remove(at),
            2 if operands[at][1].starts_with('{') => operands[at][1] = operands[at][1].replacen('{', "{%r1, ", 1),
            3..=5 if operands[at][1].starts_with('{') => {
                operands[at][1] =
                    format!("{{{}}}", vec![self.word(ELEMENTS); operands[at][1].split(',').count()].join(", "));
            }
            6 | 7 if operands[at][1].starts_with('{') => {
                let mut elements: Vec<_> = operands[at][1].trim_matches(['{', '}']).split(", ").collect();
                let index = self.rng.usize(..elements.len());
                elements[index] = self.word(ELEMENTS);
                operands[at][1] = format!("{{{}}}", elements.join(", "));
            }
            _ => operands[at][1] = other,
        }
    }
}

/// Asks ptxas about each trial. One on which it crashes is only counted.
pub fn compare(trials: Vec<Trial>) -> Report {
    let mut batches: HashMap<_, Vec<_>> = HashMap::new();
    for trial in trials {
        let fault = trial.fault();
        // Apart, the valid ones pass in one run, and so do those that ptxas finds fault with after parsing.
        batches
            .entry((trial.header, fault.as_ref().map(|it| it.starts_with("parse"))))
            .or_default()
            .push((trial, fault));
    }
    let mut report = Report::default();
    for ((header, _), batch) in batches {
        let verdicts = ptxas::verdicts(header, &batch.iter().map(|(trial, _)| &*trial.line).collect::<Vec<_>>());
        for ((trial, fault), mut verdict) in batch.into_iter().zip(verdicts) {
            if (verdict == Verdict::Accepted) != fault.is_none() {
                verdict = ptxas::verdicts(header, &[&trial.line]).remove(0);
            }
            report.valid += usize::from(verdict == Verdict::Accepted);
            report.invalid += usize::from(matches!(verdict, Verdict::Refused(_)));
            report.crashed += usize::from(verdict == Verdict::Unknown);
            match (verdict, fault) {
                (Verdict::Accepted, Some(message)) => {
                    report.disagreements.push(Disagreement { trial, is_false_alarm: true, message })
                }
                (Verdict::Refused(message), None) => {
                    report.disagreements.push(Disagreement { trial, is_false_alarm: false, message })
                }
                _ => {}
            }
        }
    }
    // False alarms come first.
    report.disagreements.sort_by_cached_key(Disagreement::to_string);
    report
}
