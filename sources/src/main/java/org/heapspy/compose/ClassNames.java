package org.heapspy.compose;

import java.util.Map;

/** Class names as they are written in source. */
public final class ClassNames {
    private static final Map<String, String> PRIMITIVES = Map.of(
            "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F", "float", "D",
            "double");

    private ClassNames() {}

    /** Takes slashes or dots, and arrays with or without the {@code L} and the semicolon. */
    public static String source(String stored) {
        int dimensions = 0;
        while (stored.startsWith("[", dimensions)) {
            dimensions++;
        }
        String element = stored.substring(dimensions);
        if (dimensions > 0) {
            element = element.startsWith("L") && element.endsWith(";")
                    ? element.substring(1, element.length() - 1)
                    : PRIMITIVES.getOrDefault(element, element);
        }
        // Java puts a slash before the address that ends a hidden class's name, where the JVM has a plus.
        return element.replace('/', '.').replace(".0x", "/0x").replace("+0x", "/0x") + "[]".repeat(dimensions);
    }

    /** The inverse of {@link #source}: the name as the JVM stores it. */
    public static String stored(String source) {
        String element = source.replace("[]", "");
        int dimensions = (source.length() - element.length()) / 2;
        String name = element.replace("/0x", "+0x").replace('.', '/');
        return dimensions == 0
                ? name
                : "[".repeat(dimensions)
                        + PRIMITIVES.entrySet().stream()
                                .filter(primitive -> primitive.getValue().equals(element))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse("L" + name + ";");
    }
}
