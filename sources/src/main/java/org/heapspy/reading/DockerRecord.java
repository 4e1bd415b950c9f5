package org.heapspy.reading;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Optional;

/** A line of Docker's json-file log: some output, and the stream that it was written to. */
record DockerRecord(String log, String stream) {
    private static final JsonFactory JSON = new JsonFactory();

    /** Empty for JSON of another kind. */
    static Optional<DockerRecord> parse(String line) throws IOException {
        String log = null;
        String stream = "";
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (json.nextToken() != JsonToken.VALUE_STRING) {
                    json.skipChildren();
                } else if (field.equals("log")) {
                    log = json.getText();
                } else if (field.equals("stream")) {
                    stream = json.getText();
                }
            }
        }
        return log == null ? Optional.empty() : Optional.of(new DockerRecord(log, stream));
    }
}
