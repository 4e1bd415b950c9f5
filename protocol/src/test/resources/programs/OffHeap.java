import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Deflater;

/** Uses memory outside the heap, in the way that its argument names, and then stays busy with malloc and with its heap. */
public final class OffHeap {
    static final List<ByteBuffer> FRAMES = new ArrayList<>();
    static final List<Deflater> PACKERS = new ArrayList<>();
    static volatile Object garbage;

    private OffHeap() {}

    public static void main(String[] args) {
        if (args[0].equals("held")) {
            for (int at = 0; at < 150; at++) {
                FRAMES.add(ByteBuffer.allocateDirect(1 << 20));
            }
            for (int at = 0; at < 100; at++) {
                PACKERS.add(usedDeflater());
            }
            for (int at = 0; at < 20; at++) {
                new Thread(OffHeap::rest, "courier-" + at).start();
            }
        } else if (args[0].equals("freed")) {
            burst(600);
        } else if (args[0].equals("arenas")) {
            Semaphore done = new Semaphore(0);
            for (int at = 0; at < 8; at++) {
                new Thread(() -> {
                            burst(100);
                            done.release();
                            rest();
                        })
                        .start();
                done.acquireUninterruptibly();
            }
        }
        System.out.println("ready");
        while (true) {
            usedDeflater().end();
            garbage = new byte[1000];
            if (args[0].equals("drip")) {
                FRAMES.add(ByteBuffer.allocateDirect(20_000));
            }
            if (args[0].equals("unclosed")) {
                PACKERS.add(usedDeflater());
            }
            LockSupport.parkNanos(5_000_000);
        }
    }

    /** The few that stay keep malloc from giving back the end of its heap. */
    private static void burst(int deflaters) {
        List<Deflater> burst = new ArrayList<>();
        for (int at = 0; at < deflaters; at++) {
            (at % 100 == 99 ? PACKERS : burst).add(usedDeflater());
        }
        burst.forEach(Deflater::end);
    }

    private static void rest() {
        while (true) {
            LockSupport.park();
        }
    }

    private static Deflater usedDeflater() {
        Deflater deflater = new Deflater();
        deflater.setInput(new byte[100_000]);
        deflater.finish();
        deflater.deflate(new byte[1000]);
        return deflater;
    }
}
