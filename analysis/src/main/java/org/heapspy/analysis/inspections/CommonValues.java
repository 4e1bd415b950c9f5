package org.heapspy.analysis.inspections;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;

/** Reads the objects that stand for one value, such as a date or a request's line, out of their fields. Use it within {@link JavaHeap#whileUnchanged}. */
public record CommonValues(JavaHeap heap) {
    private static final int LONGEST = JavaHeap.LONGEST_TEXT;
    private static final int MOST_WORDS = 16;
    private static final int DEEPEST = 6;

    /** The field that has the value of a class's instances, and of its subclasses'. */
    private static final Map<String, String> WRAPPED = Map.of(
            "java.lang.Enum", "name",
            "java.lang.Thread", "name",
            "java.lang.Throwable", "detailMessage",
            "java.io.File", "path",
            "java.util.regex.Pattern", "pattern",
            "java.time.ZoneRegion", "id",
            "java.time.ZoneOffset", "id",
            "org.apache.catalina.connector.RequestFacade", "request",
            "org.apache.catalina.connector.Request", "coyoteRequest",
            "javax.servlet.ServletRequestWrapper", "request");

    /** JDBC's drivers and pools have no class in common, since a dump gives no interfaces. They do name their classes and fields alike. */
    private static final Pattern JDBC = Pattern.compile(".*(Statement|ResultSet)(Impl|Wrapper)?");

    private static final List<String> TOWARDS_SQL = List.of(
            "sql",
            "sqlStatement",
            "originalSql",
            "nativeSql",
            "delegate",
            "command",
            "executingCommand",
            "query",
            "preparedQuery",
            "originalQuery",
            "nativeQuery",
            "stat",
            "statement",
            "owningStatement");

    /** Empty for any other object, and for one whose fields make no such value. */
    public Optional<Object> of(int object) {
        return of(object, DEEPEST);
    }

    private Optional<Object> of(int object, int depth) {
        if (object == ObjectGraph.NONE
                || depth == 0
                || heap.isClass(object)
                || heap.classOf(object).elements() != null) {
            return Optional.empty();
        }
        try {
            return heap.box(object)
                    .or(() -> heap.classOf(object)
                            .lineage()
                            .flatMap(type -> read(object, type.name().replace("jakarta.", "javax."), depth).stream())
                            .findFirst());
        } catch (DateTimeException | ArithmeticException | NumberFormatException corrupt) {
            return Optional.empty();
        }
    }

