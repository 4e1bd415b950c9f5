package shop;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** The fault: the ThreadLocal is never removed, and Tomcat's threads outlive the request. */
public class AuditFilter implements Filter {
    record Step(Instant time, String detail) {}

    private static final ThreadLocal<Deque<Step>> STEPS = ThreadLocal.withInitial(ArrayDeque::new);

    static void note(String detail) {
        STEPS.get().add(new Step(Instant.now(), detail));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        note("request " + Samples.text(3000));
        chain.doFilter(request, response);
        note("response " + Samples.text(7000));
    }
}
