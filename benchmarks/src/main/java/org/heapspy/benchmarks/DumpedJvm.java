package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A JVM that a benchmark has started in order to watch or dump it. */
record DumpedJvm(Process process) implements AutoCloseable {
    /** Reads the JVM's output up to a line with the marker, and returns what follows the marker in that line. */
    String await(String marker) throws IOException {
        BufferedReader output = process.inputReader(UTF_8);
        var skipped = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.contains(marker)) {
                return line.substring(line.indexOf(marker) + marker.length()).strip();
            }
            skipped.append('\n').append(line);
        }
        throw new IOException("The program ended before it printed \"" + marker + "\"" + skipped);
    }

    void dump(Path file) throws IOException {
        String output = Launcher.jcmd(process, "GC.heap_dump", file.toString());
        if (!Files.exists(file)) {
            throw new IOException("jcmd did not write " + file + ": " + output);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
