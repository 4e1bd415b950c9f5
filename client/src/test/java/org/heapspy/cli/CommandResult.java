package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** A command that has run in this JVM. */
record CommandResult(int status, String out, String err) {
    /** Each argument is converted to text, and a list or an array stands for its items. */
    static CommandResult of(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.run(
                new Terminal(out, new PrintWriter(err)),
                Stream.of(arguments).flatMap(CommandResult::wordsOf).toArray(String[]::new));
        return new CommandResult(status, out.toString(), err.toString());
    }

    private static Stream<String> wordsOf(Object argument) {
        if (argument instanceof String[] words) {
            return Stream.of(words);
        }
        return argument instanceof List<?> items
                ? items.stream().map(Object::toString)
                : Stream.of(argument.toString());
    }

    /** As {@link #of}, for a command that must exit with 0. */
    static CommandResult ofSuccess(Object... arguments) {
        CommandResult result = of(arguments);
        assertThat(result.status).as(result.err).isZero();
        return result;
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    List<JsonNode> rows() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(out)
                .readAll();
    }
}
