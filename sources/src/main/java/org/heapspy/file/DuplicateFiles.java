package org.heapspy.file;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.reading.Encodings;
import org.heapspy.reading.UntilFault;

/** Finds duplicate files: a compressed copy, or a copy that was made before the VM had finished writing. */
final class DuplicateFiles {
    private static final int BLOCK_BYTES = 1 << 13;

    private DuplicateFiles() {}

    /** Keeps the longest copy of each file. Among copies of equal length, the shortest name wins. */
    static List<SurveyedFile> removed(List<SurveyedFile> files) {
        Comparator<SurveyedFile> bestFirst = Comparator.comparingLong((SurveyedFile each) -> -each.bytes())
                .thenComparingInt(each -> each.file().name().length())
                .thenComparing(each -> each.file().name());
        Map<String, List<SurveyedFile>> alike = new LinkedHashMap<>();
        for (SurveyedFile file : files.stream().sorted(bestFirst).toList()) {
            List<SurveyedFile> kept = alike.computeIfAbsent(openingOf(file), opening -> new ArrayList<>());
            if (kept.stream().noneMatch(longer -> startsWith(longer.file(), file.file()))) {
                kept.add(file);
            }
        }
        return alike.values().stream().flatMap(List::stream).toList();
    }

    private static String openingOf(SurveyedFile file) {
        return file instanceof SurveyedFile.Log log
                ? log.extent().firstEntry()
                : Arrays.toString(((SurveyedFile.NonText) file).head());
    }

    private static boolean startsWith(InputFile longer, InputFile shorter) {
        try (InputStream all = longer.content().open();
                InputStream part = shorter.content().open()) {
            InputStream allText = Encodings.asUtf8(new UntilFault(all));
            InputStream partText = Encodings.asUtf8(new UntilFault(part));
            for (byte[] block = partText.readNBytes(BLOCK_BYTES);
                    block.length > 0;
                    block = partText.readNBytes(BLOCK_BYTES)) {
                if (!Arrays.equals(block, allText.readNBytes(block.length))) {
                    return false;
                }
            }
            return true;
        } catch (IOException reportedWhenRead) {
            return false;
        }
    }
}
