package org.heapspy.reading;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.heapspy.source.Warning;

/** Takes a container's output out of Docker's JSON log, and passes any other line on as it is. */
public final class DockerLines implements Consumer<String> {
    private final Consumer<String> each;
    // Docker stores a long line in pieces, between which the other stream may write.
    private final StringBuilder stdout = new StringBuilder();
    private final StringBuilder stderr = new StringBuilder();
    private boolean recognised;
    private boolean hasUnwrapped;
    private long malformed;
    private long tooLong;

    public DockerLines(Consumer<String> each) {
        this.each = each;
    }

    @Override
    public void accept(String line) {
        if (!line.startsWith("{") || !(recognised || line.contains("\"log\""))) {
            each.accept(line);
            return;
        }
        try {
            DockerRecord.parse(line).ifPresentOrElse(this::take, () -> each.accept(line));
        } catch (IOException e) {
            if (line.startsWith("{\"log\":") || "{\"log\":".startsWith(line)) {
                malformed++;
            } else {
                each.accept(line);
            }
        }
    }

    /** Passes on last lines that have no ending. */
    public void finish() {
        pass(stdout);
        pass(stderr);
    }

    /** Whether any line was extracted from a Docker record, and so differs from the line in the file. */
    public boolean hasUnwrapped() {
        return hasUnwrapped;
    }

    public void countLineTooLong() {
        tooLong++;
    }

    /** Warnings about the lines that were dropped. */
    public List<Warning> losses() {
        return Stream.of(
                        Warning.of(Warning.Kind.DOCKER_LINES_DAMAGED).counting(recognised ? malformed : 0),
                        Warning.of(Warning.Kind.LINES_TOO_LONG).counting(tooLong, Lines.LONGEST))
                .filter(loss -> loss.count(0) > 0)
                .toList();
    }

    private void take(DockerRecord piece) {
        recognised |= !piece.stream().isEmpty();
        hasUnwrapped = true;
        StringBuilder held = piece.stream().equals("stderr") ? stderr : stdout;
        if (held.length() <= Lines.LONGEST) {
            held.append(piece.log());
        }
        if (piece.log().endsWith("\n")) {
            pass(held);
        }
    }

    private void pass(StringBuilder held) {
        if (held.length() <= Lines.LONGEST) {
            held.toString().lines().filter(line -> !line.isEmpty()).forEach(each);
        } else {
            countLineTooLong();
        }
        held.setLength(0);
    }
}
