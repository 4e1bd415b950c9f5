package org.heapspy.open;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.file.FileSource;
import org.heapspy.file.GrowthWatch;
import org.heapspy.file.LogFollower;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.hotspot.live.JvmObjectsSource;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.model.Counts;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.source.Source;
import org.jspecify.annotations.Nullable;

/** A source as the user names it. */
public sealed interface SourceSpec {
    /** Throws {@link IllegalArgumentException}, with a message for the user, if the text is malformed. */
    static SourceSpec parse(String text) {
        return parse(text, FileSystems.getDefault());
    }

    static SourceSpec parse(String text, FileSystem files) {
        Optional<Path> path = pathOf(text, files);
        if (text.equals(FileSource.STANDARD_INPUT.toString())) {
            return new StandardInput();
        } else if (path.filter(Files::exists).isPresent()) {
            return new File(path.get());
        } else if (text.startsWith(SimSettings.PREFIX)) {
            return new Simulated(text, SimSettings.parse(text));
        } else if (text.startsWith(Jvm.PREFIX)) {
            return Jvm.parse(text);
        }
        return Address.parse(text)
                .<SourceSpec>map(Server::new)
                .or(() -> path.map(File::new))
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                text
                                        + " cannot be the name of a file. A source is a file, a folder, HOST:PORT, pid:NUMBER or sim:COLLECTOR."));
    }

    /** Windows allows no colon in a name. */
    private static Optional<Path> pathOf(String text, FileSystem files) {
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(files.getPath(text));
        } catch (InvalidPathException notAName) {
            return Optional.empty();
        }
    }

    /**
     * The headings for sources shown side by side. Empty unless all are simulations, whose settings read better as
     * words.
     */
    static Optional<List<String>> headings(List<SourceSpec> sides) {
        List<String> headings = sides.stream().map(SourceSpec::heading).toList();
        boolean differOnlyInText = Set.copyOf(headings).size()
                < Set.copyOf(sides.stream().map(SourceSpec::text).toList()).size();
        return sides.stream().allMatch(Simulated.class::isInstance) && !differOnlyInText
                ? Optional.of(headings)
                : Optional.empty();
    }

    Source open(boolean pauseAtStart);

    /** Opens the source for interactive viewing, where a JVM sends a frame at each change of its heap. */
    default Source openForWindow(boolean pauseAtStart) {
        return open(pauseAtStart);
    }

    /** For a command that wants objects, which a running JVM gives only when it is frozen. */
    default Source openForObjects(Duration maxFreeze) {
        return open(false);
    }

    /** Text from which {@link #parse} recreates this source, in any working directory. */
    String text();

    /** Whether the source is a real running program. */
    default boolean isVm() {
        return this instanceof Server || isJvm();
    }

    default boolean isJvm() {
        return this instanceof Jvm || this instanceof Launched;
    }

    /** Whether it is a simulation that runs a scenario. */
    default boolean isScripted() {
        return this instanceof Simulated simulated && simulated.settings().scenario() != null;
    }

    default String title() {
        return text();
    }

    /** The heading of a picture of this source. */
    default String heading() {
        return title();
    }

    /** Whether it is to open as tiles, even if its objects would fit. */
    default boolean asksForTiles() {
        return this instanceof Simulated simulated && simulated.settings().asksForTiles();
    }

    record Server(Address address) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new GcspyConnection(address, pauseAtStart);
        }

        @Override
        public Source openForWindow(boolean pauseAtStart) {
            return GcspyConnection.forDebugging(address, pauseAtStart);
        }

        @Override
        public String text() {
            return address.toString();
        }
    }

    /** Standard input can be read only once. */
    record StandardInput() implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new FileSource(FileSource.STANDARD_INPUT);
        }

        @Override
        public String text() {
            return FileSource.STANDARD_INPUT.toString();
        }

        @Override
        public String title() {
            return "standard input";
        }
    }

    record Simulated(@Override String text, SimSettings settings) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new SimSource(settings, pauseAtStart);
        }

        @Override
        public String heading() {
            return settings.heading();
        }
    }

    record Jvm(long pid, Sampling sampling) implements SourceSpec {
        private static final String PREFIX = "pid:";
        private static final Pattern FORM = Pattern.compile(PREFIX + "(\\d{1,10})(?:,(.*))?");
        private static final Pattern RATE = Pattern.compile("rate=([1-9]\\d{0,8})");

        public Jvm(long pid) {
            this(pid, Sampling.FOR_COMMANDS);
        }

        private static Jvm parse(String text) {
            Matcher whole = FORM.matcher(text);
            if (!whole.matches()) {
                throw new IllegalArgumentException(
                        "A JVM is named by its process id, as in pid:1234. 'heapspy list' names those that run.");
            } else if (whole.group(2) == null) {
                return new Jvm(Long.parseLong(whole.group(1)));
            }
            Matcher rate = RATE.matcher(whole.group(2));
            if (!rate.matches() || Integer.parseInt(rate.group(1)) > Sampling.FASTEST) {
                throw new IllegalArgumentException("A JVM's one option is rate, from 1 to "
                        + Counts.text(Sampling.FASTEST) + " samples a second, as in pid:1234,rate=30.");
            }
            return new Jvm(Long.parseLong(whole.group(1)), Sampling.only(Integer.parseInt(rate.group(1))));
        }

        @Override
        public Source open(boolean pauseAtStart) {
            return new JvmSource(pid, sampling, pauseAtStart);
        }

        @Override
        public Source openForWindow(boolean pauseAtStart) {
            return new JvmSource(pid, hasRate() ? sampling : Sampling.FOR_WINDOW, pauseAtStart);
        }

        @Override
        public Source openForObjects(Duration maxFreeze) {
            return new JvmObjectsSource(pid, maxFreeze);
        }

        @Override
        public String text() {
            return PREFIX + pid + (hasRate() ? ",rate=" + sampling.rate() : "");
        }

        private boolean hasRate() {
            return sampling.frames() == Sampling.Frames.SAMPLES;
        }
    }

    /** A program that is launched when it is first opened, and may then be recorded from its start. */
    record Launched(JavaCommand command, @Nullable Path recording) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return JvmSource.of(command, Sampling.FOR_COMMANDS, pauseAtStart);
        }

        @Override
        public Source openForWindow(boolean pauseAtStart) {
            return JvmSource.of(command, Sampling.FOR_WINDOW, pauseAtStart);
        }

        @Override
        public String text() {
            return new Jvm(command.process().map(Process::pid).orElse(0L)).text();
        }

        @Override
        public String title() {
            return command.title();
        }
    }

    /** {@code templates} is where to look first for the message templates of an OpenJ9 trace. */
    record File(Path path, @Nullable Path templates) implements SourceSpec {
        public File(Path path) {
            this(path, null);
        }

        @Override
        public Source open(boolean pauseAtStart) {
            return new FileSource(path, templates);
        }

        public Source openWatched(GrowthWatch watch) {
            return FileSource.watched(path, templates, watch);
        }

        public Source openFollowed(LogFollower follower) {
            return FileSource.followed(path, follower);
        }

        @Override
        public String text() {
            return path.toAbsolutePath().normalize().toString();
        }

        @Override
        public String title() {
            Path whole = path.toAbsolutePath().normalize();
            return requireNonNullElse(whole.getFileName(), whole).toString();
        }
    }
}
