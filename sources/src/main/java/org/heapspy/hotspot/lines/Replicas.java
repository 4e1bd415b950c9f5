package org.heapspy.hotspot.lines;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.hotspot.log.GcLog;
import org.heapspy.reading.FailureLines;

/** Tells which of the JVMs in one log has written a line, by its prefix and its decorators. */
final class Replicas {
    /** Limited since each prefix is tried on a line. Lines with further prefixes go to the latest replica. */
    private static final int MOST_PREFIXES = 1000;

    /** Timestamps can be this far out of order, since threads read the clock before they get their turn to write. */
    private static final long MOST_DISORDER_MICROS = 50_000;

    private final LogShape shape;
    private final List<LinePrefix> prefixes = new ArrayList<>();
    private final Map<String, Replica> byKey = new HashMap<>();
    private final Map<String, Replica> latestByPrefix = new HashMap<>();
    private final List<Replica> all = new ArrayList<>();
    private String latestPrefix = "";

    /** One program instance in the log. Its JVM may restart. */
    static final class Replica {
        final int index;
        final String name;
        private final String prefix;
        private long order = -1;
        private long gcId = -1;
        private Owner owner = Owner.UNKNOWN;

        private Replica(int index, String name, String prefix) {
            this.index = index;
            this.name = name;
            this.prefix = prefix;
        }
    }

    /**
     * A line's host and pid decorators, with their positions. Comparing them is much faster than parsing a
     * {@link LineHead}.
     */
    private record Owner(String host, int hostAt, String number, int numberAt, int decoratorsBeforeNumber) {
        static final Owner UNKNOWN = new Owner("", -1, "", -1, 0);

        static Owner of(String line, LineHead head) {
            String host = head.host().isEmpty() ? "" : "[" + head.host() + "]";
            String number = head.number().isEmpty() ? "" : "[" + head.number() + "]";
            return host.isEmpty() && number.isEmpty()
                    ? UNKNOWN
                    : new Owner(
                            host,
                            line.indexOf(host),
                            number,
                            line.indexOf(number),
                            decoratorsBefore(line.indexOf(number), line));
        }

        boolean hasWritten(String line) {
            return line.startsWith(host, hostAt)
                    && line.startsWith(number, numberAt)
                    && decoratorsBefore(numberAt, line) == decoratorsBeforeNumber;
        }

        /** In a line with a shorter time, a thread's id may stand where the pid did. */
        private static int decoratorsBefore(int end, String line) {
            int count = 0;
            for (int at = 0; at < end; at++) {
                count += line.charAt(at) == '[' ? 1 : 0;
            }
            return count;
        }
    }

    /** {@code text} is the line as the JVM wrote it. */
    record Sorted(Replica replica, String text) {}

    Replicas(LogShape shape) {
        this.shape = shape;
    }

    /** Empty for a line of a program that has shown no sign of being a JVM. */
    Optional<Sorted> sort(String line) {
        return withoutPrefix(line).flatMap(text -> replicaOf(text).map(replica -> new Sorted(replica, text)));
    }

    private Optional<String> withoutPrefix(String line) {
        if (shape.prefixes() == LogShape.Prefixes.NONE) {
            return Optional.of(line);
        } else if (shape.prefixes() == LogShape.Prefixes.BY_LINE) {
            return Optional.of(LineHead.of(line)
                    .map(head -> Cell.at(line, Cell.startOf(line, head)).text())
                    .orElse(line));
        }
        for (int at = 0; at < prefixes.size(); at++) {
            Optional<Cell> cell = prefixes.get(at).strip(line);
            if (cell.isPresent()) {
                Collections.swap(prefixes, 0, at);
                return cell.map(this::textOf);
            }
        }
        LineHead head = LineHead.of(line).orElse(null);
        if (head == null) {
            // Drop another container's error, which is not this JVM's. A line with no prefix may continue the previous
            // one.
            return Optional.of(line)
                    .filter(text -> FailureLines.kindIn(text).isEmpty()
                            || text.startsWith("Exception")
                            || text.startsWith("java."));
        } else if (head.start() == 0 || prefixes.size() == MOST_PREFIXES) {
            return Optional.of(line);
        }
        prefixes.add(0, new LinePrefix(line, head));
        return Optional.of(textOf(Cell.at(line, Cell.startOf(line, head))));
    }

    /** The line must have matched the first entry of {@code prefixes}. */
    private String textOf(Cell cell) {
        latestPrefix = prefixes.get(0).nameWith(cell);
        return cell.text();
    }

    private Optional<Replica> replicaOf(String text) {
        Replica latest = latestByPrefix.get(latestPrefix);
        if (shape.decorators() == LogShape.Decorators.NOTHING) {
            return latest == null
                            && shape.prefixes() == LogShape.Prefixes.BY_PROGRAM
                            && LineHead.of(text).isEmpty()
                    ? Optional.empty()
                    : Optional.of(latestByPrefix.computeIfAbsent(latestPrefix, prefix -> add(prefix)));
        }
        if (latest != null && shape.decorators() == LogShape.Decorators.HOST_OR_PID && latest.owner.hasWritten(text)) {
            return Optional.of(latest);
        }
        LineHead head = LineHead.of(text).orElse(null);
        if (head == null) {
            return Optional.ofNullable(latest);
        }

        String key = latestPrefix + " " + head.host() + " " + head.number();
        Replica replica = byKey.get(key);
        if (replica == null && shape.decorators() == LogShape.Decorators.PID_OR_THREAD && !GcLog.tellsOfStart(text)) {
            if (head.gcId() < 0 && latest != null) {
                return Optional.of(latest);
            }
            replica = all.stream()
                    .filter(known -> mayGoOnWith(known, head))
                    .reduce((earlier, later) -> later)
                    .orElse(null);
        }
        if (replica == null) {
            boolean isPid = !head.number().isEmpty()
                    && (shape.decorators() == LogShape.Decorators.HOST_OR_PID || !all.isEmpty());
            replica = add(Stream.of(latestPrefix, head.host(), isPid ? "pid " + head.number() : "")
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", ")));
        }
        byKey.put(key, replica);
        latestByPrefix.put(latestPrefix, replica);
        replica.order = head.order();
        replica.gcId = Math.max(replica.gcId, head.gcId());
        replica.owner = Owner.of(text, head);
        return Optional.of(replica);
    }

    /** Whether a line with a new number may be from another thread of this JVM. Two of its cycles may start at once. */
    private boolean mayGoOnWith(Replica replica, LineHead head) {
        return replica.prefix.equals(latestPrefix)
                && head.order() >= replica.order - MOST_DISORDER_MICROS
                && head.gcId() <= replica.gcId + 2;
    }

    private Replica add(String name) {
        all.add(new Replica(all.size(), name, latestPrefix));
        return all.get(all.size() - 1);
    }
}
