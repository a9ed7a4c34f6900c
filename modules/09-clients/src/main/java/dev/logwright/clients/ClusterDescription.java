package dev.logwright.clients;

import dev.logwright.wire.message.Metadata;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cluster, as one of its brokers saw it at one moment. */
public final class ClusterDescription {
    private final @Nullable String clusterId;
    private final List<Node> nodes;
    private final int controllerId;

    ClusterDescription(Metadata.Response cluster) {
        clusterId = cluster.clusterId();
        controllerId = cluster.controllerId();
        nodes = cluster.brokers().stream()
                .map(Node::new)
                .sorted(Comparator.comparingInt(Node::id))
                .toList();
    }

    public Optional<String> clusterId() {
        return Optional.ofNullable(clusterId);
    }

    /** Returns the live brokers in the order of their ids. */
    public List<Node> nodes() {
        return nodes;
    }

    /** Returns the broker that takes changes to topics, if one does. */
    public Optional<Node> controller() {
        return nodes.stream().filter(node -> node.id() == controllerId).findFirst();
    }

    @Override
    public String toString() {
        return "cluster " + clusterId + " " + nodes;
    }
}
