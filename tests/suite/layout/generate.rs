//! Valid modules with awkward parameters and shared memory.

use fastrand::Rng;

/// Each type with its size.
const TYPES: [(&str, u64); 9] = [
    (".b8", 1),
    (".u8", 1),
    (".f16", 2),
    (".s32", 4),
    (".f64", 8),
    (".b128", 16),
    (".v2 .u8", 2),
    (".v2 .f32", 8),
    (".v4 .u32", 16),
];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Nothing, or an `.align` of up to `1 << max_power`.
fn align(rng: &mut Rng, max_power: u32) -> String {
    if rng.u8(..3) == 0 { String::new() } else { format!(".align {}", 1 << rng.u32(..=max_power)) }
}

/// Kernels without code. A third of the lists are near 4,352 bytes, and another third above.
pub fn parameter_lists(rng: &mut Rng, kernels: usize) -> String {
    let mut text = String::new();
    for kernel in 0..kernels {
        let max_power = pick(rng, &[4, 7, 11]);
        let mut list = Vec::new();
        for index in 0..rng.usize(1..6) {
            let (name, align, (ty, _)) = (format!("p{kernel}_{index}"), align(rng, max_power), pick(rng, &TYPES));
            list.push(match rng.u8(..8) {
                0 => format!(".param {align} {} {name}", pick(rng, &[".texref", ".surfref"])),
                1 => format!(".param .u64 .ptr .global {align} {name}"),
                2..5 if !ty.starts_with(".v") => format!(".param {align} {ty} {name}"),
                _ => format!(".param {align} {ty} {name}[{}]", rng.u8(1..6)),
            });
        }
        let lengths = [rng.u32(1..300), rng.u32(4150..4360), rng.u32(4360..9000)];
        let long = format!(".param {} .b8 p{kernel}[{}]", align(rng, max_power), pick(rng, &lengths));
        list.insert(rng.usize(..=list.len()), long);
        text += &format!(".visible .entry k{kernel}({}) {{ ret; }}\n", list.join(", "));
    }
    text
}

/// Kernels and functions that declare and use shared memory in every way, and call each other.
pub fn shared_memory(rng: &mut Rng) -> String {
    let mut writer = Writer { rng, names: 0, variables: Vec::new(), functions: Vec::new(), tables: Vec::new() };
    writer.module()
}

struct Writer<'r> {
    rng: &'r mut Rng,
    names: usize,
    /// The shared variables in scope.
    variables: Vec<String>,
    functions: Vec<String>,
    /// Variables that hold a function's address.
    tables: Vec<String>,
}

impl Writer<'_> {
    fn name(&mut self, kind: &str) -> String {
        self.names += 1;
        format!("{kind}{}_", self.names)
    }

    fn module(&mut self) -> String {
        let mut text = String::from(".visible .global .u64 out;\n");
        let mut undefined = Vec::new();
        for _ in 0..self.rng.usize(6..20) {
            let linkage = pick(self.rng, &["", "", ".visible", ".weak"]);
            text += &match self.rng.u8(..32) {
                0..8 => format!("{linkage} {}", self.variable()),
                8 => self.extern_variable(),
                9..19 => {
                    let name = self.name("f");
                    let header = format!("{linkage} .func {name}()");
                    self.functions.push(name);
                    if self.rng.bool() {
                        undefined.push(header.clone());
                        header + ";\n"
                    } else {
                        header + &self.body()
                    }
                }
                19..21 if !self.functions.is_empty() => {
                    let name = self.name("t");
                    self.tables.push(name.clone());
                    format!("{linkage} .global .u64 {name}[] = {{{}}};\n", pick(self.rng, &self.functions))
                }
                _ => format!("{linkage} .entry {}(){}", self.name("k"), self.body()),
            };
        }
        text += &format!(".visible .entry last(){}", self.body());
        self.rng.shuffle(&mut undefined);
        for header in undefined {
            text += &(header + &self.body());
        }
        text + ".section .debug_str { .b8 0 }"
    }

    fn variable(&mut self) -> String {
        let max_power = pick(self.rng, &[3, 7, 10]);
        let (name, align, (ty, size)) = (self.name("v"), align(self.rng, max_power), pick(self.rng, &TYPES));
        let shape = match self.rng.u8(..6) {
            0 => {
                self.variables.extend([format!("{name}1"), format!("{name}3")]);
                return format!(".shared {align} {ty} {name}<4>;\n");
            }
            1 => String::new(),
            2 => format!("[{}][3]", self.rng.u8(1..5)),
            _ => format!("[{}]", self.rng.u64(1..1100 / size)),
        };
        self.variables.push(name.clone());
        format!(".shared {align} {ty} {name}{shape};\n")
    }

    fn extern_variable(&mut self) -> String {
        let name = self.name("e");
        self.variables.push(name.clone());
        format!(".extern .shared {} .b8 {name}{};\n", align(self.rng, 11), pick(self.rng, &["[]", "[]", "[0]", "[9]"]))
    }

    fn body(&mut self) -> String {
        format!(" {{\n.reg .u64 p;\n{}ret;\n}}\n", self.block(0))
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.variables.len();
        let mut text = String::new();
        for _ in 0..self.rng.usize(..7) {
            text += &match self.rng.u8(..32) {
                0..8 => self.variable(),
                8..21 if !self.variables.is_empty() => {
                    // Half of the time one of the latest, or the body's own would seldom be used.
                    let first = if self.rng.bool() { 0 } else { self.variables.len().saturating_sub(2) };
                    format!("st.volatile.shared.u8 [{}], 1;\n", pick(self.rng, &self.variables[first..]))
                }
                21..26 if !self.functions.is_empty() => format!("call {};\n", pick(self.rng, &self.functions)),
                26..28 if depth < 2 => format!("{{\n{}}}\n", self.block(depth + 1)),
                28 if !self.functions.is_empty() => {
                    format!("mov.u64 p, {}; st.global.u64 [out], p;\n", pick(self.rng, &self.functions))
                }
                29 if !self.tables.is_empty() => {
                    format!("ld.global.u64 p, [{}]; st.global.u64 [out], p;\n", pick(self.rng, &self.tables))
                }
                30 => format!("ld.global.u64 p, [out]; {0}: .callprototype _(); call p, {0};\n", self.name("any")),
                _ => String::new(),
            };
        }
        self.variables.truncate(outer);
        text
    }
}
