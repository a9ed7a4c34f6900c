package dev.logwright.lab.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Records as JSON: between the lab's processes, and in its state files, which also carry a format version. */
final class Json {
    private static final String FORMAT_FIELD = "format";

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private Json() {}

    /** Returns the value on one line. */
    static String write(Object value) throws JsonProcessingException {
        return MAPPER.writeValueAsString(value);
    }

    static <T> T read(String text, Class<T> type) throws JsonProcessingException {
        // A supervisor that has been running since before an upgrade sends fewer fields.
        return MAPPER.readerFor(type)
                .without(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .readValue(text);
    }

    /** Returns a value as a state file holds it. */
    static JsonNode withFormat(int format, Object value) {
        return MAPPER.createObjectNode().put(FORMAT_FIELD, format).setAll(MAPPER.<ObjectNode>valueToTree(value));
    }

    /** Replaces a file in one step. It starts as a temporary file, which only its owner may read. */
    static void save(Path file, int format, Object value) throws IOException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "draft", ".json");
        try {
            Files.writeString(draft, withFormat(format, value).toPrettyString() + System.lineSeparator());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** What {@link #save} wrote. */
    record Saved(int format, JsonNode content) {
        <T> T as(Class<T> type) throws JsonProcessingException {
            return MAPPER.treeToValue(content, type);
        }
    }

    /**
     * Reads a file that {@link #save} wrote.
     *
     * @throws JsonProcessingException if it is damaged
     * @throws LabException if a later version of Logwright wrote it
     */
    static Saved load(Path file, int newestFormat) throws IOException {
        JsonNode content = MAPPER.readTree(Files.readAllBytes(file));
        JsonNode format = content.path(FORMAT_FIELD);
        if (!format.isInt() || format.intValue() < 1) {
            throw new JsonProcessingException("it names no format") {};
        }
        if (format.intValue() > newestFormat) {
            throw new LabException(file + " is in format " + format + ", and this Logwright reads format "
                    + newestFormat + ". Use the version that wrote it, or another --dir.");
        }
        return new Saved(format.intValue(), content);
    }
}
