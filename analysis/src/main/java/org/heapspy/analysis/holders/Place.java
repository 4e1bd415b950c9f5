package org.heapspy.analysis.holders;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a program that refers to objects. Equal places in two snapshots are the same place.
 *
 * @param className in full: of the field's owner, of the method, or of the threads. It is empty where there is none
 * @param member a field, a chain of fields such as {@code CACHE.entries}, a method, or the name of one thread
 */
public record Place(Kind kind, String className, String member) {
    public static final String LOCAL_VARIABLE_IN = "local variable in ";

    public enum Kind {
        STATIC_FIELD,
        FIELD,
        /** The values of the {@code ThreadLocal} that a field holds. With no field, that {@code ThreadLocal} is gone. */
        THREAD_LOCAL,
        /** The values of the {@code ClassValue} that a field holds. */
        CLASS_VALUE,
        LOCAL_VARIABLE,
        /** A root of a simulated program or of a user's runtime. */
        VARIABLE,
        FINALIZER_QUEUE,
        THREAD,
        /** The classes that are never unloaded, with what the JVM keeps for them. */
        CLASSES,
        JNI_HANDLE,
        /** Any other root. */
        JVM
    }

    static Place of(Kind kind) {
        return new Place(kind, "", "");
    }

    /** Whether it is the name of a place that every Java heap has, however little it holds. */
    public static boolean isAlwaysKnown(String name) {
        return Stream.of(Kind.values()).anyMatch(kind -> of(kind).name().equals(name));
    }

    public static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    // equals and hashCode are written out, since a record's generated ones are many times slower on a cold JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place place
                && kind == place.kind
                && className.equals(place.className)
                && member.equals(place.member);
    }

    @Override
    public int hashCode() {
        return 31 * className.hashCode() + member.hashCode();
    }

    /** The name used in tables and conditions. */
    public String name() {
        String field = simpleName(className) + (member.startsWith("[") ? "" : ".") + member;
        return switch (kind) {
            case STATIC_FIELD, FIELD -> field;
            case THREAD_LOCAL -> className.isEmpty() ? "a ThreadLocal that no field holds" : field;
            case CLASS_VALUE -> className.isEmpty() ? "a ClassValue that no field holds" : field;
            case LOCAL_VARIABLE -> className.isEmpty() ? "a thread's stack" : LOCAL_VARIABLE_IN + field;
            case VARIABLE -> member.isEmpty() ? "new object" : "root " + member;
            case FINALIZER_QUEUE -> "finalizer queue";
            case THREAD -> threadsName();
            case CLASSES -> "loaded classes";
            case JNI_HANDLE -> "JNI handles";
            case JVM -> "the JVM's own roots";
        };
    }

    /** Whether it would tell a programmer less than any other place that holds the same objects. */
    boolean isGeneric() {
        return switch (kind) {
            case FIELD -> Roles.isJdk(className);
            case THREAD, CLASSES, JNI_HANDLE, JVM -> true;
            default -> false;
        };
    }

    private String threadsName() {
        if (!member.isEmpty()) {
            return "thread " + member;
        }
        return className.equals("java.lang.Thread") ? "threads" : simpleName(className) + " threads";
    }
}
