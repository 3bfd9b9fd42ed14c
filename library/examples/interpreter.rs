//! Runs the sample kernels on the CPU, and checks their results: `cargo run --example interpreter`.
//!
//! It knows the instructions that those kernels have. Threads take turns, each until it has to wait for others.

use std::error::Error;

use ptx_instr::resolve::Binding;
use ptx_instr::{Address, Comparison, Inst, Operand, ResolvedFunction, ResolvedModule, ScalarType, StateSpace, isa};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Step<'m> = ptx_instr::ResolvedInstruction<'m>;

/// One call of a function.
struct Frame<'m> {
    function: &'m ResolvedFunction<'m>,
    next: usize,
    registers: Vec<u64>,
    parameters: Vec<u8>,
}

impl<'m> Frame<'m> {
    fn new(function: &'m ResolvedFunction<'m>, arguments: &[u8]) -> Self {
        let mut parameters = arguments.to_vec();
        parameters.resize(function.frame_bytes(StateSpace::Param) as usize, 0);
        Self { function, next: 0, registers: vec![0; function.registers.len()], parameters }
    }
}

struct Thread<'m> {
    module: &'m ResolvedModule<'m>,
    /// The values of special registers, by their names.
    special: [(&'static str, u64); 5],
    stack: Vec<Frame<'m>>,
    /// The barrier or shuffle at which the thread waits.
    waits_at: Option<&'m Step<'m>>,
}

/// Extends the low bits of a register to 64, by the sign of `ty`.
fn extend(bits: u64, ty: ScalarType) -> u64 {
    let unused = 64 - ty.bits();
    if ty.is_signed() { ((bits << unused) as i64 >> unused) as u64 } else { bits << unused >> unused }
}

impl<'m> Thread<'m> {
    fn frame(&mut self) -> &mut Frame<'m> {
        self.stack.last_mut().expect("the thread is running")
    }

    /// The value of a register, or the address of a variable.
    fn value(&mut self, binding: Option<Binding>) -> Outcome<u64> {
        match binding {
            Some(Binding::Register(index)) => Ok(self.frame().registers[index]),
            Some(Binding::Variable(index)) => Ok(self.module.variables[index].offset.ok_or("an external variable")?),
            other => Err(format!("{other:?} has no value").into()),
        }
    }

    fn get(&mut self, step: &Step<'_>, operand: &Operand, ty: ScalarType) -> Outcome<u64> {
        let bits = match operand {
            Operand::Name(name) => Some(self.value(step.binding(name))?),
            Operand::Special(it) => self.special.iter().find(|(name, _)| *name == it.to_string()).map(|it| it.1),
            _ => operand.bits_as(ty),
        };
        Ok(extend(bits.ok_or_else(|| format!("cannot read `{operand}`"))?, ty))
    }

    fn float(&mut self, step: &Step<'_>, operand: &Operand) -> Outcome<f32> {
        Ok(f32::from_bits(self.get(step, operand, ScalarType::F32)? as u32))
    }

    fn set(&mut self, step: &Step<'_>, operand: &Operand, bits: u64) -> Outcome {
        let index = operand.name().and_then(|name| step.register(name)).ok_or("a result must be a register")?;
        self.frame().registers[index] = bits;
        Ok(())
    }

    /// The bytes that a load, store or atomic accesses.
    fn bytes<'a>(&'a mut self, step: &Step<'_>, at: &Address, memory: &'a mut Memory<'_>) -> Outcome<&'a mut [u8]> {
        let at = step.address(at).filter(|at| at.index.is_none()).ok_or("an indexed address")?;
        let start = self.value(at.base)?.wrapping_add_signed(at.offset) as usize;
        let access = step.memory_accesses().next().ok_or("no access")?;
        let space = match access.space() {
            Some(StateSpace::Param) => &mut self.frame().parameters[..],
            Some(StateSpace::Shared) => &mut memory.shared[..],
            _ => memory.global,
        };
        let bytes = space.get_mut(start..).and_then(|rest| rest.get_mut(..access.bytes? as usize));
        Ok(bytes.ok_or_else(|| format!("`{}` is out of bounds", **step))?)
    }

    /// Copies the arguments or results of a call from one frame to another.
    fn pass(&self, source: &Frame<'_>, from: &[Binding], target: &mut Frame<'_>, to: &[Binding]) -> Outcome {
        for pair in from.iter().zip(to) {
            let (&Binding::Variable(from), &Binding::Variable(to)) = pair else { Err("a value is not a `.param`")? };
            let range = |index: usize| {
                let variable = &self.module.variables[index];
                variable.offset.zip(variable.size).map_or(0..0, |(at, size)| at as usize..(at + size) as usize)
            };
            target.parameters[range(to)].copy_from_slice(&source.parameters[range(from)]);
        }
        Ok(())
    }

    fn call(&mut self, step: &Step<'_>, arguments: &[Operand]) -> Outcome {
        let mut callee = Frame::new(&self.module.functions[step.callee().ok_or("an indirect call")?], &[]);
        let parameters = &callee.function.parameters;
        self.pass(&self.stack[self.stack.len() - 1], &bindings(step, arguments), &mut callee, parameters)?;
        self.stack.push(callee);
        Ok(())
    }

    fn leave(&mut self) -> Outcome {
        let (Some(callee), Some(mut caller)) = (self.stack.pop(), self.stack.pop()) else { return Ok(()) };
        let step = &caller.function.code[caller.next - 1];
        let Inst::Call(call) = &step.op else { unreachable!("the caller stands after its call") };
        self.pass(&callee, &callee.function.results, &mut caller, &bindings(step, call.ret_param()))?;
        self.stack.push(caller);
        Ok(())
    }

    /// Runs until the thread ends, or has to wait for others.
    fn run(&mut self, memory: &mut Memory<'_>) -> Outcome {
        while let (Some(frame), None) = (self.stack.last_mut(), self.waits_at) {
            let Some(step) = frame.function.code.get(frame.next) else {
                self.leave()?;
                continue;
            };
            frame.next += 1;
            match &step.guard {
                Some(guard) if (self.value(step.binding(&guard.predicate))? != 0) == guard.negated => {}
                _ => self.execute(step, memory)?,
            }
        }
        Ok(())
    }

    fn execute(&mut self, step: &'m Step<'m>, memory: &mut Memory<'_>) -> Outcome {
        if step.modifiers().any(|word| matches!(word, ".sat" | ".ftz" | ".cc" | ".rz" | ".rm" | ".rp")) {
            return unsupported(step);
        }
        let ty = step.types().next().unwrap_or(ScalarType::B32);
        // `int!(x)` and `float!(x)` read an operand.
        macro_rules! int(($operand:expr) => (self.get(step, $operand, ty)?));
        macro_rules! float(($operand:expr) => (self.float(step, $operand)?));
        let single = |value: f32| u64::from(value.to_bits());
        let (result, bits) = match &step.op {
            Inst::Mov(it) => (it.d(), int!(it.a())),
            Inst::Cvta(it) => (it.p(), int!(it.a())),
            Inst::Add(isa::add::Add::Int(it)) => (&it.d, int!(&it.a).wrapping_add(int!(&it.b))),
            Inst::Add(isa::add::Add::F32(it)) => (&it.d, single(float!(&it.a) + float!(&it.b))),
            Inst::Mul(isa::mul::Mul::Int(it)) if it.mode != isa::mul::Mode::Hi => {
                (&it.d, int!(&it.a).wrapping_mul(int!(&it.b)))
            }
            Inst::Mul(isa::mul::Mul::F32(it)) => (&it.d, single(float!(&it.a) * float!(&it.b))),
            Inst::Mad(isa::mad::Mad::Int(it)) if it.mode == isa::mad::Mode::Lo => {
                (&it.d, int!(&it.a).wrapping_mul(int!(&it.b)).wrapping_add(int!(&it.c)))
            }
            Inst::Fma(isa::fma::Fma::F32(it)) => (&it.d, single(float!(&it.a).mul_add(float!(&it.b), float!(&it.c)))),
            Inst::Neg(isa::neg::Neg::F32(it)) => (&it.d, single(-float!(&it.a))),
            Inst::And(it) => (it.d(), int!(it.a()) & int!(it.b())),
            Inst::Shl(it) => (it.d(), int!(it.a()) << int!(it.b()).min(63)),
            Inst::Shr(it) if !ty.is_signed() => (it.d(), int!(it.a()) >> int!(it.b()).min(63)),
            Inst::Selp(it) => (it.d(), if int!(it.c()) != 0 { int!(it.a()) } else { int!(it.b()) }),
            Inst::Setp(isa::setp::Setp::Plain(it)) if !ty.is_float() => {
                let (a, b) = (int!(&it.a), int!(&it.b));
                let order = if ty.is_signed() { (a as i64).cmp(&(b as i64)) } else { a.cmp(&b) };
                let holds = match Comparison::from(it.cmp_op) {
                    Comparison::Eq => order.is_eq(),
                    Comparison::Ne => order.is_ne(),
                    Comparison::Lt | Comparison::Lo => order.is_lt(),
                    Comparison::Le | Comparison::Ls => order.is_le(),
                    Comparison::Gt | Comparison::Hi => order.is_gt(),
                    _ => order.is_ge(),
                };
                (&it.p, holds.into())
            }
            Inst::Ld(it) if it.vec().is_none() => (it.d(), extend(load(self.bytes(step, it.a(), memory)?), ty)),
            Inst::St(it) if it.vec().is_none() => {
                let bits = int!(it.b());
                store(self.bytes(step, it.a(), memory)?, bits);
                return Ok(());
            }
            Inst::Atom(isa::atom::Atom::Scalar(it)) if it.op == isa::atom::Op::Add && ty == ScalarType::F32 => {
                let (addend, bytes) = (float!(&it.b), self.bytes(step, &it.a, memory)?);
                let old = load(bytes);
                store(bytes, single(f32::from_bits(old as u32) + addend));
                (&it.d, old)
            }
            Inst::Call(it) => return self.call(step, it.param_list()),
            Inst::Ret(_) => return self.leave(),
            Inst::Bra(_) => return step.target().map(|target| self.frame().next = target).ok_or("no label".into()),
            Inst::Bar(isa::bar::Bar::Sync(_)) | Inst::ShflSync(_) => {
                self.waits_at = Some(step);
                return Ok(());
            }
            _ => return unsupported(step),
        };
        self.set(step, result, bits)
    }
}

