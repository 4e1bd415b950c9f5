package org.heapspy.cli;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.file.FileSet;
import org.heapspy.file.RotatedNames;
import org.jspecify.annotations.Nullable;

/** The shell expands {@code gc.log*} into many arguments, but those files are one source. */
final class RotatedArguments {
    private RotatedArguments() {}

    /** Replaces consecutive arguments that list all the files of a rotated log with the log's base name. */
    static String[] joined(String[] args) {
        return joined(args, FileSystems.getDefault());
    }

    static String[] joined(String[] args, FileSystem files) {
        List<String> words = new ArrayList<>(List.of(args));
        for (int from = 0; from + 1 < words.size() && !words.get(0).equals("run"); from++) {
            List<Path> named = filesOfOneName(words.subList(from, words.size()), files);
            if (named.size() > 1 && FileSet.isWholeLog(named)) {
                words.subList(from + 1, from + named.size()).clear();
                words.set(from, RotatedNames.baseOf(named.get(0)).toString());
            }
        }
        return words.toArray(String[]::new);
    }

    private static List<Path> filesOfOneName(List<String> words, FileSystem files) {
        List<Path> named = new ArrayList<>();
        for (String word : words) {
            Path file = regularFile(word, files);
            if (file == null
                    || (!named.isEmpty() && !RotatedNames.baseOf(file).equals(RotatedNames.baseOf(named.get(0))))) {
                break;
            }
            named.add(file);
        }
        return named;
    }

    static @Nullable Path regularFile(String word, FileSystem files) {
        try {
            Path file = files.getPath(word);
            return Files.isRegularFile(file) ? file : null;
        } catch (InvalidPathException notAName) {
            return null;
        }
    }
}
