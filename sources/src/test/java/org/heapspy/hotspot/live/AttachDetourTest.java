package org.heapspy.hotspot.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class AttachDetourTest {
    @Test
    void aSocketIsRemovedOnlyOnceNobodyListensOnIt(@TempDir Path folder) throws IOException {
        Path socket = folder.resolve(".java_pid7");
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
            AttachDetour.removeIfStale(socket);
            assertThat(socket).exists();
        }
        AttachDetour.removeIfStale(socket);
        assertThat(socket).doesNotExist();
    }
}
