package org.heapspy.sim.marking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.heapspy.sim.script.Script;
import org.heapspy.source.SourceException;

/** What one student has handed in: a folder, or a single source file. */
public record Submission(String name, Path path) {

    private static final Pattern COLLECTOR = Pattern.compile("\\bimplements\\b[^{;]{0,200}\\bGarbageCollector\\b");

    /** The submissions in a folder, sorted by name, without hidden entries and the metadata that macOS adds. */
    public static List<Submission> in(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            !isHidden(folder.relativize(entry)) && (Files.isDirectory(entry) || isSource(entry)))
                    .map(entry -> new Submission(String.valueOf(entry.getFileName()), entry))
                    .sorted(Comparator.comparing(Submission::name))
                    .toList();
        }
    }

    /** The submission's only source file or, if there are several, the one that implements a collector. */
    Path collector() throws IOException, SourceException {
        Path root = path.toRealPath();
        List<Path> sources;
        try (Stream<Path> files = Files.walk(root)) {
            sources = files.filter(file -> isSource(file) && !isHidden(root.relativize(file)))
                    .sorted()
                    .toList();
        }
        List<Path> collectors = new ArrayList<>();
        for (Path source : sources) {
            try (InputStream in = Files.newInputStream(source)) {
                if (sources.size() == 1
                        || COLLECTOR
                                .matcher(new String(in.readNBytes(Script.MOST_BYTES), UTF_8))
                                .find()) {
                    collectors.add(source);
                }
            }
        }
        if (collectors.size() != 1) {
            throw new SourceException(
                    collectors.isEmpty()
                            ? "There is no .java file with a class that implements GarbageCollector."
                            : "There are several collectors: "
                                    + collectors.stream()
                                            .map(file -> root.relativize(file).toString())
                                            .collect(Collectors.joining(", "))
                                    + ". Leave one.");
        }
        return collectors.get(0);
    }

    private static boolean isSource(Path file) {
        return file.toString().endsWith(".java") && Files.isRegularFile(file);
    }

    /** Whether any part of a relative path is hidden. Editors keep old copies of a file in hidden folders. */
    private static boolean isHidden(Path relative) {
        return StreamSupport.stream(relative.spliterator(), false)
                .map(Path::toString)
                .anyMatch(name -> name.startsWith(".") || name.equals("__MACOSX"));
    }
}
