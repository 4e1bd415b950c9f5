package org.heapspy.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.ReadableByteChannel;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.heapspy.source.Threads;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    @Property(seed = "3", tries = 30)
    void numbersThatStraddleReadsComeWholeAndBeforeAFailure(
            @ForAll @IntRange(min = 1, max = 200) int longestRead, @ForAll long seed) throws IOException {
        var random = new Random(seed);
        int[] numbers = random.ints(500).toArray();
        ByteBuffer sent = ByteBuffer.allocate(numbers.length * Integer.BYTES);
        sent.asIntBuffer().put(numbers);
        var ahead = new ReadAhead(new ReadableByteChannel() {
            @Override
            public int read(ByteBuffer into) throws IOException {
                if (!sent.hasRemaining()) {
                    throw new SocketException("reset");
                }
                int count = Math.min(sent.remaining(), 1 + random.nextInt(longestRead));
                into.put(sent.slice(sent.position(), count));
                sent.position(sent.position() + count);
                return count;
            }

            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public void close() {}
        });

        ByteBuffer buffer = NOTHING;
        for (int number : numbers) {
            while (buffer.remaining() < Integer.BYTES) {
                buffer = ahead.after(buffer);
            }
            assertThat(buffer.getInt()).isEqualTo(number);
        }
        ByteBuffer last = buffer;
        assertThatThrownBy(() -> ahead.after(last)).isInstanceOf(SocketException.class);
    }

    @Test
    void thereIsSilenceOnlyWhileMoreIsWanted() throws Exception {
        Pipe pipe = Pipe.open();
        var ahead = new ReadAhead(pipe.source());
        pipe.sink().write(ByteBuffer.allocate(1));
        ByteBuffer first = ahead.after(NOTHING);
        first.get();
        assertThat(ahead.silence()).isZero();

        var second = new FutureTask<>(() -> ahead.after(first));
        Threads.start("test", second);
        eventually(() -> assertThat(ahead.silence()).isGreaterThan(Duration.ZERO));

        pipe.sink().close();
        assertThat(second.get()).isNull();
        pipe.source().close();
    }
}
