//! Migrates stored instructions whose forms an earlier release had under other names.

/// A form that is now a part of another.
pub(super) struct FormerForm {
    name: &'static str,
    pub(super) now: &'static str,
    /// Fixed words of the former form that are fields now, each as the field's name and its value.
    pub(super) fixed: &'static [(&'static str, &'static str)],
    /// A modifier's field that has a new name.
    pub(super) renamed: Option<(&'static str, &'static str)>,
}

impl FormerForm {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|form| form.name == name)
    }
}

const fn merged(name: &'static str, now: &'static str, fixed: &'static [(&str, &str)]) -> FormerForm {
    FormerForm { name, now, fixed, renamed: None }
}

const CARRY: (&str, &str) = ("cc", ".cc");
const SATURATE: (&str, &str) = ("sat", ".sat");
const S32: (&str, &str) = ("ty", ".s32");
const HIGH: (&str, &str) = ("mode", ".hi");
const FROM_F32: (&str, &str) = ("atype", ".f32");

const ALL: &[FormerForm] = &[
    merged("ActivemaskB32", "ActivemaskPlain", &[]),
    merged("AddCc", "AddInt", &[CARRY]),
    merged("AddIntSat", "AddInt", &[]),
    merged("AddcInt16", "AddcInt", &[]),
    merged("AddcSat", "AddcInt", &[SATURATE, S32]),
    merged("BfindShiftamt", "BfindPlain", &[("shiftamt", ".shiftamt")]),
    merged("BmskB32", "BmskPlain", &[]),
    merged("CvtBf16FromF32", "CvtScalar", &[("dtype", ".bf16"), FROM_F32]),
    merged("CvtF16FromF32", "CvtScalar", &[("dtype", ".f16"), FROM_F32]),
    FormerForm {
        renamed: Some(("halftype", "dtype")),
        ..merged("CvtHalfPzo", "CvtScalar", &[("pzo", ".pzo"), FROM_F32])
    },
    merged("FmaOobSat", "FmaOob", &[SATURATE]),
    merged("FmaReluF16", "FmaF16", &[("relu", ".relu")]),
    merged("FmaReluF16x2", "FmaF16x2", &[("relu", ".relu")]),
    merged("FnsB32", "FnsPlain", &[]),
    merged("LdNcEvict", "LdNc", &[]),
    merged("LdWeakEvict", "LdWeak", &[]),
    merged("Mad24Sat", "Mad24Int", &[HIGH, SATURATE, S32]),
    merged("MadCc", "MadInt", &[CARRY]),
    merged("MadSat", "MadInt", &[HIGH, SATURATE, S32]),
    merged("MadcInt16", "MadcInt", &[]),
    merged("MadcSat", "MadcInt", &[HIGH, SATURATE, S32]),
    merged("MaxIntRelu", "MaxInt", &[]),
    merged("MinIntRelu", "MinInt", &[]),
    merged("PrmtB32", "PrmtPlain", &[]),
    merged("RsqrtFtzF64", "RsqrtF64", &[("ftz", ".ftz")]),
    merged("ShflB32", "ShflPlain", &[]),
    merged("ShflSyncB32", "ShflSyncPlain", &[]),
    merged("StWeakEvict", "StWeak", &[]),
    merged("SubCc", "SubInt", &[CARRY]),
    merged("SubIntSat", "SubInt", &[]),
    merged("SubcInt16", "SubcInt", &[]),
    merged("SubcSat", "SubcInt", &[SATURATE, S32]),
];
