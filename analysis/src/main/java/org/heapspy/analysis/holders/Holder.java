package org.heapspy.analysis.holders;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.Strength;

/**
 * A place in the program that someone would change, with the objects of one strength that it holds.
 *
 * @param named that place or, for what several hold together, up to three of them
 * @param andOthers whether more places than those hold the objects
 * @param places how many instances of the place it stands for, such as one per thread
 * @param entries of its collections, or 0 if it has none
 * @param nativeBytes of its direct buffers, outside the heap
 * @param mainClass the class whose instances, with their parts, take most of its bytes
 * @param instances of that class
 * @param object the first object that the place refers to
 * @param last the last such object, which is another thread's if the place is in several threads
 */
public record Holder(
        List<Place> named,
        boolean andOthers,
        Strength strength,
        long places,
        long entries,
        long objects,
        long retainedBytes,
        long nativeBytes,
        String mainClass,
        long instances,
        int object,
        int last) {
    public Place place() {
        return named.get(0);
    }

    /** The name used in tables and conditions. */
    public String name() {
        List<String> names = Stream.concat(
                        named.stream().map(Place::name), Stream.of("others").filter(word -> andOthers))
                .toList();
        return names.size() == 1
                ? names.get(0)
                : String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
    }

    /** Inside the heap and outside it. */
    public long allBytes() {
        return retainedBytes + nativeBytes;
    }

    /** Whether several places hold its objects together. */
    public boolean isShared() {
        return named.size() > 1 || andOthers;
    }
}
