//! A folder to run `ptxtool` in, and what came of a run.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const SAMPLE: &str = include_str!("../../../samples/kernels.ptx");
pub const INVALID: &str =
    ".version 9.0\n.target sm_90\n.entry k()\n{\n  .reg .b32 r;\n  add.s23 r, r, r;\n  add.s32 r, r, x;\n}\n";

/// A folder with `good.ptx` and `bad.ptx`, to run in.
pub struct Desk(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("good.ptx", SAMPLE);
        desk.write("bad.ptx", INVALID);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ptxtool"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // It may end before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// Runs a script of `sh`, for its redirections and its commands that make special files.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("ptxtool() {{ \"$PTXTOOL\" \"$@\"; }}\n{script}"));
        shell.env("PTXTOOL", env!("CARGO_BIN_EXE_ptxtool")).env_remove("CLICOLOR_FORCE").current_dir(&self.0);
        shell.output().unwrap().into()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The result of a run that went well and had nothing to complain of.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, &*self.err), (0, ""));
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert!(self.code == code && self.err.contains(message), "exit {}: {}", self.code, self.err);
        self
    }
}

#[track_caller]
pub fn assert_has(text: &str, lines: &[&str]) {
    let squeezed: Vec<_> = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for line in lines {
        assert!(squeezed.iter().any(|it| it.starts_with(line)), "no `{line}` in:\n{text}");
    }
}
