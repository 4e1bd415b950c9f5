package org.heapspy.file;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.hotspot.jfr.JfrReader;
import org.heapspy.source.Warning;

/** The files of an inventory that make one run, in order, and what the user should know about the others. */
record FileSelection(List<InputFile> files, List<List<InputFile>> byLog, List<Warning> warnings) {
    private static final int MOST_NAMED = 8;
    /** The offset of the start time in a flight recording's chunk. */
    private static final int CHUNK_START_AT = 32;

    static FileSelection of(FileInventory inventory) {
        List<SurveyedFile> distinct = DuplicateFiles.removed(inventory.readable());
        List<Warning> warnings = new ArrayList<>();
        inventory.faults().forEach((name, fault) -> warnings.add(FileFaults.warning(name, fault)));
        List<LogRun> runs = Rotation.runsOf(RepeatedHour.corrected(only(SurveyedFile.Log.class, distinct)));
        runs.forEach(run -> warnings.addAll(run.gaps()));
        boolean logs = !runs.isEmpty();
        List<List<InputFile>> byLog = runs.stream()
                .map(run -> run.files().stream().map(SurveyedFile::file).toList())
                .toList();
        List<InputFile> files = logs
                ? byLog.stream().flatMap(List::stream).toList()
                : oneOf(only(SurveyedFile.NonText.class, distinct));
        var read = new HashSet<>(files);
        List<InputFile> others = distinct.stream()
                .map(SurveyedFile::file)
                .filter(file -> !read.contains(file))
                .toList();
        List<SurveyedFile> chosen =
                distinct.stream().filter(file -> read.contains(file.file())).toList();
        inventory.strays().forEach(stray -> stray.lossBeside(chosen).ifPresent(warnings::add));
        if (!others.isEmpty()) {
            warnings.add(notRead(logs ? Warning.Kind.FILES_BESIDE_LOG : Warning.Kind.FILES_NOT_READ, files, others));
        }
        return new FileSelection(files, byLog, warnings);
    }

    boolean logs() {
        return !byLog.isEmpty();
    }

    String names() {
        return files.stream().map(InputFile::name).collect(Collectors.joining(", "));
    }

    /** The largest file, or all the chunks of flight recordings, which can be read one after another. */
    private static List<InputFile> oneOf(List<SurveyedFile.NonText> files) {
        Optional<SurveyedFile.NonText> largest = files.stream().max(Comparator.comparingLong(SurveyedFile::bytes));
        if (largest.isEmpty() || !JfrReader.recognises(largest.get().head())) {
            return largest.map(SurveyedFile::file).stream().toList();
        }
        return files.stream()
                .filter(file -> JfrReader.recognises(file.head()))
                .sorted(Comparator.comparingLong(file -> chunkStart(file.head())))
                .map(SurveyedFile::file)
                .toList();
    }

    private static long chunkStart(byte[] head) {
        return head.length < CHUNK_START_AT + Long.BYTES
                ? Long.MAX_VALUE
                : ByteBuffer.wrap(head).getLong(CHUNK_START_AT);
    }

    private static <T> List<T> only(Class<T> type, List<SurveyedFile> files) {
        return files.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static Warning notRead(Warning.Kind kind, List<InputFile> read, List<InputFile> others) {
        String[] names = Stream.concat(
                        read.stream().limit(MOST_NAMED), others.stream().limit(MOST_NAMED))
                .map(InputFile::name)
                .toArray(String[]::new);
        return Warning.of(kind, names).counting(Math.min(read.size(), MOST_NAMED), read.size(), others.size());
    }
}
