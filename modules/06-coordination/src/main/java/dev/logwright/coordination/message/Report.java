package dev.logwright.coordination.message;

import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import java.util.UUID;

/** Tells the controller what only a broker can know. What comes of it shows in a later {@link Poll}. */
public final class Report {
    public static final Api<Request, Response> API = Api.of(
                    1001, "Report", new VersionRange(0, 0), 0, Request.class, Response.class)
            .unadvertised();

    private Report() {}

    /**
     * Some or all of a broker's news.
     *
     * @param leaving the broker is shutting down, and wants others to take over
     */
    public record Request(
            Credentials credentials,
            boolean leaving,
            List<FailedReplica> failed,
            List<ReplicaNews.Proposal> proposals,
            List<ReplicaNews.LogSummary> leaderlessLogs) {}

    public record Response(ErrorCode error) {}

    public record FailedReplica(TopicPartition partition, UUID topicId) {}
}
