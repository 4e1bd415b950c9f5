package org.heapspy.query;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ObjectColumns;
import org.heapspy.analysis.tables.RowSource;
import org.heapspy.export.FindingColumns;
import org.heapspy.export.TableName;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.table.Table;
import org.heapspy.table.TableRows;

/** The names that a query on one run may use. */
public final class Completions {
    private static final Pattern NAME = Pattern.compile("\"([^\"]*)\"|\\w+");
    private static final Pattern LAST_WORD = Pattern.compile("\"?[\\w.$]*$");

    /** Reserved words that are also common names of fields. */
    private static final Set<String> RESERVED = Set.of(
            "from",
            "to",
            "end",
            "table",
            "order",
            "group",
            "limit",
            "offset",
            "user",
            "default",
            "left",
            "right",
            "column",
            "check",
            "primary",
            "unique",
            "array",
            "case",
            "desc",
            "in",
            "on",
            "all",
            "asof",
            "when",
            "then",
            "window",
            "where",
            "select",
            "analyze",
            "constraint",
            "references",
            "show");

    private final Map<String, List<String>> columns = new LinkedHashMap<>();
    private final Optional<JavaHeap> java;

    /** {@code heap} is the analysis of the frame's objects. */
    public Completions(Run run, Optional<Frame> frame, Optional<HeapAnalysis> heap) {
        java = heap.flatMap(analysis -> JavaHeap.of(analysis.snapshot()));
        for (TableName table : TableName.values()) {
            table.rows(run, false)
                    .<Table<?>>map(RowSource::table)
                    .or(() -> frame.flatMap(shown -> heap.flatMap(objects -> table.rows(shown, objects)))
                            .map(TableRows::table))
                    .or(() -> Optional.of(FindingColumns.TABLE).filter(findings -> table == TableName.FINDINGS))
                    .ifPresent(found -> columns.put(table.toString(), found.names()));
        }
    }

    /** What is being typed at the end of some text: a word, or a name after its opening quote. */
    public static String lastWord(String text) {
        String word =
                LAST_WORD.matcher(text).results().findFirst().orElseThrow().group();
        boolean isOpen = text.chars().filter(each -> each == '"').count() % 2 == 1;
        return isOpen ? word : word.substring(Math.max(word.lastIndexOf('.'), word.lastIndexOf('"')) + 1);
    }

    /**
     * The completions, quoted where necessary: columns of the tables in the query, then tables, then classes, which
     * match with or without their package.
     */
    public List<String> of(String word, String query, int most) {
        String start = word.replace("\"", "").toLowerCase(Locale.ROOT);
        Predicate<String> fits = name -> name.toLowerCase(Locale.ROOT).startsWith(start);
        Stream<String> named = NAME.matcher(query)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group()))
                .flatMap(this::columnsOf);
        Stream<String> classes = java.stream()
                .flatMap(heap -> heap.classes().stream()
                        .filter(type -> heap.graph().classSizes().instances(type.index()) > 0)
                        .sorted(Comparator.comparingLong(
                                type -> -heap.graph().classSizes().bytes(type.index())))
                        .map(JavaClass::name)
                        .filter(name ->
                                fits.test(name) || Stream.of(name.split("[.$]")).anyMatch(fits)));
        return Stream.concat(Stream.concat(named, columns.keySet().stream()).filter(fits), classes)
                .map(Completions::written)
                .distinct()
                .filter(name -> !name.equals(word))
                .limit(most)
                .toList();
    }

    public static String written(String name) {
        return name.matches("[a-z]\\w*") && !RESERVED.contains(name.toLowerCase(Locale.ROOT))
                ? name
                : Database.identifier(name);
    }

    private Stream<String> columnsOf(String table) {
        if (columns.containsKey(table)) {
            return Stream.concat(columns.get(table).stream(), Stream.of(Queries.SOURCE));
        }
        return java.stream()
                .flatMap(heap -> heap.classesNamed(table))
                .flatMap(type -> Stream.concat(
                        type.fields().stream().map(JavaField::name),
                        Stream.of(ObjectColumns.ADDRESS.name(), ObjectColumns.RETAINED.name(), Queries.SOURCE)));
    }
}
