package org.heapspy.connection;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server listens. */
public record Address(String host, int port) {
    private static final Pattern HOST_PORT = Pattern.compile("(?:\\[([^\\]]+)]|([^\\s:/\\\\]+)):(\\d{1,9})");

    public Address {
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException("A port is a number from 1 to 65535, not " + port + ".");
        }
    }

    /** Reads {@code HOST:PORT}, with an IPv6 host in brackets. Empty if the text has another shape. */
    public static Optional<Address> parse(String text) {
        Matcher parts = HOST_PORT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Address(parts.group(parts.group(1) == null ? 2 : 1), Integer.parseInt(parts.group(3))));
    }

    public static Address of(InetSocketAddress socket) {
        return new Address(socket.getAddress().getHostAddress(), socket.getPort());
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
