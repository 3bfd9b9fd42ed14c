//! What ptxas makes of a module, as `ptxas -v` and `cuobjdump -elf` show it.
//!
//! cuobjdump is the one in `CUOBJDUMP`, or else the one beside `PTXAS`, or else the one on the path.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

/// All targets that ptxas 13.5 generates code for.
pub const TARGETS: [&str; 26] = [
    "sm_75", "sm_80", "sm_86", "sm_87", "sm_88", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f", "sm_103",
    "sm_103a", "sm_103f", "sm_107", "sm_107a", "sm_107f", "sm_110", "sm_110a", "sm_110f", "sm_120", "sm_120a",
    "sm_120f", "sm_121", "sm_121a", "sm_121f",
];

/// An assembled module.
pub struct Cubin {
    folder: TempDir,
    report: String,
}

/// The seeds of a generated comparison: `count` of them, from `PTX_SEED` or else from 0.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let first = env::var("PTX_SEED").map_or(0, |seed| seed.parse().expect("PTX_SEED is a number"));
    first..first + count
}

fn ptxas() -> PathBuf {
    env::var_os("PTXAS").unwrap_or("ptxas".into()).into()
}

fn hexadecimal(word: &str) -> u64 {
    word.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok()).expect("a hexadecimal number")
}

impl Cubin {
    /// Runs ptxas. The error is all that it said.
    pub fn assemble(text: impl AsRef<[u8]>, target: &str, flags: &[&str]) -> Result<Self, String> {
        let folder = tempfile::tempdir().expect("a scratch folder");
        fs::write(folder.path().join("m.ptx"), text).expect("a scratch file");
        let mut command = Command::new(ptxas());
        command.args(flags).args(["-v", "-arch", target, "m.ptx", "-o", "m.cubin"]).current_dir(&folder);
        let output = command.output().expect("ptxas is on the path, or PTXAS has its full path");
        let report = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() { Ok(Self { folder, report }) } else { Err(report) }
    }

    /// The file.
    pub fn bytes(&self) -> Vec<u8> {
        fs::read(self.folder.path().join("m.cubin")).expect("the cubin")
    }

    /// The static shared memory of each kernel.
    pub fn shared_bytes(&self) -> BTreeMap<String, u64> {
        let mut kernels = BTreeMap::new();
        for part in self.report.split("Compiling entry function '").skip(1) {
            let (name, rest) = part.split_once('\'').expect("a kernel's name");
            let bytes = match rest.split_once(" bytes smem") {
                Some((before, _)) => before.rsplit(' ').next().and_then(|it| it.parse().ok()).expect("a size"),
                None => 0,
            };
            kernels.insert(name.to_owned(), bytes);
        }
        kernels
    }

    /// The offset and size of each kernel's parameters, in order, without textures, samplers and surfaces.
    pub fn parameters(&self) -> BTreeMap<String, Vec<(u64, u64)>> {
        let mut kernels = BTreeMap::new();
        for section in self.dump().split("\n.nv.info.").skip(1) {
            let name = section.lines().next().expect("a kernel's name");
            let mut places = BTreeMap::new();
            for line in section.lines() {
                let words: Vec<_> = line.split_whitespace().collect();
                if let [.., "Ordinal", ":", ordinal, "Offset", ":", offset, "Size", ":", size] = words[..]
                    && hexadecimal(size) > 0
                {
                    places.insert(hexadecimal(ordinal), (hexadecimal(offset), hexadecimal(size)));
                }
            }
            kernels.insert(name.trim().to_owned(), places.into_values().collect());
        }
        kernels
    }

    /// The first content of `.global` memory.
    pub fn global_bytes(&self) -> Vec<u8> {
        let dump = self.dump();
        let (_, content) = dump.split_once("\n.nv.global.init\n").expect("an initialised variable");
        let mut bytes = Vec::new();
        for word in content.split_whitespace().take_while(|word| word.starts_with("0x")) {
            let width = word["0x".len()..].len().div_ceil(2);
            bytes.extend(&hexadecimal(word).to_le_bytes()[..width]);
        }
        bytes
    }

    fn dump(&self) -> String {
        let program = env::var_os("CUOBJDUMP").map_or_else(|| ptxas().with_file_name("cuobjdump"), PathBuf::from);
        let output = Command::new(program).args(["-elf", "m.cubin"]).current_dir(&self.folder).output();
        let output = output.expect("cuobjdump is beside ptxas, or CUOBJDUMP has its full path");
        assert!(output.status.success(), "cuobjdump: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}
