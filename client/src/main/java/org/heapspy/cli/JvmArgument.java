package org.heapspy.cli;

import org.heapspy.open.SourceSpec;
import picocli.CommandLine;

/** Parses the argument of a command that accepts only a running JVM. */
final class JvmArgument implements CommandLine.ITypeConverter<SourceSpec.Jvm> {
    @Override
    public SourceSpec.Jvm convert(String text) {
        if (text.startsWith("pid:")) {
            try {
                return (SourceSpec.Jvm) SourceSpec.parse(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(String.valueOf(e.getMessage()));
            }
        }
        throw new CommandLine.TypeConversionException("give a running JVM as pid:NUMBER. 'heapspy list' shows them");
    }
}
