package org.heapspy.open;

import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.connection.Address;
import org.heapspy.connection.GcspyConnection;
import org.heapspy.file.FileSource;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.source.Source;

/** A source as the user names it. */
public sealed interface SourceSpec {
    /** Throws {@link IllegalArgumentException}, with a message for the user, if the text is malformed. */
    static SourceSpec parse(String text) {
        if (Files.exists(Path.of(text))) {
            return new File(Path.of(text));
        } else if (text.startsWith(SimSettings.PREFIX)) {
            return new Simulated(text, SimSettings.parse(text));
        }
        return Address.parse(text).<SourceSpec>map(Server::new).orElseGet(() -> new File(Path.of(text)));
    }

    Source open(boolean pauseAtStart);

    /** What {@link #parse} turns back into this, from any folder. */
    String text();

    /** Whether it is someone's running program. */
    default boolean isVm() {
        return this instanceof Server;
    }

    default String title() {
        return text();
    }

    record Server(Address address) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new GcspyConnection(address, pauseAtStart);
        }

        @Override
        public String text() {
            return address.toString();
        }
    }

    record Simulated(@Override String text, SimSettings settings) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new SimSource(settings, pauseAtStart);
        }
    }

    record File(Path path) implements SourceSpec {
        @Override
        public Source open(boolean pauseAtStart) {
            return new FileSource(path);
        }

        @Override
        public String text() {
            return path.toAbsolutePath().normalize().toString();
        }

        @Override
        public String title() {
            return String.valueOf(path.getFileName());
        }
    }
}
