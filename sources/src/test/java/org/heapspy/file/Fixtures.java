package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.reading.Unpacking;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.SharedFiles;

/** The files that tests read: ours, and other people's where the shared folder is at hand. */
public final class Fixtures {
    private static final Path OWN = Path.of("src/test/resources");

    private Fixtures() {}

    public static Path own(String name) {
        return OWN.resolve(name);
    }

    /** Skips the test if the shared folder is not there. */
    public static Path shared(String name) {
        return SharedFiles.get(name);
    }

    public static byte[] bytes(Path file) throws IOException {
        try (InputStream in = Unpacking.unpacked(Files.newInputStream(file))) {
            return in.readAllBytes();
        }
    }

    public static String text(Path file) throws IOException {
        return new String(bytes(file), UTF_8);
    }

    /** Without the heading and the comments. */
    public static List<String[]> table(Path file) throws IOException {
        return text(file)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();
    }

    public static Collected read(Path file) throws SourceException {
        return Collected.from(new FileSource(file));
    }

    public static Collected read(Path folder, byte[] content) throws IOException, SourceException {
        return read(Files.write(folder.resolve("made"), content));
    }

    public static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(bytes(file));
    }

    public static List<Frame> framesOf(Collected run, String... events) {
        return run.frames.stream()
                .filter(frame -> List.of(events)
                        .contains(run.run.events().get(frame.safepoint().event())))
                .toList();
    }

    public static List<Long> pauses(Collected run) {
        return run.frames.stream()
                .map(frame -> frame.readings().pauseMicros())
                .filter(micros -> micros >= 0)
                .toList();
    }

    public static StreamData stream(Space space, String name) {
        return space.streams()
                .get(space.layout().streams().stream()
                        .map(StreamLayout::name)
                        .toList()
                        .indexOf(name));
    }

    public static Space space(Frame frame, String name) {
        return frame.spaces().stream()
                .filter(space -> space.layout().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public static List<Warning.Kind> warningKinds(Collected run) {
        return run.warnings.stream().map(Warning::kind).toList();
    }
}
