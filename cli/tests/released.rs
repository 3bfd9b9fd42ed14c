//! Scripts that were written against `ptxtool` 0.1.0: its commands, flags, exit codes and JSON keys.
//!
//! Nobody edits this file: `tests/released/SHA256SUMS` holds it. New flags and keys are allowed, and messages and
//! layout are free.

#![allow(deprecated, clippy::all, reason = "frozen code cannot follow later lints")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const GOOD: &str = "\
.version 9.0
.target sm_90
.address_size 64
.file 1 \"scale.cu\"
.global .u32 counter;
.func unused() { ret; }
.visible .entry _Z5scalefPf(.param .f32 factor, .param .u64 data) .maxntid 128, 1, 1
{
.reg .f32 %f<3>;  .shared .align 4 .b8 tile[64];
.loc 1 2 3
ld.param.f32 %f1,[factor]; // the factor
st.shared.f32 [tile],%f1;
griddepcontrol.wait;
}
";
/// It parses, and fails the check.
const WRONG: &str = ".version 9.0\n.target sm_90\n.entry k()\n{\n.reg .b32 r;\n.reg .b32 r;\n}\n";
/// It does not parse.
const BROKEN: &str = ".version 9.0\n.target sm_90\n.entry k()\n{\nnul.s32 r, r;\n}\n";

/// A folder of inputs to run in.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [
            ("good.ptx", GOOD),
            ("wrong.ptx", WRONG),
            ("broken.ptx", BROKEN),
            ("tree/inner/good.ptx", GOOD),
            ("tree/notes.txt", BROKEN),
            ("none/notes.txt", GOOD),
        ] {
            folder.write(name, text);
        }
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a line of arguments, which may end in `< FILE`.
    fn run(&self, line: &str) -> Run {
        let (arguments, input) = line.split_once(" < ").unwrap_or((line, "good.ptx"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_ptxtool"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        let output = command.stdin(fs::File::open(self.0.path().join(input)).unwrap()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a run that succeeds.
    #[track_caller]
    fn out(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.code, 0, "{line}: {}", run.err);
        run.out
    }
}

#[track_caller]
fn assert_exits(code: i32, lines: &str) {
    let folder = Folder::new();
    for line in lines.split(['\n', '|']).map(str::trim).filter(|line| !line.is_empty()) {
        let run = folder.run(line);
        assert_eq!(run.code, code, "ptxtool {line}: {}", run.err);
    }
}

/// Objects may have gained keys. All else is equal.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                assert_keeps(value, new.get(key).unwrap_or_else(|| panic!("the key `{key}` is gone")));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old, new) in old.iter().zip(new) {
                assert_keeps(old, new);
            }
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn all_is_well_is_0() {
    assert_exits(
        0,
        "--help | -h | help | help check | check --help | --version | -V
        roundtrip good.ptx wrong.ptx tree | roundtrip - | roundtrip --print good.ptx
        check good.ptx tree | check - | check --syntax-only wrong.ptx
        check --format human good.ptx | check --format short good.ptx | check --format=json good.ptx
        check --target sm_100a --ptx-version 8.8 good.ptx
        fmt good.ptx | fmt - | fmt wrong.ptx | info good.ptx | info - | info --json wrong.ptx
        ast good.ptx | ast --format tree - | ast --format compact good.ptx | ast --format json good.ptx
        extract good.ptx --kernel _Z5scalefPf | extract --kernel scale - | strip good.ptx | strip -
        explain fma | explain ld.volatile | explain FmaF32 | explain fma.rn.f32 a, b, c, d;
        completions bash | completions zsh | completions fish | completions elvish | completions powershell
        --color auto check good.ptx | check good.ptx --color always | info --color never good.ptx",
    );
}

#[test]
fn a_faulty_input_is_1() {
    assert_exits(
        1,
        "roundtrip broken.ptx good.ptx | roundtrip --print broken.ptx | roundtrip - < broken.ptx
        check good.ptx wrong.ptx | check broken.ptx | check --syntax-only broken.ptx | check .
        check --format short wrong.ptx | check --format json wrong.ptx
        check --target sm_80 good.ptx | check --ptx-version 7.0 good.ptx
        fmt broken.ptx | fmt --check good.ptx | fmt --write broken.ptx
        info broken.ptx | info --json broken.ptx | ast broken.ptx | emit good.ptx | strip broken.ptx
        extract broken.ptx --kernel k | extract good.ptx --kernel nowhere
        explain nowhere | explain fma.rn.f32 a;",
    );
}

#[test]
fn wrong_usage_and_trouble_with_files_are_2() {
    assert_exits(
        2,
        "nonsense | check | check --nonsense good.ptx | check --format nonsense good.ptx | extract good.ptx
        check --target 80 good.ptx | check --ptx-version seven good.ptx | check --syntax-only --target sm_80 good.ptx
        fmt --check --write good.ptx | fmt --write good.ptx -o out.ptx | completions nonsense
        roundtrip missing.ptx | check missing.ptx | fmt missing.ptx | info missing.ptx | ast missing.ptx
        emit missing.json | strip missing.ptx | extract missing.ptx --kernel k
        check none | check wrong.ptx missing.ptx | strip good.ptx -o missing/out.ptx",
    );
}

