package org.heapspy.sim;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;
import org.heapspy.sim.collector.Barrier;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.collector.Tuning;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.HeapGeometry;
import org.heapspy.sim.workload.WorkloadKind;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/**
 * What to simulate. The same settings give the same run, times included.
 *
 * @param text the settings as the user typed them
 * @param stream the stream that the tile view shows first
 * @param collectorFile the source of a student's collector
 * @param scenario runs in place of the workload
 */
public record SimSettings(
        String text,
        CollectorKind collector,
        WorkloadKind workload,
        long seed,
        long heapBytes,
        int tileBytes,
        StepSize stepSize,
        Tuning tuning,
        @Nullable String stream,
        @Nullable Path collectorFile,
        @Nullable Scenario scenario,
        List<Cue> cues) {
    public static final String PREFIX = "sim:";
    public static final CollectorKind DEMO = CollectorKind.GENERATIONAL;

    private static final long MIN_HEAP = 8 << 10;
    private static final long MIN_SCRIPTED_HEAP = 64;
    private static final long DEFAULT_HEAP = 8 << 20;
    private static final long MAX_HEAP = 1 << 30;
    private static final long STUDENT_HEAP = 8 << 10;

    /** Kept small, since the whole heap is walked whenever a student's collector frees an object after a store. */
    private static final long MAX_STUDENT_HEAP = 1 << 20;

    /** Makes a scenario's heap so large that not even the nursery fills up and triggers a collection. */
    private static final int HEAP_PER_SCRIPTED_BYTE = 16;

    private static final int SCRIPTED_REGION = 128;
    private static final int MOST_REGIONS = 512;
    private static final int MIN_TILE = 16;
    private static final int DEFAULT_TILES = 2048;
    private static final int MIN_TILES = 32;
    private static final int MAX_TILES = 1 << 21;

    /** Parses {@code sim:COLLECTOR[,option=value]...}. An error message lists the valid choices. */
    public static SimSettings parse(String text) {
        return parse(text, null, List.of(), 0);
    }

    /** Parses settings that run the given scenario instead of any workload or script named in the text. */
    public static SimSettings parse(String text, Scenario scenario) {
        return parse(text, scenario, List.of(), 0);
    }

    /** How a collector, a workload or an option is written. */
    public static String nameOf(Enum<?> kind) {
        return Type.wordFor(kind);
    }

    SimSettings withCues(List<Cue> wanted) {
        return parse(text, scenario, wanted, 0);
    }

    /** Sizes the heap for a scenario that allocates this many bytes, unless the user gave a heap size. */
    SimSettings withRoomFor(long scriptedBytes) {
        return parse(text, scenario, cues, scriptedBytes);
    }

    String collectorName() {
        return collectorFile == null ? nameOf(collector) : String.valueOf(collectorFile.getFileName());
    }

    /** The collector and the options that were given, in words. */
    public String heading() {
        List<String> words = new ArrayList<>(List.of(collectorFile == null ? collector.title() : collectorName()));
        if (tuning.barrier() != null) {
            words.add(tuning.barrier().title());
        }
        for (SimOption option : new OptionText(collector, partsOf(text).skip(1).toList()).given()) {
            switch (option) {
                case WORKLOAD -> words.add(nameOf(workload) + " workload");
                case SEED -> words.add("seed " + seed);
                case HEAP -> words.add(Bytes.text(heapBytes) + " heap");
                case NURSERY -> words.add(Bytes.text(tuning.nurseryBytes()) + " nursery");
                case TENURE -> words.add("promotion at age " + tuning.tenure());
                case CYCLES -> words.add(tuning.cycles() ? "backup trace" : "no backup trace");
                case SCRIPT, TILE, STEP, BARRIER, SHOW -> {}
            }
        }
        return String.join(", ", words);
    }

    private static Stream<String> partsOf(String text) {
        return Stream.of(text.substring(PREFIX.length()).split(",", -1));
    }

    /** Whether the window is to open on tiles, even if the objects would fit. */
    public boolean asksForTiles() {
        return stream != null;
    }

    RunTraits traits() {
        boolean freeList = EnumSet.of(
                        CollectorKind.MARK_SWEEP,
                        CollectorKind.INCREMENTAL,
                        CollectorKind.REFCOUNT,
                        CollectorKind.DEFERRED_REFCOUNT,
                        CollectorKind.TRIAL_DELETION,
                        CollectorKind.PARALLEL_MARK)
                .contains(collector);
        return RunTraits.of(RunTraits.Origin.SIMULATOR)
                .with(RunTraits.Feature.LISTS_OBJECTS, true)
                .on(freeList ? new Vm(Vm.Collector.FREE_LIST, 0, 0) : Vm.UNKNOWN)
                .openingWith(new RunTraits.OpeningView(
                        requireNonNullElse(stream, collector.hasRegions() ? "Type" : "State"), "Used"));
    }

    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Collector", collectorName());
        if (scenario == null) {
            facts.put("Workload", nameOf(workload));
            facts.put("Seed", Long.toString(seed));
        } else {
            facts.put("Scenario", scenario.name());
        }
        facts.put("Heap", Bytes.text(heapBytes));
        facts.put("Tile", Bytes.text(tileBytes));
        switch (collector) {
            case GENERATIONAL -> {
                facts.put("Nursery", Bytes.text(tuning.nurseryBytes()));
                facts.put("Tenuring age", Integer.toString(tuning.tenure()));
            }
            case REGIONAL -> {
                facts.put("Region", Bytes.text(tuning.regionBytes()));
                facts.put("Tenuring age", Integer.toString(tuning.tenure()));
            }
            case CONCURRENT -> facts.put("Region", Bytes.text(tuning.regionBytes()));
            case REFCOUNT, DEFERRED_REFCOUNT -> facts.put("Backup trace", tuning.cycles() ? "on" : "off");
            default -> {}
        }
        Barrier barrier = tuning.barrier();
        if (barrier != null) {
            facts.put("Barrier", nameOf(barrier));
        }
        return facts;
    }

    private static SimSettings parse(String text, @Nullable Scenario given, List<Cue> cues, long scriptedBytes) {
        List<String> parts = partsOf(text).toList();
        String name = parts.get(0).strip();
        CollectorKind collector = collectorNamed(name);
        var options = new OptionText(collector, parts.subList(1, parts.size()));
        Scenario scenario = given != null
                ? given
                : options.text(SimOption.SCRIPT)
                        .map(file -> new Scenario(file, Path.of(file), null, false))
                        .orElse(null);
        boolean scripted = scenario != null;
        long heap = heap(options, collector, scripted, scriptedBytes);
        int region = scripted
                ? (int) Math.max(SCRIPTED_REGION, Long.highestOneBit(heap / MOST_REGIONS))
                : new HeapGeometry(heap).region();
        return new SimSettings(
                text,
                collector,
                options.choice(SimOption.WORKLOAD, WorkloadKind.MIXED),
                options.number(SimOption.SEED, 1, Long.MIN_VALUE, Long.MAX_VALUE),
                heap,
                tile(options, heap, collector.hasRegions() ? region : Long.highestOneBit(heap / DEFAULT_TILES)),
                options.choice(SimOption.STEP, scripted ? StepSize.OBJECT : StepSize.BATCH),
                new Tuning(
                        options.size(SimOption.NURSERY, heap / 8, heap / 32, heap / 4),
                        (int) options.number(SimOption.TENURE, 3, 1, Heap.MAX_AGE),
                        options.isOn(SimOption.CYCLES, false),
                        barrier(options, collector),
                        region,
                        scripted),
                options.text(SimOption.SHOW).orElse(null),
                collector == CollectorKind.STUDENT ? Path.of(name) : null,
                scenario,
                cues);
    }

    private static CollectorKind collectorNamed(String name) {
        if (name.endsWith(".java")) {
            return CollectorKind.STUDENT;
        }
        return name.isEmpty() ? DEMO : OptionText.choice(CollectorKind.builtIn(), "collector", name);
    }

    private static long heap(OptionText options, CollectorKind collector, boolean scripted, long scriptedBytes) {
        boolean student = collector == CollectorKind.STUDENT;
        long most = student ? MAX_STUDENT_HEAP : MAX_HEAP;
        boolean hasParts = collector.hasRegions()
                || EnumSet.of(CollectorKind.GENERATIONAL, CollectorKind.IMMIX, CollectorKind.LAZY_SWEEP)
                        .contains(collector);
        long usual = student ? STUDENT_HEAP : DEFAULT_HEAP;
        if (scripted) {
            usual = Math.max(MIN_HEAP, Math.min(most, Long.highestOneBit(2 * HEAP_PER_SCRIPTED_BYTE * scriptedBytes)));
        }
        long asked = options.size(SimOption.HEAP, usual, scripted && !hasParts ? MIN_SCRIPTED_HEAP : MIN_HEAP, most);
        // Round down so that the heap's midpoint is a tile boundary. The rounding does not depend on the tile option.
        return asked - asked % Math.max(2 * MIN_TILE, Long.highestOneBit(asked / DEFAULT_TILES * 8));
    }

    private static @Nullable Barrier barrier(OptionText options, CollectorKind collector) {
        List<Barrier> barriers = Barrier.of(collector);
        if (barriers.isEmpty()) {
            return null;
        }
        return options.text(SimOption.BARRIER)
                .map(name -> OptionText.choice(barriers, "barrier", name))
                .orElse(barriers.get(0));
    }

    private static int tile(OptionText options, long heap, long usual) {
        long tile = options.size(
                SimOption.TILE,
                Math.max(MIN_TILE, usual),
                Math.max(MIN_TILE, Long.highestOneBit(heap / MAX_TILES)),
                Math.max(MIN_TILE, Long.highestOneBit(heap / MIN_TILES)));
        if (Long.bitCount(tile) != 1) {
            throw options.invalidOption(SimOption.TILE, "a power of two, such as " + Long.highestOneBit(tile));
        }
        return (int) tile;
    }
}
