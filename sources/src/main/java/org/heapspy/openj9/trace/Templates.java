package org.heapspy.openj9.trace;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.reading.Lines;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The types and texts of tracepoints, from a VM's {@code .dat} files. */
final class Templates {
    private static final Pattern LINE =
            Pattern.compile("\\W*+([\\w-]++)(?:\\.(\\d{1,5}))?\\s++(\\d{1,2})(?:\\s++\\S++){4}\\s++\"(.*)\"\\s*+");
    private static final int MOST_BYTES = 64 << 20;
    private static final int UNKNOWN_COMPONENT = 13;
    private static final int UNKNOWN_NUMBER = 14;

    private final Map<String, Template> byId = new HashMap<>();
    private final Set<String> components = new HashSet<>();
    private String origin = "none found";

    private Templates() {}

    static Templates beside(Path trace) throws IOException {
        return in(trace.toAbsolutePath().resolveSibling("."));
    }

    /** Loads templates from {@code place}, which may be their folder, a file in that folder, or a VM's home. */
    static Templates named(Path place) throws IOException {
        Path folder = Files.isRegularFile(place) ? place.toAbsolutePath().resolveSibling(".") : place;
        for (Path candidate : List.of(folder, folder.resolve("lib"), folder.resolve("jre/lib"))) {
            Templates found = in(candidate);
            if (!found.isEmpty()) {
                return found;
            }
        }
        throw new UnsupportedInputException(
                "cannot be formatted: " + place
                        + " has no templates.\nName the folder with J9TraceFormat.dat, which is 'lib' in the VM that wrote the trace.");
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    String origin() {
        return origin;
    }

    @Nullable
    Template of(String id) {
        return byId.get(id);
    }

    /** An entry without a template has one of two types, by whether its component is known. */
    int typeOf(Tracepoint point) {
        Template template = of(point.id());
        if (template != null) {
            return template.type;
        }
        return components.contains(point.component()) ? UNKNOWN_NUMBER : UNKNOWN_COMPONENT;
    }

    private static Templates in(Path folder) throws IOException {
        var templates = new Templates();
        for (Path file : filesIn(folder)) {
            try (InputStream raw = Files.newInputStream(file);
                    InputStream in = Unpacking.unpacked(raw)) {
                templates.read(in);
            } catch (IOException e) {
                throw new UnsupportedInputException(
                        "cannot be formatted: the templates in " + file + " cannot be read (" + e.getMessage()
                                + ").\nCopy them again from the VM, or name another folder with --dat.");
            }
        }
        templates.origin = templates.isEmpty()
                ? templates.origin
                : folder.toAbsolutePath().normalize().toString();
        return templates;
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            // Skip the "._" files in which macOS stores attributes when files are copied to another system.
            return files.filter(file ->
                            String.valueOf(file.getFileName()).matches("(?i)(?!\\._).*TraceFormat\\.dat(\\.gz)?")
                                    && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException unlisted) {
            return List.of();
        }
    }

    private void read(InputStream in) throws IOException {
        // Version 5.0 omits tracepoint numbers, so number each component's lines from 0.
        Map<String, Integer> counts = new HashMap<>();
        var lines = new Lines(line -> {
            Matcher fields = LINE.matcher(line);
            if (fields.matches()) {
                String component = fields.group(1);
                int position = counts.merge(component, 1, Integer::sum) - 1;
                components.add(component);
                byId.put(
                        component + "." + requireNonNullElse(fields.group(2), position),
                        new Template(Integer.parseInt(fields.group(3)), fields.group(4)));
            }
        });
        long total = 0;
        for (int count = 0; count >= 0; count = lines.read(in)) {
            total += count;
            GarbledException.checkCount(total, MOST_BYTES, "bytes of templates");
        }
        lines.finish();
    }
}
