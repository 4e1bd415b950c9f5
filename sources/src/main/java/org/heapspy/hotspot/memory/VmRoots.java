package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.NavigableMap;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Root;
import org.heapspy.storage.ScratchColumns;
import org.jspecify.annotations.Nullable;

/** The roots of a frozen JVM, which can be listed after it resumes. Its memory must be a {@link KeptPages}. */
final class VmRoots {
    final FrozenMemory jvm;
    final NavigableMap<Long, Long> gaps;

    private final long[] storages;
    private final VmMethods methods;
    private final @Nullable CodeCache code;

    /** Reads all that may change, and leaves the listing for later. The JVM must stay frozen until this returns. */
    VmRoots(FrozenMemory jvm, long[] storages) {
        this.jvm = jvm;
        this.storages = storages;
        gaps = new VmThreads(jvm.tables, jvm.memory).gaps(jvm.headers);
        jvm.classes.touchAll();
        methods = new VmMethods(jvm);
        code = jvm.tables.hasConstant("frame::arg_reg_save_area_bytes")
                ? new CodeCache(jvm.tables, jvm.memory, methods)
                : null;
        // Walk the stacks now to cache their code sites, since compiled code can be freed after the JVM resumes.
        addAll(null, new ThreadStacks(new ScratchColumns(), Long.MAX_VALUE, 0, methods.frames()));
    }

    ThreadStacks list(Memory heap, ObjectList objects, List<VmClass> classes) {
        var stacks = new ThreadStacks(
                objects.store(),
                objects.size() == 0 ? Long.MAX_VALUE : objects.address(0),
                objects.size() == 0 ? 0 : objects.address(objects.size() - 1),
                methods.frames());
        addAll(VirtualThreads.in(heap, jvm.headers, objects, classes).orElse(null), stacks);
        return stacks;
    }

    private void addAll(@Nullable VirtualThreads virtual, ThreadStacks stacks) {
        new StackReader(jvm, methods, code, virtual, stacks).addAll();
        var handles = new GlobalHandles(jvm.tables, jvm.memory);
        for (long storage : storages) {
            handles.forEachIn(storage, address -> stacks.addRoot(Root.Kind.JNI_GLOBAL, address, RawHeap.ABSENT));
        }
    }
}
