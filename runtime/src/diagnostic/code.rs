//! The stable codes of diagnostics, and the description of each that `ptxtool` shows.

use crate::text::keywords;

keywords! {
    /// The kind of an error or warning. A code's spelling is stable across releases, unlike a message.
    pub enum Code {
        /// The file is something else, or is encoded in a way that ptxas refuses.
        NotPtx = "not-ptx",
        /// The text is larger or nests deeper than this crate's limits.
        Limit = "limit",
        /// The text does not fit the grammar.
        Syntax = "syntax",
        /// No instruction has this opcode.
        UnknownOpcode = "unknown-opcode",
        /// The modifiers fit no form of the instruction.
        Modifiers = "modifiers",
        /// The operands differ from the form in number or shape.
        Operands = "operands",
        /// `.version`, `.target` or `.address_size` is missing, misplaced or invalid.
        Header = "header",
        /// The `.version` or `.target` is newer than any that this crate knows.
        TooNew = "too-new",
        /// A feature needs another `.version`.
        Version = "version",
        /// A feature needs another `.target`.
        Target = "target",
        /// A name is not declared where it is used.
        Undeclared = "undeclared",
        /// A name is declared twice, or in two ways.
        Redeclared = "redeclared",
        /// An operand or initialiser has the wrong type, width, length or state space.
        Type = "type",
        /// A constant is out of range or cannot be computed.
        Value = "value",
        /// A call does not fit its callee.
        Call = "call",
        /// Modifiers, operands or directives break a rule that holds between them.
        Rule = "rule",
        /// Spec text that was loaded at run time has a mistake.
        Spec = "spec",
        /// A kernel or module needs more memory, or more textures, than it can have.
        ResourceLimit = "resource-limit",
        /// ptxas refuses this for a whole program, or for relocatable code, but not for both.
        ModeDependent = "mode-dependent",
        /// A `0f` literal stands in an expression.
        SingleLiteralInExpression = "single-literal-in-expression",
        /// ptxas takes a directive or an instruction, and ignores it.
        Ignored = "ignored",
        /// Two warps access the same shared or tensor memory, and nothing orders them.
        SharedRace = "shared-race",
        /// Two lanes of a warp access the same shared memory, and nothing orders them.
        WarpRace = "warp-race",
        /// Only some threads reach a barrier or an `.aligned` instruction.
        DivergentBarrier = "divergent-barrier",
        /// A member mask differs from the lanes that execute the instruction.
        MemberMask = "member-mask",
        /// Global memory is read before `griddepcontrol.wait`.
        ReadBeforeGridWait = "read-before-grid-wait",
        /// Memory or a register is used while asynchronous work on it is pending.
        MissingWait = "missing-wait",
        /// `wgmma.mma_async` has no `wgmma.fence` before it.
        WgmmaFence = "wgmma-fence",
        /// The async proxy reads what a thread stored, with no proxy fence between.
        ProxyFence = "proxy-fence",
        /// An address of one state space is used in another.
        AddressSpace = "address-space",
        /// An address is not a multiple of the size of its access.
        Misaligned = "misaligned",
        /// An access lies outside its variable.
        OutOfBounds = "out-of-bounds",
        /// An mbarrier is used before it is initialized, or after it is invalidated.
        MbarrierLifetime = "mbarrier-lifetime",
        /// Tensor memory is used outside its allocation, or is never freed.
        TensorMemoryLifetime = "tensor-memory-lifetime",
        /// A register is used before it is written.
        UninitializedRegister = "uninitialized-register",
        /// `ld.global.nc` reads memory that the kernel has written.
        NoncoherentLoad = "noncoherent-load",
        /// Inline `asm` reads an `=` output.
        OutputRead = "output-read",
        /// Inline `asm` writes an `=` output only under a guard.
        GuardedOutput = "guarded-output",
        /// Inline `asm` writes an input.
        InputWritten = "input-written",
        /// Inline `asm` writes an output without `&` before it reads an input.
        EarlyClobber = "early-clobber",
        /// Inline `asm` stores or synchronises without a `memory` clobber.
        MissingMemoryClobber = "missing-memory-clobber",
        /// Inline `asm` has an effect beside its outputs, and is not `volatile`.
        MissingVolatile = "missing-volatile",
        /// Inline `asm` declares a register or label outside braces.
        UnscopedName = "unscoped-name",
        /// Inline `asm` has an instruction that a target within its `__CUDA_ARCH__` guard lacks.
        ArchGuard = "arch-guard",
        /// Inline `asm` with operands has a single `%` before a special register.
        SinglePercent = "single-percent",
        /// Inline `asm` has a `//` comment without a line end, which takes in the next string's code.
        CommentHidesCode = "comment-hides-code",
        /// Inline `asm` has a constraint or clobber that clang takes, and nvcc does not.
        NvccRefuses = "nvcc-refuses",
    }
}

