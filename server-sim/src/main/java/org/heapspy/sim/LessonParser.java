package org.heapspy.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.jspecify.annotations.Nullable;

/** Parses a lesson file. Any line that is not a lesson directive belongs to its scenario. */
final class LessonParser {
    private static final Pattern CUE =
            Pattern.compile("([a-z-]+)(?: +([1-9]\\d{0,5}))? +(say|predict) +\"(.*)\"\\s*(?:#[^\"]*)?");
    private static final int SIDES = 2;

    private final String name;
    private final Map<Integer, String> runsByLine = new TreeMap<>();
    private final Map<Integer, String> atScaleByLine = new TreeMap<>();
    private final List<Side> sides = List.of(new Side(), new Side());
    private String title;
    private String watch = "";
    private String about = "";
    private int number;

    /** One of the two simulations. Lines that are not its own are blank in its script, to preserve line numbers. */
    private static final class Side {
        final StringBuilder script = new StringBuilder();
        final List<Cue> cues = new ArrayList<>();

        /** The script padded with blank lines, so that corresponding lines of the two sides have the same number. */
        final List<String> aligned = new ArrayList<>();
    }

    LessonParser(String name) {
        this.name = name;
        title = name;
    }

    Lesson parse(String text) throws ScriptException {
        for (String line : Script.linesOf(text)) {
            number++;
            Script.checkLength(number, line);
            read(line.strip(), sides);
            sides.forEach(side -> side.script.append('\n'));
        }
        if (runsByLine.isEmpty()) {
            throw new ScriptException(1, "A lesson needs a line such as: run mark-sweep");
        }
        List<SimSettings> settings = new ArrayList<>();
        for (Map.Entry<Integer, String> run : runsByLine.entrySet()) {
            Side side = sides.get(settings.size());
            Script script = Script.parse(side.script.toString());
            var scenario = new Scenario(name, null, String.join("\n", side.aligned), true);
            SimSettings read = settingsOf(run, script.lines().isEmpty() ? null : scenario);
            Setup.requireSupport(read.collector(), script);
            settings.add(read.withCues(side.cues));
        }
        List<SimSettings> atScale = new ArrayList<>();
        for (Map.Entry<Integer, String> run : atScaleByLine.entrySet()) {
            atScale.add(settingsOf(run, null));
        }
        return new Lesson(name, title, watch, about, settings, atScale, text);
    }

    private void read(String line, List<Side> wanted) throws ScriptException {
        String[] words = line.split("\\s+", 2);
        String rest = words.length > 1 ? words[1] : "";
        switch (words[0]) {
            case "title" -> title = rest;
            case "watch" -> watch = rest;
            case "about" -> about = rest;
            case "run" -> add(runsByLine, rest);
            case "then" -> add(atScaleByLine, rest);
            case "left", "right" -> {
                if (wanted.size() < SIDES) {
                    throw new ScriptException(number, "A line can have only one left or right prefix.");
                }
                read(rest, List.of(sides.get(words[0].equals("left") ? 0 : 1)));
            }
            case "at" -> {
                Cue cue = cue(rest);
                wanted.forEach(side -> side.cues.add(cue));
            }
            default -> addToScript(line, wanted);
        }
    }

    private static void addToScript(String line, List<Side> wanted) {
        int next = wanted.stream().mapToInt(side -> side.aligned.size()).max().orElseThrow();
        for (Side side : wanted) {
            side.script.append(line);
            side.aligned.addAll(Collections.nCopies(next - side.aligned.size(), ""));
            side.aligned.add(line);
        }
    }

    private void add(Map<Integer, String> to, String text) throws ScriptException {
        if (to.size() == SIDES) {
            throw new ScriptException(number, "A lesson runs at most two simulations, side by side.");
        }
        to.put(number, SimSettings.PREFIX + text.split("#", 2)[0].strip().replaceFirst("^" + SimSettings.PREFIX, ""));
    }

    /** Rejects settings that name a file: a lesson is untrusted, and must not read or compile other files. */
    private static SimSettings settingsOf(Map.Entry<Integer, String> run, @Nullable Scenario scenario)
            throws ScriptException {
        try {
            SimSettings settings =
                    scenario == null ? SimSettings.parse(run.getValue()) : SimSettings.parse(run.getValue(), scenario);
            if (settings.collectorFile() != null || !Objects.equals(settings.scenario(), scenario)) {
                throw new ScriptException(
                        run.getKey(), "A lesson cannot name a file. Put its scenario in the lesson itself.");
            }
            return settings;
        } catch (IllegalArgumentException e) {
            throw new ScriptException(run.getKey(), String.valueOf(e.getMessage()));
        }
    }

    private Cue cue(String text) throws ScriptException {
        Matcher found = CUE.matcher(text);
        if (!found.matches()) {
            throw new ScriptException(
                    number,
                    "Write at EVENT say \"Words\" or at EVENT predict \"A question\". A number after the event, up to 999,999, picks an occurrence.");
        }
        try {
            return new Cue(
                    OptionText.choice(List.of(SimEvent.values()), "event", found.group(1)),
                    found.group(2) == null ? 1 : Integer.parseInt(found.group(2)),
                    found.group(3).equals("predict"),
                    found.group(4));
        } catch (IllegalArgumentException e) {
            throw new ScriptException(number, String.valueOf(e.getMessage()));
        }
    }
}