    private Optional<?> read(int object, String className, int depth) {
        Function<String, Optional<Object>> field = name -> of(heap.reference(object, name), depth - 1);
        Function<String, String> text =
                name -> field.apply(name).map(String::valueOf).orElse("");
        ToLongFunction<String> whole = name -> heap.primitive(object, name).orElse(0);
        ToIntFunction<String> small = name -> (int) whole.applyAsLong(name);
        return switch (className) {
            case "java.lang.String" -> heap.text(object, LONGEST);
            case "java.lang.AbstractStringBuilder" -> builder(object, small.applyAsInt("count"));
            case "java.util.concurrent.atomic.AtomicInteger", "java.util.concurrent.atomic.AtomicLong" ->
                Optional.of(whole.applyAsLong("value"));
            case "java.util.concurrent.atomic.AtomicBoolean" -> Optional.of(whole.applyAsLong("value") != 0);
            case "java.math.BigInteger" -> bigInteger(object);
            case "java.math.BigDecimal" ->
                (whole.applyAsLong("intCompact") == Long.MIN_VALUE
                                ? bigInteger(heap.reference(object, "intVal"))
                                : Optional.of(BigInteger.valueOf(whole.applyAsLong("intCompact"))))
                        .map(digits -> new BigDecimal(digits, small.applyAsInt("scale")));
            case "java.util.UUID" ->
                Optional.of(new UUID(whole.applyAsLong("mostSigBits"), whole.applyAsLong("leastSigBits")));
            case "java.util.Date" ->
                Optional.of(Instant.ofEpochMilli(whole.applyAsLong("fastTime")).plusNanos(whole.applyAsLong("nanos")));
            case "java.time.Instant" ->
                Optional.of(Instant.ofEpochSecond(whole.applyAsLong("seconds"), whole.applyAsLong("nanos")));
            case "java.time.Duration" ->
                Optional.of(Duration.ofSeconds(whole.applyAsLong("seconds"), whole.applyAsLong("nanos")));
            case "java.time.LocalDate" ->
                Optional.of(LocalDate.of(small.applyAsInt("year"), small.applyAsInt("month"), small.applyAsInt("day")));
            case "java.time.LocalTime" ->
                Optional.of(LocalTime.of(
                        small.applyAsInt("hour"),
                        small.applyAsInt("minute"),
                        small.applyAsInt("second"),
                        small.applyAsInt("nano")));
            case "java.time.LocalDateTime" -> Optional.of(text.apply("date") + "T" + text.apply("time"));
            case "java.time.OffsetDateTime", "java.time.ZonedDateTime" ->
                Optional.of(text.apply("dateTime") + text.apply("offset"));
            case "sun.nio.fs.UnixPath" -> slice(heap.reference(object, "path"), 0, Integer.MAX_VALUE);
            case "java.net.URI" ->
                field.apply("string")
                        .or(() -> Optional.of(text.apply("scheme") + "://" + text.apply("authority")
                                + text.apply("path") + query(text.apply("query"))));
            case "java.net.URL" ->
                Optional.of(text.apply("protocol") + ":"
                        + (text.apply("authority").isEmpty() ? "" : "//" + text.apply("authority"))
                        + text.apply("file"));
            case "org.apache.tomcat.util.buf.ByteChunk", "org.apache.tomcat.util.buf.CharChunk" ->
                slice(heap.reference(object, "buff"), small.applyAsInt("start"), small.applyAsInt("end"));
            // Its type is 0 for none, 1 for a string, 2 for bytes and 3 for characters.
            case "org.apache.tomcat.util.buf.MessageBytes" ->
                Stream.of("", "strValue", "byteC", "charC")
                        .skip(Math.max(0, small.applyAsInt("type")))
                        .findFirst()
                        .flatMap(field);
            case "org.apache.coyote.Request" ->
                Optional.of((text.apply("methodMB") + " " + text.apply("uriMB") + query(text.apply("queryMB"))).strip())
                        .filter(line -> !line.isEmpty());
            default ->
                Optional.ofNullable(WRAPPED.get(className))
                        .flatMap(field)
                        .or(() -> JDBC.matcher(className).matches() ? sql(object, DEEPEST) : Optional.empty());
        };
    }

    private Optional<String> sql(int object, int depth) {
        return object == ObjectGraph.NONE || depth == 0
                ? Optional.empty()
                : heap.text(object, LONGEST)
                        .or(() -> TOWARDS_SQL.stream()
                                .flatMap(name -> sql(heap.reference(object, name), depth - 1).stream())
                                .findFirst());
    }

    /** Its array is longer than its text. */
    private Optional<String> builder(int object, int count) {
        return heap.text(object, Math.max(0, Math.min(count, LONGEST)))
                .map(text -> count < LONGEST && text.length() > count ? text.substring(0, Math.max(0, count)) : text);
    }

    private Optional<BigInteger> bigInteger(int object) {
        int words = heap.reference(object, "mag");
        if (words == ObjectGraph.NONE || heap.length(words) > MOST_WORDS) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * heap.length(words));
        heap.values(words).forEach(word -> bytes.putInt((int) word.bits()));
        return Optional.of(new BigInteger((int) heap.primitive(object, "signum").orElse(0), bytes.array()));
    }

    private Optional<String> slice(int array, int from, int to) {
        return from < 0 || from >= to || from >= heap.length(array)
                ? Optional.empty()
                : Optional.of(textOf(array, from, Math.min(LONGEST, to - from)));
    }

    /** Some of a {@code char[]}, or of a {@code byte[]} as UTF-8. */
    public String textOf(int array, int from, int most) {
        String text = heap.characters(array, from, most);
        return heap.classOf(array).elements() == BasicType.BYTE ? new String(text.getBytes(ISO_8859_1), UTF_8) : text;
    }

    private static String query(String query) {
        return query.isEmpty() ? "" : "?" + query;
    }
}
