package org.heapspy.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.reading.UnsupportedInputException;

/**
 * A file that users bring and heapspy does not open as a source, with what to do instead.
 *
 * @param name the noun phrase after "is" in the error message
 * @param packing whether it is an archive or compression format, and so may hold a log
 */
record ForeignFormat(String name, String advice, boolean packing) {
    static final int HEAD_BYTES = 32;

    static final ForeignFormat SCENARIO =
            of("a scenario", "Run it under a simulated collector, as in: heapspy sim:mark-sweep,script=FILE");
    static final ForeignFormat LESSON =
            of("a lesson", "Open it in the window, under a name that ends in .lesson, as in: heapspy my.lesson");

    private static final String DUMP_AGAIN = "Make a heap dump with jcmd PID GC.heap_dump FILE, and open that.";
    private static final String DUMP_FROM_CORE =
            "If it comes from a HotSpot JVM, convert it to a heap dump with jhsdb jmap --binaryheap --exe JAVA --core FILE, and open that.";
    private static final String DEV_TOOLS = "Load it in the Memory panel of Chrome's DevTools.";
    private static final String JSON_LINES = " To see it here, convert it to heapspy's JSON lines.";
    private static final String OPENJ9_LOG = "open the VM's -verbose:gc log here.";

    private record Sign(String text, ForeignFormat format) {}

    /** How a file starts, with a question mark for any byte. */
    private static final List<Sign> HEADS = List.of(
            packed("\004\"M\030", "lz4"),
            packed("\002!L\030", "lz4"),
            packed("7z\274\257'\034", "7-Zip"),
            packed("\037\235", "compress (.Z)"),
            packed("Rar!\032\007", "RAR"),
            packed("LZIP\001", "lzip"),
            packed("\211LZO\0", "lzop"),
            packed("]\0\0", "lzma"),
            packed("\377\006\0\0sNaPpY", "Snappy"),
            packed("P*M\030", "pzstd"),
            sign(
                    "FLR\0\0\0",
                    "a flight recording in the format from before JDK 9, which Oracle's JDK 7 and 8 write",
                    "Open it in JDK Mission Control, or open the JVM's GC log here. heapspy reads the recordings of OpenJDK 8u262 and later."),
            // The version is no guide: the agent also writes 1.0.2, and old JVMs write 1.0.1. Only the agent starts
            // with a settings record.
            sign(
                    "JAVA PROFILE 1.0.?\0????????????\016",
                    "a file of the old hprof agent (-agentlib:hprof), whose objects have no addresses",
                    DUMP_AGAIN),
            sign("JAVA PROFILE 1.0.?, created", "a text report of the old hprof agent (-agentlib:hprof)", DUMP_AGAIN),
            sign("JAVA PROFILE 1.0.3", "an Android heap dump", "Open it in Android Studio's memory profiler."),
            sign(
                    "\0\022portable heap",
                    "OpenJ9's portable heap dump (.phd), which has no roots and no fields",
                    "Open it in Eclipse MAT with DTFJ, or " + OPENJ9_LOG),
            sign("\177ELF????????????\004\0", "a core file", DUMP_FROM_CORE),
            sign("\317\372\355\376????????\004\0\0\0", "a core file of macOS", DUMP_FROM_CORE),
            sign(
                    "MDMP\223\247",
                    "a Windows minidump",
                    "Open it in WinDbg, or in dotnet-dump if it comes from .NET. If it comes from a HotSpot JVM, convert it to a heap dump with jhsdb jmap --binaryheap."),
            sign("Nettrace", "a .NET trace (.nettrace)", "Open it in PerfView or Visual Studio."),
            sign("\024\0\0\0!FastSerialization", "a .NET heap dump (.gcdump)", "Open it in PerfView or Visual Studio."),
            sign("{\"snapshot\":{", "a heap snapshot of V8 (Node.js or Chrome)", DEV_TOOLS),
            sign("{\"head\":{\"callFrame\":", "a sampling heap profile of V8 (Node.js or Chrome)", DEV_TOOLS));

    /** Formats that are recognised by a regular expression that matches any one line. */
    private static final List<Sign> LINES = List.of(
            sign(
                    "\\[\\d+:(?:0x)?\\p{XDigit}+(?::\\d+)?] +\\d+ ms: (?:Scavenge|Mark-|Minor |pause=)",
                    "a --trace-gc log of V8 (Node.js or Chrome)",
                    "Chrome's DevTools show V8's collections, with node --inspect." + JSON_LINES),
            sign(
                    "\\bgc \\d+ @[\\d.]+s \\d+%",
                    "a gctrace log of Go", "go tool trace shows Go's collections." + JSON_LINES),
            sign(
                    " GC freed \\d.* AllocSpace ",
                    "a GC log of Android",
                    "Android Studio's memory profiler shows its collections." + JSON_LINES),
            sign("^0SECTION +TITLE ", "a javacore of OpenJ9", "Read it as text, or " + OPENJ9_LOG),
            sign(
                    "^0x\\p{XDigit}+ \\[\\d+] (?:OBJ|CLS) ",
                    "a classic heap dump of OpenJ9",
                    "Open it in IBM's HeapAnalyzer, or " + OPENJ9_LOG),
            sign(
                    "^# (?:A fatal error has been detected by|There is insufficient memory for) the Java Runtime",
                    "a JVM's crash report (hs_err)",
                    "Read it as text, or open the JVM's GC log here."),
            sign(
                    "^Full thread dump ",
                    "a thread dump",
                    "It says nothing of objects or collections. Open the JVM's GC log, or the JVM itself as pid:NUMBER."),
            sign("^ *num +#instances +#bytes +class name", "a class histogram of jmap or jcmd", DUMP_AGAIN),
            sign(
                    "\\bYGC +YGCT +FGC +FGCT\\b",
                    "the output of jstat, which does not list individual collections",
                    "Open the JVM's GC log, or the JVM itself as pid:NUMBER."));

    static Optional<ForeignFormat> ofHead(byte[] head) {
        String start = new String(head, ISO_8859_1);
        for (Sign sign : HEADS) {
            if (startsLike(start, sign.text)) {
                return Optional.of(sign.format);
            }
        }
        return Optional.empty();
    }

    static Optional<ForeignFormat> ofLines(List<String> lines) {
        return LINES.stream()
                .filter(sign ->
                        lines.stream().anyMatch(Pattern.compile(sign.text).asPredicate()))
                .map(Sign::format)
                .findFirst();
    }

    UnsupportedInputException refusal() {
        return new UnsupportedInputException("is " + name + ".\n" + advice);
    }

    /** For a folder or an archive with nothing else to read. */
    UnsupportedInputException refusalOfHolder(String file) {
        return new UnsupportedInputException(
                "has nothing that heapspy opens. " + file + " is " + name + ".\n" + advice);
    }

    private static boolean startsLike(String start, String sign) {
        int at = 0;
        while (at < sign.length()
                && at < start.length()
                && (sign.charAt(at) == '?' || sign.charAt(at) == start.charAt(at))) {
            at++;
        }
        return at == sign.length();
    }

    private static ForeignFormat of(String name, String advice) {
        return new ForeignFormat(name, advice, false);
    }

    private static Sign sign(String text, String name, String advice) {
        return new Sign(text, of(name, advice));
    }

    private static Sign packed(String magic, String packer) {
        return new Sign(
                magic,
                new ForeignFormat(
                        "packed with " + packer,
                        "Unpack it first. heapspy itself unpacks gzip, xz, zstd, bzip2, zip and tar.",
                        true));
    }
}
