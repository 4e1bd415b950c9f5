package org.heapspy.hotspot.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.heapspy.model.Vm;

/**
 * What a {@code java} program says of itself when it is given none of the user's options.
 *
 * @param jdk the feature release, or 0 if it does not say
 * @param options those that it always has, as from jlink or a script that stands in for it
 */
record JavaProbe(int jdk, List<String> options) {
    private static final Pattern VERSION = Pattern.compile(" version \"([^\"]+)\"");

    static JavaProbe of(String java) throws IOException {
        Process process = Jcmd.undisturbed(List.of(java, "-XX:+PrintCommandLineFlags", "-version"))
                .start();
        process.getOutputStream().close();
        // A script may ignore what it is given, and never end.
        process.onExit()
                .completeOnTimeout(process, Jcmd.USUAL.toSeconds(), TimeUnit.SECONDS)
                .join();
        InputStream output = process.getInputStream();
        String said = new String(output.readNBytes(output.available()), UTF_8);
        process.destroyForcibly();
        Matcher version = VERSION.matcher(said);
        return new JavaProbe(
                version.find() ? Vm.jdkOf(version.group(1)) : 0,
                JvmOptions.printedIn(said).options());
    }
}
