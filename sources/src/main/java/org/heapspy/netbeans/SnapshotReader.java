package org.heapspy.netbeans;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.heapspy.reading.Binary;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.source.Sink;
import org.heapspy.wire.GarbledException;

/** Reads a {@code .nps} file: a compressed payload of one of several types, then the profiler's settings. */
public final class SnapshotReader {
    private static final byte[] MAGIC = "nBpRoFiLeR".getBytes(UTF_8);
    private static final byte[] THREAD_SAMPLES = "NPSS".getBytes(UTF_8);
    private static final int CPU = 1;
    private static final String WHAT_WE_READ =
            "\nIt reads .nps snapshots of allocations, liveness, sampled memory and CPU.";

    private SnapshotReader() {}

    public static boolean recognises(byte[] head) {
        return Binary.startsWith(head, MAGIC) || Binary.startsWith(head, THREAD_SAMPLES);
    }

    public static void read(InputStream file, Sink sink) throws IOException {
        if (Binary.startsWith(Unpacking.peek(file, THREAD_SAMPLES.length), THREAD_SAMPLES)) {
            throw new UnsupportedInputException(
                    "is a .npss file of sampled thread dumps, which heapspy does not read." + WHAT_WE_READ);
        }
        var in = new DataInputStream(file);
        in.skipNBytes(MAGIC.length);
        int major = in.readUnsignedByte();
        int minor = in.readUnsignedByte();
        if (major > 1) {
            throw new UnsupportedInputException(
                    "is a profiler snapshot of version " + major + "." + minor + ", and heapspy reads version 1.");
        }
        Profile profile = profileOf(in.readInt());
        var session = new ProfilingSession();
        IOException fault = null;
        boolean sound = false;
        try {
            try (var payload = new Payload(in)) {
                session.readTimes(payload);
                profile.read(payload);
                payload.verify();
            }
            sound = true;
            session.readSettings(in, minor);
        } catch (EOFException | GarbledException e) {
            // Data before a truncation is valid, but data before other damage to the payload may not be.
            if (!sound && (e instanceof GarbledException || profile.isEmpty())) {
                throw e;
            }
            fault = e;
        }
        profile.emit(session, sound, sink);
        if (fault != null) {
            throw fault;
        }
    }

    private static Profile profileOf(int type) throws UnsupportedInputException {
        for (MemoryProfile.Kind kind : MemoryProfile.Kind.values()) {
            if (kind.type == type) {
                return new MemoryProfile(kind);
            }
        }
        if (type == CPU) {
            return new CpuProfile();
        }
        String kind = switch (type) {
            case 2 -> "a code fragment snapshot";
            case 32 -> "a JDBC snapshot";
            default -> "a snapshot of an unknown kind";
        };
        throw new UnsupportedInputException(
                "is " + kind + " (type " + type + "), which heapspy does not read." + WHAT_WE_READ);
    }
}
