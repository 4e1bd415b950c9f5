package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.heapspy.source.SourceException;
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
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(Samples.bytes("presentations.wire"));
        }
        List<String> plain = Samples.decoded("presentations").texts();
        assertThat(read(packed.toByteArray()).texts()).isEqualTo(plain);
        Collected cut = read(Arrays.copyOf(packed.toByteArray(), packed.size() - 300));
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
        assertThat(read(trace.toByteArray()).warnings.get(0).name(1)).contains("not a plain array or string");
    }

    @Test
    void whatIsNoHeapIsNamedAsSuch() {
        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read("hello".getBytes(UTF_8))).hasMessageContaining("not in another format");
        assertThatThrownBy(() -> Collected.from(new FileSource(folder))).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> Collected.from(new FileSource(folder.resolve("none"))))
                .hasMessageContaining("does not exist");
    }

    private Collected read(byte[] bytes) throws IOException, SourceException {
        return Collected.from(new FileSource(Files.write(folder.resolve("input"), bytes)));
    }

    private static final class Tripwire implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) {
            throw new AssertionError("deserialised from " + in);
        }
    }
}
