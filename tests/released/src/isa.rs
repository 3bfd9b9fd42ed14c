//! Every built-in form: its variant, fields and constructor. And every set, with the spelling of each member.

/// A form is `Variant(Held) Struct(arguments of new) { fields }`.
macro_rules! isa {
    ($($module:ident::$block:ident {
        $($variant:ident($held:ty) $form:ident($($required:ident)*) { $($field:ident: $ty:ty),* })*
        $(; $set:ident { $($member:ident $word:literal)+ })*
    })+) => {
        $(mod $module {
            use ptx_instr::isa::$module::*;
            use ptx_instr::{Address, Inst, Operand, Span};

            $(const _: () = {
                fn pin(form: $form) -> Inst {
                    let $form { $($field,)* span, .. } = form;
                    let _: ($(&$ty,)* Span) = ($(&$field,)* span);
                    let held: $held = $form::new($($required),*).into();
                    Inst::$block($block::$variant(held))
                }
            };)*

            pub const SPELLINGS: &[(&str, &str)] = &[$($(($set::$member.as_str(), $word),)+)*];
        })+

        #[test]
        fn members_keep_their_spelling() {
            for (actual, released) in [$($module::SPELLINGS),+].concat() {
                assert_eq!(actual, released);
            }
        }
    };
}