impl Code {
    /// What the code means and what to do about it, in a few sentences on one line.
    pub fn description(self) -> &'static str {
        match self {
            Self::NotPtx => {
                "The file is not PTX text, or has bytes that ptxas refuses to read, such as a byte-order mark or a NUL."
            }
            Self::Limit => "The text is larger, or nests deeper, than this tool reads. ptxas may still take it.",
            Self::Syntax => "The text does not fit the grammar of PTX. Reading goes on at the next statement.",
            Self::UnknownOpcode => {
                "No instruction has this opcode. If it is newer than this tool, load its Syntax lines as a spec."
            }
            Self::Modifiers => {
                "The modifiers fit no form of the instruction: one is unknown, missing, repeated or out of order."
            }
            Self::Operands => {
                "The operands differ in number or shape from those of the form that the modifiers choose."
            }
            Self::Header => {
                "`.version`, `.target` or `.address_size` is missing, misplaced or invalid. A module begins with them, \
                 in this order."
            }
            Self::TooNew => {
                "The `.version` or `.target` is newer than any that this tool knows. A spec that names it makes it known."
            }
            Self::Version => {
                "An instruction, modifier, directive or special register is not in the module's `.version` of PTX."
            }
            Self::Target => {
                "An instruction, modifier, directive or special register does not exist on the module's `.target`."
            }
            Self::Undeclared => {
                "A name is not declared where it is used, lies outside its `%r<N>` range, or is declared and never \
                 defined. Only a label can be used before its declaration."
            }
            Self::Redeclared => "A name is declared twice in one scope, or a function differs from its prototype.",
            Self::Type => "An operand, parameter or initialiser has the wrong type, width, length or state space.",
            Self::Value => "A constant is out of range, or cannot be computed.",
            Self::Call => "A call's arguments or results do not fit its callee, its prototype or one of its targets.",
            Self::Rule => "Modifiers, operands or directives that are each valid do not go together.",
            Self::Spec => "Spec text that was loaded at run time has a mistake. The module itself may be valid.",
            Self::ResourceLimit => {
                "A kernel or module needs more static shared memory, constant memory, textures, samplers or surfaces \
                 than it can have. ptxas refuses it as a whole program. For relocatable code the linker decides."
            }
            Self::ModeDependent => {
                "ptxas refuses this as a whole program or as relocatable code, but not as both. It is an error once the \
                 mode is given."
            }
            Self::SingleLiteralInExpression => {
                "In an expression, ptxas takes the 32 bits of a `0f` literal for the low half of a double, so the \
                 result is nearly 0. Write the result as one literal, or compute with decimal or `0d` literals."
            }
            Self::Ignored => "ptxas takes this directive or instruction, and it has no effect.",
            Self::SharedRace => {
                "Threads of two warps access the same shared or tensor memory, at least one writes, and nothing \
                 orders them. The result depends on timing. Put a barrier between the accesses."
            }
            Self::WarpRace => {
                "Two lanes of one warp access the same shared memory, at least one writes, and nothing orders them. \
                 From sm_70 on, lanes need not run in step. Put `bar.warp.sync` between the accesses."
            }
            Self::DivergentBarrier => {
                "Some threads reach a barrier or an `.aligned` instruction, and others go past it. The kernel may \
                 hang or go on too early. Move it to where all threads pass."
            }
            Self::MemberMask => {
                "The member mask of a shuffle or vote names a lane that never executes it, or leaves out one that \
                 does. The warp may hang, and the result is undefined."
            }
            Self::ReadBeforeGridWait => {
                "Global memory is read before `griddepcontrol.wait`, while the grid before this one may still write \
                 it. Move the load after the wait."
            }
            Self::MissingWait => {
                "Memory or a register is used while an asynchronous copy or matrix product may still work on it. \
                 Commit the work and wait for it first."
            }
            Self::WgmmaFence => {
                "`wgmma.mma_async` needs a `wgmma.fence` before its first use, and after other instructions have \
                 written its registers."
            }
            Self::ProxyFence => {
                "A bulk copy or a matrix product reads shared memory that an ordinary store wrote, and may see the \
                 old data. Put `fence.proxy.async` after the store."
            }
            Self::AddressSpace => {
                "An address of one state space is used as a generic address, or in another space. Convert it with \
                 `cvta`, or name its space in the instruction."
            }
            Self::Misaligned => "An address is not a multiple of the size of its access, so the kernel faults.",
            Self::OutOfBounds => "An access lies outside the variable that its address was computed from.",
            Self::MbarrierLifetime => {
                "A thread uses an mbarrier that another may not yet have initialized, or has invalidated. Put a \
                 barrier between the two."
            }
            Self::TensorMemoryLifetime => {
                "Tensor memory is used before its allocation is visible or after it is freed, or the kernel ends \
                 without freeing it."
            }
            Self::UninitializedRegister => {
                "A thread stores, branches on or computes an address from a register that it has not written."
            }
            Self::NoncoherentLoad => {
                "`ld.global.nc` reads memory that the kernel has written, and may get the old value from its cache. \
                 Remove `.nc`."
            }
            Self::OutputRead => {
                "Inline `asm` reads an `=` output before it writes it. The compiler does not load the variable into \
                 that register, so the value is arbitrary. Write `+`."
            }
            Self::GuardedOutput => {
                "Inline `asm` writes an `=` output only under a guard. Where the guard is false, the variable loses \
                 its value. Write `+`."
            }
            Self::InputWritten => {
                "Inline `asm` writes an input. The compiler assumes that the register keeps its value, and may use it \
                 again. Make it a `+` output, or work on a copy."
            }
            Self::EarlyClobber => {
                "Inline `asm` writes an output before it has read an input. The compiler may give both one register. \
                 Write `=&` or `+&`."
            }
            Self::MissingMemoryClobber => {
                "Inline `asm` stores to memory or orders accesses, and has no `memory` clobber. The compiler may move \
                 its own loads and stores across it."
            }
            Self::MissingVolatile => {
                "Inline `asm` reads a clock or shared memory, uses the carry or has another effect beside its \
                 outputs, and is not `volatile`. The compiler may merge, move or delete it."
            }
            Self::UnscopedName => {
                "Inline `asm` declares a register or label outside braces. Once the statement is inlined or unrolled \
                 twice in a function, the name is declared twice. Put `{` and `}` around it."
            }
            Self::ArchGuard => {
                "Inline `asm` has an instruction that a target within its `__CUDA_ARCH__` guard lacks, so the build \
                 for that target fails. Narrow the guard."
            }
            Self::SinglePercent => {
                "Inline `asm` with operands has a single `%` before a special register. nvcc lets that through, and \
                 clang does not. Write `%%`."
            }
            Self::CommentHidesCode => {
                "Inline `asm` has a `//` comment whose string does not end in `\\n`. Adjacent strings are joined into \
                 one line, so the instruction of the next string is part of the comment. Add `\\n`."
            }
            Self::NvccRefuses => {
                "Inline `asm` has a constraint such as `i` or `0`, a clobber such as `cc`, or a `%[name]`. clang takes \
                 these, and nvcc refuses them in device code."
            }
        }
    }
}
