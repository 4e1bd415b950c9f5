package org.heapspy.hotspot.memory;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads what the kernel says of each mapping of a process. */
final class Smaps {
    private Smaps() {}

    /**
     * One mapping. The kernel merges anonymous neighbours, so it may hold several things.
     *
     * @param sharedOutBytes the resident bytes, with each page divided among all its mappings
     * @param isUnreserved whether it was mapped with no swap set aside, as glibc maps its arenas
     */
    record Area(
            long start,
            long end,
            boolean isReadable,
            String name,
            long residentBytes,
            long sharedOutBytes,
            long swapBytes,
            boolean isUnreserved) {
        long bytes() {
            return end - start;
        }
    }

    static List<Area> of(Path proc) throws IOException {
        List<Area> areas = new ArrayList<>();
        String[] head = {};
        long resident = 0;
        long sharedOut = 0;
        long swap = 0;
        try (var lines = new BufferedReader(
                new InputStreamReader(Files.newInputStream(proc.resolve("smaps")), StandardCharsets.UTF_8), 1 << 16)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isEmpty() && !Character.isUpperCase(line.charAt(0))) {
                    head = line.split(" ", 6);
                } else if (line.startsWith("Rss:")) {
                    resident = bytesIn(line);
                } else if (line.startsWith("Pss:")) {
                    sharedOut = bytesIn(line);
                } else if (line.startsWith("Swap:")) {
                    swap = bytesIn(line);
                } else if (line.startsWith("VmFlags:") && head.length >= 5) {
                    int dash = head[0].indexOf('-');
                    String name = head.length > 5 ? head[5].strip() : "";
                    long start = Long.parseUnsignedLong(head[0], 0, dash, 16);
                    // A mapping that grows between two reads of the file is listed again, so drop the earlier entry.
                    while (!areas.isEmpty()
                            && Long.compareUnsigned(areas.get(areas.size() - 1).end(), start) > 0) {
                        areas.remove(areas.size() - 1);
                    }
                    areas.add(new Area(
                            start,
                            Long.parseUnsignedLong(head[0], dash + 1, head[0].length(), 16),
                            head[1].startsWith("r"),
                            name.startsWith("[anon") ? "" : name,
                            resident,
                            sharedOut,
                            swap,
                            line.contains(" nr")));
                }
            }
        }
        return areas;
    }

    private static long bytesIn(String line) {
        int end = line.lastIndexOf(' ');
        return 1024 * Long.parseLong(line, line.lastIndexOf(' ', end - 1) + 1, end, 10);
    }
}
