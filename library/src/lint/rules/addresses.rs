//! Finds out which memory an access goes to, and checks its address: the state space, the alignment and the bounds.

use ptx_instr_runtime::__internal::{Event, quoted};

use crate::StateSpace;
use crate::diagnostic::Code;
use crate::lint::findings::Wording;
use crate::lint::gap::Stop;
use crate::lint::program::{Access, Expr, Work};
use crate::lint::run::clock::Stamp;
use crate::lint::run::value::{Certainty, Lanes, Object, Pointer, Value, WARP_SIZE, each_lane};
use crate::lint::run::{BLOCK_STRIDE, Execution};
use crate::view::{AccessKind, Memory};

/// One access of the current step, with what is known about it.
pub struct Request<'w> {
    pub work: &'w Work,
    pub access: &'w Access,
    pub address: Value,
    pub bytes: Value,
    /// The lanes that surely make the access, at a known address.
    pub lanes: Lanes,
    /// When the access is done. `None` for asynchronous work whose end cannot be followed.
    pub stamp: Option<Stamp>,
}

impl Request<'_> {
    pub fn writes(&self) -> bool {
        self.access.kind != AccessKind::Load
    }

    /// The bytes that a lane surely accesses, from its address on.
    pub fn extent(&self, lane: usize) -> u64 {
        /// A tile or a matrix has at least one row of this many bytes.
        const SMALLEST_TILE: u64 = 16;
        match self.bytes.certain_at(lane) {
            Some(bytes) => bytes.clamp(0, BLOCK_STRIDE) as u64,
            None if self.work.has(Event::AsyncProxy) => SMALLEST_TILE,
            None => 1,
        }
    }
}

impl Execution<'_, '_> {
    /// Makes the accesses of an instruction. Returns whether all of those to shared memory could be checked.
    pub fn access_memory(&mut self, work: &Work, started: Option<Stamp>) -> Result<bool, Stop> {
        let rows = work.event(Event::Rows).and_then(|rows| self.common(&rows.arguments[0]));
        let giving = rows.filter(|rows| (0..32).contains(rows)).map_or(Lanes::MAX, |rows| (1 << rows) - 1);
        let is_asynchronous = work.has(Event::Joins) || work.has(Event::Signals);
        let stamp = if is_asynchronous { started } else { Some(self.warp.now()) };
        let mut is_checked = true;
        for access in work.accesses.iter().filter(|access| access.memory != Memory::Space(StateSpace::Param)) {
            self.check_defined(&access.address, "computes an address from");
            let (address, bytes) = (self.evaluate(&access.address), self.evaluate(&access.bytes));
            let lanes = self.sure & giving & address.known;
            let mut request = Request { work, access, address, bytes, lanes, stamp };
            let space = match access.memory {
                Memory::Space(space) => Some(space),
                Memory::Tensor => {
                    self.access_tensor_memory(&request);
                    continue;
                }
                _ => request.address.pointer.map(|pointer| pointer.space.unwrap_or(StateSpace::Global)),
            };
            if space == Some(StateSpace::Shared) && self.kernel.features.uses_cluster {
                request.lanes &= request.address.lanes_where(|address| address < BLOCK_STRIDE);
            }
            if !self.has_right_space(&request) {
                continue;
            }
            self.check_alignment(&request);
            self.check_bounds(&mut request);
            match space {
                _ if access.is_mbarrier => {}
                Some(StateSpace::Shared) => is_checked &= self.access_shared_memory(&request)?,
                Some(StateSpace::Global) => self.access_global_memory(&request),
                None if request.writes() => self.block.shared.forget_values(),
                _ => {}
            }
        }
        Ok(is_checked)
    }

    /// Whether a test against a parameter may keep the threads of a real launch from some of these addresses.
    pub(super) fn is_limited(&self, request: &Request<'_>) -> bool {
        !request.address.is_uniform && (self.warp.has_split || self.has_split_guard)
    }

    fn has_right_space(&mut self, request: &Request<'_>) -> bool {
        let Some(Pointer { object, space: Some(actual), is_generic }) = request.address.pointer else { return true };
        let (kind, help) = match request.access.memory {
            // ptxas converts the address of a variable that an instruction names itself.
            _ if actual == StateSpace::Param || self.names_variable(request) => return true,
            Memory::Generic if is_generic || actual == StateSpace::Global => return true,
            Memory::Space(space) if space == actual && (!is_generic || actual == StateSpace::Global) => return true,
            Memory::Space(space) if space == actual => {
                (format!("`{space}`"), format!("convert it with `cvta.to{actual}`, or leave out `{space}`"))
            }
            Memory::Space(space) => (format!("`{space}`"), format!("write `{actual}` in place of `{space}`")),
            _ => ("generic".into(), format!("convert it with `cvta{actual}`, or add `{actual}` to the instruction")),
        };
        if self.sure == 0 || request.address.certainty == Certainty::Assumed {
            return false;
        }
        self.report(Code::AddressSpace, None, |kernel| {
            let what = match object {
                Object::Variable(index) => quoted(kernel.programs.variables[index].name),
                Object::Argument(..) => "a parameter's memory".into(),
            };
            let given = if is_generic { "generic".into() } else { format!("`{actual}`") };
            Wording {
                message: format!("the {given} address of {what} is used as a {kind} address"),
                label: format!("this needs a {kind} address"),
                other_label: String::new(),
                help,
            }
        });
        false
    }

