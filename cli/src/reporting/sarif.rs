//! `--format sarif`: one log in SARIF 2.1.0, which code scanning services and editors read.

use std::path::{self, Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use ptx_instr::diagnostic::{Code, Diagnostic, Diagnostics, Location};
use serde_json::{Value, json};

use super::{formats, paths};
use crate::io::input::Input;
use crate::render::report::{self, Report};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// The bytes that are escaped in a part of a URI's path.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What one input adds to the log.
#[derive(Default)]
pub struct Entries {
    results: Vec<(Code, Value)>,
    /// Why the results are not complete: the input could not be read, or has too many errors.
    problem: Option<String>,
}

impl Entries {
    pub fn of(input: &Input, diagnostics: &Diagnostics) -> Self {
        let results = diagnostics.iter().map(|it| (it.code(), result(input, it))).collect();
        let problem = (diagnostics.omitted() > 0).then(|| report::omission(&input.name, diagnostics.omitted()));
        Self { results, problem }
    }

    pub fn of_failure(failure: &Report) -> Self {
        Self { results: Vec::new(), problem: Some(anstream::adapter::strip_str(&failure.messages).to_string()) }
    }
}

/// The text of the whole log.
pub fn log(inputs: impl Iterator<Item = Entries>) -> String {
    let (mut codes, mut results, mut notifications) = (Vec::new(), Vec::new(), Vec::new());
    for input in inputs {
        for (code, result) in input.results {
            if !codes.contains(&code) {
                codes.push(code);
            }
            results.push(result);
        }
        notifications.extend(input.problem.map(|it| json!({ "level": "error", "message": message(it.trim_end()) })));
    }
    let rules: Vec<_> = codes.into_iter().map(rule).collect();
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "ptxtool", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": notifications.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    format!("{log:#}\n")
}

fn rule(code: Code) -> Value {
    let description = code.description();
    let first_sentence = description.split_inclusive(". ").next().unwrap_or(description).trim_end();
    json!({
        "id": code.as_str(),
        "shortDescription": message(first_sentence),
        "fullDescription": message(description),
        "help": message(description),
    })
}

fn result(input: &Input, diagnostic: &Diagnostic) -> Value {
    let mut result = json!({
        "ruleId": diagnostic.code().as_str(),
        "level": diagnostic.severity().as_str(),
        "message": message(&formats::full_message(diagnostic)),
        "locations": [location(input, diagnostic.location())],
    });
    if let Some(related) = diagnostic.related() {
        result["relatedLocations"] = json!([location(input, related)]);
    }
    result
}

fn location(input: &Input, place: &Location) -> Value {
    let mut location = json!({});
    if !input.is_stdin() {
        location["physicalLocation"] = json!({ "artifactLocation": artifact(&input.path) });
    }
    if input.is_file() {
        location["physicalLocation"]["region"] =
            json!({ "startLine": place.line(), "startColumn": place.column(), "endColumn": place.end_column() });
    } else {
        // The lines of standard input, and of a module in a binary, are in no file.
        location["logicalLocations"] = json!([{ "fullyQualifiedName": formats::place(&input.name, place) }]);
    }
    if !place.label().is_empty() {
        location["message"] = message(place.label());
    }
    location
}

/// A relative URI for a file under the current folder, and an absolute one for any other.
fn artifact(file: &Path) -> Value {
    match paths::within(file, Path::new("")) {
        Some(relative) => json!({ "uri": uri_path(&relative), "uriBaseId": "%SRCROOT%" }),
        None => {
            let absolute = file.canonicalize().or_else(|_| path::absolute(file)).unwrap_or_else(|_| file.into());
            json!({ "uri": format!("file:///{}", uri_path(&absolute)) })
        }
    }
}

fn uri_path(path: &Path) -> String {
    let parts = path.components().filter_map(|part| match part {
        Component::RootDir => None,
        Component::Prefix(drive) => Some(paths::with_slashes(drive.as_os_str().as_ref()).replace("//?/", "")),
        _ => Some(percent_encode(part.as_os_str().as_encoded_bytes(), RESERVED).to_string()),
    });
    parts.collect::<Vec<_>>().join("/")
}

/// A message that shows as it is written. SARIF would take `{0}` for a placeholder, and `[a](b)` for a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}
