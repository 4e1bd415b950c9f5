package org.heapspy.testing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates a scenario that uses only strongly reachable objects. It keeps its own model of the heap, from which it
 * writes the expectations.
 */
public final class RandomScenario {
    private final Random random;
    private final boolean weak;
    private final Map<String, String> strong = new TreeMap<>();
    private final Map<String, String> weakFields = new TreeMap<>();
    private final Map<String, List<String>> ephemerons = new TreeMap<>();
    private final List<String> lines = new ArrayList<>();
    private int made;
    private boolean started;

    /** With {@code weak} it has weak references, ephemerons and finalizers too. */
    public RandomScenario(int seed, int mostObjects, boolean weak) {
        random = new Random(seed);
        this.weak = weak;
        for (int step = 0; step < 70; step++) {
            addLine(mostObjects);
        }
    }

    /** It ends by expecting what is alive and, if the collector is {@code exact}, that all else is freed. */
    public String text(boolean exact) {
        List<String> all = new ArrayList<>(lines);
        // Each finalizer can put the end of its object off by a collection.
        all.addAll(Collections.nCopies(
                1
                        + (int) lines.stream()
                                .filter(line -> line.startsWith("finalize"))
                                .count(),
                "gc"));
        List<String> live = reachable(true);
        IntStream.rangeClosed(1, made)
                .mapToObj(object -> "N" + object)
                .filter(name -> exact || live.contains(name))
                .forEach(name -> all.add("expect " + (live.contains(name) ? "live " : "freed ") + name));
        weakFields.forEach((field, target) -> {
            if (exact && live.contains(field.split("\\.", 2)[0]) && !live.contains(target)) {
                all.add("expect null " + field);
            }
        });
        return String.join("\n", all);
    }

    private void addLine(int mostObjects) {
        List<String> live = reachable(false);
        String place = live.isEmpty() || random.nextInt(5) == 0
                ? "root r" + random.nextInt(3)
                : any(live) + ".f" + random.nextInt(2);
        int dice = random.nextInt(weak ? 30 : 23);
        if (dice < 4) {
            lines.add((started
                            ? List.of("gc step", "gc step 3", "gc step 8", "gc finish")
                            : List.of("gc start", "gc start", "gc young", "gc young"))
                    .get(dice));
            started = started ? dice < 3 : dice < 2;
        } else if ((dice < 11 || live.isEmpty()) && made < mostObjects) {
            lines.add("new N" + ++made + (random.nextInt(12) == 0 ? " 160" : ""));
            store(place, "N" + made);
        } else if (dice < 20 || live.isEmpty()) {
            store(place, dice < 13 || live.isEmpty() ? "null" : any(live));
        } else if (dice < 23) {
            read(live);
        } else if (dice < 26) {
            String field = any(live) + ".w";
            weakFields.put(field, any(live));
            lines.add("weak " + field + " = " + weakFields.get(field));
        } else if (dice < 28) {
            String field = any(live) + ".e";
            ephemerons.put(field, List.of(any(live), any(live)));
            lines.add("ephemeron " + field + " = " + String.join(" ", ephemerons.get(field)));
        } else if (dice < 29) {
            lines.add("finalize " + any(live));
        } else {
            readWeak(live);
        }
    }

    private void store(String place, String target) {
        strong.put(place, target);
        lines.add(place + " = " + target);
    }

    private void read(List<String> live) {
        List<String> fields = fieldsOf(strong.keySet(), live);
        if (!fields.isEmpty()) {
            String field = any(fields);
            String root = "root r" + random.nextInt(3);
            strong.put(root, strong.get(field));
            lines.add(root + " = " + field);
        }
    }

    /** Whether it has been cleared depends on the collector, so the model must not come to depend on what is read. */
    private void readWeak(List<String> live) {
        List<String> fields = fieldsOf(
                Stream.concat(weakFields.keySet().stream(), ephemerons.keySet().stream())
                        .toList(),
                live);
        if (!fields.isEmpty()) {
            lines.addAll(List.of("root peek = " + any(fields), started ? "gc step 4" : "gc young", "root peek = null"));
        }
    }

    private static List<String> fieldsOf(Collection<String> places, List<String> owners) {
        return places.stream()
                .filter(place -> owners.contains(place.split("\\.", 2)[0]))
                .toList();
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<String> reachable(boolean throughEphemerons) {
        Set<String> found = new LinkedHashSet<>();
        for (int known = -1; known < found.size(); ) {
            known = found.size();
            strong.forEach((place, target) -> {
                if (!target.equals("null") && (place.startsWith("root ") || found.contains(place.split("\\.", 2)[0]))) {
                    found.add(target);
                }
            });
            ephemerons.forEach((place, entry) -> {
                if (throughEphemerons && found.contains(place.split("\\.", 2)[0]) && found.contains(entry.get(0))) {
                    found.add(entry.get(1));
                }
            });
        }
        return List.copyOf(found);
    }
}
