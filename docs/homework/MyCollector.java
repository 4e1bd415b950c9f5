import org.heapspy.student.GarbageCollector;
import org.heapspy.student.Memory;

/** A skeleton to fill in. Run it with: heapspy sim:MyCollector.java,script=ring.gc */
public class MyCollector implements GarbageCollector {
    @Override
    public int allocate(Memory memory, int bytes) {
        return memory.firstHole(bytes);
    }

    @Override
    public void collect(Memory memory) {
        // 1. Mark what the roots point to, and what that points to, and so on.
        //    See memory.roots, root, fields, field, isMarked and setMarked.

        // 2. Free each object that is not marked, and clear the marks of the others.
        //    See memory.nextObject, sizeOf and free.
    }
}