    fn names_variable(&self, request: &Request<'_>) -> bool {
        request.access.memory == Memory::Generic
            && request.access.address.any(&mut |it| matches!(it, Expr::Variable(_)))
    }

    fn check_alignment(&mut self, request: &Request<'_>) {
        let (address, needed) = (&request.address, i128::from(request.access.alignment));
        let Some(pointer) = address.pointer.filter(|_| needed > 1 && address.certainty < Certainty::Assumed) else {
            return;
        };
        let Some(first) = each_lane(request.lanes).next() else { return };
        // The object may lie anywhere that its own alignment allows. Two lanes that disagree cannot both be aligned.
        let (variable, start, sure_alignment) = match pointer.object {
            Object::Variable(index) => {
                let align = self.kernel.programs.variables[index].align;
                (Some(index), self.kernel.address_of(index).into(), needed.min(align.into()))
            }
            Object::Argument(..) => (None, 0, 1),
        };
        let is_off = |number: i128| number.wrapping_sub(start) % sure_alignment != 0;
        let disagrees = |number: i128| number.wrapping_sub(address.at(first)) & (needed - 1) != 0;
        let Some(lane) = each_lane(request.lanes & address.lanes_where(|it| is_off(it) || disagrees(it))).next() else {
            return;
        };
        let (thread, neighbour) = (self.thread(lane), self.thread(first));
        let (offset, distance) = (address.at(lane).wrapping_sub(start), address.at(lane).abs_diff(address.at(first)));
        self.report(Code::Misaligned, None, |kernel| Wording {
            message: match variable.filter(|_| is_off(address.at(lane))) {
                Some(variable) => {
                    format!(
                        "thread {thread} accesses {}, which is not a multiple of {needed}",
                        kernel.place(variable, offset)
                    )
                }
                None => format!(
                    "the addresses of threads {neighbour} and {thread} are {distance} bytes apart, so one is not a \
                     multiple of {needed}"
                ),
            },
            label: format!("this needs an address that is a multiple of {needed}"),
            other_label: String::new(),
            help: "correct the offset, or use a narrower access".into(),
        });
    }

    /// Checks that an access lies within its variable. Lanes for which it does not are left out of further lints.
    fn check_bounds(&mut self, request: &mut Request<'_>) {
        let Some(Pointer { object: Object::Variable(index), .. }) = request.address.pointer else { return };
        let start = i128::from(self.kernel.address_of(index));
        let Some(size) = self.kernel.programs.variables[index].size.filter(|size| *size > 0) else { return };
        let offset = |lane| request.address.at(lane).wrapping_sub(start);
        let is_outside =
            |lane: &usize| !(0..=i128::from(size) - i128::from(request.extent(*lane))).contains(&offset(*lane));
        let outside: Lanes = each_lane(request.lanes).filter(is_outside).map(|lane| 1 << lane).sum();
        let Some(lane) = each_lane(outside).next() else { return };
        let (thread, offset, bytes) = (self.thread(lane), offset(lane), request.extent(lane));
        request.lanes &= !outside;
        // An array that ends whole warps before the bound of `.maxntid` shows that a real block is smaller.
        let threads = self.kernel.block.map_or(1, |block| block.threads() as usize);
        let may_not_exist =
            self.kernel.may_be_smaller && (WARP_SIZE..=threads.saturating_sub(WARP_SIZE)).contains(&thread);
        let may_not_exist = may_not_exist && !request.address.is_uniform;
        if request.address.certainty != Certainty::Exact || self.is_limited(request) || may_not_exist {
            return;
        }
        let verb = if request.writes() { "writes" } else { "reads" };
        self.report(Code::OutOfBounds, None, |kernel| {
            let (name, place) = (quoted(kernel.programs.variables[index].name), kernel.place(index, offset));
            Wording {
                message: format!("thread {thread} {verb} {bytes} bytes at {place}, and {name} has {size} bytes"),
                label: format!("this is outside {name}"),
                other_label: String::new(),
                help: "correct the offset, or make the variable larger".into(),
            }
        });
    }
}
