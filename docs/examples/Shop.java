import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;

/** Keeps 20,000 sessions that it never removes, and dumps its heap to heap.hprof. */
public class Shop {
    static final Map<Integer, Session> SESSIONS = new HashMap<>();

    record Session(String user, byte[] cart) {}

    public static void main(String[] args) throws IOException {
        for (int id = 0; id < 20_000; id++) {
            String user = id % 10 == 0 ? "bob" : "guest";
            SESSIONS.put(id, new Session(id % 5 == 1 ? "alice" : user, new byte[500]));
        }
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap("heap.hprof", true);
    }
}
