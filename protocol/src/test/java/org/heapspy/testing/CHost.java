package org.heapspy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.connection.Address;

/** Runs {@code programs/host.c}, built with the sanitizers. Closing it checks that it ends in good order. */
public final class CHost implements ServerHost {
    private static Path program;

    private final Process process;
    private final Address address;
    private final Path beats;
    private final Path complaints;

    public CHost(Path folder, int tiles, String... options) throws IOException {
        beats = folder.resolve("beats");
        complaints = folder.resolve("complaints");
        var builder = new ProcessBuilder(program().toString(), beats.toString(), Integer.toString(tiles));
        builder.command().addAll(List.of(options));
        // The leak check needs to trace the process, which containers often forbid. The server takes nothing from
        // malloc.
        builder.environment().put("ASAN_OPTIONS", "detect_leaks=0");
        process = builder.redirectError(complaints.toFile()).start();
        address = new Address(
                "127.0.0.1", Integer.parseInt(process.inputReader(UTF_8).readLine()));
    }

    @Override
    public Address address() {
        return address;
    }

    @Override
    public long safepoints() {
        return beats.toFile().length();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        try {
            eventually(
                    () -> assertThat(process.isAlive()).as("the host is alive").isFalse());
            assertThat(complaints).isEmptyFile();
            assertThat(process.exitValue()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static synchronized Path program() throws IOException {
        if (program == null) {
            // Several JVMs run tests at once, and a program cannot be written while it runs.
            Path own = Files.createTempFile(Path.of("target").toAbsolutePath(), "host", "");
            own.toFile().deleteOnExit();
            program =
                    Programs.build(Programs.SANITIZED, Path.of("../protocol/src/test/resources/programs/host.c"), own);
        }
        return program;
    }
}
