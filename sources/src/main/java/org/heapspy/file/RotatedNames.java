package org.heapspy.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that VMs and logrotate give to the files of one log: {@code gc.log.0}, {@code gc.log-20260131.gz} and so on. */
public final class RotatedNames {
    /** Includes formats that heapspy cannot unpack, so that such a file is reported rather than overlooked. */
    private static final String PACKING = "\\.(gz|xz|zstd?|bz2|zip|lz4|7z|z|rar|lz|lzo|lzma|br|sz|snappy)";

    private static final Pattern PACKED = Pattern.compile("(?i)" + PACKING + "$");
    private static final Pattern SUFFIX = Pattern.compile(
            "(?i)(?<=[^/])(\\.\\d{1,4}|[-.]\\d{4}-?\\d\\d-?\\d\\d([-_.]?\\d{1,10})?)?(\\.current)?(" + PACKING + ")?$");

    private RotatedNames() {}

    /** The log's name, without rotation and compression suffixes. */
    public static Path baseOf(Path file) {
        Path name = file.getFileName();
        return name == null ? file : file.resolveSibling(baseOf(name.toString()));
    }

    static String baseOf(String name) {
        return SUFFIX.matcher(name).replaceFirst("");
    }

    static String withoutPacking(String name) {
        return PACKED.matcher(name).replaceFirst("");
    }

    static boolean isPacked(Path file) {
        return PACKED.matcher(file.toString()).find();
    }

    /** Whether it has the name that HotSpot gives to the file that it is writing. */
    static boolean isCurrent(Path file) {
        return baseOf(file).equals(file) || file.toString().endsWith(".current");
    }

    /** The existing files of the rotated log to which this file belongs. */
    static List<Path> members(Path file) {
        Path base = baseOf(file.toAbsolutePath());
        Path folder = base.getParent();
        if (folder == null) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(each -> belongs(each, String.valueOf(base.getFileName())) && Files.isRegularFile(each))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException unlisted) {
            return List.of();
        }
    }

    /** Asks the file system, since on macOS two paths that differ in case are unequal but name the same file. */
    static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }

    private static boolean belongs(Path file, String base) {
        String name = String.valueOf(file.getFileName());
        return name.regionMatches(true, 0, base, 0, base.length())
                && baseOf(name).length() == base.length()
                && isSameFile(file, file.resolveSibling(base + name.substring(base.length())));
    }
}
