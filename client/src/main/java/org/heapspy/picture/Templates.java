package org.heapspy.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;

/** Fills the pages that lie beside this class. Each value is escaped as HTML, unless the page asks for it in three braces. */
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
