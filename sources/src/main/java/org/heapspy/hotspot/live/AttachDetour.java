package org.heapspy.hotspot.live;

import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets jcmd attach to a JVM that has the same process id as we see, but a {@code /tmp} of its own, as beside a sidecar. The jcmd
 * of some JDKs then looks for the JVM's socket in our {@code /tmp}, and leaves its request to attach there.
 */
final class AttachDetour implements Closeable {
    private final List<Path> made = new ArrayList<>();

    /** Does nothing for any other JVM. */
    void leadTo(JvmProcess jvm) throws IOException {
        Path ours = Path.of("/tmp");
        Path socket = jvm.attachSocket();
        if (socket.endsWith(".java_pid" + jvm.pid())
                && jvm.hasProcfs()
                && !Files.isSameFile(jvm.temporaryFolder(), ours)) {
            Path link = ours.resolve(socket.getFileName());
            Path request = jvm.temporaryFolder().resolve(".attach_pid" + jvm.pid());
            if (!Files.isSymbolicLink(link)) {
                removeIfStale(link);
                made.add(Files.createSymbolicLink(link, socket));
            }
            if (!Files.exists(socket) && !Files.exists(request, LinkOption.NOFOLLOW_LINKS)) {
                made.add(Files.createFile(request));
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Path file : made) {
            Files.deleteIfExists(file);
        }
    }

    /** A killed JVM with this number may have left its socket. One that answers belongs to a JVM in another namespace. */
    static void removeIfStale(Path socket) throws IOException {
        if (Files.exists(socket)) {
            try {
                SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
            } catch (ConnectException nobodyListens) {
                Files.delete(socket);
            }
        }
    }
}
