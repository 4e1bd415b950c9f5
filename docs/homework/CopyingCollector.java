import org.heapspy.student.GarbageCollector;
import org.heapspy.student.Memory;

/** A worked example: Cheney's collector. Run it with: heapspy sim:CopyingCollector.java */
public class CopyingCollector implements GarbageCollector {
    private boolean inUpperHalf;
    private int used;

    @Override
    public int allocate(Memory m, int bytes) {
        if (used + bytes > half(m)) {
            return Memory.NULL;
        }
        used += bytes;
        return base(m) + used - bytes;
    }

    @Override
    public void collect(Memory m) {
        int old = base(m);
        inUpperHalf = !inUpperHalf;
        used = 0;
        for (int i = 0; i < m.roots(); i++) {
            m.setRoot(i, forward(m, m.root(i)));
        }
        int scan = base(m);
        while (scan < base(m) + used) {
            for (int i = 0; i < m.fields(scan); i++) {
                m.setField(scan, i, forward(m, m.field(scan, i)));
            }
            scan += m.sizeOf(scan);
        }
        int o = m.nextObject(old);
        while (o != Memory.NULL && o < old + half(m)) {
            m.free(o);
            o = m.nextObject(o);
        }
    }

    private int forward(Memory m, int o) {
        if (o == Memory.NULL) {
            return o;
        }
        if (m.forwarding(o) == Memory.NULL) {
            m.copy(o, allocate(m, m.sizeOf(o)));
        }
        return m.forwarding(o);
    }

    private int base(Memory m) {
        return m.start() + (inUpperHalf ? half(m) : 0);
    }

    private static int half(Memory m) {
        return (m.end() - m.start()) / 2;
    }
}
