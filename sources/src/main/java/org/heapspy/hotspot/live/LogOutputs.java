package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.heapspy.storage.TemporaryFolder;
import org.jspecify.annotations.Nullable;

/** The log outputs that we give a JVM, which lead into a {@link JvmFolder}. */
final class LogOutputs {
    private static final Pattern OF_ANY_HEAPSPY = Pattern.compile("#\\d+: file=(\\S*/" + JvmFolder.NAME + ")(/\\S+) ");

    private static final Path TMP = Path.of("/tmp");

    private final JvmFolder files;
    private final Path folder;
    private final Path asTargetSeesIt;
    private final @Nullable UserPrincipal otherUser;
    private final List<String> outputs = new ArrayList<>();
    private final AttachDetour detour = new AttachDetour();
    private @Nullable JvmProcess target;
    private boolean attachable;
    private int gates;

    /** One log output: its file in our folder, what it selects, its decorators, and how it is rotated. */
    record Output(Path file, String what, String decorators, String rotation) {}

    /** With no target, it is for a JVM that we will launch. */
    LogOutputs(@Nullable JvmProcess found) throws IOException {
        boolean apart = found != null && found.isApart();
        Path parent = found != null && apart
                ? found.temporaryFolder()
                : TemporaryFolder.path().toAbsolutePath();
        otherUser = found != null && apart ? Files.getOwner(found.statusFile()) : null;
        // A path through procfs disappears when the JVM ends, and then the folder could not be removed.
        files = new JvmFolder(apart && Files.isSameFile(parent, TMP) ? TMP : parent);
        folder = files.path;
        asTargetSeesIt = apart ? TMP.resolve(folder.getFileName()) : folder;
        if (otherUser != null) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
            Files.setOwner(logFolder(), otherUser);
            detour.leadTo(requireNonNull(found));
        }
    }

    Path logFolder() {
        return files.logs;
    }

    Jcmd jcmd() {
        return new Jcmd(requireNonNull(target), folder);
    }

    Gate newGate() throws IOException {
        Path file = folder.resolve("gate-" + gates++);
        if (target != null && !target.seesOurProcesses()) {
            return new Gate(new NamedPipe(file, Files.getOwner(target.statusFile())), file);
        }
        AnonymousPipe pipe = AnonymousPipe.open();
        try {
            pipe = target != null && target.hasOtherUser() ? pipe.lentToOwnerOf(target.statusFile()) : pipe;
            // The JVM is given a link that we can remove, since the descriptor's number will be used again.
            return new Gate(pipe, Files.createSymbolicLink(file, pipe.name()));
        } catch (IOException e) {
            pipe.close();
            throw e;
        }
    }

    /** From now on the outputs are this JVM's. */
    void assignTo(JvmProcess jvm) {
        target = jvm;
        files.cleanup.assignTo(jvm);
    }

    /** Lets the cleanup process attach to the JVM, if it is known by now that this does no harm. */
    synchronized void checkAttachable() {
        if (!attachable && AttachCheck.now(requireNonNull(target)).isEmpty()) {
            attachable = true;
            writeUndo();
        }
    }

    /** The option that gives a new JVM this output. */
    String option(Output output) {
        note(output);
        return "-Xlog:" + output.what() + ":file=\"" + nameOf(output.file()) + "\":" + output.decorators() + ":"
                + output.rotation();
    }

    /** The JVM writes each line to its outputs in the order in which they were added. */
    void add(List<Output> added) throws IOException {
        checkAttachable();
        List<String> commands = new ArrayList<>();
        for (Output output : added) {
            note(output);
            commands.add("VM.log output=\"" + nameOf(output.file()) + "\" output_options=\"" + output.rotation()
                    + "\" what=\"" + output.what() + "\" decorators=\"" + output.decorators() + "\"");
        }
        commands.add("VM.log list");
        String listed = jcmd().run(Jcmd.USUAL, commands);
        if (!added.stream().allMatch(output -> listed.contains(": file=" + nameOf(output.file())))) {
            throw new IOException("it cannot write a log to " + asTargetSeesIt
                    + ". Check that its user may, and that the disk has room");
        }
        removeAbandoned(listed);
    }

    void remove(List<Path> removed) throws IOException {
        List<String> names = removed.stream().map(this::nameOf).toList();
        jcmd().run(Jcmd.USUAL, removals(names));
        forget(names);
    }

    /** Takes our outputs off a JVM that still runs, and deletes the folder. If that fails, the cleanup process tries again. */
    void leave() throws IOException {
        try (files) {
            List<String> commands = removals(names());
            try {
                if (target != null && target.isAlive() && !commands.isEmpty()) {
                    jcmd().run(Jcmd.USUAL, commands);
                }
            } catch (IOException e) {
                if (!requireNonNull(target).isEnding()) {
                    throw e;
                }
            }
            detour.close();
            files.remove();
        }
    }

    /** Takes off the outputs of a heapspy that was killed together with its cleanup process. */
    private void removeAbandoned(String listed) throws IOException {
        List<MatchResult> abandoned = OF_ANY_HEAPSPY
                .matcher(listed)
                .results()
                .filter(found -> otherUser == null
                        && ProcessHandle.of(Long.parseLong(found.group(2))).isEmpty()
                        && Objects.equals(
                                folder.getParent(), Path.of(found.group(1)).getParent()))
                .toList();
        if (!abandoned.isEmpty()) {
            jcmd().run(
                            Jcmd.USUAL,
                            removals(abandoned.stream()
                                    .map(found -> found.group(1) + found.group(3))
                                    .toList()));
        }
    }

    private synchronized List<String> names() {
        return List.copyOf(outputs);
    }

    private synchronized void note(Output output) {
        outputs.add(0, nameOf(output.file()));
        writeUndo();
    }

    private synchronized void forget(List<String> names) {
        outputs.removeAll(names);
        writeUndo();
    }

    private void writeUndo() {
        try {
            Files.write(folder.resolve(CleanupProcess.UNDO), attachable ? removals(outputs) : List.of());
        } catch (IOException ignored) {
            // Only the cleanup process reads it. Without it, the next heapspy to attach tidies up.
        }
    }

    private static List<String> removals(List<String> names) {
        return names.stream()
                .map(name -> "VM.log output=\"" + name + "\" what=\"all=off\"")
                .toList();
    }

    private String nameOf(Path file) {
        return asTargetSeesIt.resolve(folder.relativize(file)).toString();
    }
}
