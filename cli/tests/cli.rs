//! `ptxtool` as a user runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const SAMPLE: &str = include_str!("../../samples/kernels.ptx");
const FAULTY: &str =
    ".version 9.0\n.target sm_90\n.entry k()\n{\n  .reg .b32 r;\n  add.s23 r, r, r;\n  add.s32 r, r, x;\n}\n";

/// A folder with `good.ptx` and `bad.ptx`, to run in.
struct Desk(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("good.ptx", SAMPLE);
        desk.write("bad.ptx", FAULTY);
        desk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ptxtool"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may end before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }
}

impl Run {
    /// The result of a run that went well and had nothing to complain of.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!((self.code, &*self.err), (0, ""));
        self.out
    }

    #[track_caller]
    fn fails(self, code: i32, message: &str) -> Self {
        assert!(self.code == code && self.err.contains(message), "exit {}: {}", self.code, self.err);
        self
    }
}

#[track_caller]
fn assert_has(text: &str, lines: &[&str]) {
    let squeezed: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for line in lines {
        assert!(squeezed.iter().any(|it| it.starts_with(line)), "no `{line}` in:\n{text}");
    }
}

#[test]
fn roundtrip_reports_each_file_in_order_and_in_total() {
    let desk = Desk::new();
    (0..30).for_each(|index| desk.write(&format!("many/{index:02}.ptx"), SAMPLE.repeat(1 + 5 * (index % 2))));
    desk.write("many/notes.txt", "not PTX");
    let run = desk.pipe(SAMPLE, "roundtrip many bad.ptx -").fails(1, "--> bad.ptx:6:6");
    let names: Vec<_> =
        run.out.lines().map(|line| line.split_whitespace().nth(1).unwrap().replace('\\', "/")).collect();
    assert!(names[..30].iter().enumerate().all(|(index, name)| *name == format!("many/{index:02}.ptx")));
    assert_has(&run.out, &["FAIL bad.ptx", "ok <stdin> (", "roundtrip: 31 passed, 1 failed"]);
}

#[test]
fn print_regenerates_the_text_and_emit_gives_the_same() {
    let desk = Desk::new();
    let printed = desk.run("roundtrip --print good.ptx").ok();
    assert!(
        printed.starts_with(".version 9.5\n")
            && printed.contains("\n    ld.param.u32 %r2, [")
            && !printed.contains("//")
    );
    assert_eq!(desk.pipe(&desk.run("ast --format json good.ptx").ok(), "emit -").ok(), printed);
    desk.run("emit good.ptx").fails(1, "not the JSON");
    desk.pipe(&format!("{{\"items\":{}", "[".repeat(100_000)), "emit -").fails(1, "nests more than");
}

#[test]
fn check_gives_each_fault_in_each_format() {
    let desk = Desk::new();
    assert_eq!(desk.run("check good.ptx").ok(), "1 file checked, 0 with errors\n");
    desk.run("check bad.ptx").fails(1, "6 |   add.s23 r, r, r;").fails(1, "`x` is not declared");
    let short = desk.run("check --format short --syntax-only bad.ptx").err;
    assert_eq!(short, "bad.ptx:6:6: error[modifiers]: `add` has no modifier `.s23` (did you mean `.s32`?)\n");
    let json = desk.run("check --format json bad.ptx good.ptx");
    let faults: Vec<serde_json::Value> = json.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (json.code, faults.len(), &faults[1]["code"], &faults[1]["location"]["column"]),
        (1, 2, &"undeclared".into(), &17.into())
    );
}

#[test]
fn check_says_what_prevents_another_header() {
    let desk = Desk::new();
    desk.run("check --target sm_30 --ptx-version 6.0 good.ptx").ok();
    desk.run("check --target sm_20 good.ptx").fails(1, "needs `.target sm_30` or later; the one asked for is `sm_20`");
    desk.run("check --target sm_50 --ptx-version 5.0 good.ptx").fails(1, "needs `.version 6.0` or later");
    desk.run("check --target hopper good.ptx").fails(2, "such as `sm_90`");
}

