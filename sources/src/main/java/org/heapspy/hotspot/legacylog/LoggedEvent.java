package org.heapspy.hotspot.legacylog;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.hotspot.Gc;
import org.heapspy.model.GcCollection.CpuTimes;
import org.heapspy.model.GcCollection.Failure;
import org.heapspy.model.GcCollection.MemoryUse;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** A pause or a concurrent phase: what its bracket says, and what the lines after it add. */
final class LoggedEvent {
    private static final Pattern IN_BRACKETS = Pattern.compile("\\(((?:[^()\\n]|\\(\\)){1,60})\\)");
    private static final Pattern HEAD =
            Pattern.compile("(?:Full GC|GC)(?: pause)?(?: *\\((?:[^()\\n]|\\(\\)){1,60}\\))*");
    private static final Pattern NO_CAUSE = Pattern.compile("young|mixed|partial|initial-mark|to-space .*");
    private static final Pattern NAME = Pattern.compile("(?:[-A-Za-z]| (?!\\d)|\\([^()\\n]{1,40}\\))+");
    private static final Pattern G1_YOUNG = Pattern.compile("Eden: " + Amounts.AMOUNT + "\\S*?->" + Amounts.AMOUNT
            + "\\(" + Amounts.AMOUNT + "\\) Survivors: " + Amounts.AMOUNT + "->" + Amounts.AMOUNT);
    private static final Pattern DASHES = Pattern.compile("(?<!-)--(?!-)");
    /** Without details, this is all that Serial logs of a young collection that failed. */
    private static final Pattern WITHOUT_SIZES =
            Pattern.compile("GC(?: " + IN_BRACKETS.pattern() + ")? *, \\d{1,9}[.,]\\d+ secs");

    private static final String SECONDS = "(\\d{1,9})[.,](\\d\\d)";
    private static final Pattern TIMES =
            Pattern.compile("user=" + SECONDS + ",? sys=" + SECONDS + ",? real=" + SECONDS);

    enum Kind {
        YOUNG,
        MIXED,
        FULL,
        INITIAL_MARK,
        REMARK,
        /** Without causes and details, CMS's two pauses look alike. */
        EITHER_MARK,
        CLEANUP,
        SHENANDOAH_PAUSE,
        SHENANDOAH_PHASE,
        /** A concurrent phase of CMS or G1. */
        PHASE
    }

    final Bracket bracket;
    final Kind kind;
    /** The name that JDK 9 and later would use. */
    final String name;

    final String cause;
    final long micros;
    final Set<Failure> failures = EnumSet.noneOf(Failure.class);
    final Map<Pool, MemoryUse> pools = new EnumMap<>(Pool.class);
    final List<LoggedEvent> inside;
    MemoryUse heap;
    CpuTimes cpu = CpuTimes.UNKNOWN;

    private LoggedEvent(Bracket bracket, Kind kind) {
        this.bracket = bracket;
        this.kind = kind;
        String text = bracket.text();
        cause = causeIn(text);
        name = nameOf(kind, text, cause);
        micros = bracket.micros();
        heap = Amounts.change(text).or(() -> Amounts.level(text)).orElse(MemoryUse.UNKNOWN);
        inside = bracket.children().stream()
                .filter(child -> child.kind == Bracket.Kind.PAUSE)
                .flatMap(child -> of(child).stream())
                .toList();
        bracket.children().forEach(this::readPool);
        readFailures(text);
    }

    /** Empty for a pause that is not understood. */
    static Optional<LoggedEvent> of(Bracket bracket) {
        boolean whole = bracket.kind == Bracket.Kind.PHASE || bracket.micros() != Readings.UNKNOWN;
        return kindOf(bracket).filter(kind -> whole).map(kind -> new LoggedEvent(bracket, kind));
    }

    /** G1 logs the sizes of a pause only after its details. */
    boolean lacksSizes() {
        return (kind == Kind.YOUNG || kind == Kind.MIXED) && heap.equals(MemoryUse.UNKNOWN);
    }

    Gc collector() {
        if (kind == Kind.SHENANDOAH_PAUSE || kind == Kind.SHENANDOAH_PHASE) {
            return Gc.SHENANDOAH;
        } else if (Stream.of("GC pause", "GC remark", "GC cleanup", "GC concurrent")
                        .anyMatch(bracket::startsWith)
                || pools.containsKey(Pool.EDEN)) {
            return Gc.G1;
        } else if (kind != Kind.YOUNG && kind != Kind.FULL) {
            return Gc.CMS;
        } else if (bracket.child("PSYoungGen").isPresent()) {
            return Gc.PARALLEL;
        } else if (bracket.child("ParNew", "ASParNew", "CMS").isPresent()) {
            return Gc.CMS;
        }
        return bracket.child("DefNew", "Tenured").isPresent() ? Gc.SERIAL : Gc.UNKNOWN;
    }

    /** Reads a bracket that follows the pause, if it adds CPU times or sizes. */
    void readTrailer(Bracket trailer) {
        if (trailer.startsWith("Times: ")) {
            Matcher found = TIMES.matcher(trailer.text());
            IntToLongFunction time = at -> 10_000 * Long.parseLong(found.group(at) + found.group(at + 1));
            cpu = found.find() ? new CpuTimes(time.applyAsLong(1), time.applyAsLong(3), time.applyAsLong(5)) : cpu;
        } else if (trailer.startsWith("Eden: ")) {
            readG1Sizes(trailer.text());
        } else if (trailer.startsWith(" ") && heap.equals(MemoryUse.UNKNOWN)) {
            heap = Amounts.change(trailer.text()).orElse(heap);
        } else if (trailer.startsWith("Metaspace") || trailer.startsWith("Perm")) {
            readPool(trailer);
        }
    }

