package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.function.IntPredicate;

/** The instances of one class of nodes, and of its subclasses. */
final class Nodes {
    private final NodeClass.Holds holds;
    private final IntPredicate instances;
    private final Fields fields;
    private final Field key;
    private final Field value;
    private final Field isData;
    private final int nullKey;

    Nodes(JdkClasses jdk, NodeClass type) {
        holds = type.holds;
        instances = jdk.instancesOf(type.className);
        fields = jdk.fieldsOf(type.className);
        key = switch (holds) {
            case ENTRY, ENTRY_UNLESS_NULL -> fields.reference("key");
            case WEAK_ENTRY -> fields.reference("referent");
            case NOTHING, ITEM, ITEM_UNLESS_NULL, ITEM_IF_DATA -> fields.reference();
        };
        value = holds == NodeClass.Holds.NOTHING ? fields.reference() : fields.reference("value", "val", "item");
        isData = fields.primitive("isData");
        nullKey = type == NodeClass.WEAK_HASH_MAP ? jdk.constant("java.util.WeakHashMap", "NULL_KEY") : NONE;
    }

    Field key() {
        return key;
    }

    Field link(String... names) {
        return fields.reference(names);
    }

    boolean includes(int object) {
        return instances.test(object);
    }

    /** Follows links until a visited node or an object of another class. False if the action stopped the walk. */
    boolean follow(int first, Field link, VisitedSet visited, IntPredicate action) {
        for (int node = first; includes(node) && visited.add(node); node = link.target(node)) {
            if (!action.test(node)) {
                return false;
            }
        }
        return true;
    }

    /** Passes on the node's entry, if it holds one. False if the visitor stops. */
    boolean visit(int node, EntryVisitor visitor) {
        int itsKey = key.target(node);
        int itsValue = value.target(node);
        boolean holdsEntry = switch (holds) {
            case NOTHING -> false;
            case ENTRY, WEAK_ENTRY, ITEM -> true;
            case ENTRY_UNLESS_NULL -> itsKey != NONE && itsValue != NONE;
            case ITEM_UNLESS_NULL -> itsValue != NONE;
            // A node that is its own item was cancelled.
            case ITEM_IF_DATA -> itsValue != NONE && itsValue != node && isData.isTrue(node);
        };
        return !holdsEntry || visitor.entry(Structure.unmasked(itsKey, nullKey), itsValue);
    }
}
