//! The special registers of PTX, which are predefined and read-only: `%tid.x`, `%clock`.

use ptx_instr_notation::vocabulary::DeclaredRegister;

use super::{Architecture, FeatureSet, ScalarType, Version};
use crate::text::{is_in_range, keywords, short_decimal};

keywords! {
    /// An element of a vector register, by axis or by colour.
    pub enum Component {
        X = ".x",
        Y = ".y",
        Z = ".z",
        W = ".w",
        R = ".r",
        G = ".g",
        B = ".b",
        A = ".a",
    }
}

impl Component {
    /// Its place in the vector: 0 for `.x` and `.r`.
    pub const fn index(self) -> usize {
        self as usize % 4
    }
}

/// Each row: variant, spelling, type, and the lowest `.version` and `sm_` number.
macro_rules! special_registers {
    (
        vectors { $($vector:ident = $vector_name:literal, $vector_ty:ident, $vector_since:tt, $vector_sm:literal;)+ }
        scalars { $($scalar:ident = $scalar_name:literal, $scalar_ty:ident, $scalar_since:tt, $scalar_sm:literal;)+ }
        numbered {
            $($family:ident = $prefix:literal 0..$count:literal $suffix:literal, $ty:ident, $since:tt, $sm:literal;)+
        }
    ) => {
        /// A special register, with its axis or index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum SpecialRegister {
            $(#[doc = concat!("`", $vector_name, ".x`, or the whole vector")] $vector(Option<Component>),)+
            $(#[doc = concat!("`", $scalar_name, "`")] $scalar,)+
            $(#[doc = concat!("`", $prefix, "N", $suffix, "`, with N below ", $count)] $family(u8),)+
            /// A register that a block or a spec declares with `special(..)`, and its axis if it is a vector.
            Declared(&'static DeclaredRegister, Option<Component>),
        }

        impl SpecialRegister {
            fn look_up(name: &str) -> Option<Self> {
                match name {
                    $($vector_name => Some(Self::$vector(None)),)+
                    $($scalar_name => Some(Self::$scalar),)+
                    _ => None$(.or_else(|| index(name, $prefix, $suffix, $count).map(Self::$family)))+,
                }
            }

            /// The type of the register, or of each element of a vector.
            pub const fn ty(self) -> ScalarType {
                match self {
                    $(Self::$vector(_) => ScalarType::$vector_ty,)+
                    $(Self::$scalar => ScalarType::$scalar_ty,)+
                    $(Self::$family(_) => ScalarType::$ty,)+
                    Self::Declared(register, _) => register.ty,
                }
            }

            /// The lowest `.version` that has it, and the architectures of which a target must meet one.
            pub(crate) fn since(self) -> (Option<Version>, &'static [Architecture]) {
                let ((major, minor), targets): (_, &[_]) = match self {
                    Self::Pm(4..) => ((3, 0), const { &[baseline(20)] }),
                    $(Self::$vector(_) => ($vector_since, const { &[baseline($vector_sm)] }),)+
                    $(Self::$scalar => ($scalar_since, const { &[baseline($scalar_sm)] }),)+
                    $(Self::$family(_) => ($since, const { &[baseline($sm)] }),)+
                    Self::Declared(register, _) => return (register.version, register.targets),
                };
                (Some(Version::new(major, minor)), targets)
            }

            /// The place for the axis, if this is a vector.
            pub(crate) fn axis_mut(&mut self) -> Option<&mut Option<Component>> {
                match self {
                    $(Self::$vector(axis))|+ => Some(axis),
                    Self::Declared(register, axis) if register.is_vector => Some(axis),
                    _ => None,
                }
            }

            /// Appends the name without the axis.
            pub(crate) fn write_name(self, out: &mut String) {
                match self {
                    $(Self::$vector(_) => out.push_str($vector_name),)+
                    $(Self::$scalar => out.push_str($scalar_name),)+
                    $(Self::$family(index) => out.extend([$prefix, itoa::Buffer::new().format(index), $suffix]),)+
                    Self::Declared(register, _) => out.push_str(register.name),
                }
            }

            /// Every built-in register, without an axis.
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                [$(Self::$vector(None),)+ $(Self::$scalar,)+].into_iter()$(.chain((0..$count).map(Self::$family)))+
            }

            pub(crate) const NAMES: &[&str] = &[$($vector_name,)+ $($scalar_name,)+];
        }
    };
}

special_registers! {
    vectors {
        Tid = "%tid", U32, (1, 0), 10;
        Ntid = "%ntid", U32, (1, 0), 10;
        Ctaid = "%ctaid", U32, (1, 0), 10;
        Nctaid = "%nctaid", U32, (1, 0), 10;
        Clusterid = "%clusterid", U32, (7, 8), 90;
        Nclusterid = "%nclusterid", U32, (7, 8), 90;
        ClusterCtaid = "%cluster_ctaid", U32, (7, 8), 90;
        ClusterNctaid = "%cluster_nctaid", U32, (7, 8), 90;
    }
    scalars {
        Laneid = "%laneid", U32, (1, 3), 10;
        Warpid = "%warpid", U32, (1, 3), 10;
        Smid = "%smid", U32, (1, 3), 10;
        Nwarpid = "%nwarpid", U32, (2, 0), 20;
        Nsmid = "%nsmid", U32, (2, 0), 20;
        Gridid = "%gridid", U64, (1, 0), 10;
        IsExplicitCluster = "%is_explicit_cluster", Pred, (7, 8), 90;
        ClusterCtarank = "%cluster_ctarank", U32, (7, 8), 90;
        ClusterNctarank = "%cluster_nctarank", U32, (7, 8), 90;
        LanemaskEq = "%lanemask_eq", U32, (2, 0), 20;
        LanemaskLe = "%lanemask_le", U32, (2, 0), 20;
        LanemaskLt = "%lanemask_lt", U32, (2, 0), 20;
        LanemaskGe = "%lanemask_ge", U32, (2, 0), 20;
        LanemaskGt = "%lanemask_gt", U32, (2, 0), 20;
        Clock = "%clock", U32, (1, 0), 10;
        ClockHi = "%clock_hi", U32, (5, 0), 20;
        Clock64 = "%clock64", U64, (2, 0), 20;
        Globaltimer = "%globaltimer", U64, (3, 1), 30;
        GlobaltimerLo = "%globaltimer_lo", U32, (3, 1), 30;
        GlobaltimerHi = "%globaltimer_hi", U32, (3, 1), 30;
        ReservedSmemOffsetBegin = "%reserved_smem_offset_begin", B32, (7, 6), 80;
        ReservedSmemOffsetEnd = "%reserved_smem_offset_end", B32, (7, 6), 80;
        ReservedSmemOffsetCap = "%reserved_smem_offset_cap", B32, (7, 6), 80;
        TotalSmemSize = "%total_smem_size", U32, (4, 1), 20;
        DynamicSmemSize = "%dynamic_smem_size", U32, (4, 1), 20;
        AggrSmemSize = "%aggr_smem_size", U32, (8, 1), 90;
        CurrentGraphExec = "%current_graph_exec", U64, (8, 0), 50;
        Perctamemoryoffset = "%perctamemoryoffset", U64, (9, 4), 80;
        Perctamemorysize = "%perctamemorysize", U32, (9, 4), 80;
        LocalityDomainId = "%locality_domain_id", U32, (9, 5), 100;
        LocalityDomainSupplementalSm = "%locality_domain_supplemental_sm", U32, (9, 5), 100;
    }
    numbered {
        Pm = "%pm" 0..8 "", U32, (1, 3), 10;
        Pm64 = "%pm" 0..8 "_64", U64, (4, 0), 50;
        Envreg = "%envreg" 0..32 "", B32, (1, 0), 10;
        ReservedSmemOffset = "%reserved_smem_offset_" 0..2 "", B32, (7, 6), 80;
    }
}

const fn baseline(number: u16) -> Architecture {
    Architecture::new(number, FeatureSet::Baseline)
}

fn index(name: &str, prefix: &str, suffix: &str, count: u8) -> Option<u8> {
    let number = short_decimal(name.strip_prefix(prefix)?.strip_suffix(suffix)?)?;
    u8::try_from(number).ok().filter(|index| *index < count)
}

impl SpecialRegister {
    /// The built-in register of this name, without an axis.
    #[inline]
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        if Self::may_be_named(name) { Self::look_up(name) } else { None }
    }

    /// A fast filter before the look-up. It rejects the names that compilers use (`%r1`, `%rd12`) by their digit.
    #[inline(always)]
    pub(crate) fn may_be_named(name: &str) -> bool {
        matches!(name.as_bytes(), [b'%', b'p', b'm', ..] | [b'%', _, b'a'..=b'z', b'a'..=b'z' | b'_', ..])
    }

    /// The built-in registers that the declaration `name<count>` shadows, or without a count `name` alone.
    pub(crate) fn declared_by(name: &str, count: Option<u32>) -> Vec<Self> {
        match count {
            Some(_) => Self::all().filter(|register| is_in_range(&register.name(), name, count)).collect(),
            None => Vec::from_iter(Self::named(name)),
        }
    }

    pub(crate) fn without_axis(mut self) -> Self {
        if let Some(axis) = self.axis_mut() {
            *axis = None;
        }
        self
    }

    /// The axis, as in `%tid.x`.
    pub fn axis(mut self) -> Option<Component> {
        *self.axis_mut()?
    }

    /// Whether it changes by itself: a clock, a counter, or the place where a thread runs, which preemption can move.
    /// Nothing is known of a declared register, so it counts too.
    pub(crate) fn is_volatile(self) -> bool {
        let is_clock = matches!(self, Self::Clock | Self::ClockHi | Self::Clock64);
        let is_timer = matches!(self, Self::Globaltimer | Self::GlobaltimerLo | Self::GlobaltimerHi);
        let is_counter = matches!(self, Self::Pm(_) | Self::Pm64(_));
        is_clock || is_timer || is_counter || self.is_place() || matches!(self, Self::Declared(..))
    }

    /// Whether it tells where the thread runs.
    #[doc(hidden)]
    pub fn is_place(self) -> bool {
        matches!(self, Self::Warpid | Self::Smid | Self::LocalityDomainId | Self::LocalityDomainSupplementalSm)
    }

    /// Whether it is a whole vector, as `%tid` is.
    pub(crate) fn is_vector(mut self) -> bool {
        self.axis_mut().is_some_and(|axis| axis.is_none())
    }

    pub(crate) fn is_predicate(self) -> bool {
        self.ty() == ScalarType::Pred
    }

    /// Whether a kernel that reads it needs `.minperctamemory`.
    pub(crate) fn describes_per_cta_memory(self) -> bool {
        matches!(self, Self::Perctamemoryoffset | Self::Perctamemorysize)
    }

    /// The narrower types that it had in old PTX, as which it can still be read.
    pub(crate) fn former_types(self) -> &'static [ScalarType] {
        match self {
            Self::Tid(_) | Self::Ntid(_) | Self::Ctaid(_) | Self::Nctaid(_) => &[ScalarType::U16],
            Self::Gridid => &[ScalarType::U16, ScalarType::U32],
            _ => &[],
        }
    }

    /// The element `axis` of a whole vector. `None` for any other register.
    pub(crate) fn with_axis(mut self, axis: Component) -> Option<Self> {
        self.axis_mut()?.replace(axis).is_none().then_some(self)
    }

    pub(crate) fn name(self) -> String {
        let mut name = String::new();
        self.write_name(&mut name);
        name
    }
}
