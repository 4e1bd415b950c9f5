package org.heapspy.hotspot.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.reading.LinePlace;
import org.heapspy.source.Warning;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Keeps lines in a temporary file until they are needed. If a write fails, earlier lines can still be read. */
final class LineSpool {
    private static final int BLOCK_CHARS = 1 << 16;
    private @Nullable FileChannel file;
    private @Nullable TemporaryFolderException fault;

    private record Block(long start, int bytes) {}

    /** Lines that are given back together. */
    final class Queue {
        private final List<Block> blocks = new ArrayList<>();
        private final StringBuilder tail = new StringBuilder();

        void add(PlacedLine line) {
            if (fault != null) {
                return;
            }
            tail.append(line.place().number())
                    .append('\r')
                    .append(line.place().file().replaceAll("[\r\n]", "?"))
                    .append('\r')
                    .append(line.text())
                    .append('\n');
            if (tail.length() >= BLOCK_CHARS) {
                writeTail();
            }
        }

        void forEach(Consumer<PlacedLine> action) {
            IntStream.rangeClosed(0, blocks.size())
                    .forEach(block -> linesOf(block).forEach(action));
        }

        void forEachBackwards(Consumer<PlacedLine> action) {
            for (int block = blocks.size(); block >= 0; block--) {
                List<PlacedLine> lines = linesOf(block);
                Collections.reverse(lines);
                lines.forEach(action);
            }
        }

        private void writeTail() {
            byte[] bytes = tail.toString().getBytes(UTF_8);
            try {
                file = file == null ? TemporaryFolder.openFile(".lines") : file;
                long start = file.size();
                Channels.newOutputStream(file.position(start)).write(bytes);
                blocks.add(new Block(start, bytes.length));
                tail.setLength(0);
            } catch (IOException e) {
                fail(e);
            }
        }

        private List<PlacedLine> linesOf(int block) {
            return Stream.of((block == blocks.size() ? tail.toString() : read(blocks.get(block))).split("\n"))
                    .filter(line -> !line.isEmpty())
                    .map(line -> line.split("\r", 3))
                    .map(parts -> new PlacedLine(parts[2], new LinePlace(parts[1], Long.parseLong(parts[0]))))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    Queue newQueue() {
        return new Queue();
    }

    /** Frees the file, and tells whether lines were lost. */
    Optional<Warning> close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // Nothing in it is wanted any more.
        }
        return Optional.ofNullable(fault)
                .map(cause -> Warning.of(Warning.Kind.FILE_NOT_COPIED, "The log", String.valueOf(cause.getMessage())));
    }

    private String read(Block block) {
        try {
            return new String(
                    Channels.newInputStream(requireNonNull(file).position(block.start))
                            .readNBytes(block.bytes),
                    UTF_8);
        } catch (IOException e) {
            fail(e);
            return "";
        }
    }

    private void fail(IOException cause) {
        fault = TemporaryFolderException.of(cause);
    }
}
