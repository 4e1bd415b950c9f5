package org.heapspy.benchmarks;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Runs the programs of {@code benchmarks/src/services}, Maven and heapspy, and dumps their heaps. */
final class Workloads {
    interface Workload {
        /** Writes the dumps in turn, with an equal share of the work before each. */
        void run(Launcher scratch, List<Path> dumps) throws IOException, InterruptedException;
    }

    interface Traffic {
        void send(ServiceLoad load) throws IOException;
    }

    private static final Path LIBRARIES = Path.of("benchmarks/target/services").toAbsolutePath();
    private static final Path CLASSES =
            Path.of("benchmarks/target/service-classes").toAbsolutePath();
    private static final String SHOP = "shop.Shop";

    private Workloads() {}

    static void compileServices() throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-g", "-proc:none", "-d", CLASSES.toString(), "-cp", classPath()));
        filesIn(Path.of("benchmarks/src/services")).forEach(source -> arguments.add(source.toString()));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new IOException("The services do not compile");
        }
    }

    static Workload shop(int requests, String... arguments) {
        return service("256m", SHOP, load -> load.browse(requests), arguments);
    }

    static Workload largeShop(int requests, String feature) {
        return service("2g", SHOP, load -> load.browse(requests), feature);
    }

    /** One of the benchmarks' own programs, which prints "ready" once it has filled its heap. */
    static Workload program(Class<?> main) {
        return (scratch, dumps) -> {
            try (var jvm = new DumpedJvm(Launcher.java(List.of("-Xmx1g"), main).start())) {
                jvm.await("ready");
                jvm.dump(dumps.get(0));
            }
        };
    }

    static Workload gateway(Traffic traffic, String... arguments) {
        return service("256m", "gateway.Gateway", traffic, arguments);
    }

    private static Workload service(String heap, String main, Traffic traffic, String... arguments) {
        return (scratch, dumps) -> {
            try (DumpedJvm jvm = java(scratch, List.of("-Xmx" + heap, main), arguments);
                    ServiceLoad load = loadOn(jvm)) {
                for (Path dump : dumps) {
                    traffic.send(load);
                    jvm.dump(dump);
                }
            }
        };
    }

    static Workload shopUntilOutOfMemory(int requests, String feature) {
        return (scratch, dumps) -> {
            List<String> options = List.of(
                    "-Xmx80m",
                    "-XX:+HeapDumpOnOutOfMemoryError",
                    "-XX:HeapDumpPath=" + dumps.get(0),
                    "-XX:+ExitOnOutOfMemoryError",
                    SHOP);
            try (DumpedJvm jvm = java(scratch, options, feature);
                    ServiceLoad load = loadOn(jvm)) {
                try {
                    load.browse(requests);
                } catch (UncheckedIOException expected) {
                    jvm.await("Heap dump file created");
                    return;
                }
                throw new IOException(feature + " did not run out of memory");
            }
        };
    }

    static void javac(Launcher scratch, List<Path> dumps) throws IOException {
        String sources = Path.of("protocol/src/main/java").toAbsolutePath().toString();
        try (DumpedJvm jvm = java(scratch, List.of("-Xmx256m", "daemon.CompilerDaemon"), sources)) {
            for (Path dump : dumps) {
                jvm.await("ready");
                jvm.dump(dump);
                jvm.process().getOutputStream().write('\n');
                jvm.process().getOutputStream().flush();
            }
        }
    }

    /** Builds a copy of this project, and dumps Maven as it compiles the first module and the second. */
    static void maven(Launcher scratch, List<Path> dumps) throws IOException {
        for (Path file : filesIn(Path.of(""))) {
            if (file.toString().matches("([\\w-]+/)?pom\\.xml|[\\w-]+/src/main/java/.*")) {
                Path copy = scratch.folder().resolve(file);
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        var builder = new ProcessBuilder("mvn", "-o", "-B", "-Dquick", "compile");
        try (var jvm = new DumpedJvm(builder.directory(scratch.folder().toFile())
                .redirectErrorStream(true)
                .start())) {
            for (Path dump : dumps) {
                jvm.await("Compiling ");
                jvm.dump(dump);
            }
        }
    }

    static void heapspy(Launcher scratch, List<Path> dumps) throws IOException, InterruptedException {
        Path recording = scratch.folder().resolve("simulation.heapspy");
        try (var jvm = new DumpedJvm(scratch.start("record", "sim:immix,heap=64m", "-o", recording.toString()))) {
            // Until the recording exists, the process may still be the launcher's shell, which jcmd's signal would
            // kill.
            while (jvm.process().isAlive() && !Files.exists(recording)) {
                Thread.sleep(100);
            }
            for (Path dump : dumps) {
                Thread.sleep(4000);
                jvm.dump(dump);
            }
        }
    }

    static DumpedJvm java(Launcher scratch, List<String> optionsAndMain, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Launcher.JAVA_BIN + "java", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1", "-cp", classPath()));
        command.addAll(optionsAndMain);
        command.addAll(List.of(arguments));
        // Tomcat logs more than a pipe holds, and nothing would read it.
        return new DumpedJvm(new ProcessBuilder(command)
                .directory(scratch.folder().toFile())
                .redirectError(CLASSES.resolveSibling("service.log").toFile())
                .start());
    }

    static ServiceLoad loadOn(DumpedJvm service) throws IOException {
        return new ServiceLoad(Integer.parseInt(service.await("ready")));
    }

    private static String classPath() throws IOException {
        return Stream.concat(Stream.of(CLASSES), filesIn(LIBRARIES).stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
