package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Deletes topics, with all their records. */
public final class DeleteTopics {
    public static final Api<Request, Response> API =
            Api.of(20, "DeleteTopics", new VersionRange(1, 1), 4, Request.class, Response.class);

    private DeleteTopics() {}

    public record Request(List<String> topicNames, int timeoutMs) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, ErrorCode error) {}
}
