package org.heapspy.analysis.suspects;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.heapspy.model.OldObjects.Link;
import org.heapspy.model.OldObjects.Root;
import org.heapspy.model.OldObjects.Sample;

/** Names a sample by what a programmer wrote: the line that allocated it, and the field that holds it. */
final class SampleOrigin {
    private static final Pattern OF_THE_JDK =
            Pattern.compile("(javax?|jdk|sun|com\\.sun)\\..*|.*\\[]|.*\\$\\$Lambda.*");

    /** A path does not say which class declares a field, so an inherited one shows only by what it refers to. */
    private static final Pattern INSIDE_OF_A_COLLECTION =
            Pattern.compile("java\\..*\\$(Node|Entry|TreeNode|ThreadLocalMap)(\\[])?");

    private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

    private SampleOrigin() {}

    static boolean isOfTheJdk(String name) {
        return OF_THE_JDK.matcher(name).matches();
    }

    /** The innermost frame of the program's own code, or the innermost frame if all belong to the JDK. */
    static String lineOf(Sample sample) {
        return sample.stack().stream()
                .filter(frame -> !isOfTheJdk(frame))
                .findFirst()
                .or(() -> sample.stack().stream().findFirst())
                .orElse("");
    }

    /**
     * The fields from the root to the holder, which is the nearest field above a collection. Fields below the
     * collection belong to a single entry. Empty if the sample has no path.
     */
    static List<String> pathOf(Sample sample) {
        List<Link> links = sample.path();
        List<String> path = new ArrayList<>();
        for (int at = firstCollection(links); at < links.size(); at++) {
            Link link = links.get(at);
            if (link.className().equals(THREAD_LOCAL_ENTRY)) {
                path.add(0, "a ThreadLocal");
                return path;
            } else if (link.isStatic()
                    || isWritten(
                            link,
                            at == 0 ? sample.className() : links.get(at - 1).className())) {
                path.add(0, link.className().substring(link.className().lastIndexOf('.') + 1) + "." + link.field());
            }
        }
        if (path.isEmpty() && sample.root() != Root.NONE) {
            path.add(sample.root() == Root.LOCAL_VARIABLE ? "a local variable" : "the JVM");
        }
        return path;
    }

    /** The index of the first link inside a collection, or 0 if there is none below the first static field. */
    private static int firstCollection(List<Link> links) {
        for (int at = 0; at < links.size() && !links.get(at).isStatic(); at++) {
            String owner = links.get(at).className();
            if (owner.endsWith("[]") || INSIDE_OF_A_COLLECTION.matcher(owner).matches()) {
                return at;
            }
        }
        return 0;
    }

    private static boolean isWritten(Link link, String target) {
        return !link.field().isEmpty()
                && !isOfTheJdk(link.className())
                && !link.field().equals("elementData")
                && !INSIDE_OF_A_COLLECTION.matcher(target).matches();
    }
}
