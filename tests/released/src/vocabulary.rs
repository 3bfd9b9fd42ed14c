//! The enums of PTX's words, with each variant and its spelling.

use ptx_instr::ast::{BinaryOp, Component, FunctionKind, Linkage, SpecialRegister, UnaryOp, VectorSize};
use ptx_instr::diagnostic::Code;
use ptx_instr::{Rounding, ScalarType, StateSpace};

use crate::read;

macro_rules! words {
    ($($name:ident { $($variant:ident $word:literal)+ })+) => {$(
        let all: &'static [$name] = $name::ALL;
        let released: &[($name, &'static str, &str)] = &const { [$(($name::$variant, $name::$variant.as_str(), $word)),+] };
        for &(variant, spelled, word) in released {
            assert_eq!((spelled, variant.to_string().as_str(), read::<$name>(word)), (word, word, variant));
            assert_eq!(serde_json::to_value(variant).unwrap(), word);
            assert!(all.contains(&variant));
        }
    )+};
}

#[test]
fn keywords() {
    words! {
        Linkage { Visible ".visible" Extern ".extern" Weak ".weak" Common ".common" }
        VectorSize { V2 ".v2" V4 ".v4" }
        UnaryOp { Plus "+" Negate "-" Not "!" Complement "~" ToSigned "(.s64)" ToUnsigned "(.u64)" }
        BinaryOp { Multiply "*" Divide "/" Remainder "%" Add "+" Subtract "-" ShiftLeft "<<" ShiftRight ">>" Less "<"
            LessOrEqual "<=" Greater ">" GreaterOrEqual ">=" Equal "==" NotEqual "!=" BitAnd "&" BitXor "^" BitOr "|"
            And "&&" Or "||" }
        FunctionKind { Kernel ".entry" Device ".func" }
        Component { X ".x" Y ".y" Z ".z" W ".w" R ".r" G ".g" B ".b" A ".a" }
        Code { NotPtx "not-ptx" Limit "limit" Syntax "syntax" UnknownOpcode "unknown-opcode" Modifiers "modifiers"
            Operands "operands" Header "header" TooNew "too-new" Version "version" Target "target"
            Undeclared "undeclared" Redeclared "redeclared" Type "type" Value "value" Call "call" Rule "rule" }
        StateSpace { Reg ".reg" Const ".const" Global ".global" Local ".local" Param ".param" ParamEntry ".param::entry"
            ParamFunc ".param::func" Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster"
            Tex ".tex" }
        Rounding { Rn ".rn" Rna ".rna" Rz ".rz" Rm ".rm" Rp ".rp" Rs ".rs" Rni ".rni" Rzi ".rzi" Rmi ".rmi" Rpi ".rpi" }
        ScalarType { Pred ".pred" B1 ".b1" B2 ".b2" B4 ".b4" B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128"
            B1024 ".b1024" U2 ".u2" U4 ".u4" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64" S2 ".s2" S4 ".s4" S8 ".s8"
            S16 ".s16" S32 ".s32" S64 ".s64" U8x4 ".u8x4" U16x2 ".u16x2" S8x4 ".s8x4" S16x2 ".s16x2" F16 ".f16"
            F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" Tf32 ".tf32" F32 ".f32" F32x2 ".f32x2" F64 ".f64" E2m1 ".e2m1"
            E2m1x2 ".e2m1x2" E2m1x4 ".e2m1x4" E2m1p4x4 ".e2m1p4x4" E2m3 ".e2m3" E2m3x2 ".e2m3x2" E2m3x4 ".e2m3x4"
            E3m2 ".e3m2" E3m2x2 ".e3m2x2" E3m2x4 ".e3m2x4" E4m3 ".e4m3" E4m3x2 ".e4m3x2" E4m3x4 ".e4m3x4" E5m2 ".e5m2"
            E5m2x2 ".e5m2x2" E5m2x4 ".e5m2x4" Ue4m3 ".ue4m3" Ue5m3x2 ".ue5m3x2" Ue8m0 ".ue8m0" Ue8m0x2 ".ue8m0x2"
            Ue8m0x4 ".ue8m0x4" S2f6x2 ".s2f6x2" B8x16 ".b8x16" B6x16P32 ".b6x16_p32" B4x16P64 ".b4x16_p64"
            Texref ".texref" Samplerref ".samplerref" Surfref ".surfref" }
    }
}

macro_rules! registers {
    ($($variant:ident $(($held:expr))? $word:literal,)+) => {
        for (register, word) in [$((SpecialRegister::$variant $(($held))?, $word)),+] {
            assert_eq!((read::<SpecialRegister>(word), register.to_string().as_str()), (register, word));
        }
    };
}

#[test]
fn special_registers() {
    registers! {
        Tid(Some(Component::Y)) "%tid.y", Ntid(Some(Component::Y)) "%ntid.y", Ctaid(Some(Component::Y)) "%ctaid.y",
        Nctaid(Some(Component::Y)) "%nctaid.y", Clusterid(Some(Component::Y)) "%clusterid.y",
        Nclusterid(Some(Component::Y)) "%nclusterid.y", ClusterCtaid(Some(Component::Y)) "%cluster_ctaid.y",
        ClusterNctaid(Some(Component::Y)) "%cluster_nctaid.y", Tid(None) "%tid", Laneid "%laneid", Warpid "%warpid",
        Smid "%smid", Nwarpid "%nwarpid", Nsmid "%nsmid", Gridid "%gridid",
        IsExplicitCluster "%is_explicit_cluster", ClusterCtarank "%cluster_ctarank",
        ClusterNctarank "%cluster_nctarank", LanemaskEq "%lanemask_eq", LanemaskLe "%lanemask_le",
        LanemaskLt "%lanemask_lt", LanemaskGe "%lanemask_ge", LanemaskGt "%lanemask_gt", Clock "%clock",
        ClockHi "%clock_hi", Clock64 "%clock64", Globaltimer "%globaltimer", GlobaltimerLo "%globaltimer_lo",
        GlobaltimerHi "%globaltimer_hi", ReservedSmemOffsetBegin "%reserved_smem_offset_begin",
        ReservedSmemOffsetEnd "%reserved_smem_offset_end", ReservedSmemOffsetCap "%reserved_smem_offset_cap",
        TotalSmemSize "%total_smem_size", DynamicSmemSize "%dynamic_smem_size", AggrSmemSize "%aggr_smem_size",
        CurrentGraphExec "%current_graph_exec", Perctamemoryoffset "%perctamemoryoffset",
        Perctamemorysize "%perctamemorysize", LocalityDomainId "%locality_domain_id",
        LocalityDomainSupplementalSm "%locality_domain_supplemental_sm", Pm(1_u8) "%pm1", Pm64(1_u8) "%pm1_64",
        Envreg(1_u8) "%envreg1", ReservedSmemOffset(1_u8) "%reserved_smem_offset_1",
    }
}
