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
    private static final int FORMAT = 1;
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
        return MAPPER.readValue(text, type);
    }

    /** Replaces a file in one step. It starts as a temporary file, which only its owner may read. */
    static void save(Path file, Object value) throws IOException {
        ObjectNode content = MAPPER.createObjectNode().put(FORMAT_FIELD, FORMAT);
        content.setAll(MAPPER.<ObjectNode>valueToTree(value));
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "draft", ".json");
        try {
            Files.writeString(draft, content.toPrettyString() + System.lineSeparator());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Reads a file that {@link #save} wrote.
     *
     * @throws JsonProcessingException if it is damaged
     * @throws LabException if another version of Logwright wrote it
     */
    static <T> T load(Path file, Class<T> type) throws IOException {
        JsonNode content = MAPPER.readTree(Files.readAllBytes(file));
        JsonNode format = content.path(FORMAT_FIELD);
        if (!format.isInt()) {
            throw new JsonProcessingException("it names no format") {};
        }
        if (format.intValue() != FORMAT) {
            throw new LabException(file + " is in format " + format + ", and this Logwright reads format " + FORMAT
                    + ". Use the version that wrote it, or another --dir.");
        }
        return MAPPER.treeToValue(content, type);
    }
}
