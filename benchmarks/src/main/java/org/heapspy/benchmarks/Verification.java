package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.verify.HeapVerifier;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.PointerKind;
import org.heapspy.model.Run;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.model.Safepoint;
import org.heapspy.recording.RecordingWriter;

/** Times the verifier on a million objects that a collection shuffles, and sizes their recording. */
public final class Verification {
    private static final int OBJECTS = 1_000_000;
    private static final int CHANGES = 100;
    private static final List<String> EVENTS = List.of("Allocation", "GC start", "GC end");

    private Verification() {}

    public static void main(String[] args) throws IOException {
        var random = new Random(1);
        var builder = new RuntimeHeapBuilder();
        int[] targets = random.ints(OBJECTS, 0, OBJECTS).toArray();
        int[] places = IntStream.range(0, OBJECTS).toArray();
        var verifier = new HeapVerifier();
        Path file = Files.createTempFile("verification", ".heapspy");
        var run = new Run("", "", "", EVENTS, List.of(), Map.of());
        long[] counts = new long[EVENTS.size()];
        try (var writer = RecordingWriter.create(file, true, run)) {
            for (int index = 0; index < 9; index++) {
                int event = index % EVENTS.size();
                if (event == 2) {
                    shuffle(places, random);
                } else {
                    random.ints(CHANGES, 0, OBJECTS).forEach(object -> targets[object] = random.nextInt(OBJECTS));
                }
                counts[event]++;
                Frame frame = new Frame(new Safepoint(index, event, 0, 0, 0), counts, List.of())
                        .withObjects(heap(builder, places, targets));
                long start = System.nanoTime();
                HeapVerifier.Verified verified = verifier.verify(EVENTS, frame);
                long took = System.nanoTime() - start;
                long before = writer.bytes();
                writer.frame(verified.frame());
                System.out.printf(
                        "%-10s verified in %4.0f ms, %s, stored in %s%n",
                        EVENTS.get(event),
                        took / 1e6,
                        verified.corruption() == null ? "sound" : "CORRUPT",
                        Bytes.text(writer.bytes() - before));
            }
        } finally {
            Files.delete(file);
        }
    }

    /** One long list, with a second pointer from each object to any other. */
    private static RuntimeHeap heap(RuntimeHeapBuilder builder, int[] places, int[] targets) {
        IntToLongFunction address = object -> 0x7f00_0000_0000L + 32L * places[object];
        builder.root("list", PointerKind.STRONG, address.applyAsLong(0));
        for (int object = 0; object < OBJECTS; object++) {
            builder.object(address.applyAsLong(object), 32, builder.name("Pair"));
            builder.field(builder.name("car"), PointerKind.STRONG, address.applyAsLong(targets[object]));
            builder.field(
                    builder.name("cdr"),
                    PointerKind.STRONG,
                    object + 1 == OBJECTS ? 0 : address.applyAsLong(object + 1));
        }
        return builder.build().orElseThrow();
    }

    private static void shuffle(int[] places, Random random) {
        for (int at = places.length - 1; at > 0; at--) {
            int other = random.nextInt(at + 1);
            int place = places[at];
            places[at] = places[other];
            places[other] = place;
        }
    }
}
