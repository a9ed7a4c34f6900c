package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.NullableSince;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks any broker which brokers and topics there are, and who leads each partition. */
public final class Metadata {
    public static final Api<Request, Response> API =
            Api.of(3, "Metadata", new VersionRange(0, 9), 9, Request.class, Response.class);

    /** In place of a set of authorized operations: the broker does not say. */
    public static final int OPERATIONS_OMITTED = Integer.MIN_VALUE;

    private Metadata() {}

    /**
     * The topics to describe.
     *
     * @param topics null means all and empty means none, except that version 0 has no null, and empty means all
     */
    public record Request(
            @NullableSince(1) @Nullable List<TopicRequest> topics,
            @Since(4) @Default("true") boolean allowAutoTopicCreation,
            @Since(8) boolean includeClusterAuthorizedOperations,
            @Since(8) boolean includeTopicAuthorizedOperations) {}

    public record TopicRequest(String name) {}

    /** The cluster as this broker knows it. The controller's id is -1 if there is none. */
    public record Response(
            @Since(3) int throttleTimeMs,
            List<Broker> brokers,
            @Since(2) @Nullable String clusterId,
            @Since(1) @Default("-1") int controllerId,
            List<TopicResponse> topics,
            @Since(8) @Default("" + OPERATIONS_OMITTED) int clusterAuthorizedOperations) {}

    public record Broker(
            int nodeId,
            String host,
            int port,
            @Since(1) @Nullable String rack) {}

    public record TopicResponse(
            ErrorCode error,
            String name,
            @Since(1) boolean isInternal,
            List<PartitionResponse> partitions,
            @Since(8) @Default("" + OPERATIONS_OMITTED) int topicAuthorizedOperations) {}

    /** Who holds one partition. The leader's id is -1 if there is none. */
    public record PartitionResponse(
            ErrorCode error,
            int index,
            int leaderId,
            @Since(7) @Default("-1") int leaderEpoch,
            List<Integer> replicas,
            List<Integer> inSyncReplicas,
            @Since(5) List<Integer> offlineReplicas) {}
}
