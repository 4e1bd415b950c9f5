package org.heapspy.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;

/** Fills the HTML templates in this package. Each value is escaped, unless the template puts it in triple braces. */
final class Templates {
    private Templates() {}

    static String fill(String name, Object values) throws IOException {
        try (var template = new InputStreamReader(requireNonNull(Templates.class.getResourceAsStream(name)), UTF_8)) {
            return Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .compile(template)
                    .execute(values);
        }
    }
}
