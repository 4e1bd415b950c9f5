package org.heapspy.cli;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.picture.Slides;
import org.heapspy.recording.Recording;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code render} that save a lesson, a scenario or any other run as a series of steps. */
final class SlideOptions {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,6})(?:-(\\d{1,6}))?");

    @Option(
            names = "--lesson",
            paramLabel = "NAME",
            description = "Render a lesson instead of a source. 'heapspy list' shows the lessons.")
    private @Nullable String lesson;

    @Option(
            names = "--steps",
            paramLabel = "LIST",
            description = "The steps to save, as in 0,3,5-8, or all. A PNG or an SVG then becomes a numbered series.")
    private @Nullable String steps;

    @Option(names = "--no-title", description = "Leave the title out.")
    boolean noTitle;

    @Option(names = "--no-code", description = "Leave the pseudocode out.")
    boolean noCode;

    /** Whether the output has several steps. */
    boolean isHandout(String output) {
        return steps != null || isPage(output) || output.endsWith(".pdf");
    }

    /** The lesson or scenario that the user named, or else the plain source. */
    OpenRequest request(SourceArguments arguments, String output) {
        if (lesson != null && arguments.isGiven()) {
            throw arguments.usage("Give --lesson or a source, not both.");
        }
        try {
            if (lesson != null) {
                return OpenRequest.ofLesson(lesson);
            }
            OpenRequest named = OpenRequest.of(arguments.spec()).resolved();
            if (named.lesson() != null || !(arguments.spec() instanceof SourceSpec.File file)) {
                return named;
            }
            // A GC log may also end in .gc, so parse the file to tell. For an HTML page, assume that it is a scenario.
            return isPage(output) && !Recording.isOne(file.path())
                    ? OpenRequest.underMarkSweep(file.path())
                    : Optional.of(file.path())
                            .filter(path ->
                                    path.toString().toLowerCase(Locale.ROOT).endsWith(".gc"))
                            .flatMap(OpenRequest::ofScenario)
                            .orElse(named);
        } catch (IllegalArgumentException e) {
            throw arguments.usage(String.valueOf(e.getMessage()));
        }
    }

    /** The steps that --steps lists, in ascending order. The default is all steps. */
    List<Slides.Step> chosen(List<Slides.Step> all, SourceArguments arguments) {
        if (steps == null || steps.equals("all")) {
            return all;
        }
        var chosen = new BitSet();
        for (String part : steps.split(",", -1)) {
            Matcher range = RANGE.matcher(part.strip());
            int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
            int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (first < 0 || last < first || last >= all.size()) {
                throw arguments.usage(
                        "--steps is all, or like 0,3,5-8. There are the steps 0 to " + (all.size() - 1) + ".");
            }
            chosen.set(first, last + 1);
        }
        return chosen.stream().mapToObj(all::get).toList();
    }

    private static boolean isPage(String output) {
        return output.endsWith(".html") || output.endsWith(".htm");
    }
}
