package org.heapspy.timeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiPredicate;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.heapspy.analysis.PauseStatistics;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Flow;
import org.heapspy.analysis.findings.ProcessEvidence;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GrowingList;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Safepoint;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.Stall;
import org.heapspy.model.VmProcess;
import org.heapspy.recording.FrameFile;
import org.heapspy.recording.FrameSeeker;
import org.heapspy.recording.FrameSummary;
import org.heapspy.recording.Recording;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/**
 * Every frame of a run, by position, with its collections and stalls. One thread appends, and any may read. The frames of
 * an unsaved run lie in a row of temporary files, so that the oldest can be dropped. Their collections and stalls go with them.
 */
public final class Timeline implements AutoCloseable {
    /** Bounds the index, which stays in memory. */
    public static final int MAX_UNSAVED_FRAMES = 2_000_000;

    private static final int FILES_PER_BUDGET = 16;

    /** Stalls need a bound of their own, since they can come without any frames. */
    private static final int STALLS_PER_FRAME = 4;

    private volatile Run run;
    private final FrameIndexBuilder indexBuilder;
    private final CollectionTableBuilder collections = new CollectionTableBuilder();
    private final StallTableBuilder stalls = new StallTableBuilder();
    private final GrowingList<VmProcess> processes = new GrowingList<>();
    private final GrowingList<AllocationFailure> failures = new GrowingList<>();
    private final NavigableMap<Integer, FrameFile> files = new ConcurrentSkipListMap<>();
    private final int mostFrames;
    private final int mostStoredFrames;

    private long budget;
    private @Nullable FrameFile current;
    private long sealedBytes;
    private volatile @Nullable Flows lastFlows;
    private final Object pausesLock = new Object();
    private @Nullable Pauses lastPauses;
    private volatile @Nullable Warning dropped;
    private volatile Span span = new Span(0, 0);
    private volatile RunIndex index;
    private volatile boolean closed;
    private final IntFunction<@Nullable Frame> inMemory;

    private record Flows(RunIndex index, List<Flow> flows) {}

    private record Pauses(RunIndex index, PauseStatistics statistics) {}

    /**
     * The approximate limits of a timeline.
     *
     * @param bytes on disk
     * @param filledFrames if the tiles are only a proportional fill, only this many frames can be read back. Later ones
     *     are only in the index
     */
    public record Budget(long bytes, int frames, int filledFrames) {
        public Budget(long bytes, int frames) {
            this(bytes, frames, Integer.MAX_VALUE);
        }

        public static Budget ofBytes(long bytes) {
            return new Budget(bytes, MAX_UNSAVED_FRAMES);
        }
    }

    /** An empty timeline that keeps at most about {@code budget} bytes on disk. */
    public Timeline(Run run, long budget) {
        this(run, Budget.ofBytes(budget), position -> null);
    }

    /** If {@code inMemory} has a frame for a position, it is read instead of the stored one, which has less data. */
    public Timeline(Run run, Budget budget, IntFunction<@Nullable Frame> inMemory) {
        this.run = run;
        this.budget = budget.bytes();
        this.inMemory = inMemory;
        mostFrames = budget.frames();
        mostStoredFrames =
                run.traits().tiles() == RunTraits.TileMeaning.PROPORTIONAL ? budget.filledFrames() : Integer.MAX_VALUE;
        indexBuilder = new FrameIndexBuilder(run);
        index = currentIndex();
    }

    /** The frames of a recording, in place. Their index comes with {@link #readSummaries}. */
    public static Timeline of(Recording recording) {
        var timeline = new Timeline(recording.run(), Long.MAX_VALUE);
        timeline.files.put(0, recording.frames());
        timeline.span = new Span(0, recording.frames().frames());
        return timeline;
    }

    /** Includes the events that the source added mid-run. */
    public Run run() {
        return run;
    }

    /** The positions that are kept. */
    public Span span() {
        return span;
    }

    /** Present once the oldest frames or stalls have been dropped. */
    public Optional<Warning> dropped() {
        return Optional.ofNullable(dropped);
    }

    public RunIndex index() {
        return index;
    }

