package org.heapspy.timeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.heapspy.model.Report;
import org.heapspy.recording.ReportCodec;

/** The entries of a log, packed in pages so that millions take little memory. One thread adds, and any may read. */
public final class LogEntries {
    public static final int MOST_ENTRIES = 20_000_000;
    private static final int PAGE = 256;
    private static final int CACHED_PAGES = 128;
    private static final int MOST_NAMES = 2000;
    private final List<byte[]> pages = new ArrayList<>();
    private final List<Report.Entry> open = new ArrayList<>();
    private final Set<String> threads = new LinkedHashSet<>();
    private final Set<String> types = new LinkedHashSet<>();
    private final Map<Integer, List<Report>> cache = new LinkedHashMap<>(CACHED_PAGES, 1, true);

    /** Tells whether there was room. */
    synchronized boolean add(Report.Entry entry) {
        if (size() >= MOST_ENTRIES) {
            return false;
        }
        open.add(entry);
        if (threads.size() < MOST_NAMES) {
            threads.add(entry.threadTitle());
        }
        if (types.size() < MOST_NAMES) {
            types.add(entry.typeTitle());
        }
        if (open.size() == PAGE) {
            pages.add(ReportCodec.pack(open));
            open.clear();
        }
        return true;
    }

    public synchronized int size() {
        return pages.size() * PAGE + open.size();
    }

    /** In the order of their first entries. */
    public synchronized List<String> threads() {
        return List.copyOf(threads);
    }

    public synchronized List<String> types() {
        return List.copyOf(types);
    }

    public synchronized Report.Entry get(int position) {
        if (position >= pages.size() * PAGE) {
            return open.get(position % PAGE);
        } else if (cache.size() > CACHED_PAGES) {
            cache.remove(cache.keySet().iterator().next());
        }
        return (Report.Entry) cache.computeIfAbsent(position / PAGE, page -> ReportCodec.unpack(pages.get(page)))
                .get(position % PAGE);
    }

    /** The positions of the entries that are wanted. */
    public int[] matching(Predicate<Report.Entry> wanted) {
        return IntStream.range(0, size())
                .filter(position -> wanted.test(get(position)))
                .toArray();
    }
}
