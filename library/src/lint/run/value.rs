//! What is known of a register in the 32 lanes of a warp.

use std::array;
use std::rc::Rc;

use ptx_instr_runtime::__internal::Operation;

use crate::StateSpace;
use crate::lint::program::{Type, arithmetic};

pub const WARP_SIZE: usize = 32;

/// A set of the lanes of a warp, one bit each.
pub type Lanes = u32;

pub fn each_lane(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[derive(Clone)]
pub struct Value {
    numbers: Numbers,
    /// The lanes whose number is known.
    pub known: Lanes,
    pub certainty: Certainty,
    /// Whether the value follows from nothing that differs between the threads of a block.
    pub is_uniform: bool,
    /// Whether the value comes from a volatile or atomic access, through which another thread may signal.
    pub is_polled: bool,
    pub pointer: Option<Pointer>,
}

#[derive(Clone)]
enum Numbers {
    Same(i128),
    Each(Rc<[i128; WARP_SIZE]>),
}

/// How far a known number depends on what a run has assumed about the kernel's parameters and input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is the same in every launch.
    Exact,
    /// It is exact on the path that the assumed values lead along, as a loop's counter is.
    OnPath,
    /// It is at an exact distance from the pointer that the kernel was given.
    Relative,
    /// It follows from an assumed value.
    Assumed,
}

/// What an address points into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pointer {
    pub object: Object,
    /// `None` for a parameter that has not yet been used as an address.
    pub space: Option<StateSpace>,
    pub is_generic: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    Variable(usize),
    /// The memory behind the 64 bits at this offset of a kernel's parameter.
    Argument(u32, u32),
}

impl Value {
    pub const UNKNOWN: Self = Self {
        numbers: Numbers::Same(0),
        known: 0,
        certainty: Certainty::Exact,
        is_uniform: false,
        is_polled: false,
        pointer: None,
    };

    pub fn constant(number: i128) -> Self {
        Self { numbers: Numbers::Same(number), known: Lanes::MAX, is_uniform: true, ..Self::UNKNOWN }
    }

    pub fn assumed(number: i128) -> Self {
        Self { certainty: Certainty::Assumed, ..Self::constant(number) }
    }

    pub fn per_lane(number: impl FnMut(usize) -> i128) -> Self {
        Self { numbers: Numbers::from_fn(number), known: Lanes::MAX, ..Self::UNKNOWN }
    }

    /// The number in a lane, which is arbitrary unless the lane is [known](Self::known).
    #[inline]
    pub fn at(&self, lane: usize) -> i128 {
        match &self.numbers {
            Numbers::Same(number) => *number,
            Numbers::Each(numbers) => numbers[lane],
        }
    }

    /// The number in a lane, if it is known.
    #[inline]
    pub fn known_at(&self, lane: usize) -> Option<i128> {
        (self.known >> lane & 1 != 0).then(|| self.at(lane))
    }

    /// The number in a lane, if it is known and not assumed.
    #[inline]
    pub fn certain_at(&self, lane: usize) -> Option<i128> {
        self.known_at(lane).filter(|_| !self.is_assumed())
    }

    /// The number that all of these lanes are known to have.
    pub fn common(&self, lanes: Lanes) -> Option<i128> {
        let first = self.at(each_lane(lanes).next()?);
        (lanes & !self.known == 0 && lanes & !self.lanes_where(|number| number == first) == 0).then_some(first)
    }

    /// The known lanes whose number passes the test.
    #[inline]
    pub fn lanes_where(&self, test: impl Fn(i128) -> bool) -> Lanes {
        match &self.numbers {
            Numbers::Same(number) => {
                if test(*number) {
                    self.known
                } else {
                    0
                }
            }
            Numbers::Each(all) => {
                self.known & all.iter().rev().fold(0, |lanes, it| lanes << 1 | Lanes::from(test(*it)))
            }
        }
    }

    pub fn is_assumed(&self) -> bool {
        self.certainty >= Certainty::Relative
    }

    #[must_use]
    pub fn wrap(mut self, ty: Type) -> Self {
        match &mut self.numbers {
            Numbers::Same(number) => *number = ty.wrap(*number),
            Numbers::Each(numbers) => {
                // Most numbers are small, and the same in every type that is wide enough.
                let all_bits = numbers.iter().fold(0, |bits, number| bits | number);
                if all_bits < 0 || ty.wrap(all_bits) != all_bits {
                    self.numbers = Numbers::from_fn(|lane| ty.wrap(numbers[lane]));
                }
            }
        }
        if ty.bits < u64::BITS && matches!(self.pointer, Some(Pointer { object: Object::Argument(..), .. })) {
            self.forget_pointer();
        }
        self
    }

    fn forget_pointer(&mut self) {
        self.pointer = None;
        self.forget_distance();
    }

    /// Takes note that the number is no longer at an exact distance from a kernel's parameter.
    fn forget_distance(&mut self) {
        if self.certainty == Certainty::Relative {
            self.certainty = Certainty::Assumed;
        }
    }

