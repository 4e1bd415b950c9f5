package org.heapspy.javaheap.collections;

import java.util.List;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;

/** Finds the fields of one of the JDK's classes by name, as they lie in that class or in a subclass. */
final class Fields {
    final JdkClasses jdk;
    private final List<JavaField> fields;
    private boolean allFound = true;

    Fields(JdkClasses jdk, JavaClass declaring, JavaClass subclass) {
        this(jdk, subclass.fields().subList(0, declaring.fields().size()));
    }

    Fields(JdkClasses jdk, List<JavaField> fields) {
        this.jdk = jdk;
        this.fields = fields;
    }

    /** Finds a field by any of its names across JDK versions. With no name, it gives a field that is always null. */
    Field reference(String... names) {
        return find(true, List.of(names));
    }

    Field primitive(String name) {
        return find(false, List.of(name));
    }

    boolean allFound() {
        return allFound;
    }

    /** The last match wins: a {@code WeakHashMap} entry's own {@code next} hides that of {@code Reference}. */
    private Field find(boolean isReference, List<String> names) {
        JavaField found = null;
        for (JavaField field : fields) {
            if (names.contains(field.name()) && (field.type() == BasicType.OBJECT) == isReference) {
                found = field;
            }
        }
        allFound &= found != null;
        return new Field(jdk.heap, found);
    }
}
