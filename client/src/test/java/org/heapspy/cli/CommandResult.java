package org.heapspy.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** A command that has run in this JVM. */
record CommandResult(int status, String out, String err) {
    static CommandResult of(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.run(new Terminal(out, new PrintWriter(err)), arguments);
        return new CommandResult(status, out.toString(), err.toString());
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
