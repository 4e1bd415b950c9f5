package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The clients of a service that listens on a port of the loopback address. */
final class ServiceLoad implements AutoCloseable {
    private static final int TIMEOUT_MS = 120_000;
    private static final int LINES = 2000;

    private final int port;
    private final List<Socket> idleSubscribers = new ArrayList<>();

    ServiceLoad(int port) {
        this.port = port;
    }

    /** Sends HTTP requests without cookies, as a crawler does. */
    void browse(int requests) {
        IntStream.range(0, requests).parallel().forEach(request -> {
            try {
                var connection = URI.create("http://127.0.0.1:" + port + "/products?page=" + request)
                        .toURL()
                        .openConnection(Proxy.NO_PROXY);
                connection.setReadTimeout(TIMEOUT_MS);
                try (InputStream page = connection.getInputStream()) {
                    page.readAllBytes();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Sends each line over a connection of its own. */
    void connect() throws IOException {
        for (int i = 0; i < LINES; i++) {
            try (Socket socket = open()) {
                ask(socket, "hello");
            }
        }
    }

    /** Sends all lines over one connection. */
    void send() throws IOException {
        try (Socket socket = open()) {
            for (int i = 0; i < LINES; i++) {
                ask(socket, "line " + i);
            }
        }
    }

    /** Sends lines while one subscriber stays connected and reads nothing. */
    void publish() throws IOException {
        if (idleSubscribers.isEmpty()) {
            idleSubscribers.add(open());
            ask(idleSubscribers.get(0), "subscribe");
        }
        send();
    }

    private Socket open() throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(TIMEOUT_MS);
        return socket;
    }

    private static void ask(Socket socket, String line) throws IOException {
        socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
        InputStream reply = socket.getInputStream();
        for (int next = reply.read(); next != '\n'; next = reply.read()) {
            if (next < 0) {
                throw new IOException("The service closed the connection");
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Socket subscriber : idleSubscribers) {
            subscriber.close();
        }
    }
}
