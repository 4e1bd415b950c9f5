package org.heapspy.browse;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The children of a row: a few before and after, and between them any number, which are read a page at a time. */
public record Listing(List<Node> before, int count, Listing.Page page, List<Node> after) {
    static final Listing EMPTY = of(List.of());

    public interface Page {
        Stream<? extends Node> between(int from, int to);
    }

    static Listing of(List<? extends Node> nodes) {
        return of(nodes.size(), nodes::get);
    }

    static Listing of(long count, IntFunction<Node> node) {
        return paged(count, (from, to) -> IntStream.range(from, to).mapToObj(node));
    }

    static Listing paged(long count, Page page) {
        return new Listing(List.of(), (int) Math.min(Integer.MAX_VALUE, count), page, List.of());
    }

    Listing under(Node first) {
        return new Listing(Stream.concat(Stream.of(first), before.stream()).toList(), count, page, after);
    }

    Listing above(Node last) {
        return new Listing(
                before,
                count,
                page,
                Stream.concat(after.stream(), Stream.of(last)).toList());
    }
}
