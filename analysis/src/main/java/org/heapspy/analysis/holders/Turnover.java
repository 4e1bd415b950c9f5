package org.heapspy.analysis.holders;

import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** What becomes of the entries of a holder that grows. */
public enum Turnover {
    /** Those of an early snapshot are still there in the last. */
    STAY,
    /** Entries keep being removed, as in a cache or a queue. */
    LEAVE,
    /** The new ones are weak references to garbage, and will go after the next collection. */
    AWAIT_COLLECTION,
    /** Their contents do not tell them apart. */
    UNKNOWN;

    private static final int LEAST_FOLLOWED = 16;
    /** Entries count as staying if this share of those that survive one interval reach the last snapshot. */
    private static final double STAYING = 0.9;

    private static final double NEARLY_NONE = 0.1;

    /** {@code newEntries} is by how many the holder has grown. */
    static Turnover of(List<EntrySample> samples, long newEntries) {
        EntrySample first = samples.get(0);
        EntrySample last = samples.get(samples.size() - 1);
        long newlyDead = last.deadReferences() - first.deadReferences();
        if (newlyDead > 0 && 2 * newlyDead >= Math.max(newEntries, last.references() - first.references())) {
            return AWAIT_COLLECTION;
        }
        // A modified object looks removed, so one class whose objects stay outweighs the others.
        return last.byClass().keySet().stream()
                .map(name -> ofClass(samples.stream()
                        .map(sample -> sample.byClass().getOrDefault(name, new EntrySample.Hashes()))
                        .toList()))
                .min(Comparator.naturalOrder())
                .orElse(UNKNOWN);
    }

    private static Turnover ofClass(List<EntrySample.Hashes> samples) {
        EntrySample.Hashes last = samples.get(samples.size() - 1);
        // A class that does not grow belongs to the holder's fixed part.
        if (last.objects() < samples.get(0).objects() + LEAST_FOLLOWED) {
            return UNKNOWN;
        }
        for (int at = 0; at + 2 < samples.size(); at++) {
            EntrySample.Hashes next = samples.get(at + 1);
            long[] followed = samples.get(at)
                    .unique()
                    .filter(hash -> hash <= Math.min(next.ceiling(), last.ceiling()))
                    .toArray();
            if (followed.length >= LEAST_FOLLOWED) {
                // Short-lived entries are gone by the next snapshot, whether or not others leak.
                long outlasting = LongStream.of(followed).filter(next::has).count();
                long left = LongStream.of(followed)
                        .filter(next::has)
                        .filter(last::has)
                        .count();
                return left < NEARLY_NONE * followed.length || left < STAYING * outlasting ? LEAVE : STAY;
            }
        }
        return UNKNOWN;
    }
}
