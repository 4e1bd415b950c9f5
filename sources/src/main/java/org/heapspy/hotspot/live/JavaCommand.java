package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.Jvm;
import org.heapspy.source.SourceException;
import org.jspecify.annotations.Nullable;

/** A command line that starts a JVM, which can be run once. The JVM shares our input and output, and outlives us. */
public final class JavaCommand implements Arrival {
    private static final Pattern TAKES_A_VALUE = Pattern.compile("-cp|-classpath|-p|--(?!module$)[a-z-]+");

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
        String main = IntStream.range(1, line.size())
                .filter(at -> !line.get(at).startsWith("-")
                        && !TAKES_A_VALUE.matcher(line.get(at - 1)).matches())
                .mapToObj(line::get)
                .findFirst()
                .orElse("");
        return ("java " + main.replaceFirst(".*[/\\\\]", "")).strip();
    }

    @Override
    public @Nullable Target find() {
        return null;
    }

    @Override
    public Target connect(Workplace workplace, Tail tail, Gatekeeper gates, Jvm jvm, Wishes wishes)
            throws IOException, SourceException {
        String options = String.join(" ", line) + " " + System.getenv("JAVA_TOOL_OPTIONS") + " "
                + System.getenv("JDK_JAVA_OPTIONS");
        boolean shenandoah = options.contains("-XX:+UseShenandoahGC");
        Arrival.noteObstacle(options, wishes);
        List<String> ours = new ArrayList<>(shenandoah ? Gc.SAMPLING_FLAGS : List.of());
        ours.add(workplace.option(tail.output(shenandoah)));
        ours.addAll(wishes.needGates() ? gates.launchOptions() : List.of());
        List<String> whole = new ArrayList<>(line);
        whole.addAll(Math.max(0, line.lastIndexOf("-Xlog:disable")) + 1, ours);
        Process process;
        try {
            process = new ProcessBuilder(whole).inheritIO().start();
        } catch (IOException e) {
            throw new SourceException(
                    "Cannot start " + line.get(0) + ". Check its path, or that it is on the PATH.", e);
        }
        launched.complete(process);
        workplace.hireJanitor(process.pid());
        jvm.started = Instant.now();
        jvm.more.put("Program", String.join(" ", line));
        jvm.more.put("Connection", "launched");
        return new Target(process.toHandle());
    }
}
