//! Asks for huge pages under the tree of a large file. With small ones, page faults are half of a short run.

use std::path::Path;

/// Prepares for the only input. Call it before any thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn prepare(input: &Path) {
    const HUGE_PAGE: usize = 2 << 20;
    const GLIBC_MMAP_MAX: i32 = 65_536;
    // The source and its tree nearly always fill so much, so that no huge page is left half used.
    let Ok(file) = input.metadata() else { return };
    let source_length = file.len().min(ptx_instr::MAX_SOURCE_BYTES as u64);
    let Ok(length) = usize::try_from(5 * source_length) else { return };
    if length < 2 * HUGE_PAGE {
        return;
    }
    // Each call is only a hint, so its failure is ignored.
    // SAFETY: no other thread allocates meanwhile. The advice changes no content, and lies within a block of our own.
    unsafe {
        // The block must come from the heap, and stay a part of it once it is free.
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        let mut block = std::ptr::null_mut();
        if libc::posix_memalign(&mut block, HUGE_PAGE, length) == 0 {
            libc::madvise(block, length, libc::MADV_HUGEPAGE);
            libc::free(block);
        }
        // A very long list is best mapped alone, where it can grow without a copy.
        libc::mallopt(libc::M_MMAP_MAX, GLIBC_MMAP_MAX);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 * HUGE_PAGE as i32);
    }
}

/// Other systems have no such hint.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare(_input: &Path) {}