fn unsupported<T>(step: &Step<'_>) -> Outcome<T> {
    Err(format!("`{}` is not implemented", **step).into())
}

fn bindings(step: &Step<'_>, list: &[Operand]) -> Vec<Binding> {
    list.iter().filter_map(|operand| step.binding(operand.name()?)).collect()
}

fn load(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte))
}

fn store(bytes: &mut [u8], bits: u64) {
    bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
}

struct Memory<'a> {
    global: &'a mut [u8],
    shared: Vec<u8>,
}

/// Completes the `shfl.sync.down` at which a whole warp waits, if it does.
fn shuffle(warp: &mut [Thread<'_>]) -> Outcome<bool> {
    let Some((step, Inst::ShflSync(it))) = warp[0].waits_at.map(|step| (step, &step.op)) else { return Ok(false) };
    if it.mode() != isa::shfl_sync::Mode::Down {
        return unsupported(step);
    }
    let values: Vec<_> = warp.iter_mut().map(|lane| lane.get(step, it.a(), ScalarType::B32)).collect::<Outcome<_>>()?;
    for (index, lane) in warp.iter_mut().enumerate() {
        let source = values.get(index + lane.get(step, it.b(), ScalarType::B32)? as usize);
        lane.set(step, it.d(), *source.unwrap_or(&values[index]))?;
        it.p().map_or(Ok(()), |p| lane.set(step, p, source.is_some().into()))?;
        lane.waits_at = None;
    }
    Ok(true)
}

/// Runs a kernel on a grid of blocks, each given as `[x, y]`. A pointer is an offset into `data`.
pub fn launch(text: &str, kernel: &str, [grid, block]: [[u64; 2]; 2], arguments: &[u64], data: &mut [f32]) -> Outcome {
    let module = ptx_instr::parse(text)?;
    let module = &module.resolve()?;
    let kernel = module.function(kernel).ok_or("no such kernel")?;
    let mut buffer = vec![0; kernel.frame_bytes(StateSpace::Param) as usize];
    for (layout, argument) in kernel.function.parameter_layouts("sm_90".parse()?).iter().zip(arguments) {
        store(&mut buffer[layout.offset as usize..][..layout.size as usize], *argument);
    }
    let mut global: Vec<_> = data.iter().flat_map(|value| value.to_le_bytes()).collect();
    let points = |[width, height]: [u64; 2]| (0..width * height).map(move |index| (index % width, index / width));
    for (block_x, block_y) in points(grid) {
        let shared = vec![0; module.segment_bytes(StateSpace::Shared) as usize];
        let mut memory = Memory { global: &mut global, shared };
        let mut threads = Vec::from_iter(points(block).map(|(x, y)| Thread {
            module,
            special: [
                ("%tid.x", x),
                ("%tid.y", y),
                ("%ntid.x", block[0]),
                ("%ctaid.x", block_x),
                ("%ctaid.y", block_y),
            ],
            stack: vec![Frame::new(kernel, &buffer)],
            waits_at: None,
        }));
        while threads.iter().any(|thread| !thread.stack.is_empty()) {
            threads.iter_mut().try_for_each(|thread| thread.run(&mut memory))?;
            let shuffled: Vec<_> = threads.chunks_mut(32).map(shuffle).collect::<Outcome<_>>()?;
            if !shuffled.contains(&true) {
                // Every thread that still runs is at the barrier.
                threads.iter_mut().for_each(|thread| thread.waits_at = None);
            }
        }
    }
    data.iter_mut().zip(global.chunks(4)).for_each(|(value, bytes)| *value = f32::from_bits(load(bytes) as u32));
    Ok(())
}

/// Panics if a kernel gives a wrong result.
pub fn main() -> Outcome {
    let (kernels, matmul) = (include_str!("../../samples/kernels.ptx"), include_str!("../../samples/matmul.ptx"));
    let input: Vec<_> = (0..3 * 1024).map(|index| (index % 13) as f32).collect();

    let mut data = input.clone();
    launch(kernels, "_Z5saxpyifPKfPf", [[2, 1], [64, 1]], &[100, 2.5_f32.to_bits().into(), 0, 400], &mut data)?;
    assert!((0..100).all(|i| data[100 + i] == 2.5 * input[i] + input[100 + i]) && data[200..] == input[200..]);

    let mut data = input.clone();
    launch(kernels, "_Z9block_sumPKfcPf", [[2, 1], [256, 1]], &[0, 1, 4 * 512], &mut data)?;
    assert_eq!(data[512], input[512] - input[..512].iter().sum::<f32>());

    let mut data = input.clone();
    launch(matmul, "_Z6matmulPKfS0_Pfi", [[2, 2], [16, 16]], &[0, 4096, 8192, 32], &mut data)?;
    let product = |at: usize| (0..32).map(|k| input[at / 32 * 32 + k] * input[1024 + k * 32 + at % 32]).sum::<f32>();
    assert!((0..1024).all(|at| data[2048 + at] == product(at)));
    println!("saxpy, block_sum and matmul give the right results");
    Ok(())
}
