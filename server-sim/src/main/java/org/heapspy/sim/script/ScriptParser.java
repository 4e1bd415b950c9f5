package org.heapspy.sim.script;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.FieldKind;
import org.heapspy.model.Root;

/** Reads a scenario, a line at a time. */
final class ScriptParser {
    private static final int LONGEST_NAME = 40;
    private static final Pattern LONG_NAME = Pattern.compile("[\\p{L}\\p{N}_']{" + (LONGEST_NAME + 1) + "}");
    private static final String NAME = "([\\p{L}_][\\p{L}\\p{N}_']*)";
    private static final String PLACE = NAME + "\\.([\\p{L}\\p{N}_]+)";
    private static final String IS = " ?= ?";
    private static final Pattern ONE_NAME = Pattern.compile(NAME);
    private static final Pattern ASSIGNMENT = Pattern.compile(NAME + IS + NAME);
    private static final Pattern NEW = Pattern.compile("new (.*?)(?: ([-\\d]\\S*))?");
    private static final Pattern ROOT = Pattern.compile("(?:root|maybe) " + NAME + IS + NAME);
    private static final Pattern READ = Pattern.compile("root " + NAME + IS + PLACE);
    private static final Pattern FIELD = Pattern.compile(PLACE + IS + NAME);
    private static final Pattern WEAK = Pattern.compile("weak " + FIELD);
    private static final Pattern EPHEMERON = Pattern.compile("ephemeron " + FIELD + "(?:(?<=null)|,? " + NAME + ")");
    private static final Pattern FINALIZE = Pattern.compile("finalize (.*)");
    private static final Pattern QUOTED = Pattern.compile("(say|predict)\\s*[\"“](.*)[\"”]\\s*(?:#[^\"]*)?");
    private static final Pattern GC = Pattern.compile("gc(?: (young|start|finish)| (step)(?: ([1-9]\\d{0,5}))?)?");
    private static final Pattern EXPECT = Pattern.compile("expect (freed|live|null) (.*)");
    private static final Pattern EXPECTED_FIELD = Pattern.compile(PLACE);
    private static final String NEW_FORMS = "new NAME, new NAME BYTES, or several names, as in new A B C";
    private static final int USUAL_BYTES = 32;

    private final Declarations declared = new Declarations(this::fault);
    private final List<Script.Line> lines = new ArrayList<>();
    private boolean collecting;
    private int number;

    Script parse(String text) throws ScriptException {
        for (String raw : Script.linesOf(text)) {
            number++;
            Script.checkLength(number, raw);
            String line = raw.split("#", 2)[0].strip().replaceAll(" +", " ");
            Matcher quoted = QUOTED.matcher(raw.strip());
            if (quoted.matches()) {
                add(
                        line,
                        quoted.group(1).equals("say")
                                ? new Statement.Say(quoted.group(2))
                                : new Statement.Predict(quoted.group(2)));
            } else if (!line.isEmpty()) {
                read(line);
            }
        }
        return declared.scriptOf(lines);
    }

    private void add(String text, Statement statement) throws ScriptException {
        if (lines.size() == Script.MOST_STATEMENTS) {
            throw fault("A scenario has at most " + Counts.text(Script.MOST_STATEMENTS) + " statements.");
        }
        lines.add(new Script.Line(number, text, statement));
    }

    private void read(String line) throws ScriptException {
        if (LONG_NAME.matcher(line).find()) {
            throw fault("A name has at most " + LONGEST_NAME + " characters.");
        }
        Matcher field = FIELD.matcher(line);
        if (field.matches()) {
            add(line, setField(field, FieldKind.STRONG, "null"));
            return;
        }
        switch (line.split(" ", 2)[0]) {
            case "new" -> declare(matching(NEW, line, NEW_FORMS));
            case "root" -> add(line, setRoot(line));
            case "maybe" ->
                add(line, setRoot(matching(ROOT, line, "maybe NAME = OBJECT"), Root.Kind.POSSIBLE_VARIABLE));
            case "weak" ->
                add(line, setField(matching(WEAK, line, "weak OBJECT.FIELD = OBJECT"), FieldKind.WEAK, "null"));
            case "ephemeron" -> {
                Matcher found = matching(EPHEMERON, line, "ephemeron OBJECT.FIELD = KEY VALUE");
                add(line, setField(found, FieldKind.KEY, requireNonNullElse(found.group(4), "null")));
            }
            case "finalize" -> {
                for (String name :
                        words(matching(FINALIZE, line, "finalize OBJECT").group(1))) {
                    add("finalize " + name, new Statement.Finalize(declared.object(name)));
                }
            }
            case "gc" ->
                add(
                        line,
                        collect(matching(
                                GC, line, "gc, gc young, gc start, gc step, gc step N (up to 999,999) or gc finish")));
            case "expect" ->
                expect(
                        line,
                        matching(
                                EXPECT,
                                line,
                                "expect freed or expect live, and then the objects' names, or expect null OBJECT.FIELD"));
            case "predict" -> {
                matching(Pattern.compile("predict"), line, "predict, or predict \"A question\"");
                add(line, new Statement.Predict("Which objects will survive?"));
            }
            case "say" -> throw fault("Put the words in double quotes, as in: say \"Hello.\"");
            default ->
                throw fault(
                        setsARootWithoutSayingSo(line)
                                ? "To set a root, write: root " + line
                                : "This is not a statement. A line is like A.next = B, or starts with new, root, weak, ephemeron, finalize, maybe, gc, say, expect or predict.");
        }
    }

