package org.heapspy.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.sim.script.Script;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/**
 * A scenario script, given as a file or as text.
 *
 * @param text null until the file has been read
 * @param inLesson if true, everything before the first {@code say} or {@code predict} is one step, and a faulty run is
 *     an intended outcome, not a failure
 */
public record Scenario(
        String name, @Nullable Path file, @Nullable String text, boolean inLesson) {
    /** The bundled scenario that fills the heap to its last byte. */
    static final String EXACT_FIT = "exact-fit";

    /** Bundled scenarios that catch common mistakes in student collectors. Each name can be used in place of a file. */
    public static final List<String> FOR_MARKING = List.of(
            "every-field", "every-root", "cycles", "sharing", "second-collection", "sizes", "nothing-live", EXACT_FIT);

    public String read() throws SourceException {
        if (text != null) {
            return text;
        }
        return FOR_MARKING.contains(name) && !Files.isRegularFile(requireNonNull(file))
                ? resource("scenarios/" + name + ".gc")
                : readText(requireNonNull(file));
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(Scenario.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String readText(Path file) throws SourceException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Script.MOST_BYTES + 1);
            if (bytes.length > Script.MOST_BYTES) {
                throw new SourceException(file + " is larger than " + Bytes.text(Script.MOST_BYTES)
                        + ", which is the most for a scenario, a lesson or a collector.");
            }
            return new String(bytes, UTF_8);
        } catch (NoSuchFileException e) {
            throw new SourceException(file + " does not exist.", e);
        } catch (IOException e) {
            throw new SourceException(file + " cannot be read (" + e.getMessage() + ").", e);
        }
    }
}
