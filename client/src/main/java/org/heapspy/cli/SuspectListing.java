package org.heapspy.cli;

import java.io.IOException;
import java.util.List;
import org.heapspy.analysis.suspects.Suspect;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.text.Printable;
import org.heapspy.text.SuspectText;

/** What {@code leaks} prints of a flight recording. */
final class SuspectListing {
    private static final int MOST_ROWS = 10;

    private SuspectListing() {}

    static void print(List<Suspects> processes, Terminal terminal) throws IOException {
        List<Suspect> all = Suspects.ranked(processes);
        for (Suspect suspect : all.stream().filter(Suspect::keepsGrowing).toList()) {
            terminal.print("leak: " + SuspectText.of(suspect) + " " + SuspectText.of(suspect.trend()) + ".");
            if (!suspect.path().isEmpty()) {
                terminal.print("      Path: " + Printable.line(String.join(" › ", suspect.path())));
            }
        }
        terminal.print((verdict(all) + " " + SuspectText.howToGetMore(processes)).strip());
        terminal.print("");
        for (Suspect suspect : all.stream().limit(MOST_ROWS).toList()) {
            terminal.print("%-22s  %s".formatted(SuspectText.of(suspect.trend()), SuspectText.of(suspect)));
        }
    }

    private static String verdict(List<Suspect> all) {
        if (all.stream().anyMatch(Suspect::keepsGrowing)) {
            return "A cache that is still filling looks the same.";
        }
        return all.stream().allMatch(suspect -> suspect.trend() == Suspect.Trend.UNKNOWN)
                ? "Cannot tell: the samples of old objects prove nothing."
                : "No sampled holder is seen to keep growing. The JVM samples few objects, so it can miss a slow leak.";
    }
}
