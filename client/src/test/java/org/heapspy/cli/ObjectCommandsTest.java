package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectCommandsTest {
    private static final String RING = ",script=../docs/homework/ring.gc";

    @TempDir
    Path folder;

    @Test
    void objectsComeLargestRetainedFirst() {
        assertThat(CommandResult.of("export", "sim:refcount" + RING, "--table", "objects", "--at", "11", "--top", "3")
                        .out()
                        .lines())
                .containsExactly(
                        "{\"address\":\"0x40000000\",\"class\":\"Object\",\"bytes\":32,\"reachable\":true,\"retainedBytes\":64,\"space\":\"Heap\",\"tile\":0,\"name\":\"A\",\"strength\":\"strong\"}",
                        "{\"address\":\"0x40000060\",\"class\":\"Object\",\"bytes\":32,\"reachable\":true,\"retainedBytes\":32,\"space\":\"Heap\",\"tile\":6,\"name\":\"D\",\"strength\":\"strong\"}",
                        "{\"address\":\"0x40000020\",\"class\":\"Object\",\"bytes\":32,\"reachable\":false,\"retainedBytes\":0,\"space\":\"Heap\",\"tile\":2,\"name\":\"B\",\"strength\":\"none\"}");
        assertThat(CommandResult.of("export", "sim:semispace" + RING, "--table", "classes")
                        .out())
                .isEqualTo("{\"class\":\"Object\",\"instances\":2,\"bytes\":64,\"retainedBytes\":64}\n");
    }

    @Test
    void whyGivesThePathOrSaysGarbage() throws IOException {
        assertThat(CommandResult.of("why", "sim:mark-compact" + RING, "D", "--json")
                        .json()
                        .findValuesAsText("via"))
                .containsExactly("root list", "next");
        assertThat(CommandResult.of("why", "sim:refcount" + RING, "0x40000028", "--at", "11")
                        .out())
                .startsWith("B is garbage. Other garbage points to it");
        assertThat(CommandResult.of("why", "sim:mark-sweep" + RING, "B").status())
                .isEqualTo(1);
    }

    @Test
    void aFalseExpectationIsStatus1WithItsLineAndStillHasItsPicture() {
        Path picture = folder.resolve("ring.svg");

        CommandResult result = CommandResult.of("render", "sim:refcount" + RING, "--view", "objects", "-o", picture);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("line 15");
        assertThat(picture).content().contains(">count<", ">1<", "write(field, new):");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sim:generational,heap=64k", "sim:regional,heap=64k", "sim:mark-compact,heap=16k"})
    void aRecordingHasTheObjectsOfEverySafepoint(String source) {
        String file = folder.resolve("run.heapspy").toString();
        CommandResult.of("record", source, "--count", "300", "-o", file);

        for (String at : List.of("0", "117", "299")) {
            assertThat(CommandResult.of("export", file, "--table", "objects", "--at", at)
                            .out())
                    .isNotEmpty()
                    .isEqualTo(CommandResult.of("export", source, "--table", "objects", "--at", at)
                            .out());
        }
    }
}
