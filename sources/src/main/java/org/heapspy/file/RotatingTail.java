package org.heapspy.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Reads what is added to a log, from file to file, whether rotation renames, copies or empties them. It never
 * waits.
 */
final class RotatingTail implements Closeable {
    private static final int MOST_REMEMBERED = 16;

    private final LogFiles files;
    private final Consumer<Warning> warnings;
    /** The stamps of files with nothing new. A file is looked at again only if its stamp changes. */
    private final Set<LogFiles.Stamp> known;

    private final Deque<FileOpening> finished = new ArrayDeque<>();
    /**
     * The file being read. It stays open, so that its end can be read even after rotation has compressed and deleted
     * it.
     */
    private @Nullable FileChannel current;

    private FileOpening opening = FileOpening.EMPTY;
    private long position;
    /** Files from before this time have been read, or are not wanted. */
    private long sinceMillis;

    private long writtenMillis;
    private boolean betweenFiles;

    /** Which new content a file holds. */
    private enum Part {
        NONE,
        REST_OF_CURRENT,
        LATER
    }

    /** Starts with the oldest file that is not in {@code known} and was written at or after {@code sinceMillis}. */
    RotatingTail(LogFiles files, Set<LogFiles.Stamp> known, long sinceMillis, Consumer<Warning> warnings) {
        this.files = files;
        this.known = new HashSet<>(known);
        this.warnings = warnings;
        this.sinceMillis = sinceMillis;
        writtenMillis = sinceMillis;
    }

    /** When the file being read was last written. */
    long writtenMillis() {
        return writtenMillis;
    }

    /** Returns whether there was anything to read. */
    boolean read(ByteBuffer into) throws IOException {
        return readCurrent(into) || (findMore() && readCurrent(into));
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            current.close();
        }
    }

    private boolean hasUnread() throws IOException {
        return current != null
                && current.size() > position
                && opening.continuedIn(current).isPresent();
    }

    private boolean readCurrent(ByteBuffer into) throws IOException {
        if (betweenFiles) {
            betweenFiles = false;
            into.put((byte) '\n');
            return true;
        } else if (current == null || current.size() <= position) {
            return false;
        }
        int start = into.position();
        int count = current.read(into, position);
        // Checked after the read, since the file may be truncated at any moment.
        Optional<FileOpening> now = opening.continuedIn(current);
        if (count <= 0 || now.isEmpty()) {
            into.position(start);
            return false;
        }
        opening = now.get();
        position += count;
        return true;
    }

    private boolean findMore() throws IOException {
        List<LogFiles.Listed> listed = files.list();
        known.retainAll(listed.stream().map(LogFiles.Listed::stamp).collect(Collectors.toSet()));
        List<LogFiles.Listed> later = new ArrayList<>();
        for (LogFiles.Listed file : listed) {
            boolean isOnlyFile = current != null && listed.size() == 1 && RotatedNames.isCurrent(file.path());
            if ((isOnlyFile || file.stamp().modifiedMillis() >= sinceMillis) && !known.contains(file.stamp())) {
                Part part = partOf(file, isOnlyFile);
                if (part == Part.REST_OF_CURRENT) {
                    return continueIn(file);
                } else if (part == Part.LATER) {
                    later.add(file);
                } else {
                    known.add(file.stamp());
                }
            }
        }
        return !later.isEmpty() && moveOn(listed, later);
    }

    private Part partOf(LogFiles.Listed file, boolean isOnlyFile) {
        try (FileChannel channel = FileChannel.open(file.path())) {
            FileOpening start = FileOpening.of(channel);
            if (isOnlyFile && (!start.matches(opening) || channel.size() < position)) {
                // It has been overwritten. It cannot be an older file or a copy, even if it starts like one.
                return start.isPlainText() ? Part.LATER : Part.NONE;
            } else if (!start.matches(opening)) {
                return start.isPlainText() && finished.stream().noneMatch(start::matches) ? Part.LATER : Part.NONE;
            } else if (channel.size() == position) {
                writtenMillis = Math.max(writtenMillis, file.stamp().modifiedMillis());
            }
            return channel.size() > position ? Part.REST_OF_CURRENT : Part.NONE;
        } catch (NoSuchFileException renamed) {
            // moveOn lists the files again, and so notices the rename.
            return Part.LATER;
        } catch (IOException e) {
            warnings.accept(FileFaults.warning(nameOf(file), e));
            return Part.NONE;
        }
    }

    /** Continues in the current file, or in the copy of it that was made before it was truncated. */
    private boolean continueIn(LogFiles.Listed file) throws IOException {
        FileChannel next = openIfThere(file);
        if (next != null && FileOpening.of(next).matches(opening)) {
            use(next);
            return true;
        }
        IOUtils.close(next);
        return false;
    }

    private boolean moveOn(List<LogFiles.Listed> listed, List<LogFiles.Listed> later) throws IOException {
        LogFiles.Listed file = later.get(0);
        FileChannel next = openIfThere(file);
        // A rotation during the listing may have hidden a file, or given its name to a newer one.
        if (next == null || !isSameApartFromGrowth(listed, files.list()) || hasUnread()) {
            IOUtils.close(next);
            return false;
        }
        if (current != null && later.size() > 1 && listed.stream().noneMatch(this::isCurrent)) {
            warnings.accept(Warning.of(Warning.Kind.ROTATED_WHILE_READING, nameOf(file)));
        }
        finished.addFirst(opening);
        if (finished.size() > MOST_REMEMBERED) {
            finished.removeLast();
        }
        use(next);
        position = opening.offset();
        sinceMillis = file.stamp().modifiedMillis();
        writtenMillis = sinceMillis;
        betweenFiles = true;
        return true;
    }

    private void use(FileChannel next) throws IOException {
        close();
        current = next;
        opening = FileOpening.of(next);
    }

    private boolean isCurrent(LogFiles.Listed file) {
        try (FileChannel channel = FileChannel.open(file.path())) {
            return FileOpening.of(channel).matches(opening);
        } catch (IOException gone) {
            return false;
        }
    }

    private static boolean isSameApartFromGrowth(List<LogFiles.Listed> before, List<LogFiles.Listed> now) {
        int last = before.size() - 1;
        return now.size() == before.size()
                && before.subList(0, last).equals(now.subList(0, last))
                && before.get(last).path().equals(now.get(last).path());
    }

    private static @Nullable FileChannel openIfThere(LogFiles.Listed file) throws IOException {
        try {
            return FileChannel.open(file.path());
        } catch (NoSuchFileException renamed) {
            return null;
        }
    }

    private static String nameOf(LogFiles.Listed file) {
        return String.valueOf(file.path().getFileName());
    }
}
