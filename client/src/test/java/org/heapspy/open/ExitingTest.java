package org.heapspy.open;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Test;

class ExitingTest {
    /** Runs each source while its JVM exits, as a window that is reconnecting does at Ctrl-C. */
    public static void main(String[] sources) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            for (String name : sources) {
                try (Source source = SourceSpec.parse(name).open(true)) {
                    source.run(frame -> System.out.println("a frame"));
                    System.out.println("nothing");
                } catch (SourceException e) {
                    System.out.println(e.getMessage());
                }
            }
        }));
    }

    @Test
    void noVmIsTouchedOnceHeapspyIsExiting() throws IOException {
        String output = Programs.output(new ProcessBuilder(Programs.javaCommand(
                List.of(),
                ExitingTest.class,
                Programs.freeAddress().toString(),
                "pid:" + ProcessHandle.current().pid())));

        assertThat(output.lines()).containsExactly("nothing", "nothing");
    }
}
