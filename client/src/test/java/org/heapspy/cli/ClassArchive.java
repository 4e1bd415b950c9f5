package org.heapspy.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;

/**
 * A class-data archive, like the launcher's, which halves the start of each heapspy that a test runs. The first JVM of
 * the tests that needs it makes it for all.
 */
final class ClassArchive {
    private static final Path FOLDER = Path.of("target/class-archive").toAbsolutePath();
    private static final Path ARCHIVE = FOLDER.resolve("classes.jsa");

    /** Only the classes of jars are archived, so the folders of the class path are packed into this one. */
    private static final Path PACKED = FOLDER.resolve("folders.jar");

    private static final List<Path> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    private static boolean isCurrent;

    private ClassArchive() {}

    /** The command line that starts heapspy, up to its arguments. */
    static synchronized List<String> command(String... options) throws IOException {
        if (!isCurrent) {
            update();
            isCurrent = true;
        }
        List<String> line = java("-XX:SharedArchiveFile=" + ARCHIVE, "-Xlog:cds*=off");
        line.addAll(List.of(options));
        line.add(Main.class.getName());
        return line;
    }

    /** Loads the classes of the usual commands. It runs in {@link #FOLDER}. */
    public static void main(String[] args) throws IOException {
        String log = args[0];
        CommandResult.of("info", log, "--json");
        CommandResult.of("check", log);
        CommandResult.of("export", log, "--format", "csv");
        CommandResult.of("record", "sim:semispace", "--count", "2", "--overwrite", "-o", "run.heapspy");
        CommandResult.of("export", "run.heapspy");
        CommandResult.of("report", log, "-o", "report.html");
        CommandResult.of("--help");
        System.exit(0);
    }

    private static void update() throws IOException {
        Path stamp = Files.createDirectories(FOLDER).resolve("stamp");
        try (var lock = FileChannel.open(FOLDER.resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            String version = versionOfClasses();
            if (!Files.exists(stamp) || !Files.readString(stamp).equals(version)) {
                Files.deleteIfExists(stamp);
                Files.deleteIfExists(ARCHIVE);
                packFolders();
                List<String> line = java("-XX:ArchiveClassesAtExit=" + ARCHIVE);
                line.add(ClassArchive.class.getName());
                line.add(Verdicts.SAMPLES
                        .resolve("ailments/crowded-g1-jdk17.log.gz")
                        .toAbsolutePath()
                        .toString());
                // A JDK that cannot make an archive starts as well without one.
                Programs.run(new ProcessBuilder(line).directory(FOLDER.toFile()));
                Files.writeString(stamp, version);
            }
        }
    }

    private static List<String> java(String... options) {
        List<String> line = new ArrayList<>(List.of(Jdks.OURS + "/bin/java"));
        line.addAll(Jdks.QUICK_START);
        line.addAll(List.of(options));
        line.add("-cp");
        line.add(Stream.concat(Stream.of(PACKED), CLASS_PATH.stream().filter(Files::isRegularFile))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
        return line;
    }

    private static String versionOfClasses() throws IOException {
        var version = new StringBuilder(Jdks.OURS + " " + Runtime.version());
        for (Path entry : CLASS_PATH) {
            for (Path file : filesIn(entry)) {
                version.append('\n').append(file).append(' ').append(Files.getLastModifiedTime(file));
            }
        }
        return version.toString();
    }

    private static void packFolders() throws IOException {
        Set<String> names = new HashSet<>();
        try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(PACKED)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Path folder : CLASS_PATH.stream().filter(Files::isDirectory).toList()) {
                for (Path file : filesIn(folder)) {
                    String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                    if (names.add(name)) {
                        jar.putNextEntry(new ZipEntry(name));
                        Files.copy(file, jar);
                    }
                }
            }
        }
    }

    private static List<Path> filesIn(Path entry) throws IOException {
        try (Stream<Path> files = Files.walk(entry)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
