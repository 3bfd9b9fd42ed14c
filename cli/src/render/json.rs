//! JSON Lines output, which `--format json` uses for records.

use serde::Serialize;

/// One object on a line of its own.
pub fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("all keys are strings") + "\n"
}
