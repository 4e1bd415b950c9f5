package org.heapspy.paint;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.SpaceLayout;

/** What a colour stands for. Each has one colour in every view, under a key of the theme. */
public enum Meaning {
    YOUNG("young", "Eden", "Young", "Nursery"),
    SURVIVOR("survivor", "Survivor", "Survivors", "From", "To"),
    OLD("old", "Old", "Old or humongous", "Mature", "Tenure", "Tenured"),
    HUMONGOUS(
            "humongous",
            "Humongous",
            "Humongous start",
            "Humongous continued",
            "Pinned humongous start",
            "Large objects"),
    /** Memory in use, of no known age. In a space of a known age, it takes that colour. */
    USED("used", "Live", "In use", "Regular", "Reachable"),
    PINNED("pinned", "Pinned", "Archive"),
    COLLECTION_SET("collectionSet", "Collection set", "Pinned collection set", "Evacuating"),
    FREE("free", "Free", "Empty", "Uncommitted", "Reserved"),
    GARBAGE("garbage", "Garbage", "Trash", "Unreachable"),
    FLOATING_GARBAGE("floatingGarbage", "Floating garbage"),
    FORWARDED("forwarded", "Forwarded"),
    TROUBLE("trouble", "Lost"),
    /** Whatever is too small to have a colour of its own. */
    OTHER("other", "Other holders", "Other classes"),
    MIXED("mixed"),
    FULL("full"),
    /** Free memory next to mark colours, since the usual colour for free is nearly white or nearly black. */
    FREE_BESIDE_MARKS("freeBesideMarks"),
    FREE_LIST("freeList"),
    /** A pointer that has just been written. */
    WRITTEN("written"),
    /** A box has an edge, so it can be whiter than a tile. */
    WHITE_BOX("whiteBox"),
    WHITE("white", "White"),
    GREY("grey", "Grey", "Gray"),
    BLACK("black", "Black"),
    GREW("grew"),
    SHRANK("shrank");

    private final String key;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    Meaning(String key, String... names) {
        this.key = "heapspy." + key;
        this.names = List.of(names);
    }

    public static Meaning of(GcCollection.Scope scope) {
        return switch (scope) {
            case YOUNG -> YOUNG;
            case MIXED -> MIXED;
            case MAJOR -> OLD;
            case FULL -> FULL;
        };
    }

    /** Looks up a meaning by name, since the GCspy protocol identifies spaces and kinds of tile only by their names. */
    public static Optional<Meaning> named(String name) {
        return Stream.of(values())
                .filter(meaning -> meaning.names.stream().anyMatch(name::equalsIgnoreCase))
                .findFirst();
    }

    /** The meaning of the used memory in the space with this name. */
    public static Meaning ofSpace(String name) {
        return named(name).filter(EnumSet.range(YOUNG, HUMONGOUS)::contains).orElse(USED);
    }

    /** The meaning of a kind of tile in a space. */
    public static Optional<Meaning> ofKind(SpaceLayout space, String kind) {
        return named(kind).map(meaning -> meaning == USED ? ofSpace(space.name()) : meaning);
    }

    public String key() {
        return key;
    }
}
