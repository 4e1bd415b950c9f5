package org.heapspy.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real JVM that runs a test program until it is closed. Starting it skips the test if the JDK lacks the collector. */
public abstract class ProgramJvm implements AutoCloseable {
    public final Process process;
    private final Path jdk;

    /** Returns once the program has printed the line {@code ready}. */
    ProgramJvm(Path jdk, Path folder, String ready, List<String> defaults, String[] options, List<String> program)
            throws IOException {
        this.jdk = jdk;
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        command.addAll(defaults);
        command.addAll(List.of(options));
        command.addAll(program);
        process = Jdks.start(command, folder, ready);
    }

    /** Compiles {@code programs/NAME.java} into the folder, and returns the arguments that run it. */
    static List<String> compiled(String name, int release, Path folder, String argument) throws IOException {
        Jdks.compile(name, release, folder);
        return List.of("-cp", folder.toString(), name, argument);
    }

    public String jcmd(String... command) {
        return Jdks.jcmd(jdk, process.pid(), command);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
