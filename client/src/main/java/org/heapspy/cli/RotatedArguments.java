package org.heapspy.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.file.FileSet;
import org.heapspy.hotspot.log.Rotation;

/** The shell turns {@code gc.log*} into many arguments, which are one source. */
final class RotatedArguments {
    private RotatedArguments() {}

    /** Replaces a run of arguments that names a whole rotated log by the name of that log. */
    static String[] joined(String[] args) {
        List<String> words = new ArrayList<>(List.of(args));
        for (int from = 0; from + 1 < words.size() && !words.get(0).equals("run"); from++) {
            int to = from;
            while (to < words.size()
                    && isFile(words.get(to))
                    && baseOf(words.get(to)).equals(baseOf(words.get(from)))) {
                to++;
            }
            List<String> named = words.subList(from, to);
            if (named.size() > 1 && namesWholeLog(named)) {
                String base = baseOf(named.get(0)).toString();
                named.clear();
                named.add(base);
            }
        }
        return words.toArray(String[]::new);
    }

    private static boolean namesWholeLog(List<String> named) {
        List<Path> log = FileSet.rotatedWith(Path.of(named.get(0)));
        return !log.isEmpty()
                && named.stream()
                        .map(name -> Path.of(name).toAbsolutePath())
                        .toList()
                        .containsAll(log);
    }

    private static boolean isFile(String word) {
        return new File(word).isFile();
    }

    private static Path baseOf(String word) {
        return Rotation.baseOf(Path.of(word));
    }
}
