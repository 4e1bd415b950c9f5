package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The performance counters that a JVM publishes in a file. Reading them costs it nothing, and works while it is frozen. */
record PerfCounters(Map<String, Long> numbers, Map<String, String> texts) {
    private static final int MAGIC = 0xcafec0c0;
    private static final int MOST_BYTES = 4 << 20;

    /** The files of any user's JVM with this process id. */
    static Stream<Path> files(Path temporaryFolder, String pid) {
        return Stream.ofNullable(temporaryFolder.toFile().listFiles((folder, name) -> name.startsWith("hsperfdata_")))
                .flatMap(Arrays::stream)
                .map(folder -> folder.toPath().resolve(pid))
                .filter(Files::isRegularFile);
    }

    /** A file that is gone, or that a starting JVM has yet to fill, has no counters. */
    static PerfCounters read(Path file) {
        var counters = new PerfCounters(new HashMap<>(), new HashMap<>());
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MOST_BYTES));
            if (bytes.getInt(0) == MAGIC) {
                counters.readEntries(bytes.order(bytes.get(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
            }
        } catch (IOException | IndexOutOfBoundsException unreadable) {
            counters.numbers.clear();
        }
        return counters;
    }

    long number(String name) {
        return numbers.getOrDefault(name, 0L);
    }

    String text(String name) {
        return texts.getOrDefault(name, "");
    }

    /** The sum of a figure, such as {@code used}, over the spaces of the heap. */
    long ofHeap(String figure) {
        return numbers.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("sun.gc.generation.")
                        && entry.getKey().contains(".space.")
                        && entry.getKey().endsWith("." + figure))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private void readEntries(ByteBuffer bytes) {
        int at = bytes.getInt(24);
        for (int left = bytes.getInt(28); left > 0 && bytes.getInt(at) > 0; left--, at += bytes.getInt(at)) {
            String name = textAt(bytes, at + bytes.getInt(at + 4));
            int data = at + bytes.getInt(at + 16);
            if (bytes.get(at + 12) == 'J') {
                numbers.put(name, bytes.getLong(data));
            } else {
                texts.put(name, textAt(bytes, data));
            }
        }
    }

    private static String textAt(ByteBuffer bytes, int start) {
        int end = start;
        while (bytes.get(end) != 0) {
            end++;
        }
        return UTF_8.decode(bytes.slice(start, end - start)).toString();
    }
}
