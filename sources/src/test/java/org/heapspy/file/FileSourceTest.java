package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.wire.Handshake;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourceTest {
    @TempDir
    Path folder;

    @Test
    void aGzippedFileReadsAsThePlainOneAndKeepsItsFramesWhenCut() throws Exception {
        byte[] packed = Packing.gzip(Samples.bytes("presentations.wire"));
        List<String> plain = Samples.decoded("presentations").texts();
        assertThat(Fixtures.read(folder, packed).texts()).isEqualTo(plain);
        Collected cut = Fixtures.read(folder, Arrays.copyOf(packed, packed.length - 300));
        assertThat(cut.texts()).isEqualTo(plain.subList(0, 7));
        assertThat(cut.warnings.get(0).kind()).isEqualTo(Warning.Kind.FILE_CUT_SHORT);
        assertThat(cut.warnings.get(0).counts()).containsExactly(7L);
    }

    @Test
    void aTraceCannotMakeObjects() throws Exception {
        var payload = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(payload)) {
            out.writeObject(new Tripwire());
        }
        var trace = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(trace)) {
            byte[] opening = Samples.toArray(Handshake.serverOpening(Heaps.run(1)));
            int greeting = Integer.BYTES + ByteBuffer.wrap(opening).getInt();
            out.write(opening, greeting, opening.length - greeting);
            out.writeByte(2);
            out.writeInt(payload.size());
            out.write(payload.toByteArray());
        }
        assertThat(Fixtures.read(folder, trace.toByteArray()).warnings.get(0).name(1))
                .contains("not a plain array or string");
    }

    @Test
    void whatIsNoHeapIsNamedAsSuch() {
        assertThatThrownBy(() -> Fixtures.read(folder, new byte[0])).hasMessageContaining("is empty");
        assertThatThrownBy(() -> Fixtures.read(folder, "hello".getBytes(UTF_8)))
                .hasMessageContaining("not in another format");
        assertThatThrownBy(() -> Fixtures.read(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Fixtures.read(folder.resolve("none"))).hasMessageContaining("does not exist");
    }

    private static final class Tripwire implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) {
            throw new AssertionError("deserialised from " + in);
        }
    }
}
