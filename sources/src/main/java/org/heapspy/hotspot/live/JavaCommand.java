package org.heapspy.hotspot.live;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.Run;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** A command line that starts a JVM, which can be run once. The JVM shares our input and output, and outlives us. */
public final class JavaCommand implements JvmConnector {
    private static final String DISABLE = "-Xlog:disable";

    private final List<String> line;
    private final CompletableFuture<Process> launched = new CompletableFuture<>();

    /** Throws {@link IllegalArgumentException}, with a message for the user, unless the program is {@code java}. */
    public JavaCommand(List<String> line) {
        if (line.isEmpty() || !line.get(0).matches("(.*[/\\\\])?javaw?(\\.exe)?")) {
            throw new IllegalArgumentException(
                    "The command must start with java, as in 'heapspy run -- java -jar app.jar'. For a script, start it yourself and open pid:NUMBER.");
        }
        this.line = List.copyOf(line);
    }

    /** Empty until it has been launched. */
    public Optional<Process> process() {
        return Optional.ofNullable(launched.getNow(null));
    }

    @Override
    public String title() {
        // This runs on the Swing thread, so it reads no @file. The words after an @file may be the program's arguments.
        List<String> arguments =
                line.stream().skip(1).takeWhile(word -> !word.startsWith("@")).toList();
        String main = JvmOptions.of(arguments, Map.of(), Path::of).main();
        return ("java " + main.replaceFirst(".*[/\\\\]", "")).strip();
    }

    @Override
    public @Nullable JvmProcess find() {
        return null;
    }

    @Override
    public Connected connect(LogOutputs logOutputs, GateController gates, JvmSetup setup)
            throws IOException, SourceException {
        JvmFacts jvm = setup.jvm;
        PauseRequests requests = setup.requests;
        JavaProbe java;
        try {
            java = JavaProbe.of(line.get(0));
        } catch (IOException e) {
            throw cannotStart(e);
        }
        JvmOptions options = optionsBefore(line.size()).after(java.options());
        boolean shenandoah = options.isOn("UseShenandoahGC");
        PauseObstacle.of(options).ifPresent(obstacle -> requests.obstruct(obstacle.text));
        // A gate may freeze the JVM before it can be asked for its flags.
        setup.checkSafety(java.jdk(), options);
        jvm.readOptions(String.join(" ", options.options()));
        boolean sampled =
                setup.sampling.isOn() && !options.isOn("UseEpsilonGC") && MemoryAccess.isLikelyFor(java.jdk());
        List<String> ours = new ArrayList<>(shenandoah && !sampled ? Gc.SAMPLING_FLAGS : List.of());
        Path logs = logOutputs.logFolder();
        ours.add(logOutputs.option(
                sampled ? LogTail.outputOfCollections(logs) : LogTail.outputWithRegions(logs, shenandoah)));
        ours.addAll(requests.needGates() ? gates.launchOptions() : List.of());
        List<String> whole = new ArrayList<>(line);
        whole.addAll(placeAfterDisabling(options), ours);
        Process process;
        try {
            process = new ProcessBuilder(whole).inheritIO().start();
        } catch (IOException e) {
            throw cannotStart(e);
        }
        launched.complete(process);
        var target = new JvmProcess(process.toHandle());
        logOutputs.assignTo(target);
        jvm.started = Instant.now();
        jvm.more.put(Run.PROGRAM, quoted());
        jvm.more.put("Connection", "launched");
        setup.openMemory(target);
        return new Connected(target, LiveLog.Start.AT_LAUNCH);
    }

    private SourceException cannotStart(IOException cause) {
        return new SourceException(
                "Cannot start " + line.get(0) + ". Check its path, or that it is on the PATH.", cause);
    }

    /** The quotes tell where each argument ends. */
    private String quoted() {
        return line.stream().map(word -> '"' + word.replace('"', '\'') + '"').collect(Collectors.joining(" "));
    }

    /** An {@code -Xlog:disable} would take off our outputs too, if they came before it. */
    private int placeAfterDisabling(JvmOptions all) throws SourceException {
        int place = 1;
        while (Collections.frequency(optionsBefore(place).options(), DISABLE)
                < Collections.frequency(all.options(), DISABLE)) {
            place++;
        }
        if (!optionsBefore(place).main().isEmpty()) {
            throw new SourceException(
                    line.get(place - 1) + " has both " + DISABLE
                            + " and the main class, which leaves no place for heapspy's log. Move one of them to the command line.");
        }
        return place;
    }

    private JvmOptions optionsBefore(int end) {
        return JvmOptions.of(line.subList(1, end), System.getenv(), Path::of);
    }
}
