package org.heapspy.hotspot.memory;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.PlantedJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class JvmMemoryTest {
    /** No such JDK can be had, so the test changes the number that its own JVM has for its release. */
    @Test
    void aJdkAfterThoseThatWereCheckedIsNotRead(@TempDir Path folder) throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseSerialGC")) {
            Path proc = Path.of("/proc/" + jvm.process.pid());
            try (JvmMemory memory = JvmMemory.open(proc, new JvmFacts());
                    var file = new RandomAccessFile(proc.resolve("mem").toFile(), "rw")) {
                file.seek(memory.tables.field("Abstract_VM_Version::_vm_major_version"));
                file.write(ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.nativeOrder())
                        .putInt(JvmMemory.NEWEST_JDK + 1)
                        .array());
            }

            assertThatThrownBy(() -> JvmMemory.open(proc, new JvmFacts())).hasMessage(MemoryObstacle.NEW_JDK.reason);
        }
    }
}
