package org.heapspy.connection;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.heapspy.model.Counts;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.wire.GarbledException;

/** The errors and warnings of a connection, worded for the user. */
record ConnectionErrors(Address address) {

    SourceException unknownHost() {
        return new SourceException("The host " + address.host() + " is unknown. Check its spelling.");
    }

    SourceException unreachable(IOException cause, Duration timeout) {
        if (cause instanceof SocketTimeoutException) {
            return new SourceException(
                    "Connecting to " + address + " timed out after " + Counts.text(timeout.toSeconds(), "second")
                            + ". Check the address and any firewall.",
                    cause);
        }
        return cause instanceof ConnectException
                ? new SourceException(
                        address + " refused the connection. Start the VM's GCspy server, or check the port.", cause)
                : new SourceException(
                        address + " cannot be reached (" + cause.getMessage() + "). Check the address and the network.",
                        cause);
    }

    SourceException servingLocalClient() {
        return new SourceException(
                address + " is busy with another client on this machine. Disconnect that one, then try again.");
    }

    SourceException silent(Duration timeout) {
        return new SourceException(address
                + " does not answer in " + Counts.text(timeout.toSeconds(), "second")
                + ", so it is probably busy with another client. Disconnect that one, then try again.\n"
                + "Take care: the original C server exits if it accepts a connection whose client has already quit.");
    }

    SourceException hungUp() {
        return new SourceException(
                address
                        + " closed the connection without a greeting. It is busy with another client, or it is not a GCspy server.");
    }

    SourceException notGcspy() {
        return new SourceException(address + " is not a GCspy server: it answers in another protocol. Check the port.");
    }

    SourceException cutOff(long frames) {
        return new SourceException("The connection to " + address + " was cut off " + after(frames)
                + ". Check that the VM is still running.");
    }

    SourceException garbled(GarbledException cause, long frames) {
        return new SourceException(
                address + " sent garbled data " + after(frames) + ": " + cause.getMessage()
                        + ". Check the server's GCspy driver.",
                cause);
    }

    Warning stalled() {
        return Warning.of(Warning.Kind.SERVER_STALLED, address.toString());
    }

    Warning noShutdown(long frames) {
        return Warning.of(Warning.Kind.SERVER_ENDED_WITHOUT_SHUTDOWN, address.toString())
                .counting(frames);
    }

    Warning suspended() {
        return Warning.of(Warning.Kind.RAN_WHILE_SUSPENDED, address.toString());
    }

    private static String after(long frames) {
        return frames == 0 ? "before the first safepoint" : "after safepoint " + (frames - 1);
    }
}
