package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.heapspy.reading.Unpacking;
import org.heapspy.reading.UntilFault;

/** The files that a name stands for: one, or all of a rotated log. */
public final class FileSet {
    private FileSet() {}

    /** Whether there is such a file, or a rotated log of that name. */
    public static boolean exists(Path path) {
        return Files.exists(path) || !rotatedFiles(path).isEmpty();
    }

    /** Whether these are the files of one rotated log, with none left out. */
    public static boolean isWholeLog(List<Path> named) {
        Path base = RotatedNames.baseOf(named.get(0));
        try (var inventory = new FileInventory(new ReadProgress(share -> {}))) {
            return rotatedLog(base, inventory)
                    .filter(log -> log.files().stream()
                            .allMatch(file ->
                                    named.stream().anyMatch(path -> RotatedNames.isSameFile(path, file.location()))))
                    .isPresent();
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Empty unless this is the name of a rotated log. */
    static Optional<FileSelection> rotatedLog(Path base, FileInventory inventory) throws IOException {
        List<Path> members = rotatedFiles(base);
        if (members.isEmpty() || (Files.exists(base) && !isText(base))) {
            return Optional.empty();
        }
        for (Path member : members) {
            inventory.addFile(String.valueOf(member.getFileName()), member);
        }
        return Optional.of(FileSelection.of(inventory)).filter(FileSelection::logs);
    }

    /** A note that says how to open the whole log, if the file is only one part of a rotated log. Otherwise empty. */
    static String noteOn(Path file) throws IOException {
        Path base = RotatedNames.baseOf(file);
        long count = base.equals(file)
                ? 0
                : RotatedNames.members(file).stream()
                        .map(member -> RotatedNames.withoutPacking(member.toString()))
                        .distinct()
                        .count();
        return count < 2 || !Files.isRegularFile(file) || !isText(file)
                ? ""
                : file.getFileName() + " alone; open " + base.getFileName() + " to read all " + count + " files";
    }

    /** The current file need not be a log by itself: it may be empty, or hold only the heap's summary. */
    private static boolean isText(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file)) {
            return TextSurvey.isText(Unpacking.buffered(new UntilFault(Unpacking.unpacked(raw))));
        }
    }

    private static List<Path> rotatedFiles(Path base) {
        boolean exists = Files.exists(base);
        if (!RotatedNames.baseOf(base).equals(base) || (exists && !Files.isRegularFile(base))) {
            return List.of();
        }
        List<Path> members = RotatedNames.members(base);
        return members.size() > (exists ? 1 : 0) ? members : List.of();
    }
}
