package org.heapspy.openj9.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.heapspy.compose.TimeOfDay;
import org.heapspy.model.Bytes;
import org.heapspy.model.Run;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** What a trace says about its VM and about itself. */
final class TraceHeader {
    private static final byte[] TAG = "UTTH".getBytes(UTF_8);
    private static final byte[] EBCDIC_TAG = HexFormat.of().parseHex("e4e3e3c8");
    private static final int FIXED_BYTES = 44;
    private static final int SECTION_PREFIX = 16;
    private static final int LARGEST = 16 << 20;
    private static final int LARGEST_BUFFER = 64 << 20;
    private static final Map<Integer, String> ARCHITECTURES =
            Map.of(1, "x86", 2, "S390", 3, "Power", 5, "S390X", 6, "AMD64", 7, "RISC-V", 8, "AArch64");

    final ByteOrder order;
    final int bufferBytes;
    final long startTicks;
    final long startMillis;
    final boolean rings;
    final int pointerBytes;
    final int clockKind;
    private final String version;
    private final List<String> options;
    private final List<String> settings;
    private final String machine;

    TraceHeader(InputStream in) throws IOException {
        ByteBuffer fixed = ByteBuffer.wrap(Binary.exactly(in, FIXED_BYTES));
        order = fixed.get(20) == 0x78 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        if (fixed.order(order).getInt(20) != 0x12345678) {
            throw new GarbledException("no byte-order mark");
        } else if (fixed.getInt(8) < 5) {
            throw new UnsupportedInputException(
                    "is a J9 trace of version " + fixed.getInt(8) + ", and heapspy reads version 5 and later.");
        }
        int length = GarbledException.checkCount(
                fixed.getInt(4) - (long) FIXED_BYTES, LARGEST, "as the length of its header");
        bufferBytes = GarbledException.checkCount(fixed.getInt(16), LARGEST_BUFFER, "as the length of its buffers");
        ByteBuffer all = ByteBuffer.allocate(FIXED_BYTES + length)
                .order(order)
                .put(fixed)
                .put(Binary.exactly(in, length));
        ByteBuffer trace = section(all, 24, 44);
        startTicks = trace.getLong(16);
        startMillis = trace.getLong(24);
        rings = trace.getInt(32) == 0;
        pointerBytes = trace.getInt(40);
        version = String.join(" ", strings(section(all, 28, SECTION_PREFIX)));
        options = strings(section(all, 32, SECTION_PREFIX));
        settings = strings(section(all, 36, SECTION_PREFIX));
        ByteBuffer processor = section(all, 40, 72);
        machine = ARCHITECTURES.getOrDefault(processor.getInt(32), "unknown architecture") + ", " + 8 * pointerBytes
                + "-bit, " + processor.getInt(44) + " CPUs";
        clockKind = processor.getInt(68);
        if (bufferBytes <= Buffers.NAME_AT || (pointerBytes != Integer.BYTES && pointerBytes != Long.BYTES)) {
            throw new GarbledException("an incorrect length of its buffers or pointers");
        }
    }

    static boolean recognises(byte[] head) {
        return Binary.startsWith(head, TAG) || Binary.startsWith(head, EBCDIC_TAG);
    }

    boolean isMetronome() {
        return option("-Xgcpolicy:").filter("metronome"::equals).isPresent();
    }

    long limitBytes() {
        return option("-Xmx").map(Bytes::parse).orElse(OptionalLong.empty()).orElse(0);
    }

    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("VM", version);
        facts.put("Collector", option("-Xgcpolicy:").orElse("the VM's default"));

        facts.put("Started", TimeOfDay.withDate(startMillis));
        facts.put("Machine", machine);
        facts.put("Trace", rings ? "a Snap: only each thread's last entries" : "streamed");
        facts.put("Trace settings", settings.isEmpty() ? Run.NOT_STORED : String.join(" ", settings));
        return facts;
    }

    /** The value of the last VM option with this prefix. */
    private Optional<String> option(String prefix) {
        return options.stream()
                .map(String::strip)
                .filter(option -> option.startsWith(prefix))
                .reduce((first, last) -> last)
                .map(option -> option.substring(prefix.length()));
    }

    private ByteBuffer section(ByteBuffer all, int offsetAt, int leastBytes) throws GarbledException {
        int offset = GarbledException.checkCount(
                all.getInt(offsetAt), all.capacity() - leastBytes, "as the offset of a section");
        int length = GarbledException.checkCount(
                all.getInt(offset + 4), all.capacity() - offset, "as the length of a section");
        return all.slice(offset, Math.max(leastBytes, length)).order(order);
    }

    private static List<String> strings(ByteBuffer section) {
        return Stream.of(UTF_8.decode(section.position(SECTION_PREFIX))
                        .toString()
                        .split("[\0\n]"))
                .filter(text -> !text.isBlank())
                .toList();
    }
}
