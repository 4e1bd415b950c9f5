package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A shell that waits on a pipe from us. If we are killed, it takes our log outputs off the JVM and removes their folder.
 * The JVM's safety does not depend on it.
 */
final class CleanupProcess implements Closeable {
    /** The file of jcmd's commands, in the folder. */
    static final String UNDO = "undo";

    // A JVM that is opening a named pipe waits for a reader, so the script opens each pipe for a moment.
    // The sleep lets a running jcmd finish. By then another process may have the pid, and it must not get a signal.
    private static final String SCRIPT = """
        trap '' INT TERM HUP QUIT TSTP PIPE
        folder=$1; shift
        echo
        while read -r key value; do
            case $key in pid) pid=$value;; socket) socket=$value;; *) exit;; esac
        done
        for gate in "$folder"/gate-*; do
            if [ -p "$gate" ] && [ ! -L "$gate" ]; then rm -f "$gate" 3<>"$gate"; else rm -f "$gate"; fi
        done
        sleep 1
        [ -s "$folder/undo" ] && { [ -S "$socket" ] || ls -l "/proc/$pid/fd" | grep -qF "${folder##*/}"; } &&
            "$@" "$pid" -f "$folder/undo"
        rm -rf "$folder"
        """;

    private final OutputStream toShell;

    /** Returns once the shell is ready, so the folder need not exist before there is someone to remove it. */
    CleanupProcess(Path folder) throws IOException {
        if (File.separatorChar != '/') {
            toShell = OutputStream.nullOutputStream();
            return;
        }
        List<String> line = shellLine(SCRIPT, "heapspy-cleanup", folder.toString());
        line.addAll(Jcmd.TOOL_LINE);
        Process shell = Jcmd.undisturbed(line).start();
        toShell = shell.getOutputStream();
        if (shell.getInputStream().read() < 0) {
            throw new IOException("heapspy cannot start sh, which tidies up after it");
        }
    }

    /** The command of a shell in a session of its own, which no signal to our whole process group reaches. */
    static List<String> shellLine(String script, String... arguments) {
        List<String> line = new ArrayList<>();
        Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(setsid -> Files.isExecutable(Path.of(setsid)))
                .findFirst()
                .ifPresent(line::add);
        line.addAll(List.of("sh", "-c", script));
        line.addAll(List.of(arguments));
        return line;
    }

    /** Whether a cleanup process exists for this folder. */
    static boolean existsFor(Path folder) {
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().arguments().stream())
                .flatMap(Stream::of)
                .anyMatch(argument -> argument.endsWith("/" + folder.getFileName()));
    }

    void assignTo(JvmProcess jvm) {
        tell("socket " + jvm.attachSocket() + "\npid " + jvm.pid());
    }

    /** Tells the shell to exit without cleaning up. */
    void dismiss() {
        tell("done");
    }

    /** Makes the shell clean up, unless it has been dismissed. */
    @Override
    public void close() {
        try {
            toShell.close();
        } catch (IOException ignored) {
            // It has been killed.
        }
    }

    private void tell(String lines) {
        try {
            toShell.write((lines + "\n").getBytes(UTF_8));
            toShell.flush();
        } catch (IOException ignored) {
            // The shell has been killed, so the next heapspy will clean up instead.
        }
    }
}