    private static Optional<Kind> kindOf(Bracket bracket) {
        String text = bracket.text();
        if (bracket.kind == Bracket.Kind.PHASE) {
            return Optional.of(text.startsWith("Concurrent") ? Kind.SHENANDOAH_PHASE : Kind.PHASE);
        } else if (text.startsWith("Pause ")) {
            return Optional.of(Kind.SHENANDOAH_PAUSE);
        } else if (text.startsWith("GC pause")) {
            return Optional.of(text.contains("(mixed)") || text.contains("(partial)") ? Kind.MIXED : Kind.YOUNG);
        } else if (text.startsWith("GC remark")) {
            return Optional.of(Kind.REMARK);
        } else if (text.startsWith("GC cleanup")) {
            return Optional.of(Kind.CLEANUP);
        } else if (WITHOUT_SIZES.matcher(text).matches()) {
            return Optional.of(Kind.YOUNG);
        } else if (Amounts.change(text).isPresent()) {
            boolean collectsOld = bracket.children().stream().anyMatch(child -> poolOf(child) == Pool.OLD);
            return Optional.of(text.startsWith("Full") || collectsOld ? Kind.FULL : Kind.YOUNG);
        } else if (text.startsWith("Full") || Amounts.level(text).isEmpty()) {
            return Optional.empty();
        } else if (text.contains("Initial Mark")
                || bracket.child("1 CMS-initial-mark", "1 ASCMS-initial-mark").isPresent()) {
            return Optional.of(Kind.INITIAL_MARK);
        }
        return Optional.of(text.contains("Remark") || !bracket.children().isEmpty() ? Kind.REMARK : Kind.EITHER_MARK);
    }

    private static String causeIn(String text) {
        Matcher head = HEAD.matcher(text);
        return !head.lookingAt()
                ? ""
                : IN_BRACKETS
                        .matcher(head.group())
                        .results()
                        .map(found -> found.group(1))
                        .filter(words -> !NO_CAUSE.matcher(words).matches())
                        .findFirst()
                        .orElse("");
    }

    private static String nameOf(Kind kind, String text, String cause) {
        String because = cause.isEmpty() ? "" : " (" + cause + ")";
        return switch (kind) {
            case YOUNG -> "Pause Young" + (text.contains("(initial-mark)") ? " (Concurrent Start)" : "") + because;
            case MIXED -> "Pause Young (Mixed)" + because;
            case FULL -> "Pause Full" + because;
            case INITIAL_MARK, EITHER_MARK -> "Pause Initial Mark";
            case REMARK -> "Pause Remark";
            case CLEANUP -> "Pause Cleanup";
            case SHENANDOAH_PAUSE, SHENANDOAH_PHASE, PHASE ->
                NAME.matcher(text.substring(0, Math.min(text.length(), 120)))
                        .results()
                        .findFirst()
                        .map(MatchResult::group)
                        .orElse("")
                        .strip();
        };
    }

    private static @Nullable Pool poolOf(Bracket part) {
        if (Stream.of("Metaspace", "PSPermGen", "Perm", "CMS Perm").anyMatch(part::startsWith)) {
            return Pool.METASPACE;
        } else if (Stream.of("PSYoungGen", "ParNew", "ASParNew", "DefNew").anyMatch(part::startsWith)) {
            return Pool.YOUNG;
        }
        return Stream.of("ParOldGen", "PSOldGen", "Tenured", "CMS", "ASCMS").anyMatch(part::startsWith)
                ? Pool.OLD
                : null;
    }

    private void readPool(Bracket part) {
        Pool pool = poolOf(part);
        if (part.startsWith("1 CMS") || part.startsWith("1 ASCMS")) {
            Amounts.level(part.text()).ifPresent(use -> pools.put(Pool.OLD, use));
        } else if (pool != null) {
            // The Metaspace size in parentheses is reserved memory, not committed memory.
            Amounts.change(part.text())
                    .ifPresent(use -> pools.put(
                            pool,
                            part.startsWith("Metaspace")
                                    ? new MemoryUse(use.before(), use.after(), Readings.UNKNOWN)
                                    : use));
        }
    }

    private void readG1Sizes(String text) {
        Matcher found = G1_YOUNG.matcher(text);
        if (found.lookingAt()) {
            IntToLongFunction bytes = group -> Amounts.bytes(found.group(group));
            pools.put(Pool.EDEN, new MemoryUse(bytes.applyAsLong(1), bytes.applyAsLong(2), bytes.applyAsLong(3)));
            pools.put(Pool.SURVIVOR, new MemoryUse(bytes.applyAsLong(4), bytes.applyAsLong(5), Readings.UNKNOWN));
            heap = Amounts.change(text.substring(found.end())).orElse(heap);
        }
    }

    private void readFailures(String text) {
        String all = text
                + bracket.children().stream()
                        .filter(child -> child.kind == Bracket.Kind.PART)
                        .map(Bracket::text)
                        .collect(Collectors.joining());
        // Without details, two dashes are the only sign of a failure. Longer rows of dashes belong to free-list
        // statistics.
        boolean dashed = DASHES.matcher(text).find();
        if (text.startsWith("GC pause") && (dashed || all.contains("(to-space "))) {
            failures.add(Failure.EVACUATION);
        } else if (dashed
                || all.contains("(promotion failed)")
                || WITHOUT_SIZES.matcher(text).matches()) {
            failures.add(Failure.PROMOTION);
        }
        if (all.contains("(concurrent mode failure)")) {
            failures.add(Failure.CONCURRENT);
        }
    }
}
