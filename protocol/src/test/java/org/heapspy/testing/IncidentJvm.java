package org.heapspy.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM, of JDK 17 or later, that runs one mode of {@code programs/Incidents.java}. */
public final class IncidentJvm extends ProgramJvm {
    private final Path folder;
    private int dumps;

    public IncidentJvm(Path jdk, Path folder, String mode, String... options) throws IOException {
        super(
                jdk,
                folder,
                "ready",
                List.of("-Xmx256m", "-XX:MaxDirectMemorySize=1g"),
                options,
                compiled("Incidents", 17, folder, mode));
        this.folder = folder;
    }

    /** Writes a new dump in the folder. Without the option {@code -all}, the JVM collects first. */
    public Path dump(String... options) {
        Path file = folder.resolve(process.pid() + "-" + ++dumps + ".hprof");
        List<String> command = new ArrayList<>(List.of("GC.heap_dump"));
        command.addAll(List.of(options));
        command.add(file.toString());
        assertThat(jcmd(command.toArray(String[]::new))).contains("created");
        return file;
    }

    /** What it has printed to its standard error. The folder must be this JVM's alone. */
    public String errors() {
        try (var files = Files.newDirectoryStream(folder, "jvm*.err")) {
            return Files.readString(files.iterator().next());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
