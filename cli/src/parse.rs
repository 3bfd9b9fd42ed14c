//! The one place that turns text into PTX trees, and so decides which instructions there are.

use std::borrow::Cow;

use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;
use ptx_instr::{Inst, InstructionSet, MAX_NESTING, Module, PtxParseError, Source};

/// A block takes three levels of JSON and an initialiser two. serde_json's own limit is below that.
const MAX_JSON_DEPTH: usize = 5 * MAX_NESTING + 32;
/// Below this many bytes, starting threads takes about as long as they save.
const LEAST_FOR_THREADS: usize = 128 << 10;

pub fn module<'a>(source: impl Into<Source<'a>>, spec: &Spec) -> Result<Module, PtxParseError> {
    ptx_instr::parse(spec.source(source))
}

/// A module that is worked on item by item, and on all cores if it is large.
pub fn lazy_module(source: Vec<u8>, spec: &Spec) -> LazyModule<Inst> {
    let is_large = source.len() >= LEAST_FOR_THREADS;
    let module = ptx_instr::parse_lazy(spec.source(source));
    if is_large { module.parallel() } else { module }
}

/// The text of a file that is not PTX, without its byte-order mark. It is UTF-8 unless that mark says UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Every form that a statement can have.
pub fn forms(spec: &Spec) -> Vec<Form> {
    [Inst::forms(), spec.forms()].concat()
}

/// The module that `ptxtool ast --format json` stored, or why `json` is none.
pub fn stored_module(json: &[u8], spec: &Spec) -> Result<Module, String> {
    let text = decode(json);
    let json = text.as_bytes();
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err("this is not the JSON that `ptxtool ast --format json` writes".into());
    }
    if json_depth(json) > MAX_JSON_DEPTH {
        return Err(format!("the JSON nests more than {MAX_JSON_DEPTH} deep"));
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    reader.disable_recursion_limit();
    let module = spec.deserialize(&mut reader).map_err(|error| error.to_string())?;
    reader.end().map_err(|error| error.to_string())?;
    Ok(module)
}

fn json_depth(json: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    let mut is_in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' if is_in_string => _ = bytes.next(),
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
