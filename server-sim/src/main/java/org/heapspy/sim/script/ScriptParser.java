package org.heapspy.sim.script;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectTable;
import org.heapspy.sim.heap.Heap;

/** Reads a scenario, a line at a time. */
final class ScriptParser {
    private static final int LONGEST_NAME = 40;
    private static final Pattern LONG_NAME = Pattern.compile("[\\p{L}\\p{N}_']{" + (LONGEST_NAME + 1) + "}");
    private static final String NAME = "([\\p{L}_][\\p{L}\\p{N}_']*)";
    private static final Pattern ASSIGNMENT = Pattern.compile(NAME + " ?= ?" + NAME);
    private static final Pattern NEW = Pattern.compile("new " + NAME + "(?: (\\S+))?");
    private static final Pattern ROOT = Pattern.compile("root " + NAME + " ?= ?" + NAME);
    private static final Pattern FIELD = Pattern.compile(NAME + "\\.([\\p{L}\\p{N}_]+) ?= ?" + NAME);
    private static final Pattern QUOTED = Pattern.compile("(say|predict)\\s*[\"“](.*)[\"”]\\s*(?:#[^\"]*)?");
    private static final Pattern GC = Pattern.compile("gc(?: (young|start|finish)| (step)(?: ([1-9]\\d{0,5}))?)?");
    private static final Pattern EXPECT = Pattern.compile("expect (freed|live) (.*[^ ,]) ?,?");
    private static final int USUAL_BYTES = 32;
    private static final int LARGEST_OBJECT = 1 << 20;

    private final Map<String, Declared> objects = new LinkedHashMap<>();
    private final List<String> roots = new ArrayList<>();
    private final List<Script.Line> lines = new ArrayList<>();
    private boolean collecting;
    private int number;

    private record Declared(int number, int line, long bytes, List<String> fields) {
        int size() {
            return Math.max(Heap.sizeFor(fields.size(), 0), Heap.sizeFor(0, (int)
                    Math.max(0, bytes - Heap.bytesIn(Heap.HEADER_WORDS))));
        }
    }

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
                add(line, statement(line));
            }
        }
        return new Script(
                lines,
                objects.entrySet().stream()
                        .map(object -> new ObjectTable.Shape(
                                "Object",
                                object.getKey(),
                                List.copyOf(object.getValue().fields())))
                        .toList(),
                objects.values().stream().map(Declared::size).toList(),
                List.copyOf(roots));
    }

    private void add(String text, Statement statement) throws ScriptException {
        if (lines.size() == Script.MOST_STATEMENTS) {
            throw fault("A scenario has at most " + Counts.text(Script.MOST_STATEMENTS) + " statements.");
        }
        lines.add(new Script.Line(number, text, statement));
    }

    private Statement statement(String line) throws ScriptException {
        if (LONG_NAME.matcher(line).find()) {
            throw fault("A name has at most " + LONGEST_NAME + " characters.");
        }
        Matcher found = FIELD.matcher(line);
        if (found.matches()) {
            return setField(object(found.group(1)), found.group(2), found.group(3));
        }
        return switch (line.split(" ", 2)[0]) {
            case "new" -> declare(matching(NEW, line, "new NAME, or new NAME BYTES"));
            case "root" -> setRoot(matching(ROOT, line, "root NAME = OBJECT, or root NAME = null"));
            case "gc" ->
                collect(matching(GC, line, "gc, gc young, gc start, gc step, gc step N (up to 999,999) or gc finish"));
            case "expect" -> expect(matching(EXPECT, line, "expect freed or expect live, and then the objects' names"));
            case "predict" -> {
                matching(Pattern.compile("predict"), line, "predict, or predict \"A question\"");
                yield new Statement.Predict("Which objects will survive?");
            }
            case "say" -> throw fault("Put the words in double quotes, as in: say \"Hello.\"");
            default ->
                throw fault(
                        setsARootWithoutSayingSo(line)
                                ? "To set a root, write: root " + line
                                : "This is no statement. A line starts with new, root, gc, say, expect or predict, or is like A.next = B.");
        };
    }

    private boolean setsARootWithoutSayingSo(String line) {
        Matcher found = ASSIGNMENT.matcher(line);
        return found.matches()
                && !objects.containsKey(found.group(1))
                && (objects.containsKey(found.group(2)) || found.group(2).equals("null"));
    }

    private Matcher matching(Pattern form, String line, String forms) throws ScriptException {
        Matcher found = form.matcher(line);
        if (!found.matches()) {
            throw fault("Write " + forms + ".");
        }
        return found;
    }

    private Statement declare(Matcher found) throws ScriptException {
        String name = found.group(1);
        long bytes = found.group(2) == null
                ? USUAL_BYTES
                : Bytes.parse(found.group(2)).orElse(0);
        if (name.equals("null")) {
            throw fault("An object cannot be called null.");
        } else if (objects.containsKey(name)) {
            throw fault(name + " is already the name of the object on line "
                    + object(name).line() + ".");
        } else if (bytes < 1 || bytes > LARGEST_OBJECT) {
            throw fault("A size is from 1 byte to " + Bytes.text(LARGEST_OBJECT) + ", as in 48 or 2k.");
        } else if (objects.size() == Script.MOST_OBJECTS) {
            throw fault("A scenario has at most " + Counts.text(Script.MOST_OBJECTS) + " objects.");
        }
        objects.put(name, new Declared(objects.size() + 1, number, bytes, new ArrayList<>()));
        return new Statement.New(objects.size());
    }

    private Statement setRoot(Matcher found) throws ScriptException {
        if (!roots.contains(found.group(1))) {
            if (roots.size() == Script.MOST_OBJECTS) {
                throw fault("A scenario has at most " + Counts.text(Script.MOST_OBJECTS) + " roots.");
            }
            roots.add(found.group(1));
        }
        return new Statement.SetRoot(roots.indexOf(found.group(1)), value(found.group(2)));
    }

    private Statement setField(Declared owner, String field, String target) throws ScriptException {
        if (!owner.fields().contains(field)) {
            if (owner.fields().size() == Heap.MOST_REFERENCES) {
                throw fault("An object has at most " + Heap.MOST_REFERENCES + " fields.");
            }
            owner.fields().add(field);
        }
        return new Statement.SetField(owner.number(), owner.fields().indexOf(field), value(target));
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

    private Statement expect(Matcher found) throws ScriptException {
        List<Integer> named = new ArrayList<>();
        for (String name : found.group(2).split("[ ,]+", -1)) {
            named.add(object(name).number());
        }
        return new Statement.Expect(found.group(1).equals("freed"), named);
    }

    private int value(String name) throws ScriptException {
        return name.equals("null") ? 0 : object(name).number();
    }

    private Declared object(String name) throws ScriptException {
        Declared declared = objects.get(name);
        if (declared != null) {
            return declared;
        } else if (roots.contains(name)) {
            throw fault(name + " is a root. Name the object itself.");
        }
        throw fault("There is no object " + name
                + Stream.concat(objects.keySet().stream(), Stream.of("null"))
                        .filter(known -> known.equalsIgnoreCase(name) && !known.equals(name))
                        .findFirst()
                        .map(meant -> ". Did you mean " + meant + "?")
                        .orElse(" yet. Make it with: new " + name));
    }

    private ScriptException fault(String cause) {
        return new ScriptException(number, cause);
    }
}
