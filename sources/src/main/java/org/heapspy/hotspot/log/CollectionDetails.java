package org.heapspy.hotspot.log;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;

/** Reads the detail lines of a collection. There are several per collection, so it avoids regular expressions. */
final class CollectionDetails {
    private static final int OLDEST_AGE = 16;

    private long liveInYoung;
    private final JvmFacts jvm;
    private final LongFunction<CollectionBuilder> collections;

    CollectionDetails(JvmFacts jvm, LongFunction<CollectionBuilder> collections) {
        this.jvm = jvm;
        this.collections = collections;
    }

    /** Whether a message occurs in every G1 pause and is needed only by this class and the region counts. */
    static boolean isRoutineOfG1(String message) {
        return !message.isEmpty()
                && switch (message.charAt(0)) {
                    case 'U' -> message.startsWith("User=") || message.startsWith("Using ");
                    case 'M' -> message.startsWith("Metaspace: ");
                    default -> G1Lines.typeCountedIn(message) >= 0;
                }
                && !message.endsWith("ms");
    }

    void read(long gcId, String line) {
        String message =
                line.startsWith(": ", 1) ? line.substring("Y: ".length()).stripLeading() : line;
        int colon = message.indexOf(':');
        if (message.startsWith("User=")) {
            cpu(collections.apply(gcId), numbersIn(message, 0, 7));
        } else if (message.startsWith("- age")) {
            age(collections.apply(gcId), numbersIn(message, 0, 2));
        } else if (jvm.gc == Gc.Z && message.stripLeading().startsWith("Live: ")) {
            live(gcId, line.charAt(0), numbersIn(message, 0, 2));
        } else if (colon > 0) {
            labelled(gcId, message.substring(0, colon), message);
        } else if (message.startsWith("To-space exhausted")) {
            collections.apply(gcId).failures.add(GcCollection.Failure.EVACUATION);
        } else if (message.startsWith("Promotion failed")) {
            collections.apply(gcId).failures.add(GcCollection.Failure.PROMOTION);
        } else if (message.startsWith("Concurrent mode failure")) {
            collections.apply(gcId).failures.add(GcCollection.Failure.CONCURRENT);
        }
    }

    private void labelled(long gcId, String label, String message) {
        switch (label) {
            case "Eden regions" -> regions(gcId, GcCollection.Pool.EDEN, message);
            case "Survivor regions" -> regions(gcId, GcCollection.Pool.SURVIVOR, message);
            case "Old regions" -> regions(gcId, GcCollection.Pool.OLD, message);
            case "Humongous regions" -> regions(gcId, GcCollection.Pool.LARGE_OBJECTS, message);
            case "PSYoungGen", "DefNew", "ParNew" -> {
                kilobytes(gcId, GcCollection.Pool.YOUNG, message, 0);
                kilobytes(gcId, GcCollection.Pool.EDEN, message, message.indexOf("Eden: "));
                kilobytes(gcId, GcCollection.Pool.SURVIVOR, message, message.indexOf("From: "));
            }
            case "ParOldGen", "PSOldGen", "Tenured", "CMS" -> kilobytes(gcId, GcCollection.Pool.OLD, message, 0);
            case "Metaspace" -> metaspace(gcId, message);
            case "Promoted" -> {
                long[] columns = numbersIn(message, 0, 8);
                if (columns.length >= 2) {
                    collections.apply(gcId).promotedBytes = columns[columns.length - 2] << 20;
                }
            }
            default -> {}
        }
    }

    /** A major ZGC collection marks the young generation, perhaps twice, and then the old. Minor ones are ignored. */
    private void live(long gcId, char generation, long[] megabytes) {
        if (megabytes.length == 0 || generation == 'y') {
            return;
        }
        long bytes = megabytes[0] << 20;
        if (generation == 'Y') {
            liveInYoung = bytes;
        } else {
            collections.apply(gcId).liveBytes = bytes + (generation == 'O' ? liveInYoung : 0);
        }
    }

    private void regions(long gcId, GcCollection.Pool pool, String message) {
        long[] counts = numbersIn(message, "Old regions".length(), 2);
        if (counts.length >= 2 && jvm.regionBytes > 0) {
            CollectionBuilder collection = collections.apply(gcId);
            collection.estimated = true;
            collection.pools.put(
                    pool,
                    new GcCollection.MemoryUse(
                            counts[0] * jvm.regionBytes, counts[1] * jvm.regionBytes, Readings.UNKNOWN));
        }
    }

    /** As {@code 1K(4K)->2K(4K)}, or before JDK 14 as {@code 1K->2K(4K)}. */
    private void kilobytes(long gcId, GcCollection.Pool pool, String message, int from) {
        int arrow = from < 0 ? -1 : message.indexOf("->", from);
        long[] after = arrow < 0 ? new long[0] : numbersIn(message, arrow, 2);
        if (after.length >= 2) {
            // If Metaspace has only one capacity figure, it is the reserved size and not the committed size.
            boolean committed = pool != GcCollection.Pool.METASPACE || message.charAt(arrow - 1) == ')';
            collections
                    .apply(gcId)
                    .pools
                    .put(
                            pool,
                            new GcCollection.MemoryUse(
                                    numbersIn(message, from, 1)[0] << 10,
                                    after[0] << 10,
                                    committed ? after[1] << 10 : Readings.UNKNOWN));
        }
    }

    private void metaspace(long gcId, String message) {
        long[] megabytes =
                message.indexOf('>') < 0 && message.contains("M used") ? numbersIn(message, 0, 2) : new long[0];
        if (megabytes.length >= 2) {
            collections
                    .apply(gcId)
                    .pools
                    .put(
                            GcCollection.Pool.METASPACE,
                            new GcCollection.MemoryUse(Readings.UNKNOWN, megabytes[0] << 20, megabytes[1] << 20));
        } else {
            kilobytes(gcId, GcCollection.Pool.METASPACE, message, 0);
        }
    }

    /** Each time has two decimals. */
    private static void cpu(CollectionBuilder collection, long[] parts) {
        if (parts.length == 6) {
            collection.cpu = collection.cpu.plus(
                    new GcCollection.CpuTimes(microsAt(parts, 0), microsAt(parts, 2), microsAt(parts, 4)));
        }
    }

    private static long microsAt(long[] parts, int at) {
        return parts[at] * 1_000_000 + parts[at + 1] * 10_000;
    }

    /** An age that no object has is not logged. */
    private static void age(CollectionBuilder collection, long[] numbers) {
        if (numbers.length >= 2 && numbers[0] >= 1 && numbers[0] <= OLDEST_AGE) {
            collection.setSurvivorBytes((int) numbers[0], numbers[1]);
        }
    }

    /** The first {@code most} runs of digits, each cut to twelve digits. Signs and decimal marks act as separators. */
    private static long[] numbersIn(String text, int from, int most) {
        long[] numbers = new long[most];
        int count = 0;
        for (int at = from; at < text.length() && count < most; at++) {
            if (Digits.isDigit(text.charAt(at))) {
                int end = Digits.endOf(text, at);
                numbers[count++] = Digits.valueOf(text, at, Math.min(end, at + 12));
                at = end;
            }
        }
        return count == most ? numbers : Arrays.copyOf(numbers, count);
    }
}
