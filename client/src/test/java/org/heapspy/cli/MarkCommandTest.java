package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkCommandTest {
    private static final String SOUND = """
        import org.heapspy.student.*;
        public class Mine implements GarbageCollector {
            static int runs;
            public Mine() { if (++runs > 1) throw new IllegalStateException("a static field has outlived its run"); }
            public int allocate(Memory m, int bytes) { return m.firstHole(bytes); }
            public void collect(Memory m) {
                System.out.println("[{}]");
                for (int r = 0; r < m.roots(); r++) mark(m, m.root(r));
                for (int o = m.nextObject(m.start()); o != 0; o = m.nextObject(o + 1)) {
                    if (m.isMarked(o)) m.setMarked(o, false); else m.free(o);
                }
            }
            void mark(Memory m, int o) {
                if (o == 0 || m.isMarked(o)) return;
                m.setMarked(o, true);
                for (int f = 0; f < m.fields(o); f++) mark(m, m.field(o, f));
            }
        }
        """;

    @TempDir
    Path folder;

    @Tag("slow")
    @Test
    void eachUsualMistakeFailsAloneWithItsFirstFault() throws IOException {
        Map<String, List<String>> mistakes = new TreeMap<>(Map.of(
                "first field",
                        List.of(
                                "f < m.fields(o)",
                                "f < Math.min(1, m.fields(o))",
                                "script=every-field: Line 10 of Mine.java: C is lost"),
                "marks stay", List.of("m.setMarked(o, false)", "m.sizeOf(o)", "script=second-collection"),
                "a quarter",
                        List.of(
                                "else m.free(o)",
                                "else if (o < m.end() * 3 / 4) m.free(o)",
                                "workload=mixed,seed=1,heap=16k: collect has left garbage"),
                "no compile", List.of("return;", "return", "Mine.java, line 15"),
                "exits",
                        List.of(
                                "System.out.println(\"[{}]\");",
                                "try { System.class.getMethod(\"exit\", int.class).invoke(null, 0); } catch (Exception e) {}",
                                "ended with no verdict"),
                "hoards",
                        List.of(
                                "System.out.println(\"[{}]\");",
                                "long[] all = new long[1 << 28];",
                                "OutOfMemoryError")));
        for (Map.Entry<String, List<String>> each : mistakes.entrySet()) {
            submit(
                    each.getKey(),
                    SOUND.replace(each.getValue().get(0), each.getValue().get(1)));
        }
        submit("sound, too", SOUND);
        submit("copying", Files.readString(Path.of("../docs/homework/CopyingCollector.java")));
        Files.createDirectory(folder.resolve("empty"));

        CommandResult result = CommandResult.of("mark", folder, "--json", "--time-limit", "5min");

        assertThat(result.status()).isEqualTo(3);
        Map<String, JsonNode> verdicts = new HashMap<>();
        new ObjectMapper()
                .readTree(result.out())
                .forEach(verdict -> verdicts.put(verdict.get("submission").asText(), verdict));
        assertThat(verdicts.keySet())
                .filteredOn(name -> verdicts.get(name).get("passed").asBoolean())
                .containsOnly("sound, too", "copying");
        assertThat(verdicts.get("copying").has("reason")).isFalse();
        assertThat(verdicts.get("empty").get("reason").asText()).contains("no .java file");
        mistakes.forEach((name, mistake) ->
                assertThat(verdicts.get(name).get("reason").asText()).as(name).contains(mistake.get(2)));
    }

    @Test
    void anAllocatorThatRefusesAnExactFitFails() throws IOException {
        submit("at the end", SOUND.replace("m.firstHole(bytes)", "m.firstHole(bytes + 16)"));
        submit(
                "in a half",
                Files.readString(Path.of("../docs/homework/CopyingCollector.java"))
                        .replace("used + bytes > half(m)", "used + bytes >= half(m)"));
        submit("in a hole", SOUND.replace("return m.firstHole(bytes);", """
            int hole = m.start();
            for (int o = m.nextObject(hole); o != 0 && o - hole <= bytes; o = m.nextObject(hole)) hole = o + m.sizeOf(o);
            return m.end() - hole >= bytes ? hole : 0;
            """));

        CommandResult result = CommandResult.of("mark", folder, "--time-limit", "5min");

        String refused =
                "failed  script=exact-fit,heap=8k: allocate has refused 256 B, although exactly that much is free in ";
        assertThat(result.out().lines().map(line -> line.replaceFirst(" {2,}", ": ")))
                .contains(
                        "at the end: " + refused + "the heap.",
                        "in a half: " + refused + "the half of the heap that is in use.",
                        "in a hole: " + refused + "the heap.");
    }

    @Test
    void oneThatNeverReturnsIsStoppedAtTheLimit() throws IOException {
        submit(
                "sleeper",
                SOUND.replace(
                        "System.out.println(\"[{}]\");",
                        "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();"));

        CommandResult result = CommandResult.of("mark", folder, "--time-limit", "2s");

        assertThat(result.out())
                .contains("sleeper  failed", "stopped at the time limit of 2 s", "0 of 1 submission passed.");
    }

    @Test
    void aFaultyScenarioOfTheLecturersIsRefusedBeforeAnyoneIsMarked() throws IOException {
        submit("one", SOUND);
        Path scenario = Files.writeString(folder.resolve("extra.gc"), "new A\nfinalize A");

        CommandResult result = CommandResult.of("mark", folder, "--script", scenario);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("extra.gc, line 2");
    }

    private void submit(String student, String source) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve(student).resolve("src")).resolve("Mine.java"), source);
    }
}
