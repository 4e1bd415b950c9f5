package org.heapspy.cli;

import org.heapspy.source.SourceException;
import org.heapspy.window.WindowOptions;
import picocli.CommandLine;

/** Lets the window tests start from a command line. */
public final class WindowProbe {
    private WindowProbe() {}

    public static WindowOptions optionsOf(String... arguments) throws SourceException {
        var command = new WindowCommand();
        new CommandLine(command).parseArgs(RotatedArguments.joined(arguments));
        return command.options();
    }
}
