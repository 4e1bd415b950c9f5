package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private folder, and the log outputs of the JVM that lead into it. A shell waits on a pipe from us, and removes both
 * if we are killed.
 */
final class Workplace {
    static final boolean HAS_PIPES = File.separatorChar == '/';
    private static final String PREFIX = "heapspy-jvm-";
    private static final Pattern OF_ANY_HEAPSPY =
            Pattern.compile("#\\d+: file=(\\S*/" + PREFIX + "(\\d{1,10})-\\d+)(/\\S+) ");

    // Opening a pipe frees a JVM that is waiting to open it, and the pause lets a jcmd of ours finish first.
    private static final String JANITOR = """
            trap '' INT TERM HUP QUIT TSTP
            folder=$1; shift
            read -r said && exit
            for gate in "$folder"/gate-*; do [ -p "$gate" ] && rm -f "$gate" 3<>"$gate"; done
            sleep 1
            [ -s "$folder/undo" ] && "$@"
            rm -rf "$folder"
            """;

    private final Path folder;
    private final Path asTargetSeesIt;
    private final @Nullable UserPrincipal guest;
    private final List<String> outputs = new ArrayList<>();
    private @Nullable Process janitor;
    private int gates;

    /** One log output: its file in our folder, what it selects, its decorators, and how it is rotated. */
    record Output(Path file, String what, String decorators, String rotation) {}

    /** With no target, it is for a JVM that we will launch. */
    Workplace(@Nullable Target target) throws IOException {
        String prefix = PREFIX + ProcessHandle.current().pid() + "-";
        if (target != null && target.isApart()) {
            folder = Files.createTempDirectory(target.temporaryFolder(), prefix);
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
            asTargetSeesIt = Path.of("/tmp").resolve(folder.getFileName());
            guest = target.owner();
        } else {
            folder = Files.createTempDirectory(prefix).toAbsolutePath();
            asTargetSeesIt = folder;
            guest = null;
        }
        lend(Files.createDirectory(logFolder()));
    }

    Path logFolder() {
        return folder.resolve("log");
    }

    Jcmd jcmd(long pid) {
        return new Jcmd(pid, folder);
    }

    /** A pipe's name is never used twice, since opening one that has no reader freezes the JVM. */
    Path newPipe() throws IOException {
        Path pipe = folder.resolve("gate-" + gates++);
        if (new ProcessBuilder("mkfifo", "-m", "600", pipe.toString())
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IOException("mkfifo failed in " + folder);
        }
        return lend(pipe);
    }

    void hireJanitor(long pid) throws IOException {
        if (HAS_PIPES) {
            List<String> line = new ArrayList<>(List.of("sh", "-c", JANITOR, "heapspy-janitor", folder.toString()));
            line.addAll(Jcmd.line(pid, folder.resolve("undo")));
            janitor = Jcmd.undisturbed(line)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        }
    }

    /** The option that gives a new JVM this output. */
    String option(Output output) throws IOException {
        note(output);
        return "-Xlog:" + output.what() + ":file=\"" + nameOf(output.file()) + "\":" + output.decorators() + ":"
                + output.rotation();
    }

    /** The JVM writes each line to its outputs in the order in which they were added. */
    void add(long pid, List<Output> added) throws IOException {
        List<String> commands = new ArrayList<>();
        for (Output output : added) {
            note(output);
            commands.add("VM.log output=\"" + nameOf(output.file()) + "\" output_options=\"" + output.rotation()
                    + "\" what=\"" + output.what() + "\" decorators=\"" + output.decorators() + "\"");
        }
        commands.add("VM.log list");
        String listed = jcmd(pid).run(Jcmd.USUAL, commands);
        if (!added.stream().allMatch(output -> listed.contains(": file=" + nameOf(output.file())))) {
            throw new IOException("it cannot write a log to " + asTargetSeesIt
                    + ". Check that its user may, and that the disk has room");
        }
        removeAbandoned(pid, listed);
    }

    void remove(long pid, List<Path> files) throws IOException {
        List<String> names = files.stream().map(this::nameOf).toList();
        jcmd(pid).run(Jcmd.USUAL, removals(names));
        forget(names);
    }

    /** Takes our outputs off a JVM that still runs, and deletes the folder. If that fails, the janitor tries again. */
    void leave(@Nullable ProcessHandle process) throws IOException {
        try (OutputStream toJanitor = janitor == null ? OutputStream.nullOutputStream() : janitor.getOutputStream()) {
            List<String> commands = removals(names());
            try {
                if (process != null && process.isAlive() && !commands.isEmpty()) {
                    jcmd(process.pid()).run(Jcmd.USUAL, commands);
                }
            } catch (IOException e) {
                // A JVM that is on its way out answers nobody.
                if (requireNonNull(process)
                        .onExit()
                        .completeOnTimeout(process, 1, TimeUnit.SECONDS)
                        .join()
                        .isAlive()) {
                    throw e;
                }
            }
            delete(folder);
            toJanitor.write('\n');
        }
    }

    /** Clears up after a heapspy that was killed together with its janitor. */
    private void removeAbandoned(long pid, String listed) throws IOException {
        List<MatchResult> abandoned = OF_ANY_HEAPSPY
                .matcher(listed)
                .results()
                .filter(found -> guest == null
                        && ProcessHandle.of(Long.parseLong(found.group(2))).isEmpty()
                        && Objects.equals(
                                folder.getParent(), Path.of(found.group(1)).getParent()))
                .toList();
        if (!abandoned.isEmpty()) {
            for (MatchResult found : abandoned) {
                delete(Path.of(found.group(1)));
            }
            jcmd(pid)
                    .run(
                            Jcmd.USUAL,
                            removals(abandoned.stream()
                                    .map(found -> found.group(1) + found.group(3))
                                    .toList()));
        }
    }

    private synchronized List<String> names() {
        return List.copyOf(outputs);
    }

    private synchronized void note(Output output) throws IOException {
        outputs.add(0, nameOf(output.file()));
        Files.write(folder.resolve("undo"), removals(outputs));
    }

    private synchronized void forget(List<String> names) throws IOException {
        outputs.removeAll(names);
        Files.write(folder.resolve("undo"), removals(outputs));
    }

    private static List<String> removals(List<String> names) {
        return names.stream()
                .map(name -> "VM.log output=\"" + name + "\" what=\"all=off\"")
                .toList();
    }

    private String nameOf(Path file) {
        return asTargetSeesIt.resolve(folder.relativize(file)).toString();
    }

    private Path lend(Path file) throws IOException {
        return guest == null ? file : Files.setOwner(file, guest);
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        }
    }
}
