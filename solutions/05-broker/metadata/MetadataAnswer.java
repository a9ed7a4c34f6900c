package dev.logwright.broker.handler;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The map of the cluster that a client is given. Every later request is routed by it. */
final class MetadataAnswer {
    private MetadataAnswer() {}

    /**
     * Returns the names that a request asks about, each once, in the order of their first mention. A request for all
     * topics gives the cluster's, in order of name. "All" is a null list, and in version 0 alone also an empty one.
     */
    static List<String> topicsWanted(Metadata.Request request, int version, Cluster cluster) {
        List<Metadata.TopicRequest> asked = request.topics();
        if (asked == null || (version == 0 && asked.isEmpty())) {
            return List.copyOf(cluster.topics().keySet());
        }
        return asked.stream().map(Metadata.TopicRequest::name).distinct().toList();
    }

    /**
     * Gives the cluster's id and controller, all its brokers, and the named topics, each in the order given.
     *
     * <p>A topic that the cluster lacks has the error that {@code whyMissing} gives, and no partitions. One that it has
     * has no error, and all its partitions in order. A partition has no error either, unless its leader is not among the
     * running brokers: then its error is {@code LEADER_NOT_AVAILABLE} and its leader -1, and the rest is as usual.
     * {@link Topic#isInternal} says which names are internal. The throttle time is 0, and authorized operations are
     * {@link Metadata#OPERATIONS_OMITTED}.
     */
    static Metadata.Response describe(Cluster cluster, List<String> names, Function<String, ErrorCode> whyMissing) {
        List<Metadata.Broker> brokers =
                cluster.brokers().stream().map(MetadataAnswer::broker).toList();
        var topics = new ArrayList<Metadata.TopicResponse>();
        for (String name : names) {
            Topic topic = cluster.topics().get(name);
            topics.add(new Metadata.TopicResponse(
                    topic == null ? whyMissing.apply(name) : ErrorCode.NONE,
                    name,
                    Topic.isInternal(name),
                    topic == null ? List.of() : partitions(topic, cluster),
                    Metadata.OPERATIONS_OMITTED));
        }
        return new Metadata.Response(
                0, brokers, cluster.id(), cluster.controller(), topics, Metadata.OPERATIONS_OMITTED);
    }

    private static Metadata.Broker broker(Node node) {
        return new Metadata.Broker(
                node.id(), node.address().host(), node.address().port(), node.rack());
    }

    private static List<Metadata.PartitionResponse> partitions(Topic topic, Cluster cluster) {
        var partitions = new ArrayList<Metadata.PartitionResponse>();
        for (Placement placement : topic.partitions()) {
            boolean hasLeader = cluster.brokers().stream().anyMatch(node -> node.id() == placement.leader());
            partitions.add(new Metadata.PartitionResponse(
                    hasLeader ? ErrorCode.NONE : ErrorCode.LEADER_NOT_AVAILABLE,
                    partitions.size(),
                    hasLeader ? placement.leader() : Placement.NO_LEADER,
                    placement.leaderEpoch(),
                    placement.replicas(),
                    placement.inSyncReplicas(),
                    placement.offlineReplicas()));
        }
        return partitions;
    }
}
