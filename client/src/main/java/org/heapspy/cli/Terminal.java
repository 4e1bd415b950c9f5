package org.heapspy.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import org.heapspy.export.Json;
import org.heapspy.text.Printable;

/** Where a command's results and remarks go. */
record Terminal(Writer out, PrintWriter err) {
    void print(String text) throws IOException {
        out.write(Printable.text(text) + "\n");
        out.flush();
    }

    void printJson(Object value) throws IOException {
        JsonGenerator json = Json.lines(out);
        Json.writeLine(json, value);
        json.flush();
    }

    void error(String text) {
        remark("heapspy: " + text);
    }

    void remark(String text) {
        err.println(Printable.text(text));
    }

    /** Whether the output is a terminal. On JDK 22 to 24, {@code System.console()} is non-null even without one. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean isInteractive() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
