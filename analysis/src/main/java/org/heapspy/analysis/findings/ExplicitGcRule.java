package org.heapspy.analysis.findings;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.RunTraits;

/** Finds collections that the program requested with {@code System.gc()}. */
public final class ExplicitGcRule implements Rule {

    /** Many programs request one or two collections during start-up. */
    private static final int LEAST_COUNT = 3;

    /**
     * Full collections are harmless if each is shorter than this and together they take less than {@link
     * #NOTICEABLE_SHARE} of the time.
     */
    private static final long NOTICEABLE_MICROS = 100_000;

    private static final double NOTICEABLE_SHARE = 0.002;

    public record ExplicitCollections(Occurrences collections, boolean areFull) implements Result {}

    private final ProcessEvidence process;
    private final Map<GcCollection.Scope, Tally> byScope = new EnumMap<>(GcCollection.Scope.class);

    ExplicitGcRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        if (collection.cause() == GcCollection.Cause.EXPLICIT) {
            byScope.computeIfAbsent(collection.scope(), scope -> new Tally()).add(collection);
        }
    }

    @Override
    public Stream<Finding> judge() {
        if (!process.knowsCauses()
                && process.count(GcCollection.Scope.FULL) > 0
                && process.origin == RunTraits.Origin.HOTSPOT) {
            return process.cannotTell(RuleName.EXPLICIT_GC, CannotTell.Lack.CAUSES);
        }
        Tally full = byScope.get(GcCollection.Scope.FULL);
        if (full == null) {
            return byScope.values().stream().max(Comparator.comparingLong(Tally::count)).stream()
                    .flatMap(concurrent -> process.found(
                            RuleName.EXPLICIT_GC,
                            new ExplicitCollections(concurrent.occurrences(), false),
                            Finding.Severity.NOTE,
                            concurrent.stretch(),
                            Remedy.NONE));
        }
        boolean harms = full.count() >= LEAST_COUNT
                && (full.longestMicros() >= NOTICEABLE_MICROS
                        || full.totalMicros() >= NOTICEABLE_SHARE * process.micros());
        // DisableExplicitGC is not safe advice, because the JDK calls System.gc() to free direct buffers.
        Remedy remedy = switch (process.vm().collector()) {
            case G1, CMS, SHENANDOAH -> process.remedies.turnOn("ExplicitGCInvokesConcurrent");
            default -> Remedy.NONE;
        };
        return process.found(
                RuleName.EXPLICIT_GC,
                new ExplicitCollections(full.occurrences(), true),
                harms ? Finding.Severity.WARNING : Finding.Severity.NOTE,
                full.stretch(),
                remedy);
    }
}
