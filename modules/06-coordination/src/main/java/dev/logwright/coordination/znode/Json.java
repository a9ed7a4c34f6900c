package dev.logwright.coordination.znode;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A record as the text of a znode: {@code {"version":1,"topic_id":...}}, where the version is the format's. */
public final class Json {
    private static final int FORMAT = 1;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    public static String write(Record value) {
        ObjectNode fields = MAPPER.valueToTree(value);
        return MAPPER.createObjectNode().put("version", FORMAT).setAll(fields).toString();
    }

    /**
     * Parses a znode's data.
     *
     * @param path only to say which znode is at fault
     * @throws UnreadableZnodeException if it is not such a record, or is in a newer format
     */
    public static <T extends Record> T read(String path, String data, Class<T> type) {
        try {
            JsonNode fields = MAPPER.readTree(data);
            JsonNode format = fields.path("version");
            if (!format.isInt()) {
                throw new UnreadableZnodeException(path, "was not written by Logwright");
            }
            if (format.intValue() != FORMAT) {
                throw new UnreadableZnodeException(
                        path,
                        "is in format " + format + ", and this release reads only format " + FORMAT
                                + ". Use the release that wrote it");
            }
            return MAPPER.treeToValue(fields, type);
        } catch (JsonProcessingException e) {
            throw new UnreadableZnodeException(path, "is damaged or was edited: " + e.getOriginalMessage());
        }
    }

    /** Reads and parses a znode, if it exists. */
    public static <T extends Record> CompletableFuture<Optional<T>> fetch(
            ZooKeeper zooKeeper, String path, Class<T> type) {
        return zooKeeper.read(path).thenApply(found -> found.map(node -> read(path, node.data(), type)));
    }

    /** Reads and parses a znode that the cluster cannot do without. */
    public static <T extends Record> CompletableFuture<T> require(ZooKeeper zooKeeper, String path, Class<T> type) {
        return require(zooKeeper, path).thenApply(node -> read(path, node.data(), type));
    }

    /** As the other {@code require}, for a caller that needs the znode's version too. */
    public static CompletableFuture<Znode> require(ZooKeeper zooKeeper, String path) {
        return zooKeeper
                .read(path)
                .thenApply(found -> found.orElseThrow(() -> new UnreadableZnodeException(path, "is missing")));
    }
}
