package org.heapspy.window;

import java.awt.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import javax.swing.JCheckBox;
import javax.swing.JOptionPane;
import org.heapspy.export.SnapshotDump;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Notices;
import org.heapspy.session.Tasks;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.HeapDumper;
import org.heapspy.text.FreezeText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.window.kit.Dialogs;

/** Says what a heap dump of a running JVM costs, takes one, and opens it. The JVM writes it itself only if we cannot copy its objects. */
record DumpAction(
        Component parent,
        Optional<HeapCopier> copier,
        Optional<HeapDumper> dumper,
        FrameIndex frames,
        Tasks tasks,
        Notices notices,
        Consumer<SourceSpec> open) {
    private static final String SECRETS = "It will hold every string, passwords included";

    boolean isPossible() {
        return copier.isPresent() || dumper.isPresent();
    }

    void run() {
        copier.ifPresentOrElse(this::copy, () -> dumper.ifPresent(this::askJvm));
    }

    private void copy(HeapCopier copier) {
        var blank = new JCheckBox("Blank all numbers and strings, so that the dump can be shared");
        String cost =
                "The JVM stands still only while its heap is copied: at most " + HeapCopier.USUAL_MAX_FREEZE.toSeconds()
                        + " s, with no collection.\n" + SECRETS + ", and only you can read it.";
        fileAfter(new Object[] {cost, blank}).ifPresent(file -> {
            boolean withValues = !blank.isSelected();
            tasks.start("Dumping the heap", progress -> {
                HeapCopier.Snapshot snapshot =
                        copier.copy(HeapCopier.USUAL_MAX_FREEZE, share -> progress.reached(share / 2));
                SnapshotDump.write(snapshot, file, withValues, share -> progress.reached((1 + share) / 2));
                return () -> {
                    notices.show((snapshot.freeze().isZero() ? "" : FreezeText.of(snapshot.freeze()) + " ")
                            + "The dump is saved. " + FreezeText.ofDump(withValues));
                    open.accept(new SourceSpec.File(file));
                };
            });
        });
    }

    private void askJvm(HeapDumper dumper) {
        long used = frames.size() == 0 ? Readings.UNKNOWN : frames.used(frames.end() - 1);
        fileAfter(
                        "The JVM does a full collection, and stands still until the file is written: several seconds for each GB.\n"
                                + (used > 0
                                        ? "Its heap holds " + Bytes.text(used)
                                                + ", and the file may be half as large again. "
                                        : "")
                                + SECRETS + ".")
                .ifPresent(file -> dumpTo(dumper, file));
    }

    private Optional<Path> fileAfter(Object cost) {
        int answer = JOptionPane.showOptionDialog(
                parent,
                cost,
                "Dump now",
                JOptionPane.OK_CANCEL_OPTION,
                JOptionPane.WARNING_MESSAGE,
                null,
                new String[] {"Dump", "Cancel"},
                "Dump");
        return answer == 0 ? Dialogs.fileToSave(parent, "heap.hprof") : Optional.empty();
    }

    private void dumpTo(HeapDumper dumper, Path file) {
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