    /// A value without numbers, which depends on all that these two depend on.
    pub fn depending_on(left: &Self, right: &Self) -> Self {
        let certainty = |value: &Self| if value.known == 0 { Certainty::Exact } else { value.certainty };
        Self {
            certainty: certainty(left).max(certainty(right)),
            is_uniform: left.is_uniform && right.is_uniform,
            is_polled: left.is_polled || right.is_polled,
            ..Self::UNKNOWN
        }
    }

    /// Applies an operation on plain numbers in each lane.
    pub fn combine(operation: Operation, left: &Self, right: &Self) -> Self {
        let mut result = Self::depending_on(left, right);
        let either = |number| left.lanes_where(|it| it == number) | right.lanes_where(|it| it == number);
        let both = left.known & right.known;
        result.known = match operation {
            Operation::And if both != Lanes::MAX => both | either(0),
            Operation::Or if both != Lanes::MAX => both | either(-1),
            Operation::Divide | Operation::Remainder => both & right.lanes_where(|divisor| divisor != 0),
            _ => both,
        };
        let Some(compute) = arithmetic(operation).filter(|_| result.known != 0) else {
            // A pointer plus an unknown index still points into the same object.
            return Self { known: 0, pointer: pointer_after(operation, left, right, None), ..result };
        };
        result.numbers = match (&left.numbers, &right.numbers) {
            (Numbers::Same(left), Numbers::Same(right)) => Numbers::Same(compute(*left, *right)),
            _ => Numbers::from_fn(|lane| compute(left.at(lane), right.at(lane))),
        };
        result.pointer = pointer_after(operation, left, right, Some(&result));
        if result.pointer.is_none() || !matches!(operation, Operation::Add | Operation::Subtract) {
            result.forget_distance();
        }
        result
    }

    /// The value that is `yes` in the lanes of `surely`, `no` in those of `never`, and one of the two in the others.
    /// Only the `relevant` lanes matter.
    pub fn choose(surely: Lanes, never: Lanes, relevant: Lanes, yes: &Self, no: &Self) -> Self {
        let (from_yes, from_no) = (relevant & !never, relevant & !surely);
        if from_no == 0 || from_yes == 0 {
            let chosen = if from_no == 0 { yes } else { no };
            return Self { known: chosen.known & relevant, ..chosen.clone() };
        }
        let mut result = Self::depending_on(yes, no);
        let either = from_yes & from_no & yes.known & no.known;
        let agreeing = each_lane(either).filter(|lane| yes.at(*lane) == no.at(*lane)).map(|lane| 1 << lane);
        result.known = (relevant & (surely & yes.known | never & no.known)) | agreeing.sum::<Lanes>();
        if result.known != 0 {
            result.numbers = Numbers::from_fn(|lane| if surely >> lane & 1 != 0 { yes.at(lane) } else { no.at(lane) });
        }
        result.is_uniform = false;
        if yes.pointer == no.pointer {
            result.pointer = yes.pointer;
        } else {
            result.forget_pointer();
        }
        result
    }

    /// The value that each lane reads from the lane that `sources` names, which must be one of `present`.
    pub fn exchange(&self, sources: &Self, present: Lanes) -> Self {
        let source = |lane| sources.at(lane) as usize % WARP_SIZE;
        let is_known = |lane: &usize| (self.known & present) >> source(*lane) & 1 != 0;
        let known = each_lane(sources.known).filter(is_known).map(|it| 1 << it).sum();
        let numbers = if known == 0 { Numbers::Same(0) } else { Numbers::from_fn(|lane| self.at(source(lane))) };
        Self { numbers, known, pointer: self.pointer, is_uniform: self.is_uniform, ..Self::depending_on(self, sources) }
    }
}

impl Numbers {
    #[inline]
    fn from_fn(number: impl FnMut(usize) -> i128) -> Self {
        let numbers: [i128; WARP_SIZE] = array::from_fn(number);
        if numbers.iter().all(|number| *number == numbers[0]) {
            Self::Same(numbers[0])
        } else {
            Self::Each(numbers.into())
        }
    }
}

/// What the result of an operation points into.
fn pointer_after(operation: Operation, left: &Value, right: &Value, result: Option<&Value>) -> Option<Pointer> {
    /// A bit operation that moves an address by less than this aligns or swizzles it. Others take it apart.
    const LARGEST_SWIZZLE: u128 = 1024;
    let (pointer, address) = match (left.pointer, right.pointer) {
        (Some(pointer), None) => (pointer, left),
        (None, Some(pointer)) if operation != Operation::Subtract => (pointer, right),
        _ => return None,
    };
    match operation {
        Operation::Add | Operation::Subtract => Some(pointer),
        Operation::And | Operation::Or | Operation::Xor if matches!(pointer.object, Object::Variable(_)) => {
            let (result, lane) = (result?, each_lane(result?.known).next()?);
            (result.at(lane).abs_diff(address.at(lane)) < LARGEST_SWIZZLE).then_some(pointer)
        }
        _ => None,
    }
}