    /**
     * The flow of each process. The last result is cached, since it needs a pass over the run and several charts use
     * it.
     */
    public List<Flow> flowsOf(RunIndex part) {
        Flows last = lastFlows;
        return last != null && last.index.equals(part) ? last.flows : keepFlows(part, part.evidence(List.of()));
    }

    /** The last result is cached, as in {@link #flowsOf}. Several views ask at once, and all but the first wait for it. */
    public PauseStatistics pausesOf(RunIndex part) {
        synchronized (pausesLock) {
            if (lastPauses == null || !lastPauses.index.equals(part)) {
                lastPauses = new Pauses(part, part.pauses());
            }
            return lastPauses.statistics;
        }
    }

    /** Caches the flows from evidence that the caller has already gathered for this index. */
    public List<Flow> keepFlows(RunIndex part, Evidence evidence) {
        var found = new Flows(
                part, evidence.processes().stream().map(ProcessEvidence::flow).toList());
        lastFlows = found;
        return found.flows;
    }

    /** Whether a report is a collection, a stall, a process or a failure to allocate. */
    public static boolean keeps(Report report) {
        return report instanceof GcCollection
                || report instanceof Stall
                || report instanceof VmProcess
                || report instanceof AllocationFailure;
    }

    /** Adds one that it {@link #keeps}. */
    public synchronized void add(Report report) {
        if (report instanceof GcCollection collection) {
            collections.add(collection);
        } else if (report instanceof Stall stall) {
            stalls.add(stall);
            trimStalls();
        } else if (report instanceof VmProcess process) {
            processes.add(process);
        } else if (report instanceof AllocationFailure failure) {
            failures.add(failure);
        }
        publish();
    }

