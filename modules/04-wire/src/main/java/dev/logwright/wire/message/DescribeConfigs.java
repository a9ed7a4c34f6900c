package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the settings of resources: topics or brokers. */
public final class DescribeConfigs {
    public static final Api<Request, Response> API =
            Api.of(32, "DescribeConfigs", new VersionRange(1, 1), 4, Request.class, Response.class);

    /** The type of a resource that is named by a topic's name. */
    public static final byte RESOURCE_TOPIC = 2;

    /** The type of a resource that is named by a broker's id, in decimal. */
    public static final byte RESOURCE_BROKER = 4;

    /** The source of a value that was set on the topic. */
    public static final byte SOURCE_TOPIC = 1;

    /** The source of a value that the broker was started with. */
    public static final byte SOURCE_BROKER_FILE = 4;

    /** The source of a value that nobody has set. */
    public static final byte SOURCE_DEFAULT = 5;

    private DescribeConfigs() {}

    public record Request(List<ResourceRequest> resources, boolean includeSynonyms) {}

    /** The keys are the settings wanted; null means all. */
    public record ResourceRequest(
            byte type, String name, @Nullable List<String> keys) {}

    public record Response(int throttleTimeMs, List<ResourceResponse> resources) {}

    public record ResourceResponse(
            ErrorCode error, @Abridged @Nullable String errorMessage, byte type, String name, List<Config> configs) {}

    /**
     * One setting.
     *
     * @param synonyms every place that gives it a value, starting with the one that wins
     */
    public record Config(
            String name,
            @Nullable String value,
            boolean readOnly,
            byte source,
            boolean isSensitive,
            List<Synonym> synonyms) {}

    public record Synonym(String name, @Nullable String value, byte source) {}
}
