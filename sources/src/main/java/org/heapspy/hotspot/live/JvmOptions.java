package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.hotspot.memory.VmFlags;

/**
 * The options that a JVM takes from its command line, its environment and the files that those name. They serve where
 * the JVM cannot be asked: before it starts, and before we know that asking is harmless.
 *
 * @param main the class, jar or module that ends the options, or empty
 */
record JvmOptions(List<String> options, String main) implements VmFlags {
    private static final Pattern TAKES_A_VALUE = Pattern.compile(
            "-cp|-classpath|-p|--(class-path|module-path|upgrade-module-path|add-(modules|exports|opens|reads)|limit-modules|patch-module|enable-native-access|source)");
    private static final Pattern WORD = Pattern.compile("#.*|(?:\"[^\"\\n]*+\"|'[^'\\n]*+'|[^\\s\"'#]++)++");
    private static final String FLAGS_FILE = "-XX:Flags=";
    private static final int LARGEST_FILE = 16 << 20;

    /** {@code arguments} are those after {@code java}, and {@code files} finds a file as the JVM would. */
    static JvmOptions of(List<String> arguments, Map<String, String> environment, Function<String, Path> files) {
        Function<String, Stream<String>> variable = name -> words(environment.getOrDefault(name, ""));
        List<String> launcher = Stream.concat(variable.apply("JDK_JAVA_OPTIONS"), arguments.stream())
                .flatMap(word -> word.startsWith("@") ? wordsIn(files, word.substring(1)) : Stream.of(word))
                .flatMap(word -> word.startsWith("--module=") ? Stream.of(word.split("=", 2)) : Stream.of(word))
                .toList();
        int end = 0;
        while (end < launcher.size() && launcher.get(end).startsWith("-")) {
            end += TAKES_A_VALUE.matcher(launcher.get(end)).matches() ? 2 : 1;
        }
        List<String> options = Stream.of(
                        variable.apply("JAVA_TOOL_OPTIONS"),
                        launcher.stream().limit(end),
                        variable.apply("_JAVA_OPTIONS"))
                .flatMap(each -> each)
                .flatMap(option -> expanded(option, "-XX:VMOptionsFile=", files))
                .toList();
        // Any other option overrides a file of flags, wherever that is named.
        Stream<String> flags = options.stream()
                .filter(option -> option.startsWith(FLAGS_FILE))
                .flatMap(option -> expanded(option, FLAGS_FILE, files))
                .map(flag -> "-XX:" + flag);
        return new JvmOptions(
                Stream.concat(flags, options.stream()).toList(), end < launcher.size() ? launcher.get(end) : "");
    }

    /** The flags in what a JVM has printed, which are its real values wherever they came from. */
    static JvmOptions printedIn(String text) {
        return new JvmOptions(
                text.lines()
                        .filter(line -> line.startsWith("-XX:"))
                        .flatMap(line -> Stream.of(line.split(" ")))
                        .toList(),
                "");
    }

    JvmOptions after(List<String> earlier) {
        return new JvmOptions(Stream.concat(earlier.stream(), options.stream()).toList(), main);
    }

    /** The last mention of a {@code -XX} flag wins. */
    @Override
    public boolean isOn(String flag) {
        return options.lastIndexOf("-XX:+" + flag) > options.lastIndexOf("-XX:-" + flag);
    }

    @Override
    public boolean isNonZero(String flag) {
        return options.stream()
                .filter(option -> option.startsWith("-XX:" + flag + "="))
                .reduce((earlier, later) -> later)
                .filter(option -> !option.endsWith("=0"))
                .isPresent();
    }

    boolean logsAsynchronously() {
        return options.stream().anyMatch(option -> option.startsWith("-Xlog:async"));
    }

    /** SIGQUIT ends such a JVM. */
    boolean leavesSignalsAlone() {
        return options.contains("-Xrs") || isOn("ReduceSignalUsage");
    }

    private static Stream<String> expanded(String option, String prefix, Function<String, Path> files) {
        return option.startsWith(prefix) ? wordsIn(files, option.substring(prefix.length())) : Stream.of(option);
    }

    /** Reading a pipe would take its content from the JVM. */
    private static Stream<String> wordsIn(Function<String, Path> files, String name) {
        try (InputStream in = Files.isRegularFile(files.apply(name))
                ? Files.newInputStream(files.apply(name))
                : InputStream.nullInputStream()) {
            return words(new String(in.readNBytes(LARGEST_FILE), UTF_8));
        } catch (IOException | InvalidPathException unreadable) {
            return Stream.empty();
        }
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("#"))
                .map(word -> word.replaceAll("[\"']", ""));
    }
}
