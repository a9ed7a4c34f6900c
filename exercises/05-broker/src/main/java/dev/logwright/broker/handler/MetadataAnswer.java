package dev.logwright.broker.handler;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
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
        throw new UnsupportedOperationException("not written yet: MetadataAnswer.topicsWanted");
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
        throw new UnsupportedOperationException("not written yet: MetadataAnswer.describe");
    }

    // Add your own private fields and helper methods here.
}
