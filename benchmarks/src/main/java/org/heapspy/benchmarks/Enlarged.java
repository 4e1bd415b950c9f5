package org.heapspy.benchmarks;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Makes files of any multiple of a base size from the tests' samples. */
enum Enlarged {
    /** Repeats each chunk of events. */
    TUNINGFORK {
        @Override
        void write(int times, DataOutputStream out) throws IOException {
            ByteBuffer sample = ByteBuffer.wrap(sample("tuningfork/gencopy-3.1.1.trace.gz"));
            out.write(sample.array(), 0, 20);
            for (int at = 20; at < sample.limit(); at += 16 + sample.getInt(at + 8)) {
                for (int left = sample.getInt(at + 12) == 5 ? times : 1; left > 0; left--) {
                    out.write(sample.array(), at, 16 + sample.getInt(at + 8));
                }
            }
        }
    },
    /** Each copy of the buffers has threads of its own. */
    OPENJ9_TRACE {
        @Override
        void write(int times, DataOutputStream out) throws IOException {
            ByteBuffer sample =
                    ByteBuffer.wrap(sample("openj9/methods-1k-buffers.trc.gz")).order(ByteOrder.LITTLE_ENDIAN);
            int header = sample.getInt(4);
            out.write(sample.array(), 0, header);
            for (int copy = 0; copy < 5 * times; copy++) {
                for (int at = header; at < sample.limit(); at += sample.getInt(16)) {
                    sample.putInt(at + 36, copy);
                }
                out.write(sample.array(), header, sample.limit() - header);
            }
        }
    },
    OPENJ9_LOG {
        @Override
        void write(int times, DataOutputStream out) throws IOException {
            for (int copy = 0; copy < times; copy++) {
                out.write(sample("openj9/gencon.verbosegc.xml.gz"));
            }
        }
    },
    /** A snapshot of sampled memory, with 15,000 classes times the multiple. */
    NETBEANS {
        @Override
        void write(int times, DataOutputStream out) throws IOException {
            out.write(LargeInputs.snapshot(15_000 * times, 0));
        }
    };

    abstract void write(int times, DataOutputStream out) throws IOException;

    byte[] times(int times) throws IOException {
        var bytes = new ByteArrayOutputStream();
        write(times, new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    static byte[] sample(String name) throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(Path.of("sources/src/test/resources", name)))) {
            return in.readAllBytes();
        }
    }
}
