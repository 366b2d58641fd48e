//! Grows a large memory in large steps. The usual allocator asks for 64 KB at a time, and V8 answers each growth of a
//! large memory with work for its garbage collector: a third of the time of a big audit.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;

const PAGE: usize = 1 << 16;
/// From so many pages on, a memory that grows takes one part in so many more.
const LARGE: usize = 512;
const PARTS: usize = 16;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

fn with_room_to_spare(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let (before, block, pages) = (memory_size::<0>(), allocate(), memory_size::<0>());
    if pages > before.max(LARGE) {
        // SAFETY: the size is not zero and is under 2 GB, and the block is freed as it was allocated.
        unsafe {
            let layout = Layout::from_size_align_unchecked(pages / PARTS * PAGE, 1);
            let spare = std::hint::black_box(System.alloc(layout));
            if !spare.is_null() {
                System.dealloc(spare, layout);
            }
        }
    }
    block
}

// SAFETY: every call is passed on as it is.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        with_room_to_spare(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        with_room_to_spare(|| unsafe { System.alloc_zeroed(layout) })
    }

    // This and `dealloc` read the size that lies before a block. Inlined after a fresh allocation, LLVM takes that for
    // undefined.
    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        with_room_to_spare(|| unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