#[test]
fn check_writes_a_json_object_on_a_line_for_each_fault() {
    let run = Folder::new().run("check --format json broken.ptx good.ptx wrong.ptx");
    let faults: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = json!([
        { "file": "broken.ptx", "code": "unknown-opcode", "location": { "line": 5, "column": 1, "start": 40 },
          "related": null },
        { "file": "wrong.ptx", "code": "redeclared", "location": { "line": 6 }, "related": { "line": 5 } },
    ]);
    assert_keeps(&expected, &Value::from(faults.clone()));
    for fault in &faults {
        assert!(fault["message"].is_string());
        assert!(["note", "help"].iter().all(|key| fault.get(key).is_some_and(|it| it.is_null() || it.is_string())));
    }
    for place in [&faults[0]["location"], &faults[1]["related"]] {
        assert!(["line", "column", "start", "end"].iter().all(|key| place[key].is_u64()), "{place}");
        assert!(place["label"].is_string());
    }
}

#[test]
fn other_faults_go_to_standard_error() {
    let folder = Folder::new();
    assert!(folder.run("check --format short broken.ptx").err.starts_with("broken.ptx:5:1: error[unknown-opcode]: "));
    assert!(folder.run("check broken.ptx").err.contains("broken.ptx:5:1"));
    assert!(folder.run("check --color always broken.ptx").err.contains('\x1b'));
    assert!(!folder.run("check --color never broken.ptx").err.contains('\x1b'));
}

#[test]
fn info_keeps_its_keys() {
    let expected = json!({
        "version": "9.0", "target": "sm_90", "address_size": 64, "lowest_version": "7.8", "lowest_target": "sm_90",
        "functions": 1, "variables": 1,
        "kernels": [{
            "name": "_Z5scalefPf", "demangled": "scale(float, float*)",
            "parameters": [
                { "name": "factor", "type": ".f32", "offset": 0, "size": 4, "align": 4 },
                { "name": "data", "type": ".u64", "offset": 8, "size": 8, "align": 8 },
            ],
            "launch_bounds": { "maxntid": [128, 1, 1] }, "registers": { ".f32": 3 },
            "shared_bytes": 64, "dynamic_shared": false,
            "instructions": 3, "mix": { "ld": 1, "st": 1, "griddepcontrol": 1 },
        }],
    });
    assert_keeps(&expected, &serde_json::from_str(&Folder::new().out("info --json good.ptx")).unwrap());
}

#[test]
fn emit_reads_what_was_stored_and_what_ast_writes() {
    let folder = Folder::new();
    let stored = include_str!("../../tests/released/stored/nodes.json");
    folder.write("old.json", stored);
    folder.write("nodes.ptx", include_str!("../../tests/released/stored/nodes.ptx"));
    folder.out("ast --format json nodes.ptx -o new.json");
    let printed = folder.out("roundtrip --print nodes.ptx");
    assert_eq!(folder.out("emit old.json"), printed);
    assert_eq!(folder.out("emit - < new.json"), printed);
    let [old, new] = [stored, &folder.read("new.json")].map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_keeps(&old["items"], &new["items"]);
}

#[test]
fn fmt_prints_checks_or_writes() {
    let folder = Folder::new();
    let formatted = folder.out("fmt good.ptx");
    assert!(formatted.contains("// the factor") && folder.read("good.ptx") == GOOD);
    assert_eq!(folder.run("fmt --write good.ptx broken.ptx tree").code, 1);
    assert_eq!([folder.read("good.ptx"), folder.read("tree/inner/good.ptx")], [formatted.as_str(); 2]);
    assert_eq!(folder.read("broken.ptx"), BROKEN);
    folder.out("fmt --check good.ptx tree");
}

#[test]
fn a_result_goes_to_a_file_unless_the_input_fails() {
    let folder = Folder::new();
    let stripped = folder.out("strip good.ptx");
    assert!(stripped.contains("unused") && !stripped.contains(".loc") && !stripped.contains("//"));
    assert_eq!(folder.out("-o out.ptx strip good.ptx"), "");
    assert_eq!(folder.run("strip broken.ptx --output out.ptx").code, 1);
    assert_eq!(folder.read("out.ptx"), stripped);

    folder.out("extract good.ptx --kernel scale -o good.ptx");
    assert!(folder.read("good.ptx").contains("_Z5scalefPf") && !folder.read("good.ptx").contains("unused"));
    folder.out("check good.ptx out.ptx");
    assert_eq!(folder.run("check --format json wrong.ptx -o report.json").code, 1);
    assert!(folder.read("report.json").contains("redeclared"));
}

#[test]
fn explain_names_the_form() {
    let folder = Folder::new();
    folder.write("statement", "fma.f32.rz.sat x, y, z, 1.0;");
    assert!(folder.out("explain - < statement").contains("FmaF32"));
}
