//! The usual allocator, with two changes. It grows a large memory in large steps, since V8 answers each growth of one
//! with work for its garbage collector: a third of the time of a big audit. And it keeps a few small blocks of each size
//! at hand, since a short route would otherwise spend a tenth of its time on them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::cell::Cell;

const PAGE: usize = 1 << 16;
/// From so many pages on, a memory that grows takes one part in so many more.
const LARGE: usize = 512;
const PARTS: usize = 16;

/// Small blocks come in so many sizes, so many bytes apart.
const CLASSES: usize = 100;
const GRAIN: usize = 16;
const ALIGNMENT: usize = 8;
const MOST_SPARE: usize = 8;

struct Heap {
    /// By class: the first spare block, and their number.
    spare: [Cell<(*mut u8, usize)>; CLASSES],
}

#[global_allocator]
static HEAP: Heap = Heap { spare: [const { Cell::new((std::ptr::null_mut(), 0)) }; CLASSES] };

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

/// The list for a layout, and the layout that all of that list's blocks have.
#[inline(always)]
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    let class = layout.size().div_ceil(GRAIN);
    // SAFETY: the alignment is a power of two, and the size is small.
    (class < CLASSES && layout.align() <= ALIGNMENT)
        .then(|| (class, unsafe { Layout::from_size_align_unchecked(class * GRAIN, ALIGNMENT) }))
}

// SAFETY: the module has one thread.
unsafe impl Sync for Heap {}

// SAFETY: a block is always given to `System` with the layout that it was made with, which is at least what was asked
// for. A spare block holds the address of the next.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class_of(layout);
        if let Some(list) = class.map(|(class, _)| &self.spare[class])
            && let (block, count @ 1..) = list.get()
        {
            list.set((unsafe { block.cast::<*mut u8>().read() }, count - 1));
            return block;
        }
        with_room_to_spare(|| unsafe { System.alloc(class.map_or(layout, |(_, rounded)| rounded)) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        with_room_to_spare(|| unsafe { System.alloc_zeroed(class_of(layout).map_or(layout, |(_, rounded)| rounded)) })
    }

    // This and `dealloc` read the size that lies before a block. Inlined after a fresh allocation, LLVM takes that for
    // undefined.
    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let wanted = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        if class_of(layout).is_none() && class_of(wanted).is_none() {
            return with_room_to_spare(|| unsafe { System.realloc(block, layout, size) });
        }
        unsafe {
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                block.copy_to_nonoverlapping(moved, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match class_of(layout).map(|(class, rounded)| (&self.spare[class], rounded)) {
            Some((list, _)) if list.get().1 < MOST_SPARE => {
                unsafe { block.cast::<*mut u8>().write(list.get().0) };
                list.set((block, list.get().1 + 1));
            }
            known => unsafe { System.dealloc(block, known.map_or(layout, |(_, rounded)| rounded)) },
        }
    }
}
