//! The lints on registers: a use before any value is written, and a use while a matrix product holds the register.

use ptx_instr_runtime::__internal::{Event, quoted};

use crate::StateSpace;
use crate::diagnostic::Code;
use crate::lint::findings::Wording;
use crate::lint::program::{Expr, Output, Site, Work, WorkKind};
use crate::lint::run::Execution;
use crate::view::{AccessKind, Memory};

impl Execution<'_, '_> {
    pub fn check_inputs(&mut self, work: &Work) {
        if self.sure == 0 || work.kind == WorkKind::Copy {
            return;
        }
        if work.has(Event::HoldsRegisters) {
            return self.check_register_fence(work);
        }
        let stores_globally = work
            .accesses
            .iter()
            .any(|access| access.kind != AccessKind::Load && access.memory == Memory::Space(StateSpace::Global));
        for &input in &work.inputs {
            self.check_awaited(input);
            if stores_globally {
                self.check_set(input, "stores");
            }
        }
    }

    /// Checks the registers of an address or a guard.
    pub fn check_defined(&mut self, expr: &Expr, verb: &str) {
        expr.any(&mut |part| {
            if let Expr::Register(register, _) = part {
                self.check_set(*register, verb);
            }
            false
        });
    }

    /// Compilers move undefined values around freely, so one is reported only where it has an effect.
    fn check_set(&mut self, register: usize, verb: &str) {
        let frame = &self.warp.frame;
        let unset = frame.registers[register].unset;
        if unset.lanes & self.sure == 0 {
            return;
        }
        // An assumed value may have led the warp around the write.
        if self.warp.has_assumed && unset.skipped.is_none() {
            return;
        }
        let (name, thread) =
            (frame.program.registers[unset.register as usize].name, self.first_thread(unset.lanes & self.sure));
        let skipped = unset.skipped.map(|step| Site::new(frame.function, step as usize));
        let is_direct = unset.register as usize == register;
        self.report(Code::UninitializedRegister, skipped, |_| Wording {
            message: format!(
                "thread {thread} {verb} {}{}, which it has not written",
                if is_direct { "" } else { "a value from " },
                quoted(name)
            ),
            label: "the value is undefined here".into(),
            other_label: format!("thread {thread} skips the only write"),
            help: format!("give {} a value on every path, with a `mov` at the start", quoted(name)),
        });
    }

    fn check_awaited(&mut self, register: usize) {
        let frame = &self.warp.frame;
        let Some((stamp, product)) = frame.registers[register].in_flight else { return };
        if self.warp.history.seen.covers(stamp) {
            return;
        }
        let (name, thread) = (frame.program.registers[register].name, self.first_thread(self.sure));
        let help = self.missing_wait(stamp).unwrap_or_default();
        self.report(Code::MissingWait, Some(product), |kernel| Wording {
            message: format!(
                "{} writes {}, and thread {thread} reads it, with no wait between",
                kernel.programs.opcode(product),
                quoted(name)
            ),
            label: format!("thread {thread} reads here"),
            other_label: "the result is pending from here on".into(),
            help,
        });
    }

    /// A product needs a fence before the first one, and after a wait if other instructions wrote its registers.
    fn check_register_fence(&mut self, work: &Work) {
        let registers = &self.warp.frame.registers;
        let is_ordinary =
            |output: &Output| work.inputs.contains(&output.register) && registers[output.register].in_flight.is_none();
        match self.warp.is_fenced {
            Some(true) => return,
            Some(false) if !work.outputs.first().is_some_and(is_ordinary) => return,
            _ => {}
        }
        let (thread, site) = (self.first_thread(self.sure), self.site);
        self.report(Code::WgmmaFence, None, |kernel| Wording {
            message: format!(
                "thread {thread} reaches {} with no fence for its registers",
                kernel.programs.opcode(site)
            ),
            label: "this may see older values of its registers".into(),
            other_label: String::new(),
            help: "put `wgmma.fence.sync.aligned;` after the last write to them, and before this".into(),
        });
    }
}