#[test]
fn fmt_prints_checks_and_writes() {
    let desk = Desk::new();
    let (formatted, difference) = (desk.run("fmt good.ptx").ok(), desk.run("fmt --check good.ptx"));
    assert!(difference.code == 1 && difference.out.contains("\n+    ret;\n") && desk.read("good.ptx") == SAMPLE);
    desk.run("fmt --write .").fails(1, "bad.ptx:6:6");
    assert_eq!([desk.read("good.ptx"), desk.read("bad.ptx")], [&*formatted, FAULTY]);
    assert_eq!(desk.run("fmt --check good.ptx").ok(), "");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn info_describes_each_kernel() {
    let desk = Desk::new();
    let lines = [
        "needs .version 6.0, .target sm_30",
        "kernel saxpy(int, float, float const*, float*)",
        "16 8 8 .u64 _Z9block_sum",
    ];
    assert_has(&desk.run("info good.ptx").ok(), &lines);
    assert_has(&desk.run("info good.ptx").ok(), &["launch bounds .maxntid 256", "shared memory 32 bytes", "ld 6 ████"]);
    let json: serde_json::Value = serde_json::from_str(&desk.run("info --json good.ptx").ok()).unwrap();
    let kernel = &json["kernels"][1];
    assert_eq!(
        (&kernel["parameters"][1]["offset"], &kernel["mix"]["call"], &kernel["shared_bytes"]),
        (&8.into(), &2.into(), &32.into())
    );
}

#[test]
fn a_table_cuts_a_long_cell() {
    let text = format!(".entry k(.param .b8 a{}) {{}}", "[1]".repeat(30_000));
    assert!(Desk::new().pipe(&text, "info -").ok().lines().all(|line| line.len() < 1000));
}

#[test]
fn ast_shows_forms_and_fields() {
    let (desk, text) = (Desk::new(), ".file 1 \"\x1B[2J\"\n.entry k() { @p fma.rn.f32 d, a, b, 1.0; }");
    assert_has(
        &desk.pipe(text, "ast --format compact -").ok(),
        &["File index=1 path=\u{FFFD}[2J", "FmaF32 guard=@p rnd=.rn d=d a=a b=b c=1.0"],
    );
    assert_has(&desk.pipe(text, "ast -").ok(), &["Kernel", "└─ FmaF32", "├─ rnd: .rn"]);
}

#[test]
fn extract_and_strip_make_smaller_modules() {
    let desk = Desk::new();
    let sum = desk.run("extract good.ptx --kernel block_sum").ok();
    assert!(sum.contains("_Z8warp_sumf(") && !sum.contains("saxpy"));
    assert_eq!(desk.run("extract good.ptx --kernel _Z9block_sumPKfcPf").ok(), sum);
    assert!(!desk.run("extract good.ptx --kernel saxpy(int,float,floatconst*,float*)").ok().contains("warp_sum"));
    desk.run("extract good.ptx --kernel daxpy").fails(1, "it has:\n  _Z5saxpy");
    let debug =
        ".target sm_90, debug // c\n.file 1 \"a\"\n.entry k() { { .loc 1 2 3\nret; } }\n.section .debug_info { .b8 1 }";
    assert_eq!(desk.pipe(debug, "strip -").ok(), ".target sm_90\n\n.entry k()\n{\n    {\n        ret;\n    }\n}\n");
}

#[test]
fn explain_takes_an_opcode_or_a_statement() {
    let desk = Desk::new();
    let lines = [
        "fma.rnd{.ftz}.f32x2 d, a, b, c;",
        "ptx_instr::isa::fma::FmaF32x2",
        "from .version 8.6, .target sm_100",
        "rnd Rnd .rn .rz",
    ];
    assert_has(&desk.run("explain fma").ok(), &lines);
    assert_has(
        &desk.run("explain fma.f32.rz.sat x, y, z, 1.0").ok(),
        &["rnd Rnd .rz", "ftz bool false", "sat bool true", "d Operand x written"],
    );
    desk.run("explain fmaa").fails(1, "did you mean `fma`?");
    desk.run("explain fma.f32 a, b, c, d;").fails(1, "lacks a modifier");
    assert!(desk.run("completions bash").ok().contains("roundtrip"));
}

#[test]
fn trouble_with_one_file_spares_the_others() {
    let desk = Desk::new();
    desk.write("empty/readme.txt", "");
    let run = desk.run("roundtrip missing.ptx empty bad.ptx good.ptx");
    let run = run.fails(2, "cannot read missing.ptx").fails(2, "empty: this folder has no .ptx file");
    assert_has(&run.out, &["ok good.ptx", "roundtrip: 1 passed, 3 failed"]);
    desk.run("info empty").fails(2, "cannot read empty");
    desk.run("roundtrip --nonsense good.ptx").fails(2, "--nonsense");
}

#[test]
fn an_output_file_is_written_whole_or_not_at_all() {
    let desk = Desk::new();
    assert_eq!(desk.run("strip good.ptx -o out").ok(), "");
    let stripped = desk.read("out");
    desk.run("fmt good.ptx bad.ptx -o out").fails(1, "bad.ptx");
    assert!(stripped.starts_with(".version") && desk.read("out") == stripped);
    desk.run("strip good.ptx -o nowhere/out").fails(2, "cannot write nowhere/out");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_link_stays_one() {
    let desk = Desk::new();
    desk.run("fmt good.ptx -o /dev/full").fails(2, "No space left");
    let full = desk.command("fmt good.ptx").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(full.status.code(), Some(2));
    std::os::unix::fs::symlink("good.ptx", desk.0.path().join("link.ptx")).unwrap();
    desk.run("fmt --write link.ptx").ok();
    assert!(desk.0.path().join("link.ptx").is_symlink() && desk.read("good.ptx") != SAMPLE);
}

#[test]
fn a_closed_pipe_is_silent() {
    let desk = Desk::new();
    desk.write("large.ptx", SAMPLE.repeat(40));
    let mut child = desk.command("fmt large.ptx large.ptx large.ptx").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn colours_follow_the_flag_and_no_color() {
    let desk = Desk::new();
    let is_colored = |command: &mut Command| command.output().unwrap().stderr.contains(&0x1B);
    assert!(is_colored(&mut desk.command("check --color always bad.ptx")));
    assert!(is_colored(desk.command("check bad.ptx").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1")));
    assert!(!is_colored(desk.command("check bad.ptx").env("NO_COLOR", "1").env("CLICOLOR_FORCE", "1")));
    assert!(!is_colored(&mut desk.command("check bad.ptx")));
}
