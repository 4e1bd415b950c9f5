package org.heapspy.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.javaheap.JavaValue;
import org.heapspy.model.HeapClass;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.model.Sighting;

/** The words for objects, roots and paths. */
public final class ObjectText {

    /** The JVM's own references have no field, so their names are in angle brackets. Two method names are too. */
    private static final Pattern HIDDEN_REFERENCE =
            Pattern.compile("(?<!\\S)(?:(\\S+)\\.)?<(?!init>|clinit>|possibly )([\\w ]+)>(?!\\S)");

    private ObjectText() {}

    public static String address(long address) {
        return "0x" + Long.toHexString(address);
    }

    /** Only the last digits of a long address, which are enough to tell neighbours apart. */
    public static String briefAddress(long address) {
        return address >>> 20 == 0 ? address(address) : "…%04x".formatted(address & 0xffff);
    }

    /** The shortest label for an object: its name, its number in a simulation, or else its class. */
    public static String brief(HeapSnapshot heap, int object) {
        if (!heap.name(object).isEmpty()) {
            return heap.isClass(object) ? simpleName(heap.name(object)) : Printable.line(heap.name(object));
        }
        return heap.number(object) != Readings.UNKNOWN ? Long.toString(heap.number(object)) : classTitle(heap, object);
    }

    public static String title(HeapSnapshot heap, int object) {
        if (heap.isClass(object)) {
            return "class " + brief(heap, object);
        }
        return heap.name(object).isEmpty() && heap.number(object) != Readings.UNKNOWN
                ? Printable.line(classOf(heap, object)) + " " + brief(heap, object)
                : brief(heap, object);
    }

    /** Only a Java class has a package to leave out. */
    private static String classTitle(HeapSnapshot heap, int object) {
        return heap.followsObjects() ? Printable.name(classOf(heap, object)) : simpleName(classOf(heap, object));
    }

    public static String classOf(HeapSnapshot heap, int object) {
        return heap.graph().className(heap.graph().classOf(object));
    }

    /** The class's loader, or empty if the loader is unknown. */
    public static String loader(HeapSnapshot heap, HeapClass type) {
        int loader = heap.graph().startingAt(type.loader());
        if (loader == ObjectGraph.NONE) {
            return type.loader() == 0 ? "bootstrap" : "";
        }
        String name = simpleName(classOf(heap, loader));
        return name.substring(name.lastIndexOf('$') + 1) + " " + address(type.loader());
    }

    public static String simpleName(String className) {
        return Printable.name(Place.simpleName(className));
    }

    public static String of(Root root) {
        String kind = switch (root.kind()) {
            case VARIABLE -> "root " + root.name();
            case NEW_OBJECT -> "new object, not yet stored";
            case SYSTEM_CLASS -> "system class";
            case LOCAL_VARIABLE -> "local variable";
            case THREAD -> "thread";
            case JNI_GLOBAL -> "JNI global";
            case JNI_LOCAL -> "JNI local";
            case NATIVE_STACK -> "native stack";
            case MONITOR -> "held monitor";
            case POSSIBLE -> "possible root";
            case POSSIBLE_VARIABLE, STACK_WORD -> "possible root " + root.name();
            case OTHER -> "root of the JVM";
            case CLASS_FIELD -> "field of a class that the dump does not show";
        };
        String thread = root.kind().isNamed() || root.name().isEmpty()
                ? ""
                : (root.kind() == Root.Kind.THREAD ? " " : " of thread ") + root.name();
        return Printable.line(kind
                + thread
                + (root.frame() == null
                        ? ""
                        : " in " + root.frame().className() + "." + root.frame().method()));
    }

    /** What leads to a step of a path: its root, or a field of the object before. */
    public static String via(HeapSnapshot heap, ShortestPaths.Path path, int step) {
        return step == 0
                ? of(path.root())
                : field(
                        heap,
                        path.steps().get(step - 1).object(),
                        path.steps().get(step).reference());
    }

    private static String field(HeapSnapshot heap, int object, int reference) {
        return heap.graph().referenceName(object, reference)
                + (heap.isPossible(object, reference) ? " (possible)" : "");
    }

    /** As in {@code A.next}. */
    public static String reference(HeapSnapshot heap, int object, int reference) {
        String name = Printable.line(field(heap, object, reference));
        String owner = heap.isClass(object) ? brief(heap, object) : title(heap, object);
        return withHiddenReferencesExplained(owner + (name.startsWith("[") ? "" : ".") + name);
    }

    /** Turns {@code Shop.<loader>} into "the class loader of Shop", and {@code <loader>} into "its class loader". */
    public static String withHiddenReferencesExplained(String name) {
        return HIDDEN_REFERENCE.matcher(name).replaceAll(found -> {
            String noun = switch (found.group(2)) {
                case "loader" -> "class loader";
                case "constants" -> "constant pool";
                case "init lock" -> "initialisation lock";
                default -> found.group(2);
            };
            return Matcher.quoteReplacement(
                    found.group(1) == null ? "its " + noun : "the " + noun + " of " + found.group(1));
        });
    }

    /** A field's value. A reference is shown as an address, so prefer {@link #title} for objects. */
    public static String of(JavaValue value) {
        return switch (value.type()) {
            case OBJECT -> value.bits() == 0 ? "null" : address(value.bits());
            case CHAR -> "'" + value.type().boxed(value.bits()) + "'";
            default -> value.type().boxed(value.bits()).toString();
        };
    }

    /** What has become of a followed object, as seen from a safepoint. */
    public static String of(Sighting seen, long safepoint) {
        String when = seen.safepoint() == safepoint ? "this collection" : "the collection at #" + seen.safepoint();
        if (seen.isThere() && seen.safepoint() != safepoint) {
            return "It was at " + address(seen.address())
                    + " when the JVM was last frozen. It is tracked only while you step.";
        }
        return switch (seen.fate()) {
            case STAYED -> "When you step, the selection follows this object through each young or mixed collection.";
            case MOVED -> "This collection moved it here from " + address(seen.from()) + ".";
            case DIED -> "It died in " + when + ", at " + address(seen.from()) + ".";
            case LOST_IN_FULL_COLLECTION ->
                "Lost track of the object in " + when + ": a full collection does not record where objects came from.";
            case LOST_WHILE_RUNNING ->
                "Lost track of the object: the collector ran while the JVM was not frozen. Use Step to track an object.";
            case LOST ->
                "Lost track of the object at #" + seen.safepoint() + ": the collector left no reliable trace of it.";
        };
    }
}