    private boolean setsARootWithoutSayingSo(String line) {
        Matcher found = ASSIGNMENT.matcher(line);
        return found.matches()
                && !declared.isObject(found.group(1))
                && (declared.isObject(found.group(2)) || found.group(2).equals("null"));
    }

    private Matcher matching(Pattern form, String line, String forms) throws ScriptException {
        Matcher found = form.matcher(line);
        if (!found.matches()) {
            throw fault("Write " + forms + ".");
        }
        return found;
    }

    private void declare(Matcher found) throws ScriptException {
        long bytes = found.group(2) == null
                ? USUAL_BYTES
                : Bytes.parse(found.group(2)).orElse(0);
        for (String name : words(found.group(1))) {
            matching(ONE_NAME, name, NEW_FORMS);
            add("new " + name, new Statement.New(declared.newObject(name, bytes, number)));
        }
    }

    private Statement setRoot(String line) throws ScriptException {
        Matcher read = READ.matcher(line);
        if (!read.matches()) {
            return setRoot(
                    matching(ROOT, line, "root NAME = OBJECT, root NAME = OBJECT.FIELD, or root NAME = null"),
                    Root.Kind.VARIABLE);
        }
        int slot = declared.slotToRead(read.group(2), read.group(3));
        return new Statement.Read(
                declared.root(read.group(1), Root.Kind.VARIABLE, declared.firstTarget(read.group(2), slot)),
                declared.object(read.group(2)),
                slot);
    }

    private Statement setRoot(Matcher found, Root.Kind kind) throws ScriptException {
        int target = declared.objectOrNull(found.group(2));
        return new Statement.SetRoot(declared.root(found.group(1), kind, target), target);
    }

    /** Null may be stored in a field of any kind without naming that kind. */
    private Statement setField(Matcher found, FieldKind kind, String ephemeronValue) throws ScriptException {
        String owner = found.group(1);
        int object = declared.object(owner);
        int target = declared.objectOrNull(found.group(3));
        int value = declared.objectOrNull(ephemeronValue);
        int slot = kind == FieldKind.KEY
                ? declared.field(owner, found.group(2), kind, target, value)
                : declared.field(owner, found.group(2), kind, target);
        return declared.isEphemeron(owner, slot)
                ? new Statement.SetEphemeron(object, slot, target, value)
                : new Statement.SetField(object, slot, target);
    }

    private Statement collect(Matcher found) throws ScriptException {
        String word = found.group(2) == null ? requireNonNullElse(found.group(1), "all") : found.group(2);
        var kind = Statement.Gc.Kind.valueOf(word.toUpperCase(Locale.ROOT));
        if (!collecting && (kind == Statement.Gc.Kind.STEP || kind == Statement.Gc.Kind.FINISH)) {
            throw fault("No collection is under way. Put gc start before gc " + word + ".");
        }
        collecting = switch (kind) {
            case START -> true;
            case STEP, YOUNG -> collecting;
            case ALL, FINISH -> false;
        };
        return new Statement.Gc(kind, found.group(3) == null ? 1 : Integer.parseInt(found.group(3)));
    }

    private void expect(String line, Matcher found) throws ScriptException {
        List<Integer> named = new ArrayList<>();
        for (String word : words(found.group(2))) {
            if (found.group(1).equals("null")) {
                Matcher field = matching(EXPECTED_FIELD, word, "expect null OBJECT.FIELD");
                add(
                        word,
                        new Statement.ExpectNull(
                                declared.object(field.group(1)), declared.slotToRead(field.group(1), field.group(2))));
            } else {
                named.add(declared.object(word));
            }
        }
        if (!named.isEmpty()) {
            add(line, new Statement.Expect(found.group(1).equals("freed"), named));
        }
    }

    private List<String> words(String list) throws ScriptException {
        List<String> words = Stream.of(list.split("[ ,]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty()) {
            throw fault("A name is missing.");
        }
        return words;
    }

    private ScriptException fault(String cause) {
        return new ScriptException(number, cause);
    }
}
