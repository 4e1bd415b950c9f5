package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A real JVM that runs {@link Planted}, and keeps a GC log of its own. */
public final class PlantedJvm extends ProgramJvm {
    private static final String LOG = "own.log";

    public final Path log;

    public PlantedJvm(Path jdk, Path folder, String options) throws IOException {
        super(
                jdk,
                folder,
                "done",
                List.of(
                        "-Xmx64m",
                        // Small allocation buffers, so that those of idle threads do not fill eden.
                        "-XX:TLABSize=16k",
                        "-Xlog:gc*,gc+heap=debug,gc+heap+region=trace:file=\"" + folder.resolve(LOG)
                                + "\"::filecount=0"),
                options.split(" "),
                List.of("-cp", Jdks.placeOf(Planted.class), Planted.class.getName()));
        log = folder.resolve(LOG);
    }

    public void tell(String command) throws IOException {
        process.outputWriter(UTF_8).append(command).append('\n').flush();
        assertThat(process.inputReader(UTF_8).lines().anyMatch("done"::equals))
                .as("The JVM answers")
                .isTrue();
    }
}
