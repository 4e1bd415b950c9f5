package org.heapspy.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.awt.Point;
import java.awt.event.MouseEvent;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import org.heapspy.model.MemoryKind;
import org.heapspy.paint.Theme;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.OffHeapJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ProcessWindowTest extends WindowTestBase {
    @Test
    void theProcessPictureLeadsFromDirectMemoryToItsHolder() throws IOException {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "held", "-XX:+UseG1GC")) {
            open(jvm.source, false);
            expect("Application", "running");
            eventually(() ->
                    assertThat(isShowing("Show Process", AbstractButton.class)).isTrue());
            click("Show Process");
            expect("Process memory", "Resident");
            expect("Size of Direct buffers", "151 MB");

            JComponent tiles = find("Process tiles", JComponent.class);
            List<Point> direct = onSwing(() -> IntStream.range(0, tiles.getHeight() / 4)
                    .mapToObj(row -> new Point(20, 4 * row))
                    .filter(point -> String.valueOf(
                                    tiles.getToolTipText(new MouseEvent(tiles, 0, 0, 0, point.x, point.y, 0, false)))
                            .startsWith("Direct buffers"))
                    .toList());
            assertThat(direct.stream().map(point -> pixel(tiles, point)))
                    .contains(Theme.LIGHT.of(MemoryKind.DIRECT_BUFFERS));

            assertThat(isShowing("Why is its buffer alive?", AbstractButton.class))
                    .isFalse();
            robot.click(tiles, direct.get(direct.size() / 2));
            click("Why is its buffer alive?");
            expect("Object heading", "DirectByteBuffer");

            click("Find the owners");
            expect("Size of OffHeap.PACKERS", "in 100 deflaters");
            expect("Size of OffHeap.FRAMES", "150 MB in 150 buffers");
            click("Why is it alive? OffHeap.FRAMES");
            expectText("Object: Why is it alive?", "system class");
        }
    }
}
