//! The types, state spaces and roundings. Each is listed here alone, and every enum of them is made from its list.

/// Calls a macro with every data type, as `Variant = ".word", bits, TypeClass;`.
#[macro_export]
macro_rules! for_each_scalar_type {
    ($callback:ident) => {
        $callback! {
            Pred = ".pred", 1, Predicate;
            B1 = ".b1", 1, Bits;
            B2 = ".b2", 2, Bits;
            B4 = ".b4", 4, Bits;
            B8 = ".b8", 8, Bits;
            B16 = ".b16", 16, Bits;
            B32 = ".b32", 32, Bits;
            B64 = ".b64", 64, Bits;
            B128 = ".b128", 128, Bits;
            B1024 = ".b1024", 1024, Bits;
            U2 = ".u2", 2, Unsigned;
            U4 = ".u4", 4, Unsigned;
            U8 = ".u8", 8, Unsigned;
            U16 = ".u16", 16, Unsigned;
            U32 = ".u32", 32, Unsigned;
            U64 = ".u64", 64, Unsigned;
            S2 = ".s2", 2, Signed;
            S4 = ".s4", 4, Signed;
            S8 = ".s8", 8, Signed;
            S16 = ".s16", 16, Signed;
            S32 = ".s32", 32, Signed;
            S64 = ".s64", 64, Signed;
            U8x4 = ".u8x4", 32, Unsigned;
            U16x2 = ".u16x2", 32, Unsigned;
            S8x4 = ".s8x4", 32, Signed;
            S16x2 = ".s16x2", 32, Signed;
            F16 = ".f16", 16, Float;
            F16x2 = ".f16x2", 32, Float;
            Bf16 = ".bf16", 16, Float;
            Bf16x2 = ".bf16x2", 32, Float;
            Tf32 = ".tf32", 32, Float;
            F32 = ".f32", 32, Float;
            F32x2 = ".f32x2", 64, Float;
            F64 = ".f64", 64, Float;
            E2m1 = ".e2m1", 4, Float;
            E2m1x2 = ".e2m1x2", 8, Float;
            E2m1x4 = ".e2m1x4", 16, Float;
            E2m1p4x4 = ".e2m1p4x4", 32, Float;
            E2m3 = ".e2m3", 6, Float;
            E2m3x2 = ".e2m3x2", 16, Float;
            E2m3x4 = ".e2m3x4", 32, Float;
            E3m2 = ".e3m2", 6, Float;
            E3m2x2 = ".e3m2x2", 16, Float;
            E3m2x4 = ".e3m2x4", 32, Float;
            E4m3 = ".e4m3", 8, Float;
            E4m3x2 = ".e4m3x2", 16, Float;
            E4m3x4 = ".e4m3x4", 32, Float;
            E5m2 = ".e5m2", 8, Float;
            E5m2x2 = ".e5m2x2", 16, Float;
            E5m2x4 = ".e5m2x4", 32, Float;
            Ue4m3 = ".ue4m3", 8, Float;
            Ue5m3x2 = ".ue5m3x2", 16, Float;
            Ue8m0 = ".ue8m0", 8, Float;
            Ue8m0x2 = ".ue8m0x2", 16, Float;
            Ue8m0x4 = ".ue8m0x4", 32, Float;
            S2f6x2 = ".s2f6x2", 16, Float;
            B8x16 = ".b8x16", 128, Bits;
            B6x16P32 = ".b6x16_p32", 128, Bits;
            B4x16P64 = ".b4x16_p64", 128, Bits;
            Texref = ".texref", 64, Opaque;
            Samplerref = ".samplerref", 64, Opaque;
            Surfref = ".surfref", 64, Opaque;
        }
    };
}

/// Calls a macro with every state space, as `Variant = ".word";`.
#[macro_export]
macro_rules! for_each_state_space {
    ($callback:ident) => {
        $callback! {
            Reg = ".reg";
            Const = ".const";
            Global = ".global";
            Local = ".local";
            Param = ".param";
            ParamEntry = ".param::entry";
            ParamFunc = ".param::func";
            Shared = ".shared";
            SharedCta = ".shared::cta";
            SharedCluster = ".shared::cluster";
            Tex = ".tex";
        }
    };
}

/// Calls a macro with every rounding modifier, as `Variant = ".word";`.
#[macro_export]
macro_rules! for_each_rounding {
    ($callback:ident) => {
        $callback! {
            Rn = ".rn";
            Rna = ".rna";
            Rz = ".rz";
            Rm = ".rm";
            Rp = ".rp";
            Rs = ".rs";
            Rni = ".rni";
            Rzi = ".rzi";
            Rmi = ".rmi";
            Rpi = ".rpi";
        }
    };
}