    /** Reads a recording's summaries into the index, and tells whether all were sound. A damaged one repeats the one before. */
    public boolean readSummaries(DoubleConsumer progress) {
        boolean sound = true;
        var last = new FrameSummary(
                new Safepoint(0, 0, 0, 0, 0),
                new long[0],
                Readings.NONE,
                new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, false),
                Map.of(),
                0);
        for (int position = 0; position < span.to() && !closed; position++) {
            try {
                last = summary(position);
            } catch (IOException e) {
                sound = closed;
            }
            index(last);
            publish();
            progress.accept((double) position / span.to());
        }
        return sound;
    }

    public synchronized void append(Frame frame) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (isStored(span.to())) {
            FrameSummary summary = FrameSummary.of(frame);
            storeMakingRoom(frame, summary);
            index(summary);
        } else {
            index(new FrameSummary(
                    frame.safepoint(), frame.counts(), frame.readings(), HeapUse.of(frame), Map.of(), 0));
        }
        publish();
        span = new Span(span().from(), span().to() + 1);
        trim();
    }

    /** False for a frame that the budget leaves only in the index. */
    public boolean isStored(int position) {
        return position < mostStoredFrames;
    }

    private void storeMakingRoom(Frame frame, FrameSummary summary) throws IOException {
        try {
            store(frame, summary);
        } catch (TemporaryFolderException diskFull) {
            if (files.size() < 2) {
                throw diskFull;
            }
            budget = bytes() * 3 / 4;
            dropped = Warning.of(Warning.Kind.TIMELINE_DISK_FULL, String.valueOf(diskFull.getMessage()));
            trim();
            startFile();
            store(frame, summary);
        }
    }

    public FrameSummary summary(int position) throws IOException {
        Map.Entry<Integer, FrameFile> file = fileOf(position);
        return file.getValue().summary(position - file.getKey(), run);
    }

    /** A reader for one thread. */
    public Reader reader() {
        return new Reader(new FrameSeeker(run, (space, position) -> true, true), inMemory);
    }

    /** A faster reader, which gives no objects and decodes only the wanted streams, chosen by space and position. */
    public Reader reader(BiPredicate<SpaceLayout, Integer> wanted) {
        return new Reader(new FrameSeeker(run, wanted, false), position -> null);
    }

    @Override
    public synchronized void close() {
        closed = true;
        files.values().forEach(Timeline::discard);
    }

    private void index(FrameSummary summary) {
        Run known = run;
        run = known.withEventOf(summary.safepoint(), summary.readings());
        indexBuilder.add(summary);
    }

    private void store(Frame frame, FrameSummary summary) throws IOException {
        FrameFile file = writable();
        try {
            file.append(frame, summary);
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    private FrameFile writable() throws IOException {
        FrameFile last = current;
        if (last == null) {
            return startFile();
        }
        boolean full = last.length() >= budget / FILES_PER_BUDGET || last.frames() >= mostFrames / FILES_PER_BUDGET;
        return full && last.nextIsKey() ? startFile() : last;
    }

    private FrameFile startFile() throws IOException {
        files.values().forEach(FrameFile::seal);
        var file = FrameFile.temporary(TemporaryFolder.openFile(".frames"));
        Optional.ofNullable(files.put(span.to(), file)).ifPresent(Timeline::discard);
        current = file;
        sealedBytes = files.values().stream().mapToLong(FrameFile::length).sum();
        return file;
    }

    private void trim() {
        while ((bytes() > budget || span.size() > mostFrames) && files.size() > 1) {
            if (dropped == null) {
                dropped = bytes() > budget
                        ? Warning.of(Warning.Kind.TIMELINE_PAST_LIMIT)
                        : Warning.of(Warning.Kind.TIMELINE_PAST_LIMIT).counting(mostFrames);
            }
            int first = requireNonNull(files.higherKey(files.firstKey()));
            span = new Span(first, span().to());
            dropFromIndex(first);
            FrameFile oldest = files.pollFirstEntry().getValue();
            sealedBytes -= oldest.length();
            discard(oldest);
        }
    }

    private void dropFromIndex(int first) {
        FrameIndex frames = index.frames();
        if (!frames.has(first - 1)) {
            return;
        }
        collections.dropBefore(frames.index(first - 1) + 1);
        stalls.dropBefore(frames.timeMicros(first - 1));
        indexBuilder.dropBefore(first);
        publish();
    }

    private void trimStalls() {
        long most = (long) mostFrames * STALLS_PER_FRAME;
        if (stalls.table().span().size() > most) {
            stalls.dropOldest();
            if (dropped == null) {
                dropped = Warning.of(Warning.Kind.TIMELINE_STALLS_PAST_LIMIT).counting(most);
            }
        }
    }

    private void publish() {
        index = currentIndex();
    }

    private RunIndex currentIndex() {
        return new RunIndex(
                run,
                indexBuilder.index(),
                collections.table(),
                stalls.table(),
                processes.view(),
                failures.view(),
                RunIndex.Bounds.ALL);
    }

    private long bytes() {
        return sealedBytes + (current == null ? 0 : current.length());
    }

    private Map.Entry<Integer, FrameFile> fileOf(int position) throws ClosedChannelException {
        Map.Entry<Integer, FrameFile> file = files.floorEntry(position);
        if (file == null) {
            throw new ClosedChannelException();
        }
        return file;
    }

    private static void discard(FrameFile file) {
        try {
            file.close();
        } catch (IOException ignored) {
            // Nothing in it is wanted any more.
        }
    }

    /** Its methods throw {@link ClosedChannelException} for a frame that has been dropped. */
    public final class Reader {
        private final FrameSeeker seeker;
        private final IntFunction<@Nullable Frame> withObjects;

        private Reader(FrameSeeker seeker, IntFunction<@Nullable Frame> withObjects) {
            this.withObjects = withObjects;
            this.seeker = seeker;
        }

        public Frame read(int position) throws IOException {
            Map.Entry<Integer, FrameFile> file = fileOf(position);
            Frame whole = withObjects.apply(position);
            return whole == null ? seeker.read(file.getValue(), position - file.getKey()) : whole;
        }

        /** Faster, but the frame is valid only until the next call. */
        public Frame readShared(int position) throws IOException {
            Map.Entry<Integer, FrameFile> file = fileOf(position);
            return seeker.readShared(file.getValue(), position - file.getKey());
        }
    }
}
