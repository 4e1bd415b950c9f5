package org.heapspy.reading;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** The lines of a log that look like a collection's and were not understood. */
public final class UnreadLines {
    private static final int MOST_NAMED = 5;
    private final List<LinePlace> first = new ArrayList<>();
    private long count;
    private @Nullable LinePlace last;

    public void add(LinePlace line) {
        if (!line.equals(last) && count++ < MOST_NAMED) {
            first.add(line);
        }
        last = line;
    }

    public Optional<Warning> warning() {
        return count == 0
                ? Optional.empty()
                : Optional.of(Warning.of(
                                Warning.Kind.LOG_LINES_NOT_UNDERSTOOD,
                                first.stream().map(LinePlace::file).toArray(String[]::new))
                        .counting(LongStream.concat(
                                        LongStream.of(count), first.stream().mapToLong(LinePlace::number))
                                .toArray()));
    }
}
