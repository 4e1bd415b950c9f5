package org.heapspy.timeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.ProcessHistory;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.OldObjects;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.jspecify.annotations.Nullable;

/** What a source has yielded besides frames. Any thread may read, and add a bookmark. */
public final class Reports {
    private final LogEntries log = new LogEntries();
    private final Map<String, Report.Fact> facts = new LinkedHashMap<>();
    private final List<Report.Classes> classes = new CopyOnWriteArrayList<>();
    private final Map<Long, Report.Bookmark> bookmarks = new ConcurrentSkipListMap<>();
    private final Map<Integer, OldObjects> oldObjects = new ConcurrentSkipListMap<>();
    private final ProcessHistory history = new ProcessHistory();
    private volatile List<ProcessSample> processSamples = List.of();
    private volatile List<Defect> defects = List.of();
    private volatile Report.@Nullable Allocations allocations;
    private volatile Report.@Nullable Methods methods;
    private volatile Report.@Nullable Status status;

    /** Tells whether there was room. */
    public boolean add(Report report) {
        if (report instanceof Report.Entry entry) {
            return log.add(entry);
        } else if (report instanceof Report.Fact fact) {
            put(fact);
        } else if (report instanceof Report.Classes sample) {
            classes.add(sample);
        } else if (report instanceof Report.Methods table) {
            methods = table;
        } else if (report instanceof Report.Bookmark bookmark) {
            bookmarks.compute(
                    bookmark.safepoint(), (safepoint, old) -> bookmark.note().isEmpty() ? null : bookmark);
        } else if (report instanceof Report.Allocations found) {
            allocations = found;
        } else if (report instanceof OldObjects old) {
            oldObjects.put(old.process(), old);
        } else if (report instanceof ProcessSample sample) {
            history.add(sample);
            processSamples = history.all();
        } else if (report instanceof Defect defect) {
            put(defect);
        } else if (report instanceof Report.Status latest) {
            status = latest;
        }
        return true;
    }

    /** In the order of their safepoints. */
    public List<Report.Bookmark> bookmarks() {
        return List.copyOf(bookmarks.values());
    }

    /** The first of each kind, in the order in which they came to light. */
    public List<Defect> defects() {
        return defects;
    }

    public Optional<Corruption> corruptionAt(Frame frame) {
        return defects.stream()
                .filter(defect -> defect.safepoint() == frame.safepoint().index())
                .filter(Corruption.class::isInstance)
                .map(Corruption.class::cast)
                .findFirst();
    }

    public List<Report.AllocationSite> allocationSites() {
        Report.Allocations found = allocations;
        return found == null ? List.of() : found.sites();
    }

    /** One for each process of a flight recording. */
    public List<OldObjects> oldObjects() {
        return List.copyOf(oldObjects.values());
    }

    /** In order. Of a long run it keeps only some. */
    public List<ProcessSample> processSamples() {
        return processSamples;
    }

    public LogEntries log() {
        return log;
    }

    public List<Report.Classes> classes() {
        return List.copyOf(classes);
    }

    public Report.@Nullable Methods methods() {
        return methods;
    }

    public Report.@Nullable ProgramState programState() {
        Report.Status latest = status;
        return latest == null ? null : latest.state();
    }

    /** The run's facts as they now stand. */
    public Map<String, String> facts(Run run) {
        Map<String, String> all = new LinkedHashMap<>(run.facts());
        latestFacts().forEach(fact -> all.put(fact.label(), fact.value()));
        return all;
    }

    /** All but the log's entries. */
    public List<Report> tables() {
        return Stream.of(
                        latestFacts().stream(),
                        classes.stream(),
                        Stream.ofNullable(methods),
                        Stream.ofNullable(allocations),
                        oldObjects().stream(),
                        processSamples.stream(),
                        defects.stream(),
                        bookmarks().stream(),
                        Stream.ofNullable(status))
                .<Report>flatMap(each -> each)
                .toList();
    }

    private synchronized void put(Defect defect) {
        if (defects.stream().noneMatch(known -> known.getClass() == defect.getClass())) {
            defects = Stream.concat(defects.stream(), Stream.of(defect))
                    .sorted(Defect.EARLIEST_FIRST)
                    .toList();
        }
    }

    private synchronized void put(Report.Fact fact) {
        facts.put(fact.label(), fact);
    }

    private synchronized List<Report.Fact> latestFacts() {
        return List.copyOf(facts.values());
    }
}
