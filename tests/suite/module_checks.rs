//! The checks that are not about an instruction, on small modules.

use ptx_instr::Module;
use ptx_instr::check::Options;
use ptx_instr::diagnostic::Code::{self, *};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::{PtxUnparser, Spanned, ast};
use ptx_instr_tests::ptxas;

/// The code of the only fault and a part of its message or help, or `None` for a valid module.
type Expected = Option<(Code, &'static str)>;

const VALID: Expected = None;

const fn fault(code: Code, message: &'static str) -> Expected {
    Some((code, message))
}

/// Whole texts.
#[rustfmt::skip]
const TEXTS: &[(&str, Expected)] = &[
    (".version 9.0 .target sm_90", VALID),
    (".version 2.1 .target sm_13 .extern .const[2] .b32 c[]; .entry k {.reg .b32 r; ld.const[2].b32 r, [c+4];}", VALID),
    (".version 2.1 .target sm_20 .entry k {.reg .b32 r, p; ld.const[10].ca.v2.b32 {r, p}, [p];}", VALID),
    (".version 2.2 .target sm_13 .entry k {.reg .b32 r; ld.const[2].b32 r, [r];}", fault(Rule, "end with PTX ISA 2.1")),
    ("\u{FEFF}.version 9.0 .target sm_90", fault(NotPtx, "byte-order mark")),
    (".version 9.0 .target sm_90\n\0", fault(NotPtx, "ends with a NUL")),
    (".version 9.0 .target sm_90 // \0 ü\n", fault(NotPtx, "has a NUL")),
    (".version 9.0 .target sm_90 // ü\n\u{1A}", VALID),
    (".version 9.0\r.target sm_90\r// last\r", VALID),
    ("// first\r.version 9.0\r.target sm_90\r", fault(NotPtx, "lone CR")),
    (".target sm_90", fault(Header, "no `.version`")),
    (".version 9.0 .global .u32 a;", fault(Header, "no `.target`")),
    (".target sm_90 .version 9.0", fault(Header, "`.version` must come first")),
    (".version 9.0 .version 9.0 .target sm_90", fault(Header, "only one `.version`")),
    (".version 9.0 .address_size 64 .target sm_90", fault(Header, "directly after `.version`")),
    (".version 9.0 .target sm_90 .global .u32 a; .address_size 64", fault(Header, "directly after `.target`")),
    (".version 9.0 .target sm_90 .address_size 16", fault(Header, "not 16")),
    (".version 9.0 .target sm_90 .address_size 32", fault(Target, "before `sm_90`")),
    (".version 2.2 .target sm_20 .address_size 64", fault(Version, "2.3")),
    (".version 6.6 .target sm_75", fault(Header, "never released")),
    (".version 5.1 .target sm_70 .global .u32 a;", VALID),
    (".version 10.0 .target sm_90", fault(TooNew, "newer than 9.5")),
    (".version 9.0 .target sm_130", fault(TooNew, "newer than `sm_121`")),
    (".version 9.0 .target sm_90f", fault(Header, "no target `sm_90f`")),
    (".version 7.0 .target sm_90 .global .u32 a;", fault(Version, "7.8")),
    (".version 7.0 .target sm_90", VALID),
    (".version 9.0 .target texmode_unified, sm_90", fault(Header, "start with an architecture")),
    (".version 9.0 .target sm_90, debug", fault(Header, "debug information")),
    (".version 9.0 .target sm_90, map_f64_to_f32", fault(Target, "before `sm_13`")),
    (".version 9.0 .target sm_90, texmode_unified .target texmode_independent", fault(Header, "conflicts")),
    (".version 9.0 .target sm_90, texmode_independent .global .samplerref s = {filter_mode = linear};", VALID),
    (".version 9.0 .target sm_80, sm_90 .entry k() .explicitcluster {ret;}", VALID),
    (".version 9.0 .target sm_80 .entry k() .explicitcluster {ret;}", fault(Target, "sm_90")),
    (".version 9.0 .target sm_75 .entry k() {.target sm_70 .reg .b128 q; ret;}", VALID),
    (".version 9.0 .target sm_75 .entry k() {.target sm_60 .reg .b128 q; ret;}", fault(Target, "sm_70")),
    (".version 1.3 .target sm_10 .entry k {.param .u32 a; ret;}", VALID),
    (".version 1.4 .target sm_10 .entry k {.param .u32 a; ret;}", fault(Version, "2.0")),
    (".version 1.4 .target sm_10 .tex .u32 t; .reg .u32 r; .local .u32 l; .entry k {ret;}", VALID),
    (".version 1.4 .target sm_10 .tex .f32 t;", fault(Type, "`.u32` or `.u64`")),
    (".version 1.4 .target sm_10 .entry k(.param .b8 a[257]) {ret;}", fault(Version, "256 bytes")),
    (".version 2.1 .target sm_20 .extern .const[10] .u32 a[];", VALID),
    (".version 2.1 .target sm_20 .const[2] .u32 a;", fault(Rule, "only `.extern` arrays")),
    (".version 3.0 .target sm_20 .weak .global .u32 a;", fault(Version, "3.1")),
    (".version 8.0 .target sm_80 .entry k(.param .b8 a[4353]) {ret;}", fault(Version, "8.1")),
    (".version 7.1 .target sm_80 .global .u8 a = 0xff(1);", fault(Version, "7.2")),
    (".version 9.4 .target sm_80 .entry k() {.loc_intermediate 1 2 3 ret;}", VALID),
    (".version 9.3 .target sm_80 .entry k() {.loc_intermediate 1 2 3 ret;}", fault(Version, "9.4")),
    (".version 9.4 .target sm_80 .extern .func f() .nv_intermediate_source_section {}", VALID),
    (".version 9.3 .target sm_80 .nv_intermediate_source_section {}", fault(Version, "9.4")),
    (".version 9.4 .target sm_80 .file 1 \"a\" .nv_intermediate_source_section {.code_block {.ir_name: \"\" .sourceFileName: 1 .source_begin\n#a // é\n.source_end\n}}", VALID),
    (".version 9.4 .target sm_80 .file 1 \"a\" .nv_intermediate_source_section {.code_block {.ir_name: \"\" .sourceFileName: 1 .source_begin\né\n.source_end\n}}", fault(NotPtx, "not ASCII")),
    (".version 9.4 .target sm_80 .nv_intermediate_source_section {.code_block {.ir_name: \"\" .sourceFileName: 1 .source_begin\n.source_end\n}} .file 1 \"a\"", fault(Undeclared, "no earlier `.file`")),
    (".version 6.0 .target sm_70 .metadata_section {.metadata 1 {\"a\", .u8 300} .metadata 0 {\"b\", .metadata_index 1}}", VALID),
    (".version 9.5 .target sm_107a .metadata_section {.metadata_domain 1}", VALID),
    (".version 9.5 .target sm_107 .metadata_section {.metadata_domain 1}", fault(Target, "sm_107f")),
    (".version 9.5 .target sm_107f .metadata_section {.metadata_domain 2}", fault(Value, "only domain is 1")),
    (".version 9.5 .target sm_90 .metadata_section {} .metadata_section {}", fault(Redeclared, "only one")),
    (".version 9.5 .target sm_90 .metadata_section {.metadata 0 {\"a\", .metadata_index 0}}", fault(Undeclared, "no earlier")),
    (".version 9.5 .target sm_90 .metadata_section {.metadata 0 {\"a\", \"b\"} .metadata 0 {\"a\", \"b\"}}", fault(Redeclared, "twice")),
    (".version 7.4 .target sm_80 .section .debug_info {.b8 -1}", fault(Version, "7.5")),
    (".version 4.3 .target sm_20 .entry k(.param .u64 .ptr .texref t) {ret;}", VALID),
    (".version 4.2 .target sm_20 .entry k(.param .u64 .ptr .texref t) {ret;}", fault(Version, "4.3")),
    (".version 6.0 .target sm_30 .func (.param .b32 r) f() {.reg .b64 a; mov.u64 a, r; ret;}", VALID),
    (".version 5.0 .target sm_30 .func (.param .b32 r) f() {.reg .b64 a; mov.u64 a, r; ret;}", fault(Version, "6.0")),
    (".version 6.0 .target sm_20 .func (.param .b32 r) f() {.reg .b64 a; mov.u64 a, r; ret;}", fault(Target, "sm_30")),
    (".version 9.0 .target sm_90, debug .entry k() {.pragma \"enable_smem_spilling\"; ret;} .section .debug_info {}", fault(Rule, "`debug`")),
    (".version 9.0 .target sm_30 .entry k() {ret;} .global .u64 p = k;", fault(Target, "sm_35")),
];

/// What follows the newest version's header for `sm_90`.
#[rustfmt::skip]
const ITEMS: &[(&str, Expected)] = &[
    (".entry k() { .reg .b32 r; .reg .b128 q; st.async.shared::cta.b128 [r], q, [r]; }", VALID),
    (".entry k() { .reg .b32 r; .reg .b128 q; st.async.shared::cta.b128 [r], {q}, [r]; }", fault(Rule, "no braces")),
    // Addresses and indices.
    (".shared .b32 s[32]; .entry k() {.reg .b32 r; ld.shared.b32 r, s[%laneid]; ret;}", VALID),
    (".shared .b32 s[32]; .entry k() {.reg .b32 r; ld.shared.b32 r, s[%tid]; ret;}", fault(Type, "an index")),
    (".shared .b32 s[32]; .entry k() {.reg .b32 r; ld.shared.b32 r, s[k]; ret;}", fault(Type, "an index")),
    (".shared .b32 s[32]; .entry k() {.reg .b32 r; .reg .b128 q; ld.shared.b32 r, s[q]; ret;}", fault(Type, "an index")),
    (".entry k() {.reg .b32 r; ld.shared.b32 r, [%laneid]; ret;}", VALID),
    (".entry k() {.reg .b32 r; ld.shared.b32 r, [%tid]; ret;}", fault(Type, "starts from")),
    (".entry k() {.reg .b32 r; ld.shared.b32 r, [%is_explicit_cluster]; ret;}", fault(Type, "starts from")),
    (".entry k() {.reg .f16x2 h; ld.shared.b32 h, [h]; ret;}", fault(Type, "starts from")),
    (".entry k(.param .texref t) {.reg .b64 r; ld.param.b64 r, [t]; ret;}", fault(Type, "starts from")),
    (".global .texref t[2]; .entry k() {.reg .b64 r; ld.global.b64 r, [t]; ret;}", VALID),
    // Vectors and special registers.
    (".entry k() {.reg .v4 .b32 v; .reg .b128 q; mov.v4.b32 v, %tid; mov.b128 q, %tid; ret;}", VALID),
    (".entry k() {.reg .v4 .b32 v; mov.v4.b32 %tid, v; ret;}", fault(Type, "cannot be written")),
    (".entry k() {.reg .b64 a; mov.b64 a, %tid; ret;}", fault(Type, "name a component")),
    (".entry k() {.reg .b64 a; st.global.v4.b32 [a], %tid; ret;}", fault(Type, "special register")),
    (".entry k() {.reg .b64 a; mov.b64 a, {%tid.x, %laneid}; mov.b64 a, {%laneid, 0}; ret;}", VALID),
    (".entry k() {.reg .b64 a; mov.b64 a, {%tid.x, 0}; ret;}", fault(Type, "with a constant")),
    (".entry k() {.reg .b64 a; .reg .v2 .b32 v; st.v2.b32 [a], {0, v.y}; ret;}", fault(Type, "with a constant")),
    (".shared .b32 s; .entry k() {.reg .b64 a; .reg .b32 r; mov.b64 a, {s, r}; ret;}", VALID),
    (".shared .b32 s[1]; .entry k() {.reg .b64 a; .reg .b32 r; mov.b64 a, {s, r}; ret;}", fault(Type, "cannot be an element")),
    (".entry k() {.reg .b64 a; .reg .b32 r; mov.b64 a, {k, r}; ret;}", fault(Type, "cannot be an element")),
    (".entry k() .minperctamemory 4 {.reg .b32 r; mov.u32 r, %perctamemorysize; ret;}", VALID),
    (".func f() {.reg .b32 r; mov.u32 r, %perctamemorysize; ret;} .entry k() {call f; ret;}", VALID),
    (".entry k() {.reg .b64 a; mov.u64 a, %perctamemoryoffset; ret;}", fault(Rule, "`.minperctamemory`")),
    (".entry k() .minperctamemory 0 {.reg .b32 r; mov.u32 r, %perctamemorysize; ret;}", fault(Rule, "reserves none")),
    // A label hides a variable or function only from its definition on.
    (".global .u32 g; .entry k() {.reg .b32 r; ld.global.u32 r, [g]; g: bra g;}", VALID),
    (".func f() {ret;} .entry k() {.reg .b32 r<2>; call f; {mov.b32 r1, 0; r1: ret;} f: ret;}", VALID),
    (".global .u32 g; .entry k() {bra g; g: ret;}", fault(Type, "a label")),
    (".entry k(.param .u32 a) {a: ret;}", fault(Redeclared, "declared twice")),
    // Declarations.
    (".local .u32 a;", fault(Version, "removed in `.version 3.0`")),
    (".param .u32 a;", fault(Rule, "module scope")),
    (".common .const .u32 a;", fault(Rule, "`.common` is for `.global`")),
    (".const .attribute(.managed) .u32 a;", fault(Rule, "`.managed` is for `.global`")),
    (".global .align 12 .u32 a;", fault(Value, "power of two")),
    (".shared .pred a;", fault(Type, "only be in `.reg`")),
    (".global .v2 .b128 a;", fault(Type, "256 bits")),
    (".shared .u8 a[];", fault(Rule, "no length")),
    (".extern .shared .u8 a[0][2];", VALID),
    (".extern .global .u8 a[2][0];", fault(Value, "inner dimension")),
    (".const .texref t;", fault(Type, "must be in `.global`")),
    (".global .samplerref s;", fault(Rule, "independent")),
    (".const .u32 a[] = {1}; .const .u8 b[65532];", VALID),
    (".const .u32 a[] = {1}; .const .u8 b[65533];", fault(Rule, "65537 bytes")),
    (".entry k() {.global .surfref s; ret;}", fault(Rule, "in a body")),
    (".entry k() {.reg .b32 a[2]; ret;}", fault(Type, "cannot be an array")),
    (".entry k() {.param .v2 .b32 a; ret;}", fault(Type, "`.v2 .b32`")),
    (".entry k() {.param .align 256 .b8 a[4]; ret;}", fault(Value, "at most 128")),
    // Redeclarations.
    (".global .u32 a; .func a() {ret;}", fault(Redeclared, "declared twice")),
    (".global .u32 %laneid;", fault(Redeclared, "special register")),
    (".global .u32 %sm_ctaid;", fault(Redeclared, "by ptxas itself")),
    (".func A7() {ret;}", fault(Redeclared, "by ptxas itself")),
    (".extern .global .u32 a[]; .visible .global .u32 a[2]; .extern .global .u32 a[2];", VALID),
    (".extern .global .u32 a; .global .u32 a;", fault(Redeclared, "private")),
    (".extern .global .u32 a; .extern .global .s32 a;", fault(Redeclared, "was a `.u32`")),
    (".global .u32 a; .extern .global .u32 a; .visible .global .u32 a;", fault(Redeclared, "declared twice")),
    (".entry k() {.reg .b32 a<3>, a2; ret;}", fault(Redeclared, "`a<3>` has it too")),
    (".entry k(.param .u32 a2) {.reg .b32 a<3>; ret;}", fault(Redeclared, "`a<3>` has it too")),
    (".entry k() {.reg .b32 a3, b1, a<3>; {.reg .b32 b<3>;} a1: ret;}", VALID),
    (".extern .func f(.reg .u32 a, .reg .u32 a);", VALID),
    // Initialisers.
    (".global .b32 a[][2] = {{1, 1.0}, {}}; .global .u64 p[] = {p, generic(a) + 4};", VALID),
    (".shared .u32 a = 1;", fault(Rule, "cannot have an initialiser")),
    (".global .u32 a[1][2] = {{1, 2, 3}};", fault(Type, "room for 2")),
    (".global .u32 a[2][2] = {{1}, 2};", fault(Type, "with a list")),
    (".global .v2 .u32 a = {1};", fault(Type, "exactly 2")),
    (".global .f64 a = 1;", fault(Type, "an integer")),
    (".global .f16x2 a = 1;", fault(Type, "cannot have an initialiser")),
    (".global .u32 a = 1 + 1.0;", fault(Value, "mixes")),
    (".global .u32 a; .global .b64 p = a;", fault(Type, "an address")),
    (".global .u64 a = b, b;", fault(Undeclared, "before its declaration")),
    (".global .u64 a = %tid;", fault(Type, "special register")),
    (".func f() {ret;} .global .u64 p = f + 4;", fault(Type, "no offset")),
    (".global .u32 a; .global .u8 p[] = {0xff(a), 0xff00(generic(a) + 4), 0xff(1)};", VALID),
    (".global .u8 p = 0xffff(1);", fault(Value, "one whole byte")),
    (".global .surfref s = {filter_mode = linear};", fault(Undeclared, "not a field of a `.surfref`")),
    (".global .texref t = {filter_mode = liner};", fault(Undeclared, "not a filter or address mode")),
    (".global .surfref s = {width=1, width=1, width=1, width=1, width=1, width=1, width=1};", VALID),
    (".global .surfref s = {width=1, width=1, width=1, width=1, width=1, width=1, width=1, width=1};", fault(Type, "has 7")),
    (".global .v2 .u32 v = {x = 1, y = 2};", VALID),
    (".global .u32 a[1] = {x = 1, y = 2};", fault(Type, "room for 1")),
    (".global .u32 a[1] = {x = 1 / 0};", fault(Value, "zero")),
    // Parameters.
    (".entry k(.param .u32 _) {ret;}", VALID),
    (".entry k(.param .u32 _, .param .u32 _) {ret;}", fault(Rule, "only one")),
    (".extern .func f(.param .b8 a[0xffffffff]);", VALID),
    (".extern .func f(.param .b8 a[0x100000000]);", fault(Rule, "32 bits")),
    (".entry k(.param .u8 a, .param .align 8 .b8 b[32756], .param .texref t) {ret;}", VALID),
    (".entry k(.param .u8 a, .param .align 8 .b8 b[32757]) {ret;}", fault(Rule, "32765 bytes")),
    (".entry k(.param .b8 a[]) {ret;}", fault(Rule, "needs a length")),
    (".entry k(.param .b8 a[2][2]) {ret;}", fault(Rule, "one dimension")),
    (".func f(.local .u32 a) {ret;}", fault(Rule, "cannot be in `.local`")),
    (".func f(.param .u64 .ptr a) {ret;}", fault(Rule, "`.ptr`")),
    (".func f(.param .texref a) {ret;}", fault(Rule, "only a kernel's")),
    (".extern .func f(.param .u32 _);", fault(Rule, "`_`")),
    (".func (.param .b8 r[]) f() {ret;}", fault(Rule, "last input")),
    (".func (.reg .u32 a, .param .u32 b) f() {ret;}", fault(Rule, "several results")),
    // A function's directives.
    (".func f() .noreturn .abi_preserve_control 11 .abi_preserve 8 .language \"PTX\" {trap;}", VALID),
    (".func f() .abi_preserve 8 .noreturn {trap;}", fault(Rule, "must come before")),
    (".func f() .abi_preserve 8 .abi_preserve 8 {ret;}", fault(Rule, "twice")),
    (".func f() .abi_preserve_control 12 {ret;}", fault(Value, "at most 11")),
    (".func f() .maxnreg 32 {ret;}", fault(Rule, "is for a kernel")),
    (".extern .entry k() .maxntid 32;", fault(Rule, "not for a prototype")),
    (".entry k() .reqntid 1, 0 {ret;}", fault(Value, "cannot be 0")),
    (".entry k() .reqnctapercluster 2 .maxclusterrank 2 {ret;}", fault(Rule, "cannot have both")),
    (".entry k() .reqntid 32 .blocksareclusters {ret;}", fault(Rule, "needs `.reqnctapercluster`")),
    (".entry k() .language \"c\" {ret;}", fault(Value, "no language `c`")),
    (".entry k() .language \"nvsal\" {ret;}", VALID),
    (".func .attribute(.unified(1, 2), .unified(1, 2)) f() {ret;}", fault(Rule, "one `.unified`")),
    // Prototypes and aliases.
    (".weak .func f(.param .u32 a); .func f(.param .align 4 .u32 b) {ret;}", VALID),
    (".entry k() {.func f(); call f; ret;} .func f() {ret;}", VALID),
    (".entry k() {.func f(); ret;}", fault(Undeclared, "never defined")),
    (".func f(); .visible .func f() {ret;}", fault(Redeclared, "`.visible` here and private there")),
    (".func f(); .func f() .noreturn {trap;}", fault(Redeclared, "`.noreturn`")),
    (".func f(.param .b8 a[4]); .func f(.param .align 4 .b8 a[4]) {ret;}", fault(Redeclared, "aligned to 4")),
    (".extern .func f() {ret;}", fault(Rule, "cannot have a body")),
    (".func f(); .func g(); .alias g, f; .func f() {ret;}", VALID),
    (".weak .func f() {ret;} .func g(); .alias g, f;", fault(Rule, "`.weak`")),
    (".func f() {ret;} .func g(); .alias g, f; .alias g, f;", fault(Rule, "already an alias")),
    (".func f() {ret;} .func g(.reg .u32 a); .alias g, f;", fault(Rule, "number of parameters")),
    (".entry f() {ret;} .func g(); .alias g, f;", fault(Type, "`f` is none")),
    // Target lists.
    (".entry k() {t: .branchtargets L<2>; L0: L1: ret;}", VALID),
    (".entry k() {t: .branchtargets L<3>; L0: L1: ret;}", fault(Undeclared, "`L2`")),
    (".entry k() {L: t: .calltargets L; ret;}", fault(Type, "not a function")),
    (".entry k() {p: .callprototype (.param .u32 _) _ .noreturn; ret;}", fault(Rule, "without results")),
    // Debug information and pragmas.
    (".file 1 \"ü.cu\"", fault(NotPtx, "U+00FC")),
    (".entry k() {.loc 1 9 3 .loc 1 2 1, function_name s, inlined_at 1 9 3 ret;} .section .debug_str {s: .b8 0}", VALID),
    (".entry k() {.loc 1 9 3 .loc 1 2 1, function_name s, inlined_at 1 9 3 ret;}", fault(Undeclared, "label `s`")),
    (".entry k() {.loc 1 2 1, function_name .debug_str, inlined_at 1 9 3 ret;}", fault(Undeclared, "earlier `.loc`")),
    (".section .debug_info {.b8 -128, 255 .b16 -32768 .b32 .debug_abbrev + 4}", VALID),
    (".section .debug_info {a: .b64 a + 0xffffffffffffffff .byte 1, -1 .4byte a .quad 1, 2}", VALID),
    (".section .debug_info {.byte 256}", fault(Value, "does not fit")),
    (".section .debug_info {.b16 -32769}", fault(Value, "does not fit")),
    (".section .debug_info {a: .b16 a}", fault(Type, "cannot hold")),
    (".section .debug_info {a:} .section .debug_str {a:}", fault(Redeclared, "declared twice")),
    (".entry k() {.pragma \"unheard of\", \"frequency 0x10\"; ret;}", VALID),
    (".entry k() {.pragma \"frequency=07\", \"frequency  3\"; ret;}", VALID),
    (".entry k() {.pragma \"frequency 08\"; ret;}", fault(Value, "unsigned integer")),
    (".entry k() {.pragma \"frequency 3 \"; ret;}", fault(Value, "unsigned integer")),
    (".entry k() {.pragma \"used_bytes_masks\"; ret;}", fault(Value, "unsigned integer")),
    (".pragma \"unroll\";", fault(Rule, "at module scope")),
    (".pragma \"frequency 3\";", fault(Rule, "only stand in a body")),
    (".entry k() {.pragma \"frequency -1\"; ret;}", fault(Value, "unsigned integer")),
];

fn with_header(items: &str) -> String {
    format!(".version 9.5\n.target sm_90\n.address_size 64\n{items}\n")
}

fn cases() -> impl Iterator<Item = (String, Expected)> {
    let texts = TEXTS.iter().map(|(text, expected)| (text.to_string(), *expected));
    texts.chain(ITEMS.iter().map(|(items, expected)| (with_header(items), *expected)))
}

fn parse(text: &str) -> Module {
    ptx_instr::parse(text).unwrap()
}

fn codes(faults: &Diagnostics) -> Vec<Code> {
    faults.iter().map(|fault| fault.code()).collect()
}

#[test]
fn each_module_gets_its_verdict() {
    let mistake = |(text, expected): (String, Expected)| {
        let faults = parse(&text).check();
        let is_right = match (&faults[..], expected) {
            ([], None) => true,
            ([only], Some((code, message))) => {
                let says = |text: &str| text.contains(message);
                only.code() == code && (says(only.message()) || only.help().is_some_and(says))
            }
            _ => false,
        };
        (!is_right).then(|| format!("{text}\nexpected {expected:?}, found {:?}\n{faults}", codes(&faults)))
    };
    let wrong: Vec<_> = cases().filter_map(mistake).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_agrees_with_each_verdict() {
    let disagrees = |(text, expected): &(String, Expected)| {
        // A target that does not exist must be refused for the text's sake, not for the command line's.
        let target = parse(text).target().filter(|_| !matches!(expected, Some((Header | TooNew, _))));
        let target = target.or("sm_90".parse().ok());
        ptxas::assemble(text, target).is_ok() != expected.is_none()
    };
    let wrong: Vec<_> = cases().filter(disagrees).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Invalid items whose faults the tree could not show, so that the parser must report them.
const UNPARSED: &[(&str, &str)] = &[
    (".global .align 3 .align 4 .u32 a;", "3 is not"),
    (".global .align 8 .align 0 .u32 a;", "0 is not"),
    (".section .debug_info {a: .b32 a + WARP_SZ}", "expected a number"),
];

#[test]
fn the_parser_refuses_what_the_tree_would_lose() {
    for (items, message) in UNPARSED {
        let (_, faults) = <Module>::parse_lenient(with_header(items));
        assert!(matches!(&faults[..], [only] if only.message().contains(message)), "{items}\n{faults}");
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_refuses_what_the_tree_would_lose() {
    for (items, _) in UNPARSED {
        assert!(ptxas::assemble(with_header(items), "sm_90".parse().ok()).is_err(), "{items}");
    }
}

#[test]
fn section_data_keeps_its_types_and_wide_offsets() {
    let module = parse(&with_header(".section .debug_info {a: .byte 1 .4byte a .quad a+18446744073709551615}"));
    let stored: Module = serde_json::from_str(&serde_json::to_string(&module).unwrap()).unwrap();
    let printed = stored.to_ptx().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(printed.ends_with("a: .byte 1 .4byte a .quad a+18446744073709551615 }"), "{printed}");
}

#[test]
fn nothing_is_held_against_an_unknown_header() {
    let module = parse(".version 9.9 .target sm_130 .tex .u32 t; .entry k() .explicitcluster {ret;}");
    assert_eq!(codes(&module.check()), [TooNew, TooNew]);
    assert_eq!(codes(&parse(".version 9.9 .target sm_112").check()), [TooNew, TooNew]);
}

#[test]
fn options_replace_the_header() {
    let module = parse(".version 9.9 .target sm_130 .entry k() .explicitcluster {ret;}");
    let check = |version: &str, target: &str| {
        let mut options = Options::default();
        (options.version, options.target) = (version.parse().ok(), target.parse().ok());
        module.check_with(options)
    };
    assert!(check("7.8", "sm_90").is_empty());
    assert_eq!(codes(&check("7.8", "sm_80")), [Target]);
    assert!(check("7.8", "sm_100")[0].message().ends_with("the one asked for is `7.8`"));
}

#[test]
fn requirements_count_the_directives_but_not_the_target() {
    let needs = parse(&with_header(".global .attribute(.managed) .u32 a;")).requirements();
    assert_eq!((needs.version, needs.target), (ast::Version::new(4, 0), "sm_30".parse().ok()));
}

#[test]
fn a_fault_points_at_the_word_and_at_its_declaration() {
    let text = with_header(".shared .u32 s; .global .u64 ps[] = {0, s};");
    let faults = parse(&text).check();
    assert_eq!(faults[0].span().range().start, text.rfind("s}").unwrap());
    assert_eq!(faults[0].related().unwrap().span().range().start, text.find("s;").unwrap());
    assert_eq!(faults[0].location().label(), "in the element `[1]`");
}

#[test]
fn a_lost_declaration_silences_reports_of_missing_names() {
    let (module, _) = <Module>::parse_lenient(with_header(".func f(); .global .u33 a; .global .u64 p = a;"));
    assert!(module.check().is_empty());
}

#[test]
fn huge_counts_neither_overflow_nor_take_long() {
    let huge = "[18446744073709551615]";
    let items = format!(
        ".const .u8 c{huge}{huge}, d{huge}, e{huge};
         .entry k(.param .u8 a{huge}, .param .align 2147483648 .u8 b) {{
             .reg .b32 %r<4000000000>; t: .branchtargets L<4000000000>, %r<4000000000>; L0: ret;
         }}"
    );
    assert_eq!(codes(&parse(&with_header(&items)).check()), [Rule, Rule, Undeclared, Type]);
}