isa! {
    abs::Abs {
        Int(AbsInt) AbsInt(ty d a) { ty: Type, d: Operand, a: Operand }
        F32(AbsF32) AbsF32(d a) { ftz: bool, d: Operand, a: Operand }
        F64(AbsF64) AbsF64(d a) { d: Operand, a: Operand }
        F16(AbsF16) AbsF16(d a) { ftz: bool, d: Operand, a: Operand }
        F16x2(AbsF16x2) AbsF16x2(d a) { ftz: bool, d: Operand, a: Operand }
        Bf16(AbsBf16) AbsBf16(d a) { d: Operand, a: Operand }
        Bf16x2(AbsBf16x2) AbsBf16x2(d a) { d: Operand, a: Operand }
        ; Type { S16 ".s16" S32 ".s32" S64 ".s64" }
    }
    add::Add {
        Int(AddInt) AddInt(ty d a b) { ty: IntType, d: Operand, a: Operand, b: Operand }
        IntSat(AddIntSat) AddIntSat(ty d a b) { sat: bool, ty: IntSatType, d: Operand, a: Operand, b: Operand }
        Cc(AddCc) AddCc(ty d a b) { ty: CcType, d: Operand, a: Operand, b: Operand }
        F32(AddF32) AddF32(d a b) { rnd: Option<Rnd>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F32x2(AddF32x2) AddF32x2(d a b) { rnd: Option<Rnd>, ftz: bool, d: Operand, a: Operand, b: Operand }
        F64(AddF64) AddF64(d a b) { rnd: Option<Rnd>, d: Operand, a: Operand, b: Operand }
        F16(AddF16) AddF16(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F16x2(AddF16x2) AddF16x2(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand
            }
        Bf16(AddBf16) AddBf16(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        Bf16x2(AddBf16x2) AddBf16x2(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        Mixed(AddMixed) AddMixed(cdtype atype d a c) { rnd: Option<Rnd>, sat: bool, cdtype: F32Type, atype: HalfType,
            d: Operand, a: Operand, c: Operand }
        MixedF32x2(AddMixedF32x2) AddMixedF32x2(dtype atype ctype d a c) { rnd: Option<Rnd>, dtype: F32x2Type,
            atype: Half2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        MixedF16x2(AddMixedF16x2) AddMixedF16x2(dtype atype ctype d a c) { rz: bool, dtype: F16x2Type, atype: F32x2Type,
            ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        MixedBf16x2(AddMixedBf16x2) AddMixedBf16x2(dtype atype ctype d a c) { rz: bool, dtype: Bf16x2Type,
            atype: F32x2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        Fp8x4(AddFp8x4) AddFp8x4(cdtype atype d a c) { rnd: Option<Nearest>, satfinite: bool, cdtype: Fp8x4Type,
            atype: NarrowType, d: Operand, a: Operand, c: Operand }
        ; IntType { U16 ".u16" U64 ".u64" S16 ".s16" S64 ".s64" }
        ; IntSatType { U32 ".u32" U16x2 ".u16x2" U8x4 ".u8x4" S32 ".s32" S16x2 ".s16x2" S8x4 ".s8x4" }
        ; CcType { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Nearest { Rn ".rn" }
        ; F32Type { F32 ".f32" }
        ; HalfType { F16 ".f16" Bf16 ".bf16" }
        ; F32x2Type { F32x2 ".f32x2" }
        ; Half2Type { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
        ; F16x2Type { F16x2 ".f16x2" }
        ; Bf16x2Type { Bf16x2 ".bf16x2" }
        ; Fp8x4Type { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" }
        ; NarrowType { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" E3m2x4 ".e3m2x4" E2m3x4 ".e2m3x4" E2m1x4 ".e2m1x4"
            E2m1p4x4 ".e2m1p4x4" Ue8m0x4 ".ue8m0x4" }
    }
    addc::Addc {
        Int(AddcInt) AddcInt(ty d a b) { cc: bool, ty: Type, d: Operand, a: Operand, b: Operand }
        Sat(AddcSat) AddcSat(d a b) { d: Operand, a: Operand, b: Operand }
        Int16(AddcInt16) AddcInt16(ty d a b) { ty: Int16Type, d: Operand, a: Operand, b: Operand }
        ; Type { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Int16Type { U16 ".u16" S16 ".s16" }
    }
    clmad::Clmad {
        Plain(ClmadPlain) ClmadPlain(mode ty d a b c) { mode: Mode, ty: Type, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Mode { Hi ".hi" Lo ".lo" }
        ; Type { U64 ".u64" S64 ".s64" }
    }
    copysign::Copysign {
        Plain(CopysignPlain) CopysignPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { F32 ".f32" F64 ".f64" }
    }
    cos::Cos {
        F32(CosF32) CosF32(d a) { ftz: bool, d: Operand, a: Operand }
        TwoPi(CosTwoPi) CosTwoPi(d a) { d: Operand, a: Operand }
        Legacy(CosLegacy) CosLegacy(d a) { d: Operand, a: Operand }
    }
    div::Div {
        Int(DivInt) DivInt(ty d a b) { ty: IntType, d: Operand, a: Operand, b: Operand }
        Approx(DivApprox) DivApprox(d a b) { ftz: bool, d: Operand, a: Operand, b: Operand }
        Full(DivFull) DivFull(d a b) { ftz: bool, d: Operand, a: Operand, b: Operand }
        F32(DivF32) DivF32(rnd d a b) { rnd: Rnd, ftz: bool, d: Operand, a: Operand, b: Operand }
        F64(DivF64) DivF64(rnd d a b) { rnd: Rnd, d: Operand, a: Operand, b: Operand }
        Legacy(DivLegacy) DivLegacy(ty d a b) { ty: LegacyType, d: Operand, a: Operand, b: Operand }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; LegacyType { F32 ".f32" F64 ".f64" }
    }
    dp2a::Dp2a {
        Plain(Dp2aPlain) Dp2aPlain(mode atype btype d a b c) { mode: Mode, atype: Type, btype: Type, d: Operand,
            a: Operand, b: Operand, c: Operand }
        ; Mode { Lo ".lo" Hi ".hi" }
        ; Type { U32 ".u32" S32 ".s32" }
    }
    dp4a::Dp4a {
        Plain(Dp4aPlain) Dp4aPlain(atype btype d a b c) { atype: Type, btype: Type, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Type { U32 ".u32" S32 ".s32" }
    }
    ex2::Ex2 {
        F32(Ex2F32) Ex2F32(d a) { ftz: bool, d: Operand, a: Operand }
        Legacy(Ex2Legacy) Ex2Legacy(d a) { d: Operand, a: Operand }
        F16(Ex2F16) Ex2F16(atype d a) { atype: F16Type, d: Operand, a: Operand }
        Bf16(Ex2Bf16) Ex2Bf16(btype d a) { btype: Bf16Type, d: Operand, a: Operand }
        ; F16Type { F16 ".f16" F16x2 ".f16x2" }
        ; Bf16Type { Bf16 ".bf16" Bf16x2 ".bf16x2" }
    }
    fma::Fma {
        F32(FmaF32) FmaF32(rnd d a b c) { rnd: Rnd, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand, c: Operand
            }
        F32x2(FmaF32x2) FmaF32x2(rnd d a b c) { rnd: Rnd, ftz: bool, d: Operand, a: Operand, b: Operand, c: Operand }
        F64(FmaF64) FmaF64(rnd d a b c) { rnd: Rnd, d: Operand, a: Operand, b: Operand, c: Operand }
        F16(FmaF16) FmaF16(rnd d a b c) { rnd: Nearest, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        F16x2(FmaF16x2) FmaF16x2(rnd d a b c) { rnd: Nearest, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ReluF16(FmaReluF16) FmaReluF16(rnd d a b c) { rnd: Nearest, ftz: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ReluF16x2(FmaReluF16x2) FmaReluF16x2(rnd d a b c) { rnd: Nearest, ftz: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        OobSat(FmaOobSat) FmaOobSat(rnd ty d a b c) { rnd: Nearest, ty: F16Type, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Bf16(FmaBf16) FmaBf16(rnd d a b c) { rnd: Rnd, relu: bool, d: Operand, a: Operand, b: Operand, c: Operand }
        Bf16x2(FmaBf16x2) FmaBf16x2(rnd d a b c) { rnd: Rnd, relu: bool, d: Operand, a: Operand, b: Operand, c: Operand
            }
        Oob(FmaOob) FmaOob(rnd ty d a b c) { rnd: Rnd, relu: bool, ty: OobType, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Mixed(FmaMixed) FmaMixed(rnd cdtype abtype d a b c) { rnd: Rnd, sat: bool, cdtype: F32Type, abtype: HalfType,
            d: Operand, a: Operand, b: Operand, c: Operand }
        MixedF32x2(FmaMixedF32x2) FmaMixedF32x2(rnd dtype atype btype ctype d a b c) { rnd: Rnd, dtype: F32x2Type,
            atype: Half2Type, btype: F32x2Type, ctype: F32x2Type, d: Operand, a: Operand, b: Operand, c: Operand }
        Fp8x4(FmaFp8x4) FmaFp8x4(cdtype atype btype d a b c) { rnd: Option<Nearest>, satfinite: bool, cdtype: Fp8x4Type,
            atype: NarrowType, btype: NarrowType, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Nearest { Rn ".rn" }
        ; F16Type { F16 ".f16" F16x2 ".f16x2" }
        ; OobType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" }
        ; F32Type { F32 ".f32" }
        ; HalfType { F16 ".f16" Bf16 ".bf16" }
        ; F32x2Type { F32x2 ".f32x2" }
        ; Half2Type { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
        ; Fp8x4Type { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" }
        ; NarrowType { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" E3m2x4 ".e3m2x4" E2m3x4 ".e2m3x4" E2m1x4 ".e2m1x4"
            E2m1p4x4 ".e2m1p4x4" Ue8m0x4 ".ue8m0x4" }
    }
    lg2::Lg2 {
        F32(Lg2F32) Lg2F32(d a) { ftz: bool, d: Operand, a: Operand }
        Legacy(Lg2Legacy) Lg2Legacy(d a) { d: Operand, a: Operand }
    }
    mad::Mad {
        Int(MadInt) MadInt(mode ty d a b c) { mode: Mode, ty: IntType, d: Operand, a: Operand, b: Operand, c: Operand }
        Sat(MadSat) MadSat(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        Cc(MadCc) MadCc(mode ty d a b c) { mode: CcMode, ty: CcType, d: Operand, a: Operand, b: Operand, c: Operand }
        LegacyF32(MadLegacyF32) MadLegacyF32(d a b c) { ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        F32(MadF32) MadF32(rnd d a b c) { rnd: Rnd, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand, c: Operand
            }
        F64(MadF64) MadF64(rnd d a b c) { rnd: Rnd, d: Operand, a: Operand, b: Operand, c: Operand }
        LegacyF64(MadLegacyF64) MadLegacyF64(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        ; Mode { Hi ".hi" Lo ".lo" Wide ".wide" }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
        ; CcMode { Hi ".hi" Lo ".lo" }
        ; CcType { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
    }
    mad24::Mad24 {
        Int(Mad24Int) Mad24Int(mode ty d a b c) { mode: Mode, ty: Type, d: Operand, a: Operand, b: Operand, c: Operand }
        Sat(Mad24Sat) Mad24Sat(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        ; Mode { Hi ".hi" Lo ".lo" }
        ; Type { U32 ".u32" S32 ".s32" }
    }
    madc::Madc {
        Int(MadcInt) MadcInt(mode ty d a b c) { mode: Mode, cc: bool, ty: Type, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Sat(MadcSat) MadcSat(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        Int16(MadcInt16) MadcInt16(mode ty d a b c) { mode: Mode, ty: Int16Type, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Mode { Hi ".hi" Lo ".lo" }
        ; Type { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Int16Type { U16 ".u16" S16 ".s16" }
    }
    max::Max {
        Int(MaxInt) MaxInt(ty d a b) { ty: IntType, d: Operand, a: Operand, b: Operand }
        IntRelu(MaxIntRelu) MaxIntRelu(ty d a b) { relu: bool, ty: IntReluType, d: Operand, a: Operand, b: Operand }
        F32(MaxF32) MaxF32(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        TernaryF32(MaxTernaryF32) MaxTernaryF32(d a b c) { ftz: bool, nan: bool, abs: bool, d: Operand, a: Operand,
            b: Operand, c: Operand }
        F64(MaxF64) MaxF64(d a b) { d: Operand, a: Operand, b: Operand }
        F16(MaxF16) MaxF16(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        F16x2(MaxF16x2) MaxF16x2(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        Bf16(MaxBf16) MaxBf16(d a b) { nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        Bf16x2(MaxBf16x2) MaxBf16x2(d a b) { nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" U16x2 ".u16x2" U8x4 ".u8x4" S16 ".s16" S64 ".s64" }
        ; IntReluType { S16x2 ".s16x2" S32 ".s32" S8x4 ".s8x4" }
    }
    min::Min {
        Int(MinInt) MinInt(ty d a b) { ty: IntType, d: Operand, a: Operand, b: Operand }
        IntRelu(MinIntRelu) MinIntRelu(ty d a b) { relu: bool, ty: IntReluType, d: Operand, a: Operand, b: Operand }
        F32(MinF32) MinF32(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        TernaryF32(MinTernaryF32) MinTernaryF32(d a b c) { ftz: bool, nan: bool, abs: bool, d: Operand, a: Operand,
            b: Operand, c: Operand }
        F64(MinF64) MinF64(d a b) { d: Operand, a: Operand, b: Operand }
        F16(MinF16) MinF16(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        F16x2(MinF16x2) MinF16x2(d a b) { ftz: bool, nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        Bf16(MinBf16) MinBf16(d a b) { nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        Bf16x2(MinBf16x2) MinBf16x2(d a b) { nan: bool, xorsign_abs: bool, d: Operand, a: Operand, b: Operand }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" U16x2 ".u16x2" U8x4 ".u8x4" S16 ".s16" S64 ".s64" }
        ; IntReluType { S16x2 ".s16x2" S32 ".s32" S8x4 ".s8x4" }
    }
    mul::Mul {
        Int(MulInt) MulInt(mode ty d a b) { mode: Mode, ty: IntType, d: Operand, a: Operand, b: Operand }
        F32(MulF32) MulF32(d a b) { rnd: Option<Rnd>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F32x2(MulF32x2) MulF32x2(d a b) { rnd: Option<Rnd>, ftz: bool, d: Operand, a: Operand, b: Operand }
        F64(MulF64) MulF64(d a b) { rnd: Option<Rnd>, d: Operand, a: Operand, b: Operand }
        F16(MulF16) MulF16(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F16x2(MulF16x2) MulF16x2(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand
            }
        Bf16(MulBf16) MulBf16(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        Bf16x2(MulBf16x2) MulBf16x2(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        F16x2FromF32x2(MulF16x2FromF32x2) MulF16x2FromF32x2(dtype atype ctype d a c) { dtype: F16x2Type,
            atype: F32x2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        Bf16x2FromF32x2(MulBf16x2FromF32x2) MulBf16x2FromF32x2(dtype atype ctype d a c) { dtype: Bf16x2Type,
            atype: F32x2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        Bf16x2ByF16x2(MulBf16x2ByF16x2) MulBf16x2ByF16x2(dtype atype ctype d a c) { dtype: Bf16x2Type,
            atype: Bf16x2Type, ctype: F16x2Type, d: Operand, a: Operand, c: Operand }
        F16x2ByBf16x2(MulF16x2ByBf16x2) MulF16x2ByBf16x2(dtype atype ctype d a c) { dtype: F16x2Type, atype: F16x2Type,
            ctype: Bf16x2Type, d: Operand, a: Operand, c: Operand }
        Fp8x4(MulFp8x4) MulFp8x4(dtype atype ctype d a c) { rnd: Option<Nearest>, satfinite: bool, dtype: Fp8x4Type,
            atype: NarrowType, ctype: NarrowType, d: Operand, a: Operand, c: Operand }
        ; Mode { Hi ".hi" Lo ".lo" Wide ".wide" }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Nearest { Rn ".rn" }
        ; F16x2Type { F16x2 ".f16x2" }
        ; F32x2Type { F32x2 ".f32x2" }
        ; Bf16x2Type { Bf16x2 ".bf16x2" }
        ; Fp8x4Type { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" }
        ; NarrowType { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" E3m2x4 ".e3m2x4" E2m3x4 ".e2m3x4" E2m1x4 ".e2m1x4"
            E2m1p4x4 ".e2m1p4x4" Ue8m0x4 ".ue8m0x4" }
    }
    mul24::Mul24 {
        Plain(Mul24Plain) Mul24Plain(mode ty d a b) { mode: Mode, ty: Type, d: Operand, a: Operand, b: Operand }
        ; Mode { Hi ".hi" Lo ".lo" }
        ; Type { U32 ".u32" S32 ".s32" }
    }
    neg::Neg {
        Int(NegInt) NegInt(ty d a) { ty: Type, d: Operand, a: Operand }
        F32(NegF32) NegF32(d a) { ftz: bool, d: Operand, a: Operand }
        F64(NegF64) NegF64(d a) { d: Operand, a: Operand }
        F16(NegF16) NegF16(d a) { ftz: bool, d: Operand, a: Operand }
        F16x2(NegF16x2) NegF16x2(d a) { ftz: bool, d: Operand, a: Operand }
        Bf16(NegBf16) NegBf16(d a) { d: Operand, a: Operand }
        Bf16x2(NegBf16x2) NegBf16x2(d a) { d: Operand, a: Operand }
        ; Type { S8x4 ".s8x4" S16 ".s16" S32 ".s32" S64 ".s64" }
    }
    rcp::Rcp {
        Approx(RcpApprox) RcpApprox(d a) { ftz: bool, d: Operand, a: Operand }
        F32(RcpF32) RcpF32(rnd d a) { rnd: Rnd, ftz: bool, d: Operand, a: Operand }
        F64(RcpF64) RcpF64(rnd d a) { rnd: Rnd, ftz: bool, d: Operand, a: Operand }
        ApproxF64(RcpApproxF64) RcpApproxF64(d a) { d: Operand, a: Operand }
        Legacy(RcpLegacy) RcpLegacy(ty d a) { ty: LegacyType, d: Operand, a: Operand }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; LegacyType { F32 ".f32" F64 ".f64" }
    }
    rem::Rem {
        Plain(RemPlain) RemPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
    }
    rsqrt::Rsqrt {
        F32(RsqrtF32) RsqrtF32(d a) { ftz: bool, d: Operand, a: Operand }
        F64(RsqrtF64) RsqrtF64(d a) { d: Operand, a: Operand }
        FtzF64(RsqrtFtzF64) RsqrtFtzF64(d a) { d: Operand, a: Operand }
        Legacy(RsqrtLegacy) RsqrtLegacy(ty d a) { ty: LegacyType, d: Operand, a: Operand }
        ; LegacyType { F32 ".f32" F64 ".f64" }
    }
    sad::Sad {
        Plain(SadPlain) SadPlain(ty d a b c) { ty: Type, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Type { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
    }
    sin::Sin {
        F32(SinF32) SinF32(d a) { ftz: bool, d: Operand, a: Operand }
        TwoPi(SinTwoPi) SinTwoPi(d a) { d: Operand, a: Operand }
        Legacy(SinLegacy) SinLegacy(d a) { d: Operand, a: Operand }
    }
    sqrt::Sqrt {
        Approx(SqrtApprox) SqrtApprox(d a) { ftz: bool, d: Operand, a: Operand }
        F32(SqrtF32) SqrtF32(rnd d a) { rnd: Rnd, ftz: bool, d: Operand, a: Operand }
        F64(SqrtF64) SqrtF64(rnd d a) { rnd: Rnd, d: Operand, a: Operand }
        Legacy(SqrtLegacy) SqrtLegacy(ty d a) { ty: LegacyType, d: Operand, a: Operand }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; LegacyType { F32 ".f32" F64 ".f64" }
    }
    sub::Sub {
        Int(SubInt) SubInt(ty d a b) { ty: IntType, d: Operand, a: Operand, b: Operand }
        IntSat(SubIntSat) SubIntSat(ty d a b) { sat: bool, ty: IntSatType, d: Operand, a: Operand, b: Operand }
        Cc(SubCc) SubCc(ty d a b) { ty: CcType, d: Operand, a: Operand, b: Operand }
        F32(SubF32) SubF32(d a b) { rnd: Option<Rnd>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F32x2(SubF32x2) SubF32x2(d a b) { rnd: Option<Rnd>, ftz: bool, d: Operand, a: Operand, b: Operand }
        F64(SubF64) SubF64(d a b) { rnd: Option<Rnd>, d: Operand, a: Operand, b: Operand }
        F16(SubF16) SubF16(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand }
        F16x2(SubF16x2) SubF16x2(d a b) { rnd: Option<Nearest>, ftz: bool, sat: bool, d: Operand, a: Operand, b: Operand
            }
        Bf16(SubBf16) SubBf16(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        Bf16x2(SubBf16x2) SubBf16x2(d a b) { rnd: Option<Nearest>, d: Operand, a: Operand, b: Operand }
        Mixed(SubMixed) SubMixed(cdtype atype d a c) { rnd: Option<Rnd>, sat: bool, cdtype: F32Type, atype: HalfType,
            d: Operand, a: Operand, c: Operand }
        MixedF32x2(SubMixedF32x2) SubMixedF32x2(dtype atype ctype d a c) { rnd: Option<Rnd>, dtype: F32x2Type,
            atype: Half2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        MixedF16x2(SubMixedF16x2) SubMixedF16x2(dtype atype ctype d a c) { rz: bool, dtype: F16x2Type, atype: F32x2Type,
            ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        MixedBf16x2(SubMixedBf16x2) SubMixedBf16x2(dtype atype ctype d a c) { rz: bool, dtype: Bf16x2Type,
            atype: F32x2Type, ctype: F32x2Type, d: Operand, a: Operand, c: Operand }
        Fp8x4(SubFp8x4) SubFp8x4(cdtype atype d a c) { rnd: Option<Nearest>, satfinite: bool, cdtype: Fp8x4Type,
            atype: NarrowType, d: Operand, a: Operand, c: Operand }
        ; IntType { U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S64 ".s64" }
        ; IntSatType { S32 ".s32" U8x4 ".u8x4" S8x4 ".s8x4" }
        ; CcType { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Nearest { Rn ".rn" }
        ; F32Type { F32 ".f32" }
        ; HalfType { F16 ".f16" Bf16 ".bf16" }
        ; F32x2Type { F32x2 ".f32x2" }
        ; Half2Type { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
        ; F16x2Type { F16x2 ".f16x2" }
        ; Bf16x2Type { Bf16x2 ".bf16x2" }
        ; Fp8x4Type { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" }
        ; NarrowType { E5m2x4 ".e5m2x4" E4m3x4 ".e4m3x4" E3m2x4 ".e3m2x4" E2m3x4 ".e2m3x4" E2m1x4 ".e2m1x4"
            E2m1p4x4 ".e2m1p4x4" Ue8m0x4 ".ue8m0x4" }
    }
    subc::Subc {
        Int(SubcInt) SubcInt(ty d a b) { cc: bool, ty: Type, d: Operand, a: Operand, b: Operand }
        Sat(SubcSat) SubcSat(d a b) { d: Operand, a: Operand, b: Operand }
        Int16(SubcInt16) SubcInt16(ty d a b) { ty: Int16Type, d: Operand, a: Operand, b: Operand }
        ; Type { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Int16Type { U16 ".u16" S16 ".s16" }
    }
    tanh::Tanh {
        F32(TanhF32) TanhF32(d a) { d: Operand, a: Operand }
        Half(TanhHalf) TanhHalf(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" }
    }
    and::And {
        Plain(AndPlain) AndPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { Pred ".pred" B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    bfe::Bfe {
        Plain(BfePlain) BfePlain(ty d a b c) { ty: Type, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Type { U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" }
    }
    bfi::Bfi {
        Plain(Box<BfiPlain>) BfiPlain(ty f a b c d) { ty: Type, f: Operand, a: Operand, b: Operand, c: Operand,
            d: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    bfind::Bfind {
        Plain(BfindPlain) BfindPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        Shiftamt(BfindShiftamt) BfindShiftamt(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" }
    }
    bmsk::Bmsk {
        B32(BmskB32) BmskB32(mode d a b) { mode: Mode, d: Operand, a: Operand, b: Operand }
        ; Mode { Clamp ".clamp" Wrap ".wrap" }
    }
    brev::Brev {
        Plain(BrevPlain) BrevPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    clz::Clz {
        Plain(ClzPlain) ClzPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    cnot::Cnot {
        Plain(CnotPlain) CnotPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    fns::Fns {
        B32(FnsB32) FnsB32(d mask base offset) { d: Operand, mask: Operand, base: Operand, offset: Operand }
    }
    lop3::Lop3 {
        Plain(Box<Lop3Plain>) Lop3Plain(d a b c imm_lut) { d: Operand, a: Operand, b: Operand, c: Operand,
            imm_lut: Operand }
        Pred(Box<Lop3Pred>) Lop3Pred(bool_op d p a b c imm_lut q) { bool_op: BoolOp, d: Operand, p: Operand, a: Operand,
            b: Operand, c: Operand, imm_lut: Operand, q: Operand }
        ; BoolOp { Or ".or" And ".and" }
    }
    not::Not {
        Plain(NotPlain) NotPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { Pred ".pred" B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    or::Or {
        Plain(OrPlain) OrPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { Pred ".pred" B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    popc::Popc {
        Plain(PopcPlain) PopcPlain(ty d a) { ty: Type, d: Operand, a: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    prmt::Prmt {
        B32(PrmtB32) PrmtB32(d a b c) { mode: Option<Mode>, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Mode { F4e ".f4e" B4e ".b4e" Rc8 ".rc8" Ecl ".ecl" Ecr ".ecr" Rc16 ".rc16" }
    }
    shf::Shf {
        Left(ShfLeft) ShfLeft(mode d a b c) { mode: Mode, d: Operand, a: Operand, b: Operand, c: Operand }
        Right(ShfRight) ShfRight(mode d a b c) { mode: Mode, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Mode { Clamp ".clamp" Wrap ".wrap" }
    }
    shl::Shl {
        Plain(ShlPlain) ShlPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    shr::Shr {
        Plain(ShrPlain) ShrPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64" }
    }
    szext::Szext {
        Plain(SzextPlain) SzextPlain(mode ty d a b) { mode: Mode, ty: Type, d: Operand, a: Operand, b: Operand }
        ; Mode { Clamp ".clamp" Wrap ".wrap" }
        ; Type { U32 ".u32" S32 ".s32" }
    }
    xor::Xor {
        Plain(XorPlain) XorPlain(ty d a b) { ty: Type, d: Operand, a: Operand, b: Operand }
        ; Type { Pred ".pred" B16 ".b16" B32 ".b32" B64 ".b64" }
    }
    selp::Selp {
        Plain(SelpPlain) SelpPlain(ty d a b c) { ty: Type, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Type { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64"
            F32 ".f32" F64 ".f64" }
    }
    set::Set {
        Plain(SetPlain) SetPlain(cmp_op dtype stype d a b) { cmp_op: CmpOp, ftz: bool, dtype: Dtype, stype: Stype,
            d: Operand, a: Operand, b: Operand }
        Bool(SetBool) SetBool(cmp_op bool_op dtype stype d a b c) { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool,
            dtype: Dtype, stype: Stype, d: Operand, a: Operand, b: Operand, c: Operand }
        ToF16(SetToF16) SetToF16(cmp_op stype d a b) { cmp_op: CmpOp, ftz: bool, stype: ToF16Stype, d: Operand,
            a: Operand, b: Operand }
        BoolToF16(SetBoolToF16) SetBoolToF16(cmp_op bool_op stype d a b c) { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool,
            stype: ToF16Stype, d: Operand, a: Operand, b: Operand, c: Operand }
        ToBf16(SetToBf16) SetToBf16(cmp_op stype d a b) { cmp_op: CmpOp, stype: ToBf16Stype, d: Operand, a: Operand,
            b: Operand }
        BoolToBf16(SetBoolToBf16) SetBoolToBf16(cmp_op bool_op stype d a b c) { cmp_op: CmpOp, bool_op: BoolOp,
            stype: ToBf16Stype, d: Operand, a: Operand, b: Operand, c: Operand }
        F16(SetF16) SetF16(cmp_op dtype d a b) { cmp_op: FloatCmpOp, ftz: bool, dtype: HalfDtype, d: Operand,
            a: Operand, b: Operand }
        BoolF16(SetBoolF16) SetBoolF16(cmp_op bool_op dtype d a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp, ftz: bool,
            dtype: HalfDtype, d: Operand, a: Operand, b: Operand, c: Operand }
        Bf16(SetBf16) SetBf16(cmp_op dtype d a b) { cmp_op: FloatCmpOp, dtype: HalfDtype, d: Operand, a: Operand,
            b: Operand }
        BoolBf16(SetBoolBf16) SetBoolBf16(cmp_op bool_op dtype d a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp,
            dtype: HalfDtype, d: Operand, a: Operand, b: Operand, c: Operand }
        F16x2(SetF16x2) SetF16x2(cmp_op dtype d a b) { cmp_op: FloatCmpOp, ftz: bool, dtype: F16x2Dtype, d: Operand,
            a: Operand, b: Operand }
        BoolF16x2(SetBoolF16x2) SetBoolF16x2(cmp_op bool_op dtype d a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp,
            ftz: bool, dtype: F16x2Dtype, d: Operand, a: Operand, b: Operand, c: Operand }
        Bf16x2(SetBf16x2) SetBf16x2(cmp_op dtype d a b) { cmp_op: FloatCmpOp, dtype: Bf16x2Dtype, d: Operand,
            a: Operand, b: Operand }
        BoolBf16x2(SetBoolBf16x2) SetBoolBf16x2(cmp_op bool_op dtype d a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp,
            dtype: Bf16x2Dtype, d: Operand, a: Operand, b: Operand, c: Operand }
        PackedInt(SetPackedInt) SetPackedInt(cmp_op ty d a b) { cmp_op: IntCmpOp, ty: PackedIntType, d: Operand,
            a: Operand, b: Operand }
        ; CmpOp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" Lo ".lo" Ls ".ls" Hi ".hi" Hs ".hs" Equ ".equ"
            Neu ".neu" Ltu ".ltu" Leu ".leu" Gtu ".gtu" Geu ".geu" Num ".num" Nan ".nan" }
        ; Dtype { U32 ".u32" S32 ".s32" F32 ".f32" }
        ; Stype { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64"
            F32 ".f32" F64 ".f64" }
        ; BoolOp { And ".and" Or ".or" Xor ".xor" }
        ; ToF16Stype { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32"
            S64 ".s64" F16 ".f16" F32 ".f32" F64 ".f64" }
        ; ToBf16Stype { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32"
            S64 ".s64" F16 ".f16" Bf16 ".bf16" F32 ".f32" F64 ".f64" }
        ; FloatCmpOp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" Equ ".equ" Neu ".neu" Ltu ".ltu" Leu ".leu"
            Gtu ".gtu" Geu ".geu" Num ".num" Nan ".nan" }
        ; HalfDtype { U16 ".u16" S16 ".s16" U32 ".u32" S32 ".s32" }
        ; F16x2Dtype { F16x2 ".f16x2" U32 ".u32" S32 ".s32" }
        ; Bf16x2Dtype { Bf16x2 ".bf16x2" U32 ".u32" S32 ".s32" }
        ; IntCmpOp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" Lo ".lo" Ls ".ls" Hi ".hi" Hs ".hs" }
        ; PackedIntType { U8x4 ".u8x4" S8x4 ".s8x4" U16x2 ".u16x2" S16x2 ".s16x2" }
    }
    setp::Setp {
        Plain(SetpPlain) SetpPlain(cmp_op ty p a b) { cmp_op: CmpOp, ftz: bool, ty: Type, p: Operand,
            q: Option<Operand>, a: Operand, b: Operand }
        Bool(Box<SetpBool>) SetpBool(cmp_op bool_op ty p a b c) { cmp_op: CmpOp, bool_op: BoolOp, ftz: bool, ty: Type,
            p: Operand, q: Option<Operand>, a: Operand, b: Operand, c: Operand }
        F16(SetpF16) SetpF16(cmp_op p a b) { cmp_op: FloatCmpOp, ftz: bool, p: Operand, a: Operand, b: Operand }
        BoolF16(SetpBoolF16) SetpBoolF16(cmp_op bool_op p a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp, ftz: bool,
            p: Operand, a: Operand, b: Operand, c: Operand }
        F16x2(SetpF16x2) SetpF16x2(cmp_op p a b) { cmp_op: FloatCmpOp, ftz: bool, p: Operand, q: Option<Operand>,
            a: Operand, b: Operand }
        BoolF16x2(Box<SetpBoolF16x2>) SetpBoolF16x2(cmp_op bool_op p a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp,
            ftz: bool, p: Operand, q: Option<Operand>, a: Operand, b: Operand, c: Operand }
        Bf16(SetpBf16) SetpBf16(cmp_op p a b) { cmp_op: FloatCmpOp, p: Operand, a: Operand, b: Operand }
        BoolBf16(SetpBoolBf16) SetpBoolBf16(cmp_op bool_op p a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp, p: Operand,
            a: Operand, b: Operand, c: Operand }
        Bf16x2(SetpBf16x2) SetpBf16x2(cmp_op p a b) { cmp_op: FloatCmpOp, p: Operand, q: Option<Operand>, a: Operand,
            b: Operand }
        BoolBf16x2(Box<SetpBoolBf16x2>) SetpBoolBf16x2(cmp_op bool_op p a b c) { cmp_op: FloatCmpOp, bool_op: BoolOp,
            p: Operand, q: Option<Operand>, a: Operand, b: Operand, c: Operand }
        ; CmpOp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" Lo ".lo" Ls ".ls" Hi ".hi" Hs ".hs" Equ ".equ"
            Neu ".neu" Ltu ".ltu" Leu ".leu" Gtu ".gtu" Geu ".geu" Num ".num" Nan ".nan" }
        ; Type { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64"
            F32 ".f32" F64 ".f64" }
        ; BoolOp { And ".and" Or ".or" Xor ".xor" }
        ; FloatCmpOp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" Equ ".equ" Neu ".neu" Ltu ".ltu" Leu ".leu"
            Gtu ".gtu" Geu ".geu" Num ".num" Nan ".nan" }
    }
    slct::Slct {
        S32(SlctS32) SlctS32(dtype d a b c) { dtype: Dtype, d: Operand, a: Operand, b: Operand, c: Operand }
        F32(SlctF32) SlctF32(dtype d a b c) { ftz: bool, dtype: Dtype, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Dtype { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32" S64 ".s64"
            F32 ".f32" F64 ".f64" }
    }
    testp::Testp {
        Plain(TestpPlain) TestpPlain(ty p a) { op: Option<Op>, ty: Type, p: Operand, a: Operand }
        ; Op { Finite ".finite" Infinite ".infinite" Number ".number" Notanumber ".notanumber" Normal ".normal"
            Subnormal ".subnormal" }
        ; Type { F32 ".f32" F64 ".f64" }
    }
    vadd::Vadd {
        Plain(Box<VaddPlain>) VaddPlain(vop dtype atype btype d a b) { vop: Op, dtype: Type, atype: Type, btype: Type,
            sat: bool, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand }
        Secondary(Box<VaddSecondary>) VaddSecondary(vop dtype atype btype op d a b c) { vop: Op, dtype: Type,
            atype: Type, btype: Type, sat: bool, op: SecondaryOp, asel: Option<Selector>, bsel: Option<Selector>,
            d: Operand, a: Operand, b: Operand, c: Operand }
        Merge(Box<VaddMerge>) VaddMerge(vop dtype atype btype d a b c) { vop: Op, dtype: Type, atype: Type, btype: Type,
            sat: bool, dsel: Option<Selector>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand,
            b: Operand, c: Operand }
        ; Op { Vadd "vadd" Vsub "vsub" Vabsdiff "vabsdiff" Vmin "vmin" Vmax "vmax" }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Selector { B0 ".b0" B1 ".b1" B2 ".b2" B3 ".b3" H0 ".h0" H1 ".h1" }
        ; SecondaryOp { Add ".add" Min ".min" Max ".max" }
    }
    vadd2::Vadd2 {
        Merge(Box<Vadd2Merge>) Vadd2Merge(vop dtype atype btype d a b c) { vop: Op, dtype: Type, atype: Type,
            btype: Type, sat: bool, mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand,
            a: Operand, b: Operand, c: Operand }
        Accumulate(Box<Vadd2Accumulate>) Vadd2Accumulate(vop dtype atype btype d a b c) { vop: Op, dtype: Type,
            atype: Type, btype: Type, mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand,
            a: Operand, b: Operand, c: Operand }
        ; Op { Vadd2 "vadd2" Vsub2 "vsub2" Vavrg2 "vavrg2" Vabsdiff2 "vabsdiff2" Vmin2 "vmin2" Vmax2 "vmax2" }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Mask { H0 ".h0" H1 ".h1" H10 ".h10" }
    }
    vadd4::Vadd4 {
        Merge(Box<Vadd4Merge>) Vadd4Merge(vop dtype atype btype d a b c) { vop: Op, dtype: Type, atype: Type,
            btype: Type, sat: bool, mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand,
            a: Operand, b: Operand, c: Operand }
        Accumulate(Box<Vadd4Accumulate>) Vadd4Accumulate(vop dtype atype btype d a b c) { vop: Op, dtype: Type,
            atype: Type, btype: Type, mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand,
            a: Operand, b: Operand, c: Operand }
        ; Op { Vadd4 "vadd4" Vsub4 "vsub4" Vavrg4 "vavrg4" Vabsdiff4 "vabsdiff4" Vmin4 "vmin4" Vmax4 "vmax4" }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Mask { B0 ".b0" B1 ".b1" B10 ".b10" B2 ".b2" B20 ".b20" B21 ".b21" B210 ".b210" B3 ".b3" B30 ".b30" B31 ".b31"
            B310 ".b310" B32 ".b32" B320 ".b320" B321 ".b321" B3210 ".b3210" }
    }
    vmad::Vmad {
        Plain(Box<VmadPlain>) VmadPlain(dtype atype btype d a b c) { dtype: Type, atype: Type, btype: Type, sat: bool,
            scale: Option<Scale>, negate_a: bool, asel: Option<Selector>, negate_b: bool, bsel: Option<Selector>,
            negate_c: bool, d: Operand, a: Operand, b: Operand, c: Operand }
        PlusOne(Box<VmadPlusOne>) VmadPlusOne(dtype atype btype d a b c) { dtype: Type, atype: Type, btype: Type,
            sat: bool, scale: Option<Scale>, negate_a: bool, asel: Option<Selector>, negate_b: bool,
            bsel: Option<Selector>, d: Operand, a: Operand, b: Operand, c: Operand }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Scale { Shr7 ".shr7" Shr15 ".shr15" }
        ; Selector { B0 ".b0" B1 ".b1" B2 ".b2" B3 ".b3" H0 ".h0" H1 ".h1" }
    }
    vset::Vset {
        Plain(Box<VsetPlain>) VsetPlain(atype btype cmp d a b) { atype: Type, btype: Type, cmp: Cmp,
            asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand }
        Secondary(Box<VsetSecondary>) VsetSecondary(atype btype cmp op d a b c) { atype: Type, btype: Type, cmp: Cmp,
            op: SecondaryOp, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Merge(Box<VsetMerge>) VsetMerge(atype btype cmp d a b c) { atype: Type, btype: Type, cmp: Cmp,
            dsel: Option<Selector>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Cmp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" }
        ; Selector { B0 ".b0" B1 ".b1" B2 ".b2" B3 ".b3" H0 ".h0" H1 ".h1" }
        ; SecondaryOp { Add ".add" Min ".min" Max ".max" }
    }
    vset2::Vset2 {
        Merge(Box<Vset2Merge>) Vset2Merge(atype btype cmp d a b c) { atype: Type, btype: Type, cmp: Cmp,
            mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Accumulate(Box<Vset2Accumulate>) Vset2Accumulate(atype btype cmp d a b c) { atype: Type, btype: Type, cmp: Cmp,
            mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Cmp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" }
        ; Mask { H0 ".h0" H1 ".h1" H10 ".h10" }
    }
    vset4::Vset4 {
        Merge(Box<Vset4Merge>) Vset4Merge(atype btype cmp d a b c) { atype: Type, btype: Type, cmp: Cmp,
            mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Accumulate(Box<Vset4Accumulate>) Vset4Accumulate(atype btype cmp d a b c) { atype: Type, btype: Type, cmp: Cmp,
            mask: Option<Mask>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Cmp { Eq ".eq" Ne ".ne" Lt ".lt" Le ".le" Gt ".gt" Ge ".ge" }
        ; Mask { B0 ".b0" B1 ".b1" B10 ".b10" B2 ".b2" B20 ".b20" B21 ".b21" B210 ".b210" B3 ".b3" B30 ".b30" B31 ".b31"
            B310 ".b310" B32 ".b32" B320 ".b320" B321 ".b321" B3210 ".b3210" }
    }
    vshl::Vshl {
        Plain(Box<VshlPlain>) VshlPlain(vop dtype atype mode d a b) { vop: Op, dtype: Type, atype: Type, sat: bool,
            mode: Mode, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand, b: Operand }
        Secondary(Box<VshlSecondary>) VshlSecondary(vop dtype atype mode op d a b c) { vop: Op, dtype: Type,
            atype: Type, sat: bool, mode: Mode, op: SecondaryOp, asel: Option<Selector>, bsel: Option<Selector>,
            d: Operand, a: Operand, b: Operand, c: Operand }
        Merge(Box<VshlMerge>) VshlMerge(vop dtype atype mode d a b c) { vop: Op, dtype: Type, atype: Type, sat: bool,
            mode: Mode, dsel: Option<Selector>, asel: Option<Selector>, bsel: Option<Selector>, d: Operand, a: Operand,
            b: Operand, c: Operand }
        ; Op { Vshl "vshl" Vshr "vshr" }
        ; Type { U32 ".u32" S32 ".s32" }
        ; Mode { Clamp ".clamp" Wrap ".wrap" }
        ; Selector { B0 ".b0" B1 ".b1" B2 ".b2" B3 ".b3" H0 ".h0" H1 ".h1" }
        ; SecondaryOp { Add ".add" Min ".min" Max ".max" }
    }
    cvt::Cvt {
        Integral(CvtIntegral) CvtIntegral(irnd dtype atype d a) { irnd: Irnd, ftz: bool, sat: bool, dtype: Type,
            atype: Type, d: Operand, a: Operand }
        Scalar(CvtScalar) CvtScalar(dtype atype d a) { frnd: Option<Frnd>, ftz: bool, sat: bool, dtype: Type,
            atype: Type, d: Operand, a: Operand }
        F16FromF32(CvtF16FromF32) CvtF16FromF32(frnd d a) { frnd: RnRz, relu: bool, satfinite: bool, pzo: bool,
            d: Operand, a: Operand }
        F16x2FromF32(CvtF16x2FromF32) CvtF16x2FromF32(frnd d a b) { frnd: RnRz, relu: bool, satfinite: bool, pzo: bool,
            d: Operand, a: Operand, b: Operand }
        F16x2Stochastic(CvtF16x2Stochastic) CvtF16x2Stochastic(d a b rbits) { relu: bool, satfinite: bool, d: Operand,
            a: Operand, b: Operand, rbits: Operand }
        Bf16FromF32(CvtBf16FromF32) CvtBf16FromF32(frnd d a) { frnd: RnRz, relu: bool, satfinite: bool, pzo: bool,
            d: Operand, a: Operand }
        Bf16x2FromF32(CvtBf16x2FromF32) CvtBf16x2FromF32(frnd d a b) { frnd: RnRz, relu: bool, satfinite: bool,
            pzo: bool, d: Operand, a: Operand, b: Operand }
        Bf16x2Stochastic(CvtBf16x2Stochastic) CvtBf16x2Stochastic(d a b rbits) { relu: bool, satfinite: bool,
            d: Operand, a: Operand, b: Operand, rbits: Operand }
        HalfPzo(CvtHalfPzo) CvtHalfPzo(frnd halftype d a) { frnd: Frnd, ftz: bool, halftype: Halftype, d: Operand,
            a: Operand }
        Tf32Rna(CvtTf32Rna) CvtTf32Rna(d a) { satfinite: bool, d: Operand, a: Operand }
        Tf32FromF32(CvtTf32FromF32) CvtTf32FromF32(frnd d a) { frnd: RnRz, satfinite: bool, relu: bool, pzo: bool,
            d: Operand, a: Operand }
        F8x2FromF32(CvtF8x2FromF32) CvtF8x2FromF32(frnd f8x2type d a b) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f8x2type: F8x2type, d: Operand, a: Operand, b: Operand, scale_factor: Option<Operand>
            }
        F8x2FromHalf(CvtF8x2FromHalf) CvtF8x2FromHalf(frnd f8x2type fp16x2type d a) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f8x2type: F8x2type, fp16x2type: Fp16x2type, d: Operand, a: Operand,
            scale_factor: Option<Operand> }
        F16x2FromF8x2(CvtF16x2FromF8x2) CvtF16x2FromF8x2(f8x2type d a) { relu: bool, f8x2type: F8x2type, d: Operand,
            a: Operand }
        Bf16x2FromF8x2(CvtBf16x2FromF8x2) CvtBf16x2FromF8x2(f8x2type d a) { relu: bool, satfinite: bool,
            scaled_n2_ue8m0: bool, f8x2type: F8x2type, d: Operand, a: Operand, scale_factor: Option<Operand> }
        F8x4Stochastic(Box<CvtF8x4Stochastic>) CvtF8x4Stochastic(f8x4type d a b e f rbits) { relu: bool,
            f8x4type: F8x4type, d: Operand, a: Operand, b: Operand, e: Operand, f: Operand, rbits: Operand }
        F4x2FromF32(CvtF4x2FromF32) CvtF4x2FromF32(frnd f4x2type d a b) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f4x2type: F4x2type, d: Operand, a: Operand, b: Operand, scale_factor: Option<Operand>
            }
        F4x2FromHalf(CvtF4x2FromHalf) CvtF4x2FromHalf(frnd f4x2type fp16x2type d a) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f4x2type: F4x2type, fp16x2type: Fp16x2type, d: Operand, a: Operand,
            scale_factor: Option<Operand> }
        F16x2FromF4x2(CvtF16x2FromF4x2) CvtF16x2FromF4x2(f4x2type d a) { relu: bool, f4x2type: F4x2type, d: Operand,
            a: Operand }
        Bf16x2FromF4x2(CvtBf16x2FromF4x2) CvtBf16x2FromF4x2(f4x2type d a) { relu: bool, satfinite: bool,
            scaled_n2_ue8m0: bool, f4x2type: F4x2type, d: Operand, a: Operand, scale_factor: Option<Operand> }
        F4x4Stochastic(Box<CvtF4x4Stochastic>) CvtF4x4Stochastic(f4x4type d a b e f rbits) { relu: bool,
            f4x4type: F4x4type, d: Operand, a: Operand, b: Operand, e: Operand, f: Operand, rbits: Operand }
        F6x2FromF32(CvtF6x2FromF32) CvtF6x2FromF32(frnd f6x2type d a b) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f6x2type: F6x2type, d: Operand, a: Operand, b: Operand, scale_factor: Option<Operand>
            }
        F6x2FromHalf(CvtF6x2FromHalf) CvtF6x2FromHalf(frnd f6x2type fp16x2type d a) { frnd: RnRz, relu: bool, pzo: bool,
            scaled_n1_ue8m0: bool, f6x2type: F6x2type, fp16x2type: Fp16x2type, d: Operand, a: Operand,
            scale_factor: Option<Operand> }
        F16x2FromF6x2(CvtF16x2FromF6x2) CvtF16x2FromF6x2(f6x2type d a) { relu: bool, f6x2type: F6x2type, d: Operand,
            a: Operand }
        Bf16x2FromF6x2(CvtBf16x2FromF6x2) CvtBf16x2FromF6x2(f6x2type d a) { relu: bool, satfinite: bool,
            scaled_n2_ue8m0: bool, f6x2type: F6x2type, d: Operand, a: Operand, scale_factor: Option<Operand> }
        F6x4Stochastic(Box<CvtF6x4Stochastic>) CvtF6x4Stochastic(f6x4type d a b e f rbits) { relu: bool,
            f6x4type: F6x4type, d: Operand, a: Operand, b: Operand, e: Operand, f: Operand, rbits: Operand }
        Ue8m0x2FromF32(CvtUe8m0x2FromF32) CvtUe8m0x2FromF32(frnd d a b) { frnd: RzRp, satfinite: bool, d: Operand,
            a: Operand, b: Operand }
        Ue8m0x2FromBf16x2(CvtUe8m0x2FromBf16x2) CvtUe8m0x2FromBf16x2(frnd d a) { frnd: RzRp, satfinite: bool,
            d: Operand, a: Operand }
        Bf16x2FromUe8m0x2(CvtBf16x2FromUe8m0x2) CvtBf16x2FromUe8m0x2(d a) { d: Operand, a: Operand }
        S2f6x2FromF32(CvtS2f6x2FromF32) CvtS2f6x2FromF32(frnd d a b) { frnd: RnRz, relu: bool, scaled_n2_ue8m0: bool,
            d: Operand, a: Operand, b: Operand, scale_factor: Option<Operand> }
        S2f6x2FromBf16x2(CvtS2f6x2FromBf16x2) CvtS2f6x2FromBf16x2(frnd d a) { frnd: RnRz, relu: bool,
            scaled_n2_ue8m0: bool, d: Operand, a: Operand, scale_factor: Option<Operand> }
        Bf16x2FromS2f6x2(CvtBf16x2FromS2f6x2) CvtBf16x2FromS2f6x2(d a) { satfinite: bool, relu: bool,
            scaled_n2_ue8m0: bool, d: Operand, a: Operand, scale_factor: Option<Operand> }
        Ue5m3x2FromF32(CvtUe5m3x2FromF32) CvtUe5m3x2FromF32(frnd d a b) { frnd: RnRzRp, satfinite: bool, d: Operand,
            a: Operand, b: Operand }
        Ue5m3x2FromF32Scaled(CvtUe5m3x2FromF32Scaled) CvtUe5m3x2FromF32Scaled(frnd d a b scale_factor) { frnd: RnRz,
            satfinite: bool, d: Operand, a: Operand, b: Operand, scale_factor: Operand }
        Ue5m3x2FromHalf(CvtUe5m3x2FromHalf) CvtUe5m3x2FromHalf(frnd fp16x2type d a) { frnd: RnRzRp, satfinite: bool,
            fp16x2type: Fp16x2type, d: Operand, a: Operand }
        Ue5m3x2FromHalfScaled(CvtUe5m3x2FromHalfScaled) CvtUe5m3x2FromHalfScaled(frnd fp16x2type d a scale_factor) {
            frnd: RnRz, satfinite: bool, fp16x2type: Fp16x2type, d: Operand, a: Operand, scale_factor: Operand }
        F16x2FromUe5m3x2(CvtF16x2FromUe5m3x2) CvtF16x2FromUe5m3x2(d a) { d: Operand, a: Operand }
        Bf16x2FromUe5m3x2(CvtBf16x2FromUe5m3x2) CvtBf16x2FromUe5m3x2(d a) { satfinite: bool, scaled_n2_ue8m0: bool,
            d: Operand, a: Operand, scale_factor: Option<Operand> }
        ; Irnd { Rni ".rni" Rzi ".rzi" Rmi ".rmi" Rpi ".rpi" }
        ; Type { U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64" S8 ".s8" S16 ".s16" S32 ".s32" S64 ".s64" Bf16 ".bf16"
            F16 ".f16" F32 ".f32" F64 ".f64" }
        ; Frnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; RnRz { Rn ".rn" Rz ".rz" }
        ; Halftype { F16 ".f16" Bf16 ".bf16" }
        ; F8x2type { E4m3x2 ".e4m3x2" E5m2x2 ".e5m2x2" }
        ; Fp16x2type { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
        ; F8x4type { E4m3x4 ".e4m3x4" E5m2x4 ".e5m2x4" }
        ; F4x2type { E2m1x2 ".e2m1x2" }
        ; F4x4type { E2m1x4 ".e2m1x4" }
        ; F6x2type { E2m3x2 ".e2m3x2" E3m2x2 ".e3m2x2" }
        ; F6x4type { E2m3x4 ".e2m3x4" E3m2x4 ".e3m2x4" }
        ; RzRp { Rz ".rz" Rp ".rp" }
        ; RnRzRp { Rn ".rn" Rz ".rz" Rp ".rp" }
    }
    cvt_pack::CvtPack {
        Halves(CvtPackHalves) CvtPackHalves(convert_type ab_type d a b) { convert_type: HalfType, ab_type: AbType,
            d: Operand, a: Operand, b: Operand }
        Narrow(CvtPackNarrow) CvtPackNarrow(convert_type ab_type c_type d a b c) { convert_type: NarrowType,
            ab_type: AbType, c_type: CType, d: Operand, a: Operand, b: Operand, c: Operand }
        ; HalfType { U16 ".u16" S16 ".s16" }
        ; AbType { S32 ".s32" }
        ; NarrowType { U2 ".u2" S2 ".s2" U4 ".u4" S4 ".s4" U8 ".u8" S8 ".s8" }
        ; CType { B32 ".b32" }
    }
    cvta::Cvta {
        ToGeneric(CvtaToGeneric) CvtaToGeneric(space size p a) { space: Space, size: Size, p: Operand, a: Operand }
        ToSpace(CvtaToSpace) CvtaToSpace(space size p a) { space: Space, size: Size, p: Operand, a: Operand }
        ; Space { Const ".const" Global ".global" Local ".local" Shared ".shared" SharedCta ".shared::cta"
            SharedCluster ".shared::cluster" Param ".param" ParamEntry ".param::entry" }
        ; Size { U32 ".u32" U64 ".u64" }
    }
    getctarank::Getctarank {
        Plain(GetctarankPlain) GetctarankPlain(ty d a) { space: Option<Space>, ty: Type, d: Operand, a: Operand }
        ; Space { SharedCluster ".shared::cluster" }
        ; Type { U32 ".u32" U64 ".u64" }
    }
    isspacep::Isspacep {
        Plain(IsspacepPlain) IsspacepPlain(space p a) { space: Space, p: Operand, a: Operand }
        ; Space { Const ".const" Global ".global" Local ".local" Shared ".shared" SharedCta ".shared::cta"
            SharedCluster ".shared::cluster" Param ".param" ParamEntry ".param::entry" }
    }
    mapa::Mapa {
        Plain(MapaPlain) MapaPlain(ty d a b) { space: Option<Space>, ty: Type, d: Operand, a: Operand, b: Operand }
        ; Space { SharedCluster ".shared::cluster" }
        ; Type { U32 ".u32" U64 ".u64" }
    }
    mov::Mov {
        Scalar(MovScalar) MovScalar(ty d a) { ty: Type, d: Operand, a: Operand }
        Vector(MovVector) MovVector(vec ty d a) { vec: Vector, ty: ElementType, d: Operand, a: Operand }
        ; Type { Pred ".pred" B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16"
            S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; Vector { V2 ".v2" V4 ".v4" }
        ; ElementType { B16 ".b16" B32 ".b32" B64 ".b64" U16 ".u16" U32 ".u32" U64 ".u64" S16 ".s16" S32 ".s32"
            S64 ".s64" F32 ".f32" F64 ".f64" }
    }
    alloca::Alloca {
        Plain(AllocaPlain) AllocaPlain(ty ptr size) { ty: Type, ptr: Operand, size: Operand, imm_align: Option<Operand>
            }
        ; Type { U32 ".u32" U64 ".u64" }
    }
    applypriority::Applypriority {
        Plain(ApplypriorityPlain) ApplypriorityPlain(eviction_priority a size) { global: bool,
            eviction_priority: EvictionPriority, a: Address, size: Operand }
        ; EvictionPriority { L2EvictNormal ".L2::evict_normal" }
    }
    atom::Atom {
        Scalar(Box<AtomScalar>) AtomScalar(op ty d a b) { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>,
            op: Op, cache_hint: Option<CacheHint>, ty: Type, unified: bool, d: Operand, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        Cas(Box<AtomCas>) AtomCas(ty d a b c) { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>,
            ty: CasType, unified: bool, d: Operand, a: Address, b: Operand, c: Operand }
        Exch(Box<AtomExch>) AtomExch(ty d a b) { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>,
            cache_hint: Option<CacheHint>, ty: ExchType, unified: bool, d: Operand, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        AddNoftz(Box<AtomAddNoftz>) AtomAddNoftz(ty d a b) { sem: Option<Sem>, scope: Option<Scope>,
            space: Option<Space>, cache_hint: Option<CacheHint>, ty: NoftzType, unified: bool, d: Operand, a: Address,
            b: Operand, cache_policy: Option<Operand> }
        ExtraOperand(Box<AtomExtraOperand>) AtomExtraOperand(bit_op bit_type d a b c) { sem: Option<Sem>,
            scope: Option<Scope>, space: Option<Space>, bit_op: BitOp, bit_type: BitType, unified: bool, d: Operand,
            a: Address, b: Operand, c: Operand }
        VectorF32(Box<AtomVectorF32>) AtomVectorF32(vec_32_bit d a b) { sem: Option<Sem>, scope: Option<Scope>,
            global: bool, noftz: bool, cache_hint: Option<CacheHint>, vec_32_bit: Vec32Bit, unified: bool, d: Operand,
            a: Address, b: Operand, cache_policy: Option<Operand> }
        VectorHalf(Box<AtomVectorHalf>) AtomVectorHalf(op vec_16_bit half_word_type d a b) { sem: Option<Sem>,
            scope: Option<Scope>, global: bool, op: VectorOp, cache_hint: Option<CacheHint>, vec_16_bit: Vec16Bit,
            half_word_type: HalfWordType, unified: bool, d: Operand, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        VectorPacked(Box<AtomVectorPacked>) AtomVectorPacked(op vec_32_bit packed_type d a b) { sem: Option<Sem>,
            scope: Option<Scope>, global: bool, op: VectorOp, cache_hint: Option<CacheHint>, vec_32_bit: Vec32Bit,
            packed_type: PackedType, unified: bool, d: Operand, a: Address, b: Operand, cache_policy: Option<Operand> }
        ; Sem { Relaxed ".relaxed" Acquire ".acquire" Release ".release" AcqRel ".acq_rel" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Space { Global ".global" Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; Op { And ".and" Or ".or" Xor ".xor" Add ".add" Inc ".inc" Dec ".dec" Min ".min" Max ".max" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; Type { B32 ".b32" B64 ".b64" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; CasType { B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128" }
        ; ExchType { B32 ".b32" B64 ".b64" B128 ".b128" }
        ; NoftzType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" F32 ".f32" }
        ; BitOp { And ".and" Or ".or" Xor ".xor" Exch ".exch" }
        ; BitType { B32 ".b32" B128 ".b128" }
        ; Vec32Bit { V2 ".v2" V4 ".v4" }
        ; VectorOp { Add ".add" Min ".min" Max ".max" }
        ; Vec16Bit { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; HalfWordType { F16 ".f16" Bf16 ".bf16" }
        ; PackedType { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
    }
    createpolicy::Createpolicy {
        Range(Box<CreatepolicyRange>) CreatepolicyRange(primary_priority cache_policy a primary_size total_size) {
            global: bool, primary_priority: PrimaryPriority, secondary_priority: Option<SecondaryPriority>,
            cache_policy: Operand, a: Address, primary_size: Operand, total_size: Operand }
        RangeFabric(Box<CreatepolicyRangeFabric>)
            CreatepolicyRangeFabric(primary_priority cache_policy a_le a_off primary_size total_size) { global: bool,
            primary_priority: PrimaryPriority, secondary_priority: Option<SecondaryPriority>, cache_policy: Operand,
            a_le: Operand, a_off: Operand, primary_size: Operand, total_size: Operand }
        Fractional(Box<CreatepolicyFractional>) CreatepolicyFractional(primary_priority cache_policy) {
            primary_priority: PrimaryPriority, secondary_priority: Option<SecondaryPriority>, cache_policy: Operand,
            fraction: Option<Operand> }
        Cvt(Box<CreatepolicyCvt>) CreatepolicyCvt(cache_policy access_property) { cache_policy: Operand,
            access_property: Operand }
        ; PrimaryPriority { L2EvictLast ".L2::evict_last" L2EvictNormal ".L2::evict_normal"
            L2EvictFirst ".L2::evict_first" L2EvictUnchanged ".L2::evict_unchanged" }
        ; SecondaryPriority { L2EvictFirst ".L2::evict_first" L2EvictUnchanged ".L2::evict_unchanged" }
    }
    discard::Discard {
        Plain(DiscardPlain) DiscardPlain(level a size) { global: bool, level: Level, a: Address, size: Operand }
        ; Level { L2 ".L2" }
    }
    ld::Ld {
        Weak(LdWeak) LdWeak(ty d a) { weak: bool, ss: Option<Ss>, cop: Option<Cop>,
            level2_eviction_priority: Option<L2EvictionPriority>, cache_hint: Option<CacheHint>,
            prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type, unified: bool, d: Operand, a: Address,
            cache_policy: Option<Operand> }
        WeakEvict(LdWeakEvict) LdWeakEvict(level1_eviction_priority ty d a) { weak: bool, ss: Option<Ss>,
            level1_eviction_priority: L1EvictionPriority, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type,
            unified: bool, d: Operand, a: Address, cache_policy: Option<Operand> }
        Volatile(LdVolatile) LdVolatile(ty d a) { ss: Option<Ss>, level2_eviction_priority: Option<L2EvictionPriority>,
            prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type, unified: bool, d: Operand, a: Address }
        Relaxed(LdRelaxed) LdRelaxed(scope ty d a) { scope: Scope, ss: Option<Ss>,
            level1_eviction_priority: Option<L1EvictionPriority>, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type,
            unified: bool, d: Operand, a: Address, cache_policy: Option<Operand> }
        Acquire(LdAcquire) LdAcquire(scope ty d a) { scope: Scope, ss: Option<Ss>,
            level1_eviction_priority: Option<L1EvictionPriority>, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type,
            unified: bool, d: Operand, a: Address, cache_policy: Option<Operand> }
        Mmio(LdMmio) LdMmio(sem ty d a) { sem: Sem, global: bool, ty: Type, unified: bool, d: Operand, a: Address }
        Readonly(LdReadonly) LdReadonly(ty d a) { ss: Option<Ss>, nc: bool, vec: Option<Vector>, ty: Type,
            unified: bool, d: Operand, a: Address }
        Nc(LdNc) LdNc(ty d a) { cop: Option<NcCop>, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type,
            unified: bool, d: Operand, a: Address, cache_policy: Option<Operand> }
        NcEvict(LdNcEvict) LdNcEvict(level1_eviction_priority ty d a) { level1_eviction_priority: L1EvictionPriority,
            level2_eviction_priority: Option<L2EvictionPriority>, cache_hint: Option<CacheHint>,
            prefetch_size: Option<PrefetchSize>, vec: Option<Vector>, ty: Type, unified: bool, d: Operand, a: Address,
            cache_policy: Option<Operand> }
        Bank(LdBank) LdBank(bank ty d a) { bank: ConstBank, cop: Option<Cop>, vec: Option<Vector>, ty: Type, d: Operand,
            a: Address }
        ; Ss { Const ".const" Global ".global" Local ".local" Param ".param" ParamEntry ".param::entry"
            ParamFunc ".param::func" Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; Cop { Ca ".ca" Cg ".cg" Cs ".cs" Lu ".lu" Cv ".cv" }
        ; L2EvictionPriority { L2EvictNormal ".L2::evict_normal" L2EvictFirst ".L2::evict_first"
            L2EvictLast ".L2::evict_last" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; PrefetchSize { L2_64B ".L2::64B" L2_128B ".L2::128B" L2_256B ".L2::256B" }
        ; Vector { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; Type { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64"
            S8 ".s8" S16 ".s16" S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; L1EvictionPriority { L1EvictNormal ".L1::evict_normal" L1EvictUnchanged ".L1::evict_unchanged"
            L1EvictFirst ".L1::evict_first" L1EvictLast ".L1::evict_last" L1NoAllocate ".L1::no_allocate" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Sem { Acquire ".acquire" Relaxed ".relaxed" }
        ; NcCop { Ca ".ca" Cg ".cg" Cs ".cs" }
        ; ConstBank { Const0 ".const[0]" Const1 ".const[1]" Const2 ".const[2]" Const3 ".const[3]" Const4 ".const[4]"
            Const5 ".const[5]" Const6 ".const[6]" Const7 ".const[7]" Const8 ".const[8]" Const9 ".const[9]"
            Const10 ".const[10]" }
    }
    ldu::Ldu {
        Plain(LduPlain) LduPlain(ty d a) { ss: Option<Ss>, vec: Option<Vector>, ty: Type, unified: bool, d: Operand,
            a: Address }
        ; Ss { Global ".global" }
        ; Vector { V2 ".v2" V4 ".v4" }
        ; Type { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64"
            S8 ".s8" S16 ".s16" S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
    }
    multimem_ld_reduce::MultimemLdReduce {
        Int(MultimemLdReduceInt) MultimemLdReduceInt(op ty d a) { ldsem: Option<Ldsem>, scope: Option<Scope>,
            ss: Option<Ss>, op: IntOp, ty: IntType, d: Operand, a: Address }
        IntWeak(MultimemLdReduceIntWeak) MultimemLdReduceIntWeak(op ty d a) { ss: Option<Ss>, op: IntOp, ty: IntType,
            d: Operand, a: Address }
        Float(MultimemLdReduceFloat) MultimemLdReduceFloat(op ty d a) { ldsem: Option<Ldsem>, scope: Option<Scope>,
            ss: Option<Ss>, op: FloatOp, acc_prec: Option<AccPrec>, vec: Option<Vector>, ty: FloatType, d: Operand,
            a: Address }
        FloatWeak(MultimemLdReduceFloatWeak) MultimemLdReduceFloatWeak(op ty d a) { ss: Option<Ss>, op: FloatOp,
            acc_prec: Option<AccPrec>, vec: Option<Vector>, ty: FloatType, d: Operand, a: Address }
        ; Ldsem { Relaxed ".relaxed" Acquire ".acquire" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" }
        ; IntOp { Min ".min" Max ".max" Add ".add" And ".and" Or ".or" Xor ".xor" }
        ; IntType { B32 ".b32" B64 ".b64" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" }
        ; FloatOp { Min ".min" Max ".max" Add ".add" }
        ; AccPrec { F32 ".acc::f32" F16 ".acc::f16" }
        ; Vector { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; FloatType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" F32 ".f32" F64 ".f64" E5m2 ".e5m2"
            E5m2x2 ".e5m2x2" E5m2x4 ".e5m2x4" E4m3 ".e4m3" E4m3x2 ".e4m3x2" E4m3x4 ".e4m3x4" }
    }
    multimem_red::MultimemRed {
        Int(MultimemRedInt) MultimemRedInt(op ty a b) { redsem: Option<Redsem>, scope: Option<Scope>, ss: Option<Ss>,
            op: IntOp, ty: IntType, a: Address, b: Operand }
        Float(MultimemRedFloat) MultimemRedFloat(redop redtype a b) { redsem: Option<Redsem>, scope: Option<Scope>,
            ss: Option<Ss>, redop: FloatOp, vec: Option<Vector>, redtype: FloatType, a: Address, b: Operand }
        ; Redsem { Relaxed ".relaxed" Release ".release" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" }
        ; IntOp { Min ".min" Max ".max" Add ".add" And ".and" Or ".or" Xor ".xor" }
        ; IntType { B32 ".b32" B64 ".b64" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" }
        ; FloatOp { Add ".add" Min ".min" Max ".max" }
        ; Vector { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; FloatType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" F32 ".f32" F64 ".f64" }
    }
    multimem_red_async::MultimemRedAsync {
        Plain(MultimemRedAsyncPlain) MultimemRedAsyncPlain(sem scope op ty a b) { sem: Sem, scope: Scope,
            ss: Option<Ss>, op: Op, ty: Type, a: Address, b: Operand }
        ; Sem { Release ".release" }
        ; Scope { Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" }
        ; Op { Add ".add" }
        ; Type { U32 ".u32" S32 ".s32" U64 ".u64" }
    }
    multimem_st::MultimemSt {
        Int(MultimemStInt) MultimemStInt(ty a b) { stsem: Option<Stsem>, scope: Option<Scope>, ss: Option<Ss>,
            ty: IntType, a: Address, b: Operand }
        IntWeak(MultimemStIntWeak) MultimemStIntWeak(ty a b) { ss: Option<Ss>, ty: IntType, a: Address, b: Operand }
        Float(MultimemStFloat) MultimemStFloat(ty a b) { stsem: Option<Stsem>, scope: Option<Scope>, ss: Option<Ss>,
            vec: Option<Vector>, ty: FloatType, a: Address, b: Operand }
        FloatWeak(MultimemStFloatWeak) MultimemStFloatWeak(ty a b) { ss: Option<Ss>, vec: Option<Vector>, ty: FloatType,
            a: Address, b: Operand }
        ; Stsem { Relaxed ".relaxed" Release ".release" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" }
        ; IntType { B32 ".b32" B64 ".b64" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" }
        ; Vector { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; FloatType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" F32 ".f32" F64 ".f64" E5m2 ".e5m2"
            E5m2x2 ".e5m2x2" E5m2x4 ".e5m2x4" E4m3 ".e4m3" E4m3x2 ".e4m3x2" E4m3x4 ".e4m3x4" }
    }
    multimem_st_async::MultimemStAsync {
        Plain(MultimemStAsyncPlain) MultimemStAsyncPlain(sem scope ty a b) { sem: Sem, scope: Scope, ss: Option<Ss>,
            ty: Type, a: Address, b: Operand }
        ; Sem { Release ".release" }
        ; Scope { Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" }
        ; Type { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64" S8 ".s8" S16 ".s16"
            S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
    }
    prefetch::Prefetch {
        Level(PrefetchLevel) PrefetchLevel(level a) { space: Option<Space>, level: Level, a: Address }
        ValidAddr(PrefetchValidAddr) PrefetchValidAddr(prefetch_size a) { global: bool, cache: Option<Cache>,
            prefetch_size: PrefetchSize, a: Address }
        Evict(PrefetchEvict) PrefetchEvict(eviction_priority a) { global: bool, eviction_priority: EvictionPriority,
            a: Address }
        Tensormap(PrefetchTensormap) PrefetchTensormap(a) { tensormap_space: Option<TensormapSpace>, a: Address }
        ; Space { Global ".global" Local ".local" }
        ; Level { L1 ".L1" L2 ".L2" }
        ; Cache { L1 ".L1" L2 ".L2" L2EvictLast ".L2::evict_last" L2EvictNormal ".L2::evict_normal"
            Tensormap ".tensormap" }
        ; PrefetchSize { L1_32B ".L1::32B" }
        ; EvictionPriority { L2EvictLast ".L2::evict_last" L2EvictNormal ".L2::evict_normal" }
        ; TensormapSpace { Const ".const" Param ".param" }
    }
    prefetchu::Prefetchu {
        Plain(PrefetchuPlain) PrefetchuPlain(a) { a: Address }
    }
    red::Red {
        Scalar(RedScalar) RedScalar(op ty a b) { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>, op: Op,
            cache_hint: Option<CacheHint>, ty: Type, a: Address, b: Operand, cache_policy: Option<Operand> }
        AddNoftz(RedAddNoftz) RedAddNoftz(ty a b) { sem: Option<Sem>, scope: Option<Scope>, space: Option<Space>,
            cache_hint: Option<CacheHint>, ty: NoftzType, a: Address, b: Operand, cache_policy: Option<Operand> }
        VectorF32(RedVectorF32) RedVectorF32(vec_32_bit a b) { sem: Option<Sem>, scope: Option<Scope>, global: bool,
            noftz: bool, cache_hint: Option<CacheHint>, vec_32_bit: Vec32Bit, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        VectorHalf(RedVectorHalf) RedVectorHalf(op vec_16_bit half_word_type a b) { sem: Option<Sem>,
            scope: Option<Scope>, global: bool, op: VectorOp, cache_hint: Option<CacheHint>, vec_16_bit: Vec16Bit,
            half_word_type: HalfWordType, a: Address, b: Operand, cache_policy: Option<Operand> }
        VectorPacked(RedVectorPacked) RedVectorPacked(op vec_32_bit packed_type a b) { sem: Option<Sem>,
            scope: Option<Scope>, global: bool, op: VectorOp, cache_hint: Option<CacheHint>, vec_32_bit: Vec32Bit,
            packed_type: PackedType, a: Address, b: Operand, cache_policy: Option<Operand> }
        ; Sem { Relaxed ".relaxed" Release ".release" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Space { Global ".global" Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; Op { And ".and" Or ".or" Xor ".xor" Add ".add" Inc ".inc" Dec ".dec" Min ".min" Max ".max" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; Type { B32 ".b32" B64 ".b64" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; NoftzType { F16 ".f16" F16x2 ".f16x2" Bf16 ".bf16" Bf16x2 ".bf16x2" F32 ".f32" }
        ; Vec32Bit { V2 ".v2" V4 ".v4" }
        ; VectorOp { Add ".add" Min ".min" Max ".max" }
        ; Vec16Bit { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; HalfWordType { F16 ".f16" Bf16 ".bf16" }
        ; PackedType { F16x2 ".f16x2" Bf16x2 ".bf16x2" }
    }
    red_async::RedAsync {
        IncDec(RedAsyncIncDec) RedAsyncIncDec(sem scope completion_mechanism op ty a b mbar) { sem: SharedSem,
            scope: SharedScope, ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, op: IncDecOp,
            ty: IncDecType, a: Address, b: Operand, mbar: Address }
        MinMax(RedAsyncMinMax) RedAsyncMinMax(sem scope completion_mechanism op ty a b mbar) { sem: SharedSem,
            scope: SharedScope, ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, op: MinMaxOp,
            ty: MinMaxType, a: Address, b: Operand, mbar: Address }
        Bitwise(RedAsyncBitwise) RedAsyncBitwise(sem scope completion_mechanism op ty a b mbar) { sem: SharedSem,
            scope: SharedScope, ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, op: BitwiseOp,
            ty: BitwiseType, a: Address, b: Operand, mbar: Address }
        Add(RedAsyncAdd) RedAsyncAdd(sem scope completion_mechanism ty a b mbar) { sem: SharedSem, scope: SharedScope,
            ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, ty: AddType, a: Address, b: Operand,
            mbar: Address }
        NoMbarrier(RedAsyncNoMbarrier) RedAsyncNoMbarrier(sem scope completion_mechanism op ty a b) { sem: SharedSem,
            scope: SharedScope, ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, op: Op, ty: Type,
            a: Address, b: Operand }
        Global(RedAsyncGlobal) RedAsyncGlobal(sem scope op ty a b) { mmio: bool, sem: GlobalSem, scope: GlobalScope,
            ss: Option<GlobalSs>, op: Op, ty: Type, a: Address, b: Operand }
        ; SharedSem { Relaxed ".relaxed" }
        ; SharedScope { Cluster ".cluster" }
        ; SharedSs { SharedCluster ".shared::cluster" }
        ; CompletionMechanism { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
        ; IncDecOp { Inc ".inc" Dec ".dec" }
        ; IncDecType { U32 ".u32" }
        ; MinMaxOp { Min ".min" Max ".max" }
        ; MinMaxType { U32 ".u32" S32 ".s32" }
        ; BitwiseOp { And ".and" Or ".or" Xor ".xor" }
        ; BitwiseType { B32 ".b32" }
        ; AddType { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; Op { Inc ".inc" Dec ".dec" Min ".min" Max ".max" And ".and" Or ".or" Xor ".xor" Add ".add" }
        ; Type { B32 ".b32" U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" }
        ; GlobalSem { Release ".release" Relaxed ".relaxed" }
        ; GlobalScope { Gpu ".gpu" Sys ".sys" }
        ; GlobalSs { Global ".global" }
    }
    st::St {
        Weak(StWeak) StWeak(ty a b) { weak: bool, ss: Option<Ss>, cop: Option<Cop>,
            level2_eviction_priority: Option<L2EvictionPriority>, cache_hint: Option<CacheHint>, vec: Option<Vector>,
            ty: Type, a: Address, b: Operand, cache_policy: Option<Operand> }
        WeakEvict(StWeakEvict) StWeakEvict(level1_eviction_priority ty a b) { weak: bool, ss: Option<Ss>,
            level1_eviction_priority: L1EvictionPriority, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, vec: Option<Vector>, ty: Type, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        Volatile(StVolatile) StVolatile(ty a b) { ss: Option<Ss>, level2_eviction_priority: Option<L2EvictionPriority>,
            vec: Option<Vector>, ty: Type, a: Address, b: Operand }
        Relaxed(StRelaxed) StRelaxed(scope ty a b) { scope: Scope, ss: Option<Ss>,
            level1_eviction_priority: Option<L1EvictionPriority>, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, vec: Option<Vector>, ty: Type, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        Release(StRelease) StRelease(scope ty a b) { scope: Scope, ss: Option<Ss>,
            level1_eviction_priority: Option<L1EvictionPriority>, level2_eviction_priority: Option<L2EvictionPriority>,
            cache_hint: Option<CacheHint>, vec: Option<Vector>, ty: Type, a: Address, b: Operand,
            cache_policy: Option<Operand> }
        Mmio(StMmio) StMmio(sem ty a b) { sem: Sem, global: bool, ty: Type, a: Address, b: Operand }
        ; Ss { Global ".global" Local ".local" Param ".param" ParamFunc ".param::func" Shared ".shared"
            SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; Cop { Wb ".wb" Cg ".cg" Cs ".cs" Wt ".wt" }
        ; L2EvictionPriority { L2EvictNormal ".L2::evict_normal" L2EvictFirst ".L2::evict_first"
            L2EvictLast ".L2::evict_last" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; Vector { V2 ".v2" V4 ".v4" V8 ".v8" }
        ; Type { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" B128 ".b128" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64"
            S8 ".s8" S16 ".s16" S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; L1EvictionPriority { L1EvictNormal ".L1::evict_normal" L1EvictUnchanged ".L1::evict_unchanged"
            L1EvictFirst ".L1::evict_first" L1EvictLast ".L1::evict_last" L1NoAllocate ".L1::no_allocate" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Sem { Relaxed ".relaxed" Release ".release" }
    }
    st_async::StAsync {
        SharedCluster(StAsyncSharedCluster) StAsyncSharedCluster(completion_mechanism ty a b mbar) { weak: bool,
            cluster: bool, ss: Option<SharedSs>, completion_mechanism: CompletionMechanism, vec: Option<Vector>,
            ty: SharedType, a: Address, b: Operand, mbar: Address }
        SharedCta(StAsyncSharedCta) StAsyncSharedCta(shared ty a b mbar) { weak: bool, shared: Shared,
            completion_mechanism: Option<CompletionMechanism>, vec: Option<Vector>, ty: SharedType, a: Address,
            b: Operand, mbar: Address }
        Global(StAsyncGlobal) StAsyncGlobal(sem scope ty a b) { mmio: bool, sem: Sem, scope: GlobalScope,
            ss: Option<GlobalSs>, ty: Type, a: Address, b: Operand }
        NoMbarrier(StAsyncNoMbarrier) StAsyncNoMbarrier(ty a b) { weak: bool, scope: Option<Scope>, ss: Option<Ss>,
            completion_mechanism: Option<CompletionMechanism>, ty: Type, a: Address, b: Operand }
        ; SharedSs { SharedCluster ".shared::cluster" }
        ; CompletionMechanism { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
        ; Vector { V2 ".v2" V4 ".v4" }
        ; SharedType { B32 ".b32" B64 ".b64" B128 ".b128" U32 ".u32" U64 ".u64" S32 ".s32" S64 ".s64" F32 ".f32"
            F64 ".f64" }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
        ; Sem { Release ".release" }
        ; GlobalScope { Gpu ".gpu" Sys ".sys" }
        ; GlobalSs { Global ".global" }
        ; Type { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" U8 ".u8" U16 ".u16" U32 ".u32" U64 ".u64" S8 ".s8" S16 ".s16"
            S32 ".s32" S64 ".s64" F32 ".f32" F64 ".f64" }
        ; Scope { Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Ss { Global ".global" Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
    }
    st_bulk::StBulk {
        Plain(StBulkPlain) StBulkPlain(a size initval) { weak: bool, shared_cta: bool, a: Address, size: Operand,
            initval: Operand }
    }
    stackrestore::Stackrestore {
        Plain(StackrestorePlain) StackrestorePlain(ty a) { ty: Type, a: Operand }
        ; Type { U32 ".u32" U64 ".u64" }
    }
    stacksave::Stacksave {
        Plain(StacksavePlain) StacksavePlain(ty d) { ty: Type, d: Operand }
        ; Type { U32 ".u32" U64 ".u64" }
    }
    bra::Bra {
        Plain(BraPlain) BraPlain(tgt) { uni: bool, tgt: Operand }
    }
    brkpt::Brkpt {
        Plain(BrkptPlain) BrkptPlain() { }
    }
    brx_idx::BrxIdx {
        Plain(BrxIdxPlain) BrxIdxPlain(index tlist) { uni: bool, index: Operand, tlist: Operand }
    }
    call::Call {
        Direct(CallDirect) CallDirect(func) { uni: bool, ret_param: Vec<Operand>, func: Operand,
            param_list: Vec<Operand> }
        Indirect(CallIndirect) CallIndirect(fptr flist) { uni: bool, ret_param: Vec<Operand>, fptr: Operand,
            param_list: Vec<Operand>, flist: Operand }
    }
    exit::Exit {
        Plain(ExitPlain) ExitPlain() { }
    }
    nanosleep::Nanosleep {
        Plain(NanosleepPlain) NanosleepPlain(t) { t: Operand }
    }
    pmevent::Pmevent {
        Index(PmeventIndex) PmeventIndex(a) { a: Operand }
        Mask(PmeventMask) PmeventMask(a) { a: Operand }
    }
    ret::Ret {
        Plain(RetPlain) RetPlain() { uni: bool }
    }
    setmaxnreg::Setmaxnreg {
        Plain(SetmaxnregPlain) SetmaxnregPlain(action imm_reg_count) { action: Action, imm_reg_count: Operand }
        ; Action { Inc ".inc" Dec ".dec" }
    }
    trace_mark::TraceMark {
        Plain(TraceMarkPlain) TraceMarkPlain(imm) { imm: Operand }
        Value(TraceMarkValue) TraceMarkValue(ty imm a) { ty: Type, imm: Operand, a: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    trap::Trap {
        Plain(TrapPlain) TrapPlain() { }
    }
    istypep::Istypep {
        Plain(IstypepPlain) IstypepPlain(ty p a) { ty: Type, p: Operand, a: Operand }
        ; Type { Texref ".texref" Samplerref ".samplerref" Surfref ".surfref" }
    }
    suld::Suld {
        Plain(SuldPlain) SuldPlain(geom dtype clamp d a b) { geom: Geom, cop: Option<Cop>, vec: Option<Vector>,
            dtype: Dtype, clamp: Clamp, d: Operand, a: Operand, b: Operand }
        ; Geom { _1d ".1d" _2d ".2d" _3d ".3d" A1d ".a1d" A2d ".a2d" }
        ; Cop { Ca ".ca" Cg ".cg" Cs ".cs" Cv ".cv" }
        ; Vector { V2 ".v2" V4 ".v4" }
        ; Dtype { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" }
        ; Clamp { Trap ".trap" Clamp ".clamp" Zero ".zero" }
    }
    suq::Suq {
        Plain(SuqPlain) SuqPlain(query d a) { query: Query, d: Operand, a: Address }
        ; Query { Width ".width" Height ".height" Depth ".depth" ChannelDataType ".channel_data_type"
            ChannelOrder ".channel_order" ArraySize ".array_size" MemoryLayout ".memory_layout" }
    }
    sured::Sured {
        Byte(SuredByte) SuredByte(op geom ctype clamp a b c) { op: Op, geom: Geom, ctype: ByteType, clamp: Clamp,
            a: Operand, b: Operand, c: Operand }
        Sample(SuredSample) SuredSample(op geom ctype clamp a b c) { op: Op, geom: Geom, ctype: SampleType,
            clamp: Clamp, a: Operand, b: Operand, c: Operand }
        ; Op { Add ".add" Min ".min" Max ".max" And ".and" Or ".or" }
        ; Geom { _1d ".1d" _2d ".2d" _3d ".3d" }
        ; ByteType { U32 ".u32" U64 ".u64" S32 ".s32" B32 ".b32" S64 ".s64" }
        ; Clamp { Trap ".trap" Clamp ".clamp" Zero ".zero" }
        ; SampleType { B32 ".b32" B64 ".b64" }
    }
    sust::Sust {
        Byte(SustByte) SustByte(geom ctype clamp a b c) { geom: Geom, cop: Option<Cop>, vec: Option<Vector>,
            ctype: Ctype, clamp: Clamp, a: Operand, b: Operand, c: Operand }
        Sample(SustSample) SustSample(geom clamp a b c) { geom: Geom, cop: Option<Cop>, vec: Option<Vector>,
            clamp: Clamp, a: Operand, b: Operand, c: Operand }
        ; Geom { _1d ".1d" _2d ".2d" _3d ".3d" A1d ".a1d" A2d ".a2d" }
        ; Cop { Wb ".wb" Cg ".cg" Cs ".cs" Wt ".wt" }
        ; Vector { V2 ".v2" V4 ".v4" }
        ; Ctype { B8 ".b8" B16 ".b16" B32 ".b32" B64 ".b64" }
        ; Clamp { Trap ".trap" Clamp ".clamp" Zero ".zero" }
    }
    tex::Tex {
        Plain(Box<TexPlain>) TexPlain(geom dtype ctype d a c) { uni: bool, geom: Geom, dtype: Dtype, ctype: Ctype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, e: Option<Operand>,
            f: Option<Operand> }
        F16x2(Box<TexF16x2>) TexF16x2(geom ctype d a c) { uni: bool, geom: Geom, ctype: Ctype, d: Operand,
            p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, e: Option<Operand>, f: Option<Operand> }
        Base(Box<TexBase>) TexBase(geom dtype ctype d a c) { uni: bool, geom: Geom, dtype: Dtype, ctype: Ctype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, e: Option<Operand>,
            f: Option<Operand> }
        Level(Box<TexLevel>) TexLevel(geom dtype ctype d a c lod) { uni: bool, geom: Geom, dtype: Dtype, ctype: Ctype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, lod: Operand,
            e: Option<Operand>, f: Option<Operand> }
        Grad(Box<TexGrad>) TexGrad(geom dtype ctype d a c d_pdx d_pdy) { uni: bool, geom: Geom, dtype: Dtype,
            ctype: Ctype, d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, d_pdx: Operand,
            d_pdy: Operand, e: Option<Operand>, f: Option<Operand> }
        BaseF16x2(Box<TexBaseF16x2>) TexBaseF16x2(geom ctype d a c) { uni: bool, geom: Geom, ctype: Ctype, d: Operand,
            p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, e: Option<Operand>, f: Option<Operand> }
        LevelF16x2(Box<TexLevelF16x2>) TexLevelF16x2(geom ctype d a c lod) { uni: bool, geom: Geom, ctype: Ctype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, lod: Operand,
            e: Option<Operand>, f: Option<Operand> }
        GradF16x2(Box<TexGradF16x2>) TexGradF16x2(geom ctype d a c d_pdx d_pdy) { uni: bool, geom: Geom, ctype: Ctype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, d_pdx: Operand, d_pdy: Operand,
            e: Option<Operand>, f: Option<Operand> }
        ; Geom { _1d ".1d" _2d ".2d" _3d ".3d" A1d ".a1d" A2d ".a2d" Cube ".cube" Acube ".acube" _2dms ".2dms"
            A2dms ".a2dms" }
        ; Dtype { U32 ".u32" S32 ".s32" F16 ".f16" F32 ".f32" }
        ; Ctype { S32 ".s32" F32 ".f32" }
    }
    tld4::Tld4 {
        Plain(Box<Tld4Plain>) Tld4Plain(comp geom dtype d a c) { uni: bool, comp: Comp, geom: Geom, dtype: Dtype,
            d: Operand, p: Option<Operand>, a: Operand, b: Option<Operand>, c: Operand, e: Option<Operand>,
            f: Option<Operand> }
        ; Comp { R ".r" G ".g" B ".b" A ".a" }
        ; Geom { _2d ".2d" A2d ".a2d" Cube ".cube" Acube ".acube" }
        ; Dtype { U32 ".u32" S32 ".s32" F32 ".f32" }
    }
    txq::Txq {
        Texture(TxqTexture) TxqTexture(tquery d a) { tquery: Tquery, d: Operand, a: Address }
        Level(TxqLevel) TxqLevel(tlquery d a lod) { tlquery: Tlquery, d: Operand, a: Address, lod: Operand }
        Sampler(TxqSampler) TxqSampler(squery d a) { squery: Squery, d: Operand, a: Address }
        ; Tquery { Width ".width" Height ".height" Depth ".depth" ChannelDataType ".channel_data_type"
            ChannelOrder ".channel_order" NormalizedCoords ".normalized_coords" ArraySize ".array_size"
            NumMipmapLevels ".num_mipmap_levels" NumSamples ".num_samples" MemoryLayout ".memory_layout" }
        ; Tlquery { Width ".width" Height ".height" Depth ".depth" }
        ; Squery { ForceUnnormalizedCoords ".force_unnormalized_coords" FilterMode ".filter_mode"
            AddrMode0 ".addr_mode_0" AddrMode1 ".addr_mode_1" AddrMode2 ".addr_mode_2" }
    }
    applypriority_async_bulk::ApplypriorityAsyncBulk {
        Plain(ApplypriorityAsyncBulkPlain) ApplypriorityAsyncBulkPlain(completion_mechanism eviction_priority a size) {
            src: Option<Src>, completion_mechanism: CompletionMechanism, eviction_priority: EvictionPriority,
            a: Address, size: Operand }
        ; Src { Global ".global" }
        ; CompletionMechanism { BulkGroup ".bulk_group" }
        ; EvictionPriority { L2EvictNormal ".L2::evict_normal" }
    }
    applypriority_async_bulk_tensor::ApplypriorityAsyncBulkTensor {
        Plain(Box<ApplypriorityAsyncBulkTensorPlain>)
            ApplypriorityAsyncBulkTensorPlain(dim completion_mechanism eviction_priority tensor_map tensor_coords) {
            dim: Dim, src: Option<Src>, completion_mechanism: CompletionMechanism, load_mode: Option<LoadMode>,
            eviction_priority: EvictionPriority, override_global_address: bool,
            override_attribute: Option<OverrideAttribute>, tensor_map: Operand, g_addr_to_override: Option<Operand>,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, im2col_info: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Src { Global ".global" }
        ; CompletionMechanism { BulkGroup ".bulk_group" }
        ; LoadMode { Tile ".tile" TileGather4 ".tile::gather4" Im2col ".im2col" Im2colW ".im2col::w"
            Im2colW128 ".im2col::w::128" TileScatter4 ".tile::scatter4" Im2colNoOffs ".im2col_no_offs"
            Im2colNoOffsW ".im2col_no_offs::w" }
        ; EvictionPriority { L2EvictNormal ".L2::evict_normal" }
        ; OverrideAttribute { GlobalDimStride ".override::global_dim_stride" GlobalDim ".override::global_dim" }
    }
    cp_async::CpAsync {
        Ca(Box<CpAsyncCa>) CpAsyncCa(shared dst src cp_size) { shared: Shared, cache_hint: Option<CacheHint>,
            prefetch_size: Option<PrefetchSize>, dst: Address, src: Address, cp_size: Operand,
            src_size: Option<Operand>, cache_policy: Option<Operand> }
        Cg(Box<CpAsyncCg>) CpAsyncCg(shared dst src) { shared: Shared, cache_hint: Option<CacheHint>,
            prefetch_size: Option<PrefetchSize>, dst: Address, src: Address, src_size: Option<Operand>,
            cache_policy: Option<Operand> }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; PrefetchSize { L2_64B ".L2::64B" L2_128B ".L2::128B" L2_256B ".L2::256B" L1_32B ".L1::32B" }
    }
    cp_async_bulk::CpAsyncBulk {
        GlobalToShared(Box<CpAsyncBulkGlobalToShared>)
            CpAsyncBulkGlobalToShared(dst src completion_mechanism dst_mem src_mem size mbar) { sem: Option<Weak>,
            dst: SharedCta, src: Global, completion_mechanism: Mbarrier, report_mechanism: Option<ReportMechanism>,
            cache_hint: Option<CacheHint>, ignore_oob: bool, dst_mem: Address, src_mem: Address, size: Operand,
            ignore_bytes_left: Option<Operand>, ignore_bytes_right: Option<Operand>, mbar: Address,
            cache_policy: Option<Operand> }
        GlobalToSharedRelaxed(Box<CpAsyncBulkGlobalToSharedRelaxed>)
            CpAsyncBulkGlobalToSharedRelaxed(dst src completion_mechanism ty dst_mem src_mem size mbar) {
            sem: Option<Relaxed>, scope: Option<Scope>, dst: SharedCta, src: Global, completion_mechanism: Mbarrier,
            report_mechanism: Option<ReportMechanism>, cache_hint: Option<CacheHint>, ignore_oob: bool, ty: Type,
            dst_mem: Address, src_mem: Address, size: Operand, ignore_bytes_left: Option<Operand>,
            ignore_bytes_right: Option<Operand>, mbar: Address, cache_policy: Option<Operand> }
        GlobalToCluster(Box<CpAsyncBulkGlobalToCluster>)
            CpAsyncBulkGlobalToCluster(dst src completion_mechanism dst_mem src_mem size mbar) { sem: Option<Weak>,
            dst: SharedCluster, src: Global, completion_mechanism: Mbarrier, report_mechanism: Option<ReportMechanism>,
            multicast: Option<Multicast>, cache_hint: Option<CacheHint>, dst_mem: Address, src_mem: Address,
            size: Operand, mbar: Address, cta_mask: Option<Operand>, cache_policy: Option<Operand> }
        GlobalToClusterRelaxed(Box<CpAsyncBulkGlobalToClusterRelaxed>)
            CpAsyncBulkGlobalToClusterRelaxed(dst src completion_mechanism ty dst_mem src_mem size mbar) {
            sem: Option<Relaxed>, scope: Option<Scope>, dst: SharedCluster, src: Global, completion_mechanism: Mbarrier,
            report_mechanism: Option<ReportMechanism>, multicast: Option<Multicast>, cache_hint: Option<CacheHint>,
            ty: Type, dst_mem: Address, src_mem: Address, size: Operand, mbar: Address, cta_mask: Option<Operand>,
            cache_policy: Option<Operand> }
        SharedToCluster(Box<CpAsyncBulkSharedToCluster>)
            CpAsyncBulkSharedToCluster(dst src completion_mechanism dst_mem src_mem size mbar) { sem: Option<Weak>,
            dst: SharedCluster, src: SharedCta, completion_mechanism: Mbarrier, dst_mem: Address, src_mem: Address,
            size: Operand, mbar: Address }
        SharedToClusterRelaxed(Box<CpAsyncBulkSharedToClusterRelaxed>)
            CpAsyncBulkSharedToClusterRelaxed(dst src completion_mechanism ty dst_mem src_mem size mbar) {
            sem: Option<Relaxed>, scope: Option<ClusterScope>, dst: SharedCluster, src: SharedCta,
            completion_mechanism: Mbarrier, ty: Type, dst_mem: Address, src_mem: Address, size: Operand, mbar: Address }
        SharedToGlobal(Box<CpAsyncBulkSharedToGlobal>)
            CpAsyncBulkSharedToGlobal(dst src completion_mechanism dst_mem src_mem size) { sem: Option<Weak>,
            dst: Global, src: SharedCta, completion_mechanism: BulkGroup, cache_hint: Option<CacheHint>, cp_mask: bool,
            dst_mem: Address, src_mem: Address, size: Operand, cache_policy: Option<Operand>, byte_mask: Option<Operand>
            }
        SharedToGlobalRelaxed(Box<CpAsyncBulkSharedToGlobalRelaxed>)
            CpAsyncBulkSharedToGlobalRelaxed(dst src completion_mechanism ty dst_mem src_mem size) {
            sem: Option<Relaxed>, scope: Option<Scope>, dst: Global, src: SharedCta, completion_mechanism: BulkGroup,
            cache_hint: Option<CacheHint>, cp_mask: bool, ty: Type, dst_mem: Address, src_mem: Address, size: Operand,
            cache_policy: Option<Operand>, byte_mask: Option<Operand> }
        ; Weak { Weak ".weak" }
        ; SharedCta { SharedCta ".shared::cta" }
        ; Global { Global ".global" }
        ; Mbarrier { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
        ; ReportMechanism { MbarrierReportDisabled ".mbarrier::report::disabled"
            MbarrierReportValidityPer16bytes80000000 ".mbarrier::report::validity::per_16bytes::80000000"
            MbarrierReportValidityPer16bytes8000 ".mbarrier::report::validity::per_16bytes::8000"
            MbarrierReportValidityPer16bytes80 ".mbarrier::report::validity::per_16bytes::80"
            MbarrierReportValidityPer16bytes8 ".mbarrier::report::validity::per_16bytes::8"
            MbarrierReportValidityPerElementFf ".mbarrier::report::validity::per_element::ff" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; Relaxed { Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Type { B128 ".b128" }
        ; SharedCluster { SharedCluster ".shared::cluster" }
        ; Multicast { Cluster ".multicast::cluster" Cluster16b ".multicast::cluster::16b"
            Cluster32b ".multicast::cluster::32b" }
        ; ClusterScope { Cta ".cta" Cluster ".cluster" }
        ; BulkGroup { BulkGroup ".bulk_group" }
    }
    cp_async_bulk_commit_group::CpAsyncBulkCommitGroup {
        Plain(CpAsyncBulkCommitGroupPlain) CpAsyncBulkCommitGroupPlain() { }
    }
    cp_async_bulk_prefetch::CpAsyncBulkPrefetch {
        Plain(CpAsyncBulkPrefetchPlain) CpAsyncBulkPrefetchPlain(src src_mem size) { src: Src,
            cache_hint: Option<CacheHint>, src_mem: Address, size: Operand, cache_policy: Option<Operand> }
        Priority(CpAsyncBulkPrefetchPriority) CpAsyncBulkPrefetchPriority(src eviction_priority src_mem size) {
            src: Src, eviction_priority: EvictionPriority, src_mem: Address, size: Operand }
        ; Src { Global ".global" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; EvictionPriority { L2EvictLast ".L2::evict_last" }
    }
    cp_async_bulk_prefetch_tensor::CpAsyncBulkPrefetchTensor {
        Plain(Box<CpAsyncBulkPrefetchTensorPlain>) CpAsyncBulkPrefetchTensorPlain(dim src tensor_map tensor_coords) {
            dim: Dim, src: Src, load_mode: Option<LoadMode>, cache_hint: Option<CacheHint>,
            override_global_address: bool, override_attribute: Option<OverrideAttribute>, tensor_map: Operand,
            g_addr_to_override: Option<Operand>, tensor_size_to_override: Option<Operand>,
            tensor_lower_stride_to_override: Option<Operand>, tensor_upper_stride_to_override: Option<Operand>,
            tensor_coords: Operand, im2col_info: Option<Operand>, cache_policy: Option<Operand> }
        Priority(Box<CpAsyncBulkPrefetchTensorPriority>)
            CpAsyncBulkPrefetchTensorPriority(dim src eviction_priority tensor_map tensor_coords) { dim: Dim, src: Src,
            load_mode: Option<LoadMode>, eviction_priority: EvictionPriority, override_global_address: bool,
            override_attribute: Option<OverrideAttribute>, tensor_map: Operand, g_addr_to_override: Option<Operand>,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, im2col_info: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Src { Global ".global" }
        ; LoadMode { Tile ".tile" TileGather4 ".tile::gather4" Im2col ".im2col" Im2colW ".im2col::w"
            Im2colW128 ".im2col::w::128" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; EvictionPriority { L2EvictLast ".L2::evict_last" }
    }
    cp_async_bulk_tensor::CpAsyncBulkTensor {
        GlobalToShared(Box<CpAsyncBulkTensorGlobalToShared>)
            CpAsyncBulkTensorGlobalToShared(dim dst src completion_mechanism dst_mem tensor_map tensor_coords mbar) {
            dim: Dim, dst: SharedCta, src: Global, load_mode: Option<LoadMode>, completion_mechanism: Mbarrier,
            report_mechanism: Option<ReportMechanism>, cta_group: Option<CtaGroup>, cache_hint: Option<CacheHint>,
            override_global_address: bool, override_attribute: Option<OverrideAttribute>, scope: Option<Scope>,
            dst_mem: Address, tensor_map: Operand, g_addr_to_override: Option<Operand>,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, mbar: Address,
            im2col_info: Option<Operand>, cache_policy: Option<Operand> }
        GlobalToCluster(Box<CpAsyncBulkTensorGlobalToCluster>)
            CpAsyncBulkTensorGlobalToCluster(dim dst src completion_mechanism dst_mem tensor_map tensor_coords mbar) {
            dim: Dim, dst: SharedCluster, src: Global, load_mode: Option<LoadMode>, completion_mechanism: Mbarrier,
            report_mechanism: Option<ReportMechanism>, multicast: Option<Multicast>, cta_group: Option<CtaGroup>,
            cache_hint: Option<CacheHint>, override_global_address: bool, override_attribute: Option<OverrideAttribute>,
            scope: Option<Scope>, dst_mem: Address, tensor_map: Operand, g_addr_to_override: Option<Operand>,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, mbar: Address,
            im2col_info: Option<Operand>, cta_mask: Option<Operand>, cache_policy: Option<Operand> }
        SharedToGlobal(Box<CpAsyncBulkTensorSharedToGlobal>)
            CpAsyncBulkTensorSharedToGlobal(dim dst src completion_mechanism tensor_map tensor_coords src_mem) {
            dim: Dim, dst: Global, src: SharedCta, load_mode: Option<StoreMode>, completion_mechanism: BulkGroup,
            report_mechanism: Option<ReportMechanism>, cache_hint: Option<CacheHint>, override_global_address: bool,
            override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, tensor_map: Operand,
            g_addr_to_override: Option<Operand>, tensor_size_to_override: Option<Operand>,
            tensor_lower_stride_to_override: Option<Operand>, tensor_upper_stride_to_override: Option<Operand>,
            tensor_coords: Operand, src_mem: Address, cache_policy: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; SharedCta { SharedCta ".shared::cta" }
        ; Global { Global ".global" }
        ; LoadMode { Tile ".tile" TileGather4 ".tile::gather4" Im2col ".im2col" Im2colW ".im2col::w"
            Im2colW128 ".im2col::w::128" }
        ; Mbarrier { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
        ; ReportMechanism { MbarrierReportDisabled ".mbarrier::report::disabled"
            MbarrierReportValidityPer16bytes80000000 ".mbarrier::report::validity::per_16bytes::80000000"
            MbarrierReportValidityPer16bytes8000 ".mbarrier::report::validity::per_16bytes::8000"
            MbarrierReportValidityPer16bytes80 ".mbarrier::report::validity::per_16bytes::80"
            MbarrierReportValidityPer16bytes8 ".mbarrier::report::validity::per_16bytes::8"
            MbarrierReportValidityPerElementFf ".mbarrier::report::validity::per_element::ff" }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; SharedCluster { SharedCluster ".shared::cluster" }
        ; Multicast { Cluster ".multicast::cluster" Cluster16b ".multicast::cluster::16b"
            Cluster32b ".multicast::cluster::32b" }
        ; StoreMode { Tile ".tile" TileScatter4 ".tile::scatter4" Im2colNoOffs ".im2col_no_offs"
            Im2colNoOffsW ".im2col_no_offs::w" }
        ; BulkGroup { BulkGroup ".bulk_group" }
    }
    cp_async_bulk_wait_group::CpAsyncBulkWaitGroup {
        Plain(CpAsyncBulkWaitGroupPlain) CpAsyncBulkWaitGroupPlain(n) { read: bool, n: Operand }
        SyncRestrict(CpAsyncBulkWaitGroupSyncRestrict) CpAsyncBulkWaitGroupSyncRestrict(sync_restrict n) { read: bool,
            sync_restrict: SyncRestrict, n: Operand }
        ; SyncRestrict { ProxyAsync ".sync_restrict::proxy::async" SharedCta ".sync_restrict::shared::cta"
            SharedCluster ".sync_restrict::shared::cluster" }
    }
    cp_async_commit_group::CpAsyncCommitGroup {
        Plain(CpAsyncCommitGroupPlain) CpAsyncCommitGroupPlain() { }
    }
    cp_async_mbarrier_arrive::CpAsyncMbarrierArrive {
        Plain(CpAsyncMbarrierArrivePlain) CpAsyncMbarrierArrivePlain(addr) { noinc: bool, shared: Option<Shared>,
            addr: Address }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
    }
    cp_async_wait_all::CpAsyncWaitAll {
        Plain(CpAsyncWaitAllPlain) CpAsyncWaitAllPlain() { }
    }
    cp_async_wait_group::CpAsyncWaitGroup {
        Plain(CpAsyncWaitGroupPlain) CpAsyncWaitGroupPlain(n) { n: Operand }
    }
    cp_reduce_async_bulk::CpReduceAsyncBulk {
        SharedToCluster(Box<CpReduceAsyncBulkSharedToCluster>)
            CpReduceAsyncBulkSharedToCluster(dst src completion_mechanism red_op ty dst_mem src_mem size mbar) {
            sem: Option<Sem>, scope: Option<ClusterScope>, dst: SharedCluster, src: SharedCta,
            completion_mechanism: Mbarrier, red_op: RedOp, ty: ClusterType, dst_mem: Address, src_mem: Address,
            size: Operand, mbar: Address }
        SharedToGlobal(Box<CpReduceAsyncBulkSharedToGlobal>)
            CpReduceAsyncBulkSharedToGlobal(dst src completion_mechanism red_op ty dst_mem src_mem size) {
            sem: Option<Sem>, scope: Option<Scope>, dst: Global, src: SharedCta, completion_mechanism: BulkGroup,
            cache_hint: Option<CacheHint>, red_op: RedOp, ty: Type, dst_mem: Address, src_mem: Address, size: Operand,
            cache_policy: Option<Operand> }
        SharedToGlobalNoftz(Box<CpReduceAsyncBulkSharedToGlobalNoftz>)
            CpReduceAsyncBulkSharedToGlobalNoftz(dst src completion_mechanism ty dst_mem src_mem size) {
            sem: Option<Sem>, scope: Option<Scope>, dst: Global, src: SharedCta, completion_mechanism: BulkGroup,
            cache_hint: Option<CacheHint>, ty: NoftzType, dst_mem: Address, src_mem: Address, size: Operand,
            cache_policy: Option<Operand> }
        ; Sem { Relaxed ".relaxed" }
        ; ClusterScope { Cta ".cta" Cluster ".cluster" }
        ; SharedCluster { SharedCluster ".shared::cluster" }
        ; SharedCta { SharedCta ".shared::cta" }
        ; Mbarrier { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
        ; RedOp { And ".and" Or ".or" Xor ".xor" Add ".add" Inc ".inc" Dec ".dec" Min ".min" Max ".max" }
        ; ClusterType { B32 ".b32" U32 ".u32" S32 ".s32" B64 ".b64" U64 ".u64" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Global { Global ".global" }
        ; BulkGroup { BulkGroup ".bulk_group" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; Type { F16 ".f16" Bf16 ".bf16" B32 ".b32" U32 ".u32" S32 ".s32" B64 ".b64" U64 ".u64" S64 ".s64" F32 ".f32"
            F64 ".f64" }
        ; NoftzType { F16 ".f16" Bf16 ".bf16" F32 ".f32" }
    }
    cp_reduce_async_bulk_tensor::CpReduceAsyncBulkTensor {
        Plain(Box<CpReduceAsyncBulkTensorPlain>)
            CpReduceAsyncBulkTensorPlain(dim dst src red_op completion_mechanism tensor_map tensor_coords src_mem) {
            dim: Dim, dst: Dst, src: Src, red_op: RedOp, load_mode: Option<LoadMode>,
            completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, override_global_address: bool,
            override_attribute: Option<OverrideAttribute>, scope: Option<Scope>, tensor_map: Operand,
            g_addr_to_override: Option<Operand>, tensor_size_to_override: Option<Operand>,
            tensor_lower_stride_to_override: Option<Operand>, tensor_upper_stride_to_override: Option<Operand>,
            tensor_coords: Operand, src_mem: Address, cache_policy: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Dst { Global ".global" }
        ; Src { SharedCta ".shared::cta" }
        ; RedOp { Add ".add" Min ".min" Max ".max" Inc ".inc" Dec ".dec" And ".and" Or ".or" Xor ".xor" }
        ; LoadMode { Tile ".tile" Im2colNoOffs ".im2col_no_offs" Im2colNoOffsW ".im2col_no_offs::w"
            TileScatter4 ".tile::scatter4" }
        ; CompletionMechanism { BulkGroup ".bulk_group" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
    }
    multimem_cp_async_bulk::MultimemCpAsyncBulk {
        Plain(Box<MultimemCpAsyncBulkPlain>) MultimemCpAsyncBulkPlain(dst src completion_mechanism dst_mem src_mem size)
            { sem: Option<WeakSem>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, cp_mask: bool,
            dst_mem: Address, src_mem: Address, size: Operand, byte_mask: Option<Operand> }
        Relaxed(Box<MultimemCpAsyncBulkRelaxed>)
            MultimemCpAsyncBulkRelaxed(dst src completion_mechanism ty dst_mem src_mem size) { sem: Option<RelaxedSem>,
            scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, cp_mask: bool,
            ty: Type, dst_mem: Address, src_mem: Address, size: Operand, byte_mask: Option<Operand> }
        ; WeakSem { Weak ".weak" }
        ; Dst { Global ".global" }
        ; Src { SharedCta ".shared::cta" }
        ; CompletionMechanism { BulkGroup ".bulk_group" }
        ; RelaxedSem { Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Type { B128 ".b128" }
    }
    multimem_cp_reduce_async_bulk::MultimemCpReduceAsyncBulk {
        Plain(MultimemCpReduceAsyncBulkPlain)
            MultimemCpReduceAsyncBulkPlain(dst src completion_mechanism red_op ty dst_mem src_mem size) {
            sem: Option<Sem>, scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism,
            red_op: RedOp, ty: Type, dst_mem: Address, src_mem: Address, size: Operand }
        Noftz(MultimemCpReduceAsyncBulkNoftz)
            MultimemCpReduceAsyncBulkNoftz(dst src completion_mechanism ty dst_mem src_mem size) { sem: Option<Sem>,
            scope: Option<Scope>, dst: Dst, src: Src, completion_mechanism: CompletionMechanism, ty: NoftzType,
            dst_mem: Address, src_mem: Address, size: Operand }
        ; Sem { Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Dst { Global ".global" }
        ; Src { SharedCta ".shared::cta" }
        ; CompletionMechanism { BulkGroup ".bulk_group" }
        ; RedOp { And ".and" Or ".or" Xor ".xor" Add ".add" Inc ".inc" Dec ".dec" Min ".min" Max ".max" }
        ; Type { F16 ".f16" Bf16 ".bf16" B32 ".b32" U32 ".u32" S32 ".s32" B64 ".b64" U64 ".u64" S64 ".s64" F32 ".f32"
            F64 ".f64" }
        ; NoftzType { F16 ".f16" Bf16 ".bf16" F32 ".f32" }
    }
    tensormap_cp_fenceproxy::TensormapCpFenceproxy {
        Plain(TensormapCpFenceproxyPlain) TensormapCpFenceproxyPlain(scope dst src size) { scope: Scope, dst: Address,
            src: Address, size: Operand }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
    }
    tensormap_query::TensormapQuery {
        AllocClassLarge(TensormapQueryAllocClassLarge) TensormapQueryAllocClassLarge(p addr) { ss: Option<Ss>,
            p: Operand, addr: Address }
        ; Ss { Global ".global" SharedCta ".shared::cta" Const ".const" Param ".param" ParamEntry ".param::entry" }
    }
    tensormap_replace::TensormapReplace {
        Value(TensormapReplaceValue) TensormapReplaceValue(mode field ty addr new_val) { mode: Mode, field: ValueField,
            ss: Option<Ss>, ty: Type, addr: Address, new_val: Operand }
        Dimension(TensormapReplaceDimension) TensormapReplaceDimension(mode field ty addr ord new_val) { mode: Mode,
            field: DimensionField, ss: Option<Ss>, ty: Type, addr: Address, ord: Operand, new_val: Operand }
        Setting(TensormapReplaceSetting) TensormapReplaceSetting(mode field ty addr new_val) { mode: Mode,
            field: SettingField, ss: Option<Ss>, ty: Type, addr: Address, new_val: Operand }
        AllocClass(TensormapReplaceAllocClass) TensormapReplaceAllocClass(mode alloc_class addr) { mode: Mode,
            alloc_class: AllocClass, ss: Option<Ss>, addr: Address }
        Address(TensormapReplaceAddress) TensormapReplaceAddress(mode alloc_class addr new_val) { mode: Mode,
            alloc_class: AddressAllocClass, ss: Option<Ss>, addr: Address, new_val: Operand }
        ; Mode { Tile ".tile" }
        ; ValueField { GlobalAddress ".global_address" Rank ".rank" }
        ; Ss { Global ".global" SharedCta ".shared::cta" }
        ; Type { B32 ".b32" B64 ".b64" }
        ; DimensionField { BoxDim ".box_dim" GlobalDim ".global_dim" GlobalStride ".global_stride"
            ElementStride ".element_stride" }
        ; SettingField { Elemtype ".elemtype" InterleaveLayout ".interleave_layout" SwizzleMode ".swizzle_mode"
            SwizzleAtomicity ".swizzle_atomicity" FillMode ".fill_mode" }
        ; AllocClass { AllocSmall ".alloc_small" AllocLarge ".alloc_large" }
        ; AddressAllocClass { AllocSmall ".alloc_small" AllocLarge ".alloc_large" AllocSame ".alloc_same" }
    }
    fabric_submit::FabricSubmit {
        Plain(FabricSubmitPlain) FabricSubmitPlain() { submitop: Option<Submitop> }
        CommitGroup(FabricSubmitCommitGroup) FabricSubmitCommitGroup() { }
        ; Submitop { OpRestrictFetching ".op_restrict::fetching" }
    }
    fabric_try_atom::FabricTryAtom {
        Bit(Box<FabricTryAtomBit>)
            FabricTryAtomBit(src completion_mechanism sem_sco red_op_bit type_bit dst_le_id dst_data_off smem_dst smem_src mbar)
            { src: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, sem_sco: SemSco,
            red_op_bit: RedOpBit, type_bit: TypeBit, dst_le_id: Operand, dst_data_off: Operand, smem_dst: Address,
            smem_src: Address, mbar: Address, cache_policy: Option<Operand> }
        ExchCas(Box<FabricTryAtomExchCas>)
            FabricTryAtomExchCas(src completion_mechanism sem_sco red_op_exch_cas type_exch_cas dst_le_id dst_data_off smem_dst smem_src mbar)
            { src: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, sem_sco: SemSco,
            red_op_exch_cas: RedOpExchCas, type_exch_cas: TypeExchCas, dst_le_id: Operand, dst_data_off: Operand,
            smem_dst: Address, smem_src: Address, mbar: Address, cache_policy: Option<Operand> }
        MinMax(Box<FabricTryAtomMinMax>)
            FabricTryAtomMinMax(src completion_mechanism sem_sco red_op_min_max type_min_max dst_le_id dst_data_off smem_dst smem_src mbar)
            { src: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, sem_sco: SemSco,
            red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_le_id: Operand, dst_data_off: Operand,
            smem_dst: Address, smem_src: Address, mbar: Address, cache_policy: Option<Operand> }
        Add(Box<FabricTryAtomAdd>)
            FabricTryAtomAdd(src completion_mechanism sem_sco red_op_add type_add dst_le_id dst_data_off smem_dst smem_src mbar)
            { src: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, sem_sco: SemSco,
            red_op_add: RedOpAdd, type_add: TypeAdd, dst_le_id: Operand, dst_data_off: Operand, smem_dst: Address,
            smem_src: Address, mbar: Address, cache_policy: Option<Operand> }
        ; Src { SharedCta ".shared::cta" }
        ; CompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabric ".mbarrier::complete_tx::16B.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; SemSco { RelaxedSys ".relaxed.sys" }
        ; RedOpBit { And ".and" Xor ".xor" Or ".or" }
        ; TypeBit { B32 ".b32" B64 ".b64" }
        ; RedOpExchCas { Exch ".exch" Cas ".cas" }
        ; TypeExchCas { B32 ".b32" B64 ".b64" B128 ".b128" }
        ; RedOpMinMax { Min ".min" Max ".max" }
        ; TypeMinMax { U32 ".u32" U64 ".u64" F16x2 ".f16x2" Bf16x2 ".bf16x2" S32 ".s32" S64 ".s64" }
        ; RedOpAdd { Add ".add" }
        ; TypeAdd { U32 ".u32" U64 ".u64" F16x2 ".f16x2" Bf16x2 ".bf16x2" F32 ".f32" F64 ".f64" }
    }
    fabric_try_get::FabricTryGet {
        Plain(Box<FabricTryGetPlain>)
            FabricTryGetPlain(dst_space completion_mechanism dst src_le_id src_data_off size bar) { dst_space: Dst,
            completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>, sem_sco: Option<SemSco>,
            dst: Address, src_le_id: Operand, src_data_off: Operand, size: Operand, bar: Address,
            cache_policy: Option<Operand> }
        ; Dst { SharedCta ".shared::cta" }
        ; CompletionMechanism {
            MbarrierCompleteTxBytesMbarrierReportFabric ".mbarrier::complete_tx::bytes.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
    }
    fabric_try_get_async_tensor::FabricTryGetAsyncTensor {
        Plain(Box<FabricTryGetAsyncTensorPlain>)
            FabricTryGetAsyncTensorPlain(dim dst completion_mechanism dst_mem tensor_map tensor_map_le_id tensor_map_off tensor_coords mbar)
            { dim: Dim, dst: Dst, load_mode: Option<LoadMode>, completion_mechanism: CompletionMechanism,
            cache_hint: Option<CacheHint>, override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>,
            dst_mem: Address, tensor_map: Operand, tensor_map_le_id: Operand, tensor_map_off: Operand,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, mbar: Address,
            cache_policy: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Dst { SharedCta ".shared::cta" }
        ; LoadMode { Tile ".tile" }
        ; CompletionMechanism {
            MbarrierCompleteTxBytesMbarrierReportFabric ".mbarrier::complete_tx::bytes.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
    }
    fabric_try_pullred::FabricTryPullred {
        Bit(Box<FabricTryPullredBit>)
            FabricTryPullredBit(dst_space completion_mechanism red_op_bit type_bit dst src_le_id src_data_off size bar imm_membermask)
            { dst_space: Dst, completion_mechanism: CompletionMechanism, sem_sco: Option<SemSco>, red_op_bit: RedOpBit,
            type_bit: TypeBit, dst: Address, src_le_id: Operand, src_data_off: Operand, size: Operand, bar: Address,
            imm_membermask: Operand }
        MinMax(Box<FabricTryPullredMinMax>)
            FabricTryPullredMinMax(dst_space completion_mechanism red_op_min_max type_min_max dst src_le_id src_data_off size bar imm_membermask)
            { dst_space: Dst, completion_mechanism: CompletionMechanism, sem_sco: Option<SemSco>,
            red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst: Address, src_le_id: Operand,
            src_data_off: Operand, size: Operand, bar: Address, imm_membermask: Operand }
        Add(Box<FabricTryPullredAdd>)
            FabricTryPullredAdd(dst_space completion_mechanism red_op_add type_add dst src_le_id src_data_off size bar imm_membermask)
            { dst_space: Dst, completion_mechanism: CompletionMechanism, sem_sco: Option<SemSco>, red_op_add: RedOpAdd,
            type_add: TypeAdd, dst: Address, src_le_id: Operand, src_data_off: Operand, size: Operand, bar: Address,
            imm_membermask: Operand }
        AddAcc16(Box<FabricTryPullredAddAcc16>)
            FabricTryPullredAddAcc16(dst_space completion_mechanism red_op_add_acc16 type_add_acc16 dst src_le_id src_data_off size bar imm_membermask)
            { dst_space: Dst, completion_mechanism: CompletionMechanism, sem_sco: Option<SemSco>,
            red_op_add_acc16: RedOpAddAcc16, type_add_acc16: TypeAddAcc16, dst: Address, src_le_id: Operand,
            src_data_off: Operand, size: Operand, bar: Address, imm_membermask: Operand }
        AddAcc32(Box<FabricTryPullredAddAcc32>)
            FabricTryPullredAddAcc32(dst_space completion_mechanism red_op_add_acc32 type_add_acc32 dst src_le_id src_data_off size bar imm_membermask)
            { dst_space: Dst, completion_mechanism: CompletionMechanism, sem_sco: Option<SemSco>,
            red_op_add_acc32: RedOpAddAcc32, type_add_acc32: TypeAddAcc32, dst: Address, src_le_id: Operand,
            src_data_off: Operand, size: Operand, bar: Address, imm_membermask: Operand }
        ; Dst { SharedCta ".shared::cta" }
        ; CompletionMechanism {
            MbarrierCompleteTxBytesMbarrierReportFabric ".mbarrier::complete_tx::bytes.mbarrier::report::fabric" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
        ; RedOpBit { And ".and" Xor ".xor" Or ".or" }
        ; TypeBit { B32 ".b32" B64 ".b64" }
        ; RedOpMinMax { Min ".min" Max ".max" }
        ; TypeMinMax { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" Bf16 ".bf16" F16 ".f16" E4m3 ".e4m3" E5m2 ".e5m2" }
        ; RedOpAdd { Add ".add" }
        ; TypeAdd { U32 ".u32" U64 ".u64" F16 ".f16" Bf16 ".bf16" F32 ".f32" }
        ; RedOpAddAcc16 { AddAccF16 ".add.acc::f16" }
        ; TypeAddAcc16 { E4m3 ".e4m3" E5m2 ".e5m2" }
        ; RedOpAddAcc32 { AddAccF32 ".add.acc::f32" }
        ; TypeAddAcc32 { F16 ".f16" Bf16 ".bf16" E4m3 ".e4m3" E5m2 ".e5m2" }
    }
    fabric_try_put::FabricTryPut {
        Plain(Box<FabricTryPutPlain>)
            FabricTryPutPlain(src_space completion_mechanism dst_le_id dst_data_off src size bar) { multimem: bool,
            src_space: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            sem_sco: Option<SemSco>, dst_le_id: Operand, dst_data_off: Operand, src: Address, size: Operand,
            bar: Address, cache_policy: Option<Operand> }
        Masked(Box<FabricTryPutMasked>)
            FabricTryPutMasked(src_space completion_mechanism dst_le_id dst_data_off src size bar bytemask) {
            multimem: bool, src_space: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            sem_sco: Option<SemSco>, dst_le_id: Operand, dst_data_off: Operand, src: Address, size: Operand,
            bar: Address, bytemask: Operand, cache_policy: Option<Operand> }
        Counted(Box<FabricTryPutCounted>)
            FabricTryPutCounted(src_space completion_mechanism dst_le_id dst_data_off dst_counter_off src size bar) {
            multimem: bool, src_space: Src, completion_mechanism: CountedCompletionMechanism,
            cache_hint: Option<CacheHint>, sem_sco: Option<SemSco>, dst_le_id: Operand, dst_data_off: Operand,
            dst_counter_off: Operand, src: Address, size: Operand, bar: Address, cache_policy: Option<Operand> }
        ; Src { SharedCta ".shared::cta" }
        ; CompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabric ".mbarrier::complete_tx::16B.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
        ; CountedCompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabricCountedBytes ".mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes"
            }
    }
    fabric_try_put_async_tensor::FabricTryPutAsyncTensor {
        Plain(Box<FabricTryPutAsyncTensorPlain>)
            FabricTryPutAsyncTensorPlain(dim src_space completion_mechanism tensor_map tensor_map_le_id tensor_map_off tensor_coords src size_bytes mbar)
            { multimem: bool, dim: Dim, src_space: Src, load_mode: Option<LoadMode>,
            completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, tensor_map: Operand,
            tensor_map_le_id: Operand, tensor_map_off: Operand, tensor_size_to_override: Option<Operand>,
            tensor_lower_stride_to_override: Option<Operand>, tensor_upper_stride_to_override: Option<Operand>,
            tensor_coords: Operand, src: Address, size_bytes: Operand, mbar: Address, cache_policy: Option<Operand> }
        Counted(Box<FabricTryPutAsyncTensorCounted>)
            FabricTryPutAsyncTensorCounted(dim src_space completion_mechanism tensor_map tensor_map_le_id tensor_map_off counter_off tensor_coords src size_bytes mbar)
            { multimem: bool, dim: Dim, src_space: Src, load_mode: Option<LoadMode>,
            completion_mechanism: CountedCompletionMechanism, cache_hint: Option<CacheHint>,
            override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, tensor_map: Operand,
            tensor_map_le_id: Operand, tensor_map_off: Operand, counter_off: Operand,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, src: Address, size_bytes: Operand,
            mbar: Address, cache_policy: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Src { SharedCta ".shared::cta" }
        ; LoadMode { Tile ".tile" }
        ; CompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabric ".mbarrier::complete_tx::16B.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
        ; CountedCompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabricCountedBytes ".mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes"
            }
    }
    fabric_try_red::FabricTryRed {
        Bit(Box<FabricTryRedBit>)
            FabricTryRedBit(src_space completion_mechanism red_op_bit type_bit dst_le_id dst_data_off src size bar) {
            multimem: bool, src_space: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            sem_sco: Option<SemSco>, red_op_bit: RedOpBit, type_bit: TypeBit, dst_le_id: Operand, dst_data_off: Operand,
            src: Address, size: Operand, bar: Address, cache_policy: Option<Operand> }
        MinMax(Box<FabricTryRedMinMax>)
            FabricTryRedMinMax(src_space completion_mechanism red_op_min_max type_min_max dst_le_id dst_data_off src size bar)
            { multimem: bool, src_space: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            sem_sco: Option<SemSco>, red_op_min_max: RedOpMinMax, type_min_max: TypeMinMax, dst_le_id: Operand,
            dst_data_off: Operand, src: Address, size: Operand, bar: Address, cache_policy: Option<Operand> }
        Add(Box<FabricTryRedAdd>)
            FabricTryRedAdd(src_space completion_mechanism red_op_add type_add dst_le_id dst_data_off src size bar) {
            multimem: bool, src_space: Src, completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            sem_sco: Option<SemSco>, red_op_add: RedOpAdd, type_add: TypeAdd, dst_le_id: Operand, dst_data_off: Operand,
            src: Address, size: Operand, bar: Address, cache_policy: Option<Operand> }
        CountedBit(Box<FabricTryRedCountedBit>)
            FabricTryRedCountedBit(src_space completion_mechanism red_op_bit type_bit dst_le_id dst_data_off dst_counter_off src size bar)
            { multimem: bool, src_space: Src, completion_mechanism: CountedCompletionMechanism,
            cache_hint: Option<CacheHint>, sem_sco: Option<SemSco>, red_op_bit: RedOpBit, type_bit: TypeBit,
            dst_le_id: Operand, dst_data_off: Operand, dst_counter_off: Operand, src: Address, size: Operand,
            bar: Address, cache_policy: Option<Operand> }
        CountedMinMax(Box<FabricTryRedCountedMinMax>)
            FabricTryRedCountedMinMax(src_space completion_mechanism red_op_min_max type_min_max dst_le_id dst_data_off dst_counter_off src size bar)
            { multimem: bool, src_space: Src, completion_mechanism: CountedCompletionMechanism,
            cache_hint: Option<CacheHint>, sem_sco: Option<SemSco>, red_op_min_max: RedOpMinMax,
            type_min_max: TypeMinMax, dst_le_id: Operand, dst_data_off: Operand, dst_counter_off: Operand, src: Address,
            size: Operand, bar: Address, cache_policy: Option<Operand> }
        CountedAdd(Box<FabricTryRedCountedAdd>)
            FabricTryRedCountedAdd(src_space completion_mechanism red_op_add type_add dst_le_id dst_data_off dst_counter_off src size bar)
            { multimem: bool, src_space: Src, completion_mechanism: CountedCompletionMechanism,
            cache_hint: Option<CacheHint>, sem_sco: Option<SemSco>, red_op_add: RedOpAdd, type_add: TypeAdd,
            dst_le_id: Operand, dst_data_off: Operand, dst_counter_off: Operand, src: Address, size: Operand,
            bar: Address, cache_policy: Option<Operand> }
        ; Src { SharedCta ".shared::cta" }
        ; CompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabric ".mbarrier::complete_tx::16B.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
        ; RedOpBit { And ".and" Xor ".xor" Or ".or" }
        ; TypeBit { B32 ".b32" B64 ".b64" }
        ; RedOpMinMax { Min ".min" Max ".max" }
        ; TypeMinMax { U32 ".u32" S32 ".s32" U64 ".u64" S64 ".s64" F16 ".f16" Bf16 ".bf16" }
        ; RedOpAdd { Add ".add" }
        ; TypeAdd { U32 ".u32" U64 ".u64" F16 ".f16" Bf16 ".bf16" F32 ".f32" F64 ".f64" }
        ; CountedCompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabricCountedBytes ".mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes"
            }
    }
    fabric_try_red_async_tensor::FabricTryRedAsyncTensor {
        Plain(Box<FabricTryRedAsyncTensorPlain>)
            FabricTryRedAsyncTensorPlain(dim src_space completion_mechanism red_op tensor_map tensor_map_le_id tensor_map_off tensor_coords src size_bytes mbar)
            { multimem: bool, dim: Dim, src_space: Src, load_mode: Option<LoadMode>,
            completion_mechanism: CompletionMechanism, cache_hint: Option<CacheHint>,
            override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, red_op: RedOp, tensor_map: Operand,
            tensor_map_le_id: Operand, tensor_map_off: Operand, tensor_size_to_override: Option<Operand>,
            tensor_lower_stride_to_override: Option<Operand>, tensor_upper_stride_to_override: Option<Operand>,
            tensor_coords: Operand, src: Address, size_bytes: Operand, mbar: Address, cache_policy: Option<Operand> }
        Counted(Box<FabricTryRedAsyncTensorCounted>)
            FabricTryRedAsyncTensorCounted(dim src_space completion_mechanism red_op tensor_map tensor_map_le_id tensor_map_off counter_off tensor_coords src size_bytes mbar)
            { multimem: bool, dim: Dim, src_space: Src, load_mode: Option<LoadMode>,
            completion_mechanism: CountedCompletionMechanism, cache_hint: Option<CacheHint>,
            override_attribute: Option<OverrideAttribute>, sem_sco: Option<SemSco>, red_op: RedOp, tensor_map: Operand,
            tensor_map_le_id: Operand, tensor_map_off: Operand, counter_off: Operand,
            tensor_size_to_override: Option<Operand>, tensor_lower_stride_to_override: Option<Operand>,
            tensor_upper_stride_to_override: Option<Operand>, tensor_coords: Operand, src: Address, size_bytes: Operand,
            mbar: Address, cache_policy: Option<Operand> }
        ; Dim { _1d ".1d" _2d ".2d" _3d ".3d" _4d ".4d" _5d ".5d" }
        ; Src { SharedCta ".shared::cta" }
        ; LoadMode { Tile ".tile" }
        ; CompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabric ".mbarrier::complete_tx::16B.mbarrier::report::fabric" }
        ; CacheHint { L2CacheHint ".L2::cache_hint" }
        ; OverrideAttribute { GlobalDim ".override::global_dim" GlobalDimStride ".override::global_dim_stride" }
        ; SemSco { RelaxedSys ".relaxed.sys" Sys ".sys" }
        ; RedOp { And ".and" Xor ".xor" Or ".or" Add ".add" Min ".min" Max ".max" }
        ; CountedCompletionMechanism {
            MbarrierCompleteTx16BMbarrierReportFabricCountedBytes ".mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes"
            }
    }
    fabric_wait::FabricWait {
        All(FabricWaitAll) FabricWaitAll() { }
        Group(FabricWaitGroup) FabricWaitGroup(sync_restrict n) { sync_restrict: SyncRestrict, n: Operand }
        ; SyncRestrict { Read ".sync_restrict::read" Reads ".sync_restrict::reads" }
    }
    bar::Bar {
        Sync(BarSync) BarSync(a) { cta: bool, mode: Option<Mode>, a: Operand, b: Option<Operand> }
        Arrive(BarArrive) BarArrive(a b) { cta: bool, any: bool, a: Operand, b: Operand }
        RedPopc(BarRedPopc) BarRedPopc(d a c) { cta: bool, any: bool, d: Operand, a: Operand, b: Option<Operand>,
            c: Operand }
        RedPred(BarRedPred) BarRedPred(op p a c) { cta: bool, op: Op, any: bool, p: Operand, a: Operand,
            b: Option<Operand>, c: Operand }
        ; Mode { All ".all" Any ".any" }
        ; Op { And ".and" Or ".or" }
    }
    bar_warp_sync::BarWarpSync {
        Plain(BarWarpSyncPlain) BarWarpSyncPlain(membermask) { no_membermask_overlap: bool, membermask: Operand }
    }
    barrier::Barrier {
        Sync(BarrierSync) BarrierSync(a) { cta: bool, aligned: bool, a: Operand, b: Option<Operand> }
        Arrive(BarrierArrive) BarrierArrive(a b) { cta: bool, aligned: bool, a: Operand, b: Operand }
        RedPopc(BarrierRedPopc) BarrierRedPopc(d a c) { cta: bool, aligned: bool, d: Operand, a: Operand,
            b: Option<Operand>, c: Operand }
        RedPred(BarrierRedPred) BarrierRedPred(op p a c) { cta: bool, op: Op, aligned: bool, p: Operand, a: Operand,
            b: Option<Operand>, c: Operand }
        ; Op { And ".and" Or ".or" }
    }
    barrier_cluster::BarrierCluster {
        Arrive(BarrierClusterArrive) BarrierClusterArrive() { sem: Option<Sem>, aligned: bool }
        Wait(BarrierClusterWait) BarrierClusterWait() { acquire: bool, aligned: bool }
        ; Sem { Release ".release" Relaxed ".relaxed" }
    }
    clusterlaunchcontrol_query_cancel::ClusterlaunchcontrolQueryCancel {
        IsCanceled(ClusterlaunchcontrolQueryCancelIsCanceled)
            ClusterlaunchcontrolQueryCancelIsCanceled(pred try_cancel_response) { pred: Operand,
            try_cancel_response: Operand }
        FirstCtaid(ClusterlaunchcontrolQueryCancelFirstCtaid)
            ClusterlaunchcontrolQueryCancelFirstCtaid(dims try_cancel_response) { dims: Operand,
            try_cancel_response: Operand }
        FirstCtaidDimension(ClusterlaunchcontrolQueryCancelFirstCtaidDimension)
            ClusterlaunchcontrolQueryCancelFirstCtaidDimension(dimension reg try_cancel_response) {
            dimension: Dimension, reg: Operand, try_cancel_response: Operand }
        ; Dimension { GetFirstCtaidX ".get_first_ctaid::x" GetFirstCtaidY ".get_first_ctaid::y"
            GetFirstCtaidZ ".get_first_ctaid::z" }
    }
    clusterlaunchcontrol_try_cancel::ClusterlaunchcontrolTryCancel {
        Plain(ClusterlaunchcontrolTryCancelPlain) ClusterlaunchcontrolTryCancelPlain(completion_mechanism addr mbar) {
            space: Option<Space>, completion_mechanism: CompletionMechanism, multicast_cluster_all: bool, addr: Address,
            mbar: Address }
        ; Space { SharedCta ".shared::cta" }
        ; CompletionMechanism { MbarrierCompleteTxBytes ".mbarrier::complete_tx::bytes" }
    }
    fence::Fence {
        Thread(FenceThread) FenceThread(scope) { async_: bool, sem: Option<Sem>, scope: Scope }
        AcquireShared(FenceAcquireShared) FenceAcquireShared() { }
        ReleaseShared(FenceReleaseShared) FenceReleaseShared() { }
        OpRestrict(FenceOpRestrict) FenceOpRestrict(op_restrict) { op_restrict: OpRestrict }
        AliasRead(FenceAliasRead) FenceAliasRead() { }
        Proxy(FenceProxy) FenceProxy(proxykind) { proxykind: Proxykind }
        ProxyAlias(FenceProxyAlias) FenceProxyAlias(sem_alias scope_alias) { sem_alias: OneWaySem,
            scope_alias: AliasScope }
        TensormapRelease(FenceTensormapRelease) FenceTensormapRelease(to_proxykind_from_proxykind scope) {
            to_proxykind_from_proxykind: TensormapProxies, scope: Scope }
        TensormapAcquire(FenceTensormapAcquire) FenceTensormapAcquire(to_proxykind_from_proxykind scope addr size) {
            to_proxykind_from_proxykind: TensormapProxies, scope: Scope, addr: Address, size: Operand }
        AsyncAcquire(FenceAsyncAcquire) FenceAsyncAcquire() { }
        AsyncRelease(FenceAsyncRelease) FenceAsyncRelease() { }
        AsyncReleaseRead(FenceAsyncReleaseRead) FenceAsyncReleaseRead(scope_read) { scope_read: ReadScope }
        Fabric(FenceFabric) FenceFabric(to_proxykind_from_proxykind_fabric sem_fabric) {
            to_proxykind_from_proxykind_fabric: FabricProxies, sem_fabric: OneWaySem }
        ProxyAcqRel(FenceProxyAcqRel) FenceProxyAcqRel(proxies scope) { proxies: Proxies, scope: Scope }
        ProxyAcqRelRange(FenceProxyAcqRelRange) FenceProxyAcqRelRange(range_proxies scope addr size) {
            range_proxies: RangeProxies, scope: Scope, addr: Address, size: Operand }
        ; Sem { Sc ".sc" AcqRel ".acq_rel" Acquire ".acquire" Release ".release" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; OpRestrict { MbarrierInit ".mbarrier_init" }
        ; Proxykind { Alias ".alias" Async ".async" AsyncGlobal ".async.global" AsyncSharedCta ".async.shared::cta"
            AsyncSharedCluster ".async.shared::cluster" }
        ; OneWaySem { Acquire ".acquire" Release ".release" }
        ; AliasScope { Sys ".sys" }
        ; TensormapProxies { TensormapGeneric ".tensormap::generic" }
        ; ReadScope { Cta ".cta" Cluster ".cluster" }
        ; FabricProxies { GenericFabric ".generic::fabric" FabricGeneric ".fabric::generic"
            FabricFabric ".fabric::fabric" }
        ; Proxies { TensormapGeneric ".tensormap::generic" AsyncGeneric ".async::generic"
            GenericFabricAlias ".generic::fabric.alias" FabricGenericAlias ".fabric::generic.alias"
            FabricFabricAlias ".fabric::fabric.alias" }
        ; RangeProxies { TensormapGeneric ".tensormap::generic" AsyncGeneric ".async::generic" }
    }
    griddepcontrol::Griddepcontrol {
        Plain(GriddepcontrolPlain) GriddepcontrolPlain(action) { action: Action }
        ; Action { LaunchDependents ".launch_dependents" Wait ".wait" }
    }
    mbarrier_arrive::MbarrierArrive {
        Plain(Box<MbarrierArrivePlain>) MbarrierArrivePlain(state addr) { sem: Option<Sem>, scope: Option<Scope>,
            shared: Option<Shared>, state: Operand, addr: Address, count: Option<Operand> }
        Cluster(Box<MbarrierArriveCluster>) MbarrierArriveCluster(addr) { sem: Option<Sem>, scope: Option<Scope>,
            addr: Address, count: Option<Operand> }
        Multicast(Box<MbarrierArriveMulticast>) MbarrierArriveMulticast(multicast state addr cta_mask) {
            sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Multicast, state: Operand,
            addr: Address, count: Option<Operand>, cta_mask: Operand }
        ExpectTx(Box<MbarrierArriveExpectTx>) MbarrierArriveExpectTx(state addr tx_count) { sem: Option<Sem>,
            scope: Option<Scope>, shared: Option<Shared>, state: Operand, addr: Address, tx_count: Operand }
        ExpectTxCluster(Box<MbarrierArriveExpectTxCluster>) MbarrierArriveExpectTxCluster(addr tx_count) {
            sem: Option<Sem>, scope: Option<Scope>, addr: Address, tx_count: Operand }
        ExpectTxMulticast(Box<MbarrierArriveExpectTxMulticast>)
            MbarrierArriveExpectTxMulticast(multicast state addr tx_count cta_mask) { sem: Option<Sem>,
            scope: Option<Scope>, shared_cluster: bool, multicast: Multicast, state: Operand, addr: Address,
            tx_count: Operand, cta_mask: Operand }
        NoComplete(Box<MbarrierArriveNoComplete>) MbarrierArriveNoComplete(state addr count) { release_cta: bool,
            shared: Option<Shared>, state: Operand, addr: Address, count: Operand }
        ; Sem { Release ".release" Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
        ; Multicast { Cluster32b ".multicast::cluster::32b" }
    }
    mbarrier_arrive_drop::MbarrierArriveDrop {
        Plain(Box<MbarrierArriveDropPlain>) MbarrierArriveDropPlain(state addr) { sem: Option<Sem>,
            scope: Option<Scope>, shared: Option<Shared>, state: Operand, addr: Address, count: Option<Operand> }
        Cluster(Box<MbarrierArriveDropCluster>) MbarrierArriveDropCluster(addr) { sem: Option<Sem>,
            scope: Option<Scope>, addr: Address, count: Option<Operand> }
        Multicast(Box<MbarrierArriveDropMulticast>) MbarrierArriveDropMulticast(multicast state addr cta_mask) {
            sem: Option<Sem>, scope: Option<Scope>, shared_cluster: bool, multicast: Multicast, state: Operand,
            addr: Address, count: Option<Operand>, cta_mask: Operand }
        ExpectTx(Box<MbarrierArriveDropExpectTx>) MbarrierArriveDropExpectTx(state addr tx_count) { sem: Option<Sem>,
            scope: Option<Scope>, shared: Option<Shared>, state: Operand, addr: Address, tx_count: Operand }
        ExpectTxCluster(Box<MbarrierArriveDropExpectTxCluster>) MbarrierArriveDropExpectTxCluster(addr tx_count) {
            sem: Option<Sem>, scope: Option<Scope>, addr: Address, tx_count: Operand }
        ExpectTxMulticast(Box<MbarrierArriveDropExpectTxMulticast>)
            MbarrierArriveDropExpectTxMulticast(multicast state addr tx_count cta_mask) { sem: Option<Sem>,
            scope: Option<Scope>, shared_cluster: bool, multicast: Multicast, state: Operand, addr: Address,
            tx_count: Operand, cta_mask: Operand }
        NoComplete(Box<MbarrierArriveDropNoComplete>) MbarrierArriveDropNoComplete(state addr count) {
            release_cta: bool, shared: Option<Shared>, state: Operand, addr: Address, count: Operand }
        ; Sem { Release ".release" Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
        ; Multicast { Cluster32b ".multicast::cluster::32b" }
    }
    mbarrier_check_layout::MbarrierCheckLayout {
        Plain(MbarrierCheckLayoutPlain) MbarrierCheckLayoutPlain(layout p addr) { layout: Layout, scope: Option<Scope>,
            ss: Option<Ss>, p: Operand, addr: Address }
        ; Layout { V0 ".layout::v0" V1 ".layout::v1" }
        ; Scope { Cta ".cta" Cluster ".cluster" Gpu ".gpu" Sys ".sys" }
        ; Ss { Shared ".shared" SharedCta ".shared::cta" }
    }
    mbarrier_complete_tx::MbarrierCompleteTx {
        Plain(MbarrierCompleteTxPlain) MbarrierCompleteTxPlain(addr tx_count) { sem: Option<Sem>, scope: Option<Scope>,
            space: Option<Space>, addr: Address, tx_count: Operand }
        Multicast(MbarrierCompleteTxMulticast) MbarrierCompleteTxMulticast(multicast addr tx_count cta_mask) {
            sem: Option<Sem>, scope: Option<Scope>, space: Option<MulticastSpace>, multicast: Multicast, addr: Address,
            tx_count: Operand, cta_mask: Operand }
        ; Sem { Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Space { Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; MulticastSpace { SharedCluster ".shared::cluster" }
        ; Multicast { Cluster32b ".multicast::cluster::32b" }
    }
    mbarrier_expect_tx::MbarrierExpectTx {
        Plain(MbarrierExpectTxPlain) MbarrierExpectTxPlain(addr tx_count) { sem: Option<Sem>, scope: Option<Scope>,
            space: Option<Space>, addr: Address, tx_count: Operand }
        Multicast(MbarrierExpectTxMulticast) MbarrierExpectTxMulticast(multicast addr tx_count cta_mask) {
            sem: Option<Sem>, scope: Option<Scope>, space: Option<MulticastSpace>, multicast: Multicast, addr: Address,
            tx_count: Operand, cta_mask: Operand }
        ; Sem { Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Space { Shared ".shared" SharedCta ".shared::cta" SharedCluster ".shared::cluster" }
        ; MulticastSpace { SharedCluster ".shared::cluster" }
        ; Multicast { Cluster32b ".multicast::cluster::32b" }
    }
    mbarrier_init::MbarrierInit {
        Plain(MbarrierInitPlain) MbarrierInitPlain(addr count) { layout: Option<Layout>, shared: Option<Shared>,
            addr: Address, count: Operand }
        ; Layout { V0 ".layout::v0" V1 ".layout::v1" }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
    }
    mbarrier_inval::MbarrierInval {
        Plain(MbarrierInvalPlain) MbarrierInvalPlain(addr) { shared: Option<Shared>, addr: Address }
        ; Shared { Shared ".shared" SharedCta ".shared::cta" }
    }
    mbarrier_pending_count::MbarrierPendingCount {
        Plain(MbarrierPendingCountPlain) MbarrierPendingCountPlain(count state) { layout: Option<Layout>,
            count: Operand, state: Operand }
        ; Layout { V0 ".layout::v0" }
    }
    mbarrier_test_wait::MbarrierTestWait {
        State(Box<MbarrierTestWaitState>) MbarrierTestWaitState(wait_complete addr state) { phase_type_primary: bool,
            sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand,
            report_value: Option<Operand>, addr: Address, state: Operand }
        StateReport(Box<MbarrierTestWaitStateReport>)
            MbarrierTestWaitStateReport(wait_complete report_predicate addr state) { sem: Option<Sem>,
            scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand, report_predicate: Operand,
            report_value: Option<Operand>, addr: Address, state: Operand }
        Parity(Box<MbarrierTestWaitParity>) MbarrierTestWaitParity(wait_complete addr phase_parity) {
            phase_type: Option<PhaseType>, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>,
            wait_complete: Operand, report_value: Option<Operand>, addr: Address, phase_parity: Operand }
        ParityReport(Box<MbarrierTestWaitParityReport>)
            MbarrierTestWaitParityReport(wait_complete report_predicate addr phase_parity) { sem: Option<Sem>,
            scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand, report_predicate: Operand,
            report_value: Option<Operand>, addr: Address, phase_parity: Operand }
        ; Sem { Acquire ".acquire" Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Ss { Shared ".shared" SharedCta ".shared::cta" }
        ; PhaseType { Primary ".phase_type::primary" Conditional ".phase_type::conditional" }
    }
    mbarrier_try_wait::MbarrierTryWait {
        State(Box<MbarrierTryWaitState>) MbarrierTryWaitState(wait_complete addr state) { phase_type_primary: bool,
            sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand,
            report_value: Option<Operand>, addr: Address, state: Operand, time_hint: Option<Operand> }
        StateReport(Box<MbarrierTryWaitStateReport>)
            MbarrierTryWaitStateReport(wait_complete report_predicate addr state) { sem: Option<Sem>,
            scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand, report_predicate: Operand,
            report_value: Option<Operand>, addr: Address, state: Operand, time_hint: Option<Operand> }
        Parity(Box<MbarrierTryWaitParity>) MbarrierTryWaitParity(wait_complete addr phase_parity) {
            phase_type: Option<PhaseType>, sem: Option<Sem>, scope: Option<Scope>, ss: Option<Ss>,
            wait_complete: Operand, report_value: Option<Operand>, addr: Address, phase_parity: Operand,
            time_hint: Option<Operand> }
        ParityReport(Box<MbarrierTryWaitParityReport>)
            MbarrierTryWaitParityReport(wait_complete report_predicate addr phase_parity) { sem: Option<Sem>,
            scope: Option<Scope>, ss: Option<Ss>, wait_complete: Operand, report_predicate: Operand,
            report_value: Option<Operand>, addr: Address, phase_parity: Operand, time_hint: Option<Operand> }
        ; Sem { Acquire ".acquire" Relaxed ".relaxed" }
        ; Scope { Cta ".cta" Cluster ".cluster" }
        ; Ss { Shared ".shared" SharedCta ".shared::cta" }
        ; PhaseType { Primary ".phase_type::primary" Conditional ".phase_type::conditional" }
    }
    membar::Membar {
        Thread(MembarThread) MembarThread(level) { level: Level }
        Proxy(MembarProxy) MembarProxy(proxykind) { proxykind: Proxykind }
        ; Level { Cta ".cta" Gl ".gl" Sys ".sys" }
        ; Proxykind { Alias ".alias" Async ".async" }
    }
    activemask::Activemask {
        B32(ActivemaskB32) ActivemaskB32(d) { d: Operand }
    }
    elect_sync::ElectSync {
        Plain(ElectSyncPlain) ElectSyncPlain(d p membermask) { d: Operand, p: Operand, membermask: Operand }
    }
    match_sync::MatchSync {
        Any(MatchSyncAny) MatchSyncAny(ty d a membermask) { ty: Type, d: Operand, a: Operand, membermask: Operand }
        All(MatchSyncAll) MatchSyncAll(ty d a membermask) { ty: Type, d: Operand, p: Option<Operand>, a: Operand,
            membermask: Operand }
        ; Type { B32 ".b32" B64 ".b64" }
    }
    redux_sync::ReduxSync {
        Int(ReduxSyncInt) ReduxSyncInt(op ty dst src membermask) { op: IntOp, ty: Type, dst: Operand, src: Operand,
            membermask: Operand }
        B32(ReduxSyncB32) ReduxSyncB32(op dst src membermask) { op: BitOp, dst: Operand, src: Operand,
            membermask: Operand }
        F32(ReduxSyncF32) ReduxSyncF32(op dst src membermask) { op: FloatOp, abs: bool, nan: bool, dst: Operand,
            src: Operand, membermask: Operand }
        ; IntOp { Add ".add" Min ".min" Max ".max" }
        ; Type { U32 ".u32" S32 ".s32" }
        ; BitOp { And ".and" Or ".or" Xor ".xor" }
        ; FloatOp { Min ".min" Max ".max" }
    }
    shfl::Shfl {
        B32(Box<ShflB32>) ShflB32(mode d a b c) { mode: Mode, d: Operand, p: Option<Operand>, a: Operand, b: Operand,
            c: Operand }
        ; Mode { Up ".up" Down ".down" Bfly ".bfly" Idx ".idx" }
    }
    shfl_sync::ShflSync {
        B32(Box<ShflSyncB32>) ShflSyncB32(mode d a b c membermask) { mode: Mode, d: Operand, p: Option<Operand>,
            a: Operand, b: Operand, c: Operand, membermask: Operand }
        ; Mode { Up ".up" Down ".down" Bfly ".bfly" Idx ".idx" }
    }
    vote::Vote {
        Pred(VotePred) VotePred(mode d a) { mode: Mode, d: Operand, a: Operand }
        Ballot(VoteBallot) VoteBallot(d a) { d: Operand, a: Operand }
        ; Mode { All ".all" Any ".any" Uni ".uni" }
    }
    vote_sync::VoteSync {
        Pred(VoteSyncPred) VoteSyncPred(mode d a membermask) { mode: Mode, d: Operand, a: Operand, membermask: Operand }
        Ballot(VoteSyncBallot) VoteSyncBallot(d a membermask) { d: Operand, a: Operand, membermask: Operand }
        ; Mode { All ".all" Any ".any" Uni ".uni" }
    }
    ldmatrix::Ldmatrix {
        B16(LdmatrixB16) LdmatrixB16(num r p) { num: Num, trans: bool, ss: Option<Ss>, r: Operand, p: Address }
        B8(LdmatrixB8) LdmatrixB8(num r p) { num: Num, ss: Option<Ss>, r: Operand, p: Address }
        Unpack(LdmatrixUnpack) LdmatrixUnpack(num dst_fmt src_fmt r p) { num: Num, ss: Option<Ss>, dst_fmt: DstFmt,
            src_fmt: SrcFmt, r: Operand, p: Address }
        UnpackTrans(LdmatrixUnpackTrans) LdmatrixUnpackTrans(num dst_fmt src_fmt r p) { num: Num, ss: Option<Ss>,
            dst_fmt: DstFmt, src_fmt: SrcFmt, r: Operand, p: Address }
        SignExtend(LdmatrixSignExtend) LdmatrixSignExtend(num dtype ctype r p) { num: Num, ss: Option<Ss>, dtype: Dtype,
            ctype: Ctype, r: Operand, p: Address }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" }
        ; Ss { Shared ".shared" SharedCta ".shared::cta" }
        ; DstFmt { B8x16 ".b8x16" }
        ; SrcFmt { B6x16P32 ".b6x16_p32" B4x16P64 ".b4x16_p64" }
        ; Dtype { S8 ".s8" }
        ; Ctype { S4 ".s4" }
    }
    mma::Mma {
        F16M8n8k4(Box<MmaF16M8n8k4>) MmaF16M8n8k4(alayout blayout dtype ctype d a b c) { alayout: Layout,
            blayout: Layout, dtype: AccumulatorType, ctype: AccumulatorType, d: Operand, a: Operand, b: Operand,
            c: Operand }
        F16M16n8k8(Box<MmaF16M16n8k8>) MmaF16M16n8k8(dtype ctype d a b c) { dtype: AccumulatorType,
            ctype: AccumulatorType, d: Operand, a: Operand, b: Operand, c: Operand }
        F16M16n8k16(Box<MmaF16M16n8k16>) MmaF16M16n8k16(dtype ctype d a b c) { dtype: AccumulatorType,
            ctype: AccumulatorType, d: Operand, a: Operand, b: Operand, c: Operand }
        Tf32M16n8k4(Box<MmaTf32M16n8k4>) MmaTf32M16n8k4(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        AltM16n8k8(Box<MmaAltM16n8k8>) MmaAltM16n8k8(atype btype d a b c) { atype: AltType, btype: AltType, d: Operand,
            a: Operand, b: Operand, c: Operand }
        Bf16M16n8k16(Box<MmaBf16M16n8k16>) MmaBf16M16n8k16(d a b c) { d: Operand, a: Operand, b: Operand, c: Operand }
        AltM8n8k4(Box<MmaAltM8n8k4>) MmaAltM8n8k4(alayout blayout atype btype d a b c) { alayout: Layout,
            blayout: Layout, atype: AltType, btype: AltType, d: Operand, a: Operand, b: Operand, c: Operand }
        F8(Box<MmaF8>) MmaF8(shape dtype atype btype ctype d a b c) { shape: F8Shape, dtype: AccumulatorType,
            atype: F8Type, btype: F8Type, ctype: AccumulatorType, d: Operand, a: Operand, b: Operand, c: Operand }
        F8f6f4(Box<MmaF8f6f4>) MmaF8f6f4(shape kind dtype atype btype ctype d a b c) { shape: F8Shape, kind: F8f6f4Kind,
            dtype: AccumulatorType, atype: F8f6f4Type, btype: F8f6f4Type, ctype: AccumulatorType, d: Operand,
            a: Operand, b: Operand, c: Operand }
        Mxf4(Box<MmaMxf4>)
            MmaMxf4(kind stype d a b c scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b) {
            kind: Mxf4Kind, scale_vec_size: Option<Mxf4ScaleVecSize>, stype: MxScaleType, d: Operand, a: Operand,
            b: Operand, c: Operand, scale_a_data: Operand, byte_id_a: Operand, thread_id_a: Operand,
            scale_b_data: Operand, byte_id_b: Operand, thread_id_b: Operand }
        Mxf4nvf4(Box<MmaMxf4nvf4>)
            MmaMxf4nvf4(kind scale_vec_size stype d a b c scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b)
            { kind: Mxf4nvf4Kind, scale_vec_size: Mxf4nvf4ScaleVecSize, stype: Mxf4nvf4ScaleType, d: Operand,
            a: Operand, b: Operand, c: Operand, scale_a_data: Operand, byte_id_a: Operand, thread_id_a: Operand,
            scale_b_data: Operand, byte_id_b: Operand, thread_id_b: Operand }
        Mxf8f6f4(Box<MmaMxf8f6f4>)
            MmaMxf8f6f4(kind atype btype stype d a b c scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b)
            { kind: Mxf8f6f4Kind, scale_vec_size: Option<Mxf8f6f4ScaleVecSize>, atype: F8f6f4Type, btype: F8f6f4Type,
            stype: MxScaleType, d: Operand, a: Operand, b: Operand, c: Operand, scale_a_data: Operand,
            byte_id_a: Operand, thread_id_a: Operand, scale_b_data: Operand, byte_id_b: Operand, thread_id_b: Operand }
        F64(Box<MmaF64>) MmaF64(shape d a b c) { shape: F64Shape, rnd: Option<Rnd>, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Int8(Box<MmaInt8>) MmaInt8(shape atype btype d a b c) { shape: Int8Shape, satfinite: bool, atype: Int8Type,
            btype: Int8Type, d: Operand, a: Operand, b: Operand, c: Operand }
        Int4(Box<MmaInt4>) MmaInt4(shape atype btype d a b c) { shape: Int4Shape, satfinite: bool, atype: Int4Type,
            btype: Int4Type, d: Operand, a: Operand, b: Operand, c: Operand }
        B1(Box<MmaB1>) MmaB1(shape bit_op d a b c) { shape: B1Shape, bit_op: BitOp, d: Operand, a: Operand, b: Operand,
            c: Operand }
        ; Layout { Row ".row" Col ".col" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" }
        ; AltType { Bf16 ".bf16" Tf32 ".tf32" }
        ; F8Shape { M16n8k16 ".m16n8k16" M16n8k32 ".m16n8k32" }
        ; F8Type { E4m3 ".e4m3" E5m2 ".e5m2" }
        ; F8f6f4Kind { F8f6f4 ".kind::f8f6f4" }
        ; F8f6f4Type { E4m3 ".e4m3" E5m2 ".e5m2" E3m2 ".e3m2" E2m3 ".e2m3" E2m1 ".e2m1" }
        ; Mxf4Kind { Mxf4 ".kind::mxf4" }
        ; Mxf4ScaleVecSize { _2X ".scale_vec::2X" }
        ; MxScaleType { Ue8m0 ".ue8m0" }
        ; Mxf4nvf4Kind { Mxf4nvf4 ".kind::mxf4nvf4" }
        ; Mxf4nvf4ScaleVecSize { _2X ".scale_vec::2X" _4X ".scale_vec::4X" }
        ; Mxf4nvf4ScaleType { Ue8m0 ".ue8m0" Ue4m3 ".ue4m3" }
        ; Mxf8f6f4Kind { Mxf8f6f4 ".kind::mxf8f6f4" }
        ; Mxf8f6f4ScaleVecSize { _1X ".scale_vec::1X" }
        ; F64Shape { M8n8k4 ".m8n8k4" M16n8k4 ".m16n8k4" M16n8k8 ".m16n8k8" M16n8k16 ".m16n8k16" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Int8Shape { M8n8k16 ".m8n8k16" M16n8k16 ".m16n8k16" M16n8k32 ".m16n8k32" }
        ; Int8Type { U8 ".u8" S8 ".s8" }
        ; Int4Shape { M8n8k32 ".m8n8k32" M16n8k32 ".m16n8k32" M16n8k64 ".m16n8k64" }
        ; Int4Type { U4 ".u4" S4 ".s4" }
        ; B1Shape { M8n8k128 ".m8n8k128" M16n8k128 ".m16n8k128" M16n8k256 ".m16n8k256" }
        ; BitOp { Xor ".xor" And ".and" }
    }
    mma_sp::MmaSp {
        F16M16n8k16(Box<MmaSpF16M16n8k16>) MmaSpF16M16n8k16(spvariant dtype ctype d a b c e f) { spvariant: Spvariant,
            dtype: AccumulatorType, ctype: AccumulatorType, d: Operand, a: Operand, b: Operand, c: Operand, e: Operand,
            f: Operand }
        F16M16n8k32(Box<MmaSpF16M16n8k32>) MmaSpF16M16n8k32(spvariant dtype ctype d a b c e f) { spvariant: Spvariant,
            dtype: AccumulatorType, ctype: AccumulatorType, d: Operand, a: Operand, b: Operand, c: Operand, e: Operand,
            f: Operand }
        Bf16M16n8k16(Box<MmaSpBf16M16n8k16>) MmaSpBf16M16n8k16(spvariant d a b c e f) { spvariant: Spvariant,
            d: Operand, a: Operand, b: Operand, c: Operand, e: Operand, f: Operand }
        Bf16M16n8k32(Box<MmaSpBf16M16n8k32>) MmaSpBf16M16n8k32(spvariant d a b c e f) { spvariant: Spvariant,
            d: Operand, a: Operand, b: Operand, c: Operand, e: Operand, f: Operand }
        Tf32M16n8k8(Box<MmaSpTf32M16n8k8>) MmaSpTf32M16n8k8(spvariant d a b c e f) { spvariant: Spvariant, d: Operand,
            a: Operand, b: Operand, c: Operand, e: Operand, f: Operand }
        Tf32M16n8k16(Box<MmaSpTf32M16n8k16>) MmaSpTf32M16n8k16(spvariant d a b c e f) { spvariant: Spvariant,
            d: Operand, a: Operand, b: Operand, c: Operand, e: Operand, f: Operand }
        F8(Box<MmaSpF8>) MmaSpF8(spvariant dtype atype btype ctype d a b c e f) { spvariant: Spvariant,
            dtype: AccumulatorType, atype: F8Type, btype: F8Type, ctype: AccumulatorType, d: Operand, a: Operand,
            b: Operand, c: Operand, e: Operand, f: Operand }
        F8f6f4(Box<MmaSpF8f6f4>) MmaSpF8f6f4(kind dtype atype btype ctype d a b c e f) { kind: F8f6f4Kind,
            dtype: AccumulatorType, atype: F8f6f4Type, btype: F8f6f4Type, ctype: AccumulatorType, d: Operand,
            a: Operand, b: Operand, c: Operand, e: Operand, f: Operand }
        Mxf4(Box<MmaSpMxf4>)
            MmaSpMxf4(spvariant kind stype d a b c e f scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b)
            { spvariant: OrderedSpvariant, kind: Mxf4Kind, scale_vec_size: Option<Mxf4ScaleVecSize>, stype: MxScaleType,
            d: Operand, a: Operand, b: Operand, c: Operand, e: Operand, f: Operand, scale_a_data: Operand,
            byte_id_a: Operand, thread_id_a: Operand, scale_b_data: Operand, byte_id_b: Operand, thread_id_b: Operand }
        Mxf4nvf4(Box<MmaSpMxf4nvf4>)
            MmaSpMxf4nvf4(spvariant kind scale_vec_size stype d a b c e f scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b)
            { spvariant: OrderedSpvariant, kind: Mxf4nvf4Kind, scale_vec_size: Mxf4nvf4ScaleVecSize,
            stype: Mxf4nvf4ScaleType, d: Operand, a: Operand, b: Operand, c: Operand, e: Operand, f: Operand,
            scale_a_data: Operand, byte_id_a: Operand, thread_id_a: Operand, scale_b_data: Operand, byte_id_b: Operand,
            thread_id_b: Operand }
        Mxf8f6f4(Box<MmaSpMxf8f6f4>)
            MmaSpMxf8f6f4(spvariant kind atype btype stype d a b c e f scale_a_data byte_id_a thread_id_a scale_b_data byte_id_b thread_id_b)
            { spvariant: OrderedSpvariant, kind: Mxf8f6f4Kind, scale_vec_size: Option<Mxf8f6f4ScaleVecSize>,
            atype: F8f6f4Type, btype: F8f6f4Type, stype: MxScaleType, d: Operand, a: Operand, b: Operand, c: Operand,
            e: Operand, f: Operand, scale_a_data: Operand, byte_id_a: Operand, thread_id_a: Operand,
            scale_b_data: Operand, byte_id_b: Operand, thread_id_b: Operand }
        Int8(Box<MmaSpInt8>) MmaSpInt8(spvariant shape atype btype d a b c e f) { spvariant: Spvariant,
            shape: Int8Shape, satfinite: bool, atype: Int8Type, btype: Int8Type, d: Operand, a: Operand, b: Operand,
            c: Operand, e: Operand, f: Operand }
        Int4(Box<MmaSpInt4>) MmaSpInt4(spvariant shape atype btype d a b c e f) { spvariant: Spvariant,
            shape: Int4Shape, satfinite: bool, atype: Int4Type, btype: Int4Type, d: Operand, a: Operand, b: Operand,
            c: Operand, e: Operand, f: Operand }
        ; Spvariant { Sp ".sp" OrderedMetadata ".sp::ordered_metadata" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" }
        ; F8Type { E4m3 ".e4m3" E5m2 ".e5m2" }
        ; F8f6f4Kind { F8f6f4 ".kind::f8f6f4" }
        ; F8f6f4Type { E4m3 ".e4m3" E5m2 ".e5m2" E3m2 ".e3m2" E2m3 ".e2m3" E2m1 ".e2m1" }
        ; OrderedSpvariant { OrderedMetadata ".sp::ordered_metadata" }
        ; Mxf4Kind { Mxf4 ".kind::mxf4" }
        ; Mxf4ScaleVecSize { _2X ".scale_vec::2X" }
        ; MxScaleType { Ue8m0 ".ue8m0" }
        ; Mxf4nvf4Kind { Mxf4nvf4 ".kind::mxf4nvf4" }
        ; Mxf4nvf4ScaleVecSize { _2X ".scale_vec::2X" _4X ".scale_vec::4X" }
        ; Mxf4nvf4ScaleType { Ue8m0 ".ue8m0" Ue4m3 ".ue4m3" }
        ; Mxf8f6f4Kind { Mxf8f6f4 ".kind::mxf8f6f4" }
        ; Mxf8f6f4ScaleVecSize { _1X ".scale_vec::1X" }
        ; Int8Shape { M16n8k32 ".m16n8k32" M16n8k64 ".m16n8k64" }
        ; Int8Type { U8 ".u8" S8 ".s8" }
        ; Int4Shape { M16n8k64 ".m16n8k64" M16n8k128 ".m16n8k128" }
        ; Int4Type { U4 ".u4" S4 ".s4" }
    }
    movmatrix::Movmatrix {
        Plain(MovmatrixPlain) MovmatrixPlain(shape ty d a) { shape: Shape, ty: Type, d: Operand, a: Operand }
        ; Shape { M8n8 ".m8n8" }
        ; Type { B16 ".b16" }
    }
    spcompress::Spcompress {
        Plain(SpcompressPlain) SpcompressPlain(elemsize idxsize spfactor num mdata cdata data spdesc) {
            elemsize: Elemsize, idxsize: Idxsize, spfactor: Spfactor, num: Num, mdata: Operand, cdata: Operand,
            data: Operand, spdesc: Operand }
        ; Elemsize { B8 ".b8" B16 ".b16" }
        ; Idxsize { B2 ".b2" B4 ".b4" }
        ; Spfactor { _2_4 ".sp::2:4" }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" }
    }
    spdecompress::Spdecompress {
        Plain(SpdecompressPlain) SpdecompressPlain(elemsize idxsize spfactor num data mdata cdata) { elemsize: Elemsize,
            idxsize: Idxsize, spfactor: Spfactor, num: Num, data: Operand, mdata: Operand, cdata: Operand }
        ; Elemsize { B8 ".b8" B16 ".b16" }
        ; Idxsize { B2 ".b2" B4 ".b4" }
        ; Spfactor { _1_2 ".sp::1:2" _1_4 ".sp::1:4" _1_8 ".sp::1:8" _1_16 ".sp::1:16" _2_4 ".sp::2:4" _2_8 ".sp::2:8"
            _2_16 ".sp::2:16" _4_8 ".sp::4:8" _4_16 ".sp::4:16" }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" }
    }
    stmatrix::Stmatrix {
        B16(StmatrixB16) StmatrixB16(num p r) { num: Num, trans: bool, ss: Option<Ss>, p: Address, r: Operand }
        B8(StmatrixB8) StmatrixB8(num p r) { num: Num, ss: Option<Ss>, p: Address, r: Operand }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" }
        ; Ss { Shared ".shared" SharedCta ".shared::cta" }
    }
    wgmma_commit_group::WgmmaCommitGroup {
        Plain(WgmmaCommitGroupPlain) WgmmaCommitGroupPlain() { aligned: bool }
    }
    wgmma_fence::WgmmaFence {
        Plain(WgmmaFencePlain) WgmmaFencePlain() { aligned: bool }
    }
    wgmma_mma_async::WgmmaMmaAsync {
        F16Desc(Box<WgmmaMmaAsyncF16Desc>)
            WgmmaMmaAsyncF16Desc(shape dtype d a_desc b_desc scale_d imm_scale_a imm_scale_b imm_trans_a imm_trans_b) {
            aligned: bool, shape: F16Shape, dtype: AccumulatorType, d: Operand, a_desc: Operand, b_desc: Operand,
            scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand, imm_trans_a: Operand, imm_trans_b: Operand }
        F16Reg(Box<WgmmaMmaAsyncF16Reg>)
            WgmmaMmaAsyncF16Reg(shape dtype d a b_desc scale_d imm_scale_a imm_scale_b imm_trans_b) { aligned: bool,
            shape: F16Shape, dtype: AccumulatorType, d: Operand, a: Operand, b_desc: Operand, scale_d: Operand,
            imm_scale_a: Operand, imm_scale_b: Operand, imm_trans_b: Operand }
        Bf16Desc(Box<WgmmaMmaAsyncBf16Desc>)
            WgmmaMmaAsyncBf16Desc(shape dtype d a_desc b_desc scale_d imm_scale_a imm_scale_b imm_trans_a imm_trans_b) {
            aligned: bool, shape: F16Shape, dtype: F32Type, d: Operand, a_desc: Operand, b_desc: Operand,
            scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand, imm_trans_a: Operand, imm_trans_b: Operand }
        Bf16Reg(Box<WgmmaMmaAsyncBf16Reg>)
            WgmmaMmaAsyncBf16Reg(shape dtype d a b_desc scale_d imm_scale_a imm_scale_b imm_trans_b) { aligned: bool,
            shape: F16Shape, dtype: F32Type, d: Operand, a: Operand, b_desc: Operand, scale_d: Operand,
            imm_scale_a: Operand, imm_scale_b: Operand, imm_trans_b: Operand }
        Tf32Desc(Box<WgmmaMmaAsyncTf32Desc>)
            WgmmaMmaAsyncTf32Desc(shape dtype d a_desc b_desc scale_d imm_scale_a imm_scale_b) { aligned: bool,
            shape: Tf32Shape, dtype: F32Type, d: Operand, a_desc: Operand, b_desc: Operand, scale_d: Operand,
            imm_scale_a: Operand, imm_scale_b: Operand }
        Tf32Reg(Box<WgmmaMmaAsyncTf32Reg>) WgmmaMmaAsyncTf32Reg(shape dtype d a b_desc scale_d imm_scale_a imm_scale_b)
            { aligned: bool, shape: Tf32Shape, dtype: F32Type, d: Operand, a: Operand, b_desc: Operand,
            scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand }
        F8Desc(Box<WgmmaMmaAsyncF8Desc>)
            WgmmaMmaAsyncF8Desc(shape dtype atype btype d a_desc b_desc scale_d imm_scale_a imm_scale_b) {
            aligned: bool, shape: F8Shape, dtype: AccumulatorType, atype: F8Type, btype: F8Type, d: Operand,
            a_desc: Operand, b_desc: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand }
        F8Reg(Box<WgmmaMmaAsyncF8Reg>)
            WgmmaMmaAsyncF8Reg(shape dtype atype btype d a b_desc scale_d imm_scale_a imm_scale_b) { aligned: bool,
            shape: F8Shape, dtype: AccumulatorType, atype: F8Type, btype: F8Type, d: Operand, a: Operand,
            b_desc: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand }
        Int8Desc(Box<WgmmaMmaAsyncInt8Desc>) WgmmaMmaAsyncInt8Desc(shape atype btype d a_desc b_desc scale_d) {
            aligned: bool, shape: Int8Shape, satfinite: bool, atype: Int8Type, btype: Int8Type, d: Operand,
            a_desc: Operand, b_desc: Operand, scale_d: Operand }
        Int8Reg(Box<WgmmaMmaAsyncInt8Reg>) WgmmaMmaAsyncInt8Reg(shape atype btype d a b_desc scale_d) { aligned: bool,
            shape: Int8Shape, satfinite: bool, atype: Int8Type, btype: Int8Type, d: Operand, a: Operand,
            b_desc: Operand, scale_d: Operand }
        B1Desc(Box<WgmmaMmaAsyncB1Desc>) WgmmaMmaAsyncB1Desc(shape op d a_desc b_desc scale_d) { aligned: bool,
            shape: B1Shape, op: Op, d: Operand, a_desc: Operand, b_desc: Operand, scale_d: Operand }
        B1Reg(Box<WgmmaMmaAsyncB1Reg>) WgmmaMmaAsyncB1Reg(shape op d a b_desc scale_d) { aligned: bool, shape: B1Shape,
            op: Op, d: Operand, a: Operand, b_desc: Operand, scale_d: Operand }
        ; F16Shape { M64n8k16 ".m64n8k16" M64n16k16 ".m64n16k16" M64n24k16 ".m64n24k16" M64n32k16 ".m64n32k16"
            M64n40k16 ".m64n40k16" M64n48k16 ".m64n48k16" M64n56k16 ".m64n56k16" M64n64k16 ".m64n64k16"
            M64n72k16 ".m64n72k16" M64n80k16 ".m64n80k16" M64n88k16 ".m64n88k16" M64n96k16 ".m64n96k16"
            M64n104k16 ".m64n104k16" M64n112k16 ".m64n112k16" M64n120k16 ".m64n120k16" M64n128k16 ".m64n128k16"
            M64n136k16 ".m64n136k16" M64n144k16 ".m64n144k16" M64n152k16 ".m64n152k16" M64n160k16 ".m64n160k16"
            M64n168k16 ".m64n168k16" M64n176k16 ".m64n176k16" M64n184k16 ".m64n184k16" M64n192k16 ".m64n192k16"
            M64n200k16 ".m64n200k16" M64n208k16 ".m64n208k16" M64n216k16 ".m64n216k16" M64n224k16 ".m64n224k16"
            M64n232k16 ".m64n232k16" M64n240k16 ".m64n240k16" M64n248k16 ".m64n248k16" M64n256k16 ".m64n256k16" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" }
        ; F32Type { F32 ".f32" }
        ; Tf32Shape { M64n8k8 ".m64n8k8" M64n16k8 ".m64n16k8" M64n24k8 ".m64n24k8" M64n32k8 ".m64n32k8"
            M64n40k8 ".m64n40k8" M64n48k8 ".m64n48k8" M64n56k8 ".m64n56k8" M64n64k8 ".m64n64k8" M64n72k8 ".m64n72k8"
            M64n80k8 ".m64n80k8" M64n88k8 ".m64n88k8" M64n96k8 ".m64n96k8" M64n104k8 ".m64n104k8" M64n112k8 ".m64n112k8"
            M64n120k8 ".m64n120k8" M64n128k8 ".m64n128k8" M64n136k8 ".m64n136k8" M64n144k8 ".m64n144k8"
            M64n152k8 ".m64n152k8" M64n160k8 ".m64n160k8" M64n168k8 ".m64n168k8" M64n176k8 ".m64n176k8"
            M64n184k8 ".m64n184k8" M64n192k8 ".m64n192k8" M64n200k8 ".m64n200k8" M64n208k8 ".m64n208k8"
            M64n216k8 ".m64n216k8" M64n224k8 ".m64n224k8" M64n232k8 ".m64n232k8" M64n240k8 ".m64n240k8"
            M64n248k8 ".m64n248k8" M64n256k8 ".m64n256k8" }
        ; F8Shape { M64n8k32 ".m64n8k32" M64n16k32 ".m64n16k32" M64n24k32 ".m64n24k32" M64n32k32 ".m64n32k32"
            M64n40k32 ".m64n40k32" M64n48k32 ".m64n48k32" M64n56k32 ".m64n56k32" M64n64k32 ".m64n64k32"
            M64n72k32 ".m64n72k32" M64n80k32 ".m64n80k32" M64n88k32 ".m64n88k32" M64n96k32 ".m64n96k32"
            M64n104k32 ".m64n104k32" M64n112k32 ".m64n112k32" M64n120k32 ".m64n120k32" M64n128k32 ".m64n128k32"
            M64n136k32 ".m64n136k32" M64n144k32 ".m64n144k32" M64n152k32 ".m64n152k32" M64n160k32 ".m64n160k32"
            M64n168k32 ".m64n168k32" M64n176k32 ".m64n176k32" M64n184k32 ".m64n184k32" M64n192k32 ".m64n192k32"
            M64n200k32 ".m64n200k32" M64n208k32 ".m64n208k32" M64n216k32 ".m64n216k32" M64n224k32 ".m64n224k32"
            M64n232k32 ".m64n232k32" M64n240k32 ".m64n240k32" M64n248k32 ".m64n248k32" M64n256k32 ".m64n256k32" }
        ; F8Type { E4m3 ".e4m3" E5m2 ".e5m2" }
        ; Int8Shape { M64n8k32 ".m64n8k32" M64n16k32 ".m64n16k32" M64n24k32 ".m64n24k32" M64n32k32 ".m64n32k32"
            M64n48k32 ".m64n48k32" M64n64k32 ".m64n64k32" M64n80k32 ".m64n80k32" M64n96k32 ".m64n96k32"
            M64n112k32 ".m64n112k32" M64n128k32 ".m64n128k32" M64n144k32 ".m64n144k32" M64n160k32 ".m64n160k32"
            M64n176k32 ".m64n176k32" M64n192k32 ".m64n192k32" M64n208k32 ".m64n208k32" M64n224k32 ".m64n224k32"
            M64n240k32 ".m64n240k32" M64n256k32 ".m64n256k32" }
        ; Int8Type { S8 ".s8" U8 ".u8" }
        ; B1Shape { M64n8k256 ".m64n8k256" M64n16k256 ".m64n16k256" M64n24k256 ".m64n24k256" M64n32k256 ".m64n32k256"
            M64n48k256 ".m64n48k256" M64n64k256 ".m64n64k256" M64n80k256 ".m64n80k256" M64n96k256 ".m64n96k256"
            M64n112k256 ".m64n112k256" M64n128k256 ".m64n128k256" M64n144k256 ".m64n144k256" M64n160k256 ".m64n160k256"
            M64n176k256 ".m64n176k256" M64n192k256 ".m64n192k256" M64n208k256 ".m64n208k256" M64n224k256 ".m64n224k256"
            M64n240k256 ".m64n240k256" M64n256k256 ".m64n256k256" }
        ; Op { And ".and" }
    }
    wgmma_mma_async_sp::WgmmaMmaAsyncSp {
        F16Desc(Box<WgmmaMmaAsyncSpF16Desc>)
            WgmmaMmaAsyncSpF16Desc(shape dtype d a_desc b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b imm_trans_a imm_trans_b)
            { aligned: bool, shape: F16Shape, dtype: AccumulatorType, d: Operand, a_desc: Operand, b_desc: Operand,
            sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand,
            imm_trans_a: Operand, imm_trans_b: Operand }
        F16Reg(Box<WgmmaMmaAsyncSpF16Reg>)
            WgmmaMmaAsyncSpF16Reg(shape dtype d a b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b imm_trans_b) {
            aligned: bool, shape: F16Shape, dtype: AccumulatorType, d: Operand, a: Operand, b_desc: Operand,
            sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand,
            imm_trans_b: Operand }
        Bf16Desc(Box<WgmmaMmaAsyncSpBf16Desc>)
            WgmmaMmaAsyncSpBf16Desc(shape dtype d a_desc b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b imm_trans_a imm_trans_b)
            { aligned: bool, shape: F16Shape, dtype: F32Type, d: Operand, a_desc: Operand, b_desc: Operand,
            sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand,
            imm_trans_a: Operand, imm_trans_b: Operand }
        Bf16Reg(Box<WgmmaMmaAsyncSpBf16Reg>)
            WgmmaMmaAsyncSpBf16Reg(shape dtype d a b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b imm_trans_b) {
            aligned: bool, shape: F16Shape, dtype: F32Type, d: Operand, a: Operand, b_desc: Operand, sp_meta: Operand,
            sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand, imm_trans_b: Operand }
        Tf32Desc(Box<WgmmaMmaAsyncSpTf32Desc>)
            WgmmaMmaAsyncSpTf32Desc(shape dtype d a_desc b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b) {
            aligned: bool, shape: Tf32Shape, dtype: F32Type, d: Operand, a_desc: Operand, b_desc: Operand,
            sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand }
        Tf32Reg(Box<WgmmaMmaAsyncSpTf32Reg>)
            WgmmaMmaAsyncSpTf32Reg(shape dtype d a b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b) {
            aligned: bool, shape: Tf32Shape, dtype: F32Type, d: Operand, a: Operand, b_desc: Operand, sp_meta: Operand,
            sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand, imm_scale_b: Operand }
        F8Desc(Box<WgmmaMmaAsyncSpF8Desc>)
            WgmmaMmaAsyncSpF8Desc(shape dtype atype btype d a_desc b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b)
            { aligned: bool, shape: F8Shape, dtype: AccumulatorType, atype: F8Type, btype: F8Type, d: Operand,
            a_desc: Operand, b_desc: Operand, sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand,
            imm_scale_b: Operand }
        F8Reg(Box<WgmmaMmaAsyncSpF8Reg>)
            WgmmaMmaAsyncSpF8Reg(shape dtype atype btype d a b_desc sp_meta sp_sel scale_d imm_scale_a imm_scale_b) {
            aligned: bool, shape: F8Shape, dtype: AccumulatorType, atype: F8Type, btype: F8Type, d: Operand, a: Operand,
            b_desc: Operand, sp_meta: Operand, sp_sel: Operand, scale_d: Operand, imm_scale_a: Operand,
            imm_scale_b: Operand }
        Int8Desc(Box<WgmmaMmaAsyncSpInt8Desc>)
            WgmmaMmaAsyncSpInt8Desc(shape atype btype d a_desc b_desc sp_meta sp_sel scale_d) { aligned: bool,
            shape: Int8Shape, satfinite: bool, atype: Int8Type, btype: Int8Type, d: Operand, a_desc: Operand,
            b_desc: Operand, sp_meta: Operand, sp_sel: Operand, scale_d: Operand }
        Int8Reg(Box<WgmmaMmaAsyncSpInt8Reg>) WgmmaMmaAsyncSpInt8Reg(shape atype btype d a b_desc sp_meta sp_sel scale_d)
            { aligned: bool, shape: Int8Shape, satfinite: bool, atype: Int8Type, btype: Int8Type, d: Operand,
            a: Operand, b_desc: Operand, sp_meta: Operand, sp_sel: Operand, scale_d: Operand }
        ; F16Shape { M64n8k32 ".m64n8k32" M64n16k32 ".m64n16k32" M64n24k32 ".m64n24k32" M64n32k32 ".m64n32k32"
            M64n40k32 ".m64n40k32" M64n48k32 ".m64n48k32" M64n56k32 ".m64n56k32" M64n64k32 ".m64n64k32"
            M64n72k32 ".m64n72k32" M64n80k32 ".m64n80k32" M64n88k32 ".m64n88k32" M64n96k32 ".m64n96k32"
            M64n104k32 ".m64n104k32" M64n112k32 ".m64n112k32" M64n120k32 ".m64n120k32" M64n128k32 ".m64n128k32"
            M64n136k32 ".m64n136k32" M64n144k32 ".m64n144k32" M64n152k32 ".m64n152k32" M64n160k32 ".m64n160k32"
            M64n168k32 ".m64n168k32" M64n176k32 ".m64n176k32" M64n184k32 ".m64n184k32" M64n192k32 ".m64n192k32"
            M64n200k32 ".m64n200k32" M64n208k32 ".m64n208k32" M64n216k32 ".m64n216k32" M64n224k32 ".m64n224k32"
            M64n232k32 ".m64n232k32" M64n240k32 ".m64n240k32" M64n248k32 ".m64n248k32" M64n256k32 ".m64n256k32" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" }
        ; F32Type { F32 ".f32" }
        ; Tf32Shape { M64n8k16 ".m64n8k16" M64n16k16 ".m64n16k16" M64n24k16 ".m64n24k16" M64n32k16 ".m64n32k16"
            M64n40k16 ".m64n40k16" M64n48k16 ".m64n48k16" M64n56k16 ".m64n56k16" M64n64k16 ".m64n64k16"
            M64n72k16 ".m64n72k16" M64n80k16 ".m64n80k16" M64n88k16 ".m64n88k16" M64n96k16 ".m64n96k16"
            M64n104k16 ".m64n104k16" M64n112k16 ".m64n112k16" M64n120k16 ".m64n120k16" M64n128k16 ".m64n128k16"
            M64n136k16 ".m64n136k16" M64n144k16 ".m64n144k16" M64n152k16 ".m64n152k16" M64n160k16 ".m64n160k16"
            M64n168k16 ".m64n168k16" M64n176k16 ".m64n176k16" M64n184k16 ".m64n184k16" M64n192k16 ".m64n192k16"
            M64n200k16 ".m64n200k16" M64n208k16 ".m64n208k16" M64n216k16 ".m64n216k16" M64n224k16 ".m64n224k16"
            M64n232k16 ".m64n232k16" M64n240k16 ".m64n240k16" M64n248k16 ".m64n248k16" M64n256k16 ".m64n256k16" }
        ; F8Shape { M64n8k64 ".m64n8k64" M64n16k64 ".m64n16k64" M64n24k64 ".m64n24k64" M64n32k64 ".m64n32k64"
            M64n40k64 ".m64n40k64" M64n48k64 ".m64n48k64" M64n56k64 ".m64n56k64" M64n64k64 ".m64n64k64"
            M64n72k64 ".m64n72k64" M64n80k64 ".m64n80k64" M64n88k64 ".m64n88k64" M64n96k64 ".m64n96k64"
            M64n104k64 ".m64n104k64" M64n112k64 ".m64n112k64" M64n120k64 ".m64n120k64" M64n128k64 ".m64n128k64"
            M64n136k64 ".m64n136k64" M64n144k64 ".m64n144k64" M64n152k64 ".m64n152k64" M64n160k64 ".m64n160k64"
            M64n168k64 ".m64n168k64" M64n176k64 ".m64n176k64" M64n184k64 ".m64n184k64" M64n192k64 ".m64n192k64"
            M64n200k64 ".m64n200k64" M64n208k64 ".m64n208k64" M64n216k64 ".m64n216k64" M64n224k64 ".m64n224k64"
            M64n232k64 ".m64n232k64" M64n240k64 ".m64n240k64" M64n248k64 ".m64n248k64" M64n256k64 ".m64n256k64" }
        ; F8Type { E4m3 ".e4m3" E5m2 ".e5m2" }
        ; Int8Shape { M64n8k64 ".m64n8k64" M64n16k64 ".m64n16k64" M64n24k64 ".m64n24k64" M64n32k64 ".m64n32k64"
            M64n48k64 ".m64n48k64" M64n64k64 ".m64n64k64" M64n80k64 ".m64n80k64" M64n96k64 ".m64n96k64"
            M64n112k64 ".m64n112k64" M64n128k64 ".m64n128k64" M64n144k64 ".m64n144k64" M64n160k64 ".m64n160k64"
            M64n176k64 ".m64n176k64" M64n192k64 ".m64n192k64" M64n208k64 ".m64n208k64" M64n224k64 ".m64n224k64"
            M64n240k64 ".m64n240k64" M64n256k64 ".m64n256k64" }
        ; Int8Type { S8 ".s8" U8 ".u8" }
    }
    wgmma_wait_group::WgmmaWaitGroup {
        Plain(WgmmaWaitGroupPlain) WgmmaWaitGroupPlain(n) { aligned: bool, n: Operand }
    }
    wmma_load::WmmaLoad {
        A(WmmaLoadA) WmmaLoadA(layout shape atype r p) { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>,
            atype: InputType, r: Operand, p: Address, stride: Option<Operand> }
        B(WmmaLoadB) WmmaLoadB(layout shape btype r p) { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>,
            btype: InputType, r: Operand, p: Address, stride: Option<Operand> }
        C(WmmaLoadC) WmmaLoadC(layout shape ctype r p) { aligned: bool, layout: Layout, shape: Shape, ss: Option<Ss>,
            ctype: AccumulatorType, r: Operand, p: Address, stride: Option<Operand> }
        Bf16A(WmmaLoadBf16A) WmmaLoadBf16A(layout shape atype r p) { layout: Layout, shape: Shape, ss: Option<Ss>,
            atype: Bf16Type, r: Operand, p: Address, stride: Option<Operand> }
        Bf16B(WmmaLoadBf16B) WmmaLoadBf16B(layout shape btype r p) { layout: Layout, shape: Shape, ss: Option<Ss>,
            btype: Bf16Type, r: Operand, p: Address, stride: Option<Operand> }
        Tf32A(WmmaLoadTf32A) WmmaLoadTf32A(layout shape atype r p) { layout: Layout, shape: Tf32Shape, ss: Option<Ss>,
            atype: Tf32Type, r: Operand, p: Address, stride: Option<Operand> }
        Tf32B(WmmaLoadTf32B) WmmaLoadTf32B(layout shape btype r p) { layout: Layout, shape: Tf32Shape, ss: Option<Ss>,
            btype: Tf32Type, r: Operand, p: Address, stride: Option<Operand> }
        Tf32C(WmmaLoadTf32C) WmmaLoadTf32C(layout shape ctype r p) { layout: Layout, shape: Tf32Shape, ss: Option<Ss>,
            ctype: F32Type, r: Operand, p: Address, stride: Option<Operand> }
        F64A(WmmaLoadF64A) WmmaLoadF64A(layout shape atype r p) { layout: Layout, shape: F64Shape, ss: Option<Ss>,
            atype: F64Type, r: Operand, p: Address, stride: Option<Operand> }
        F64B(WmmaLoadF64B) WmmaLoadF64B(layout shape btype r p) { layout: Layout, shape: F64Shape, ss: Option<Ss>,
            btype: F64Type, r: Operand, p: Address, stride: Option<Operand> }
        F64C(WmmaLoadF64C) WmmaLoadF64C(layout shape ctype r p) { layout: Layout, shape: F64Shape, ss: Option<Ss>,
            ctype: F64Type, r: Operand, p: Address, stride: Option<Operand> }
        Int4A(WmmaLoadInt4A) WmmaLoadInt4A(shape atype r p) { shape: Int4Shape, ss: Option<Ss>, atype: Int4Type,
            r: Operand, p: Address, stride: Option<Operand> }
        Int4B(WmmaLoadInt4B) WmmaLoadInt4B(shape btype r p) { shape: Int4Shape, ss: Option<Ss>, btype: Int4Type,
            r: Operand, p: Address, stride: Option<Operand> }
        Int4C(WmmaLoadInt4C) WmmaLoadInt4C(layout shape ctype r p) { layout: Layout, shape: Int4Shape, ss: Option<Ss>,
            ctype: SubByteAccumulatorType, r: Operand, p: Address, stride: Option<Operand> }
        B1A(WmmaLoadB1A) WmmaLoadB1A(shape atype r p) { shape: B1Shape, ss: Option<Ss>, atype: B1Type, r: Operand,
            p: Address, stride: Option<Operand> }
        B1B(WmmaLoadB1B) WmmaLoadB1B(shape btype r p) { shape: B1Shape, ss: Option<Ss>, btype: B1Type, r: Operand,
            p: Address, stride: Option<Operand> }
        B1C(WmmaLoadB1C) WmmaLoadB1C(layout shape ctype r p) { layout: Layout, shape: B1Shape, ss: Option<Ss>,
            ctype: SubByteAccumulatorType, r: Operand, p: Address, stride: Option<Operand> }
        ; Layout { Row ".row" Col ".col" }
        ; Shape { M16n16k16 ".m16n16k16" M8n32k16 ".m8n32k16" M32n8k16 ".m32n8k16" }
        ; Ss { Global ".global" Shared ".shared" SharedCta ".shared::cta" }
        ; InputType { F16 ".f16" S8 ".s8" U8 ".u8" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" S32 ".s32" }
        ; Bf16Type { Bf16 ".bf16" }
        ; Tf32Shape { M16n16k8 ".m16n16k8" }
        ; Tf32Type { Tf32 ".tf32" }
        ; F32Type { F32 ".f32" }
        ; F64Shape { M8n8k4 ".m8n8k4" }
        ; F64Type { F64 ".f64" }
        ; Int4Shape { M8n8k32 ".m8n8k32" }
        ; Int4Type { S4 ".s4" U4 ".u4" }
        ; SubByteAccumulatorType { S32 ".s32" F32 ".f32" }
        ; B1Shape { M8n8k128 ".m8n8k128" }
        ; B1Type { B1 ".b1" }
    }
    wmma_mma::WmmaMma {
        F16(WmmaMmaF16) WmmaMmaF16(alayout blayout shape dtype ctype d a b c) { aligned: bool, alayout: Layout,
            blayout: Layout, shape: Shape, dtype: AccumulatorType, ctype: AccumulatorType, satfinite: bool, d: Operand,
            a: Operand, b: Operand, c: Operand }
        Int8(WmmaMmaInt8) WmmaMmaInt8(alayout blayout shape atype btype d a b c) { alayout: Layout, blayout: Layout,
            shape: Shape, atype: Int8Type, btype: Int8Type, satfinite: bool, d: Operand, a: Operand, b: Operand,
            c: Operand }
        Bf16(WmmaMmaBf16) WmmaMmaBf16(alayout blayout shape atype btype d a b c) { alayout: Layout, blayout: Layout,
            shape: Shape, atype: Bf16Type, btype: Bf16Type, d: Operand, a: Operand, b: Operand, c: Operand }
        Tf32(WmmaMmaTf32) WmmaMmaTf32(alayout blayout shape atype btype d a b c) { alayout: Layout, blayout: Layout,
            shape: Tf32Shape, atype: Tf32Type, btype: Tf32Type, d: Operand, a: Operand, b: Operand, c: Operand }
        F64(WmmaMmaF64) WmmaMmaF64(alayout blayout shape d a b c) { alayout: Layout, blayout: Layout, shape: F64Shape,
            rnd: Option<Rnd>, d: Operand, a: Operand, b: Operand, c: Operand }
        Int4(WmmaMmaInt4) WmmaMmaInt4(shape atype btype d a b c) { shape: Int4Shape, atype: Int4Type, btype: Int4Type,
            satfinite: bool, d: Operand, a: Operand, b: Operand, c: Operand }
        B1(WmmaMmaB1) WmmaMmaB1(op shape atype btype d a b c) { op: Op, shape: B1Shape, atype: B1Type, btype: B1Type,
            d: Operand, a: Operand, b: Operand, c: Operand }
        ; Layout { Row ".row" Col ".col" }
        ; Shape { M16n16k16 ".m16n16k16" M8n32k16 ".m8n32k16" M32n8k16 ".m32n8k16" }
        ; AccumulatorType { F16 ".f16" F32 ".f32" }
        ; Int8Type { S8 ".s8" U8 ".u8" }
        ; Bf16Type { Bf16 ".bf16" }
        ; Tf32Shape { M16n16k8 ".m16n16k8" }
        ; Tf32Type { Tf32 ".tf32" }
        ; F64Shape { M8n8k4 ".m8n8k4" M16n16k8 ".m16n16k8" M16n16k16 ".m16n16k16" }
        ; Rnd { Rn ".rn" Rz ".rz" Rm ".rm" Rp ".rp" }
        ; Int4Shape { M8n8k32 ".m8n8k32" }
        ; Int4Type { S4 ".s4" U4 ".u4" }
        ; Op { Xor ".xor" And ".and" }
        ; B1Shape { M8n8k128 ".m8n8k128" }
        ; B1Type { B1 ".b1" }
    }
    wmma_store::WmmaStore {
        Plain(WmmaStorePlain) WmmaStorePlain(layout shape ty p r) { aligned: bool, layout: Layout, shape: Shape,
            ss: Option<Ss>, ty: Type, p: Address, r: Operand, stride: Option<Operand> }
        SubByte(WmmaStoreSubByte) WmmaStoreSubByte(layout shape ty p r) { layout: Layout, shape: SubByteShape,
            ss: Option<Ss>, ty: SubByteType, p: Address, r: Operand, stride: Option<Operand> }
        Tf32(WmmaStoreTf32) WmmaStoreTf32(layout shape ty p r) { layout: Layout, shape: Tf32Shape, ss: Option<Ss>,
            ty: F32Type, p: Address, r: Operand, stride: Option<Operand> }
        F64(WmmaStoreF64) WmmaStoreF64(layout shape ty p r) { layout: Layout, shape: F64Shape, ss: Option<Ss>,
            ty: F64Type, p: Address, r: Operand, stride: Option<Operand> }
        ; Layout { Row ".row" Col ".col" }
        ; Shape { M16n16k16 ".m16n16k16" M8n32k16 ".m8n32k16" M32n8k16 ".m32n8k16" }
        ; Ss { Global ".global" Shared ".shared" SharedCta ".shared::cta" }
        ; Type { F16 ".f16" F32 ".f32" S32 ".s32" }
        ; SubByteShape { M8n8k32 ".m8n8k32" M8n8k128 ".m8n8k128" }
        ; SubByteType { S32 ".s32" F32 ".f32" }
        ; Tf32Shape { M16n16k8 ".m16n16k8" }
        ; F32Type { F32 ".f32" }
        ; F64Shape { M8n8k4 ".m8n8k4" }
        ; F64Type { F64 ".f64" }
    }
    tcgen05_alloc::Tcgen05Alloc {
        Plain(Tcgen05AllocPlain) Tcgen05AllocPlain(cta_group dst n_cols) { exclusive: bool, cta_group: CtaGroup,
            shared_cta: bool, dst: Address, n_cols: Operand }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
    }
    tcgen05_commit::Tcgen05Commit {
        Plain(Tcgen05CommitPlain) Tcgen05CommitPlain(cta_group completion_mechanism mbar) { cta_group: CtaGroup,
            completion_mechanism: CompletionMechanism, shared_cluster: bool, multicast: Option<Multicast>,
            mbar: Address, cta_mask: Option<Operand> }
        SyncRestrict(Tcgen05CommitSyncRestrict) Tcgen05CommitSyncRestrict(cta_group completion_mechanism mbar) {
            cta_group: CtaGroup, completion_mechanism: CompletionMechanism, shared_cluster: bool,
            multicast: Option<Multicast>, mbar: Address, cta_mask: Option<Operand> }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
        ; CompletionMechanism { MbarrierArriveOne ".mbarrier::arrive::one" }
        ; Multicast { Cluster ".multicast::cluster" Cluster16b ".multicast::cluster::16b"
            Cluster32b ".multicast::cluster::32b" }
    }
    tcgen05_cp::Tcgen05Cp {
        Plain(Tcgen05CpPlain) Tcgen05CpPlain(cta_group shape taddr s_desc) { cta_group: CtaGroup, shape: Shape,
            dst_fmt: Option<DstFmt>, src_fmt: Option<SrcFmt>, taddr: Address, s_desc: Operand }
        Warpx2(Tcgen05CpWarpx2) Tcgen05CpWarpx2(cta_group multicast taddr s_desc) { cta_group: CtaGroup,
            multicast: Multicast, dst_fmt: Option<DstFmt>, src_fmt: Option<SrcFmt>, taddr: Address, s_desc: Operand }
        Warpx4(Tcgen05CpWarpx4) Tcgen05CpWarpx4(cta_group taddr s_desc) { cta_group: CtaGroup, dst_fmt: Option<DstFmt>,
            src_fmt: Option<SrcFmt>, taddr: Address, s_desc: Operand }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
        ; Shape { _128x256b ".128x256b" _4x256b ".4x256b" _128x128b ".128x128b" }
        ; DstFmt { B8x16 ".b8x16" }
        ; SrcFmt { B6x16P32 ".b6x16_p32" B4x16P64 ".b4x16_p64" }
        ; Multicast { Warpx2_02_13 ".warpx2::02_13" Warpx2_01_23 ".warpx2::01_23" }
    }
    tcgen05_dealloc::Tcgen05Dealloc {
        Plain(Tcgen05DeallocPlain) Tcgen05DeallocPlain(cta_group taddr n_cols) { exclusive: bool, cta_group: CtaGroup,
            taddr: Operand, n_cols: Operand }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
    }
    tcgen05_fence::Tcgen05Fence {
        BeforeThreadSync(Tcgen05FenceBeforeThreadSync) Tcgen05FenceBeforeThreadSync() { }
        AfterThreadSync(Tcgen05FenceAfterThreadSync) Tcgen05FenceAfterThreadSync() { }
    }
    tcgen05_ld::Tcgen05Ld {
        Plain(Box<Tcgen05LdPlain>) Tcgen05LdPlain(shape num r taddr) { shape: Shape, num: Num, pack: Option<Pack>,
            r: Operand, taddr: Address }
        Split(Box<Tcgen05LdSplit>) Tcgen05LdSplit(shape num r taddr imm_half_splitoff) { shape: SplitShape, num: Num,
            pack: Option<Pack>, r: Operand, taddr: Address, imm_half_splitoff: Operand }
        RedF32(Box<Tcgen05LdRedF32>) Tcgen05LdRedF32(shape num red_op r redval taddr) { shape: RedShape, num: RedNum,
            red_op: RedOp, abs: bool, nan: bool, r: Operand, redval: Operand, taddr: Address }
        RedF32Split(Box<Tcgen05LdRedF32Split>) Tcgen05LdRedF32Split(shape num red_op r redval taddr imm_half_splitoff) {
            shape: SplitShape, num: RedNum, red_op: RedOp, abs: bool, nan: bool, r: Operand, redval: Operand,
            taddr: Address, imm_half_splitoff: Operand }
        RedInt(Box<Tcgen05LdRedInt>) Tcgen05LdRedInt(shape num red_op ty r redval taddr) { shape: RedShape, num: RedNum,
            red_op: RedOp, ty: IntType, r: Operand, redval: Operand, taddr: Address }
        RedIntSplit(Box<Tcgen05LdRedIntSplit>)
            Tcgen05LdRedIntSplit(shape num red_op ty r redval taddr imm_half_splitoff) { shape: SplitShape, num: RedNum,
            red_op: RedOp, ty: IntType, r: Operand, redval: Operand, taddr: Address, imm_half_splitoff: Operand }
        Spcompress(Box<Tcgen05LdSpcompress>) Tcgen05LdSpcompress(shape num rowop spfactor ty idxsize mdata cdata taddr)
            { shape: RedShape, num: SpcompressNum, rowop: RedOp, spfactor: Spfactor, abs: bool, ty: SpcompressType,
            idxsize: Idxsize, mdata: Operand, cdata: Operand, taddr: Address }
        RedSpcompress(Box<Tcgen05LdRedSpcompress>)
            Tcgen05LdRedSpcompress(shape num rowop spfactor ty idxsize mdata cdata redval taddr) { shape: RedShape,
            num: SpcompressNum, rowop: RedOp, spfactor: Spfactor, abs: bool, nan: bool, ty: SpcompressType,
            idxsize: Idxsize, mdata: Operand, cdata: Operand, redval: Operand, taddr: Address }
        ; Shape { _16x64b ".16x64b" _16x128b ".16x128b" _16x256b ".16x256b" _32x32b ".32x32b" }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" X128 ".x128" }
        ; Pack { _16b ".pack::16b" }
        ; SplitShape { _16x32bx2 ".16x32bx2" }
        ; RedShape { _32x32b ".32x32b" }
        ; RedNum { X2 ".x2" X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" X128 ".x128" }
        ; RedOp { Min ".min" Max ".max" }
        ; IntType { U32 ".u32" S32 ".s32" }
        ; SpcompressNum { X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" X128 ".x128" }
        ; Spfactor { _2_4 ".sp::2:4" }
        ; SpcompressType { F32 ".f32" }
        ; Idxsize { B2 ".b2" }
    }
    tcgen05_mma::Tcgen05Mma {
        Desc(Box<Tcgen05MmaDesc>) Tcgen05MmaDesc(cta_group kind d_tmem a_desc b_desc idesc enable_input_d) {
            cta_group: CtaGroup, kind: Kind, collector_a_usage: Option<CollectorAUsage>,
            collector_b_usage: Option<CollectorBUsage>, d_tmem: Address, a_desc: Operand, b_desc: Operand,
            idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand,
            scale_input_d: Option<Operand> }
        Tmem(Box<Tcgen05MmaTmem>) Tcgen05MmaTmem(cta_group kind d_tmem a_tmem b_desc idesc enable_input_d) {
            cta_group: CtaGroup, kind: Kind, ashift: bool, collector_a_usage: Option<CollectorAUsage>,
            collector_b_usage: Option<CollectorBUsage>, d_tmem: Address, a_tmem: Address, b_desc: Operand,
            idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand,
            scale_input_d: Option<Operand> }
        BlockScaleDesc(Box<Tcgen05MmaBlockScaleDesc>)
            Tcgen05MmaBlockScaleDesc(cta_group kind d_tmem a_desc b_desc idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, kind: BlockScaleKind, scale_vectorsize: Option<ScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_desc: Operand, b_desc: Operand, idesc: Operand, scale_a_tmem: Address, scale_b_tmem: Address,
            enable_input_d: Operand }
        BlockScaleTmem(Box<Tcgen05MmaBlockScaleTmem>)
            Tcgen05MmaBlockScaleTmem(cta_group kind d_tmem a_tmem b_desc idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, kind: BlockScaleKind, scale_vectorsize: Option<ScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_tmem: Address, b_desc: Operand, idesc: Operand, scale_a_tmem: Address, scale_b_tmem: Address,
            enable_input_d: Operand }
        LutDesc(Box<Tcgen05MmaLutDesc>)
            Tcgen05MmaLutDesc(cta_group d_tmem a_desc b_compressed_desc b_decompress_metadata idesc enable_input_d) {
            cta_group: CtaGroup, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>,
            d_tmem: Address, a_desc: Operand, b_compressed_desc: Operand, b_decompress_metadata: Address,
            idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand }
        LutTmem(Box<Tcgen05MmaLutTmem>)
            Tcgen05MmaLutTmem(cta_group d_tmem a_tmem b_compressed_desc b_decompress_metadata idesc enable_input_d) {
            cta_group: CtaGroup, collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>,
            d_tmem: Address, a_tmem: Address, b_compressed_desc: Operand, b_decompress_metadata: Address,
            idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand }
        LutBlockScaleDesc(Box<Tcgen05MmaLutBlockScaleDesc>)
            Tcgen05MmaLutBlockScaleDesc(cta_group d_tmem a_desc b_compressed_desc b_decompress_metadata idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, scale_vectorsize: Option<LutScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_desc: Operand, b_compressed_desc: Operand, b_decompress_metadata: Address, idesc: Operand,
            scale_a_tmem: Address, scale_b_tmem: Address, enable_input_d: Operand }
        LutBlockScaleTmem(Box<Tcgen05MmaLutBlockScaleTmem>)
            Tcgen05MmaLutBlockScaleTmem(cta_group d_tmem a_tmem b_compressed_desc b_decompress_metadata idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, scale_vectorsize: Option<LutScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_tmem: Address, b_compressed_desc: Operand, b_decompress_metadata: Address, idesc: Operand,
            scale_a_tmem: Address, scale_b_tmem: Address, enable_input_d: Operand }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
        ; Kind { F16 ".kind::f16" Tf32 ".kind::tf32" F8f6f4 ".kind::f8f6f4" I8 ".kind::i8" Ti16 ".kind::ti16" }
        ; CollectorAUsage { AFill ".collector::a::fill" AUse ".collector::a::use" ALastuse ".collector::a::lastuse"
            ADiscard ".collector::a::discard" }
        ; CollectorBUsage { BFill ".collector::b::fill" BUse ".collector::b::use" BLastuse ".collector::b::lastuse"
            BDiscard ".collector::b::discard" }
        ; BlockScaleKind { Mxf8f6f4 ".kind::mxf8f6f4" Mxf4 ".kind::mxf4" Mxf4nvf4 ".kind::mxf4nvf4" }
        ; ScaleVectorsize { _1X ".scale_vec::1X" _2X ".scale_vec::2X" _4X ".scale_vec::4X" Block16 ".block16"
            Block32 ".block32" }
        ; LutScaleVectorsize { _1X ".scale_vec::1X" Block32 ".block32" }
    }
    tcgen05_mma_sp::Tcgen05MmaSp {
        Desc(Box<Tcgen05MmaSpDesc>)
            Tcgen05MmaSpDesc(cta_group kind d_tmem a_desc b_desc sp_meta_tmem idesc enable_input_d) {
            cta_group: CtaGroup, kind: Kind, collector_a_usage: Option<CollectorAUsage>,
            collector_b_usage: Option<CollectorBUsage>, d_tmem: Address, a_desc: Operand, b_desc: Operand,
            sp_meta_tmem: Address, idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand,
            scale_input_d: Option<Operand> }
        Tmem(Box<Tcgen05MmaSpTmem>)
            Tcgen05MmaSpTmem(cta_group kind d_tmem a_tmem b_desc sp_meta_tmem idesc enable_input_d) {
            cta_group: CtaGroup, kind: Kind, ashift: bool, collector_a_usage: Option<CollectorAUsage>,
            collector_b_usage: Option<CollectorBUsage>, d_tmem: Address, a_tmem: Address, b_desc: Operand,
            sp_meta_tmem: Address, idesc: Operand, disable_output_lane: Option<Operand>, enable_input_d: Operand,
            scale_input_d: Option<Operand> }
        BlockScaleDesc(Box<Tcgen05MmaSpBlockScaleDesc>)
            Tcgen05MmaSpBlockScaleDesc(cta_group kind d_tmem a_desc b_desc sp_meta_tmem idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, kind: BlockScaleKind, scale_vectorsize: Option<ScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_desc: Operand, b_desc: Operand, sp_meta_tmem: Address, idesc: Operand, scale_a_tmem: Address,
            scale_b_tmem: Address, enable_input_d: Operand }
        BlockScaleTmem(Box<Tcgen05MmaSpBlockScaleTmem>)
            Tcgen05MmaSpBlockScaleTmem(cta_group kind d_tmem a_tmem b_desc sp_meta_tmem idesc scale_a_tmem scale_b_tmem enable_input_d)
            { cta_group: CtaGroup, kind: BlockScaleKind, scale_vectorsize: Option<ScaleVectorsize>,
            collector_a_usage: Option<CollectorAUsage>, collector_b_usage: Option<CollectorBUsage>, d_tmem: Address,
            a_tmem: Address, b_desc: Operand, sp_meta_tmem: Address, idesc: Operand, scale_a_tmem: Address,
            scale_b_tmem: Address, enable_input_d: Operand }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
        ; Kind { F16 ".kind::f16" Tf32 ".kind::tf32" F8f6f4 ".kind::f8f6f4" I8 ".kind::i8" Ti16 ".kind::ti16" }
        ; CollectorAUsage { AFill ".collector::a::fill" AUse ".collector::a::use" ALastuse ".collector::a::lastuse"
            ADiscard ".collector::a::discard" }
        ; CollectorBUsage { BFill ".collector::b::fill" BUse ".collector::b::use" BLastuse ".collector::b::lastuse"
            BDiscard ".collector::b::discard" }
        ; BlockScaleKind { Mxf8f6f4 ".kind::mxf8f6f4" Mxf4 ".kind::mxf4" Mxf4nvf4 ".kind::mxf4nvf4" }
        ; ScaleVectorsize { _1X ".scale_vec::1X" _2X ".scale_vec::2X" _4X ".scale_vec::4X" Block16 ".block16"
            Block32 ".block32" }
    }
    tcgen05_mma_ws::Tcgen05MmaWs {
        Desc(Box<Tcgen05MmaWsDesc>) Tcgen05MmaWsDesc(kind d_tmem a_desc b_desc idesc enable_input_d) { kind: Kind,
            collector_usage: Option<CollectorUsage>, d_tmem: Address, a_desc: Operand, b_desc: Operand, idesc: Operand,
            enable_input_d: Operand, zero_column_mask_desc: Option<Operand> }
        Tmem(Box<Tcgen05MmaWsTmem>) Tcgen05MmaWsTmem(kind d_tmem a_tmem b_desc idesc enable_input_d) { kind: Kind,
            collector_usage: Option<CollectorUsage>, d_tmem: Address, a_tmem: Address, b_desc: Operand, idesc: Operand,
            enable_input_d: Operand, zero_column_mask_desc: Option<Operand> }
        ; Kind { F16 ".kind::f16" Tf32 ".kind::tf32" F8f6f4 ".kind::f8f6f4" I8 ".kind::i8" Ti16 ".kind::ti16" }
        ; CollectorUsage { B0Fill ".collector::b0::fill" B0Use ".collector::b0::use" B0Lastuse ".collector::b0::lastuse"
            B0Discard ".collector::b0::discard" B1Fill ".collector::b1::fill" B1Use ".collector::b1::use"
            B1Lastuse ".collector::b1::lastuse" B1Discard ".collector::b1::discard" B2Fill ".collector::b2::fill"
            B2Use ".collector::b2::use" B2Lastuse ".collector::b2::lastuse" B2Discard ".collector::b2::discard"
            B3Fill ".collector::b3::fill" B3Use ".collector::b3::use" B3Lastuse ".collector::b3::lastuse"
            B3Discard ".collector::b3::discard" }
    }
    tcgen05_mma_ws_sp::Tcgen05MmaWsSp {
        Desc(Box<Tcgen05MmaWsSpDesc>) Tcgen05MmaWsSpDesc(kind d_tmem a_desc b_desc sp_meta_tmem idesc enable_input_d) {
            kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: Address, a_desc: Operand, b_desc: Operand,
            sp_meta_tmem: Address, idesc: Operand, enable_input_d: Operand, zero_column_mask_desc: Option<Operand> }
        Tmem(Box<Tcgen05MmaWsSpTmem>) Tcgen05MmaWsSpTmem(kind d_tmem a_tmem b_desc sp_meta_tmem idesc enable_input_d) {
            kind: Kind, collector_usage: Option<CollectorUsage>, d_tmem: Address, a_tmem: Address, b_desc: Operand,
            sp_meta_tmem: Address, idesc: Operand, enable_input_d: Operand, zero_column_mask_desc: Option<Operand> }
        ; Kind { F16 ".kind::f16" Tf32 ".kind::tf32" F8f6f4 ".kind::f8f6f4" I8 ".kind::i8" Ti16 ".kind::ti16" }
        ; CollectorUsage { B0Fill ".collector::b0::fill" B0Use ".collector::b0::use" B0Lastuse ".collector::b0::lastuse"
            B0Discard ".collector::b0::discard" B1Fill ".collector::b1::fill" B1Use ".collector::b1::use"
            B1Lastuse ".collector::b1::lastuse" B1Discard ".collector::b1::discard" B2Fill ".collector::b2::fill"
            B2Use ".collector::b2::use" B2Lastuse ".collector::b2::lastuse" B2Discard ".collector::b2::discard"
            B3Fill ".collector::b3::fill" B3Use ".collector::b3::use" B3Lastuse ".collector::b3::lastuse"
            B3Discard ".collector::b3::discard" }
    }
    tcgen05_relinquish_alloc_permit::Tcgen05RelinquishAllocPermit {
        Plain(Tcgen05RelinquishAllocPermitPlain) Tcgen05RelinquishAllocPermitPlain(cta_group) { cta_group: CtaGroup }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
    }
    tcgen05_shift::Tcgen05Shift {
        Plain(Tcgen05ShiftPlain) Tcgen05ShiftPlain(cta_group taddr) { cta_group: CtaGroup, taddr: Address }
        ; CtaGroup { _1 ".cta_group::1" _2 ".cta_group::2" }
    }
    tcgen05_st::Tcgen05St {
        Plain(Tcgen05StPlain) Tcgen05StPlain(shape num taddr r) { shape: Shape, num: Num, unpack: Option<Unpack>,
            taddr: Address, r: Operand }
        Split(Tcgen05StSplit) Tcgen05StSplit(shape num taddr imm_half_splitoff r) { shape: SplitShape, num: Num,
            unpack: Option<Unpack>, taddr: Address, imm_half_splitoff: Operand, r: Operand }
        ; Shape { _16x64b ".16x64b" _16x128b ".16x128b" _16x256b ".16x256b" _32x32b ".32x32b" }
        ; Num { X1 ".x1" X2 ".x2" X4 ".x4" X8 ".x8" X16 ".x16" X32 ".x32" X64 ".x64" X128 ".x128" }
        ; Unpack { _16b ".unpack::16b" }
        ; SplitShape { _16x32bx2 ".16x32bx2" }
    }
    tcgen05_wait::Tcgen05Wait {
        Plain(Tcgen05WaitPlain) Tcgen05WaitPlain(wait_operation) { wait_operation: WaitOperation }
        ; WaitOperation { Ld ".wait::ld" St ".wait::st" }
    }
}
