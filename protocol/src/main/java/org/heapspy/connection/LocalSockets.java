package org.heapspy.connection;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up this machine's sockets without connecting to them. Works only on Linux. */
final class LocalSockets {
    private static final String ESTABLISHED = "01";
    private static final String LISTENING = "0A";
    private static final int INODE = 9;
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private LocalSockets() {}

    /**
     * Whether a local client is connected. The original server dies if it accepts a connection whose client has given
     * up, so heapspy does not queue behind another client.
     */
    static boolean hasClient(InetSocketAddress server) {
        var hex = new StringBuilder();
        var words = ByteBuffer.wrap(server.getAddress().getAddress()).order(ByteOrder.nativeOrder());
        while (words.hasRemaining()) {
            hex.append(String.format("%08X", words.getInt()));
        }
        // The IPv6 table ends the address of an IPv4 peer with these same digits.
        String peer = hex + portOf(server);
        return rows().anyMatch(row -> row[2].endsWith(peer) && row[3].equals(ESTABLISHED));
    }

    /** The inodes of the sockets that listen on a local server's port. A restarted server has new ones. */
    static Set<String> listeners(InetSocketAddress server) {
        return server.getAddress().isLoopbackAddress()
                ? rows().filter(row -> row[1].endsWith(portOf(server)) && row[3].equals(LISTENING))
                        .map(row -> row[INODE])
                        .collect(Collectors.toSet())
                : Set.of();
    }

    private static String portOf(InetSocketAddress server) {
        return String.format(":%04X", server.getPort());
    }

    private static Stream<String[]> rows() {
        return Stream.of("/proc/net/tcp", "/proc/net/tcp6")
                .flatMap(LocalSockets::lines)
                .map(row -> BLANKS.split(row.strip(), -1))
                .filter(row -> row.length > INODE);
    }

    private static Stream<String> lines(String table) {
        try {
            return Files.readAllLines(Path.of(table)).stream();
        } catch (IOException | InvalidPathException unknown) {
            return Stream.empty();
        }
    }
}
