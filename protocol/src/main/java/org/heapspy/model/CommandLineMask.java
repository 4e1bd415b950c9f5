package org.heapspy.model;

import static org.heapspy.model.Secrets.MASK;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks a command line, except for the JVM's own options, the names of other options, and the main class or jar. */
final class CommandLineMask {
    /** A JVM reports its command with no quotes, though the path that it starts with may have spaces. */
    private static final Pattern WORD = Pattern.compile(
            "\"([^\"]*+)\"(?!\\S)|^(?:[A-Za-z]:|\\.{0,2})[/\\\\](?:(?! -)[^=?:\"]){0,300}?(?:\\.[jw]ar|javaw?(?:\\.exe)?)(?!\\S)|\\S++");

    private static final Pattern LAUNCHER = Pattern.compile("(?s)(.*[/\\\\])?javaw?(\\.exe)?");
    private static final String PATH_OPTIONS =
            "-cp|-classpath|--(class-path|module-path|upgrade-module-path|add-(modules|exports|opens|reads)|limit-modules|patch-module|enable-native-access|illegal-access|source)";
    /** The string-valued flags that take a file, a mode or a method, and never a shell command. */
    private static final String TEXT_FLAGS =
            "\\w+(File|Path)|Flags|AOT\\w+|AllocateHeapAt|ArchiveClassesAtExit|CompilationMode|CompileCommand|CompileOnly|DumpLoadedClassList"
                    + "|FlightRecorderOptions|StartFlightRecording|MetaspaceReclaimPolicy|NativeMemoryTracking|ShenandoahGC(Heuristics|Mode)";

    /** The system properties that a launcher sets or the JVM reads, and whose values are only paths or modes. */
    static final String OWN_PROPERTY =
            "-D(java\\.(home|class\\.path|library\\.path|ext\\.dirs|io\\.tmpdir|awt\\.headless)"
                    + "|sun\\.(boot\\.library\\.path|java\\.launcher(\\.pid)?)|user\\.(dir|timezone|language|country)|file\\.encoding"
                    + "|com\\.ibm\\.(oti\\.vm\\.bootstrap\\.library\\.path|tools\\.attach\\.enable))=";
    /** OpenJ9's other dump options are masked, since they may contain a shell command. */
    static final String NO_DUMP = "-Xdump:([a-z+]++:)?none\\b";

    private static final Pattern OWN_OPTION = Pattern.compile("(?s)"
            + String.join(
                    "|",
                    "-XX:[+-]\\w+",
                    "-XX:\\w+=-?[\\d.]+[kKmMgGtT]?",
                    "-XX:(" + TEXT_FLAGS + ")([=:].*)?",
                    "-X(m[a-z]{1,4}|ss|softmx)[\\d.]+[kKmMgGtT]?",
                    "-X(int|comp|mixed|batch|rs|debug|diag|noclassgc|(no)?compressedrefs)",
                    "-X(log|loggc|share|verify|check|bootclasspath(/[ap])?|gc|gcpolicy|trace|verbosegclog|shareclasses)(:.*)?",
                    "-(server|client|showversion|esa|dsa)|--enable-preview",
                    "-(verbose|ea|da|(en|dis)ableassertions)(:[\\w.$]*)?",
                    "-(javaagent|agentlib|agentpath):[^=]*",
                    "-D[\\w.-]+=?",
                    OWN_PROPERTY + ".*",
                    NO_DUMP,
                    "(" + PATH_OPTIONS + ")=.*"));
    private static final Pattern TAKES_A_PATH = Pattern.compile(PATH_OPTIONS);
    private static final Pattern NAME_OF_VALUE =
            Pattern.compile("(-D|--|-XX:)[\\w.-]++=|-(javaagent|agentlib|agentpath):[^=]*+=|-X[a-z]++:");
    private static final Pattern LONG_OPTION = Pattern.compile("--[a-z][a-z.-]*");
    private static final Pattern CLASS_IN_PACKAGE = Pattern.compile("[a-z][a-z\\d_.]*\\.[A-Z][A-Za-z]*");
    private static final String SOURCE_LAUNCHER = "com.sun.tools.javac.launcher.";

    private final Matcher words;
    private final List<String> kept = new ArrayList<>();
    /** Whether the next word may continue a value that has been masked. */
    private boolean inValue;
    /** Whether an argument file was seen. It may name the main class, making all later words program arguments. */
    private boolean afterFile;

    private CommandLineMask(String line) {
        words = WORD.matcher(line);
    }

    static String apply(String line) {
        return new CommandLineMask(line).masked();
    }

    private String masked() {
        boolean amongOptions = true;
        while (amongOptions && words.find()) {
            amongOptions = take(word());
        }
        if (!amongOptions && words.find()) {
            boolean isSource = last().contains(SOURCE_LAUNCHER) && word().endsWith(".java");
            if (isSource) {
                keep(word());
            }
            if ((!isSource || words.find()) && !last().equals(MASK)) {
                kept.add(MASK);
            }
        }
        return String.join(" ", kept);
    }

    /** Keeps or masks a word, and returns whether more JVM options may follow it. */
    private boolean take(String word) {
        boolean mayBeValue = inValue;
        inValue = false;
        Matcher name = NAME_OF_VALUE.matcher(word);
        if ((kept.isEmpty() && LAUNCHER.matcher(word).matches())
                || OWN_OPTION.matcher(word).matches()) {
            keep(word);
        } else if (TAKES_A_PATH.matcher(word).matches() || (word.equals("-p") && !afterFile)) {
            keepWithNext(word);
        } else if (word.equals("-jar") || (word.matches("-m|--module") && !afterFile)) {
            keepWithNext(word);
            return false;
        } else if (word.startsWith("--module=")) {
            keep(word);
            return false;
        } else if (word.startsWith("@") && !mayBeValue && !afterFile) {
            keep(word);
            afterFile = true;
        } else if (name.lookingAt()) {
            keep(name.group() + MASK);
            inValue = words.group(1) == null && !word.equals(name.group() + MASK);
        } else if (LONG_OPTION.matcher(word).matches()) {
            keep(word);
            inValue = true;
        } else {
            boolean isMain = !word.startsWith("-")
                    && !afterFile
                    && (!mayBeValue || CLASS_IN_PACKAGE.matcher(word).matches());
            keep(isMain ? word : MASK);
            return false;
        }
        return true;
    }

    private void keepWithNext(String option) {
        keep(option);
        if (words.find()) {
            keep(word());
        }
    }

    private void keep(String word) {
        kept.add(word.chars().anyMatch(Character::isWhitespace) ? '"' + word + '"' : word);
    }

    private String word() {
        return words.group(1) == null ? words.group() : words.group(1);
    }

    private String last() {
        return kept.get(kept.size() - 1);
    }
}
