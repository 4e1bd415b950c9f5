package org.heapspy.window;

import java.awt.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.function.Consumer;
import javax.swing.JOptionPane;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Notices;
import org.heapspy.session.Tasks;
import org.heapspy.source.HeapDumper;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.window.kit.Dialogs;

/** Says what a heap dump of a running JVM costs, takes one, and opens it. */
record DumpAction(
        Component parent,
        HeapDumper dumper,
        FrameIndex frames,
        Tasks tasks,
        Notices notices,
        Consumer<SourceSpec> open) {
    void run() {
        long used = frames.size() == 0 ? Readings.UNKNOWN : frames.used(frames.end() - 1);
        String cost =
                "The JVM does a full collection, and stands still until the file is written: several seconds for each GB.\n"
                        + (used > 0
                                ? "Its heap holds " + Bytes.text(used) + ", and the file may be half as large again. "
                                : "")
                        + "It will hold every string, passwords included.";
        if (JOptionPane.showOptionDialog(
                        parent,
                        cost,
                        "Dump now",
                        JOptionPane.OK_CANCEL_OPTION,
                        JOptionPane.WARNING_MESSAGE,
                        null,
                        new String[] {"Dump", "Cancel"},
                        "Dump")
                == 0) {
            Dialogs.fileToSave(parent, "heap.hprof").ifPresent(this::dumpTo);
        }
    }

    private void dumpTo(Path file) {
        tasks.start("Dumping the heap", progress -> {
            // The JVM cannot be stopped, so a cancelled dump is thrown away afterwards.
            Path draft = file.resolveSibling("heapspy-" + UUID.randomUUID() + ".part");
            try {
                dumper.dump(draft);
                progress.reached(1);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return () -> open.accept(new SourceSpec.File(file));
            } catch (IOException e) {
                return () -> notices.show("The heap was not dumped: " + e.getMessage() + ".");
            } finally {
                Files.deleteIfExists(draft);
            }
        });
    }
}
