//! Generates a kernel with a loop: `cargo run --example generate_kernel > power.ptx`.

use std::error::Error;

use ptx_instr::isa::{add, bra, ld, mul, setp, st};
use ptx_instr::{Module, ModuleBuilder, ScalarType};

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", power_kernel()?);
    Ok(())
}

/// A kernel in which each thread computes `data[tid] *= 1.5`, `count` times over.
pub fn power_kernel() -> Result<Module, Box<dyn Error>> {
    let mut module = ModuleBuilder::new(ptx_instr::parse(".version 8.0\n.target sm_80\n.address_size 64\n")?);
    module.function(".visible .entry power(.param .u64 data, .param .u32 count)", |body| {
        let ([left, tid], [base, at]) = (body.registers(ScalarType::S32), body.registers(ScalarType::U64));
        let (x, is_done) = (body.register(ScalarType::F32), body.register(ScalarType::Pred));
        let (top, end) = (body.label(), body.label());
        body.push(format!("ld.param.u64 {base}, [data]; cvta.to.global.u64 {base}, {base};"));
        body.push(format!("ld.param.u32 {left}, [count]; mov.u32 {tid}, %tid.x;"));
        body.push(mul::MulInt::new(mul::Mode::Wide, mul::IntType::U32, &at, &tid, 4));
        body.push(add::AddInt::new(add::IntType::U64, &at, &base, &at));
        body.push(ld::LdWeak::new(ld::Type::F32, &x, &at).with_ss(ld::Ss::Global));
        body.place(&top);
        body.push(setp::SetpPlain::new(setp::CmpOp::Le, setp::Type::S32, &is_done, &left, 0));
        body.push_if(&is_done, bra::BraPlain::new(&end));
        body.push(mul::MulF32::new(&x, &x, 1.5));
        body.push(add::AddInt::new(add::IntType::S32, &left, &left, -1));
        body.push(bra::BraPlain::new(&top).with_uni(true));
        body.place(&end);
        body.push(st::StWeak::new(st::Type::F32, &at, &x).with_ss(st::Ss::Global));
        body.push("ret;");
    })?;
    Ok(module.finish()?)
}
