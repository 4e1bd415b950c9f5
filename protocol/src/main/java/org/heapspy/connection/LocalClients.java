package org.heapspy.connection;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds out, without connecting, whether a program on this machine is already a server's client. The original
 * server dies when it accepts a connection whose client has given up waiting, so it is best not to queue at all.
 * Only Linux tells.
 */
final class LocalClients {
    private static final String ESTABLISHED = "01";
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private LocalClients() {}

    static boolean anyOf(InetSocketAddress server) {
        byte[] address = server.getAddress().getAddress();
        var hex = new StringBuilder();
        var words = ByteBuffer.wrap(address).order(ByteOrder.nativeOrder());
        while (words.hasRemaining()) {
            hex.append(String.format("%08X", words.getInt()));
        }
        // The IPv6 table ends the address of an IPv4 peer with these same digits.
        String peer = hex + String.format(":%04X", server.getPort());
        return lists(Path.of("/proc/net/tcp"), peer) || lists(Path.of("/proc/net/tcp6"), peer);
    }

    private static boolean lists(Path table, String peer) {
        try (Stream<String> rows = Files.lines(table)) {
            return rows.map(row -> BLANKS.split(row.strip(), -1))
                    .anyMatch(row -> row.length > 3 && row[2].endsWith(peer) && row[3].equals(ESTABLISHED));
        } catch (IOException | UncheckedIOException unknown) {
            return false;
        }
    }
}
