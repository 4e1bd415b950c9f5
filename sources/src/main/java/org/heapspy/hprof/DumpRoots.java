package org.heapspy.hprof;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;

/** The roots of a dump, with their threads and frames. */
final class DumpRoots {
    private DumpRoots() {}

    /** Those that explain an object best come first. */
    static List<Root> of(DumpObjects objects, List<Integer> lastingClasses) {
        DumpSurvey survey = objects.survey;
        DumpFile file = survey.file;
        Map<Long, String> threads = new HashMap<>();
        for (long at : survey.roots) {
            if (file.u1(at) == HeapRecords.THREAD) {
                threads.put(
                        file.u4(at + 1 + file.idSize),
                        new DumpValues(objects).threadName(survey.addresses.objectAt(survey.records.id(at))));
            }
        }
        return Stream.concat(
                        lastingClasses.stream().map(object -> new Root(Root.Kind.SYSTEM_CLASS, "", "", object)),
                        survey.roots.stream().map(at -> read(survey, at, threads)))
                .filter(root -> root.object() != ObjectGraph.NONE)
                .distinct()
                .sorted(Comparator.comparing(Root::kind))
                .toList();
    }

    private static Root read(DumpSurvey survey, long at, Map<Long, String> threads) {
        DumpFile file = survey.file;
        int tag = file.u1(at);
        Root.Kind kind = switch (tag) {
            case HeapRecords.JNI_GLOBAL -> Root.Kind.JNI_GLOBAL;
            case HeapRecords.JNI_LOCAL -> Root.Kind.JNI_LOCAL;
            case HeapRecords.JAVA_FRAME -> Root.Kind.LOCAL_VARIABLE;
            case HeapRecords.NATIVE_STACK, HeapRecords.THREAD_BLOCK -> Root.Kind.NATIVE_STACK;
            case HeapRecords.SYSTEM_CLASS -> Root.Kind.SYSTEM_CLASS;
            case HeapRecords.MONITOR -> Root.Kind.MONITOR;
            case HeapRecords.THREAD -> Root.Kind.THREAD;
            default -> Root.Kind.OTHER;
        };
        boolean hasFrame = kind == Root.Kind.LOCAL_VARIABLE || kind == Root.Kind.JNI_LOCAL;
        long thread = hasFrame || kind == Root.Kind.NATIVE_STACK || kind == Root.Kind.THREAD
                ? file.u4(at + 1 + file.idSize)
                : -1;
        return new Root(
                kind,
                threads.getOrDefault(thread, ""),
                hasFrame ? survey.method(thread, file.i4(at + 5 + file.idSize)) : "",
                survey.addresses.objectAt(survey.records.id(at)));
    }
}
