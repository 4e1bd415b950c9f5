package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.connection.Address;

/** Starts heapspy as a process of its own, with no display. */
final class Processes {
    private Processes() {}

    static Process start(Path folder, List<String> prefix, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(ClassArchive.command("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp"))));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("DISPLAY");
        return builder.start();
    }

    /** Reads the address that a server prints as it starts. */
    static Address addressOf(Process server) throws IOException {
        return Address.parse(server.inputReader(UTF_8).readLine().replace("listening on ", ""))
                .orElseThrow();
    }
}
