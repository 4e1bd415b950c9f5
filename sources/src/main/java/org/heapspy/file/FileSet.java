package org.heapspy.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.hotspot.log.Rotation;
import org.heapspy.reading.Unpacking;
import org.heapspy.source.SourceException;

/**
 * The files that a name stands for: one, or all of a rotated log in order.
 *
 * @param account of how they relate to a rotated log, or empty
 */
public record FileSet(List<Path> files, String account) {
    static FileSet named(Path path) throws SourceException {
        if (Files.isDirectory(path)) {
            throw notAFile(path + " is a folder, not a file.");
        }
        List<Path> members = Rotation.members(path);
        boolean namesSet = Rotation.baseOf(path).equals(path);
        if (namesSet && members.size() > (Files.exists(path) ? 1 : 0)) {
            List<Path> ordered = rotatedWith(path);
            if (!ordered.isEmpty() && (path.toFile().length() == 0 || ordered.contains(path.toAbsolutePath()))) {
                return new FileSet(
                        ordered,
                        ordered.stream()
                                .map(file -> String.valueOf(file.getFileName()))
                                .collect(Collectors.joining(", ")));
            }
        }
        if (!Files.exists(path)) {
            throw notAFile(path + " does not exist.");
        }
        return new FileSet(
                List.of(path),
                namesSet || members.size() < 2
                        ? ""
                        : path.getFileName() + " alone; open "
                                + Rotation.baseOf(path).getFileName() + " for all " + members.size());
    }

    /** Whether there is such a file, or a rotated log of that name. */
    public static boolean exists(Path path) {
        return Files.exists(path)
                || (Rotation.baseOf(path).equals(path)
                        && !Rotation.members(path).isEmpty());
    }

    /** The files of the rotated GC log to which this one belongs, oldest first. Empty if it is no such thing. */
    public static List<Path> rotatedWith(Path file) {
        List<Path> members = Files.isDirectory(file) ? List.of() : Rotation.members(file);
        try {
            return members.size() < 2 && Files.exists(file)
                    ? List.of()
                    : Rotation.ordered(members, each -> Unpacking.unpacked(new FileInputStream(each.toFile())));
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    private static SourceException notAFile(String cause) {
        return new SourceException(cause + " A source is a file, HOST:PORT, pid:NUMBER or sim:COLLECTOR.");
    }
}
