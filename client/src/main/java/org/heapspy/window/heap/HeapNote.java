package org.heapspy.window.heap;

import java.util.stream.Collectors;
import org.heapspy.model.Frame;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.Printable;

/** The message that explains why the heap, or one of its spaces, is not drawn. */
record HeapNote(SourceState source, RunData runData, TimelineCursor cursor) {
    /** Empty if every space is drawn. */
    String text() {
        Frame frame = cursor.frame().orElse(null);
        if (frame != null) {
            String empty = frame.spaces().stream()
                    .filter(space -> space.tiles() == 0)
                    .map(space -> Printable.line(space.layout().name()))
                    .collect(Collectors.joining(", "));
            return empty.isEmpty() ? "" : "No tiles at this safepoint: " + empty;
        } else if (cursor.isAtDamagedFrame()) {
            return "This safepoint is damaged in the recording. Move the cursor to another.";
        } else if (runData.span().size() > 0) {
            return "";
        }
        return switch (source.state()) {
            case PAUSED -> "Paused before the first safepoint. Press → to step to it, or Space to run.";
            case ENDED -> "The source ended before its first safepoint. Open another from the File menu.";
            default -> "Waiting for the first safepoint. The heap appears when the VM reaches one.";
        };
    }
}
