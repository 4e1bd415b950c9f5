package org.heapspy.hotspot.live;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An anonymous pipe, and a name in procfs by which a JVM can write to it. Unlike a named pipe it never makes its opener
 * wait, and only this process reads it. So once we are dead, opening it fails and so does writing to it.
 *
 * @param lender for a JVM of another user, who may not look into our procfs: a process of that user with the writing end
 */
record AnonymousPipe(
        Pipe pipe, int capacity, Path name, @Nullable Process lender) implements GatePipe {
    private static final int LARGEST = 1 << 20;
    /** A thread's number is part of the name, so that a process that gets our number later does not get the name too. */
    private static final Path THIS_THREAD = Path.of("/proc/thread-self");

    private static final Duration LENDING = Duration.ofSeconds(5);

    static boolean isSupported() {
        return Files.isDirectory(THIS_THREAD);
    }

    /** The pipe's name is valid for as long as the calling thread lives. */
    static AnonymousPipe open() throws IOException {
        Path descriptors = THIS_THREAD.toRealPath().resolve("fd");
        while (true) {
            Set<Path> before = pipesIn(descriptors).keySet();
            Pipe pipe = Pipe.open();
            Map<Path, Path> made = pipesIn(descriptors);
            made.keySet().removeAll(before);
            // Java does not tell a descriptor's number, and another thread may have made a pipe just now.
            if (made.size() == 1) {
                pipe.source().configureBlocking(false);
                pipe.sink().configureBlocking(false);
                int capacity = pipe.sink().write(ByteBuffer.allocate(LARGEST));
                pipe.source().read(ByteBuffer.allocate(capacity));
                return new AnonymousPipe(
                        pipe, capacity, made.values().iterator().next(), null);
            }
            pipe.source().close();
            pipe.sink().close();
            if (made.isEmpty()) {
                throw new IOException("procfs does not show heapspy's pipes");
            }
        }
    }

    /** The same pipe, with a name that the owner of this file can open. This needs root. */
    AnonymousPipe lentToOwnerOf(Path file) throws IOException {
        Object user = Files.getAttribute(file, "unix:uid");
        Files.setAttribute(name, "unix:uid", user);
        var builder = new ProcessBuilder(
                        "setsid",
                        "setpriv",
                        "--reuid=" + user,
                        "--regid=" + Files.getAttribute(file, "unix:gid"),
                        "--clear-groups",
                        "cat")
                .directory(new File("/"))
                .redirectOutput(name.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        Process cat = builder.start();
        Path descriptors = Path.of("/proc", Long.toString(cat.pid()), "fd");
        for (long end = System.nanoTime() + LENDING.toNanos(); cat.isAlive() && System.nanoTime() - end < 0; ) {
            if (Files.getAttribute(descriptors, "unix:uid").equals(user)) {
                return new AnonymousPipe(pipe, capacity, descriptors.resolve("1"), cat);
            }
            LockSupport.parkNanos(1_000_000);
        }
        cat.destroy();
        throw new IOException("it belongs to another user, and setpriv failed. Run heapspy as that user");
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        return pipe.source().isOpen() ? pipe.source().read(into) : 0;
    }

    @Override
    public boolean write(ByteBuffer bytes) throws IOException {
        pipe.sink().write(bytes);
        return !bytes.hasRemaining();
    }

    @Override
    public void close() throws IOException {
        Optional.ofNullable(lender).ifPresent(Process::destroy);
        pipe.source().close();
        pipe.sink().close();
    }

    /** One descriptor for each pipe. */
    private static Map<Path, Path> pipesIn(Path descriptors) throws IOException {
        Map<Path, Path> pipes = new HashMap<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(descriptors)) {
            for (Path descriptor : all) {
                try {
                    Path target = Files.readSymbolicLink(descriptor);
                    if (target.toString().startsWith("pipe:")) {
                        pipes.put(target, descriptor);
                    }
                } catch (NoSuchFileException ignored) {
                    // Another thread has closed it.
                }
            }
        }
        return pipes;
    }
}
