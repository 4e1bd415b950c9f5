package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.heapspy.model.Run;
import org.heapspy.wire.Command;
import org.heapspy.wire.CommandWriter;
import org.heapspy.wire.Handshake;

/** Writes inputs other than dumps and traces, each with a given size or count. */
final class LargeInputs {
    private static final String LOG = "[1.0s] GC(0) Pause Young (G1 Evacuation Pause) 30M->9M(64M) 1.000ms\n";
    private static final String JSON = "{\"spaces\":[{\"streams\":[{\"values\":[%s]}]}]}\n";

    private LargeInputs() {}

    /** Imitates the JVM's event of this name. */
    @Name("jdk.G1HeapRegionTypeChange")
    @StackTrace(false)
    static final class RegionChange extends Event {
        int index;
        String to = "Old";
    }

    static void folder(int files, Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder).resolve("gc.log"), LOG);
        for (int file = 1; file < files; file++) {
            Files.createFile(folder.resolve("empty" + file));
        }
    }

    static void zip(int files, Path zip) throws IOException {
        try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
            out.putNextEntry(new ZipEntry("gc.log"));
            out.write(LOG.getBytes(UTF_8));
            for (int file = 1; file < files; file++) {
                out.putNextEntry(new ZipEntry("empty" + file));
            }
        }
    }

    static void jsonTiles(int tiles, Path file) throws IOException {
        Files.writeString(file, JSON.formatted("1,".repeat(tiles)));
    }

    static void jsonObjects(int objects, Path file) throws IOException {
        jsonList("{\"objects\":[", objects, at -> "{\"address\":" + 8L * (at + 1) + ",\"bytes\":8}", "]}", file);
    }

    /** They are null, and in two arrays, so that the limit on the whole line applies. */
    static void jsonPointers(int pointers, Path file) throws IOException {
        String array = "{\"address\":%d,\"bytes\":8,\"fields\":[";
        jsonList(
                "{\"objects\":[" + array.formatted(8) + "0]}," + array.formatted(16),
                pointers - 1,
                at -> "0",
                "]}]}",
                file);
    }

    static void jsonRoots(int roots, Path file) throws IOException {
        jsonList("{\"objects\":[{\"address\":8,\"bytes\":8}],\"roots\":[", roots, at -> "8", "]}", file);
    }

    static void jsonNames(int names, Path file) throws IOException {
        jsonList(
                "{\"objects\":[",
                names,
                at -> "{\"address\":" + 8L * (at + 1) + ",\"bytes\":8,\"class\":\"C" + at + "\"}",
                "]}",
                file);
    }

    static void nativeMemoryOutputs(int outputs, Path file) throws IOException {
        String output =
                "Native Memory Tracking:\nTotal: reserved=8KB, committed=8KB\n-  Java Heap (reserved=8KB, committed=8KB)";
        Files.write(file, Collections.nCopies(outputs, output));
    }

    private static void jsonList(String start, int items, IntFunction<String> item, String end, Path file)
            throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            out.append(start);
            for (int at = 0; at < items; at++) {
                out.append(at == 0 ? "" : ",").append(item.apply(at));
            }
            out.append(end).append('\n');
        }
    }

    /** Pads the line with spaces. */
    static void jsonLine(int bytes, Path file) throws IOException {
        String line = JSON.formatted("1");
        try (var out = Files.newBufferedWriter(file)) {
            out.append('{');
            for (int left = bytes + 1 - line.length(); left > 0; left--) {
                out.write(' ');
            }
            out.append(line.substring(1));
        }
    }

    /** Pads the message with zeros after its end mark. */
    static void message(int bytes, SparseFile out) throws IOException {
        out.next()
                .put(Handshake.serverOpening(new Run("", "", "", List.of("Event"), List.of(), Map.of()))
                        .bytes());
        ByteBuffer event = CommandWriter.encode(new Command.Event(0, 0, 0)).bytes();
        int own = event.getInt();
        out.next().putInt(bytes).put(event);
        out.zeros(bytes - own);
    }

    /** Appends an event of an undeclared type to a sample recording. */
    static void flightEvent(int bytes, SparseFile out) throws IOException {
        ByteBuffer chunk = ByteBuffer.wrap(Enlarged.sample("hotspot/g1-default-jdk17.jfr.gz"));
        out.next().put(chunk.putLong(8, chunk.getLong(8) + bytes));
        for (int number : new int[] {bytes, 999_999}) {
            for (int shift = 0; shift <= 28; shift += 7) {
                out.next().put((byte) ((number >> shift & 0x7f) | (shift < 28 ? 0x80 : 0)));
            }
        }
        out.zeros(bytes - 10);
    }

    static void flightEvents(int count, Path file) throws IOException {
        try (var recording = new Recording()) {
            recording.enable(RegionChange.class);
            recording.start();
            for (int event = 0; event < count; event++) {
                new RegionChange().commit();
                // The recorder drops events that come faster than it writes them.
                if (event % 10_000 == 0) {
                    LockSupport.parkNanos(2_000_000);
                }
            }
            recording.stop();
            recording.dump(file);
        }
    }

    static void snapshotClasses(int classes, Path file) throws IOException {
        Files.write(file, snapshot(classes, 0));
    }

    static void snapshotBytes(int bytes, Path file) throws IOException {
        Files.write(file, snapshot(1, bytes));
    }

    /** A NetBeans snapshot of sampled memory, padded with zeros after its last field. */
    static byte[] snapshot(int classes, int leastBytes) throws IOException {
        var packed = new ByteArrayOutputStream();
        var payload = new DataOutputStream(
                new BufferedOutputStream(new DeflaterOutputStream(packed, new Deflater(Deflater.BEST_SPEED))));
        try (payload) {
            payload.write(
                    ByteBuffer.allocate(24).putInt(0, 1).putInt(20, classes).array());
            for (int id = 0; id < classes; id++) {
                payload.writeUTF("org.example.Generated" + id);
                payload.writeLong(16L * id);
            }
            payload.writeBoolean(false);
            payload.writeInt(classes);
            payload.write(new byte[Integer.BYTES * classes]);
            for (byte[] zeros = new byte[1 << 16]; payload.size() < leastBytes; ) {
                payload.write(zeros, 0, Math.min(zeros.length, leastBytes - payload.size()));
            }
        }
        return ByteBuffer.allocate(28 + packed.size())
                .put("nBpRoFiLeR\1\1".getBytes(UTF_8))
                .putInt(16)
                .putInt(packed.size())
                .putInt(payload.size())
                .put(packed.toByteArray())
                .array();
    }
}
