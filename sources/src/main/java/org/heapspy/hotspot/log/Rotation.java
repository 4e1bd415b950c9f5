package org.heapspy.hotspot.log;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.heapspy.reading.Lines;

/** The files of a log that was rotated: {@code gc.log}, {@code gc.log.0} and so on, whose numbers are not their order. */
public final class Rotation {
    private static final Pattern SUFFIX = Pattern.compile("(\\.\\d{1,4})?(\\.gz)?$");
    private static final int END_BYTES = 1 << 20;

    /** Opens a file, unpacking it if need be. */
    public interface Opener {
        InputStream open(Path file) throws IOException;
    }

    /** The places of a file's first and last lines: a time, or else a GC id. */
    private static final class Extent {
        final Path file;
        long first = -1;
        long last = -1;
        boolean dated;
        boolean startsJvm;
        boolean hasCollections;

        Extent(Path file) {
            this.file = file;
        }

        void note(String line) {
            int id = GcLog.idIn(line);
            boolean starts = id < 0 && line.contains("Using ") && GcLog.namesCollector(line);
            if (id >= 0 || starts) {
                LogClock.Stamp stamp = LogClock.Stamp.of(line, starts ? line.lastIndexOf("Using ") : id);
                last = stamp.order() >= 0
                        ? stamp.order()
                        : starts ? 0 : Long.parseLong(line, id + 3, line.indexOf(')', id), 10);
                startsJvm |= starts && !hasCollections;
                hasCollections |= id >= 0;
                dated |= stamp.wall() >= 0;
                first = first < 0 ? last : first;
            }
        }
    }

    private Rotation() {}

    /** The name that a file's set has. */
    public static Path baseOf(Path file) {
        return file.resolveSibling(
                SUFFIX.matcher(String.valueOf(file.getFileName())).replaceFirst(""));
    }

    /** The files that there are of the set to which this one belongs. */
    public static List<Path> members(Path file) {
        Path base = baseOf(file.toAbsolutePath());
        try (Stream<Path> files = Files.list(base.getParent())) {
            List<Path> found = files.filter(each -> baseOf(each).equals(base) && Files.isRegularFile(each))
                    .sorted()
                    .toList();
            // A packed copy beside its original is the same file twice.
            return found.stream()
                    .filter(each ->
                            found.stream().noneMatch(other -> each.toString().equals(other + ".gz")))
                    .toList();
        } catch (IOException | UncheckedIOException unlisted) {
            return List.of();
        }
    }

    /** Those that are GC logs, oldest first. A set may hold several runs, as each new JVM keeps its predecessor's files. */
    public static List<Path> ordered(List<Path> files, Opener opener) throws IOException {
        List<Extent> extents = new ArrayList<>();
        for (Path file : files) {
            extents.add(extentOf(file, opener));
        }
        extents.removeIf(extent -> extent.first < 0);
        extents.sort(Comparator.<Extent>comparingLong(extent -> extent.first).thenComparingLong(extent -> extent.last));
        List<List<Extent>> runs = new ArrayList<>();
        for (Extent extent : extents) {
            Optional<List<Extent>> continued = runs.stream()
                    .filter(run -> !extent.startsJvm
                            && endOf(run).last <= extent.first + (extent.first > 1_000_000 ? 5000 : 0))
                    .max(Comparator.comparingLong(run -> endOf(run).last));
            continued.ifPresentOrElse(run -> run.add(extent), () -> runs.add(new ArrayList<>(List.of(extent))));
        }
        if (!extents.stream().allMatch(extent -> extent.dated)) {
            runs.sort(Comparator.comparing(
                            (List<Extent> run) -> baseOf(endOf(run).file).equals(endOf(run).file))
                    .thenComparingLong(run -> endOf(run).file.toFile().lastModified()));
        }
        return runs.stream().flatMap(List::stream).map(extent -> extent.file).toList();
    }

    private static Extent endOf(List<Extent> run) {
        return run.get(run.size() - 1);
    }

    private static Extent extentOf(Path file, Opener opener) throws IOException {
        var extent = new Extent(file);
        var lines = new Lines(extent::note);
        try (InputStream in = opener.open(file)) {
            long read = 0;
            for (int count = 0; count >= 0; count = lines.read(in)) {
                read += count;
                long middle = Files.size(file) - END_BYTES - read;
                if (read >= END_BYTES && middle > 0) {
                    read += in.skip(middle);
                }
            }
        } catch (EOFException | ZipException cut) {
            // What was read places it well enough, and the fault is reported when the set is read.
        }
        return extent;
    }
}
